"""The network for a defender's first tricks."""

import random

import pytest

from skatnet import bots
from skatnet.bots import card_play
from skatnet.bots.defence import defenders_opinion
from skatnet.bots.inference import opinion_of
from skatnet.rules import DECK, OpenDeal, Play


def views(contract, seed=0):
    """Forehand declares from the hand."""
    game = OpenDeal(random.Random(seed).sample(DECK, 32))
    for move in ("p", "p", "18", contract):
        game.push(move)
    while (mover := game.deal.to_move) is not None:
        yield game.view(mover)
        game.push(bots.player("club")(game.view(mover)))


@pytest.mark.parametrize(("contract", "turns"), [("GH", 8), ("HH", 8), ("NH", 0), ("HHS", 0)])
def test_it_speaks_only_where_it_was_trained(contract, turns):
    spoken = []
    for view in views(contract):
        opinion = opinion_of(view)
        if (own := defenders_opinion(view, opinion)) is not opinion:
            assert set(own.liking) == set(view.deal.playable(view.hand))
            assert sum(own.liking.values()) == pytest.approx(1)
            spoken.append(view)
    assert len(spoken) == turns
    assert all(len(view.hand) > 6 and view.position is not view.deal.declarer for view in spoken)


def test_the_strong_bots_playouts_start_from_its_liking(monkeypatch):
    monkeypatch.setattr(card_play, "tried_card", lambda _view, o: max(o.liking, key=o.liking.get))
    changed = 0
    for view in (view for seed in range(8) for view in views("CH", seed) if len(view.hand) > 6):
        if view.position is not view.deal.declarer:
            liking = defenders_opinion(view, opinion_of(view)).liking
            card = max(liking, key=liking.get)
            assert bots.player("strong")(view) == Play(card)
            changed += card != card_play.liked_card(view)
    assert changed
