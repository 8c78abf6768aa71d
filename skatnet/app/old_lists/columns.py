"""The form with a column for each player, which holds each deal's value or running totals.

Most numbers are the score of no deal. So the list is read in both ways, and a reading is taken if
nearly all its deals could have happened and far fewer of the other's. Otherwise the player is
asked. The same test tells whether running totals begin again each evening.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...language.i18n import _
from ...records.paper import Totals
from ...rules import BID_VALUES, Position
from ...rules.scoring import TOTAL_POINTS
from .entries import UNDECLARED, ListedDeal, SeriesBook
from .findings import BadRow, ColumnKind, ListAnswers, ListFindings, RowDoubt, Unclear, quoted
from .names import ListNames
from .tables import ListRow, ListTable
from .words import is_passed, may_mean_a_number, number_in, whole_number

_WON = {value << doubled for value in BID_VALUES for doubled in range(4)}
_RAMSCH = range(TOTAL_POINTS // len(Position) + 1, TOTAL_POINTS + 1)
_SCORES = {
    *_WON,
    *(-2 * value for value in _WON),
    *(-points << doubled for points in _RAMSCH for doubled in range(6)),
}
_ONE_IN = 5
"""More misfits than one in so many rows are a round's own way of scoring, and not slips."""
_WON_LINE, _LOST_LINE = UNDECLARED._replace(won=True), UNDECLARED

Scores = dict[str, int]


class _Written(NamedTuple):
    table: ListTable
    row: ListRow
    numbers: Scores


@dataclass(slots=True)
class _ColumnReading:
    deals: list[tuple[_Written, Scores]] = field(default_factory=list)
    doubts: list[RowDoubt] = field(default_factory=list)
    wrong_sums: int = 0
    shows_presence: bool = True
    """A written 0 says that somebody was there."""

    @property
    def misfits(self) -> int:
        return self.wrong_sums + sum(not _could_happen(scores) for _row, scores in self.deals)

    def check_sum(self, written: _Written, *sums: Scores) -> None:
        if not any(_agrees(written.numbers, each) for each in sums):
            cause = _("This sum is not that of the rows above it. Only the rows are counted.")
            self.doubts.append(RowDoubt(written.row.place, cause))
            self.wrong_sums += 1


def read_columns(
    tables: Sequence[ListTable],
    answers: ListAnswers,
    book: SeriesBook,
    names: ListNames,
    findings: ListFindings,
) -> ColumnKind:
    """Raises `Failure`."""
    players = {table: _players_of(table, names, findings) for table in tables}
    rows = [each for table in tables for each in _numbers(table, players[table], findings)]
    findings.stop_at_faults()
    runs = list(_runs(rows))
    readings = {ColumnKind.VALUES: _as_values(runs), ColumnKind.TOTALS: _as_totals(runs)}
    reading = readings[kind := answers.columns or _evident(readings, answers)]
    findings.doubts += [*reading.doubts, *_odd_scores(reading)]
    with_gaps = {table for table, _row, numbers in rows if len(numbers) < len(players[table])}
    for (table, row, numbers), scores in reading.deals:
        series = book.of(table, row)
        series.add(_deal_of(scores))
        if reading.shows_presence and table in with_gaps:
            series.present |= dict.fromkeys(numbers)
    for series in book.all():
        if series.table in players:
            seats = players[series.table].values()
            series.present = {look: None for look in seats if look in series.present}
            series.named = list(seats)
            if len(series.deals) == 1 and len(series.deals[0].points) > 1:  # an evening in one row
                points = series.deals.pop().points
                series.totals = {look: Totals(each) for look, each in points.items()}
    return kind


