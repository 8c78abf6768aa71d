"""What a host and a guest have in common: links, chat and the match in progress."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ...base.errors import Failure, Remark
from ...base.rate import Bucket
from ...base.safe_text import safe
from ...ledger.signing import id_of, offer_of
from ...rules import Move
from ...wire.codec import WireError, has_tag_among
from ...wire.messages import (
    SKIPPED_TAGS,
    Chat,
    Company,
    Lobby,
    LobbyMessage,
    SyncMessage,
    decode_message,
)
from ...wire.saved import Saved, Seated
from ...wire.statements import Certificate, End, Have, MatchMessage, Player, Root, Takeover
from .. import events
from ..codes import Alert, Denial
from ..comeback import Comeback, Effect, Input, State
from ..outputs import BadMessage, Outbox, Output, Reopen
from ..seat.occupant import Occupant
from ..seat.seated import SeatedSession
from ..seat.session import Session
from .chat import ChatRoom
from .unfinished import Unfinished

MAX_CLOCK_DIFFERENCE = 3 * 3600
"""Between a host and a guest. It allows for a wrong time zone."""


@dataclass(frozen=True, slots=True)
class OtherEnd:
    """What the handshake has shown of the peer at the other end of a link."""

    key: bytes
    address: str | None = None
    """Where we see it, if it dialled us directly."""


class Peer(ABC):
    """The driver calls `tick` before each input and a few times a second. After either, it
    calls `step` until that returns False, and carries out `take_outputs` after every call.

    Times are seconds on a clock that never runs backwards and began at the Unix time.
    A player's command raises `Failure` if it is refused.
    """

    def __init__(
        self,
        me: Occupant,
        now: float,
        saved: Sequence[Saved] = (),
        unfinished: Iterable[Unfinished] = (),
    ) -> None:
        self.me = me
        self.now = self.unix_time = now
        self.lobby: Lobby | None = None
        self.session: Session | None = None
        self.links: dict[int, OtherEnd] = {}
        self._parted_at: dict[bytes, float] = {}
        """When a link to each player last went down."""
        self.company = Company()
        self.stored_takeover: Callable[[bytes], Takeover | None] = lambda _match: None
        """What a match of an earlier run has left. The driver looks it up."""
        self._takeovers: dict[bytes, Takeover | None] = {}
        """The same for this run's."""
        self._previous: Session | None = None
        self._nonce: bytes | None = None
        self._offered_at = -math.inf
        """When the nonce was made; long ago if it comes from a journal."""
        self._outbox = Outbox()
        self._chat = ChatRoom(me.identity)
        self._unfinished = {each.id: each for each in unfinished}
        """Newest first."""
        self._question = events.GoOnQuestion(None)
        self._lookups = Bucket(10, 0.2)
        self._restore(saved, Comeback(State.LISTENING))

    @property
    def asked(self) -> Unfinished | None:
        """The match about which the player is being asked."""
        return next((m for m in self._unfinished.values() if m.comeback.is_asking), None)

    @property
    def _opening(self) -> Unfinished | None:
        matches = self._unfinished.values()
        return next((m for m in matches if m.comeback.state is State.OPENING), None)

    @property
    def live(self) -> Session | None:
        return None if self.session is None or self.session.ended else self.session

    @property
    def playing(self) -> SeatedSession | None:
        """The match that is on, unless we have come only to watch it."""
        return self.live if isinstance(self.live, SeatedSession) else None

    @property
    def has_seat(self) -> bool:
        """In a match that is still undecided."""
        return self.live is not None and self.live.is_seated

    @property
    def has_offer(self) -> bool:
        """Whether another peer may hold a nonce of ours that we have not used."""
        return False

    @property
    def only_watches(self) -> bool:
        """The match goes on, but this player has left it or was dropped."""
        return self.live is not None and not (self.live.is_seated or self.live.is_decided)

    def is_at_table(self, key: bytes) -> bool:
        """As a player. A watcher counts as a stranger wherever there is a limit."""
        if session := self.live:
            return session.has_player(key)
        return key in [player.key for player in self.players]

    def take_outputs(self) -> list[Output]:
        return self._outbox.take()

    def tick(self, now: float, slept: float = 0.0) -> None:
        """`slept` is how far the calendar is ahead of `now`, which stops while a laptop sleeps."""
        self.now, self.unix_time = now, now + slept
        if session := self.live:
            session.tick(now, slept)

    def step(self) -> bool:
        session = self.live
        if session is None and (match := self._opening) is not None:
            match.comeback.take(Input.OPENED)
            self._outbox.emit(Reopen(match.id))
            return True
        if session is None or not session.step():
            return False
        if session.forgotten and isinstance(session, SeatedSession):
            self._unfinished[session.id] = Unfinished(session.root, session.comeback)
            self._renew_nonce()
            self._after_putting_away(session)
        elif session.ended:
            self._after_match()
        return True

    def link_down(self, link: int) -> None:
        if (end := self.links.pop(link, None)) and self.live and self.live.has_player(end.key):
            self._parted_at[end.key] = self.now
        for session in filter(None, (self.session, self._previous)):
            session.link_down(link)

    def is_echo(self, data: bytes) -> bool:
        """Whether `receive` would ignore it as a copy, so that a driver need not even step."""
        session = self.live
        return session is not None and data in session.gossip.passed_on

    def receive(self, link: int, data: bytes) -> None:
        if link not in self.links or has_tag_among(SKIPPED_TAGS, data) or self.is_echo(data):
            return
        try:
            message = decode_message(data)
            if isinstance(message, MatchMessage):
                self._receive_for_match(link, message)
            elif isinstance(message, Chat):
                self._receive_chat(link, message)
            elif isinstance(message, SyncMessage):
                if self.is_at_table(key := self.links[link].key):
                    self._outbox.emit(events.Parcel(key, message))
            else:
                self._receive_for_lobby(link, message)
        except (WireError, BadMessage) as error:
            self._reject(link, error.remark)

    def move(self, move: Move, serial: tuple[int, int] | None = None) -> None:
        if session := self.playing:
            session.move(move, serial)
        elif serial is None:
            raise Failure(Denial.OUT_OF_MATCH if self.live else Denial.NO_MATCH)

    def say(self, word: str) -> None:
        """An aside that is no move."""
        if self.playing is None:
            raise Failure(Denial.OUT_OF_MATCH if self.live else Denial.NO_MATCH)
        self.playing.say(word)

    def leave(self) -> None:
        if session := self.playing:
            session.leave()

    def answer_wait(self, keep_waiting: bool) -> None:
        if session := self.playing:
            session.answer_wait(keep_waiting)

    def answer_go_on(self, go_on: bool) -> None:
        if (match := self.asked) is not None:
            self._give(match, Input.YES if go_on else Input.NO)

    def resume(self, saved: Sequence[Saved]) -> None:
        """The driver's answer to `Reopen`."""
        root = next(item for item in saved if isinstance(item, Root))
        comeback = self._unfinished.pop(id_of(root)).comeback
        self._withdraw_question()
        self._previous = self.session
        self._restore(saved, comeback)

    def chat(self, text: str) -> None:
        name = self._name_of(self.me.identity.key)
        if self.lobby is None or name is None:
            raise Failure(Denial.NOT_AT_TABLE)
        chat = self._chat.write(self.lobby.table, text, self.now)
        self._outbox.send(self._table_links(), chat)
        self._outbox.emit(events.Said(name, chat.text))

    def say_goodbye(self) -> None:
        """Before the driver closes the links."""
        if session := self.playing:
            session.save_timing()

    @abstractmethod
    def _receive_for_lobby(self, link: int, message: LobbyMessage) -> None: ...

    @abstractmethod
    def _table_links(self) -> Iterable[int]:
        """The links to those who sit at the table."""

    @abstractmethod
    def _declined(self, match: bytes) -> None:
        """Tell whoever is waiting for us in that match."""

    @abstractmethod
    def _after_putting_away(self, session: Session) -> None:
        """The match that was on has gone back on the shelf."""

    def _give(self, match: Unfinished, given: Input, waiting: str | None = None) -> None:
        """`waiting` is a player who is back in that match already."""
        for other in self._unfinished.values() if given is Input.INVITED else ():
            if other is not match:  # one question at a time, and one match
                other.comeback.take(Input.WITHDRAWN)
        effect = match.comeback.take(given, is_person=self.me.asks_before_dropping)
        self._show_question(waiting)
        if effect is Effect.DECLINE:
            self._declined(match.id)
        elif effect is Effect.MENTION and sum(not p.bot for p in match.root.roster) > 1:
            self._outbox.emit(events.Notice(Alert.SHARED_MATCH))

    def _withdraw_question(self) -> None:
        for match in self._unfinished.values():
            match.comeback.take(Input.WITHDRAWN)
        self._show_question()

    def _show_question(self, waiting: str | None = None) -> None:
        question = events.GoOnQuestion(None)
        if (match := self.asked) is not None:
            left_out = (p.name for p in self.players if not (p.bot or match.name_of(p.key)))
            question = events.GoOnQuestion(match.root, waiting, tuple(left_out))
        if question != self._question:
            self._question = question
            self._outbox.emit(question)

    def _set_aside(self, session: Session, *, for_this_run: bool) -> None:
        if isinstance(session, SeatedSession):
            self._shelve(session, for_this_run=for_this_run)
        session.end(forgotten=True)
        self._renew_nonce()
        self._after_putting_away(session)

    def _shelve(self, session: SeatedSession, *, for_this_run: bool) -> None:
        """Its journal is kept, and the match may be taken up again."""
        session.save_timing()
        session.comeback.take(Input.SET_ASIDE)
        if for_this_run:
            session.comeback.take(Input.NO)
        match = Unfinished(session.root, session.comeback)
        self._unfinished = {session.id: match, **self._unfinished}

    def _tell_of_its_end(self, link: int, match: bytes) -> None:
        """Before saying that we do not hold a match, so that an old copy of it is not played on."""
        if self._lookups.take(self.now):
            self._outbox.emit(events.AskedAbout(key := self.links[link].key, match))
            if (session := self._ended_elsewhere(match)) and session.has_player(key):
                for end in session.ledger.ends:
                    self._outbox.send([link], end)

    def _ended_elsewhere(self, match: bytes) -> Session | None:
        """It is put away at the first `End` that suffices for us. Others may need the rest."""
        sessions = (s for s in (self.session, self._previous) if isinstance(s, SeatedSession))
        return next((s for s in sessions if s.id == match and s.comeback.state is State.OVER), None)

    def _share_match(self, session: Session, link: int) -> None:
        key = self.links[link].key
        if not session.is_open_to(key):
            return
        # If that key has another link, or is heard through others, it may be in two processes.
        has_other = any(end.key == key for other, end in self.links.items() if other != link)
        since = -math.inf if has_other else self._parted_at.get(key, -math.inf)
        if beacon := session.beacon_of(key, since):
            self._outbox.send([link], beacon)
        session.gossip.link_up(link)

    @property
    def _offer(self) -> bytes | None:
        return None if self._nonce is None else offer_of(self._nonce)

    @property
    def _stays(self) -> bool:
        """For the next match. A watcher has come for just that."""
        return self.me.stays or (self.session is not None and self.session.is_watching)

    def _set_company(self, company: Company) -> None:
        if company != self.company:
            self.company = company
            watchers = tuple(player.name for player in company.watchers)
            unready = tuple(filter(None, map(self._name_of, company.unready)))
            self._outbox.emit(events.CompanyChanged(watchers, unready, company.is_starting))

    def _after_match(self) -> None:
        session = self.session
        assert session is not None
        self._takeovers[session.id] = session.ledger.outcome().takeover(session.root)
        self._nonce = None
        if self._stays:
            self._renew_nonce()

    def _renew_nonce(self) -> None:
        self._nonce, self._offered_at = self.me.random(32), self.unix_time
        self._outbox.save(Seated(self._nonce), durable=True)

    def _begin(self, root: Root) -> Session:
        assert self.lobby is not None and self._nonce is not None
        self._withdraw_question()
        self._outbox.save(self.lobby)
        self._outbox.save(root, durable=True)
        nonce, self._nonce, self._previous = self._nonce, None, self.session
        # An offer from a journal may be an old copy's, and have been used in this very match.
        is_sure = self._offered_at > -math.inf or root.roster[0].key == self.me.identity.key
        self.session = self._sit_down(
            root, nonce, None, None if is_sure else Comeback(State.LISTENING)
        )
        return self.session

    def _sit_down(
        self, root: Root, nonce: bytes, saved: Sequence[Saved] | None, comeback: Comeback | None
    ) -> SeatedSession:
        slept = self.unix_time - self.now
        return SeatedSession(
            root, nonce, self.me, self._outbox, self.now, saved, comeback=comeback, slept=slept
        )

    def _restore(self, saved: Sequence[Saved], comeback: Comeback) -> None:
        start = max((i for i, each in enumerate(saved) if isinstance(each, Seated)), default=0)
        for index in range(start, len(saved)):
            item = saved[index]
            if isinstance(item, Seated):
                self._nonce = item.nonce
            elif isinstance(item, Lobby):
                self.lobby = item
            elif isinstance(item, Root):
                nonce, self._nonce = self._nonce or b"", None
                self._announce_lobby()
                later = saved[index + 1 :]
                self.session = self._sit_down(item, nonce, later, comeback)
                return
        self.lobby = None  # saved without its root, so it has not been shown in this run
        if self._nonce is None:
            self._renew_nonce()

    def _announce_lobby(self) -> None:
        assert self.lobby is not None
        players, key = self.lobby.players, self.me.identity.key
        seat = next((seat for seat, player in enumerate(players) if player.key == key), None)
        name = (self._name_of(key) or self.me.name) if seat is None else players[seat].name
        self._outbox.emit(events.LobbyChanged(self.lobby, seat, name))

    def _reject(self, link: int, fault: Remark) -> None:
        if name := self._name_of(self.links[link].key):
            self._outbox.emit(events.Notice(Alert.BAD_MESSAGE, player=name, fault=fault))
        self._close(link)

    def _close(self, link: int) -> None:
        self._outbox.close(link)
        self.link_down(link)

    def _sessions(self) -> list[Session]:
        """The last match stays at hand, for a peer that has not seen its end."""
        return [each for each in (self.session, self._previous) if each and not each.forgotten]

    @property
    def players(self) -> tuple[Player, ...]:
        if session := self.live:
            return session.root.roster
        return self.lobby.players if self.lobby else ()

    def _name_of(self, key: bytes) -> str | None:
        present = (*self.players, *self.company.watchers)
        return next((player.name for player in present if player.key == key), None)

    def _receive_for_match(self, link: int, message: MatchMessage) -> None:
        match = message.statements[0].match if isinstance(message, Certificate) else message.match
        put_away = self._ended_elsewhere(match) if isinstance(message, End) else None
        for session in [put_away] if put_away else self._sessions():
            is_player = session.has_player(self.links[link].key)
            may_speak = session.gossip.knows(link) and (is_player or isinstance(message, Have))
            # A player who has finished the match no longer takes part in it, but can prove its end.
            if session.id == match and (may_speak or (is_player and isinstance(message, End))):
                if isinstance(message, Have) and isinstance(session, SeatedSession):
                    session.note_link_to(self.links[link].key)
                session.receive(link, message)

    def _receive_chat(self, link: int, chat: Chat) -> None:
        name, links = self._name_of(chat.key), list(self._table_links())
        if self.lobby is None or name is None or link not in links:
            return
        try:
            admitted = self._chat.admit(self.lobby.table, chat, self.now)
        except BadMessage:
            # A host who shows two guests different tables must not cut the link between them.
            if self.players[0].key in (self.me.identity.key, self.links[link].key):
                raise
            return
        if admitted:
            self._outbox.send([other for other in links if other != link], chat)
            self._outbox.emit(events.Said(name, safe(chat.text)))
