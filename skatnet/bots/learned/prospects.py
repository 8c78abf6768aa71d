"""How a declarer's game is likely to end, and what that is worth."""

from enum import IntEnum

import numpy as np

from ...rules import Contract, Game, RuleSet
from ..goals import LOSS_COST, WIN_BONUS
from .masks import GAMES, GRAND, NULL, PACK, Array, masters, matadors, points_of
from .network import Inputs, inputs
from .play_inputs import bid_facts

OUTCOME_LIMITS = (31, 46, 61, 76, 90)
"""The network tells these ranges of card points apart, and Schwarz. Null uses two of them."""
OUTCOMES = len(OUTCOME_LIMITS) + 2
FIRST_WIN = 3
_WINS = np.arange(OUTCOMES) >= FIRST_WIN
_EXTRA_LEVELS = np.array([1, 0, 0, 0, 0, 1, 2])
PASSING_UNIT = 100
"""Tournament points for one unit of the passing network's answer."""


class HandStage(IntEnum):
    HAND = 0
    """Ten cards, to be played without the skat."""
    PICKED_UP = 1
    """Twelve cards, of which the best two are yet to be buried."""
    BURIED = 2


def outcome_inputs(
    game: Array, stage: Array, held: Array, buried: Array, position: Array, said: Array
) -> Inputs:
    """`said` is the highest bid of this seat, the next and the one after."""
    outside = PACK[game] & ~(held | buried)
    facts = [game == GRAND, game == NULL, stage[:, None] == np.arange(3)]
    facts += [position[:, None] == np.arange(3), bid_facts(said)]
    facts += [points_of(game, buried) * (game != NULL) / 10]
    return inputs([held, buried, outside, masters(held, outside)], facts)


def worth(
    chances: Array,
    game: Array,
    cards: Array,
    bid: Array | int,
    *,
    hand: bool,
    holds: Array | bool = True,
    levels: int = 0,
    rules: RuleSet = RuleSet.TOURNAMENT,
) -> Array:
    """The expected gain over each opponent. Null counts as closed or Ouvert, whichever is best.

    Announcements add `levels`, and `holds` says for each row whether they have come true.
    """
    base = _bases(game, rules)
    values = base * (_levels(game, cards, hand) + levels)
    bid = np.reshape(bid, (-1, 1))
    covering = -(-bid // np.maximum(base, 1)) * base
    lost = -2 * np.maximum(values, covering) - LOSS_COST
    wins = _WINS & (values >= bid) & np.reshape(holds, (-1, 1))
    trump_games = (chances * np.where(wins, values + WIN_BONUS, lost)).sum(axis=1)
    null = np.maximum(*(null_worth(chances, bid[:, 0], hand=hand, ouvert=o) for o in (False, True)))
    return np.where(game == NULL, null, trump_games)


def winning(
    chances: Array, game: Array, cards: Array, bid: int, null: Contract, rules: RuleSet
) -> Array:
    """The chance of making the game and covering the bid. `null` says Hand for every game."""
    values = _bases(game, rules) * _levels(game, cards, null.hand)
    trump_games = (chances * (_WINS & (values >= bid))).sum(axis=1)
    nulls = _null_chance(chances, null.ouvert) if (null.null_value or 0) >= bid else 0
    return np.where(game == NULL, nulls, trump_games)


def _bases(game: Array, rules: RuleSet) -> Array:
    bases: Array = np.array([each.base(rules) for each in GAMES])[game][:, None]
    return bases


def _levels(game: Array, cards: Array, hand: bool) -> Array:
    """With a column for each outcome."""
    levels: Array = (matadors(game, cards) + 1 + hand)[:, None] + _EXTRA_LEVELS
    return levels


def _null_chance(chances: Array, ouvert: bool) -> Array:
    # An estimate: defenders who see a weakness find it about three times as often.
    win: Array = chances[:, FIRST_WIN:].sum(axis=1) ** (3 if ouvert else 1)
    return win


def null_worth(chances: Array, bid: Array | int, *, hand: bool, ouvert: bool) -> Array:
    value = Contract(Game.NULL, hand=hand, ouvert=ouvert).null_value or 0
    win = _null_chance(chances, ouvert)
    expected = win * (value + WIN_BONUS) - (1 - win) * (2 * value + LOSS_COST)
    return np.where(value >= np.asarray(bid), expected, -1000.0)


def passing_inputs(hand: Array, position: Array, said: Array, has_passed: Array) -> Inputs:
    """`hand` is laid out as for Grand. The columns begin with this seat, as above."""
    highest = said.max(axis=1)
    facts = [position[:, None] == np.arange(3), bid_facts(said), has_passed[:, 1:], said[:, 0] > 0]
    facts += [np.minimum(highest, 72) / 24, (highest % 12 == 0) & (highest > 24)]
    return inputs([hand, masters(hand, PACK[GRAND] & ~hand)], facts)
