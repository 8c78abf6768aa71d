"""Each side's network for the first tricks."""

import random
from collections import Counter

import pytest

from skatnet import bots
from skatnet.bots.inference import knowledge_of, opinion_of
from skatnet.bots.learned.masks import GAMES, SLOT
from skatnet.bots.learned.network import evaluate
from skatnet.bots.playouts import likely_deals, played_out
from skatnet.rules import DECK, Game, OpenDeal, Play


def views(contract, seed=0):
    """Forehand declares from the hand."""
    game = OpenDeal(random.Random(seed).sample(DECK, 32))
    for move in ("p", "p", "18", contract):
        game.push(move)
    while (mover := game.deal.to_move) is not None:
        yield game.view(mover)
        game.push(bots.player("club")(game.view(mover)))


@pytest.mark.parametrize(("contract", "turns"), [("GH", 12), ("HH", 12), ("NH", 0), ("HHS", 0)])
def test_they_speak_only_where_they_were_trained(contract, turns):
    spoken = [view for view in views(contract) if opinion_of(view).trust > 1]
    assert len(spoken) == turns and all(len(view.hand) > 6 for view in spoken)


def test_each_side_plays_by_its_own_network_at_the_table_and_in_playouts():
    changed = Counter()
    for view in (view for seed in range(8) for view in views("CH", seed) if len(view.hand) > 6):
        side = "attack" if view.position is view.deal.declarer else "defence"
        card = favourite(side, view)
        assert bots.player("club")(view) == Play(card)
        played = played_out(view, [], *likely_deals(view, opinion_of(view), 1))
        assert played.slots[0, len(view.deal.played)] == SLOT[GAMES.index(Game.CLUBS), card]
        changed[side] += card != favourite("policy", view)
    assert changed["attack"] and changed["defence"]


def favourite(network, view):
    figures = evaluate(network, knowledge_of(view).inputs())[0, :, 0]
    return max(
        view.deal.playable(view.hand), key=lambda c: figures[SLOT[GAMES.index(Game.CLUBS), c]]
    )
