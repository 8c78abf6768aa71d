"""An evening with real cards as a note has it, and back."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from itertools import chain

from ...crypto.hashing import LASTING
from ...rules import Contract, Level, NotationError, Scoring
from ...rules.match import fabian_bonuses
from ...rules.variants import VARIANTS
from ...wire.codec import MAX_ARRAY, WireError, encode
from ...wire.notes import PaperRow, PaperTotals, Sheet, Stakes, decode_row
from ..paper import PaperList, Totals
from ..results import MatchResult, SheetLine, Standing, Wager
from .roll import Roll, person_of, somebody_of
from .signing import stake_in

_EPOCH = date(1970, 1, 1)
_EVENING = time(20)
_VARIANT_NAMES = {"", *(each.name for each in VARIANTS)}


def day_number(day: date) -> int:
    return (day - _EPOCH).days


def day_from(number: int) -> date:
    return _EPOCH + timedelta(number)


def sheet_id(sheet: Sheet) -> bytes:
    """Whoever writes it, so that an evening which two members enter counts once."""
    return LASTING.digest("sheet", encode(sheet))


def sheet_of(
    paper: PaperList,
    scoring: Scoring,
    stakes: Stakes,
    *,
    is_imported: bool = False,
    replaces: bytes | None = None,
) -> Sheet:
    rows = [encode(_row_of(line)) for line in paper.lines]
    pages = tuple(tuple(rows[n : n + MAX_ARRAY]) for n in range(0, len(rows), MAX_ARRAY))
    players = tuple(map(somebody_of, paper.players))
    totals = tuple(PaperTotals(*each) for each in paper.totals)
    day = day_number(paper.day)
    return Sheet(day, paper.part, players, pages, totals, scoring, stakes, is_imported, replaces)


def _row_of(line: SheetLine) -> PaperRow:
    return PaperRow(
        tuple(line.players),
        frozenset(line.seated),
        tuple(line.points),
        line.declarer,
        line.contract,
        line.won,
        line.matadors,
        tuple(line.levels),
        line.overbid_at,
        line.kontra,
        line.bock,
        line.variant_name,
        line.jungfrau,
        line.unseen_pushes,
    )


def is_sound(sheet: Sheet) -> bool:
    seats = len(sheet.players)
    return (
        len({person_of(each).id for each in sheet.players}) == seats
        and len(sheet.totals) in (0, seats)
        and all(_line_in(row, seats) for row in chain.from_iterable(sheet.pages))
    )


def _lines_in(sheet: Sheet) -> Iterator[SheetLine]:
    seats = len(sheet.players)
    return filter(None, (_line_in(row, seats) for page in sheet.pages for row in page))


@lru_cache(maxsize=50_000)
def _line_in(encoded: bytes, seats: int) -> SheetLine | None:
    """None if it makes no sense. Its value is trusted, as on paper."""
    try:
        row = decode_row(encoded)
        if row.contract:
            Contract.parse(row.contract)
    except (WireError, NotationError):
        return None
    seated = row.seated or frozenset(range(seats))
    scorers = (seat for seat, points in enumerate(row.points) if points)
    involved = {*row.players, *scorers, *([] if row.declarer is None else [row.declarer])}
    is_known = row.variant in _VARIANT_NAMES and Level.__members__.keys() >= set(row.levels)
    if not (is_known and len(row.points) == seats > max(seated) and involved <= seated):
        return None
    bonuses = (0,) * seats
    if row.declarer is not None:
        table = max(3, len(seated))
        bonuses = fabian_bonuses(seats, seated, row.declarer, won=row.won, table=table)
    return SheetLine(
        row.players,
        row.points,
        bonuses,
        row.declarer,
        row.contract,
        row.won,
        row.matadors,
        row.levels,
        row.overbid_at,
        row.kontra,
        row.bock,
        row.variant,
        row.jungfrau,
        row.unseen_pushes,
        tuple(sorted(row.seated)),
    )


def paper_in(sheet: Sheet, roll: Roll) -> PaperList:
    players = tuple(roll.known_as(person_of(each)) for each in sheet.players)
    totals = tuple(Totals(*astuple(each)) for each in sheet.totals)
    return PaperList(day_from(sheet.day), players, tuple(_lines_in(sheet)), totals, sheet.part)


def result_of(sheet: Sheet, id: str, circle: str) -> MatchResult:
    day = day_from(sheet.day)
    result = MatchResult(
        id,
        int(datetime.combine(day, _EVENING).timestamp()) + sheet.part,
        tuple(Standing(person_of(each), each.name, 0, 0) for each in sheet.players),
        tuple(_lines_in(sheet)),
        scoring=Scoring(sheet.scoring),
        wager=Wager(circle, stake_in(sheet.stakes), sheet.stakes.cap, day),
        is_paper=True,
        lump=_lump_of(sheet.totals) if sheet.totals else None,
    )
    return result.recounted([(each.won, each.lost) for each in sheet.totals])


def _lump_of(totals: Sequence[PaperTotals]) -> SheetLine:
    seats, bonuses = range(len(totals)), [0] * len(totals)
    for seat, each in enumerate(totals):
        for won, games in ((True, each.won), (False, each.lost)):
            one = fabian_bonuses(len(seats), seats, seat, won=won, table=max(3, len(seats)))
            bonuses = [so_far + games * more for so_far, more in zip(bonuses, one, strict=True)]
    return SheetLine((), tuple(each.points for each in totals), tuple(bonuses))
