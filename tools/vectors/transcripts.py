"""Small sealed transcripts, and files that a verifier must refuse."""

from collections.abc import Iterator
from dataclasses import replace

from msgpack import packb

from skatnet.crypto.hashing import Domain
from skatnet.crypto.identity import Identity
from skatnet.ledger.audit import audit
from skatnet.ledger.editions import CURRENT, EDITIONS
from skatnet.ledger.signing import Signer, stub_of
from skatnet.ledger.transcript import Transcript, seal, unseal
from skatnet.protocol import DOMAIN
from skatnet.wire.entries import Call, Say
from skatnet.wire.statements import Certificate, Item, Label, Reveal, Settings

from .common import START, Json, fixed, identity
from .scripted_table import ScriptedTable
from .verdicts import VERDICT_FIELDS, verdict

FIELDS = {
    "hex": "the whole file",
    **VERDICT_FIELDS,
    "reason": "why the file must be refused",
    "error": "part of skatnet's own wording of the refusal; informative",
}


def _joined(name: str = "transcript", seats: int = 3) -> ScriptedTable:
    table = ScriptedTable(name, seats)
    table.join()
    return table


def _items(table: ScriptedTable) -> list[Item]:
    return [*table.ledger.transcript_items(), *(m for m in table.messages if isinstance(m, Reveal))]


def _case(name: str, table: ScriptedTable, data: bytes | None = None) -> Json:
    data = data or table.sealed(_items(table))
    found = audit(unseal(data))
    assert found.outcome == table.ledger.outcome(), f"a live peer disagrees: {name}"
    return {"name": name, **verdict(found), "hex": data.hex()}


def _forfeit() -> ScriptedTable:
    table = _joined()
    table.leave(table.due)
    return table


def _accepted() -> list[Json]:
    complete = _joined("complete transcript")
    complete.play("18 p p GH")
    complete.play_out()
    complete.play("p p p  p p p")
    complete.confirm(0, 1, 2)
    forfeit = _forfeit()
    late = _joined("late transcript")
    late.send(late.lates())
    late.confirm(1, 2)
    fork = _joined("forked transcript")
    fork.fork([fork.leave_at(1, 1)], 1)
    fork.confirm(0, 2)
    cancelled = ScriptedTable("cancelled transcript", 3)
    cancelled.write(cancelled.joining(0))
    cancelled.leave(1)
    shortened = forfeit.sealed(_items(forfeit)[:3], sealer=1)
    return [
        _case("a Grand Hand and two deals passed in", complete),
        _case("the due seat leaves", forfeit),
        _case("the same, sealed by another player", forfeit, forfeit.sealed(_items(forfeit), 2)),
        _case("the same, cut to its joins and sealed again", _joined(), shortened),
        _case("the due seat is late", late),
        _case("a fork among the joins, shown after all have joined", fork),
        _case("cancelled before all have joined", cancelled),
        *(_case(table.name, table) for table in _backdated_forks()),
    ]


def _house_rules() -> Iterator[Json]:
    features = "bock bock_after_kontra kontra ramsch_cap=250 ramsch_round spitze take_backs"
    name = "house rules: Spitze, Kontra, a take-back, a Bock round and a capped Ramsch round"
    table = ScriptedTable(name, 3, features=frozenset(features.split()), cycles=2, grace_ms=60_000)
    table.join()
    table.play("p p 18")
    table.write(table.action(next(m for m in table.view().legal_moves() if "P" in str(m))))
    table.play("* X p *")
    table.write(table.agreed("undo1", range(3)))
    table.play_out()
    table.play("p p p  p p p  p p p  p GH * RE  p p p p p p")
    table.play_out()
    table.play("p p p s * p s *")
    table.play_out()
    table.confirm(0, 1, 2)
    assert any(abs(min(row.points)) == 250 for row in table.ledger.state.match.rows)
    yield _case(name, table)


