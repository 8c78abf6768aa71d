"""The menu's way of taking in a round's old list."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...app.bookkeeper import Bookkeeper
from ...app.dates import span_of
from ...app.old_lists.calendar import list_day
from ...app.old_lists.findings import ListAnswers, Unclear
from ...app.old_lists.proposal import ListImport, ListProposal
from ...base.errors import Failure
from ...language.i18n import _
from ..page import BACK, TextField
from ..presenter import Offers
from ..wording import old_list as wording
from .menu import Menu, MenuPage, entry_page, list_page, text_page
from .records import ask_file


def import_list(menu: Menu, circle: str | None) -> None:
    """Into that circle's list, or the player's own."""
    ask_file(menu, _title(), partial(_read, circle))


def _title() -> str:
    return _("Bring in an old list")


def _read(circle: str | None, menu: Menu, path: Path) -> None:
    try:
        source = ListImport(Bookkeeper(menu.stored, circle), path)
    except Failure as failure:
        _show_faults(menu, failure)
    else:
        _understand(menu, source, ListAnswers())


def _show_faults(menu: Menu, failure: Failure) -> None:
    menu.show_text(_title(), [wording.tell_not_stored(), *str(failure).splitlines()])


def _understand(menu: Menu, source: ListImport, answers: ListAnswers) -> None:
    def go_on(given: ListAnswers) -> None:
        menu.back()
        menu.slowly(partial(_understand, menu, source, given))

    try:
        proposal = source.proposal(answers)
    except Unclear as unclear:
        page = _question_page(unclear, answers, go_on)
        menu.open(lambda _menu: page)
    except Failure as failure:
        _show_faults(menu, failure)
    else:
        menu.open(partial(_summary_page, proposal))


def _question_page(
    unclear: Unclear, answers: ListAnswers, go_on: Callable[[ListAnswers], None]
) -> MenuPage:
    offers, question = Offers(), f"{unclear.doubt} {unclear.question}"
    for number, (label, choice) in enumerate(unclear.choices.items(), 1):
        offers.add(f"reading {number}", label, partial(go_on, choice))
    if unclear.choices:
        return list_page(_title(), offers, [question])

    def take_day(text: str) -> None:
        go_on(replace(answers, day=list_day(span_of(text))))

    offers.add_with_value("answer", _("go on"), take_day)
    return entry_page(_title(), question, offers, TextField("answer"))


def _summary_page(proposal: ListProposal, menu: Menu) -> MenuPage:
    """Only a page of text scrolls, so the question follows on a page of its own."""

    def go_on() -> None:
        menu.back()
        if proposal.changes_anything:
            menu.open(partial(_decision_page, proposal))
        else:
            menu.say(wording.tell_nothing_new())

    lines = [*wording.proposal_totals(proposal), "", *wording.proposal_details(proposal)]
    if proposal.changes_anything:
        lines += ["", _("Nothing is stored yet. You will be asked next.")]
    page = text_page(_title(), lines)
    page.offers.add(BACK, _("go on"), go_on)
    return page


def _decision_page(proposal: ListProposal, menu: Menu) -> MenuPage:
    def store(settled: bool) -> None:
        menu.back()
        menu.slowly(lambda: menu.say(wording.tell_stored(proposal.store(settled=settled))))

    def agree() -> None:
        if proposal.keeper.stake:
            menu.ask_yes_or_no("paid", wording.paid_question(), store)
        else:
            store(settled=False)

    def decline() -> None:
        menu.back()
        menu.say(wording.tell_not_stored())

    def again() -> None:
        menu.back()
        menu.open(partial(_summary_page, proposal))

    # Enter has led here, so a second press must neither store the list nor throw it away.
    offers = Offers().add("again", _("show it again"), again)
    offers.add("yes", _("yes"), agree).add("no", _("no"), decline).add(BACK, _("back"), decline)
    return list_page(
        _title(), offers, [wording.store_question(proposal)], digits=("", "again", "yes", "no")
    )
