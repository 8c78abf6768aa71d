"""The JavaScript verifier, written from the protocol pages alone, agrees with skatnet."""

import json
import os
import random
import shutil
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest

from harness.table import Table, at_random, passing
from skatnet.base.errors import Failure
from skatnet.ledger.transcript import seal
from skatnet.protocol import with_house_rules
from skatnet.records.summary import Summary
from skatnet.rules import PUB, RuleSet
from skatnet.rules.rule_set import BOCK_CAUSES
from skatnet.table import events
from skatnet.wire.statements import Column, Settings, Takeover

pytestmark = pytest.mark.slow

REPOSITORY = Path(__file__).resolve().parent.parent
VERIFIER = Path("examples", "verifier-js")
FIXTURES = REPOSITORY / "tests" / "fixtures"
OLDEST_NODE = (20, 19)
SKATNET = (sys.executable, "-m", "skatnet")


def run(*command, cwd=None):
    return subprocess.run(
        command,
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
        check=False,
    )


def output_of(*command, cwd=None):
    done = run(*command, cwd=cwd)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def has_node():
    if not (shutil.which("node") and shutil.which("npm")):
        return False
    version = output_of("node", "--version").removeprefix("v").split(".")
    return (int(version[0]), int(version[1])) >= OLDEST_NODE


@pytest.fixture(scope="module")
def verifier(tmp_path_factory):
    if not has_node():
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("the JavaScript verifier needs npm and Node 20.19 or later")
    if (REPOSITORY / VERIFIER / "node_modules").is_dir():
        return REPOSITORY / VERIFIER
    # Each process installs into a copy of its own, so parallel runs cannot disturb each other.
    copy = tmp_path_factory.mktemp("verifier")
    for folder in (VERIFIER, Path("protocol", "vectors")):
        shutil.copytree(REPOSITORY / folder, copy / folder)
    install = ("ci", "--omit=dev", "--no-audit", "--no-fund")
    output_of(shutil.which("npm"), *install, cwd=copy / VERIFIER)
    return copy / VERIFIER


def skatnet(*arguments, data):
    lines = output_of(*SKATNET, *arguments, "--json", "--data-dir", data).splitlines()
    return [json.loads(line) for line in lines]


def verdict(verifier, *files, status=0):
    done = run("node", verifier / "verify.js", *files)
    assert done.returncode == status, done.stdout + done.stderr
    return json.loads(done.stdout)


def assert_same_result(result, summary):
    """The verifier gives players by seat, and skatnet by name."""
    names = result["names"]

    def by_name(values):
        return dict(zip(names, values, strict=True))

    same = ("protocol", "match", "started", "reason", "head", "confirmed")
    seats = ("winners", "left", "confirmed_by")
    translated = {
        **{field: result[field] for field in same},
        **{field: [names[seat] for seat in result[field]] for field in seats},
        "ranked": result["ranked"] and result["reason"] != "unfinished",
        "players": names,
        "keys": by_name(result["keys"]),
        "scores": by_name(result["scores"]),
        "deals": len(result["deals"]),
        "abandoned": [
            {"number": one["deal"], "player": names[one["leaver"]], "leads": by_name(one["leads"])}
            for one in result["charges"]
        ],
    }
    assert translated == {field: summary[field] for field in translated}


def assert_same_results_and_money(verifier, data, files_by_match):
    all_files = [file for files in files_by_match for file in files]
    output_of(*SKATNET, "import", "--data-dir", data, *all_files)
    summaries = {summary["match"]: summary for summary in skatnet("history", data=data)}
    season = skatnet("season", "--since", "2000", "--bots", "--stake", "1", data=data)

    results = [verdict(verifier, *files) for files in files_by_match]
    leads = Counter()
    for result in results:
        assert_same_result(result, summaries.pop(result["match"]))
        leads.update(dict(zip(result["keys"], result["leads"], strict=True)))
    assert not summaries
    assert leads == Counter({player["key"]: player["balance"] for player in season})
    return results


