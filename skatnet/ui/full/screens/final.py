"""The final table, with the evening so far."""

from collections.abc import Sequence
from math import ceil

from ....present import _
from ....present.page import Curve, Grid
from ..state import ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.chart import MARKS, draw_chart
from ..toolkit.layout import Layout
from .sheet import WIDTH, draw_sheet, sheet_height
from .widgets import buttons_for, draw_buttons, put_in_bar, styled, wrapped

_LEAST_CHART, _MOST_CHART = 7, 12
_LEAST_CHART_WIDTH, _LEGEND, _MONEY = 20, 22, 8


def draw_final(canvas: Canvas, state: ScreenState, layout: Layout) -> None:
    page, stage = state.page, layout.stage
    assert page.podium is not None and page.sheet is not None
    ending = wrapped(canvas, page.lines, stage.width)
    for y, line in enumerate(ending, stage.y):
        canvas.centre(stage, y, *line)
    x = stage.x + (stage.width - WIDTH) // 2
    notes = wrapped(canvas, page.notes, stage.width) or [("", "")]
    needed = len(ending) + (len(page.podium.rows) + 2) + (len(page.chart) + 2) + len(notes) + 1
    top = Area(x, stage.y + len(ending), WIDTH)
    podium = _draw_podium(canvas, top, page.podium, is_tight=needed > stage.height)
    rest = Area(x, podium.bottom, WIDTH, stage.bottom - 1 - len(notes) - podium.bottom)
    for y, note in enumerate(notes, rest.bottom):
        canvas.centre(stage, y, *note)
    # The sheet has a key of its own, so the chart comes first where only one fits.
    least = max(_LEAST_CHART, len(page.chart) + 2)
    height = min(_MOST_CHART, max(rest.height - sheet_height(page.sheet), least))
    has_sheet = rest.height - height >= min(sheet_height(page.sheet), 8)
    height = height if has_sheet else rest.height
    if height > 2:  # a long list of house rules may leave no room between its borders
        _draw_evening(canvas, Area(x, rest.y, WIDTH, height), page.chart, page.stake)
    if has_sheet:
        draw_sheet(canvas, state, Area(x, rest.y + height, WIDTH, rest.height - height), page.sheet)

    row = Area(stage.x, stage.bottom - 1, stage.width)
    if page.prompt.text:
        canvas.centre(row, row.y, *styled(page.prompt))
        put_in_bar(canvas, state, {"lobby": "o"})
    elif page.allows("lobby"):
        step = "start" if page.allows("set") else "ready"
        draw_buttons(
            canvas, row, buttons_for(state, {step: "Enter", "other_start": "n", "lobby": "o"})
        )
    put_in_bar(canvas, state, {"room": "e", "questions": "a", "replay": "r", "circle": "c"})


def _draw_podium(canvas: Canvas, top: Area, podium: Grid, *, is_tight: bool) -> Area:
    """Where room is short it has two columns, unless the ratings need the width."""
    has_two = is_tight and not any(rating.text for _name, _total, rating in podium.rows)
    length = ceil(len(podium.rows) / 2) if has_two else len(podium.rows)
    box = Area(top.x, top.y, top.width, length + 2)
    canvas.box(box, "class:faint", podium.title)
    width = box.width // 2 - 4 if has_two else 44
    for index, (name, total, rating) in enumerate(podium.rows):
        x, y = box.x + 2 + index // length * (box.width // 2), box.y + 1 + index % length
        canvas.put(x, y, *styled(name), width - 6)
        canvas.put_right(x + width, y, *styled(total))
        canvas.put_right(box.right - 2, y, *styled(rating))
    return box


def _draw_evening(canvas: Canvas, box: Area, evening: Sequence[Curve], stake: str) -> None:
    """The figures come first: where they need several columns, the chart gives way."""
    canvas.box(box, "class:faint", _("The evening"))
    if stake:
        is_long = canvas.measure(f"{_('The evening')}{stake}") > box.width - 10
        y = box.bottom - 1 if is_long else box.y
        text = f" {stake} "
        x = max(box.x + 1, box.right - 2 - canvas.measure(text))
        canvas.put(x, y, text, "class:faint", box.right - 1 - x)
    length, width = box.height - 2, _LEGEND + (_MONEY if stake else 0)
    columns = min(ceil(len(evening) / length), (box.width - 2) // width)
    shown, left = evening[: columns * length], box.right - columns * width
    if len(shown) < len(evening):
        canvas.put(box.x + 2, box.bottom - 1, f" +{len(evening) - len(shown)} ", "class:faint")
    has_chart = left - box.x - 3 >= _LEAST_CHART_WIDTH
    if has_chart:
        chart = Area(box.x + 1, box.y + 1, left - box.x - 3, length)
        draw_chart(canvas, chart, [curve.points for curve in shown[: len(MARKS)]])
    for index, curve in enumerate(shown):
        x, y = left + index // length * width, box.y + 1 + index % length
        if has_chart and index < len(MARKS):
            canvas.put(x, y, *MARKS[index])
        canvas.put(x + 2, y, curve.name, room=12)
        canvas.put_right(x + _LEGEND - 2, y, str(curve.points[-1]), "class:title")
        canvas.put_right(x + width - 2, y, curve.money)
