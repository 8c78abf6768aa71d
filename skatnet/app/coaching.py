"""The coach at a table: it reviews the last deal when asked, one search at a time."""

import asyncio
from concurrent.futures import Future
from functools import partial

from ..base.errors import Failure
from ..bots.coach import review
from ..net.tasks import Tasks
from ..rules import Bury
from ..table.events import DealOpened
from .news import Coached, Show, Told
from .threads import in_background


class Coach:
    def __init__(self, show: Show, tasks: Tasks) -> None:
        self.last_deal: DealOpened | None = None
        self._show = show
        self._tasks = tasks
        self._searching = asyncio.Lock()
        self._asked: DealOpened | None = None
        self._answer: Coached | None = None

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
            search = in_background(partial(review, opened.cards, moves, rules=deal.rules), Future())
            found = await asyncio.wrap_future(search)
        answer = Coached(opened.number, opened.players, found)
        if self._asked is opened:
            self._answer = answer
        self._show(answer)
