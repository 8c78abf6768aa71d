"""The JavaScript verifier, written from the protocol pages alone, agrees with skatnet."""

import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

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
    all_files = [file for files in files_by_match for file in files]
    output_of(*SKATNET, "import", "--data-dir", tmp_path, *all_files)
    summaries = {summary["match"]: summary for summary in skatnet("history", data=tmp_path)}
    season = skatnet("season", "--since", "2000", "--bots", "--stake", "1", data=tmp_path)

    leads = Counter()
    for files in files_by_match:
        result = verdict(verifier, *files)
        assert_same_result(result, summaries.pop(result["match"]))
        leads.update(dict(zip(result["keys"], result["leads"], strict=True)))
    assert not summaries
    assert leads == Counter({player["key"]: player["balance"] for player in season})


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
    later.write_bytes((FIXTURES / "transcript-3.skat").read_bytes().replace(b"kontra", b"spitze"))

    [refusal] = verdict(verifier, later, status=1)["refused"]
    assert refusal["unknown_feature"] == "spitze"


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
