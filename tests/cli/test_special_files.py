"""A pipe or a folder where the data folder should have a file."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[1] / "fixtures"
PLACES = ("matches/x.skat", "identities/x.json", "preferences.json", "index.sqlite")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has no such pipes")


def run(*arguments, data=""):
    """In a process, so that a hang ends."""
    command = [sys.executable, "-m", "skatnet", *map(str, arguments), "--lang=en"]
    return subprocess.run(command, input=data, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize(
    ("make", "cause"), [("mkfifo", "it is a pipe"), ("mkdir", "it is a folder")]
)
def test_it_is_named_and_everything_else_is_read(skatnet, tmp_path, make, cause):
    skatnet("import", FIXTURES / "transcript-3.skat")
    for path in (tmp_path / "home" / place for place in PLACES):
        path.parent.mkdir(exist_ok=True)
        path.unlink(missing_ok=True)
        getattr(os, make)(path)
    season = run("season", "--data-dir", tmp_path / "home")
    assert season.returncode == 0 and "Anna: -192" in season.stdout
    assert f"x.skat: {cause}" in season.stderr and f"preferences.json: {cause}" in season.stderr
    assert f"x.json: {cause}" in run("identity", "--data-dir", tmp_path / "home").stdout


def test_a_pipe_that_the_command_names_is_read(tmp_path):
    backup = (FIXTURES / "identity-1.json").read_text()
    done = run("identity", "--restore", "/dev/stdin", "--data-dir", tmp_path, data=backup)
    assert "You now play as Anna" in done.stdout
