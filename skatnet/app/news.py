"""What a table tells its interface: the core's events, and those below."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from ..base.errors import Code, Remark
from ..bots.contrast import Contrast
from ..bots.reasons import MoveReason
from ..bots.reviews import AllPassedReview, Review
from ..language.i18n import N_
from ..net.link.trouble import DOOR_PAUSES
from ..net.routes.search import Found as Found
from ..records.circle.matters import Matter
from ..records.circle.seat import Lookalike
from ..records.summary import Summary
from ..records.sync_news import Synced, Syncing
from ..rules import Card, Game, Move
from ..table.events import Event
from .internet import Internet
from .links import TabletSite

KEPT_OUT = frozenset(DOOR_PAUSES)
"""The notices that say why a host's door has not opened."""


class Told(Code):
    """The causes of a running table's own refusals, notices and closing lines."""

    NAME_NEEDED = N_("a name needs at least one visible character")
    HOST_ONLY = N_("only the host can do that")
    NO_FREE_SEAT = N_("no seat is free")
    NO_HINTS = N_("there are no hints in a ranked match, or where the host has turned them off")
    NOT_PLAYABLE = N_("you can ask that only about a card that may be played now")
    NO_DEAL_TO_COACH = N_("the coach looks at a deal once it is over")
    RANKED_NEEDS_PERSON = N_("A bot may not finish your ranked match. Drop --auto, or add --new.")
    NEW_KEY = N_("Careful: {player} has another key than last time, and may be someone else.")
    FIREWALL = N_(
        "The other guests may link to you directly. If a firewall asks, allow skatnet, or you may "
        "see no more tables at home. To undo a “no”, see skatnet doctor."
    )
    RETRYING = N_("{failure} Trying again.")
    LINK_IS_DEAD = N_("Until that relay answers, the link for tablets leads to no table.")
    SITE_NOT_KEPT = N_(
        "To see this table in your list next time, put the link into the settings, under “Site "
        "for tablets”."
    )
    RELAY_BACK = N_("The relay is back.")
    TABLE_NEEDED = N_("Leave skatnet running until the match ends: the others connect through you.")
    SEAT_KEPT = N_("Your seat is kept: run the same command to come back.")
    SEAT_GIVEN_UP = N_("You have left the match. It counts as your forfeit, and you rank last.")
    INPUT_ENDED = N_("Standard input has ended, so skatnet stops.")
    LEAVE_UNHEARD = N_("Nobody could be told that you left. Run the same command to tell them.")
    NO_TABLE_FOUND = N_(
        "No table was found. Ask the host whether it is open, or for its seven words."
    )
    TABLE_GONE = N_("That table is no longer open. Ask the host, or look for tables again.")
    SEVERAL_TABLES = N_("Several tables are open: {tables}. Join by the address or the words.")
    NOT_AT_HOME = N_(
        "That table is not on this network, and you have not agreed to a relay. "
        "A host with an older skatnet must update before the words work. "
        "To look on the internet too, run: skatnet internet on"
    )
    ONLY_PRACTICE = N_("this is only practice")
    NOT_THE_STEP = N_("that would be allowed, but the lesson asks for another move")
    NO_DEAL_TO_REPEAT = N_("only a finished deal with all its cards known can be played again")
    COURSE_PAUSED = N_("To go on with the course, run: skatnet learn")
    COURSE_DONE = N_("That was the last lesson. Now try: skatnet play --bot-level easy")
    NOT_THE_SOLUTION = N_("there is a better card")
    PUZZLES_SOLVED = N_(
        "Solved at the first try and without a hint: {solved} of {count}. Any others will come "
        "again."
    )
    NO_MISTAKES = N_("The coach finds no unsolved mistake in your last matches.")
    NO_OWN_DEALS = N_("Play a match first. The coach then looks for your mistakes in it.")
    NOBODY_KNOCKS = N_("nobody of that name is knocking")
    OLDER_CALLER = N_("Someone with an older skatnet has called. To join, they must update it.")
    NOT_LOOKING = N_("you are at a table already")
    NO_GUESTS = N_("this table is only for you and the bots")
    NOTHING_TO_ANSWER = N_("no such question is open")
    FOUNDING_REFUSED = N_("Not everyone wants the list of {circle}, so it is not founded.")
    NOT_FOR_CIRCLE = N_(
        "What you have played here so far was for no circle, and is not in the list of {circle}. "
        "To add it, enter its totals under Real cards."
    )
    OTHER_CIRCLES = N_("This would be a new circle. You already have: {names}.")
    NOW_A_MEMBER = N_("You are now a member of {circle}. Its list is in the start menu.")
    RULES_OF_THE_SHEET = N_("The house rules are now those of tonight's sheet, so it can go on.")
    HOST_GONE = N_("The host is gone. For another match, someone must run: skatnet host")


