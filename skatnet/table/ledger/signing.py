"""What is hashed and signed in a match."""

from __future__ import annotations

from ...base.safe_text import is_name
from ...crypto.group import is_point
from ...crypto.hashing import digest
from ...crypto.identity import Identity, is_signed
from ...rules import Scoring
from ...wire.codec import encode
from ...wire.statements import Beacon, Kind, Player, Reveal, Root, Settings, Statement, Stub

NO_PARENT = bytes(32)
"""A leave holds whatever the head turns out to be."""
FLAG_FELL = b"\x01"
"""The body of a leave that the clock caused."""
MAX_RANKED_CYCLES = 4


def match_id(root: Root) -> bytes:
    return digest("match", encode(root))


def is_sound_roster(players: tuple[Player, ...]) -> bool:
    return (
        all(is_name(player.name) and is_point(player.key) for player in players)
        and len({player.name for player in players}) == len(players)
        and len({player.key for player in players}) == len(players)
    )


def is_ranked(settings: Settings, players: tuple[Player, ...]) -> bool:
    return (
        settings.ranked
        and settings.scoring == Scoring.CLASSIC
        and settings.cycles <= MAX_RANKED_CYCLES
        and not any(player.bot for player in players)
    )


def body_digest(body: bytes) -> bytes:
    return digest("body", body)


def stub_of(statement: Statement) -> Stub:
    s = statement
    return Stub(s.signer, s.height, s.parent, s.kind, body_digest(s.body), s.signature)


def stub_digest(match: bytes, stub: Stub) -> bytes:
    s = stub
    return digest("statement", match, s.signer, s.height, s.parent, s.kind, s.body_digest)


def head_after_entry(entry: Statement) -> bytes:
    return digest("entry", entry.parent, entry.signer, body_digest(entry.body))


def head_after_drop(parent: bytes, seat: int) -> bytes:
    return digest("drop", parent, seat)


def reveal_digest(match: bytes, signer: int, attempt: int, seed: bytes) -> bytes:
    return digest("reveal", match, signer, attempt, seed)


def beacon_digest(match: bytes, signer: int, run: int, counter: int) -> bytes:
    return digest("beacon", match, signer, run, counter)


def is_authentic(root: Root, match: bytes, signed: Statement | Stub | Reveal | Beacon) -> bool:
    """Whether the seat that it names signed it for this match."""
    if signed.signer >= len(root.roster):
        return False
    if isinstance(signed, Stub):
        message = stub_digest(match, signed)
    elif signed.match != match:
        return False
    elif isinstance(signed, Statement):
        message = stub_digest(match, stub_of(signed))
    elif isinstance(signed, Reveal):
        message = reveal_digest(match, signed.signer, signed.attempt, signed.seed)
    else:
        message = beacon_digest(match, signed.signer, signed.run, signed.counter)
    return is_signed(root.roster[signed.signer].key, message, signed.signature)


class Signer:
    """One seat's signatures in one match."""

    def __init__(self, identity: Identity, match: bytes, seat: int) -> None:
        self._identity = identity
        self._match = match
        self._seat = seat

    def statement(self, height: int, parent: bytes, kind: Kind, body: bytes = b"") -> Statement:
        unsigned = Stub(self._seat, height, parent, kind, body_digest(body), b"")
        signature = self._identity.sign(stub_digest(self._match, unsigned))
        return Statement(self._match, self._seat, height, parent, kind, body, signature)

    def reveal(self, attempt: int, seed: bytes) -> Reveal:
        fields = self._match, self._seat, attempt, seed
        return Reveal(*fields, self._identity.sign(reveal_digest(*fields)))

    def beacon(self, run: int, counter: int) -> Beacon:
        fields = self._match, self._seat, run, counter
        return Beacon(*fields, self._identity.sign(beacon_digest(*fields)))
