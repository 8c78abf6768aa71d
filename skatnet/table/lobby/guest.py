"""A guest: it follows the host's lobby, and accepts a root only if it is what it was shown.

The root must hold the nonce that the guest offered, and each nonce is used once. Otherwise a host
could replay an old root, and the guest would sign that match's heights a second time.

Once a match is on, nothing that the host says can end it: a refusal only closes that link, and
`UnknownMatch` counts only while no other player is heard.
"""

from collections.abc import Iterable, Sequence
from ipaddress import ip_address

from ...base.safe_text import is_safe
from ...wire.messages import (
    Bye,
    Contacts,
    Hello,
    Listening,
    Lobby,
    LobbyMessage,
    Refuse,
    UnknownMatch,
)
from ...wire.saved import Saved
from ...wire.statements import Root
from .. import events
from ..codes import Alert, Dismissal, MessageFault
from ..ledger.signing import is_sound_roster
from ..outputs import BadMessage
from ..seat.occupant import Occupant
from .peer import OtherEnd, Peer

_DIRECT_LINK_WAIT = 3.0
_LINKS_PER_GUEST = 2
"""Both ends may dial at the same moment."""
MAX_SAVED_CONTACTS = 32
"""For each match. Later changes are used but not saved, or a host could fill the disk."""


class Guest(Peer):
    def __init__(self, me: Occupant, now: float, saved: Sequence[Saved] = ()) -> None:
        super().__init__(me, now, saved)
        self.listening: Listening | None = None
        """Set before the first link if other guests may link to us."""
        self._host_link: int | None = None
        self._forgotten_at: float | None = None
        self._warned_of_stranger = False
        self._contacts = Contacts(())
        earlier = [item for item in saved if isinstance(item, Contacts)]
        self._contacts_saved = len(earlier)
        if self.live:
            self._contacts = earlier[-1] if earlier else Contacts(())
            self._outbox.emit(events.ContactsChanged(self._contacts.contacts))

    @property
    def knows_other_guests(self) -> bool:
        return bool(self._contacts.contacts)

    def host_link_up(self, link: int, end: OtherEnd) -> None:
        if self.live and end.key != self.live.root.roster[0].key:
            if not self._warned_of_stranger:
                self._outbox.emit(events.Notice(Alert.OTHER_HOST))
            self._warned_of_stranger = True
            self._outbox.close(link)
            return
        self.links[link], self._host_link, self._forgotten_at = end, link, None
        self._outbox.emit(events.HostLink(up=True))
        self._greet()
        self._share_match(link)

    def link_up(self, link: int, end: OtherEnd) -> None:
        """A link to another guest."""
        if end.key == self.me.identity.key or self._name_of(end.key) is None:
            self._outbox.close(link)
            return
        older = [other for other in self._guest_links() if self.links[other].key == end.key]
        if len(older) >= _LINKS_PER_GUEST:
            self._close(older[0])
        self.links[link] = end
        self._share_match(link)

    def link_down(self, link: int) -> None:
        super().link_down(link)
        if link == self._host_link:
            self._host_link = None
            self._outbox.emit(events.HostLink(up=False))

    def say_goodbye(self) -> None:
        if self._host_link is not None and not self.has_seat:
            self._outbox.send([self._host_link], Bye())

    def step(self) -> bool:
        return super().step() or self._give_up_forgotten_match()

    def _guest_links(self) -> list[int]:
        return [link for link in self.links if link != self._host_link]

    def _table_links(self) -> Iterable[int]:
        return list(self.links)

    def _share_match(self, link: int) -> None:
        if self.session and any(p.key == self.links[link].key for p in self.session.root.roster):
            self.session.gossip.link_up(link)

    def _greet(self) -> None:
        if self._host_link is not None:
            match = None if self.session is None else self.session.id
            self._outbox.send(
                [self._host_link], Hello(self.me.name, self._nonce, self.me.bot, match)
            )
            if self.listening is not None:
                self._outbox.send([self._host_link], self.listening)

    def _receive_for_lobby(self, link: int, message: LobbyMessage) -> None:
        if link != self._host_link:
            raise BadMessage(MessageFault.ONLY_FROM_HOST)
        match message:
            case Lobby():
                self._take_lobby(message, self.links[link].key)
            case Root():
                self._take_root(message)
            case Contacts():
                if not all(c.address is None or _is_ip(c.address) for c in message.contacts):
                    raise BadMessage(MessageFault.BAD_CONTACT)
                if message != self._contacts:
                    self._contacts = message
                    if self.live and self._contacts_saved < MAX_SAVED_CONTACTS:
                        self._contacts_saved += 1
                        self._outbox.save(message)
                    self._outbox.emit(events.ContactsChanged(message.contacts))
            case UnknownMatch():
                if self.live and self.live.id == message.match and self._forgotten_at is None:
                    wait = _DIRECT_LINK_WAIT if self.knows_other_guests else 0.0
                    self._forgotten_at = self.now + wait
            case Refuse():
                # The host has no powers in a match: it goes on over our other links.
                if not self.live:
                    self._outbox.emit(events.TurnedAway(Dismissal[message.reason.name]))
                self._close(link)
            case _:
                raise BadMessage(MessageFault.ONLY_FROM_GUEST)

    def _take_lobby(self, lobby: Lobby, host_key: bytes) -> None:
        keys = [player.key for player in lobby.players]
        if not is_sound_roster(lobby.players) or keys[0] != host_key:
            raise BadMessage(MessageFault.UNSOUND_ROSTER)
        if self.me.identity.key not in keys[1:]:
            raise BadMessage(MessageFault.NOT_ON_ROSTER)
        if self.live or lobby == self.lobby:
            return
        self.lobby = lobby
        self._announce_lobby()
        for link in self._guest_links():
            if self.links[link].key not in keys:
                self._close(link)

    def _take_root(self, root: Root) -> None:
        if self.live or self._nonce is None:
            return
        lobby = self.lobby
        if lobby is None or (root.settings, root.roster) != (lobby.settings, lobby.players):
            raise BadMessage(MessageFault.OTHER_ROOT)
        # A root with an older nonce could be a replay, in which we would sign twice.
        mine = self.me.identity.key, self._nonce, self.me.bot
        if mine not in ((player.key, player.nonce, player.bot) for player in root.roster):
            raise BadMessage(MessageFault.NONCE_MISSING)
        self._begin(root)
        self._contacts_saved = 1
        self._outbox.save(self._contacts)
        for link in self.links:
            self._share_match(link)

    def _give_up_forgotten_match(self) -> bool:
        session = self.live
        if session is None or self._forgotten_at is None or self.now < self._forgotten_at:
            return False
        if session.hears_anyone or session.is_decided:
            return False
        self._outbox.emit(events.Notice(Alert.MATCH_UNKNOWN))
        session.end(forgotten=True)
        self._renew_nonce()
        self._forgotten_at = None
        self._greet()
        return True

    def _after_match(self) -> None:
        super()._after_match()
        self._forgotten_at = None
        if self.me.stays:
            self._greet()


def _is_ip(address: str) -> bool:
    try:
        ip_address(address)
    except ValueError:
        return False
    return is_safe(address)  # an IPv6 zone may hold any text
