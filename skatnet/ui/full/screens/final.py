"""The final table, with the evening so far."""

import io
from collections.abc import Sequence
from functools import partial

from ....app import commands
from ....app.lessons import Exercise
from ....app.settings import describe_settings
from ....iss import read_records
from ....language.i18n import _
from ....present.wording.sentences import rating_change, standings, tell_ending
from ....store.export import iss_record
from ....table import events
from ..state import ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.chart import MARKS, draw_chart
from ..toolkit.layout import Layout
from .replay import Replayer
from .sheet import WIDTH, draw_sheet, sheet_height
from .widgets import Button, draw_buttons

_ENTER_LOCK = 1.0
"""The Enter that dismissed the last result must not also lead into the next match."""
_LEAST_CHART, _MOST_CHART = 7, 12
Evening = Sequence[tuple[str, Sequence[int]]]


def draw_final(
    canvas: Canvas, state: ScreenState, layout: Layout, ended: events.MatchEnded
) -> None:
    model, stage, match = state.model, layout.stage, ended.outcome.match
    if state.final_since is None:
        state.final_since = model.now()
    canvas.centre(stage, stage.y, tell_ending(ended.outcome, ended.names), "class:good")
    x = stage.x + (stage.width - WIDTH) // 2
    podium = _draw_podium(canvas, Area(x, stage.y + 1, WIDTH), ended)
    coming = canvas.wrap(_next_settings(state), stage.width)
    rest = Area(x, podium.bottom, WIDTH, stage.bottom - 1 - len(coming) - podium.bottom)
    for y, line in enumerate(coming, rest.bottom):
        canvas.centre(stage, y, line, "class:faint")
    # The sheet has a key of its own, so the chart comes first where only one fits.
    height = min(_MOST_CHART, max(rest.height - sheet_height(match), _LEAST_CHART))
    has_sheet = rest.height - height >= min(sheet_height(match), 8)
    height = height if has_sheet else rest.height
    _draw_evening(canvas, Area(x, rest.y, WIDTH, height), ended.evening or _only_match(ended))
    if has_sheet:
        draw_sheet(canvas, state, Area(x, rest.y + height, WIDTH, rest.height - height), match)
    _draw_next_step(canvas, state, Area(stage.x, stage.bottom - 1, stage.width))
    if model.opened:
        canvas.offer("r", _("replay"), partial(_open_replay, state))


def _next_settings(state: ScreenState) -> str:
    """For a guest, who should not have to look for them."""
    model, lobby = state.model, state.model.lobby
    if lobby is None or model.is_host or model.closed is not None or not model.host_up:
        return ""
    return " · ".join(describe_settings(lobby.settings, len(lobby.players)).values())


def _draw_podium(canvas: Canvas, top: Area, ended: events.MatchEnded) -> Area:
    box, match = Area(top.x, top.y, top.width, len(ended.names) + 2), ended.outcome.match
    canvas.box(box, "class:faint", _("Final table"))
    for y, (place, seat) in enumerate(standings(match), box.y + 1):
        note = f" ({_('left')})" if seat in match.left else ""
        style = "class:title" * (seat in ended.outcome.winners)
        canvas.put(box.x + 2, y, f"{place}. {ended.names[seat]}{note}", style, 38)
        canvas.put_right(box.x + 46, y, str(match.totals[seat]), style)
        if ended.ratings:
            canvas.put_right(box.right - 2, y, rating_change(ended.ratings[seat]), "class:faint")
    return box


def _only_match(ended: events.MatchEnded) -> Evening:
    """For a watcher, who has stored nothing."""
    rows = ended.outcome.match.rows
    return [
        (name, [0, *(row.totals[seat] for row in rows)]) for seat, name in enumerate(ended.names)
    ]


def _draw_evening(canvas: Canvas, box: Area, evening: Evening) -> None:
    canvas.box(box, "class:faint", _("The evening"))
    shown, x = evening[: min(len(MARKS), box.height - 2)], box.right - 22
    draw_chart(
        canvas, Area(box.x + 1, box.y + 1, x - box.x - 3, box.height - 2), [p for _n, p in shown]
    )
    for y, ((name, points), (mark, style)) in enumerate(zip(shown, MARKS, strict=False), box.y + 1):
        canvas.put(x, y, mark, style)
        canvas.put(x + 2, y, name, room=12)
        canvas.put_right(box.right - 2, y, str(points[-1]), "class:title")


def _open_replay(state: ScreenState) -> None:
    records = "\n".join(iss_record(each) for _number, each in sorted(state.model.opened.items()))
    close = partial(setattr, state, "replay", None)

    def practise(exercise: Exercise) -> None:
        state.send(commands.Practise(exercise))

    replays, is_open = read_records(io.BytesIO(records.encode())), state.model.closed is None
    state.replay = Replayer(replays, close, state.redraw, practise if is_open else None).draw


def _draw_next_step(canvas: Canvas, state: ScreenState, row: Area) -> None:
    model = state.model

    def unless_locked(command: commands.Command) -> None:
        if model.now() - (state.final_since or 0.0) > _ENTER_LOCK:
            state.send(command)

    if model.closed is not None and model.closed.message:
        return  # it is among the messages, with the next step
    if model.closed is not None or not model.host_up:
        text = _("The host is gone. For another match, one of you must host.")
        canvas.centre(row, row.y, text, "class:turn")
        return
    settings = Button("o", _("players and settings"), partial(setattr, state, "shows_lobby", True))
    if model.is_host:
        again = Button("Enter", _("START again"), partial(unless_locked, commands.Start()))
        draw_buttons(canvas, row, [again, settings])
    elif (lobby := model.lobby) is not None:
        if model.owes_readiness:
            ready = Button("Enter", _("I am ready"), partial(unless_locked, commands.BeReady()))
            draw_buttons(canvas, row, [ready, settings])
        else:
            waiting = _("Waiting for {host} to START.").format(host=lobby.players[0].name)
            canvas.centre(row, row.y, waiting)
            canvas.offer("o", settings.label, settings.action)
