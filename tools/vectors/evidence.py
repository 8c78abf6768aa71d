"""Sets of sealed files of one match, and what they show together."""

from collections.abc import Iterator
from functools import cache

from skatnet.ledger.transcript import unseal
from skatnet.records.summary import digest_of_facts
from skatnet.rules import parse_move
from skatnet.wire.codec import encode
from skatnet.wire.statements import Item, Reveal

from .common import Json, fixed
from .scripted_table import ScriptedTable
from .verdicts import VERDICT_FIELDS, exhibit, joint_verdict

FIELDS = {
    "parts": "encoded roots and items, which the files share",
    "files": "by name. A file is the first line, then each of its 'parts' (indices from 0) "
    "after its length, then its 'seal' (the sealer's key and signature). Each is valid",
    "sets": "the names of files of one match, and their joint result in any order",
    **VERDICT_FIELDS,
    "evidence": "the digest that Holdings has for these files (12-evening.md)",
}
_GRAND = "18 y p p s * G"
"""Seat 0 is the declarer, and leads."""
Files = dict[str, bytes]
Set = tuple[str, Files]


def _after(script: str, seats: int = 3, **settings: object) -> ScriptedTable:
    table = ScriptedTable("evidence", seats, **settings)
    table.join()
    if script:
        table.play(script)
    return table


def _file(table: ScriptedTable, sealer: int, *added: Item) -> bytes:
    """The log, without the seeds of scored deals."""
    return table.sealed([*table.ledger.transcript_items(), *added], sealer)


def _abandoned_deals() -> Iterator[Set]:
    table = _after(_GRAND)
    going_on = {"a Grand under way": _file(table, 2)}
    yield "a deal that nobody has left", going_on
    uncalled = {"Bruno's leave, uncalled": _file(table, 1, table.last_word(1))}
    yield "a defender's uncalled leave is booked", uncalled
    yield "a leave from another file ends an unfinished log", going_on | uncalled

    table.leave(0)
    own, bruno, clara = (table.seed(seat, 1) for seat in range(3))
    false = table.signers[2].reveal(1, fixed("false seed"))
    both = {"Anna left: both seeds": _file(table, 1, bruno, clara)}
    brunos = {"Anna left: Bruno's seed and End": _file(table, 1, table.end(1), bruno)}
    claras = {"Anna left: Clara's seed and End": _file(table, 2, table.end(2), clara)}
    lying = {"Anna left: a false seed of Clara's": _file(table, 2, bruno, false)}
    yield "the declarer leaves", both
    yield "the declarer leaves, and the seeds are missing", {"Anna left": _file(table, 0)}
    yield "the leaver's own seed is not used", {"Anna left: her seed": _file(table, 0, own)}
    yield "a false seed opens nothing", lying
    yield "one End confirms nothing", brunos
    yield "seeds and Ends add up", brunos | claras
    yield "a true seed beats a false one", lying | claras
    yield "a log that stops short changes nothing", going_on | both

    table = _after(_GRAND)
    table.leave(1)
    seeds = table.seed(0, 1), table.seed(2, 1)
    yield "a defender leaves", {"Bruno left": _file(table, 0, *seeds)}
    for name, script, features in (
        ("the declarer leaves before declaring", "18 y p p", ()),
        ("a player leaves during the bidding", "18", ()),
        ("a player leaves a Ramsch", "p p p", ("ramsch",)),
    ):
        table = _after(script, features=frozenset(features))
        table.send(table.lates())
        yield name, {name: _file(table, 1)}


def _cut_logs() -> Iterator[Set]:
    """Anna has conceded a Grand, and Bruno has left. Now she signs a leave for height 3."""
    true = _after(_GRAND)
    true.write(true.action(parse_move("RE")))
    true.take_step()
    true.leave(1)
    true.confirm(0, 1, 2)
    seeds = [each for each in true.messages if isinstance(each, Reveal)]
    honest = {"the true log": _file(true, 2, *seeds)}
    yield "the true log", honest

    cut = _after("")
    cut.leave(0)
    alone = {"cut, with Anna's backdated leave": _file(cut, 0, cut.end(0))}
    yield "a cut log alone", alone
    yield "a branch of the culprit's alone is no fork", honest | alone

    cut = _after("")
    cut.take_step()
    cut.fork([cut.leave_at(0, 3)], 0)
    with_stands = {"cut, with two stands": _file(cut, 0)}
    yield "a cut log with stands alone", with_stands
    yield "a fork takes no deal off the sheet", honest | with_stands
    yield "all three files", honest | alone | with_stands


