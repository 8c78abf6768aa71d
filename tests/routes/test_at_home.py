"""Finding a table on the local network. All multicast stays inside namespaces."""

import json
import socket
import time
from contextlib import contextmanager, suppress

import pytest
from zeroconf import DNSIncoming, DNSOutgoing, DNSQuestion, DNSText, ServiceInfo

from harness.namespaces import cut_connections
from harness.processes import until
from harness.routes import failure_of, host_at, join_at, let_in, needs, play_out, start
from harness.terminal import Terminals
from skatnet.crypto.identity import Identity
from skatnet.net.routes.nearby import MAX_TABLES, SERVICE
from skatnet.net.routes.words import Words
from skatnet.store.identities import read_identity
from skatnet.store.preferences import preferences

WORDS = Words((1, 2, 3, 4, 5, 6))
LEAVES_HOME = "ip daddr != { 192.168.1.0/24, 224.0.0.0/24, 127.0.0.0/8 }"
AVAHI = """mount -t tmpfs none /run; mkdir /run/dbus
    dbus-daemon --system --nofork --nopidfile &
    until [ -S /run/dbus/system_bus_socket ]; do sleep 0.1; done
    avahi-daemon --no-drop-root --no-chroot --no-rlimits &
    avahi-publish -f -s "$1" _skatnet._tcp 4711 "name=$1" "key=$2" &
    avahi-browse -f -r -p _skatnet._tcp > "$3"
"""


def announcement(label, address, **facts):
    """One packet, as a machine that keeps to no rules might send it."""
    facts = {"key": Identity(label.encode().ljust(32)).key.hex(), "name": label} | facts
    info = ServiceInfo(
        SERVICE,
        f"{label}.{SERVICE}",
        4711,
        properties=facts,
        server=f"{label}.local.",
        parsed_addresses=[address],
    )
    packet = DNSOutgoing(0x8400)
    for record in (info.dns_pointer(), info.dns_service(), info.dns_text(), *info.dns_addresses()):
        packet.add_answer_at_time(record, 0)
    return packet.packets()[0]


def shout(machine, packets):
    with machine, socket.socket(type=socket.SOCK_DGRAM) as sender:
        sender.bind((machine.address, 5353))
        for packet in packets:
            sender.sendto(packet, ("224.0.0.251", 5353))
            time.sleep(0.001)


@contextmanager
def multicast_heard_at(machine):
    """Gives a function for the TXT records so far, each with the `packet` that it came in."""
    with machine:
        ear = socket.socket(type=socket.SOCK_DGRAM)
    records = []

    def heard():
        with suppress(BlockingIOError):
            while packet := ear.recv(9000):
                for record in DNSIncoming(packet).answers():
                    if isinstance(record, DNSText) and record.ttl:
                        facts = ServiceInfo(SERVICE, record.name, properties=record.text)
                        records.append({"packet": packet, **facts.decoded_properties})
        return records

    with ear:
        ear.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        ear.bind(("224.0.0.251", 5353))
        group = socket.inet_aton("224.0.0.251") + socket.inet_aton(machine.address)
        ear.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, group)
        ear.setblocking(False)
        yield heard


@pytest.mark.slow
def test_the_announcement_has_no_lasting_key_and_a_match_shows_only_to_friends(network, processes):
    home = network.home()
    sofa, nosy = network.beside(home), network.beside(home)
    with multicast_heard_at(nosy) as heard:
        anna = host_at(home, processes, "--transit", "192.168.1.1:9")
        words = anna.expect("listening")["words"]
        until(heard, "the announcement")
        guests = [join_at(sofa, processes, name, words) for name in ("Bruno", "Clara")]
        for guest in guests:
            guest.expect("lobby")
        anna.send(command="start")
        play_out(processes, [anna, *guests])
        for player in (*guests, anna):
            player.close_input()
            assert player.status() == 0
        first_evening = len(heard())

        anna = host_at(home, processes, "--bots", 2, "--transit", "192.168.1.1:9")
        anna.expect("lobby", players=["Anna", "Robo", "Chip"])
        until(lambda: heard()[first_evening:], "the second evening's announcement")
        anna.send(command="start")
        until(lambda: "name" not in heard()[-1], "an announcement without the name")
        in_match = len(heard())
        bruno = join_at(sofa, processes, "Bruno", "--watch", ui="plain")
        stranger = join_at(nosy, processes, "Eve")
        doris = join_at(sofa, processes, "Doris", anna.expect("listening")["words"], "--watch")
        assert "Table of Anna (on this network, you have played" in bruno.expect_line("1. ")
        assert failure_of(stranger).startswith("No table was found")
        doris.expect("match_start")
        doris.close_input()
        anna.expect("company", watchers=["Doris"])
        assert doris.status() == 0
        bruno.type("1")
        anna.expect("company", watchers=["Bruno"])
        records = heard()
    assert not anna.all("knock")
    assert records[0]["name"] == "Anna" and records[0]["key"] != records[-1]["key"]
    assert {len(each["friends"]) for each in records} == {16 * 12}
    assert records[in_match:] and not [r for r in records[in_match:] if b"Anna" in r["packet"]]
    keys = [read_identity(path).identity.key for path in processes.folder.glob("*/id*/*.json")]
    packets = b"".join(each["packet"] for each in records)
    assert len(keys) >= 4
    assert not [key for key in keys if key in packets or key.hex().encode() in packets]


