"""What one player can make of a match afterwards, and what `verify` and `import` make of that."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from harness.cheats import after_moves
from harness.matches import as_played, before_and_after_a_fork, give_identity, played
from harness.table import passing
from skatnet.ledger.audit import audit
from skatnet.ledger.signing import NO_PARENT, head_after_entry
from skatnet.records.match_files import MAX_FILES_PER_SEALER
from skatnet.rules import BID_VALUES
from skatnet.wire.codec import encode
from skatnet.wire.entries import Entry, Say
from skatnet.wire.statements import Certificate, End, Kind, Reveal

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


def forks(match, late):
    """Bruno signs a second bid, and Anna a second ack and her stands for both."""
    true = match.ended.transcript.items[late.height]
    protocol, anna = match.ended.transcript.edition, match.signer(ANNA)
    place = late.height, late.parent
    true_head = head_after_entry(protocol, true.statements[0])
    for bid in BID_VALUES:
        entry = match.signer(BRUNO).statement(*place, Kind.ENTRY, encode(Entry(0, Say(str(bid)))))
        head = head_after_entry(protocol, entry)
        other = Certificate(late.height, (entry, anna.statement(*place, Kind.ACK, head)))
        yield [true, other, anna.stand(true_head, true), anna.stand(head, other)]


def fork_added(match, late):
    """Merging reads only the first of a seat's stands when sorted. Here that is the false one."""
    return next(items for items in forks(match, late) if items[3].head < items[2].head)


def fork_unread(match, late):
    """Here it is the true one, so the merged files show no second signature."""
    return next(items for items in forks(match, late) if items[3].head > items[2].head)


def forgery(path, forge):
    """The log up to Clara's late, a false ending, every true End, and Anna's for the false one."""
    match, late = truth()
    transcript = match.ended.transcript
    ends = [item for item in transcript.items if isinstance(item, End)]
    items = (*transcript.items[: late.height], *forge(match, late), *ends)
    outcome = audit(replace(transcript, items=items)).outcome
    own = match.signer(ANNA).end(outcome.head, outcome.result(transcript.edition))
    return match.save(path, (*items, own))


def test_a_played_match_is_confirmed_by_all(skatnet, tmp_path):
    path = truth()[0].save(tmp_path / "true.skat")
    assert "confirmed by Anna, Bruno, Clara" in skatnet("verify", path).out
    (found,) = skatnet("verify", path, "--json").objects
    assert (found["protocol"], found["confirmed"]) == (3, True)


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


@pytest.mark.parametrize("forge", [late_added, leave_backdated, fork_added, fork_unread])
@pytest.mark.parametrize("order", [1, -1])
def test_a_false_ending_never_counts_over_the_truth(skatnet, tmp_path, forge, order):
    paths = [truth()[0].save(tmp_path / "true.skat"), forgery(tmp_path / "false.skat", forge)]
    match = imported(skatnet, tmp_path, *paths[::order])
    by_fork = {fork_added: ["Clara"], fork_unread: ["Anna", "Bruno", "Clara"]}
    honest = by_fork.get(forge, ["Bruno", "Clara"])
    assert (match["reason"], match["left"], match["confirmed_by"]) == ("complete", [], honest)
    assert len(skatnet("ranking", "--json").objects) == 3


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


def test_a_finished_transcript_counts_and_its_beginning_is_kept(skatnet, tmp_path):
    table = after_moves()
    before = as_played(table).save(tmp_path / "before.skat")
    table.deciding.peer.leave()
    after = as_played(table.settle()).save(tmp_path / "after.skat")
    match = imported(skatnet, tmp_path, before, after)
    assert Path(match["transcript"]).read_bytes() == after.read_bytes()


def test_an_ending_that_only_its_forger_has_signed_moves_no_rating(skatnet, tmp_path):
    for forge in late_added, leave_backdated:
        skatnet("import", forgery(tmp_path / "false.skat", forge), home=forge.__name__)
        assert skatnet("history", "--json", home=forge.__name__).objects[0]["reason"] == "forfeit"
        assert skatnet("ranking", "--json", home=forge.__name__).out == ""


def test_ones_own_end_is_enough_for_ones_own_ranking(skatnet, tmp_path):
    match, _late = truth()
    items = [i for i in match.ended.transcript.items if not (isinstance(i, End) and i.signer)]
    path = match.save(tmp_path / "a.skat", items)
    give_identity(tmp_path / "Anna", "Anna")
    for home, rated in ("Anna", 3), ("treasurer", 0):
        skatnet("import", path, home=home)
        assert len(skatnet("ranking", "--json", home=home).objects) == rated


def test_a_flood_of_one_players_files_shuts_out_no_true_one(skatnet, tmp_path):
    match, late = truth()
    cut = match.ended.transcript.items[: late.height]
    for number in range(MAX_FILES_PER_SEALER + 3):
        end = match.signer(ANNA).end(bytes([number]) * 32, bytes(32))
        done = skatnet("import", match.save(tmp_path / "flood.skat", [*cut, end], by=ANNA))
        assert done.status == (number >= MAX_FILES_PER_SEALER)
    assert f"You have {MAX_FILES_PER_SEALER} files of this match from that player" in done.err
    assert skatnet("import", match.save(tmp_path / "true.skat", by=BRUNO)).status == 0
    assert len(list((tmp_path / "home" / "matches").iterdir())) == MAX_FILES_PER_SEALER + 1
    assert skatnet("history", "--json").objects[0]["reason"] == "complete"


@pytest.mark.parametrize("order", [1, -1])
def test_seeds_come_from_all_files_and_a_false_one_displaces_none(skatnet, tmp_path, order):
    match = played("forfeit")
    log = [item for item in match.ended.transcript.items if not isinstance(item, Reveal)]
    seeds = sorted(set(match.ended.transcript.items) - set(log), key=lambda seed: seed.signer)
    false = match.signer(BRUNO).reveal(seeds[BRUNO].attempt, bytes(32))
    paths = [
        match.save(tmp_path / "a.skat", [*log, *seeds[:CLARA]], by=ANNA),
        match.save(tmp_path / "b.skat", [*log, false, seeds[CLARA]], by=BRUNO),
    ]
    whole = skatnet("export", match.save(tmp_path / "whole.skat")).out
    assert all(skatnet("export", path).out != whole for path in paths)
    found = imported(skatnet, tmp_path, *paths[::order])
    assert skatnet("export").out == whole
    assert "seed" not in skatnet("verify", found["match"]).out
