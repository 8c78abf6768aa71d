"""A recorded deal with all hands open."""

from ..state import ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.cards import draw_card
from ..toolkit.layout import LEAST_HEIGHT, Layout
from .widgets import draw_pile, put_in_bar, wrapped

_KEYS = {
    "again": "r",
    "forward": "→ right space enter",
    "backward": "← left backspace",
    "end": "e",
    "next": "↓ down n",
    "previous": "↑ up p",
    "coach": "c",
    "why_not": "y",
    "exit": "q esc",
}


def draw_replay(canvas: Canvas, state: ScreenState, _layout: Layout) -> None:
    page = state.page
    stage = Area((canvas.width - 78) // 2, 1 + (canvas.height - LEAST_HEIGHT) // 2, 78, 22)
    for index, seat in enumerate(page.seats):
        y, text = (
            stage.y + 5 * index,
            " · ".join(filter(None, (seat.name, seat.role, seat.standing))),
        )
        text, style = (f"▶ {text}", "class:turn") if seat.is_due else (text, "")
        canvas.put(stage.x, y, text, style, stage.width)
        for column, card in enumerate(filter(None, seat.open_cards or ())):
            draw_card(canvas, Area(stage.x + 6 * column, y + 1, 5, 4), card)
        if seat.open_cards is None:
            canvas.put(stage.x, y + 2, "??", "class:faint")
    for played in page.trick.cards if page.trick else ():
        area = Area(stage.right - 9, stage.y + 5 * played.seat + 1, 5, 4)
        draw_card(canvas, area, played.face, chosen=played.wins)
    if page.board.skat is not None:
        draw_pile(canvas, stage.x, stage.y + 15, page.board.skat)
    for y, line in enumerate(wrapped(canvas, page.lines, stage.width)[-6:], stage.y + 16):
        canvas.put(stage.x, y, *line)
    put_in_bar(canvas, state, _KEYS)
