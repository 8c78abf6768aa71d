"""Lines of text in columns that wide characters do not disturb."""

from collections.abc import Collection, Iterator, Sequence

from wcwidth import wcswidth


class Row(str):
    """A line that still knows its cells, for an interface that can draw a real table."""

    cells: tuple[str, ...]


def _width(text: str) -> int:
    return len(text) if text.isascii() else max(wcswidth(text), 0)


def columns(rows: Sequence[Sequence[object]], left: Collection[int]) -> Iterator[str]:
    """The columns numbered in `left` are flush left, the others flush right."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        pads = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        parts = (
            c + p if i in left else p + c for i, (c, p) in enumerate(zip(row, pads, strict=True))
        )
        line = Row("  ".join(parts).rstrip())
        line.cells = tuple(row)
        yield line
