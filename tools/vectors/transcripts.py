"""Small sealed transcripts, and files that a verifier must refuse."""

from collections.abc import Iterator
from dataclasses import replace

from skatnet.crypto.identity import Identity
from skatnet.protocol import VERSION_1, Feature, Protocol
from skatnet.store.summary import Summary
from skatnet.table.audit import audit
from skatnet.table.ledger.signing import Signer, stub_of
from skatnet.table.ledger.transcript import Item, Transcript, seal, unseal
from skatnet.wire.entries import Call, Join2, Say
from skatnet.wire.statements import Certificate, Reveal

from .common import Json, fixed, identity
from .scripted_table import ScriptedTable

FIELDS = {
    "hex": "the whole file",
    "id": "the match id",
    "head": "the head at the end; after a fork, the parent of the two decisions",
    "ending": "'complete', 'forfeit' or 'unfinished'",
    "deals": "the number of scored deals",
    "totals": "the score of each seat",
    "winners": "the winning seats; none if the match is unfinished",
    "left": "the seats that were dropped or forked the match, in order",
    "reason": "why the file must be refused",
    "error": "part of skatnet's own wording of the refusal; informative",
}
FIELDS_2 = {
    "left": "the seats that were dropped, forked the match or left uncalled, in order",
    "result": "the digest that an End signs; null if the match is unfinished",
    "confirmed_by": "the seats that confirm the result",
    "confirmed": "whether the result is confirmed",
    "pairs": "the names of two accepted 'files' of one match, and of the one that 'counts'",
}


def _joined(protocol: Protocol, name: str = "transcript", seats: int = 3) -> ScriptedTable:
    table = ScriptedTable(protocol, name, seats)
    table.join()
    return table


def _items(table: ScriptedTable) -> list[Item]:
    return [*table.ledger.transcript_items(), *(m for m in table.messages if isinstance(m, Reveal))]


def _file(table: ScriptedTable, items: list[Item], sealer: int = 0) -> bytes:
    return seal(Transcript(table.protocol, table.root, tuple(items)), identity(sealer))


def _case(name: str, table: ScriptedTable, data: bytes | None = None) -> Json:
    outcome, data = table.ledger.outcome(), data or _file(table, _items(table))
    case = {
        "name": name,
        "id": table.ledger.state.id.hex(),
        "head": outcome.head.hex(),
        "ending": outcome.reason.value,
        "deals": len(outcome.match.rows),
        "totals": outcome.match.totals,
        "winners": outcome.winners,
        "left": outcome.match.left,
    }
    if table.protocol.has(Feature.ENDS):
        summary = Summary.of(unseal(data), outcome)
        case["result"] = outcome.result(table.protocol).hex() if summary.finished else None
        case["confirmed_by"] = [seat for seat, each in enumerate(summary.players) if each.confirms]
        case["confirmed"] = summary.confirmed
    return case | {"hex": data.hex()}


def _forfeit(protocol: Protocol) -> ScriptedTable:
    table = _joined(protocol)
    table.leave(table.due)
    return table


def _accepted(protocol: Protocol) -> list[Json]:
    complete = _joined(protocol, "complete transcript")
    complete.play("18 p p GH")
    complete.play_out()
    complete.play("p p p  p p p")
    complete.confirm(0, 1, 2)
    forfeit = _forfeit(protocol)
    late = _joined(protocol, "late transcript")
    late.send(late.lates())
    late.confirm(1, 2)
    fork = _joined(protocol, "forked transcript")
    fork.fork([fork.leave_at(1, 1)], 1)
    fork.confirm(0, 2)
    cancelled = ScriptedTable(protocol, "cancelled transcript", 3)
    cancelled.write(cancelled.joining(0))
    cancelled.leave(1)
    shortened = _file(forfeit, _items(forfeit)[:3], sealer=1)
    return [
        _case("a Grand Hand and two deals passed in", complete),
        _case("the due seat leaves", forfeit),
        _case("the same, sealed by another player", forfeit, _file(forfeit, _items(forfeit), 2)),
        _case("the same, cut to its joins and sealed again", _joined(protocol), shortened),
        _case("the due seat is late", late),
        _case("a fork among the joins, shown after all have joined", fork),
        _case("cancelled before all have joined", cancelled),
        *(_case(table.name, table) for table in _backdated_forks(protocol)),
    ]


