"""The score sheet. Matches that follow each other share one, with a column for each player."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...language.i18n import _, pgettext
from ...ledger.takeover import columns_of, seated_in
from ...records.evening import seats_as_columns
from ...records.results import SheetLine, sums
from ...rules import Level, Match, RuleSet, Scoring
from ...rules.match import as_written
from ..model import TableModel
from ..page import Grid, Line, Tone
from ..wording import sentences
from ..wording.rules_help import matadors_name

_MOST_COLUMNS = 8
_WORDS = 5
"""The cells before the value."""


class _Entry(NamedTuple):
    line: SheetLine | None
    """None stands for the deals that this computer does not have."""
    totals: Mapping[int, int]
    """Those that it has changed, by column."""
    declarer: int | None = None


def sheet(model: TableModel, match: Match) -> Grid:
    """The number, game, doublings, matadors, margin and value, and then each player's total."""
    assert model.started is not None
    columns, places = columns_of(model.started.root, match.totals)
    absent = [place for place in range(len(columns)) if place not in places]
    hidden = absent[: max(0, len(columns) - _MOST_COLUMNS)]
    shown = [place for place in range(len(columns)) if place not in hidden]
    entries = list(_earlier(model))
    befores = (match.carried, *(row.totals for row in match.rows))
    for row, before in zip(match.rows, befores, strict=False):
        entries.append(_entry(SheetLine.of(row), before, row.totals, places))
    first = model.on_sheet(len(match.rows)) - len(entries) + 1
    rows = (_row(number, entry, shown) for number, entry in enumerate(entries, first))

    totals, counts = [], []
    for place in shown:
        games = [each.line.won for each in entries if each.line and each.declarer == place]
        totals.append(Line(str(columns[place].total), Tone.STRONG))
        counts.append(Line(f"{sum(games)} : {games.count(False)}", Tone.FAINT))
    blank = (Line(""),) * _WORDS
    footer = (*blank, Line(""), *totals), (*blank, Line(_("won : lost"), Tone.FAINT), *counts)
    heading = "", _("Game"), "", "", "", _("Value"), *(columns[place].name for place in shown)
    return Grid(_("Score sheet"), heading, tuple(rows), footer, _footnotes(match, entries))


def _earlier(model: TableModel) -> Iterator[_Entry]:
    if (takeover := model.takeover) is None:
        return
    totals = {place: column.total for place, column in enumerate(takeover.columns)}
    entries: list[_Entry] = []
    for summary in reversed(model.earlier):  # backwards, since only the last totals are known
        places = seated_in(takeover.columns, seats_as_columns(summary.result))[1]
        result, rules = summary.result, RuleSet(frozenset(summary.rules.split()))
        after: Sequence[int] = [player.total for player in result.players]
        for line in reversed(result.lines):
            counted = result.scoring.counted(line.points, line.bonuses)
            written = as_written(counted, line.seated or range(len(places)), rules)
            before = sums((after, [-points for points in written]), len(places))
            entries.append(_entry(line, before, after, places))
            after = before
        totals |= dict(zip(places, after, strict=True))
    if len(entries) < takeover.deals_before:
        yield _Entry(None, totals)
    yield from reversed(entries)


def _entry(
    line: SheetLine, before: Sequence[int], after: Sequence[int], places: Sequence[int]
) -> _Entry:
    changed = {at: new for at, old, new in zip(places, before, after, strict=True) if new != old}
    return _Entry(line, changed, None if line.declarer is None else places[line.declarer])


def _row(number: int, entry: _Entry, shown: Sequence[int]) -> tuple[Line, ...]:
    """As on paper: a new total is written only where it changes."""
    totals = [
        Line(str(entry.totals[place])) if place in entry.totals else Line("·", Tone.FAINT)
        for place in shown
    ]
    if (line := entry.line) is None:
        return (Line(""), Line(_("Carried over"), Tone.FAINT), *[Line("")] * (_WORDS - 1), *totals)
    is_played = line.contract or line.variant_name
    cells = (
        Line(str(number), Tone.FAINT),
        Line(sentences.game_in_short(line), Tone.PLAIN if is_played else Tone.FAINT),
        Line(("B" if line.bock else "") + ("", "K", "R")[line.kontra], Tone.NOTICE),
        Line(matadors_name(line.matadors), Tone.FAINT),
        Line(_margin(line), Tone.FAINT),
    )
    if not (value := max(line.points, key=abs)):
        return (*cells, *[Line("")] * (1 + len(shown)))
    return (*cells, Line(f"{value:+}", Tone.GOOD if value > 0 else Tone.BAD), *totals)


def _margin(line: SheetLine) -> str:
    words = []
    if Level.SCHWARZ.name in line.levels:
        words.append(pgettext("sheet", "Schw."))
    elif Level.SCHNEIDER.name in line.levels:
        words.append(pgettext("sheet", "Schn."))
    if Level.SPITZE.name in line.levels:
        words.append(pgettext("sheet", "Sp."))
    return "".join(words)


def _footnotes(match: Match, entries: Sequence[_Entry]) -> tuple[str, ...]:
    notes = sentences.tell_owed(match)
    if any(each.line and (each.line.bock or each.line.kontra) for each in entries):
        notes.insert(0, _("B: Bock, K: Kontra, R: Re. Each doubles the score."))
    if limit := match.rules.figure(RuleSet.BIERLACHS):
        text = _("Bierlachs to {limit}: a won game is taken from each of the others.")
        notes.append(text.format(limit=limit))
    if match.scoring is Scoring.SEEGER_FABIAN:
        notes += [
            _("Seeger-Fabian adds 50 to a game that is won, and takes 50 from one lost."),
            _("For a lost game each of the others gets 40, at four 30, at five 24."),
        ]
    return tuple(notes)
