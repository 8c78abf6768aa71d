import random

import pytest

from skatnet.bots.solver import Solver, TooHard
from skatnet.rules import DECK, Game


def brute_force(game, declarer, hands, leader, trick, by_tricks, last=None):
    """The most that the declarer can force; in Null, minus the tricks that he must take.

    It is far below zero if `last` does not take the last trick.
    """
    if len(trick) == 3:
        winner = (leader + game.best(trick)) % 3
        worth = -1 if game is Game.NULL else 3 if by_tricks else sum(c.points for c in trick)
        rest = brute_force(game, declarer, hands, winner, (), by_tricks, last)
        if last in trick and (hands[0] or trick[game.best(trick)] is not last):
            return -1000
        return rest + worth * (winner == declarer)
    mover = (leader + len(trick)) % 3
    playable = (trick and hands[mover] & game.followers(trick[0])) or hands[mover]
    values = [
        brute_force(
            game, declarer, [h - {card} for h in hands], leader, (*trick, card), by_tricks, last
        )
        for card in playable
    ]
    return (max if mover == declarer else min)(values, default=0)


def ending(rng, game, size):
    # A thinned pack makes neighbouring and equal cards common.
    pack = rng.choice([DECK, game.order[:18], game.order[4:22]])
    cards = rng.sample(pack, 3 * size)
    hands, leader, trick = [frozenset(cards[seat::3]) for seat in range(3)], rng.randrange(3), ()
    for step in range(rng.randrange(4)):
        hand = hands[(leader + step) % 3]
        card = rng.choice(sorted((trick and hand & game.followers(trick[0])) or hand))
        hands, trick = [each - {card} for each in hands], (*trick, card)
    return hands, leader, trick


@pytest.mark.parametrize("by_tricks", [False, True])
@pytest.mark.parametrize("game", [Game.CLUBS, Game.DIAMONDS, Game.GRAND, Game.NULL])
def test_it_agrees_with_brute_force(game, by_tricks):
    rng, values = random.Random(7), set()
    # Shared between endings, so that a wrongly remembered bound would show.
    solvers = [Solver(game, declarer, 10**9, by_tricks=by_tricks) for declarer in range(3)]
    for size in [1, 2, 3, 3, 3, 4] * 20:
        declarer, position = rng.randrange(3), ending(rng, game, size)
        value = brute_force(game, declarer, *position, by_tricks)
        values.add(value)
        if game is Game.NULL:
            assert solvers[declarer].reaches(*position, 0) == (value == 0)
        else:
            for goal in rng.sample([value - 3, value, value + 1, value + 9], 4):
                assert solvers[declarer].reaches(*position, goal) == (goal <= value)
    assert 0 in values and len(values) > 2


@pytest.mark.parametrize("game", [Game.CLUBS, Game.GRAND])
def test_it_agrees_with_brute_force_about_a_spitze(game):
    rng, last, made = random.Random(7), game.trumps[-1], []
    solvers = [Solver(game, declarer, 10**9, last=last) for declarer in range(3)]
    while len(made) < 60:
        hands, leader, trick = position = ending(rng, game, rng.choice([2, 3, 3]))
        for declarer in (seat for seat in range(3) if last in hands[seat]):
            value = brute_force(game, declarer, *position, by_tricks=False, last=last)
            for goal in (-5, max(value, 0), max(value, 0) + 1):
                assert solvers[declarer].reaches(*position, goal) == (max(goal, 0) <= value)
            assert not solvers[declarer - 1].reaches(hands, leader, trick, 0)
            made.append(value >= 0)
    assert 5 < sum(made) < 55


def test_it_stops_at_its_node_limit():
    cards = random.Random(1).sample(DECK, 30)
    with pytest.raises(TooHard):
        Solver(Game.HEARTS, 0, 5).reaches([cards[seat::3] for seat in range(3)], 0, (), 40)
