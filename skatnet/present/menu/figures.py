"""A season and a cash box as tables and a chart."""

from itertools import accumulate, groupby

from ...app.seasons import ChosenSeason
from ...language.i18n import _, decimal
from ...records.cash import CashBox
from ...records.season import Season, day_of
from ..page import Curve, Grid, Line, Tone
from ..wording.season import labels_of, money, season_title

_MOST_CURVES = 8


def standings_grid(chosen: ChosenSeason) -> Grid:
    season, rows = chosen.season, []
    for account in season.accounts:
        name = f"{season.place_of(account)}. {season.label_of(account)}"
        points = Line(decimal(season.merit(account)[0], "+d"), Tone.STRONG)
        games = Line(f"{account.won} : {account.lost}")
        rows.append((Line(name), points, games, Line(str(account.deals))))
    heading = _("Player"), _("Points"), _("won : lost"), _("Deals")
    return Grid(season_title(season, chosen.keeper.name), heading, tuple(rows))


def season_chart(season: Season) -> tuple[Curve, ...]:
    """The points after each evening, of those who have played most."""
    by_day = groupby(season.matches, key=day_of)
    evenings = [season.points_in(list(matches)) for _day, matches in by_day]
    regulars = sorted(season.accounts, key=lambda each: -each.deals)[:_MOST_CURVES]
    return tuple(
        Curve(season.label_of(each), (0, *accumulate(points[each] for points in evenings)))
        for each in season.accounts
        if each in regulars
    )


def balances_grid(box: CashBox) -> Grid:
    labels = labels_of([each.person for each in box.balances])
    rows = (
        (
            Line(labels[each.person.id]),
            Line(money(each.won, "+")),
            Line(money(each.paid, "+")),
            Line(money(each.open, "+"), Tone.BAD if each.open < 0 else Tone.STRONG),
        )
        for each in box.balances
    )
    heading = _("Player"), _("played"), _("paid"), _("still open")
    return Grid(_("Everyone's balance"), heading, tuple(rows))
