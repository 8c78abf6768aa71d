"""What a host and a guest have in common: links, chat and the match in progress."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...base.errors import Failure, Remark
from ...base.safe_text import safe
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
from ...wire.statements import Certificate, Have, MatchMessage, Player, Root
from .. import events
from ..codes import Alert, Denial
from ..ledger.signing import offer_of
from ..outputs import BadMessage, Outbox, Output, Reopen
from ..seat.occupant import Occupant
from ..seat.session import Session
from .chat import ChatRoom
from .unfinished import Unfinished, Wish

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
        self.company = Company()
        self._previous: Session | None = None
        self._nonce: bytes | None = None
        self._offered_at = 0.0
        """When the nonce was made; long ago if it comes from a journal."""
        self._outbox = Outbox()
        self._chat = ChatRoom(me.identity)
        self._unfinished = {each.id: each for each in unfinished}
        """Newest first."""
        self.asked: Unfinished | None = None
        """The match about which the player is being asked."""
        self._question = events.GoOnQuestion(None)
        self._chosen: Unfinished | None = None
        self._restore(saved)

    @property
    def live(self) -> Session | None:
        return None if self.session is None or self.session.ended else self.session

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
        return any(player.key == key for player in self.players)

    def take_outputs(self) -> list[Output]:
        return self._outbox.take()

    def tick(self, now: float, slept: float = 0.0) -> None:
        """`slept` is how far the calendar is ahead of `now`, which stops while a laptop sleeps."""
        self.now, self.unix_time = now, now + slept
        if session := self.live:
            session.tick(now, slept)

    def step(self) -> bool:
        session, chosen, self._chosen = self.live, self._chosen, None
        if session is None and chosen is not None:
            del self._unfinished[chosen.id]
            self._outbox.emit(Reopen(chosen.id))
            return True
        if session is None or not session.step():
            return False
        if session.ended:
            self._after_match()
        return True

    def link_down(self, link: int) -> None:
        self.links.pop(link, None)
        for session in filter(None, (self.session, self._previous)):
            session.gossip.link_down(link)

    def receive(self, link: int, data: bytes) -> None:
        if link not in self.links or has_tag_among(SKIPPED_TAGS, data):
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
        if session := self.live:
            session.move(move, serial)
        elif serial is None:
            raise Failure(Denial.NO_MATCH)

    def say(self, word: str) -> None:
        """An aside that is no move."""
        if self.live is None:
            raise Failure(Denial.NO_MATCH)
        self.live.say(word)

    def leave(self) -> None:
        if session := self.live:
            session.leave()

    def answer_wait(self, keep_waiting: bool) -> None:
        if session := self.live:
            session.answer_wait(keep_waiting)

    def answer_go_on(self, go_on: bool) -> None:
        if (match := self.asked) is not None:
            self._ask(None)
            self._decide(match, go_on)

    def resume(self, saved: Sequence[Saved]) -> None:
        """The driver's answer to `Reopen`."""
        self._ask(None)
        self._previous = self.session
        self._restore(saved)

    def chat(self, text: str) -> None:
        name = self._name_of(self.me.identity.key)
        if self.lobby is None or name is None:
            raise Failure(Denial.NOT_AT_TABLE)
        chat = self._chat.write(self.lobby.table, text, self.now)
        self._outbox.send(self._table_links(), chat)
        self._outbox.emit(events.Said(name, chat.text))

    def say_goodbye(self) -> None:
        """Before the driver closes the links."""
        if session := self.live:
            session.save_timing()

    @abstractmethod
    def _receive_for_lobby(self, link: int, message: LobbyMessage) -> None: ...

    @abstractmethod
    def _table_links(self) -> Iterable[int]:
        """The links to those who sit at the table."""

    @abstractmethod
    def _declined(self, match: bytes) -> None:
        """Tell whoever is waiting for us in that match."""

    def _consider(self, match: Unfinished, waiting: str | None) -> None:
        """Go on with it, decline or ask. A program goes on unless it has declined before."""
        if match.wish is not Wish.YES and self.me.asks_before_dropping:
            self._ask(match, waiting)
        else:
            self._decide(match, match.wish is not Wish.NO)

    def _ask(self, match: Unfinished | None, waiting: str | None = None) -> None:
        question = events.GoOnQuestion(None)
        if match is not None:
            left_out = (p.name for p in self.players if not (p.bot or match.name_of(p.key)))
            question = events.GoOnQuestion(match.root, waiting, tuple(left_out))
        if question != self._question:
            self.asked, self._question = match, question
            self._outbox.emit(question)

    def _decide(self, match: Unfinished, go_on: bool) -> None:
        if go_on:
            self._chosen = match
        else:
            del self._unfinished[match.id]
            self._declined(match.id)

    def _set_aside(self, session: Session, wish: Wish | None) -> None:
        """Its journal is kept. With a `wish`, it may be taken up again in this run."""
        session.save_timing()
        session.end(forgotten=True)
        self._renew_nonce()
        if wish is not None and not session.is_watching:
            self._unfinished = {session.id: Unfinished(session.root, wish), **self._unfinished}

    def _share_match(self, session: Session, link: int) -> None:
        if session.is_open_to(self.links[link].key):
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
        self._nonce = None
        if self._stays:
            self._renew_nonce()

    def _renew_nonce(self) -> None:
        self._nonce, self._offered_at = self.me.random(32), self.unix_time
        self._outbox.save(Seated(self._nonce), durable=True)

    def _begin(self, root: Root) -> Session:
        assert self.lobby is not None and self._nonce is not None
        self._ask(None)
        self._outbox.save(self.lobby)
        self._outbox.save(root, durable=True)
        nonce, self._nonce, self._previous = self._nonce, None, self.session
        self.session = Session(root, nonce, self.me, self._outbox, self.now, None)
        self.session.unix_time = self.unix_time
        return self.session

    def _restore(self, saved: Sequence[Saved]) -> None:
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
                self.session = Session(item, nonce, self.me, self._outbox, self.now, later)
                return
        self.lobby = None  # saved without its root, so it has not been shown in this run
        if self._nonce is None:
            self._renew_nonce()

    def _announce_lobby(self) -> None:
        assert self.lobby is not None
        seat = [player.key for player in self.lobby.players].index(self.me.identity.key)
        self._outbox.emit(events.LobbyChanged(self.lobby, seat))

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
        for session in self._sessions():
            may_speak = isinstance(message, Have) or session.has_player(self.links[link].key)
            if session.id == match and session.gossip.knows(link) and may_speak:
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