def _backdated_forks() -> Iterator[ScriptedTable]:
    """When a deal has been scored, a seat signs a leave for a height at which it wrote."""

    def fork(table: ScriptedTable, seat: int) -> ScriptedTable:
        table.fork([table.leave_at(seat, seat)], seat)
        return table

    table = _joined("a fork at the move that ends a deal: that deal stands")
    table.play("p p")
    last = table.leave_at(table.due, table.ledger.log.height)
    table.write(Say("p"), spent_ms=1500)
    table.fork([last], last.signer)
    yield table
    for name, by_himself in (
        ("a backdated fork by a seat that was dropped as late: the deal since stands", True),
        ("a backdated fork excuses a seat dropped as late: the deal since stands", False),
    ):
        table = ScriptedTable(name, 4)
        table.join()
        late, voters = table.due, table.voters
        table.send(table.lates())
        table.play("p p")
        table.write(Say("p"))
        yield fork(table, late if by_himself else voters[0])


def _ends() -> Iterator[Json]:
    """Seat 0 has left when it was due."""
    table = _forfeit()
    ends = [table.end(seat) for seat in range(3)]
    head, result, sign = ends[0].head, ends[0].result, table.signers[2].end
    others = [sign(head, fixed(f"other {n}")) for n in range(4)]
    for name, added in {
        "Ends of all three": ends,
        "Ends of two, one of whom has left": ends[:2],
        "the leaver's End": ends[:1],
        "one End twice": [ends[1]] * 2,
        "an End for another result": [ends[1], others[0]],
        "an End for another head": [ends[1], sign(fixed("other"), result)],
        "a seat's fifth End is the true one": [ends[1], *others, ends[2]],
        "an End of a seat that has signed twice": [*ends, table.leave_at(2, 2)],
    }.items():
        yield _case(name, table, table.sealed([*_items(table), *added]))
    yield _case("Ends before the log", table, table.sealed([*ends, *_items(table)]))
    table = _joined()
    table.confirm(0, 1, 2)
    yield _case("Ends of an unfinished match", table)
    table = _forfeit()
    table.confirm(1, 2)
    table.fork([table.leave_at(2, 2)], 2)
    table.confirm(1)
    yield _case("a fork changes the result, and one seat signs again", table)


def _uncalled() -> Iterator[Json]:
    """Seat 0 is due after the joins, and never calls. Each leave is a seat and its height."""
    for name, seats, leaves in (
        ("an uncalled leave at three", 3, [(2, 3)]),
        ("an uncalled leave of another seat", 3, [(1, 3)]),
        ("an uncalled leave for the next height", 3, [(2, 4)]),
        ("one uncalled leave at four", 4, [(2, 4)]),
        ("two uncalled leaves for one height", 4, [(3, 4), (2, 4)]),
    ):
        table = _joined(seats=seats)
        table.send(table.leave_at(*each) for each in leaves)
        yield _case(name, table)
    table = _joined(seats=4)
    table.send([table.leave_at(3, 4)])
    table.take_step()
    table.send([table.leave_at(2, 5)])
    table.confirm(0, 1)
    yield _case("two uncalled leaves: the higher seat left first", table)
    table = _joined()
    table.ledger.log.add(table.leave_at(0, 3))  # not sent, so that it is not applied
    yield _case("the due seat's leave without a certificate", table)
    table = ScriptedTable("transcript", 3)
    table.write(table.joining(0))
    table.send([table.leave_at(2, 1)])
    table.confirm(0, 1)
    yield _case("an uncalled leave before all have joined", table)


def _quorums() -> Iterator[Json]:
    table = _joined(seats=4)
    table.send([table.leave_at(1, 4), *table.lates()[1:]])
    yield _case("two lates and a leave drop the due seat", table)
    table = _joined(seats=4)
    table.leave(0)
    yield _case("the due seat leaves a table of four", table)


