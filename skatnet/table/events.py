"""What a peer tells its interface. Every event is immutable, so it may cross threads."""

from dataclasses import dataclass

from ..base.errors import Remark
from ..ledger.clocks import Clocks
from ..ledger.ledger import Left as Left
from ..ledger.ledger import Outcome, Reason
from ..ledger.reveals import DealOpened as DealOpened
from ..ledger.transcript import Transcript
from ..rules import Card, Deal, Match, Move, SeatView
from ..wire.messages import Contact, Lobby, SyncMessage
from ..wire.statements import Root, Takeover
from .codes import Denial


@dataclass(frozen=True, slots=True)
class LobbyChanged:
    lobby: Lobby
    seat: int | None
    """None for a watcher for whom no seat is free."""
    name: str
    """Our own."""


@dataclass(frozen=True, slots=True)
class Followable:
    """What the last match has left to one that follows it, if anything."""

    takeover: Takeover | None


@dataclass(frozen=True, slots=True)
class MatchStarted:
    id: bytes
    root: Root
    seat: int | None
    """None for a watcher."""
    resumed: bool
    fingerprint: bytes | None
    """For the check words. If it is not known yet, `AllJoined` brings it."""


@dataclass(frozen=True, slots=True)
class AllJoined:
    fingerprint: bytes


@dataclass(frozen=True, slots=True)
class Restored:
    """The events since `MatchStarted` came from the journal, and were shown in an earlier run."""


@dataclass(frozen=True, slots=True)
class Situation:
    """Where the match stands. It follows the other events of every decision."""

    match: Match
    view: SeatView | None
    """None while the cards are being dealt."""
    deciding: int | None
    """The seat whose clock runs."""
    clocks: Clocks | None
    elapsed: float = 0.0
    """For how many seconds the decision had been owed before a restart."""


@dataclass(frozen=True, slots=True)
class Dealt:
    number: int
    dealer: str
    players: tuple[str, ...]
    hand: frozenset[Card]


@dataclass(frozen=True, slots=True)
class Turn:
    view: SeatView
    serial: tuple[int, int]
    """Names this decision, so that a slow answer is not taken for the next one."""
    seconds_left: float | None


@dataclass(frozen=True, slots=True)
class Moved:
    player: str
    move: Move
    deal: Deal
    """After the move."""
    players: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Announced:
    """A move that was made out of turn. It binds once `Moved` follows, usually at once."""

    player: str
    move: Move


@dataclass(frozen=True, slots=True)
class Proposals:
    """Who wants a break, and who wants this cycle or this deal to be the last."""

    pause: tuple[str, ...] = ()
    finish: tuple[str, ...] = ()
    stop: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Request:
    """To take a move back, or to deal again."""

    word: str
    """Saying it agrees."""
    move: Move | None
    """None is a new deal."""
    agreed: tuple[str, ...]
    """The first is who has asked."""
    awaited: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Requests:
    open: tuple[Request, ...] = ()


@dataclass(frozen=True, slots=True)
class Barred:
    """The words of the requests that cannot be made again, each with the reason."""

    reasons: tuple[tuple[str, Denial], ...] = ()


@dataclass(frozen=True, slots=True)
class TakenBack:
    moves: tuple[tuple[str, Move], ...]
    """With their players, the latest first. The last is the move of whoever has asked."""
    deal: Deal
    """As it is again."""


@dataclass(frozen=True, slots=True)
class Redealt:
    """All have agreed to throw this deal in."""


@dataclass(frozen=True, slots=True)
class Paused:
    paused: bool


@dataclass(frozen=True, slots=True)
class LastCycle:
    """All have agreed that the match ends after this deal."""

    last_deal: int
    is_now: bool = False
    """It is the deal under way, whether or not that ends a cycle."""


@dataclass(frozen=True, slots=True)
class CompanyChanged:
    watchers: tuple[str, ...] = ()
    unready: tuple[str, ...] = ()
    is_starting: bool = False


@dataclass(frozen=True, slots=True)
class Parcel:
    """From someone at the table, for the driver's exchange of transcripts."""

    key: bytes
    message: SyncMessage


