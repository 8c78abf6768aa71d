"""One result from all the transcripts of a match, in whatever order they have come.

Any player can seal a file that is cut short, lacks evidence, or ends in a leave of their own. So no
file is believed alone. One log is taken: that with the most scored deals, then the most decisions
that two players have signed. One is enough, because a deal needs two honest players, and they sign
one branch. The evidence, ends and true seeds of all the files are added, and it is read again.

Adding a file can therefore name a culprit or make a deal dearer for them, but never takes a scored
deal away.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..crypto.reveal import true_seed
from ..rules.abandoned import Charge
from ..wire.codec import encode
from ..wire.statements import Certificate, End, Item, Kind, Reveal, Stand, Statement
from .abandoned import Abandoned, Seeds, charges
from .audit import ALL_HEIGHTS, Audit, Reading
from .ledger import Reason
from .log import Fork, Log, culprit_of
from .reveals import seeds_in
from .round import Decision
from .signing import body_digest
from .transcript import Transcript


@dataclass(frozen=True)
class Exhibit:
    """A transcript that has passed its audit."""

    transcript: Transcript
    sealer: bytes
    height: int
    """How many decisions the audit applied. Those need no second check."""

    @cached_property
    def facts(self) -> set[bytes]:
        return facts_in(self.transcript, self.height)


def facts_in(transcript: Transcript, height: int) -> set[bytes]:
    """What a file shows, apart from whose acks it has. `height` is as in an `Exhibit`."""
    edition, facts = transcript.edition, set[bytes]()
    certificates = Counter(i.height for i in transcript.items if isinstance(i, Certificate))

    def words(s: Statement) -> tuple[object, ...]:
        if s.kind is Kind.ACK:
            return (s.body,)
        return s.signer, s.height, s.parent, s.kind, body_digest(edition, s.body)

    for item in transcript.items:
        match item:
            case Statement():
                facts.add(encode(("said", item.signer, *words(item))))
            case Certificate():
                is_applied = item.height < height and certificates[item.height] == 1
                facts |= {encode((item.height, is_applied, *words(s))) for s in item.statements}
            case Stand():
                facts.add(encode(("stand", item.signer, item.head)))
            case End():
                facts.add(encode(("end", item.signer, item.head, item.result)))
            case Reveal():
                facts.add(encode(("seed", item.signer, item.attempt, item.seed)))
    return facts


class _ReadExhibit:
    def __init__(self, exhibit: Exhibit) -> None:
        self.items = exhibit.transcript.items
        self.reading = Reading(exhibit.transcript, exhibit.height)
        self.ledger = self.reading.ledger
        self.sealer = [p.key for p in exhibit.transcript.root.roster].index(exhibit.sealer)
        self.decisions = [round.decision for round in self.ledger.log.rounds if round.decision]
        self.heads = [decision.head for decision in self.decisions]

    def parts_from(self, other: "_ReadExhibit") -> int | None:
        """The first height at which the two logs differ."""
        pairs = enumerate(zip(self.heads, other.heads, strict=False))
        return next((height for height, (ours, theirs) in pairs if ours != theirs), None)

    def stops_short_of(self, other: "_ReadExhibit") -> bool:
        return len(self.heads) < len(other.heads) and self.parts_from(other) is None

    def who_applied(self, height: int) -> set[int]:
        """Those whom this file shows to have taken its decision at that height."""
        later = (s for each in self.decisions[height + 1 :] for s in each.certificate.statements)
        heads = set(self.heads[height:])
        return {
            self.sealer,
            *(statement.signer for statement in later if statement.kind is not Kind.LEAVE),
            *(end.signer for end in self.items if isinstance(end, End) and end.head in heads),
        }


def judge(exhibits: Sequence[Exhibit]) -> tuple[int, Audit]:
    """For files of one match: which of them has the log that counts, and what all show together."""
    files = given = [_ReadExhibit(exhibit) for exhibit in exhibits]
    are_merged = exhibits[0].transcript.edition.has_stands
    if are_merged:
        # No link carries a file from before the last join, so it must not make one reader differ.
        files = [file for file in given if file.ledger.state.all_joined] or given
    if len(files) == 1 or not are_merged:
        best = max(files, key=_merit_when_judged_alone)
        return given.index(best), best.reading.conclusion()

    best = _with_the_log_that_counts(files)
    items = (*_log_with_evidence(best, files), *_true_seeds(files))
    merged = Reading(replace(exhibits[0].transcript, items=items), ALL_HEIGHTS)
    log = merged.ledger.log
    branches = sorted((f for f in files if f.parts_from(best) is not None), key=lambda f: f.heads)
    forks = [log.fork, *(_fork_between(log, best, branch) for branch in branches)]
    fork = log.fork = min(filter(None, forks), key=lambda f: (f.height, f.culprit), default=None)

    found, others = merged.conclusion(), []
    for branch in branches:
        if fork is not None and fork.height < len(branch.heads):
            branch.ledger.log.fork = fork
            others.append(branch.reading.conclusion())
            found = _worse_for(fork.culprit, found, others[-1])
    if fork is not None and merged.ledger.edition.books_abandoned_deals:
        surcharges = tuple(_surcharges(fork.culprit, found, others))
        found = replace(found, outcome=replace(found.outcome, surcharges=surcharges))
    heads = {found.transcript.id, *(head for file in files for head in file.heads)}
    last_seated = {h: s for f in files for h, s in f.ledger.outcome().last_seated.items()}
    outcome = replace(found.outcome, heads=tuple(sorted(heads)), last_seated=last_seated)
    return given.index(best), replace(found, outcome=outcome)


def _with_the_log_that_counts(files: list[_ReadExhibit]) -> _ReadExhibit:
    """Of several with that log, the one that tells a reader the most by itself."""
    agreed = {each.head for file in files for each in file.decisions if each.is_agreed}

    def merit(file: _ReadExhibit) -> tuple[object, ...]:
        deals, head = len(file.ledger.scored), file.ledger.log.head
        own = sum(each.is_agreed for each in file.decisions)
        evidence = sum(isinstance(item, Statement | Stand) for item in file.items)
        rest = own, evidence, len(file.items), file.sealer
        return deals, len(agreed.intersection(file.heads)), head, *rest

    # A log that another goes on from is only cut short, whatever votes it has been given since.
    whole = [file for file in files if not any(map(file.stops_short_of, files))]
    return max(whole, key=merit)


def _log_with_evidence(best: _ReadExhibit, files: list[_ReadExhibit]) -> Iterator[Item]:
    """In an order that depends on no file's. Leaves come late, so that they change no cause."""
    items = {item for file in files for item in file.items if not isinstance(item, Certificate)}
    on_the_log = set(best.heads)
    certificates: dict[bytes, list[Decision]] = defaultdict(list)
    for decision in (each for file in files for each in file.decisions):
        certificates[decision.head].append(decision)
        for statement in decision.certificate.statements:
            if statement.kind is Kind.LEAVE or decision.head not in on_the_log:
                items.add(statement)
    ordered = sorted(items, key=encode)
    said: dict[int, list[Statement]] = defaultdict(list)
    leaves = [item for item in ordered if isinstance(item, Statement) and item.kind is Kind.LEAVE]
    for item in ordered:
        if isinstance(item, Statement) and item.kind is not Kind.LEAVE:
            said[item.height].append(item)

    for height, head in enumerate(best.heads):
        yield from said[height]
        # Lates before a leave: whoever was dropped cannot say afterwards that they had left.
        yield max(
            certificates[head], key=lambda d: (d.is_agreed, encode(d.certificate))
        ).certificate
    yield from said[len(best.heads)]
    yield from sorted(leaves, key=lambda leave: leave.height)
    stands = (item for item in ordered if isinstance(item, Stand))
    yield from sorted(stands, key=lambda stand: stand.certificate.height)
    yield from (item for item in ordered if isinstance(item, End))


