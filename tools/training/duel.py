"""Two defences against the same declarers in the same deals."""

from statistics import NormalDist

import numpy as np

from skatnet.bots.learned.games import Deals, Games
from skatnet.bots.learned.masks import Array
from skatnet.rules.scoring import TRICKS, WINNING_POINTS

from .trials import SOLVED_AFTER, Policy, ratings, solved_points

ENDINGS = ("solved", "played by the card network")
_Z_95 = NormalDist().inv_cdf(0.975)


def beaten(deals: Deals, policy: Policy, defence: Policy) -> Array:
    """Whether the declarer loses, with a row for each deal and a column for each of `ENDINGS`."""
    games, points = Games(deals), []
    while games.cards_played < 3 * TRICKS:
        if games.cards_played == SOLVED_AFTER:
            points.append(solved_points(games))
        games.play(ratings(games, policy, defence).argmax(axis=1))
    return np.column_stack([*points, games.declarer_points]) < WINNING_POINTS


def report(old: Array, new: Array) -> str:
    gains = new.astype(float) - old
    margins = _Z_95 * gains.std(axis=0, ddof=1) / np.sqrt(len(gains))
    rows = zip(ENDINGS, old.mean(axis=0), new.mean(axis=0), margins, strict=True)
    return "\n".join(
        f"Endings {ending}: of {len(gains)} declarers the new defence beat {after:.2%} "
        f"and the old one {before:.2%}: {after - before:+.2%} ±{margin:.2%}."
        for ending, before, after, margin in rows
    )
