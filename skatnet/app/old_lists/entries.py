"""What each form of list is read into. People are still looks, and have no seats."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from ...records.paper import Totals
from ...records.results import SheetLine
from .findings import RowPlace
from .tables import ListRow, ListTable

UNDECLARED = SheetLine((), (), ())


class ListedDeal(NamedTuple):
    points: dict[str, int]
    declarer: str | None = None
    line: SheetLine = UNDECLARED
    """What is known of the game. Its seats are filled in later."""


@dataclass(slots=True, eq=False)
class ListedSeries:
    """What some people have played together on one day."""

    table: ListTable
    place: RowPlace
    day: date
    present: dict[str, None] = field(default_factory=dict)
    """As a set that keeps its order."""
    named: list[str] = field(default_factory=list)
    """Those who have a column, whether they were there or not."""
    deals: list[ListedDeal] = field(default_factory=list)
    totals: dict[str, Totals] = field(default_factory=dict)

    def add(self, deal: ListedDeal) -> None:
        self.deals.append(deal)
        self.present |= dict.fromkeys(deal.points)


class SeriesBook:
    """Rows of one day and series belong together, even if others stand between them."""

    def __init__(self) -> None:
        self._series: dict[tuple[ListTable, date, tuple[str, ...]], ListedSeries] = {}

    def of(self, table: ListTable, row: ListRow) -> ListedSeries:
        if (key := (table, row.day, row.series)) not in self._series:
            self._series[key] = ListedSeries(table, row.place, row.day)
        return self._series[key]

    def all(self) -> list[ListedSeries]:
        return list(self._series.values())
