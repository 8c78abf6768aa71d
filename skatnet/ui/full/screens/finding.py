"""Before there is a table: those that were found, and a line for the words."""

from ....present import _
from ..state import ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.layout import Layout
from .widgets import put_in_bar, styled

_MOST_SHOWN = 9


def draw_finding(canvas: Canvas, state: ScreenState, layout: Layout) -> None:
    """While the line is empty, a digit picks a table, unless some number has two digits."""
    page, editor, stage = state.page, state.entry, layout.stage
    x, width, tables = stage.x + 2, stage.width - 4, page.tables[:_MOST_SHOWN]
    canvas.put(x, stage.y + 1, page.entry.label if page.entry else "", "class:title")
    canvas.box(Area(x, stage.y + 2, width, 3), "class:key")
    canvas.wants_mouse = False  # so that the right button pastes
    picks = {table.id: state.choosing("join", table.id) for table in tables}
    if any(len(number) > 1 for number in picks):
        picks = {}
    editor.draw(canvas, Area(x + 2, stage.y + 3, width - 4), picks)

    for line in page.lines:
        canvas.put(x, stage.y + 6, *styled(line), width)
    for y, table in enumerate(tables, stage.y + 8):
        canvas.put(canvas.put(x + 2, y, table.id, "class:key") + 2, y, table.label, room=width - 6)
    for y, note in enumerate(page.notes, stage.y + 8):
        canvas.put(x + 2, y, *styled(note), width - 2)

    if editor.text.strip():
        canvas.offer("Enter", _("join"), lambda: state.presenter.choose("join", editor.text))
    else:
        put_in_bar(canvas, state, {"look": "Enter"})
        if picks:
            canvas.explain("-".join(sorted({min(picks), max(picks)})), _("join"))
    put_in_bar(canvas, state, {"internet": "Tab"})
    canvas.offer("Esc", _("leave"), state.choosing("exit", "quit"))
