"""Buttons, boxes, and the style of each tone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ....present import _, pgettext
from ....present.page import Line, Pile, Tone
from ..state import ScreenState
from ..toolkit.canvas import Action, Area, Canvas
from ..toolkit.cards import draw_chips

_STYLES = {
    Tone.PLAIN: "",
    Tone.FAINT: "class:faint",
    Tone.STRONG: "class:title",
    Tone.NOTICE: "class:turn",
    Tone.GOOD: "class:good",
    Tone.BAD: "class:bad",
    Tone.CHAT: "class:title",
    Tone.TO_COPY: "class:key",
    Tone.REFUSAL: "class:bad",
}


def styled(line: Line) -> tuple[str, str]:
    return line.text, _STYLES[line.tone]


def wrapped(canvas: Canvas, lines: Sequence[Line], width: int) -> list[tuple[str, str]]:
    return [(part, _STYLES[line.tone]) for line in lines for part in canvas.wrap(line.text, width)]


def draw_pile(canvas: Canvas, x: int, y: int, pile: Pile) -> int:
    """Returns the next free column."""
    return draw_chips(canvas, canvas.put(x, y, pile.label, "class:faint") + 1, y, pile.cards)


@dataclass(frozen=True, slots=True)
class Button:
    keys: str
    """Space-separated; the first is shown."""
    label: str
    action: Action
    enabled: bool = True


def yes_keys() -> str:
    return f"{pgettext('key for yes', 'y')} y j"


def buttons_for(state: ScreenState, keys: dict[str, str]) -> list[Button]:
    """For those of these offers that the page has. One that is not enabled says why."""
    offers = filter(None, map(state.page.offer, keys))
    return [Button(keys[o.id], o.label, state.choosing(o.id), o.enabled) for o in offers]


def put_in_bar(canvas: Canvas, state: ScreenState, keys: dict[str, str]) -> None:
    """Those of these offers that can be taken now."""
    for button in buttons_for(state, keys):
        if button.enabled:
            canvas.offer(button.keys, button.label, button.action)


def bind_quietly(canvas: Canvas, state: ScreenState, keys: dict[str, str]) -> None:
    for button in buttons_for(state, keys):
        canvas.bind(button.keys.split(), button.action)


def draw_buttons(
    canvas: Canvas, area: Area, buttons: Sequence[Button], focus: int | None = None
) -> None:
    names = [button.keys.split()[0] for button in buttons]
    widths = [canvas.measure(f"[ {n} {b.label} ]") for n, b in zip(names, buttons, strict=True)]
    x = area.x + max(0, (area.width - sum(widths) - 2 * (len(buttons) - 1)) // 2)
    for index, (name, button, width) in enumerate(zip(names, buttons, widths, strict=True)):
        style = "class:focus" if index == focus else "" if button.enabled else "class:faint"
        canvas.put(x, area.y, f"[ {name} {button.label} ]", style)
        if not style:
            canvas.put(x + 2, area.y, name, "class:key")
        canvas.bind(button.keys.lower().split(), button.action)
        canvas.on_click(Area(x, area.y, width), button.action)
        x += width + 2


def choose_among(canvas: Canvas, state: ScreenState, area: Area, buttons: Sequence[Button]) -> None:
    """Buttons that the arrows walk along. Enter presses one only once it has the focus."""
    focus = state.focus

    def step(by: int) -> None:
        focus.index = 0 if focus.index is None else (focus.index + by) % len(buttons)

    draw_buttons(canvas, area, buttons, focus.index)
    canvas.bind(["left"], partial(step, -1))
    canvas.bind(["right", "tab"], partial(step, 1))
    pressed = partial(step, 0) if focus.index is None else buttons[focus.index].action
    canvas.bind(["enter"], pressed)


def dialog_box(canvas: Canvas, title: str, width: int, height: int) -> Area:
    """Clear a box in the middle, which takes all input. Returns its inside."""
    canvas.forget_bindings()
    height = min(height + 2, canvas.height - 2)
    area = Area((canvas.width - width - 4) // 2, (canvas.height - height) // 2, width + 4, height)
    canvas.box(area, "class:key", title)
    return Area(area.x + 2, area.y + 1, width, height - 2)


def visible_part(
    canvas: Canvas, state: ScreenState, count: int, room: int, *, from_end: bool = False
) -> range:
    """Which of `count` lines to draw; the arrows scroll if they do not all fit."""
    hidden = max(0, count - room)
    state.scroll = max(0, min(state.scroll, hidden))

    def scroll(by: int) -> None:
        state.scroll += -by if from_end else by

    if hidden:
        for key, by in (("up", -1), ("down", 1), ("pageup", -room), ("pagedown", room)):
            canvas.bind([key], partial(scroll, by))
        canvas.explain("↑↓", _("scroll"))
    first = hidden - state.scroll if from_end else state.scroll
    return range(first, min(count, first + room))
