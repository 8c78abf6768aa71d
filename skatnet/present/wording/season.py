"""A season and a player's figures, as text."""

from collections.abc import Iterator
from datetime import date
from fractions import Fraction

from ...app.seasons import ChosenSeason
from ...language.i18n import _, decimal, ngettext
from ...language.terms import capitalised, game_name
from ...records.season import Account, Season, Stats, Tally, day_of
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


def season_lines(season: Season, stake: Fraction | None) -> Iterator[str]:
    """For a messenger, which has no columns of equal width and only short lines."""
    count, deals = len(season.matches), sum(match.deals for match in season.matches)
    yield _("Skat, {period}").format(period=period(season))
    size = ngettext("{count} match, {deals} deals", "{count} matches, {deals} deals", count)
    yield size.format(count=count, deals=deals)
    if season.is_seeger_fabian:
        yield "Seeger-Fabian"
    accounts = season.accounts
    for account in accounts:
        place = 1 + sum(season.merit(other) > season.merit(account) for other in accounts)
        yield ""
        yield f"{place}. {season.label_of(account)}: {season.merit(account)[0]:+}"
        yield _("{won} won, {lost} lost").format(won=account.won, lost=account.lost)
        if season.is_seeger_fabian:
            yield _("Classic: {points}").format(points=account.points)
        else:
            yield f"Seeger-Fabian: {account.seeger_fabian}"
    if stake is not None:
        for line in booking_lines(season, stake):
            yield from ("", line)
        yield ""
        yield _("At {cents} ct a point:").format(cents=decimal(float(stake)))
        yield from payment_lines(season, stake)


def booking_lines(season: Season, stake: Fraction) -> Iterator[str]:
    for match, booking in season.bookings:
        yield _("{day}: {player} left deal {number}, which counts {amount} for them.").format(
            day=day_name(day_of(match)),
            player=season.label_of(season.account_of(match.players[booking.leaver])),
            number=booking.number,
            amount=money(booking.leads[booking.leaver] * stake, "+"),
        )


def payment_lines(season: Season, stake: Fraction) -> list[str]:
    text = _("{payer} pays {payee} {amount}")
    return [
        text.format(payer=season.label_of(payer), payee=season.label_of(payee), amount=money(cents))
        for payer, payee, cents in season.payments(stake)
    ] or [_("Nobody pays anything.")]


def stats_lines(season: Season, account: Account, stats: Stats) -> Iterator[str]:
    def row(label: str, tally: Tally, points: object = None) -> list[object]:
        games = tally.won + tally.lost
        share = f"{100 * tally.won / games:.0f} %" if games else "-"
        return [label, tally.won, tally.lost, share, tally.points if points is None else points]

    heading = _("{name}, {period}: {points} points in {deals} deals")
    figures = {"points": account.points, "deals": account.deals}
    yield heading.format(name=season.label_of(account), period=period(season), **figures)
    yield ""
    rows: list[list[object]] = [["", _("Won"), _("Lost"), _("Share"), _("Points")]]
    rows += [row(capitalised(game_name(game)), tally) for game, tally in stats.games.items()]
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
