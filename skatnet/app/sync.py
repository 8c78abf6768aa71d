"""Players who meet give each other the transcripts that they lack.

Each offers the finished matches that two of those present have played in. The other asks for one
small piece at a time, so a card never queues behind a transcript, and has each one checked by a
process of low priority, one for each core. What we receive we offer on, for guests who have no
link to each other.
"""

import asyncio
import math
import subprocess
import sys
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from weakref import WeakKeyDictionary

from ..base.rate import Bucket
from ..net.link.links import SecureLink
from ..net.node import Node, now
from ..protocol import Feature
from ..store.archive import Archive
from ..store.checking import cores
from ..store.summary import Summary
from ..table.events import Notice, Parcel
from ..wire.codec import MAX_ARRAY, encode
from ..wire.messages import PIECE_SIZE, Offer, Offered, Piece, Want
from .news import Show, Synced, Syncing, Told

MAX_TRANSCRIPT = 4_000_000
"""Nearly twice a series of 48 deals."""
MAX_OFFERS = 2000
"""From one player, the newest first."""
MAX_FETCHES = 500
"""From one player in one run. The rest comes next time."""
FETCH_TIME = 20.0
"""For one transcript, and a second more for each piece."""
PIECES_PER_SECOND = 40
_LOOK_AGAIN = 0.5
_QUIET_TIME = 1.0


class Taken(IntEnum):
    """Apart from the statuses with which any command may end."""

    STORED = 10
    NOT_NEEDED = 11
    FALSE = 12


def is_shared(players: Iterable[str], present: Collection[str]) -> bool:
    return sum(key in present for key in players) > 1


@dataclass(slots=True)
class _Outgoing:
    offered: set[Offered] = field(default_factory=set)
    files: dict[bytes, Path] = field(default_factory=dict)
    allowance: Bucket = field(default_factory=lambda: Bucket(100, 2 * PIECES_PER_SECOND))


