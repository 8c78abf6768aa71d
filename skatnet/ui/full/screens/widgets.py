"""Buttons and dialogs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ....language.i18n import _, pgettext
from ..state import ScreenState
from ..toolkit.canvas import Action, Area, Canvas


@dataclass(frozen=True, slots=True)
class Button:
    keys: str
    """Space-separated; the first is shown."""
    label: str
    action: Action
    enabled: bool = True


def yes_keys() -> str:
    return f"{pgettext('key for yes', 'y')} y j"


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
    choice = state.choice

    def step(by: int) -> None:
        choice.focus = 0 if choice.focus is None else (choice.focus + by) % len(buttons)

    draw_buttons(canvas, area, buttons, choice.focus)
    canvas.bind(["left"], partial(step, -1))
    canvas.bind(["right", "tab"], partial(step, 1))
    pressed = partial(step, 0) if choice.focus is None else buttons[choice.focus].action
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


def closable(canvas: Canvas, state: ScreenState, own_key: str) -> None:
    close = partial(state.open, None)
    canvas.offer(f"Esc enter space q {own_key}", _("close"), close)
    canvas.on_click(Area(0, 1, canvas.width, canvas.height - 2), close)


def text_dialog(
    canvas: Canvas, state: ScreenState, title: str, paragraphs: Sequence[str], own_key: str
) -> None:
    lines = [line for paragraph in paragraphs for line in canvas.wrap(paragraph, 74)]
    inside = dialog_box(canvas, title, 74, len(lines))
    closable(canvas, state, own_key)
    for y, index in enumerate(visible_part(canvas, state, len(lines), inside.height), inside.y):
        canvas.put(inside.x, y, lines[index])


def question(canvas: Canvas, text: str, buttons: Sequence[Button]) -> None:
    lines = canvas.wrap(text, 68)
    inside = dialog_box(canvas, "", 70, len(lines) + 4)
    for y, line in enumerate(lines, inside.y + 1):
        canvas.centre(inside, y, line, "class:title")
    draw_buttons(canvas, Area(inside.x, inside.bottom - 2, inside.width), buttons)


def confirm(state: ScreenState, text: str, action: Action) -> None:
    """Ask first. Enter does not answer, since it may still be held down."""

    def agree() -> None:
        state.open(None)
        action()

    def draw(canvas: Canvas, _state: ScreenState) -> None:
        no = Button("n esc", _("no"), partial(state.open, None))
        question(canvas, text, [Button(yes_keys(), _("yes"), agree), no])

    state.open(draw)
