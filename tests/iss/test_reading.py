import bz2
import gzip
import io
import itertools
import random
import textwrap
from dataclasses import replace

import pytest

from harness.deals import cards, random_deal, record_of
from skatnet.base.errors import Failure
from skatnet.iss import MAX_RECORD, RecordError, read_records, scan_records, view_of_unfinished
from skatnet.rules import Phase

LINES = [record_of(random_deal(seed), players=("Jörg", "Zoë", "Clara")) for seed in range(8)]
TEXT = "\n".join(LINES) + "\n"
HAND = "CJ.SJ.CA.CT.SA.ST.HA.HT.DA.D7"
OTHER = "HJ.CK.CQ.C9.SK.SQ.HK.HQ.DK.DQ"
DEAL = f"w {HAND}.{OTHER}.DJ.C8.C7.S9.S8.H9.H8.H7.D9.D8.DT.S7"
AT_18 = " 1 p 2 p 0 18 "


def read(data):
    return list(read_records(io.BytesIO(data.encode() if isinstance(data, str) else data)))


def without_lines(replays):
    return [replace(replay, line=0) for replay in replays]


def record(moves):
    return f"(;GM[Skat]ID[7]P0[Anna]P1[Bruno]P2[Clara]MV[{moves} ] ;)"


def hard_wrapped(width):
    return "\n".join(line[at : at + width] for line in LINES for at in range(0, len(line), width))


SAVED = {
    "crlf": TEXT.replace("\n", "\r\n"),
    "cr": TEXT.replace("\n", "\r"),
    "one line": TEXT.replace("\n", ""),
    "title": "Friday (; our list ;)\n\n" + TEXT.replace("\n", "\n\nnext game\n"),
    "indented": "\n".join(textwrap.fill(line, 150, subsequent_indent="  ") for line in LINES),
    "gap after the bracket": TEXT.replace("(;", "( ;"),
    "word per line": TEXT.replace(" ", "\n"),
    "gzip": gzip.compress(TEXT.encode("utf-16")),
    "bzip2": bz2.compress(TEXT.encode()),
    **{e: TEXT.encode(e) for e in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "latin-1")},
    **{f"width {width}": hard_wrapped(width) for width in range(20, 81, 3)},
}


@pytest.mark.parametrize("form", SAVED)
def test_every_way_of_saving_reads_the_same(form):
    clean = read(TEXT)
    assert [(r.error, r.names[0]) for r in clean] == [(None, "Jörg")] * len(LINES)
    assert without_lines(read(SAVED[form])) == without_lines(clean)


@pytest.mark.parametrize("size", [1, 7, 100])
def test_the_size_of_the_pieces_does_not_matter(size):
    text = "title\n" + LINES[0][:200] + "\n" + TEXT
    pieces = (text[at : at + size] for at in range(0, len(text), size))
    assert list(scan_records(pieces)) == list(scan_records([text]))


def test_records_come_before_the_stream_ends():
    endless = itertools.repeat(LINES[0] + "\n")
    assert [r.line for r in itertools.islice(scan_records(endless), 3)] == [1, 2, 3]


def test_a_cut_off_record_is_named_and_spares_the_next():
    for length in range(3, len(LINES[0])):
        cut, whole = read(f"\n{LINES[0][:length]}\n{LINES[1]}")
        assert cut.error.startswith("line 2, move ") and "cut off" in cut.error
        assert (whole.line, whole.error) == (3, None)


@pytest.mark.parametrize(
    "damaged", [LINES[1][1:], LINES[1][30:], LINES[1].replace("(", "\uff08"), LINES[1].title()]
)
def test_a_record_without_its_beginning_is_named_and_spares_the_others(damaged):
    text = f"{LINES[0]}\n{damaged}\n{LINES[2]}\nThe moves are in MV[], as usual.\n"
    lost = "line 2, move 1: the record lacks its beginning, which is (;GM[Skat]"
    assert [replay.error for replay in read(text)] == [None, lost, None]
    assert list(scan_records(text)) == list(scan_records([text]))


def test_an_overlong_record_is_refused():
    long, whole = read("(;CO[" + "x" * 5 * MAX_RECORD + "] ;)\n" + LINES[0])
    assert "longer than" in long.error
    assert (whole.line, whole.error) == (2, None)


def test_cut_off_compressed_data_is_a_failure():
    with pytest.raises(Failure, match="cut off"):
        read(gzip.compress(TEXT.encode())[:-30])


@pytest.mark.parametrize(
    ("moves", "error"),
    [
        (DEAL + AT_18 + "0 GH 0 SA 1 HK", "move 7: Bruno must follow spades"),
        (DEAL + AT_18 + "0 GH 0 SK", "move 6: Anna does not hold the king of spades"),
        (DEAL + AT_18 + "0 GH 0 X9", 'move 6: "X9" is not a card, a game or a move'),
        (DEAL + AT_18 + "0 GH 0 SA", "move 6: the record ends before the deal is over"),
        (DEAL + " 2 18", "move 2: it is not Clara's turn"),
        (DEAL.replace("S7", "CJ"), "move 1: a deal needs 32 different cards"),
        (DEAL + AT_18 + "0 s w CJ.S7", "move 6: the skat that is shown is not the one"),
        ("", "move 1: the record has no moves"),
    ],
)
def test_a_bad_record_names_line_move_and_cause(moves, error):
    assert read(record(moves))[0].error.startswith(f"line 1, {error}")


@pytest.mark.parametrize("declaration", ["G.D7.S7", "G 0 S7.D7", "D7.S7 0 G"])
def test_game_and_burial_in_one_move_or_two(declaration):
    (replay,) = read(record(f"{DEAL}{AT_18}0 s w DT.S7 0 {declaration} 1 RE 2 RE"))
    assert replay.result.value == 120


def test_a_departure_interrupts():
    assert read(record(DEAL + AT_18 + "0 GH w TI.0"))[0].interrupted


def test_damaged_records_never_crash():
    chance, errors = random.Random(1), 0
    spare = ["w", "0", "1", "2", "??", "??.??", "NO", "SC", "RE", "G.CJ", "s", "LE.1", "GO.CJ", "."]
    for _ in range(1500):
        words = chance.choice(LINES).split(" ")
        words[chance.randrange(1, min(30, len(words)))] = chance.choice(spare + words[1:-1])
        errors += read(" ".join(words))[0].error is not None
    assert errors > 1000


def test_a_declarer_sees_the_skat_after_his_pick_up():
    view = view_of_unfinished(record(f"w {HAND}{'.??' * 22}{AT_18}0 s w DT.S7"))
    assert (view.deal.phase, len(view.hand)) == (Phase.BURYING, 12)
    assert view.picked_up == cards("DT S7")


@pytest.mark.parametrize("declaration", [f"NOH.{HAND}", f"s w ??.?? 0 NO.??.??.{HAND}"])
def test_a_defender_sees_the_open_hand(declaration):
    view = view_of_unfinished(
        record(f"w {'??.' * 10}{OTHER}{'.??' * 12}{AT_18}0 {declaration} 0 D7")
    )
    assert view.deal.open_hand == cards("CJ SJ CA CT SA ST HA HT DA")
    assert [str(move) for move in view.legal_moves()] == ["DK", "DQ"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "no record"),
        (record(f"w {HAND}{'.??' * 22}"), "Bruno's turn"),
        (record(DEAL + " 1 p 2 p 0 p"), "over"),
    ],
)
def test_an_unfinished_record_must_end_at_a_decision(text, cause):
    with pytest.raises(RecordError, match=cause):
        view_of_unfinished(text)
