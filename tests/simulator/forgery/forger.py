"""One player who has all of a match's traffic, and no key but their own."""

from dataclasses import replace

from skatnet.protocol import Feature
from skatnet.table.ledger.match_state import MatchState
from skatnet.table.ledger.round import Round
from skatnet.table.ledger.signing import NO_PARENT, Signer, head_after_entry, stub_of
from skatnet.table.ledger.transcript import Transcript
from skatnet.wire.codec import encode
from skatnet.wire.entries import Call, Entry
from skatnet.wire.statements import Certificate, End, Kind, Stand, Statement

from ..doubles import decode


class Forger:
    def __init__(self, machine, session, traffic, chance):
        """`session` has the log to be cut, which the traffic holds too."""
        self.seat, self._chance = machine.seat, chance
        self._protocol, self._root, self._log = session.protocol, session.root, session.ledger.log
        self._signer = Signer(self._protocol, machine.me.identity, session.id, self.seat)
        messages = list(map(decode, traffic))
        groups = (m.statements if isinstance(m, Certificate) else [m] for m in messages)
        said = dict.fromkeys(s for group in groups for s in group if isinstance(s, Statement))
        self._said = [each for each in said if each.kind is not Kind.LEAVE]
        others = (each for each in said if each.signer != self.seat)
        self._leaves = {each.signer: each for each in others if each.kind is Kind.LEAVE}
        self._ends = [m for m in messages if isinstance(m, End) and m.signer != self.seat]
        self._stands = [m for m in messages if isinstance(m, Stand) and m.signer != self.seat]
        self._decisions = [each.decision for each in self._log.rounds[: self._log.height]]
        self._states = [MatchState.new(self._protocol, self._root)]
        for round, decision in zip(self._log.rounds, self._decisions, strict=False):
            self._states.append(self._after(self._states[-1], round, decision))

    def forgeries(self):
        """Each with what was done to it. Many do not verify."""
        for cut in self._cuts():
            log = [each.certificate for each in self._decisions[:cut]]
            for _ in range(2):
                deeds, items = [f"cut at {cut}"], list(log)
                self._go_on(cut, deeds, items)
                self._add_evidence(cut, deeds, items)
                yield deeds, Transcript(self._protocol, self._root, (*items, *self._ends))

    def confirm(self, transcript, outcome):
        if not self._protocol.has(Feature.ENDS):
            return transcript
        end = self._signer.end(outcome.head, outcome.result(self._protocol))
        return replace(transcript, items=(*transcript.items, end, end))

    def _cuts(self):
        """At the end, where others have left or said late, and anywhere."""
        last = len(self._decisions)
        lates = [each.height for each in self._said if each.kind is Kind.LATE]
        leaves = [each.height - back for each in self._leaves.values() for back in (0, 1)]
        anywhere = [self._chance.randint(0, last) for _ in range(2)]
        cuts = {last, last - 1, last - 2, *lates[:3], *leaves, *anywhere}
        return sorted(cut for cut in cuts if 0 <= cut <= last)

    def _go_on(self, cut, deeds, items):
        """With decisions that the forger can complete alone."""
        state = self._states[cut]
        head = self._decisions[cut - 1].head if cut else state.id
        for height in range(cut, cut + self._chance.choice((0, 1, 1, 3))):
            if state.due is None:
                return
            round = Round(self._protocol, height, head, state.due, state.match.seated)
            if not (choices := self._own_decisions(round)):
                return
            deed, decision = self._chance.choice(choices)
            deeds.append(deed)
            items.append(decision.certificate)
            try:
                state, head = self._after(state, round, decision), decision.head
            except Exception:  # an invalid entry, which the audit must refuse
                return

    def _add_evidence(self, cut, deeds, items):
        chance = self._chance
        if chance.random() < 0.6:
            deeds.append("leave")
            items.append(self._leave(chance.choice((cut, cut, chance.randint(0, cut)))))
        if self._leaves and chance.random() < 0.5:
            deeds.append("others' leaves")
            items += chance.sample([*self._leaves.values()], chance.randint(1, len(self._leaves)))
        if chance.random() < 0.4:
            for round in chance.sample(self._log.rounds[:cut], min(cut, 6)):
                if self._fork(round, items):
                    deeds.append("fork")
                    break
        if self._stands and chance.random() < 0.5:
            deeds.append("others' stands")
            items += self._stands

    def _fork(self, round, items):
        true = round.decision
        other = next((d for _, d in self._own_decisions(round) if d.head != true.head), None)
        if other is not None:
            items += true.certificate, other.certificate
            if self._protocol.has(Feature.STANDS):
                sides = self._chance.sample((true, other), 2)
                items += (self._signer.stand(each.head, each.certificate) for each in sides)
        return other is not None

    def _own_decisions(self, round):
        """Those that take one more signature of the forger's."""
        said = [each for each in self._said if each.height == round.height and round.fits(each)]
        round, found = replace(round, said=said, decision=None), []
        for deed, own in self._own_statements(round):
            if own.kind is Kind.LEAVE:
                decisions = round.decisions({**self._leaves, self.seat: own})
            else:
                decisions = replace(round, said=[own, *said]).decisions(self._leaves)
            found += [(deed, each) for each in decisions if own in each.certificate.statements]
        return found

    def _own_statements(self, round):
        def sign(kind, body=b""):
            return self._signer.statement(round.height, round.parent, kind, body)

        yield "backdated leave", self._leave(round.height)
        if round.due == self.seat:
            for leave in self._leaves.values():
                call = Call((stub_of(self._protocol, leave),))
                yield "call", sign(Kind.ENTRY, encode(Entry(0, call)))
        else:
            yield "late", sign(Kind.LATE)
            for entry in round.entries:
                yield "ack", sign(Kind.ACK, head_after_entry(self._protocol, entry))

    def _leave(self, height):
        return self._signer.statement(height, NO_PARENT, Kind.LEAVE)

    def _after(self, state, round, decision):
        if decision.entry is None:
            return state.after_drop(round.due)
        return state.after_entry(round.parent, self._protocol.decode_entry(decision.entry.body))
