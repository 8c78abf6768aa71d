"""One match, and then one player's forgeries of its transcript."""

from skatnet.base.errors import Failure
from skatnet.store.summary import Summary
from skatnet.table.audit import audit

from ..world import World
from . import checks
from .forger import Forger
from .plan import plan_for


def simulate(seed, *, real_cryptography=False, trace=None):
    """Run one seed and return its world, with the `ending`. Raises `Violation`."""
    return Forgery(plan_for(seed), trace).perform(real_cryptography)


class Forgery(World):
    def __init__(self, plan, trace):
        super().__init__(plan, trace)
        self.seen = set()
        """What the forgeries that verify were made with."""

    def run(self):
        super().run()
        seats = range(self.plan.size) if self.plan.cheat is None else [self.plan.cheat]
        cheat = self.machines[self.chance.choice(seats)]
        honest = [each for each in self.machines if each is not cheat and each.session]
        ends = [each.last_end or each.session.snapshot() for each in honest]
        summaries = [Summary.of(end.transcript, audit(end.transcript).outcome) for end in ends]
        best, end = max(zip(summaries, ends, strict=True), key=lambda each: each[0].precedence)
        true_height = checks.last_height_signed_by_two(end.transcript.items)
        reached = (outcome for each in honest for outcome in self.witness.results[each.seat])
        results = set(map(checks.result_of, reached))
        source = max(
            honest, key=lambda each: (each.session.ledger.log.height, self.chance.random())
        )
        forger = Forger(cheat, source.session, self.witness.match_traffic, self.chance)

        verdicts = {checks.NONE}
        for deeds, transcript in forger.forgeries():
            try:
                outcome = audit(transcript).outcome
            except Failure as refusal:
                self.trace(deeds, "is refused:", refusal.remark.code.name)
                continue
            forged = Summary.of(forger.confirm(transcript, outcome), outcome)
            self.trace(deeds, forged.precedence, "against", best.precedence)
            self.seen.update(deeds[1:])
            checks.check_confirmation(forged, outcome, results, deeds)
            is_short = checks.last_height_signed_by_two(transcript.items) < true_height
            verdicts.add(
                checks.check_precedence(forged, best, cheat.seat, deeds, is_cut_short=is_short)
            )
        return max(verdicts, key=checks.VERDICTS.index)
