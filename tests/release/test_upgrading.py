"""Release 2 is killed in the middle of a trick, and today's code gets the same command."""

import pytest

from harness.processes import NAMES
from tests.release.installations import objects, printed
from tests.release.tables import (
    assert_resumes,
    complete_end,
    declaring,
    in_mid_trick,
    position,
    seat,
    transcript_of,
)


def assert_takes_over(processes, successor, killed):
    processes.wait(lambda: killed.has_ended, "the last of its output")
    match = killed.expect("match_start")["match"]
    assert_resumes(processes, successor, match, position(killed), killed.turn)


@pytest.mark.parametrize("command", ["host", "play"])
@pytest.mark.slow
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


@pytest.mark.slow
def test_a_table_of_people_goes_on_once_all_have_updated(processes, old, new):
    before = seat(processes, [old] * 3)
    processes.play(before, declaring("s G"), in_mid_trick(before))
    for player in before:
        player.kill()

    after = [processes.host(installation=new)]
    assert after[0].expect("listening")["port"] == before[0].expect("listening")["port"]
    behind = processes.join(after[0], name="Bruno", installation=old)
    assert "should update" in behind.expect("notice", code="retrying")["message"]
    behind.kill()
    after += [processes.join(after[0], name=name, installation=new) for name in NAMES[1:3]]
    for successor, killed in zip(after, before, strict=True):
        assert_takes_over(processes, successor, killed)
    processes.play(after)
    end = complete_end(after, reference=after[-1])
    # Its transcript is still one of protocol 2, and the next match is of protocol 3.
    verified = printed(old, processes.folder, "verify", "--json", transcript_of(after[0]))
    assert objects(verified)[0]["head"] == end["head"]
    after[0].send(command="start")
    assert [after[1].expect("match_start", n)["protocol"] for n in (1, 2)] == [2, 3]