@pytest.mark.slow
def test_one_key_joins_and_without_consent_nothing_leaves_the_home(network, tmp_path):
    home = network.home(ipv6="drop")
    sofa, kitchen = network.beside(home), network.beside(home)
    counters = [each.count(LEAVES_HOME) for each in (home, sofa, kitchen)]
    counters += [
        each.count("ip6 daddr != { ff02::/16, fe80::/64, 2001:db8:1::/64, ::1 }")
        for each in (home, sofa, kitchen)
    ]
    with Terminals(tmp_path) as processes:
        with sofa:
            bruno = processes.open("join", "--name", "Bruno")
        bruno.expect("None yet")
        anna = host_at(home, processes, name="Änne")
        assert anna.expect("listening")["words"] is None
        bruno.expect(r"1  Table of Änne \(on this network\)")
        bruno.press("1").expect("Waiting for the host to let you in")
        anna.send(command="admit", player="Bruno")
        bruno.expect("Waiting for Änne to START")
        bruno.press("w").expect(r"Änne: on the same network, \d+ ms")

        # Words that lead nowhere at home bring the question, and no is remembered.
        for asked in (True, False):
            clara = join_at(kitchen, processes, "Clara", WORDS, ui="plain")
            if asked:
                assert "a volunteer" in clara.expect_line("May skatnet use it")
                clara.type("nein")
            assert clara.status() == 1
            assert "skatnet internet on" in clara.errors[-1]
            assert any("May skatnet" in line for line in clara.lines) == asked
        with kitchen:
            doctor = processes.run("doctor", "--json", ui=None)
        assert doctor.status() == 0
    found = {each["check"]: each["ok"] for each in map(json.loads, doctor.lines)}
    assert found == {"network": True, "port": True, "discovery": True, "ipv6": True, "relay": None}
    assert [count() for count in counters] == [(0, 0)] * 6
    with sofa, socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.sendto(b"the counter does count", (home.router.address, 9))
    assert counters[1]()[0] == 1


@pytest.mark.slow
def test_the_words_work_at_home_and_a_host_who_moves_there_is_found_again(network, processes):
    home = network.home()
    sofa = network.beside(home)
    anna = host_at(home, processes, "--transit", "192.168.1.1:9")
    assert anna.expect("notice", code="retrying")["message"].startswith("The relay 192.168.1.1:9")
    bruno = join_at(sofa, processes, "Bruno", anna.expect("listening")["words"])
    bruno.expect("lobby")
    clara = join_at(sofa, processes, "Clara", home.address)
    let_in(anna, clara)
    assert len(anna.all("knock")) == 1
    start([anna, bruno, clara])
    home.ip(f"address del {home.address}/24 dev eth0", "address add 192.168.1.77/24 dev eth0")
    play_out(processes, [anna, bruno, clara])


def test_a_program_is_told_of_several_tables_and_a_bound_host_keeps_to_its_address(
    network, processes
):
    home = network.home()
    sofa = network.beside(home)
    home.ip("address add 192.168.1.30/24 dev eth0")
    host_at(home, processes, "--bind", "192.168.1.30", name="Anna")
    host_at(home, processes, "--bind", "127.0.0.1", name="Clara")
    host_at(sofa, processes, name="Doris")
    bruno = join_at(sofa, processes, "Bruno")
    listed = failure_of(bruno).partition(": ")[2].partition(". ")[0].split(", ")
    assert sorted(listed) == ["Anna (192.168.1.30:32120)", "Doris (192.168.1.21:32120)"]
    assert bruno.expect("error")["code"] == "several_tables"


@needs("avahi-daemon", "avahi-browse", "dbus-daemon")
@pytest.mark.slow
def test_avahi_and_skatnet_see_each_others_tables(network, processes, tmp_path):
    home, seen = network.home(), tmp_path / "seen"
    seen.touch()
    network.beside(home).serve(
        "sh", "-c", AVAHI, "sh", "Jürgen", Identity(bytes(32)).key.hex(), seen
    )
    host_at(home, processes, name="Dr. Müller")
    bruno = join_at(network.beside(home), processes, "Bruno", ui="plain")
    bruno.expect_line("Table of Jürgen (on this network)")
    ours = f"{home.address};32120;"
    until(lambda: ours in seen.read_text(errors="replace"), "avahi-browse")
    line = next(line for line in seen.read_text(errors="replace").splitlines() if ours in line)
    assert r"name=Dr. M\195\188ller" in line or "name=Dr. Müller" in line


