"""Random deals, declared by the outcome network, with noise so that it explores."""

from itertools import combinations

import numpy as np

from skatnet.bots.learned.games import Deals, around
from skatnet.bots.learned.masks import BIT, GAMES, GRAND, NULL, SLOT, TRUMPS, Array
from skatnet.bots.learned.network import softmax
from skatnet.bots.learned.prospects import FIRST_WIN, HandStage, outcome_inputs, worth

from .bidding import Auctions, bid_for
from .nets import Net

_PAIRS = np.array(list(combinations(range(12), 2)))
_HAND_SHARE, _ODD_SHARE = 0.14, 0.05


def make_deals(
    count: int, null_share: float, outcome: Net, passing: Net, rng: np.random.Generator
) -> tuple[Deals, Auctions, Array]:
    """Also tells which deals were declared as the bot would, and so show what a pass is worth."""
    cards = rng.permuted(np.tile(np.arange(32), (count, 1)), axis=1)
    hands = cards[:, :30].reshape(count, 3, 10)
    rows, positions = np.arange(count), np.tile(np.arange(3), count)
    chances, game, _held = _each_game(
        outcome, hands.reshape(-1, 10), HandStage.HAND, positions, np.zeros((3 * count, 3), int)
    )
    win = chances[:, FIRST_WIN:].sum(axis=1).reshape(count, 3, -1)
    auctions = bid_for(hands, outcome, passing, rng)
    # A deal that was passed in is played all the same: the network must know weak hands too.
    declarer = np.where(auctions.winner < 0, rng.integers(3, size=count), auctions.winner)

    # Null is rare, so the likeliest hands get it whatever the auction says.
    # Low cards count too: at first no Null is won, so the network cannot tell the hands apart.
    null_promise = win[:, :, NULL] + 0.02 * (SLOT[NULL, hands] % 8).sum(axis=2)
    null_chance = null_promise.max(axis=1)
    forced_null = null_chance >= np.quantile(null_chance, 1 - null_share)
    declarer = np.where(forced_null, null_promise.argmax(axis=1), declarer)
    said = auctions.said.copy()
    said[rows, declarer] = np.maximum(said.max(axis=1), 18)

    is_hand, is_odd = rng.random(count) < _HAND_SHARE, rng.random((count, 1)) < _ODD_SHARE
    twelve = np.hstack([hands[rows, declarer], cards[:, 30:]])
    game, pair = _choose(
        outcome, twelve, declarer, around(said, declarer), forced_null, is_odd, rng
    )
    hand_game = (win[rows, declarer] + rng.normal(0, 0.12, (count, len(GAMES)))).argmax(axis=1)
    game = np.where(is_hand, np.where(forced_null, NULL, hand_game), game)
    pair = np.where(is_hand[:, None], (10, 11), pair)
    skat = BIT[game[:, None], np.take_along_axis(twelve, pair, axis=1)].sum(axis=1)
    masks = BIT[game[:, None, None], hands].sum(axis=2)
    masks[rows, declarer] = BIT[game[:, None], twelve].sum(axis=1) & ~skat
    is_natural = ~(is_hand | is_odd[:, 0] | forced_null)
    return Deals(game, declarer, is_hand, masks, skat, said), auctions, is_natural


def _each_game(outcome: Net, cards: Array, stage: HandStage, position: Array, said: Array):
    game = np.tile(np.arange(len(GAMES)), len(cards))
    rows = np.repeat(np.arange(len(cards)), len(GAMES))
    held = BIT[game[:, None], cards[rows]].sum(axis=1)
    given = outcome_inputs(
        game, np.full(len(game), stage), held, 0 * held, position[rows], said[rows]
    )
    return softmax(outcome.guess(given)), game, held


def _choose(
    outcome: Net,
    twelve: Array,
    position: Array,
    said: Array,
    forced_null: Array,
    is_odd: Array,
    rng,
):
    """The game, and the places among the twelve of the two cards to bury."""
    count = len(twelve)
    chances, game, held = _each_game(outcome, twelve, HandStage.PICKED_UP, position, said)
    score = worth(chances, game, held, np.repeat(said[:, 0], len(GAMES)), hand=False)
    score += 10 * (game == GRAND)  # doubtful Grands are the ones most worth learning about
    noise = np.where(is_odd, 90, 8)
    game = (score.reshape(count, -1) + rng.normal(0, 1, (count, len(GAMES))) * noise).argmax(axis=1)
    game = np.where(forced_null, NULL, game)

    each = BIT[game[:, None], twelve]
    pairs = each[:, _PAIRS].sum(axis=2)
    trumps = np.bitwise_count(pairs & TRUMPS)
    rows, columns = np.nonzero(trumps == trumps.min(axis=1, keepdims=True))
    buried, cards = pairs[rows, columns], each.sum(axis=1)[rows]
    stage = np.full(len(rows), HandStage.BURIED)
    given = outcome_inputs(game[rows], stage, cards & ~buried, buried, position[rows], said[rows])
    score = np.full(pairs.shape, -np.inf)
    score[rows, columns] = worth(softmax(outcome.guess(given)), game[rows], cards, 18, hand=False)
    noise = np.where(rng.random((count, 1)) < 2 * _ODD_SHARE, 30, 3)
    return game, _PAIRS[(score + rng.normal(0, 1, score.shape) * noise).argmax(axis=1)]