def _backdated_forks(protocol: Protocol) -> Iterator[ScriptedTable]:
    """When a deal has been scored, a seat signs a leave for a height at which it wrote."""

    def fork(table: ScriptedTable, seat: int) -> ScriptedTable:
        table.fork([table.leave_at(seat, seat)], seat)
        return table

    if protocol == VERSION_1:  # the largest file, and its rule is the same in every version
        table = _joined(protocol, "a backdated fork after the last deal: all deals stand")
        table.play("p p p  p p p  p p p")
        yield fork(table, 1)
    table = _joined(protocol, "a fork at the move that ends a deal: that deal does not stand")
    table.play("p p")
    last = table.leave_at(table.due, table.ledger.log.height)
    table.write(Say("p"), spent_ms=1500)
    if protocol == VERSION_1:  # frozen with the next deal's steps, so there the deal does stand
        table.take_steps()
    table.fork([last], last.signer)
    yield table
    for name, by_himself in (
        ("a backdated fork by a seat that was dropped as late: the deal since stands", True),
        ("a backdated fork undoes another seat's drop as late, and the deal since", False),
    ):
        table = ScriptedTable(protocol, name, 4)
        table.join()
        late, voters = table.due, table.voters
        table.send(table.lates())
        table.play("p p p")
        yield fork(table, late if by_himself else voters[0])


def _ends(protocol: Protocol) -> Iterator[Json]:
    """Seat 0 has left when it was due."""
    table = _forfeit(protocol)
    ends = [table.end(seat) for seat in range(3)]
    head, result, sign = ends[0].head, ends[0].result, table.signers[2].end
    others = [sign(head, fixed(f"other {n}")) for n in range(4)]
    for name, added in {
        "Ends of all three": ends,
        "Ends of two, one of whom has left": ends[:2],
        "one End": ends[:1],
        "one End twice": ends[:1] * 2,
        "an End for another result": [ends[0], others[0]],
        "an End for another head": [ends[0], sign(fixed("other"), result)],
        "a seat's fifth End is the true one": [ends[0], *others, ends[2]],
    }.items():
        yield _case(name, table, _file(table, [*_items(table), *added]))
    yield _case("Ends before the log", table, _file(table, [*ends, *_items(table)]))
    table = _joined(protocol)
    table.confirm(0, 1, 2)
    yield _case("Ends of an unfinished match", table)
    table = _forfeit(protocol)
    table.confirm(1, 2)
    table.fork([table.leave_at(2, 2)], 2)
    table.confirm(1)
    yield _case("a fork changes the result, and one seat signs again", table)


def _uncalled(protocol: Protocol) -> Iterator[Json]:
    """Seat 0 is due after the joins, and never calls. Each leave is a seat and its height."""
    for name, seats, leaves in (
        ("an uncalled leave at three", 3, [(2, 3)]),
        ("an uncalled leave of another seat", 3, [(1, 3)]),
        ("an uncalled leave for the next height", 3, [(2, 4)]),
        ("one uncalled leave at four", 4, [(2, 4)]),
        ("two uncalled leaves for one height", 4, [(3, 4), (2, 4)]),
    ):
        table = _joined(protocol, seats=seats)
        table.send(table.leave_at(*each) for each in leaves)
        yield _case(name, table)
    table = _joined(protocol, seats=4)
    table.send([table.leave_at(3, 4)])
    table.take_step()
    table.send([table.leave_at(2, 5)])
    table.confirm(0, 1)
    yield _case("two uncalled leaves: the higher seat left first", table)
    table = _joined(protocol)
    table.ledger.log.add(table.leave_at(0, 3))  # not sent, so that it is not applied
    yield _case("the due seat's leave without a certificate", table)
    table = ScriptedTable(protocol, "transcript", 3)
    table.write(table.joining(0))
    table.send([table.leave_at(2, 1)])
    table.confirm(0, 1)
    yield _case("an uncalled leave before all have joined", table)


def _quorums(protocol: Protocol) -> Iterator[Json]:
    table = _joined(protocol, seats=4)
    table.send([table.leave_at(1, 4), *table.lates()[1:]])
    yield _case("two lates and a leave drop the due seat", table)
    table = _joined(protocol, seats=4)
    table.leave(0)
    yield _case("the due seat leaves a table of four", table)


