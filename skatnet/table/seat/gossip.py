"""Flooding: taking a match's messages from links, and passing on what is new.

Every peer sends each new statement to all its other links, so any chain of links will do and the
host has no special part. A new link first exchanges `Have` and gets what it lacks, in the log's
order, before it is flooded. Flooding it at once would send statements too far ahead to be held.

Our own statement is on the disk before it is sent. The other way round, a crash in between would
make us sign that height again, and an honest player would be dropped for signing twice.
"""

from collections import deque
from collections.abc import Iterable

from ...ledger.ledger import Ledger, Transition
from ...ledger.reveals import Reveals
from ...ledger.signing import Signed, signatures_in
from ...wire.saved import Branch, Saved
from ...wire.statements import (
    Aside,
    Beacon,
    Certificate,
    End,
    Have,
    Item,
    Kind,
    Reveal,
    Stand,
    Statement,
)
from ..codes import MessageFault
from ..outputs import BadMessage, Outbox

_ECHOES = 16


class Gossip:
    def __init__(self, ledger: Ledger, seat: int | None, reveals: Reveals, outbox: Outbox) -> None:
        self.is_withholding = False
        """Our undecided statements, until we know that no other copy of us has signed there."""
        self._withheld: list[Statement] = []
        self.passed_on: deque[bytes] = deque(maxlen=_ECHOES)
        """The last statements and seeds that we have flooded. We hold those for good, so a copy
        changes nothing. Where all are linked to all, every second message is such a copy."""
        self._seat = seat
        self._ledger = ledger
        self._log = ledger.log
        self._reveals = reveals
        self._outbox = outbox
        self._links: dict[int, bool] = {}
        """Whether each link has caught up. Only then is it flooded, to keep the log's order."""
        self._saving = seat is not None
        """A watcher has no journal of the match."""
        self._saved: set[Statement] = set()
        self._told_fork = self._log.fork
        self._height_foretold = 0

    def link_up(self, link: int) -> None:
        if link not in self._links:
            self._links[link] = False
            self._say_where_we_are(link)

    def link_down(self, link: int) -> None:
        self._links.pop(link, None)

    def stop_saving(self) -> None:
        """The journal now belongs to the next match; stragglers are still served."""
        self._saving = False

    def take_fork_as_told(self) -> None:
        """A fork that comes from the journal was saved and passed on in an earlier run."""
        self._told_fork = self._log.fork

    def knows(self, link: int) -> bool:
        return link in self._links

    @property
    def silent_links(self) -> list[int]:
        """Those whose other end has not said that it has this match."""
        return [link for link, caught_up in self._links.items() if not caught_up]

    @property
    def has_links(self) -> bool:
        return bool(self._links)

    @property
    def _undecided(self) -> list[Statement]:
        log = self._log
        said = log.current.said if log.current else ()
        return [each for each in (*said, *log.leaves.values()) if each.signer == self._seat]

    def flood(self, message: Item | Beacon | Aside | Have, source: int | None = None) -> None:
        links = [link for link, caught_up in self._links.items() if caught_up and link != source]
        data = self._outbox.send(links, message)
        is_in_round = isinstance(message, Statement) and message.kind is not Kind.LEAVE
        if is_in_round or isinstance(message, Reveal):
            self.passed_on.append(data)

    def send_withheld(self) -> None:
        withheld, self._withheld = self._withheld, []
        for statement in withheld:
            self.flood(statement)

    def publish(self, statement: Statement) -> None:
        """Save our own statement, and only then send it: a crash must not make us sign twice."""
        if statement.kind is Kind.ACK:
            # With only the ack on disk, we could neither apply the entry nor say late.
            self.save(self._log.rounds[statement.height].entries[0])
        self.save(statement, durable=True)
        self._log.add(statement)
        self.flood(statement)

    def catch_up(self, link: int, have: Have) -> bool:
        """Send what the other end lacks, once for each link. Returns whether it did."""
        if have.height > max(self._log.height, self._height_foretold):
            # An old copy behind us must not sign while those decisions arrive one by one.
            self._height_foretold = have.height
            self.flood(have, link)
        if self._links[link]:
            return False
        self._links[link] = True
        # Our first report may have arrived before it had the match.
        self._say_where_we_are(link)
        log, start = self._log, have.height
        if start <= log.height:
            ours = log.rounds[start].parent if start < len(log.rounds) else log.head
            start = start if ours == have.head else 0  # it will find the fork in the whole log
        messages: list[Item] = [*log.history(start, log.height)]
        messages += [
            r.decision.certificate for r in log.rounds[:start] if r.decision and r.contested
        ]
        messages += log.current.said if log.current else ()
        messages += [each for pair in log.double_signed.values() for each in pair]
        messages += [*log.leaves.values(), *(log.fork.proof if log.fork else ())]
        messages += [stand for stands in log.stands.values() for stand in stands.values()]
        seeds = self._reveals.of(self._ledger.ended_deals.values())
        withheld = self._undecided if self.is_withholding else []
        self._withheld += [each for each in withheld if each not in self._withheld]
        messages = [each for each in messages if each not in withheld]
        for message in (*messages, *seeds, *self._ledger.ends):
            self._outbox.send([link], message)
        return True

    def take_statement(self, link: int, statement: Statement) -> None:
        if not self._log.wants(statement):
            return
        self.require_authentic([statement])
        if self._log.add(statement):
            self.flood(statement, link)
            if statement.kind is not Kind.LEAVE:
                self._settle_contest(statement.height)
            self._keep_evidence()

    def take_certificate(self, link: int, certificate: Certificate) -> None:
        news = self._log.news_in(certificate)
        if news is None:
            for statement in certificate.statements:
                self.take_statement(link, statement)
            return
        self.require_authentic(news.statements)
        self._log.add_certificate(news)
        self.flood(news, link)
        self._keep_evidence()

    def take_stand(self, link: int, stand: Stand) -> None:
        if self._log.wants_stand(stand):
            self.require_authentic(signatures_in(stand))
            self._log.add_stand(stand)
            self.flood(stand, link)
            self._keep_evidence()

    def publish_stands(self, stands: list[Stand]) -> None:
        """All are saved before any is sent, so that they cost one sync and not one each."""
        for stand in stands:
            self.save(stand, durable=True)
        for stand in stands:
            if self._log.wants_stand(stand):  # an earlier one may have completed a fork
                self._log.add_stand(stand)
                self.flood(stand)
        self._keep_evidence()

    def take_end(self, link: int, end: End) -> None:
        if self._ledger.wants_end(end):
            self.require_authentic([end])
            self.publish_end(end, link)

    def publish_end(self, end: End, source: int | None = None) -> None:
        """If a crash lost our own, it would come back as proof that our journal is an old copy."""
        self._ledger.ends.append(end)
        self.save(end, durable=source is None)
        self.flood(end, source)

    def take_reveal(self, link: int, reveal: Reveal) -> None:
        too_early = reveal.attempt > self._ledger.state.attempts + 1
        if not too_early and not self._reveals.has(reveal.attempt, reveal.signer):
            self.require_authentic([reveal])
            self.publish_reveal(reveal, link)

    def publish_reveal(self, reveal: Reveal, source: int | None = None) -> None:
        self._reveals.add(reveal)
        self.save(reveal)
        self.flood(reveal, source)

    def after(self, transition: Transition) -> None:
        if transition.entry is None:
            for entry in transition.round.entries:
                self.save(entry)
        self.save(transition.decision.certificate)
        for statement in transition.decision.certificate.statements:
            if statement in self._withheld:  # the others lack just this to decide as well
                self._withheld.remove(statement)
                self.flood(statement)
        self._settle_contest(transition.round.height)
        for statement in transition.waited:
            self.flood(statement)
        self._keep_evidence()

    def require_authentic(self, signed: Iterable[Signed]) -> None:
        if not all(map(self._ledger.state.is_authentic, signed)):
            raise BadMessage(MessageFault.FALSE_SIGNATURE)

    def save(self, item: Saved, *, durable: bool = False) -> None:
        if self._saving:
            self._outbox.save(item, durable=durable)

    def _say_where_we_are(self, link: int) -> None:
        self._outbox.send([link], Have(self._ledger.state.id, self._log.height, self._log.head))

    def _settle_contest(self, height: int) -> None:
        """A peer may have refused a double signer's third statement, but not a certificate."""
        round = self._log.rounds[height]
        if round.decision is not None and round.contested:
            self.flood(round.decision.certificate)

    def _keep_evidence(self) -> None:
        log = self._log
        pairs = (each for pair in log.double_signed.values() for each in pair)
        for statement in (*pairs, *log.leaves.values()):
            if statement not in self._saved:
                self._saved.add(statement)
                self.save(statement)
        if log.fork is not None and log.fork is not self._told_fork:
            self._told_fork = log.fork
            for side in log.fork.proof:
                self.save(side if isinstance(side, Stand) else Branch(side), durable=True)
                self.flood(side)
