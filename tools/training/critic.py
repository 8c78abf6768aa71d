"""What the critic is shown."""

import numpy as np

from skatnet.bots.learned.games import Games, around
from skatnet.bots.learned.masks import BEATEN_BY, GRAND, NULL, masters, points_of
from skatnet.bots.learned.network import Inputs, inputs


def open_inputs(games: Games) -> Inputs:
    """All cards, for the critic. It only judges moves in training, and never chooses one."""
    game, declarer = games.deals.game, games.deals.declarer
    hands, points = around(games.hands, declarer).T, around(games.points, declarer)
    on_table = np.where(games.trick >= 0, np.int64(1) << np.maximum(games.trick, 0), 0)
    tops = [masters(hands[0], hands[1] | hands[2]), masters(hands[1] | hands[2], hands[0])]
    count, counts = games.cards_played % 3, game != NULL
    second_holds = (BEATEN_BY[game, games.trick[:, 0]] & on_table[:, 1]) != 0
    holder = (games.mover - np.where(second_holds, 1, count) - declarer) % 3
    ours, theirs = (
        (points[:, 0] + games.skat_points) * counts,
        points[:, 1:].sum(axis=1) * counts,
    )
    facts = [
        game == GRAND,
        game == NULL,
        ((games.mover - declarer) % 3)[:, None] == np.arange(3),
    ]
    facts += [np.tile(np.arange(3) == count, (len(game), 1)), (holder == 0) & (count > 0)]
    facts += [ours / 30, theirs / 30, ours > 60, theirs >= 60, theirs > 30]
    facts += [points_of(game, on_table.sum(axis=1)) * counts / 10]
    facts += [np.full(len(game), games.cards_played / 15)]
    return inputs([*hands, *on_table.T, *tops], facts)
