"""A circle between real processes: founding it, its notes at the table, and its matches."""

import json

import pytest

from harness.processes import all_have, until


def ask(processes, home, *arguments):
    """The objects that a command prints."""
    command = processes.run(*arguments, "--json", home=home, ui=None)
    assert command.status() == 0, command.report()
    return list(map(json.loads, command.lines))


def circle_of(processes, home):
    (circle,) = ask(processes, home, "circle")
    return circle


def members(circle):
    return [each["name"] for each in circle["members"]]


def balances(processes, home):
    lines = ask(processes, home, "season", "--circle", "Stammtisch")
    return {each["name"]: each["open"] for each in lines}


def conceding(player, legal):
    """Whoever can bids 18, declares a Grand Hand and gives it up."""
    if move := next((each for each in ("18", "GH", "p") if each in legal), None):
        return move
    declarer = [each["player"] for each in player.all("move") if each["move"] == "GH"][-1]
    return "RE" if declarer == player.name else legal[0]


def play(processes, players, nth=1):
    players[0].send(command="start")
    processes.play(players, conceding, all_have(players, "match_end", nth))


def quit_all(players):
    for player in reversed(players):
        player.send(command="quit")
        player.status()


def founded(processes, *flags):
    players = processes.table(3, "--open", "--circle", "Stammtisch", *flags, start=False)
    play(processes, players)
    return players


def meet(processes, host, *guests, flags=("--circle", "Stammtisch")):
    players = [processes.host("--open", *flags, name=host)]
    for guest in guests:
        name, _at, home = guest.partition("@")
        players.append(processes.join(players[0], name=name, home=home or name))
        players[-1].expect("lobby")
    return players


def agree(player, about):
    question = player.expect("question", about=about)
    player.send(command="answer", id=question["id"], agree=True)
    return question


def test_the_first_start_founds_a_circle_and_a_payment_needs_whoever_got_it(processes):
    players = founded(processes, "--stake", "2")
    assert players[1].expect("lobby")["circle"] == {
        "name": "Stammtisch",
        "id": None,
        "stake": 2,
        "cap": 0,
    }
    circle = circle_of(processes, "Clara")
    assert members(circle) == ["Anna", "Bruno", "Clara"]
    assert players[1].expect("lobby", circle={**label(circle), "id": circle["id"]})
    scores = players[0].expect("match_end")["scores"]
    owed = {name: 2 * (3 * own - sum(scores.values())) for name, own in scores.items()}
    assert balances(processes, "Bruno") == owed

    (waiting,) = ask(processes, "Bruno", "circle", "paid", "Bruno", "Clara", "1.50")
    assert waiting["missing"] == ["Clara"]
    assert "Bruno has paid you 1.50" in agree(players[2], "paid")["text"]
    players[1].expect("agreed", about="paid")
    paid = {**owed, "Bruno": owed["Bruno"] + 150, "Clara": owed["Clara"] - 150}
    assert balances(processes, "Bruno") == paid


def label(circle):
    return {key: circle[key] for key in ("name", "stake", "cap")}


@pytest.mark.slow
def test_founding_at_the_final_table_takes_in_the_evening_once_all_agree(processes):
    players = processes.table(3, "--open", start=False)
    play(processes, players)
    players[0].send(command="circle", name="Stammtisch", stake="1/2")
    agree(players[1], "found")
    players[2].expect("question", about="found")
    assert not circle_of(processes, "Anna")["founded"]
    agree(players[2], "found")
    for player in players:
        player.expect("notice", code="now_a_member")
    circle = circle_of(processes, "Bruno")
    players[1].expect("lobby", circle={**label(circle), "id": circle["id"]})
    play(processes, players, 2)
    lines = ask(processes, "Clara", "season", "--circle", "stammtisch")
    assert [each["matches"] for each in lines] == [2, 2, 2]


@pytest.mark.slow
def test_a_guest_gets_only_their_own_matches_until_they_are_taken_in(processes):
    quit_all(founded(processes, "--stake", "1"))
    _anna, bruno, doris = players = meet(processes, "Anna", "Bruno", "Doris")
    play(processes, players)
    assert len(ask(processes, "Doris", "history")) == 1
    assert ask(processes, "Doris", "circle") == []
    assert set(balances(processes, "Anna")) == {"Anna", "Bruno", "Clara", "Doris"}

    ask(processes, "Anna", "circle", "admit", "Doris")
    agree(bruno, "admit")
    assert "invites you" in agree(doris, "admit")["text"]
    doris.expect("synced")
    assert balances(processes, "Doris") == balances(processes, "Anna")
    quit_all(players)

    # Clara has missed all that, and gets it from someone whom she has never met.
    clara, _doris = meet(processes, "Clara", "Doris")
    clara.expect("synced")
    assert balances(processes, "Clara") == balances(processes, "Anna")
    assert members(circle_of(processes, "Clara"))[-1] == "Doris"


