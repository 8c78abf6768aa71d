"""A list that has been understood, beside what is stored already."""

import time
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from ...base.days import day_at
from ...records.paper import PaperList
from ...records.results import Person
from ..bookkeeper import Bookkeeper
from ..papers import Novelty, Papers
from .evenings import ListFile, OldList
from .findings import ListAnswers


@dataclass(slots=True)
class ListedPlayer:
    person: Person
    is_known: bool
    evenings: int = 0
    won: int = 0
    lost: int = 0
    points: int = 0


@dataclass(frozen=True, slots=True)
class ListProposal:
    keeper: Bookkeeper
    found: OldList
    novelties: tuple[Novelty, ...]
    """One for each of its papers."""
    known: frozenset[str]
    """The ids of those who were in the list before."""

    @property
    def evenings(self) -> list[tuple[PaperList, Novelty]]:
        return list(zip(self.found.papers, self.novelties, strict=True))

    @property
    def changes_anything(self) -> bool:
        return any(novelty is not Novelty.SAME for novelty in self.novelties)

    @property
    def players(self) -> list[ListedPlayer]:
        """The best first."""
        players: dict[str, ListedPlayer] = {}
        last_days: dict[str, date] = {}
        for paper in self.found.papers:
            seats = [
                players.setdefault(each.id, ListedPlayer(each, each.id in self.known))
                for each in paper.players
            ]
            for player, points in zip(seats, points_on(paper), strict=True):
                player.points += points
                player.evenings += last_days.get(player.person.id) != paper.day
                last_days[player.person.id] = paper.day
            for player, totals in zip(seats, paper.totals, strict=False):
                player.won += totals.won
                player.lost += totals.lost
            for line in paper.lines:
                if line.declarer is not None:
                    seats[line.declarer].won += line.won
                    seats[line.declarer].lost += not line.won
        return sorted(players.values(), key=lambda each: (-each.points, each.person.name))

    def store(self, *, settled: bool) -> tuple[str, ...]:
        """Returns the names of those who still have to agree. Raises `Failure`."""
        return Papers(self.keeper).import_papers(self.found.papers, settled=settled)


def points_on(paper: PaperList) -> list[int]:
    """By seat."""
    lump = [each.points for each in paper.totals] or [0] * len(paper.players)
    return list(map(sum, zip(lump, *(line.points for line in paper.lines), strict=True)))


class ListImport:
    def __init__(self, keeper: Bookkeeper, path: Path, *, settled: bool = False) -> None:
        """Raises `Failure`."""
        self._keeper, self._file, self._settled = keeper, ListFile(path), settled

    def proposal(self, answers: ListAnswers) -> ListProposal:
        """It stores nothing. Raises `Unclear`, or another `Failure`."""
        found = self._file.understood(answers, self._keeper.person_called, day_at(time.time()))
        known = frozenset(person.id for person in self._keeper.people)
        novelties = tuple(Papers(self._keeper).compare(found.papers, settled=self._settled))
        return ListProposal(self._keeper, found, novelties, known)
