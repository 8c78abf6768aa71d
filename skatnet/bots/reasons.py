"""The reason for a move other than a choice of cards, which comparison.py explains."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import combinations
from typing import TYPE_CHECKING

from ..rules import (
    GRAND_HAND_OR_RAMSCH,
    ORDINARY,
    SCHIEBERAMSCH,
    Bury,
    Card,
    Contract,
    Declare,
    Game,
    Move,
    Pass,
    Phase,
    Play,
    Rank,
    RuleSet,
    SeatView,
    card_points,
    promised_value,
)
from . import grand_hand

if TYPE_CHECKING:
    from .auction import Plan

_CLEAR_CHANCE = 0.03
_HOPELESS, _NEARLY_EVEN, _EVEN, _LIKELY, _FAIR = 0.1, 0.4, 0.5, 0.6, 0.65
_CLOSE_BID = 3
"""In expected tournament points."""
_MANY_POINTS, _LONG_SUIT, _JACKS_FOR_GRAND = 3, 4, 3


class Why(Enum):
    """After each: what the reason's `count` is."""

    ONLY_CARD = auto()
    FOR_THE_LESSON = auto()
    WORTH_A_BID = auto()  # the chance in per cent
    COVERS_THE_BID = auto()  # the same
    THIN_BID = auto()  # the same
    CLOSE_BID = auto()  # the same
    CLOSE_PASS = auto()  # the same
    DISPUTED = auto()  # the same; for a move of a lesson or a weaker bot
    TOO_RISKY = auto()  # the same
    OUT_OF_REACH = auto()
    TOO_CHEAP = auto()  # the value of the likeliest game
    SKAT_HELPS = auto()  # the chance in per cent
    HAND_COVERS = auto()  # the same
    HAND_INSURES = auto()  # the same
    HAND_PAYS = auto()  # the same
    SURE_GAME = auto()
    SAFER_GAME = auto()  # the chance in per cent
    DEARER_GAME = auto()  # the same
    OTHER_TOO_CHEAP = auto()  # the same
    CLOSE_GAME = auto()  # the same
    WORTH_A_SPITZE = auto()  # the same
    BETTER_THAN_RAMSCH = auto()  # the same
    WORSE_THAN_RAMSCH = auto()  # the same
    SAFER_BURIAL = auto()  # the same
    CLOSE_BURIAL = auto()  # the same
    RISKY_BURIAL = auto()  # the same
    SEE_THE_SKAT = auto()
    PUSH_UNSEEN = auto()
    PUSH_UNSEEN_TO_CAP = auto()  # the cap
    PUSH_AWAY = auto()  # the card points that are pushed
    WORTH_A_RE = auto()
    NOT_WORTH_A_RE = auto()


class Merit(Enum):
    """What one burial or game has over another."""

    MORE_TRUMPS = auto()
    AS_MANY_TRUMPS = auto()
    KEEPS_A_SIDE_ACE = auto()
    NEEDS_NO_SUIT = auto()
    NEEDS_A_SUIT = auto()
    KEEPS_TRUMPS = auto()
    SAVES_A_TEN = auto()
    CLEARS_A_SUIT = auto()
    CLEARS_TWO_SUITS = auto()
    BARES_AN_ACE = auto()
    SAVES_POINTS = auto()
    KEEPS_AN_ACE = auto()
    KEEPS_A_TEN = auto()
    KEEPS_LONG_SUIT = auto()
    SHEDS_DANGER = auto()


@dataclass(frozen=True, slots=True)
class MoveReason:
    why: Why
    count: int = 0
    contract: Contract | None = None
    chance_instead: int = 0
    """In per cent, of the choice that it is compared with."""
    instead: Contract | None = None
    buried_instead: frozenset[Card] = frozenset()
    merit: Merit | None = None
    cards: tuple[Card, ...] = ()
    """Those that the merit is about, or one for each of its suits."""
    trumps: tuple[int, int] = 0, 0
    """In the hand, for the game and for the one that it is compared with."""
    value: int = 0
    value_instead: int = 0


