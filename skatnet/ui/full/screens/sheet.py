"""The score sheet, and the final table."""

from functools import partial

from ....app import commands
from ....app.settings import describe_settings
from ....language.i18n import _
from ....language.terms import capitalised, contract_name
from ....rules import Match
from ....table import events
from ...wording.sentences import rating_change, standings, tell_ending
from ..state import ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.layout import Layout
from .widgets import Button, closable, dialog_box, draw_buttons, visible_part

_COLUMN = 10
_START_LOCK = 1.0
"""The Enter that dismissed the last result must not also start the next match."""


def draw_sheet(canvas: Canvas, state: ScreenState, area: Area, match: Match) -> None:
    """As on paper: a new total is written only where it changes."""
    names = state.model.names
    rights = [area.right - _COLUMN * (len(names) - 1 - seat) for seat in range(len(names))]
    value_right = rights[0] - _COLUMN
    canvas.put(area.x + 3, area.y, _("Game"), "class:faint")
    canvas.put_right(value_right, area.y, _("Value"), "class:faint")
    for right, name in zip(rights, names, strict=True):
        canvas.put(
            right - min(canvas.measure(name), _COLUMN - 1), area.y, name, "class:title", _COLUMN - 1
        )
    shown = visible_part(canvas, state, len(match.rows), area.height - 3, from_end=True)
    for y, index in enumerate(shown, area.y + 1):
        row = match.rows[index]
        before = match.rows[index - 1].totals if index else (0,) * len(names)
        canvas.put_right(area.x + 2, y, str(row.number), "class:faint")
        if row.result is None:
            canvas.put(area.x + 3, y, _("passed in"), "class:faint")
            continue
        game = contract_name(row.result.contract)
        canvas.put(area.x + 3, y, capitalised(game), room=value_right - area.x - 9)
        style = "class:good" if row.result.won else "class:bad"
        canvas.put_right(value_right, y, f"{row.result.value:+}", style)
        for right, old, new in zip(rights, before, row.totals, strict=True):
            canvas.put_right(
                right, y, str(new) if new != old else "·", "" if new != old else "class:faint"
            )
    y = area.y + 1 + len(shown)
    canvas.put(area.x, y, "─" * area.width, "class:faint")
    for right, total in zip(rights, match.totals, strict=True):
        canvas.put_right(right, y + 1, str(total), "class:title")


def sheet_dialog(canvas: Canvas, state: ScreenState) -> None:
    match = state.model.match
    inside = dialog_box(canvas, _("Score sheet"), 74, 3 + len(match.rows if match else ()))
    closable(canvas, state, "s")
    if match is not None:
        draw_sheet(canvas, state, inside, match)


def draw_final(
    canvas: Canvas, state: ScreenState, layout: Layout, ended: events.MatchEnded
) -> None:
    model, stage, match = state.model, layout.stage, ended.outcome.match
    if state.final_since is None:
        state.final_since = model.now()
    canvas.centre(stage, stage.y + 1, tell_ending(ended.outcome, ended.names), "class:good")
    width = 64 if ended.ratings else 36
    podium = Area(stage.x + (stage.width - width) // 2, stage.y + 2, width, len(ended.names) + 2)
    canvas.box(podium, "class:faint", _("Final table"))
    for y, (place, seat) in enumerate(standings(match), podium.y + 1):
        name = ended.names[seat]
        note = f" ({_('left')})" if seat in match.left else ""
        style = "class:title" * (seat in ended.outcome.winners)
        canvas.put(podium.x + 2, y, f"{place}. {name}{note}", style, 26)
        canvas.put_right(podium.x + 34, y, str(match.totals[seat]), style)
        if ended.ratings:
            canvas.put_right(podium.right - 2, y, rating_change(ended.ratings[seat]), "class:faint")
    sheet = Area(
        stage.x + (stage.width - 74) // 2, podium.bottom + 1, 74, stage.bottom - podium.bottom - 3
    )
    draw_sheet(canvas, state, sheet, match)
    _draw_next_step(canvas, state, Area(stage.x, stage.bottom - 1, stage.width))


def _draw_next_step(canvas: Canvas, state: ScreenState, row: Area) -> None:
    model = state.model

    def start() -> None:
        if model.now() - (state.final_since or 0.0) > _START_LOCK:
            state.send(commands.Start())

    if model.closed is not None and model.closed.message:
        return  # it is among the messages, with the next step
    if model.closed is not None or not model.host_up:
        text = _("The host is gone. For another match, someone must run: skatnet host")
        canvas.centre(row, row.y, text, "class:turn")
        return
    lobby = partial(setattr, state, "shows_lobby", True)
    if model.is_host:
        again = Button("Enter", _("START again"), start)
        draw_buttons(canvas, row, [again, Button("o", _("players and settings"), lobby)])
    elif model.lobby is not None:
        canvas.centre(
            row, row.y, _("Waiting for {host} to START.").format(host=model.lobby.players[0].name)
        )
        canvas.offer("o", _("players and settings"), lobby)
        _note_settings(canvas, state, row)


def _note_settings(canvas: Canvas, state: ScreenState, row: Area) -> None:
    """Show the next match's settings, so that a guest need not look for them."""
    lobby = state.model.lobby
    assert lobby is not None
    phrases = describe_settings(lobby.settings, len(lobby.players)).values()
    canvas.centre(row, row.y - 1, " · ".join(phrases), "class:faint")
