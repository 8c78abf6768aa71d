"""Keeping the list of an evening with real cards: which list, its next deal, and finishing it."""

from dataclasses import replace
from functools import partial

from ...app.bookkeeper import Bookkeeper
from ...app.papers import Entered, Papers
from ...app.sheet_keeping import SheetKeeper, blank_sheet, sheet_to_correct
from ...base.errors import Failure
from ...base.safe_text import safe
from ...language.i18n import _, pgettext
from ...records.drafts import Draft, stored_drafts
from ...records.sheet import MAX_SEATED, MIN_SEATED
from ...rules import RuleSet
from ..page import BACK
from ..presenter import Offers
from ..wording.season import day_name
from ..wording.sheet import help_lines, names_of, size_of, tell_dealer, tell_limit, tell_standings
from .menu import MakePage, Menu, MenuPage, list_page
from .sheet_deal import Pencil, is_in_ramsch_round, offer_beginnings
from .sheet_desk import SheetDesk
from .sheet_evening import People, dealer_page, more_page, seating_page
from .sheet_rows import which_row_page
from .sheet_rules import rules_note


def sheet_page(circle: str | None) -> MakePage:
    """For that circle, or with None for the user's own list."""
    return partial(_first_page, circle)


def _first_page(circle: str | None, menu: Menu) -> MenuPage:
    """It has every circle's drafts, since after a crash nobody should have to name theirs."""
    book, offers = Bookkeeper(menu.stored, circle), Offers()
    drafts = stored_drafts(menu.data_dir, menu.say)
    for draft in drafts:
        sheet = draft.sheet
        about = (
            day_name(sheet.day),
            safe(sheet.circle),
            size_of(sheet.paper),
            names_of(sheet.people),
        )
        action, note = partial(_go_on, menu, draft), ", ".join(filter(None, about))
        offers.add(f"draft {draft.path.stem}", _("Go on"), action, note=note)
    seating = partial(seating_page, book, tuple(book.people), (), partial(_begin, menu, book))
    offers.add("new", _("A new list"), menu.link(seating), note=_("for three to five players"))
    if papers := Papers(book).listed():
        earlier = menu.link(partial(_earlier_page, book, papers, drafts))
        offers.add("earlier", _("Correct an earlier evening"), earlier)
    line = _("You play with real cards, and skatnet keeps the list. It counts for: {list}.")
    return list_page(
        _("Real cards"), offers, [line.format(list=safe(book.name) or _("your own list"))]
    )


def _begin(menu: Menu, book: Bookkeeper, clockwise: People) -> None:
    menu.back()
    _keep(menu, book, Draft.new(menu.data_dir, blank_sheet(book, clockwise)))


def _go_on(menu: Menu, draft: Draft) -> None:
    try:
        book = Bookkeeper(menu.stored, draft.sheet.circle or None)
    except Failure as failure:
        book = Bookkeeper(menu.stored, None)
        draft.sheet = replace(draft.sheet, circle="", replaces="")
        menu.say(failure.remark, _("So this evening now counts for your own list."))
    _keep(menu, book, draft)


def _earlier_page(
    book: Bookkeeper, papers: list[Entered], drafts: list[Draft], menu: Menu
) -> MenuPage:
    def correct(entered: Entered) -> None:
        begun = next((each for each in drafts if each.sheet.replaces == entered.id), None)
        menu.back()
        _keep(menu, book, begun or Draft.new(menu.data_dir, sheet_to_correct(book, entered)))

    offers = Offers()
    for entered in reversed(papers):
        paper = entered.paper
        label = f"{day_name(paper.day)}, {size_of(paper)}"
        note = names_of(paper.players) + ("" if entered.counts else f" ({_('not agreed yet')})")
        offers.add(f"paper {entered.id}", label, partial(correct, entered), note=note)
    return list_page(_("Correct an earlier evening"), offers)


