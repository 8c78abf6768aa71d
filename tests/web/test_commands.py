"""Each way into the browser, and each way out of it, with a tab that draws nothing."""

import io
import re
import signal
import socket
import stat
import sys
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from harness.bare_tab import StandIn, allows, fetch, texts
from harness.browser import address_of
from harness.terminal import CTRL_C, DOWN, ENTER, Terminals

FIXTURES = Path(__file__).parents[1] / "fixtures"
GAMES = FIXTURES / "release-1/printed/export.sgf"
posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs signals, sh or a terminal")
linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs /proc, or Linux's folders")


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    made = StandIn(tmp_path)
    monkeypatch.setenv("BROWSER", str(made.program))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    return made


def assert_ends(process, tab, status):
    tab.at("closed")
    assert process.status() == status


@linux
def test_the_browser_is_opened_through_a_private_file(processes, stand_in, bare_tab):
    menu = processes.run("web", ui=None)
    assert stand_in.address == address_of(menu)
    token, file = stand_in.address.split("/")[3], stand_in.file
    assert len(token) >= 32 and token not in str(file)
    for part in ("cmdline", "environ"):
        assert token.encode() not in Path(f"/proc/{menu.popen.pid}/{part}").read_bytes()
    assert [stat.S_IMODE(each.stat().st_mode) for each in (file.parent, file)] == [0o700, 0o600]
    tab = bare_tab(stand_in.address).enter("Anna").choose("quit")
    assert_ends(menu, tab, 0)
    assert not file.parent.exists()


@posix
@pytest.mark.slow
@pytest.mark.parametrize("command", [["web"], ["replay", GAMES]], ids=["web", "replay"])
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_closed_terminal_leaves_no_private_file(processes, stand_in, bare_tab, command, name):
    process = processes.run(*command, ui=None if command == ["web"] else "web")
    tab, file = bare_tab(stand_in.address), stand_in.file
    process.popen.send_signal(getattr(signal, name))
    assert_ends(process, tab, 130)
    assert not file.parent.exists()


@posix
@pytest.mark.slow
def test_the_start_menu_moves_from_a_terminal_to_the_browser(tmp_path, stand_in, bare_tab):
    with Terminals(tmp_path) as terminals:
        terminal = terminals.menu("Anna", BROWSER=str(stand_in.program))
        terminal.expect("What is your name")
        terminal.press("Anna" + ENTER).expect("In the browser")
        terminal.press(DOWN * 8 + ENTER).expect("skatnet runs for as long as this window is open")
        terminal.expect(re.escape(stand_in.address))
        tab = bare_tab(stand_in.address).at("list")
        assert tab.page["heading"] == ["Anna"] and not allows(tab.page, "browser")
        tab.choose("play").at("table").choose("exit", "quit").at("list")
        terminal.press(CTRL_C)
        assert_ends(terminal, tab, 130)


@posix
def test_ctrl_c_ends_the_menu_and_tells_the_page(processes, bare_tab):
    menu = processes.run("web", "--no-browser", ui=None)
    tab = bare_tab(menu)
    with socket.create_connection(("127.0.0.1", urlsplit(tab.address).port)):  # a browser's spare
        menu.popen.send_signal(signal.SIGINT)
        assert_ends(menu, tab, 130)
    assert menu.lines == [tab.address]


@posix
@pytest.mark.slow
def test_play_goes_on_after_ctrl_c_with_the_same_cards(processes, bare_tab):
    hands = []
    for _run in range(2):
        play = processes.run("play", "--no-browser", name="Anna", ui="web")
        tab = bare_tab(play)
        tab.until(lambda page: page["turn"] or page["question"])
        if tab.page["question"]:
            tab.choose("yes").until(lambda page: page["turn"])
        hands.append({held["face"]["code"] for held in tab.page["hand"]})
        play.popen.send_signal(signal.SIGINT)
        assert_ends(play, tab, 0)
    assert hands[0] == hands[1] and len(hands[0]) == 10


