"""Keeping the list at a real table: its draft, taking a change back, and handing it in."""

import time
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import count

from ..base.days import day_at
from ..base.errors import Failure
from ..language.i18n import _
from ..protocol import house_rules, with_house_rules
from ..records.cash import capped
from ..records.circle.signing import stake_in
from ..records.drafts import Draft, DraftFault
from ..records.paper import MAX_LINES, MAX_PLAYERS, PaperList
from ..records.results import Person, sums
from ..records.settlement import in_whole_cents
from ..records.sheet import KeptSheet
from ..records.sheet_reopening import reopened
from ..rules import Scoring
from ..store.preferences import preferences
from .bookkeeper import Bookkeeper
from .circles import name_among
from .papers import Entered, Papers
from .seasons import read_stake


def blank_sheet(book: Bookkeeper, clockwise: tuple[Person, ...]) -> KeptSheet:
    """For today, at the list's usual table. The first of them deals."""
    table = day_at(time.time()), clockwise, tuple(range(len(clockwise))), 0
    return KeptSheet(*table, house_rules(book.settings), _scoring(book), circle=_name(book))


def sheet_to_correct(book: Bookkeeper, entered: Entered) -> KeptSheet:
    sheet = reopened(entered.paper, house_rules(book.settings), entered.scoring)
    return replace(sheet, circle=_name(book), replaces=entered.id)


def _name(book: Bookkeeper) -> str:
    """One that finds this circle again."""
    return book.name and name_among(book.folder.ours, book.circle)


def _scoring(book: Bookkeeper) -> Scoring:
    """Without a circle, it stays as it was on the last evening."""
    if not book.name and (papers := Papers(book).listed()):
        return papers[-1].scoring
    return Scoring(book.settings.scoring)


class SheetKeeper:
    """Every method raises `Failure`."""

    def __init__(self, book: Bookkeeper, draft: Draft) -> None:
        self.book = book
        self._draft = draft
        self._earlier: list[KeptSheet] = []
        self._stake, self._cap = self._stakes()

    @property
    def sheet(self) -> KeptSheet:
        return self._draft.sheet

    @property
    def cents(self) -> list[int] | None:
        """What each has won so far, as the cash box will have it. None if there is no stake."""
        if not self._stake:
            return None
        people = self.sheet.people
        leads = sums((line.leads(self.sheet.scoring) for line in self.sheet.lines), len(people))
        # In the cash box's order, since that decides who gets an odd cent.
        ids = [f"{person.id} {seat}" for seat, person in enumerate(people)]
        won = {id: lead * self._stake for id, lead in zip(ids, leads, strict=True)}
        cents = in_whole_cents(capped(dict(sorted(won.items())), self._cap))
        return [cents[id] for id in ids]

    def _stakes(self) -> tuple[Fraction, int]:
        """With the cap. An earlier evening keeps its own, and the own list has the season's."""
        if not self.book.name:
            with suppress(Failure):
                return read_stake(preferences(self.book.stored.data_dir).read().get("stake", "")), 0
        stakes = self.book.circle.roll.terms.stakes
        if self.book.name and (earlier := self.replaced()):
            stakes = self.book.circle.minutes.sheets[bytes.fromhex(earlier.id)].stakes
        return stake_in(stakes), stakes.cap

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
        scoring = _scoring(book) if book.name else self.sheet.scoring
        rules = self.sheet.rules if self.sheet.deals else house_rules(book.settings)
        self._earlier.clear()
        self.book = book
        self._stake, self._cap = self._stakes()
        moved = replace(self.sheet, people=people, circle=_name(book), replaces="")
        self._store(replace(moved, rules=rules, scoring=scoring))

    def refresh(self) -> None:
        """An evening is long, and meanwhile another window may have added to the list."""
        self.book = Bookkeeper(self.book.stored, self.sheet.circle or None)

    def replaced(self) -> Entered | None:
        """What finishing would replace. It has another id if it was corrected meanwhile."""
        sheet = self.sheet
        papers = Papers(self.book).listed() if sheet.replaces else []
        same = (e for e in papers if (e.paper.day, e.paper.part) == (sheet.day, sheet.part))
        return next((each for each in papers if each.id == sheet.replaces), next(same, None))

    def others_of_the_day(self) -> list[PaperList]:
        """This list itself is none of them, though a crash may have left it entered already."""
        sheet, replaced = self.sheet, self.replaced()
        papers = (each.paper for each in Papers(self.book).listed() if each != replaced)
        own = _figures(sheet.paper)
        return [paper for paper in papers if paper.day == sheet.day and _figures(paper) != own]

    def finish(self) -> Entered:
        sheet, book, replaced = self.sheet, self.book, self.replaced()
        taken = {paper.part for paper in self.others_of_the_day()}
        paper = replace(sheet.paper, part=next(n for n in count(sheet.part) if n not in taken))
        with self._draft.closing():
            terms = book.circle.roll.terms.stakes, with_house_rules(book.settings, sheet.rules)
            if not (book.name or sheet.replaces or book.has_terms(*terms)):
                book.change_terms(*terms, book.site)  # for the next evening
            return Papers(book).enter(
                paper, sheet.scoring, None if replaced is None else replaced.id
            )

    def throw_away(self) -> None:
        with self._draft.closing():
            self._earlier.clear()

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
