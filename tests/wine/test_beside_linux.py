"""The Windows build among Linux peers, installed, and as one file. `run.py windows` runs these."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from harness.namespaces import TRANSIT_PORT, transit_command
from harness.processes import Processes
from harness.terminal import ENTER, Terminals
from tools.wheels import ROOT
from tools.wine import FOLDER

pytestmark = pytest.mark.skipif("SKATNET_WINE" not in os.environ, reason="use run.py windows")
WINDOWS = ["wine", "python", "-m", "skatnet"]


def wine(*command):
    done = subprocess.run(["wine", *map(str, command)], input=b"", capture_output=True, cwd=ROOT)
    output = (done.stdout + done.stderr).decode(errors="replace")
    assert done.returncode == 0, output
    return output


def test_the_one_file_leads_from_its_menu_to_a_card_and_plays_a_match(tmp_path):
    wine("python", "run.py", "exe")
    program = Path(shutil.copy(ROOT / "dist" / "skatnet.exe", tmp_path))
    assert program.stat().st_size < 60_000_000
    without_python = {key: value for key, value in os.environ.items() if key.startswith("WINE")}
    # Wine's C library lacks a function that numpy needs. Only one beside the program replaces it.
    shutil.copy(FOLDER / "python" / "ucrtbase.dll", tmp_path)
    without_python |= {"WINEPATH": ""}
    with Terminals(tmp_path) as terminals:
        command = (shutil.which("wine"), program, "--lang=de", f"--data-dir={tmp_path}")
        anna = terminals.menu("Anna", program=command, **without_python)
        anna.expect("Wie heißt du")
        anna.press("Anna" + ENTER).expect("Gegen Bots spielen")
        anna.press("1").expect("Spiel 1/3")
        anna.expect("[♣♠♥♦]")
        flags = ("--auto", "--bot-level", "easy")
        bruno = terminals.run("play", *flags, name="Bruno", installation=["wine", program])
        assert bruno.expect("match_end")["reason"] == "complete"


def test_a_match_with_linux_by_words_with_a_kill_and_a_resume(tmp_path):
    relay = subprocess.Popen(transit_command("127.0.0.1", TRANSIT_PORT), stdout=subprocess.DEVNULL)
    flags = ("--transit", f"127.0.0.1:{TRANSIT_PORT}")
    try:
        with Processes(tmp_path) as processes:
            anna = processes.host(*flags, installation=WINDOWS)
            words = anna.expect("listening")["words"]
            bruno = processes.run("join", words, *flags, name="Bruno")
            bruno.expect("lobby")
            clara = processes.run("join", words, *flags, name="Clara", installation=WINDOWS)
            clara.expect("lobby")
            anna.send(command="start")
            players = [anna, bruno, clara]

            def grand(_player, legal):
                return next(
                    (move for move in ("18", "GH") if move in legal and not bruno.all("result")),
                    legal[0],
                )

            processes.play(players, grand, until=lambda: len(bruno.all("move")) > 10)
            for process in (anna, clara):
                process.kill()
            players[0] = processes.host(*flags, installation=WINDOWS)
            players[2] = processes.run("join", words, *flags, name="Clara", installation=WINDOWS)
            assert all(players[seat].expect("match_start")["resumed"] for seat in (0, 2))
            processes.play(players)
            ends = [player.expect("match_end") for player in players]
            assert {(end["reason"], end["head"]) for end in ends} == {("complete", ends[1]["head"])}
            assert bruno.all("result")[0]["declarer"] is not None
            from_windows = next((tmp_path / "Clara" / "matches").glob("*.skat"))
            assert processes.run("verify", from_windows, ui=None).status() == 0
    finally:
        relay.kill()
        relay.wait()


def test_the_installer_adds_the_command_and_takes_it_away_again():
    def path():
        return wine("cmd", "/c", r"reg query HKCU\Environment")

    wine("python", "install.py")
    (program,) = Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/.local/bin/skatnet.exe")
    assert r".local\bin" in path()
    assert wine(program, "--version").startswith("skatnet ")
    wine("python", "install.py", "--uninstall")
    assert not program.exists()
