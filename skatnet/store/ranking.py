"""Ratings by key, from the ranked matches in a fixed order."""

from collections.abc import Iterable
from dataclasses import dataclass

from openskill.models import PlackettLuce

from .summary import Summary

_MU, _SIGMA = 25.0, 25.0 / 3


@dataclass(slots=True)
class Career:
    key: str
    name: str = ""
    mu: float = _MU
    sigma: float = _SIGMA
    matches: int = 0
    wins: int = 0
    forfeits: int = 0
    declared: int = 0
    games_won: int = 0
    deals: int = 0
    points: int = 0

    @property
    def rating(self) -> float:
        """What the player's strength almost surely exceeds. Rounded, so that all machines agree."""
        return round(self.mu - 3 * self.sigma, 2) + 0.0

    @property
    def points_per_deal(self) -> float:
        return round(self.points / self.deals, 1) + 0.0 if self.deals else 0.0


class Ranking:
    def __init__(self, summaries: Iterable[Summary]) -> None:
        # Stated in full, so that a change of the library's defaults changes no rating.
        self._model = PlackettLuce(mu=_MU, sigma=_SIGMA, beta=_MU / 6, kappa=1e-4, tau=_MU / 300)
        self._careers: dict[str, Career] = {}
        self.changes: dict[str, tuple[tuple[float, float], ...]] = {}
        """For each match, every seat's rating before and after it."""
        for summary in sorted(summaries, key=lambda each: (each.started, each.id)):
            if summary.ranked:
                self._rate(summary)

    @property
    def table(self) -> list[Career]:
        return sorted(self._careers.values(), key=lambda career: (-career.rating, career.key))

    def _rate(self, summary: Summary) -> None:
        careers = [self._careers.setdefault(p.key, Career(p.key)) for p in summary.players]
        before = [career.rating for career in careers]
        teams = [[self._model.rating(career.mu, career.sigma)] for career in careers]
        rated = self._model.rate(teams, ranks=[float(player.place) for player in summary.players])
        for career, player, (rating,) in zip(careers, summary.players, rated, strict=True):
            career.name, career.mu, career.sigma = player.name, rating.mu, rating.sigma
            career.matches += 1
            career.wins += player.place == 1
            career.forfeits += player.left
            career.declared += player.declared
            career.games_won += player.games_won
            career.deals += player.deals
            career.points += player.total
        self.changes[summary.id] = tuple(zip(before, (c.rating for c in careers), strict=True))
