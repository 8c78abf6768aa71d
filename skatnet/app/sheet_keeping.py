"""Keeping the list at a real table: its draft, taking a change back, and handing it in."""

import time
from dataclasses import replace
from fractions import Fraction
from itertools import count

from ..base.days import day_at
from ..base.errors import Failure
from ..language.i18n import _
from ..protocol import house_rules
from ..records.drafts import Draft, DraftFault
from ..records.paper import MAX_LINES, MAX_PLAYERS, PaperList
from ..records.results import Person
from ..records.sheet import KeptSheet
from ..records.sheet_reopening import reopened
from ..rules import Scoring
from .bookkeeper import Bookkeeper, Entered


def blank_sheet(book: Bookkeeper, clockwise: tuple[Person, ...]) -> KeptSheet:
    """For today, at the circle's usual table. The first of them deals."""
    seated, table = tuple(range(len(clockwise))), book.settings
    day, scoring = day_at(time.time()), Scoring(table.scoring)
    return KeptSheet(day, clockwise, seated, 0, house_rules(table), scoring, circle=book.name)


def sheet_to_correct(book: Bookkeeper, entered: Entered) -> KeptSheet:
    sheet = reopened(entered.paper, house_rules(book.settings), entered.scoring)
    return replace(sheet, circle=book.name, replaces=entered.id)


class SheetKeeper:
    """Every method raises `Failure`."""

    def __init__(self, book: Bookkeeper, draft: Draft) -> None:
        self.book = book
        self._draft = draft
        self._earlier: list[KeptSheet] = []

    @property
    def sheet(self) -> KeptSheet:
        return self._draft.sheet

    @property
    def stake(self) -> Fraction | None:
        """None for an earlier evening, which keeps the stake of its day."""
        return None if self.sheet.replaces else self.book.stake

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def change(self, sheet: KeptSheet) -> None:
        if len(sheet.deals) > MAX_LINES:
            text = _("A list holds {count} deals. Finish this one, and begin another.")
            raise Failure(text.format(count=MAX_LINES))
        if len(sheet.people) > MAX_PLAYERS:
            text = _("A list holds {count} players. Finish this one, and begin another.")
            raise Failure(text.format(count=MAX_PLAYERS))
        self._earlier.append(self.sheet)
        self._store(sheet)

    def undo(self) -> None:
        self._store(self._earlier.pop())

    def move_to(self, book: Bookkeeper) -> None:
        """To another circle's list, in which the players are found by their names."""
        people = tuple(book.person_called(each.name) for each in self.sheet.people)
        if len({each.id for each in people}) < len(people):
            raise Failure(_("In that list two of these players are the same person."))
        scoring = Scoring(book.settings.scoring) if book.name else self.sheet.scoring
        self._earlier.clear()
        self.book = book
        self._store(
            replace(self.sheet, people=people, scoring=scoring, circle=book.name, replaces="")
        )

    def others_of_the_day(self) -> list[PaperList]:
        """This list itself is none of them, though a crash may have left it entered already."""
        sheet = self.sheet
        papers = (each.paper for each in self.book.papers() if each.id != sheet.replaces)
        own = _figures(sheet.paper)
        return [paper for paper in papers if paper.day == sheet.day and _figures(paper) != own]

    def finish(self) -> Entered:
        sheet, entered = self.sheet, []
        taken = {paper.part for paper in self.others_of_the_day()}
        part = next(number for number in count(sheet.part) if number not in taken)
        paper = replace(sheet.paper, part=part)
        self._draft.close(
            lambda: entered.append(self.book.enter(paper, sheet.scoring, sheet.replaces or None))
        )
        return entered[0]

    def throw_away(self) -> None:
        self._draft.close()

    def _store(self, sheet: KeptSheet) -> None:
        try:
            self._draft.change(sheet)
        except Failure as failure:
            if failure.remark.code is DraftFault.DRAFT_CHANGED:
                self._earlier.clear()  # undoing would wipe out what the other window has done
            raise


def _figures(paper: PaperList) -> object:
    names = [each.name for each in paper.players]
    return names, [tuple(line.points) for line in paper.lines], tuple(paper.totals)
