"""Playouts on bit masks, against the same play in the engine."""

import random

import numpy as np
import pytest

from skatnet import bots
from skatnet.bots import playouts
from skatnet.bots.card_play import liked_card
from skatnet.bots.goals import LOSS_COST, WIN_BONUS
from skatnet.bots.inference import opinion_of
from skatnet.rules import DECK, Game, OpenDeal, Phase, Play

QUICK = bots.player("strong", hurried=True)


def in_play(seed):
    """After up to eight cards."""
    rng = random.Random(seed)
    game = OpenDeal(rng.sample(DECK, 32))
    while game.deal.phase not in (Phase.PLAYING, Phase.OVER) or len(game.deal.played) < seed % 9:
        if game.deal.to_move is None:
            return None
        game.push(QUICK(game.view(game.deal.to_move)))
    return game if game.deal.to_move is not None else None


def score_after(game, card):
    """For the side that plays the card, if the network plays the rest."""
    side = 1 if game.deal.to_move is game.deal.declarer else -1
    game.push(Play(card))
    while game.deal.to_move is not None:
        game.push(Play(liked_card(game.view(game.deal.to_move))))
    value = game.result().value
    return side * (value + (WIN_BONUS if value > 0 else -LOSS_COST))


@pytest.mark.slow
def test_a_playout_of_the_true_deal_scores_as_the_engine_does():
    scores = []
    for game in filter(None, map(in_play, range(40))):
        view, contract = game.view(me := game.deal.to_move), game.deal.contract
        if contract.game is Game.NULL or contract.schneider:
            continue
        holders = [game.hands[me.next()], game.hands[me.next(2)], game.skat - view.buried]
        unseen = [card for held in holders for card in held]
        places = np.array([[place for place, held in enumerate(holders) for _card in held]])
        card = min(view.deal.playable(view.hand))
        [[score]] = playouts.played_out(
            view, [card], *playouts._first_hands(view, unseen, places)
        ).scores
        assert score == score_after(game, card)
        scores.append(score)
    assert len(scores) > 25 and min(scores) < 0 < max(scores)


@pytest.mark.slow
def test_the_cards_that_it_prefers_to_the_networks_score_more():
    gains = []
    for seed in range(100):
        if game := in_play(seed):
            view = game.view(game.deal.to_move)
            opinion = opinion_of(view)
            cards = [playouts.tried_card(view, opinion), liked_card(view)]
            if cards[0] != cards[1]:
                other_deals = playouts.likely_places(
                    view, opinion.places, 100, np.random.default_rng(seed)
                )
                scores = playouts.played_out(
                    view, cards, *playouts._first_hands(view, *other_deals)
                ).scores
                gains.append((scores[0] - scores[1]).mean())
    assert len(gains) >= 5 and np.mean(gains) > 1
