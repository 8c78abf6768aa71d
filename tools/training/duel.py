"""Two networks for one side, against the same opponents in the same deals."""

from statistics import NormalDist

import numpy as np

from skatnet.bots.learned.games import Deals, Games
from skatnet.bots.learned.masks import Array
from skatnet.rules.scoring import TRICKS, WINNING_POINTS

from .trials import SOLVED_AFTER, Players, ratings, solved_points

ENDINGS = ("solved", "played by the card network")
_Z_95 = NormalDist().inv_cdf(0.975)


def wins(deals: Deals, players: Players, side: str) -> Array:
    """Whether that side wins, with a row for each deal and a column for each of `ENDINGS`."""
    games, points = Games(deals), []
    while games.cards_played < 3 * TRICKS:
        if games.cards_played == SOLVED_AFTER:
            points.append(solved_points(games))
        games.play(ratings(games, players).argmax(axis=1))
    declarer_wins = np.column_stack([*points, games.declarer_points]) >= WINNING_POINTS
    return declarer_wins == (side == "attack")


def report(old: Array, new: Array) -> str:
    gains = new.astype(float) - old
    margins = _Z_95 * gains.std(axis=0, ddof=1) / np.sqrt(len(gains))
    rows = zip(ENDINGS, old.mean(axis=0), new.mean(axis=0), margins, strict=True)
    return "\n".join(
        f"Endings {ending}: of {len(gains)} games the new network won {after:.2%} "
        f"and the old one {before:.2%}: {after - before:+.2%} ±{margin:.2%}."
        for ending, before, after, margin in rows
    )
