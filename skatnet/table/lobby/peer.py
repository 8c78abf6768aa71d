"""What a host and a guest have in common: links, chat and the match in progress."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...base.errors import Failure
from ...base.safe_text import safe
from ...protocol import Protocol
from ...rules import Move
from ...wire.codec import WireError
from ...wire.messages import Chat, Lobby, LobbyMessage
from ...wire.saved import Saved, Seated
from ...wire.statements import Certificate, MatchMessage, Player, Root
from .. import events
from ..codes import Alert, Denial
from ..outputs import BadMessage, Outbox, Output
from ..seat.occupant import Occupant
from ..seat.session import Session
from .chat import ChatRoom


@dataclass(frozen=True, slots=True)
class OtherEnd:
    """What the handshake has shown of the peer at the other end of a link."""

    key: bytes
    protocol: Protocol
    address: str | None = None
    """Where we see it, if it dialled us directly."""


class Peer(ABC):
    """The driver calls `tick` before each input and a few times a second. After either, it
    calls `step` until that returns False, and carries out `take_outputs` after every call.

    Times are seconds on a clock that never runs backwards and began at the Unix time.
    A player's command raises `Failure` if it is refused.
    """

    def __init__(self, me: Occupant, now: float, saved: Sequence[Saved] = ()) -> None:
        self.me = me
        self.now = now
        self.lobby: Lobby | None = None
        self.session: Session | None = None
        self.links: dict[int, OtherEnd] = {}
        self._previous: Session | None = None
        self._nonce: bytes | None = None
        self._outbox = Outbox()
        self._chat = ChatRoom(me.identity)
        self._restore(saved)

    @property
    def live(self) -> Session | None:
        return None if self.session is None or self.session.ended else self.session

    @property
    def has_seat(self) -> bool:
        """In a match that is still undecided."""
        return self.live is not None and self.live.is_seated

    @property
    def only_watches(self) -> bool:
        """The match goes on, but this player has left it or was dropped."""
        return self.live is not None and not (self.live.is_seated or self.live.is_decided)

    def is_at_table(self, key: bytes) -> bool:
        return self._name_of(key) is not None

    def take_outputs(self) -> list[Output]:
        return self._outbox.take()

    def tick(self, now: float) -> None:
        self.now = now
        if session := self.live:
            session.tick(now)

    def step(self) -> bool:
        session = self.live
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
        if link not in self.links:
            return
        try:
            message = self.links[link].protocol.decode_message(data)
            if isinstance(message, MatchMessage):
                self._receive_for_match(link, message)
            elif isinstance(message, Chat):
                self._receive_chat(link, message)
            else:
                self._receive_for_lobby(link, message)
        except (WireError, BadMessage) as error:
            if name := self._name_of(self.links[link].key):
                self._outbox.emit(events.Notice(Alert.BAD_MESSAGE, player=name, fault=error.remark))
            self._close(link)

    def move(self, move: Move, serial: tuple[int, int] | None = None) -> None:
        if session := self.live:
            session.move(move, serial)
        elif serial is None:
            raise Failure(Denial.NO_MATCH)

    def leave(self) -> None:
        if session := self.live:
            session.leave()

    def answer_wait(self, keep_waiting: bool) -> None:
        if session := self.live:
            session.answer_wait(keep_waiting)

    def chat(self, text: str) -> None:
        name = self._name_of(self.me.identity.key)
        if self.lobby is None or name is None:
            raise Failure(Denial.NOT_AT_TABLE)
        chat = self._chat.write(self.lobby.table, text, self.now)
        self._outbox.send(self._table_links(), chat)
        self._outbox.emit(events.Said(name, chat.text))

    @abstractmethod
    def say_goodbye(self) -> None:
        """Tell the table, before the driver closes the links."""

    @abstractmethod
    def _receive_for_lobby(self, link: int, message: LobbyMessage) -> None: ...

    @abstractmethod
    def _table_links(self) -> Iterable[int]:
        """The links to those who sit at the table."""

    def _after_match(self) -> None:
        self._nonce = None
        if self.me.stays:
            self._renew_nonce()

    def _renew_nonce(self) -> None:
        self._nonce = self.me.random(32)
        self._outbox.save(Seated(self._nonce), durable=True)

    def _begin(self, root: Root) -> Session:
        assert self.lobby is not None
        self._outbox.save(self.lobby)
        self._outbox.save(root, durable=True)
        self._nonce, self._previous = None, self.session
        self.session = Session(self.me.protocol, root, self.me, self._outbox, self.now, None)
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
                self._nonce = None
                self._announce_lobby()
                later = saved[index + 1 :]
                self.session = Session(
                    self.me.protocol, item, self.me, self._outbox, self.now, later
                )
                return
        self.lobby = None  # saved without its root, so it has not been shown in this run
        if self._nonce is None:
            self._renew_nonce()

    def _announce_lobby(self) -> None:
        assert self.lobby is not None
        seat = [player.key for player in self.lobby.players].index(self.me.identity.key)
        self._outbox.emit(events.LobbyChanged(self.lobby, seat))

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
        return next((player.name for player in self.players if player.key == key), None)

    def _receive_for_match(self, link: int, message: MatchMessage) -> None:
        match = message.statements[0].match if isinstance(message, Certificate) else message.match
        for session in self._sessions():
            if session.id == match and session.gossip.knows(link):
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
