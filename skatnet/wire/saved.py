"""What a peer asks to have saved, so that it can come back after a crash."""

from dataclasses import dataclass
from typing import ClassVar

from .codec import Bytes32, Count
from .messages import Contacts, Lobby
from .statements import Certificate, Reveal, Root, Statement


@dataclass(frozen=True, slots=True)
class Seated:
    """The nonce offered for the next match. It voids everything that was saved before it."""

    TAG: ClassVar[int] = 20
    nonce: Bytes32


@dataclass(frozen=True, slots=True)
class Run:
    TAG: ClassVar[int] = 21
    number: Count


@dataclass(frozen=True, slots=True)
class Secret:
    TAG: ClassVar[int] = 22
    attempt: Count
    seed: Bytes32

    def __repr__(self) -> str:
        return f"Secret(attempt={self.attempt})"


@dataclass(frozen=True, slots=True)
class Branch:
    """One side of a fork. Unlike that of a bare certificate, its entry may be unchecked."""

    TAG: ClassVar[int] = 23
    certificate: Certificate


Saved = Seated | Run | Secret | Branch | Lobby | Contacts | Root | Statement | Certificate | Reveal
