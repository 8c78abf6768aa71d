"""Quitting, declining and coming back, and journals that cannot be used."""

import os
import stat
import sys
import time

import pytest

from harness.hurried import hurried
from harness.processes import agreed_end
from skatnet.store.journal import read_journal
from skatnet.wire.statements import Statement


def journal_of(processes, name):
    (path,) = (processes.folder / name / "journals").glob("*.journal")
    return path


def quit_table(player):
    player.send(command="quit")
    assert player.status() == 0


def test_quit_keeps_the_seat_new_declines_it_and_resume_returns(processes):
    anna, bruno, clara = processes.table(3)
    turn, deal = bruno.await_turn(), bruno.expect("deal")
    quit_table(bruno)
    bruno.expect_line("Your seat is kept")

    bruno = processes.join(anna, name="Bruno")
    assert bruno.await_turn() == turn
    quit_table(bruno)

    for flags in (["--new"], []):
        declining = processes.join(anna, *flags, name="Bruno")
        assert declining.status() == 1
        assert "--resume" in declining.expect("error")["message"]
        assert not declining.all("match_start")

    bruno = processes.join(anna, "--resume", name="Bruno")
    assert (bruno.await_turn(), bruno.expect("deal")) == (turn, deal)
    processes.play([anna, bruno, clara])
    assert agreed_end([anna, bruno, clara])["reason"] == "complete"
    quit_table(bruno)
    assert not list(processes.folder.glob("Bruno/journals/*"))


def test_last_weeks_match_does_not_stand_in_the_way(processes):
    anna = processes.run("play", name="Anna")
    anna.await_turn()
    anna.kill()
    last_week = time.time() - 7 * 24 * 3600
    os.utime(journal_of(processes, "Anna"), (last_week, last_week))
    tonight = processes.run("play", name="Anna")
    assert tonight.expect("match_start")["match"] != anna.expect("match_start")["match"]
    tonight.expect_line("set aside")


@pytest.mark.slow
def test_a_player_is_told_that_the_host_has_given_the_match_up(processes):
    anna, bruno, clara = processes.table(3)
    bruno.await_turn()
    port = anna.expect("listening")["port"]
    for player in (anna, bruno, clara):
        player.kill()
    anna = processes.host("--new", port=port)
    bruno = processes.join(anna, name="Bruno")
    bruno.expect_line("ended without you")
    bruno.expect("match_end", reason="unfinished")
    bruno.expect("lobby", players=["Anna", "Bruno"])


