"""`skatnet pair` between real processes. All multicast stays inside namespaces."""

import json
import re
import shutil
import time
from contextlib import nullcontext
from pathlib import Path

import pytest

from harness.matches import give_identity, played
from harness.processes import until
from harness.routes import host_at, join_at, play_out, start, start_relay
from harness.taps import Socks
from skatnet.app.circles import found_alone, open_circles
from skatnet.records.archive import Archive
from skatnet.store.friends import Friends
from skatnet.store.identities import Identities
from skatnet.store.preferences import acquaintances, preferences
from skatnet.wire.notes import Stakes

OF_OTHERS = next((Path(__file__).parents[1] / "fixtures" / "cases" / "season").iterdir())
LEAVES_HOME = "ip daddr != { 192.168.1.0/24, 224.0.0.0/24, 127.0.0.0/8 }"


def identity(processes, home, name):
    return Identities(processes.folder / home).of_match(name)


@pytest.fixture
def friends(processes):
    """Anna, and Bruno on his old computer, have played with each other."""
    homes = {"Anna": "Anna", "Bruno": "old"}
    for name, home in homes.items():
        give_identity(processes.folder / home, name)
        preferences(processes.folder / home).update({"name": name})
    for name, other in (("Anna", "Bruno"), ("Bruno", "Anna")):
        folder, key = processes.folder / homes[name], identity(processes, homes[other], other)
        Friends(folder, name, int(time.time())).meet([(key.identity.key, other)], playing=True)
        acquaintances(folder).update({key.identity.key.hex(): other})


def shown(processes, process, pattern):
    """What fits the pattern, in the first page that has it."""

    def found():
        for page in process.all("page", "busy"):
            for line in page["lines"] + page["matters"]:
                if match := re.search(pattern, line["text"]):
                    return match[0]
        return None

    return processes.wait(found, pattern, process)


def words_of(processes, old):
    return shown(processes, old, r"(\w+-){6}\w+")


def confirm(processes, old, new):
    old.send(offer="number", value=shown(processes, new, r"\d{3} \d{3}"))


def pair(processes, old_machine, new_machine, *flags):
    with old_machine:
        old = processes.run("pair", *flags, home="old")
    with new_machine:
        new = processes.run("pair", words_of(processes, old), *flags, home="new")
    confirm(processes, old, new)
    assert (old.status(), new.status()) == (0, 0)


def printed(processes, home, *command):
    process = processes.run(*command, "--json", home=home, ui=None)
    assert process.status() == 0, process.report()
    return list(map(json.loads, process.lines))


def match_ids(folder):
    return {summary.id for summary, _path in Archive(folder).listing().matches}


def test_the_new_computer_gets_a_key_of_its_own_and_only_that_persons_things(processes, friends):
    before, after = processes.folder / "old", processes.folder / "new"
    for folder in ("matches", "journals"):
        (before / folder).mkdir()
    played("forfeit").save(before / "matches" / "own.skat")
    shutil.copy(OF_OTHERS, before / "matches")
    (before / "journals" / "host-0-bruno-0.journal").write_bytes(b"a hand")
    acquaintances(before).update({"ab" * 32: "A friend of Doris"})
    found_alone(before, "Stammtisch", ["Werner"], Stakes())
    flags = "--bind", "127.0.0.1", "--transit", f"127.0.0.1:{start_relay(processes)[1]}"

    old = processes.run("pair", *flags, home="old")
    words = words_of(processes, old)
    old.send(offer="number", value="123456")
    shown(processes, old, "No computer has come yet")
    new = processes.run("pair", *words.split("-"), *flags, home="new")
    confirm(processes, old, new)
    assert (old.status(), new.status()) == (0, 0)
    assert shown(processes, new, "You are Bruno here") and shown(processes, new, "1 match has")

    first, second = identity(processes, "old", "Bruno"), identity(processes, "new", "Bruno")
    assert first.secret != second.secret
    keys = [first.identity.key, second.identity.key]
    for folder in map(open_circles, (before, after)):
        (circle,) = folder.ours
        assert circle.roll.get(keys[1].hex()).keys == keys
        assert folder.people.get(keys[1].hex()).id == keys[0].hex()
    assert match_ids(after) == {played("forfeit").ended.transcript.id.hex()} < match_ids(before)
    assert sorted(acquaintances(after).read().values()) == ["Anna", "Bruno"]
    assert list(Friends(after, "Bruno", int(time.time())).played_with.values()) == ["Anna"]
    assert "internet" not in preferences(after).read()
    for content in (path.read_bytes() for path in after.rglob("*") if path.is_file()):
        assert not any(x in content for x in (first.secret, first.secret.hex().encode(), b"a hand"))


@pytest.mark.slow
def test_at_home_it_needs_no_internet_and_a_friend_lets_the_new_computer_in(
    network, processes, friends
):
    desk = network.home()
    sofa, annas = network.beside(desk), network.beside(desk)
    sent_away = [machine.count(LEAVES_HOME) for machine in (desk, sofa)]
    pair(processes, desk, sofa)
    anna = host_at(annas, processes)
    join_at(sofa, processes, None, home="new").expect("lobby")
    assert not anna.all("knock")
    assert [count() for count in sent_away] == [(0, 0), (0, 0)]


