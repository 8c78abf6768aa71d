"""However skatnet ends, `status` finds no traceback and the terminal restored."""

import os
import signal
import socket
import time

import pytest

from harness.terminal import CTRL_C, PATIENCE


@pytest.fixture
def anna(terminals):
    terminal = terminals.open("play")
    terminal.expect("Deal 1/")
    return terminal


def test_ctrl_c_while_modules_load(terminals):
    terminal = terminals.open("play", PYTHONPROFILEIMPORTTIME="1")
    terminal.wait(lambda: b"skatnet.app" in terminal.output, "the table's modules")
    terminal.press(CTRL_C).watch(0.3)
    # On a quick machine the screen may be up already, and ask first.
    while not terminal.has_ended and b"Come back later" in terminal.output:
        terminal.press(CTRL_C).watch(0.3)
    assert terminal.status() in (0, 130)


def test_ctrl_c_while_connecting(terminals):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        terminal = terminals.open("join", f"127.0.0.1:{silent.getsockname()[1]}")
        terminal.expect("Connecting")
        assert terminal.press(CTRL_C).status() == 0


def test_ctrl_c_in_the_lobby_asks_first(terminals):
    terminal, _address = terminals.lobby()
    terminal.press(CTRL_C).expect("Leave the table")
    assert terminal.press("y").status() == 0


@pytest.mark.parametrize(("keys", "shown"), [("", "Deal"), ("?", "Help"), ("thi", "Say: hi")])
def test_ctrl_c_in_a_match_keeps_the_seat(anna, keys, shown):
    anna.press(keys).expect(shown)
    anna.press(CTRL_C).expect("come back later")
    assert anna.press(CTRL_C).status() == 0
    assert "Your seat is kept" in anna.text


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal(anna, name):
    anna.popen.send_signal(getattr(signal, name))
    assert anna.status() == 0


@pytest.mark.parametrize("prefix", ["", "trap '' HUP; "])
def test_a_closed_terminal(terminals, tmp_path, prefix):
    errors = tmp_path / "errors"
    terminal = terminals.open("play", shell=f'{prefix}exec "$@" 2>"$ERRORS"', ERRORS=str(errors))
    terminal.expect("Deal 1/")
    terminal.hang_up()
    assert (terminal.popen.wait(PATIENCE), errors.read_text()) == (0, "")


@pytest.mark.parametrize("shell", ['echo "?" | "$@"', '"$@" </dev/null', '"$@" <&-'])
def test_piped_or_closed_input_gets_plain_lines(terminals, shell):
    terminal = terminals.open("play", "--ui", "full", shell=shell)
    assert terminal.status() == 0
    assert b"plain lines are used" in terminal.output and b"input has ended" in terminal.output
    assert b"\x1b" not in terminal.output


def test_a_closed_window_and_the_next_day(terminals):
    terminal = terminals.open("play", "--name", "Anna")
    terminal.expect("Deal 1/")
    terminal.kill()

    def next_day():
        for path in terminals.folder.glob("terminal/journals/*"):
            os.utime(path, (time.time() - 86400,) * 2)
        terminal = terminals.open("play")
        terminal.expect(r"(?s)unfinished.*y go on.*n set it aside")
        return terminal

    terminal = next_day()
    terminal.press("y").expect("The match goes on")
    terminal.kill()
    terminal = next_day()
    terminal.press("n").expect("The match begins")
    assert len(list(terminals.folder.glob("terminal/journals/*.declined"))) == 1
