"""A reader that goes away, and a disk that is full."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from harness.matches import early_forfeit, played
from harness.processes import PATIENCE
from skatnet.records import checking
from skatnet.store.identities import Identities

ON_LOOPBACK = ("--bind", "127.0.0.1", "--port", "0")


@pytest.fixture(
    params=["", pytest.param("1", marks=pytest.mark.slow)], ids=["buffered", "unbuffered"]
)
def run(request, tmp_path):
    def run(*arguments, lang="en", **options):
        flags = ("--lang", lang, "--data-dir", tmp_path / "home")
        return subprocess.run(
            [sys.executable, "-m", "skatnet", *map(str, (*arguments, *flags))],
            env=os.environ | {"PYTHONUNBUFFERED": request.param},
            timeout=PATIENCE,
            encoding="utf-8",
            **{"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE} | options,
        )

    return run


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.fixture
def full():
    if not Path("/dev/full").exists():
        pytest.skip("needs a device that is always full")
    with open("/dev/full", "w") as device:
        yield device


@pytest.fixture
def match(tmp_path):
    return played("forfeit").save(tmp_path / "match.skat")


def test_import_finishes_without_a_reader(run, closed_pipe, match, tmp_path):
    (tmp_path / "a.skat").write_text("junk")
    early_forfeit(later=60).save(tmp_path / "z.skat")
    files = sorted(tmp_path.glob("*.skat"))
    assert run("import", *files, stdout=closed_pipe, stderr=closed_pipe).returncode == 1
    assert len(list((tmp_path / "home" / "matches").iterdir())) == 2


def test_restoring_finishes_without_a_reader(run, closed_pipe, tmp_path):
    stored, lock = Identities(tmp_path / "old").claim("Anna")
    lock.release()
    assert run("identity", "--restore", stored.path, stdout=closed_pipe).returncode == 0
    assert "Anna" in (tmp_path / "home" / "preferences.json").read_text()


def test_a_verdict_outlasts_the_reader(run, closed_pipe, tmp_path):
    assert run("verify", tmp_path / "none.skat", "--json", stdout=closed_pipe).returncode == 1


@pytest.mark.parametrize("command", [("history",), ("host", "--ui=json", "--auto", *ON_LOOPBACK)])
def test_a_closed_pipe_is_no_failure(run, closed_pipe, command):
    done = run(*command, stdout=closed_pipe)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    "command",
    [
        ("host", "--ui=json", "--auto", *ON_LOOPBACK),
        ("host", "--ui=plain", "--auto", *ON_LOOPBACK),
        ("relay", *ON_LOOPBACK),
        ("history",),
        ("--help",),
    ],
    ids=lambda command: " ".join(command[:2]),
)
def test_a_full_disk_is_a_failure_with_its_cause(run, full, command):
    done = run(*command, stdout=full)
    assert done.returncode == 1
    assert done.stderr == "skatnet: Cannot write the output: the disk is full.\n"


def test_a_full_disk_is_named_in_german(run, full):
    assert "Ausgabe" in run("history", stdout=full, lang="de").stderr


def test_an_export_that_does_not_fit_leaves_no_file(run, match, tmp_path, monkeypatch):
    resource = pytest.importorskip("resource")
    # Python would store bytecode that is cut short too, and every later import would fail on it.
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    target = tmp_path / "out.sgf"

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))

    done = run("export", match, "-o", target, preexec_fn=limit)
    assert done.returncode == 1 and "Free some space" in done.stderr and not target.exists()
    assert run("export", match, "-o", target).returncode == 0


def test_an_export_of_a_bad_transcript_leaves_no_file(skatnet, match, tmp_path):
    done = skatnet("export", match, tmp_path / "none.skat", "-o", tmp_path / "out.sgf")
    assert done.status == 1 and "not written" in done.err and not (tmp_path / "out.sgf").exists()


def test_an_interrupted_export_leaves_no_file(skatnet, match, tmp_path, monkeypatch):
    def interrupt(_deal):
        raise KeyboardInterrupt

    monkeypatch.setattr(checking, "iss_record", interrupt)
    assert skatnet("export", match, "-o", tmp_path / "out.sgf").status == 130
    assert not (tmp_path / "out.sgf").exists()


def test_a_file_that_appears_during_an_export_is_kept(skatnet, match, tmp_path, monkeypatch):
    target = tmp_path / "out.sgf"
    monkeypatch.setattr(checking, "iss_record", lambda _deal: str(target.write_text("mine")))
    assert skatnet("export", match, "-o", target).status == 1
    assert target.read_text() == "mine"