def is_a_gamble(view: SeatView) -> bool:
    """Whether to go on bidding means a game that is lost more often than not. A bot may dare it."""
    if view.deal.variant is not ORDINARY or view.deal.phase is not Phase.BIDDING:
        return False
    from .auction import bid_in_question, prospects

    return prospects(view, bid_in_question(view)).best.chance < _EVEN


def reason_for(view: SeatView, move: Move) -> MoveReason:
    if isinstance(move, Play):
        return MoveReason(Why.ONLY_CARD)
    if view.deal.awaits_re:
        return MoveReason(Why.NOT_WORTH_A_RE if move == Pass() else Why.WORTH_A_RE)
    if isinstance(move, Declare) and move.contract.spitze:
        return _for_spitze(view, move.contract)
    return _BEFORE_PLAY[view.deal.variant](view, move)


def _for_spitze(view: SeatView, contract: Contract) -> MoveReason:
    from .spitze_trial import trial

    chance = trial(view, contract).chance
    why = Why.SURE_GAME if chance == 1 else Why.WORTH_A_SPITZE
    return MoveReason(why, round(100 * chance), contract)


def _for_grand_hand(view: SeatView, move: Move) -> MoveReason:
    found = grand_hand.by_network(view)
    why = Why.SURE_GAME if found.chance == 1 else Why.BETTER_THAN_RAMSCH
    why = Why.WORSE_THAN_RAMSCH if isinstance(move, Pass) else why
    return MoveReason(why, round(100 * found.chance), found.contract)


def _for_pushing(view: SeatView, move: Move) -> MoveReason:
    if isinstance(move, Bury):
        return MoveReason(Why.PUSH_AWAY, card_points(move.cards or ()))
    if not isinstance(move, Pass):
        return MoveReason(Why.SEE_THE_SKAT)
    cap = view.deal.rules.figure(RuleSet.RAMSCH_CAP)
    return MoveReason(Why.PUSH_UNSEEN_TO_CAP if cap else Why.PUSH_UNSEEN, cap)


def _for_declaring(view: SeatView, move: Move) -> MoveReason:
    from .auction import prospects

    if isinstance(move, Bury) and move.cards:
        return _for_burial(view, move.cards)
    if view.deal.phase is Phase.BIDDING:
        return _for_bid(view, move)
    if view.deal.phase is Phase.DECLARING and isinstance(move, Declare):
        return _for_game(view, move.contract)
    found = prospects(view, view.deal.bid)
    if found.plays_hand != isinstance(move, Declare):
        return _weighed(Why.DISPUTED, found.best, found.best)
    game = move.contract.game if isinstance(move, Declare) else found.best_with_skat.contract.game
    with_skat, as_hand = (
        max((plan for plan in plans if plan.contract.game is game), key=lambda plan: plan.worth)
        for plans in (found.with_skat, found.as_hand)
    )
    if not isinstance(move, Declare):
        return _weighed(Why.SKAT_HELPS, with_skat, as_hand)
    value, instead = (
        promised_value(plan.contract, view.hand, view.deal.rules) for plan in (as_hand, with_skat)
    )
    why = Why.HAND_PAYS
    if instead < view.deal.bid <= value:
        why = Why.HAND_COVERS
    elif as_hand.chance > with_skat.chance and _a_jack_would_overbid(view, with_skat.contract):
        why = Why.HAND_INSURES
    reason = _weighed(Why.SURE_GAME if as_hand.chance == 1 else why, as_hand, with_skat)
    return replace(reason, value=value, value_instead=instead)


def _a_jack_would_overbid(view: SeatView, contract: Contract) -> bool:
    """By turning up in the skat, where it shortens the run of missing matadors."""
    hands = (view.hand | {jack} for jack in Game.GRAND.trumps)
    return any(promised_value(contract, each, view.deal.rules) < view.deal.bid for each in hands)


def _weighed(why: Why, plan: "Plan", other: "Plan") -> MoveReason:
    chance, instead = round(100 * plan.chance), round(100 * other.chance)
    return MoveReason(why, chance, plan.contract, instead, other.contract)


