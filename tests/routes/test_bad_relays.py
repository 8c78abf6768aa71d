"""Transit relays that misbehave, and people who know the words. One machine, with no way out."""

import asyncio
import json
import socket
import threading
import time
from contextlib import suppress

import pytest

from harness.namespaces import TRANSIT_PORT
from harness.processes import until
from harness.routes import await_vias, play_out, seat_guests, start, start_transit
from harness.taps import Server, Tap, saying
from harness.terminal import ENTER, Terminals
from skatnet.crypto.meeting import Meeting
from skatnet.net.link.address import Address
from skatnet.net.link.dial import connect_directly
from skatnet.net.relay import transit
from skatnet.net.relay.requests import request_for
from skatnet.net.relay.transit import Transit
from skatnet.net.routes.invite import parse_target
from skatnet.net.routes.words import Words
from skatnet.store.friends import Friends

RELAY = f"127.0.0.1:{TRANSIT_PORT}"


@pytest.fixture
def machine(network):
    with network.alone() as alone:
        yield alone


def table(processes, *flags):
    anna = processes.host(*flags)
    return [anna, *seat_guests(processes, anna.expect("listening")["words"], *flags)]


def cut(tap):
    for caller in list(tap.callers):
        with suppress(OSError):
            caller.shutdown(socket.SHUT_RDWR)


@pytest.mark.slow
def test_relays_that_lie_stall_cut_and_vanish_cost_a_reconnect(machine, processes):
    relay = start_transit(machine)
    stalling = Server(lambda caller: caller.sendall(b"ok\n") or caller.makefile("rb").read())
    with (
        Tap(TRANSIT_PORT) as tap,
        stalling,
        saying(b"ok\nskatnet 3\n\0\1?") as lying,
        saying(b"ok\nskatnet 2\n") as old,
    ):
        relays = [
            flag for each in (lying, old, stalling, tap) for flag in ("--transit", each.address)
        ]
        anna, *guests = players = table(processes, "--no-direct", *relays)
        start(players)
        cut(tap)
        for guest in guests:
            guest.expect("host_link", 2, up=True)
        relay.kill()
        for guest in guests:
            guest.expect("host_link", 2, up=False)
        start_transit(machine)
        play_out(processes, players)
        heard = b"".join(tap.heard)
        assert not [name for name in (b"Anna", b"Bruno", b"Clara") if name in heard]
        # The host's last word gets through, although this relay knows no half-close.
        anna.close_input()
        for guest in guests:
            guest.expect("notice", code="table_closed")


@pytest.mark.slow
def test_the_words_neither_disturb_a_match_nor_get_a_seat_in_it(machine, processes):
    start_transit(machine)
    with Tap(TRANSIT_PORT) as tap:
        flags = ("--no-direct", "--transit", tap.address)
        anna, bruno, _clara = players = table(processes, *flags)
        words = anna.expect("listening")["words"]
        start(players)
        for name, home in (("Doris", None), ("Bruno", "elsewhere")):
            stranger = processes.run("join", words, *flags, name=name, home=home)
            assert stranger.status() == 1
            assert stranger.expect("error")["code"] == "match_under_way"

        (token,) = Meeting.by_words(parse_target(words).numbers).tokens(
            time.time(), listening=False
        )
        done, paired = threading.Event(), []

        def pester(listening):
            """Wait in the host's place, or keep the host busy with half a handshake."""
            while not done.wait(0.02):
                with (
                    suppress(OSError),
                    socket.create_connection(("127.0.0.1", TRANSIT_PORT), 0.3) as end,
                ):
                    end.sendall(request_for(token, listening=listening))
                    paired.append(end.recv(3))
                    end.sendall(b"skatnet 3\n\0\x21A" + bytes(32))

        for listening in (False, True):
            threading.Thread(target=pester, args=(listening,), daemon=True).start()
        try:
            until(lambda: paired.count(b"ok\n") > 40, "the pest to be paired")
            bruno.kill()
            players[1] = processes.run("join", words, *flags, name="Bruno")
            cut(tap)
            play_out(processes, players)
        finally:
            done.set()


def test_on_one_machine_a_link_leaves_the_relay_and_a_removed_friend_is_forgotten(
    machine, processes
):
    relay = start_transit(machine)
    anna, bruno, clara = players = table(processes, "--transit", RELAY)
    await_vias(processes, bruno, Anna="home", Clara="home")
    start(players)
    play_out(processes, players)
    anna.send(command="remove", player="Clara")
    assert clara.status() == 1
    friends = Friends(processes.folder / "Anna", "Anna", int(time.time()))
    assert list(friends.played_with.values()) == ["Bruno"]
    relay.kill()
    bruno.send(chat="still here")
    anna.expect("chat", text="still here")
    assert len(bruno.all("host_link")) == 1