def _players_of(table: ListTable, names: ListNames, findings: ListFindings) -> dict[int, str]:
    """By column."""
    players: dict[int, str] = {}
    for index in table.others:
        name = quoted(table.heading[index])
        texts = [text for text in table.filled(index) if not is_passed(text)]
        if list(map(number_in, texts[:3])) == [1, 2, 3]:  # the deals' numbers
            continue
        if not (all(map(may_mean_a_number, texts)) or table.holds_numbers(index)):
            cause = _("The column {name} holds words, so it is not taken for a player's.")
            findings.doubt(table.place, cause.format(name=name))
            continue
        try:
            if (look := names.look_of(table.heading[index], table.place)) in players.values():
                raise BadRow(_("Two columns are headed {name}.").format(name=name))
            players[index] = look
        except BadRow as fault:
            findings.fault(table.place, fault)
    if len(players) < 2:
        findings.fault(table.place, _("No column is headed “Player”, and none by a player's name."))
    for index in range(min(players, default=0), max(len(row.cells) for row in table.rows)):
        if index >= len(table.heading) or not table.heading[index]:
            for row in [row for row in table.rows if number_in(row[index])][:1]:
                cause = _("{text} stands in a column without a heading, which is not counted.")
                findings.doubt(row.place, cause.format(text=quoted(row[index])))
    return players


def _numbers(
    table: ListTable, players: dict[int, str], findings: ListFindings
) -> Iterator[_Written]:
    for row in table.rows:
        texts = {look: text for index, look in players.items() if (text := row[index])}
        try:
            numbers = {
                look: whole_number(text) or 0
                for look, text in texts.items()
                if not (is_passed(text) or (row.is_sum and number_in(text) is None))
            }
        except BadRow as cause:
            findings.fault(row.place, cause)
            continue
        if numbers or any(map(is_passed, row.cells)):
            yield _Written(table, row, numbers)


def _runs(rows: Iterable[_Written]) -> Iterator[list[_Written]]:
    """Rows after which totals could begin again. A sum is a run of its own."""
    run: list[_Written] = []
    for each in rows:
        if run and (each.row.follows_break or _key_of(each) != _key_of(run[0])):
            yield run
            run = []
        run.append(each)
    if run:
        yield run


def _key_of(written: _Written) -> object:
    return written.table, written.row.is_sum, written.row.day, written.row.series


def _scoring(numbers: Scores) -> Scores:
    return {look: number for look, number in numbers.items() if number}


def _could_happen(scores: Scores) -> bool:
    return len(scores) < 2 and all(score in _SCORES for score in scores.values())


def _agrees(numbers: Scores, sums: Scores) -> bool:
    return all(number == sums.get(look, 0) for look, number in numbers.items())


class _Sum:
    def __init__(self) -> None:
        self.scores, self.rows = Counter[str](), 0

    def add(self, scores: Scores) -> None:
        for look, score in scores.items():
            self.scores[look] += score
        self.rows += 1


def _as_values(runs: Sequence[Sequence[_Written]]) -> _ColumnReading:
    reading, table = _ColumnReading(), None
    of_all, of_table, since_sum, of_run = _Sum(), _Sum(), _Sum(), _Sum()
    for run in runs:
        if run[0].table is not table:
            table, of_table, since_sum = run[0].table, _Sum(), _Sum()
        if not run[0].row.is_sum:
            of_run = _Sum()
        for each in run:
            sums, scores = (of_all, of_table, since_sum, of_run), _scoring(each.numbers)
            if each.row.is_sum:
                reading.check_sum(each, *(one.scores for one in sums))
                since_sum = _Sum()
            elif (
                each is run[-1]
                and len(scores) > 1
                and any(one.rows > 1 and scores == _scoring(one.scores) for one in sums)
            ):
                cause = _("It is the sum of the rows above it, and is not counted again.")
                reading.doubts.append(RowDoubt(each.row.place, cause))
                since_sum = _Sum()
            else:
                reading.deals.append((each, scores))
                for one in sums:
                    one.add(scores)
    return reading


