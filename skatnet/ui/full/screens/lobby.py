"""Before START: the lines to paste, who is here, and the settings."""

from collections.abc import Sequence
from functools import partial

from ....present import _
from ....present.page import Line, SettingShown
from ..state import ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.layout import Layout
from .widgets import bind_quietly, buttons_for, draw_buttons, put_in_bar, styled, wrapped

_LEAST_BOX = 8
_MOST_NOTES = 5
_BELOW_BOXES = 2
"""A setting's explanation, and the buttons."""


def draw_lobby(canvas: Canvas, state: ScreenState, layout: Layout) -> None:
    page, stage = state.page, layout.stage
    canvas.wants_mouse = False  # so that the invite can be selected and copied
    notes = wrapped(canvas, page.notes, stage.width)[:_MOST_NOTES]
    spare = stage.height - 1 - _LEAST_BOX - _BELOW_BOXES - len(notes)
    room = Area(stage.x, stage.y + 1, stage.width, spare)
    y = _draw_invitations(canvas, room, page.lines)
    y = min(y + 1, room.bottom) if page.lines or not notes else stage.y
    for note in notes:
        canvas.put(stage.x, y, *note)
        y += 1
    height = min(max(len(page.settings) + 2, _LEAST_BOX), stage.bottom - _BELOW_BOXES - y)
    half, below = stage.width // 2, []
    if not page.allows("set") and not _fits(canvas, page.settings, half - 6, height - 2):
        # A guest is to see every rule without looking for it.
        rest = " · ".join(each.phrase for each in page.settings[_LEAST_BOX - 2 :])
        below = canvas.wrap(rest, stage.width, stage.bottom - _BELOW_BOXES - y - _LEAST_BOX)
        height = _LEAST_BOX
    _draw_players(canvas, state, Area(stage.x, y, half - 1, height))
    _draw_settings(canvas, state, Area(stage.x + half, y, half, height))

    for at, text in enumerate(below, y + height + 1):
        canvas.centre(stage, at, text)
    row = Area(stage.x, y + height + 1 + len(below), stage.width)
    if page.prompt.text:
        canvas.centre(row, row.y, *styled(page.prompt))
    elif page.allows("set"):
        keys = {"start": "Enter", "other_start": "n"} | ({"bot": "b"} if page.allows("bot") else {})
        draw_buttons(canvas, row, buttons_for(state, keys))
    else:
        draw_buttons(canvas, row, buttons_for(state, {"ready": "Enter"}))
    put_in_bar(
        canvas,
        state,
        {"room": "e", "questions": "a", "internet": "i", "final": "o esc", "circle": "c"},
    )
    bind_quietly(canvas, state, {"qr": "p", "site": "p"})


def _fits(canvas: Canvas, settings: Sequence[SettingShown], width: int, height: int) -> bool:
    return len(settings) <= height and all(canvas.measure(s.phrase) <= width for s in settings)


def _draw_invitations(canvas: Canvas, area: Area, lines: Sequence[Line]) -> int:
    """Returns the first free row. No border is drawn, so that a copied line is clean."""
    blocks: list[list[tuple[str, str]]] = []
    width = canvas.width - area.x
    for number, line in enumerate(lines):
        text, style = styled(line)
        if line.offer == "internet":
            text = _("For friends in other homes, press i.")
        elif line.offer == "qr" and len(lines[number + 1].text) > width:
            text = _("For tablets, p shows a QR code. To copy this link whole, widen the window:")
        elif line.offer == "qr":
            text = _("{heading} (p shows its QR code):").format(heading=text.removesuffix(":"))
        elif line.offer == "site":
            text += " " + _("Press p.")
        rows = [(text[i : i + width], style) for i in range(0, len(text), width)]
        if text.startswith(" ") and blocks and not blocks[-1][-1][0].startswith(" "):
            blocks[-1] += rows
        else:
            blocks.append(rows)
    y = area.y
    for block in blocks:
        if y + len(block) > area.bottom:
            break
        for text, style in block:
            canvas.put(area.x, y, text, style)
            y += 1
    return y


def _draw_players(canvas: Canvas, state: ScreenState, box: Area) -> None:
    page = state.page
    canvas.box(box, "class:faint", _("Players"))
    for number, seat in enumerate(page.seats, 1):
        y = box.y + 1 + number
        canvas.put(box.x + 2, y, str(number), "class:faint")
        if not seat.name:
            canvas.put(box.x + 5, y, seat.role, "class:faint")
            continue
        start = canvas.put_right(box.right - 2, y, seat.role, "class:faint")
        canvas.put(box.x + 5, y, seat.name, "class:title", start - box.x - 6)
        if page.allows("remove") and not seat.is_own:
            canvas.bind([str(number)], state.choosing("remove", seat.name))
    taken = sum(bool(seat.name) for seat in page.seats)
    if page.allows("remove") and taken > 1:
        canvas.explain(f"2-{taken}".removesuffix("-2"), _("remove"))


def _draw_settings(canvas: Canvas, state: ScreenState, box: Area) -> None:
    canvas.box(box, "class:faint", _("Settings"))
    settings, may_change, room = state.page.settings, state.page.allows("set"), box.height - 2
    at = state.setting = min(state.setting, len(settings) - 1)
    first = max(0, min(at - room // 2, len(settings) - room))
    if first + room < len(settings):
        canvas.put_right(box.right - 2, box.bottom - 1, f" ↓ {_('more')} ", "class:faint")
    canvas.centre(Area(0, 0, canvas.width), box.bottom, settings[at].explanation, "class:faint")
    for index, setting in enumerate(settings[first : first + room], first):
        text = f"← {setting.phrase} →" if index == at and may_change else f"  {setting.phrase}"
        style = "class:focus" if index == at else ""
        canvas.put(box.x + 2, box.y + 1 + index - first, text, style, box.width - 4)

    canvas.bind(["up"], partial(setattr, state, "setting", (at - 1) % len(settings)))
    canvas.bind(["down", "tab"], partial(setattr, state, "setting", (at + 1) % len(settings)))
    if may_change:
        canvas.bind(["left"], state.choosing("set", settings[at].previous))
        canvas.bind(["right"], state.choosing("set", settings[at].next))
        canvas.explain("↑↓←→", _("settings"))
    else:
        canvas.explain("↑↓", _("explain a setting"))
