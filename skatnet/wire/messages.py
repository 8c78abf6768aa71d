"""Everything that travels on a link: the lobby's messages, chat, and those of a match."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, ClassVar

from .codec import MAX_ARRAY, MAX_SEATS, Bytes32, Count, Decoder, Large, Signature, Span
from .notes import CircleMessage
from .statements import Blob, Labels, MatchMessage, Name, Player, Root, Settings, Statement

SKIPPED_TAGS = range(64, 128)
"""For later messages that a peer can do without. It ignores those that it does not know."""

Port = Annotated[int, Span(1, 65535)]


@dataclass(frozen=True, slots=True)
class Hello:
    """A guest offers a nonce for the next match, and names the last match that it holds."""

    TAG: ClassVar[int] = 0
    name: Name
    nonce: Bytes32 | None
    bot: bool
    match: Bytes32 | None
    time: Large
    """So that a wrong clock shows before START."""


@dataclass(frozen=True, slots=True)
class Lobby:
    """The table as the host sees it. The host is the first player."""

    TAG: ClassVar[int] = 27
    table: Bytes32
    settings: Settings
    seats: Annotated[int, Span(3, MAX_SEATS)]
    players: Annotated[tuple[Player, ...], Span(1, MAX_SEATS)]
    context: Labels = ()


class Refusal(IntEnum):
    TABLE_FULL = 0
    MATCH_UNDER_WAY = 1
    REMOVED = 2
    TABLE_CLOSED = 3
    KEY_IN_USE = 4
    SEAT_NOT_RESUMED = 5
    CLOCKS_DIFFER = 6


@dataclass(frozen=True, slots=True)
class Refuse:
    TAG: ClassVar[int] = 2
    reason: Refusal


@dataclass(frozen=True, slots=True)
class UnknownMatch:
    TAG: ClassVar[int] = 3
    match: Bytes32


@dataclass(frozen=True, slots=True)
class Chat:
    TAG: ClassVar[int] = 4
    key: Bytes32
    serial: Large
    text: Annotated[str, Span(1, 300)]
    signature: Signature


@dataclass(frozen=True, slots=True)
class Listening:
    """A guest tells the host where other guests may dial it."""

    TAG: ClassVar[int] = 5
    port: Port | None


@dataclass(frozen=True, slots=True)
class Contact:
    key: Bytes32
    address: Annotated[str, Span(2, 45)] | None
    port: Port | None


@dataclass(frozen=True, slots=True)
class Contacts:
    TAG: ClassVar[int] = 29
    contacts: Annotated[tuple[Contact, ...], Span(0, MAX_SEATS - 1)]


@dataclass(frozen=True, slots=True)
class Bye:
    """A guest needs nothing more from this table."""

    TAG: ClassVar[int] = 7


@dataclass(frozen=True, slots=True)
class GoOn:
    """The host is in this match, in which the guest has a seat, and asks it to come back."""

    TAG: ClassVar[int] = 9
    match: Bytes32


@dataclass(frozen=True, slots=True)
class Begun:
    """A root from another guest, with the host's signed join to show that it is the host's."""

    TAG: ClassVar[int] = 19
    root: Root
    join: Statement


@dataclass(frozen=True, slots=True)
class Wishes:
    """What a guest adds to its next `Hello`. It holds for that link until it is sent again."""

    TAG: ClassVar[int] = 41
    watch: bool = False
    """If a match is under way, or no seat is free."""
    ready: bool = True
    """False while its player is still reading the last match's end."""


@dataclass(frozen=True, slots=True)
class Company:
    """What the host knows of those at the table, beyond the lobby and the roster."""

    TAG: ClassVar[int] = 42
    watchers: Annotated[tuple[Player, ...], Span(0, MAX_SEATS)] = ()
    unready: Annotated[tuple[Bytes32, ...], Span(0, MAX_SEATS)] = ()
    is_starting: bool = False
    """The host has asked for START, which waits for them."""


@dataclass(frozen=True, slots=True)
class Watching:
    """The match that a latecomer is to follow."""

    TAG: ClassVar[int] = 43
    root: Blob
    """Encoded, since it may be of an older edition."""


class Objection(IntEnum):
    NONE = 0
    HAS_NAMESAKE = 1
    """The lobby would found a circle, and the guest belongs to another one of that name."""
    OTHER_TERMS = 2
    OTHER_SHEET = 3
    """The lobby misstates what it takes over from the match that it follows."""


@dataclass(frozen=True, slots=True)
class Consent:
    """A guest's answer to a lobby's context. START waits for it."""

    TAG: ClassVar[int] = 50
    context: Labels
    objection: Objection


PIECE_SIZE = 16_384


@dataclass(frozen=True, slots=True)
class Offered:
    match: Bytes32
    evidence: Bytes32
    """Stands for all that the writer's files of that match hold together."""
    file: Bytes32
    """The SHA-256 of one of them."""


@dataclass(frozen=True, slots=True)
class Holdings:
    """Transcripts that the reader may ask for."""

    TAG: ClassVar[int] = 44
    files: Annotated[tuple[Offered, ...], Span(1, MAX_ARRAY)]


@dataclass(frozen=True, slots=True)
class Want:
    TAG: ClassVar[int] = 45
    file: Bytes32
    offset: Count


@dataclass(frozen=True, slots=True)
class Piece:
    """Of a transcript. One that is not full is the last."""

    TAG: ClassVar[int] = 46
    file: Bytes32
    offset: Count
    data: Annotated[bytes, Span(0, PIECE_SIZE)]


SyncMessage = Holdings | Want | Piece | CircleMessage
LobbyMessage = (
    Wishes
    | Consent
    | Company
    | Watching
    | GoOn
    | Begun
    | Hello
    | Lobby
    | Refuse
    | UnknownMatch
    | Listening
    | Contacts
    | Bye
    | Root
)
Message = LobbyMessage | Chat | MatchMessage | SyncMessage
decode_message = Decoder[Message](Message)
