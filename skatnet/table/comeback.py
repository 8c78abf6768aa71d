"""Coming back to a match, as one state machine. Each unfinished match of a player has one.

The data folder, the lobby and the seat all give it inputs, and `_TABLE` says what each does in each
state. An input that is not listed for a state does nothing there.

A journal may be an old copy: from a backup, a synced folder or another computer. So a seat that
comes back signs nothing until it has heard the others. Each of them sends its beacon only after
all that it holds, so by then the seat has seen whatever it signed before.

    on the shelf  ->  ASKING  ->  OPENING  ->  LISTENING  ->  PLAYING  ->  OVER
"""

from enum import Enum, auto
from typing import NamedTuple


class State(Enum):
    KEPT = auto()
    """On the shelf. It is proposed once its players have gathered."""
    RECENT = auto()
    """On the shelf, and taken up with no question."""
    PROPOSED = auto()
    """On the shelf. It has had its turn in this run, but another player may still ask for it."""
    DECLINED = auto()
    """On the shelf after a no. A person is asked again only if another player is back in it."""
    LEFT = auto()
    """We have no seat in it any more. It is opened only for players who need us as their host."""
    ASKING = auto()
    ASKING_AGAIN = auto()
    """About one that was declined."""
    REFUSED = auto()
    """Not in this run."""
    OPENING = auto()

    LISTENING = auto()
    """For every seated player, or until our patience ends."""
    BEHIND = auto()
    """The same, but longer: the journal has proved old, so whoever is missing may hold more."""
    HUSHED = auto()
    """Another process has had this seat a moment ago, and needs a moment to notice us."""
    RECONNECTING = auto()
    """Every link was lost, and meanwhile another process may have taken the seat."""
    PLAYING = auto()
    """The only state in which the seat signs anything for a height."""

    STOPPED = auto()
    """Going on could make us sign twice."""
    OVER = auto()


class Input(Enum):
    # From the data folder and the command line
    WAS_JUST_PLAYED = auto()
    WAS_LEFT = auto()
    RESUME_FLAG = auto()
    NEW_FLAG = auto()

    # From the lobby and the player
    GATHERED = auto()
    """Enough of its players sit at our table."""
    INVITED = auto()
    """Another player is back in it."""
    WITHDRAWN = auto()
    """Whatever we were asking about has passed."""
    YES = auto()
    NO = auto()
    OPENED = auto()
    SET_ASIDE = auto()
    """The table is not going on with it."""

    # From the seat
    ONE_HEARD = auto()
    ALL_HEARD = auto()
    PATIENCE_OVER = auto()
    GRACE_OVER = auto()
    HUSH_OVER = auto()
    LINKS_LOST = auto()
    OWN_NEWS = auto()
    """The table holds a statement of ours that we did not know."""
    CONTRADICTED = auto()
    """And we hold another one for that height."""
    OLDER_TWIN = auto()
    """A beacon of this seat, from a process that started before this one."""
    NEWER_TWIN = auto()
    SEED_MISSING = auto()
    """We have been dealt cards that we cannot read."""
    ENDED_ELSEWHERE = auto()
    """Its end has been signed, by us or, unless we are playing, by two others."""


class Effect(Enum):
    ASK = auto()
    MENTION = auto()
    OPEN = auto()
    DECLINE = auto()
    TELL_BEHIND = auto()
    SPEAK = auto()
    """Send what was held back while we listened."""
    STOP = auto()
    PUT_AWAY = auto()


class Reaction(NamedTuple):
    to: State
    effect: Effect | None = None
    for_a_program: "Reaction | None" = None
    """Where a person would be asked."""


S, I, E = State, Input, Effect  # noqa: E741 (the table is easier to read with short names)
_OPEN = Reaction(S.OPENING, E.OPEN)
_REFUSE = Reaction(S.REFUSED, E.DECLINE)
_PLAY = Reaction(S.PLAYING, E.SPEAK)
_ON_THE_SHELF = {I.RESUME_FLAG: Reaction(S.RECENT), I.NEW_FLAG: Reaction(S.REFUSED)}
_AT_THE_TABLE = {
    I.SET_ASIDE: Reaction(S.PROPOSED),
    I.NEWER_TWIN: Reaction(S.STOPPED, E.STOP),
    I.CONTRADICTED: Reaction(S.STOPPED, E.STOP),
    I.ENDED_ELSEWHERE: Reaction(S.OVER, E.PUT_AWAY),
}

