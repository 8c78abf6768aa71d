"""A recorded deal with all hands open."""

from ....present import pgettext
from ....present.page import Fortunes
from ..state import ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.cards import draw_card
from ..toolkit.chart import AXIS, draw_chart
from ..toolkit.layout import LEAST_HEIGHT, Layout
from .widgets import bind_quietly, draw_pile, put_in_bar, wrapped

_LINES, _CHART_WIDTH = 6, AXIS + 31
_STEPS = {
    "forward": "→ right space enter",
    "backward": "← left backspace",
    "end": "e",
    "next": "↓ down n",
    "previous": "↑ up p",
}
_KEYS = {"again": "r", "coach": "c", "turning": "t", "why_not": "y", "from_here": "h"}


def draw_replay(canvas: Canvas, state: ScreenState, _layout: Layout) -> None:
    page = state.page
    stage = Area((canvas.width - 78) // 2, 1 + (canvas.height - LEAST_HEIGHT) // 2, 78, 22)
    for index, seat in enumerate(page.seats):
        y, text = (
            stage.y + 5 * index,
            " · ".join(filter(None, (seat.name, seat.role, seat.standing))),
        )
        text, style = (f"▶ {text}", "class:turn") if seat.is_due else (text, "")
        canvas.put(stage.x, y, text, style, stage.width)
        for column, card in enumerate(filter(None, seat.open_cards or ())):
            draw_card(canvas, Area(stage.x + 6 * column, y + 1, 5, 4), card)
        if seat.open_cards is None:
            canvas.put(stage.x, y + 2, "??", "class:faint")
    for played in page.trick.cards if page.trick else ():
        area = Area(stage.right - 9, stage.y + 5 * played.seat + 1, 5, 4)
        draw_card(canvas, area, played.face, chosen=played.wins)
    if page.board.skat is not None:
        draw_pile(canvas, stage.x, stage.y + 15, page.board.skat)
    lines = wrapped(canvas, page.lines, stage.width - _CHART_WIDTH - 1)
    if page.board.fortunes is not None and len(lines) <= _LINES:
        area = Area(stage.right - _CHART_WIDTH, stage.y + 15, _CHART_WIDTH, _LINES + 1)
        _draw_fortunes(canvas, state, area, page.board.fortunes)
    else:
        lines = wrapped(canvas, page.lines, stage.width)
    for y, line in enumerate(lines[-_LINES:], stage.y + 16):
        canvas.put(stage.x, y, *line)
    bind_quietly(canvas, state, _STEPS | _KEYS)
    canvas.explain("←→", pgettext("replay", "move"))
    canvas.explain("↑↓", pgettext("replay", "deal"))
    # The bar has room for only one of the two ways to play.
    unnamed = "again" if page.allows("from_here") else ""
    named = {offer: key for offer, key in _KEYS.items() if offer != unnamed}
    put_in_bar(canvas, state, named | {"exit": "q esc"})


def _draw_fortunes(canvas: Canvas, state: ScreenState, area: Area, fortunes: Fortunes) -> None:
    """A column for each card. Below them, ! marks a turning and ^ the place that is shown."""
    canvas.put_right(area.right, area.y, fortunes.label, "class:faint")
    plot = Area(area.x + AXIS, area.y + 1, len(fortunes.chances), area.height - 2)
    box = Area(area.x, plot.y, AXIS + plot.width, plot.height)
    draw_chart(canvas, box, [fortunes.chances], span=(0, 100))
    for place in range(plot.width):
        column = Area(plot.x + place, plot.y, 1, plot.height + 1)
        canvas.on_click(column, state.choosing("go_to", str(place)))
    canvas.put(plot.x + fortunes.place, plot.bottom, "^", "class:turn")
    for place in fortunes.turnings:
        style = "class:focus" if place == fortunes.place else "class:bad"
        canvas.put(plot.x + place, plot.bottom, "!", style)
