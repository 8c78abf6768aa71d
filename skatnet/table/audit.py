"""Checking a transcript offline, with the ledger that plays."""

from collections import Counter
from dataclasses import dataclass

from ..base.errors import Failure
from ..wire.statements import Certificate, Item, Kind, Reveal, Stand, Statement
from .codes import TranscriptFault
from .events import DealOpened, Left
from .ledger.ledger import Cause, Drop, Ledger, Outcome
from .ledger.signing import is_sound_roster, signatures_in
from .ledger.transcript import Transcript
from .seat.reveals import Reveals


@dataclass(frozen=True, slots=True)
class Audit:
    transcript: Transcript
    outcome: Outcome
    left: tuple[Left, ...]
    fingerprint: bytes | None
    _reveals: Reveals

    def open_deals(self) -> list[DealOpened]:
        """Check the seeds, and open each scored deal with them."""
        return self._reveals.open_pending(len(self.outcome.match.rows))


def audit(transcript: Transcript, *, checked_before: bool = False) -> Audit:
    """Raises `Failure` with the first fault and whose it is.

    `checked_before` is for a transcript under our own seal, which we checked as we played.
    """
    if not is_sound_roster(transcript.root.roster):
        raise Failure(TranscriptFault.UNSOUND_PLAYERS)
    auditor = _Auditor(transcript, checked_before)
    for item in transcript.items:
        auditor.take(item)
    return auditor.finish()


class _Auditor:
    def __init__(self, transcript: Transcript, checked_before: bool) -> None:
        self._transcript = transcript
        self._root = transcript.root
        self._seeds = sum(isinstance(item, Reveal) for item in transcript.items)
        self._certificates = Counter(
            item.height for item in transcript.items if isinstance(item, Certificate)
        )
        self._checked_before = checked_before
        self._ledger = Ledger(transcript.protocol, transcript.root)
        self._log = self._ledger.log
        self._reveals = Reveals()
        self._drops: list[Drop] = []

    def take(self, item: Item) -> None:
        for signed in signatures_in(item):
            if not (self._checked_before or self._ledger.state.is_authentic(signed)):
                raise Failure(
                    TranscriptFault.FORGED,
                    height=self._log.height,
                    player=self._name(signed.signer),
                )
        if isinstance(item, Reveal):
            self._reveals.add(item)
        elif isinstance(item, Statement):
            if self._log.wants(item):
                self._log.add(item)
        elif isinstance(item, Certificate):
            self._take_certificate(item)
        elif isinstance(item, Stand) and self._log.wants_stand(item):
            self._log.add_stand(item)

    def finish(self) -> Audit:
        self._require_no_invalid_decision()
        if self._seeds != len(self._reveals.of_scored_deals()):
            raise Failure(TranscriptFault.STRAY_SEED)
        outcome = self._ledger.outcome()
        drops = [*self._drops, *self._ledger.uncalled][: len(outcome.match.left)]
        left = [Left(self._name(d.seat), d.cause, d.detail, False, False) for d in drops]
        if fork := self._log.fork:
            culprit = Left(self._name(fork.culprit), Cause.FORK, None, False, False)
            place = outcome.match.left.index(fork.culprit)
            left[place : place + 1] = [culprit]
        fingerprint = self._ledger.state.fingerprint
        return Audit(self._transcript, outcome, tuple(left), fingerprint, self._reveals)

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
        if self._checked_before and first.kind is Kind.ENTRY and self._certificates[height] == 1:
            self._ledger.trust(first)
        if transition := self._ledger.advance(certificate):
            if drop := transition.drop:
                self._drops.append(drop)
            if transition.after.scored is not transition.before.scored:
                self._reveals.expect(transition.after, 0.0)

    def _require_no_invalid_decision(self) -> None:
        round = self._log.current
        if round is None or self._log.fork is not None:
            return
        for decision in round.decisions(self._log.leaves):
            if decision.entry is not None and (fault := self._ledger.fault_in(decision.entry)):
                raise Failure(
                    TranscriptFault.INVALID_DECISION,
                    height=round.height,
                    player=self._name(round.due),
                    fault=fault,
                )

    def _name(self, seat: int) -> str:
        return self._root.roster[seat].name if seat < len(self._root.roster) else "?"
