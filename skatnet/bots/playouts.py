"""Choosing an early card by trying it: likely deals are played out by the networks.

The solver is too slow for ten tricks, and the network alone now and then throws a game away. Here
every card is tried in the same deals, and the network then plays all three seats, each from what
that seat would know. So unlike the solver, this does not take a guess for a sure thing.

Single playouts differ by far more than the cards do. So they come in growing rounds, and only a
card that may still turn out best goes on. The network's favourite always does, so that no card
replaces it by luck in a small round.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..rules import Card, Contract, Declare, Position, SeatView
from ..rules.scoring import SCHNEIDER_POINTS, TOTAL_POINTS, TRICKS, WINNING_POINTS
from .auction import said_by_each
from .inference import Opinion, likely_places, opinion_of, randomness_of, suits_the_openings
from .learned.games import Deals, Games
from .learned.masks import BIT, GAMES, NULL, PACK, SLOT, TRUMPS, Array, bits, mask_of
from .learned.play_inputs import Knowledge
from .learned.prospects import OUTCOMES, worth
from .spitze import fitting

_ROUNDS = ((16, 10), (32, 5), (80, 3))
"""Deals, and the most cards tried in them. Counts, so that a slow machine plays no worse."""
_LEAST_LIKING = 1e-4
_LIKING_POINTS = 0.75
"""A card must score this much more for each factor of e by which the network likes it less."""
_DOUBT, _WORTHWHILE = 1.2, 0.5
"""A card goes on if that many standard errors would put it that many points ahead."""


class Played(NamedTuple):
    scores: Array
    """Our side's tournament points, with a row for each card and a column for each deal."""
    declarer_points: Array
    """In the same shape."""
    slots: Array
    """For each playout, its thirty cards in the order of play."""


def tried_card(view: SeatView, opinion: Opinion) -> Card:
    total, rng = sum(each**opinion.trust for each in opinion.liking.values()), randomness_of(view)
    liking = {card: each**opinion.trust / total for card, each in opinion.liking.items()}
    cards = sorted(liking, key=liking.__getitem__, reverse=True)
    cards = [card for card in cards if liking[card] > _LEAST_LIKING]
    best, scores = cards[0], np.empty((len(cards), 0))
    for count, most in _ROUNDS:
        cards = cards[:most]
        if len(cards) == 1:
            break
        hands, skats = _first_hands(view, *likely_places(view, opinion.places, count, rng))
        scores = np.hstack([scores[:most], played_out(view, cards, hands, skats).scores])
        merits = scores.mean(axis=1) + _LIKING_POINTS * np.log([liking[card] for card in cards])
        leader = int(merits.argmax())
        errors = (scores - scores[leader]).std(axis=1) / np.sqrt(scores.shape[1])
        has_hope = merits + _DOUBT * errors > merits[leader] + _WORTHWHILE
        kept = [
            0,
            *(row for row in np.argsort(-merits) if row and (has_hope[row] or row == leader)),
        ]
        best, cards, scores = cards[leader], [cards[row] for row in kept], scores[kept]
    return best


def scores_of_declaration(view: SeatView, move: Declare, count: int) -> Array:
    """The declarer's tournament points in that many deals, the same ones for any announcement."""
    assert view.position is not None
    view = replace(view, deal=view.deal.after(view.position, move))
    scores: Array = played_out(view, [], *likely_deals(view, opinion_of(view), count)).scores[0]
    return scores


def likely_deals(view: SeatView, opinion: Opinion, count: int) -> tuple[Array, Array]:
    """As `_first_hands`, and always the same ones for a view."""
    return _first_hands(view, *likely_places(view, opinion.places, count, randomness_of(view)))


def _first_hands(view: SeatView, unseen: list[Card], places: Array) -> tuple[Array, Array]:
    """For each draw, the three hands and the skat as they were at the first lead."""
    deal, me = view.deal, view.position
    assert deal.contract is not None and me is not None
    game = GAMES.index(deal.contract.game)
    following, last, skats = ((places == place) @ BIT[game, unseen] for place in range(3))
    own = np.full(len(places), mask_of(game, view.hand))
    held = np.roll(np.column_stack([own, following, last]), me, axis=1)
    played = np.array([mask_of(game, deal.cards_played_by(seat)) for seat in Position])
    return held | played, skats | mask_of(game, view.buried)


