"""Sets of statements and what they decide, and the edges of Ed25519."""

import copy
import hashlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from nacl import bindings as sodium

from skatnet.protocol import VERSION_1
from skatnet.table.ledger.signing import NO_PARENT, head_after_entry, stub_of
from skatnet.wire.codec import encode
from skatnet.wire.entries import Call, Entry, Join, Say
from skatnet.wire.statements import Kind, Statement

from .common import Json, fixed, identity
from .scripted_table import ScriptedTable

FIELDS = {
    "tables": "by name: an encoded Root, and the statements that come before each of its cases",
    "messages": "encoded statements, all authentic, that arrive after those of the table",
    "decided": "the decisions that they add, in order: 'entry' or 'drop'",
    "head": "the head afterwards; after a fork, the parent of the two decisions",
    "seated": "the seats that remain in the match, if there is no fork",
    "signed_twice": "the seats that are shown to have signed twice",
    "fork": "its height and culprit, or null",
    "reason": "why the messages under 'refused' decide nothing",
    "signatures": "key, message and signature; 'valid' is the verdict of 01-encoding.md, "
    "the check of the key included",
}
Q = 2**252 + 27742317777372353535851937790883648493
IDENTITY = b"\x01" + bytes(31)
ORDER_TWO = (2**255 - 20).to_bytes(32, "little")
Script = tuple[str, list[Statement]]


def _leave(table: ScriptedTable, seat: int, height: int) -> Statement:
    return table.signers[seat].statement(height, NO_PARENT, Kind.LEAVE)


def _at_a_join(table: ScriptedTable) -> Iterator[Script]:
    """Seat 1 is due to join at height 1; the others vote."""
    entry, ack, *_ = table.acked(Join())
    lates = [table.statement(seat, Kind.LATE) for seat in table.voters]
    other = table.statement(1, Kind.ENTRY, encode(Entry(1, Join())))
    other_ack = table.statement(2, Kind.ACK, head_after_entry(VERSION_1, other))
    elsewhere = table.signers[0].statement(1, fixed("other"), Kind.LATE)
    yield "one ack", [entry, ack]
    yield "the ack comes before its entry", [ack, entry]
    yield "a voter's leave covers the height", [entry, _leave(table, 2, 1)]
    yield "a voter's leave covers only later heights", [entry, _leave(table, 2, 2)]
    yield "an entry without a vote", [entry]
    yield "all voters say late", lates
    yield "all voters but one say late", lates[1:]
    yield "a leave is not a late", [*lates[1:], _leave(table, 0, 1)]
    yield "a late with another parent", [*lates[1:], elsewhere]
    yield "another parent is no second signature", [elsewhere, entry, ack]
    yield "the due seat's leave covers the height", [_leave(table, 1, 1)]
    yield "two entries, neither with a vote", [entry, other]
    padded = [table.statement(seat, Kind.LATE, bytes(33)) for seat in table.voters]
    yield "lates with bodies of 33 bytes", padded
    yield "two entries, one with an ack", [entry, other, ack]
    yield "a fork: two entries, each with an ack", [entry, ack, other, other_ack]
    yield "a fork: a voter acks and says late", [entry, ack, *lates]
    yield "a fork: the due seat writes and leaves", [entry, ack, _leave(table, 1, 1)]


def _calls(table: ScriptedTable) -> Iterator[Script]:
    """All have joined, and the first commit is due."""
    height, gone = table.ledger.log.height, table.voters[-1]
    leave, own = _leave(table, gone, height + 5), _leave(table, table.due, height + 5)
    late, ack = table.statement(gone, Kind.LATE), table.statement(gone, Kind.ACK, fixed("other"))
    astray = table.signers[gone].statement(height, fixed("other"), Kind.LATE)
    later = table.signers[gone].statement(height + 5, fixed("other"), Kind.LATE)
    evidence = {
        "a leave": [leave],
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
            table.acked(Call(tuple(stub_of(VERSION_1, each) for each in statements)))[:2],
        )
    invalid, *acks = table.acked(Say("18"))
    yield "an invalid entry that all ack", [invalid, *acks]
    lates = [table.statement(seat, Kind.LATE) for seat in table.voters]
    yield "an invalid entry, and all say late", [invalid, *lates]
    yield "a fork: a leave for a past height", [_leave(table, 1, 1)]


def _case(table: ScriptedTable, name: str, statements: list[Statement]) -> Json:
    trial = copy.deepcopy(table.ledger, {id(table.ledger.state): table.ledger.state})
    decided = []
    for statement in statements:
        if trial.log.wants(statement):
            trial.log.add(statement)
        decided += ["entry" if step.entry else "drop" for step in iter(trial.advance, None)]
    fork = trial.log.fork
    return {
        "name" if decided or fork else "reason": name,
        "table": table.name,
        "decided": decided,
        "head": trial.outcome().head.hex(),
        "seated": None if fork else trial.state.match.seated,
        "signed_twice": sorted(trial.log.double_signed),
        "fork": fork and {"height": fork.height, "culprit": fork.culprit},
        "messages": [encode(each).hex() for each in statements],
    }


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
        joining.write(Join())
        joined = ScriptedTable(f"{seats} seats, all joined", seats)
        joined.join()
        for table, scripts in ((joining, _at_a_join), (joined, _calls)):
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
