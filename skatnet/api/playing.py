"""`skatnet.play`. A table is imported only when it is called: the rules alone load quickly."""

from collections.abc import Awaitable, Callable, Sequence
from os import PathLike

from ..rules import Card, Move, SeatView
from .verifying import Verified, verify

Answer = Move | Card | str


def play(
    player: Callable[[SeatView], Answer],
    *,
    join: str | None = None,
    name: str = "Bot",
    password: str = "",
    data_dir: str | PathLike[str] | None = None,
    transit: Sequence[str] = (),
) -> Verified:
    """Play one match with `player`'s moves, at the table that `join` names or against two bots.

    Raises what `player` raises, `IllegalMove` or `NotationError` for its answer, and `Failure`
    if the table cannot be reached or closes early.
    """
    from queue import Empty, SimpleQueue

    from ..app.function_seat import FunctionSeat
    from ..app.news import News

    inbox: SimpleQueue[News] = SimpleQueue()
    with FunctionSeat(inbox.put, join, name, password, data_dir, transit) as seat:
        while not seat.is_closed:
            try:
                news = inbox.get(timeout=0.5)  # Windows delivers Ctrl-C only between waits
            except Empty:
                continue
            if view := seat.take(news):
                seat.answer(view, player(view))
    return verify(seat.transcript)


async def play_async(
    player: Callable[[SeatView], Answer | Awaitable[Answer]],
    *,
    join: str | None = None,
    name: str = "Bot",
    password: str = "",
    data_dir: str | PathLike[str] | None = None,
    transit: Sequence[str] = (),
) -> Verified:
    """As `play`, in a running event loop. `player` may be a coroutine function."""
    import asyncio

    from ..app.function_seat import FunctionSeat
    from ..app.news import News

    inbox: asyncio.Queue[News] = asyncio.Queue()
    loop = asyncio.get_running_loop()

    def show(news: News) -> None:
        loop.call_soon_threadsafe(inbox.put_nowait, news)

    async with FunctionSeat(show, join, name, password, data_dir, transit) as seat:
        while not seat.is_closed:
            if view := seat.take(await inbox.get()):
                answer = player(view)
                seat.answer(view, await answer if isinstance(answer, Awaitable) else answer)
    return await asyncio.to_thread(verify, seat.transcript)
