"""What a peer asks to have saved, so that it can come back after a crash."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from .codec import MAX_SEATS, Bytes32, Count, Span
from .messages import Contacts, Lobby
from .statements import Aside, Certificate, Item, Root


@dataclass(frozen=True, slots=True)
class Seated:
    """The nonce for the next match, whose hash is offered. A journal begins again with it."""

    TAG: ClassVar[int] = 20
    nonce: Bytes32


@dataclass(frozen=True, slots=True)
class Run:
    TAG: ClassVar[int] = 21
    number: Count


@dataclass(frozen=True, slots=True)
class Secret:
    """That of attempt 0 holds for the whole match: each deal's seed is hashed from it."""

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


@dataclass(frozen=True, slots=True)
class Timing:
    """The timers, so that a restart gives nobody time back."""

    TAG: ClassVar[int] = 24
    LAST_IS_OPTIONAL: ClassVar[bool] = True
    height: Count
    thinking_ms: Count
    waited_ms: Count
    overdrawn_ms: Annotated[tuple[Count, ...], Span(3, MAX_SEATS)]
    """By how much each seat's budget is below its clock plus the grace."""
    slack_used_ms: Annotated[tuple[Count, ...], Span(3, MAX_SEATS)] = ()
    """By how much its budget while it is heard is below its clock plus the slack."""


@dataclass(frozen=True, slots=True)
class Removed:
    """A key that the host has sent away from this table."""

    TAG: ClassVar[int] = 25
    key: Bytes32


@dataclass(frozen=True, slots=True)
class Leaving:
    """The player has left while the seat could not sign that."""

    TAG: ClassVar[int] = 28


Saved = (
    Seated
    | Run
    | Secret
    | Branch
    | Timing
    | Removed
    | Leaving
    | Lobby
    | Contacts
    | Root
    | Item
    | Aside
)
