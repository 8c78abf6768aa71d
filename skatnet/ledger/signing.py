"""What is hashed and signed in a match."""

from dataclasses import replace

from ..base.safe_text import is_name
from ..crypto.edwards25519 import is_point
from ..crypto.hashing import LASTING
from ..crypto.identity import Identity, is_signed
from ..protocol import house_rules
from ..rules import Scoring
from ..wire.codec import encode
from ..wire.statements import (
    Aside,
    Beacon,
    Certificate,
    End,
    Feature,
    Item,
    Kind,
    Label,
    Opened,
    Player,
    Reveal,
    Root,
    Settings,
    Stand,
    Statement,
    Stub,
)
from .codes import TranscriptFault
from .editions import Edition, edition_of
from .takeover import takeover_in

NO_PARENT = bytes(32)
"""A leave holds whatever the head turns out to be."""
FLAG_FELL = b"\x01"
"""The body of a leave that the clock caused."""
MAX_RANKED_CYCLES = 4

Signed = Statement | Stub | Reveal | Beacon | End | Stand | Aside


def id_of(root: Root) -> bytes:
    return edition_of(root).domain.digest("match", encode(root))


def offer_of(nonce: bytes) -> bytes:
    """What a lobby shows of a nonce."""
    return LASTING.digest("nonce", nonce)


def is_sound_roster(players: tuple[Player, ...]) -> bool:
    return (
        all(is_name(player.name) and is_point(player.key) for player in players)
        and len({player.name for player in players}) == len(players)
        and len({player.key for player in players}) == len(players)
    )


def fault_in_table(
    settings: Settings, players: tuple[Player, ...], context: tuple[Label, ...]
) -> TranscriptFault | None:
    """For a root, or the lobby that is to become one."""
    if not is_sound_roster(players) or len(players) > seats_allowed(settings):
        return TranscriptFault.UNSOUND_PLAYERS
    takeover = takeover_in(settings, context)
    columns = takeover.columns if takeover else ()
    is_sound = all(is_name(c.name) for c in columns) and len({c.key for c in columns}) == len(
        columns
    )
    if Feature.FOLLOWS in settings.features and not (takeover and is_sound):
        return TranscriptFault.UNSOUND_TAKEOVER
    return None


def seats_allowed(settings: Settings) -> int:
    return 5 if Feature.FIVE_SEATS in settings.features else 4


def is_ranked(settings: Settings, players: tuple[Player, ...]) -> bool:
    return (
        settings.ranked
        and settings.scoring == Scoring.CLASSIC
        and not house_rules(settings)
        and settings.features.isdisjoint((Feature.FIVE_SEATS, Feature.FOLLOWS))
        and settings.cycles <= MAX_RANKED_CYCLES
        and not any(player.bot for player in players)
    )


def body_digest(edition: Edition, body: bytes) -> bytes:
    return edition.domain.digest("body", body)


def stub_of(edition: Edition, statement: Statement) -> Stub:
    s = statement
    return Stub(s.signer, s.height, s.parent, s.kind, body_digest(edition, s.body), s.signature)


def stub_digest(edition: Edition, match: bytes, stub: Stub) -> bytes:
    s = stub
    return edition.domain.digest(
        "statement", match, s.signer, s.height, s.parent, s.kind, s.body_digest
    )


def head_after_entry(edition: Edition, entry: Statement) -> bytes:
    return edition.domain.digest(
        "entry", entry.parent, entry.signer, body_digest(edition, entry.body)
    )


def head_after_drop(edition: Edition, parent: bytes, seat: int) -> bytes:
    return edition.domain.digest("drop", parent, seat)


def reveal_digest(edition: Edition, match: bytes, signer: int, attempt: int, seed: bytes) -> bytes:
    return edition.domain.digest("reveal", match, signer, attempt, seed)


def beacon_digest(edition: Edition, match: bytes, signer: int, run: int, counter: int) -> bytes:
    return edition.domain.digest("beacon", match, signer, run, counter)


def end_digest(edition: Edition, match: bytes, signer: int, head: bytes, result: bytes) -> bytes:
    return edition.domain.digest("end", match, signer, head, result)


def stand_digest(edition: Edition, match: bytes, signer: int, height: int, head: bytes) -> bytes:
    return edition.domain.digest("stand", match, signer, height, head)


def aside_digest(edition: Edition, aside: Aside) -> bytes:
    hand = (aside.hand.cards, aside.hand.proof) if aside.hand else ()
    more = (*hand, aside.head) if aside.head else hand
    return edition.domain.digest("aside", aside.match, aside.signer, aside.word, aside.scope, *more)


def is_authentic(edition: Edition, root: Root, match: bytes, signed: Signed) -> bool:
    """Whether the seat that it names signed it for this match."""
    if signed.signer >= len(root.roster):
        return False
    if isinstance(signed, Stub):
        message = stub_digest(edition, match, signed)
    elif signed.match != match:
        return False
    elif isinstance(signed, Statement):
        message = stub_digest(edition, match, stub_of(edition, signed))
    elif isinstance(signed, Reveal):
        message = reveal_digest(edition, match, signed.signer, signed.attempt, signed.seed)
    elif isinstance(signed, End):
        message = end_digest(edition, match, signed.signer, signed.head, signed.result)
    elif isinstance(signed, Aside):
        message = aside_digest(edition, signed)
    elif isinstance(signed, Stand):
        height = signed.certificate.height
        message = stand_digest(edition, match, signed.signer, height, signed.head)
    else:
        message = beacon_digest(edition, match, signed.signer, signed.run, signed.counter)
    return is_signed(root.roster[signed.signer].key, message, signed.signature)


class Signer:
    """One seat's signatures in one match."""

    def __init__(self, edition: Edition, identity: Identity, match: bytes, seat: int) -> None:
        self._edition = edition
        self._identity = identity
        self._match = match
        self._seat = seat

    def statement(self, height: int, parent: bytes, kind: Kind, body: bytes = b"") -> Statement:
        unsigned = Stub(self._seat, height, parent, kind, body_digest(self._edition, body), b"")
        signature = self._identity.sign(stub_digest(self._edition, self._match, unsigned))
        return Statement(self._match, self._seat, height, parent, kind, body, signature)

    def reveal(self, attempt: int, seed: bytes) -> Reveal:
        fields = self._match, self._seat, attempt, seed
        return Reveal(*fields, self._identity.sign(reveal_digest(self._edition, *fields)))

    def beacon(self, run: int, counter: int) -> Beacon:
        fields = self._match, self._seat, run, counter
        return Beacon(*fields, self._identity.sign(beacon_digest(self._edition, *fields)))

    def end(self, head: bytes, result: bytes) -> End:
        fields = self._match, self._seat, head, result
        return End(*fields, self._identity.sign(end_digest(self._edition, *fields)))

    def aside(self, word: str, scope: int, hand: Opened | None = None, head: bytes = b"") -> Aside:
        unsigned = Aside(self._match, self._seat, word, scope, hand, b"", head)
        return replace(
            unsigned, signature=self._identity.sign(aside_digest(self._edition, unsigned))
        )

    def stand(self, head: bytes, certificate: Certificate) -> Stand:
        signed = stand_digest(self._edition, self._match, self._seat, certificate.height, head)
        return Stand(self._match, self._seat, head, certificate, self._identity.sign(signed))


def signatures_in(item: Item) -> tuple[Signed, ...]:
    if isinstance(item, Stand):
        return item, *item.certificate.statements
    return item.statements if isinstance(item, Certificate) else (item,)
