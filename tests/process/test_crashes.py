"""kill -9 at each kind of instant, and the same command again."""

import re
import signal
import sys

import pytest

from harness.processes import agreed_end, passing, story, until
from skatnet.ledger.deal_state import move_of
from skatnet.ledger.editions import CURRENT
from skatnet.store.journal import read_journal
from skatnet.wire.statements import Kind, Statement

QUICK_BOTS = ("--clock", "0.95+0")
"""With under a minute left, bots do not pause for their audience."""


def cards_played(player, by=None):
    """In the current deal."""
    cards = []
    for event in player.all("deal", "move"):
        if event["event"] == "deal":
            cards = []
        elif re.fullmatch("[CSHD][789TJQKA]", event["move"]) and by in (None, event["player"]):
            cards.append(event["move"])
    return cards


def owes_last_card(player):
    return len(player.all("deal")) == 3 and len(cards_played(player, player.name)) == 9


INSTANTS = {
    "just after START": lambda player: player.all("match_start"),
    "after the pick-up": lambda player: player.turn and player.all("skat"),
    "mid-trick": lambda player: player.turn and len(cards_played(player)) % 3,
    "dealing": lambda player: player.all("result"),
    "last card": lambda player: player.turn and owes_last_card(player),
}


class Victim:
    """Declares every game, so that each instant comes."""

    def __init__(self, processes, launch):
        self.processes, self.launch = processes, launch
        self.process = launch()
        self.answers = 0

    def choose(self, player, legal):
        if player is not self.process:
            return passing(player, legal)
        self.answers += 1
        wanted = [move for move in ("264", "18", "y", "s", "G") if move in legal]
        return (wanted or legal)[0]

    def restart(self):
        old = self.process
        old.kill()
        self.processes.wait(lambda: old.has_ended, "the last of its output")
        self.process = self.launch()
        return old

    def survive_every_instant(self, others):
        for instant, has_come in INSTANTS.items():
            players = [self.process, *others]
            self.processes.play(players, self.choose, lambda f=has_come: f(self.process))
            old, new = self.restart(), self.process
            assert new.expect("match_start")["resumed"], instant
            told = old.all("deal", "skat", "move", "result")
            self.processes.wait(
                lambda new=new, told=told: (
                    new.all("deal", "skat", "move", "result")[: len(told)] == told
                ),
                f"the same hand and trick ({instant})",
                new,
            )
            if old.turn:
                assert new.await_turn() == old.turn, instant

    def finish(self, others):
        players = [self.process, *others]
        self.processes.play(players, self.choose)
        end = agreed_end(players)
        assert (end["reason"], end["left"]) == ("complete", [])
        own = [each for each in story(self.process) if each.get("player") == self.process.name]
        assert len(own) == self.answers
        assert not self.process.all("error")


def test_a_joiner_comes_back(processes):
    anna = processes.host()
    bruno = Victim(processes, lambda: processes.join(anna, name="Bruno"))
    bruno.process.expect("lobby")
    bruno.restart()
    bruno.process.expect("lobby", players=["Anna", "Bruno"])
    clara = processes.join(anna, name="Clara")
    clara.expect("lobby")
    anna.send(command="start")
    bruno.survive_every_instant([anna, clara])
    bruno.finish([anna, clara])


@pytest.mark.slow
def test_a_host_comes_back_on_his_port_with_his_bot(processes):
    anna = Victim(processes, lambda: processes.host("--bots", 1, *QUICK_BOTS, port=0))
    port = anna.process.expect("listening")["port"]
    bruno = processes.join(anna.process, name="Bruno")
    bruno.expect("lobby")
    anna.restart()
    assert anna.process.expect("listening")["port"] == port
    anna.process.expect("lobby", players=["Anna", "Robo", "Bruno"])
    anna.process.send(command="start")
    anna.survive_every_instant([bruno])
    anna.finish([bruno])


@pytest.mark.slow
def test_a_match_against_bots_comes_back(processes):
    anna = Victim(processes, lambda: processes.run("play", name="Anna"))
    anna.survive_every_instant([])
    anna.finish([])


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
@pytest.mark.slow
def test_a_move_that_was_signed_but_not_final_is_not_asked_for_again(processes):
    anna, bruno, clara = processes.table(3)
    bruno.await_turn()
    (path,) = processes.folder.glob("Bruno/journals/*.journal")
    for other in (anna, clara):
        other.popen.send_signal(signal.SIGSTOP)
    bruno.move("264")
    until(lambda: any(map(is_bid, read_journal(path).saved)), "the bid in the journal")
    bruno.kill()
    assert not bruno.all("move")
    bruno = processes.join(anna, name="Bruno")
    bruno.expect("deal")
    for other in (anna, clara):
        other.popen.send_signal(signal.SIGCONT)
    bruno.expect("move", player="Bruno", move="264")
    assert not bruno.all("turn")
    processes.play([anna, bruno, clara])
    assert agreed_end([anna, bruno, clara])["left"] == []


def is_bid(record):
    is_entry = isinstance(record, Statement) and record.kind is Kind.ENTRY
    return is_entry and str(move_of(CURRENT.decode_entry(record.body).action)) == "264"
