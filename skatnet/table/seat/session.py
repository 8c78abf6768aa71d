"""One seat's part in one match: voting, writing entries, and keeping time.

Messages and commands only change what the seat knows. All signing happens in `step`, which looks
at the current round and does the first thing that is owed: apply a final decision, reveal a seed,
write an entry or vote. Nothing depends on the order in which inputs came, so a restart needs no
logic of its own: it feeds the journal to the same log and steps on. A handler for each message
would have to be right for every order, and for every point at which a crash can cut it short.
"""

import math
from collections.abc import Iterable
from dataclasses import replace

from ...base.errors import Failure
from ...ledger.abandoned import Abandoned
from ...ledger.deal_state import DealState
from ...ledger.editions import edition_of
from ...ledger.ledger import Cause, Ledger, Transition
from ...ledger.match_state import ends_turn
from ...ledger.reveals import Reveals
from ...ledger.round import Round
from ...ledger.signing import FLAG_FELL, NO_PARENT, Signer, head_after_entry, stub_of
from ...ledger.transcript import Transcript
from ...rules import Move, Phase, SeatView, is_aside, opens_hand
from ...wire.codec import encode
from ...wire.entries import Action, Call, Cite, Entry, Join
from ...wire.saved import Branch, Leaving, Run, Saved, Secret, Timing
from ...wire.statements import (
    LATEST_START,
    Aside,
    Beacon,
    Certificate,
    End,
    Have,
    Kind,
    MatchMessage,
    Reveal,
    Root,
    Stand,
    Statement,
)
from .. import events
from ..codes import Alert, Denial
from ..comeback import Comeback, Effect, Input, State
from ..outputs import Outbox
from .asides import Asides
from .author import Author
from .gossip import Gossip
from .intentions import Intentions
from .narrator import Narrator
from .occupant import Occupant
from .table_talk import TableTalk
from .timers import BEACON_INTERVAL, Timers, milliseconds
from .vigil import Vigil

END_WAIT = 5.0
"""For the others to confirm the result. Without their word it still stands."""
_TIMING_INTERVAL = 1.0
WATCHER = -1
"""In place of a seat. A watcher checks all that a resting dealer does, and signs nothing."""
_CATCH_UP_LULL = 2.0
_LAST_RUN = 2**32 - 2**16


