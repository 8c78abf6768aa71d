"""A season as a spreadsheet: the standings with a chart, and every deal as a club lists it."""

import io
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..app.documents import cannot_write
from ..base.errors import Failure
from ..base.safe_text import safe
from ..language.i18n import _, pgettext
from ..language.terms import capitalised, game_name
from ..records.cash import CashBox, Money, cents_won
from ..records.paper import cap_shown, ramsch_points, ramsch_value
from ..records.results import MatchResult, SheetLine
from ..records.season import Account, Season, day_of
from ..rules import Contract, Level, RuleSet
from ..rules.scoring import TOTAL_POINTS
from ..store.files import write_new
from .wording.season import money_lines, season_title

_MARKS = (*(level.name for level in Level if level is not Level.GAME), "KONTRA", "RE", "BOCK")
_MOST_LINES_IN_CHART = 12
_RIGHT: dict[str, object] = {"align": "right"}
"""As numbers stand. Text on the left would seem to belong to the column before."""
_HEADING = _RIGHT | {"bold": True, "bottom": 1, "text_wrap": True}


def save_workbook(path: Path, season: Season, money: Money, circle: str = "") -> None:
    """Raises `Failure`."""
    if not season.matches:
        raise Failure(_("{path} was not written.").format(path=safe(str(path))))
    try:
        write_new(path, workbook(season, money, circle))
    except OSError as error:
        raise cannot_write(path, error) from None


def workbook(season: Season, money: Money, circle: str = "") -> bytes:
    """Raises `OSError` if there is no room for temporary files."""
    from xlsxwriter import Workbook  # it takes a while to load
    from xlsxwriter.exceptions import FileCreateError

    # Whatever a name looks like, it must stay text.
    as_text = dict.fromkeys(("strings_to_formulas", "strings_to_urls", "strings_to_numbers"), False)
    options = {**as_text, "default_date_format": _("yyyy-mm-dd")}
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        # Each row goes to disk when the next begins, so rows must be written in order.
        book = Workbook(data := io.BytesIO(), options | {"constant_memory": True, "tmpdir": folder})
        standings, sheet = book.add_worksheet(_("Season")), book.add_worksheet(_("Score sheet"))
        _write(standings, 0, [season_title(season, circle)])
        rows = _write_standings(book, standings, season, money)
        _write_deals(book, sheet, season)
        if deals := sum(len(match.scored) for match in season.matches):
            first = len(_heading())
            columns = range(first, first + min(len(season.accounts), _MOST_LINES_IN_CHART))
            standings.insert_chart(rows + 1, 0, _chart(book, sheet.name, columns, deals))
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None
    return data.getvalue()


def _write_deals(book: Any, sheet: Any, season: Season) -> None:
    heading, names = _heading(), list(map(season.label_of, season.accounts))
    sheet.freeze_panes(1, 0)
    sheet.set_column(0, len(heading) + len(names), 11, book.add_format(_RIGHT))
    note = heading.index(_("Note"))
    sheet.set_column(note, note, 22, book.add_format(_RIGHT | {"text_wrap": True}))
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    _write(sheet, 0, [*heading, *names], book.add_format(_HEADING))
    for number, cells in enumerate(_deals(season), 1):
        _write(sheet, number, cells)


def _write(sheet: Any, row: int, cells: Sequence[object], style: object = None) -> None:
    """`write` alone would take a name such as {=A1} for a formula, whatever the options say."""
    for column, cell in enumerate(cells):
        (sheet.write_string if isinstance(cell, str) else sheet.write)(row, column, cell, style)


def _write_standings(book: Any, sheet: Any, season: Season, money: Money) -> int:
    """Returns the first free row."""
    heading = [
        _("Player"),
        _("Matches"),
        _("Deals"),
        _("Won"),
        _("Lost"),
        _("Points"),
        "Seeger-Fabian",
    ]
    balance = [] if money is None else [_("Balance")]
    if isinstance(money, CashBox):
        balance = list(
            map(capitalised, (_("carried over"), _("played"), _("paid"), pgettext("money", "open")))
        )
    _write(sheet, 2, heading + balance, book.add_format(_HEADING))
    _write(sheet, 2, heading[:1], book.add_format(_HEADING | {"align": "left"}))
    cash = book.add_format({"num_format": "0.00"})
    for row, each in enumerate(season.accounts, 3):
        counts = each.matches, each.deals, each.won, each.lost, each.points, each.seeger_fabian
        _write(sheet, row, [season.label_of(each), *counts])
        for column, cents in enumerate(_cents_of(each, money), len(heading)):
            sheet.write_number(row, column, float(cents / 100), cash)
    payments = list(filter(None, money_lines(season, money)))
    for row, line in enumerate(payments, 4 + len(season.accounts)):
        _write(sheet, row, [line])
    sheet.set_column(0, 0, 22)
    sheet.set_column(1, len(heading) + len(balance), 14)
    sheet.fit_to_pages(1, 0)
    return 4 + len(season.accounts) + len(payments)


