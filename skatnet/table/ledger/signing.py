"""What is hashed and signed in a match."""

from ...base.safe_text import is_name
from ...crypto.group import is_point
from ...crypto.identity import Identity, is_signed
from ...protocol import Protocol
from ...rules import Scoring
from ...wire.codec import encode
from ...wire.statements import Beacon, Kind, Player, Reveal, Root, Settings, Statement, Stub

NO_PARENT = bytes(32)
"""A leave holds whatever the head turns out to be."""
FLAG_FELL = b"\x01"
"""The body of a leave that the clock caused."""
MAX_RANKED_CYCLES = 4

Signed = Statement | Stub | Reveal | Beacon


def match_id(protocol: Protocol, root: Root) -> bytes:
    return protocol.domain.digest("match", encode(root))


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


def body_digest(protocol: Protocol, body: bytes) -> bytes:
    return protocol.domain.digest("body", body)


def stub_of(protocol: Protocol, statement: Statement) -> Stub:
    s = statement
    return Stub(s.signer, s.height, s.parent, s.kind, body_digest(protocol, s.body), s.signature)


def stub_digest(protocol: Protocol, match: bytes, stub: Stub) -> bytes:
    s = stub
    return protocol.domain.digest(
        "statement", match, s.signer, s.height, s.parent, s.kind, s.body_digest
    )


def head_after_entry(protocol: Protocol, entry: Statement) -> bytes:
    return protocol.domain.digest(
        "entry", entry.parent, entry.signer, body_digest(protocol, entry.body)
    )


def head_after_drop(protocol: Protocol, parent: bytes, seat: int) -> bytes:
    return protocol.domain.digest("drop", parent, seat)


def reveal_digest(
    protocol: Protocol, match: bytes, signer: int, attempt: int, seed: bytes
) -> bytes:
    return protocol.domain.digest("reveal", match, signer, attempt, seed)


def beacon_digest(protocol: Protocol, match: bytes, signer: int, run: int, counter: int) -> bytes:
    return protocol.domain.digest("beacon", match, signer, run, counter)


def is_authentic(protocol: Protocol, root: Root, match: bytes, signed: Signed) -> bool:
    """Whether the seat that it names signed it for this match."""
    if signed.signer >= len(root.roster):
        return False
    if isinstance(signed, Stub):
        message = stub_digest(protocol, match, signed)
    elif signed.match != match:
        return False
    elif isinstance(signed, Statement):
        message = stub_digest(protocol, match, stub_of(protocol, signed))
    elif isinstance(signed, Reveal):
        message = reveal_digest(protocol, match, signed.signer, signed.attempt, signed.seed)
    else:
        message = beacon_digest(protocol, match, signed.signer, signed.run, signed.counter)
    return is_signed(root.roster[signed.signer].key, message, signed.signature)


class Signer:
    """One seat's signatures in one match."""

    def __init__(self, protocol: Protocol, identity: Identity, match: bytes, seat: int) -> None:
        self._protocol = protocol
        self._identity = identity
        self._match = match
        self._seat = seat

    def statement(self, height: int, parent: bytes, kind: Kind, body: bytes = b"") -> Statement:
        unsigned = Stub(self._seat, height, parent, kind, body_digest(self._protocol, body), b"")
        signature = self._identity.sign(stub_digest(self._protocol, self._match, unsigned))
        return Statement(self._match, self._seat, height, parent, kind, body, signature)

    def reveal(self, attempt: int, seed: bytes) -> Reveal:
        fields = self._match, self._seat, attempt, seed
        return Reveal(*fields, self._identity.sign(reveal_digest(self._protocol, *fields)))

    def beacon(self, run: int, counter: int) -> Beacon:
        fields = self._match, self._seat, run, counter
        return Beacon(*fields, self._identity.sign(beacon_digest(self._protocol, *fields)))