@pytest.mark.slow
def test_a_new_laptop_is_the_same_person_on_the_word_of_two_friends(processes):
    quit_all(founded(processes, "--stake", "1"))
    before = balances(processes, "Anna")
    anna, bruno, clara = players = meet(processes, "Anna", "Bruno@laptop", "Clara")
    anna.expect("lookalike", player="Bruno")
    anna.send(command="same", player="Bruno", agree=True)
    agree(clara, "same")
    assert "you are Bruno of Stammtisch" in agree(bruno, "same")["text"]
    bruno.expect("synced")
    assert balances(processes, "laptop") == before
    play(processes, players)
    lines = ask(processes, "Anna", "season", "--circle", "Stammtisch")
    assert sorted((each["name"], each["matches"]) for each in lines) == [
        ("Anna", 2),
        ("Bruno", 2),
        ("Clara", 2),
    ]


@pytest.mark.slow
def test_start_is_refused_where_a_guest_has_a_circle_of_that_name(processes):
    quit_all(founded(processes))
    doris, *_others = meet(processes, "Doris", "Anna", "Emil")
    doris.send(command="start")
    error = doris.expect("error", code="has_namesake")
    assert "Anna has a circle of that name" in error["message"]
    assert not doris.all("match_start")


@pytest.mark.slow
def test_a_member_who_missed_an_evening_gets_it_from_a_file(processes, tmp_path):
    quit_all(founded(processes, "--stake", "1"))
    players = meet(processes, "Anna", "Bruno", "Doris")
    play(processes, players)
    ask(processes, "Anna", "circle", "save", tmp_path / "evening.circle")
    stranger = processes.run("import", tmp_path / "evening.circle", home="Doris", ui=None)
    assert stranger.status() == 1
    assert "do not belong" in " ".join(stranger.errors)
    assert processes.run("import", tmp_path / "evening.circle", home="Clara", ui=None).status() == 0
    assert balances(processes, "Clara") == balances(processes, "Anna")


@pytest.mark.slow
def test_striking_a_match_needs_the_guest_whom_it_costs_money(processes):
    quit_all(founded(processes, "--stake", "1"))
    before = balances(processes, "Anna")
    anna, bruno, doris = players = meet(processes, "Anna", "Bruno", "Doris")
    players[0].send(command="start")

    def only_anna_bids(player, legal):
        return "p" if player is not anna and "p" in legal else conceding(player, legal)

    processes.play(players, only_anna_bids)
    ask(processes, "Anna", "strike", "last", "--circle", "Stammtisch")
    agree(bruno, "strike")
    question = doris.expect("question", about="strike")
    assert "makes 0.00 instead of +" in question["text"]
    until(lambda: circle_of(processes, "Anna")["waiting"][0]["missing"] == ["Doris"], "Bruno's yes")
    agree(doris, "strike")
    anna.expect("agreed", about="strike")
    assert balances(processes, "Anna") == before


@pytest.mark.slow
def test_a_missed_evening_arrives_even_if_the_next_match_has_begun(processes):
    quit_all(founded(processes, "--stake", "1"))
    players = meet(processes, "Anna", "Bruno", "Doris")
    play(processes, players)
    quit_all(players)
    ask(processes, "Anna", "circle", "paid", "Bruno", "Anna", "1")
    anna = processes.host("--open", "--circle", "Stammtisch", "--bots", 1)
    anna.expect("lobby", bots=["Robo"])
    clara = processes.join(anna, name="Clara")
    clara.expect("lobby")
    anna.send(command="start")
    clara.expect("match_start")
    clara.expect("synced")
    assert balances(processes, "Clara") == balances(processes, "Anna")


@pytest.mark.slow
def test_a_founding_that_someone_refuses_leaves_no_circle_behind(processes):
    anna, bruno, clara = players = processes.table(3, "--open", start=False)
    play(processes, players)
    anna.send(command="circle", name="Stammtisch", stake=5)
    bruno.send(command="answer", id=bruno.expect("question")["id"], agree=False)
    anna.expect("notice", code="founding_refused")
    anna.send(command="circle", name="Stammtisch", stake=1)
    for player in (bruno, clara):
        asked = processes.wait(
            lambda player=player: [q for q in player.all("question") if "1 ct" in q["text"]], "it"
        )
        player.send(command="answer", id=asked[0]["id"], agree=True)
    clara.expect("notice", code="now_a_member")
    assert circle_of(processes, "Clara")["stake"] == 1