def test_it_passes_the_vectors(verifier):
    output_of(shutil.which("npm"), "test", cwd=verifier)


def test_it_agrees_on_a_fresh_match(verifier, tmp_path):
    play = ("play", "--auto", "--bot-level", "easy", "--ui", "json")
    output_of(*SKATNET, *play, "--data-dir", tmp_path)
    [summary] = skatnet("history", data=tmp_path)

    result = verdict(verifier, summary["transcript"])
    assert_same_result(result, summary)
    assert (result["protocol"], result["reason"], result["confirmed"]) == (3, "complete", True)
    assert result["seed_faults"] == []


@pytest.mark.parametrize(
    "matches",
    [
        ["transcript-3.skat"],
        ["transcript-1.skat"],
        ["cases/left-early.skat"],
        ["cases/unfinished.skat"],
        ["cases/evidence-*.skat"],
        ["cases/wipe-*.skat"],
        [f"cases/season/{path.name}" for path in sorted(FIXTURES.glob("cases/season/*.skat"))],
    ],
    ids=lambda matches: matches[0],
)
def test_it_agrees_on_results_and_money(verifier, tmp_path, matches):
    files_by_match = [sorted(FIXTURES.glob(pattern)) for pattern in matches]
    assert_same_results_and_money(verifier, tmp_path, files_by_match)


def all_say(table, word, asker):
    """Nothing comes of it if the word is out of place, as a take-back after a pick-up is."""
    with suppress(Failure):
        asker.peer.say(word)
        for seat in table.settle().seats:
            if seat is not asker and seat.peer.playing:
                with suppress(Failure):
                    seat.peer.say(word)
                table.settle()


def play_unruly(table, seed, moves):
    """Random moves, take-backs, redeals and leavers. After so many `moves` all agree to stop."""
    chance, choose = random.Random(seed), at_random(seed, asides=0.15)
    while deciding := table.deciding:
        playing = [seat for seat in table.seats if seat.peer.playing]
        moves -= 1
        roll = chance.random()
        if roll < 0.08:
            all_say(table, "undo", chance.choice(playing))
        elif roll < 0.09:
            all_say(table, "redeal", chance.choice(playing))
        elif roll < 0.10:
            chance.choice(playing[1:]).peer.leave()
        elif moves < 0 and roll < 0.4:
            all_say(table, "stop", chance.choice(playing))
        else:
            deciding.peer.move(choose(deciding.session.view))
        table.settle()
    return table.wait(6)


def save_last_match(table, path):
    host = table.seats[0]
    path.write_bytes(seal(host.last(events.MatchEnded).transcript, host.peer.me.identity))
    return path


def takeover_left(table):
    ended = table.seats[0].last(events.MatchEnded)
    return Summary.of(ended.transcript, ended.outcome).takeover


def as_printed(takeover):
    return takeover and {
        "match": takeover.match.hex(),
        "deals_before": takeover.deals_before,
        "deals_left": takeover.deals_left,
        "columns": [
            {"name": column.name, "key": column.key.hex(), "total": column.total}
            for column in takeover.columns
        ],
        "dealers": list(takeover.dealers),
        "owed": takeover.owed,
    }


def made_up_takeover(match=bytes(32), owed=""):
    """Nobody at the table has a key in it, so all take it on trust."""
    totals = {"Anna": -111, "Bruno": 40, "Zoe": 7}
    columns = tuple(Column(name, name.encode().ljust(32), total) for name, total in totals.items())
    return Takeover(match, 9, 5, columns, bytes([2, 1, 0]), owed)


