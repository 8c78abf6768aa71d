"""DealOpened games with known results, which are kept outside the repository."""

from pathlib import Path

import pytest

from skatnet.iss import format_result, replay_record, scan_records

GAMES = Path(__file__).resolve().parents[3] / "shared" / "games"
pytestmark = pytest.mark.skipif(not GAMES.is_dir(), reason="../shared/games is absent")


def records(name):
    return list(scan_records([(GAMES / name).read_text(encoding="utf-8")]))


@pytest.mark.parametrize(
    ("name", "count", "cut_short"), [("iss.sgf", 39, ["30", "136415"]), ("xskat.sgf", 2000, [])]
)
def test_every_game_replays_to_its_recorded_result(name, count, cut_short):
    found, interrupted = records(name), []
    for record in found:
        replay = replay_record(record)
        assert replay.error is None
        if replay.interrupted:
            interrupted.append(replay.id)
        else:
            recorded = set(record.properties["R"].split())
            assert recorded and recorded <= set(format_result(replay.result).split()), replay.id
    assert (len(found), interrupted) == (count, cut_short)


def test_odd_games_get_a_clear_message():
    assert [replay_record(record).error for record in records("iss-odd.sgf")] == [
        "line 1, move 9: Anna plays an unknown card (??)",
        "line 2, move 30: the record ends after only one defender has conceded",
    ]
