"""Players who meet give each other the transcripts that they lack.

A transcript goes only over a link whose two ends have both played in its match, or both belong to
the circle that it counts for. Each end offers its files of those matches, with a digest of all that
they show. Where the other's digest differs, it asks for one small piece at a time, so a card never
queues behind a transcript, and has each file checked by a process of low priority, one for each
core.
"""

import asyncio
import math
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from ..base.background import background
from ..base.errors import Failure
from ..base.rate import Bucket
from ..ledger.audit import audit
from ..ledger.codes import TranscriptFault
from ..ledger.transcript import Transcript, unseal
from ..net.link.links import SecureLink
from ..net.node import Node, now
from ..table.events import Notice
from ..wire.codec import MAX_ARRAY, encode
from ..wire.messages import PIECE_SIZE, Holdings, Offered, Piece, Want
from .archive import Added, Archive
from .checking import Findings, HeldFile, cores, digest_of
from .circle.book import counts_for
from .circle.circle import Circle
from .circle.folder import CircleFolder
from .circle.signing import wager_in
from .results import MatchResult
from .summary import Summary
from .sync_news import OfferFault, Synced, Syncing

MAX_TRANSCRIPT = 4_000_000
"""Nearly twice a series of 48 deals."""
MAX_OFFERS = 2000
"""Files, from one player, the newest first."""
MAX_FETCHES = 500
"""From one player in one run. The rest comes next time."""
FETCH_TIME = 20.0
"""For one transcript, and a second more for each piece."""
PIECES_PER_SECOND = 40
_LOOK_AGAIN = 0.5
_QUIET_TIME = 1.0
_FROM_A_NEWER_SKATNET = (TranscriptFault.NEWER_TRANSCRIPT, TranscriptFault.UNKNOWN_FEATURE)


class Taken(IntEnum):
    """The exit status of `skatnet take-offer`. The numbers avoid those of other commands."""

    STORED = 10
    NOT_NEEDED = 11
    FALSE = 12
    TOO_NEW = 13


def examined(data: bytes) -> Findings | Taken:
    """The costly part of `take`, which needs no files."""
    try:
        return Findings.of(digest_of(data), audit(unseal(data)))
    except Failure as failure:
        return _refusal_for(failure)


def _refusal_for(failure: Failure) -> Taken:
    return Taken.TOO_NEW if failure.remark.code in _FROM_A_NEWER_SKATNET else Taken.FALSE


def take(
    archive: Archive,
    data: bytes,
    match: str,
    between: Sequence[str],
    examine: Callable[[bytes], Findings | Taken] = examined,
) -> tuple[Taken, Path | None]:
    """`between` is the keys at the two ends of the link, ours first."""
    try:
        transcript = unseal(data)
        keys = {player.key.hex() for player in transcript.root.roster}
        has_played = keys.issuperset(between)
        circles = [] if has_played else _circles_naming(archive, transcript, between[0])
        if transcript.id.hex() != match or not (has_played or circles):
            return Taken.FALSE, None
    except Failure as failure:
        return _refusal_for(failure), None
    if isinstance(findings := examine(data), Taken):
        return findings, None
    if not findings.summary.has_begun:  # a friend's early copy, or a roster that was made up
        return Taken.NOT_NEEDED, None
    shared = (c for c in circles if all(c.roll.is_voice(bytes.fromhex(key)) for key in between))
    if not (has_played or any(counts_for(each, findings.summary.result) for each in shared)):
        return Taken.NOT_NEEDED, None  # the other end may know more of that circle, or less
    path, added = archive.add(data, findings.summary)
    if added in (Added.ALREADY_HELD, Added.TOO_MANY):
        return Taken.NOT_NEEDED, None
    archive.remember(findings)
    return Taken.STORED, path


def _circles_naming(archive: Archive, transcript: Transcript, own: str) -> list[Circle]:
    wager = wager_in(transcript.root, transcript.root.started)
    return [
        each
        for each in CircleFolder(archive.data_dir, [bytes.fromhex(own)]).circles
        if transcript.id in each.founding.matches or (wager and wager.circle == each.id.hex())
    ]


@dataclass(slots=True)
class _Outgoing:
    offered: set[Offered] = field(default_factory=set)
    files: dict[bytes, Path] = field(default_factory=dict)
    allowance: Bucket = field(default_factory=lambda: Bucket(100, 2 * PIECES_PER_SECOND))


def _offers_of(summary: Summary, files: dict[Path, HeldFile]) -> dict[Offered, Path]:
    """The longest log first, since it most often makes the others needless."""
    match, evidence = bytes.fromhex(summary.id), bytes.fromhex(summary.evidence)
    longest_first = sorted(files, key=lambda path: -files[path].height)
    return {Offered(match, evidence, bytes.fromhex(files[p].digest)): p for p in longest_first}


