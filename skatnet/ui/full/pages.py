"""The start menu's three kinds of page: a list to choose from, a question, and a text.

Each fills the screen until it is answered. Ctrl-C raises `KeyboardInterrupt`, and a terminal that
has gone raises `EOFError`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from ...language.i18n import _
from .toolkit.canvas import Area, Canvas
from .toolkit.line_editor import LineEditor
from .toolkit.terminal import Terminal, has_unicode

T = TypeVar("T")
V_co = TypeVar("V_co", covariant=True)
_WIDTH = 76
_MAX_LINE = 500


@dataclass(frozen=True, slots=True)
class Item(Generic[V_co]):
    key: str
    """A digit, or nothing."""
    label: str
    value: V_co
    note: str = ""


class _Page(Generic[T]):
    def __init__(self, title: str, draw: Callable[[Canvas, Area], None]) -> None:
        self._title = title
        self._draw = draw
        self._answer: T | None = None
        self._terminal = Terminal(self._frame, lambda: None)

    def run(self) -> T | None:
        self._terminal.app.output.set_title("skatnet")
        try:
            self._terminal.app.run(set_exception_handler=False)
        except OSError as error:
            raise EOFError from error
        return self._answer

    def close(self, answer: T | None = None) -> None:
        if not self._terminal.app.is_done:
            self._answer = answer
            self._terminal.app.exit()

    def _frame(self, width: int, height: int) -> Canvas:
        canvas, used = Canvas(width, height, unicode=has_unicode()), max(8, min(width - 2, _WIDTH))
        canvas.fill(Area(0, 0, width), "class:bar")
        canvas.put(1, 0, " · ".join(filter(None, ("skatnet", self._title))), "class:bar bold")
        self._draw(canvas, Area(max(0, width - used) // 2, 2, used, max(1, height - 4)))
        canvas.bind(["ctrl-c"], partial(self._terminal.app.exit, exception=KeyboardInterrupt))
        canvas.draw_key_bar()
        return canvas


def _paragraphs(canvas: Canvas, area: Area, texts: Sequence[str], style: str) -> int:
    """Returns the first free row."""
    lines = [line for text in texts for line in canvas.wrap(text, area.width)][
        : area.height // 3 + 1
    ]
    for y, line in enumerate(lines, area.y):
        canvas.put(area.x, y, line, style)
    return area.y + len(lines) + bool(lines)


def choose(
    title: str,
    items: Sequence[Item[T]],
    messages: Sequence[str] = (),
    *,
    leave: str = "",
    typed: tuple[str, Callable[[str], T]] | None = None,
    line: str = "",
) -> T | None:
    """None for Esc. With `typed`, other keys go into a line with that label, for that function."""
    focus, editor = 0, LineEditor(_MAX_LINE, line)

    def move(by: int) -> None:
        nonlocal focus
        focus = (focus + by) % len(items)

    def draw(canvas: Canvas, area: Area) -> None:
        top = _paragraphs(canvas, area, messages, "class:turn")
        room = max(1, area.bottom - top - 3 * bool(typed))
        step = 2 if 2 * len(items) <= room + 1 else 1
        first = max(0, focus - room + 1)
        picks = {item.key: partial(page.close, item.value) for item in items if item.key}
        for index, item in enumerate(items[first : first + room], first):
            y, is_focused = top + step * (index - first), index == focus and not editor.text
            canvas.put(area.x, y, item.key, "class:key")
            end = canvas.put(
                area.x + 2, y, f" {item.label} ", "class:focus" * is_focused, area.width - 2
            )
            x = max(end + 1, area.x + 32)
            canvas.put(x, y, item.note, "class:faint", area.right - x)
            canvas.on_click(Area(area.x, y, area.width), partial(page.close, item.value))
        canvas.bind(["up"], partial(move, -1))
        canvas.bind(["down", "tab"], partial(move, 1))
        canvas.keys |= picks
        if typed is not None:
            canvas.wants_mouse = False  # so that the right button pastes
            canvas.box(Area(area.x, area.bottom - 2, area.width, 3), "class:faint", typed[0])
            editor.draw(canvas, Area(area.x + 2, area.bottom - 1, area.width - 4), picks)
        if typed is not None and editor.text.strip():
            canvas.offer("Enter", _("join"), lambda: page.close(typed[1](editor.text)))
            canvas.offer("Esc", _("cancel"), editor.clear)
        else:
            canvas.explain("↑↓", _("choose"))
            canvas.offer("Enter", _("go on"), partial(page.close, items[focus].value))
            canvas.offer("Esc q", leave or _("back"), page.close)

    page = _Page[T](title, draw)
    return page.run()


def ask(
    title: str, texts: Sequence[str], default: str = "", tab: Item[str] | None = None
) -> str | None:
    """None for Esc. An empty line gives the default, and Tab gives the value of `tab`."""
    editor = LineEditor(_MAX_LINE)

    def draw(canvas: Canvas, area: Area) -> None:
        y = _paragraphs(canvas, area, texts, "class:title")
        canvas.wants_mouse = False
        canvas.box(Area(area.x, y, area.width, 3), "class:key")
        editor.draw(canvas, Area(area.x + 2, y + 1, area.width - 4))
        if not editor.text:
            canvas.put(area.x + 4, y + 1, default, "class:faint", area.width - 6)
        canvas.offer("Enter", _("go on"), lambda: page.close(editor.text.strip() or default))
        if tab is not None:
            canvas.offer("Tab", tab.label, partial(page.close, tab.value))
        canvas.offer("Esc", _("back"), page.close)

    page = _Page[str](title, draw)
    return page.run()


def read(title: str, texts: Sequence[str]) -> None:
    first = 0

    def scroll(by: int) -> None:
        nonlocal first
        first += by

    def draw(canvas: Canvas, area: Area) -> None:
        nonlocal first
        lines = [line for text in texts for line in canvas.wrap(text, area.width)]
        first = max(0, min(first, len(lines) - area.height))
        canvas.wants_mouse = False  # so that it can be copied
        for y, line in enumerate(lines[first : first + area.height], area.y):
            canvas.put(area.x, y, line)
        for key, by in (
            ("up", -1),
            ("down", 1),
            ("pageup", -area.height),
            ("pagedown", area.height),
        ):
            canvas.bind([key], partial(scroll, by))
        if len(lines) > area.height:
            canvas.explain("↑↓", _("scroll"))
        canvas.offer("Esc enter space q", _("back"), page.close)

    page = _Page[None](title, draw)
    page.run()
