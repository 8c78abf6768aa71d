import io

import pytest

from harness.deals import random_deal, record_of
from skatnet.iss import format_result, read_records, scan_records
from skatnet.rules import OpenDeal


def read_back(line):
    (replay,) = read_records(io.BytesIO(line.encode()))
    assert replay.error is None
    return replay


@pytest.mark.parametrize("seed", range(100))
def test_a_record_reads_back_whichever_hands_are_unknown(seed):
    table = random_deal(seed)
    replay = read_back(line := record_of(table))
    assert (replay.cards, replay.result) == (table.cards, table.result())
    assert next(scan_records([line])).properties["R"] == format_result(table.result())
    again = OpenDeal(replay.cards)
    for position, move in replay.moves:
        again.push(move, position)
    assert again.deal == table.deal

    for hidden in ({0}, {1}, {2}):
        cards = [None if at // 10 in hidden else card for at, card in enumerate(table.cards)]
        assert read_back(record_of(table, cards=cards)).result == table.result()
    unplayed = table.hands[table.deal.declarer or 0]
    line = record_of(table, cards=[None] * 30 + list(table.cards[30:]), unplayed=unplayed)
    assert read_back(line).result == table.result()


@pytest.mark.parametrize("name", ["a]b", "back\\", "(;GM[Skat]", "Anna ;)", "]R[passed]", "安娜🂡"])
def test_a_name_stays_text(name):
    table = random_deal(1)
    replay = read_back(record_of(table, players=(name, name, name), game_id=name))
    assert (replay.id, replay.names, replay.result) == (name, (name,) * 3, table.result())


def test_the_date_is_in_utc_and_an_impossible_one_is_left_out():
    assert "DT[2023-11-14/22:13:20/UTC]" in record_of(random_deal(1))
    assert "DT[]" in record_of(random_deal(1), started=2**63)
