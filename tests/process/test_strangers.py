"""What a stranger can see of a table, and what they can do to it."""

import asyncio
import os
import socket
import threading
import time
from contextlib import suppress

import pytest

from harness.processes import PATIENCE, agreed_end
from harness.strangers import connect, dial, until_closed, written_by
from skatnet.crypto.identity import Identity
from skatnet.net.link.trouble import ConnectFailure
from skatnet.net.node import MAX_LINKS, STRANGER_BURST, STRANGER_MESSAGES_PER_SECOND
from skatnet.protocol import GREETING, VERSION
from skatnet.store.identities import read_identity
from skatnet.wire.codec import encode
from skatnet.wire.messages import Hello, Refusal, Refuse, decode_message

PASSWORD = "open sesame"


def failure_of(process):
    assert process.status() == 1
    return process.all("error")[-1]["message"]


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        listening.settimeout(PATIENCE)
        yield listening


def copy(source, sink, recording):
    with suppress(OSError):
        while data := source.recv(65536):
            recording += data
            sink.sendall(data)


def test_a_recording_of_a_match_shows_no_name_chat_or_key(processes, server):
    anna = processes.host("--no-direct")
    clara = processes.join(anna, name="Clara")
    bruno = processes.run("join", f"127.0.0.1:{server.getsockname()[1]}", name="Bruno")
    up, down = bytearray(), bytearray()
    table = "127.0.0.1", anna.expect("listening")["port"]
    with server.accept()[0] as near, socket.create_connection(table) as far:
        for way in ((near, far, up), (far, near, down)):
            threading.Thread(target=copy, args=way, daemon=True).start()
        bruno.expect("lobby")
        clara.expect("lobby")
        anna.send(command="start")
        for speaker, listener in ((bruno, clara), (clara, bruno)):
            speaker.send(chat=f"a secret of {speaker.name}")
            listener.expect("chat", player=speaker.name)
        processes.play([anna, bruno, clara])
        assert agreed_end([anna, bruno, clara])["reason"] == "complete"
    keys = [read_identity(path).identity.key for path in processes.folder.glob("*/id*/*.json")]
    match = bytes.fromhex(anna.expect("match_start")["match"])
    assert len(keys) == 3
    for recording in (up, down):
        assert recording.startswith(GREETING) and len(recording) > 10_000
        for secret in (encode("Anna"), b"Bruno", b"Clara", b"a secret", match, *keys):
            assert secret not in recording


async def intrude(port, bruno_key):
    hello = encode(Hello("Bruno", os.urandom(32), False, None, int(time.time())))
    halfway = await connect(port)
    halfway.writer.write(GREETING + b"\x00\x21A")

    for opening, answer in (
        (b"skatnet 999\n", GREETING),
        (GREETING + b"\xff\xff", b""),  # its greeting comes only with its first frame
    ):
        stream = await connect(port)
        stream.writer.write(opening)
        assert await until_closed(stream) == answer

    namesake, stream = await dial(port, PASSWORD)
    namesake.send(hello)
    assert decode_message(await namesake.receive()) == Refuse(Refusal.MATCH_UNDER_WAY)
    assert await namesake.receive() is None

    impostor = Identity(os.urandom(32))
    impostor.key = bruno_key
    with pytest.raises(ConnectFailure, match="closed the connection"):
        await dial(port, PASSWORD, impostor)

    harmless = encode(Hello("Bruno", None, False, None, int(time.time())))
    for spoil in (lambda frame: frame * 2, lambda frame: frame[:-1] + bytes([frame[-1] ^ 1])):
        link, stream = await dial(port, PASSWORD)
        stream.writer.write(spoil(written_by(stream, lambda link=link: link.send(harmless))))
        assert await link.receive() is None

    link, stream = await dial(port, PASSWORD)
    link.send(b"\xc1")
    assert await link.receive() is None
    return halfway


async def pester(port):
    link, _stream = await dial(port, PASSWORD)
    started, answers = time.monotonic(), 0
    for _ in range(5 * STRANGER_BURST):
        link.send(encode(Hello("Doris", None, False, bytes(32), int(time.time()))))
    while answers < STRANGER_BURST + 5:
        assert await link.receive() is not None
        answers += 1
    link.abort()
    assert (
        answers <= STRANGER_BURST + 1 + (time.monotonic() - started) * STRANGER_MESSAGES_PER_SECOND
    )


async def crowd(port):
    """Strangers who finish the handshake and then just sit. Returns once the first is put out."""
    links = []
    while len(links) < MAX_LINKS:
        links.append((await dial(port, PASSWORD))[0])
        await asyncio.sleep(0.34)  # within the limit on handshakes
    assert await links[0].receive() is None
    for link in links:
        link.abort()


@pytest.mark.slow
def test_strangers_are_refused_and_the_match_goes_on(processes):
    anna = processes.host("--password", PASSWORD)
    players = [anna]
    for name in ("Bruno", "Clara"):
        players.append(processes.join(anna, "--password", PASSWORD, name=name))
        players[-1].expect("lobby")
    anna.send(command="start")
    players[1].await_turn()
    port = anna.expect("listening")["port"]
    bruno = read_identity(next(processes.folder.glob("Bruno/identities/*.json"))).identity

    async def everything():
        halfway = await intrude(port, bruno.key)
        await pester(port)
        await crowd(port)
        assert await until_closed(halfway) == b""

    asyncio.run(asyncio.wait_for(everything(), PATIENCE))
    for flags in ((), ("--password", "open barley")):
        assert "password" in failure_of(processes.join(anna, *flags, name="Doris"))
    processes.play(players)
    assert agreed_end(players)["left"] == []
    assert [each["code"] for each in anna.all("notice", "error")] == ["came_late"]
    assert all(event["up"] for player in players for event in player.all("host_link"))


def test_another_protocol_version_is_named_beside_ours(processes, server):
    bruno = processes.run("join", f"127.0.0.1:{server.getsockname()[1]}", name="Bruno")
    with server.accept()[0] as connection:
        connection.sendall(b"skatnet 77\n")
        message = failure_of(bruno)
    assert "You must update" in message
    assert "version 77" in message and f"version {VERSION}" in message


def test_a_removed_player_stays_out(processes):
    anna, bruno = processes.table(2, start=False)
    anna.send(command="remove", player="Bruno")
    assert (bruno.status(), bruno.expect("error")["code"]) == (1, "removed")
    assert processes.join(anna, name="Bruno").expect("error")["code"] == "removed"
    assert anna.expect("lobby", 2, players=["Anna"])


@pytest.mark.slow
def test_a_known_name_with_a_new_key_is_flagged(processes):
    anna, bruno, clara = players = processes.table(3)
    processes.play(players)
    for player in (bruno, clara):
        player.send(command="quit")
        assert player.status() == 0
    anna.kill()
    anna = processes.host()
    processes.join(anna, name="Clara").expect("lobby")
    processes.join(anna, name="Bruno", home="another machine").expect("lobby")
    anna.expect_line("another key")
    (warning,) = anna.all("notice")
    assert "Bruno" in warning["message"]
