"""Correcting, inserting and removing a deal of a list with real cards."""

from dataclasses import replace
from functools import partial

from ...base.errors import Failure
from ...language.i18n import _
from ...records.sheet import MIN_SEATED, KeptDeal
from ...rules import RuleSet
from ...rules.stated import StatedGame, StatedRamsch
from ..presenter import Offers
from ..wording.sheet import names_of, tell_deal
from .menu import MenuPage
from .sheet_deal import Pencil, declarer_page, ending_page, ramsch_page
from .sheet_desk import SheetDesk, read_number


def which_row_page(desk: SheetDesk) -> MenuPage:
    count = len(desk.sheet.deals)

    def answer(text: str) -> None:
        desk.opening(_row_page, read_number(text.rstrip("."), range(1, count + 1)) - 1)()

    return desk.asking_for_text(_("Which deal? Type its number."), answer, str(count))


def _row_page(desk: SheetDesk, index: int) -> MenuPage:
    sheet, offers = desk.sheet, Offers()
    deal, scored = sheet.deals[index], sheet.scored[index]
    blank = KeptDeal(deal.seated, deal.players)
    too_few = _("A table has three to five players.") if len(deal.seated) < MIN_SEATED else None
    again = desk.opening(declarer_page, Pencil(index, blank, is_correction=True))
    offers.add("again", _("Enter it again"), again, why_not=too_few, key="1")
    same = Pencil(index, replace(deal, calls_bock=False), is_correction=True)
    if isinstance(stated := deal.stated, StatedGame):
        won = replace(stated, won=True, overbid_at=0, is_split=False)
        offers.add(
            "ending", _("Won, lost or extras"), desk.opening(ending_page, same, won), key="2"
        )
    elif isinstance(stated, StatedRamsch) and deal.scorers:
        offers.add("ending", _("Its doublings"), desk.opening(ramsch_page, same, stated), key="2")
    inserted = desk.opening(declarer_page, Pencil(index, blank))
    offers.add("insert", _("Insert one before it"), inserted, why_not=too_few, key="3")
    removed = _("Deal {number} is removed.").format(number=index + 1)
    offers.add("remove", _("Remove it"), partial(_remove, desk, index, removed), key="4")
    if RuleSet.BOCK in sheet.rules and (deal.calls_bock or not scored.causes_bock):
        switched = sheet.corrected(index, replace(deal, calls_bock=not deal.calls_bock))
        label = _("No Bock round after it") if deal.calls_bock else _("A Bock round after it")
        offers.add("bock", label, partial(desk.change, switched), key="5")
    if set(deal.seated) != set(sheet.seated) and len(sheet.seated) >= MIN_SEATED:
        label = _("From here on only {players}").format(
            players=names_of(sheet.people[seat] for seat in sheet.seated)
        )
        offers.add("seated", label, partial(_seat_since, desk, index), key="6")
    said = f"{index + 1}. {tell_deal(scored, sheet.people)}"
    return desk.asking(_("What do you want to change?"), offers, [said])


def _remove(desk: SheetDesk, index: int, said: str) -> None:
    desk.change(desk.sheet.without_deal(index), said)


def _seat_since(desk: SheetDesk, index: int) -> None:
    try:
        sheet = desk.sheet.seated_since(index)
    except ValueError:
        raise Failure(_("Somebody who has gone has played one of those deals.")) from None
    desk.change(sheet)