def _for_bid(view: SeatView, move: Move) -> MoveReason:
    from .auction import bid_in_question, gain_by_going_on, prospects

    bid = bid_in_question(view)
    plan, gain = prospects(view, bid).best, gain_by_going_on(view, bid)
    if isinstance(move, Pass):
        return _for_passing(view, bid, plan, gain)
    value = promised_value(plan.contract, view.hand, view.deal.rules)
    if plan.chance == 1:
        why = Why.SURE_GAME
    elif gain < _CLOSE_BID:
        why = Why.CLOSE_BID if gain > -_CLOSE_BID else Why.DISPUTED
    elif value >= bid and _holds_a_top_jack(view, plan.contract):
        why = Why.COVERS_THE_BID
    else:
        why = Why.THIN_BID if plan.chance < _FAIR else Why.WORTH_A_BID
    return MoveReason(why, round(100 * plan.chance), plan.contract, value=value)


def _for_passing(view: SeatView, bid: int, plan: "Plan", gain: float) -> MoveReason:
    """`gain` is that of going on, with `plan` as the best game."""
    from .auction import prospects

    likeliest = max(prospects(view, 0).with_skat, key=lambda each: each.chance)
    value = promised_value(likeliest.contract, view.hand, view.deal.rules)
    if value < bid and likeliest.chance > _LIKELY:
        return MoveReason(Why.TOO_CHEAP, value, likeliest.contract)
    if gain >= _CLOSE_BID and plan.chance >= _EVEN:
        why = Why.DISPUTED
    elif gain > -_CLOSE_BID and plan.chance >= _NEARLY_EVEN:
        why = Why.CLOSE_PASS
    else:
        why = Why.TOO_RISKY if plan.chance >= _HOPELESS else Why.OUT_OF_REACH
    return MoveReason(why, round(100 * plan.chance), plan.contract, value=bid)


def _holds_a_top_jack(view: SeatView, contract: Contract) -> bool:
    """Otherwise the value rests on missing matadors, which the skat may well bring."""
    return contract.game is Game.NULL or not view.hand.isdisjoint(Game.GRAND.trumps[:3])


def _for_game(view: SeatView, contract: Contract) -> MoveReason:
    from .auction import best_burial

    plans = {game: best_burial(view, [view.buried], game) for game in Game}
    plan = plans.pop(contract.game)
    other = max(plans.values(), key=lambda each: each.worth)
    if other.worth < min(0, plan.worth):  # then it may only be the cheapest to lose
        suits = (each for game, each in plans.items() if game.trump_suit is not None)
        longest = max(
            suits, key=lambda each: len(view.hand.intersection(each.contract.game.trumps))
        )
        other = max(longest, plans.get(Game.GRAND, longest), key=lambda each: each.chance)
    if plan.chance == 1:
        return MoveReason(Why.SURE_GAME, 100, contract)
    if other.worth > plan.worth + _CLOSE_BID:
        return _weighed(Why.DISPUTED, other, plan)
    twelve, rules = view.hand | view.buried, view.deal.rules
    value, instead = (promised_value(each.contract, twelve, rules) for each in (plan, other))
    if instead < view.deal.bid <= value:
        why = Why.OTHER_TOO_CHEAP
    elif plan.chance >= other.chance + _CLEAR_CHANCE:
        why = Why.SAFER_GAME
    elif plan.worth > other.worth + _CLOSE_BID and value > instead:
        why = Why.DEARER_GAME
    else:
        why = Why.CLOSE_GAME
    own, others = (len(view.hand.intersection(each.contract.game.trumps)) for each in (plan, other))
    merit = _merit_of_a_game(view, (contract.game, other.contract.game), (own, others), why)
    found = _weighed(why, plan, other)
    return replace(found, value=value, value_instead=instead, merit=merit, trumps=(own, others))


def _merit_of_a_game(
    view: SeatView, games: tuple[Game, Game], trumps: tuple[int, int], why: Why
) -> Merit | None:
    (game, other), (own, others) = games, trumps
    if Game.NULL in (game, other):
        return None
    if game.trump_suit is None:
        return Merit.NEEDS_NO_SUIT
    if other.trump_suit is None:
        merit = Merit.NEEDS_A_SUIT if others < _JACKS_FOR_GRAND else Merit.MORE_TRUMPS
        return merit if why is Why.SAFER_GAME else None
    if own > others:
        return Merit.MORE_TRUMPS
    aces = [Card.of(suit, Rank.ACE) in view.hand for suit in (game.trump_suit, other.trump_suit)]
    if aces == [False, True]:
        return Merit.KEEPS_A_SIDE_ACE
    return Merit.AS_MANY_TRUMPS if own == others and why is Why.CLOSE_GAME else None