def _cents_of(account: Account, money: Money) -> Sequence[Fraction | int]:
    if isinstance(money, CashBox):
        own = money.balance_of(account.id)
        return () if own is None else (own.before, own.won, own.paid, own.open)
    return () if money is None else (cents_won(account, money),)


def _heading() -> list[str]:
    announced = {"SCHNEIDER_ANNOUNCED": _("Schneider announced")}
    announced |= {"SCHWARZ_ANNOUNCED": _("Schwarz announced")}
    marks = [announced.get(mark, mark.capitalize()) for mark in _MARKS]
    game = [_("Game"), _("Base value"), _("With"), _("Without"), *marks, _("Note")]
    return [_("Date"), _("No."), _("Player"), *game, _("Won"), _("Lost")]


def _deals(season: Season) -> Iterator[list[object]]:
    """Each with everyone's total so far."""
    totals = dict.fromkeys(season.accounts, 0)
    for match in season.matches:
        accounts, cap = list(map(season.account_of, match.players)), cap_shown(match.lines)
        for number, line in enumerate(match.scored, 1):
            for account, points in zip(accounts, line.points, strict=True):
                totals[account] += points
            yield [day_of(match), number, *_game(match, line, cap), *totals.values()]


def _game(match: MatchResult, line: SheetLine, cap: int) -> list[object]:
    is_capped = bool(line.variant_name) and 0 < cap == ramsch_value(line)
    marked = {*line.levels, *["KONTRA", "RE"][: line.kontra]}
    if line.bock:
        marked.add("BOCK")
    names = [each.person.name if match.is_paper else each.name for each in match.players]
    scorers = [names[seat] for seat, points in enumerate(line.points) if points]
    won, lost = max(line.points), min(line.points)
    game: list[object] = [_("passed in"), None, None, None]
    if line is match.lump:
        game[0], scorers, won, lost = _("totals"), [], 0, 0
    elif line.variant_name:
        game[:2] = "Durchmarsch" if won else line.variant_name, ramsch_points(line)
        if is_capped:
            game[1] = TOTAL_POINTS if won else None
    elif not line.contract:
        game[0] = None if scorers else game[0]
    else:
        contract = Contract.parse(line.contract)
        if contract.hand:
            marked.add("HAND")
        if contract.ouvert:
            marked.add("OUVERT")
        if contract.spitze:
            marked.add("SPITZE")
        base = contract.game.base(RuleSet.TOURNAMENT)  # a line does not name its rules
        game = [capitalised(game_name(contract.game)), contract.null_value or base]
        game += [max(run, 0) or None for run in (line.matadors, -line.matadors)]
    marks = ["x" if mark in marked else None for mark in _MARKS]
    return [
        ", ".join(scorers) or None,
        *game,
        *marks,
        _note(match, line, is_capped=is_capped),
        won or None,
        lost or None,
    ]


def _note(match: MatchResult, line: SheetLine, *, is_capped: bool) -> str | None:
    """Whatever else it takes to work the score out, and whether it is only agreed."""
    notes = [_("real cards")] if match.is_paper else []
    if line.overbid_at:
        notes.append(_("overbid at {bid}").format(bid=line.overbid_at))
    if line.jungfrau:
        notes.append("Jungfrau")
    notes += [_("pushed unseen")] * line.unseen_pushes
    if is_capped:
        notes.append(_("capped at {value}").format(value=ramsch_value(line)))
    return ", ".join(notes) or None


def _chart(book: Any, sheet: str, columns: range, deals: int) -> object:
    chart = book.add_chart({"type": "line"})
    for column in columns:
        chart.add_series({"name": [sheet, 0, column], "values": [sheet, 1, column, deals, column]})
    chart.set_x_axis({"name": _("Deals"), "label_position": "low"})
    chart.set_y_axis({"name": _("Points")})
    chart.set_size({"width": 820, "height": 400})
    return chart
