"""A CSV file or a workbook as rows of text, within limits."""

import csv
import io
import warnings
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache, lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from ...base.decoding import decode_text
from ...base.errors import Failure
from ...base.safe_text import safe
from ...language.i18n import _
from ...store.files import reading, require_file
from .findings import RowDoubt, RowPlace

MAX_BYTES = 50_000_000
MAX_UNPACKED = 200_000_000
MAX_ROWS = 250_000
MAX_COLUMNS = 256
_MAX_CELLS = 10_000_000
"""With the empty ones, of which a small workbook can hold billions."""
_LAST_ROW = 1 << 20
_MAX_TEXT = 400
_SEPARATORS = "\t;|,"
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OTHER_ENCODINGS = ("mac-roman", "cp850")
"""Excel's "CSV (Macintosh)" and "CSV (MS-DOS)"."""

Cells = list[str]


class Worksheet(NamedTuple):
    name: str
    rows: list[tuple[int, Cells]]
    """Those that are not empty, each with its number."""
    is_hidden: bool = False


def worksheets_in(path: Path) -> list[Worksheet]:
    """Raises `Failure`."""
    require_file(path)
    with reading(path), path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise _beyond(_("The file is larger than {most} MB."), MAX_BYTES // 10**6)
    if data.startswith((_ZIP, _OLD_OFFICE)):
        return _workbook(data)
    return [Worksheet("", _Budget().filled(_records(decode_text(data, _OTHER_ENCODINGS))))]


def _beyond(limit: str, most: int) -> Failure:
    return Failure(f"{limit.format(most=most)} {_('Save the list alone, or in several parts.')}")


def _too_many_rows() -> Failure:
    return _beyond(_("The file has more than {most} rows."), MAX_ROWS)


class _Budget:
    def __init__(self) -> None:
        self._rows = self._cells = 0

    def spend(self, cells: int) -> None:
        self._cells += cells + 1
        if self._cells > _MAX_CELLS:
            raise _beyond(_("The file has more than {most} cells."), _MAX_CELLS)

    def filled(self, rows: Iterable[Iterable[str]]) -> list[tuple[int, Cells]]:
        filled = []
        for number, row in enumerate(rows, 1):
            self.spend(len(cells := list(map(_tidied, row))))
            while cells and not cells[-1]:
                cells.pop()
            if len(cells) > MAX_COLUMNS:
                beyond = _beyond(_("It has more than {most} columns."), MAX_COLUMNS)
                raise Failure(str(RowDoubt(RowPlace("", number), str(beyond))))
            if cells:
                filled.append((number, cells))
                self._rows += 1
                if self._rows > MAX_ROWS:
                    raise _too_many_rows()
        return filled


@lru_cache(maxsize=4096)
def _tidied(cell: str) -> str:
    """People fill an empty cell with a dash, or with a ditto mark."""
    text = " ".join(safe(cell, _MAX_TEXT).split())
    return text if text.strip('-–—−./"〃 ') else ""


def _records(text: str) -> Iterator[list[str]]:
    def reader(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
        lines = io.StringIO(text, newline="")
        return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)

    def rows_split_by(separator: str) -> int:
        """`csv.Sniffer` is misled by title rows and decimal commas."""
        return sum(len(row) > 1 for row in reader(text[:50_000], separator, strict=False))

    number = 0
    try:
        for row in reader(text, max(_SEPARATORS, key=rows_split_by), strict=True):
            number += 1
            yield row
    except csv.Error:
        cause = _("A quotation mark is not closed, or a cell is far too long.")
        raise Failure(str(RowDoubt(RowPlace("", number + 1), cause))) from None


def _workbook(data: bytes) -> list[Worksheet]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of what openpyxl could not write back
            _check_size(data)
            return list(_worksheets(data))
    except Failure:
        raise
    except Exception:  # openpyxl lets through whatever its parsers raise
        cause = _("The workbook is damaged, has a password or is no XLSX file.")
        raise Failure(f"{cause} {_('Open it, and save it as XLSX or CSV.')}") from None


def _check_size(data: bytes) -> None:
    """Parsing as far as a limit would take many seconds."""
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            limit = _("The workbook unpacks to more than {most} MB.")
            raise _beyond(limit, MAX_UNPACKED // 10**6)
        rows = 0
        for part in archive.infolist():
            with archive.open(part) as file:  # it fails if the part is larger than was stated
                chunks = iter(partial(file.read, 1 << 20), b"")
                rows += sum(chunk.count(b"</row>") for chunk in chunks)
        if rows > MAX_ROWS:
            raise _too_many_rows()


def _worksheets(data: bytes) -> Iterator[Worksheet]:
    from openpyxl import load_workbook  # it takes a while to load

    load = partial(load_workbook, read_only=True, keep_links=False)
    results, budget = load(io.BytesIO(data), data_only=True), _Budget()
    with_formulas = cache(partial(load, io.BytesIO(data)))

    def second_reading(title: str) -> Iterator[tuple[int, Any]]:
        """Parsed only as far as it is needed, which in most workbooks is not at all."""
        yield from enumerate(_rows_of(with_formulas()[title]))

    for sheet in results.worksheets:
        rows = budget.filled(_texts(sheet, second_reading(sheet.title)))
        yield Worksheet(safe(sheet.title, 40), rows, sheet.sheet_state != "visible")


def _rows_of(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # some programs state them wrongly
    return islice(sheet.iter_rows(), _LAST_ROW)


def _texts(sheet: Any, second_reading: Iterator[tuple[int, Any]]) -> Iterator[list[str]]:
    """A formula that was saved without its result would pass for an empty cell, so it is given."""
    from openpyxl.cell.read_only import EMPTY_CELL

    def is_unsaved(cell: Any) -> bool:
        return cell.value is None and cell.data_type == "n" and cell is not EMPTY_CELL

    for number, row in enumerate(_rows_of(sheet)):
        values = [cell.value for cell in row]
        if any(map(is_unsaved, row)):
            written = next(cells for at, cells in second_reading if at == number)
            values = [
                (formula if is_unsaved(cell) else cell).value
                for cell, formula in zip(row, written, strict=True)
            ]
        yield list(map(_as_text, values))


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):  # never three decimals, which would be read as thousands
        return f"{value:.6f}".removesuffix(".000000")
    return str(value).partition(".")[0] if isinstance(value, datetime) else str(value)