def _for_burial(view: SeatView, pair: frozenset[Card]) -> MoveReason:
    """Against the best burial of two other cards, for the same game."""
    from .auction import best_burial

    plan, kept = best_burial(view, [pair]), view.hand - pair
    game = plan.contract.game
    other = best_burial(view, list(map(frozenset, combinations(sorted(kept), 2))), game)
    if other.chance >= plan.chance + _CLEAR_CHANCE:
        return replace(_weighed(Why.RISKY_BURIAL, plan, other), buried_instead=other.buried)
    is_safer = plan.chance >= other.chance + _CLEAR_CHANCE
    found = _weighed(Why.SAFER_BURIAL if is_safer else Why.CLOSE_BURIAL, plan, other)
    merit, cards = next(_merits(game, view.hand, pair, other.buried), (None, []))
    return replace(found, buried_instead=other.buried, merit=merit, cards=tuple(cards))


def _merits(
    game: Game, twelve: frozenset[Card], pair: frozenset[Card], other: frozenset[Card]
) -> Iterator[tuple[Merit, list[Card]]]:
    """Of burying `pair` rather than `other`, the weightiest first."""

    def cleared_by(cards: frozenset[Card]) -> list[Card]:
        """One for each suit."""
        plain = sorted(cards.difference(game.trumps))
        gone = (card for card in plain if twelve & game.followers(card) <= cards)
        return list({card.suit: card for card in gone}.values())

    def lone_tens(cards: frozenset[Card]) -> list[Card]:
        tens = (card for card in sorted(cards) if card.rank is Rank.TEN)
        return [card for card in tens if Card.of(card.suit, Rank.ACE) not in twelve]

    cleared = cleared_by(pair)
    clears = Merit.CLEARS_TWO_SUITS if len(cleared) == 2 else Merit.CLEARS_A_SUIT, cleared
    clears_more = len(cleared) > len(cleared_by(other))
    if game is Game.NULL:
        if clears_more:
            yield clears
        highest = min(
            sorted(pair | other), key=lambda card: game.sort(game.followers(card)).index(card)
        )
        if highest in pair:
            yield Merit.SHEDS_DANGER, [highest]
        return
    if len(other.intersection(game.trumps)) > len(pair.intersection(game.trumps)):
        yield Merit.KEEPS_TRUMPS, [min(other.intersection(game.trumps))]
    if len(lone_tens(pair)) > len(lone_tens(other)) and len(cleared) < 2:
        yield Merit.SAVES_A_TEN, [lone_tens(pair)[0]]
    if clears_more:
        yield clears
    if card_points(pair) >= card_points(other) + _MANY_POINTS:
        yield Merit.SAVES_POINTS, [min(pair)]
    if not any(card.rank is Rank.ACE for card in pair):
        yield from ((Merit.KEEPS_AN_ACE, [card]) for card in sorted(other) if card.rank is Rank.ACE)
    for card in sorted(other):
        suit = twelve & game.followers(card)
        if card.rank is Rank.TEN and len(suit - pair) > 1 and not lone_tens(pair):
            yield Merit.KEEPS_A_TEN, [card]
        if len(suit) >= _LONG_SUIT and not suit & pair:
            yield Merit.KEEPS_LONG_SUIT, [card]
    if cleared:
        yield clears
    for card in sorted(pair.difference(game.trumps)):
        if twelve & game.followers(card) - pair == {ace := Card.of(card.suit, Rank.ACE)}:
            yield Merit.BARES_AN_ACE, [ace]


_BEFORE_PLAY = {
    ORDINARY: _for_declaring,
    GRAND_HAND_OR_RAMSCH: _for_grand_hand,
    SCHIEBERAMSCH: _for_pushing,
}