@dataclass(frozen=True, slots=True)
class SkatSeen:
    cards: frozenset[Card]


@dataclass(frozen=True, slots=True)
class HandOpened:
    player: str
    cards: frozenset[Card]


@dataclass(frozen=True, slots=True)
class Scored:
    match: Match
    """Its last row is this deal."""
    names: tuple[str, ...]
    deal: Deal


@dataclass(frozen=True, slots=True)
class Absence:
    player: str
    seconds_left: int | None
    """Until they may be dropped; None while that time is not running."""


@dataclass(frozen=True, slots=True)
class Absences:
    away: tuple[Absence, ...]
    stuck: bool
    """Too many are missing for any decision."""


@dataclass(frozen=True, slots=True)
class WaitQuestion:
    """Should we keep waiting for this player? None withdraws the question."""

    player: str | None
    is_heard: bool = False
    """They are there, but do not move."""
    lead: int | None = None
    """What the deal would count for them in the money if they were dropped now, in points, with
    the fewest matadors that the played cards allow. None if it would be void."""


@dataclass(frozen=True, slots=True)
class GoOnQuestion:
    """Should we go on with this unfinished match? None withdraws the question."""

    root: Root | None
    waiting: str | None = None
    """A player who is back in it already."""
    left_out: tuple[str, ...] = ()
    """Guests who would lose their seats."""


@dataclass(frozen=True, slots=True)
class Said:
    player: str
    text: str


@dataclass(frozen=True, slots=True)
class Progress:
    """One player's over an evening."""

    name: str
    totals: tuple[int, ...]
    """From 0, and after each deal."""
    cents: int | None
    """At the circle's stake, or without a circle at a cent a point."""


@dataclass(frozen=True, slots=True)
class Unpaid:
    """What is in an evening's totals and not in its money. The figures are numbers of deals."""

    with_bots: int = 0
    unseen: int = 0
    """We have only the totals that were carried over from them."""
    for_other_stakes: int = 0
    points_of_bots: bool = False


@dataclass(frozen=True, slots=True)
class MatchEnded:
    transcript: Transcript
    outcome: Outcome
    forgotten: bool = False
    """We came back to a match that the table does not play, so it is set aside."""
    watched: bool = False
    """We had no seat in it, and so cannot seal its transcript."""
    path: str | None = None
    """Where the transcript was saved; the core leaves this to its driver."""
    ratings: tuple[tuple[float, float], ...] = ()
    """Each seat's rating before and after a ranked match; also the driver's."""
    evening: tuple[Progress, ...] = ()
    unpaid: Unpaid = Unpaid()
    """These two are also the driver's."""

    @property
    def is_final(self) -> bool:
        """If not, its journal must be kept."""
        outcome = self.outcome
        return not self.forgotten and (outcome.cancelled or outcome.reason is not Reason.UNFINISHED)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.transcript.root.roster)


@dataclass(frozen=True, slots=True)
class HostLink:
    up: bool


@dataclass(frozen=True, slots=True)
class ContactsChanged:
    contacts: tuple[Contact, ...]


class Notice(Remark):
    """Something that the player should read."""


class Refused(Remark):
    """The player's input changed nothing."""


class Stopped(Remark):
    """The seat has stopped for good in this run, and its driver should exit."""


@dataclass(frozen=True, slots=True)
class AskedAbout:
    """A player has named a match that we do not hold. If it is stored, send them its `End`s."""

    key: bytes
    match: bytes


class TurnedAway(Remark):
    """The host has no seat for us, or no longer."""


Event = (
    LobbyChanged
    | MatchStarted
    | AllJoined
    | Restored
    | Situation
    | Dealt
    | Turn
    | Moved
    | Announced
    | Proposals
    | Requests
    | Barred
    | TakenBack
    | Redealt
    | Followable
    | Paused
    | LastCycle
    | CompanyChanged
    | Parcel
    | SkatSeen
    | HandOpened
    | Scored
    | DealOpened
    | Left
    | Absences
    | WaitQuestion
    | GoOnQuestion
    | Said
    | MatchEnded
    | HostLink
    | ContactsChanged
    | Notice
    | Refused
    | Stopped
    | AskedAbout
    | TurnedAway
)
