"""Stepping through deals with all hands open."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial

from ....app.lessons import Exercise, repetition
from ....app.threads import in_background
from ....base.errors import Failure
from ....bots.reviews import AllPassedReview, Review
from ....iss import Replay, ending
from ....language.i18n import _, pgettext
from ....language.terms import deal_name, doublings, position_name
from ....present.wording.frames import Frame, frames, review_of, title
from ....present.wording.sentences import sorting_game
from ....present.wording.teaching import coach_lines
from ....rules import Phase, Position, card_points
from ..toolkit.canvas import Action, Area, Canvas
from ..toolkit.cards import draw_card, draw_chips
from ..toolkit.layout import LEAST_HEIGHT, LEAST_WIDTH
from ..toolkit.terminal import has_unicode
from .dialogs import ask_seat
from .widgets import dialog_box


class Replayer:
    def __init__(
        self,
        replays: Iterator[Replay],
        close: Action,
        redraw: Action,
        practise: Callable[[Exercise], None] | None,
    ) -> None:
        """There is at least one replay; the others are read as they are asked for."""
        self._unread = replays
        self._replays = [next(replays)]
        self._index = self._step = 0
        self._frames = frames(self._replays[0])
        self._fault = ""
        self._close = close
        self._redraw = redraw
        self._reviews: dict[int, Future[Review | AllPassedReview | None]] = {}
        self._shows_review = self._asks_seat = False
        self._practise = practise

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
            parts += filter(None, [deal_name(frame.deal), *doublings(frame.deal)])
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
        elif self._asks_seat:
            ask_seat(canvas, self._play_again, partial(setattr, self, "_asks_seat", False))
        canvas.draw_key_bar()
        return canvas

    def _bind(self, canvas: Canvas) -> None:
        cards = self._replays[self._index].cards
        if self._practise is not None and cards and None not in cards:
            canvas.offer("r", _("play it"), partial(setattr, self, "_asks_seat", True))
        canvas.offer("→ right space enter", _("forward"), partial(self._go, 1))
        canvas.offer("← left backspace", _("back"), partial(self._go, -1))
        canvas.offer("e", _("end"), partial(self._go, len(self._frames)))
        canvas.offer("↓ down n", pgettext("deal", "next"), partial(self._turn_page, 1))
        canvas.offer("↑ up p", pgettext("deal", "previous"), partial(self._turn_page, -1))
        canvas.offer("c", _("coach"), self._ask_coach)
        canvas.offer("q esc ctrl-c", _("close"), self._close)

    def _play_again(self, position: Position) -> None:
        replay, self._asks_seat = self._replays[self._index], False
        if self._practise and (exercise := repetition(replay.cards, position, replay.rules)):
            self._practise(exercise)

    def _ask_coach(self) -> None:
        index, self._shows_review = self._index, True
        if index not in self._reviews:
            search = in_background(partial(review_of, self._replays[index]), Future())
            search.add_done_callback(lambda _search: self._redraw())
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
            points, text = deal.points_won_by(position), _("{points} in tricks")
            if position is deal.declarer and frame.skat:
                points, text = points + card_points(frame.skat), _("{points} with the skat")
            parts.append(text.format(points=points))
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
