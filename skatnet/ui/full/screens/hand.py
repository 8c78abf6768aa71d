"""The player's own cards, and choosing among them."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from ....language.i18n import _
from ....language.terms import objection
from ....rules import Card, Play
from ..state import Scene, ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.cards import draw_card
from ..toolkit.layout import Layout

SLOT_KEYS = "1234567890ab"


def _slot_area(layout: Layout, index: int, count: int, *, raised: bool = False) -> Area:
    width = max(count, 10) * layout.pitch - (layout.pitch - layout.card_width)
    x = layout.stage.x + (layout.stage.width - width) // 2 + index * layout.pitch
    return Area(x, layout.hand_y - raised, layout.card_width, layout.card_height)


def draw_hand(
    canvas: Canvas,
    layout: Layout,
    slots: Sequence[Card],
    held: Collection[Card],
    *,
    cursor: Card | None = None,
    raised: Collection[Card | None] = (),
    dim: Collection[Card] = (),
    pick: Callable[[Card], object] | None = None,
) -> None:
    """With `pick`, each card has its key and takes clicks."""
    for index, card in enumerate(slots):
        if card not in held:
            continue
        area = _slot_area(layout, index, len(slots), raised=card in raised)
        draw_card(canvas, area, card, chosen=card is cursor, dim=card in dim)
        if pick is not None:
            style = "class:faint" if card in dim else "class:key"
            canvas.centre(area, layout.stage.bottom - 1, SLOT_KEYS[index], style)
            canvas.bind([SLOT_KEYS[index]], partial(pick, card))
            whole = Area(area.x, layout.hand_y - 1, area.width, area.height + 2)
            canvas.on_click(whole, partial(pick, card))


def bind_arrows(canvas: Canvas, state: ScreenState, cards: Sequence[Card]) -> None:
    def step(by: int) -> None:
        if state.cursor in cards:
            state.cursor = cards[(cards.index(state.cursor) + by) % len(cards)]
        elif cards:
            state.cursor = cards[0 if by > 0 else -1]

    canvas.bind(["left"], partial(step, -1))
    canvas.bind(["right", "tab"], partial(step, 1))


def play_cards(canvas: Canvas, state: ScreenState, layout: Layout, scene: Scene) -> None:
    """A card is chosen first and played second, so that one slip never costs a game."""
    view, turn = scene.view, state.turn
    allowed = view.deal.playable(view.hand) if turn else view.hand
    cards = [card for card in state.slots if card in allowed]

    def pick(card: Card) -> None:
        if turn is not None and (reason := objection(view, Play(card))):
            state.warn(reason)
        elif card is not state.cursor:
            state.cursor = card
        elif turn is None:
            state.warn(_("it is not your turn"))
        else:
            state.answer(Play(card))

    dim = view.hand.difference(allowed)
    cursor = state.cursor
    draw_hand(
        canvas, layout, state.slots, view.hand, cursor=cursor, raised=[cursor], dim=dim, pick=pick
    )
    bind_arrows(canvas, state, cards)
    if cards:
        canvas.explain("←→", _("choose"))
        canvas.offer(
            "Enter space", _("play"), partial(pick, cards[0] if cursor is None else cursor)
        )
        canvas.bind(["down", "esc"], lambda: setattr(state, "cursor", None))
