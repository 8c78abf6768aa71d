"""The host: it keeps the lobby and proposes the root. After START it is a seat that also forwards.

Each guest offers a fresh nonce in `Hello`, and `admission` decides who gets a seat. Every change
goes to all guests as a whole `Lobby`. START turns the last lobby into the root, so a guest can
check that it joins what it was shown.

Peers see a match end at different moments. So START waits a little for nonces, and the last match
stays at hand for stragglers. If the host simply forgot it, a guest who missed the last card could
never finish.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from ipaddress import ip_address

from ...base.errors import Failure
from ...base.safe_text import free_name, is_name
from ...wire.messages import (
    Bye,
    Contact,
    Contacts,
    Hello,
    Listening,
    Lobby,
    LobbyMessage,
    Refusal,
    Refuse,
    UnknownMatch,
)
from ...wire.saved import Saved
from ...wire.statements import Player, Root, Settings
from .. import events
from ..codes import Alert, Denial, MessageFault
from ..ledger.signing import is_ranked
from ..outputs import BadMessage
from ..seat.occupant import Occupant
from ..seat.session import Session
from .admission import Caller, Verdict, verdict_on
from .peer import OtherEnd, Peer

START_WAIT = 10.0
"""How long START waits for guests who are still closing the last match."""


@dataclass(slots=True)
class _Guest:
    player: Player
    link: int | None = None
    ready: bool = False
    """Its nonce has not been used in a match yet."""
    listening: Listening | None = None


class Host(Peer):
    def __init__(
        self,
        me: Occupant,
        now: float,
        seats: int,
        settings: Settings,
        saved: Sequence[Saved] = (),
        *,
        shares_addresses: bool = True,
    ) -> None:
        super().__init__(me, now, saved)
        self._shares_addresses = shares_addresses
        self._asked_for = seats, settings
        self._removed: set[bytes] = set()
        self._start: tuple[int, float] | None = None
        self._done: set[bytes] = set()
        self._without_match: set[bytes] = set()
        self._guests = {player.key: _Guest(player) for player in self.players[1:] if self.live}
        if self.live and self.lobby:
            self._table, self._seats = self.lobby.table, self.lobby.seats
            self._settings = replace(self.lobby.settings, ranked=settings.ranked)
        else:
            self._table, self._seats, self._settings = me.random(32), seats, settings
            self._publish_lobby()

    @property
    def guests_are_done(self) -> bool:
        """Whether everyone who played the last match to its end has seen that end."""
        if self.session is None:
            return True
        awaited = self.session.seated_keys - {self.me.identity.key}
        watchers = {key for key, guest in self._guests.items() if guest.link is not None}
        return (awaited | watchers) <= self._done

    def link_up(self, link: int, end: OtherEnd) -> None:
        self.links[link] = end

    def link_down(self, link: int) -> None:
        key = self.links[link].key if link in self.links else b""
        super().link_down(link)
        guest = self._guests.get(key)
        if guest is not None and guest.link == link:
            guest.link = None
            if not self.live:
                del self._guests[key]
                self._publish_lobby()

    def start(self, unix_time: int) -> None:
        self._require_lobby()
        if len(self.players) < 3:
            raise Failure(Denial.TOO_FEW_PLAYERS)
        self._start = unix_time, self.now + START_WAIT

    def configure(self, seats: int, settings: Settings) -> None:
        self._require_lobby()
        if seats < len(self.players):
            raise Failure(Denial.TOO_MANY_PLAYERS)
        self._seats, self._settings = seats, settings
        self._publish_lobby()

    @property
    def wishes(self) -> tuple[int, Settings]:
        """The seats and settings as configured, whoever sits at the table."""
        return self._seats, self._settings

    @property
    def free_seats(self) -> int:
        return 0 if self.live else self._seats - len(self.players)

    def remove(self, name: str) -> None:
        self._require_lobby()
        guest = next((each for each in self._guests.values() if each.player.name == name), None)
        if guest is None or guest.link is None:
            raise Failure(Denial.NO_SUCH_GUEST)
        self._removed.add(guest.player.key)
        self._refuse(guest.link, Refusal.REMOVED)

    def say_goodbye(self) -> None:
        if not self.live:
            self._outbox.send(self._table_links(), Refuse(Refusal.TABLE_CLOSED))

    def step(self) -> bool:
        return super().step() or self._start_if_ready()

    def _require_lobby(self) -> None:
        if self.live:
            raise Failure(Denial.ALREADY_STARTED)

    def _table_links(self) -> Iterable[int]:
        return [guest.link for guest in self._guests.values() if guest.link is not None]

    def _receive_for_lobby(self, link: int, message: LobbyMessage) -> None:
        key = self.links[link].key
        guest = self._guests.get(key)
        if isinstance(message, Hello):
            self._greet(link, key, message)
        elif isinstance(message, Bye):
            self._done.add(key)
        elif not isinstance(message, Listening):
            raise BadMessage(MessageFault.ONLY_FROM_HOST)
        elif guest is not None and guest.link == link:
            guest.listening = message
            self._publish_contacts()

    def _greet(self, link: int, key: bytes, hello: Hello) -> None:
        if not is_name(hello.name):
            raise BadMessage(MessageFault.UNSAFE_NAME)
        self._without_match.discard(key)
        held = next((s for s in self._sessions() if s.id == hello.match and _plays(s, key)), None)
        verdict = verdict_on(self._caller(key, hello, held))
        if verdict not in (Refusal.KEY_IN_USE, Refusal.REMOVED):
            if held is not None:
                held.gossip.link_up(link)
            elif hello.match is not None:
                self._outbox.send([link], UnknownMatch(hello.match))
        if verdict is Verdict.ABANDON:
            self._abandon_match()
            verdict = verdict_on(self._caller(key, hello, held))
        if verdict is Refusal.SEAT_NOT_RESUMED:
            self._without_match.add(key)
            self._outbox.emit(events.Notice(Alert.CAME_WITHOUT_MATCH, player=self._name_of(key)))
        if isinstance(verdict, Refusal):
            self._refuse(link, verdict)
        elif verdict is Verdict.SEAT:
            self._seat(link, key, hello, has_root=held is self.live)

    def _caller(self, key: bytes, hello: Hello, held: Session | None) -> Caller:
        live, is_listed = self.live, key in self._guests
        seated = live.seated_keys if live else set()
        return Caller(
            is_us=key == self.me.identity.key,
            was_removed=key in self._removed,
            asks_for_seat=hello.nonce is not None or (is_listed and held is self.session),
            match_is_on=live is not None,
            is_listed=is_listed,
            has_match=live is not None and _has_match(live, key, hello),
            is_seated=key in seated,
            another_lacks_it=bool(live and not live.is_decided and seated & self._without_match),
            is_full=not self.free_seats,
        )

    def _abandon_match(self) -> None:
        live = self.live
        assert live is not None
        self._outbox.emit(events.Notice(Alert.MATCH_GIVEN_UP))
        live.end(forgotten=True)
        self._outbox.send(self._table_links(), UnknownMatch(live.id))
        self._renew_nonce()
        # This is a new evening, so the command line counts and not the old table.
        seats, self._settings = self._asked_for
        self._seats = max(seats, 1 + len(list(self._table_links())))
        self._reopen_lobby()

    def _seat(self, link: int, key: bytes, hello: Hello, *, has_root: bool) -> None:
        if key not in self._guests:
            name = free_name(hello.name, (player.name for player in self.players))
            self._guests[key] = _Guest(Player(name, key, b"", hello.bot))
        guest = self._guests[key]
        old_link, guest.link = guest.link, link
        if old_link not in (None, link):
            assert old_link is not None
            self._refuse(old_link, Refusal.KEY_IN_USE)
        live = self.live
        if hello.nonce is not None and (live is None or has_root):
            guest.player = replace(guest.player, nonce=hello.nonce, bot=hello.bot)
            guest.ready = True
            self._done.add(guest.player.key)
        if live is None:
            self._publish_lobby()
        elif not has_root:
            assert self.lobby is not None
            self._outbox.send([link], self.lobby)
            self._outbox.send([link], live.root)
            live.gossip.link_up(link)

    def _refuse(self, link: int, reason: Refusal) -> None:
        self._outbox.send([link], Refuse(reason))
        self._close(link)

    def _publish_lobby(self) -> None:
        me = Player(self.me.name, self.me.identity.key, self._nonce or bytes(32), self.me.bot)
        players = (me, *(guest.player for guest in self._guests.values()))
        settings = replace(self._settings, ranked=is_ranked(self._settings, players))
        self.lobby = Lobby(self._table, self._seats, settings, players)
        self._outbox.send(self._table_links(), self.lobby)
        self._announce_lobby()

    def _publish_contacts(self) -> None:
        guests = [g for g in self._guests.values() if g.listening and self._shares_addresses]
        for reader in guests:
            if reader.link is not None:
                contacts = (self._contact(guest, reader) for guest in guests if guest is not reader)
                self._outbox.send([reader.link], Contacts(tuple(contacts)))

    def _contact(self, guest: _Guest, reader: _Guest) -> Contact:
        assert guest.listening is not None
        address, his_own = (
            None if each.link is None else self.links[each.link].address for each in (guest, reader)
        )
        # Our loopback address would name the reader's own machine.
        if guest.listening.port is None or (_is_loopback(address) and not _is_loopback(his_own)):
            address = None
        port = guest.listening.port if address else None
        return Contact(guest.player.key, address, port, guest.listening.relay_token)

    def _start_if_ready(self) -> bool:
        if self._start is None or self._nonce is None:
            return False
        unix_time, deadline = self._start
        unready = [guest.link for guest in self._guests.values() if not guest.ready]
        if unready and self.now < deadline:
            return False
        self._start = None
        for link in unready:
            assert link is not None
            self._refuse(link, Refusal.MATCH_UNDER_WAY)
        assert self.lobby is not None
        if len(self.lobby.players) < 3:
            self._outbox.emit(events.Refused(Denial.TOO_FEW_LEFT))
            return True
        root = Root(unix_time, self.lobby.settings, self.lobby.players)
        session = self._begin(root)
        self._done.clear()
        self._outbox.send(self._table_links(), root)
        for guest in self._guests.values():
            assert guest.link is not None
            guest.ready = False
            session.gossip.link_up(guest.link)
        return True

    def _after_match(self) -> None:
        super()._after_match()
        self._reopen_lobby()

    def _reopen_lobby(self) -> None:
        self._without_match.clear()
        self._guests = {key: each for key, each in self._guests.items() if each.link is not None}
        self._publish_lobby()


def _plays(session: Session, key: bytes) -> bool:
    return any(player.key == key for player in session.root.roster)


def _has_match(session: Session, key: bytes, hello: Hello) -> bool:
    """Or it has offered the nonce for it, and only missed its START."""
    offered = any(
        (player.key, player.nonce) == (key, hello.nonce) for player in session.root.roster
    )
    return offered or hello.match == session.id


def _is_loopback(address: str | None) -> bool:
    return address is not None and ip_address(address).is_loopback
