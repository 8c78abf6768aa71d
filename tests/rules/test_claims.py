"""Both rules for a claim, against every layout of the unseen cards and every defence.

The declarer follows one plan that looks only at public cards, so no guess is credited.
"""

import random
from collections import Counter
from itertools import combinations

import pytest

from harness.deals import cards
from skatnet.rules import DECK, Deal, Game, Phase, Position, Trick
from skatnet.rules.asides import claim_holds
from skatnet.rules.auction import Auction
from skatnet.rules.claim import ducks_every_trick
from skatnet.rules.contract import Contract

DECLARER = Position.FOREHAND


def plan(game, hand, out, trick):
    if game is not Game.NULL:
        return game.sort(hand)[0]  # trumps first, and each suit from the top
    if following := game.sort(game.followers(trick[0]) & hand):
        best = trick[game.best(trick)]
        return next((card for card in following if not game.beats(card, best)), following[-1])

    def lower(card, among):
        return sum(game.beats(card, other) for other in among)

    return max(game.sort(hand), key=lambda card: lower(card, out) - lower(card, hand))


def always_holds(game, hands, leader, trick):
    """The fourth hand is the skat."""
    if len(trick) == 3:
        winner = leader.next(game.best(trick))
        if (winner is DECLARER) == (game is Game.NULL):
            return False
        return not hands[winner] or always_holds(game, hands, winner, ())
    mover = leader.next(len(trick))
    hand = hands[mover]
    options = (game.followers(trick[0]) & hand or hand) if trick else hand
    return all(
        always_holds(game, [each - {card} for each in hands], leader, (*trick, card))
        for card in (
            [plan(game, hand, frozenset().union(*hands[1:]), trick)]
            if mover is DECLARER
            else options
        )
    )


def holds_in_every_layout(game, hand, out, leader, trick, size):
    has_played = [leader.next(step) for step in range(len(trick))]
    middle, rear = (size - (seat in has_played) for seat in (1, 2))
    return all(
        always_holds(
            game, [hand, frozenset(one), frozenset(two), out.difference(one, two)], leader, trick
        )
        for one in combinations(out, middle)
        for two in combinations(out.difference(one), rear)
    )


def ending(game, size, chance):
    """Its cards come from few suits, and the declarer's lean to the good end."""
    suits = chance.sample(sorted({game.followers(card) for card in DECK}, key=min), 3)
    left = chance.sample(sorted(frozenset().union(*suits)), 3 * size + 2)
    sign = -1 if game is Game.NULL else 1
    left.sort(key=lambda c: sign * game.sort(game.followers(c)).index(c) + chance.gauss(0, 2))
    hand, out, trick = left[:size], left[size:], []
    leader = chance.choice(list(Position)) if game is Game.NULL else DECLARER
    for step in range(chance.randrange(3) * (game is Game.NULL)):
        source = hand if leader.next(step) is DECLARER else out
        trick.append(source.pop(chance.randrange(len(source))))
    return frozenset(hand), frozenset(out), leader, tuple(trick)


@pytest.mark.parametrize("game", [Game.GRAND, Game.HEARTS, Game.NULL])
def test_an_accepted_claim_loses_no_trick(game):
    chance, seen = random.Random(game.name), Counter()
    while seen["accepted"] < 120:
        size = 2 if seen["accepted"] < 100 else 3
        hand, out, leader, trick = ending(game, size, chance)
        played = frozenset(DECK) - hand - out
        position = {"trick": Trick(leader, trick), "played": played}
        deal = Deal(
            Phase.PLAYING, Auction(18, None, None, winner=DECLARER), Contract(game), **position
        )
        if claim_holds(deal, hand):
            assert holds_in_every_layout(game, hand, out, leader, trick, size), (hand, out, trick)
            seen.update(["accepted", len(trick)])
        elif size == 2 and (trick or leader is not DECLARER or game is not Game.NULL):
            seen["rightly refused"] += not holds_in_every_layout(
                game, hand, out, leader, trick, size
            )
    assert seen["rightly refused"] > 10
    assert game is not Game.NULL or min(seen[0], seen[1], seen[2]) > 10


def test_in_null_the_card_on_the_table_may_cost_the_seven():
    hand, (led,) = cards("C7 CT"), cards("C8")
    played = frozenset(DECK) - hand - cards("C9")
    assert ducks_every_trick(hand, played, (), None)
    assert not ducks_every_trick(hand, played, (led,), None)
