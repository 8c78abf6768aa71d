"""The lines under the table: what has happened, what is still open, and the chat."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ....present import _
from ....present.page import Line, Page, Tone
from ..state import ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.layout import Layout
from ..toolkit.line_editor import LineEditor
from .widgets import styled

_MOST_LINES = 3


def draw_feed(canvas: Canvas, state: ScreenState, layout: Layout) -> None:
    page, feed = state.page, list(state.page.feed)
    if (box := layout.chat) is not None and page.allows("chat"):
        feed = [line for line in feed if line.tone is not Tone.CHAT]
        canvas.box(box, "class:faint", _("Chat"))
        invitation = Line(_("Press t to say something."), Tone.FAINT)
        _draw_newest(canvas, _inside(box), _chat_of(page) or [invitation])
    matters = [_with_how(line) for line in page.matters]
    if bid := page.offer(state.focus.bid):  # the warning is about the bid that is chosen
        matters = [line for line in matters if line.about != "bid" or line.offer]
        matters += [Line(bid.note, Tone.NOTICE)] if bid.note else []
    _draw_newest(canvas, layout.feed, feed + matters)


def draw_chat_line(canvas: Canvas, state: ScreenState, layout: Layout, editor: LineEditor) -> None:
    """While one writes, all the room goes to what has been said."""

    def send() -> None:
        if editor.text.strip():
            state.presenter.choose("chat", editor.text)
        state.chat = None

    canvas.forget_bindings()
    canvas.offer("Enter", _("send"), send)
    canvas.offer("Esc", _("cancel"), partial(setattr, state, "chat", None))
    area = layout.feed if layout.chat is None else _inside(layout.chat)
    canvas.fill(area)
    _draw_newest(canvas, Area(area.x, area.y, area.width, area.height - 1), _chat_of(state.page))
    x = canvas.put(area.x, area.bottom - 1, _("Say:"), "class:key") + 1
    editor.draw(canvas, Area(x, area.bottom - 1, area.right - x))


def _with_how(line: Line) -> Line:
    ways = {"wish": _("Press z to answer."), "admit": _("f lets them in."), "circle": _("Press c.")}
    how = (ways | {"room": _("Press e to add one.")}).get(line.offer)
    return replace(line, text=f"{line.text} {how}") if how else line


def _chat_of(page: Page) -> list[Line]:
    return [line for line in page.feed if line.tone is Tone.CHAT]


def _inside(box: Area) -> Area:
    return Area(box.x + 2, box.y + 1, box.width - 4, box.height - 2)


def _draw_newest(canvas: Canvas, area: Area, messages: Sequence[Line]) -> None:
    """A long message loses its end, not its author. The panel of messages has all of it."""
    most = min(area.height, _MOST_LINES + 1 if area.width < 78 else _MOST_LINES)
    lines = [
        (line, style)
        for text, style in map(styled, messages[-area.height :])
        for line in canvas.wrap(text, area.width, most=most)
    ][-area.height :]
    for y, (line, style) in enumerate(lines, area.bottom - len(lines)):
        canvas.put(area.x, y, line, style, area.width)
