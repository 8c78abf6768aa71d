"""All about a list with real cards that is not a deal: the players, the date and the rules."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ...app.arguments import read_name
from ...app.bookkeeper import Bookkeeper
from ...app.circles import circle_names
from ...app.dates import span_of
from ...app.settings import SETTINGS
from ...base.errors import Failure
from ...base.safe_text import looks_like, safe
from ...language.i18n import _
from ...language.terms import capitalised
from ...protocol import house_rules, with_house_rules
from ...records.draft_format import MAX_GAMES
from ...records.paper import FIRST_DAY, LAST_DAY, MAX_POINTS, Totals
from ...records.results import Person
from ...records.sheet import MAX_SEATED, MIN_SEATED
from ...rules import Scoring
from ...wire.statements import Settings
from ..page import TextField
from ..presenter import Offers
from ..wording.season import day_name
from ..wording.sheet import names_of
from .menu import Menu, MenuPage, list_page
from .sheet_desk import SheetDesk, digit_for, read_number
from .sheet_rules import ON_PAPER, RuleChoice, rules_note

People = tuple[Person, ...]


def more_page(desk: SheetDesk) -> MenuPage:
    sheet, offers = desk.sheet, Offers()
    seated = tuple(sheet.people[seat] for seat in sheet.seated)
    known = (*sheet.people, *desk.keeper.book.people)
    seating = partial(seating_page, desk.keeper.book, known, seated, partial(_reseat, desk))
    offers.add(
        "seating", _("Somebody comes or goes"), desk.menu.link(seating), note=names_of(seated)
    )
    offers.add("name", _("Correct a name"), desk.opening(_whose_name_page))
    offers.add("day", _("Date"), desk.opening(_day_page), note=day_name(sheet.day))
    offers.add("rules", _("House rules"), desk.opening(_rules_page), note=rules_note(sheet.rules))
    other = replace(sheet, scoring=Scoring(not sheet.scoring))
    offers.add(
        "scoring",
        _("Scoring"),
        partial(desk.change, other, capitalised(SETTINGS["scoring"].phrase(other.scoring, 0))),
        why_not=_("The circle's terms say how it scores.") if sheet.circle else None,
        note=SETTINGS["scoring"].phrase(sheet.scoring, 0),
    )
    note = _("if the deals were not written down")
    offers.add("totals", _("Only the totals"), desk.opening(_totals_page, ()), note=note)
    if circle_names(desk.menu.data_dir) and not sheet.replaces:
        note = safe(sheet.circle) or _("your own list")
        offers.add("circle", _("Counts for"), desk.opening(_circle_page), note=note)
    label = _("Throw the corrections away") if sheet.replaces else _("Throw this list away")
    offers.add("discard", label, partial(_ask_to_throw_away, desk, label))
    return list_page(desk.title, offers)


# The players


def seating_page(
    book: Bookkeeper, known: People, chosen: People, then: Callable[[People], object], menu: Menu
) -> MenuPage:
    """Picking somebody who is seated takes them off again."""
    people = {each.id: each for each in (*known, *chosen)}
    places = {each.id: place for place, each in enumerate(chosen, 1)}

    def show(seated: People) -> None:
        if len(seated) > max(MAX_SEATED, len(chosen)):
            raise Failure(_("At most five sit at a table. Pick a name again to take it off."))
        menu.instead(partial(seating_page, book, tuple(people.values()), seated, then))

    def add_typed(text: str) -> None:
        seated = {each.id: each for each in chosen}
        for name in filter(None, map(read_name, re.split("[,;]", text))):
            person = _called(name, book, (*seated.values(), *people.values()))
            seated[person.id] = person
        show(tuple(seated.values()))

    offers, fits = Offers(), MIN_SEATED <= len(chosen) <= MAX_SEATED
    why_not = None if fits else _("A table has three to five players.")
    offers.add("done", _("That is everyone"), partial(then, chosen), why_not=why_not)
    for id, person in people.items():
        others = tuple(each for each in chosen if each.id != id)
        action = partial(show, others if id in places else (*chosen, person))
        note = _("place {number}").format(number=places[id]) if id in places else ""
        offers.add(f"person {id}", person.name, action, note=note, is_on=id in places)
    digits = [offer.id for offer in offers.listed[:10]]
    offers.add_with_value("names", _("seat them"), add_typed)
    lines = [
        _("Who sits at the table? Pick them clockwise. To take somebody off, pick them again."),
        _("Seated: {players}").format(players=names_of(chosen) or "-"),
    ]
    entry = TextField("names", _("Or type names, with commas between them"))
    made = list_page(_("Real cards"), offers, lines, digits=digits, entry=entry)
    return MenuPage(replace(made.page, usual="done"), offers)


def _called(name: str, book: Bookkeeper, known: People) -> Person:
    same = (each for each in known if looks_like(each.name) == looks_like(name))
    return next(same, None) or book.person_called(name)


def _reseat(desk: SheetDesk, clockwise: People) -> None:
    desk.change(desk.sheet.seating(clockwise))


def dealer_page(desk: SheetDesk) -> MenuPage:
    offers = Offers()
    for number, seat in enumerate(desk.sheet.seated, 1):
        action = partial(desk.change, replace(desk.sheet, dealer=seat))
        offers.add(f"dealer {seat}", desk.name(seat), action, key=digit_for(number))
    return desk.asking(_("Who deals now?"), offers)


def _whose_name_page(desk: SheetDesk) -> MenuPage:
    offers = Offers()
    for seat, person in enumerate(desk.sheet.people):
        action = desk.opening(_name_page, seat)
        offers.add(f"player {seat}", person.name, action, key=digit_for(seat + 1))
    return desk.asking(_("Whose name is wrong?"), offers)


def _name_page(desk: SheetDesk, seat: int) -> MenuPage:
    people, book = desk.sheet.people, desk.keeper.book

    def answer(text: str) -> None:
        before, after = people[:seat], people[seat + 1 :]
        person = _called(read_name(text) or people[seat].name, book, before + after)
        if any(each.id == person.id for each in before + after):
            raise Failure(_("{player} is on this list already.").format(player=person.name))
        desk.change(replace(desk.sheet, people=(*before, person, *after)))

    question = _("Who has really played as {player}?").format(player=people[seat].name)
    return desk.asking_for_text(question, answer, people[seat].name)


# The rest


def _day_page(desk: SheetDesk) -> MenuPage:
    def answer(text: str) -> None:
        first, last = span_of(text)
        if first != last or not FIRST_DAY <= first <= LAST_DAY:
            raise Failure(_("Type one day, such as 24.12.2026 or yesterday."))
        desk.change(replace(desk.sheet, day=first))

    question = _("When was it played? For example 24.12.2026, Friday or yesterday.")
    return desk.asking_for_text(question, answer, day_name(desk.sheet.day))


def _rules_page(desk: SheetDesk) -> MenuPage:
    choice = RuleChoice(
        desk.title,
        lambda: with_house_rules(Settings(), desk.sheet.rules),
        lambda settings: desk.keeper.change(desk.sheet.under(house_rules(settings))),
        ON_PAPER,
    )
    return choice.page(desk.menu, _("The house rules hold for this whole list."))


def _totals_page(desk: SheetDesk, given: tuple[Totals, ...]) -> MenuPage:
    sheet = desk.sheet

    def answer(text: str) -> None:
        totals = (*given, _read_totals(text))
        if len(totals) < len(sheet.people):
            desk.opening(_totals_page, totals)()
        else:
            desk.change(replace(sheet, totals=totals if any(map(any, totals)) else ()))

    question = _(
        "{player}'s points, without Seeger-Fabian's extras. After them you may give the games "
        "won and lost: 312 8 2"
    )
    old = " ".join(map(str, sheet.totals[len(given)])) if sheet.totals else "0"
    return desk.asking_for_text(question.format(player=desk.name(len(given))), answer, old)


def _read_totals(text: str) -> Totals:
    points, *games = re.sub(r"^([-+−–]) ", r"\1", text).split()
    if len(games) not in (0, 2):
        raise Failure(_("Give the points alone, or the points, the games won and the games lost."))
    counts = (read_number(each.rstrip(","), range(MAX_GAMES + 1)) for each in games)
    return Totals(read_number(points.rstrip(","), range(-MAX_POINTS, MAX_POINTS + 1)), *counts)


def _circle_page(desk: SheetDesk) -> MenuPage:
    def move(circle: str | None) -> None:
        desk.menu.back_to(desk.home)
        desk.keeper.move_to(Bookkeeper(desk.menu.stored, circle))

    offers = Offers().add("own", capitalised(_("your own list")), partial(move, None))
    for name in circle_names(desk.menu.data_dir):
        offers.add(f"circle {name}", safe(name), partial(move, name))
    return list_page(desk.title, offers, [_("For which list does this evening count?")])


def _ask_to_throw_away(desk: SheetDesk, label: str) -> None:
    def answer(agreed: bool) -> None:
        if agreed:
            desk.menu.back_to(desk.home)
            desk.keeper.throw_away()
            desk.menu.back()

    desk.menu.ask_yes_or_no("discard", f"{label}? {_('That cannot be undone.')}", answer)
