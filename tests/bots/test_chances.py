"""The bot's chances for a hand are a hint, once another person is at the table."""

import time

from harness.processes import PATIENCE


def worth(player):
    read = len(player.lines)
    player.type("worth")
    return player.expect_line("as Hand", read)


def await_chances(player):
    """They are worked out in the background, and no line announces them."""
    deadline = time.monotonic() + PATIENCE
    while "chance" not in worth(player):
        assert time.monotonic() < deadline, player.report()


def test_among_people_the_chances_come_only_with_a_hint_of_which_all_are_told(processes):
    def seated():
        return max((len(lobby["players"]) for lobby in anna.all("lobby")), default=0)

    anna = processes.host("--pub")
    bruno = processes.join(anna, name="Bruno", ui="plain")
    processes.wait(lambda: seated() == 2, "Bruno", anna)
    clara = processes.join(anna, name="Clara", ui="plain")
    processes.wait(lambda: seated() == 3, "Clara", anna)
    anna.send(command="start")
    bruno.expect_line("or pass")
    bruno.type("hint")
    await_chances(bruno)
    clara.expect_line("Bruno takes a hint.")
    assert "chance" not in worth(clara)
