"""Simpler rules for what is said out of turn, which fail."""

from dataclasses import replace

from skatnet.ledger.match_state import MatchState
from skatnet.table.seat.asides import Asides
from skatnet.table.seat.timers import Timers
from skatnet.table.seat.voice import Voice
from skatnet.wire.statements import RESUME

from ..variants import wrap


def the_end_of_a_break_is_said_only_once(patch):
    patch.setattr(Asides, "current", property(lambda self: list(self._held.values())))


def timers_run_in_a_break(patch):
    @wrap(patch, Timers, "tick")
    def _(original, timers, now, **facts):
        original(timers, now, **facts | {"paused": False})


def one_wish_is_enough(patch):
    patch.setattr(Asides, "all_wish", lambda self, word, state: bool(self.wishing(word, state)))


def a_leaver_may_resume(patch):
    @wrap(patch, Asides, "wants")
    def _(original, asides, aside, state, height):
        if aside.word == RESUME:
            aside = replace(aside, signer=state.match.seated[0])
        return original(asides, aside, state, height)


def a_resume_needs_no_pause(patch):
    @wrap(patch, Asides, "wants")
    def _(original, asides, aside, state, height):
        if aside.word == RESUME and aside.scope >= asides.break_number:
            asides.break_number = aside.scope + 1
            return False
        return original(asides, aside, state, height)


def nobody_signs_a_leavers_resume_again(patch):
    patch.setattr(Voice, "_go_on_without_leavers", lambda voice: None)


def a_wish_to_finish_lasts_the_cycle(patch):
    patch.setattr(MatchState, "finish_scope", property(lambda state: state.match.cycle))


def anyone_concedes_at_any_time(patch):
    patch.setattr(MatchState, "is_too_early_for", lambda state, move: False)
