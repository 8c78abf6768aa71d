"""What is doubtful, wrong or unclear in a list, and where."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from ...base.errors import Failure
from ...base.safe_text import safe
from ...language.i18n import _, ngettext
from ..dates import DateOrder

_FAULTS_SHOWN = 10


class RowPlace(NamedTuple):
    sheet: str
    """Empty if the file has only one."""
    row: int

    def __str__(self) -> str:
        text = _("Sheet “{sheet}”, row {row}") if self.sheet else _("Row {row}")
        return text.format(sheet=self.sheet, row=self.row)


class RowDoubt(NamedTuple):
    place: RowPlace
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


class BadRow(Exception):
    """A row cannot be counted. The argument says why."""


class ColumnKind(StrEnum):
    VALUES = "values"
    TOTALS = "totals"


@dataclass(frozen=True, slots=True)
class ListAnswers:
    """What the player has said where the list does not."""

    day: date | None = None
    columns: ColumnKind | None = None
    order: DateOrder | None = None


class Unclear(Failure):
    """The list can be read in several ways."""

    def __init__(
        self, doubt: RowDoubt, question: str, choices: Mapping[str, ListAnswers], flag: str
    ):
        """Without `choices`, the answer is a day. `flag` says how to give it to the command."""
        super().__init__(f"{doubt} {flag}")
        self.doubt, self.question = doubt, question
        self.choices = choices


class ListFindings:
    def __init__(self) -> None:
        self.doubts: list[RowDoubt] = []
        self._faults: list[RowDoubt] = []

    def doubt(self, place: RowPlace, cause: str) -> None:
        self.doubts.append(RowDoubt(place, cause))

    def fault(self, place: RowPlace, cause: str | BadRow) -> None:
        self._faults.append(RowDoubt(place, str(cause)))

    def stop_at_faults(self) -> None:
        """All at once, so that a long list need not be corrected row by row. Raises `Failure`."""
        lines = [str(fault) for fault in sorted(self._faults)[:_FAULTS_SHOWN]]
        if more := len(self._faults) - len(lines):
            text = ngettext("{count} more row has a fault.", "{count} more rows have faults.", more)
            lines.append(text.format(count=more))
        if lines:
            raise Failure("\n".join(lines))


def quoted(text: str) -> str:
    return _("“{text}”").format(text=safe(text, 40))
