"""The host: it keeps the lobby and proposes the root. After START it is a seat that also forwards.

Each guest offers a fresh nonce in `Hello`, and `admission` decides who gets a seat. Every change
goes to all guests as a whole `Lobby`. START turns the last lobby into the root, so a guest can
check that it joins what it was shown.

Peers see a match end at different moments. So START waits a little for nonces, and the last match
stays at hand for stragglers. If the host simply forgot it, a guest who missed the last card could
never finish.

When the players of an unfinished match have gathered, the host goes back to it and invites them.
If that was only its proposal, one refusal puts the match away again and nobody forfeits.

A watcher needs no free seat. Between matches they get the first that is or becomes free.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ...base.errors import Failure
from ...base.rate import Bucket
from ...base.safe_text import free_name, is_name
from ...ledger.editions import CURRENT
from ...ledger.signing import is_ranked
from ...ledger.takeover import label_of
from ...wire.codec import MAX_SEATS, encode
from ...wire.messages import (
    Bye,
    Company,
    Consent,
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
from ...wire.saved import Removed, Saved
from ...wire.statements import LATEST_START, Feature, Label, Player, Root, Settings, Takeover
from .. import events
from ..codes import Alert, Denial, MessageFault
from ..comeback import Input, State
from ..outputs import BadMessage
from ..seat.occupant import Occupant
from ..seat.session import Session
from .admission import Caller, Verdict, verdict_on
from .guest_list import Listed, contacts_by_link
from .peer import MAX_CLOCK_DIFFERENCE, OtherEnd, Peer
from .unfinished import Gathering, Unfinished

START_WAIT = 10.0
"""How long START waits for guests who are still closing the last match. For one who is reading
its end, it waits until they are ready or removed."""
_MOST_SAVED_REMOVALS = 32
"""They go before the root, which must stay near the beginning of the journal."""
_OBJECTIONS = {
    Objection.HAS_NAMESAKE: Denial.HAS_NAMESAKE,
    Objection.OTHER_TERMS: Denial.OTHER_TERMS,
    Objection.OTHER_SHEET: Denial.OTHER_SHEET,
}
MAX_WATCHERS = 3
_GONE = (State.REFUSED, State.OVER)


@dataclass(slots=True)
class _Call:
    """What a link has said, kept because the answer may come later."""

    hello: Hello
    is_misdated: bool
    listening: Listening | None = None
    verdict: Verdict | Refusal | None = None
    has_declined: bool = False


class Host(Peer):
    def __init__(
        self,
        me: Occupant,
        now: float,
        seats: int,
        settings: Settings,
        saved: Sequence[Saved] = (),
        unfinished: Iterable[Unfinished] = (),
        *,
        shares_addresses: bool = True,
    ) -> None:
        super().__init__(me, now, saved, unfinished)
        self._shares_addresses = shares_addresses
        self._asked_for = seats, settings
        self._table, self._seats, self._settings = me.random(32), seats, settings
        self.context: tuple[Label, ...] = ()
        self._consents: dict[int, Consent] = {}
        self._calls: dict[int, _Call] = {}
        self._wishes: dict[int, Wishes] = {}
        self._latecomers = Bucket(10, 0.1)
        """A limit on watchers, who each need a copy of the log, and on notices about callers."""
        self._guests: dict[bytes, Listed] = {}
        self._removed: set[bytes] = set()
        self._start: tuple[int, float] | None = None
        self._followable: Takeover | None = None
        self._follows: Takeover | None = None
        """From START until the root is made."""
        self._done: set[bytes] = set()
        self._gathering = Gathering()
        if self.live:
            self._take_up_match(saved)
        else:
            self._publish_lobby()
            self._propose_going_on()

    def resume(self, saved: Sequence[Saved]) -> None:
        super().resume(saved)
        self._take_up_match(saved)
        self._start, self._follows, self._gathering.needs_consent = None, None, True
        self._greet_again(self._calls)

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
        self._calls.pop(link, None)
        self._wishes.pop(link, None)
        self._consents.pop(link, None)
        self._gathering.held_back.discard(link)
        guest = self._guests.get(key)
        if guest is not None and guest.link == link:
            guest.link = None
            if not (self.live and self.live.has_player(key)):
                del self._guests[key]
            if not self.live:
                self._publish_lobby()

    def start(self, unix_time: int, *, follows: bool = False) -> None:
        self._require_lobby()
        if follows and self._followable is None:
            raise Failure(Denial.NOTHING_TO_FOLLOW)
        if len(self.players) < 3:
            raise Failure(Denial.TOO_FEW_PLAYERS)
        if not 0 <= unix_time <= LATEST_START:
            raise Failure(Denial.WRONG_DATE)
        self._start = unix_time, self.now
        self._follow(self._followable if follows else None)

    def remember_last_match(self, takeover: Takeover | None) -> None:
        """What START would follow."""
        if takeover != self._followable:
            self._followable = takeover
            self._outbox.emit(events.Followable(takeover))

    def _follow(self, takeover: Takeover | None) -> None:
        if takeover != self._follows:
            self._follows = takeover
            self._publish_lobby()

    def configure(self, seats: int, settings: Settings) -> None:
        self._require_lobby()
        if seats < len(self.players):
            raise Failure(Denial.TOO_MANY_PLAYERS)
        self._seats, self._settings, self._start, self._follows = seats, settings, None, None
        self._publish_lobby()

    def set_context(self, context: tuple[Label, ...]) -> None:
        """For the next match."""
        is_new, self.context = context != self.context, context
        if is_new and not self.live:
            self._publish_lobby()

    @property
    def wishes(self) -> tuple[int, Settings]:
        """The seats and settings as configured, whoever sits at the table."""
        return self._seats, self._settings

    @property
    def free_seats(self) -> int:
        return 0 if self.live else self._seats - len(self.players)

    def remove(self, name: str) -> None:
        guest = next((each for each in self._guests.values() if each.player.name == name), None)
        if guest is None or not guest.is_watching:
            self._require_lobby()
        if guest is None or guest.link is None:
            raise Failure(Denial.NO_SUCH_GUEST)
        self._removed.add(guest.player.key)
        self._refuse(guest.link, Refusal.REMOVED)

    def say_goodbye(self) -> None:
        super().say_goodbye()
        if not self.live:
            self._outbox.send(self._table_links(), Refuse(Refusal.TABLE_CLOSED))

    def step(self) -> bool:
        if super().step() or self._start_if_ready() or self._release_held_back():
            return True
        self._publish_company()
        return False

    def _require_lobby(self) -> None:
        if self.live:
            raise Failure(Denial.ALREADY_STARTED)

    def _table_links(self) -> Iterable[int]:
        return [guest.link for guest in self._guests.values() if guest.link is not None]

    def _receive_for_lobby(self, link: int, message: LobbyMessage) -> None:
        end, call = self.links[link], self._calls.get(link)
        if isinstance(message, Hello):
            if not is_name(message.name):
                raise BadMessage(MessageFault.UNSAFE_NAME)
            is_misdated = abs(message.time - self.unix_time) > MAX_CLOCK_DIFFERENCE
            self._calls[link] = _Call(message, is_misdated)
            self._greet(link)
        elif isinstance(message, Wishes):
            self._wishes[link] = message
        elif isinstance(message, Consent):
            self._consents[link] = message
        elif isinstance(message, Bye):
            self._done.add(end.key)
        elif isinstance(message, UnknownMatch):
            if call is not None and call.verdict is Verdict.INVITE:
                call.has_declined = True
                self._outbox.emit(events.Notice(Alert.DECLINED, player=self._name_of(end.key)))
                self._greet(link)
        elif not isinstance(message, Listening):
            raise BadMessage(MessageFault.ONLY_FROM_HOST)
        elif call is not None:
            call.listening = message
            self._take_contact(link)

    def _take_contact(self, link: int) -> None:
        guest, listening = self._guests.get(self.links[link].key), self._calls[link].listening
        if guest is not None and guest.link == link and listening is not None:
            guest.listening = listening
            self._publish_contacts()

    def _greet(self, link: int) -> None:
        key, call = self.links[link].key, self._calls[link]
        hello = call.hello
        call.verdict = None
        self._gathering.came_without.discard(key)
        verdict = verdict_on(caller := self._caller(link))
        if verdict is Verdict.SET_ASIDE:
            assert self.live is not None
            self._outbox.emit(events.Notice(Alert.MATCH_GIVEN_UP))
            is_for_another = caller.was_expected and not caller.is_listed
            self._set_aside(self.live, for_this_run=not is_for_another)
            verdict = verdict_on(self._caller(link))
        watches = verdict in (Verdict.WATCH, Verdict.WATCH_ON)
        if watches and self._is_new(link):
            self._latecomers.take(self.now)
        if self.live is not None:  # only a watcher whom the table sees may follow the match
            self.live.watchers.discard(key)
            if watches:
                self.live.watchers.add(key)
        is_stranger = key not in self._guests
        if verdict is Refusal.MATCH_UNDER_WAY and is_stranger and self._latecomers.take(self.now):
            self._outbox.emit(events.Notice(Alert.CAME_LATE, player=hello.name))
        call.verdict, held = verdict, self._held_by(link)
        if verdict is Verdict.CONSIDER:
            self._consider_for(self._unfinished[hello.match or b""], key)
        elif held is not None and verdict not in (Refusal.KEY_IN_USE, Refusal.REMOVED):
            self._share_or_hold_back(held, link)
        elif hello.match is not None and verdict not in (Refusal.KEY_IN_USE, Refusal.REMOVED):
            self._tell_of_its_end(link, hello.match)
            self._outbox.send([link], UnknownMatch(hello.match))
        if verdict is Refusal.SEAT_NOT_RESUMED:
            self._gathering.came_without.add(key)
            self._outbox.emit(events.Notice(Alert.CAME_WITHOUT_MATCH, player=self._name_of(key)))
        is_for_a_seat = verdict is Refusal.TABLE_FULL and self._seats < MAX_SEATS and not self.live
        if is_for_a_seat and self._latecomers.take(self.now):
            self._outbox.emit(events.Notice(Alert.CAME_TO_FULL_TABLE, player=hello.name))
        if verdict is Refusal.CLOCKS_DIFFER and self._latecomers.take(self.now):
            self._outbox.emit(events.Notice(Alert.CAME_MISDATED, player=hello.name))
        if isinstance(verdict, Refusal):
            self._refuse(link, verdict)
        elif verdict is Verdict.INVITE and self.live is not None:
            self._outbox.send([link], GoOn(self.live.id))
            self._outbox.emit(events.Notice(Alert.BEING_ASKED, player=self._name_of(key)))
        elif verdict is Verdict.SEAT or watches:
            self._seat(link, hello, has_root=held is self.live, watches=watches)

    def _is_new(self, link: int) -> bool:
        return link not in self._table_links()

    @property
    def _awaits_an_answer(self) -> bool:
        asked = {self.links[link].key for link in self._kept_waiting(Verdict.INVITE)}
        return self._gathering.needs_consent and bool(asked & self._gathering.awaited)

    def _share_or_hold_back(self, session: Session, link: int) -> None:
        """Timers run only among those who hear each other, so a slow answer then costs nothing."""
        if session is self.live and self._awaits_an_answer:
            self._gathering.held_back.add(link)
        else:
            self._share_match(session, link)

    def _release_held_back(self) -> bool:
        if not self._gathering.held_back or self._awaits_an_answer:
            return False
        links, self._gathering.held_back = sorted(self._gathering.held_back), set()
        for link in links:
            if session := self._held_by(link):
                self._share_match(session, link)
        return True

    def _greet_again(self, links: Iterable[int]) -> None:
        for link in list(links):
            if link in self._calls:  # an earlier one may have closed it
                self._greet(link)

    def _kept_waiting(self, verdict: Verdict) -> list[int]:
        return [link for link, call in self._calls.items() if call.verdict is verdict]

    def _held_by(self, link: int) -> Session | None:
        key, match = self.links[link].key, self._calls[link].hello.match
        return next((s for s in self._sessions() if s.id == match and s.is_open_to(key)), None)

    def _caller(self, link: int) -> Caller:
        end, call, live = self.links[link], self._calls[link], self.live
        key, hello, is_listed = end.key, call.hello, end.key in self._guests
        seated = live.seated_keys if live else set()
        kept = (m for m in self._unfinished.values() if m.comeback.state not in _GONE)
        shared = [match.id for match in kept if match.name_of(key) and not hello.bot]
        people = {g.player.key for g in self._guests.values() if not g.player.bot}
        is_needed = self._gathering.ends_without(key, seated)
        return Caller(
            is_us=key == self.me.identity.key,
            was_removed=key in self._removed,
            is_in_ours=hello.match in shared,
            was_expected=bool(shared and people and people <= self._gathering.awaited),
            asks_for_seat=hello.nonce is not None
            or (is_listed and self._held_by(link) is self.session),
            match_is_on=live is not None,
            is_listed=is_listed,
            has_match=live is not None and _has_match(live, end, hello),
            is_seated=key in seated,
            can_be_invited=not call.has_declined,
            ends_it=live is not None and not live.is_decided and is_needed,
            is_full=1 + len(self._staying) >= self._seats,
            is_misdated=call.is_misdated,
            would_watch=self._wishes.get(link, Wishes()).watch,
            is_watcher=is_listed and self._guests[key].is_watching,
            is_over_limit=self._is_new(link) and not self._latecomers.has(self.now),
            is_crowded=sum(each.is_watching for each in self._guests.values()) >= MAX_WATCHERS,
        )

    @property
    def _staying(self) -> list[Listed]:
        """The guests who would be in the next lobby."""
        seated = self.live.seated_keys if self.live else set()
        return [
            each for key, each in self._guests.items() if each.link is not None or key in seated
        ]

    def _take_up_match(self, saved: Sequence[Saved]) -> None:
        assert self.live is not None and self.lobby is not None
        others = [player for player in self.players if player.key != self.me.identity.key]
        self._guests = {player.key: Listed(player) for player in others}
        self._gathering.awaited = {player.key for player in others if not player.bot}
        self._removed |= {item.key for item in saved if isinstance(item, Removed)}
        self._removed -= self._guests.keys()
        self._table, self._seats = self.lobby.table, self.lobby.seats
        self._settings = replace(self.lobby.settings, ranked=self._settings.ranked)
        self._done.clear()

    def _after_putting_away(self, session: Session) -> None:
        self._outbox.send(self._table_links(), UnknownMatch(session.id))
        # This is a new evening, so the command line counts and not the old table.
        seats, self._settings = self._asked_for
        here = sum(guest.link is not None for guest in self._players)
        self._seats = max(seats, 1 + here)
        self._reopen_lobby()

    def _consider_for(self, match: Unfinished, key: bytes) -> None:
        """A program's lobby is not given up for a match that leaves one of its guests out."""
        guests = (each.player for each in self._guests.values())
        if self.me.asks_before_dropping or all(p.bot or match.name_of(p.key) for p in guests):
            self._give(match, Input.INVITED, match.name_of(key))
        else:
            self._give(match, Input.NO)

    def _propose_going_on(self) -> None:
        """Once for each unfinished match, when enough of its players are here."""
        for match in self._unfinished.values():
            if self.asked is not None or self._opening is not None:  # one answer, one match
                return
            before = match.comeback.state
            if match.has_gathered(self.is_at_table):
                self._give(match, Input.GATHERED)
            if match.comeback.state is not before:
                return

    def _renew_question(self) -> None:
        """The table has changed. The question stands only while its players are here."""
        if self.asked is None:
            return
        if self._kept_waiting(Verdict.CONSIDER) or self.asked.has_gathered(self.is_at_table):
            self._show_question(self._question.waiting)
        else:
            self._withdraw_question()

    def _declined(self, match: bytes) -> None:
        self._greet_again(self._kept_waiting(Verdict.CONSIDER))
        if self.live is None:
            self._propose_going_on()

    def _seat(self, link: int, hello: Hello, *, has_root: bool, watches: bool) -> None:
        key = self.links[link].key
        if key not in self._guests:
            present = (*self.players, *(each.player for each in self._guests.values()))
            columns = self._followable.columns if self._followable else ()
            wanted = next((each.name for each in columns if each.key == key), hello.name)
            name = free_name(wanted, (player.name for player in present))
            self._guests[key] = Listed(Player(name, key, bytes(32), hello.bot))
        guest = self._guests[key]
        old_link, guest.link = guest.link, link
        guest.is_watching |= watches
        guest.told = guest.told if old_link == link else Company()
        self._gathering.awaited.discard(key)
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
            self._propose_going_on()
        elif not has_root and guest.is_watching:
            self._publish_company()
            self._outbox.send([link], self._lobby_of(self._staying[: self._seats - 1]))
            self._outbox.send([link], Watching(encode(live.root)))
            live.gossip.link_up(link)
        elif not has_root:
            self._send_lobby([link])
            self._outbox.send([link], live.root)
            live.gossip.link_up(link)
        self._take_contact(link)

    def _refuse(self, link: int, reason: Refusal) -> None:
        self._outbox.send([link], Refuse(reason))
        self._close(link)

    @property
    def _players(self) -> list[Listed]:
        return [guest for guest in self._guests.values() if not guest.is_watching]

    def _publish_lobby(self) -> None:
        waiting = [guest for guest in self._guests.values() if guest.is_watching]
        for guest in waiting[: max(0, self._seats - 1 - len(self._players))]:
            guest.is_watching = False
        self.lobby = self._lobby_of(self._players)
        if waiting:  # one who has no seat learns their name from the company
            self._publish_company()
            self._publish_contacts()
        self._send_lobby(self._table_links())
        self._announce_lobby()
        self._renew_question()

    def _lobby_of(self, guests: list[Listed]) -> Lobby:
        me = Player(self.me.name, self.me.identity.key, self._offer or bytes(32), self.me.bot)
        players = (me, *(guest.player for guest in guests))
        labels = (label_of(self._follows),) if self._follows else ()
        of_the_table = {
            Feature.EARLY_END: True,
            Feature.TAKE_BACKS: True,
            Feature.FIVE_SEATS: self._seats == MAX_SEATS,
            Feature.FOLLOWS: bool(labels),
        }
        features = self._settings.features.difference(of_the_table)
        features |= {feature for feature, is_on in of_the_table.items() if is_on}
        settings = replace(self._settings, features=features)
        settings = replace(settings, ranked=is_ranked(settings, players))
        return Lobby(self._table, settings, self._seats, players, (*self.context, *labels))

    @property
    def _still_reading(self) -> tuple[bytes, ...]:
        links = [link for link, wishes in self._wishes.items() if not wishes.ready]
        return tuple(guest.player.key for guest in self._players if guest.link in links)

    def _publish_company(self) -> None:
        here = [guest for guest in self._guests.values() if guest.link is not None]
        watchers = tuple(guest.player for guest in here if guest.is_watching)
        unready = () if self.live else self._still_reading
        self._set_company(Company(watchers, unready, bool(unready and self._start)))
        for guest in here:
            if guest.told != self.company:
                assert guest.link is not None
                guest.told = self.company
                self._outbox.send([guest.link], self.company)

    def _send_lobby(self, links: Iterable[int]) -> None:
        assert self.lobby is not None
        self._outbox.send(links, self.lobby)

    def _publish_contacts(self) -> None:
        if self._shares_addresses:
            for link, contacts in contacts_by_link(self._guests.values(), self.links):
                self._outbox.send([link], contacts)

    def _start_if_ready(self) -> bool:
        if self._start is None or self._nonce is None:
            return False
        unix_time, asked_at = self._start
        unready = [guest.link for guest in self._players if not guest.ready]
        dissent = self._dissent()
        is_final = dissent is not None and dissent.code in (Denial.HAS_NAMESAKE, Denial.OTHER_SHEET)
        is_early = (unready or dissent) and self.now < asked_at + START_WAIT
        if not is_final and (is_early or self._still_reading):
            return False
        unix_time = min(unix_time + int(self.now - asked_at), LATEST_START)
        self._start = None
        if dissent is not None:
            self._outbox.emit(dissent)
            self._follow(None)
            return True
        # A watcher who gets a seat in this way may not be ready either.
        while (late := next((g.link for g in self._players if not g.ready), None)) is not None:
            self._refuse(late, Refusal.MATCH_UNDER_WAY)
        assert self.lobby is not None
        if len(self.lobby.players) < 3:
            self._outbox.emit(events.Refused(Denial.TOO_FEW_LEFT))
            self._follow(None)
            return True
        root = Root(unix_time, self.lobby.settings, self.lobby.players, self.lobby.context)
        for key in sorted(self._removed)[:_MOST_SAVED_REMOVALS]:
            self._outbox.save(Removed(key))
        session = self._begin(root)
        self._done.clear()
        self._follows, links, watchers = None, list[int](), list[int]()
        for guest in self._guests.values():
            assert guest.link is not None
            guest.ready = False
            (watchers if guest.is_watching else links).append(guest.link)
        self._outbox.send(links, root)
        for link in links:
            session.gossip.link_up(link)
        self._greet_again([*watchers, *self._kept_waiting(Verdict.CONSIDER)])
        return True

    def _dissent(self) -> events.Refused | None:
        """Why a guest would not join a match with the lobby's context."""
        context = self.lobby.context if self.lobby else ()
        for guest in self._players if context else ():
            consent = None if guest.link is None else self._consents.get(guest.link)
            name = guest.player.name
            if consent is None or consent.context != context:
                return events.Refused(Denial.NO_CONSENT, player=name)
            if consent.objection in _OBJECTIONS:
                return events.Refused(_OBJECTIONS[consent.objection], player=name)
        return None

    def _after_match(self) -> None:
        super()._after_match()
        if self.session is not None and self.session.all_joined:
            self.remember_last_match(self._takeovers[self.session.id])
        self._reopen_lobby()

    def _reopen_lobby(self) -> None:
        self._gathering = Gathering(held_back=self._gathering.held_back)
        self._guests = {key: each for key, each in self._guests.items() if each.link is not None}
        for place, guest in enumerate(list(self._guests.values()), 2):
            guest.is_watching = place > self._seats
            if guest.link is None or not guest.is_watching:
                continue
            if not self._wishes.get(guest.link, Wishes()).watch:
                del self._guests[guest.player.key]
                self._refuse(guest.link, Refusal.TABLE_FULL)
        self._publish_lobby()
        self._greet_again(self._kept_waiting(Verdict.INVITE))


def _has_match(session: Session, end: OtherEnd, hello: Hello) -> bool:
    """Whether the caller holds that match, or offered its nonce and only missed the START."""
    offered = any((p.key, p.nonce) == (end.key, hello.nonce) for p in session.root.roster)
    # A guest takes a root only from its first player, and none of an older edition.
    can_take_root = session.seat == 0 and session.edition.version == CURRENT.version
    return hello.match == session.id or (offered and can_take_root)
