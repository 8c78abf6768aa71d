"""What the player has decided, until it is their turn to write it into the log."""

from collections.abc import Callable
from dataclasses import replace

from ...base.errors import Failure
from ...rules import IllegalMove, Move, Pass, Play, Re, Rule, SeatView, is_aside
from ..codes import Denial
from ..events import Turn

_ANSWER = -1
"""In a turn's serial, for the declarer's answer to a Kontra."""


class Intentions:
    def __init__(self) -> None:
        self._scope = 0
        self._asked: tuple[int, int] | None = None
        self._answered = False
        self._card: Play | None = None
        """The last one that the player has chosen, which may not be final yet."""
        self._queue: list[Move] = []
        self._has_said_re = False

    def enter(self, scope: int) -> None:
        """After a new deal or a take-back, nothing that was meant for the old position holds."""
        if scope != self._scope:
            self._scope, self._asked, self._card, self._queue = scope, None, None, []
            self._has_said_re = False

    def forget(self) -> None:
        """They were meant for a position that has passed."""
        self._asked, self._card, self._queue = None, None, []

    def turn(self, view: SeatView, seconds_left: float | None) -> Turn | None:
        """The question for this decision, unless it has been asked already."""
        if self._asked == self._serial(view):
            return None
        self._asked, self._answered = self._serial(view), False
        return Turn(view, self._asked, seconds_left)

    def is_owed(self, serial: tuple[int, int]) -> bool:
        return self._asked == serial and not self._answered

    def cancel_turn(self) -> None:
        self._answered = True

    def is_spare(self, move: Move) -> bool:
        """A program may follow its Re with a pass, since other asides leave the turn open."""
        is_spare = self._has_said_re and move == Pass()
        self._has_said_re &= not is_spare
        return is_spare

    def check(self, view: SeatView, move: Move) -> None:
        """Raises `Failure` with the rule that the move breaks."""
        if view.position is None:
            raise Failure(Denial.NOT_IN_DEAL)
        deal, hand = view.deal, view.hand
        has_chosen = self._card is not None and self._card.card in hand
        if _must_wait(view, move):
            deal = replace(deal, awaits_re=False)
            if has_chosen and not is_aside(move):
                raise Failure(Rule.OUT_OF_TURN)
        elif (deal.awaits_re or not is_aside(move)) and not self.is_owed(self._serial(view)):
            raise Failure(Rule.OUT_OF_TURN)
        try:
            # That card comes first. Or a claim could open a hand for which it no longer holds.
            if self._card is not None and has_chosen and not deal.awaits_re:
                deal, hand = deal.after(view.position, self._card, hand), hand - {self._card.card}
            deal.after(view.position, move, hand)
        except IllegalMove as error:
            raise Failure(error.rule, **error.details) from None

    def accept(self, view: SeatView, move: Move) -> None:
        if move not in self._queue:
            self._queue.append(move)
        if self._asked == (self._scope, _ANSWER) and view.deal.awaits_re:
            self._answered |= not _must_wait(view, move)
            self._has_said_re |= move == Re()
        else:
            self._answered |= not is_aside(move)
        self._card = move if isinstance(move, Play) else self._card

    def take(
        self, view: SeatView, fits: Callable[[Move], bool] = lambda _move: True
    ) -> Move | None:
        """The next queued move that is still allowed, unless it has to wait or does not fit."""
        assert view.position is not None
        for move in list(self._queue):
            if _must_wait(view, move):
                continue
            if not fits(move):
                return None
            self._queue.remove(move)
            try:
                view.deal.after(view.position, move, view.hand)
            except IllegalMove:
                continue  # such as a second concession, asked for before the first was final
            return move
        return None

    @property
    def is_empty(self) -> bool:
        return not self._queue

    def _serial(self, view: SeatView) -> tuple[int, int]:
        if view.deal.awaits_re:
            return self._scope, _ANSWER
        return self._scope, sum(not is_aside(move) for _who, move in view.deal.moves)


def _must_wait(view: SeatView, move: Move) -> bool:
    """While a Kontra awaits its answer, any other move is held."""
    return view.deal.awaits_re and not (view.is_to_move and move in (Pass(), Re()))
