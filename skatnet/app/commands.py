"""What an interface asks of its table."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from ..rules import Bury, Card, Move
from .lessons import Exercise
from .links import TabletSite


@dataclass(frozen=True, slots=True)
class MakeMove:
    move: Move
    serial: tuple[int, int] | None = None
    """Of the `Turn` that this answers. The answer to a turn that has passed is dropped."""


@dataclass(frozen=True, slots=True)
class SendChat:
    text: str


@dataclass(frozen=True, slots=True)
class AskHint:
    burial: Bury | None = None
    """One that the player has chosen but not sent, if the hint is to be about the game."""
    card: Card | None = None
    """For "why not this one?"."""


@dataclass(frozen=True, slots=True)
class Propose:
    """Propose something that needs the others' consent, or answer their proposal."""

    word: str
    """`pause`, `resume`, `finish`, `stop` (after this deal), `undo`, `redeal` or `refuse`; or the
    word of one `Request`, or of its refusal."""


@dataclass(frozen=True, slots=True)
class BeReady:
    """For the next match."""


@dataclass(frozen=True, slots=True)
class AnswerWatch:
    watch: bool


@dataclass(frozen=True, slots=True)
class AskCoach:
    pass


@dataclass(frozen=True, slots=True)
class AnswerWait:
    keep_waiting: bool


@dataclass(frozen=True, slots=True)
class AnswerGoOn:
    go_on: bool


@dataclass(frozen=True, slots=True)
class Leave:
    """Give up the seat, then close."""


@dataclass(frozen=True, slots=True)
class Quit:
    """Close and keep the seat."""


@dataclass(frozen=True, slots=True)
class InputEnded:
    """Nobody is left to make this seat's moves."""


@dataclass(frozen=True, slots=True)
class Start:
    follows: bool = False
    """The new match goes on with the last one's sheet."""


@dataclass(frozen=True, slots=True)
class Configure:
    changes: tuple[tuple[str, str], ...]
    """Each setting's key, and its value as people write it."""


@dataclass(frozen=True, slots=True)
class AddBot:
    pass


@dataclass(frozen=True, slots=True)
class Admit:
    """Let in someone who knocks."""

    player: str


@dataclass(frozen=True, slots=True)
class Remove:
    """A guest, a watcher, or someone who knocks."""

    player: str


@dataclass(frozen=True, slots=True)
class UseInternet:
    """Agree to the transit relays, or take that back. It is remembered."""

    agreed: bool
    site: TabletSite | None = None
    """One whose relay a host adds to them."""


@dataclass(frozen=True, slots=True)
class AnswerMatter:
    """Something that a circle's members have to sign."""

    id: str
    agrees: bool


@dataclass(frozen=True, slots=True)
class AnswerLookalike:
    """Whether that player, who has a new key, is the person of that name in the list."""

    player: str
    is_same: bool


@dataclass(frozen=True, slots=True)
class UseCircle:
    """Play for that circle, or for none. If the host has none of that name, found it."""

    name: str
    stake: Fraction | None = None


@dataclass(frozen=True, slots=True)
class NameTable:
    """What `skatnet join` could have been given."""

    target: str


@dataclass(frozen=True, slots=True)
class Practise:
    """Open a practice table beside this one."""

    exercise: Exercise


@dataclass(frozen=True, slots=True)
class AtPractice:
    command: "Command"


HostCommand = (
    Start | Configure | AddBot | Admit | Remove | UseInternet | UseCircle | AnswerLookalike
)
Command = (
    MakeMove
    | SendChat
    | AskHint
    | Propose
    | BeReady
    | AnswerWatch
    | AskCoach
    | AnswerWait
    | AnswerGoOn
    | AnswerMatter
    | Leave
    | Quit
    | InputEnded
    | NameTable
    | Practise
    | AtPractice
    | HostCommand
)

Sender = Callable[[Command], None]
"""Any thread may call it. It neither waits nor raises: a refusal comes back as news."""
