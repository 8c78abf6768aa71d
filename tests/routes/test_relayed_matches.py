"""Matches through `skatnet relay`."""

import asyncio
import random
from contextlib import suppress

import pytest

from harness.processes import agreed_end, all_have
from harness.routes import failure_of, play_out, seat_guests, start, start_relay
from harness.strangers import connect, credentials, until_closed
from harness.taps import Tap
from skatnet.net.link.dial import Route, connect_directly
from skatnet.net.link.trouble import ConnectFailure, Trouble
from skatnet.net.relay import requests as relay_protocol
from skatnet.net.relay.client import through_relay
from skatnet.net.relay.server import MAX_UNPAIRED_PER_ORIGIN
from skatnet.net.routes.invite import parse_target


def host_at(processes, port, *flags):
    host = processes.host("--relay", f"127.0.0.1:{port}", *flags)
    return host, host.expect("listening")["invite"]


async def test_the_relay_reads_nothing_and_cannot_sit_down(processes):
    _relay, port = start_relay(processes)
    with Tap(port) as tap:
        anna, text = host_at(processes, tap.port)
        invite = parse_target(text)
        players = [anna, *seat_guests(processes, f' skatnet join "{text}" ')]
        as_relay = Route(invite.relay, through_relay(connect_directly, invite.token), credentials())
        with pytest.raises(ConnectFailure) as caught:
            await as_relay.dial()
        assert caught.value.trouble is Trouble.WRONG_PASSWORD
        start(players)
        players[1].send(chat="Kontra, my friends")
        players[2].expect("chat")
        play_out(processes, players)
    heard = b"".join(tap.heard)
    assert invite.token in heard
    assert len(heard) > 50_000
    match = bytes.fromhex(anna.expect("match_start")["match"])
    for secret in (b"Bruno", b"Clara", b"Kontra", match, invite.secret):
        assert secret not in heard


def test_a_password_and_restarts_of_the_relay_and_the_host(processes):
    relay, port = start_relay(processes)
    password = ("--password", "grand hand")
    anna, invite = host_at(processes, port, *password)
    players = [anna, *seat_guests(processes, invite, *password)]
    assert "password" in failure_of(processes.run("join", invite, name="Doris"))
    assert "cut off" in failure_of(processes.run("join", invite.partition("/")[0], name="Doris"))
    start(players)

    relay.kill()
    players[1].move("p")
    players[2].expect("host_link", up=False)
    start_relay(processes, port)
    processes.play(players, until=all_have(players, "deal", 2))
    anna.expect("notice", message="The relay is back.")

    anna.kill()
    anna, again = host_at(processes, port, *password)
    assert again == invite
    processes.play([anna, *players[1:]])
    end = agreed_end(players[1:])
    assert (end["reason"], end["left"]) == ("complete", [])
    assert anna.expect("match_end")["head"] == end["head"]


async def test_junk_idle_streams_and_a_flood_disturb_no_table(processes):
    relay, port = start_relay(processes)
    anna, invite = host_at(processes, port)
    players = [anna, *seat_guests(processes, invite)]
    start(players)
    rng = random.Random(5)
    dial_the_table = relay_protocol.GREETING + relay_protocol.DIAL + parse_target(invite).token
    idle = [await connect(port) for _stream in range(3 * MAX_UNPAIRED_PER_ORIGIN)]
    assert (await until_closed(idle[0])).endswith(relay_protocol.FULL)

    async def pester(first_words):
        stream = await connect(port)
        stream.writer.write(first_words)
        with suppress(OSError, EOFError):
            await stream.reader.readexactly(len(relay_protocol.GREETING) + 1)
            stream.writer.write(rng.randbytes(300_000))
        await until_closed(stream)

    await asyncio.gather(
        *(pester(rng.randbytes(100)) for _stream in range(50)),
        *(pester(dial_the_table) for _stream in range(20)),
        asyncio.to_thread(play_out, processes, players),
    )
    for stream in idle:
        stream.abort()
    assert not any(each["up"] is False for player in players for each in player.all("host_link"))
    assert (relay.has_ended, relay.errors) == (False, [])
