"""Release 1 is killed in the middle of a trick, and today's code gets the same command."""

import pytest

from harness.processes import NAMES
from tests.release.tables import (
    assert_resumes,
    complete_end,
    declaring,
    in_mid_trick,
    position,
    seat,
)


def assert_takes_over(processes, successor, killed):
    processes.wait(lambda: killed.has_ended, "the last of its output")
    match = killed.expect("match_start")["match"]
    assert_resumes(processes, successor, match, position(killed), killed.turn)


@pytest.mark.parametrize("command", ["host", "play"])
def test_a_match_against_bots_goes_on(processes, old, new, command):
    def launch(installation):
        if command == "play":
            return processes.run(
                "play", "--bot-level", "easy", name="Anna", installation=installation
            )
        return processes.host("--bots", 2, "--bot-level", "easy", installation=installation)

    killed = launch(old)
    if command == "host":
        killed.expect("lobby", players=["Anna", "Robo", "Chip"])
        killed.send(command="start")
    # The bots might pass every deal in, so she bids whenever she can.
    processes.play([killed], declaring("s G", "s G", "s G", bid="264"), in_mid_trick([killed]))
    killed.kill()
    anna = launch(new)
    assert_takes_over(processes, anna, killed)
    processes.play([anna])
    assert len(complete_end([anna], reference=anna)["scores"]) == 3


@pytest.mark.parametrize(
    "upgrading", [NAMES[:3], ["Anna"], ["Bruno"]], ids=["all", "the host", "the declarer"]
)
def test_a_table_of_people_goes_on(processes, old, new, upgrading):
    before = seat(processes, [old] * 3)
    processes.play(before, declaring("s G"), in_mid_trick(before))
    for player in before:
        if player.name in upgrading:
            player.kill()

    after = list(before)
    for index, killed in enumerate(before):
        if killed.name not in upgrading:
            continue
        if index == 0:
            after[0] = processes.host(installation=new)
            assert after[0].expect("listening")["port"] == killed.expect("listening")["port"]
        else:
            after[index] = processes.join(after[0], name=killed.name, installation=new)
        assert_takes_over(processes, after[index], killed)
    processes.play(after)
    complete_end(after, reference=after[-1])
