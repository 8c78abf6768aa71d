"""The auction."""

from collections.abc import Mapping
from functools import partial

from ....language.i18n import _, pgettext
from ....language.terms import game_name
from ....present.wording.rules_help import matadors_of, value_of
from ....rules import Bid, Contract, Game, Hold, Pass, SeatView
from ..state import ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.cards import draw_suit
from ..toolkit.layout import Layout
from .widgets import Button, choose_among, yes_keys

_WORTH_PLAYING = 0.7
"""A loss costs double, so an even chance is not enough."""


def draw_worth(
    canvas: Canvas, layout: Layout, view: SeatView, chances: Mapping[Game, float]
) -> None:
    """What this hand could be worth in each game. Values below the bid are faint."""
    middle = layout.middle
    box = Area(middle.x + (middle.width - 28) // 2, middle.y, 28, 9)
    canvas.box(box, "class:faint", _("Your hand's worth"))
    runs = {matadors_of(game, view) for game in Game if game is not Game.NULL}
    canvas.put(
        box.x + 1, box.y + 1, matadors_of(Game.GRAND, view) + "+" * (len(runs) > 1), "class:key"
    )
    rights = [box.right - 11, box.right - 6] if chances else [box.right - 8, box.right - 2]
    for right, text in zip(
        (*rights, box.right - 1), (_("Skat"), _("Hand"), _("Win") * bool(chances)), strict=True
    ):
        canvas.put_right(right, box.y + 1, text, "class:faint")
    for y, game in enumerate(Game, box.y + 2):
        if game.trump_suit is not None:
            draw_suit(canvas, box.x + 1, y, game.trump_suit)
        canvas.put(box.x + 3, y, game_name(game).capitalize())
        for right, hand in zip(rights, (False, True), strict=True):
            value = value_of(Contract(game, hand), view)
            style = "class:faint" if value < view.deal.bid else "class:title"
            canvas.put_right(right, y, str(value), style)
        if game in chances:
            style = "class:good" if chances[game] >= _WORTH_PLAYING else "class:faint"
            canvas.put_right(box.right - 1, y, f"{chances[game]:.0%}", style)


def ask_for_bid(canvas: Canvas, state: ScreenState, row: Area, view: SeatView) -> None:
    choice = state.choice
    values = [move.value for move in view.legal_moves() if isinstance(move, Bid)]
    buttons = [Button("p", pgettext("move", "pass"), partial(state.answer, Pass()))]
    if view.deal.auction.answering:
        locked = state.model.now() < choice.locked_until
        warning = partial(state.warn, _("That bid skipped values. Look again before you hold."))
        hold = warning if locked else partial(state.answer, Hold())
        label = _("hold {value}").format(value=view.deal.bid)
        buttons.insert(0, Button(f"{yes_keys()} b space", label, hold, enabled=not locked))
    elif values:
        value = choice.bid or values[0]
        keys = f"{pgettext('key for bid', 'b')} b r space"
        if choice.digits and choice.digits != str(value):
            unfinished = partial(state.warn, _("no such bid is open to you"))
            buttons.insert(
                0, Button(keys, _("bid {value}").format(value=f"{choice.digits}_"), unfinished)
            )
        else:
            label = _("bid {value}").format(value=value)
            buttons.insert(0, Button(keys, label, partial(state.answer, Bid(value))))
        _bind_higher_bids(canvas, state, values, value)
    choose_among(canvas, state, row, buttons)


def _bind_higher_bids(canvas: Canvas, state: ScreenState, values: list[int], value: int) -> None:
    choice = state.choice

    def step(by: int) -> None:
        choice.bid = values[max(0, min(values.index(value) + by, len(values) - 1))]
        choice.digits, choice.focus = "", 0

    def type_digit(digit: str) -> None:
        digits, bids = choice.digits + digit, list(map(str, values))
        goes_on = any(bid.startswith(digits) for bid in bids)
        # Two digits are kept even if no bid starts so. A digit that fits no bid then starts anew.
        choice.digits = digits if goes_on or len(digits) <= 2 else digit
        choice.bid = int(choice.digits) if int(choice.digits) in values else None
        choice.focus = 0

    if len(values) > 1:
        canvas.explain("↑↓", _("other bid"))
    canvas.bind(["up", "+"], partial(step, 1))
    canvas.bind(["down", "-"], partial(step, -1))
    canvas.bind(["backspace", "esc"], partial(step, -len(values)))
    for digit in "0123456789":
        canvas.bind([digit], partial(type_digit, digit))
