"""The menu's pages for a circle, and for the player's own list. `None` stands for that one."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from ...app.bookkeeper import Bookkeeper
from ...app.circles import (
    CIRCLE_SUFFIX,
    FILE_REACH,
    found_alone,
    import_circle_file,
    name_among,
    read_circle_name,
    save_circle_file,
)
from ...app.documents import new_document
from ...app.seasons import read_amount, read_players, read_stake
from ...base.errors import Failure
from ...language.i18n import _
from ...records.circle.book import WHOLE, Part
from ...records.circle.matters import Matter
from ...records.circle.signing import stakes_of
from ...records.results import Person
from ..presenter import Offers
from ..wording import circle as wording
from ..wording.season import cash_lines, labels_of, money
from . import season, tables
from .figures import balances_grid
from .members import ask_person, members_page, same_person
from .menu import MakePage, Menu, MenuPage, list_page
from .old_list import import_list
from .pairing import pair_page
from .records import ask_file
from .sheet import sheet_page


def open_circle(menu: Menu) -> None:
    """Most people have one circle, and should not have to pick it."""
    menu.stored.listing()  # it may have files to check, and only here can it show its progress
    circles = menu.stored.circles().shown
    menu.open(partial(circle_page, circles[0].id.hex()) if len(circles) == 1 else lists_page)


def lists_page(menu: Menu) -> MenuPage:
    offers, circles = Offers(), menu.stored.circles().shown
    for each in circles:
        link = menu.link(partial(circle_page, each.id.hex()))
        offers.add(f"circle {each.id.hex()}", name_among(circles, each), link)
    offers.add("found", _("Found a circle"), partial(_found, menu), note=_("by yourself, for now"))
    if not circles:
        _add_paper_offer(offers, menu, None)
    offers.add("own", _("Your own list"), menu.link(_own_page), note=_("nobody else sees it"))
    _add_file_offer(offers, menu)
    offers.add("pair", _("A second computer"), menu.link(pair_page))
    about = _(
        "A circle is a round of friends with one list, which nobody can change alone. The easiest "
        "way to found one is at the final table, after a match."
    )
    return list_page(_("Circles"), offers, [about])


def _found(menu: Menu) -> None:
    def ask_members(name: str) -> None:
        question = _("Who else belongs to it? For example Bruno, Clara, Dirk.")
        menu.ask_line(title, question, partial(ask_stake, read_circle_name(name)))

    def ask_stake(name: str, members: str) -> None:
        question = _("How many cents for each point? Leave it empty to play for no money.")
        menu.ask_line(title, question, partial(found, name, members))

    def found(name: str, members: str, stake: str) -> None:
        stakes = stakes_of(read_stake(stake or "0"))
        circle = found_alone(menu.data_dir, name, read_players(members), stakes)
        menu.open(partial(circle_page, circle.id.hex()))
        menu.say(wording.tell_founded(circle.name))

    title = _("Found a circle")
    menu.ask_line(title, _("What is your circle called?"), ask_members)


def circle_page(id: str, menu: Menu) -> MenuPage:
    keeper, offers = Bookkeeper(menu.stored, id), Offers()
    due, waiting = sum(each.is_due for each in keeper.matters), len(keeper.matters)
    note = _("{count} for you to answer").format(count=due) if due else str(waiting or "")
    is_member = keeper.circle.roll.is_voice(keeper.identity.key)
    why_not = None if is_member else _("You are not a member.")

    def link(page: Callable[[str, Menu], MenuPage]) -> Callable[[], object]:
        return menu.link(partial(page, id))

    offers.add("host", _("Host a table"), partial(tables.host_for, menu, id), why_not=why_not)
    listing = menu.link(partial(season.page, circle=id))
    offers.add("list", _("The list"), listing, note=_("totals, a workbook, your figures"))
    offers.add("cash", _("Cash box"), link(_cash_page), note=_("who pays whom"))
    offers.add("waiting", _("What is waiting"), link(_waiting_page), note=note)
    _add_paper_offer(offers, menu, id, why_not)
    offers.add("members", _("Members and terms"), link(members_page))
    offers.add("strike", _("Strike or restore"), link(_entries_page), why_not=why_not)
    offers.add("files", _("Files"), link(_files_page), note=_("an old list, or for a member"))
    offers.add("lists", _("More"), menu.link(lists_page), note=_("other lists, a second computer"))
    return list_page(keeper.name, offers, list(wording.circle_lines(keeper))[:2])


def _own_page(menu: Menu) -> MenuPage:
    offers = Offers().add("list", _("The season"), menu.link(season.page))
    _add_paper_offer(offers, menu, None)
    _add_old_list_offer(offers, menu, None)
    offers.add("same", _("Two are one person"), partial(same_person, menu, None))
    offers.add("strike", _("Strike or restore"), menu.link(partial(_entries_page, None)))
    return list_page(_("Your own list"), offers)


def _add_paper_offer(
    offers: Offers, menu: Menu, id: str | None, why_not: str | None = None
) -> None:
    note = _("keep the list at a real table")
    offers.add("sheet", _("Real cards"), menu.link(sheet_page(id)), why_not=why_not, note=note)


def _add_old_list_offer(offers: Offers, menu: Menu, id: str | None) -> None:
    offers.add("old list", _("Bring in an old list"), partial(import_list, menu, id))


def _cash_page(id: str, menu: Menu) -> MenuPage:
    keeper, offers = Bookkeeper(menu.stored, id), Offers()
    keeper.require_member()
    box = keeper.book.cash_box
    labels = labels_of([each.person for each in box.balances])

    def pay(payer: Person, payee: Person, cents: int) -> None:
        text = _("Has {payer} paid {payee} {amount}?")
        text = text.format(payer=payer.name, payee=payee.name, amount=money(cents))
        menu.confirm("paid", text, lambda: _tell(menu, keeper.pay(payer, payee, cents)))

    def ask_amount(payer: Person, payee: Person) -> None:
        question = _("How much? For example {example}.").format(example=money(420))
        menu.ask_line(_("Cash box"), question, lambda text: pay(payer, payee, read_amount(text)))

    def ask_payee(payer: Person) -> None:
        others = [each for each in keeper.people if each != payer]
        ask_person(menu, _("Who has got the money?"), others, partial(ask_amount, payer))

    for number, (payer, payee, cents) in enumerate(box.payments, 1):
        text = _("{payer} pays {payee} {amount}")
        label = text.format(payer=labels[payer.id], payee=labels[payee.id], amount=money(cents))
        offers.add(
            f"pay {number}", label, partial(pay, payer, payee, cents), note=_("mark as paid")
        )
    other = partial(ask_person, menu, _("Who has paid?"), keeper.people, ask_payee)
    offers.add("other", _("Another payment"), other)
    show = partial(menu.show_text, _("Cash box"), list(cash_lines(box)))
    offers.add("balances", _("Everyone's balance"), show)
    lines = [] if box.payments else [_("Nobody owes anything.")]
    lines += filter(None, wording.gap_lines(keeper))
    if count := sum(not each.counts for each in keeper.matters):
        lines.append(_("Waiting, and not counted here: {count}.").format(count=count))
    return list_page(_("Cash box"), offers, lines).showing(podium=balances_grid(box))


def _tell(menu: Menu, waiting: Matter | None) -> None:
    menu.say(wording.tell_outcome(waiting))


def _waiting_page(id: str, menu: Menu) -> MenuPage:
    keeper, offers = Bookkeeper(menu.stored, id), Offers()

    def answer(matter: Matter, agrees: bool) -> None:
        left = keeper.answer(matter, agrees=agrees)
        menu.say(wording.tell_outcome(left) if agrees else _("Your no is noted."))

    def take_up(matter: Matter) -> None:
        told = f"{wording.tell_matter(matter)} {wording.tell_missing(matter)}"
        if matter.may_answer:
            menu.ask_yes_or_no("agree", wording.ask_matter(matter), partial(answer, matter))
        elif matter.is_own and not matter.counts:
            question = f"{told} {_('Withdraw it?')}"
            menu.confirm("withdraw", question, partial(answer, matter, False))
        else:
            menu.show_text(_("What is waiting"), [told])

    for matter in sorted(keeper.matters, key=lambda each: (not each.is_due, each.counts)):
        note = _("for you to answer") if matter.is_due else ""
        offers.add(matter.id, wording.matter_in_short(matter), partial(take_up, matter), note=note)
    return list_page(_("What is waiting"), offers, [] if keeper.matters else [_("Nothing.")])


def _entries_page(id: str | None, menu: Menu) -> MenuPage:
    book, offers = Bookkeeper(menu.stored, id).book, Offers()
    for target, text in wording.entries_in(book):
        note = wording.tell_struck(book.struck[target])
        offers.add(target, text, menu.link(_parts_page(id, target, text)), note=note)
    if not offers.listed:
        raise Failure(_("No match is stored yet."))
    return list_page(_("Strike or restore"), offers)


def _parts_page(id: str | None, target: str, title: str) -> MakePage:
    def page(menu: Menu) -> MenuPage:
        keeper, offers = Bookkeeper(menu.stored, id), Offers()
        match, struck = keeper.book.entries.get(target), keeper.book.struck[target]
        parts = {WHOLE: ""}
        if match is not None and not match.is_paper:
            parts |= {
                Part(each.number, True): match.people[each.leaver].name for each in match.bookings
            }
            parts |= {
                Part(n): wording.tell_line(match, each) for n, each in enumerate(match.lines, 1)
            }

        def strike(part: Part) -> None:
            _tell(menu, keeper.strike(target, part, restores=part in struck))

        for part, note in parts.items():
            text = _("Restore {part}") if part in struck else _("Strike {part}")
            label = text.format(part=wording.tell_part(part))
            ask = partial(menu.confirm, "strike", f"{label}?", partial(strike, part))
            offers.add(f"strike {part.deal}{' charge' * part.is_charge}", label, ask, note=note)
        return list_page(_("Strike or restore"), offers, [title])

    return page


def _files_page(id: str, menu: Menu) -> MenuPage:
    def save() -> None:
        keeper, path = Bookkeeper(menu.stored, id), new_document(CIRCLE_SUFFIX[1:])
        since = date.today() - timedelta(FILE_REACH)
        matches = save_circle_file(menu.stored, keeper.circle, path, since)
        menu.say_saved(path, wording.tell_file_saved(path, matches))

    offers = Offers()
    _add_old_list_offer(offers, menu, id)
    note = _("for someone who has missed an evening")
    offers.add("save", _("Save the circle's file"), partial(menu.slowly, save), note=note)
    _add_file_offer(offers, menu)
    return list_page(_("Files"), offers)


def _add_file_offer(offers: Offers, menu: Menu) -> None:
    def add(menu: Menu, path: Path) -> None:
        menu.say(import_circle_file(menu.stored, path))

    label = _("Add a circle's file")
    offers.add("add", label, partial(ask_file, menu, label, add), note=_("from another member"))