def test_a_damaged_or_newer_journal_stops_the_peer_and_a_torn_one_does_not(processes):
    anna, bruno, clara = processes.table(3)
    bruno.await_turn()
    bruno.kill()
    path = journal_of(processes, "Bruno")
    intact = path.read_bytes()
    damaged = bytearray(intact)
    damaged[len(intact) // 2] ^= 1
    for cause, data in (("damaged", damaged), ("newer", intact.replace(b" 3\n", b" 4\n", 1))):
        path.write_bytes(data)
        bruno = processes.join(anna, name="Bruno")
        assert bruno.status() == 1
        (only,) = bruno.events
        assert cause in only["message"] and path.name in only["message"]
        assert path.read_bytes() == data
    first_frame = intact.index(b"\n") + 1
    path.write_bytes(intact + intact[first_frame : first_frame + 30])
    bruno = processes.join(anna, name="Bruno")
    processes.play([anna, bruno, clara])
    assert agreed_end([anna, bruno, clara])["reason"] == "complete"


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
@pytest.mark.slow
def test_a_full_disk_stops_the_peer_before_his_move_is_sent(processes, monkeypatch):
    import resource

    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # the limit might cut it short
    anna, bruno, clara = processes.table(3)
    turn = bruno.await_turn()
    path = journal_of(processes, "Bruno")
    room = path.stat().st_size + 20
    resource.prlimit(bruno.popen.pid, resource.RLIMIT_FSIZE, (room, room))
    bruno.move("264")
    assert bruno.status() == 1
    assert f"Cannot write {path}" in bruno.expect("error")["message"]

    def signed_by_bruno(name):
        records = read_journal(journal_of(processes, name)).saved
        return {each for each in records if isinstance(each, Statement) and each.signer == 1}

    assert signed_by_bruno("Anna") <= signed_by_bruno("Bruno")
    bruno = processes.join(anna, name="Bruno")
    assert bruno.await_turn() == turn
    processes.play([anna, bruno, clara])  # he passes now: had the bid got out, he would be dropped
    assert agreed_end([anna, bruno, clara])["left"] == []
    assert anna.expect("move")["move"] == "p"


@pytest.mark.skipif(sys.platform == "win32", reason="has no permission bits")
def test_only_the_owner_can_read_what_is_stored(processes):
    anna = processes.run("play", name="Anna")
    anna.await_turn()
    quit_table(anna)
    home = processes.folder / "Anna"
    paths = [home, *home.rglob("*")]
    assert {".journal", ".bot000", ".json"} <= {path.suffix for path in paths}
    assert [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


@pytest.mark.slow
def test_a_host_whose_friends_come_without_the_match_gives_it_up_and_seats_them(processes):
    anna, *guests = processes.table(3)
    anna.expect("deal")
    for player in (*guests, anna):
        quit_table(player)
    anna = processes.host()
    anna.expect("match_start", resumed=True)
    first = processes.join(anna, "--new", name="Bruno")
    assert "ask the host" in first.expect("error")["message"]
    anna.expect_line("Bruno came without this match")
    clara = processes.join(anna, "--new", name="Clara")
    assert anna.expect("match_end", forgotten=True)["reason"] == "unfinished"
    bruno = processes.join(anna, name="Bruno")
    anna.expect("lobby", players=["Anna", "Clara", "Bruno"])
    anna.send(command="start")
    assert clara.expect("match_start")["match"] == bruno.expect("match_start")["match"]
    assert bruno.expect("deal")["number"] == 1


@pytest.mark.slow
def test_leaving_a_match_that_the_host_has_given_up_exits(processes):
    anna, bruno, clara = processes.table(3)
    port = anna.expect("listening")["port"]
    bruno.expect("deal")
    for player in (bruno, clara, anna):
        quit_table(player)
    bruno = processes.run("join", f"127.0.0.1:{port}", name="Bruno")
    bruno.expect("match_start", resumed=True)
    bruno.send(command="leave")
    processes.host("--new", port=port)
    assert bruno.status() == 0


@pytest.mark.slow
def test_a_host_who_leaves_while_the_due_player_is_gone_does_not_wait_for_ever(processes):
    anna, bruno, _clara = processes.table(3, "--grace", 0.5)
    bruno.await_turn()
    bruno.kill()
    anna.send(command="leave")
    end = anna.expect("match_end")
    assert (end["reason"], end["left"]) == ("forfeit", ["Anna"])
    assert anna.status() == 0


@pytest.mark.slow
def test_a_bot_cannot_take_over_a_ranked_match(processes):
    anna, bruno, _clara = processes.table(3)
    turn = bruno.await_turn()
    quit_table(bruno)
    bot = processes.join(anna, "--auto", name="Bruno")
    assert bot.status() == 1
    assert "ranked match" in bot.expect("error")["message"]
    assert processes.join(anna, name="Bruno").await_turn() == turn


@pytest.mark.slow
def test_the_hosts_new_flags_count_once_the_old_match_is_given_up(processes):
    players = processes.table(3, "--seats", 3)
    players[1].await_turn()
    for player in players:
        player.kill()
    anna = processes.host("--seats", 4, "--cycles", 3, "--bots", 1)
    assert processes.join(anna, "--new", name="Bruno").status() == 1
    clara = processes.join(anna, "--new", name="Clara")
    lobby = clara.expect("lobby", players=["Anna", "Clara", "Robo"])
    assert (lobby["seats"], lobby["settings"]["cycles"]) == (4, 3)


def test_guests_are_told_when_the_host_returns_without_the_password(processes):
    anna = processes.host("--password", "x")
    guests = [processes.join(anna, "--password", "x", name=name) for name in ("Bruno", "Clara")]
    for guest in guests:
        guest.expect("lobby")
    anna.send(command="start")
    for guest in guests:
        guest.expect("deal")
    anna.kill()
    processes.host()
    guests[0].expect_line("is wrong or missing")


@pytest.mark.slow
def test_a_stranger_at_the_hosts_address_does_not_end_a_guests_match(processes):
    anna, bruno, clara, doris = processes.table(4)
    bruno.await_turn()
    anna.kill()
    bruno.kill()
    port = anna.expect("listening")["port"]
    stranger = processes.host("--password", "x", name="Zoe", port=port)
    bruno = processes.join(stranger, name="Bruno")
    bruno.expect_line("is wrong or missing")
    bruno.await_turn()
    bruno.move("18")
    for player in clara, doris:
        player.expect("move", player="Bruno", move="18")


@pytest.mark.slow
def test_a_restarted_guest_waits_for_a_host_who_is_down_when_the_match_ends(processes):
    anna, bruno, clara = processes.table(3)
    bruno.await_turn()
    anna.kill()
    clara.kill()
    # Not hurried at all, but it reports each dial on standard error.
    clara = processes.join(anna, name="Clara", installation=hurried(0, time.time()))
    clara.expect("notice", code="retrying")
    bruno.send(command="leave")
    clara.expect("match_end", reason="forfeit")
    dials = len(clara.errors)
    processes.wait(lambda: len(clara.errors) >= dials + 3, "three more dials", clara)
    processes.host(port=anna.expect("listening")["port"])
    clara.expect("host_link", up=True)
