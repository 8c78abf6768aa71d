"""Callers from another machine, at a host's door."""

import pytest

from harness.routes import host_at, join_at, let_in, play_out, start
from harness.strangers import dial
from harness.terminal import ENTER, Terminals
from skatnet.net.link.address import TABLE_PORT
from skatnet.net.link.trouble import ConnectFailure
from skatnet.table.lobby.door import MAX_WAITING


def kinds(process):
    return {each["event"] for each in process.events}


@pytest.mark.slow
def test_a_stranger_sees_nothing_until_let_in_and_a_friend_never_knocks_again(network, processes):
    server, far = network.public(), network.public()
    anna = host_at(server, processes)
    clara = join_at(server, processes, "Clara", server.address)
    clara.expect("lobby")
    bruno = join_at(far, processes, "Bruno", server.address)
    bruno.expect("notice", code="knocking")
    anna.send(chat="who is that?")
    clara.expect("chat")
    assert "host" in clara.refused(b'{"command": "admit", "player": "Bruno"}')
    assert "nobody" in anna.refused(b'{"command": "admit", "player": "Dirk"}')
    assert kinds(bruno) == {"notice"}
    let_in(anna, bruno)
    start(players := [anna, clara, bruno])

    # Watchers knock too, and the match goes on meanwhile.
    dirk, eve = (join_at(far, processes, n, server.address, "--watch") for n in ("Dirk", "Eve"))
    for name in ("Dirk", "Eve"):
        anna.expect("knock", player=name)
    clara.send(chat="not for strangers")
    processes.play(players, until=lambda: anna.all("result"))
    assert kinds(dirk) == {"notice"}
    anna.send(command="remove", player="Eve")
    anna.send(command="admit", player="Dirk")
    dirk.expect("match_start")
    for turned_away in (lambda: eve, lambda: join_at(far, processes, "Eve", server.address)):
        assert (process := turned_away()).status() == 1
        assert process.expect("error")["code"] == "removed"
        assert kinds(process) == {"notice", "error"}
    play_out(processes, players)
    assert sorted(each["player"] for each in anna.all("knock")) == ["Bruno", "Dirk", "Eve"]
    assert not bruno.all("chat")[1:] and not dirk.all("chat")

    for player in (dirk, bruno, clara, anna):
        player.close_input()
        assert player.status() == 0
    anna = host_at(server, processes)
    bruno, dirk = (join_at(far, processes, name, server.address) for name in ("Bruno", "Dirk"))
    bruno.expect("lobby")
    dirk.expect("notice", code="knocking")
    dirk.close_input()
    assert dirk.status() == 0
    anna.expect("knock_ended", player="Dirk")
    assert len(anna.all("knock")) == 1


@pytest.mark.parametrize("flags", [["--open"], ["--password", "null ouvert"]])
def test_nobody_knocks_at_an_open_table_or_with_the_password(network, processes, flags):
    server = network.public()
    anna = host_at(server, processes, *flags)
    password = flags * (flags != ["--open"])
    join_at(network.public(), processes, "Bruno", server.address, *password).expect("lobby")
    assert not anna.all("knock")


async def answer_to(machine, address, port, name):
    with machine, pytest.raises(ConnectFailure) as caught:
        await dial(port, name=name, address=address)
    return caught.value.code


@pytest.mark.slow
async def test_a_flood_of_knocks_asks_a_few_questions_and_keeps_no_friend_out(network, processes):
    server, noisy = network.public(), [network.public() for _machine in range(3)]
    anna = host_at(server, processes, "--seats", 3, "--bots", 1, "--auto")
    answers = [await answer_to(m, server.address, TABLE_PORT, "Eve") for m in noisy * 20]
    assert set(answers) <= {"knocking", "door_crowded", "busy"}
    bruno = join_at(server, processes, "Bruno", server.address)
    bruno.expect("match_start")
    names = [each["player"] for each in anna.all("knock")]
    assert names[:MAX_WAITING] == ["Eve", "Eve2", "Eve3", "Eve4", "Eve5"]
    assert len(names) == answers.count("knocking") <= 12

    # A guest's own port shows its key to no stranger either.
    rows = server.run("ss", "-Hlnt").splitlines()
    (port,) = {int(row.split()[3].rpartition(":")[2]) for row in rows} - {TABLE_PORT}
    assert await answer_to(noisy[0], server.address, port, "Eve") == "not_wanted"


@pytest.mark.slow
def test_one_key_lets_in_on_both_screens(network, tmp_path):
    server, far = network.public(), network.public()
    with Terminals(tmp_path) as processes:
        with server:
            anna = processes.open("host", "--name", "Anna", "--bots", "1")
        anna.expect("2  Robo")
        with server:
            clara = processes.run("host", "--port", 4711, name="Clara", ui="plain")
        clara.expect_line("4711")
        bruno = join_at(far, processes, "Bruno", server.address, ui="plain")
        bruno.expect_line("Waiting for the host to let you in")
        anna.expect("Bruno is knocking")
        anna.press("f").expect("3  Bruno")
        anna.press(ENTER).expect("[♣♠♥♦]")
        eve = join_at(far, processes, "Eve", server.address)
        anna.expect("f let Eve in")
        anna.press("k").expect("1 Eve")
        anna.press("1")
        assert eve.expect("error")["code"] == "removed"

        doris = join_at(far, processes, "Doris", f"{server.address}:4711")
        clara.expect_line("Doris is knocking")
        clara.type("f")
        doris.expect("lobby")
