"""What one side's early cards are worth: each is tried in the deal as it really lies.

Networks play on until the fifth trick, each seat from what it knows, and the solver gives the end.
Solving from the first trick would be a little steadier, but takes some hundred times as long.
"""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from skatnet.bots.learned.games import Deals, Games, around
from skatnet.bots.learned.masks import SLOTS, Array, bits
from skatnet.bots.learned.network import Inputs, softmax
from skatnet.bots.learned.play_inputs import EARLY_TRICKS

from .open_cards import goals_reached

Policy = Callable[[Inputs], Array]
"""Gives a figure for each position and slot; the highest playable one is played."""

EARLY_CARDS = 3 * EARLY_TRICKS
SOLVED_AFTER = 15
MOST_TRIED = 5
_LEAST_LIKING = 0.004
_GOALS = np.arange(31, 92, 3)
_POINTS_BY_GOALS = np.array([_GOALS[0] - 2, *_GOALS + 1])
_DECLARER_WHIM, _DEFENDER_WHIM = 1.0, 0.5


class Players(NamedTuple):
    """Named as in the weights file."""

    attack: Policy
    """The declarer's early cards."""
    defence: Policy
    policy: Policy
    """Everyone's later cards."""


@dataclass(frozen=True)
class Trials:
    """One row for each position in which the side had a real choice."""

    planes: Array
    facts: Array
    legal: Array
    slots: Array
    """The cards that were tried, filled up with -1."""
    points: Array
    """What the declarer then had at the end."""

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        columns = zip(*(vars(part).values() for part in parts), strict=True)
        return cls(*map(np.concatenate, columns))


def some_deals(deals: Deals, rows: Array) -> Deals:
    return Deals(*(column[rows] for column in vars(deals).values()))


def some_games(games: Games, rows: Array) -> Games:
    """A copy, in which a game may occur more than once."""
    chosen = copy(games)
    for name, column in vars(games).items():
        if isinstance(column, np.ndarray):
            setattr(chosen, name, column[rows])
    chosen.deals, chosen.rows = some_deals(games.deals, rows), np.arange(len(rows))
    return chosen


def redealt(deals: Deals, rng: np.random.Generator) -> Deals:
    """The same games with other defenders' hands, which is far cheaper than new auctions.

    So that the bids still fit, the jacks stay, and after a defender's bid the suits' lengths too.
    """
    rows, seats = np.arange(len(deals.game))[:, None], (deals.declarer[:, None] + (1, 2)) % 3
    hands, said = deals.hands.copy(), deals.said.copy()
    slots = np.nonzero(bits(hands[rows, seats]))[2].reshape(-1, 20)
    has_bid = said[rows, seats].any(axis=1, keepdims=True)
    group = np.where(slots // 8 == 4, slots, slots // 8 * has_bid)
    places, cards = ((group + rng.random(slots.shape)).argsort(axis=1) for _ in range(2))
    slots[rows, places] = slots[rows, cards]
    new_seats = rng.permuted(seats, axis=1)
    hands[rows, new_seats] = (np.int64(1) << slots).reshape(-1, 2, 10).sum(axis=2)
    said[rows, new_seats] = deals.said[rows, seats]
    return replace(deals, hands=hands, said=said)


def ratings(games: Games, players: Players) -> Array:
    """For each game and slot."""
    return games.knowledge().ratings(rate=lambda name, given: getattr(players, name)(given))


def solved_points(games: Games) -> Array:
    """The declarer's points at the end, to within one, if all play on with open cards."""
    dealt, declarer = games.deals.hands, games.deals.declarer
    leader, order = (games.mover - declarer) % 3, np.lexsort(dealt.T)
    given = around(dealt, declarer), games.hands.sum(axis=1), leader, games.declarer_points
    points = np.empty(len(order), np.int8)
    points[order] = _POINTS_BY_GOALS[goals_reached(*(each[order] for each in given), _GOALS)]
    return points


def try_cards(deals: Deals, players: Players, side: str, rng: np.random.Generator) -> Trials:
    """Each deal is played once, and branches off at each other card that this side might play."""
    games, count = Games(deals), len(deals.game)
    # The branches of a deal share their whims, so that only the tried card sets them apart.
    is_declarers = bits(deals.hands[games.rows, deals.declarer])
    whims = rng.gumbel(size=(count, SLOTS)) * np.where(is_declarers, _DECLARER_WHIM, _DEFENDER_WHIM)
    whims, found = whims.astype(np.float32), []
    while games.cards_played < SOLVED_AFTER:
        figures = ratings(games, players)
        slots = (figures + whims).argmax(axis=1)
        if games.cards_played < EARLY_CARDS:
            tried = _worth_trying(figures[:count], slots[:count])
            rows = np.flatnonzero(games.knowledge().networks[side][:count] & (tried[:, 1] >= 0))
            tried, seen = tried[rows], some_games(games, rows).knowledge()
            parents, columns = np.nonzero(tried[:, 1:] >= 0)
            endings = np.tile(rows[:, None], MOST_TRIED)
            endings[parents, columns + 1] = len(slots) + np.arange(len(parents))
            given = seen.inputs()
            found.append((given.planes, given.facts, seen.legal, tried, endings))
            kept = np.concatenate([games.rows, rows[parents]])
            games, whims = some_games(games, kept), whims[kept]
            slots = np.concatenate([slots, tried[parents, columns + 1]])
        games.play(slots)
    planes, facts, legal, tried, endings = map(np.concatenate, zip(*found, strict=True))
    points = solved_points(games)[endings]
    return Trials(planes, facts.astype(np.float16), legal, tried.astype(np.int8), points)


def _worth_trying(figures: Array, played: Array) -> Array:
    """The card that is played, and then the others that the network likes best."""
    liking = softmax(figures)
    liking[np.arange(len(played)), played] = 2
    slots = np.argsort(-liking, axis=1)[:, :MOST_TRIED]
    return np.where(np.take_along_axis(liking, slots, axis=1) > _LEAST_LIKING, slots, -1)
