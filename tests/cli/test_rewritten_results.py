"""What one player can make of a match afterwards, and what `verify` and `import` make of that."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from harness.cheats import after_moves
from harness.matches import as_played, before_and_after_a_fork
from harness.table import passing
from skatnet.table.audit import audit
from skatnet.table.ledger.signing import NO_PARENT, head_after_entry
from skatnet.wire.codec import encode
from skatnet.wire.entries import Entry, Say
from skatnet.wire.statements import Certificate, End, Kind

FORGED = Path(__file__).resolve().parents[1] / "fixtures" / "forged"
ANNA, BRUNO, CLARA = range(3)


def imported(skatnet, tmp_path, *paths):
    """The one match that counts. No file may be lost on the way."""
    for path in paths:
        assert skatnet("import", path).status == 0
    stored = {path.read_bytes() for path in (tmp_path / "home" / "matches").iterdir()}
    assert stored == {path.read_bytes() for path in paths}
    (match,) = skatnet("history", "--json").objects
    return match


@pytest.mark.parametrize("order", [1, -1])
def test_in_protocol_1_a_backdated_leave_never_counts_over_the_truth(skatnet, tmp_path, order):
    names = ["leave-true.skat", "leave-backdated.skat"][::order]
    match = imported(skatnet, tmp_path, *(FORGED / name for name in names))
    assert Path(match["transcript"]).read_bytes() == (FORGED / "leave-true.skat").read_bytes()
    assert match["left"] == ["Dora", "Anna"] and "Anna" not in match["winners"]


def test_in_protocol_1_a_call_of_a_later_leave_does_not_verify(skatnet):
    done = skatnet("verify", FORGED / "call-forged.skat")
    assert done.status == 1 and "the call cites a leave from later in the match" in done.err


@pytest.mark.parametrize("order", [1, -1])
def test_in_protocol_1_an_added_late_is_unconfirmed_and_overruled(skatnet, tmp_path, order):
    names = ["late-true.skat", "late-added.skat"][::order]
    assert "have no confirmation" in skatnet("verify", FORGED / "late-added.skat").out
    match = imported(skatnet, tmp_path, *(FORGED / name for name in names))
    assert Path(match["transcript"]).read_bytes() == (FORGED / "late-true.skat").read_bytes()


@cache
def truth():
    """Three passed deals. Clara said late about Bruno's first bid, which then came after all."""
    table = after_moves()
    clara = table.seats[CLARA]
    late = clara.signer.statement(clara.log.height, clara.log.head, Kind.LATE)
    clara.session.gossip.publish(late)
    return as_played(table.settle().play(passing)), late


def late_added(match, late):
    own = match.signer(ANNA).statement(late.height, late.parent, Kind.LATE)
    return [Certificate(late.height, (own, late))]


def leave_backdated(match, late):
    leave = match.signer(ANNA).statement(late.height, NO_PARENT, Kind.LEAVE)
    return [leave]


def fork_added(match, late):
    """Bruno signs a second bid, and Anna a second ack and her stands for both."""
    true = match.ended.transcript.items[late.height]
    protocol, anna = match.ended.transcript.protocol, match.signer(ANNA)
    place = late.height, late.parent
    entry = match.signer(BRUNO).statement(*place, Kind.ENTRY, encode(Entry(0, Say("18"))))
    head = head_after_entry(protocol, entry)
    other = Certificate(late.height, (entry, anna.statement(*place, Kind.ACK, head)))
    true_head = head_after_entry(protocol, true.statements[0])
    return [true, other, anna.stand(true_head, true), anna.stand(head, other)]


def forgery(path, forge):
    """The log up to Clara's late, a false ending, every true End, and Anna's for the false one."""
    match, late = truth()
    transcript = match.ended.transcript
    ends = [item for item in transcript.items if isinstance(item, End)]
    items = (*transcript.items[: late.height], *forge(match, late), *ends)
    outcome = audit(replace(transcript, items=items)).outcome
    own = match.signer(ANNA).end(outcome.head, outcome.result(transcript.protocol))
    return match.save(path, (*items, own))


def test_a_played_match_is_confirmed_by_all(skatnet, tmp_path):
    path = truth()[0].save(tmp_path / "true.skat")
    assert "confirmed by Anna, Bruno, Clara" in skatnet("verify", path).out
    (found,) = skatnet("verify", path, "--json").objects
    assert (found["protocol"], found["confirmed"]) == (2, True)


@pytest.mark.parametrize("withheld", [(CLARA,), (ANNA, BRUNO, CLARA)])
def test_a_missing_end_voids_no_result(skatnet, tmp_path, withheld):
    match, _late = truth()
    items = [
        item
        for item in match.ended.transcript.items
        if not (isinstance(item, End) and item.signer in withheld)
    ]
    (found,) = skatnet("verify", match.save(tmp_path / "a.skat", items), "--json").objects
    assert (found["reason"], found["ranked"]) == ("complete", True)
    assert found["confirmed"] is (len(withheld) == 1)


@pytest.mark.parametrize(
    ("forge", "reason"),
    [(late_added, "forfeit"), (leave_backdated, "forfeit"), (fork_added, "unfinished")],
)
def test_a_false_ending_is_never_confirmed(skatnet, tmp_path, forge, reason):
    path = forgery(tmp_path / "false.skat", forge)
    (found,) = skatnet("verify", path, "--json").objects
    assert (found["reason"], found["confirmed"]) == (reason, False)
    assert "is confirmed" not in skatnet("verify", path).out


@pytest.mark.parametrize("forge", [late_added, leave_backdated, fork_added])
@pytest.mark.parametrize("order", [1, -1])
def test_a_false_ending_never_counts_over_the_truth(skatnet, tmp_path, forge, order):
    paths = [truth()[0].save(tmp_path / "true.skat"), forgery(tmp_path / "false.skat", forge)]
    match = imported(skatnet, tmp_path, *paths[::order])
    assert (match["reason"], match["confirmed"]) == ("complete", True)


def test_an_end_in_anothers_name_is_a_false_signature(skatnet, tmp_path):
    match, _late = truth()
    end = replace(match.signer(ANNA).end(bytes(32), bytes(32)), signer=BRUNO)
    done = skatnet("verify", match.save(tmp_path / "a.skat", [*match.ended.transcript.items, end]))
    assert done.status == 1 and "a signature said to be Bruno's is false" in done.err


@pytest.mark.parametrize("order", [1, -1])
def test_an_end_from_before_a_fork_does_not_count_over_the_fork(skatnet, tmp_path, order):
    early, forked = before_and_after_a_fork()
    stale, true = early.save(tmp_path / "stale.skat", by=CLARA), forked.save(tmp_path / "true.skat")
    (found,) = skatnet("verify", stale, "--json").objects
    assert (found["left"], found["confirmed"]) == (["Bruno"], True)
    assert imported(skatnet, tmp_path, *[stale, true][::order])["left"] == ["Clara"]


def test_a_finished_transcript_replaces_its_own_beginning(skatnet, tmp_path):
    table = after_moves()
    before = as_played(table).save(tmp_path / "before.skat")
    table.deciding.peer.leave()
    after = as_played(table.settle()).save(tmp_path / "after.skat")
    assert skatnet("import", before).status == skatnet("import", after).status == 0
    (stored,) = (tmp_path / "home" / "matches").iterdir()
    assert stored.read_bytes() == after.read_bytes()
