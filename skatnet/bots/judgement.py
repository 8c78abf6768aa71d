"""Judging a decision by what its player knew, with the strong bot's networks.

The margins are wide, so that only a clear mistake is called one, and not a matter of style.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial

from ..rules import (
    GRAND_HAND_OR_RAMSCH,
    ORDINARY,
    Bid,
    Card,
    Contract,
    Declare,
    Hold,
    Move,
    Pass,
    Phase,
    PickUp,
    Play,
    RuleSet,
    SeatView,
    promised_value,
)
from ..rules.contract import TRUMP_GAMES
from . import grand_hand
from .advice import advise
from .auction import best_burial, bid_in_question, gain_by_going_on, prospects
from .comparison import comparison
from .contrast import Contrast, Verdict
from .reasons import is_a_gamble
from .reviews import Doubt, Doubted
from .spitze import looks_safe
from .spitze_trial import trial

_TOO_BOLD, _TOO_TIMID, _WORSE_GAME = 45, 45, 25
"""In expected tournament points."""


def mistake(
    view: SeatView, played: Card, better: Collection[Card], *, hurried: bool
) -> Contrast | None:
    """Why one of those cards was clearly likelier to win, if the player could have known that."""
    cards, hint = comparison(view, hurried=hurried), partial(advise, view, hurried=hurried)
    if view.deal.declarer is None:  # no network says which is worth trying
        rival = hinted.card if isinstance(hinted := hint().move, Play) else played
    else:
        rival = cards.most_tempting(better)
    if rival is played:
        return None
    found = cards.between(rival, played)
    if found.card is played or found.verdict is not Verdict.WINS_MORE:
        return None
    return None if hint().move == Play(played) else found  # following the hint is no fault


def doubts_about(moves: Sequence[tuple[SeatView, Move]]) -> tuple[Doubt, ...]:
    """Each move comes with its player's view before it."""
    last_bids = {view.position: (view, m) for view, m in moves if isinstance(m, Bid | Hold)}
    passes = [(view, m) for view, m in moves if m == Pass() and view.deal.phase is Phase.BIDDING]
    bids = (doubt for each in (*passes, *last_bids.values()) for doubt in _about_bid(*each))
    judged = ((view, m) for view, m in moves if view.deal.variant in _ABOUT_CHOICE)
    choices = (d for view, m in judged for d in _ABOUT_CHOICE[view.deal.variant](view, m))
    return (*bids, *choices, *(doubt for each in moves for doubt in _about_spitze(*each)))


def _about_choice(view: SeatView, move: Move) -> Iterator[Doubt]:
    if isinstance(move, PickUp):
        yield from _about_pick_up(view)
    elif isinstance(move, Declare):
        yield from _about_game(view, move)


def _about_grand_hand(view: SeatView, move: Move) -> Iterator[Doubt]:
    assert view.position is not None
    found = grand_hand.by_network(view)
    if isinstance(move, Pass) and found.gain > _TOO_TIMID:
        yield Doubt(Doubted.RAMSCH, view.position, 0, found.contract, found.chance)
    elif isinstance(move, Declare) and found.gain < -_TOO_BOLD:
        yield Doubt(Doubted.GRAND_HAND, view.position, 0, found.contract, found.chance)


_ABOUT_CHOICE = {ORDINARY: _about_choice, GRAND_HAND_OR_RAMSCH: _about_grand_hand}


def _about_spitze(view: SeatView, move: Move) -> Iterator[Doubt]:
    assert view.position is not None
    if not (isinstance(move, Declare) and move.contract.spitze):
        return
    found, plain = trial(view, move.contract), replace(move.contract, spitze=False)
    if found.gain < -_WORSE_GAME and found.chance < found.chance_without:
        yield Doubt(
            Doubted.SPITZE,
            view.position,
            view.deal.bid,
            plain,
            found.chance_without,
            own_chance=found.chance,
        )


def _about_bid(view: SeatView, move: Move) -> Iterator[Doubt]:
    assert view.position is not None
    bid = move.value if isinstance(move, Bid) else bid_in_question(view)
    gain, is_pass = gain_by_going_on(view, bid), isinstance(move, Pass)
    if gain > _TOO_TIMID and not is_a_gamble(view) if is_pass else gain < -_TOO_BOLD:
        best, choice = prospects(view, bid).best, Doubted.PASS if is_pass else Doubted.BID
        value = promised_value(best.contract, view.hand, view.deal.rules)
        if is_pass or not _counts_on_spitze(view, bid):
            yield Doubt(choice, view.position, bid, best.contract, best.chance, value=value)


def _counts_on_spitze(view: SeatView, bid: int) -> bool:
    """The networks know nothing of its level, and would call such a bid too high."""
    games = (Contract(game, hand=True, spitze=True) for game in TRUMP_GAMES)
    covering = (each for each in games if promised_value(each, view.hand, view.deal.rules) >= bid)
    return RuleSet.SPITZE in view.deal.rules and any(looks_safe(view, each) for each in covering)


def _about_pick_up(view: SeatView) -> Iterator[Doubt]:
    assert view.position is not None
    found = prospects(view, bid := view.deal.bid)
    if found.worth - found.picking_up > _WORSE_GAME:
        best, own = found.best, found.best_with_skat.chance
        yield Doubt(Doubted.GAME, view.position, bid, best.contract, best.chance, own_chance=own)


def _about_game(view: SeatView, declared: Declare) -> Iterator[Doubt]:
    assert view.position is not None
    game, bid = declared.contract.game, view.deal.bid
    if view.deal.phase is Phase.CHOOSING:
        found = prospects(view, bid)
        own = next(plan for plan in found.as_hand if plan.contract.game is game)
        best, gain, choice = found.best, found.worth - own.worth, Doubted.GAME
    else:
        own, best = best_burial(view, [view.buried], game), best_burial(view)
        gain, choice = best.worth - own.worth, Doubted.GAME
        if best.worth - (same_game := best_burial(view, only=game)).worth < _WORSE_GAME / 2:
            best, choice = same_game, Doubted.BURIAL
    if declared.contract.spitze:  # if that was a mistake, it is one of its own
        gain -= max(trial(view, declared.contract).gain, 0)
    plain = replace(declared.contract, spitze=False)
    if gain > _WORSE_GAME and (best.contract, best.buried) != (plain, view.buried):
        yield Doubt(choice, view.position, bid, best.contract, best.chance, best.buried, own.chance)
