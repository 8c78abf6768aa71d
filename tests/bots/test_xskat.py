"""The benchmark against XSkat: playing, resuming and the statistics."""

import io
import json
import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.xskat import game, pairs, program, report, results
from harness.releases import NoHistory, extract_release
from skatnet.bots import player
from skatnet.iss.reading import read_records
from skatnet.rules import DECK, Bury, Declare, OpenDeal, Pass, Phase, PickUp, Rank, parse_move

ROOT = Path(__file__).parents[2]
FIRST = 100000
needs_xskat = pytest.mark.skipif(
    sys.platform != "linux" or not program.installed(), reason=program.INSTALL
)


def benchmark(path, *options):
    command = [sys.executable, "-m", "benchmarks.xskat", "--results", path, "--first", str(FIRST)]
    return subprocess.run(
        [*command, *options], cwd=ROOT, capture_output=True, encoding="utf-8", timeout=300
    )


def replayed(line):
    (replay,) = read_records(io.BytesIO(line["record"].encode()))
    assert replay.error is None
    return replay


def made_up(deal, seat, own=0, others=0, declared=None):
    scores = [own if other == seat else others for other in range(3)]
    times = {"seconds": [0.1, 0.3], "cpu_seconds": [0.1]}
    facts = {"deal": deal, "seat": seat, "scores": scores, "game": declared, "disagreements": []}
    return {"level": "easy", **facts, **times}


@needs_xskat
def test_a_torn_run_resumes_and_plays_each_game_once(tmp_path):
    path = tmp_path / "results.jsonl"
    options = ("--deals", "2", "--level", "easy", "--jobs", "1")
    assert benchmark(path, *options).returncode == 0
    lines = path.read_text().splitlines(keepends=True)
    kept = "".join(lines[:4])
    path.write_text(kept + lines[4][:70])

    torn = benchmark(path, *options, "--report-only")
    assert torn.returncode == 1
    assert "2 of 6 games are missing" in torn.stderr

    resumed = benchmark(path, *options)
    assert resumed.returncode == 0
    assert "2 deals, 6 games" in resumed.stdout
    assert path.read_text().startswith(kept)
    games = [json.loads(line) for line in path.read_text().splitlines()]
    assert sorted((line["deal"] - FIRST, line["seat"]) for line in games) == [
        (deal, seat) for deal in range(2) for seat in range(3)
    ]
    for line in games:
        replay = replayed(line)
        assert list(replay.cards) == game.shuffled(line["deal"])
        assert replay.result.value == line["game"]["value"]
        assert line["disagreements"] == []


@needs_xskat
@pytest.mark.parametrize("seat", range(3))
def test_the_bot_sees_exactly_its_own_view(seat):
    seen = []

    def watching(view):
        seen.append(view)
        return player("easy")(view)

    replay = replayed(game.play(FIRST, seat, watching))
    table, expected = OpenDeal(replay.cards), []
    for position, move in replay.moves:
        if position == seat:
            expected.append(table.view(position))
        table.push(move)
    assert seen == expected


@needs_xskat
@pytest.mark.parametrize(
    ("contract", "left_in_skat"),
    [("G", (0,)), ("D", (1,)), ("N", (0, 1)), ("NO", ())]
    + [(contract, ()) for contract in ("NOH", "HH", "SHS", "CHZ", "GO")],
)
def test_the_bot_can_bury_and_declare_anything(contract, left_in_skat):
    declaration = parse_move(contract)
    skat = game.shuffled(FIRST)[30:]

    def stubborn(view):
        legal = view.legal_moves()
        match view.deal.phase:
            case Phase.BIDDING:
                return next(move for move in legal if move != Pass())
            case Phase.CHOOSING | Phase.DECLARING:
                return declaration if declaration in legal else PickUp()
            case Phase.BURYING:
                cards = [*(skat[side] for side in left_in_skat), *sorted(view.hand - set(skat))]
                return Bury(frozenset(cards[:2]))
        return legal[0]

    line = game.play(FIRST, 0, stubborn)
    assert Declare(replayed(line).result.contract) == declaration
    assert line["game"]["declarer"] == 0
    assert line["disagreements"] == []


def test_a_different_value_is_a_disagreement():
    table = OpenDeal(game.shuffled(FIRST))
    for text in ("p", "p", "18", "NH"):
        table.push(parse_move(text))
    while moves := table.legal_moves():
        table.push(moves[0])
    result, skat = table.result(), game._logged_skat("Skat is: Club 7,Heart 10")
    log = "Skat is: Club 7,Heart 10\nLast bid: 18\nMe played Null\nPlayed Hand\n"
    log += "Won" if result.won else "Lost"
    screen = "The value of the game is {}."
    assert game.disagreements(result, skat, log, screen.format(result.value)) == []
    assert game.disagreements(result, skat, log, screen.format(1)) == [
        f"value: ours {result.value}, XSkat's 1"
    ]