def _true_seeds(files: list[_ReadExhibit]) -> Iterator[Reveal]:
    """One for each player and deal. A false one is kept only in want of a true one."""
    sent: dict[tuple[int, int], dict[Reveal, _ReadExhibit]] = defaultdict(dict)
    for file in files:
        for item in file.items:
            if isinstance(item, Reveal):
                sent[item.attempt, item.signer][item] = file

    def is_true(reveal: Reveal, file: _ReadExhibit) -> bool:
        deal = file.ledger.ended_deals[reveal.attempt]
        return true_seed(deal.deck, deal.seats.index(reveal.signer), reveal.seed) is not None

    for place in sorted(sent):
        reveals = sent[place]
        choice = sorted(reveals, key=encode)
        if len({reveal.seed for reveal in choice}) > 1:
            choice = [each for each in choice if is_true(each, reveals[each])] or choice
        yield choice[0]


def _fork_between(log: Log, best: _ReadExhibit, branch: _ReadExhibit) -> Fork | None:
    """As stands would show it, had the two sides met. A branch of the culprit's alone is none."""
    height = branch.parts_from(best)
    assert height is not None
    round = log.rounds[height]
    assert round.decision is not None
    sides = round.decision.certificate, branch.decisions[height].certificate
    culprit = culprit_of(round, *sides)
    return Fork(height, culprit, sides) if branch.who_applied(height) - {culprit} else None