@pytest.mark.slow
def test_announcements_are_other_peoples_text_and_a_flood_is_bounded(network, processes):
    home = network.home()
    sofa, noisy = network.beside(home), network.beside(home)
    sent_outside = sofa.count(LEAVES_HOME)
    anna = host_at(home, processes, "--transit", "192.168.1.1:9")
    bruno = join_at(sofa, processes, "Bruno", ui="plain")
    bruno.expect_line("1. Table of Anna")
    odd = [
        announcement("far", "198.51.100.9"),
        announcement("keyless", noisy.address, key="zz"),
        announcement("nameless", noisy.address, name="\x07"),
        announcement("escape", noisy.address, name="\x1b[2J\u202eEve\n" + "e" * 99),
        b"\0\0\x84\0\0\0\0\1\0\0\0\0\xc0\x0c",
    ]
    shout(noisy, odd)
    assert bruno.expect_line("2. ") == "  2. Table of [2JEve eeeeeeeeeeeee (on this network)"
    flood = [announcement(f"n{number}", noisy.address) for number in range(1000)]
    shout(noisy, flood)
    bruno.expect_line(f"{MAX_TABLES}. ")
    clara = join_at(sofa, processes, "Clara", anna.expect("listening")["words"])
    while not clara.all("lobby", "error"):
        shout(noisy, flood[:200])
    clara.expect("lobby")
    bruno.type("1")
    anna.expect("knock", player="Bruno")
    anna.send(command="admit", player="Bruno")
    anna.expect("lobby", players=["Anna", "Clara", "Bruno"])
    assert sum("Table of" in line for line in bruno.lines) == MAX_TABLES
    assert sent_outside() == (0, 0)


@pytest.mark.slow
def test_copies_of_the_hosts_announcement_keep_nobody_out(network, processes):
    home = network.home()
    sofa, noisy = network.beside(home), network.beside(home)
    with multicast_heard_at(noisy) as heard:
        anna = host_at(home, processes, "--open")
        until(heard, "the announcement")
        key = heard()[-1]["key"]
    noisy.drop("input", "tcp dport 4711")
    bruno = join_at(sofa, processes, "Bruno")
    bruno.expect("lobby")
    copies = [announcement(f"n{number}", noisy.address, key=key) for number in range(40)]
    cut_connections(home, "input", "reject with tcp reset")
    home.drop("output", "udp dport 5353")
    bruno.send(chat="hello?")
    while len(bruno.all("host_link")) < 3 and not bruno.has_ended:
        shout(noisy, copies)
    bruno.send(chat="back")
    anna.expect("chat", text="back")


@pytest.mark.slow
def test_a_table_answers_no_question_from_outside_its_network(network, processes):
    server, neighbour, far = network.public(), network.public(), network.public()
    far.ip("address add 203.0.113.5/32 dev eth0")
    server.ip(f"route add 203.0.113.5 via {far.address}")
    host_at(server, processes)
    question = DNSOutgoing(0)
    question.add_question(DNSQuestion(SERVICE, 12, 1))

    def is_answered(machine, source):
        with machine, socket.socket(type=socket.SOCK_DGRAM) as probe, suppress(TimeoutError):
            probe.settimeout(1)
            probe.bind((source, 0))
            probe.sendto(question.packets()[0], (server.address, 5353))
            return b"Anna" in probe.recv(2000)

    until(lambda: is_answered(neighbour, neighbour.address), "an answer to a neighbour")
    time.sleep(1.1)  # the same question within a second counts as an echo
    assert not is_answered(far, "203.0.113.5")


@pytest.mark.slow
def test_a_table_behind_a_firewall_is_named_or_reached_through_the_relay(network, processes):
    relay, home = network.transit().relay, network.home()
    sofa = network.beside(home)
    home.drop("input", "tcp dport 32120")
    words = host_at(home, processes, "--transit", relay).expect("listening")["words"]
    preferences(processes.folder / "Clara").update({"transit": relay})
    bruno, clara = (
        join_at(sofa, processes, "Bruno", words),
        join_at(sofa, processes, "Clara", words, ui="plain"),
    )
    clara.expect_line("May skatnet use it")
    clara.type("yes")
    clara.expect_line("Waiting for Anna")
    assert bruno.expect("error")["code"] == "blocked_at_home"


@pytest.mark.slow
def test_a_killed_hosts_table_leaves_the_list_and_one_that_is_open_stays(network, processes):
    home = network.home()
    anna, _clara = (host_at(home, processes, "--port", 0, name=name) for name in ("Anna", "Clara"))
    bruno = join_at(network.beside(home), processes, "Bruno", ui="plain")
    number = bruno.expect_line("Table of Anna").split()[0]
    bruno.expect_line("Table of Clara")
    anna.kill()
    bruno.expect_line("The table of Anna has gone.")
    bruno.type(number)
    bruno.expect_line("no longer open")
    assert "The table of Clara has gone." not in bruno.lines
