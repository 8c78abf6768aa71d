"""What the core asks of its driver, which must carry it out in order."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..base.errors import CodedError
from ..wire.codec import encode
from ..wire.messages import Message
from ..wire.saved import Saved
from .events import Event


@dataclass(frozen=True, slots=True)
class Save:
    item: Saved
    durable: bool
    """If so, it must be on the disk before any later output is carried out."""


@dataclass(frozen=True, slots=True)
class Send:
    link: int
    data: bytes


@dataclass(frozen=True, slots=True)
class Close:
    link: int


@dataclass(frozen=True, slots=True)
class Reopen:
    """Go on in the journal of this unfinished match, and hand what it holds to `Peer.resume`."""

    match: bytes


Output = Save | Send | Close | Reopen | Event


class BadMessage(CodedError, ValueError):
    """The other end of a link sent what no honest peer would write or forward."""


class Outbox:
    def __init__(self) -> None:
        self._outputs: list[Output] = []

    def take(self) -> list[Output]:
        outputs, self._outputs = self._outputs, []
        return outputs

    def emit(self, event: Event | Reopen) -> None:
        self._outputs.append(event)

    def save(self, item: Saved, *, durable: bool = False) -> None:
        self._outputs.append(Save(item, durable))

    def send(self, links: Iterable[int], message: Message) -> bytes:
        data = encode(message)
        self._outputs += [Send(link, data) for link in links]
        return data

    def close(self, link: int) -> None:
        self._outputs.append(Close(link))
