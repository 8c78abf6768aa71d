"""Help at a table: hints, the chances of a hand, and the review of the last deal."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from .. import bots
from ..base.background import background
from ..base.errors import Failure
from ..bots import advice
from ..bots.coach import review
from ..bots.reviews import AllPassedReview, Review
from ..net.tasks import Tasks
from ..rules import Bury, Card, Move, Play, Position, RuleSet, SeatView
from ..table.events import DealOpened, Refused, Turn
from .commands import AskHint
from .news import Chances, Coached, Hint, News, Show, Told


def reviewing(
    cards: Sequence[Card | None], moves: Sequence[tuple[Position, Move]], rules: RuleSet
) -> Callable[[], Review | AllPassedReview | None]:
    """As a job for the background, which does not know by itself how slow it is."""
    return partial(review, cards, moves, rules=rules, hurried=not background().is_quick)


def _hint(
    serial: tuple[int, int], view: SeatView, move: Move | None, card: Card | None, *, hurried: bool
) -> Hint:
    found = advice.answer(view, move, card, hurried=hurried)
    return Hint(found.move, serial, found.reason, card)


def _chances(view: SeatView) -> Chances:
    return Chances(bots.chances(view))


class Coach:
    def __init__(self, show: Show, tasks: Tasks) -> None:
        self.last_deal: DealOpened | None = None
        self._show = show
        self._tasks = tasks
        self._searching, self._thinking = asyncio.Lock(), asyncio.Lock()
        self._hinting: dict[tuple[tuple[int, int], Card | None], asyncio.Task[None]] = {}
        self._asked: DealOpened | None = None
        self._answer: Coached | None = None

    def hint(self, turn: Turn, asked: AskHint, move: Move | None = None) -> bool:
        """`move` is one that a lesson wants. False if the same hint is still being worked out."""
        view = turn.view.after_burial(asked.burial) if asked.burial else turn.view
        if asked.card is not None and Play(asked.card) not in view.legal_moves():
            raise Failure(Told.NOT_PLAYABLE)
        self._hinting = {key: task for key, task in self._hinting.items() if not task.done()}
        if (key := (turn.serial, asked.card)) in self._hinting:
            return False
        hurried = not background().is_quick
        find = partial(_hint, turn.serial, view, move, asked.card, hurried=hurried)
        self._hinting[key] = self._tasks.spawn(self._tell(find))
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
            search = background().begin(reviewing(opened.cards, moves, deal.rules))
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
