"""Sets of statements and what they decide, and the edges of Ed25519."""

import copy
import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from nacl import bindings as sodium

from skatnet.ledger.editions import CURRENT
from skatnet.ledger.signing import head_after_entry, signatures_in, stub_of
from skatnet.wire.codec import encode
from skatnet.wire.entries import Call, Entry, Say
from skatnet.wire.statements import Certificate, Kind, Stand, Statement

from .common import Json, fixed, identity
from .scripted_table import ScriptedTable, hear

FIELDS = {
    "tables": "by name: an encoded Root, and the statements that come before each of its cases",
    "messages": "encoded statements and stands that arrive after those of the table",
    "forged": "the indices of the messages that hold a false signature and must not be used",
    "decided": "the decisions that they add, in order: 'entry' or 'drop'",
    "head": "the head afterwards; after a fork, the parent of the two decisions",
    "seated": "the seats that no decision or call has dropped, if there is no fork",
    "ending": "'forfeit' or 'unfinished', as the log stands: with a fork or uncalled leaves",
    "left": "the seats that have left in that result, in order",
    "cancelled": "whether the match ended before all had joined",
    "signed_twice": "the seats that are shown to have signed twice",
    "fork": "its height and culprit, or null",
    "reason": "why the messages under 'refused' decide nothing",
    "signatures": "key, message and signature; 'valid' is the verdict of 01-encoding.md, "
    "the check of the key included",
}
Q = 2**252 + 27742317777372353535851937790883648493
IDENTITY = b"\x01" + bytes(31)
ORDER_TWO = (2**255 - 20).to_bytes(32, "little")
Script = tuple[str, Sequence[Statement | Stand]]


def _at_a_join(table: ScriptedTable) -> Iterator[Script]:
    """Seat 1 is due to join at height 1; the others vote."""
    entry, ack, *_ = table.acked(table.joining(1))
    lates = table.lates()
    other = table.statement(1, Kind.ENTRY, encode(Entry(1, table.joining(1))))
    other_ack = table.statement(2, Kind.ACK, head_after_entry(CURRENT, other))
    elsewhere = table.signers[0].statement(1, fixed("other"), Kind.LATE)
    yield "one ack", [entry, ack]
    yield "the ack comes before its entry", [ack, entry]
    yield "a voter's leave covers the height", [entry, table.leave_at(2, 1)]
    yield "a voter's leave covers only later heights", [entry, table.leave_at(2, 2)]
    yield "an entry without a vote", [entry]
    yield "all voters say late", lates
    yield "all voters but one say late", lates[1:]
    yield "one voter leaves and the others say late", [*lates[1:], table.leave_at(0, 1)]
    yield "a late with another parent", [*lates[1:], elsewhere]
    yield "another parent is no second signature", [elsewhere, entry, ack]
    yield "the due seat's leave covers the height", [table.leave_at(1, 1)]
    yield "two entries, neither with a vote", [entry, other]
    padded = [table.statement(seat, Kind.LATE, bytes(33)) for seat in table.voters]
    yield "lates with bodies of 33 bytes", padded
    yield "two entries, one with an ack", [entry, other, ack]
    yield "no stands, so no fork: two entries, each with an ack", [entry, ack, other, other_ack]
    yield "no stands, so no fork: a voter acks and says late", [entry, ack, *lates]
    yield (
        "no stands, so no fork: the due seat writes and leaves",
        [entry, ack, table.leave_at(1, 1)],
    )


def _calls(table: ScriptedTable) -> Iterator[Script]:
    """All have joined, and the first commit is due."""
    height, gone = table.ledger.log.height, table.voters[-1]
    # Near enough to be cited, so that each case has one fault.
    ahead = height + 1
    leave, own = table.leave_at(gone, ahead), table.leave_at(table.due, ahead)
    late, ack = table.statement(gone, Kind.LATE), table.statement(gone, Kind.ACK, fixed("other"))
    astray = table.signers[gone].statement(height, fixed("other"), Kind.LATE)
    later = table.signers[gone].statement(height + 5, fixed("other"), Kind.LATE)
    evidence = {
        "a leave": [table.leave_at(gone, height + 1)],
        "a leave two heights ahead": [table.leave_at(gone, height + 2)],
        "two statements for one height": [late, ack],
        "two statements for one height with different parents": [late, astray],
        "a leave and a statement that it covers": [leave, later],
        "a leave and an earlier statement": [leave, late],
        "statements for two heights": [late, later],
        "one statement twice": [late, late],
        "one late": [late],
        "statements of two seats": [late, table.statement(table.voters[0], Kind.LATE)],
        "the caller's own leave": [own],
        "a leave with a false signature": [replace(leave, signature=late.signature)],
    }
    for name, statements in evidence.items():
        yield (
            f"a call with {name}",
            table.acked(Call(tuple(stub_of(CURRENT, each) for each in statements)))[:2],
        )
    invalid, *acks = table.acked(Say("18"))
    yield "an invalid entry that all ack", [invalid, *acks]
    lates = table.lates()
    yield "an invalid entry, and all say late", [invalid, *lates]
    yield "no stands, so no fork: a leave for a past height", [table.leave_at(1, 1)]


