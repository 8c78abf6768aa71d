"""The host: he keeps the lobby and proposes the root. After START he only forwards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from ipaddress import ip_address

from ...base.errors import Failure
from ...base.safe_text import free_name, is_name
from ...language.i18n import _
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
from ..ledger.signing import is_ranked
from ..outputs import BadMessage
from ..seat.occupant import Occupant
from ..seat.session import Session
from .peer import OtherEnd, Peer

START_WAIT = 10.0
"""How long START waits for guests who are still closing the last match."""


@dataclass(slots=True)
class _Guest:
    player: Player
    link: int | None = None
    ready: bool = False
    """His nonce has not been used in a match yet."""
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
        roster, seated = self.session.root.roster, self.session.ledger.outcome().match.seated
        awaited = {roster[seat].key for seat in seated if seat != self.session.seat}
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
            raise Failure(_("START needs three players; invite someone, or add a bot"))
        self._start = unix_time, self.now + START_WAIT

    def configure(self, seats: int, settings: Settings) -> None:
        self._require_lobby()
        if seats < len(self.players):
            raise Failure(_("there are more players than that; remove one first"))
        self._seats, self._settings = seats, settings
        self._publish_lobby()

    @property
    def wishes(self) -> tuple[int, Settings]:
        """The seats and settings as configured, whoever sits at the table."""
        return self._seats, self._settings

    def remove(self, name: str) -> None:
        self._require_lobby()
        guest = next((each for each in self._guests.values() if each.player.name == name), None)
        if guest is None or guest.link is None:
            raise Failure(_("no guest has that name"))
        self._removed.add(guest.player.key)
        self._refuse(guest.link, Refusal.REMOVED)

    def say_goodbye(self) -> None:
        if not self.live:
            self._outbox.send(self._table_links(), Refuse(Refusal.TABLE_CLOSED))

    def step(self) -> bool:
        return super().step() or self._start_if_ready()

    def _require_lobby(self) -> None:
        if self.live:
            raise Failure(_("the match is already under way"))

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
            raise BadMessage("only the host sends that")
        elif guest is not None and guest.link == link:
            guest.listening = message
            self._publish_contacts()

    def _greet(self, link: int, key: bytes, hello: Hello) -> None:
        if not is_name(hello.name):
            raise BadMessage("the name is not plain text")
        if key == self.me.identity.key:
            return self._refuse(link, Refusal.KEY_IN_USE)
        if key in self._removed:
            return self._refuse(link, Refusal.REMOVED)
        his = next((s for s in self._sessions() if s.id == hello.match and _plays(s, key)), None)
        if his is not None:
            his.gossip.link_up(link)
        elif hello.match is not None:
            self._outbox.send([link], UnknownMatch(hello.match))

        if self.live is not None and key in self._guests:
            self._note_whether_he_resumes(self.live, key, hello)
        live, guest = self.live, self._guests.get(key)
        if hello.nonce is None and (guest is None or his is not self.session):
            return None  # he is closing an older match, and will greet again
        if live is not None:
            if guest is None:
                return self._refuse(link, Refusal.MATCH_UNDER_WAY)
            if not _has_match(live, key, hello):
                has_seat = key in self._without_match
                reason = Refusal.SEAT_NOT_RESUMED if has_seat else Refusal.MATCH_UNDER_WAY
                return self._refuse(link, reason)
        elif guest is None:
            if len(self.players) >= self._seats:
                return self._refuse(link, Refusal.TABLE_FULL)
            name = free_name(hello.name, (player.name for player in self.players))
            guest = self._guests[key] = _Guest(Player(name, key, b"", hello.bot))
        return self._seat(link, guest, hello, has_root=his is live)

    def _note_whether_he_resumes(self, live: Session, key: bytes, hello: Hello) -> None:
        """One player without the match is dropped in time. With two, it can never go on."""
        seated = {live.root.roster[seat].key for seat in live.ledger.state.match.seated}
        self._without_match &= seated - {key}
        if key not in seated or hello.nonce is None or _has_match(live, key, hello):
            return
        self._without_match.add(key)
        if len(self._without_match) < 2:
            text = _("{player} came without this match. If it is over, start again with --new.")
            self._outbox.emit(events.Notice(text.format(player=self._name_of(key))))
        elif not live.ledger.over:
            text = _("Your last match ended without you, or the others have given it up.")
            self._outbox.emit(events.Notice(text))
            live.end(forgotten=True)
            self._outbox.send(self._table_links(), UnknownMatch(live.id))
            self._renew_nonce()
            # This is a new evening, so the command line counts and not the old table.
            seats, self._settings = self._asked_for
            self._seats = max(seats, 1 + len(list(self._table_links())))
            self._reopen_lobby()

    def _seat(self, link: int, guest: _Guest, hello: Hello, *, has_root: bool) -> None:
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
            self._outbox.emit(events.Refused(_("too few players are left to START")))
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
    """Or has offered the nonce for it, and only missed its START."""
    offered = any(
        (player.key, player.nonce) == (key, hello.nonce) for player in session.root.roster
    )
    return offered or hello.match == session.id


def _is_loopback(address: str | None) -> bool:
    return address is not None and ip_address(address).is_loopback
