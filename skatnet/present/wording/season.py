"""A season and a player's figures, as text."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from fractions import Fraction

from ...app.seasons import ChosenSeason
from ...language.i18n import _, decimal, ngettext
from ...language.terms import capitalised, game_name
from ...records.cash import CashBox, Money
from ...records.results import Person
from ...records.season import Account, Season, Stats, Tally, day_of, label_among
from .columns import columns

_MONTHS_SHOWN = 12


def money(cents: Fraction | int, sign: str = "") -> str:
    return decimal(float(cents) / 100, f"{sign}.2f")


def day_name(day: date) -> str:
    return day.strftime(_("%Y-%m-%d"))


def period(season: Season) -> str:
    first, last = (day_name(day_of(season.matches[end])) for end in (0, -1))
    return first if first == last else _("{first} to {last}").format(first=first, last=last)


def tell_no_match(chosen: ChosenSeason) -> str:
    if chosen.needs_bots:
        advice = _("There are some with bots: turn those on in the menu, or add --bots.")
        return f"{_('No match fits.')} {advice}"
    return _("No match fits.")


def season_title(season: Season, circle: str = "") -> str:
    return f"{circle or 'Skat'}, {period(season)}"


def season_lines(season: Season, settled_by: Money, circle: str = "") -> Iterator[str]:
    """For a messenger, which has no columns of equal width and only short lines."""
    count, deals = len(season.matches), sum(match.deals for match in season.matches)
    yield season_title(season, circle)
    matches = ngettext("{count} match", "{count} matches", count).format(count=count)
    yield f"{matches}, " + ngettext("{count} deal", "{count} deals", deals).format(count=deals)
    if on_paper := sum(match.is_paper for match in season.matches):
        yield _("With real cards: {count}").format(count=on_paper)
    if season.is_seeger_fabian:
        yield "Seeger-Fabian"
    for account in season.accounts:
        place = season.place_of(account)
        yield ""
        yield f"{place}. {season.label_of(account)}: {decimal(season.merit(account)[0], '+d')}"
        yield _("{won} won, {lost} lost").format(won=account.won, lost=account.lost)
        if season.is_seeger_fabian:
            yield _("Classic: {points}").format(points=account.points)
        else:
            yield f"Seeger-Fabian: {account.seeger_fabian}"
    yield from money_lines(season, settled_by)


def money_lines(season: Season, settled_by: Money) -> Iterator[str]:
    if settled_by is None or (isinstance(settled_by, CashBox) and settled_by.is_empty):
        return
    stake = settled_by.stake if isinstance(settled_by, CashBox) else settled_by
    for line in booking_lines(season, stake):
        yield from ("", line)
    yield ""
    if isinstance(settled_by, CashBox):
        yield from cash_lines(settled_by)
        return
    yield _("At {cents} ct a point:").format(cents=decimal(float(settled_by)))
    payments = season.payments(settled_by)
    yield from payment_lines((season.label_of(a), season.label_of(b), c) for a, b, c in payments)


def booking_lines(season: Season, stake: Fraction | None) -> Iterator[str]:
    """Without a stake, each is at its match's own."""
    for match, booking in season.bookings:
        own = match.wager.stake if match.wager else 0
        yield _("{day}: {player} left deal {number}, which counts {amount} for them.").format(
            day=day_name(day_of(match)),
            player=season.label_of(season.account_of(match.players[booking.leaver])),
            number=booking.number,
            amount=money(booking.leads[booking.leaver] * (own if stake is None else stake), "+"),
        )


def payment_lines(payments: Iterable[tuple[str, str, int]]) -> list[str]:
    text = _("{payer} pays {payee} {amount}")
    return [
        text.format(payer=payer, payee=payee, amount=money(cents))
        for payer, payee, cents in payments
    ] or [_("Nobody pays anything.")]


def cash_lines(box: CashBox) -> Iterator[str]:
    """With a period, this is its closing statement."""
    labels = labels_of([each.person for each in box.balances])
    yield _("Cash box: what is still open")
    for each in box.balances:
        parts = (_("carried over"), each.before), (_("played"), each.won)
        paid = _("paid") if each.paid > 0 else _("received"), each.paid
        yield f"{labels[each.person.id]}: {money(each.open, '+')}"
        if each.open != each.won:
            yield "  " + ", ".join(
                f"{part} {money(cents, '+')}" for part, cents in (*parts, paid) if cents
            )
    yield ""
    yield from payment_lines((labels[a.id], labels[b.id], cents) for a, b, cents in box.payments)


def labels_of(people: Sequence[Person]) -> dict[str, str]:
    return {each.id: label_among(each.name, each.id, (p.name for p in people)) for each in people}


def stats_lines(season: Season, account: Account, stats: Stats) -> Iterator[str]:
    def row(label: str, tally: Tally, points: object = None) -> list[object]:
        games = tally.won + tally.lost
        share = f"{100 * tally.won / games:.0f} %" if games else "-"
        return [label, tally.won, tally.lost, share, tally.points if points is None else points]

    heading = ngettext(
        "{name}, {period}: {points} points in {deals} deal",
        "{name}, {period}: {points} points in {deals} deals",
        account.deals,
    )
    figures = {"points": account.points, "deals": account.deals}
    yield heading.format(name=season.label_of(account), period=period(season), **figures)
    yield ""
    rows: list[list[object]] = [["", _("Won"), _("Lost"), _("Share"), _("Points")]]
    rows += [row(capitalised(game_name(game)), tally) for game, tally in stats.games.items()]
    if stats.unnamed != Tally():
        rows.append(row(_("Game not noted"), stats.unnamed))
    rows.append(row(_("Of these, Hand"), stats.hand))
    if stats.kontra != Tally():
        rows.append(row(_("Of these, with Kontra"), stats.kontra))
    rows.append(row(_("In defence"), stats.defence, ""))
    if stats.ramsch != Tally():
        rows.append(row("Ramsch", stats.ramsch))
    yield from columns(rows, left=(0,))
    yield ""
    yield _("Overbid: {count}").format(count=stats.overbids)
    yield ""
    form: list[list[object]] = [[_("Month"), _("Deals"), _("Points"), _("Per deal")]]
    for month, each in list(stats.form.items())[-_MONTHS_SHOWN:]:
        form.append([month, each.deals, each.points, decimal(each.points / each.deals, "+.1f")])
    yield from columns(form, left=(0,))