_TABLE: dict[State, dict[Input, Reaction]] = {
    S.KEPT: {
        **_ON_THE_SHELF,
        I.WAS_JUST_PLAYED: Reaction(S.RECENT),
        I.WAS_LEFT: Reaction(S.LEFT),
        I.GATHERED: Reaction(S.ASKING, E.ASK, for_a_program=Reaction(S.PROPOSED, E.MENTION)),
        I.INVITED: Reaction(S.ASKING, E.ASK, for_a_program=_OPEN),
        I.NO: _REFUSE,
    },
    S.RECENT: {**_ON_THE_SHELF, I.GATHERED: _OPEN, I.INVITED: _OPEN, I.NO: _REFUSE},
    S.PROPOSED: {I.INVITED: Reaction(S.ASKING, E.ASK, for_a_program=_OPEN), I.NO: _REFUSE},
    S.DECLINED: {
        **_ON_THE_SHELF,
        I.INVITED: Reaction(S.ASKING_AGAIN, E.ASK, for_a_program=_REFUSE),
        I.NO: _REFUSE,
    },
    S.LEFT: {**_ON_THE_SHELF, I.INVITED: _OPEN, I.NO: _REFUSE},
    S.ASKING: {
        I.INVITED: Reaction(S.ASKING, E.ASK),
        I.YES: _OPEN,
        I.NO: _REFUSE,
        I.WITHDRAWN: Reaction(S.KEPT),
    },
    S.ASKING_AGAIN: {
        I.INVITED: Reaction(S.ASKING_AGAIN, E.ASK),
        I.YES: _OPEN,
        I.NO: _REFUSE,
        I.WITHDRAWN: Reaction(S.DECLINED),
    },
    S.REFUSED: {I.INVITED: _REFUSE},
    S.OPENING: {I.OPENED: Reaction(S.LISTENING), I.WITHDRAWN: Reaction(S.PROPOSED)},
    S.LISTENING: {
        **_AT_THE_TABLE,
        I.ALL_HEARD: _PLAY,
        I.PATIENCE_OVER: _PLAY,
        I.OWN_NEWS: Reaction(S.BEHIND, E.TELL_BEHIND),
        I.OLDER_TWIN: Reaction(S.HUSHED),
    },
    S.BEHIND: {
        **_AT_THE_TABLE,
        I.ALL_HEARD: _PLAY,
        I.GRACE_OVER: _PLAY,
        I.OLDER_TWIN: Reaction(S.HUSHED),
    },
    S.HUSHED: {
        **_AT_THE_TABLE,
        I.HUSH_OVER: Reaction(S.LISTENING),
        I.OWN_NEWS: Reaction(S.HUSHED, E.TELL_BEHIND),
    },
    S.RECONNECTING: {
        **_AT_THE_TABLE,
        I.ONE_HEARD: _PLAY,
        I.OWN_NEWS: Reaction(S.HUSHED, E.TELL_BEHIND),
    },
    S.PLAYING: {
        **_AT_THE_TABLE,
        I.LINKS_LOST: Reaction(S.RECONNECTING),
        I.OWN_NEWS: Reaction(S.HUSHED, E.TELL_BEHIND),
        I.SEED_MISSING: Reaction(S.STOPPED, E.STOP),
    },
    S.STOPPED: {},
    S.OVER: {I.INVITED: Reaction(S.OVER, E.DECLINE)},
}


class Comeback:
    def __init__(self, state: State) -> None:
        self.state = state

    def take(self, given: Input, *, is_person: bool = False) -> Effect | None:
        reaction = _TABLE[self.state].get(given, Reaction(self.state))
        if reaction.for_a_program is not None and not is_person:
            reaction = reaction.for_a_program
        self.state = reaction.to
        return reaction.effect

    @property
    def is_asking(self) -> bool:
        return self.state in (S.ASKING, S.ASKING_AGAIN)
