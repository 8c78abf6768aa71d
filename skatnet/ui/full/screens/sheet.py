"""The score sheet."""

from collections.abc import Sequence

from ....present.page import Grid, Line
from ..state import ScreenState
from ..toolkit.canvas import Area, Canvas
from .widgets import styled, visible_part

WIDTH = 74
_GAME, _MATADORS, _MARGIN = 3, 20, 30
_FIRST_FIGURE = 5
"""The column of the value, which the totals follow."""


def sheet_height(sheet: Grid) -> int:
    return len(sheet.rows) + 4 + len(sheet.notes)


def draw_sheet(canvas: Canvas, state: ScreenState, area: Area, sheet: Grid) -> None:
    value, *names = sheet.heading[_FIRST_FIGURE:]
    column = max(6, 32 // len(names))
    rights = [area.right - column * n for n in range(len(names), -1, -1)]

    def draw_figures(y: int, row: Sequence[Line]) -> None:
        for right, figure in zip(rights, row[_FIRST_FIGURE:], strict=True):
            canvas.put_right(right, y, *styled(figure))

    canvas.put(area.x + _GAME, area.y, sheet.heading[1], "class:faint")
    canvas.put_right(rights[0], area.y, value, "class:faint")
    for right, name in zip(rights[1:], names, strict=True):
        width = min(canvas.measure(name), column - 1)
        canvas.put(right - width, area.y, name, "class:title", width)
    room = area.height - 4 - len(sheet.notes)
    shown = visible_part(canvas, state, len(sheet.rows), room, from_end=True)
    for y, index in enumerate(shown, area.y + 1):
        number, game, marks, matadors, margin = sheet.rows[index][:_FIRST_FIGURE]
        canvas.put_right(area.x + 2, y, *styled(number))
        x, end = area.x + _GAME - 1, rights[0] - len(sheet.rows[index][_FIRST_FIGURE].text) - 1
        for start, cell in ((_GAME, game), (0, marks), (_MATADORS, matadors), (_MARGIN, margin)):
            start = max(area.x + start, x + 1)
            if cell is game or (cell.text and start + canvas.measure(cell.text) <= end):
                x = canvas.put(start, y, *styled(cell), end - start)
        draw_figures(y, sheet.rows[index])
    y = area.y + 1 + len(shown)
    canvas.put(area.x, y, "─" * area.width, "class:faint")
    for below, row in enumerate(sheet.footer, y + 1):
        draw_figures(below, row)
    for below, note in enumerate(sheet.notes, y + 3):
        canvas.put(area.x, below, note, "class:faint", area.width)
