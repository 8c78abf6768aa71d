"""Links between guests."""

import asyncio
import os
import sys
import time
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from types import SimpleNamespace

import pytest

from harness.processes import PATIENCE, agreed_end, until
from harness.routes import start
from harness.strangers import credentials, dial
from harness.taps import saying
from skatnet.crypto.identity import Identity
from skatnet.net.link.address import Address
from skatnet.net.link.dial import Route, connect_directly
from skatnet.net.node import Node
from skatnet.net.routes import mesh
from skatnet.net.routes.entrance import Entrance
from skatnet.net.routes.interfaces import may_dial
from skatnet.net.routes.ladder import Ladder
from skatnet.net.routes.ways import way_to
from skatnet.net.tasks import Tasks
from skatnet.wire.codec import encode
from skatnet.wire.messages import Chat, Contact, Contacts, Hello, Listening, Lobby, decode_message


@pytest.mark.slow
def test_three_play_on_when_the_host_of_four_is_killed(processes):
    anna, *guests = players = processes.table(4, "--grace", 1)
    start(players)
    anna.kill()
    processes.play(guests)
    end = agreed_end(guests)
    assert (end["reason"], end["left"]) == ("complete", ["Anna"])
    assert len(guests[0].all("result")) == 3
    for guest in guests:
        assert guest.status() == 0
        assert guest.all("notice")[-1]["message"].endswith("someone must run: skatnet host")


async def sit_down_by_hand(host, claimed_port):
    """A guest who says that he listens on that port. Returns what the host first tells him."""
    link, _stream = await dial(host.expect("listening")["port"])
    link.send(encode(Hello("Doris", os.urandom(32), False, None, int(time.time()))))
    link.send(encode(Listening(claimed_port)))
    told = {}
    async with asyncio.timeout(PATIENCE):
        while Contacts not in told:
            message = decode_message(await link.receive())
            told[type(message)] = message
    names = {player.key: player.name for player in told[Lobby].players}
    return link, {names[contact.key]: contact for contact in told[Contacts].contacts}


def listening_ports(process):
    folder, sockets = Path(f"/proc/{process.popen.pid}"), set()
    for each in (folder / "fd").iterdir():
        with suppress(FileNotFoundError):
            sockets.add(os.readlink(each))
    rows = [row.split() for t in folder.glob("net/tcp*") for row in t.read_text().splitlines()[1:]]
    ours = (row for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in sockets)
    return [int(row[1].rpartition(":")[2], 16) for row in ours]


async def test_a_wrong_address_costs_three_tries_and_no_direct_keeps_out_of_it_all(processes):
    anna, bruno = processes.table(2, start=False)
    clara = processes.join(anna, "--no-direct", name="Clara")
    clara.expect("lobby")
    with saying(b"not a guest\n") as decoy:
        link, contacts = await sit_down_by_hand(anna, decoy.port)
        assert list(contacts) == ["Bruno"]
        if sys.platform == "linux":
            assert listening_ports(bruno) == [contacts["Bruno"].port]
            assert listening_ports(clara) == []
        await asyncio.to_thread(until, lambda: len(decoy.callers) >= mesh.TRIES, "three tries")
        await asyncio.sleep(3 * mesh.TRY_PAUSE)
        assert len(decoy.callers) == mesh.TRIES == 3
    assert not bruno.all("notice", "error")
    link.abort()


async def test_a_host_with_no_direct_passes_on_no_address(processes):
    anna, bruno = processes.table(2, "--no-direct", start=False)
    link, _stream = await dial(anna.expect("listening")["port"])
    link.send(encode(Hello("Doris", os.urandom(32), False, None, int(time.time()))))
    link.send(encode(Listening(1)))
    told = {type(decode_message(await link.receive()))}
    # The host has read both messages long before it passes on what Bruno says in answer.
    bruno.expect("lobby", players=["Anna", "Bruno", "Doris"])
    bruno.send(chat="Hello, Doris")
    async with asyncio.timeout(PATIENCE):
        while Chat not in told:
            told.add(type(decode_message(await link.receive())))
    link.abort()
    assert told == {Lobby, Chat}


async def test_ever_new_addresses_from_the_host_share_one_allowance(monkeypatch):
    monkeypatch.setattr(mesh, "_SECOND_CALLER_WAITS", 0)
    me, other = (
        SimpleNamespace(identity=Identity(bytes(32)), name="Anna"),
        Identity(bytes([1]) * 32).key,
    )
    peer, tasks = SimpleNamespace(is_at_table=lambda key: True), Tasks()
    node = Node(peer, None, None, tasks)
    entrance = Entrance(node, tasks, Ladder(me, "", connect_directly), None, goes_direct=True)
    with saying(b"not a guest\n") as decoy:
        dials = []

        async def connect(address):
            dials.append(address)
            return await connect_directly(address)

        route = Route(Address("127.0.0.1", decoy.port), connect, credentials())
        links = mesh.Mesh(
            node, entrance, tasks, mesh.OtherGuests(entrance, lambda _: route).rungs_to
        )
        for port in range(1, 61):
            links.follow((Contact(other, "127.0.0.1", port),))
            for _turn_of_the_loop in range(50):  # far more than a dial needs to begin
                await asyncio.sleep(0)
        await tasks.cancel()
    assert tasks.error is None
    assert len(dials) == 24


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "::1", "::ffff:127.0.0.1", "0.0.0.0", "::", "255.255.255.255"),
        *("169.254.1.1", "fe80::1", "224.0.0.1", "ff02::1", "2001:db8::1%a..b"),
    ],
)
def test_a_distant_host_cannot_aim_a_guest_at(address):
    assert not may_dial(address, host_is_local=False)


@pytest.mark.parametrize("address", ["192.168.1.20", "100.64.0.1", "192.0.2.7", "2001:db8::1"])
def test_a_player_may_be_at(address):
    assert may_dial(address, host_is_local=False)


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST.", "127.0.0.2", "[::ffff:127.0.0.1]"])
def test_a_guest_of_a_host_on_this_machine_listens_on_loopback_only(host):
    ports = []
    way = way_to(f"{host}:32120")
    way.let_guests_in(SimpleNamespace(open_on=ports.append), 0)
    with ports[0] as port:
        assert ip_address(port.getsockname()[0]).is_loopback and not way.opens_firewall
