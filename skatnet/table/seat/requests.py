"""Asking to take a move back or to deal again, and the others' answers.

Consent is an aside for one height and one head. The due seat cites everyone's in an entry, so the
log only ever grows. Any other entry changes the head, and all consent given so far is then void.

No request stops a clock, and nobody has to answer one: playing on lets it lapse. What has been
refused is not shown again, and nor is what has failed three times in a deal. Each peer keeps that
count for itself. Two may differ, and then a request only lacks one consent.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from ...base.errors import Failure
from ...ledger.deal_state import InvalidEntry
from ...ledger.ledger import Ledger, Transition
from ...rules import Move
from ...wire.entries import Cite
from ...wire.statements import REDEAL, REFUSALS, UNDO, Aside
from .. import events
from ..codes import Alert, Denial
from ..outputs import Outbox
from .gossip import Gossip

MAX_FAILURES = 3


class Requests:
    def __init__(self, ledger: Ledger, gossip: Gossip, outbox: Outbox) -> None:
        self.open: dict[str, events.Request] = {}
        """By word, the oldest first."""
        self._ledger = ledger
        self._log = ledger.log
        self._gossip = gossip
        self._outbox = outbox
        self._names = [player.name for player in ledger.state.root.roster]
        self._held: dict[tuple[int, str, int], Aside] = {}
        """By height, word and signer."""
        self._refused: dict[tuple[str, int], int] = {}
        """The height at which each subject was refused, in this attempt."""
        self._failures = Counter[str]()
        self._ignored: set[str] = set()
        self._barred = events.Barred()

    @property
    def current(self) -> list[Aside]:
        """For a new link."""
        return list(self._held.values())

    def take(self, link: int, aside: Aside) -> None:
        """It may be a height early, if it has come by a quicker way. Raises `BadMessage`."""
        is_known = aside.word in (*REFUSALS, *REFUSALS.values()) and aside.hand is None
        is_timely = 0 <= aside.scope - self._log.height <= 1
        if is_known and is_timely and (aside.scope, aside.word, aside.signer) not in self._held:
            self._gossip.require_authentic([aside])
            self.publish(aside, link)

    def publish(self, aside: Aside, source: int | None = None) -> None:
        self._held.setdefault((aside.scope, aside.word, aside.signer), aside)
        self._gossip.flood(aside, source)
        self._review()

    def require_askable(self, word: str) -> None:
        """Raises `Failure` with the reason why this cannot be asked for now."""
        try:
            self._ledger.state.must_agree_to(word)
        except InvalidEntry as fault:
            raise Failure(fault.remark.code, **fault.remark.details) from None
        if bar := self._bar(word):
            raise Failure(bar)

    def citable(self) -> tuple[Aside, ...]:
        """What the due seat's next entry should cite; empty if there is nothing."""
        for word, request in self.open.items():
            if not request.awaited:
                seats = self._ledger.state.must_agree_to(word)
                return tuple(self._held[self._log.height, word, seat] for seat in seats)
        return ()

    def after(self, transition: Transition) -> None:
        before, after, entry = transition.before, transition.after, transition.entry
        is_granted = entry and isinstance(entry.action, Cite) and entry.action.asides[0].head
        # A bot moves at once, so its card may well have crossed the request.
        if self.open and not (is_granted or after.root.roster[transition.round.due].bot):
            self._failures.update(self.open.keys())
            self._outbox.emit(events.Notice(Alert.REQUEST_LAPSED))
        if after.attempts != before.attempts:
            self._refused, self._failures, self._ignored = {}, Counter(), set()
        if self._held or self._failures or self._barred.reasons:
            self._held = {at: each for at, each in self._held.items() if at[0] >= self._log.height}
            self._review()

    def _review(self) -> None:
        found = dict(self._requests())
        if found != self.open:
            self.open = found
            self._outbox.emit(events.Requests(tuple(found.values())))
        if (barred := events.Barred(tuple(self._bars()))) != self._barred:
            self._barred = barred
            self._outbox.emit(barred)

    def _bars(self) -> Iterator[tuple[str, Denial]]:
        for word in self._failures:
            with suppress(InvalidEntry):
                self._ledger.state.must_agree_to(word)
                if bar := self._bar(word):
                    yield word, bar

    def _requests(self) -> Iterator[tuple[str, events.Request]]:
        here = self._log.height, self._log.head
        said = [each for each in self._held.values() if (each.scope, each.head) == here]
        for word in dict.fromkeys(each.word for each in said if each.word in REFUSALS):
            try:
                needed = self._ledger.state.must_agree_to(word)
            except InvalidEntry:
                continue
            agreed = [each.signer for each in said if each.word == word and each.signer in needed]
            asker = UNDO.index(word) if word in UNDO else next(iter(agreed), None)
            if asker is None or asker not in agreed:
                continue
            against = [a.signer for a in said if a.word == REFUSALS[word] and a.signer in needed]
            if self._bar(word):
                self._tell_ignored(word, asker)
            elif against:
                self._note_refusal(word, against[0], asker)
            else:
                agreed.sort(key=lambda seat: seat != asker)
                awaited = tuple(self._names[seat] for seat in needed if seat not in agreed)
                names = tuple(self._names[seat] for seat in agreed)
                yield word, events.Request(word, self._move_of(word), names, awaited)

    def _note_refusal(self, word: str, seat: int, asker: int) -> None:
        self._refused[self._subject(word)] = self._log.height
        self._failures[word] += 1
        code = Alert.REQUEST_WITHDRAWN if seat == asker else Alert.REQUEST_REFUSED
        self._outbox.emit(events.Notice(code, player=self._names[seat]))

    def _tell_ignored(self, word: str, asker: int) -> None:
        is_new = self._refused.get(self._subject(word)) != self._log.height
        if is_new and word not in self._ignored:
            self._ignored.add(word)
            self._outbox.emit(events.Notice(Alert.REQUEST_REPEATED, player=self._names[asker]))

    def _bar(self, word: str) -> Denial | None:
        if self._subject(word) in self._refused:
            return Denial.REFUSED_ALREADY
        return Denial.ASKED_TOO_OFTEN if self._failures[word] >= MAX_FAILURES else None

    def _subject(self, word: str) -> tuple[str, int]:
        """Asking for the same move again is the same request, whatever has been played since."""
        return word, 0 if word == REDEAL else self._ledger.state.moves_that_stay(word)

    def _move_of(self, word: str) -> Move | None:
        dealing = self._ledger.state.dealing
        assert dealing is not None
        return None if word == REDEAL else dealing.deal.moves[self._subject(word)[1]][1]