@pytest.mark.slow
def test_learn_begins_a_lesson(processes, bare_tab):
    learn = processes.run("learn", "--no-browser", name="Anna", ui="web")
    tab = bare_tab(learn)
    tab.until(lambda page: page["turn"])
    assert tab.page["heading"][0].startswith("Lesson 1")
    assert_ends(learn, tab.choose("exit").choose("yes"), 0)


def test_replay_steps_through_a_deal(processes, bare_tab):
    replay = processes.run("replay", GAMES, "--no-browser", ui="web")
    tab = bare_tab(replay).at("replay")
    assert [len(seat["open_cards"]) for seat in tab.page["seats"]] == [10] * 3
    assert [seat["open_cards"] for seat in tab.choose("end").page["seats"]] == [[]] * 3
    assert_ends(replay, tab.choose("exit"), 0)


@posix
@pytest.mark.slow
def test_ctrl_c_still_ends_a_replay_after_a_deal_was_played_again(processes, bare_tab):
    replay = processes.run("replay", GAMES, "--no-browser", ui="web")
    tab = bare_tab(replay).at("replay").choose("again", "1").at("table")
    tab.choose("exit").choose("yes").at("replay")
    replay.popen.send_signal(signal.SIGINT)
    assert_ends(replay, tab, 130)


@posix
@pytest.mark.slow
def test_ctrl_c_ends_a_final_table_whose_host_has_gone(processes, bare_tab):
    anna = processes.host("--bots", 1)
    bruno = processes.join(anna, "--no-browser", name="Bruno", ui="web")
    tab = bare_tab(bruno).at("lobby")
    anna.send(command="start")
    tab.at("table")
    anna.send(command="leave")
    anna.close_input()
    assert anna.status() == 0
    tab.until(lambda page: page["stage"] == "final" and not allows(page, "chat"))
    bruno.popen.send_signal(signal.SIGINT)
    assert_ends(bruno, tab, 0)
    assert "Bruno" in texts(tab.page, "lines")


@posix
@pytest.mark.slow
def test_a_taken_port_is_told_to_a_browser_that_is_still_starting(processes, stand_in, bare_tab):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        host = processes.host(port=port, ui="web")
        tab = bare_tab(stand_in.address)
        assert_ends(host, tab, 1)
    assert f"{port}" in (told := texts(tab.page, "lines"))
    assert host.errors[-1] == f"skatnet: {told}"


def test_the_flags_of_the_browser_do_not_mix_with_another_interface(processes):
    play = processes.run("play", "--no-browser", name="Anna", ui="json")
    assert (play.status(), play.lines) == (2, [])
    assert "--no-browser" in play.errors[-1]


@linux
@pytest.mark.slow
def test_only_the_file_that_was_just_saved_is_served(processes, bare_tab, tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("XDG_DOCUMENTS_DIR", str(home))
    matches = sorted((FIXTURES / "release-1/Anna/matches").iterdir())
    tab = bare_tab(processes.run("web", "--no-browser", ui=None)).enter("Anna").choose("records")
    tab.choose("import").choose("answer", files=[("a.skat", each.read_bytes()) for each in matches])
    assert len(tab.at("text").page["lines"]) == len(matches) == 2
    assert fetch(tab.choose("back").address, "document").status == 404
    for _saving in range(2):
        before = set(home.iterdir())
        tab.choose("sheets").until(lambda page: page["matters"])
        (saved,) = set(home.iterdir()) - before
        response = fetch(tab.address, f"document?path={GAMES.as_posix()}")
        assert response.body == saved.read_bytes() and zipfile.is_zipfile(io.BytesIO(response.body))
        assert response.headers["Content-Disposition"].endswith(saved.name)
        assert response.headers["Cache-Control"] == "no-store"
    assert fetch(tab.address, saved.name).status == 404
    tab.choose("backup").at("text")
    assert list(home.glob("*key.json")) and fetch(tab.address, "document").status == 404
