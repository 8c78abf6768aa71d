"""Drives one peer's core: feeds it links and the time, and carries out what it asks."""

import asyncio
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import count
from typing import Protocol

from ..base.errors import Failure
from ..base.rate import Bucket
from ..table.events import Event, Refused
from ..table.lobby.peer import OtherEnd, Peer
from ..table.outputs import Close, Reopen, Save, Send
from ..wire.saved import Saved
from .link.links import CLOSING_TIME, Link, SecureLink
from .tasks import Tasks

TICK = 0.25
MAX_LINKS = 32
STRANGER_BURST, STRANGER_MESSAGES_PER_SECOND = 100, 5
"""For a link whose key has no seat: each message may cost us an answer that is never read."""
_EPOCH = time.time() - time.monotonic()

Introduce = Callable[[int, OtherEnd], None]


def now() -> float:
    return _EPOCH + time.monotonic()


class JournalWriter(Protocol):
    def append(self, item: Saved) -> None: ...

    def sync(self) -> None: ...

    def reopen(self, match: bytes) -> list[Saved]: ...


class Node:
    def __init__(
        self, peer: Peer, journal: JournalWriter, on_event: Callable[[Event], None], tasks: Tasks
    ) -> None:
        self.peer = peer
        self._journal = journal
        self._on_event = on_event
        self._tasks = tasks
        self._links: dict[int, Link] = {}
        self._numbers = count(1)
        self._halted = False
        self._waiting: dict[asyncio.Event, Callable[[], bool]] = {}
        self.failed = False

    @property
    def links(self) -> Collection[Link]:
        return self._links.values()

    def is_linked(self, key: bytes) -> bool:
        return key in [link.key for link in self._links.values()]

    def act(self, action: Callable[[], object] = lambda: None) -> None:
        """Give the core one input, and let it do all that follows from it."""
        if not self._halted:
            self._feed(action)
        self._wake()

    def act_soon(self, action: Callable[[], object]) -> None:
        """For `on_event`, which runs in the middle of another input."""
        asyncio.get_running_loop().call_soon(self.act, action)

    async def until(self, condition: Callable[[], bool], seconds: float | None = None) -> None:
        """Wait until an input makes the condition hold, or the time is up."""
        holds = asyncio.Event()
        self._waiting[holds] = condition
        self._wake()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await holds.wait()
        finally:
            del self._waiting[holds]

    async def keep_time(self) -> None:
        while True:
            self.act()
            await asyncio.sleep(TICK)

    async def carry(self, link: Link, introduce: Introduce, address: str | None = None) -> None:
        """Run a link until it goes down. `introduce` tells the core its number."""
        number = next(self._numbers)
        self._links[number] = link
        allowance = Bucket(STRANGER_BURST, STRANGER_MESSAGES_PER_SECOND)
        try:
            self._make_room()
            self.act(lambda: introduce(number, OtherEnd(link.key, address)))
            while (data := await link.receive()) is not None:
                if not self.peer.is_echo(data):
                    self.act(lambda: self.peer.receive(number, data))
                if not self.peer.is_at_table(link.key):
                    await asyncio.sleep(allowance.delay(now()))
        finally:
            link.abort()
            del self._links[number]
            self.act(lambda: self.peer.link_down(number))

    def halt(self) -> None:
        self._halted = True

    async def close(self) -> None:
        self.act(self.peer.say_goodbye)
        self.halt()
        for link in self._links.values():
            link.close()
        await self.until(lambda: not self._links, CLOSING_TIME)

    def _feed(self, action: Callable[[], object]) -> None:
        try:
            self.peer.tick(now(), slept=time.time() - now())
            try:
                action()
            except Failure as refusal:
                self._on_event(Refused.of(refusal.remark))
            self._carry_out()
            while self.peer.step():
                self._carry_out()
            self._carry_out()
        except Exception as error:
            # With a save missing, whatever the core signed next could be a second signature.
            self._halted = self.failed = True
            self._tasks.stop(error)

    def _wake(self) -> None:
        for holds, condition in self._waiting.items():
            if condition():
                holds.set()

    def _make_room(self) -> None:
        """At a table without a password, anyone can finish a handshake and then just sit."""
        if len(self._links) > MAX_LINKS:
            keys = [link.key for link in self._links.values()]
            for index, link in enumerate(self._links.values()):
                if not self.peer.is_at_table(link.key) or keys[index:].count(link.key) > 2:
                    link.abort()
                    break

    def _carry_out(self) -> None:
        if not (outputs := self.peer.take_outputs()):
            return
        must_sync = False
        unsent: set[SecureLink] = set()
        for output in outputs:
            if isinstance(output, Save):
                self._journal.append(output.item)
                must_sync |= output.durable
                continue
            if must_sync:
                self._journal.sync()
                must_sync = False
            if isinstance(output, Reopen):
                self.peer.resume(self._journal.reopen(output.match))
            elif not isinstance(output, (Send, Close)):
                self._on_event(output)
            elif link := self._links.get(output.link):
                if isinstance(output, Close):
                    link.close()
                elif isinstance(link, SecureLink):
                    link.queue(output.data)
                    unsent.add(link)
                else:
                    link.send(output.data)
        for each in unsent:
            each.flush()
        if must_sync:
            self._journal.sync()