@pytest.mark.slow
def test_each_failure_names_its_next_step(machine, processes):
    start_transit(machine)
    words, nobodys = (
        processes.host("--transit", RELAY, "--password", "x").expect("listening")["words"],
        Words((1,) * 6),
    )
    with saying(b"HTTP/1.1 400\r\n") as web:
        cases = {
            "nobody_there": (nobodys, "--transit", RELAY),
            "no_transit": (words, "--transit", "127.0.0.1:9"),
            "not_at_home": (words,),
            "wrong_password": (words, "--transit", RELAY),
            "word_mistyped": (words.replace("-", "q-", 1),),
            "no_table_found": (),
        }
        guests = {
            code: processes.run("join", *each, name=code[:20]) for code, each in cases.items()
        }
        relays = [
            flag for each in (RELAY, "127.0.0.1:9", web.address) for flag in ("--transit", each)
        ]
        doctor = processes.run("doctor", "--json", *relays, ui=None)
        assert (
            guests.pop("nobody_there")
            .expect("notice", code="retrying")["message"]
            .startswith("Nobody is there yet")
        )
        for code, guest in guests.items():
            assert guest.status() == 1
            assert guest.expect("error")["code"] == code
        assert doctor.status() == 1
    codes = [json.loads(line)["code"] for line in doctor.lines]
    assert codes == [
        "no_network",
        "port_fine",
        "no_ipv6",
        "relay_fine",
        "relay_unreached",
        "bad_transit",
    ]


@pytest.mark.slow
def test_one_key_in_the_lobby_asks_once_and_the_answer_can_be_changed(machine, tmp_path):
    start_transit(machine)
    with Terminals(tmp_path) as processes, Tap(TRANSIT_PORT) as tap:

        def setting(*arguments):
            command = processes.run("internet", *arguments, ui=None, home="terminal")
            assert command.status() == 0
            return command.lines[0]

        assert "no relay" in setting()
        assert tap.address in setting("--transit", tap.address)
        assert "no relay" in setting("off")
        anna = processes.open("host", "--name", "Anna")
        anna.expect("For friends in other homes, press i")
        anna.press("i").expect("May skatnet use it")
        assert not tap.callers
        words = anna.press("y").expect(r"seven words:\n +((\w+ ){6}\w+)")[1]
        assert tap.address in setting()
        bruno = processes.open("join", "--name", "Bruno")
        bruno.expect("seven words")
        bruno.press(words + ENTER).expect("Waiting for Anna")
        anna.press("i").expect("Stop using the relay")
        anna.press("y").expect("press i")
        assert "no relay" in setting()


async def test_a_relay_that_hangs_up_is_tried_less_and_less_often(monkeypatch):
    pauses, sleep, test = [], asyncio.sleep, asyncio.current_task()

    async def note(seconds):
        if asyncio.current_task() is not test:
            await sleep(seconds)
            return
        pauses.append(seconds)
        await sleep(0)
        if len(pauses) == 10:
            raise StopAsyncIteration

    monkeypatch.setattr(transit.asyncio, "sleep", note)
    with saying(b"") as server, pytest.raises(StopAsyncIteration):
        relay = Transit(Address("127.0.0.1", server.port), connect_directly)
        await relay.pair_up(Meeting(bytes(32)), print, listening=True)
    assert pauses == [0.1, 0.2, 0.4, 0.8, 1.6, 3.2, 6.4, 10, 10, 10]


@pytest.mark.slow
def test_a_player_who_first_types_the_words_in_mid_match_goes_to_his_own_host(machine, processes):
    start_transit(machine)
    anna, bruno, _clara = players = processes.table(3, "--transit", RELAY, start=False)
    words = anna.expect("listening")["words"]
    start(players)
    bruno.kill()
    (token,) = Meeting.by_words(parse_target(words).numbers).tokens(time.time(), listening=False)
    with Tap(TRANSIT_PORT) as tap:
        bruno = processes.run("join", words, "--transit", tap.address, name="Bruno")
        bruno.await_turn()
        assert b"please relay" in b"".join(tap.heard)
        assert token.hex().encode() not in b"".join(tap.heard)