def _keep(menu: Menu, book: Bookkeeper, draft: Draft) -> None:
    menu.open(SheetDesk(menu, SheetKeeper(book, draft), _next_deal_page).home)


def _next_deal_page(desk: SheetDesk) -> MenuPage:
    sheet, offers = desk.sheet, Offers()
    # An old list may have more players than a table, or fewer.
    if has_table := MIN_SEATED <= len(sheet.seated) <= MAX_SEATED:
        offer_beginnings(desk, pencil := Pencil(len(sheet.deals), sheet.next_deal), offers)
    no_deal = None if sheet.deals else _("There is no deal on the list yet.")
    no_change = None if desk.keeper.can_undo else _("There is nothing to undo.")
    is_blank = None if sheet.totals else no_deal
    show_help = partial(desk.menu.show_text, desk.title, help_lines(desk.menu.is_in_browser))
    for id, label, key, action, why_not in (
        ("undo", _("Undo"), pgettext("key to undo", "u"), partial(_undo, desk), no_change),
        (
            "correct",
            _("Correct"),
            pgettext("key to correct", "c"),
            desk.opening(which_row_page),
            no_deal,
        ),
        (
            "dealer",
            _("Another dealer"),
            pgettext("key for the dealer", "d"),
            desk.opening(dealer_page),
            None,
        ),
        ("more", _("More"), "m", desk.opening(more_page), None),
        ("finish", _("Finish"), "f", partial(_ask_to_finish, desk), is_blank),
        ("help", _("Help"), "h", show_help, None),
    ):
        offers.add(id, label, action, why_not=why_not, key=key)
    offers.add(BACK, _("go on later"), desk.menu.back)
    if not has_table:
        return desk.asking(_("What do you want to change?"), offers)
    how_to_end = _("“Finish” enters the list.")
    above = [*(f"{each} {how_to_end}" for each in tell_limit(sheet)), tell_dealer(sheet)]
    if not sheet.deals:
        rules = _("House rules: {rules}. “More” changes them.")
        above.insert(0, rules.format(rules=rules_note(sheet.rules)))
    if is_in_ramsch_round(desk, pencil):
        return desk.asking(_("A Ramsch, or whose Grand Hand?"), offers, above, usual="ramsch")
    return desk.asking(_("Who played?"), offers, above)


def _undo(desk: SheetDesk) -> None:
    desk.keeper.undo()
    desk.menu.say(_("The last change is undone."))


def _ask_to_finish(desk: SheetDesk) -> None:
    def answer(agreed: bool) -> None:
        if agreed:
            desk.menu.slowly(partial(_finish, desk))

    desk.keeper.refresh()
    sheet, replaced = desk.sheet, desk.keeper.replaced()
    question = _("Finish the evening of {day}, and enter it in: {list}?")
    if replaced is not None:
        question = _("Replace the evening of {day} by this one, in: {list}?")
    day = day_name(sheet.day if replaced is None else replaced.paper.day)
    said = question.format(day=day, list=safe(sheet.circle) or _("your own list"))
    if sheet.replaces and (replaced is None or replaced.id != sheet.replaces):
        said += " " + _("Mind that it has been changed since you opened it.")
    if replaced is None and desk.keeper.others_of_the_day():
        said += " " + _("That day has a list already, and both will count.")
    desk.menu.ask_yes_or_no("finish", said, answer)


def _finish(desk: SheetDesk) -> None:
    entered, sheet = desk.keeper.finish(), desk.sheet
    desk.menu.back()
    said = _("The evening of {day} is entered.").format(day=day_name(sheet.day))
    if not entered.counts:
        waits = _("It counts once the others have agreed, at your next meeting. Missing: {names}.")
        said += " " + waits.format(names=safe(", ".join(entered.missing)) or "-")
    desk.menu.say(said, tell_standings(sheet, desk.keeper.cents), *tell_limit(sheet))
    if sheet.rules.figure(RuleSet.BIERLACHS):
        desk.menu.say(_("The season counts these deals with their usual points."))
