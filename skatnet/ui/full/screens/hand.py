"""The player's own cards, and picking among them."""

from collections.abc import Callable, Sequence
from functools import partial

from ....present import _
from ....present.page import Faces, Held
from ..state import ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.cards import draw_card
from ..toolkit.layout import Layout
from .widgets import buttons_for, draw_buttons, draw_pile

SLOT_KEYS = "1234567890ab"


def draw_hand(
    canvas: Canvas,
    layout: Layout,
    hand: Sequence[Held | None],
    cursor: str = "",
    pick: Callable[[Held], object] | None = None,
    *,
    raises_cursor: bool = False,
) -> None:
    """With `pick`, each card has its key and takes clicks."""
    width = max(len(hand), 10) * layout.pitch - (layout.pitch - layout.card_width)
    for index, held in enumerate(hand):
        if held is None:
            continue
        is_chosen = bool(cursor) and held.offer == cursor
        x = layout.stage.x + (layout.stage.width - width) // 2 + index * layout.pitch
        y = layout.hand_y - 1 if held.is_marked or (is_chosen and raises_cursor) else layout.hand_y
        area = Area(x, y, layout.card_width, layout.card_height)
        draw_card(canvas, area, held.face, chosen=is_chosen, dim=held.is_barred)
        if pick is not None:
            style = "class:faint" if held.is_barred else "class:key"
            canvas.centre(area, layout.stage.bottom - 1, SLOT_KEYS[index], style)
            canvas.bind([SLOT_KEYS[index]], partial(pick, held))
            whole = Area(x, layout.hand_y - 1, area.width, area.height + 2)
            canvas.on_click(whole, partial(pick, held))


def draw_faces(canvas: Canvas, layout: Layout, cards: Faces) -> None:
    draw_hand(canvas, layout, [Held(card) for card in cards if card is not None])


def play_cards(canvas: Canvas, state: ScreenState, layout: Layout) -> None:
    """A card is chosen first and played second, so that one slip never costs a game."""
    cards = [held for held in state.page.hand if held and not held.is_barred]

    def pick(held: Held) -> None:
        if held.is_barred or held.offer == state.cursor:
            state.presenter.choose(held.offer)
        else:
            state.cursor = held.offer

    draw_hand(canvas, layout, state.page.hand, state.cursor, pick, raises_cursor=True)
    if cards:
        _bind_arrows(canvas, state, cards)
        chosen = next((held for held in cards if held.offer == state.cursor), cards[0])
        canvas.offer("Enter space", _("play"), partial(pick, chosen))
        canvas.bind(["down", "esc"], partial(setattr, state, "cursor", ""))


def mark_cards(canvas: Canvas, state: ScreenState, layout: Layout, row: Area) -> None:
    page, cards = state.page, [held for held in state.page.hand if held]

    def toggle(held: Held) -> None:
        state.cursor = held.offer
        state.presenter.choose(held.offer)

    def mark() -> None:
        if state.cursor:
            state.presenter.choose(state.cursor)
        else:
            state.cursor = cards[0].offer

    draw_hand(canvas, layout, page.hand, state.cursor, toggle)
    _bind_arrows(canvas, state, cards)
    canvas.offer(f"{_('Space')} space up down enter", _("mark"), mark)
    if page.allows("undo"):
        draw_buttons(canvas, row, buttons_for(state, {"bury": "Enter", "undo": "u backspace esc"}))
    elif page.board.picked_up is not None:
        draw_pile(canvas, row.x + row.width // 2 - 10, row.y, page.board.picked_up)


def _bind_arrows(canvas: Canvas, state: ScreenState, cards: Sequence[Held]) -> None:
    offers = [held.offer for held in cards]

    def step(by: int) -> None:
        if state.cursor in offers:
            state.cursor = offers[(offers.index(state.cursor) + by) % len(offers)]
        else:
            state.cursor = offers[0 if by > 0 else -1]

    canvas.bind(["left"], partial(step, -1))
    canvas.bind(["right", "tab"], partial(step, 1))
    canvas.explain("←→", _("choose"))
