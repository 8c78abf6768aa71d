"""Help at a table: hints, the chances of a hand, and the review of the last deal."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial

from .. import bots
from ..base.background import background
from ..base.errors import Failure
from ..bots.coach import review
from ..bots.reasons import reason_for
from ..bots.reviews import AllPassedReview, Review
from ..net.tasks import Tasks
from ..rules import Bury, Card, Move, Position, RuleSet, SeatView
from ..table.events import DealOpened, Refused, Turn
from .news import Chances, Coached, Hint, News, Show, Told

SOLVING_TIME = 3.5
"""What is left of five seconds is for starting up, and for a last turning."""


def timely_review(
    cards: Sequence[Card | None], moves: Sequence[tuple[Position, Move]], rules: RuleSet
) -> Review | AllPassedReview | None:
    deadline = time.monotonic() + SOLVING_TIME
    return review(cards, moves, rules=rules, has_time=lambda: time.monotonic() < deadline)


def _hint(serial: tuple[int, int], view: SeatView, move: Move | None, *, hurried: bool) -> Hint:
    chosen = move or bots.player("strong", hurried=hurried)(view)
    return Hint(chosen, serial, reason_for(view, chosen))


def _chances(view: SeatView) -> Chances:
    return Chances(bots.chances(view))


class Coach:
    def __init__(self, show: Show, tasks: Tasks) -> None:
        self.last_deal: DealOpened | None = None
        self._show = show
        self._tasks = tasks
        self._searching, self._thinking = asyncio.Lock(), asyncio.Lock()
        self._hinting: asyncio.Task[None] | None = None
        self._hinted: tuple[int, int] | None = None
        self._asked: DealOpened | None = None
        self._answer: Coached | None = None

    def hint(self, turn: Turn, burial: Bury | None = None, move: Move | None = None) -> bool:
        """By default the strong bot's move. False if the last hint is still being worked out."""
        if turn.serial == self._hinted and self._hinting is not None and not self._hinting.done():
            return False
        view = turn.view.after_burial(burial) if burial else turn.view
        find = partial(_hint, turn.serial, view, move, hurried=not background().is_quick)
        self._hinted, self._hinting = turn.serial, self._tasks.spawn(self._tell(find))
        return True

    def follow(self, view: SeatView) -> None:
        """Until a game is declared, tell what the hand's chances are."""
        if view.hand and view.deal.contract is None and view.deal.variant.has_declarer:
            self._tasks.spawn(self._tell(partial(_chances, view)))

    async def _tell(self, find: Callable[[], News]) -> None:
        async with self._thinking:  # in the order of asking
            try:
                self._show(await background().think(find))
            except Failure as failure:  # a seat is worth more than its hints
                self._show(Refused.of(failure.remark))

    def ask(self) -> None:
        if self.last_deal is None:
            raise Failure(Told.NO_DEAL_TO_COACH)
        if self._asked is not self.last_deal:
            self._asked, self._answer = self.last_deal, None
            self._tasks.spawn(self._review(self.last_deal))
        elif self._answer is not None:
            self._show(self._answer)

    async def _review(self, opened: DealOpened) -> None:
        deal, burials = opened.deal, opened.burials
        moves = [
            (who, Bury(burials.get(who)) if isinstance(m, Bury) else m) for who, m in deal.moves
        ]
        async with self._searching:
            search = background().begin(partial(timely_review, opened.cards, moves, deal.rules))
            try:
                found = await asyncio.wrap_future(search)
            except Failure as failure:
                self._asked = None
                self._show(Refused.of(failure.remark))
                return
        answer = Coached(opened.number, opened.players, found)
        if self._asked is opened:
            self._answer = answer
        self._show(answer)
