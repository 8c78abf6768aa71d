import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import skatnet

ROOT = Path(__file__).parent.parent


def run_python(*arguments):
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=180,
        cwd=ROOT,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


@pytest.mark.slow
def test_the_json_bot_plays_a_match_that_the_api_example_verifies(tmp_path):
    flags = ("--name", "Lazy", "--bot-level", "easy", "--data-dir", tmp_path)
    played = run_python("examples/json_bot.py", "play", *flags)
    assert [line.split(":")[0] for line in played[:3]] == ["deal 1", "deal 2", "deal 3"]
    assert played[3].startswith("complete, won by ")
    scores = ast.literal_eval(played[2].split(": ", 1)[1])
    assert scores["Lazy"] == 0

    (transcript,) = (tmp_path / "matches").iterdir()
    lines = run_python("examples/python_api.py", transcript)
    assert lines[0] == "refused: no game is worth 19, so it cannot be bid"
    assert re.fullmatch(r"passed in|\w+ scores -?\d+", lines[1])
    records = (ROOT / "examples/games.sgf").read_text(encoding="utf-8").count("(;")
    assert sum(line.startswith("record ") for line in lines) == records
    assert lines[-1] == f"complete {scores}"


@pytest.mark.slow
def test_the_table_bot_plays_a_match(tmp_path, monkeypatch):
    # The usual data folder, on Linux, macOS and Windows.
    for variable in ("XDG_DATA_HOME", "HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(variable, str(tmp_path))
    (printed,) = run_python("examples/table_bot.py")
    (transcript,) = tmp_path.rglob("*.skat")
    match = skatnet.verify(transcript)
    assert match.reason == "complete"
    assert ast.literal_eval(printed) == match.scores
    assert "Bot" in match.scores


def test_the_example_in_the_manual_prints_what_it_says():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    code = re.search(r"```python\n(.*?)```", page, re.S)[1]
    assert run_python("-c", code) == re.findall(r"^print.*  # (.*)$", code, re.M)


@pytest.mark.parametrize("name", skatnet.__all__)
def test_each_public_name_exists_and_is_in_the_manual(name):
    assert getattr(skatnet, name)
    assert f"`{name}" in (ROOT / "docs/api.md").read_text(encoding="utf-8")


def test_verify_raises_failure_for_what_is_no_transcript():
    with pytest.raises(skatnet.Failure, match="not a skatnet transcript"):
        skatnet.verify(ROOT / "README.md")
