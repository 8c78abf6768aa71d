"""A grid of styled cells, and the keys and clicks that go with the picture."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from .glyphs import cells

Action = Callable[[], object]
BLANK = (" ", "")
ROUND, DOUBLE, DOTTED = "╭╮╰╯─│", "╔╗╚╝═║", "╭╮╰╯┄┆"


@dataclass(frozen=True, slots=True)
class Area:
    x: int
    y: int
    width: int
    height: int = 1

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom


def _is_figure(start: tuple[str, ...]) -> bool:
    return any(cell.isdigit() or cell in ("=", "+", "-") for cell in start)


class Canvas:
    def __init__(self, width: int, height: int, *, unicode: bool) -> None:
        self.width, self.height, self.unicode = width, height, unicode
        self.rows = [[BLANK] * width for _row in range(height)]
        self.keys: dict[str, Action] = {}
        self.key_bar: list[tuple[str, str, Action | None]] = []
        self.clicks: list[tuple[Area, Action]] = []
        self.typed: Callable[[str], object] | None = None
        """Takes text that no key claims."""
        self.wants_mouse = True

    def measure(self, text: str) -> int:
        return len(cells(text, self.unicode))

    def put(self, x: int, y: int, text: str, style: str = "", room: int | None = None) -> int:
        """Write within `room` columns, ending in … if cut. Returns the next free column."""
        items = cells(text, self.unicode)
        room = self.width - x if room is None else min(room, self.width - x)
        if not (0 <= y < self.height and x >= 0 and room > 0 and items):
            return x
        if len(items) > room:
            kept = items[: room - 1] if items[room - 1] else (*items[: room - 2], " ")
            items = (*kept, *cells("…", self.unicode))
        row, end = self.rows[y], x + len(items)
        # Half of a wide character must never be left standing.
        if not row[x][0]:
            row[x - 1] = BLANK
        if end < self.width and not row[end][0]:
            row[end] = BLANK
        row[x:end] = [(item, style) for item in items]
        return end

    def centre(self, area: Area, y: int, text: str, style: str = "") -> None:
        margin = max(0, (area.width - self.measure(text)) // 2)
        self.put(area.x + margin, y, text, style, area.width)

    def put_right(self, right: int, y: int, text: str, style: str = "") -> int:
        """Returns the first column used."""
        x = max(0, right - self.measure(text))
        self.put(x, y, text, style)
        return x

    def fill(self, area: Area, style: str = "") -> None:
        for y in range(area.y, area.bottom):
            self.put(area.x, y, " " * area.width, style)

    def box(self, area: Area, style: str = "", title: str = "", lines: str = ROUND) -> None:
        across = lines[4] * (area.width - 2)
        self.put(area.x, area.y, lines[0] + across + lines[1], style)
        for y in range(area.y + 1, area.bottom - 1):
            self.put(area.x, y, lines[5] + " " * (area.width - 2) + lines[5], style)
        self.put(area.x, area.bottom - 1, lines[2] + across + lines[3], style)
        if title:
            self.put(area.x + 1, area.y, f" {title} ", "class:title", area.width - 2)

    def wrap(self, text: str, width: int, most: int | None = None) -> list[str]:
        """By columns, which `textwrap` does not count. Line number `most` takes all the rest."""
        items = cells(text, self.unicode)
        lines: list[str] = []
        while len(items) > width and len(lines) + 1 != most:
            gaps = [i for i in range(width, width // 2, -1) if items[i] == " "]
            # A number stays with the word before it, as in "Kontra 88".
            cut = min(gaps, key=lambda i: _is_figure(items[i + 1 : i + 2]), default=None)
            cut = cut or (width if items[width] else width - 1)
            lines.append("".join(items[:cut]))
            items = items[cut + (items[cut] == " ") :]
        return [*lines, "".join(items)]

    def bind(self, keys: Iterable[str], action: Action) -> None:
        self.keys.update(dict.fromkeys(keys, action))

    def offer(self, keys: str, label: str, action: Action) -> None:
        """Bind the space-separated keys, and name the first of them in the key bar."""
        self.bind(keys.lower().split(), action)
        self.key_bar.append((keys.split()[0], label, action))

    def explain(self, keys: str, label: str) -> None:
        self.key_bar.append((keys, label, None))

    def draw_key_bar(self) -> None:
        items, y = list(self.key_bar), self.height - 1
        # What does not fit is dropped before help and leaving, which stand last.
        while (
            len(items) > 3
            and sum(self.measure(f"{k} {text}  ") for k, text, _a in items) > self.width
        ):
            del items[-3]
        x = 1
        for keys, label, action in items:
            end = self.put(self.put(x, y, keys, "class:key") + 1, y, label)
            if action is not None:
                self.on_click(Area(x, y, end - x), action)
            x = end + 2

    def on_click(self, area: Area, action: Action) -> None:
        self.clicks.append((area, action))

    def forget_bindings(self) -> None:
        """For a dialog, which takes all input."""
        self.keys, self.key_bar, self.clicks, self.typed = {}, [], [], None

    def text(self) -> str:
        return "\n".join("".join(cell for cell, _style in row).rstrip() for row in self.rows)
