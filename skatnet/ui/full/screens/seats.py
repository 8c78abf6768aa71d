"""The players around the table, the trick between them, and the totals."""

from collections.abc import Iterable

from ....present.page import Face, Grid, Line, Page, SeatShown, TrickShown
from ..toolkit.canvas import DOUBLE, ROUND, Area, Canvas
from ..toolkit.cards import draw_back, draw_card, draw_chips
from ..toolkit.layout import Layout
from .widgets import draw_pile, styled

_OPEN_ROWS = 8


def draw_seats(canvas: Canvas, page: Page, layout: Layout) -> None:
    for area, seat in zip((layout.left, layout.right), page.seats[1:], strict=True):
        draw_player(canvas, area, seat, layout)
    stage, (text, style) = layout.stage, styled(page.board.own_line)
    canvas.put(stage.x, layout.own_y, "─" * stage.width, "class:faint")
    canvas.centre(stage, layout.own_y, f" {text} ", style)


def draw_player(canvas: Canvas, area: Area, seat: SeatShown, layout: Layout | None) -> None:
    """With a `layout`, an open hand is drawn in the box, as large as that allows."""
    cards = seat.open_cards if layout else None
    is_large = layout is not None and layout.is_large
    height = 4 if cards is None else 3 + _OPEN_ROWS if is_large else 5
    box = Area(area.x, area.y, area.width, height)
    style, lines = ("class:turn", DOUBLE) if seat.is_due else ("class:faint", ROUND)
    canvas.box(box, style, seat.name, lines)
    x, right = box.x + 2, box.right - 2
    style = "class:bad" if seat.is_away else "class:good" if seat.is_declarer else ""
    canvas.put(x, box.y + 1, seat.role, style)
    canvas.put_right(right, box.y + 1, *styled(seat.clock))
    if cards is None:
        start = canvas.put_right(right, box.y + 2, seat.standing, "class:title")
        canvas.put(x, box.y + 2, "▒" * min(seat.held, start - x - 1), "class:back")
        return
    for row, five in enumerate((cards[:5], cards[5:])):
        if is_large:
            _draw_small_cards(canvas, x + 1, box.y + 2 + 4 * row, five)
        else:
            draw_chips(canvas, box.x + 1, box.y + 2 + row, five)
    canvas.put_right(right, box.bottom - 1, f" {seat.standing} ")


def _draw_small_cards(canvas: Canvas, x: int, y: int, cards: Iterable[Face | None]) -> None:
    for index, card in enumerate(filter(None, cards)):
        draw_card(canvas, Area(x + 6 * index, y, 5, 4), card)


def _room_below(layout: Layout, page: Page, seat: int) -> Area:
    """What the box of the left (1) or the right (2) seat leaves of its side."""
    area = layout.left if seat == 1 else layout.right
    is_open = bool(page.seats) and page.seats[seat].open_cards is not None
    used = 4 + _OPEN_ROWS if is_open and layout.is_large else 5
    return Area(area.x, area.y + used, area.width, area.height - used)


def draw_trick(canvas: Canvas, layout: Layout, trick: TrickShown) -> None:
    middle, width, height = layout.middle, layout.card_width, layout.card_height
    x = middle.x + (middle.width - width) // 2
    y = middle.y + max(0, (middle.height - 2 * height) // 2)
    places = (x, y + height - 1), (x - layout.pitch, y), (x + layout.pitch, y)
    for played in trick.cards:
        area = Area(*places[played.seat], width, height)
        draw_card(canvas, area, played.face, chosen=played.wins)
    canvas.centre(middle, y + 2 * height - 1, trick.caption, "class:title")


def draw_skat(canvas: Canvas, layout: Layout) -> None:
    middle = layout.middle
    x = middle.x + (middle.width - layout.pitch - layout.card_width) // 2
    for column in (x, x + layout.pitch):
        draw_back(canvas, Area(column, middle.y + 2, layout.card_width, layout.card_height))


def draw_notes(canvas: Canvas, page: Page, layout: Layout) -> None:
    """Under the left seat: the last trick, and what the declarer has buried."""
    area = _room_below(layout, page, 1)
    x, has_room = area.x + 1, area.height > 9
    if (last := page.board.last_trick) is not None:
        canvas.put(x, area.y, last.caption, "class:faint", area.width - 1)
        draw = _draw_small_cards if has_room else draw_chips
        draw(canvas, x, area.y + 1, [played.face for played in last.cards])
    if page.board.buried is not None:
        draw_pile(canvas, x, area.y + (6 if has_room else 3), page.board.buried)


def draw_totals(canvas: Canvas, page: Page, layout: Layout) -> None:
    """Under the right seat, with as many past deals as fit."""
    area, totals = _room_below(layout, page, 2), page.board.totals or Grid()
    rows, spare = list(totals.rows), area.height - len(totals.rows) - 2
    if layout.is_large and spare > 0:
        rows += [(Line(""),) * 3, *totals.footer[-spare:]]
    for y, (name, note, figure) in enumerate(rows[: area.height], area.y):
        bracket = f" ({note.text})" if note.text else ""
        room = canvas.put_right(area.right - 2, y, *styled(figure)) - area.x - 3
        name_room = max(6, room - canvas.measure(bracket))
        end = canvas.put(area.x + 2, y, name.text, "class:faint", name_room)
        canvas.put(end, y, bracket, "class:faint", area.x + 2 + room - end)
