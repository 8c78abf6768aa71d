"""Everything that travels on a link: the lobby's messages, chat, and those of a match."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, ClassVar

from .codec import Bytes32, Large, Signature, Span
from .statements import MatchMessage, Name, Player, Root, Settings

Port = Annotated[int, Span(1, 65535)]
RelayToken = Annotated[bytes, Span(12, 12)]


@dataclass(frozen=True, slots=True)
class Hello:
    """A guest offers a nonce for the next match, and names the last match that it holds."""

    TAG: ClassVar[int] = 0
    name: Name
    nonce: Bytes32 | None
    bot: bool
    match: Bytes32 | None


@dataclass(frozen=True, slots=True)
class Lobby:
    """The table as the host sees it. The host is the first player."""

    TAG: ClassVar[int] = 1
    table: Bytes32
    seats: Annotated[int, Span(3, 4)]
    settings: Settings
    players: Annotated[tuple[Player, ...], Span(1, 4)]


class Refusal(IntEnum):
    TABLE_FULL = 0
    MATCH_UNDER_WAY = 1
    REMOVED = 2
    TABLE_CLOSED = 3
    KEY_IN_USE = 4
    SEAT_NOT_RESUMED = 5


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
    relay_token: RelayToken | None


@dataclass(frozen=True, slots=True)
class Contact:
    key: Bytes32
    address: Annotated[str, Span(2, 45)] | None
    port: Port | None
    relay_token: RelayToken | None


@dataclass(frozen=True, slots=True)
class Contacts:
    TAG: ClassVar[int] = 6
    contacts: Annotated[tuple[Contact, ...], Span(0, 3)]


@dataclass(frozen=True, slots=True)
class Bye:
    """A guest needs nothing more from this table."""

    TAG: ClassVar[int] = 7


LobbyMessage = Hello | Lobby | Refuse | UnknownMatch | Listening | Contacts | Bye | Root
Message = LobbyMessage | Chat | MatchMessage
