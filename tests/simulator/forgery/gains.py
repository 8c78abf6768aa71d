"""What the forger may have at the end: what the evening gave them, or a gain with a known cause.

Each cause is worked out from the files with a plain ledger, and allows only its own amount.
"""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from skatnet.ledger.abandoned import charges
from skatnet.ledger.audit import ALL_HEIGHTS, Reading
from skatnet.ledger.evidence import Exhibit, judge
from skatnet.ledger.ledger import Cause
from skatnet.ledger.reveals import seeds_in
from skatnet.ledger.transcript import sealer, unseal
from skatnet.records.ranking import Ranking
from skatnet.records.summary import Summary, rated_results
from skatnet.wire.statements import Kind, Reveal

from .forger import Draft, decided_rounds, statements_in

ENDINGS = NO_GAIN, TRUE_END, TRUE_SEED, PLAYED_ON, LIMIT_A, LIMIT_B = (
    "no gain",
    "a true End gets it rated",
    "a true seed",
    "a friend plays on or leaves",
    "limit (a), an open log goes on",
    "limit (b), a scored deal counts",
)


class Lot(NamedTuple):
    place: int
    """The last, in a match that is unfinished."""
    money: int
    rating: float

    def covers(self, other):
        is_richer = other.money > self.money or other.rating > self.rating
        return other.place >= self.place and not is_richer


def rating_in(ranking, key):
    return next((career.rating for career in ranking.table if career.id == key), 0.0)


def place_in(summary, seat):
    return (
        summary.result.players[seat].place
        if summary.result.finished
        else len(summary.result.players)
    )


def _heads(ledger):
    return [round.decision.head for round in decided_rounds(ledger)]


def ledger_of(data):
    return Reading(unseal(data), ALL_HEIGHTS).ledger


class Gains:
    def __init__(self, seat, own_seeds, evening, others, said_later):
        """`evening` are the honest players' files of that night, and `others` all that followed."""
        self._seat, self._own_seeds, self._said_later = seat, own_seeds, said_later
        self._evening, self._files = evening, [*evening, *others]
        self._found = judge([Exhibit(unseal(d), sealer(d), ALL_HEIGHTS) for d in evening])[1]
        self.before = Summary.of(self._found.transcript, self._found.outcome)
        self._player = self.before.result.players[seat]

    @property
    def bookings(self):
        """Those of the evening, with every true seed that any file has."""
        return [charge.leads for charge in charges(self._found.outcome.abandoned, self._seeds)]

    def cause_of(self, lot, own_keys):
        """One of `ENDINGS`, or None if nothing allows that lot on a machine with these keys."""
        rating = rating_in(Ranking(rated_results([self.before], own_keys)), self._player.person.id)
        before = Lot(place_in(self.before, self._seat), self._player.lead, rating)
        return next((name for name, most in self._allowed(before) if most.covers(lot)), None)

    def _allowed(self, before):
        yield NO_GAIN, before
        before = before._replace(rating=max(before.rating, self._rating_if_rated(self.before)))
        yield TRUE_END, before
        outcome = self._found.outcome
        yield TRUE_SEED, before._replace(money=self._money(outcome.match, outcome.abandoned))
        for ledger in self._ledgers:
            if self._goes_on_from_an_open_log(ledger):
                yield from self._after_going_on(ledger, before)
        redealt = [d for d in outcome.abandoned if d.match.deal_number <= self.before.result.deals]
        for match in (ledger.state.match for ledger in self._ledgers):
            if len(match.rows) > self.before.result.deals:
                yield LIMIT_B, before._replace(money=self._money(match, redealt))

    def _goes_on_from_an_open_log(self, ledger):
        honest = self._ledgers[: len(self._evening)]
        logs, heads = list(map(_heads, honest)), _heads(ledger)
        return any(
            each.log.current is not None
            and heads[: len(log)] == log
            and not any(len(other) > len(log) and other[: len(log)] == log for other in logs)
            for each, log in zip(honest, logs, strict=True)
        )

    def _after_going_on(self, ledger, before):
        draft = Draft(ledger.state.root, decided_rounds(ledger))
        said = [*statements_in(draft.items), *self._leaves]
        is_helped = not self._said_later.isdisjoint(said)
        if is_helped and self._plays_on_after_leaving(said):
            return
        for leave in self._leaves:
            if draft.ledger.log.wants(leave):
                draft.ledger.log.add(leave)
        name = PLAYED_ON if is_helped else LIMIT_A
        outcome, state = draft.ledger.outcome(), draft.ledger.state
        money = self._money(outcome.match, outcome.abandoned)
        summary = Summary.of(replace(self._found.transcript, items=()), outcome)
        if not self._was_culprit:
            rating = max(before.rating, self._rating_if_rated(summary))
            yield name, Lot(place_in(summary, self._seat), money, rating)
        # To be named as a fork's culprit is one more way to leave.
        abandoned = *state.abandoned, *state.abandoned_by(self._seat)
        yield (
            name,
            Lot(len(summary.result.players), self._money(state.match, abandoned), before.rating),
        )

    def _plays_on_after_leaving(self, said):
        """That needs a friend who never saw the leave, and is no limit that we know."""
        tonight = statements_in(self._found.transcript.items)
        left = [s.height for s in tonight if (s.signer, s.kind) == (self._seat, Kind.LEAVE)]
        played = [s.height for s in said if s.signer == self._seat and s.kind is not Kind.LEAVE]
        return bool(left) and max(played, default=-1) >= min(left)

    def _money(self, match, abandoned):
        """The evening's deals, then that match's later ones, and these bookings."""
        rows = *self._found.outcome.match.rows, *match.rows[self.before.result.deals :]
        leads = *map(match.leads_in, rows), *(c.leads for c in charges(abandoned, self._seeds))
        return sum(each[self._seat] for each in leads)

    def _rating_if_rated(self, summary):
        return rating_in(
            Ranking([summary.result] if summary.ranked else []), self._player.person.id
        )

    @property
    def _was_culprit(self):
        return any(left.cause is Cause.FORK for left in self._found.left)

    @cached_property
    def _ledgers(self):
        return list(map(ledger_of, self._files))

    @cached_property
    def _items(self):
        return [item for data in self._files for item in unseal(data).items]

    @cached_property
    def _leaves(self):
        return [each for each in statements_in(self._items) if each.kind is Kind.LEAVE]

    @cached_property
    def _seeds(self):
        reveals = [each for each in self._items if isinstance(each, Reveal)]
        own = (each for seed in self._own_seeds for each in reveals if each.seed == seed)
        return seeds_in([*(each for each in reveals if each.signer != self._seat), *own])
