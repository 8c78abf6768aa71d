"""What two computers say while they are paired. Such a link carries no message of a table."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from .codec import Bytes32, Decoder, Large, Span
from .statements import Name

CHUNK_SIZE = 49_152
MAX_PREFERENCE = 500


@dataclass(frozen=True, slots=True)
class Calling:
    """Of several links, the new computer says this on the one it keeps. The old one answers so."""

    TAG: ClassVar[int] = 0


@dataclass(frozen=True, slots=True)
class NumberStep:
    """One step of a handshake whose password is the number. An empty one says that it was wrong."""

    TAG: ClassVar[int] = 1
    data: Annotated[bytes, Span(0, 48)]


@dataclass(frozen=True, slots=True)
class OwnerName:
    TAG: ClassVar[int] = 2
    name: Name


@dataclass(frozen=True, slots=True)
class SecondKey:
    TAG: ClassVar[int] = 3
    key: Bytes32


@dataclass(frozen=True, slots=True)
class EndOfList:
    TAG: ClassVar[int] = 4


@dataclass(frozen=True, slots=True)
class FileChunk:
    """Of a bundle or a transcript. One that is not full is the last."""

    TAG: ClassVar[int] = 5
    data: Annotated[bytes, Span(0, CHUNK_SIZE)]


@dataclass(frozen=True, slots=True)
class FileDigest:
    """The SHA-256 of a transcript that is offered, or wanted."""

    TAG: ClassVar[int] = 6
    digest: Bytes32


@dataclass(frozen=True, slots=True)
class SharedFriend:
    TAG: ClassVar[int] = 7
    key: Bytes32
    name: Name
    met: Large
    seed: Bytes32
    """Of the meeting under which that friend's table waits for the writer."""


@dataclass(frozen=True, slots=True)
class SharedAcquaintance:
    TAG: ClassVar[int] = 8
    key: Bytes32
    name: Name


@dataclass(frozen=True, slots=True)
class SharedPreference:
    TAG: ClassVar[int] = 9
    key: Annotated[str, Span(1, 40)]
    value: Annotated[str, Span(0, MAX_PREFERENCE)]


PairingMessage = (
    Calling
    | NumberStep
    | OwnerName
    | SecondKey
    | EndOfList
    | FileChunk
    | FileDigest
    | SharedFriend
    | SharedAcquaintance
    | SharedPreference
)
decode_pairing = Decoder[PairingMessage](PairingMessage)
