"""A fifth who comes between matches, and a new host for tonight's sheet."""

import pytest

from harness.processes import agreed_end
from tests.process.test_pub_table import concede_a_grand, stop_after_this_deal


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_someone_who_finds_the_table_full_may_wait_for_a_seat(processes, answer):
    anna = processes.table(3, "--seats", 3, start=False)[0]
    doris = processes.join(anna, name="Doris", ui="plain")
    doris.expect_line("Wait here until the host makes room?")
    doris.type(answer)
    if answer == "no":
        assert doris.status() == 1 and "table is full" in "".join(doris.errors)
        return
    anna.expect("company", watchers=["Doris"])
    anna.send(command="settings", seats=4)
    anna.expect("lobby", players=["Anna", "Bruno", "Clara", "Doris"])


@pytest.mark.parametrize(("flags", "has_bock"), [((), True), (("--spitze",), False)])
def test_a_new_host_takes_the_house_rules_of_the_sheet_unless_given_others(
    processes, flags, has_bock
):
    players = processes.table(3, "--cycles", 2, "--bock", "--ramsch-cap", 250)
    players[1].await_turn()
    stop_after_this_deal(players)
    concede_a_grand(processes, players)
    agreed_end(players)
    for player in reversed(players):
        player.send(command="quit")
        assert player.status() == 0

    clara = processes.host(*flags, name="Clara", ui="plain")
    target = clara.expect_line("skatnet join 127.0.0.1:").split()[-1]
    stranger = processes.run("join", target, name="Emil")
    assert not stranger.expect("lobby")["settings"]["bock"]
    bruno = processes.run("join", target, name="Bruno", ui="plain")
    for player in clara, bruno:
        player.expect_line("Still to play on this sheet: 5 deals.")
    if has_bock:
        clara.expect_line("The house rules are now those of tonight's sheet")
        for player in clara, bruno:
            player.expect_line("Bock, Ramsch at most 250")
    assert any("Bock" in line for line in clara.lines) == has_bock