class Sync:
    def __init__(self, node: Node, data_dir: Path, show: Show) -> None:
        self._node = node
        self._data_dir = data_dir
        self._show = show
        self._held: dict[str, tuple[Summary, Path]] = {}
        self.is_stale, self._has_read = True, False
        self._received = Counter[str]()
        self._outgoing = WeakKeyDictionary[SecureLink, _Outgoing]()
        self._offers: dict[bytes, dict[bytes, Offered]] = {}
        self._checking: set[bytes] = set()
        self._stored, self._busy_since = 0, math.inf
        self._shown: int | None = None
        self._fetches = Counter[bytes]()
        self._awaited: tuple[bytes, Want, asyncio.Future[bytes]] | None = None

    def take(self, parcel: Parcel) -> None:
        key, message = parcel.key, parcel.message
        if isinstance(message, Offer):
            offers = self._offers.setdefault(key, {})
            offers.update(
                (each.match, each) for each in message.matches[: MAX_OFFERS - len(offers)]
            )
        elif isinstance(message, Want):
            self._serve(key, message)
        elif self._awaited and self._awaited[:2] == (key, Want(message.match, message.offset)):
            self._awaited[2].set_result(message.data)
            self._awaited = None

    async def run(self) -> None:
        state: object = None
        async with asyncio.TaskGroup() as checks:
            while True:
                # Reading the whole index holds the interpreter up, so a match allows it only once.
                may_read = self._node.peer.live is None or not self._has_read
                if self.is_stale and self._links and may_read:
                    self.is_stale = False
                    await self._read(None)
                    state = None
                if state != (state := (self._links, self._present, self._received.total())):
                    self._offer()
                self._report()
                if len(self._checking) >= cores() or not (wanted := self._next_wanted()):
                    await asyncio.sleep(_LOOK_AGAIN / 10 if self._checking else _LOOK_AGAIN)
                elif (data := await self._fetch(*wanted)) is not None:
                    self._checking.add(wanted[1])
                    checks.create_task(self._take_in(*wanted, data))

    def _report(self) -> None:
        if self._checking:
            self._busy_since = min(self._busy_since, now())
            if now() - self._busy_since > _QUIET_TIME and self._shown != self._stored:
                self._shown = self._stored
                self._show(Syncing(self._stored))
        elif not any(
            self._offers.get(key) for key in self._links if self._fetches[key] < MAX_FETCHES
        ):
            if self._stored or self._shown is not None:
                self._show(Synced(self._stored))
            self._stored, self._shown, self._busy_since = 0, None, math.inf

    @property
    def _links(self) -> dict[bytes, SecureLink]:
        links = (link for link in self._node.links if isinstance(link, SecureLink))
        seated = (link for link in links if self._node.peer.is_at_table(link.key))
        return {link.key: link for link in seated if link.protocol.has(Feature.EVENING)}

    @property
    def _present(self) -> set[str]:
        return {player.key.hex() for player in self._node.peer.players}

    async def _read(self, paths: list[Path] | None) -> None:
        listing = await asyncio.to_thread(Archive(self._data_dir).listing, 2, paths)
        self._held |= {summary.id: (summary, path) for summary, path in listing.matches}
        self._has_read = True
        self.is_stale |= not listing.whole

    def _offer(self) -> None:
        me, present = self._node.peer.me.identity.key.hex(), self._present
        ours = []
        for summary, path in sorted(self._held.values(), key=lambda each: -each[0].started):
            keys = [player.key for player in summary.players]
            is_ours = me in keys or summary.id in self._received
            if summary.finished and is_ours and is_shared(keys, present):
                ours.append((Offered(bytes.fromhex(summary.id), *summary.signed), path))
        for link in self._links.values():
            outgoing = self._outgoing.setdefault(link, _Outgoing())
            new = [each for each, _path in ours[:MAX_OFFERS] if each not in outgoing.offered]
            outgoing.offered.update(new)
            outgoing.files |= {each.match: path for each, path in ours[:MAX_OFFERS]}
            for start in range(0, len(new), MAX_ARRAY):
                link.send(encode(Offer(tuple(new[start : start + MAX_ARRAY]))))

    def _serve(self, key: bytes, want: Want) -> None:
        for link, outgoing in list(self._outgoing.items()):
            is_open = link.key == key and link in self._node.links
            if is_open and want.match in outgoing.files and outgoing.allowance.take(now()):
                with suppress(OSError), outgoing.files[want.match].open("rb") as file:
                    file.seek(want.offset)
                    link.send(encode(Piece(want.match, want.offset, file.read(PIECE_SIZE))))
                return

    def _next_wanted(self) -> tuple[SecureLink, bytes] | None:
        links = self._links
        self._offers = {key: offers for key, offers in self._offers.items() if key in links}
        for key, offers in self._offers.items() if self._has_read else ():
            # One that is being checked stays on offer, in case that copy is false.
            while self._fetches[key] < MAX_FETCHES and (
                match := next((each for each in offers if each not in self._checking), None)
            ):
                offered = offers.pop(match)
                held, _path = self._held.get(offered.match.hex(), (None, None))
                signed = offered.stood, offered.confirmed, offered.agreed
                if not (held and held.finished and held.signed >= signed):
                    self._fetches[key] += 1
                    return links[key], offered.match
        return None

    async def _fetch(self, link: SecureLink, match: bytes) -> bytes | None:
        """Whoever stalls gets no further question."""
        try:
            return await self._download(link, match)
        except TimeoutError:
            if link in self._node.links:
                self._fetches[link.key] = MAX_FETCHES
            return None

    async def _take_in(self, link: SecureLink, match: bytes, data: bytes) -> None:
        """Nor does anyone who sends a false transcript."""
        names = {player.key: player.name for player in self._node.peer.players}
        is_too_long = len(data) > MAX_TRANSCRIPT
        taken, file = (Taken.FALSE, "") if is_too_long else await self._check(match, data)
        if taken == Taken.FALSE:
            self._fetches[link.key] = MAX_FETCHES
            self._show(Notice(Told.FALSE_OFFER, player=names.get(link.key, "?")))
        elif taken == Taken.STORED:
            await self._read([Archive(self._data_dir).folder / file])
            self._received[match.hex()] += 1
            self._stored += 1
        self._checking.remove(match)

    async def _download(self, link: SecureLink, match: bytes) -> bytes:
        """One limit for all pieces, or a trickle could keep the others' offers waiting for ever."""
        data, piece = bytearray(), bytes(PIECE_SIZE)
        async with asyncio.timeout(FETCH_TIME) as limit:
            while len(piece) == PIECE_SIZE and len(data) <= MAX_TRANSCRIPT:
                answer = asyncio.Future[bytes]()
                self._awaited = link.key, Want(match, len(data)), answer
                link.send(encode(self._awaited[1]))
                data += (piece := await asyncio.shield(answer))
                limit.reschedule((limit.when() or 0) + 1)
                await asyncio.sleep(1 / PIECES_PER_SECOND)
        return bytes(data)

    async def _check(self, match: bytes, data: bytes) -> tuple[int | None, str]:
        """The checker's status, and the name of the file that it has stored."""
        program = [] if getattr(sys, "frozen", False) else ["-P", "-m", "skatnet"]
        arguments = ["take-offer", match.hex(), *self._present, f"--data-dir={self._data_dir}"]
        try:
            checker = await asyncio.create_subprocess_exec(
                *(sys.executable, *program, *arguments),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
            )
        except OSError:
            return None, ""
        try:
            printed, _errors = await checker.communicate(data)
        finally:
            if checker.returncode is None:
                checker.kill()
                await checker.wait()
        return checker.returncode, printed.decode(errors="replace").strip()
