"""A line chart in plain characters, since Windows's console fonts have no finer dots."""

from collections.abc import Sequence

from .canvas import Area, Canvas

MARKS = tuple(
    zip("●×o+#=@", ("class:good", "class:key", "class:turn", "class:bad", "", "", ""), strict=True)
)
"""Each line has a sign of its own, so that colour is never the only signal."""
AXIS = 6


def draw_chart(
    canvas: Canvas, area: Area, series: Sequence[Sequence[int]], span: tuple[int, int] | None = None
) -> None:
    """The first series is drawn on top. Without a `span`, the axis just holds them all."""
    low, high = span or (min(map(min, series)), max(map(max, series)))
    width = area.width - AXIS

    def row_of(value: float) -> int:
        return area.bottom - 1 - round((value - low) / (high - low or 1) * (area.height - 1))

    canvas.put(area.x + AXIS, row_of(0), "┄" * width, "class:faint")
    for value in (low, high, 0):
        canvas.put_right(area.x + AXIS - 1, row_of(value), f"{value:5}", "class:faint")
    lines = [[row_of(_between(points, x / (width - 1))) for x in range(width)] for points in series]
    drawn = list(enumerate(zip(lines, MARKS, strict=False)))[::-1]
    for _index, (rows, (_mark, style)) in drawn:
        for x, (left, right) in enumerate(zip([rows[0], *rows], rows, strict=False), area.x + AXIS):
            _draw_step(canvas, x, left, right, style)
    for index, (rows, (mark, style)) in drawn if len(series) > 1 else ():
        # The signs take turns, so that a line that runs beneath another can still be followed.
        for column in {*range(width - 1 - 2 * index, 0, -max(8, 2 * len(series))), width - 1}:
            canvas.put(area.x + AXIS + column, rows[column], mark, style)


def _between(points: Sequence[int], share_of_all: float) -> float:
    deal, share = divmod(share_of_all * (len(points) - 1), 1)
    before, after = (points[min(int(deal) + n, len(points) - 1)] for n in (0, 1))
    return before + share * (after - before)


def _draw_step(canvas: Canvas, x: int, left: int, right: int, style: str) -> None:
    """The part of a line that comes into this column in one row, and goes out in another."""
    for y in range(min(left, right) + 1, max(left, right)):
        canvas.put(x, y, "│", style)
    coming, going = "──" if left == right else "╮╰" if left < right else "╯╭"
    canvas.put(x, left, coming, style)
    canvas.put(x, right, going, style)
