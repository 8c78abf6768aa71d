"""The JavaScript verifier, written from the protocol pages alone, agrees with skatnet."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parent.parent
VERIFIER = Path("examples", "verifier-js")
OLDEST_NODE = (20, 19)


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
    output_of(shutil.which("npm"), "ci", "--no-audit", "--no-fund", cwd=copy / VERIFIER)
    return copy / VERIFIER


def test_it_passes_the_vectors(verifier):
    output_of(shutil.which("npm"), "test", cwd=verifier)


def test_it_confirms_a_fresh_match_and_refuses_a_changed_byte(verifier, tmp_path):
    play = [sys.executable, "-m", "skatnet", "play", "--auto", "--ui", "json"]
    events = map(json.loads, output_of(*play, "--data-dir", tmp_path).splitlines())
    end = [event for event in events if event["event"] == "match_end"][-1]

    result = json.loads(output_of("node", verifier / "verify.js", end["transcript"]))
    names = result["names"]
    assert result["reason"] == end["reason"] == "complete"
    assert result["head"] == end["head"]
    assert dict(zip(names, result["scores"], strict=True)) == end["scores"]
    assert [names[seat] for seat in result["winners"]] == end["winners"]
    assert result["left"] == end["left"] == []
    assert result["seed_faults"] == []
    assert result["protocol"] == 2
    assert result["confirmed_by"] == [0, 1, 2]
    assert result["confirmed"] is True

    content = bytearray(Path(end["transcript"]).read_bytes())
    content[len(content) // 2] ^= 1
    changed = tmp_path / "changed.skat"
    changed.write_bytes(content)
    refusal = run("node", verifier / "verify.js", changed)
    assert refusal.returncode == 1
    assert "seal" in json.loads(refusal.stdout)["fault"]


def test_it_verifies_a_stored_transcript_of_version_1(verifier):
    stored = REPOSITORY / "tests" / "fixtures" / "transcript-1.skat"

    result = json.loads(output_of("node", verifier / "verify.js", stored))
    assert result["protocol"] == 1
    assert result["reason"] == "forfeit"
    assert result["scores"] == [-240, 0, 0]
    assert (result["winners"], result["left"]) == ([2], [1])
    assert result["confirmed_by"] == []
    assert result["confirmed"] is False