@dataclass(frozen=True, slots=True)
class Invitation:
    reach: Code
    """For whom this line works."""
    target: str

    @property
    def label(self) -> str:
        return Remark(self.reach).text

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
    words: str | None = None
    is_announced: bool = False
    """On the local network."""
    internet: Internet = field(default_factory=Internet)
    site: TabletSite | None = None

    @property
    def link(self) -> str | None:
        """A tab reaches only its site's relay, so there is none unless we wait there."""
        if self.site and self.words and self.site.relay in self.internet.in_use:
            return self.site.link(self.words)
        return None


@dataclass(frozen=True, slots=True)
class Knocks:
    """Who waits for the host to let them in, the first to knock first."""

    players: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Looking:
    """No table has been chosen yet."""

    tables: tuple[Found, ...]
    internet: Internet
    needs_answer: bool = False
    """The words lead nowhere at home, and the player has never been asked about the relay."""
    has_stopped: bool = False
    """On the internet, since nothing was picked for long. `NameTable("")` looks again."""


@dataclass(frozen=True, slots=True)
class Dialling:
    """A table has been chosen."""

    target: str = field(repr=False)
    """What the player has typed or picked, as `skatnet join` takes it."""


class Via(Code):
    VIA_HOME = N_("on the same network")
    VIA_INTERNET = N_("direct")
    VIA_RELAY = N_("through the relay")
    VIA_PROXY = N_("through your proxy")
    VIA_OTHERS = N_("by way of the others")
    VIA_NOTHING = N_("not connected")


@dataclass(frozen=True, slots=True)
class PlayerRoute:
    player: str
    via: Via
    round_trip_ms: int | None


@dataclass(frozen=True, slots=True)
class Routes:
    """How we reach each player, but for our own bots."""

    routes: tuple[PlayerRoute, ...]


@dataclass(frozen=True, slots=True)
class CircleNews:
    """It comes only between matches."""

    due: tuple[Matter, ...] = ()
    """What the player should answer."""
    agreed: tuple[Matter, ...] = ()
    """What has just got its last signature."""
    opposed: tuple[Matter, ...] = ()
    """The player's own proposals to which someone has just said no."""
    lookalikes: tuple[Lookalike, ...] = ()
    """This and the rest are for a host."""
    circles: tuple[str, ...] = ()
    likely: str = ""
    """A circle that has two members at the table, which plays for none."""
    suggests_founding: bool = False


@dataclass(frozen=True, slots=True)
class WatchQuestion:
    """A match is under way. Does the player want to watch it?"""

    is_full: bool = False
    """None is, but every seat is taken. Do they want to wait for one?"""


@dataclass(frozen=True, slots=True)
class SheetSoFar:
    """After `MatchStarted`: the matches that this one follows, as far as they are stored here."""

    matches: tuple[Summary, ...]


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    serial: tuple[int, int]
    reason: MoveReason | Contrast
    asked: Card | None = None
    """The card about which the player has asked "why not?"."""


@dataclass(frozen=True, slots=True)
class Chances:
    """Of winning each game with the hand that the player has now."""

    by_game: Mapping[Game, float]


@dataclass(frozen=True, slots=True)
class Practice:
    """The deal that follows is played on open cards."""

    title: str = ""
    number: int = 0
    """Of the lesson, if it is one."""
    is_searching: bool = False
    """The coach has yet to find that deal."""


@dataclass(frozen=True, slots=True)
class Teaching:
    text: str
    """As in lessons.py."""
    move: Move | None = None
    """If the lesson allows only this one."""
    card: Card | None = None
    """For `{card}` in the text."""
    contrast: Contrast | None = None
    """To be told after it."""
    solves: bool = False
    """A puzzle. The table then waits: `BeReady` asks for the next, and `AnswerGoOn` plays on."""


@dataclass(frozen=True, slots=True)
class Practised:
    """From a practice table that runs beside the real one."""

    news: "News"


@dataclass(frozen=True, slots=True)
class Coached:
    number: int
    players: tuple[str, ...]
    review: Review | AllPassedReview | None


@dataclass(frozen=True, slots=True)
class Closed:
    """The last thing that an interface is shown."""

    remarks: tuple[Remark, ...] = ()
    """The cause, then what follows from it."""
    failed: bool = False
    by_host: bool = False

    @property
    def message(self) -> str:
        return " ".join(map(str, self.remarks))


News = (
    Event
    | TableOpen
    | Knocks
    | Looking
    | Dialling
    | Routes
    | WatchQuestion
    | CircleNews
    | Syncing
    | Synced
    | SheetSoFar
    | Hint
    | Chances
    | Practice
    | Teaching
    | Practised
    | Coached
    | Closed
)

Show = Callable[[News], None]
"""Called from the table's thread, so it must not block."""
