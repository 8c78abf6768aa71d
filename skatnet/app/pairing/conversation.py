"""A pairing's link for a caller that may block: single messages, lists and files.

The link lives on a loop in another thread, so it keeps pinging while a person reads a question, or
while files are being checked.
"""

import asyncio
from collections.abc import Callable, Coroutine, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from itertools import count
from typing import Any, TypeVar

from ...base.background import in_background
from ...base.errors import Failure
from ...net.link.links import CLOSING_TIME, SecureLink
from ...net.tasks import Tasks, new_loop, settle
from ...wire.codec import WireError, encode
from ...wire.pairing import CHUNK_SIZE, EndOfList, FileChunk, PairingMessage, decode_pairing
from .codes import Unpaired

PATIENCE = 20 * 60.0
"""For one message. The other end may be asking its user, or rebuilding its index."""
_READ_AHEAD = 256

T = TypeVar("T")


class Conversation:
    """Its methods raise `Failure`."""

    def __init__(self) -> None:
        self.tasks = Tasks()
        self.link: SecureLink | None = None
        self._inbox = asyncio.Queue[bytes | None](_READ_AHEAD)
        self._is_down = asyncio.Event()
        self._loop = new_loop()
        self._thread = in_background(self._run, Future[None]())

    def soon(self, action: Callable[[], object]) -> None:
        """On the link's loop."""
        with suppress(RuntimeError):  # it has been closed
            self._loop.call_soon_threadsafe(action)

    def wait_for(self, work: Coroutine[Any, Any, T]) -> T:
        """Runs it on the link's loop."""
        if self._thread.done():
            work.close()
            self._thread.result()
            raise Failure(Unpaired.PAIRING_CUT_OFF)
        result = asyncio.run_coroutine_threadsafe(work, self._loop)
        while not wait([result], 0.25).done:  # Windows delivers Ctrl-C only between waits
            if self._thread.done():
                return self.wait_for(work)
        return result.result()

    def begin(self, link: SecureLink) -> None:
        """On the link's loop."""
        self.link = link
        self.tasks.spawn(self._read(link))

    def close(self) -> None:
        self.soon(self.tasks.stop)
        wait([self._thread], CLOSING_TIME + 2)

    def send(self, message: PairingMessage) -> None:
        self.wait_for(self._send(encode(message)))

    def receive(self, kind: type[T]) -> T:
        if not isinstance(message := self._next(), kind):
            raise Failure(Unpaired.PAIRING_GARBLED)
        return message

    def send_list(self, messages: Iterable[PairingMessage]) -> None:
        for message in (*messages, EndOfList()):
            self.send(message)

    def receive_list(self, kind: type[T], most: int) -> Iterator[T]:
        for received in count():
            if isinstance(message := self._next(), EndOfList):
                return
            if not isinstance(message, kind):
                raise Failure(Unpaired.PAIRING_GARBLED)
            if received == most:
                raise Failure(Unpaired.PAIRING_TOO_LARGE)
            yield message

    def send_file(self, data: bytes) -> None:
        for start in range(0, len(data) + 1, CHUNK_SIZE):
            self.send(FileChunk(data[start : start + CHUNK_SIZE]))

    def receive_files(self, most: int, *, each: int, together: int) -> Iterator[bytes]:
        """Up to the end of their list. The other two limits are in bytes."""
        file = bytearray()
        for chunk in self.receive_list(FileChunk, most + together // CHUNK_SIZE):
            file += chunk.data
            together -= len(chunk.data)
            if len(file) > each or together < 0 or most == 0:
                raise Failure(Unpaired.PAIRING_TOO_LARGE)
            if len(chunk.data) < CHUNK_SIZE:
                yield bytes(file)
                file, most = bytearray(), most - 1
        if file:
            raise Failure(Unpaired.PAIRING_GARBLED)

    def _next(self) -> PairingMessage:
        try:
            data = self.wait_for(asyncio.wait_for(self._inbox.get(), PATIENCE))
        except TimeoutError:
            data = None
        if data is None:
            raise Failure(Unpaired.PAIRING_CUT_OFF)
        try:
            return decode_pairing(data)
        except WireError:
            raise Failure(Unpaired.PAIRING_GARBLED) from None

    async def _send(self, data: bytes) -> None:
        if self.link is None or self._is_down.is_set():
            raise Failure(Unpaired.PAIRING_CUT_OFF)
        self.link.send(data)
        try:
            await asyncio.wait_for(self.link.drain(), PATIENCE)
        except TimeoutError:
            raise Failure(Unpaired.PAIRING_CUT_OFF) from None

    async def _read(self, link: SecureLink) -> None:
        while (data := await link.receive()) is not None:
            await self._inbox.put(data)
        self._is_down.set()
        await self._inbox.put(None)

    def _run(self) -> None:
        try:
            self._loop.run_until_complete(self._serve())
        finally:
            self._loop.close()
        if self.tasks.error is not None:
            raise self.tasks.error

    async def _serve(self) -> None:
        await self.tasks.stopped()
        if self.link is not None:
            self.link.close()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._is_down.wait(), CLOSING_TIME)
            self.link.abort()
        await self.tasks.cancel()
        await settle()