def _as_totals(runs: Sequence[Sequence[_Written]]) -> _ColumnReading:
    leads = list(_leads_of_restarting(runs))
    restarts = sum(leads) > 0
    reading, totals, of_all = _ColumnReading(shows_presence=restarts), Scores(), _Sum()
    for run, lead in zip(runs, leads, strict=True):
        first = run[0].row
        if first.is_sum and not reading.deals:
            totals = dict(run[0].numbers)
            cause = _("What is carried over from an earlier list is not counted.")
            reading.doubts.append(RowDoubt(first.place, cause))
            continue
        if first.is_sum:
            reading.check_sum(run[0], totals, of_all.scores)
            continue
        # One evening goes against the list's habit only if a slip cannot explain it.
        begins_again = lead > -2 if restarts else lead >= 2
        if begins_again != restarts:
            cause = (
                _("The totals begin again here.") if begins_again else _("The totals go on here.")
            )
            reading.doubts.append(RowDoubt(first.place, cause))
        elif reading.deals and not any(leads) and any(totals.values()):
            cause = _("The totals could begin again here. They are taken to go on.")
            reading.doubts.append(RowDoubt(first.place, cause))
        totals = {} if begins_again else totals
        for each, scores in zip(run, _changes(run, totals), strict=True):
            reading.deals.append((each, scores))
            of_all.add(scores)
    return reading


def _leads_of_restarting(runs: Sequence[Sequence[_Written]]) -> Iterator[int]:
    """For each run, how many more of its deals could happen if it begins from nothing."""
    totals = Scores()
    for run in runs:
        if run[0].row.is_sum:
            totals = totals or dict(run[0].numbers)
            yield 0
        else:
            anew = sum(map(_could_happen, _changes(run, {})))
            yield anew - sum(map(_could_happen, _changes(run, totals)))


def _changes(run: Sequence[_Written], totals: Scores) -> Iterator[Scores]:
    """It keeps `totals` up to date."""
    for each in run:
        scores = {look: total - totals.get(look, 0) for look, total in each.numbers.items()}
        totals.update(each.numbers)
        yield _scoring(scores)


def _evident(readings: dict[ColumnKind, _ColumnReading], answers: ListAnswers) -> ColumnKind:
    """Raises `Unclear`."""
    values, totals = readings[ColumnKind.VALUES], readings[ColumnKind.TOTALS]
    pairs = zip(values.deals, totals.deals, strict=False)
    differing = next((one[0] for one, other in pairs if one != other), None)
    if differing is None:
        return ColumnKind.VALUES
    misfits = {kind: reading.misfits for kind, reading in readings.items()}
    best, worse = sorted(misfits, key=misfits.__getitem__)
    if _ONE_IN * misfits[best] <= len(totals.deals) and misfits[worse] > 3 * misfits[best]:
        return best
    cause = _("The players' columns could hold each deal's value, or running totals.")
    choices = {
        _("each deal's value"): replace(answers, columns=ColumnKind.VALUES),
        _("running totals"): replace(answers, columns=ColumnKind.TOTALS),
    }
    flag = _("Say which with --columns values or --columns totals.")
    raise Unclear(RowDoubt(differing.row.place, cause), _("Which is it?"), choices, flag)


def _odd_scores(reading: _ColumnReading) -> Iterator[RowDoubt]:
    odd = [(each, scores) for each, scores in reading.deals if not _could_happen(scores)]
    if len(odd) > _ONE_IN and _ONE_IN * len(odd) > len(reading.deals):
        cause = _("Many rows, such as this, are not the score of one game. All count as written.")
        yield RowDoubt(odd[0][0].row.place, cause)
        return
    for each, scores in odd:
        if len(scores) > 1:
            yield RowDoubt(each.row.place, _("Several players score in this row."))
        else:
            yield RowDoubt(
                each.row.place, _("No deal scores {points}.").format(points=sum(scores.values()))
            )


def _deal_of(scores: Scores) -> ListedDeal:
    if len(scores) != 1:
        return ListedDeal(scores)
    ((declarer, value),) = scores.items()
    return ListedDeal(scores, declarer, _WON_LINE if value > 0 else _LOST_LINE)
