"""Bidding, burying and declaring by the outcome network's chances.

Given the declarer's cards, a game and the bidding, the network says how likely each range of card
points is. learned/prospects.py turns that into expected tournament points, counting an overbid
game as lost. To value picking up, the bot takes the best game for each of the 231 possible skats
and averages them. For Hand it averages first and then takes the best game, because it must choose
without seeing the skat. After a pick-up it rates all 66 burials in all six games.

Rating the ten cards alone would miss that the skat can change the best game and, through the
matadors, its value. Bidding only when the expected score is above zero would be too timid:
passing usually lets an opponent score, so the bot compares with what passing costs. Another
network has learned that in self-play, from the hand and from what the others have said.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import numpy as np

from ..rules import (
    BID_VALUES,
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
    RuleSet,
    SeatView,
    promised_value,
)
from .goals import WIN_BONUS
from .learned.masks import BIT, GAMES, GRAND, NULL, Array, mask_of
from .learned.network import evaluate, softmax
from .learned.play_inputs import rounded
from .learned.prospects import (
    FIRST_WIN,
    PASSING_UNIT,
    HandStage,
    null_worth,
    outcome_inputs,
    passing_inputs,
    winning,
    worth,
)
from .sure import is_sure

Said = tuple[int, ...]

BOLDNESS = 1.5
"""Multiplies the odds of winning: the networks have met only their own defence, which is better
than most. Against XSkat the true factor is nearer 2.5, but that would cost too much against equals.
The chances that a player is shown are left as they are."""
HAND_MARGIN = 6.0
_JACK_IF_PASSED, _JACK_IF_BID = 1.2, 0.75
"""How much likelier each jack is in the skat, for each opponent who passed at once or bid."""
_UNHEARD = {(0, 0, 0): 0.4, (0, 22, 0): 0.3, (0, 0, 22): 0.3}
"""What the others might have bid against a strong hand, and how often."""
_SURE = 0.97
_UNUSUAL = 500


@dataclass(frozen=True, slots=True)
class Plan:
    contract: Contract
    worth: float
    """The tournament points that it is expected to gain over each opponent."""
    chance: float
    """Of making it and covering the bid. Only a sure game has 1."""
    buried: frozenset[Card] = frozenset()


@dataclass(frozen=True, slots=True)
class Prospects:
    """Of ten cards, at some bid."""

    picking_up: float
    """Its worth, if the game is chosen afterwards."""
    with_skat: tuple[Plan, ...]
    as_hand: tuple[Plan, ...]

    @property
    def plays_hand(self) -> bool:
        best = _best(self.as_hand)
        margin = HAND_MARGIN if best.chance < 1 else 0
        return best.worth > self.picking_up + margin

    @property
    def best_with_skat(self) -> Plan:
        return _best(self.with_skat)

    @property
    def best(self) -> Plan:
        return _best(self.as_hand) if self.plays_hand else self.best_with_skat

    @property
    def worth(self) -> float:
        return self.best.worth if self.plays_hand else self.picking_up


def _best(plans: Sequence[Plan]) -> Plan:
    return max(plans, key=lambda plan: plan.worth)


def said_by_each(deal: Deal, position: Position) -> Said:
    """The highest value that each has bid or held, starting with this seat.

    The networks have never seen a declarer who has not bid, so one counts as having bid 18.
    """
    said, bid = [0, 0, 0], 0
    if deal.declarer is not None:
        said[(deal.declarer - position) % 3] = BID_VALUES[0]
    for who, move in deal.moves:
        bid = move.value if isinstance(move, Bid) else bid
        if isinstance(move, Bid | Hold):
            said[(who - position) % 3] = bid
    return tuple(said)


def decide(view: SeatView) -> Move:
    phase = view.deal.phase
    if phase is Phase.BIDDING:
        move = next((each for each in view.legal_moves() if not isinstance(each, Pass)), Pass())
        return move if gain_by_going_on(view, bid_in_question(view)) > 0 else Pass()
    if phase is Phase.CHOOSING:
        found = prospects(view, view.deal.bid)
        return Declare(found.best.contract) if found.plays_hand else PickUp()
    plan = best_burial(view, [view.buried] if view.buried else None)
    return Bury(plan.buried) if phase is Phase.BURYING else Declare(plan.contract)


def bid_in_question(view: SeatView) -> int:
    """What it takes to stay in the auction."""
    bids = (move.value for move in view.legal_moves() if isinstance(move, Bid))
    return next(bids, view.deal.bid)


def gain_by_going_on(view: SeatView, bid: int) -> float:
    """Of declaring at that bid, over passing now."""
    deal, position = view.deal, view.position
    assert position is not None
    passed = [(position.next(step), Pass()) in deal.moves for step in range(3)]
    if sum(passed) >= 2:
        return prospects(view, bid).worth
    row = mask_of(GRAND, view.hand), position, said_by_each(deal, position), passed
    passing = evaluate("passing", passing_inputs(*(np.array([each]) for each in row)))[0, 0]
    return prospects(view, bid).worth - PASSING_UNIT * float(passing)


def _chances(
    stage: HandStage, held: Array, buried: Array, position: int, said: Said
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


def _hoped(chances: Array) -> Array:
    weights = chances * np.where(np.arange(chances.shape[1]) >= FIRST_WIN, BOLDNESS, 1)
    hoped: Array = weights / weights.sum(axis=1, keepdims=True)
    return hoped


def _masks(sets: Sequence[frozenset[Card]]) -> Array:
    masks: Array = BIT[:, np.array([sorted(cards) for cards in sets])].sum(axis=2)
    return masks


def prospects(view: SeatView, bid: int) -> Prospects:
    """Each over all 231 skats."""
    assert view.position is not None
    said, rules = said_by_each(view.deal, view.position), view.deal.rules
    # The network asks only whether a bid has reached one of a few steps.
    twelve, likelihood, with_skat, as_hand, sure = _outlook(view.hand, view.position, rounded(said))
    game = np.repeat(np.arange(len(GAMES)), twelve.shape[1])
    games = game, twelve.ravel(), bid
    picked_up = worth(_hoped(with_skat), *games, hand=False, rules=rules).reshape(twelve.shape)
    unseen = worth(_hoped(as_hand)[game], *games, hand=True, rules=rules).reshape(twelve.shape)
    null = Contract(Game.NULL, ouvert=bid > (Contract(Game.NULL).null_value or 0))
    wins = winning(with_skat, *games, null, rules).reshape(twelve.shape)
    plans = [
        Plan(null if each is Game.NULL else Contract(each), float(value), min(float(win), 0.99))
        for each, value, win in zip(GAMES, picked_up @ likelihood, wins @ likelihood, strict=True)
    ]
    hands = [
        _plan(n, value, as_hand[n], bid, rules, twelve[n], likelihood)
        for n, value in enumerate(unseen @ likelihood)
    ]
    hands += _sure_plans([Contract(each, hand=True, ouvert=True) for each in sure], view, bid)
    chosen = picked_up.argmax(axis=0), np.arange(len(likelihood))
    return Prospects(float(picked_up[chosen] @ likelihood), tuple(plans), tuple(hands))


def unbid_hand_game(view: SeatView, game: Game) -> Plan:
    """Where there is no bidding, so that the others' silence says nothing of their cards.

    It is not bold: the other choice is a Ramsch, which also goes better against weak players.
    """
    assert view.position is not None
    hand, number, ten = view.hand, GAMES.index(game), _masks([view.hand])
    if is_sure(game, hand, view.position):
        return _sure_plans([Contract(game, hand=True, ouvert=True)], view, 0)[0]
    chances = sum(
        share * _chances(HandStage.HAND, ten, 0 * ten, view.position, said)[0][number]
        for said, share in _UNHEARD.items()
    )
    twelve = (ten | _masks(_skats(hand)))[number]
    games, rules = np.full(len(twelve), number), view.deal.rules
    values = worth(np.array([chances]), games, twelve, 0, hand=True, rules=rules)
    evenly = np.full(len(twelve), 1 / len(twelve))
    return _plan(number, values @ evenly, np.array(chances), 0, rules, twelve, evenly)


def _skats(hand: frozenset[Card]) -> list[frozenset[Card]]:
    return list(map(frozenset, combinations([card for card in DECK if card not in hand], 2)))


@lru_cache(8)
def _outlook(
    hand: frozenset[Card], position: int, said: Said
) -> tuple[Array, Array, Array, Array, list[Game]]:
    """What does not depend on the bid, so that a long auction need not work it out at each step."""
    skats, ten = _skats(hand), _masks([hand])
    twelve = ten | _masks(skats)
    jacks = np.array([sum(card.rank is Rank.JACK for card in skat) for skat in skats])
    likelihood = np.prod([_JACK_IF_BID if each else _JACK_IF_PASSED for each in said[1:]]) ** jacks
    with_skat = _chances(HandStage.PICKED_UP, twelve, 0 * twelve, position, said)[0]
    as_hand = _chances(HandStage.HAND, ten, 0 * ten, position, said)[0]
    sure = [game for game in GAMES if is_sure(game, hand, position)]
    return twelve, likelihood / likelihood.sum(), with_skat, as_hand, sure


def best_burial(
    view: SeatView, pairs: Sequence[frozenset[Card]] | None = None, only: Game | None = None
) -> Plan:
    """After a pick-up: among these burials or all, and in that game or any."""
    assert view.position is not None
    twelve, bid, rules = view.hand | view.buried, view.deal.bid, view.deal.rules
    said = said_by_each(view.deal, view.position)
    pairs = pairs or list(map(frozenset, combinations(sorted(twelve), 2)))
    cards, buried = np.repeat(_masks([twelve]), len(pairs), axis=1), _masks(pairs)
    chances, game = _chances(HandStage.BURIED, cards & ~buried, buried, view.position, said)
    worths = worth(_hoped(chances), game, cards.ravel(), bid, hand=False, rules=rules)
    # The network has hardly seen trumps buried, so its opinion of that is not asked.
    trumps = np.bitwise_count(buried >> 32)
    barred = (trumps > trumps.min(axis=1, keepdims=True)).ravel() * _UNUSUAL
    best = int(
        np.where(only is None or game == GAMES.index(only), worths - barred, -np.inf).argmax()
    )
    pair = pairs[best % len(pairs)]
    held = cards.ravel()[[best]]
    plans = [
        _plan(int(game[best]), worths[best], chances[best], bid, rules, held, np.ones(1), pair)
    ]
    for each in pairs if only in (None, Game.NULL) else ():
        if is_sure(Game.NULL, twelve - each, view.position, each):
            plans += _sure_plans([Contract(Game.NULL, ouvert=True)], view, bid, each)
    return _best(plans)


def _sure_plans(
    contracts: Sequence[Contract], view: SeatView, bid: int, buried: frozenset[Card] = frozenset()
) -> list[Plan]:
    cards, rules = view.hand | view.buried, view.deal.rules
    values = ((contract, promised_value(contract, cards, rules)) for contract in contracts)
    return [
        Plan(contract, value + WIN_BONUS, 1.0, buried) for contract, value in values if value >= bid
    ]


def _plan(
    game: int,
    value: float,
    chances: Array,
    bid: int,
    rules: RuleSet,
    twelve: Array,
    likelihood: Array,
    buried: frozenset[Card] = frozenset(),
) -> Plan:
    """`twelve` has the declarer's cards with each possible skat. With none buried, it is Hand."""
    is_hand = not buried
    if game == NULL:
        closed, ouvert = (
            null_worth(_hoped(chances[None]), bid, hand=is_hand, ouvert=o) for o in (False, True)
        )
        contract = Contract(Game.NULL, is_hand, ouvert=bool(ouvert > closed))
    else:
        # An announcement adds one level, and failing it costs about ten.
        schwarz, schneider = (is_hand and chances[first:].sum() > _SURE for first in (-1, -2))
        contract = Contract(GAMES[game], is_hand, schneider=bool(schneider), schwarz=bool(schwarz))
    null = contract if game == NULL else Contract(Game.NULL, is_hand)
    wins = winning(chances[None], np.full(len(twelve), game), twelve, bid, null, rules)
    return Plan(contract, float(value), min(float(wins @ likelihood), 0.99), buried)
