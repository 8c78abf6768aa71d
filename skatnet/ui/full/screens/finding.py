"""Before there is a table: those that were found, a line for the words, and the relay question."""

from functools import partial

from ....app import commands
from ....app.internet import Internet
from ....app.news import Looking
from ....language.i18n import _
from ....present.wording.connecting import ask_internet, tell_looking, tell_table, tell_why_none
from ..state import ScreenState
from ..toolkit.canvas import Area, Canvas
from .widgets import Button, confirm, question, yes_keys

_MOST_SHOWN = 9


def draw_finding(canvas: Canvas, state: ScreenState, stage: Area, looking: Looking) -> None:
    """While the line for the words is empty, a digit picks a table."""
    editor, x, width = state.target, stage.x + 2, stage.width - 4
    canvas.put(x, stage.y + 1, _("Type or paste the host's seven words:"), "class:title")
    canvas.box(Area(x, stage.y + 2, width, 3), "class:key")
    canvas.wants_mouse = False  # so that the right button pastes

    canvas.put(x, stage.y + 6, tell_looking(looking), "class:title", width)
    tables = looking.tables[:_MOST_SHOWN]
    picks = {
        str(n): partial(state.send, commands.NameTable(t.target)) for n, t in enumerate(tables, 1)
    }
    editor.draw(canvas, Area(x + 2, stage.y + 3, width - 4), picks)
    for y, (digit, table) in enumerate(zip(picks, tables, strict=True), stage.y + 8):
        canvas.put(
            canvas.put(x + 2, y, digit, "class:key") + 2, y, tell_table(table), room=width - 5
        )
    if not tables:
        waiting = _("None yet. A table appears here as soon as it is open.")
        canvas.put(x + 2, stage.y + 8, waiting, "class:faint", width - 2)
        canvas.put(x + 2, stage.y + 9, tell_why_none(), "class:faint", width - 2)

    if editor.text.strip():
        canvas.offer("Enter", _("join"), partial(state.send, commands.NameTable(editor.text)))
    elif looking.has_stopped:
        canvas.offer("Enter", _("look again"), partial(state.send, commands.NameTable("")))
    if picks and not editor.text.strip():
        canvas.explain(f"1-{len(picks)}".removesuffix("-1"), _("join"))
    offer_internet(canvas, state, "Tab", looking.internet)
    canvas.offer("Esc", _("leave"), state.exit)
    if looking.needs_answer:
        _internet_question(canvas, state, looking.internet)


def offer_internet(canvas: Canvas, state: ScreenState, key: str, internet: Internet) -> None:
    if internet.agreed:
        stop = partial(state.send, commands.UseInternet(False))
        canvas.offer(
            key, _("internet off"), partial(confirm, state, _("Stop using the relay?"), stop)
        )
    else:
        ask = partial(_internet_question, internet=internet)
        canvas.offer(key, _("internet"), partial(state.open, ask))


def _internet_question(canvas: Canvas, state: ScreenState, internet: Internet) -> None:
    def answer(agreed: bool) -> None:
        state.open(None)
        state.send(commands.UseInternet(agreed))

    yes, no = partial(answer, True), partial(answer, False)
    question(
        canvas,
        ask_internet(internet),
        [Button(yes_keys(), _("yes"), yes), Button("n", _("no"), no)],
    )
    if state.dialog is not None:
        canvas.bind(["esc"], partial(state.open, None))
