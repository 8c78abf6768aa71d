"""An escape sequence is one key, or none."""

import pytest
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from harness.terminal import ENTER, ESC
from skatnet.ui.full.toolkit.escapes import Sieve

UNKNOWN = [
    *("\x1bOz", "\x1bO2P", "\x1bO1;5p", "\x8fz"),
    *("\x1b[I", "\x1b[112;5u", "\x1b[?62;4c", "\x1b[>0;2;1c", "\x1b[?1;2$y", "\x1b[99$"),
    *("\x1b[4:3p", "\x1b[[Z", "\x9b9p", "\x1b[" + "1;" * 200 + "p"),
    *("\x1b[31m", "\x1b[;;M", "\x1b[<1M", "\x1b[Mzzz"),
    *("\x1bp", "\x1bä", "\x1b\r", "\x1b\x7f", "\x1b[1;3D", "\x1b\x1b[D", "\x1b\x1bp"),
    *(
        "\x1b]11;rgb:0/0/0\a",
        "\x1b]lp q\x1b\\",
        "\x1bP>|xterm(1)\x1b\\",
        "\x1b_Gp\x1b\\",
        "\x90p\x9c",
    ),
]


def keys(*bursts, pause=0.1):
    """What is left of input that arrives in bursts, each followed by a flush."""
    presses, sieve, found = [], Sieve(), []
    parser = Vt100Parser(presses.append)
    for number, burst in enumerate(bursts):
        parser.feed_and_flush(burst)
        found += sieve.take(presses, number * pause) + sieve.flush()
        presses.clear()
    return [press.key for press in found]


@pytest.mark.parametrize("sequence", UNKNOWN, ids=lambda text: ascii(text[:20]))
def test_an_unknown_sequence_does_nothing(sequence):
    assert keys(f"a{sequence}b") == keys("a", sequence, "b") == ["a", "b"]


@pytest.mark.parametrize("sequence", ["\x1bOz", "\x1b[?62;4c", "\x1b[112;5u", "\x1b]11;rgb:0\a"])
def test_nor_does_it_when_it_arrives_in_two_parts(sequence):
    for cut in range(2, len(sequence)):
        assert keys(sequence[:cut], sequence[cut:] + "b") == ["b"]


@pytest.mark.parametrize("start", "[O]P_")
def test_alt_with_the_start_of_a_sequence_blocks_no_keys(start):
    assert keys(ESC + start, "b", pause=1) == ["b"]
    assert keys(ESC + start, "\x03") == [Keys.ControlC]


def test_esc_comes_with_the_first_flush_and_known_keys_pass():
    assert keys(ESC) == [Keys.Escape]
    assert keys(ESC, "p\x1bOA\x1b[<0;1;1M") == [Keys.Escape, "p", Keys.Up, Keys.Vt100MouseEvent]


def test_alt_and_esc_in_the_old_console_of_windows():
    sieve = Sieve()
    assert sieve.take([KeyPress(Keys.Escape, ""), KeyPress("p")], 0) + sieve.flush() == []
    esc = [KeyPress(Keys.Escape, ESC)]
    assert sieve.take(esc, 1) + sieve.flush() == esc


def test_the_chat_line_takes_the_keypad_and_no_junk(terminals):
    anna, _address = terminals.lobby()
    keypad = "".join(f"\x1bO{letter}" for letter in "pqrstuvwxy")
    anna.press(f"t<{''.join(UNKNOWN)}{keypad}>\x1bOM").expect("Anna says: <0123456789>")


def test_the_keypad_bids(terminals):
    anna, address = terminals.lobby()
    bruno, clara = terminals.seat_guests(anna, address)
    anna.press(ENTER)
    bruno.move("p")
    clara.move("p")
    anna.expect(r"\[ p pass")
    anna.press("\x1bp\x1bOp").expect("bid 0_")
    anna.press("\x7f\x1bOq\x1bOx\x1bOM")
    assert bruno.expect("move", player="Anna")["move"] == "18"