@pytest.mark.slow
def test_between_homes_the_new_computer_finds_a_friend_and_then_needs_no_help(
    network, processes, friends
):
    flags = "--transit", network.transit().relay
    desk, hotel, annas = network.home(), network.home(), network.home()
    pair(processes, desk, hotel, *flags)
    anna = host_at(annas, processes, *flags)
    bruno = join_at(hotel, processes, None, *flags, home="new")
    bruno.expect("lobby")
    clara = join_at(annas, processes, "Clara", f"127.0.0.1:{anna.expect('listening')['port']}")
    clara.expect("lobby")
    start([anna, bruno, clara])
    play_out(processes, [anna, bruno, clara])
    for player in (bruno, clara, anna):
        player.close_input()
        player.status()

    first = identity(processes, "old", "Bruno").identity.key.hex()
    assert first in json.dumps(printed(processes, "new", "season"))
    assert not Friends(processes.folder / "new", "Bruno", int(time.time())).borrowed
    host_at(annas, processes, *flags)
    for home, machine in (("new", hotel), ("old", desk)):
        join_at(machine, processes, None, *flags, home=home).expect("lobby")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "answer", "name", "matches"),
    [
        ("Bruno", "yes", "Bruno", 1),
        ("Bruno", "no", "Bruno2", 0),
        ("Laptop", "yes", "Laptop", 1),
        ("Doris", "no", "Bruno", 0),
    ],
)
def test_someone_has_played_on_the_new_computer(
    network, processes, friends, before, answer, name, matches
):
    earlier = processes.run("play", name=before, home="new")
    earlier.expect("deal")
    earlier.send(command="leave")
    earlier.expect("match_end")
    earlier.close_input()
    earlier.status()
    with (home := network.home()):
        old = processes.run("pair", home="old")
        new = processes.run("pair", words_of(processes, old), home="new")
    confirm(processes, old, new)
    shown(processes, new, f"as {before} before. Was that you")
    new.send(offer=answer)
    assert (old.status(), new.status()) == (0, 0)
    pair(processes, home, home)  # a second time there is no question
    assert preferences(processes.folder / "new").read()["name"] == name
    assert len(match_ids(processes.folder / "old")) == matches


@pytest.mark.slow
def test_no_relay_is_used_before_its_question_is_answered(network, processes, friends):
    relay = network.transit().relay
    desk, hotel = network.home(), network.home()
    sent_away = [machine.count(LEAVES_HOME) for machine in (desk, hotel)]
    for home in ("old", "new"):
        preferences(processes.folder / home).update({"transit": relay})
    with desk:
        old = processes.run("pair", home="old")
    with hotel:
        new = processes.run("pair", words_of(processes, old), home="new")
    old.send(offer="internet")
    for process in (old, new):
        shown(processes, process, "May skatnet use it")
    assert [count() for count in sent_away] == [(0, 0), (0, 0)]
    for process in (old, new):
        process.send(offer="yes")
    confirm(processes, old, new)
    assert (old.status(), new.status()) == (0, 0)


@pytest.mark.slow
def test_each_slip_names_what_helps(network, processes, friends):
    with network.alone():
        old = processes.run("pair", "--transit", "127.0.0.1:9", home="old")
        words = words_of(processes, old)
        table = processes.host("--transit", "127.0.0.1:9").expect("listening")["words"]
        cases = {
            "open no table": processes.run("join", words, name="Clara"),
            "a table's words": processes.run("pair", table, home="a"),
            "Nobody has played here": processes.run("pair", name="Doris"),
            "needs a relay": processes.run("pair", words, "--bind", "127.0.0.1", home="b"),
        }
    shown(processes, cases["needs a relay"], "May skatnet use it")
    cases["needs a relay"].send(offer="no")
    for said, process in cases.items():
        assert process.status() == 1
        assert said in json.dumps(process.lines + process.errors)
    old.close_input()
    assert old.status() == 1


@pytest.mark.slow
def test_a_match_on_the_new_computer_is_that_members_in_everyones_list(network, processes):
    def evening(brunos):
        anna = processes.host("--circle", "Stammtisch")
        players = [anna]
        for name, home in (("Bruno", brunos), ("Clara", "Clara")):
            players.append(processes.join(anna, name=name, home=home))
            players[-1].expect("lobby")
        until(lambda: len(keys_of_bruno("Anna")) == 2 or brunos == "old", "the new key's note")
        start(players)
        play_out(processes, players)
        for player in reversed(players):
            player.close_input()
            player.status()

    def keys_of_bruno(home):
        people = (p for c in open_circles(processes.folder / home).ours for p in c.roll.people)
        return [key for person in people if person.name == "Bruno" for key in person.keys]

    evening("old")
    pair(processes, home := network.home(), home)
    evening("new")
    lists = [
        printed(processes, each, "season", "--circle", "Stammtisch") for each in ("Anna", "new")
    ]
    assert lists[0] == lists[1]
    assert sorted((each["name"], each["matches"]) for each in lists[0]) == [
        (name, 2) for name in ("Anna", "Bruno", "Clara")
    ]


@pytest.mark.slow
def test_behind_a_proxy_all_goes_through_it(network, processes, friends):
    home = network.home()
    sent = home.count("ip daddr != 127.0.0.0/8")
    with home, Socks("relay.example", start_relay(processes)[1]) as proxy:
        pair(
            processes,
            nullcontext(),
            nullcontext(),
            "--proxy",
            proxy.url,
            "--transit",
            "relay.example",
        )
    assert set(proxy.asked) == {("relay.example", 4001)}
    assert sent() == (0, 0)
