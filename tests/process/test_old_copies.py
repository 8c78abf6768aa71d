"""Data folders that were synced, restored or copied. Nobody may become a cheat through that."""

import shutil

import pytest

from harness.processes import agreed_end, all_have


def journals_of(processes, name):
    return processes.folder / name / "journals"


def quit_table(*players):
    for player in players:
        player.send(command="quit")
        assert player.status() == 0


def codes(player):
    return {event["code"] for event in player.all("notice", "error")}


def copy_in_first_deal(processes, players):
    """Everyone's folder while Bruno has the first word, and then play on into the second deal."""
    players[1].await_turn()
    for player in players:
        shutil.copytree(processes.folder / player.name, processes.folder / f"old {player.name}")
    processes.play(players, until=all_have(players, "deal", 2))
    processes.wait(lambda: any(each.turn for each in players), "a turn in the second deal")


def restore(processes, name, part=""):
    shutil.rmtree(processes.folder / name / part)
    shutil.copytree(processes.folder / f"old {name}" / part, processes.folder / name / part)


def meet_again(processes, names=("Anna", "Bruno", "Clara"), port=0):
    host = processes.host(name=names[0], port=port)
    return [host, *(processes.join(host, name=name) for name in names[1:])]


def finish_in_peace(processes, players):
    processes.play(players)
    ends = [player.expect("match_end") for player in players]
    assert {(end["reason"], end["head"], *end["left"]) for end in ends} == {
        ("complete", ends[0]["head"])
    }
    assert not any(player.errors for player in players)


@pytest.mark.parametrize(
    "added", [" (conflicted copy)", "-LAPTOP", ".sync-conflict-20261218-233000-ABCDEFG"]
)
@pytest.mark.slow
def test_of_two_journals_the_one_that_knows_more_is_used(processes, added):
    players = processes.table(3)
    copy_in_first_deal(processes, players)
    quit_table(*reversed(players))
    (old,) = journals_of(processes, "old Bruno").glob("*.journal")
    shutil.copyfile(old, journals_of(processes, "Bruno") / f"{old.stem}{added}.journal")

    _anna, bruno, _clara = players = meet_again(processes)
    finish_in_peace(processes, players)
    assert "copy_set_aside" in codes(bruno) and "old_journal" not in codes(bruno)
    (kept,) = journals_of(processes, "Bruno").glob("*.copy*")
    assert kept.read_bytes() == old.read_bytes()


@pytest.mark.parametrize(
    "name", [pytest.param("Anna", marks=pytest.mark.slow), "Bruno"], ids=["host", "guest"]
)
@pytest.mark.parametrize(
    ("part", "told"),
    [pytest.param("journals", "brought_up_to_date", marks=pytest.mark.slow), ("", "old_journal")],
)
def test_an_older_journal_or_folder_catches_up_before_it_signs(processes, name, part, told):
    players = processes.table(3)
    copy_in_first_deal(processes, players)
    hands = {player.name: player.expect("deal", number=2)["hand"] for player in players}
    quit_table(*reversed(players))
    restore(processes, name, part)

    players = meet_again(processes)
    finish_in_peace(processes, players)
    assert [player.name for player in players if told in codes(player)] == [name]
    assert {player.name: player.expect("deal", number=2)["hand"] for player in players} == hands


@pytest.mark.slow
def test_a_move_typed_into_an_old_copy_is_not_signed_where_the_table_has_another(processes):
    anna, bruno, clara = players = processes.table(3)
    copy_in_first_deal(processes, players)
    port = anna.expect("listening")["port"]
    quit_table(clara, bruno, anna)
    restore(processes, "Bruno")

    bruno = processes.run("join", f"127.0.0.1:{port}", name="Bruno")
    bruno.move("18")  # he has passed here
    bruno.expect("notice", code="held_for_table")
    anna = processes.host(port=port)
    players = [anna, bruno, processes.join(anna, name="Clara")]
    finish_in_peace(processes, players)
    assert "18" not in {event["move"] for player in players for event in player.all("move")}


@pytest.mark.slow
def test_a_confirmed_match_stays_over_when_all_its_old_journals_come_back(processes):
    players = processes.table(3)
    copy_in_first_deal(processes, players)
    processes.play(players)
    agreed_end(players)
    quit_table(*reversed(players))
    stored = {path: path.read_bytes() for path in processes.folder.glob("*/*/*.skat")}
    assert len(stored) >= 3
    for player in players:
        restore(processes, player.name, "journals")

    players = meet_again(processes)
    for player in players:
        processes.wait(lambda p=player: len(p.all("lobby")) and "already_over" in codes(p), "it")
        assert not player.all("match_start")
        assert list(journals_of(processes, player.name).glob("*.over*"))
    assert {path: path.read_bytes() for path in stored} == stored


@pytest.mark.parametrize("name", ["Anna", "Bruno"], ids=["host", "guest"])
@pytest.mark.slow
def test_a_whole_old_folder_learns_from_the_others_that_the_match_is_over(processes, name):
    players = processes.table(3)
    copy_in_first_deal(processes, players)
    processes.play(players)
    quit_table(*reversed(players))
    restore(processes, name)

    anna, bruno, clara = meet_again(processes, port=players[0].expect("listening")["port"])
    restored = anna if name == "Anna" else bruno
    restored.expect("notice", code="match_over")
    processes.wait(lambda: any(len(e["players"]) == 3 for e in clara.all("lobby")), "a lobby")
    assert not restored.all("move")
    assert not clara.all("match_start")


def test_of_two_processes_with_one_key_the_first_stops_and_says_why(processes):
    anna, first, clara = players = processes.table(3)
    copy_in_first_deal(processes, players)

    second = processes.join(anna, name="Bruno", home="old Bruno")
    assert first.status() == 1
    assert first.expect("error")["code"] == "taken_over"
    finish_in_peace(processes, [anna, second, clara])


@pytest.mark.slow
def test_a_host_who_has_left_gets_a_lobby_when_she_hosts_again(processes):
    anna, *guests = processes.table(4)
    guests[0].await_turn()
    anna.send(command="leave")
    for player in (anna, *guests):
        player.expect("left", player="Anna")
    quit_table(anna)
    processes.play(guests)
    quit_table(*guests)

    anna, bruno = meet_again(processes, ("Anna", "Bruno"))
    bruno.expect("lobby", players=["Anna", "Bruno"])
    assert not anna.all("match_start")
