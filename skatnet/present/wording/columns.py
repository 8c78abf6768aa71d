"""Lines of text in columns that wide characters do not disturb."""

from collections.abc import Collection, Iterator, Sequence


class Row(str):
    """A line that still knows its cells, for an interface that can draw a real table."""

    cells: tuple[str, ...]


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # its tables take a while to load

    return max(wcswidth(text), 0)


def columns(rows: Sequence[Sequence[object]], left: Collection[int]) -> Iterator[str]:
    """The columns numbered in `left` are flush left, the others flush right."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(width_of, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        pads = [" " * (width - width_of(cell)) for cell, width in zip(row, widths, strict=True)]
        parts = (
            c + p if i in left else p + c for i, (c, p) in enumerate(zip(row, pads, strict=True))
        )
        line = Row("  ".join(parts).rstrip())
        line.cells = tuple(row)
        yield line
