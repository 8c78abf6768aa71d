"""Simpler rules that look plausible and fail. Each patches the core to follow one of them."""

import math
from dataclasses import replace

from skatnet.ledger import log, match_state
from skatnet.ledger.ledger import Ledger
from skatnet.ledger.match_state import MatchState
from skatnet.ledger.round import Decision, Round
from skatnet.ledger.signing import head_after_entry
from skatnet.table.seat import timers
from skatnet.table.seat.gossip import Gossip
from skatnet.table.seat.requests import Requests
from skatnet.table.seat.seated import SeatedSession
from skatnet.table.seat.timers import SLACK, Timers
from skatnet.wire.saved import Run
from skatnet.wire.statements import REDEAL, Aside, Certificate, Kind

from .plan import GRACE


def wrap(patch, owner, name):
    """The decorated function replaces the method, and is handed the original first."""
    original = getattr(owner, name)

    def install(new):
        patch.setattr(owner, name, lambda *args, **named: new(original, *args, **named))

    return install


def _rests(state, seat):
    return state.dealing is not None and seat not in state.dealing.seats


def resting_dealer_has_no_vote(patch):
    @wrap(patch, Ledger, "_open_round")
    def _(original, ledger):
        waited = original(ledger)
        if (round := ledger.log.current) and ledger.state.dealing:
            round.seated = tuple(sorted(ledger.state.dealing.seats))
        return waited

    @wrap(patch, SeatedSession, "_vote")
    def _(original, session, round):
        return session.seat in round.voters and original(session, round)

    @wrap(patch, Timers, "hears")
    def _(original, timers, seat):
        return _rests(timers._state, seat) or original(timers, seat)


def leave_has_no_height(patch):
    """Then it cannot stand for an ack: nobody knows what else its signer said before it."""

    @wrap(patch, Round, "decisions")
    def _(original, round, leaves):
        of_due = {
            seat: replace(each, height=0) for seat, each in leaves.items() if seat == round.due
        }
        return original(round, of_due)[:1]


def leave_counts_as_late(patch):
    @wrap(patch, Round, "decisions")
    def _(original, round, leaves):
        gone = [each for each in leaves.values() if each.height <= round.height]
        late = {each.signer: each for each in round.said if each.kind is Kind.LATE}
        late |= {each.signer: each for each in gone}
        if all(seat in late for seat in round.voters):
            return [round._drop(tuple(late[seat] for seat in round.voters))]
        return original(round, leaves)


def doubtful_time_gets_no_ack(patch):
    @wrap(patch, SeatedSession, "_vote")
    def _(original, session, round):
        if round.entries and session.ledger.fault_in(round.entries[0]) is None:
            stated = session.edition.decode_entry(round.entries[0].body).spent_ms / 1000
            if session.timers.thinking > stated + timers.ALLOWANCE:
                late = session._signer.statement(round.height, round.parent, Kind.LATE)
                session.gossip.publish(late)
                return True
        return original(session, round)


def timers_always_run(patch):
    patch.setattr(Timers, "hears", lambda timers, seat: True)


def timers_jump_after_a_sleep(patch):
    patch.setattr(timers, "LONGEST_TICK", math.inf)


def beacon_counter_restarts(patch):
    @wrap(patch, SeatedSession, "_restore")
    def _(original, session, record, now):
        if not isinstance(record, Run):
            original(session, record, now)


def send_before_fsync(patch):
    def publish(gossip, statement):
        gossip._log.add(statement)
        gossip.flood(statement)
        gossip.save(statement, durable=True)

    patch.setattr(Gossip, "publish", publish)


def budget_follows_stated_time(patch):
    @wrap(patch, Timers, "next_height")
    def _(original, timers, state, **named):
        original(timers, state, **named)
        if state.clocks:
            timers._budgets = timers._clocks_plus(timers._grace)
            timers._heard_budgets = timers._clocks_plus(SLACK)


def fork_goes_back_to_its_height(patch):
    def sheet_after(ledger, fork):
        return ledger._matches[fork.height].cheated_by(fork.culprit)

    patch.setattr(Ledger, "_sheet_after", sheet_after)


