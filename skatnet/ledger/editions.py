"""The protocols whose matches the ledger can read. No other module knows an older one.

An edition is a domain for the hashes, decoders, and a few switches. Older records are turned into
today's as they are read. An older root remembers its edition, because its bytes name the match.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Annotated, ClassVar

from ..crypto.hashing import LASTING, Domain
from ..protocol import DOMAIN, VERSION
from ..wire import entries
from ..wire.codec import Bytes32, Count, Decoder, Span
from ..wire.entries import Entry, Join
from ..wire.messages import Contact, Contacts, Lobby
from ..wire.saved import Saved
from ..wire.statements import (
    MAX_GRACE_MS,
    Certificate,
    Clock,
    Feature,
    Item,
    Player,
    Reveal,
    Root,
    Settings,
    Statement,
    UnixTime,
)

_BITS: dict[str, int] = {
    Feature.NO_HINTS: 1,
    "kontra": 2,
    "kontra_bidders": 4,
    "ramsch": 8,
    "schieberamsch": 16,
    "skat_to_loser": 32,
    "bock": 64,
}


@dataclass(frozen=True, slots=True)
class _Settings1:
    cycles: Annotated[int, Span(1, 12)]
    scoring: Annotated[int, Span(0, 1)]
    clock: Clock | None
    grace_ms: Annotated[int, Span(1, MAX_GRACE_MS)]
    ranked: bool

    @property
    def features(self) -> frozenset[str]:
        return frozenset()

    @property
    def today(self) -> Settings:
        s = self
        return Settings(s.features, s.cycles, s.scoring, s.clock, s.grace_ms, s.ranked)


@dataclass(frozen=True, slots=True)
class _Settings2(_Settings1):
    LAST_IS_OPTIONAL: ClassVar[bool] = True
    options: Annotated[int, Span(1, 127)] = 0

    @property
    def features(self) -> frozenset[str]:
        return frozenset(feature for feature, bit in _BITS.items() if self.options & bit)


@dataclass(frozen=True, slots=True)
class _Root1:
    TAG: ClassVar[int] = 10
    VERSION: ClassVar[int] = 1
    started: UnixTime
    settings: _Settings1
    roster: Annotated[tuple[Player, ...], Span(3, 4)]

    def as_read(self) -> Root:
        return _OlderRoot(self.started, self.settings.today, self.roster, written=self)


@dataclass(frozen=True, slots=True)
class _Root2(_Root1):
    TAG: ClassVar[int] = 16
    VERSION: ClassVar[int] = 2
    settings: _Settings2


@dataclass(frozen=True, slots=True)
class _OlderRoot(Root):
    written: _Root1 = field(kw_only=True)

    def as_written(self) -> _Root1:
        return self.written


@dataclass(frozen=True, slots=True)
class _Lobby1:
    TAG: ClassVar[int] = 1
    table: Bytes32
    seats: Annotated[int, Span(3, 4)]
    settings: _Settings2
    players: Annotated[tuple[Player, ...], Span(1, 4)]

    def as_read(self) -> Lobby:
        return Lobby(self.table, self.settings.today, self.seats, self.players)


@dataclass(frozen=True, slots=True)
class _Lobby2(_Lobby1):
    TAG: ClassVar[int] = 8
    versions: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class _Contact1(Contact):
    relay_token: Annotated[bytes, Span(12, 12)] | None

    def as_read(self) -> Contact:
        return Contact(self.key, self.address, self.port)


@dataclass(frozen=True, slots=True)
class _Contacts1:
    TAG: ClassVar[int] = 6
    contacts: Annotated[tuple[_Contact1, ...], Span(0, 3)]

    def as_read(self) -> Contacts:
        return Contacts(self.contacts)


@dataclass(frozen=True, slots=True)
class _Join1:
    TAG: ClassVar[int] = 0

    def as_read(self) -> Join:
        return Join(nonce=b"", name="", time=0)


@dataclass(frozen=True, slots=True)
class _Join2:
    TAG: ClassVar[int] = 10
    nonce: Bytes32

    def as_read(self) -> Join:
        return Join(self.nonce, name="", time=0)


@dataclass(frozen=True, slots=True)
class _Entry1:
    spent_ms: Count
    action: (
        _Join1
        | entries.Commit
        | entries.Shuffle
        | entries.Share
        | entries.Say
        | entries.Bury
        | entries.Play
        | entries.Open
        | entries.Disclose
        | entries.Call
    )

    def as_read(self) -> Entry:
        assert not isinstance(self.action, _Join1)  # it has been read already
        return Entry(self.spent_ms, self.action)


@dataclass(frozen=True, slots=True)
class _Entry2:
    spent_ms: Count
    action: _Join2 | entries.InDeal | entries.Cite | entries.Call

    def as_read(self) -> Entry:
        assert not isinstance(self.action, _Join2)
        return Entry(self.spent_ms, self.action)


@dataclass(frozen=True, slots=True, eq=False)
class Edition:
    version: int
    domain: Domain
    decode_root: Decoder[Root]
    decode_entry: Decoder[Entry]
    decode_item: Decoder[Item]
    write_entry: Callable[[Entry], object] = lambda entry: entry

    has_stands: bool = True
    """Players sign the branch that they are on, and the result. Without that, any second decision
    is a fork, so such a match is neither played on nor judged from several files together."""
    has_certain_forfeits: bool = True
    """A leave takes effect even if the due seat never calls it."""
    has_claims: bool = True
    hides_nonces: bool = True

    dates_joins: bool = True
    """A join has its writer's name and time."""
    guards_kontra: bool = True
    """Nobody gives a game up out of turn before a Kontra can come, and Re is said at once."""
    has_lapsing_wishes: bool = True
    """A wish to finish holds for one deal, and not for the whole cycle."""
    books_abandoned_deals: bool = True


def _write_entry_2(entry: Entry) -> object:
    if isinstance(entry.action, Join):
        return _Entry2(entry.spent_ms, _Join2(entry.action.nonce))
    return entry


CURRENT = Edition(VERSION, DOMAIN, Decoder(Root), Decoder(Entry), Decoder(Item))
_SECOND = replace(
    CURRENT,
    version=2,
    domain=Domain("skatnet/2", DOMAIN.group),
    decode_root=Decoder(_Root2),
    decode_entry=Decoder(_Entry2),
    write_entry=_write_entry_2,
    dates_joins=False,
    guards_kontra=False,
    has_lapsing_wishes=False,
    books_abandoned_deals=False,
)
_FIRST = replace(
    _SECOND,
    version=1,
    domain=LASTING,
    decode_root=Decoder(_Root1),
    decode_entry=Decoder(_Entry1),
    decode_item=Decoder(Statement | Certificate | Reveal),
    has_stands=False,
    has_certain_forfeits=False,
    has_claims=False,
    hides_nonces=False,
)
EDITIONS = {each.version: each for each in (_FIRST, _SECOND, CURRENT)}

decode_saved = Decoder[Saved](Saved | _Root1 | _Root2 | _Lobby1 | _Lobby2 | _Contacts1)
"""For a journal of any format."""
decode_playable_root = Decoder[Root](Root | _Root2)


def edition_of(root: Root) -> Edition:
    return EDITIONS[root.written.VERSION] if isinstance(root, _OlderRoot) else CURRENT