def _quorums(table: ScriptedTable) -> Iterator[Script]:
    """Seat 1 is due to join at height 1."""
    entry, lates = table.acked(table.joining(1))[0], table.lates()
    leaves = [table.leave_at(seat, 1) for seat in table.voters]
    yield (
        "a join with a false nonce that all ack",
        table.acked(replace(table.joining(1), nonce=fixed("other"))),
    )
    yield "an uncalled leave before all have joined", leaves[:1]
    if len(leaves) == 3:
        yield "two voters' leaves cover the height", [entry, leaves[0], leaves[2]]
        yield "one of two leaves covers the height", [entry, leaves[0], table.leave_at(3, 2)]
        yield "one late and two leaves", [lates[1], leaves[0], leaves[2]]
        yield "two lates and a leave for a later height", [*lates[1:], table.leave_at(0, 2)]


def _uncalled(table: ScriptedTable) -> Iterator[Script]:
    """All have joined, seat 0 is due, and it never calls."""
    height = table.ledger.log.height
    yield "an uncalled leave", [table.leave_at(2, height)]
    yield "an uncalled leave for the next height", [table.leave_at(2, height + 1)]
    if len(table.signers) == 4:
        three = table.leave_at(3, height)
        yield "two uncalled leaves for one height", [three, table.leave_at(2, height)]
        yield "two uncalled leaves, one for the next height", [three, table.leave_at(2, height + 1)]
        yield "three uncalled leaves", [three, *(table.leave_at(seat, height) for seat in (2, 1))]


def _stands(table: ScriptedTable) -> Iterator[Script]:
    """All have joined. Seat 0 acked the join of seat 1 first; seat 2 acks a second one."""
    round = table.ledger.log.rounds[1]
    assert round.decision is not None
    applied = round.decision.certificate.statements
    entry = table.signers[1].statement(
        1, round.parent, Kind.ENTRY, encode(Entry(1, table.joining(1)))
    )
    ack = table.signers[2].statement(1, round.parent, Kind.ACK, head_after_entry(CURRENT, entry))
    lates = [table.signers[seat].statement(1, round.parent, Kind.LATE) for seat in round.voters]
    ours, theirs = table.stand(0, applied, 1), table.stand(2, (entry, ack), 1)
    sign = table.signers[2].stand
    yield "a fork: stands of two others for two entries", [ours, theirs]
    yield "a fork: the stand for the other entry comes first", [theirs, ours]
    yield (
        "a fork: stands for an entry and its writer's leave",
        [ours, table.stand(2, [table.leave_at(1, 1)], 1)],
    )
    yield (
        "a fork: stands for an entry and lates, with the acker as culprit",
        [table.stand(1, applied, 1), table.stand(2, lates, 1)],
    )
    culprits = table.stand(1, (entry, ack), 1)
    yield "a fork: a third stand after the culprit's", [ours, culprits, theirs]
    yield "one stand", [theirs]
    yield "two stands for one decision", [ours, table.stand(2, applied, 1)]
    yield "two stands of one signer", [ours, table.stand(0, (entry, ack), 1)]
    yield "the culprit's stand comes second", [ours, culprits]
    yield "the culprit's stand comes first", [culprits, ours]
    yield "a stand with a wrong head", [ours, sign(fixed("other"), theirs.certificate)]
    yield "a stand for an entry without a vote", [ours, sign(theirs.head, Certificate(1, (entry,)))]
    yield "a stand with a false signature", [ours, replace(theirs, signature=ours.signature)]
    forged = Certificate(1, (entry, replace(ack, signature=entry.signature)))
    yield "a stand with a false signature in its certificate", [ours, sign(theirs.head, forged)]


