"""A deal's result, which stays until it is dismissed."""

from ..state import ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.cards import draw_chips
from ..toolkit.layout import Layout
from .widgets import buttons_for, draw_buttons, draw_pile, put_in_bar, styled, wrapped


def draw_result(canvas: Canvas, state: ScreenState, layout: Layout) -> None:
    page, stage = state.page, layout.stage
    box = Area(stage.x + (stage.width - 78) // 2, stage.y + (stage.height - 19) // 2, 78, 19)
    canvas.box(box, "class:faint", page.title)
    inside = Area(box.x + 2, box.y + 1, box.width - 4, box.height - 2)
    lines = wrapped(canvas, page.lines, inside.width)[:5]
    for y, line in enumerate(lines, inside.y + 1 if len(lines) < 5 else inside.y):
        canvas.centre(inside, y, *line)

    canvas.centre(inside, inside.y + 8, *styled(page.prompt))
    x = inside.x + 27
    for index, seat in enumerate(page.seats):
        y = inside.y + 6 + 2 * index
        canvas.put(inside.x, y, seat.role, "class:faint")
        canvas.put(inside.x + 12, y, seat.name, "class:title" if seat.is_declarer else "", 14)
        draw_chips(canvas, x, y, seat.open_cards or ())
    if (skat := page.board.skat) is not None:
        canvas.put(inside.x, inside.y + 12, skat.label, "class:faint")
        x = draw_chips(canvas, x, inside.y + 12, skat.cards)
    if page.board.buried is not None:
        draw_pile(canvas, x + 3, inside.y + 12, page.board.buried)
    for y, note in enumerate(page.notes, inside.bottom - 3):
        canvas.centre(inside, y, *styled(note))

    put_in_bar(canvas, state, {"coach": "c", "again": "r"})
    # Not Space: a second press would make a bid in the next deal.
    buttons = buttons_for(state, {"go_on": "Enter esc"})
    row = Area(inside.x, inside.bottom - 1, inside.width)
    draw_buttons(canvas, row, buttons, 0 if page.turn else None)
