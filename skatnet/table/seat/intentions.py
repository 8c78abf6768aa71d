"""What the player has decided, until it is their turn to write it into the log."""

from ...base.errors import Failure
from ...rules import IllegalMove, Move, Play, Rule, SeatView, is_aside
from ..codes import Denial
from ..events import Turn


class Intentions:
    def __init__(self) -> None:
        self._attempt = 0
        self._asked: tuple[int, int] | None = None
        self._answered = False
        self._card: Play | None = None
        """The last one that the player has chosen, which may not be final yet."""
        self._queue: list[Move] = []

    def begin_attempt(self, attempt: int) -> None:
        if attempt != self._attempt:
            self._attempt, self._asked, self._card, self._queue = attempt, None, None, []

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

    def take_back_card(self) -> bool:
        """One that was chosen before a Kontra would leave no time for Re, so ask again."""
        if was_chosen := self._card in self._queue:
            self._queue.remove(self._card)
            self._card = self._asked = None
        return was_chosen

    def check(self, view: SeatView, move: Move) -> None:
        """Raises `Failure` with the rule that the move breaks."""
        if view.position is None:
            raise Failure(Denial.NOT_IN_DEAL)
        if not is_aside(move) and not self.is_owed(self._serial(view)):
            raise Failure(Rule.OUT_OF_TURN)
        deal, hand = view.deal, view.hand
        try:
            # That card comes first. Or a claim could open a hand for which it no longer holds.
            if self._card is not None and self._card.card in hand:
                deal, hand = deal.after(view.position, self._card, hand), hand - {self._card.card}
            deal.after(view.position, move, hand)
        except IllegalMove as error:
            raise Failure(error.rule, **error.details) from None

    def accept(self, move: Move) -> None:
        if move not in self._queue:
            self._queue.append(move)
        self._answered |= not is_aside(move)
        self._card = move if isinstance(move, Play) else self._card

    def take(self, view: SeatView) -> Move | None:
        """The next queued move that is still allowed."""
        assert view.position is not None
        while self._queue:
            move = self._queue.pop(0)
            try:
                view.deal.after(view.position, move, view.hand)
            except IllegalMove:
                continue  # such as a second concession, asked for before the first was final
            return move
        return None

    def _serial(self, view: SeatView) -> tuple[int, int]:
        return self._attempt, sum(not is_aside(move) for _who, move in view.deal.moves)
