"""The screen on which a deal is played."""

from dataclasses import replace

from ....present import _
from ....present.page import SeatShown
from ..state import ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.cards import draw_chips
from ..toolkit.layout import Layout
from . import seats
from .bidding import ask_for_bid, draw_worth
from .declaring import ask_game, ask_pick_up
from .hand import draw_faces, draw_hand, mark_cards, play_cards
from .widgets import bind_quietly, buttons_for, choose_among, draw_buttons, put_in_bar, styled


def draw_table(canvas: Canvas, state: ScreenState, layout: Layout) -> None:
    page = state.page
    seats.draw_seats(canvas, page, layout)
    seats.draw_notes(canvas, page, layout)
    seats.draw_totals(canvas, page, layout)
    if page.trick is not None:
        seats.draw_trick(canvas, layout, page.trick)
    elif page.board.worth is not None:
        draw_worth(canvas, layout, page.board.worth)
    elif page.board.skat is not None:
        seats.draw_skat(canvas, layout)

    text, style = styled(page.prompt)
    if state.focus.shows_games:
        text = page.board.declaring
    canvas.centre(layout.stage, layout.prompt_y, f"▶ {text}" if style else text, style)
    if not page.seats[0].is_own:
        _draw_third_player(canvas, layout, page.seats[0])
        return
    _draw_own_part(canvas, state, layout)
    bind_quietly(canvas, state, {"hint": "h"})
    put_in_bar(canvas, state, {"hint": "h"})
    if "u" not in canvas.keys:
        bind_quietly(canvas, state, {"take_back": "u"})
        if page.allows("take_back"):  # its own label would push the chat off a narrow bar
            canvas.offer("u", _("undo"), state.choosing("take_back"))


def draw_dealing(canvas: Canvas, state: ScreenState, layout: Layout) -> None:
    seats.draw_skat(canvas, layout)
    seats.draw_totals(canvas, state.page, layout)
    canvas.centre(layout.stage, layout.prompt_y, *styled(state.page.prompt))


def _draw_own_part(canvas: Canvas, state: ScreenState, layout: Layout) -> None:
    page, row = state.page, Area(layout.stage.x, layout.buttons_y, layout.stage.width)
    picking = next((held.offer for held in page.hand if held), "")
    has_other_way = page.allows("move:s") or page.allows("move:p")
    if picking.startswith("mark:"):
        mark_cards(canvas, state, layout, row)
    elif page.offer(picking) is not None:
        play_cards(canvas, state, layout)
        _offer_why_not(canvas, state)
        _offer_asides(canvas, state, row)
    elif page.board.games and (state.focus.shows_games or not has_other_way):
        ask_game(canvas, state, layout, row)
    else:
        draw_hand(canvas, layout, page.hand)
        if page.allows("move:s") or page.board.games:
            ask_pick_up(canvas, state, row)
        elif page.allows("move:p") and page.allows("re"):
            choose_among(canvas, state, row, buttons_for(state, {"re": "x", "move:p": "p"}))
        elif page.allows("move:p"):
            ask_for_bid(canvas, state, row)


def _offer_why_not(canvas: Canvas, state: ScreenState) -> None:
    """About the card that is raised, unless it is the hint's. The bar has room after a hint."""
    hand = [held for held in state.page.hand if held]
    raised = (
        each.face.code for each in hand if each.offer == state.cursor and not each.is_suggested
    )
    ask, offer = state.choosing("why_not", next(raised, "")), state.page.offer("why_not")
    canvas.bind(["y"], ask)
    if offer is not None and offer.enabled and any(each.is_suggested for each in hand):
        canvas.offer("y", offer.label, ask)


def _offer_asides(canvas: Canvas, state: ScreenState, row: Area) -> None:
    page = state.page
    doubling = "re" if page.seats[0].is_declarer and page.offer("re") else "kontra"
    keys = {doubling: "x", "claim": "a", "concede": "c", "show": "o", "play_on": "n"}
    bind_quietly(canvas, state, keys)  # pressed at another time, each says why not
    shown = [doubling, "claim", *(("concede", "play_on") if page.allows("play_on") else ())]
    draw_buttons(canvas, row, buttons_for(state, {id: keys[id] for id in shown if page.allows(id)}))


def _draw_third_player(canvas: Canvas, layout: Layout, seat: SeatShown) -> None:
    """For someone who only watches, where their own cards would be."""
    stage, width = layout.stage, layout.side_width
    area = Area(stage.x + (stage.width - width) // 2, layout.prompt_y + 1, width)
    seats.draw_player(canvas, area, seat, None)
    if layout.is_large and seat.open_cards:
        draw_faces(canvas, replace(layout, card_width=5, card_height=4), seat.open_cards)
    elif seat.open_cards:
        draw_chips(canvas, stage.x + stage.width // 2 - 16, area.y + 5, seat.open_cards)
