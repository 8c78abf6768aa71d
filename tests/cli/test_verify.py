"""`verify` on honest transcripts, damaged ones, and forgeries that a player seals again."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from harness.cheats import after_moves
from harness.matches import as_played, early_forfeit, played
from skatnet.base.errors import Failure
from skatnet.crypto.identity import Identity
from skatnet.ledger.audit import audit
from skatnet.ledger.editions import CURRENT
from skatnet.ledger.ledger import Reason
from skatnet.ledger.signing import head_after_entry
from skatnet.ledger.transcript import seal, unseal
from skatnet.wire.codec import encode
from skatnet.wire.entries import Entry, Play, Say, Shuffle
from skatnet.wire.statements import Certificate, End, Kind, Reveal
from tests.table.test_following import follow, stopped

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"


@pytest.fixture
def verify(skatnet, tmp_path):
    def run(data, *flags):
        (tmp_path / "match.skat").write_bytes(data)
        return skatnet("verify", tmp_path / "match.skat", *flags)

    return run


def first(match, kind):
    """The place and the certificate of the first entry with that kind of action."""
    return next(
        (index, item)
        for index, item in enumerate(match.ended.transcript.items)
        if isinstance(CURRENT.decode_entry(item.statements[0].body).action, kind)
    )


def colluding(match, certificate, body):
    """Another entry at that height, with a true acknowledgement."""
    entry, ack = certificate.statements
    place = entry.height, entry.parent
    entry = match.signer(entry.signer).statement(*place, Kind.ENTRY, body)
    head = head_after_entry(match.ended.transcript.edition, entry)
    ack = match.signer(ack.signer).statement(*place, Kind.ACK, head)
    return Certificate(entry.height, (entry, ack))


@pytest.mark.parametrize(
    ("kind", "reason", "deals", "note"),
    [
        ("three", "complete", 3, ""),
        ("four", "complete", 4, ""),
        ("leaver", "complete", 4, "Dora has left"),
        ("forfeit", "forfeit", 1, "Bruno has left"),
        ("invalid", "forfeit", 0, "Bruno cheated with an invalid entry"),
        ("twice", "forfeit", 0, "Clara cheated by signing twice"),
        ("fork", "forfeit", 0, "Bruno cheated by telling players different things"),
        ("unfinished", "unfinished", 1, ""),
    ],
)
def test_an_honest_transcript_gives_what_the_table_saw(verify, kind, reason, deals, note):
    match = played(kind)
    outcome, names = match.ended.outcome, match.ended.names
    done = verify(match.sealed(), "--json")
    (found,) = done.objects
    assert (done.status, found["reason"], found["deals"]) == (0, reason, deals)
    assert found["head"] == outcome.head.hex()
    assert found["scores"] == dict(zip(names, outcome.match.totals, strict=True))
    assert found["winners"] == [names[seat] for seat in outcome.winners]
    assert [each[: len(note)] for each in found["notes"]] == [note] * bool(note)
    assert audit(unseal(match.sealed()), checked_before=True).outcome == outcome


def test_the_result_in_words(verify):
    assert "Bruno forfeits. Clara wins" in verify(played("forfeit").sealed()).out
    out = verify(played("unfinished").sealed()).out
    assert "The match is unfinished" in out and "wins" not in out


def test_every_changed_byte_and_every_cut_is_noticed(verify):
    data = early_forfeit().sealed()
    for at in range(len(data)):
        changed = data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :]
        for damaged in changed, data[:at]:
            with pytest.raises(Failure):
                unseal(damaged)
    data = played("three").sealed()
    for at in 0, len(data) - 1, *random.Random(0).sample(range(len(data)), 10):
        for damaged in data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :], data[:at], data + b"\n":
            done = verify(damaged)
            assert (done.status, done.out) == (1, "") and "does not verify" in done.err


def test_a_newer_format_and_a_strangers_seal_are_named(verify):
    match = early_forfeit()
    assert "newer skatnet" in verify(match.sealed().replace(b"script 3", b"script 4")).err
    data = seal(match.ended.transcript, Identity(bytes(32)))
    assert "did not play" in verify(data).err


def test_a_log_without_its_tail_is_unfinished_however_it_is_sealed():
    match = played("concessions")
    log = [item for item in match.ended.transcript.items if not isinstance(item, Reveal | End)]
    for end in 0, 3, len(log) // 2, len(log) - 1:
        outcome = audit(unseal(match.sealed(log[:end], by=1))).outcome
        assert (outcome.reason, outcome.winners) == (Reason.UNFINISHED, ())


@pytest.mark.parametrize("forgery", ["swapped", "omitted", "replaced"])
def test_a_broken_chain_is_named_by_its_height(verify, forgery):
    match = played("unfinished")
    (at, bid), items = first(match, Say), list(match.ended.transcript.items)
    if forgery == "swapped":
        items[at : at + 2] = items[at + 1], bid
    elif forgery == "omitted":
        del items[at]
    else:
        items[at] = colluding(match, bid, encode(Entry(0, Say("18"))))
    done = verify(match.sealed(items))
    height = bid.height + (forgery == "replaced")
    assert done.status == 1 and f"at height {height}, the log does not go on" in done.err


@pytest.mark.parametrize("kind", [Shuffle, Say, Play])
@pytest.mark.parametrize("is_last", [False, True])
def test_an_invalid_entry_is_named_though_a_friend_acknowledged_it(verify, kind, is_last):
    match = played("three")
    at, honest = first(match, kind)
    action = CURRENT.decode_entry(honest.statements[0].body).action
    if kind is Shuffle:
        action = replace(action, cards=action.cards[64:] + action.cards[:64])
    else:
        action = Say("19") if kind is Say else replace(action, card=action.card ^ 1)
    items = match.with_item(at, colluding(match, honest, encode(Entry(0, action))))
    done = verify(match.sealed(items[: at + 1] if is_last else items))
    culprit = match.ended.names[honest.statements[0].signer]
    assert done.status == 1
    assert f"at height {honest.height}, {culprit} signed an invalid entry" in done.err


def test_a_leave_in_anothers_name_is_a_false_signature(verify):
    match = played("unfinished")
    leave = match.signer(0).statement(5, bytes(32), Kind.LEAVE)
    done = verify(match.sealed([*match.ended.transcript.items, replace(leave, signer=2)]), "--json")
    assert (done.status, done.objects[0]["valid"]) == (1, False)
    assert "a signature said to be Clara's is false" in done.err


def test_a_false_seed_is_blamed_on_its_signer_and_a_missing_one_on_nobody(verify):
    match = played("unfinished")
    *rest, seed = match.ended.transcript.items
    name = match.ended.names[seed.signer]
    false = match.signer(seed.signer).reveal(seed.attempt, bytes(32))
    assert f"{name} sent a false seed for deal 1" in verify(match.sealed([*rest, false])).out
    unsigned = verify(match.sealed([*rest, replace(seed, seed=bytes(32))]))
    assert unsigned.status == 1 and f"said to be {name}'s is false" in unsigned.err
    out = verify(match.sealed(rest)).out
    assert f"lacks {name}'s seed for deal 1" in out and "sent no seed" not in out


def test_our_own_transcript_of_a_fork_with_an_invalid_side_opens():
    stored = unseal((FIXTURES / "forged" / "fork-1.skat").read_bytes())
    match = played("fork")  # its players have the same keys
    match = replace(match, ended=replace(match.ended, transcript=stored))
    assert audit(stored).left[0].player == "Bruno"
    *log, one, other = match.ended.transcript.items
    items = (*log, colluding(match, one, b"junk"), other)
    transcript = replace(match.ended.transcript, items=items)
    assert audit(transcript, checked_before=True).outcome == audit(transcript).outcome


def test_it_holds_no_private_key_no_chat_and_no_seed_of_an_open_deal():
    table = after_moves("18")
    for seat in table.seats:
        seat.peer.chat("Gut Blatt")
    table.settle().seats[2].peer.leave()
    data = as_played(table.settle()).sealed()
    assert any(b"Gut Blatt" in sent for _sender, _receiver, sent in table.traffic)
    assert b"Gut Blatt" not in data
    for seat in table.seats:
        secret = random.Random(f"0 {seat.name}").randbytes(32)
        assert Identity(secret).key in data and secret not in data
        assert seat.session._author.seeds[1] not in data


def test_the_totals_that_a_match_has_taken_over_are_said_to_be_unproven(skatnet, tmp_path):
    first = as_played(table := stopped())
    second = as_played(follow(table)).save(tmp_path / "second.skat")
    note = f"It follows match {first.ended.transcript.id.hex()[:16]}. This file does not prove"
    assert note in skatnet("verify", second).out
    assert skatnet("verify", second, "--json").objects[0]["notes"][0].startswith(note)
    assert "follows" not in skatnet("verify", first.save(tmp_path / "first.skat")).out