def _cut_logs() -> Iterator[Json]:
    """Seat 2 said late at height 3, but seat 1 acked, played on and left. It now cuts the log."""
    true = _joined()
    joins, lates = _items(true), true.lates()
    true.take_step()
    true.take_step()
    yield _case("the true log, unfinished", true)
    true.leave(1)
    true.confirm(0, 1, 2)
    yield _case("the true log, finished", true)
    theirs = true.ledger.ends[::2]

    table = _joined()
    table.send(lates)
    table.confirm(1)
    yield _case("a cut log with an added late", table, table.sealed([*_items(table), *theirs]))

    table = _joined()
    table.take_step()
    applied, second = _items(table)[-1], Certificate(3, tuple(lates))
    assert isinstance(applied, Certificate)
    stands = [table.stand(2, applied.statements, 3), table.stand(1, lates, 3)]
    for name, added in (
        ("a cut log with added fork certificates", [second]),
        ("a cut log with added fork certificates and the culprit's stand", [second, *stands]),
    ):
        yield _case(name, table, table.sealed([*joins, applied, *added, *theirs]))

    table = _joined()
    table.send([table.leave_at(1, 1)])
    backdated = Certificate(1, (table.leave_at(1, 1),))
    data = table.sealed([*joins, backdated, table.end(1), *theirs])
    yield _case("a cut log with a backdated leave as a fork certificate", table, data)

    table = _joined()
    table.fork([table.leave_at(1, 1)], 1)
    yield _case("a fork that nobody confirms", table)


def _roots() -> Iterator[Json]:
    context = Label("circle", fixed("circle")), Label("a name that nobody knows", b"")
    table = ScriptedTable("a context", 3, context)
    table.join()
    yield _case(table.name, table)
    for name, delays in {
        "the median of three dates": (2**33, 20, 10),
        "the lower median of four dates": (30, -START, 20, 10),
    }.items():
        table = ScriptedTable(name, len(delays))
        for seat, delay in enumerate(delays):
            table.write(replace(table.joining(seat), time=START + delay))
        yield _case(name, table)
    table = ScriptedTable("the root's date until all have joined, and a join's own name", 3)
    table.write(replace(table.joining(0), name="Bruno", time=START + 99))
    yield _case(table.name, table)


def _resealed(body: bytes, domain: Domain = DOMAIN) -> bytes:
    return body + identity(0).key + identity(0).sign(domain.digest("transcript", body))


def _refused() -> list[tuple[str, bytes, str]]:
    table = _forfeit()
    items, root = _items(table), table.root
    good = table.sealed(items)
    body, first = good[:-96], items[0]
    assert isinstance(first, Certificate)
    entry, ack = first.statements
    forged = Certificate(0, (entry, replace(ack, signature=entry.signature)))
    early = _joined()
    colluding = Certificate(3, tuple(early.acked(Say("18"))[:2]))
    # Seat 2 really left much later; seat 1 leaves here, which stands in for the ack.
    call = early.acked(Call((stub_of(CURRENT, early.leave_at(2, 60)),)))[0]
    backdated = Certificate(3, (call, early.leave_at(1, 3)))
    anna, bruno, clara = root.roster
    rosters = {
        "two players with one key": replace(clara, key=bruno.key),
        "two players with one name": replace(clara, name=bruno.name),
        "a name with an escape character": replace(clara, name="Cl\x1bra"),
        "a key of small order": replace(clara, key=b"\x01" + bytes(31)),
    }
    unsound = {
        reason: seal(Transcript(replace(root, roster=(anna, bruno, player)), ()), identity(0))
        for reason, player in rosters.items()
    }
    outsider = seal(Transcript(root, tuple(items)), Identity(fixed("outsider")))
    stray = replace(table.signers[0].reveal(1, fixed("seed")), seed=fixed("other"))
    unscored = table.signers[0].reveal(1, fixed("seed"))
    passed = _joined("passed transcript")
    passed.play("p p")
    passed.write(Say("p"))
    twice = [*_items(passed), _items(passed)[-1]]
    return [
        ("a seed twice", passed.sealed(twice), "seed twice"),
        ("a seed of a deal that was not scored", table.sealed([*items, unscored]), "does not end"),
        ("a changed byte", good[:30] + bytes([good[30] ^ 1]) + good[31:], "seal is broken"),
        ("cut short", good[:-1], "seal is broken"),
        ("a byte after the seal", good + b"\n", "seal is broken"),
        ("no bytes", b"", "not a skatnet transcript"),
        ("an outsider's seal", outsider, "did not play"),
        (
            "a newer version",
            _resealed(body.replace(b" 3\n", b" 999\n", 1)),
            "newer skatnet",
        ),
        ("a part that runs past the end", _resealed(body[:-1]), "malformed"),
        ("a gap in the log", table.sealed([items[0], *items[2:]]), "does not go on"),
        ("an entry without a vote", table.sealed([Certificate(0, (entry,))]), "does not go on"),
        ("a false signature on an ack", table.sealed([forged, *items[1:]]), "is false"),
        ("a false signature on a seed", table.sealed([*items, stray]), "is false"),
        (
            "an invalid entry with a colluding ack: a bid before the deal",
            table.sealed([*items[:3], colluding]),
            "invalid entry",
        ),
        *((f"an unsound roster: {reason}", data, "unsound") for reason, data in unsound.items()),
        (
            "a call that cites a much later leave, with another seat's leave for its ack",
            table.sealed([*items[:3], backdated]),
            "invalid entry",
        ),
    ]


