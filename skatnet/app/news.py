"""Where an interface and a running table meet. They run in different threads."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

from ..rules import Move
from ..table.events import Event


@dataclass(frozen=True, slots=True)
class Invitation:
    label: str
    """For whom this line works."""
    target: str

    @property
    def line(self) -> str:
        # zsh would expand the brackets of an IPv6 address.
        return (
            f'skatnet join "{self.target}"' if "[" in self.target else f"skatnet join {self.target}"
        )


@dataclass(frozen=True, slots=True)
class TableOpen:
    port: int
    invitations: tuple[Invitation, ...]
    has_password: bool
    invite: str | None = None


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    serial: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Coached:
    """What the coach says about a deal."""

    number: int
    lines: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Closed:
    """The last thing that an interface is shown."""

    message: str = ""
    failed: bool = False
    by_host: bool = False


News = Event | TableOpen | Hint | Coached | Closed


class Controls(Protocol):
    """None of these waits or raises: a refusal comes back as news."""

    def move(self, move: Move, serial: tuple[int, int] | None = None) -> None: ...

    def chat(self, text: str) -> None: ...

    def hint(self) -> None: ...

    def coach(self) -> None: ...

    def start(self) -> None: ...

    def configure(self, changes: dict[str, str]) -> None: ...

    def add_bot(self) -> None: ...

    def remove(self, name: str) -> None: ...

    def answer_wait(self, keep_waiting: bool) -> None: ...

    def leave(self) -> None:
        """Give up the seat, then close."""

    def quit(self) -> None:
        """Close and keep the seat."""

    def input_closed(self) -> None: ...


class Interface(Protocol):
    def show(self, news: News) -> None:
        """Called from the table's thread; it must not block."""

    def run(self, controls: Controls) -> None:
        """Runs in the main thread until `Closed` has been shown."""
