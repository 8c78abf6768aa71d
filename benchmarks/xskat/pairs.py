"""One game played twice against the same declarer, by two different defences.

Each function returns whether the first and the second have beaten the declarer, or None if the
game does not count.
"""

import numpy as np

from skatnet import bots
from skatnet.bots.auction import said_by_each
from skatnet.bots.learned.games import Deals, Games
from skatnet.bots.learned.masks import GAMES, mask_of
from skatnet.bots.learned.network import evaluate
from skatnet.rules import Game, OpenDeal, Phase, Position
from skatnet.rules.scoring import TRICKS, WINNING_POINTS

from . import game
from .game import shuffled

_SCREENINGS = 8


class _Declares(Exception):
    pass


def against_rival(number, bot, rival, *, only_close=False):
    """The rival bids for all and declares. Two of the bot defend, and then two of the rival."""
    # The same view gives the same move, so the rival need not think twice until the games part.
    answers, beaten = {}, []
    for defender in (bot, rival):
        table = OpenDeal(shuffled(number))
        while (mover := table.deal.to_move) is not None:
            is_playing = table.deal.phase is Phase.PLAYING
            if only_close and is_playing and not (beaten or table.deal.played or is_close(table)):
                return None
            player = defender if is_playing and mover is not table.deal.declarer else rival
            if (key := (player, tuple(table.deal.moves))) not in answers:
                answers[key] = player(table.view(mover))
            table.push(answers[key])
        if (result := table.result()) is None:
            return None
        beaten.append(not result.won)
    return beaten


def against_xskat(number, bot, rival, *, only_close=False):
    """XSkat has two seats, of which one declares. The bot takes the third, and then the rival."""
    quick, bids = bots.player("strong", hurried=True), {}

    def played_by(defender):
        def choose(view):
            if view.position is view.deal.declarer:
                raise _Declares
            if view.deal.phase is Phase.PLAYING:
                return defender(view)
            if (key := tuple(view.deal.moves)) not in bids:
                bids[key] = quick(view)
            return bids[key]

        return game.table_after(number, number % 3, choose)

    try:
        # XSkat tells what it has buried only when the game is over.
        if only_close and not is_close(played_by(quick)):
            return None
        results = [played_by(defender).result() for defender in (bot, rival)]
    except _Declares:
        return None
    return None if None in results else [not result.won for result in results]


def is_close(table):
    """Whether playouts of a suit game or Grand, from its first lead, have different winners.

    Half of them are by the card network alone, as release 2 had it, and half with each side's own
    network, so that the choice of games favours neither.
    """
    deal = table.deal
    if deal.declarer is None or deal.contract.game is Game.NULL:
        return False
    kind, rng = GAMES.index(deal.contract.game), np.random.default_rng(table.cards)
    hands = [mask_of(kind, {*table.hands[seat], *deal.cards_played_by(seat)}) for seat in Position]
    said = said_by_each(deal, Position.FOREHAND)
    row = kind, deal.declarer, deal.contract.hand, hands, mask_of(kind, table.skat), said
    games = Games(Deals(*(np.array([each] * 2 * _SCREENINGS) for each in row)))
    is_new = games.rows < _SCREENINGS
    for _card in range(3 * TRICKS):
        knowledge = games.knowledge()
        old = knowledge.ratings(~is_new, lambda _name, given: evaluate("policy", given)[:, :, 0])
        figures = old + knowledge.ratings(is_new)
        games.play((figures + rng.gumbel(size=figures.shape)).argmax(axis=1))
    return len(set(games.declarer_points >= WINNING_POINTS)) > 1
