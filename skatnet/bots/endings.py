"""How a card's playouts went, trick by trick: the material from which a reason is read."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import numpy as np

from ..rules import DECK, Card, Game, SeatView
from ..rules.scoring import TOTAL_POINTS, TRICKS
from .inference import Opinion
from .learned.masks import GAMES, SLOT, SLOTS, Array
from .playouts import likely_deals, played_out
from .ramsch import played_by_thumb
from .solver import Solver, TooHard
from .sure import sure_cards

NOBODY = -1
_OPEN_NULL_NODES = 180
"""For each deal, on average."""


@cache
def suits_in(game: Game) -> Array:
    """A number for each card, which it shares with those that follow it."""
    return np.array([min(game.followers(card)) for card in DECK])


@cache
def _beats(game: Game) -> Array:
    return np.array([[game.beats(card, best) for best in DECK] for card in DECK])


@dataclass(frozen=True, slots=True)
class Endings:
    """Each array has a row for each deal."""

    wins: Array
    points: Array
    """The card points of this seat's side. In a Ramsch they are negative, and in Null 0."""
    tricks: Array
    """Ten of three cards each, in the order of play."""
    leaders: Array
    takers: Array
    best: Array
    """For each trick, the card that took it."""
    owner: Array
    """For each card of the pack, who played it. `NOBODY` plays the skat."""
    fell_in: Array
    """For each card of the pack, its trick."""

    @classmethod
    def of(cls, game: Game, cards: Array, wins: Array, points: Array) -> "Endings":
        """`cards` has all thirty in the order of play."""
        count, beats = len(cards), _beats(game)
        tricks, rows = cards.reshape(count, TRICKS, 3), np.arange(count)[:, None]
        first, second, third = tricks.transpose(2, 0, 1)
        held = np.where(beats[second, first], second, first)
        best = np.where(beats[third, held], third, held)
        steps = (tricks == best[:, :, None]).argmax(axis=2)
        takers = steps.cumsum(axis=1) % 3  # forehand leads first
        leaders = (takers - steps) % 3
        owner, fell_in = np.full((2, count, len(DECK)), NOBODY)
        owner[rows, cards] = ((leaders[:, :, None] + np.arange(3)) % 3).reshape(count, -1)
        fell_in[rows, cards] = np.arange(3 * TRICKS) // 3
        return cls(wins, points, tricks, leaders, takers, best, owner, fell_in)

    def at(self, by_trick: Array, card: Card) -> Array:
        """What one of the arrays by trick says of the trick in which that card fell."""
        picked = by_trick[np.arange(len(by_trick)), self.fell_in[:, card]]
        return np.where(self.owner[:, card] == NOBODY, NOBODY, picked)

    def card_of(self, seat: int) -> Array:
        """For each trick."""
        places = (seat - self.leaders)[:, :, None] % 3
        return np.take_along_axis(self.tricks, places, axis=2)[:, :, 0]

    def exchanged(self, game: Game, one: Card, other: Card) -> "Endings":
        """With two cards of equal standing in each other's place."""
        names = np.arange(len(DECK))
        names[[one, other]] = other, one
        return self.of(game, names[self.tricks.reshape(len(self.wins), -1)], self.wins, self.points)


def endings_of(
    view: SeatView, opinion: Opinion | None, cards: list[Card], count: int
) -> list[Endings]:
    """For each card, in deals that depend only on the view. No network knows a Ramsch."""
    deal = view.deal
    assert deal.contract is not None
    if opinion is None:
        return _of_a_ramsch(view, cards, count)
    game, declares = deal.contract.game, view.position is deal.declarer
    hands, skats = likely_deals(view, opinion, count)
    played = played_out(view, cards, hands, skats, to_the_end=True)
    names = np.zeros(SLOTS, int)
    names[SLOT[GAMES.index(game)]] = DECK
    lines = names[played.slots].reshape(len(cards), count, -1)
    points = played.declarer_points if declares else TOTAL_POINTS - played.declarer_points
    wins = list(played.scores > 0)
    for row, card in enumerate(cards if game is Game.NULL else ()):
        if (deal.contract.null_value or 0) < deal.bid:
            wins[row] = np.full(count, not declares)
        elif card in sure_cards(view):  # the network does not always find the way
            wins[row] = np.full(count, True)
        elif deal.is_open_null:
            with suppress(TooHard):
                wins[row] = _survives_open_null(view, card, lines[row]) == declares
    parts = zip(lines, wins, points * (game is not Game.NULL), strict=True)
    return [Endings.of(game, *each) for each in parts]


def _survives_open_null(view: SeatView, card: Card, lines: Array) -> Array:
    """The network cannot look at an open hand, so the solver says how these deals end."""
    deal, none = view.deal, np.zeros(len(lines))
    assert deal.declarer is not None
    solver = Solver(Game.NULL, deal.declarer, _OPEN_NULL_NODES * len(lines))
    left, trick = [c for c in DECK if c not in deal.played | {card}], (*deal.trick.cards, card)
    owners = Endings.of(Game.NULL, lines, none, none).owner.tolist()
    deals = ([[c for c in left if owner[c] == seat] for seat in range(3)] for owner in owners)
    return np.array([solver.reaches(hands, deal.trick.leader, trick, 0) for hands in deals])


def _of_a_ramsch(view: SeatView, cards: list[Card], count: int) -> list[Endings]:
    me, endings = view.position, []
    assert me is not None
    for played in played_by_thumb(view, cards, count):
        lines = np.array([line for line, _result in played])
        wins = np.array([result.changes[me] >= 0 for _line, result in played])
        points = np.array([-result.points[me] for _line, result in played])
        endings.append(Endings.of(Game.GRAND, lines, wins, points))
    return endings