def _worse_for(culprit: int, found: Audit, branch: Audit) -> Audit:
    """Where the branch has scored or left a deal differently, take what costs the culprit more."""
    match, scored = found.outcome.match, list(found.scored)
    rows = list(match.rows)
    for index, (row, theirs) in enumerate(zip(rows, branch.outcome.match.rows, strict=False)):
        if match.leads_in(theirs)[culprit] < match.leads_in(row)[culprit]:
            rows[index], scored[index] = theirs, branch.scored[index]

    abandoned = found.outcome.abandoned
    if len(branch.outcome.match.rows) == len(rows):
        seeds = seeds_in(found.transcript.items)
        choices = abandoned, branch.outcome.abandoned
        abandoned = min(choices, key=lambda deals: _lead_of(culprit, deals, seeds))
    outcome = replace(found.outcome, match=match.with_rows(rows), abandoned=abandoned)
    return replace(found, outcome=outcome, scored=tuple(scored))


def _surcharges(culprit: int, found: Audit, branches: list[Audit]) -> Iterator[Charge]:
    """A scored deal counts for everyone. But the culprit must not gain by having it scored on one
    branch and abandoned on another, and so pays the others at that deal the difference."""
    seeds = seeds_in(found.transcript.items)

    def lead_in(audit: Audit, number: int) -> int:
        match = audit.outcome.match
        left = tuple(each for each in audit.outcome.abandoned if each.match.deal_number == number)
        scored = sum(match.leads_in(row)[culprit] for row in match.rows[number - 1 : number])
        return scored + _lead_of(culprit, left, seeds)

    for row in found.outcome.match.rows:
        reached = [each for each in branches if each.outcome.match.deal_number >= row.number]
        worst = min(lead_in(each, row.number) for each in (found, *reached))
        if gain := lead_in(found, row.number) - worst:
            leads, nothing = [0] * len(row.totals), (0,) * len(row.totals)
            payees = [seat for seat in row.seated if seat != culprit]
            for place, seat in enumerate(payees):
                leads[seat] = gain // len(payees) + (place < gain % len(payees))
            leads[culprit] = -gain
            who = culprit, row.players, row.seated, row.declarer
            yield Charge(row.number, *who, None, nothing, nothing, tuple(leads))


def _lead_of(seat: int, deals: tuple[Abandoned, ...], seeds: Seeds) -> int:
    return sum(charge.leads[seat] for charge in charges(deals, seeds))


def _merit_when_judged_alone(file: _ReadExhibit) -> tuple[object, ...]:
    """Without stands, adding one file's leave to another would rewrite its forfeits.

    What no one player can make up comes first. Alone, one can only cut a log short, and add a
    leave, a late or a fork.
    """
    outcome, log = file.ledger.outcome(), file.ledger.log
    match, is_finished = outcome.match, outcome.reason is not Reason.UNFINISHED
    agreed = sum(each.is_agreed for each in file.decisions)
    ending: tuple[object, ...] = ()
    if is_finished:
        # Or a leaver could put an ack in the place of the leave, and undo the forfeit.
        unacked = (each.entry for each in file.decisions if each.entry and not each.is_agreed)
        agreed += sum(entry.signer not in match.left for entry in unacked)
        ending = outcome.head, match.places
    heights = {item.height for item in file.items if isinstance(item, Certificate)}
    length = len(heights) + len(seeds_in(file.items))
    is_complete = outcome.reason is Reason.COMPLETE
    return agreed, is_finished, is_complete, log.fork is None, len(match.rows), ending, length
