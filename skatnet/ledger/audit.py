"""Checking a transcript offline, with the ledger that plays."""

from collections import Counter
from dataclasses import dataclass

from ..base.errors import Failure
from ..wire.statements import Certificate, Item, Kind, Reveal, Stand, Statement
from .codes import TranscriptFault
from .ledger import Cause, Ledger, Left, Outcome
from .match_state import MatchState
from .reveals import DealOpened, open_deal, seeds_in
from .signing import fault_in_table, signatures_in
from .transcript import Transcript

ALL_HEIGHTS = 2**32


@dataclass(frozen=True, slots=True)
class Audit:
    transcript: Transcript
    outcome: Outcome
    left: tuple[Left, ...]
    fingerprint: bytes | None
    scored: tuple[MatchState, ...]
    """The state after each deal on the sheet."""

    def open_deals(self) -> list[DealOpened]:
        """Check the seeds, and open each scored deal with them."""
        seeds = seeds_in(self.transcript.items)
        return [open_deal(state, seeds) for state in self.scored]


def audit(transcript: Transcript, *, checked_before: bool = False) -> Audit:
    """Raises `Failure` with the first fault and whose it is.

    `checked_before` is for a transcript under our own seal, which we checked as we played.
    """
    root = transcript.root
    if fault := fault_in_table(root.settings, root.roster, root.context):
        raise Failure(fault)
    reading = Reading(transcript, ALL_HEIGHTS if checked_before else None)
    reading.require_sound_ending()
    return reading.conclusion()


class Reading:
    """A ledger that has been given a transcript's items, in their order."""

    def __init__(self, transcript: Transcript, checked_height: int | None) -> None:
        """With a `checked_height`, all signatures are known to hold, and the entries below it."""
        self.transcript = transcript
        self.ledger = Ledger(transcript.root)
        self._root = transcript.root
        self._log = self.ledger.log
        self._checked_height = checked_height
        self._certificates = Counter(
            item.height for item in transcript.items if isinstance(item, Certificate)
        )
        for item in transcript.items:
            self._take(item)

    def require_sound_ending(self) -> None:
        self._require_no_invalid_decision()
        ended, items = self.ledger.ended_deals, self.transcript.items
        placed = [n for n, seat in seeds_in(items) if n in ended and seat in ended[n].seats]
        if len(placed) != sum(isinstance(item, Reveal) for item in items):
            raise Failure(TranscriptFault.STRAY_SEED)

    def conclusion(self) -> Audit:
        ledger, outcome, fork = self.ledger, self.ledger.outcome(), self._log.fork
        charged = {each.leaver for each in outcome.abandoned}
        causes = {d.seat: (d.cause, d.detail) for d in (*ledger.drops, *ledger.uncalled)}
        causes |= {fork.culprit: (Cause.FORK, None)} if fork else {}
        left = tuple(
            Left(self._name(seat), *causes[seat], False, False, seat in charged)
            for seat in outcome.match.left
        )
        scored = tuple(ledger.scored[: len(outcome.match.rows)])
        return Audit(self.transcript, outcome, left, ledger.state.fingerprint, scored)

    def _take(self, item: Item) -> None:
        for signed in signatures_in(item) if self._checked_height is None else ():
            if not self.ledger.state.is_authentic(signed):
                raise Failure(
                    TranscriptFault.FORGED,
                    height=self._log.height,
                    player=self._name(signed.signer),
                )
        if isinstance(item, Statement):
            if self._log.wants(item):
                self._log.add(item)
        elif isinstance(item, Certificate):
            self._take_certificate(item)
        elif isinstance(item, Stand) and self._log.wants_stand(item):
            self._log.add_stand(item)

    def _take_certificate(self, certificate: Certificate) -> None:
        log, height = self._log, certificate.height
        if height >= len(log.rounds) or log.rounds[height].certified(certificate) is None:
            self._require_no_invalid_decision()
            raise Failure(TranscriptFault.GAP, height=min(height, log.height))
        if news := log.news_in(certificate):
            log.add_certificate(news)
        if height != log.height:
            return
        first = certificate.statements[0]
        # The two sides of a fork were stored unchecked.
        is_checked = height < (self._checked_height or 0) and self._certificates[height] == 1
        if is_checked and first.kind is Kind.ENTRY:
            self.ledger.trust(first)
        self.ledger.advance(certificate)

    def _require_no_invalid_decision(self) -> None:
        round = self._log.current
        if round is None or self._log.fork is not None:
            return
        for decision in round.decisions(self._log.leaves):
            if decision.entry is not None and (fault := self.ledger.fault_in(decision.entry)):
                raise Failure(
                    TranscriptFault.INVALID_DECISION,
                    height=round.height,
                    player=self._name(round.due),
                    fault=fault,
                )

    def _name(self, seat: int) -> str:
        return self._root.roster[seat].name if seat < len(self._root.roster) else "?"