def second_decision_is_ignored(patch):
    patch.setattr(SeatedSession, "_stand", lambda session: False)


def culprits_stand_counts(patch):
    @wrap(patch, log.Log, "add_stand")
    def _(original, self, stand):
        original(self, stand)
        round = self.rounds[stand.certificate.height]
        for other in self.stands[round.height].values():
            if other.head != stand.head:
                sides = other.certificate, stand.certificate
                culprit = log.culprit_of(round, *sides)
                self.fork = log.Fork(round.height, culprit, sides, (other, stand))


def one_leave_is_an_ack(patch):
    """Though two lates and that leave drop the due seat."""

    @wrap(patch, Round, "decisions")
    def _(original, round, leaves):
        found = original(round, leaves)
        gone = [each for seat, each in round.covering(leaves).items() if seat != round.due]
        if gone and round.entries and not any(each.entry for each in found):
            entry = round.entries[0]
            certificate = Certificate(round.height, (entry, gone[0]))
            found.insert(0, Decision(head_after_entry(round.edition, entry), entry, certificate))
        return found


def leave_needs_its_call(patch):
    patch.setattr(Ledger, "_after_uncalled_leaves", lambda ledger: (ledger.state, []))


def leaver_must_be_heard(patch):
    @wrap(patch, Timers, "tick")
    def _(original, timers, now, **named):
        original(timers, now, **named | {"excused": ()})


def ends_are_not_awaited(patch):
    patch.setattr(SeatedSession, "_awaits_ends", lambda session: False)


def timing_is_not_journalled(patch):
    patch.setattr(SeatedSession, "save_timing", lambda session: None)


def a_heard_seat_has_the_grace(patch):
    patch.setattr(timers, "SLACK", GRACE)


def nobody_is_asked_about_a_heard_seat(patch):
    patch.setattr(Timers, "is_stalling", False)


def programs_drop_a_heard_seat(patch):
    @wrap(patch, SeatedSession, "_has_waited_enough")
    def _(original, session):
        return original(session) or session.timers.is_stalling


def leaving_is_free(patch):
    patch.setattr(MatchState, "abandoned_by", lambda state, seat: ())


def seeds_go_out_on_a_leave(patch):
    @wrap(patch, SeatedSession, "_reveal")
    def _(original, session):
        session._owe_seeds_of(session.ledger.outcome().abandoned)
        return original(session)


def the_earliest_join_dates_the_match(patch):
    patch.setattr(match_state, "median_low", min)


def two_of_three_are_enough(patch):
    @wrap(patch, MatchState, "_check_consent")
    def _(original, state, asides, height, head):
        given = {each.signer: each for each in asides}
        needed = state.must_agree_to(asides[0].word)
        if len(given) == len(needed) - 1:
            asides = [given.get(seat) or replace(asides[0], signer=seat) for seat in needed]
        original(state, asides, height, head)


def consent_lasts(patch):
    @wrap(patch, MatchState, "_check_consent")
    def _(original, state, asides, height, head):
        original(state, asides, asides[0].scope, asides[0].head)


def the_writer_vouches_for_consent(patch):
    @wrap(patch, MatchState, "is_authentic")
    def _(original, state, signed):
        return isinstance(signed, Aside) or original(state, signed)


def those_who_rest_are_never_asked(patch):
    @wrap(patch, MatchState, "must_agree_to")
    def _(original, state, word):
        return [seat for seat in original(state, word) if not _rests(state, seat)]


def only_the_last_move_goes_back(patch):
    @wrap(patch, match_state, "moves_that_stay")
    def _(original, deal, position):
        original(deal, position)
        return len(deal.moves) - 1


def a_new_deal_passes_the_deal_on(patch):
    @wrap(patch, MatchState, "_after_agreement")
    def _(original, state, word):
        if word == REDEAL:
            dealer, *coming = state.match.dealers
            state = replace(state, match=replace(state.match, dealers=(*coming, dealer)))
        return original(state, word)


def a_cite_gives_the_free_seconds_again(patch):
    patch.setattr(Timers, "_free_seconds_kept", lambda timers, after, due: 0.0)


def every_request_is_shown(patch):
    patch.setattr(Requests, "_bar", lambda requests, word: None)