def test_the_interval_counts_deals_not_games():
    lines = [made_up(deal, seat, 10 + 20 * deal, 4) for deal in range(2) for seat in range(3)]
    lines.append(made_up(2, 0, own=1000))
    deals = report.whole_deals(lines)
    # The deals' leads are 6 and 26: their mean is 16, and its standard error 10.
    assert report.per_series(deals, report.lead) == pytest.approx((576, 36 * 19.6), rel=1e-3)
    assert report.per_series(deals, report.opponents) == (144, 0)
    assert "lacks a seat: 1 games" in report.report(lines)


def test_the_report_splits_games_by_declarer_and_kind():
    hearts = {"declarer": 0, "contract": "H", "won": True, "value": 20, "overbid": False}
    grand = {"declarer": 0, "contract": "GO", "won": False, "value": -432, "overbid": False}
    lines = [made_up(0, 0, 70, 0, hearts), made_up(0, 1, 40, -221, grand), made_up(0, 2)]
    text = report.report(lines)
    assert "| Bot | suit | 1 | 1 | 100.0% | 20.0 | +840 |" in text
    assert "| Bot | Hand | 0 |" in text
    assert "| Opponents | Hand | 1 | 0 | 0.0% | -432.0 |" in text
    assert "Passed in: 1 games" in text
    assert "mean 0.2000 s, worst 0.300 s" in text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(made_up(0, 0)) + "\n", "level easy, not strong"),
        ("my notes", "Line 1"),
        ('{"level": "str\n', "Line 1"),
    ],
)
def test_a_foreign_file_is_refused_and_left_alone(tmp_path, text, cause):
    path = tmp_path / "results.jsonl"
    path.write_text(text)
    with pytest.raises(results.Unusable, match=cause):
        results.resume(path, "strong")
    assert path.read_text() == text


def test_a_last_game_without_its_line_end_is_kept(tmp_path):
    path = tmp_path / "results.jsonl"
    path.write_text(json.dumps(made_up(0, 0)))
    results.resume(path, "easy")
    results.append(path, "easy", made_up(0, 1))
    assert list(results.resume(path, "easy")) == [(0, 0), (0, 1)]


def test_both_defences_meet_the_same_declarer_and_only_the_defenders_change():
    asked, rival, outcomes = [], player("club"), []

    def careless(view):
        asked.append(view)
        return view.legal_moves()[0]

    for number in range(FIRST, FIRST + 25):
        table = OpenDeal(game.shuffled(number))
        while (mover := table.deal.to_move) is not None:
            table.push(rival(table.view(mover)))
        beaten, result = pairs.against_rival(number, careless, rival), table.result()
        assert (beaten and beaten[1]) == (result and not result.won)
        outcomes += [beaten] if beaten else []
    assert all(v.deal.phase is Phase.PLAYING and v.position is not v.deal.declarer for v in asked)
    assert [False, True] in outcomes


@needs_xskat
def test_against_xskat_only_the_defenders_cards_change():
    asked, sound = [], player("club")

    def careless(view):
        asked.append(view)
        return view.legal_moves()[0]

    outcomes = [pairs.against_xskat(n, careless, sound) for n in range(FIRST, FIRST + 12)]
    assert all(v.deal.phase is Phase.PLAYING and v.position is not v.deal.declarer for v in asked)
    assert None in outcomes and [False, False] in outcomes


def test_a_game_is_close_unless_one_side_always_wins_it():
    def declared(cards, contract):
        table = OpenDeal(cards)
        for move in ("p", "p", "18", contract):
            table.push(move)
        return table

    jacks_and_aces = sorted(DECK, key=lambda card: (card.rank is not Rank.JACK, -card.points))
    assert not pairs.is_close(declared(jacks_and_aces, "GH"))
    assert not pairs.is_close(declared(jacks_and_aces[::-1], "GH"))
    assert any(pairs.is_close(declared(game.shuffled(FIRST + n), "CH")) for n in range(10))


@pytest.mark.slow
def test_a_torn_comparison_with_release_2_resumes(tmp_path):
    try:
        extract_release(2, tmp_path)
    except NoHistory as error:
        pytest.skip(str(error))
    path = tmp_path / "defence.jsonl"

    def run(level):
        options = f"--first {FIRST} --deals 2 --jobs 1 --rivals release-2 --level {level}".split()
        command = [sys.executable, "-m", "benchmarks.xskat.defence", "--results", path, *options]
        return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=300)

    first, whole = run("easy"), path.read_text()
    assert "Of 2 games that both defended" in first.stdout
    path.write_text(whole[:-5])
    assert run("easy").stdout == first.stdout
    assert "Choose another file" in run("club").stderr
    assert path.read_text() == whole


def test_it_is_not_among_the_default_benchmarks():
    names = [module.name for module in pkgutil.iter_modules([str(ROOT / "benchmarks")])]
    assert names
    assert "xskat" not in names
