"""`skatnet replay` on the full screen."""

import signal
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from ...app.threads import in_background
from ...base.errors import Failure
from ...bots.coach import Review
from ...iss import Replay, ending
from ...language.i18n import _
from ...language.terms import contract_name, position_name
from ...rules import Phase, Position
from ..wording.frames import Frame, frames, title
from ..wording.sentences import coach_lines, sorting_game
from .screens.screen import draw_key_bar
from .screens.widgets import dialog_box
from .toolkit.canvas import Area, Canvas
from .toolkit.cards import draw_card, draw_chips
from .toolkit.layout import LEAST_HEIGHT, LEAST_WIDTH
from .toolkit.terminal import Terminal, has_unicode


class ReplayScreen:
    def __init__(self, replays: Iterator[Replay], coach: Callable[[Replay], Review | None]) -> None:
        """There is at least one replay; the others are read as they are asked for."""
        self._unread = replays
        self._replays = [next(replays)]
        self._index = self._step = 0
        self._frames = frames(self._replays[0])
        self._fault = ""
        self._coach = coach
        self._reviews: dict[int, Future[Review | None]] = {}
        self._shows_review = False
        self._terminal = Terminal(self.draw, lambda: None)

    def run(self) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # restores the terminal too
        with suppress(EOFError, OSError):  # the terminal has gone
            self._terminal.app.run(set_exception_handler=False)

    def draw(self, width: int, height: int) -> Canvas:
        canvas, replay = Canvas(width, height, unicode=has_unicode()), self._replays[self._index]
        self._bind(canvas)
        if width < LEAST_WIDTH or height < LEAST_HEIGHT:
            canvas.put(0, 0, _("The window is too small."))
            return canvas
        stage = Area((width - 78) // 2, 1 + (height - LEAST_HEIGHT) // 2, 78, 22)
        parts, lines = [title(replay)], [self._fault] * bool(self._fault)
        if self._frames:
            frame = self._frames[self._step]
            _draw_hands(canvas, stage, replay, frame)
            parts += [contract_name(frame.deal.contract)] if frame.deal.contract else []
            parts.append(
                _("move {number}/{count}").format(number=self._step, count=len(self._frames) - 1)
            )
            lines.append(frame.text)
        if self._step >= len(self._frames) - 1:
            lines += ending(replay)
        wrapped = [line for text in lines for line in canvas.wrap(text, stage.width)]
        for y, line in enumerate(wrapped[-6:], stage.y + 16):
            canvas.put(stage.x, y, line, "class:title")
        canvas.fill(Area(0, 0, width), "class:bar")
        canvas.put(1, 0, " · ".join(parts), "class:bar bold")
        if self._shows_review:
            self._draw_review(canvas)
        draw_key_bar(canvas)
        return canvas

    def _bind(self, canvas: Canvas) -> None:
        canvas.offer("→ right space enter", _("forward"), partial(self._go, 1))
        canvas.offer("← left backspace", _("back"), partial(self._go, -1))
        canvas.offer("e", _("end"), partial(self._go, len(self._frames)))
        canvas.offer("↓ down n", _("next deal"), partial(self._turn_page, 1))
        canvas.offer("↑ up p", _("previous deal"), partial(self._turn_page, -1))
        canvas.offer("c", _("coach"), self._ask_coach)
        canvas.offer("q esc ctrl-c", _("close"), self._close)

    def _ask_coach(self) -> None:
        index, self._shows_review = self._index, True
        if index not in self._reviews:
            search = in_background(partial(self._coach, self._replays[index]), Future())
            search.add_done_callback(lambda _search: self._terminal.app.invalidate())
            self._reviews[index] = search

    def _draw_review(self, canvas: Canvas) -> None:
        search, texts = self._reviews[self._index], [_("The coach is thinking…")]
        if search.done():
            texts = coach_lines(self._replays[self._index].names, search.result())
        lines = [line for text in texts for line in canvas.wrap(text, 74)]
        inside = dialog_box(canvas, _("Coach"), 74, len(lines))
        for y, line in enumerate(lines[: inside.height], inside.y):
            canvas.put(inside.x, y, line)
        canvas.offer("Esc enter c q", _("close"), partial(setattr, self, "_shows_review", False))
        canvas.bind(["ctrl-c"], self._close)

    def _close(self) -> None:
        if not self._terminal.app.is_done:
            self._terminal.app.exit()

    def _go(self, steps: int) -> None:
        self._step = max(0, min(self._step + steps, len(self._frames) - 1))

    def _turn_page(self, by: int) -> None:
        index = self._index + by
        if index == len(self._replays):
            try:
                self._replays += filter(None, [next(self._unread, None)])
            except Failure as failure:
                self._fault = str(failure)
        if 0 <= index < len(self._replays):
            self._index, self._step, self._frames = index, 0, frames(self._replays[index])


def _draw_hands(canvas: Canvas, stage: Area, replay: Replay, frame: Frame) -> None:
    deal = frame.deal
    trick = deal.trick if deal.trick.cards or not deal.tricks else deal.tricks[-1]
    played = dict(trick.plays)
    for position, hand in zip(Position, frame.hands, strict=True):
        y = stage.y + 5 * position
        parts = [replay.names[position], position_name(position)]
        parts += [_("declarer")] * (position is deal.declarer)
        if deal.contract is not None:
            parts.append(_("{points} in tricks").format(points=deal.points_won_by(position)))
        due = position is deal.to_move
        canvas.put(stage.x, y, "▶ " * due + " · ".join(parts), "class:turn" * due, stage.width)
        for index, card in enumerate(sorting_game(deal).sort(hand or ())):
            draw_card(canvas, Area(stage.x + 6 * index, y + 1, 5, 4), card)
        if hand is None:
            canvas.put(stage.x, y + 2, "??", "class:faint")
        if position in played:
            area = Area(stage.right - 9, y + 1, 5, 4)
            draw_card(canvas, area, played[position], chosen=position is trick.winner)
    if frame.skat and deal.phase is not Phase.BURYING:
        x = canvas.put(stage.x, stage.y + 15, _("Skat"), "class:faint")
        draw_chips(canvas, x + 1, stage.y + 15, sorted(frame.skat))