def _cut_logs(protocol: Protocol) -> Iterator[Json]:
    """Seat 2 said late at height 3, but seat 1 acked, played on and left. It now cuts the log."""
    true = _joined(protocol)
    joins, lates = _items(true), true.lates()
    true.take_step()
    true.take_step()
    yield _case("the true log, unfinished", true)
    true.leave(1)
    true.confirm(0, 1, 2)
    yield _case("the true log, finished", true)
    theirs = true.ledger.ends[::2]

    table = _joined(protocol)
    table.send(lates)
    table.confirm(1)
    yield _case("a cut log with an added late", table, _file(table, [*_items(table), *theirs]))

    table = _joined(protocol)
    table.take_step()
    applied, second = _items(table)[-1], Certificate(3, tuple(lates))
    assert isinstance(applied, Certificate)
    stands = [table.stand(2, applied.statements, 3), table.stand(1, lates, 3)]
    for name, added in (
        ("a cut log with added fork certificates", [second]),
        ("a cut log with added fork certificates and the culprit's stand", [second, *stands]),
    ):
        yield _case(name, table, _file(table, [*joins, applied, *added, *theirs]))

    table = _joined(protocol)
    table.send([table.leave_at(1, 1)])
    backdated = Certificate(1, (table.leave_at(1, 1),))
    data = _file(table, [*joins, backdated, table.end(1), *theirs])
    yield _case("a cut log with a backdated leave as a fork certificate", table, data)

    table = _joined(protocol)
    table.fork([table.leave_at(1, 1)], 1)
    yield _case("a fork that nobody confirms", table)


def _pairs(cases: list[Json]) -> list[Json]:
    files = {case["name"]: bytes.fromhex(case["hex"]) for case in cases}

    def precedence(name: str) -> tuple[int | str, ...]:
        transcript = unseal(files[name])
        return Summary.of(transcript, audit(transcript).outcome).precedence

    late, uncalled = "a cut log with an added late", "an uncalled leave at three"
    pairs = {
        "confirmed against longer": ("the true log, unfinished", "Ends of all three"),
        "a forgery against the finished log": ("the true log, finished", late),
        "a forgery against the unfinished log": (late, "the true log, unfinished"),
        "finished against unfinished": (uncalled, "an uncalled leave for the next height"),
        "a fork against none": ("a fork that nobody confirms", uncalled),
        "two heads": ("the due seat leaves", uncalled),
        "one head with other places": (uncalled, "an uncalled leave of another seat"),
        "two Ends against three": ("Ends of two, one of whom has left", "Ends of all three"),
        "one more certificate": (
            "the due seat leaves a table of four",
            "one uncalled leave at four",
        ),
    }
    return [
        {"name": name, "files": pair, "counts": max(pair, key=precedence)}
        for name, pair in pairs.items()
    ]


def _resealed(protocol: Protocol, body: bytes) -> bytes:
    return body + identity(0).key + identity(0).sign(protocol.domain.digest("transcript", body))