def played_out(
    view: SeatView,
    cards: list[Card],
    hands: Array,
    skats: Array,
    *,
    to_the_end: bool = False,
    whim: np.random.Generator | None = None,
) -> Played:
    """With no cards there is one row, in which the network chooses the next card too.

    Unless it is `to_the_end`, any card is played once the score is settled. With `whim`, each card
    is drawn by the network's liking, so that playouts of one deal differ.
    """
    deal, contract, declarer = view.deal, view.deal.contract, view.deal.declarer
    assert contract is not None and declarer is not None
    game, rows = GAMES.index(contract.game), max(len(cards), 1)
    count = rows * len(skats)
    last = 0 if contract.spitze_card is None else mask_of(game, [contract.spitze_card])
    deals = Deals(
        np.full(count, game),
        np.full(count, declarer),
        np.full(count, contract.hand),
        np.tile(hands, (rows, 1)),
        np.tile(skats, rows),
        np.tile(said_by_each(deal, Position.FOREHAND), (count, 1)),
    )
    games, past = Games(deals), (*deal.tricks, deal.trick)
    slots = [np.full(count, SLOT[game, card]) for trick in past for card in trick.cards]
    if cards:
        slots.append(np.repeat(SLOT[game, cards], len(skats)))
    for each in slots:
        games.play(each)
    holds = np.full(count, True)
    while games.hands.any():
        if last and games.cards_played == 3 * (TRICKS - 1):
            is_only_trump = games.hands.sum(axis=1) & TRUMPS == last
            holds = is_only_trump & (games.hands[:, declarer] == last)
        slots.append(_liked_slots(games, contract, last, whim, to_the_end=to_the_end))
        games.play(slots[-1])
    outcomes, twelve = np.eye(OUTCOMES)[games.outcomes()], deals.hands[:, declarer] | deals.skat
    holds &= _keeps_its_word(contract, games)
    levels = contract.spitze + contract.schneider + contract.schwarz + contract.ouvert
    played = outcomes, deals.game, twelve, deal.bid
    leads = worth(*played, hand=contract.hand, holds=holds, levels=levels, rules=deal.rules)
    scores = leads.reshape(rows, -1) * (1 if view.position is declarer else -1)
    return Played(scores, games.declarer_points.reshape(rows, -1), np.column_stack(slots))


def _keeps_its_word(contract: Contract, games: Games) -> Array:
    """Whether an announced Schneider or Schwarz has come true."""
    points = TOTAL_POINTS - SCHNEIDER_POINTS if contract.schneider else 0
    tricks = TRICKS if contract.schwarz else 0
    kept: Array = (games.declarer_points >= points) & (games.declarer_tricks >= tricks)
    return kept


def _fitting(knowledge: Knowledge, last: int) -> Array:
    seen = knowledge.hand | knowledge.buried | knowledge.played.sum(axis=1)
    out = PACK[knowledge.game] & ~seen & ~(knowledge.void[:, 1] & knowledge.void[:, 2])
    rows = zip(knowledge.legal.tolist(), knowledge.hand.tolist(), out.tolist(), strict=True)
    leads = bool(knowledge.trick[0, 0] < 0)
    return np.array([fitting(*row, TRUMPS, last, leads=leads) for row in rows])


def _liked_slots(
    games: Games,
    contract: Contract,
    last: int,
    whim: np.random.Generator | None,
    *,
    to_the_end: bool,
) -> Array:
    """The network is asked only where a choice can still change the score.

    `last` is the Spitze as a mask, or 0.
    """
    knowledge, ours = games.knowledge(), games.declarer_points
    theirs = games.points.sum(axis=1) + games.skat_points - ours
    has_winner = (ours >= WINNING_POINTS) | (theirs > TOTAL_POINTS - WINNING_POINTS)
    is_settled = has_winner & (np.minimum(ours, theirs) > SCHNEIDER_POINTS)
    is_open = np.where(games.deals.game == NULL, games.undecided, to_the_end | ~is_settled)
    is_open |= games.hands[games.rows, games.deals.declarer] & last != 0
    figures = knowledge.ratings(is_open, with_openings=suits_the_openings(contract))
    if whim is not None:
        figures = figures + whim.gumbel(size=figures.shape)
    if last:
        figures = np.where(bits(_fitting(knowledge, last)), figures, -np.inf)
    slots: Array = figures.argmax(axis=1)
    return slots
