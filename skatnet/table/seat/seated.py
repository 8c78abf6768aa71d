"""Having a seat in a match: writing entries, voting, revealing seeds, and coming back.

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
from ...ledger.ledger import Cause, Transition
from ...ledger.round import Round
from ...ledger.signing import FLAG_FELL, NO_PARENT, Signer, head_after_entry, stub_of
from ...rules import Move, Phase, is_aside, opens_hand
from ...wire.codec import encode
from ...wire.entries import Action, Call, Cite, Entry, Join
from ...wire.saved import Branch, Leaving, Run, Saved, Secret, Timing
from ...wire.statements import (
    LATEST_START,
    Aside,
    Beacon,
    Certificate,
    End,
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
from .asking import WORDS, Asking
from .author import Author
from .intentions import Intentions
from .occupant import Occupant
from .session import Session
from .timers import BEACON_INTERVAL, Timers, milliseconds
from .vigil import Vigil
from .voice import Voice

END_WAIT = 5.0
"""How long to wait for the others to confirm the result. It stands even if they do not."""
_TIMING_INTERVAL = 1.0
_BOT_RESERVE = 60.0
_LAST_RUN = 2**32 - 2**16
_NO_QUESTION = events.WaitQuestion(None)


class SeatedSession(Session):
    seat: int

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
        slept: float = 0.0,
    ) -> None:
        """`saved` is what an earlier run saved after the root; None for a new match.

        Without a `comeback`, nothing can have been signed for this seat before.
        """
        seat = [player.key for player in root.roster].index(me.identity.key)
        self._author = Author(seat, me.random)
        super().__init__(
            root,
            me,
            outbox,
            now,
            seat=seat,
            view_of=self._author.view,
            is_resumed=saved is not None,
        )
        self.unix_time = now + slept
        self.comeback = comeback or Comeback(State.PLAYING)
        self._nonce = nonce
        self._signer = Signer(self.edition, me.identity, self.id, seat)
        self._voice = Voice(self._talk, self._asides, self.ledger, seat, self._signer, self.gossip)
        self._asking = Asking(self._requests, self.ledger, seat, self._signer, outbox)
        self._vigil = Vigil(self.comeback, self.ledger, seat, now)
        self._intentions = Intentions()
        self._run, self._beacons, self._beacon_at = 1, 0, -math.inf
        self._question = _NO_QUESTION
        self._stop_waiting = self._is_leaving = self._has_told_behind = self._needs_new_run = False
        self._unrevealed: list[DealState] = []
        self._confirmed: End | None = None
        self._ends_due = math.inf
        self._just_late: set[int] = set()
        """Whoever the last decision dropped for silence may be playing on another branch."""
        self._timing: Timing | None = None
        self._timing_at = now

        self.gossip.is_withholding = not self._vigil.may_sign
        if saved is not None:
            self._resume(saved, now)
        if secret := self._author.new_secret():
            self.gossip.save(secret)
        self._begin_run()

    @property
    def is_stopped(self) -> bool:
        return self.comeback.state is State.STOPPED

    def receive(self, link: int, message: MatchMessage) -> None:
        if not self.ended:
            self._vigil.inspect(message, (self._run, self._beacons))
        if self.is_stopped:
            if isinstance(message, Beacon) and message.run >= self._run:
                self.gossip.save(Run(message.run), durable=True)  # so that a restart takes over
            return
        super().receive(link, message)
        if self.ended:  # a straggler on another branch needs our word to see the fork
            self._stand()

    def link_down(self, link: int) -> None:
        had_it = self.gossip.knows(link)
        super().link_down(link)
        if had_it and not self.gossip.has_links:
            self._vigil.give(Input.LINKS_LOST)
            self.gossip.is_withholding = True

    def tick(self, now: float, slept: float = 0.0) -> None:
        self.unix_time = now + slept
        super().tick(now, slept)

    @property
    def _may_think(self) -> bool:
        """A player who comes back to an empty table must not lose on time while waiting."""
        is_cut_off = self.comeback.state is State.RECONNECTING
        return self._vigil.may_sign or (is_cut_off and self._intentions.is_empty)

    def step(self) -> bool:
        if self._heed_vigil():
            return True
        if self.ended or self.is_stopped:
            return False
        if self._advance() or self._keep_vigil() or self._stand() or self._reveal():
            return True
        now, may_sign, is_bot = self.timers.now, self._has_seat(), self._me.bot
        is_deserted = is_bot and self.timers.is_deserted
        if (
            self._voice.step(now, may_sign=may_sign, always_agrees=is_bot, is_deserted=is_deserted)
            or (may_sign and self._asking.step(now, always_agrees=is_bot))
            or (may_sign and self._sign())
            or self._say_what_was_held()
        ):
            return True
        if self._close_without_call() or self._confirm() or self._open_next_deal(now):
            return True
        gives_up = self._me.gives_up or self._has_left
        if (self._is_settled and not self._awaits_ends()) or (gives_up and self.timers.hopeless):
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
        self._voice.say(str(move), hand)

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
        if word in WORDS:
            self._asking.say(word, self.timers.now)
        else:
            self._voice.say(word)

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

    def save_timing(self) -> None:
        timing, self._timing_at = self.timers.timing(self._log.height), self.timers.now
        if timing is not None and timing != self._timing:
            self._timing = timing
            self._outbox.save(timing)

    def _after_catching_up(self, link: int) -> None:
        super()._after_catching_up(link)
        self._beacon_at = -math.inf

    def note_link_to(self, key: bytes) -> None:
        self._vigil.linked |= {
            seat for seat, each in enumerate(self.root.roster) if each.key == key
        }

    def _hear(self, beacon: Beacon) -> None:
        super()._hear(beacon)
        self._vigil.hear(beacon.signer)

    def _resume(self, saved: Iterable[Saved], now: float) -> None:
        for item in saved:
            self._restore(item, now)
        self._reveals.skip_all_but_last()
        self.gossip.take_fork_as_told()
        if self._timing is None:
            self._resume_timers(now)
        if elapsed := self.timers.thinking:
            situation = self._narrator.situation(self.ledger.state)
            self._outbox.emit(replace(situation, elapsed=elapsed))
        self._outbox.emit(events.Restored())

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

    def _apply(self, transition: Transition, now: float) -> None:
        self._asking.after(transition, now)
        super()._apply(transition, now)
        state, drop = transition.after, transition.drop
        self._stop_waiting = False
        self._intentions.enter(state.move_scope)
        if state.dealing is not None and state.dealing.deal.phase is Phase.OVER:
            self._intentions.cancel_turn()  # an aside has ended the deal
        self._just_late = {drop.seat} if drop and drop.cause is Cause.LATE else set()
        scored = state.scored
        if scored and scored is not transition.before.scored and self.seat in scored.seats:
            self._unrevealed.append(scored)
        if drop is not None:
            self._owe_seeds_of(state.abandoned)

    def _owe_seeds_of(self, abandoned: Iterable[Abandoned]) -> None:
        self._unrevealed += [d.dealing for d in abandoned if self.seat in d.stayers]

    def _reveal(self) -> bool:
        """A leave that nobody has called opens no seeds: the others may be playing on."""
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
        for height in sorted(log.disputed):
            if decision := log.rounds[height].decision:
                log.disputed.remove(height)
                if self.seat not in log.stands.get(height, ()):
                    stands.append(self._signer.stand(decision.head, decision.certificate))
        if stands:
            self.gossip.publish_stands(stands)
        return bool(stands)

    def _confirm(self) -> bool:
        """Sign the result, and again if a fork changes it before the session ends."""
        if not self.ledger.over:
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
        """Runs are numbered by the clock: the others would ignore an old journal's low number."""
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
        if round is None:
            return False
        if round.height < self._log.first_unsigned_height(self.seat) or self._vigil.is_catching_up:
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
        """A player who is there but does not move may be thinking, so only a person is asked."""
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
            if cited := self._requests.citable() or self._asides.citable(state):
                return Cite(cited)
            if not self._waits_for_answers and (move := self._intentions.take(view)):
                return self._author.make_move(context, dealing, move)
        self._ask_for_move()
        return None

    @property
    def _waits_for_answers(self) -> bool:
        """A person who moves means to play on. A bot must not, unless its time runs short."""
        clocks, timers = self.ledger.state.clocks, self.timers
        has_time = clocks is None or clocks.seconds_left(self.seat, timers.thinking) > _BOT_RESERVE
        return self._me.bot and has_time and self._asking.awaits_answers(timers.now)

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
        self._tell_absences()
        question = _NO_QUESTION
        if round and self._is_worth_asking and self._has_seat() and not round.said_by(self.seat):
            deals = self.ledger.state.abandoned_by(round.due)
            lead = next((deal.estimate.leads[round.due] for deal in deals), None)
            question = events.WaitQuestion(self._names[round.due], not self.timers.past_grace, lead)
        if question is not self._question and question != self._question:
            self._question, self._stop_waiting = question, False
            self._outbox.emit(question)
