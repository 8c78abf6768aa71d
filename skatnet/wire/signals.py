"""What the two ends of a link say about the link itself. The table's core never sees it."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from .codec import Count, Decoder, Span, has_tag_among
from .messages import Port

TICKET_SIZE = 16
MAX_ADDRESSES = 8
IpAddress = Annotated[str, Span(2, 45)]


@dataclass(frozen=True, slots=True)
class Ping:
    """A sign of life that also times the round trip, with no answer needed."""

    TAG: ClassVar[int] = 32
    sent_ms: Count
    """Since the link came up, by the writer's clock."""
    echo_ms: Count | None
    """The `sent_ms` of the last ping that the writer has read, plus the time since it came."""


@dataclass(frozen=True, slots=True)
class Closing:
    """The writer's last frame. A transit relay does not pass on half a close."""

    TAG: ClassVar[int] = 33


@dataclass(frozen=True, slots=True)
class Whereabouts:
    """Where the writer could be reached without the relay."""

    TAG: ClassVar[int] = 34
    ticket: Annotated[bytes, Span(TICKET_SIZE, TICKET_SIZE)]
    addresses: Annotated[tuple[IpAddress, ...], Span(0, MAX_ADDRESSES)]
    port: Port | None
    opener_address: IpAddress | None
    """From this IPv6 address and `opener_port`, the writer dials the reader's."""
    opener_port: Port | None


@dataclass(frozen=True, slots=True)
class Switched:
    """The writer's last frame on this stream. The next one follows on the direct stream."""

    TAG: ClassVar[int] = 35


Signal = Ping | Closing | Whereabouts | Switched
decode_signal = Decoder[Signal](Signal)


def is_signal(data: bytes) -> bool:
    return has_tag_among(range(Ping.TAG, Switched.TAG + 1), data)
