"""A list's evenings with real cards: entering, correcting and importing them. Raises `Failure`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from ..base.safe_text import looks_like
from ..records.circle import sheets
from ..records.paper import PaperList
from ..records.results import MatchResult, Person
from ..records.season import day_of
from ..rules import Scoring
from ..wire.notes import (
    Sheet,
    Stakes,
)
from .bookkeeper import Bookkeeper


class Novelty(Enum):
    NEW = auto()
    SAME = auto()
    CHANGED = auto()
    """It replaces the imported list of that day and part."""
    BESIDE = auto()
    """It is new, but these people have another match or list of that day."""


@dataclass(frozen=True, slots=True)
class Entered:
    id: str
    paper: PaperList
    scoring: Scoring
    counts: bool
    is_imported: bool
    missing: tuple[str, ...]
    """Who still has to agree."""


class Papers:
    def __init__(self, keeper: Bookkeeper) -> None:
        self._keeper = keeper

    def listed(self) -> list[Entered]:
        """Of each evening the latest sheet, even if that still waits. The oldest first."""
        missing = {id: each.missing for each in self._keeper.matters for id in each.notes}
        counting = set(self._keeper.book.sheets.values())
        entered = [
            Entered(
                id.hex(),
                sheets.paper_in(sheet, self._keeper.book.roll),
                Scoring(sheet.scoring),
                id in counting,
                sheet.is_imported,
                missing.get(note, ()),
            )
            for id, sheet, note in self._latest_sheets()
        ]
        return sorted(entered, key=lambda each: (each.paper.day, each.paper.part))

    def enter(self, paper: PaperList, scoring: Scoring, replaces: str | None = None) -> Entered:
        stakes, is_imported = self._keeper.circle.roll.terms.stakes, False
        replaced = None if replaces is None else bytes.fromhex(replaces)
        if replaced is not None:  # an evening keeps its stake
            earlier = self._keeper.circle.minutes.sheets[replaced]
            stakes, is_imported = earlier.stakes, earlier.is_imported
        sheet = sheets.sheet_of(paper, scoring, stakes, is_imported=is_imported, replaces=replaced)
        for id, known, _note in self._latest_sheets():
            if known.scoring == scoring and self._says(known, paper) and replaced in (None, id):
                sheet = known
        id = sheets.sheet_id(sheet)
        if id not in self._keeper.book.sheets.values():
            self._keeper.propose(sheet)
        if replaced not in (None, id):  # so that nobody is asked about the wrong one any more
            notes = self._keeper.circle.minutes.sheet_ids
            for old in (m for m in self._keeper.matters if notes.get(m.notes[0]) == replaced):
                if not old.counts and len(old.notes) == 1:
                    self._keeper.answer(old, agrees=False)
        return next(each for each in self.listed() if each.id == id.hex())

    def compare(self, papers: Sequence[PaperList], *, settled: bool = False) -> list[Novelty]:
        return [novelty for novelty, _earlier in self._compared(papers, settled)]

    def import_papers(self, papers: Sequence[PaperList], *, settled: bool) -> tuple[str, ...]:
        """All or nothing. Returns who still has to agree."""
        stakes = Stakes() if settled else self._keeper.circle.roll.terms.stakes
        scoring, new = Scoring(self._keeper.settings.scoring), []
        for paper, (novelty, earlier) in zip(papers, self._compared(papers, settled), strict=True):
            if novelty is Novelty.CHANGED and earlier is not None:
                old = self._keeper.circle.minutes.sheets[earlier]
                terms = Scoring(old.scoring), stakes if settled else old.stakes
                if any(self._says(each, paper) for each in self._versions_of(old)):
                    paper = sheets.paper_in(old, self._keeper.book.roll)  # with its corrections
                new.append(sheets.sheet_of(paper, *terms, is_imported=True, replaces=earlier))
            elif novelty is not Novelty.SAME:
                new.append(sheets.sheet_of(paper, scoring, stakes, is_imported=True))
        ids = set(self._keeper.write(new))
        waiting = (m for m in self._keeper.matters if not m.counts and not ids.isdisjoint(m.notes))
        return tuple(sorted({name for each in waiting for name in each.missing}))

    def _compared(
        self, papers: Sequence[PaperList], settled: bool
    ) -> list[tuple[Novelty, bytes | None]]:
        imported: dict[tuple[date, int], list[tuple[bytes, Sheet]]] = {}
        for id, sheet, _note in self._latest_sheets():
            for day, part in {(each.day, each.part) for each in self._versions_of(sheet)}:
                imported.setdefault((sheets.day_from(day), part), []).append((id, sheet))
        others: dict[date, list[MatchResult]] = {}
        for match in self._keeper.book.matches:
            sheet_id = self._keeper.book.sheets.get(match.id)
            if sheet_id is None or not self._keeper.circle.minutes.sheets[sheet_id].is_imported:
                others.setdefault(day_of(match), []).append(match)

        def compared(paper: PaperList) -> tuple[Novelty, bytes | None]:
            candidates = imported.get((paper.day, paper.part), [])
            for id, sheet in candidates:
                if any(self._says(each, paper) for each in self._versions_of(sheet)):
                    is_now_paid = settled and sheet.is_imported and sheet.stakes.cents > 0
                    return Novelty.CHANGED if is_now_paid else Novelty.SAME, id
            for id, sheet in candidates:
                players = sheets.paper_in(sheet, self._keeper.book.roll).players
                if sheet.is_imported and _are_much_the_same(players, paper.players):
                    return Novelty.CHANGED, id
            beside = others.get(paper.day, ())
            if any(_are_much_the_same(match.people, paper.players) for match in beside):
                return Novelty.BESIDE, None
            return Novelty.NEW, None

        return list(map(compared, papers))

    def _versions_of(self, sheet: Sheet) -> list[Sheet]:
        """So that importing a list again does not undo what has been corrected since."""
        minutes = self._keeper.circle.minutes
        return [sheet, *(minutes.sheets[id] for id in minutes.replaced_by(sheet) or ())]

    def _says(self, sheet: Sheet, paper: PaperList) -> bool:
        if (sheets.day_from(sheet.day), sheet.part) != (paper.day, paper.part):
            return False
        given, roll = sheets.sheet_of(paper, Scoring.CLASSIC, Stakes()), self._keeper.book.roll
        people = [[roll.find(each).id for each in one.players] for one in (sheet, given)]
        return people[0] == people[1] and (sheet.pages, sheet.totals) == (given.pages, given.totals)

    def _latest_sheets(self) -> list[tuple[bytes, Sheet, bytes]]:
        """Each with its id, and that of its note."""
        circle, book = self._keeper.circle, self._keeper.book
        minutes, key = circle.minutes, self._keeper.identity.key
        waiting = {each.held.id for each in book.waiting if key not in each.held.refused}
        latest: dict[str | None, tuple[int, bytes, bytes]] = {}
        for note, id in minutes.sheet_ids.items():
            if note in circle.counted or note in waiting:
                rank = *book.rank_of(id), note
                latest[book.evening_of(id)] = max(rank, latest.get(book.evening_of(id), rank))
        return [(id, minutes.sheets[id], note) for _versions, id, note in latest.values()]


def _are_much_the_same(some: Iterable[Person], others: Iterable[Person]) -> bool:
    return len({looks_like(p.name) for p in some} & {looks_like(p.name) for p in others}) > 1
