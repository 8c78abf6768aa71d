"""A circle as text: its terms, its entries, and the questions that its members are asked."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from ...app.bookkeeper import Bookkeeper
from ...app.circles import needs_newer_version, table_of
from ...app.links import TabletSite
from ...app.seasons import ChosenSeason
from ...app.settings import SETTINGS, describe_settings
from ...base.safe_text import safe
from ...language.i18n import _, decimal, ngettext
from ...ledger.signing import is_ranked, seats_allowed
from ...records.cash import Paid
from ...records.circle.book import WHOLE, Book, Part
from ...records.circle.matters import Matter
from ...records.circle.signing import stake_in
from ...records.results import MatchResult, SheetLine
from ...records.season import day_of
from ...wire.codec import MAX_SEATS
from ...wire.notes import (
    Admission,
    CircleLabel,
    Founding,
    Payment,
    Removal,
    SamePerson,
    Sheet,
    Stakes,
    Strike,
    Terms,
)
from ...wire.statements import Settings
from .season import day_name, money, season_lines

_MOST_WAITING_SHOWN = 10


def tell_stakes(stakes: Stakes) -> str:
    if not stakes.cents:
        return _("not for money")
    stake = _("{cents} ct a point").format(cents=decimal(float(stake_in(stakes))))
    cap = _("at most {amount} an evening").format(amount=money(stakes.cap))
    return f"{stake}, {cap}" if stakes.cap else stake


def tell_table(terms: Terms) -> str:
    if needs_newer_version(terms):
        return _("with a rule that only a newer skatnet knows")
    table = table_of(terms)
    table = replace(table, ranked=is_ranked(table, ()))
    players = usual_players(table)
    seats = [SETTINGS["seats"].phrase(players, 0)] if players == MAX_SEATS else []
    return ", ".join([*seats, *describe_settings(table, players).values()])


def _tell_site(terms: Terms) -> str:
    if (site := TabletSite.stored(terms.site)) is None:
        return _("no site for tablets")
    return _("tablets play at {site}, with the relay {relay}").format(
        site=site.address, relay=site.relay
    )


def _warn_of_site(terms: Terms, old: Terms | None) -> list[str]:
    """Whoever signs it sends their friends there."""
    site = TabletSite.stored(terms.site)
    if site is None or (old is not None and old.site == terms.site):
        return []
    text = _("Whoever runs {site} could see the cards of those who play there.")
    return [text.format(site=site.address)]


def usual_players(table: Settings) -> int:
    """For saying how many deals a match has."""
    return MAX_SEATS if seats_allowed(table) == MAX_SEATS else 3


def _tell_changes(old: Terms, new: Terms) -> str:
    """Among a dozen rules, nobody would spot the one that differs."""
    changes = [tell_stakes(new.stakes)] if new.stakes != old.stakes else []
    if new.site != old.site:
        changes.append(_tell_site(new))
    if needs_newer_version(old) or needs_newer_version(new):
        return "; ".join([*changes, tell_table(new)] if new.table != old.table else changes)
    before, after = table_of(old), table_of(new)
    seats = seats_allowed(after)
    said = {"seats", *describe_settings(before, 0), *describe_settings(after, 0)}
    for key, setting in SETTINGS.items():
        value = setting.value(seats, after)
        is_moot = key == "bock_after" and not value  # it has gone with Bock
        if key in said and value != setting.value(seats_allowed(before), before) and not is_moot:
            changes.append(setting.phrase(value, usual_players(after)))
    return "; ".join(changes)


def tell_label(label: CircleLabel) -> str:
    text = _("This table plays for the list of {circle}: {stakes}.")
    if label.circle is None:
        text = _("START founds the circle {circle}, with a common list for all of you: {stakes}.")
    return text.format(circle=label.name, stakes=tell_stakes(label.stakes))


def tell_entry(match: MatchResult) -> str:
    totals = ", ".join(f"{player.person.name} {player.total}" for player in match.players)
    mark = f" ({_('real cards')})" if match.is_paper else ""
    return f"{day_name(day_of(match))}{mark}: {totals}"


def tell_line(match: MatchResult, line: SheetLine) -> str:
    scores = zip(match.people, line.points, strict=True)
    return ", ".join(f"{who.name} {points:+}" for who, points in scores if points) or _("passed in")


def tell_paid(paid: Paid) -> str:
    return _("{day}: {payer} has paid {payee} {amount}").format(
        day=day_name(paid.day),
        payer=paid.payer.name,
        payee=paid.payee.name,
        amount=money(paid.cents),
    )


def tell_part(part: Part) -> str:
    if part == WHOLE:
        return _("the whole entry")
    text = _("the charge for leaving deal {number}") if part.is_charge else _("deal {number}")
    return text.format(number=part.deal)


def tell_struck(parts: set[Part]) -> str:
    listed = ", ".join(map(tell_part, sorted(parts)))
    return _("struck: {parts}").format(parts=listed) if parts else ""


def entries_in(book: Book) -> list[tuple[str, str]]:
    """Each match, evening and payment with its id, the latest first."""
    dated: list[tuple[date, int, str, str]] = [
        *((day_of(each), each.started, id, tell_entry(each)) for id, each in book.entries.items()),
        *((each.day, 2**40, id, tell_paid(each)) for id, each in book.payments.items()),
    ]
    return [(id, text) for _day, _time, id, text in sorted(dated, reverse=True)]


def tell_matter(matter: Matter) -> str:
    """What has been proposed, and what it would cost the reader."""
    names = dict(zip(("name", "other"), (each.name for each in matter.people), strict=False))
    facts = {"writer": matter.writer, "circle": matter.circle_name, **names}
    match body := matter.body:
        case Founding():
            text = _("{writer} proposes a common list, {circle}, for {members}: {stakes}.")
            members = ", ".join(each.name for each in body.members)
            told = text.format(members=members, stakes=tell_stakes(body.terms.stakes), **facts)
            if matter.matches:
                text = _("It begins with what you have played on {day}.")
                told += " " + text.format(day=day_name(min(map(day_of, matter.matches))))
            told = " ".join([told, *_warn_of_site(body.terms, None)])
        case Terms():
            text = _("{writer} proposes new terms for {circle}: {stakes}; {table}.")
            told = text.format(stakes=tell_stakes(body.stakes), table=tell_table(body), **facts)
            if matter.old_terms and (changes := _tell_changes(matter.old_terms, body)):
                text = _("{writer} proposes new terms for {circle}: {changes}. The rest stays.")
                told = text.format(changes=changes, **facts)
            told = " ".join([told, *_warn_of_site(body, matter.old_terms)])
        case Admission():
            text = _("{writer} proposes {name} as a member of {circle}.")
            if matter.people[0].id == matter.reader:
                text = _("{writer} invites you to be a member of {circle}.")
            told = text.format(**facts)
        case Removal():
            told = _("{writer} proposes that {name} is no longer a member of {circle}.")
            told = told.format(**facts)
        case SamePerson():
            return _tell_same(matter, body).format(amount=money(matter.after or 0, "+"), **facts)
        case Payment():
            text = _("{writer} has noted for {circle} that {name} has paid {other} {amount}.")
            if matter.people[1].id == matter.reader:
                text = _("{writer} has noted for {circle} that {name} has paid you {amount}.")
            told = text.format(amount=money(body.cents), **facts)
        case Strike():
            text = _("{writer} wants to strike from the list of {circle}: {what}.")
            if body.restores:
                text = _("{writer} wants this to count for {circle} again: {what}.")
            told = text.format(what=_tell_target(matter, body), **facts)
        case Sheet():
            told = _tell_sheets(matter, body)
    return " ".join(filter(None, [told, _tell_cost(matter)]))


def _tell_same(matter: Matter, same: SamePerson) -> str:
    if same.is_lost:
        return _("{name} has lost a computer. {writer} proposes that it signs no more in {circle}.")
    if same.other.key is not None and matter.people[1].id == matter.reader:
        if matter.after:
            return _("{writer} says that you are {name} of {circle}, whose balance is {amount}.")
        return _("{writer} says that you are {name} of {circle}.")
    if same.person.key and same.other.key:
        return _("{writer} says that {other}, on another computer, is {name} of {circle}.")
    return _("{writer} says that {other} is the {name} in the list of {circle}.")


def _tell_target(matter: Matter, strike: Strike) -> str:
    if matter.paid is not None:
        return tell_paid(matter.paid)
    if not matter.matches:
        return _("an evening with real cards or a payment of yours (ask which)")
    part, entry = Part(strike.deal, strike.is_charge), tell_entry(matter.matches[0])
    return entry if part == WHOLE else f"{tell_part(part)}, {entry}"


def _tell_sheets(matter: Matter, sheet: Sheet) -> str:
    first, last = (day_name(day_of(matter.matches[end])) for end in (0, -1))
    if len(matter.matches) > 1:
        points = sum(
            p.total for m in matter.matches for p in m.players if p.person.id == matter.reader
        )
        text = _(
            "{writer} has brought {count} evenings into the list of {circle}, from {first} to "
            "{last}. Your points in them: {points}."
        )
        figures = {"count": len(matter.matches), "first": first, "last": last, "points": points}
        return text.format(writer=matter.writer, circle=matter.circle_name, **figures)
    text = _("{writer} has entered the list of {day} for {circle}: {totals}.")
    if sheet.replaces is not None:
        text = _("{writer} has corrected the list of {day} for {circle}: {totals}.")
    totals = ", ".join(f"{each.person.name} {each.total}" for each in matter.matches[0].players)
    return text.format(writer=matter.writer, day=first, circle=matter.circle_name, totals=totals)


def _tell_cost(matter: Matter) -> str:
    before, after, parts = matter.before, matter.after, []
    for day in sorted({*map(day_of, matter.replaced)} - {*map(day_of, matter.matches)})[:3]:
        parts.append(_("It takes the place of the list of {day}.").format(day=day_name(day)))
    if matter.has_twin and not matter.counts:
        payment = _("Such a payment is in the list already.")
        evening = _("Something else has been entered for that day already.")
        parts.append(payment if isinstance(matter.body, Payment) else evening)
    if before is not None and after is not None and before != after:
        text = _("For you that makes {after} instead of {before}.")
        parts.append(text.format(after=money(after, "+"), before=money(before, "+")))
    elif after and before is None:
        text = _("You get {amount}.") if after > 0 else _("You pay {amount}.")
        parts.append(text.format(amount=money(abs(after))))
    return " ".join(parts)


def matter_in_short(matter: Matter) -> str:
    """For a row in a list."""
    body = matter.body
    people = matter.people if matter.paid is None else (matter.paid.payer, matter.paid.payee)
    names = ", ".join(dict.fromkeys(each.name for each in people))
    days = " – ".join(
        dict.fromkeys(day_name(day_of(m)) for m in matter.matches[:1] + matter.matches[-1:])
    )
    is_lost = isinstance(body, SamePerson) and body.is_lost
    kinds: dict[type, str] = {
        Founding: _("Founding"),
        Terms: _("New terms"),
        Admission: _("New member"),
        Removal: _("End of a membership"),
        SamePerson: _("Lost computer") if is_lost else _("One person"),
        Payment: _("Payment"),
        Strike: _("Restoring") if isinstance(body, Strike) and body.restores else _("Striking"),
        Sheet: _("Real cards"),
    }
    about = days or names
    return f"{kinds[type(body)]} ({about})" if about else kinds[type(body)]


def ask_matter(matter: Matter) -> str:
    is_fact = isinstance(matter.body, Sheet | Payment | SamePerson)
    question = _("Is that right?") if is_fact else _("Do you agree?")
    if matter.has_twin and not matter.counts and len(matter.notes) == 1:
        question = _("Is this a second one, which counts as well?")
    return " ".join([tell_matter(matter), *_tell_objectors(matter), question])


def _tell_objectors(matter: Matter) -> list[str]:
    names = ", ".join(matter.objectors)
    return [_("Against it: {names}.").format(names=names)] if names else []


def tell_missing(matter: Matter) -> str:
    parts = [_("It counts.")] if matter.counts else []
    if matter.missing:
        parts.append(_("No answer yet from: {names}.").format(names=", ".join(matter.missing)))
    parts += _tell_objectors(matter)
    if matter.is_for_other_key:
        parts.append(_("You can answer it only on your other computer."))
    return " ".join(parts) or _("Too few members are left to agree to it.")


def tell_outcome(waiting: Matter | None) -> str:
    """Of a proposal or an answer."""
    if waiting is None or waiting.counts:
        return _("Done. It counts.")
    return f"{_('Noted. The others are asked at your next table.')} {tell_missing(waiting)}"


def waiting_lines(matters: Sequence[Matter], *, with_ids: bool = False) -> Iterator[str]:
    groups = (
        (_("Waiting, and not in the list yet:"), [each for each in matters if not each.counts]),
        (_("In the list, but not confirmed by all:"), [each for each in matters if each.counts]),
    )
    for heading, group in groups:
        shown = group if with_ids else group[-_MOST_WAITING_SHOWN:]
        yield from ("", heading) if group else ()
        for each in shown:
            yield f"{each.id[:6] if with_ids else '-'} {tell_matter(each)} {tell_missing(each)}"
        if earlier := len(group) - len(shown):
            yield ngettext("and {count} earlier one", "and {count} earlier ones", earlier).format(
                count=earlier
            )


def gap_lines(keeper: Bookkeeper) -> Iterator[str]:
    if keeper.book.is_incomplete:
        yield ""
        yield _("This is not right yet: earlier matches come at your next table with a member.")


def list_lines(chosen: ChosenSeason) -> Iterator[str]:
    if chosen.season.matches:
        yield from season_lines(chosen.season, chosen.money, chosen.keeper.name)
    yield from gap_lines(chosen.keeper)
    yield from waiting_lines(chosen.keeper.matters)


def circle_lines(keeper: Bookkeeper) -> Iterator[str]:
    circle = keeper.circle
    if not circle.is_founded:
        yield _("Not founded yet.")
        return
    members = [each for each in circle.roll.people if each.is_member]
    by_name_only = _("{name} (no skatnet yet)")
    names = (each.name if each.keys else by_name_only.format(name=each.name) for each in members)
    yield _("Members: {names}").format(names=", ".join(names) or "-")
    yield _("Stake: {stakes}").format(stakes=tell_stakes(circle.roll.terms.stakes))
    yield _("Table: {table}").format(table=tell_table(circle.roll.terms))
    if keeper.site is not None:
        yield _("Site for tablets: {site}").format(site=keeper.site)
    if not circle.roll.is_voice(keeper.identity.key):
        yield _("You are not a member.")


def tell_no_circle() -> str:
    return _(
        "You have no circle yet. After a match with friends, the final table offers to found one."
    )


def tell_founded(name: str) -> str:
    text = _("{circle} is founded. When the others come to your table, you are asked about each.")
    return text.format(circle=name)


def tell_file_saved(path: Path, matches: int) -> str:
    text = _("Saved as {path}, with the whole list and the latest matches ({count}).")
    return f"{text.format(path=safe(str(path)), count=matches)} {_('Send it to members only.')}"
