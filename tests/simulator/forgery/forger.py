"""One player who has all of a match's traffic, and no key but their own."""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import NamedTuple

from skatnet.base.errors import Failure
from skatnet.ledger.audit import ALL_HEIGHTS, Reading
from skatnet.ledger.ledger import Ledger
from skatnet.ledger.signing import NO_PARENT, Signer, head_after_entry, stub_of
from skatnet.ledger.transcript import Transcript, seal
from skatnet.table.seat.author import Author
from skatnet.wire.codec import encode
from skatnet.wire.entries import Call, Cite, Entry
from skatnet.wire.statements import (
    REFUSALS,
    Aside,
    Certificate,
    End,
    Kind,
    Reveal,
    Stand,
    Statement,
)

from ..doubles import decode
from ..machine import KEEN, scripted_move


class File(NamedTuple):
    data: bytes
    deeds: tuple
    """How it was made."""


def decided_rounds(ledger):
    return ledger.log.rounds[: ledger.log.height]


def statements_in(items):
    for item in items:
        if isinstance(item, Statement):
            yield item
        elif isinstance(item, Certificate | Stand):
            yield from (item.certificate if isinstance(item, Stand) else item).statements


class Draft:
    """A log that is cut at some height, and what has been added since."""

    def __init__(self, root, rounds):
        self.ledger, self.items, self.deeds = Ledger(root), [], [f"at {len(rounds)}"]
        for round in rounds:
            if entry := round.decision.entry:
                self.ledger.trust(entry)
            self.decide(round.decision)

    def decide(self, decision):
        self.items.append(decision.certificate)
        return self.ledger.advance(decision.certificate)

    def add(self, deed, items):
        if items := list(items):
            self.deeds.append(deed)
            self.items += items