def _refused(protocol: Protocol) -> list[tuple[str, bytes, str]]:
    table = _forfeit(protocol)
    items, root = _items(table), table.root
    good = _file(table, items)
    body, first = good[:-96], items[0]
    assert isinstance(first, Certificate)
    entry, ack = first.statements
    forged = Certificate(0, (entry, replace(ack, signature=entry.signature)))
    early = _joined(protocol)
    colluding = Certificate(3, tuple(early.acked(Say("18"))[:2]))
    # Seat 2 really left much later; seat 1 leaves here, which stands in for the ack.
    call = early.acked(Call((stub_of(protocol, early.leave_at(2, 60)),)))[0]
    backdated = Certificate(3, (call, early.leave_at(1, 3)))
    anna, bruno, clara = root.roster
    rosters = {
        "two players with one key": replace(clara, key=bruno.key),
        "two players with one name": replace(clara, name=bruno.name),
        "a name with an escape character": replace(clara, name="Cl\x1bra"),
        "a key of small order": replace(clara, key=b"\x01" + bytes(31)),
    }
    unsound = {
        reason: seal(
            Transcript(protocol, replace(root, roster=(anna, bruno, player)), ()), identity(0)
        )
        for reason, player in rosters.items()
    }
    outsider = seal(Transcript(protocol, root, tuple(items)), Identity(fixed("outsider")))
    stray = replace(table.signers[0].reveal(1, fixed("seed")), seed=fixed("other"))
    unscored = table.signers[0].reveal(1, fixed("seed"))
    passed = _joined(protocol, "passed transcript")
    passed.play("p p p")
    twice = [*_items(passed), _items(passed)[-1]]
    return [
        ("a seed twice", _file(passed, twice), "seed twice"),
        ("a seed of a deal that was not scored", _file(table, [*items, unscored]), "not score"),
        ("a changed byte", good[:30] + bytes([good[30] ^ 1]) + good[31:], "seal is broken"),
        ("cut short", good[:-1], "seal is broken"),
        ("a byte after the seal", good + b"\n", "seal is broken"),
        ("no bytes", b"", "not a skatnet transcript"),
        ("an outsider's seal", outsider, "did not play"),
        (
            "a newer version",
            _resealed(protocol, body.replace(b" %d\n" % protocol.version, b" 999\n", 1)),
            "newer skatnet",
        ),
        ("a part that runs past the end", _resealed(protocol, body[:-1]), "malformed"),
        ("a gap in the log", _file(table, [items[0], *items[2:]]), "does not go on"),
        ("an entry without a vote", _file(table, [Certificate(0, (entry,))]), "does not go on"),
        ("a false signature on an ack", _file(table, [forged, *items[1:]]), "is false"),
        ("a false signature on a seed", _file(table, [*items, stray]), "is false"),
        (
            "an invalid entry with a colluding ack: a bid before the deal",
            _file(table, [*items[:3], colluding]),
            "invalid entry",
        ),
        *((f"an unsound roster: {reason}", data, "unsound") for reason, data in unsound.items()),
        (
            "a call that cites a much later leave, with another seat's leave for its ack",
            _file(table, [*items[:3], backdated]),
            "invalid entry",
        ),
    ]


def _refused_in_2(protocol: Protocol) -> Iterator[tuple[str, bytes, str]]:
    table = _forfeit(protocol)
    items, end = _items(table), table.end(0)
    stand = table.stand(0, [table.leave_at(1, 1)], 1)
    false_leave = Certificate(1, (replace(table.leave_at(1, 1), signature=end.signature),))
    elsewhere = Signer(protocol, identity(0), fixed("other"), 0)
    unseated = Signer(protocol, identity(3), end.match, 3)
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
        yield reason, _file(table, [*items, end, item]), "is false"

    yield (
        "a seal in version 1's domain",
        _resealed(VERSION_1, _file(table, items)[:-96]),
        "seal is broken",
    )
    older = _forfeit(VERSION_1)
    old_end = older.signers[0].end(end.head, end.result)
    for reason, transcript in {
        "version 1's Root in a file of version 2": Transcript(protocol, older.root, ()),
        "a Root2 in a file of version 1": Transcript(VERSION_1, table.root, ()),
        "an End in a file of version 1": Transcript(
            VERSION_1, older.root, (*_items(older), old_end)
        ),
    }.items():
        yield reason, seal(transcript, identity(0)), "malformed"

    four = ScriptedTable(protocol, "transcript", 4)
    entry = four.acked(four.joining(0))[0]
    leaves = four.leave_at(2, 0), four.leave_at(3, 0)
    for reason, statements, error in (
        ("a join with a false nonce", four.acked(Join2(fixed("other")))[:2], "invalid entry"),
        ("one leave for an ack at four", [entry, leaves[0]], "does not go on"),
        ("one late and two leaves at four", [four.lates()[0], *leaves], "does not go on"),
    ):
        yield reason, _file(four, [Certificate(0, tuple(statements))]), error


def build(protocol: Protocol) -> Json:
    accepted, refused = _accepted(protocol), _refused(protocol)
    added: Json = {}
    if protocol > VERSION_1:
        for group in (_ends, _uncalled, _quorums, _cut_logs):
            accepted += group(protocol)
        refused += _refused_in_2(protocol)
        added = {"fields": FIELDS | FIELDS_2, "pairs": _pairs(accepted)}
    return {
        "about": "Sealed files (08-transcripts.md). All bytes are hex.",
        "fields": FIELDS,
        "accepted": accepted,
        "refused": [
            {"reason": reason, "error": error, "hex": data.hex()} for reason, data, error in refused
        ],
        **added,
    }
