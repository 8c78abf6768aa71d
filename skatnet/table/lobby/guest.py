"""A guest: it follows the host's lobby, and accepts a root only if it is what it was shown.

The root must hold the nonce that the guest offered, and each nonce is used once. Otherwise a host
could replay an old root, and the guest would sign that match's heights a second time.

Once a match is on, nothing that the host says can end it: a refusal only closes that link, and
`UnknownMatch` counts only while no other player is heard, or too few are there to play.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from ipaddress import ip_address

from ...base.errors import Failure, Remark
from ...base.safe_text import is_safe
from ...ledger.codes import TranscriptFault
from ...ledger.editions import CURRENT, decode_playable_root
from ...ledger.signing import fault_in_table, id_of, is_authentic, is_sound_roster, seats_allowed
from ...ledger.takeover import seated_in, takeover_in
from ...wire.codec import WireFault
from ...wire.messages import (
    Begun,
    Bye,
    Company,
    Consent,
    Contacts,
    GoOn,
    Hello,
    Listening,
    Lobby,
    LobbyMessage,
    Objection,
    Refusal,
    Refuse,
    UnknownMatch,
    Watching,
    Wishes,
)
from ...wire.saved import Saved
from ...wire.statements import Feature, Kind, Label, Root, Takeover
from .. import events
from ..codes import Alert, Denial, Dismissal, MessageFault
from ..comeback import Input
from ..outputs import BadMessage
from ..seat.occupant import Occupant
from ..seat.session import Session
from .peer import MAX_CLOCK_DIFFERENCE, OtherEnd, Peer
from .unfinished import Unfinished, may_host

_DIRECT_LINK_WAIT = 3.0
_LINKS_PER_GUEST = 2
"""Both ends may dial at the same moment."""
MAX_SAVED_CONTACTS = 32
"""For each match. Later changes are used but not saved, or a host could fill the disk."""


class Guest(Peer):
    def __init__(
        self,
        me: Occupant,
        now: float,
        saved: Sequence[Saved] = (),
        unfinished: Iterable[Unfinished] = (),
    ) -> None:
        super().__init__(me, now, saved, unfinished)
        self.listening: Listening | None = None
        """Set before the first link if other guests may link to us."""
        self.objection_to: Callable[[tuple[Label, ...]], Objection] = lambda _context: (
            Objection.NONE
        )
        """Asked about each lobby's context, and again on `reconsider`."""
        self._consent: Consent | None = None
        self._accepted: tuple[Label, ...] = ()
        """The last context to which we have not objected. START may cross a later objection."""
        self._lobby_is_spent = False
        """Its match has been played, so it is no proposal for the next one."""
        self._wishes = self._wishes_sent = Wishes()
        self._host_link: int | None = None
        self.host_key: bytes | None = None
        self._forgotten_at: float | None = None
        self._warned_of_stranger = self._awaits_lobby = False
        self._told_of_start: set[int] = set()
        self._restore_contacts(saved)

    def resume(self, saved: Sequence[Saved]) -> None:
        super().resume(saved)
        self._restore_contacts(saved)
        self._greet()
        self._share_with(self.links)

    @property
    def has_offer(self) -> bool:
        return self._nonce is not None

    @property
    def knows_other_guests(self) -> bool:
        return bool(self._contacts.contacts)

    def wish(self, **changes: bool) -> None:
        """Change some of the `Wishes`."""
        self._wishes, link = replace(self._wishes, **changes), self._host_link
        if link is not None and self._wishes != self._wishes_sent:
            self._wishes_sent = self._wishes
            self._outbox.send([link], self._wishes)

    def reconsider(self) -> None:
        if self.lobby is None or not self.lobby.context or self._host_link is None:
            return
        if self.live or self._lobby_is_spent:
            return
        context, is_misstated = self.lobby.context, self._misstates(self.lobby)
        objection = Objection.OTHER_SHEET if is_misstated else self.objection_to(context)
        if objection is Objection.NONE:
            self._accepted = context
        if (consent := Consent(context, objection)) != self._consent:
            if is_misstated:
                self._outbox.emit(events.Notice(Alert.MISSTATED_SHEET))
            elif objection is Objection.NONE and self._passed_over_by(self.lobby):
                self._outbox.emit(events.Notice(Alert.UNSEEN_MATCH))
            self._consent = consent
            self._outbox.send([self._host_link], consent)

    def _misstates(self, table: Lobby | Root) -> bool:
        """A newcomer cannot tell. But whoever is said to have played in that match must know it."""
        if (stated := takeover_in(table.settings, table.context)) is None:
            return False
        last = self._passed_over_by(table)
        if last and (stated.match in self._takeovers or self._changes_our_total(table, last)):
            return True
        if known := self._takeovers.get(stated.match) or self.stored_takeover(stated.match):
            return stated != known
        players = (stated.columns[column].key for column in stated.dealers)
        return stated.match in self._takeovers or self.me.identity.key in players

    def _passed_over_by(self, table: Lobby | Root) -> Takeover | None:
        """What our last match in this run has left, if that table follows another."""
        stated = takeover_in(table.settings, table.context)
        last = self._takeovers.get(self.session.id) if self.session else None
        return last if last and stated and stated.match != last.match else None

    def _changes_our_total(self, table: Lobby | Root, last: Takeover) -> bool:
        """No match that we have missed can have done that."""
        stated, key = takeover_in(table.settings, table.context), self.me.identity.key
        assert stated is not None
        players = table.players if isinstance(table, Lobby) else table.roster
        totals = set[int]()
        for sheet in (stated, last):
            columns, _places = seated_in(sheet.columns, players)
            totals |= {each.total for each in columns[: len(sheet.columns)] if each.key == key}
        return len(totals) > 1

    def host_link_up(self, link: int, end: OtherEnd) -> None:
        if self.live and not may_host(self.live.root, end.key):
            if not self._warned_of_stranger:
                self._outbox.emit(events.Notice(Alert.OTHER_HOST))
                # If this is the first host that we meet, it is the table that the player meant.
                if self.host_key is None:
                    self._doubt_match()
            self._warned_of_stranger = True
            self._outbox.close(link)
            return
        self.links[link], self._host_link, self.host_key = end, link, end.key
        self._forgotten_at, self._awaits_lobby = None, True
        self._outbox.emit(events.HostLink(up=True))
        self._wishes_sent, self._consent = Wishes(), None
        self._set_company(Company())
        self.wish()
        self._greet()
        self._share_with([link])

    def link_up(self, link: int, end: OtherEnd) -> None:
        """A link to another guest."""
        if end.key == self.me.identity.key or not self.is_at_table(end.key):
            self._outbox.close(link)
            return
        older = [other for other in self._guest_links() if self.links[other].key == end.key]
        if len(older) >= _LINKS_PER_GUEST:
            self._close(older[0])
        self.links[link] = end
        self._share_with([link])

    def link_down(self, link: int) -> None:
        super().link_down(link)
        if link == self._host_link:
            self._host_link = None
            self._outbox.emit(events.HostLink(up=False))

    def chat(self, text: str) -> None:
        """A line is signed for one table, and a host who has started again has a new one."""
        if self._awaits_lobby and not self.live:
            raise Failure(Denial.NOT_AT_TABLE)
        super().chat(text)

    def say_goodbye(self) -> None:
        super().say_goodbye()
        if self._host_link is not None and not self.has_seat:
            self._outbox.send([self._host_link], Bye())

    def step(self) -> bool:
        return super().step() or self._forward_root() or self._give_up_forgotten_match()

    def _guest_links(self) -> list[int]:
        return [link for link in self.links if link != self._host_link]

    def _table_links(self) -> Iterable[int]:
        return list(self.links)

    def _restore_contacts(self, saved: Sequence[Saved]) -> None:
        earlier = [item for item in saved if isinstance(item, Contacts)]
        self._contacts_saved = len(earlier)
        self._contacts = earlier[-1] if earlier and self.live else Contacts(())
        if self.live:
            self._outbox.emit(events.ContactsChanged(self._contacts.contacts))

    def _share_with(self, links: Iterable[int]) -> None:
        if self.session is not None and not self.session.forgotten:
            for link in links:
                self._share_match(self.session, link)

    def _take_invitation(self, match_id: bytes, host_key: bytes) -> None:
        match = self._unfinished.get(match_id)
        if match is not None and may_host(match.root, host_key):
            self._give(match, Input.INVITED, match.name_of(host_key))
        else:
            self._declined(match_id)

    def _declined(self, match: bytes) -> None:
        if self._host_link is not None:
            self._tell_of_its_end(self._host_link, match)
            self._outbox.send([self._host_link], UnknownMatch(match))

    def _greet(self) -> None:
        link, me = self._host_link, self.me
        if link is None or self._opening is not None:
            return
        match = None if self.session is None or self.session.forgotten else self.session.id
        time = max(0, int(self.unix_time))
        self._outbox.send([link], Hello(me.name, self._offer, me.bot, match, time))
        if self.listening is not None:
            self._outbox.send([link], self.listening)

    def _receive_for_lobby(self, link: int, message: LobbyMessage) -> None:
        if isinstance(message, Begun):
            self._take_forwarded_root(message)
            return
        if link != self._host_link:
            raise BadMessage(MessageFault.ONLY_FROM_HOST)
        match message:
            case Lobby():
                self._take_lobby(message, self.links[link])
                self.reconsider()
            case Root():
                self._take_root(message)
            case Watching():
                self._watch(decode_playable_root(message.root), self.links[link])
            case Company():
                others = [p for p in message.watchers if p.key not in (q.key for q in self.players)]
                if not is_sound_roster((*self.players, *others) if self.live else message.watchers):
                    raise BadMessage(MessageFault.UNSOUND_ROSTER)
                self._set_company(message)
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
                if self.live and self.live.id == message.match:
                    self._doubt_match()
            case GoOn():
                if not self.live:
                    self._take_invitation(message.match, self.links[link].key)
            case Refuse():
                # The host has no powers in a match: it goes on over our other links.
                is_spare = self.only_watches and message.reason is Refusal.KEY_IN_USE
                if not self.live or self.live.is_watching or is_spare:
                    self._outbox.emit(events.TurnedAway(Dismissal[message.reason.name]))
                self._close(link)
            case _:
                raise BadMessage(MessageFault.ONLY_FROM_GUEST)

    def _reject(self, link: int, fault: Remark) -> None:
        if fault.code is WireFault.UNKNOWN_NAME and link == self._host_link and not self.has_seat:
            self._outbox.emit(events.TurnedAway(Dismissal.UNKNOWN_TO_US, **fault.details))
            self._close(link)
        else:
            super()._reject(link, fault)

    def _take_lobby(self, lobby: Lobby, host: OtherEnd) -> None:
        keys = [player.key for player in lobby.players]
        fault = fault_in_table(lobby.settings, lobby.players, lobby.context)
        if fault is TranscriptFault.UNSOUND_TAKEOVER:
            raise BadMessage(MessageFault.MISSTATED_TAKEOVER)
        if fault or keys[0] != host.key or lobby.seats > seats_allowed(lobby.settings):
            raise BadMessage(MessageFault.UNSOUND_ROSTER)
        if self.me.identity.key not in keys[1:] and not self._wishes.watch:
            raise BadMessage(MessageFault.NOT_ON_ROSTER)
        self._awaits_lobby = self._lobby_is_spent = False
        if self.asked is not None:
            self._withdraw_question()
            self._outbox.emit(events.Notice(Alert.MATCH_UNKNOWN))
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
        if self._misstates(root):
            raise BadMessage(MessageFault.MISSTATED_TAKEOVER)
        if not self._was_shown(root):
            raise BadMessage(MessageFault.OTHER_ROOT)
        if not self._has_our_offer(root):
            raise BadMessage(MessageFault.NONCE_MISSING)
        if self._is_misdated(root):
            self._outbox.emit(events.TurnedAway(Dismissal.CLOCKS_DIFFER))
            return
        self._enter(root)

    def _is_misdated(self, root: Root) -> bool:
        """We may have missed its START, and come back for it the next day."""
        earliest = min(self._offered_at, self.unix_time) - MAX_CLOCK_DIFFERENCE
        return not earliest <= root.started <= self.unix_time + MAX_CLOCK_DIFFERENCE

    def _watch(self, root: Root, host: OtherEnd) -> None:
        has_seen_it = any(session.id == id_of(root) for session in self._sessions())
        if self.live or has_seen_it or self.lobby is None or not self._wishes.watch:
            return
        if fault_in_table(root.settings, root.roster, root.context) or not may_host(root, host.key):
            raise BadMessage(MessageFault.UNSOUND_ROSTER)
        self.wish(ready=True)
        self._nonce, self._previous = None, self.session
        self.session = Session(root, self.me, self._outbox, self.now)
        self._share_with(self.links)

    def _was_shown(self, root: Root) -> bool:
        lobby, proposed = self.lobby, (root.settings, root.roster, root.context)
        is_shown = lobby is not None and proposed == (lobby.settings, lobby.players, lobby.context)
        return is_shown and root.context in ((), self._accepted)

    def _has_our_offer(self, root: Root) -> bool:
        """A root with an older nonce could be a replay, in which we would sign twice."""
        ours = self.me.identity.key, self._offer, self.me.bot
        return any((player.key, player.nonce, player.bot) == ours for player in root.roster)

    def _enter(self, root: Root) -> None:
        self._begin(root)
        self.wish(ready=True)
        self._contacts_saved = 1
        self._outbox.save(self._contacts)
        self._told_of_start.clear()
        self._share_with(self.links)

    def _take_forwarded_root(self, begun: Begun) -> None:
        """Only what our own last lobby showed. Anything else is left for the host to send."""
        root, join = begun.root, begun.join
        is_ours = self._was_shown(root) and self._has_our_offer(root)
        if self.live or not is_ours or self._is_misdated(root) or self._misstates(root):
            return
        is_join = (join.signer, join.height, join.kind) == (0, 0, Kind.ENTRY)
        if not (is_join and is_authentic(CURRENT, root, id_of(root), join)):
            raise BadMessage(MessageFault.FALSE_SIGNATURE)
        self._enter(root)

    def _forward_root(self) -> bool:
        """So that the match begins even if the host fails between sending two roots."""
        session = self.live
        if session is None or session.edition.version < CURRENT.version or session.all_joined:
            return False
        links = set(session.gossip.silent_links) - self._told_of_start - {self._host_link}
        if not links or (join := session.hosts_join) is None:
            return False
        self._told_of_start |= links
        self._outbox.send(sorted(links), Begun(session.root, join))
        return True

    def _doubt_match(self) -> None:
        """Give the links to the other guests a moment to show that it is still being played."""
        if self._forgotten_at is None:
            wait = _DIRECT_LINK_WAIT if self.knows_other_guests else 0.0
            self._forgotten_at = self.now + wait

    def _give_up_forgotten_match(self) -> bool:
        session = self.live
        if session is None or self._forgotten_at is None or self.now < self._forgotten_at:
            return False
        is_stuck = session.timers.hopeless or session.timers.never_heard > 1
        is_played = session.hears_anyone_but(self.host_key) and not is_stuck
        is_stopped = self.playing is not None and self.playing.is_stopped
        if is_played or session.is_decided or is_stopped:
            return False
        self._outbox.emit(events.Notice(Alert.MATCH_UNKNOWN))
        self._set_aside(session, for_this_run=False)
        return True

    def _after_putting_away(self, session: Session) -> None:
        self.lobby = self._forgotten_at = None
        self._greet()

    def _after_match(self) -> None:
        super()._after_match()
        self._forgotten_at, self._lobby_is_spent = None, True
        if self._consent and any(label.name == Feature.FOLLOWS for label in self._consent.context):
            self._consent = None  # the same takeover would now be an old one
        if self._stays:
            self.wish(ready=not self.me.reads_results)
            self._greet()


def _is_ip(address: str) -> bool:
    try:
        ip_address(address)
    except ValueError:
        return False
    return is_safe(address)  # an IPv6 zone may hold any text