def _refused_items() -> Iterator[tuple[str, bytes, str]]:
    table = _forfeit()
    items, end = _items(table), table.end(0)
    stand = table.stand(0, [table.leave_at(1, 1)], 1)
    false_leave = Certificate(1, (replace(table.leave_at(1, 1), signature=end.signature),))
    elsewhere = Signer(CURRENT, identity(0), fixed("other"), 0)
    unseated = Signer(CURRENT, identity(3), end.match, 3)
    forged: dict[str, Item] = {
        "an End under another seat's name": replace(end, signer=2),
        "an End whose result was changed": replace(end, result=fixed("other")),
        "an End of another match": elsewhere.end(end.head, end.result),
        "an End of a seat beyond the roster": unseated.end(end.head, end.result),
        "a false signature on a stand": replace(stand, signer=2),
        "a false signature in a stand's certificate": table.signers[0].stand(
            stand.head, false_leave
        ),
    }
    for reason, item in forged.items():
        yield reason, table.sealed([*items, end, item]), "is false"

    body = table.sealed(items)[:-96]
    older = EDITIONS[2].domain
    yield "a seal in an older edition's domain", _resealed(body, older), "seal is broken"
    misnumbered = _resealed(body.replace(b" 3\n", b" 2\n", 1), older)
    yield "this root in a file of edition 2", misnumbered, "malformed"
    unknown = replace(table.root, settings=Settings(frozenset({"kontra", "no_such_rule"})))
    yield "an unknown feature", seal(Transcript(unknown, ()), identity(0)), "no_such_rule"
    skipped = _resealed(body + b"\x00\x02" + packb([64]))
    yield "an item with a tag that a link would skip", skipped, "malformed"

    four = ScriptedTable("transcript", 4)
    entry = four.acked(four.joining(0))[0]
    leaves = four.leave_at(2, 0), four.leave_at(3, 0)
    for reason, statements, error in (
        (
            "a join with a false nonce",
            four.acked(replace(four.joining(0), nonce=fixed("other")))[:2],
            "invalid entry",
        ),
        ("one leave for an ack at four", [entry, leaves[0]], "does not go on"),
        ("one late and two leaves at four", [four.lates()[0], *leaves], "does not go on"),
    ):
        yield reason, four.sealed([Certificate(0, tuple(statements))]), error


def build() -> Json:
    groups = _accepted, _house_rules, _roots, _ends, _uncalled, _quorums, _cut_logs
    accepted = [case for group in groups for case in group()]
    refused = [*_refused(), *_refused_items()]
    return {
        "about": "Sealed files (08-transcripts.md). All bytes are hex.",
        "fields": FIELDS,
        "accepted": accepted,
        "refused": [
            {"reason": reason, "error": error, "hex": data.hex()} for reason, data, error in refused
        ],
    }
