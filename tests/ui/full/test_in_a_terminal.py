"""The full screen as a real process in a pseudo-terminal."""

import re
from pathlib import Path

import pytest

from harness.terminal import ALTERNATE_SCREEN, CTRL_C, ENTER, ESC, MOUSE, play_by_keys

COLOUR = rb"\x1b\[(\d+;)*(3[0-8]|4[0-8]|9[0-7])[;m]"
CARD = r"[♣♠♥♦]"


@pytest.mark.slow
def test_a_whole_match_by_keys_and_start_again(terminals):
    anna, address = terminals.match()
    play_by_keys(anna, "Final table", bids=lambda: "Deal 2/3" not in anna.text)
    standings = dict(re.findall(r"\d\. (\w+) +(-?\d+)", anna.text))
    bruno = terminals.started[0]
    assert bruno.status() == 0 and len(bruno.all("result")) == 3
    assert standings.keys() == {"Anna", "Bruno", "Clara"}
    assert sum(move["player"] == "Anna" for move in bruno.all("move")) > 20

    # A seat played by --auto stays for one match only.
    assert terminals.started[1].status() == 0
    anna.press("o").expect(r"2  free")
    terminals.seat_guests(anna, address, "--auto", names=("Dora", "Emil"))
    anna.press("o").expect("START again")
    anna.watch(1.0)  # START is locked at first, against the Enter that dismissed the result
    anna.press(ENTER).expect("Deal 1/3")
    assert "Dora" in anna.text


def test_the_mouse_is_off_in_the_lobby_and_plays_a_card(terminals):
    anna, address = terminals.lobby()
    bruno, _clara = terminals.seat_guests(anna, address, "--auto")
    assert anna.is_on(ALTERNATE_SCREEN) and not anna.is_on(MOUSE)
    play_by_keys(anna.press(ENTER), "▶ Your (lead|turn)")
    assert anna.is_on(MOUSE)

    def moves():
        return [move for move in bruno.all("move") if move["player"] == "Anna"]

    y = max(y for y, line in enumerate(anna.lines) if "╰───╯" in line)
    x = anna.lines[y].index("╰───╯") + 2  # a card that may not be played has a dotted border
    rank, suit = anna.lines[y - 2][x - 1 : x + 2].strip(), anna.lines[y - 1][x]
    card = "CSHD"["♣♠♥♦".index(suit)] + rank.replace("10", "T")
    anna.click(x, y - 1).wait(lambda: anna.lines[y - 1][x - 2] == "╚", "the card to rise")
    assert card not in [move["move"] for move in moves()]
    anna.click(x, y - 1).watch(0.1)
    bruno.expect("move", player="Anna", move=card)
    assert anna.press(CTRL_C * 2).status() == 0


def test_a_small_window_says_so_and_recovers(terminals):
    anna = terminals.open("play", size=(40, 10))
    anna.expect("too small: 40×10")
    anna.resize(1, 1).watch(0.1)
    for width, height in ((120, 40), (80, 24)):
        anna.resize(width, height)
        anna.wait(lambda: "q leave" in anna.lines[-1] and "Deal 1/" in anna.lines[0], "the table")
        anna.resize(79, height).expect(f"too small: 79×{height}")
    assert anna.press(CTRL_C).status() == 0


@pytest.mark.parametrize("no_color", ["", "1"])
def test_no_color(terminals, no_color):
    anna = terminals.open("play", NO_COLOR=no_color)
    anna.expect(CARD)
    assert bool(re.search(COLOUR, anna.output)) != bool(no_color)


def test_the_c_locale_gets_ascii_alone(terminals):
    anna = terminals.open("play", "--name", "Jürgen 李", "--lang", "de", LC_ALL="C")
    anna.expect(r"Juergen \?.*\n(.*\n)+.*\+---\+")
    anna.press("?").expect("English")
    assert anna.press(CTRL_C * 2).status() == 0
    assert anna.output.isascii()


def test_long_and_pasted_chat(terminals):
    anna, address = terminals.lobby()
    (bruno,) = terminals.seat_guests(anna, address, names=["Bruno"])
    anna.press("t\x1b[200~<b>李\x1b[31m\n" + "x" * 10_000 + "\x1b[201~" + ENTER).expect(
        "Anna says: <b>"
    )
    assert bruno.expect("chat")["text"] == "<b>李[31m ".ljust(300, "x")
    anna.press("t" + "y" * 10_000 + ENTER).expect("Anna says: yyy")
    assert "q leave" in anna.lines[-1]


@pytest.mark.slow
def test_name_language_and_suits_are_remembered(terminals):
    first = terminals.open("play", "--name", "Clara")
    first.expect(CARD)
    first.press("?eg").expect("e English")
    assert first.press(CTRL_C * 2).status() == 0

    second = terminals.open("play", "--new")
    second.expect("─ Clara")
    second.expect("Schellen")
    second.expect("╰───╯")
    assert "♦" not in second.text
    second.press("?").expect("e English")
    second.press(ESC).wait(lambda: "English" not in second.text, "Escape to close the help")


@pytest.mark.slow
@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="needs Linux's list of sockets")
def test_play_opens_no_port(terminals):
    def network_sockets(terminal):
        process = Path(f"/proc/{terminal.popen.pid}")
        tables = [path for path in process.glob("net/*") if re.fullmatch("(tcp|udp)6?", path.name)]
        rows = [row for path in tables for row in path.read_text().splitlines()[1:]]
        held = {str(path.readlink()) for path in process.glob("fd/*")}
        return held & {f"socket:[{row.split()[9]}]" for row in rows}

    player, (host, _address) = terminals.open("play"), terminals.lobby()
    player.expect(CARD)
    assert network_sockets(host) and not network_sockets(player)


def test_where_no_menu_can_be_drawn_a_bare_skatnet_tells_what_to_type(terminals):
    terminal = terminals.menu("Anna", TERM="dumb")
    assert terminal.status() == 0
    assert all(f"skatnet {command}" in terminal.text for command in ("play", "host", "join"))


def test_the_chat_line_has_cursor_keys(terminals):
    left, home, end, delete = "\x1b[D", "\x1b[H", "\x1b[F", "\x1b[3~"
    terminal, _address = terminals.lobby()
    terminal.press(f"txut Bltt{left}{left}a{home}{delete}G{end}! oops\x17").expect(
        "Say: Gut Blatt!"
    )
    terminal.press("\r").expect("Anna says: Gut Blatt!")
