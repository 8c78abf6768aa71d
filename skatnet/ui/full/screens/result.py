"""A deal's result, which stays until it is dismissed."""

from collections.abc import Sequence
from functools import partial

from ....app import commands
from ....app.lessons import repetition
from ....language.i18n import _
from ....language.results import sum_of
from ....language.terms import position_name
from ....present.wording.sentences import (
    players_of,
    sorting_game,
    tell_bock,
    tell_result,
    totals_line,
)
from ....rules import Card, Deal, Position, Result
from ....rules.scoring import TOTAL_POINTS, TRICKS
from ....table import events
from ..state import ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.cards import draw_chips
from ..toolkit.layout import Layout
from .dialogs import ask_seat, coach_dialog
from .widgets import Button, draw_buttons


def draw_result(canvas: Canvas, state: ScreenState, layout: Layout, scored: events.Scored) -> None:
    row, stage = scored.match.rows[-1], layout.stage
    box = Area(stage.x + (stage.width - 78) // 2, stage.y + (stage.height - 19) // 2, 78, 19)
    canvas.box(box, "class:faint", _("Deal {number}").format(number=row.number))
    inside = Area(box.x + 2, box.y + 1, box.width - 4, box.height - 2)

    style = "class:title" if row.game is None else "class:good" if row.game.won else "class:bad"
    lines = [(line, style) for line in canvas.wrap(tell_result(scored), inside.width)]
    if row.result is not None:
        said = sum_of(row.result, players_of(scored))
        lines += [(line, "class:title") for line in canvas.wrap(said, inside.width)]
    if row.game is not None and row.game.contract.null_value is None:
        lines.append((_tally(row.game), ""))
    for y, (line, line_style) in enumerate(lines[:5], inside.y + (len(lines) < 5)):
        canvas.centre(inside, y, line, line_style)

    opened = state.model.opened.get(row.number)
    if opened is None:
        canvas.centre(
            inside, inside.y + 8, _("Waiting for the seeds that open all hands…"), "class:faint"
        )
    else:
        _draw_hands(canvas, Area(inside.x, inside.y + 6, inside.width, 7), opened)
    totals = _("Totals: {totals}").format(totals=totals_line(scored.match, scored.names))
    canvas.centre(inside, inside.bottom - 3, totals * (state.model.practice is None), "class:title")
    for line in tell_bock(scored.match):
        canvas.centre(inside, inside.bottom - 2, line, "class:turn")

    def dismiss() -> None:
        if state.model.practice is None:
            state.result = None
        else:
            state.send(commands.BeReady())

    def ask_coach() -> None:
        state.send(commands.AskCoach())
        state.open(partial(coach_dialog, number=row.number))

    if opened is not None and state.model.closed is None:
        canvas.offer("c", _("coach"), ask_coach)
    is_open = state.model.practice is None and state.model.closed is None
    if is_open and opened is not None and None not in opened.cards:
        canvas.offer("r", _("play it again"), partial(state.open, partial(_again_dialog, opened)))
    label = _("go on: it is your turn") if state.turn else _("go on")
    # Not Space: a second press would make a bid in the next deal.
    button = Button("Enter esc", label, dismiss)
    draw_buttons(
        canvas, Area(inside.x, inside.bottom - 1, inside.width), [button], 0 if state.turn else None
    )


def _again_dialog(opened: events.DealOpened, canvas: Canvas, state: ScreenState) -> None:
    def choose(position: Position) -> None:
        state.open(None)
        if exercise := repetition(opened.cards, position, opened.deal.rules):
            state.send(commands.Practise(exercise))

    ask_seat(canvas, choose, partial(state.open, None))


def _tally(result: Result) -> str:
    return _("Card points {points} : {others}, tricks {tricks} : {their_tricks}, bid {bid}").format(
        points=result.points,
        others=TOTAL_POINTS - result.points,
        tricks=result.tricks,
        their_tricks=TRICKS - result.tricks,
        bid=result.bid,
    )


def _sorted(cards: Sequence[Card | None], deal: Deal) -> Sequence[Card | None]:
    known = [card for card in cards if card is not None]
    return sorting_game(deal).sort(known) if len(known) == len(cards) else cards


def _draw_hands(canvas: Canvas, area: Area, opened: events.DealOpened) -> None:
    x = area.x + 27
    for position in Position:
        y = area.y + 2 * position
        style = "class:title" if position is opened.deal.declarer else ""
        canvas.put(area.x, y, position_name(position), "class:faint")
        canvas.put(area.x + 12, y, opened.players[position], style, 14)
        draw_chips(
            canvas, x, y, _sorted(opened.cards[10 * position : 10 * position + 10], opened.deal)
        )
    y = area.y + 6
    canvas.put(area.x, y, _("Skat"), "class:faint")
    x = draw_chips(canvas, x, y, opened.cards[-2:])
    if opened.buried is not None:
        x = canvas.put(x + 3, y, _("buried:"), "class:faint")
        draw_chips(canvas, x + 1, y, sorted(opened.buried))
