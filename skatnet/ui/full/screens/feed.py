"""The lines under the table: what has happened, what is still open, and the chat."""

from functools import partial

from ....app import commands
from ....language.i18n import _
from ....present.wording import evening
from ....present.wording.connecting import tell_knock
from ....present.wording.rules_help import bid_warning
from ....present.wording.sentences import tell_absences
from ....present.wording.teaching import tell_teaching
from ..state import CHAT, ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.layout import Layout
from ..toolkit.line_editor import LineEditor

Message = tuple[str, str]
"""A text and its style."""
_MOST_LINES = 3


def draw_feed(canvas: Canvas, state: ScreenState, layout: Layout) -> None:
    feed, chat = list(state.feed), _chat_of(state)
    if (box := layout.chat) is not None:
        feed = [message for message in feed if message[1] != CHAT]
        canvas.box(box, "class:faint", _("Chat"))
        _draw_newest(
            canvas, _inside(box), chat or [(_("Press t to say something."), "class:faint")]
        )
    elif state.model.now() < state.chat_until and chat and chat[-1] not in feed[-1:]:
        feed = [*(each for each in feed if each is not chat[-1]), chat[-1]]
    _draw_newest(canvas, layout.feed, feed + _open_matters(state))


def draw_chat_line(canvas: Canvas, state: ScreenState, layout: Layout, editor: LineEditor) -> None:
    """While one writes, all the room goes to what has been said."""

    def send() -> None:
        if editor.text.strip():
            state.send(commands.SendChat(editor.text))
        state.chat = None

    canvas.forget_bindings()
    canvas.offer("Enter", _("send"), send)
    canvas.offer("Esc", _("cancel"), partial(setattr, state, "chat", None))
    area = layout.feed if layout.chat is None else _inside(layout.chat)
    canvas.fill(area)
    _draw_newest(canvas, Area(area.x, area.y, area.width, area.height - 1), _chat_of(state))
    x = canvas.put(area.x, area.bottom - 1, _("Say:"), "class:key") + 1
    editor.draw(canvas, Area(x, area.bottom - 1, area.right - x))


def _chat_of(state: ScreenState) -> list[Message]:
    return [message for message in state.feed if message[1] == CHAT]


def _inside(box: Area) -> Area:
    return Area(box.x + 2, box.y + 1, box.width - 4, box.height - 2)


def _open_matters(state: ScreenState) -> list[Message]:
    model, messages = state.model, []
    if not model.host_up and model.ended is None:
        messages.append((_("The link to the host is lost; trying again."), "class:bad"))
    if not model.in_match:
        messages += [(line, "class:faint") for line in evening.tell_syncing(model)]
    answer = " " + _("Press z to answer.") if model.has_seat else ""
    messages += [(line + answer, "class:turn") for line in evening.tell_proposals(model)]
    messages += [(line, "class:turn") for line in evening.tell_readiness(model)]
    if model.absences.away and model.knows_who_is_away:
        messages.append((tell_absences(model.absences), "class:bad"))
    if others := ", ".join(model.knocks[1:]):
        messages.append((_("Also knocking: {players}").format(players=others), "class:faint"))
    if model.knocks:
        text = f"{tell_knock(model.knocks[0])} {_('f lets them in.')}"
        messages.append((text, "class:turn"))
    messages += _advice(state)
    return messages + [(state.alert, "class:bad")] * bool(state.alert)


def _advice(state: ScreenState) -> list[Message]:
    """None while there is a hint, since a small window has no room for both."""
    if state.model.hint is not None and state.choice.bid is None:
        return []
    if state.model.teaching is not None:
        return [(line, "class:good") for line in tell_teaching(state.model.teaching)]
    if state.turn is not None and state.result is None:
        return [(line, "class:turn") for line in bid_warning(state.turn.view, state.choice.bid)]
    return []


def _draw_newest(canvas: Canvas, area: Area, messages: list[Message]) -> None:
    """A long message loses its end, not its author. The messages dialog has all of it."""
    most = min(area.height, _MOST_LINES + (area.width < 78))
    lines = [
        (line, style)
        for text, style in messages[-area.height :]
        for line in canvas.wrap(text, area.width, most=most)
    ][-area.height :]
    for y, (line, style) in enumerate(lines, area.bottom - len(lines)):
        canvas.put(area.x, y, line, style, area.width)
