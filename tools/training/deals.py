"""Random deals, bid for and declared by the outcome network, with noise so that it explores."""

from itertools import combinations

import numpy as np

from skatnet.bots.learned.masks import BASES, BIT, GAMES, GRAND, NULL, SLOT, TRUMPS, Array, matadors
from skatnet.bots.learned.network import softmax
from skatnet.bots.learned.prospects import FIRST_WIN, Stage, outcome_inputs, worth
from skatnet.rules import BID_VALUES

from .games import Deals, around
from .nets import Net

_VALUES = np.array([*BID_VALUES, 0])
"""Index -1 is "no bid"."""
_PAIRS = np.array(list(combinations(range(12), 2)))
_HAND_SHARE, _ODD_SHARE = 0.14, 0.05


def make_deals(count: int, null_share: float, outcome: Net, rng: np.random.Generator) -> Deals:
    cards = rng.permuted(np.tile(np.arange(32), (count, 1)), axis=1)
    hands = cards[:, :30].reshape(count, 3, 10)
    rows, positions = np.arange(count), np.tile(np.arange(3), count)
    chances, game, held = _each_game(
        outcome, hands.reshape(-1, 10), Stage.HAND, positions, np.zeros((3 * count, 3), int)
    )
    # The skat adds about 15 points in a hundred, so a bare even chance is enough to bid on.
    win = chances[:, FIRST_WIN:].sum(axis=1).reshape(count, 3, -1)
    null_bonus = null_share / 0.75 * (np.arange(len(GAMES)) == NULL)
    eager = win + rng.normal(0, 0.08, (count, 3, 1)) + null_bonus
    values = np.where(game == NULL, 23, BASES[game] * (matadors(game, held) + 1)).reshape(win.shape)
    limits = np.searchsorted(BID_VALUES, (values * (eager > 0.5)).max(axis=2), side="right") - 1
    declarer, said = _auction(limits)
    declarer = np.where(declarer < 0, eager.max(axis=2).argmax(axis=1), declarer)

    # Null is rare, so the likeliest hands get it whatever the auction says.
    # Low cards count too: at first no Null is won, so the network cannot tell the hands apart.
    null_promise = win[:, :, NULL] + 0.02 * (SLOT[NULL, hands] % 8).sum(axis=2)
    null_chance = null_promise.max(axis=1)
    forced_null = null_chance >= np.quantile(null_chance, 1 - null_share)
    declarer = np.where(forced_null, null_promise.argmax(axis=1), declarer)
    said[rows, declarer] = np.maximum(said.max(axis=1), 18)

    is_hand = rng.random(count) < _HAND_SHARE
    twelve = np.hstack([hands[rows, declarer], cards[:, 30:]])
    game, pair = _choose(outcome, twelve, declarer, around(said, declarer), forced_null, rng)
    hand_game = (eager[rows, declarer] + rng.normal(0, 0.12, (count, len(GAMES)))).argmax(axis=1)
    game = np.where(is_hand, np.where(forced_null, NULL, hand_game), game)
    pair = np.where(is_hand[:, None], (10, 11), pair)
    skat = BIT[game[:, None], np.take_along_axis(twelve, pair, axis=1)].sum(axis=1)
    masks = BIT[game[:, None, None], hands].sum(axis=2)
    masks[rows, declarer] = BIT[game[:, None], twelve].sum(axis=1) & ~skat
    return Deals(game, declarer, is_hand, masks, skat, said)


def _each_game(outcome: Net, cards: Array, stage: Stage, position: Array, said: Array):
    game = np.tile(np.arange(len(GAMES)), len(cards))
    rows = np.repeat(np.arange(len(cards)), len(GAMES))
    held = BIT[game[:, None], cards[rows]].sum(axis=1)
    given = outcome_inputs(
        game, np.full(len(game), stage), held, 0 * held, position[rows], said[rows]
    )
    return softmax(outcome.guess(given)), game, held


def _auction(limits: Array) -> tuple[Array, Array]:
    """The winner, or -1, and the highest value that each said, when all bid step by step."""
    fore, middle, rear = limits.T
    rows, said = np.arange(len(limits)), np.full(limits.shape, -1)
    survivor = (middle > fore).astype(int)
    said[:, 0], said[:, 1] = np.minimum(fore, middle), np.minimum(middle, fore + 1)
    bid, limit = said[:, 1].copy(), limits[rows, survivor]
    challenged = rear > bid
    said[:, 2] = np.where(challenged, np.minimum(rear, limit + 1), -1)
    said[rows, survivor] = np.where(challenged, np.minimum(rear, limit), bid)
    winner = np.where(rear > limit, 2, np.where(limit >= 0, survivor, -1))
    return winner, _VALUES[said]


def _choose(outcome: Net, twelve: Array, position: Array, said: Array, forced_null: Array, rng):
    """The game, and the places among the twelve of the two cards to bury."""
    count = len(twelve)
    chances, game, held = _each_game(outcome, twelve, Stage.PICKED_UP, position, said)
    score = worth(chances, game, held, np.repeat(said[:, 0], len(GAMES)), hand=False)
    score += 20 * (game == GRAND)  # doubtful Grands are the ones most worth learning about
    noise = np.where(rng.random((count, 1)) < _ODD_SHARE, 90, 14)
    game = (score.reshape(count, -1) + rng.normal(0, 1, (count, len(GAMES))) * noise).argmax(axis=1)
    game = np.where(forced_null, NULL, game)

    each = BIT[game[:, None], twelve]
    pairs = each[:, _PAIRS].sum(axis=2)
    trumps = np.bitwise_count(pairs & TRUMPS)
    rows, columns = np.nonzero(trumps == trumps.min(axis=1, keepdims=True))
    buried, cards = pairs[rows, columns], each.sum(axis=1)[rows]
    stage = np.full(len(rows), Stage.BURIED)
    given = outcome_inputs(game[rows], stage, cards & ~buried, buried, position[rows], said[rows])
    score = np.full(pairs.shape, -np.inf)
    score[rows, columns] = worth(softmax(outcome.guess(given)), game[rows], cards, 18, hand=False)
    noise = np.where(rng.random((count, 1)) < 2 * _ODD_SHARE, 30, 3)
    return game, _PAIRS[(score + rng.normal(0, 1, score.shape) * noise).argmax(axis=1)]
