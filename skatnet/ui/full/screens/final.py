"""The final table, with the evening so far."""

from collections.abc import Sequence

from ....present import _
from ....present.page import Curve, Grid
from ..state import ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.chart import MARKS, draw_chart
from ..toolkit.layout import Layout
from .sheet import WIDTH, draw_sheet, sheet_height
from .widgets import buttons_for, draw_buttons, put_in_bar, styled, wrapped

_LEAST_CHART, _MOST_CHART = 7, 12


def draw_final(canvas: Canvas, state: ScreenState, layout: Layout) -> None:
    page, stage = state.page, layout.stage
    assert page.podium is not None and page.sheet is not None
    for line in page.lines:
        canvas.centre(stage, stage.y, *styled(line))
    x = stage.x + (stage.width - WIDTH) // 2
    podium = _draw_podium(canvas, Area(x, stage.y + 1, WIDTH), page.podium)
    notes = wrapped(canvas, page.notes, stage.width) or [("", "")]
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


def _draw_podium(canvas: Canvas, top: Area, podium: Grid) -> Area:
    box = Area(top.x, top.y, top.width, len(podium.rows) + 2)
    canvas.box(box, "class:faint", podium.title)
    for y, (name, total, rating) in enumerate(podium.rows, box.y + 1):
        canvas.put(box.x + 2, y, *styled(name), 38)
        canvas.put_right(box.x + 46, y, *styled(total))
        canvas.put_right(box.right - 2, y, *styled(rating))
    return box


def _draw_evening(canvas: Canvas, box: Area, evening: Sequence[Curve], stake: str) -> None:
    canvas.box(box, "class:faint", _("The evening"))
    if stake:
        canvas.put_right(box.right - 2, box.y, f" {stake} ", "class:faint")
    shown, money = evening[: min(len(MARKS), box.height - 2)], 8 if stake else 0
    x = box.right - 22 - money
    chart = Area(box.x + 1, box.y + 1, x - box.x - 3, box.height - 2)
    draw_chart(canvas, chart, [curve.points for curve in shown])
    for y, (curve, (mark, style)) in enumerate(zip(shown, MARKS, strict=False), box.y + 1):
        canvas.put(x, y, mark, style)
        canvas.put(x + 2, y, curve.name, room=12)
        canvas.put_right(box.right - 2 - money, y, str(curve.points[-1]), "class:title")
        canvas.put_right(box.right - 2, y, curve.money)
