"""Picking up the skat, and choosing a game."""

from functools import partial

from ....present import _
from ..state import Focus, ScreenState
from ..toolkit.canvas import Area, Canvas
from ..toolkit.cards import draw_chips
from ..toolkit.layout import Layout
from .hand import draw_faces, draw_hand
from .widgets import Button, buttons_for, choose_among, draw_buttons, styled

_WIDTH = 54


def ask_pick_up(canvas: Canvas, state: ScreenState, row: Area) -> None:
    # Not on s, which shows the score sheet, nor on p, which may still be pressed for the auction.
    buttons = buttons_for(state, {"move:s": "a", "move:p": "p" if state.page.board.games else "d"})
    if games := state.page.board.games:
        label, focus = _("declare a Hand game"), Focus(shows_games=True)
        if len(games) == 1:  # the button names it, so it is chosen already
            label, focus.index = games[0][0].offer.label, 0
        buttons.append(Button("d", label, partial(setattr, state, "focus", focus)))
    choose_among(canvas, state, row, buttons)


def ask_game(canvas: Canvas, state: ScreenState, layout: Layout, row: Area) -> None:
    focus, page, games, stage = state.focus, state.page, state.page.board.games, layout.stage
    at = focus.index
    chosen = None if at is None else games[at][focus.announcement]

    def pick(index: int) -> None:
        if index == at and chosen is not None:
            state.presenter.choose(chosen.offer.id)
        else:
            focus.index, focus.announcement = index % len(games), 0

    def announce(by: int) -> None:
        if at is not None:
            focus.announcement = (focus.announcement + by) % len(games[at])

    box = Area(stage.x + (stage.width - _WIDTH) // 2, layout.top, _WIDTH, len(games) + 2)
    canvas.fill(Area(stage.x, layout.top, stage.width, layout.own_y - layout.top))
    canvas.box(box, "class:key", _("Your game"))
    for index, announcements in enumerate(games):
        game, style = (chosen, "class:focus") if chosen and index == at else (announcements[0], "")
        line, worth = Area(box.x + 1, box.y + 1 + index, _WIDTH - 2), styled(game.worth)
        canvas.fill(line, style)
        canvas.put(line.x + 1, line.y, str(index + 1), style or "class:key")
        canvas.put(line.x + 4, line.y, game.offer.label, style)
        canvas.put_right(line.right - 1, line.y, worth[0], style or worth[1])
        canvas.bind([str(index + 1)], partial(pick, index))
        canvas.on_click(line, partial(pick, index))

    canvas.bind(["up"], partial(pick, -1 if at is None else at - 1))
    canvas.bind(["down", "tab"], partial(pick, 0 if at is None else at + 1))
    canvas.bind(["left"], partial(announce, -1))
    canvas.explain("↑↓", _("choose"))
    # No game is the default: Enter may still be held down from the burial.
    declare = (lambda: None) if at is None else partial(pick, at)
    buttons = [Button("Enter", _("declare"), declare, enabled=at is not None)]
    if at is not None and len(games[at]) > 1:
        buttons.append(Button("→ right", _("announce"), partial(announce, 1)))
    if focus.shows_games:
        buttons.append(
            Button("u esc backspace", _("undo"), partial(setattr, state, "focus", Focus()))
        )
    elif page.allows("undo"):
        buttons += buttons_for(state, {"undo": "u esc backspace"})
    draw_buttons(canvas, row, buttons)
    if (buried := page.board.buried) is not None:
        canvas.put(stage.x + 1, box.y + 1, buried.label, "class:faint")
        draw_chips(canvas, stage.x + 1, box.y + 2, buried.cards)
    if chosen is None:
        draw_hand(canvas, layout, page.hand)
    else:
        canvas.centre(stage, box.bottom, chosen.offer.note, "class:faint")
        draw_faces(canvas, layout, chosen.hand)
