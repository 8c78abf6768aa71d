"""The menu's pages for who belongs to a circle, who is who, and the circle's terms."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ...app.arguments import read_name
from ...app.bookkeeper import Bookkeeper
from ...app.circles import with_seats
from ...app.links import TabletSite
from ...app.seasons import read_amount, read_stake
from ...app.settings import HOUSE_SETTINGS, SETTINGS, changed
from ...base.errors import Failure
from ...language.i18n import _, decimal
from ...language.terms import capitalised
from ...ledger.signing import seats_allowed
from ...records.circle.matters import Matter
from ...records.circle.signing import stake_in, stakes_of
from ...records.results import Person, key_in
from ...records.season import day_of
from ...wire.codec import MAX_SEATS
from ...wire.statements import Settings
from ..presenter import Offers
from ..wording import circle as wording
from ..wording.season import day_name, money
from .menu import Menu, MenuPage, list_page
from .settings import offer_site
from .sheet_rules import RuleChoice


def members_page(id: str, menu: Menu) -> MenuPage:
    keeper, offers = Bookkeeper(menu.stored, id), Offers()
    members = [each.person for each in keeper.circle.roll.people if each.is_member]
    guests = [each for each in (*keeper.people, *keeper.strangers) if each not in members]

    def propose(question: str, change: Callable[[Person], Matter | None], person: Person) -> None:
        text = question.format(name=person.name, circle=keeper.name)
        menu.confirm("propose", text, lambda: menu.say(wording.tell_outcome(change(person))))

    admit = partial(propose, _("Propose {name} as a member of {circle}?"), keeper.admit)
    remove = partial(propose, _("Propose that {name} leaves {circle}?"), keeper.remove)
    for offer, label, people, then in (
        ("admit", _("Take a member in"), guests, admit),
        ("remove", _("End a membership"), members, remove),
    ):
        ask = partial(ask_person, menu, label, people, then, or_new=then is admit)
        offers.add(offer, label, ask)
    offers.add("same", _("Two are one person"), partial(same_person, menu, id))
    lost = partial(
        ask_person, menu, _("Whose computer is lost?"), members, partial(_lost, menu, id)
    )
    offers.add("lost", _("A computer is lost"), lost, note=_("so that it can sign no more"))
    offers.add("terms", _("Change the terms"), partial(_edit_terms, menu, keeper))
    return list_page(_("Members and terms"), offers, wording.circle_lines(keeper))


def ask_person(
    menu: Menu,
    title: str,
    people: Sequence[Person],
    then: Callable[[Person], object],
    *,
    or_new: bool = False,
) -> None:
    """Two of one name are told apart by when they last played, so that nobody needs a key."""

    def pick(person: Person) -> None:
        menu.back()
        then(person)

    def ask_name() -> None:
        menu.back()
        menu.ask_line(title, _("Their name:"), lambda name: then(Person.called(read_name(name))))

    last = {p.id: match for match in menu.stored.results() for p in match.people}
    offers = Offers()
    for person in people:
        note = "" if key_in(person.id) else _("no skatnet yet")
        if person.id in last:
            note = _("last played {day}").format(day=day_name(day_of(last[person.id])))
        offers.add(f"person {person.id}", person.name, partial(pick, person), note=note)
    if or_new:
        offers.add("new", _("Someone else"), ask_name, note=_("by name, until they have skatnet"))
    if not offers.listed:
        raise Failure(_("There is nobody to choose."))
    menu.open(lambda _menu: list_page(title, offers))


def same_person(menu: Menu, id: str | None) -> None:
    keeper = Bookkeeper(menu.stored, id)

    def confirm(person: Person, other: Person) -> None:
        text = _("Are {name} and {other} one person? That cannot be undone.")
        text = text.format(name=person.name, other=other.name)
        menu.confirm(
            "same", text, lambda: menu.say(wording.tell_outcome(keeper.same(person, other)))
        )

    def ask_other(person: Person) -> None:
        others = [each for each in (*keeper.people, *keeper.strangers) if each != person]
        title = _("Who is also {name}?").format(name=person.name)
        ask_person(menu, title, others, partial(confirm, person))

    ask_person(
        menu, _("Who is in the list twice? Pick the name that stays."), keeper.people, ask_other
    )


def _lost(menu: Menu, id: str, person: Person) -> None:
    keeper = Bookkeeper(menu.stored, id)
    owner = keeper.circle.roll.get(person.id)
    if owner is None or len(owner.keys) < 2:
        text = _(
            "First let {name} come to a member's table with the new computer, under that name."
        )
        raise Failure(text.format(name=person.name))

    def confirm(kept: Person) -> None:
        def propose() -> None:
            named = replace(kept, name=person.name)
            menu.say(wording.tell_outcome(keeper.same(person, named, is_lost=True)))

        text = _("Propose that from now on only this one signs for {name}: {computer}?")
        menu.confirm("lost", text.format(name=person.name, computer=kept.name), propose)

    def label(number: int, key: bytes) -> str:
        text = _("computer {number}").format(number=number)
        return f"{text} ({_('the one in front of you')})" if key == keeper.identity.key else text

    keys = [Person(key.hex(), label(number, key)) for number, key in enumerate(owner.keys, 1)]
    title = _("Which one does {name} still have? The newest is last.").format(name=person.name)
    ask_person(menu, title, keys, confirm)


def _edit_terms(menu: Menu, keeper: Bookkeeper) -> None:
    """Nothing is proposed until all the changes have been made."""
    stakes, settings, site = keeper.circle.roll.terms.stakes, keeper.settings, keeper.site

    def set_stake(text: str) -> None:
        nonlocal stakes
        stakes = stakes_of(read_stake(text or "0"), stakes.cap)

    def set_cap(text: str) -> None:
        nonlocal stakes
        stakes = replace(stakes, cap=read_amount(text or "0"))

    def set_site(named: TabletSite | None) -> None:
        nonlocal site
        site = named

    def keep(table: Settings) -> None:
        nonlocal settings
        settings = table

    def step(key: str) -> None:
        if key == "seats":
            keep(with_seats(settings, 4 if seats_allowed(settings) == MAX_SEATS else MAX_SEATS))
        else:
            text = SETTINGS[key].step(SETTINGS[key].value(0, settings), 1)
            keep(changed(0, settings, key, text)[1])

    def propose() -> None:
        waiting = keeper.change_terms(stakes, settings, site)
        menu.back()
        menu.say(wording.tell_outcome(waiting))

    def page(_menu: Menu) -> MenuPage:
        offers = Offers().add("propose", _("Propose these terms"), propose)
        label = _("Cents for each point")
        question = _("How many cents for each point? Leave it empty to play for no money.")
        note = decimal(float(stake_in(stakes)))
        offers.add("stake", label, partial(menu.ask_line, label, question, set_stake), note=note)
        label = _("Most to lose in an evening")
        question = _("For example {example}. Leave it empty for no limit.").format(
            example=money(1000)
        )
        note = money(stakes.cap) if stakes.cap else "-"
        offers.add("cap", label, partial(menu.ask_line, label, question, set_cap), note=note)
        seats, players = seats_allowed(settings), wording.usual_players(settings)
        for key, setting in SETTINGS.items():
            if key not in HOUSE_SETTINGS:
                label = setting.phrase(setting.value(seats, settings), players)
                offers.add(key, capitalised(label), partial(step, key))
        RuleChoice(_("Change the terms"), lambda: settings, keep).add_to(offers, menu)
        offer_site(offers, menu, site, set_site)
        about = _("Most of the members have to agree. Earlier evenings stay as they were.")
        return list_page(_("Change the terms"), offers, [about])

    menu.open(page)
