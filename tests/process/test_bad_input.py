"""What is wrong is refused, and the match goes on as if it had never come."""

import asyncio
import random
import socket
import time
from contextlib import suppress

import pytest

from harness.processes import PATIENCE, agreed_end
from skatnet.crypto.handshake import link_password
from skatnet.crypto.identity import Identity
from skatnet.net.link.address import Address
from skatnet.net.link.dial import Route, connect_directly
from skatnet.net.link.secure import Credentials
from skatnet.protocol import GREETING
from skatnet.wire.codec import encode
from skatnet.wire.messages import Hello, Refusal, Refuse

JUNK_LINES = [
    b"pass",
    b"{",
    b"[]",
    b"null",
    b"{}",
    b'{"move": 18}',
    b'{"move": ""}',
    b'{"move": "XX"}',
    b'{"move": "19"}',
    b'{"move": "y"}',
    b'{"move": "SA"}',
    b'{"move": "??.??"}',
    b'{"move": "SA.SA"}',
    b'{"move": "RE"}',
    b'{"move": "SC"}',
    b'{"move": "\\ud800"}',
    b'{"chat": ""}',
    b'{"chat": null}',
    b'{"command": "dance"}',
    b'{"command": ["quit"]}',
    b'{"command": "start"}',
    b'{"command": "settings", "cycles": 2}',
    b"\xff\xfe\x00",
    b"[" * 50_000,
    b"9" * 50_000,
    b"x" * 200_000,
]


def test_junk_and_illegal_moves_change_nothing(processes):
    players = anna, bruno, clara = processes.table(3)
    bruno.await_turn()
    anna.expect("deal")
    for line in JUNK_LINES:
        assert bruno.refused(line), line
    assert "not your turn" in anna.refused(b'{"move": "p"}')
    assert "under way" in anna.refused(b'{"command": "start"}')
    assert len(bruno.all("turn")) == 1 and not bruno.all("move")

    for player, move in ((bruno, "p"), (clara, "p"), (anna, "18"), (anna, "s")):
        player.move(move)
    pair = anna.await_turn()["legal"][0]
    foreign = bruno.expect("deal")["hand"][0]
    for move in ("??.??", f"{pair[:2]}.{pair[:2]}", f"{pair[:2]}.{foreign}", "G"):
        assert anna.refused(b'{"move": "%s"}' % move.encode())
    anna.move(pair)
    anna.await_turn()
    assert anna.refused(b'{"move": "GH"}')
    anna.move("N")
    anna.await_turn()
    for card in (foreign, pair[:2]):
        assert anna.refused(b'{"move": "%s"}' % card.encode())
    anna.send(move="RE")
    assert anna.expect("result")["value"] == -46
    bruno.send(command="leave")
    assert agreed_end(players)["scores"] == {"Anna": -46, "Bruno": 0, "Clara": 0}
    assert [each["move"] for each in clara.all("move")] == ["p", "p", "18", "s", "??.??", "N", "RE"]
    assert len(bruno.all("error")) == len(JUNK_LINES)


async def is_cut_off_after(port, *messages):
    credentials = Credentials(Identity(bytes(32)), link_password(""))
    link = await Route(Address("127.0.0.1", port), connect_directly, credentials).dial()
    for message in messages:
        link.send(message)
    # The host pings a link that he keeps, so only his closing it ends this loop.
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            while await link.receive() is not None:
                pass
            return True
    link.abort()
    return False


def test_junk_on_the_socket_and_bad_messages_disturb_nobody(processes):
    players = anna, bruno, clara = processes.table(3, start=False)
    port = anna.expect("listening")["port"]
    hello = encode(Hello("Doris", bytes(32), False, None, int(time.time())))
    assert asyncio.run(is_cut_off_after(port, hello, b"\xc1 not msgpack"))
    assert "Doris sent a bad message" in anna.expect("notice")["message"]
    anna.expect("lobby", 2, players=["Anna", "Bruno", "Clara"])

    anna.send(command="start")
    bruno.await_turn()
    noise = random.Random(1).randbytes(70_000)
    for junk in (
        b"",
        b"GET / HTTP/1.1\r\n\r\n",
        noise,
        GREETING + noise,
        GREETING + b"\0\1x",
    ):
        with socket.create_connection(("127.0.0.1", port)) as stranger, suppress(ConnectionError):
            stranger.sendall(junk)
    for message in (noise[:5000], b"\x91" * 5000, encode(Refuse(Refusal.TABLE_CLOSED))):
        assert asyncio.run(is_cut_off_after(port, message))
    with socket.create_connection(("127.0.0.1", port)):  # one that never says a word
        processes.play(players)
    assert agreed_end(players)["reason"] == "complete"
    assert not any(player.all("error", "left") or player.errors for player in players)
    assert not bruno.all("notice") and not clara.all("notice")


@pytest.mark.parametrize("stem", ["preferences", "acquaintances"])
@pytest.mark.parametrize("slip", ['{"values": {"name": "Anna",}}', '{"name": "Anna"}'])
def test_a_damaged_small_file_is_named_and_kept(processes, stem, slip):
    home = processes.folder / "Anna"
    home.mkdir()
    (home / f"{stem}.json").write_text(slip)
    assert f"{stem}.damaged" in processes.host().expect_line(f"{stem}.json (")
    assert (home / f"{stem}.damaged").read_text() == slip
