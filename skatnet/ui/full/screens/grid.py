"""A grid whose first two columns are words, and whose others are figures."""

from collections.abc import Sequence

from ....present.page import Grid, Line, Tone
from ..toolkit.canvas import Area, Canvas
from .widgets import styled, wrapped

_WORDS = 1
"""The column that takes whatever room is left."""
_LEAST_WORDS = 34
"""To leave it that much, the headings of the figures are cut short."""


def grid_height(canvas: Canvas, grid: Grid, width: int) -> int:
    return 2 + len(grid.rows) + len(grid.footer) + len(_notes(canvas, grid, width))


def draw_grid(canvas: Canvas, area: Area, grid: Grid, scroll: int) -> int:
    """Its last rows, or those `scroll` further up. Returns how far up that could be."""
    hidden = min(len(grid.rows), grid_height(canvas, grid, area.width) - area.height)
    scroll = max(0, min(scroll, hidden))
    if grid_height(canvas, grid, area.width) - hidden > area.height:
        return scroll  # in so small a window the question matters more
    shown = grid.rows[hidden - scroll : len(grid.rows) - scroll]
    widths = _widths(canvas, grid, area.width)
    rule = area.y + 1 + len(shown)
    _draw_row(canvas, area.x, area.y, [Line(text, Tone.STRONG) for text in grid.heading], widths)
    canvas.put(area.x, rule, "─" * area.width, "class:faint")
    for y, row in (*enumerate(shown, area.y + 1), *enumerate(grid.footer, rule + 1)):
        _draw_row(canvas, area.x, y, row, widths)
    for y, note in enumerate(_notes(canvas, grid, area.width), rule + 1 + len(grid.footer)):
        canvas.put(area.x, y, *note)
    return scroll


def _notes(canvas: Canvas, grid: Grid, width: int) -> list[tuple[str, str]]:
    return wrapped(canvas, [Line(note) for note in grid.notes], width)


def _widths(canvas: Canvas, grid: Grid, width: int) -> list[int]:
    figures = len(grid.heading) - _WORDS - 1
    share = (width - _LEAST_WORDS) // figures - 1
    widths = []
    for column, title in enumerate(grid.heading):
        cells = (len(row[column].text) for row in (*grid.rows, *grid.footer))
        widths.append(max(min(max(canvas.measure(title), 6 * (column > _WORDS)), share), *cells, 1))
    widths[_WORDS] = 0
    widths[_WORDS] = max(1, width - sum(widths) - len(widths) + 1)
    return widths


def _draw_row(canvas: Canvas, x: int, y: int, row: Sequence[Line], widths: Sequence[int]) -> None:
    for column, (cell, width) in enumerate(zip(row, widths, strict=True)):
        margin = 0 if column == _WORDS else max(0, width - canvas.measure(cell.text))
        canvas.put(x + margin, y, *styled(cell), width)
        x += width + 1