def _case(table: ScriptedTable, name: str, statements: Sequence[Statement | Stand]) -> Json:
    trial = copy.deepcopy(table.ledger, {id(table.ledger.state): table.ledger.state})
    decided, forged = [], []
    for index, statement in enumerate(statements):
        if all(map(trial.state.is_authentic, signatures_in(statement))):
            hear(trial, statement)
        else:
            forged.append(index)
        decided += ["entry" if step.entry else "drop" for step in iter(trial.advance, None)]
    fork, outcome = trial.log.fork, trial.outcome()
    case = {
        "name" if decided or fork else "reason": name,
        "table": table.name,
        "decided": decided,
        "head": outcome.head.hex(),
        "seated": None if fork else trial.state.match.seated,
        "signed_twice": sorted(trial.log.double_signed),
        "fork": fork and {"height": fork.height, "culprit": fork.culprit},
        "messages": [encode(each).hex() for each in statements],
    }
    ending = {"ending": outcome.reason.value, "left": outcome.match.left}
    return case | {"forged": forged, **ending, "cancelled": outcome.cancelled}


def _little(number: int) -> bytes:
    return number.to_bytes(32, "little")


def _times_base(number: int) -> bytes:
    return sodium.crypto_scalarmult_ed25519_base_noclamp(_little(number))


def _signatures() -> list[Json]:
    message, secret, nonce = fixed("message"), 12345, 67890
    key, r = _times_base(secret), _times_base(nonce)
    mixed_key, mixed_r = (sodium.crypto_core_ed25519_add(point, ORDER_TWO) for point in (key, r))

    def challenge(key: bytes, r: bytes) -> int:
        return int.from_bytes(hashlib.sha512(r + key + message).digest(), "little") % Q

    def signed(key: bytes, r: bytes, nonce: int, excess: int = 0) -> bytes:
        return r + _little((nonce + challenge(key, r) * secret) % Q + excess)

    def with_even_challenge(key: bytes) -> tuple[bytes, int]:
        """The equation then holds, so that only the check of the key refuses the signature."""
        nonces = ((_times_base(n), n) for n in count(1))
        return next((r, n) for r, n in nonces if challenge(key, r) % 2 == 0)

    small_r, small_nonce = with_even_challenge(ORDER_TWO)
    unreduced = _little(2**255 - 18)
    cases = [
        ("an ordinary signature", True, identity(0).key, identity(0).sign(message)),
        ("a nonce of the signer's own choice", True, key, signed(key, r, nonce)),
        ("R is the identity", True, key, signed(key, IDENTITY, 0)),
        ("another key", False, identity(1).key, identity(0).sign(message)),
        ("S + q in place of S", False, key, signed(key, r, nonce, Q)),
        ("R holds only with the cofactor", False, key, signed(key, mixed_r, nonce)),
        ("R is the identity with y not reduced", False, key, signed(key, unreduced, 0)),
        ("the key is the identity", False, IDENTITY, r + _little(nonce)),
        ("a key of order 2", False, ORDER_TWO, small_r + _little(small_nonce)),
        ("a key of order 2q", False, mixed_key, signed(mixed_key, *with_even_challenge(mixed_key))),
    ]
    return [
        {"name": n, "valid": v, "key": k.hex(), "message": message.hex(), "signature": s.hex()}
        for n, v, k, s in cases
    ]


def build() -> Json:
    tables, cases = {}, []
    for seats in (3, 4):
        joining = ScriptedTable(f"{seats} seats, one joined", seats)
        joining.write(joining.joining(0))
        joined = ScriptedTable(f"{seats} seats, all joined", seats)
        joined.join()
        groups = [(joining, _at_a_join), (joined, _calls)]
        groups += [(joining, _quorums), (joined, _uncalled), (joined, _stands)]
        for table, scripts in groups:
            before = [encode(each).hex() for each in table.messages]
            tables[table.name] = {"root": encode(table.root).hex(), "messages": before}
            cases += [_case(table, *script) for script in scripts(table)]
    return {
        "about": "What statements decide (04-log.md), and signatures (01-encoding.md).",
        "fields": FIELDS,
        "tables": tables,
        "accepted": [case for case in cases if "name" in case],
        "refused": [case for case in cases if "reason" in case],
        "signatures": _signatures(),
    }
