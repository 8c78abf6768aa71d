"""Whole matches between machines, with real routers and faults between them."""

import socket
import threading
import time
from contextlib import suppress

import pytest

from harness.namespaces import lose
from harness.processes import NAMES, until
from harness.routes import failure_of, needs, play_out, seat_guests, start
from skatnet.net.link.address import RELAY_PORT, TABLE_PORT, Address
from skatnet.net.link.dial import connect_directly
from skatnet.net.link.trouble import ConnectFailure, Trouble


def seat(processes, machines, host_flags=(), guest_flags=()):
    """The first machine hosts, and the others join by the first line that it prints."""
    with machines[0]:
        players = [processes.run("host", "--open", *host_flags, name=NAMES[0])]
    target = players[0].expect("listening")["invitations"][0]["target"]
    for machine, name in zip(machines[1:], NAMES[1:], strict=False):
        with machine:
            players += seat_guests(processes, target, *guest_flags, names=[name])
    return players


def reaches(machine, address, port):
    with machine, suppress(OSError):
        socket.create_connection((address, port), timeout=1).close()
        return True
    return False


def round_trips(source, goal, count):
    """The seconds that each datagram took there and back. Lost ones are missing."""
    with goal:
        echo = socket.socket(type=socket.SOCK_DGRAM)
    with source:
        probe = socket.socket(type=socket.SOCK_DGRAM)
    times = []

    def listen(end, take):
        end.settimeout(2)
        with suppress(TimeoutError):
            while True:
                take(*end.recvfrom(64))

    def note(data, _sender):
        times.append(time.monotonic() - float(data))

    with echo, probe:
        echo.bind((goal.address, 0))
        probe.connect(echo.getsockname())
        jobs = ((echo, echo.sendto), (probe, note))
        threads = [threading.Thread(target=listen, args=job) for job in jobs]
        for thread in threads:
            thread.start()
        for _number in range(count):
            probe.send(str(time.monotonic()).encode())
            time.sleep(0.002)
        for thread in threads:
            thread.join()
    return times


@pytest.mark.slow
def test_across_a_partition_of_30_seconds(network, processes):
    server, cut_off = network.public(), network.home()
    anna, bruno, _clara = players = seat(processes, [server, cut_off, network.home()])
    start(players)
    lose(cut_off.router, 100)
    bruno.move("p")

    def has_been_away_for_30_seconds():
        """Of the five minutes' grace."""
        left = [each["players"].get("Bruno") for each in anna.all("away")]
        return any(seconds is not None and seconds <= 300 - 30 for seconds in left)

    processes.wait(has_been_away_for_30_seconds, "Bruno's countdown", anna)
    assert not anna.all("move")
    bruno.expect("host_link", up=False)
    lose(cut_off.router, 0)
    play_out(processes, players)


def test_guests_behind_nat(network, processes):
    players = seat(processes, [network.public(), network.home(), network.home()])
    start(players)
    play_out(processes, players)


@pytest.mark.slow
def test_a_host_behind_nat_is_reached_once_his_port_is_forwarded(network, processes):
    his, hers = network.home(), network.home()
    with his:
        processes.run("host", "--open", name="Anna").expect("listening")
    assert not reaches(hers, his.router.address, TABLE_PORT)
    his.router.nft(f"""table ip forwarding {{
        chain in {{
            type nat hook prerouting priority -100; tcp dport {TABLE_PORT} dnat to {his.address};
        }}
    }}""")
    with hers:
        (bruno,) = seat_guests(processes, his.router.address, names=["Bruno"])
    assert bruno.expect("lobby")["players"] == ["Anna", "Bruno"]


@pytest.mark.slow
def test_everyone_behind_nat_through_a_relay(network, processes):
    homes = [network.home() for _player in range(3)]
    with network.public() as server:
        processes.run("relay").expect("listening", port=RELAY_PORT)
    players = seat(processes, homes, ("--relay", server.address, "--bind", "0.0.0.0"))
    assert reaches(homes[0].router, homes[0].address, TABLE_PORT)
    assert not reaches(homes[1], homes[0].router.address, TABLE_PORT)
    start(players)
    play_out(processes, players)


@needs("microsocks")
@pytest.mark.slow
def test_through_a_real_socks_server_with_a_login(network, processes):
    server, proxy, home = network.public(), network.public(), network.home()
    server.nft(f"""table ip wall {{
        chain in {{ type filter hook input priority 0; ip saddr != {proxy.address} drop; }}
    }}""")
    proxy.serve("microsocks", "-i", proxy.address, "-u", "skat", "-P", "g@me")
    until(lambda: reaches(home, proxy.address, 1080), "microsocks")
    flags = ("--proxy", f"socks5://skat:g%40me@{proxy.address}")
    players = seat(processes, [server, home, home], guest_flags=flags)
    assert not reaches(home, server.address, TABLE_PORT)
    with home:
        stranger = processes.run("join", server.address, "--proxy", f"socks5://{proxy.address}")
    assert "wants a login" in failure_of(stranger)
    start(players)
    play_out(processes, players)


@pytest.mark.slow
def test_over_ipv6_only(network, processes):
    machines = [network.public(ipv6=True) for _player in range(3)]
    players = seat(processes, machines)
    lines = players[0].expect("listening")["invitations"]
    assert lines[0]["target"] == f"[{machines[0].address}]:{TABLE_PORT}"
    with network.public():
        assert "no route" in failure_of(processes.run("join", lines[0]["target"]))
    start(players)
    play_out(processes, players)


@needs("vde_switch", "wirefilter")
@pytest.mark.slow
def test_with_150_ms_of_delay_and_3_percent_loss_each_way(network, processes):
    server, homes = network.public(), [network.home(), network.home()]
    network.delay(server, 150)
    for home in homes:
        lose(home.router, 3)
    times = round_trips(homes[0], server, 1000)
    assert min(times) >= 0.295
    # There and back 5.9% are lost; the bounds are five standard deviations away.
    assert 20 <= 1000 - len(times) <= 100
    players = seat(processes, [server, *homes])
    start(players)
    play_out(processes, players)


def test_the_host_labels_a_line_for_each_way_in(network, processes):
    machine = network.home()
    machine.ip(
        "link add wg0 type veth peer name docker0",
        "address add 10.8.0.2/24 dev wg0",
        "address add 172.17.0.1/16 dev docker0",
        "address add fd12::20/64 dev eth0 nodad",
    )
    with machine:
        host = processes.run("host", name="Anna", ui="plain")
    host.expect_line("[::1]")
    shown = " ".join(" ".join(host.lines).split())
    in_order = [
        "same Wi-Fi",
        "skatnet join 192.168.1.20:32120",
        'skatnet join "[fd12::20]:32120"',
        "VPN",
        "skatnet join 10.8.0.2:32120",
        "this computer",
        "skatnet join 127.0.0.1:32120",
    ]
    assert sorted(in_order, key=shown.index) == in_order
    assert "172.17" not in shown
    assert "fe80" not in shown


async def test_a_name_whose_addresses_are_all_out_of_reach(network, monkeypatch):
    found = [(0, 0, 0, "", (each, 0)) for each in ("2001:db8::7", "203.0.113.7")]
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_arguments, **_options: found)
    with network.alone():
        for trouble in (Trouble.UNREACHABLE, Trouble.REFUSED):
            with pytest.raises(ConnectFailure) as caught:
                await connect_directly(Address("anna.example", 7))
            assert caught.value.trouble is trouble
            found.append((0, 0, 0, "", ("127.0.0.1", 0)))
