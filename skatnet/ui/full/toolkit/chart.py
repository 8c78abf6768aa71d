"""A line chart in plain characters, since Windows's console fonts have no finer dots."""

from collections.abc import Sequence

from .canvas import Area, Canvas

MARKS = tuple(
    zip("●×o+#=", ("class:good", "class:key", "class:turn", "class:bad", "", ""), strict=True)
)
"""Each line has a sign of its own, so that colour is never the only signal."""
_AXIS = 6


def draw_chart(canvas: Canvas, area: Area, series: Sequence[Sequence[int]]) -> None:
    """Each series begins at 0. The first is drawn on top."""
    low, high = min(map(min, series)), max(map(max, series))
    width, steps = area.width - _AXIS, max(1, len(series[0]) - 1)

    def row_of(value: float) -> int:
        return area.bottom - 1 - round((value - low) / (high - low or 1) * (area.height - 1))

    canvas.put(area.x + _AXIS, row_of(0), "┄" * width, "class:faint")
    for value in (low, high, 0):
        canvas.put_right(area.x + _AXIS - 1, row_of(value), f"{value:5}", "class:faint")
    for index, (points, (mark, style)) in reversed(
        list(enumerate(zip(series, MARKS, strict=False)))
    ):
        # The lines take turns by column, so that one never hides another that runs with it.
        for column in {*range(index, width, len(series)), width - 1}:
            deal, share = divmod(column * steps / (width - 1), 1)
            before, after = (points[min(int(deal) + n, len(points) - 1)] for n in (0, 1))
            canvas.put(
                area.x + _AXIS + column, row_of(before + share * (after - before)), mark, style
            )