class Sync:
    def __init__(
        self,
        node: Node,
        data_dir: Path,
        show: Callable[[Notice | Syncing | Synced], None],
        shares: Callable[[MatchResult, bytes], bool],
    ) -> None:
        """`shares` says whether a key may have a match for their circle's sake."""
        self.results: Sequence[MatchResult] | None = None
        """Of the stored matches. They are read only once somebody is at the table."""
        self._shares = shares
        self._node = node
        self._data_dir = data_dir
        self._show = show
        self._held: dict[str, tuple[Summary, dict[Path, HeldFile]]] = {}
        self._is_stale, self._has_read = True, False
        self._changes = 0
        self._improved: set[bytes] = set()
        self._outgoing = WeakKeyDictionary[SecureLink, _Outgoing]()
        self._offers: dict[bytes, dict[bytes, Offered]] = {}
        self._checking: set[bytes] = set()
        self._busy_since = math.inf
        self._shown: int | None = None
        self._fetches = Counter[bytes]()
        self._newer: set[bytes] = set()
        self._awaited: tuple[bytes, Want, asyncio.Future[bytes]] | None = None

    def read_again(self) -> None:
        self._is_stale, self.results = True, None

    def offer_again(self) -> None:
        self._changes += 1

    def take(self, key: bytes, message: Holdings | Want | Piece) -> None:
        if isinstance(message, Holdings):
            offers = self._offers.setdefault(key, {})
            offers.update((each.file, each) for each in message.files[: MAX_OFFERS - len(offers)])
        elif isinstance(message, Want):
            self._serve(key, message)
        elif self._awaited and self._awaited[:2] == (key, Want(message.file, message.offset)):
            self._awaited[2].set_result(message.data)
            self._awaited = None

    async def run(self) -> None:
        state: object = None
        async with asyncio.TaskGroup() as checks:
            while True:
                # Reading the whole index holds the interpreter up, so a match allows it only once.
                may_read = self._node.peer.live is None or not self._has_read
                if self._is_stale and self._links and may_read:
                    self._is_stale = False
                    await self._read(None)
                    state = None
                if state != (state := (self._links, self._changes)):
                    self._offer()
                self._report()
                if len(self._checking) >= cores() or not (wanted := self._next_wanted()):
                    await asyncio.sleep(_LOOK_AGAIN / 10 if self._checking else _LOOK_AGAIN)
                elif (data := await self._fetch(*wanted)) is not None:
                    self._checking.add(wanted[1].match)
                    checks.create_task(self._take_in(*wanted, data))

    def _report(self) -> None:
        stored = len(self._improved)
        if self._checking:
            self._busy_since = min(self._busy_since, now())
            if now() - self._busy_since > _QUIET_TIME and self._shown != stored:
                self._shown = stored
                self._show(Syncing(stored))
        elif not any(
            self._offers.get(key) for key in self._links if self._fetches[key] < MAX_FETCHES
        ):
            if stored or self._shown is not None:
                self._show(Synced(stored))
            self._improved, self._shown, self._busy_since = set(), None, math.inf

    @property
    def _links(self) -> dict[bytes, SecureLink]:
        links = (link for link in self._node.links if isinstance(link, SecureLink))
        return {link.key: link for link in links if self._node.peer.is_at_table(link.key)}

    @property
    def _own_key(self) -> str:
        return self._node.peer.me.identity.key.hex()

    async def _read(self, paths: list[Path] | None) -> None:
        listing = await asyncio.to_thread(Archive(self._data_dir).listing, 2, paths)
        self._held |= {each.id: (each, listing.files[each.id]) for each, _path in listing.matches}
        self._has_read = True
        self._is_stale |= not listing.whole
        if not self._is_stale:
            self.results = [summary.result for summary, _files in self._held.values()]

    def _offer(self) -> None:
        newest_first = sorted(self._held.values(), key=lambda each: -each[0].result.started)
        for link in self._links.values():
            between, offers = {self._own_key, link.key.hex()}, dict[Offered, Path]()
            for summary, files in newest_first:
                may_have = between <= summary.keys or self._shares(summary.result, link.key)
                if summary.has_begun and may_have and not self._is_live(summary.id):
                    offers |= _offers_of(summary, files)
            outgoing = self._outgoing.setdefault(link, _Outgoing())
            allowed = list(offers)[:MAX_OFFERS]
            new = [each for each in allowed if each not in outgoing.offered]
            outgoing.offered.update(new)
            outgoing.files |= {each.file: offers[each] for each in allowed}
            for start in range(0, len(new), MAX_ARRAY):
                link.send(encode(Holdings(tuple(new[start : start + MAX_ARRAY]))))

    def _is_live(self, match: str) -> bool:
        """A match that is being played needs no sync: the table passes everything on."""
        live = self._node.peer.live
        return live is not None and live.id.hex() == match

    def _serve(self, key: bytes, want: Want) -> None:
        for link, outgoing in list(self._outgoing.items()):
            is_open = link.key == key and link in self._node.links
            if is_open and want.file in outgoing.files and outgoing.allowance.take(now()):
                with suppress(OSError), outgoing.files[want.file].open("rb") as file:
                    file.seek(want.offset)
                    link.send(encode(Piece(want.file, want.offset, file.read(PIECE_SIZE))))
                return

    def _next_wanted(self) -> tuple[SecureLink, Offered] | None:
        links = self._links
        self._offers = {key: offers for key, offers in self._offers.items() if key in links}
        for key, offers in self._offers.items() if self._has_read else ():
            # Other files of a match that is being checked may not be needed afterwards.
            while self._fetches[key] < MAX_FETCHES and (
                offered := next((o for o in offers.values() if o.match not in self._checking), None)
            ):
                del offers[offered.file]
                if self._may_lack(offered):
                    self._fetches[key] += 1
                    return links[key], offered
        return None

    def _may_lack(self, offered: Offered) -> bool:
        if offered.match.hex() not in self._held:
            return True
        summary, files = self._held[offered.match.hex()]
        is_held = any(held.digest == offered.file.hex() for held in files.values())
        return summary.evidence != offered.evidence.hex() and not is_held

    async def _fetch(self, link: SecureLink, offered: Offered) -> bytes | None:
        """A player who stalls is not asked for more."""
        try:
            return await self._download(link, offered.file)
        except TimeoutError:
            if link in self._node.links:
                self._fetches[link.key] = MAX_FETCHES
            return None

    async def _take_in(self, link: SecureLink, offered: Offered, data: bytes) -> None:
        """A player who sends a false transcript is not asked for more."""
        names = {player.key: player.name for player in self._node.peer.players}
        match, is_too_long = offered.match, len(data) > MAX_TRANSCRIPT
        check = self._check_in_process if background().has_processes else self._check_here
        between = self._own_key, link.key.hex()
        taken, file = (Taken.FALSE, "") if is_too_long else await check(match, between, data)
        if taken == Taken.FALSE:
            self._fetches[link.key] = MAX_FETCHES
            self._show(Notice(OfferFault.FALSE_OFFER, player=names.get(link.key, "?")))
        elif taken == Taken.TOO_NEW and link.key not in self._newer:
            self._newer.add(link.key)
            self._show(Notice(OfferFault.NEWER_OFFER, player=names.get(link.key, "?")))
        elif taken == Taken.STORED:
            earlier = self._held[match.hex()][1] if match.hex() in self._held else {}
            await self._read([*earlier, Archive(self._data_dir).folder / file])
            self._changes += 1
            self._improved.add(match)
        self._checking.remove(match)

    async def _download(self, link: SecureLink, file: bytes) -> bytes:
        """One limit for all pieces, or a trickle could keep the others' offers waiting for ever."""
        data, piece = bytearray(), bytes(PIECE_SIZE)
        async with asyncio.timeout(FETCH_TIME) as limit:
            while len(piece) == PIECE_SIZE and len(data) <= MAX_TRANSCRIPT:
                answer = asyncio.Future[bytes]()
                self._awaited = link.key, Want(file, len(data)), answer
                link.send(encode(self._awaited[1]))
                data += (piece := await asyncio.shield(answer))
                limit.reschedule((limit.when() or 0) + 1)
                await asyncio.sleep(1 / PIECES_PER_SECOND)
        return bytes(data)

    async def _check_here(
        self, match: bytes, between: Sequence[str], data: bytes
    ) -> tuple[int | None, str]:
        try:
            found = await background().think(partial(examined, data))
            taken, path = take(Archive(self._data_dir), data, match.hex(), between, lambda _: found)
        except Failure:  # it is offered again at the next table
            return None, ""
        return taken, path.name if path else ""

    async def _check_in_process(
        self, match: bytes, between: Sequence[str], data: bytes
    ) -> tuple[int | None, str]:
        """The checker's status, and the name of the file that it has stored."""
        program = [] if getattr(sys, "frozen", False) else ["-P", "-m", "skatnet"]
        arguments = ["take-offer", match.hex(), *between, f"--data-dir={self._data_dir}"]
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
