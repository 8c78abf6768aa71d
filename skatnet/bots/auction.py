"""Bidding, burying and declaring by the outcome network's chances.

Given the declarer's cards, a game and the bidding, the network says how likely each range of card
points is. learned/prospects.py turns that into expected tournament points, counting an overbid
game as lost. To value picking up, the bot takes the best game for each of the 231 possible skats
and averages them. For Hand it averages first and then takes the best game, because it must choose
without seeing the skat. After a pick-up it rates all 66 burials in all six games.

Rating the ten cards alone would miss that the skat can change the best game and, through the
matadors, its value. Bidding only when the expected score is above zero would be too timid:
passing usually lets an opponent score, so the bot compares with what passing costs.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ..rules import (
    DECK,
    Bid,
    Bury,
    Card,
    Contract,
    Deal,
    Declare,
    Game,
    Hold,
    Move,
    Pass,
    Phase,
    PickUp,
    Position,
    Rank,
    SeatView,
)
from .learned.masks import BIT, GAMES, NULL, Array
from .learned.network import evaluate, softmax
from .learned.prospects import Stage, null_worth, outcome_inputs, worth

Said = tuple[int, ...]

DEFENDING = -34.0
"""What passing is worth once an opponent has bid, and will probably win a game."""
OPEN_AUCTION = -20.0
"""What passing is worth while no opponent has bid: the deal may yet be passed in."""
HAND_MARGIN = 6.0
_JACK_IF_PASSED, _JACK_IF_BID = 1.2, 0.75
"""How much likelier each jack is in the skat, for each opponent who passed at once or bid."""
_SURE = 0.97


def said_by_each(deal: Deal, position: Position) -> Said:
    """The highest value that each has bid or held, starting with this seat."""
    said, bid = [0, 0, 0], 0
    for who, move in deal.moves:
        bid = move.value if isinstance(move, Bid) else bid
        if isinstance(move, Bid | Hold):
            said[(who - position) % 3] = bid
    return tuple(said)


def decide(view: SeatView) -> Move:
    assert view.position is not None
    deal, said = view.deal, said_by_each(view.deal, view.position)
    if deal.phase is Phase.BIDDING:
        return _bid(view, view.position, said)
    if deal.phase is Phase.CHOOSING:
        with_skat, as_hand, contract = _options(view.hand, view.position, said, deal.bid)
        return Declare(contract) if as_hand > with_skat + HAND_MARGIN else PickUp()
    twelve = view.hand | view.buried
    pairs = [view.buried] if view.buried else list(map(frozenset, combinations(sorted(twelve), 2)))
    pair, contract = _best_burial(twelve, pairs, view.position, said, deal.bid)
    return Bury(pair) if deal.phase is Phase.BURYING else Declare(contract)


def _bid(view: SeatView, position: Position, said: Said) -> Move:
    auction = view.deal.auction
    move = next((each for each in view.legal_moves() if not isinstance(each, Pass)), Pass())
    value = move.value if isinstance(move, Bid) else auction.bid
    with_skat, as_hand, _contract = _options(view.hand, position, said, value)
    alone = auction.listener is None
    passing = DEFENDING if any(said[1:]) else 0.0 if alone else OPEN_AUCTION
    return move if max(with_skat, as_hand - HAND_MARGIN) > passing else Pass()


def _chances(
    stage: Stage, held: Array, buried: Array, position: int, said: Said
) -> tuple[Array, Array]:
    """`held` and `buried` have a row for each game. Returns flat chances, and each one's game."""
    game, count = np.repeat(np.arange(len(GAMES)), held.shape[1]), held.size
    given = outcome_inputs(
        game,
        np.full(count, stage),
        held.ravel(),
        buried.ravel(),
        np.full(count, position),
        np.tile(said, (count, 1)),
    )
    return softmax(evaluate("outcome", given)), game


def _masks(sets: Sequence[frozenset[Card]]) -> Array:
    masks: Array = BIT[:, np.array([sorted(cards) for cards in sets])].sum(axis=2)
    return masks


def _options(
    hand: frozenset[Card], position: int, said: Said, bid: int
) -> tuple[float, float, Contract]:
    """The worth of picking up, and of the best Hand game, each over all 231 skats."""
    skats = list(map(frozenset, combinations([card for card in DECK if card not in hand], 2)))
    ten = _masks([hand])
    twelve = ten | _masks(skats)
    jacks = np.array([sum(card.rank is Rank.JACK for card in skat) for skat in skats])
    likelihood = np.prod([_JACK_IF_BID if each else _JACK_IF_PASSED for each in said[1:]]) ** jacks
    likelihood /= likelihood.sum()

    chances, game = _chances(Stage.PICKED_UP, twelve, 0 * twelve, position, said)
    picked_up = worth(chances, game, twelve.ravel(), bid, hand=False).reshape(twelve.shape)
    chances = _chances(Stage.HAND, ten, 0 * ten, position, said)[0]
    unseen = (
        worth(chances[game], game, twelve.ravel(), bid, hand=True).reshape(twelve.shape)
        @ likelihood
    )
    best = int(unseen.argmax())
    contract = _contract(best, chances[best], hand, bid, is_hand=True)
    return float(picked_up.max(axis=0) @ likelihood), float(unseen[best]), contract


def _best_burial(
    twelve: frozenset[Card], pairs: Sequence[frozenset[Card]], position: int, said: Said, bid: int
) -> tuple[frozenset[Card], Contract]:
    cards, buried = np.repeat(_masks([twelve]), len(pairs), axis=1), _masks(pairs)
    chances, game = _chances(Stage.BURIED, cards & ~buried, buried, position, said)
    # The network has hardly seen trumps buried, so its opinion of that is not asked.
    trumps = np.bitwise_count(buried >> 32)
    unusual = (trumps > trumps.min(axis=1, keepdims=True)).ravel()
    best = int((worth(chances, game, cards.ravel(), bid, hand=False) - 500 * unusual).argmax())
    return pairs[best % len(pairs)], _contract(
        int(game[best]), chances[best], twelve, bid, is_hand=False
    )


def _contract(
    game: int, chances: Array, cards: frozenset[Card], bid: int, *, is_hand: bool
) -> Contract:
    if game == NULL:
        closed, ouvert = (
            null_worth(chances[None], bid, hand=is_hand, ouvert=o) for o in (False, True)
        )
        return Contract(Game.NULL, is_hand, ouvert=bool(ouvert > closed))
    plain = Contract(GAMES[game], is_hand)
    if not is_hand:
        return plain
    # An announcement adds one level, and failing it costs about ten.
    schwarz, schneider = chances[-1] > _SURE, chances[-2:].sum() > _SURE
    return Contract(plain.game, True, schneider=bool(schneider), schwarz=bool(schwarz))