class Session:
    def __init__(
        self,
        root: Root,
        nonce: bytes,
        me: Occupant,
        outbox: Outbox,
        now: float,
        saved: Iterable[Saved] | None,
        *,
        comeback: Comeback | None = None,
        watching: bool = False,
        slept: float = 0.0,
    ) -> None:
        """`saved` is what an earlier run saved after the root; None for a new match.

        Without a `comeback`, nothing can have been signed for this seat before.
        """
        self.edition = edition_of(root)
        self.unix_time = now + slept
        self._nonce = nonce
        self.root = root
        self.seat = WATCHER if watching else [p.key for p in root.roster].index(me.identity.key)
        self.is_watching = watching
        self.watchers: set[bytes] = set()
        """Whom the host has let follow the match."""
        self.ledger = Ledger(root)
        self.id = self.ledger.state.id
        self.ended = self.forgotten = False
        self._me = me
        self._outbox = outbox
        self._log = self.ledger.log
        self._signer = Signer(self.edition, me.identity, self.id, self.seat)
        self._author = Author(self.seat, me.random)
        self._names = tuple(player.name for player in root.roster)
        self._narrator = Narrator(self._names, self.seat, self._author)
        self._reveals = Reveals()
        self._intentions = Intentions()
        self._asides = Asides()
        self._advanced_at = now
        self._run, self._beacons, self._beacon_at = 1, 0, -math.inf
        self._absences = events.Absences((), stuck=False)
        self._question = events.WaitQuestion(None)
        self._stop_waiting = self._is_leaving = self._has_told_behind = self._needs_new_run = False
        self._unrevealed: list[DealState] = []
        self.comeback = comeback or Comeback(State.PLAYING)
        self._vigil = Vigil(self.comeback, self.ledger, self.seat, now)
        self._confirmed: End | None = None
        self._ends_due = math.inf
        self._just_late: set[int] = set()
        """Whoever the last decision dropped for silence may be playing on another branch."""
        self._timing: Timing | None = None
        self._timing_at = now

        fingerprint = self.ledger.state.fingerprint
        seat = None if watching else self.seat
        outbox.emit(events.MatchStarted(self.id, root, seat, saved is not None, fingerprint))
        outbox.emit(self._narrator.situation(self.ledger.state))
        self.timers = Timers(self.ledger.state, self.seat, now)
        for item in saved or ():
            self._restore(item, now)
        self._reveals.skip_all_but_last()
        self.gossip = Gossip(self.ledger, self.seat, self._reveals, outbox)
        self.gossip.is_withholding = not self._vigil.may_sign
        self._talk = TableTalk(
            self._asides, self.ledger, self.seat, self._signer, self.gossip, outbox
        )
        if watching:
            self.gossip.stop_saving()
        if saved is not None:
            if self._timing is None:
                self._resume_timers(now)
            if elapsed := self.timers.thinking:
                outbox.emit(replace(self._narrator.situation(self.ledger.state), elapsed=elapsed))
            outbox.emit(events.Restored())
        if secret := self._author.new_secret():
            self.gossip.save(secret)
        self._begin_run()

    @property
    def is_seated(self) -> bool:
        return not self.ledger.over and self.seat in self.ledger.state.match.seated

    @property
    def is_stopped(self) -> bool:
        return self.comeback.state is State.STOPPED

    @property
    def is_decided(self) -> bool:
        """Whether the log has ended the match. The session ends once the last seeds are in."""
        return self.ledger.over

    @property
    def all_joined(self) -> bool:
        return self.ledger.state.all_joined

    @property
    def seated_keys(self) -> set[bytes]:
        return {self.root.roster[seat].key for seat in self.ledger.outcome().match.seated}

    @property
    def view(self) -> SeatView | None:
        """None while the cards are being dealt."""
        return self._narrator.situation(self.ledger.state).view

    def has_player(self, key: bytes) -> bool:
        return any(player.key == key for player in self.root.roster)

    def is_open_to(self, key: bytes) -> bool:
        return self.has_player(key) or key in self.watchers

    def hears_anyone_but(self, key: bytes | None) -> bool:
        others = (
            s for s, player in enumerate(self.root.roster) if s != self.seat and player.key != key
        )
        return any(map(self.timers.hears, others))

    def receive(self, link: int, message: MatchMessage) -> None:
        """Raises `BadMessage`."""
        if not self.ended:
            self._vigil.inspect(message, (self._run, self._beacons))
        if self.is_stopped:
            if isinstance(message, Beacon) and message.run >= self._run:
                self.gossip.save(Run(message.run), durable=True)  # so that a restart takes over
            return
        match message:
            case Statement():
                self.gossip.take_statement(link, message)
            case Certificate():
                self.gossip.take_certificate(link, message)
            case Reveal():
                self.gossip.take_reveal(link, message)
            case Stand():
                self.gossip.take_stand(link, message)
            case End():
                self.gossip.take_end(link, message)
            case Have():
                if self.gossip.catch_up(link, message):
                    self._beacon_at = -math.inf
                    for aside in self._asides.current:
                        self._outbox.send([link], aside)
            case Aside() if not self.ended:
                self._talk.take(link, message)
            case Beacon():
                if message.signer != self.seat and self.timers.is_news(message):
                    self.gossip.require_authentic([message])
                    self.timers.hear(message)
                    self._vigil.hear(message.signer)
                    self.gossip.flood(message, link)
        if self.ended:  # a straggler on another branch needs our word to see the fork
            self._stand()

    def link_down(self, link: int) -> None:
        had_it = self.gossip.knows(link)
        self.gossip.link_down(link)
        if had_it and not (self.gossip.has_links or self.is_watching):
            self._vigil.give(Input.LINKS_LOST)
            self.gossip.is_withholding = True

    def beacon_of(self, key: bytes, since: float) -> Beacon | None:
        """The last one, if that player is still heard and it came after that time."""
        seats = (seat for seat, player in enumerate(self.root.roster) if player.key == key)
        seat = next(seats, WATCHER)
        return self.timers.latest.get(seat) if self.timers.has_heard_since(seat, since) else None

    def tick(self, now: float, slept: float = 0.0) -> None:
        self.unix_time = now + slept
        round = self._log.current
        if round is None:
            self.timers.tick(now, said_late=False)
            return
        gone = round.covering(self._log.leaves).keys() - {round.due}
        too_many = len(gone) > round.spare_voters
        self.timers.tick(
            now,
            said_late=any(each.kind is Kind.LATE for each in round.said_by(self.seat)),
            voter_left=too_many,
            excused=() if too_many else gone,
            paused=self._talk.is_paused,
            may_think=self._may_think,
        )

    @property
    def _may_think(self) -> bool:
        """Who comes back to an empty table must not lose on time before the others have come."""
        is_cut_off = self.comeback.state is State.RECONNECTING
        return self._vigil.may_sign or (is_cut_off and self._intentions.is_empty)

    def step(self) -> bool:
        """Do one piece of work, so that the driver can send between two costly ones."""
        if self._heed_vigil():
            return True
        if self.ended or self.is_stopped:
            return False
        if self._advance() or self._keep_vigil() or self._stand() or self._reveal():
            return True
        now, may_sign, is_bot = self.timers.now, self._has_seat(), self._me.bot
        is_deserted = is_bot and self.timers.is_deserted
        if (
            self._talk.step(now, may_sign=may_sign, always_agrees=is_bot, is_deserted=is_deserted)
            or self._sign()
            or self._say_what_was_held()
        ):
            return True
        if self._close_without_call() or self._confirm():
            return True
        # A latecomer gets the seeds only after the whole log, so must not miss them before.
        is_behind = self.is_watching and now - self._advanced_at < _CATCH_UP_LULL
        if opened := self._reveals.open_next(-math.inf if is_behind else now):
            self._outbox.emit(opened)
            return True
        settled = self.ledger.over and not self._reveals.pending and not self._awaits_ends()
        gives_up = self._me.gives_up or self._has_left
        if settled or (gives_up and self.timers.hopeless):
            self.end()
            return True
        self._keep_in_touch()
        return False

    def is_owed(self, serial: tuple[int, int]) -> bool:
        return self._has_seat() and self._intentions.is_owed(serial)

    def move(self, move: Move, serial: tuple[int, int] | None = None) -> None:
        """Raises `Failure`. With the `serial` of a turn that has passed, nothing happens."""
        if serial is not None and not self.is_owed(serial):
            return
        dealing = self.ledger.state.dealing
        if not self._has_seat():
            raise Failure(Denial.OUT_OF_MATCH)
        if dealing is None or not dealing.is_dealt:
            raise Failure(Denial.STILL_DEALING)
        if self._intentions.is_spare(move):
            return
        view = self._author.view(dealing)
        self._intentions.check(view, move)
        if is_aside(move) and not self._is_due and not self._must_hold(move):
            self._say_out_of_turn(move)
            return
        self._intentions.accept(view, move)
        if self._talk.is_paused:
            self._outbox.emit(events.Notice(Alert.HELD_FOR_BREAK))
        elif self.comeback.state is State.LISTENING:
            self._outbox.emit(events.Notice(Alert.HELD_FOR_TABLE))
        elif is_aside(move) and not self._is_due:
            self._outbox.emit(events.Notice(Alert.HELD_BACK))

    @property
    def _is_due(self) -> bool:
        has_signed = self._log.first_unsigned_height(self.seat) > self._log.height
        return self.ledger.state.due == self.seat and not has_signed

    def _must_hold(self, move: Move) -> bool:
        return self.ledger.state.is_too_early_for(move)

    def _say_out_of_turn(self, move: Move) -> None:
        state = self.ledger.state
        assert state.dealing is not None
        context = state.aside_context(self.seat)
        hand = self._author.open_all_ten(context, state.dealing) if opens_hand(move) else None
        self._talk.say(str(move), hand)

    def _say_what_was_held(self) -> bool:
        state = self.ledger.state
        if self._intentions.is_empty or state.due == self.seat or not self._has_seat():
            return False
        view = self.view
        move = view and self._intentions.take(
            view, lambda m: is_aside(m) and not self._must_hold(m)
        )
        if move:
            self._say_out_of_turn(move)
        return bool(move)

    def say(self, word: str) -> None:
        """An aside that is no move. Raises `Failure`."""
        if not self._has_seat():
            raise Failure(Denial.OUT_OF_MATCH)
        self._talk.say(word)

    def leave(self, body: bytes = b"") -> None:
        if self._has_seat() and self._vigil.may_sign:
            self._sign_leave(body)
        elif self._has_seat():
            self._is_leaving = True
            self.gossip.save(Leaving(), durable=True)

    def _sign_leave(self, body: bytes = b"") -> None:
        # An old copy does not know every ack that it gave at the heights which are decided.
        height = max(self._log.first_unsigned_height(self.seat), self._log.height)
        self.gossip.publish(self._signer.statement(height, NO_PARENT, Kind.LEAVE, body))

    def answer_wait(self, keep_waiting: bool) -> None:
        if self._question.player is not None:
            self._stop_waiting = not keep_waiting
            if keep_waiting:
                self.timers.keep_waiting()

    def end(self, *, forgotten: bool = False) -> None:
        """Close the match here, as unfinished unless the log has ended it."""
        self.ended, self.forgotten = True, forgotten
        self.gossip.stop_saving()
        while opened := self._reveals.open_next(math.inf):
            self._outbox.emit(opened)
        if fork := self._log.fork:
            self._tell_undecided_drop(fork.culprit, Cause.FORK)
        self._outbox.emit(replace(self.snapshot(), forgotten=forgotten))

    def save_timing(self) -> None:
        timing, self._timing_at = self.timers.timing(self._log.height), self.timers.now
        if timing is not None and timing != self._timing and not self.is_watching:
            self._timing = timing
            self._outbox.save(timing)

    @property
    def hosts_join(self) -> Statement | None:
        return next(iter(self._log.rounds[0].entries), None)

    def snapshot(self) -> events.MatchEnded:
        """The match as it would be stored if it ended now."""
        reveals = self._reveals.of(self.ledger.ended_deals.values())
        transcript = Transcript(self.root, (*self.ledger.transcript_items(), *reveals))
        return events.MatchEnded(transcript, self.ledger.outcome(), watched=self.is_watching)

    def _restore(self, item: Saved, now: float) -> None:
        """What was applied is not verified again: the journal has checksums."""
        match item:
            case Run():
                self._run = item.number + 1
            case Secret():
                self._author.restore(item)
            case Leaving():
                self._is_leaving = True
            case Reveal():
                self._reveals.add(item)
            case Statement():
                if self._log.wants(item):
                    self._log.add(item)
            case Aside():
                if self._asides.wants(item, self.ledger.state, self._log.height):
                    self._asides.add(item)
            case Timing():
                self._timing = item
                self._resume_timers(now)
            case End():
                self.ledger.ends.append(item)
            case Stand():
                if self._log.wants_stand(item):
                    self._log.add_stand(item)
            case Branch():
                if news := self._log.news_in(item.certificate):
                    self._log.add_certificate(news)
            case Certificate():
                if news := self._log.news_in(item):
                    self._log.add_certificate(news)
                if item.height == self._log.height:
                    if item.statements[0].kind is Kind.ENTRY:
                        self.ledger.trust(item.statements[0])
                    if transition := self.ledger.advance(item):
                        self._apply(transition, now)

    def _resume_timers(self, now: float) -> None:
        """At the height of the timing, so that the decision after it still charges its wait."""
        self.timers = Timers(self.ledger.state, self.seat, now)
        self.timers.resume(self._timing, self._log.height)

    def _advance(self) -> bool:
        transition = self.ledger.advance()
        if transition is None:
            return False
        self.gossip.after(transition)
        self._apply(transition, self.timers.now)
        self._stop_waiting, self._advanced_at = False, self.timers.now
        return True

    def _apply(self, transition: Transition, now: float) -> None:
        state = transition.after
        earned = transition.entry is not None and ends_turn(transition.entry.action)
        self.timers.next_height(state, earned_increment=earned)
        for event in self._narrator.tell(transition):
            self._outbox.emit(event)
        self._intentions.begin_attempt(state.attempts)
        if state.dealing is not None and state.dealing.deal.phase is Phase.OVER:
            self._intentions.cancel_turn()  # an aside has ended the deal
        drop = transition.drop
        self._just_late = {drop.seat} if drop and drop.cause is Cause.LATE else set()
        if state.scored is not None and state.scored is not transition.before.scored:
            self._reveals.expect(state, now)
            if self.seat in state.scored.seats:
                self._unrevealed.append(state.scored)
        if drop is not None:
            self._owe_seeds_of(state.abandoned)

    def _owe_seeds_of(self, abandoned: Iterable[Abandoned]) -> None:
        self._unrevealed += [d.dealing for d in abandoned if self.seat in d.stayers]

    def _reveal(self) -> bool:
        """Not on an uncalled leave: the others may never have seen it, and be playing on."""
        if self._log.fork is not None:
            self._owe_seeds_of(self.ledger.outcome().abandoned)
        deals, self._unrevealed, has_sent = self._unrevealed, [], False
        for deal in deals:
            if not self._reveals.has(deal.attempt, self.seat) and (
                seed := self._author.seed_of(deal)
            ):
                self.gossip.publish_reveal(self._signer.reveal(deal.attempt, seed))
                has_sent = True
        return has_sent

    def _stand(self) -> bool:
        """Wherever there are two decisions, say which one we have applied."""
        log, stands = self._log, []
        for height in () if self.is_watching else sorted(log.disputed):
            if decision := log.rounds[height].decision:
                log.disputed.remove(height)
                if self.seat not in log.stands.get(height, ()):
                    stands.append(self._signer.stand(decision.head, decision.certificate))
        if stands:
            self.gossip.publish_stands(stands)
        return bool(stands)

    def _close_without_call(self) -> bool:
        has_waited = self.timers.call_is_withheld or self.timers.hopeless
        if self.ledger.over or not has_waited or not (drops := self.ledger.uncalled):
            return False
        self.ledger.close()
        for drop in drops:
            self._tell_undecided_drop(drop.seat, drop.cause)
        return True

    def _tell_undecided_drop(self, seat: int, cause: Cause) -> None:
        name, is_me = self._names[seat], seat == self.seat
        is_charged = any(each.leaver == seat for each in self.ledger.outcome().abandoned)
        self._outbox.emit(events.Left(name, cause, None, False, is_me, is_charged))

    def _confirm(self) -> bool:
        """Sign the result, and again if a fork changes it before the session ends."""
        if self.is_watching or not self.ledger.over:
            return False
        outcome, signed = self.ledger.outcome(), self._confirmed
        result = outcome.head, outcome.result(self.edition)
        if outcome.cancelled or (signed is not None and (signed.head, signed.result) == result):
            return False
        self._confirmed, self._ends_due = self._signer.end(*result), self.timers.now + END_WAIT
        if self.ledger.wants_end(self._confirmed):
            self.gossip.publish_end(self._confirmed)
        return True

    def _awaits_ends(self) -> bool:
        if self._confirmed is None or self.timers.now >= self._ends_due:
            return False
        outcome = self.ledger.outcome()
        awaited = {*outcome.match.seated, *self._just_late}
        return not outcome.signers(self.edition, self.ledger.ends) >= awaited

    def _has_seat(self) -> bool:
        return not (self.ended or self.is_stopped or self._has_left) and self.is_seated

    @property
    def _has_left(self) -> bool:
        return self._is_leaving or self.seat in self._log.leaves

    def _begin_run(self) -> None:
        """An old journal has an old number, and the others ignore the beacons of an earlier run."""
        self._run, self._beacons = max(self._run, min(int(self.unix_time), _LAST_RUN)), 0
        self.gossip.save(Run(self._run), durable=True)

    def _keep_vigil(self) -> bool:
        dealing, vigil = self.ledger.state.dealing, self._vigil
        vigil.look(self.timers.now)
        if vigil.may_sign and self.is_seated:
            if self._is_leaving and self.seat not in self._log.leaves:
                self._sign_leave()
                return True
            if dealing is not None and not self._has_left and self._author.lacks_seed(dealing):
                vigil.give(Input.SEED_MISSING)
        return bool(vigil.effects)

    def _heed_vigil(self) -> bool:
        effects, self._vigil.effects = self._vigil.effects, []
        self.gossip.is_withholding = not self._vigil.may_sign
        for effect in effects:
            if effect is Effect.SPEAK:
                self._speak_up()
            elif effect is Effect.TELL_BEHIND:
                self._intentions.forget()
                if not self._has_told_behind:
                    self._outbox.emit(events.Notice(Alert.OLD_JOURNAL))
                self._has_told_behind = self._needs_new_run = True
            elif effect is Effect.STOP and self._vigil.cause is not None:
                self._outbox.emit(events.Stopped(self._vigil.cause))
            elif effect is Effect.PUT_AWAY:
                self._outbox.emit(events.Notice(Alert.MATCH_OVER))
                self.end(forgotten=True)
        return bool(effects)

    def _speak_up(self) -> None:
        if self._needs_new_run:  # another process has had the seat since this run began
            self._run, self._needs_new_run = self._run + 1, False
            self._begin_run()
        self.gossip.send_withheld()

    def _sign(self) -> bool:
        round = self._log.current
        if round is None or not self._has_seat():
            return False
        if round.height < self._log.first_unsigned_height(self.seat):
            return False
        if not self._vigil.may_sign:
            if round.due == self.seat and self.ledger.state.deciding:
                self._ask_for_move()
            return False
        if round.due != self.seat:
            return self._vote(round)
        if self.timers.own_flag_fell:
            self.leave(FLAG_FELL)
            return True
        action = self._next_action(round)
        if action is None:
            return False
        spent = milliseconds(self.timers.thinking) if self.ledger.state.deciding else 0
        body = encode(self.edition.write_entry(Entry(spent, action)))
        entry = self._signer.statement(round.height, round.parent, Kind.ENTRY, body)
        self.ledger.trust(entry)
        self.gossip.publish(entry)
        return True

    def _vote(self, round: Round) -> bool:
        kind, body = Kind.LATE, b""
        if round.due in self._log.double_signed:
            pass
        elif round.entries:
            if self.ledger.fault_in(round.entries[0]) is None:
                kind, body = Kind.ACK, head_after_entry(self.edition, round.entries[0])
        elif self._talk.is_paused or not self._has_waited_enough():
            return False
        self.gossip.publish(self._signer.statement(round.height, round.parent, kind, body))
        return True

    def _has_waited_enough(self) -> bool:
        timers = self.timers
        asks = self._me.asks_before_dropping and self.root.settings.clock is None
        is_agreed = self._stop_waiting and self._is_worth_asking
        overdue = timers.over_budget or timers.ignores_leave
        return overdue or is_agreed or (timers.past_grace and not asks)

    @property
    def _is_worth_asking(self) -> bool:
        """Only a person can tell a friend who thinks long from one who sits out a lost game."""
        return self.timers.past_grace or (self.timers.is_stalling and self._me.asks_before_dropping)

    def _next_action(self, round: Round) -> Action | None:
        state, dealing = self.ledger.state, self.ledger.state.dealing
        playing = dealing.seats if dealing else ()
        for seat in sorted(round.voters, key=lambda seat: seat in playing):
            if evidence := self._log.evidence_against(seat):
                return Call(tuple(stub_of(self.edition, each) for each in evidence))
        if dealing is None:
            return Join(self._nonce, self._me.name, min(max(0, int(self.unix_time)), LATEST_START))
        context = state.context(round.parent)
        if dealing.step is not None:
            return self._author.take_step(context, dealing)
        view = self._author.view(dealing)
        if not self._talk.is_paused:
            if cited := self._asides.citable(state):
                return Cite(cited)
            if move := self._intentions.take(view):
                return self._author.make_move(context, dealing, move)
        self._ask_for_move()
        return None

    def _ask_for_move(self) -> None:
        view, clocks = self.view, self.ledger.state.clocks
        if view is None or not view.is_to_move or not self._vigil.may_ask_for_a_move:
            return
        seconds_left = clocks.seconds_left(self.seat, self.timers.thinking) if clocks else None
        if turn := self._intentions.turn(view, seconds_left):
            self._outbox.emit(turn)

    def _keep_in_touch(self) -> None:
        now, round = self.timers.now, self._log.current
        if self.is_seated and now - self._beacon_at >= BEACON_INTERVAL:
            self._beacons, self._beacon_at = self._beacons + 1, now
            self.gossip.flood(self._signer.beacon(self._run, self._beacons))
        if now - self._timing_at >= _TIMING_INTERVAL:
            self.save_timing()
        if (absences := self.timers.absences()) != self._absences:
            self._absences = absences
            self._outbox.emit(absences)
        question = events.WaitQuestion(None)
        if round and self._is_worth_asking and self._has_seat() and not round.said_by(self.seat):
            deals = self.ledger.state.abandoned_by(round.due)
            lead = next((deal.estimate.leads[round.due] for deal in deals), None)
            question = events.WaitQuestion(self._names[round.due], not self.timers.past_grace, lead)
        if question != self._question:
            self._question, self._stop_waiting = question, False
            self._outbox.emit(question)