def _branches() -> Iterator[Set]:
    """Anna declares Grand to Bruno and Diamonds to Clara. The two never meet."""

    def branch(contract: str, witness: int, *, concedes: bool) -> Files:
        table = _after("18 y p p s *")
        table.absent = {3 - witness}
        table.write(table.action(parse_move(contract)))
        if concedes:
            table.write(table.action(parse_move("RE")))
            table.take_step()
        return {f"{contract} {'conceded' if concedes else 'declared'}": _file(table, witness)}

    grand, diamonds = branch("G", 1, concedes=True), branch("D", 2, concedes=True)
    open_grand, open_diamonds = branch("G", 1, concedes=False), branch("D", 2, concedes=False)
    yield "the conceded Grand alone", grand
    yield "the conceded Diamonds alone", diamonds
    yield "two branches score a deal: the worse for the culprit counts", grand | diamonds
    yield "two branches leave a deal open: the culprit pays the dearer", open_grand | open_diamonds
    yield "a scored deal counts, and the culprit pays the difference", open_grand | diamonds


def _excused() -> Iterator[Set]:
    """Bruno acks Anna's commit, and also says late with the two who have not got it."""
    annas = _after("", 4)
    annas.take_step()
    others = _after("", 4)
    others.send(others.lates())
    others.take_step()
    dropped = {"Anna is dropped": _file(others, 2)}
    yield "a drop by lates alone", dropped
    yield "a seat dropped on one branch is no leaver", dropped | {"Anna plays": _file(annas, 0)}

    # Anna has overbid, and is dropped. Clara has also acked her card, and takes her place.
    dropped = _after("108 y p p s * D")
    playing = _after("108 y p p s * D")
    playing.absent = {1}
    card = playing.acked(playing.action(playing.view().legal_moves()[0]))
    height = dropped.ledger.log.height
    dropped.send(dropped.lates())
    lates = dropped.ledger.log.rounds[height].decision.certificate.statements
    dropped.send([dropped.stand(1, lates, height), dropped.stand(0, card, height)])
    seeds = dropped.seed(0, 1), dropped.seed(1, 1)
    forked = {"Clara has forked, and Anna's seed shows an overbid": _file(dropped, 1, *seeds)}
    yield "a culprit gains nothing by an excused player's seed", forked


def _before_the_last_join() -> Iterator[Set]:
    table, early = _after(""), ScriptedTable("evidence", 3)
    table.leave(1)
    for seat in range(2):
        early.write(early.joining(seat))
    unsigned = {"Bruno has left, and nobody has signed that": _file(table, 0)}
    ends = {
        "two joins, with the Ends of the whole log": _file(early, 2, table.end(0), table.end(2))
    }
    yield "a file from before the last join is ignored beside a later one", unsigned | ends


def build() -> Json:
    parts: dict[bytes, int] = {}
    files, sets, checked = {}, [], cache(exhibit)
    for group in (_abandoned_deals, _cut_logs, _branches, _excused, _before_the_last_join):
        for name, members in group():
            for label, data in members.items():
                transcript = unseal(data)
                encoded = map(encode, (transcript.root, *transcript.items))
                indices = " ".join(str(parts.setdefault(part, len(parts))) for part in encoded)
                files[label] = {"parts": indices, "seal": data[-96:].hex()}
            found = joint_verdict(map(checked, members.values()))
            facts = {fact for data in members.values() for fact in checked(data).facts}
            found["evidence"] = digest_of_facts(facts)
            sets.append({"name": name, "files": list(members), **found})
    return {
        "about": "Joint results (14-evidence.md) and charges (15-money.md). All bytes are hex.",
        "fields": FIELDS,
        "sets": sets,
        "files": files,
        "parts": [part.hex() for part in parts],
    }