def assert_same_evening(verifier, folder, seats, settings, owed, seed):
    """Two matches, the second of which follows the first with a newcomer if a seat is free.

    The first takes the `owed` deals over, since random play is slow to reach a Ramsch round.
    """
    table = Table(seats, seed, settings)
    if owed:
        table.host.remember_last_match(made_up_takeover(owed=owed))
    table.host.start(int(table.now), follows=bool(owed))
    play_unruly(table.settle(), seed, moves=40)
    files, left = [save_last_match(table, folder / "first.skat")], [takeover_left(table)]
    if left[0]:
        table.latecomer()
        table.host.start(int(table.now), follows=True)
        play_unruly(table.settle(), seed + 1, moves=40)
        files.append(save_last_match(table, folder / "second.skat"))
        left.append(takeover_left(table))

    results = assert_same_results_and_money(verifier, folder, [[file] for file in files])
    assert [result["hands_on"] for result in results] == [as_printed(each) for each in left]
    return table, results


ROUNDS = PUB | RuleSet.RAMSCH_ROUND | RuleSet.SPITZE | BOCK_CAUSES
EVENINGS = {
    "five": (5, with_house_rules(Settings(scoring=1), ROUNDS | RuleSet.RAMSCH_CAP.at(150)), "RRB"),
    "Bierlachs": (4, with_house_rules(Settings(), ROUNDS | RuleSet.BIERLACHS.at(2001)), "BRR"),
    "plain": (3, Settings(cycles=2), ""),
}


@pytest.mark.parametrize("evening", EVENINGS)
def test_it_agrees_on_a_random_evening(verifier, tmp_path, evening):
    table, results = assert_same_evening(verifier, tmp_path, *EVENINGS[evening], seed=0)
    assert len(results) == 2 and table.seats[0].all(events.TakenBack)


def test_it_checks_a_takeover_against_the_earlier_match(verifier, tmp_path):
    def one_deal(name, follows):
        table.host.start(int(table.now), follows=follows)
        all_say(table.settle(), "stop", table.seats[0])
        return save_last_match(table.play(passing), tmp_path / name)

    table = Table(3)
    first = one_deal("first.skat", follows=False)
    second = one_deal("second.skat", follows=True)
    earlier = verdict(verifier, first)
    assert verdict(verifier, second, first) == verdict(verifier, second) | {
        "earlier": [earlier["match"]]
    }

    table = Table(3, seed=1)
    table.host.remember_last_match(made_up_takeover(bytes.fromhex(earlier["match"])))
    false = one_deal("false.skat", follows=True)
    result = verdict(verifier, first, false, status=1)
    [refusal] = result["refused"]
    assert refusal["file"] == str(false) and "takeover is not" in refusal["fault"]
    assert result | {"refused": []} == earlier


def test_a_changed_file_is_refused_and_takes_no_part(verifier, tmp_path):
    true = FIXTURES / "cases" / "evidence-true.skat"
    content = bytearray(true.read_bytes())
    content[len(content) // 2] ^= 1
    changed = tmp_path / "changed.skat"
    changed.write_bytes(content)

    alone = verdict(verifier, changed, status=1)
    assert list(alone) == ["refused"]
    assert "seal" in alone["refused"][0]["fault"]
    assert verdict(verifier, changed, true, status=1) == verdict(verifier, true) | alone


def test_it_names_an_unknown_feature(verifier, tmp_path):
    later = tmp_path / "later.skat"
    later.write_bytes((FIXTURES / "transcript-3.skat").read_bytes().replace(b"kontra", b"revolt"))

    [refusal] = verdict(verifier, later, status=1)["refused"]
    assert refusal["unknown_feature"] == "revolt"


@pytest.mark.parametrize(
    ("names", "complaint"),
    [
        ([], "Usage"),
        (["missing.skat"], "Cannot read"),
        (["transcript-3.skat", "cases/evidence-true.skat"], "different matches"),
    ],
)
def test_it_gives_no_verdict_on_a_wrong_call(verifier, names, complaint):
    done = run("node", verifier / "verify.js", *(FIXTURES / name for name in names))
    assert (done.returncode, done.stdout) == (2, "")
    assert complaint in done.stderr