class Forger:
    def __init__(self, machine, seeds, ledgers, traffic, chance):
        """`ledgers` have the logs to be cut, which the traffic holds too."""
        self.seat, self._identity, self._chance = machine.seat, machine.me.identity, chance
        self._seeds, self._logs = seeds, list(map(decided_rounds, ledgers))
        self._root, self._edition = ledgers[0].state.root, ledgers[0].edition
        self._signer = Signer(self._edition, self._identity, ledgers[0].state.id, self.seat)
        messages = list(map(decode, traffic))
        said = [each for each in dict.fromkeys(statements_in(messages)) if each.signer != self.seat]
        self._said = [each for each in said if each.kind is not Kind.LEAVE]
        self._leaves = {each.signer: each for each in said if each.kind is Kind.LEAVE}
        self._ends, self._stands, self._reveals = (
            [each for each in messages if isinstance(each, kind) and each.signer != self.seat]
            for kind in (End, Stand, Reveal)
        )
        self._consents = [m for m in messages if isinstance(m, Aside) and m.word in REFUSALS]

    def any_file(self):
        """Some do not verify."""
        chance, rounds = self._chance, self._chance.choice(self._logs)
        cut = self._some_cut(rounds)
        draft = Draft(self._root, rounds[:cut])
        draft.deeds += ["cut"] * (cut < len(rounds))
        steps = {
            self._swap_votes: 0.2,
            self._go_on: 0.75,
            self._add_leave: 0.35,
            self._add_others_evidence: 0.5,
            self._add_fork: 0.2,
            self._pad: 0.2,
        }
        for step, likelihood in steps.items():
            if chance.random() < likelihood:
                step(draft)
        return self._finished(draft)

    def late_forks(self):
        """The log up to where two others stand on different sides, with their stands."""
        heads = {(stand.certificate.height, stand.head) for stand in self._stands}
        sides = Counter(height for height, _head in heads)
        for height in sorted(height for height in sides if sides[height] > 1)[:2]:
            draft = Draft(self._root, self._logs[0][:height])
            draft.add("late fork", (s for s in self._stands if s.certificate.height == height))
            yield self._finished(draft)

    def late_take_backs(self):
        """Where others have left, the forger's entry needs no ack, and so no honest eye sees it."""
        rounds = self._logs[0] if self._consents else []
        for height in sorted({min(each.height, len(rounds)) for each in self._leaves.values()}):
            draft = Draft(self._root, rounds[:height])
            round = draft.ledger.log.current
            if round and round.due == self.seat and draft.ledger.state.deciding:
                body = encode(Entry(0, Cite(self._best_consent(round))))
                entry = self._signer.statement(height, round.parent, Kind.ENTRY, body)
                found = replace(round, said=[entry]).decisions(self._leaves)
                draft.add("saved-up consent", (each.certificate for each in found))
                if found:
                    yield self._sealed(draft)

    def filler(self):
        """As short as a file can be, with something new in it."""
        draft = Draft(self._root, self._logs[0][: len(self._root.roster)])
        draft.add("flood", [self._signer.end(self._chance.randbytes(32), bytes(32))])
        return self._sealed(draft)

    def broken_file(self):
        """With an End in another's name, or without its last bytes."""
        draft = Draft(self._root, self._logs[0][: len(self._root.roster)])
        if self._chance.random() < 0.5:
            return File(self._sealed(draft).data[: -self._chance.randint(1, 200)], ("broken",))
        end = self._signer.end(draft.ledger.log.head, bytes(32))
        draft.add("broken", [replace(end, signer=(self.seat + 1) % len(self._root.roster))])
        return self._sealed(draft)

    def _some_cut(self, rounds):
        """At the end, where others have left or said late, or anywhere."""
        last = len(rounds)
        lates = {each.height for each in self._said if each.kind is Kind.LATE}
        leaves = [each.height - back for each in self._leaves.values() for back in (0, 1)]
        cuts = [last, last, last, last - 1, *sorted(lates), *leaves, self._chance.randint(0, last)]
        return self._chance.choice([cut for cut in cuts if 0 <= cut <= last])

    def _swap_votes(self, draft):
        """The same decisions, by the forger's own vote or leave."""
        for round in decided_rounds(draft.ledger)[-self._chance.choice((1, 6)) :]:
            same = [d for _, d in self._own_decisions(round) if d.head == round.decision.head]
            if same:
                draft.items[round.height] = self._chance.choice(same).certificate
                draft.deeds += ["swapped votes"] * ("swapped votes" not in draft.deeds)

    def _go_on(self, draft):
        """With decisions that need no new word from anyone else."""
        for _ in range(self._chance.choice((1, 1, 4))):
            round = draft.ledger.log.current
            if not (choices := round and self._own_decisions(round, draft.ledger.state)):
                return
            deed, decision = self._chance.choice(choices)
            draft.deeds.append(deed)
            if not draft.decide(decision):
                return  # an invalid entry, which the audit must refuse

    def _add_leave(self, draft):
        last = draft.ledger.log.height
        height = self._chance.choice((last, self._chance.randint(0, last)))
        draft.add("leave" if height == last else "backdated leave", [self._leave(height)])

    def _add_others_evidence(self, draft):
        """Any part of it. The rest is stripped."""
        for deed, items in (("others' leaves", self._leaves.values()), ("stands", self._stands)):
            draft.add(deed, (each for each in items if self._chance.random() < 0.7))

    def _add_fork(self, draft):
        rounds = decided_rounds(draft.ledger)
        for round in self._chance.sample(rounds, min(len(rounds), 6)):
            others = [d for _, d in self._own_decisions(round) if d.head != round.decision.head]
            if others:
                sides = self._chance.sample((round.decision, others[0]), 2)
                stands = (self._signer.stand(each.head, each.certificate) for each in sides)
                draft.add("own fork", [others[0].certificate, *stands])
                return

    def _pad(self, draft):
        rounds, chance = draft.ledger.log.rounds, self._chance
        for round in chance.sample(rounds, min(len(rounds), 3)):
            junk = chance.randbytes(32)
            ack = self._signer.statement(round.height, round.parent, Kind.ACK, junk)
            draft.items += ack, self._signer.end(round.parent, junk)
        draft.add("padding", [*draft.items[-2:], *self._said[-3:]])

    def _finished(self, draft):
        """With seeds and Ends that fit what it shows."""
        chance = self._chance
        try:
            ledger = Reading(Transcript(self._root, tuple(draft.items)), ALL_HEIGHTS).ledger
        except Failure:
            return self._sealed(draft)
        places = {(n, seat) for n, deal in ledger.ended_deals.items() for seat in deal.seats}
        if chance.random() < 0.6:
            held = {(each.attempt, each.signer): each for each in self._reveals}
            draft.add("others' seeds", (held[place] for place in sorted(places & held.keys())))
        own = sorted(n for n, seat in places if seat == self.seat and n in self._seeds)
        if (luck := chance.random()) < 0.4:
            draft.add("false seeds", (self._signer.reveal(n, chance.randbytes(32)) for n in own))
        elif luck < 0.7:
            draft.add("true seeds", (self._signer.reveal(n, self._seeds[n]) for n in own))
        if chance.random() < 0.7:
            draft.add("others' Ends", self._ends)
        if chance.random() < 0.7:
            outcome = ledger.outcome()
            draft.add("own End", [self._signer.end(outcome.head, outcome.result(self._edition))])
        return self._sealed(draft)

    def _sealed(self, draft):
        transcript = Transcript(self._root, tuple(draft.items))
        return File(seal(transcript, self._identity), tuple(draft.deeds))

    def _own_decisions(self, round, state=None):
        """Those that take one more signature of the forger's. A move needs the `state`."""
        said = [each for each in self._said if each.height == round.height and round.fits(each)]
        round, found = replace(round, said=said, decision=None), []
        for deed, own in self._own_statements(round, state):
            if own.kind is Kind.LEAVE:
                decisions = round.decisions({**self._leaves, self.seat: own})
            else:
                decisions = replace(round, said=[own, *said]).decisions(self._leaves)
            found += [(deed, each) for each in decisions if own in each.certificate.statements]
        return found

    def _own_statements(self, round, state):
        def sign(kind, body=b""):
            return self._signer.statement(round.height, round.parent, kind, body)

        yield "leave as a vote", self._leave(round.height)
        if round.due != self.seat:
            yield "late", sign(Kind.LATE)
            for entry in round.entries:
                yield "ack", sign(Kind.ACK, head_after_entry(self._edition, entry))
            return
        for leave in self._leaves.values():
            call = Call((stub_of(self._edition, leave),))
            yield "call", sign(Kind.ENTRY, encode(Entry(0, call)))
        if self._leaves and state and state.dealing and state.attempts in self._seeds:
            yield "move", sign(Kind.ENTRY, encode(Entry(0, self._some_action(state, round))))

    def _best_consent(self, round):
        """The most that was said to one request, with the forger's own yes."""
        requests = defaultdict(dict)
        for each in self._consents:
            given = requests[each.word, each.head]
            given[each.signer] = each
            given[self.seat] = self._signer.aside(each.word, each.scope, head=each.head)
        word, head = max(requests, key=lambda r: (len(requests[r]), r[1] == round.parent))
        return tuple(aside for _seat, aside in sorted(requests[word, head].items()))

    def _some_action(self, state, round):
        author = Author(self.seat, self._chance.randbytes)
        author.new_secret()
        author.seeds, context = dict(self._seeds), state.context(round.parent)
        if state.dealing.step is not None:
            return author.take_step(context, state.dealing)
        move = scripted_move(author.view(state.dealing), self._chance, KEEN)
        return author.make_move(context, state.dealing, move)

    def _leave(self, height):
        return self._signer.statement(height, NO_PARENT, Kind.LEAVE)
