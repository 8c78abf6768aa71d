"""Matches through `skatnet relay`."""

import asyncio
import random
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from harness.namespaces import TRANSIT_PORT
from harness.processes import agreed_end, all_have
from harness.routes import (
    await_vias,
    failure_of,
    play_out,
    seat_guests,
    start,
    start_relay,
    start_transit,
)
from harness.strangers import connect, credentials, until_closed
from harness.taps import Tap
from skatnet.crypto.handshake import link_password
from skatnet.net.link.dial import connect_directly
from skatnet.net.link.secure import Porter, secure_as_dialler
from skatnet.net.link.throttle import Throttle
from skatnet.net.link.trouble import ConnectFailure, Trouble
from skatnet.net.relay.requests import FULL, request_for
from skatnet.net.relay.switchboard import MAX_UNPAIRED_PER_ORIGIN
from skatnet.net.relay.transit import InviteRelay
from skatnet.net.routes.invite import Invite, parse_target


def token_of(invite):
    (token,) = invite.meeting.tokens(0, listening=True)
    return token


async def meet_under(invite, *, listening):
    relay = InviteRelay(invite.relay, connect_directly)
    return await relay.pair_up(invite.meeting, lambda _failure: None, listening=listening)


def host_at(processes, port, *flags):
    host = processes.host("--relay", f"127.0.0.1:{port}", *flags)
    return host, host.expect("listening")["invite"]


async def test_the_relay_reads_nothing_and_cannot_sit_down(processes):
    _relay, port = start_relay(processes)
    with Tap(port) as tap:
        anna, text = host_at(processes, tap.port)
        invite = parse_target(text)
        players = [anna, *seat_guests(processes, f' skatnet join "{text}" ')]
        stream = await meet_under(invite, listening=False)
        with pytest.raises(ConnectFailure) as caught:
            await secure_as_dialler(stream, credentials(), "there")
        stream.abort()
        assert caught.value.trouble is Trouble.WRONG_PASSWORD
        start(players)
        await_vias(processes, players[1], Anna="relay", Clara="relay")
        players[1].send(chat="Kontra, my friends")
        players[2].expect("chat")
        play_out(processes, players)
    heard = b"".join(tap.heard)
    assert token_of(invite).hex().encode() in heard
    assert len(heard) > 50_000
    match = bytes.fromhex(anna.expect("match_start")["match"])
    for secret in (b"Bruno", b"Clara", b"Kontra", match, invite.secret):
        assert secret not in heard


@pytest.mark.slow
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
    anna.expect("notice", code="retrying")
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


@pytest.mark.slow
async def test_junk_idle_streams_and_a_flood_disturb_no_table(processes):
    relay, port = start_relay(processes)
    anna, invite = host_at(processes, port)
    players = [anna, *seat_guests(processes, invite)]
    start(players)
    rng = random.Random(5)
    dial_the_table = request_for(token_of(parse_target(invite)), listening=False)
    idle = [await connect(port) for _stream in range(2 * MAX_UNPAIRED_PER_ORIGIN)]
    assert (await until_closed(idle[0])) == FULL

    async def pester(first_words):
        stream = await connect(port)
        stream.writer.write(first_words)
        with suppress(OSError, EOFError):
            await stream.reader.readexactly(3)
            stream.writer.write(rng.randbytes(300_000))
        await until_closed(stream)

    await asyncio.gather(
        *(pester(rng.randbytes(200)) for _stream in range(50)),
        *(pester(dial_the_table) for _stream in range(20)),
        asyncio.to_thread(play_out, processes, players),
    )
    for stream in idle:
        stream.abort()
    assert not any(each["up"] is False for player in players for each in player.all("host_link"))
    assert (relay.has_ended, relay.errors) == (False, [])


def test_magic_wormholes_own_client_gets_through(processes):
    _relay, port = start_relay(processes)
    script = Path(__file__).with_name("wormhole_transfer.py")
    done = subprocess.run(
        [sys.executable, script, f"127.0.0.1:{port}"], capture_output=True, text=True, timeout=60
    )
    assert done.stdout.startswith("thanks ->relay"), done.stderr


@pytest.mark.slow
def test_words_and_an_invite_work_side_by_side_and_a_closed_table_is_named(network, processes):
    with network.alone():
        _relay, port = start_relay(processes)
        flags = ("--transit", f"127.0.0.1:{port}")
        anna, invite = host_at(processes, port, *flags)
        closed = Invite.of_host(parse_target(invite).relay, bytes(32), bytes(32))
        late = processes.run("join", closed, name="Doris")
        (bruno,) = seat_guests(processes, invite, names=["Bruno"])
        (clara,) = seat_guests(
            processes, anna.expect("listening")["words"], *flags, names=["Clara"]
        )
        start([anna, bruno, clara])
        await_vias(processes, anna, Bruno="relay", Clara="home")
        play_out(processes, [anna, bruno, clara])
        assert "this invite's table is not there" in failure_of(late)


@pytest.mark.slow
async def test_whoever_has_the_invite_can_neither_pose_as_host_nor_keep_a_player_out(processes):
    _relay, port = start_relay(processes)
    anna, text = host_at(processes, port)
    invite, fooled = parse_target(text), []
    players = [anna, *seat_guests(processes, text)]
    start(players)
    password = link_password("", invite.meeting.secret)
    porter = Porter.for_all_with(replace(credentials(), password=password))

    async def pose_as_host():
        while True:
            stream = await meet_under(invite, listening=True)
            if link := await Throttle(lambda _key: True).admit(stream, "", porter):
                fooled.append(await link.receive())

    async def guess_wrongly():
        while True:
            stream = await meet_under(invite, listening=False)
            with suppress(ConnectFailure):
                await secure_as_dialler(stream, credentials(), "there")
            stream.abort()
            await asyncio.sleep(0.1)

    def come_back():
        players[1].kill()
        players[1] = processes.run("join", text, name="Bruno")
        play_out(processes, players)

    pests = [asyncio.create_task(each()) for each in (pose_as_host, guess_wrongly)]
    try:
        await asyncio.to_thread(come_back)
        pests[1].cancel()
        anna.kill()
        processes.run("join", text, name="Doris")
        async with asyncio.timeout(60):
            while not fooled:
                await asyncio.sleep(0.05)
        assert fooled[0] is None  # she has hung up without a word
    finally:
        for pest in pests:
            pest.cancel()
        await asyncio.wait(pests)


@pytest.mark.slow
def test_an_invite_works_at_magic_wormholes_server_too(network, processes):
    with network.alone() as machine:
        start_transit(machine)
        anna, invite = host_at(processes, TRANSIT_PORT)
        players = [anna, *seat_guests(processes, invite)]
        start(players)
        await_vias(processes, players[2], Anna="relay", Bruno="relay")
        play_out(processes, players)
