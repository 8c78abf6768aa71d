"""Small sealed transcripts, and files that a verifier must refuse."""

from collections.abc import Iterator
from dataclasses import replace

from skatnet.crypto.identity import Identity
from skatnet.protocol import VERSION_1
from skatnet.table.ledger.signing import NO_PARENT
from skatnet.table.ledger.transcript import Item, Transcript, seal
from skatnet.wire.entries import Join, Say
from skatnet.wire.statements import Certificate, Kind, Reveal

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


def _joined(name: str) -> ScriptedTable:
    table = ScriptedTable(name, 3)
    table.join()
    return table


def _items(table: ScriptedTable) -> list[Item]:
    return [*table.ledger.transcript_items(), *(m for m in table.messages if isinstance(m, Reveal))]


def _file(table: ScriptedTable, items: list[Item], sealer: int = 0) -> bytes:
    return seal(Transcript(VERSION_1, table.root, tuple(items)), identity(sealer))


def _case(name: str, table: ScriptedTable, data: bytes | None = None) -> Json:
    outcome = table.ledger.outcome()
    return {
        "name": name,
        "id": table.ledger.state.id.hex(),
        "head": outcome.head.hex(),
        "ending": outcome.reason.value,
        "deals": len(outcome.match.rows),
        "totals": outcome.match.totals,
        "winners": outcome.winners,
        "left": outcome.match.left,
        "hex": (data or _file(table, _items(table))).hex(),
    }


def _forfeit() -> ScriptedTable:
    table = _joined("transcript")
    table.leave(table.due)
    return table


def _accepted() -> list[Json]:
    complete = _joined("complete transcript")
    complete.play("18 p p GH")
    complete.play_out()
    complete.play("p p p  p p p")
    forfeit = _forfeit()
    late = _joined("late transcript")
    late.send([late.statement(seat, Kind.LATE) for seat in late.voters])
    fork = _joined("forked transcript")
    backdated = fork.signers[1].statement(1, NO_PARENT, Kind.LEAVE)
    fork.send([backdated])
    cancelled = ScriptedTable("cancelled transcript", 3)
    cancelled.write(Join())
    cancelled.leave(1)
    shortened = _file(forfeit, _items(forfeit)[:3], sealer=1)
    return [
        _case("a Grand Hand and two deals passed in", complete),
        _case("the due seat leaves", forfeit),
        _case("the same, sealed by another player", forfeit, _file(forfeit, _items(forfeit), 2)),
        _case("the same, cut to its joins and sealed again", _joined("transcript"), shortened),
        _case("the due seat is late", late),
        _case("a fork among the joins, shown after all have joined", fork),
        _case("cancelled before all have joined", cancelled),
        *(_case(table.name, table) for table in _backdated_forks()),
    ]


def _backdated_forks() -> Iterator[ScriptedTable]:
    """When a deal has been scored, a seat signs a leave for a height at which it wrote."""

    def fork(table: ScriptedTable, seat: int) -> ScriptedTable:
        table.send([table.signers[seat].statement(seat, NO_PARENT, Kind.LEAVE)])
        return table

    table = _joined("a backdated fork after the last deal: all deals stand")
    table.play("p p p  p p p  p p p")
    yield fork(table, 1)
    table = _joined("a fork at the move that ends a deal: that deal does not stand")
    table.play("p p")
    last = table.signers[table.due].statement(table.ledger.log.height, NO_PARENT, Kind.LEAVE)
    table.play("p")
    table.send([last])
    yield table
    for name, by_himself in (
        ("a backdated fork by a seat that was dropped as late: the deal since stands", True),
        ("a backdated fork undoes another seat's drop as late, and the deal since", False),
    ):
        table = ScriptedTable(name, 4)
        table.join()
        late, voters = table.due, table.voters
        table.send([table.statement(seat, Kind.LATE) for seat in voters])
        table.play("p p p")
        yield fork(table, late if by_himself else voters[0])


def _resealed(body: bytes) -> bytes:
    return body + identity(0).key + identity(0).sign(VERSION_1.domain.digest("transcript", body))


def _refused() -> list[tuple[str, bytes, str]]:
    table = _forfeit()
    items, root = _items(table), table.root
    good = _file(table, items)
    body, first = good[:-96], items[0]
    assert isinstance(first, Certificate)
    entry, ack = first.statements
    forged = Certificate(0, (entry, replace(ack, signature=entry.signature)))
    early = _joined("transcript")
    colluding = Certificate(3, tuple(early.acked(Say("18"))[:2]))
    anna, bruno, clara = root.roster
    rosters = {
        "two players with one key": replace(clara, key=bruno.key),
        "two players with one name": replace(clara, name=bruno.name),
        "a name with an escape character": replace(clara, name="Cl\x1bra"),
        "a key of small order": replace(clara, key=b"\x01" + bytes(31)),
    }
    unsound = {
        reason: seal(
            Transcript(VERSION_1, replace(root, roster=(anna, bruno, player)), ()), identity(0)
        )
        for reason, player in rosters.items()
    }
    outsider = seal(Transcript(VERSION_1, root, tuple(items)), Identity(fixed("outsider")))
    stray = replace(table.signers[0].reveal(1, fixed("seed")), seed=fixed("other"))
    unscored = table.signers[0].reveal(1, fixed("seed"))
    passed = _joined("passed transcript")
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
        ("a newer version", _resealed(body.replace(b" 1\n", b" 2\n", 1)), "newer skatnet"),
        ("a part that runs past the end", _resealed(body[:-1]), "malformed"),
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
    ]


def build() -> Json:
    return {
        "about": "Sealed files (08-transcripts.md). All bytes are hex.",
        "fields": FIELDS,
        "accepted": _accepted(),
        "refused": [
            {"reason": reason, "error": error, "hex": data.hex()}
            for reason, data, error in _refused()
        ],
    }
