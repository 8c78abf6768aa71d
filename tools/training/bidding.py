"""Many auctions in step, in which each seat bids as the bot does.

A seat goes on while declaring looks better than what the passing network expects from a pass.
That network learns from what each pass really brought. Where the bot looks at all 231 skats, a
seat here looks at a few, and the error that this leaves is how it explores.
"""

from dataclasses import dataclass

import numpy as np

from skatnet.bots.learned.games import around
from skatnet.bots.learned.masks import BIT, GAMES, GRAND, Array
from skatnet.bots.learned.network import Inputs, softmax
from skatnet.bots.learned.prospects import (
    PASSING_UNIT,
    HandStage,
    outcome_inputs,
    passing_inputs,
    worth,
)
from skatnet.rules import BID_VALUES

from .nets import Net

_VALUES = np.array([*BID_VALUES, 0])
"""Index -1 is "no bid"."""
_SKATS = 4
_MOST_STEPS = 40


@dataclass(frozen=True)
class Auctions:
    winner: Array
    """-1 if all have passed."""
    said: Array
    passes: Inputs
    pass_deal: Array


def bid_for(hands: Array, outcome: Net, passing: Net, rng: np.random.Generator) -> Auctions:
    count = len(hands)
    twelve, tens = _with_some_skats(hands, rng), BIT[GRAND, hands].sum(axis=2)
    said, has_passed = np.zeros((count, 3), int), np.zeros((count, 3), bool)
    bid, bidder, listener = np.full(count, -1), np.ones(count, int), np.zeros(count, int)
    answering, rows, passes = np.zeros(count, bool), np.arange(count), []
    for step in range(_MOST_STEPS + 2):
        seat = np.where(answering, listener, bidder)[rows]
        index, heard = bid[rows] + ~answering[rows], around(said[rows], seat)
        given = passing_inputs(tens[rows, seat], seat, heard, around(has_passed[rows], seat))
        is_alone = has_passed[rows].sum(axis=1) == 2
        declaring = _declaring(outcome, twelve[rows, seat], seat, heard, _VALUES[index])
        goes_on = declaring > PASSING_UNIT * passing.guess(given)[:, 0] * ~is_alone
        goes_on &= step < _MOST_STEPS
        passes.append((given[~goes_on], rows[~goes_on]))

        on, out = rows[goes_on], rows[~goes_on]
        bid[on], said[on, seat[goes_on]] = index[goes_on], _VALUES[index[goes_on]]
        answering[on] = ~answering[on]
        has_passed[out, seat[~goes_on]], answering[out] = True, False
        listener[out] = has_passed[out].argmin(axis=1)
        bidder[out] = np.where(has_passed[out].sum(axis=1) == 1, 2, 0)
        if not len(rows := np.flatnonzero(has_passed.sum(axis=1) < 2 + (bid < 0))):
            break
    given, deals = zip(*passes, strict=True)
    joined = Inputs(*(np.concatenate([getattr(g, k) for g in given]) for k in ("planes", "facts")))
    winner = np.where(bid < 0, -1, has_passed.argmin(axis=1))
    return Auctions(winner, said, joined, np.concatenate(deals))


def _with_some_skats(hands: Array, rng: np.random.Generator) -> Array:
    """Masks by deal, seat, skat and game."""
    keys = rng.random((*hands.shape[:2], 32))
    np.put_along_axis(keys, hands, 2, axis=2)
    skats = keys.argsort(axis=2)[:, :, : 2 * _SKATS].reshape(*hands.shape[:2], _SKATS, 2)
    return BIT.T[hands].sum(axis=2)[:, :, None] + BIT.T[skats].sum(axis=3)


def _declaring(outcome: Net, twelve: Array, seat: Array, said: Array, bid: Array) -> Array:
    each = twelve[0].size
    held, game = twelve.ravel(), np.resize(np.arange(len(GAMES)), twelve.size)
    stage = np.full(len(held), HandStage.PICKED_UP)
    given = outcome_inputs(game, stage, held, 0 * held, seat.repeat(each), said.repeat(each, 0))
    values = worth(softmax(outcome.guess(given)), game, held, bid.repeat(each), hand=False)
    return values.reshape(twelve.shape).max(axis=2).mean(axis=1)
