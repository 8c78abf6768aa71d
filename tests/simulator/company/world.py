"""Concessions out of turn in every run, and breaks, a watcher, a last cycle or house rules."""

from dataclasses import replace

from skatnet.protocol import with_house_rules
from skatnet.rules import PUB, Claim, Concede, Kontra, Phase, Re, RuleSet, ShowCards
from skatnet.table import events
from skatnet.wire.statements import FINISH, PAUSE, RESUME, Statement

from .. import world
from ..machine import Machine
from ..plan import LONG
from ..violation import require
from .plan import plan_for


def simulate(seed, *, real_cryptography=False, trace=None):
    return World(plan_for(seed), trace).perform(real_cryptography)


class Talker(Machine):
    """Takes every other game, and gives up or shows at any moment."""

    def _show(self, event):
        super()._show(event)
        if isinstance(event, events.Moved) and event.deal.phase is Phase.PLAYING:
            calls = (Kontra(), Re(), Claim()) * 3 * bool(event.deal.rules)
            move = self.chance.choice((Concede(), ShowCards(), None, *calls))
            if move is not None:
                self.world.later(self.chance.random() / 4, self.act, lambda: self.peer.move(move))
        if event == events.Paused(True):
            self.world.note_break(self)

    def _answer(self, peer, turn):
        is_owed = peer is self.peer and peer.live and peer.live.is_owed(turn.serial)
        if is_owed and turn.view.deal.is_ramsch:
            peer.move(self.chance.choice(turn.view.legal_moves()), turn.serial)
        elif is_owed and turn.view.deal.phase is Phase.BIDDING and not turn.view.deal.moves:
            peer.move(self.chance.choice(turn.view.legal_moves()[:2]), turn.serial)
        else:
            super()._answer(peer, turn)


class Watcher(Machine):
    def links_to(self, other):
        return other.is_host

    def launch(self, saved, unfinished):
        super().launch(saved, unfinished)
        self.act(lambda: self.peer.wish(watch=True))


class World(world.World):
    def __init__(self, plan, trace):
        super().__init__(plan, trace)
        self.machines = [Talker(self, seat) for seat in range(plan.size)]
        self.honest = list(self.machines)
        for machine in self.honest:
            machine.links_to = lambda other, me=machine: me.is_host or other in self.honest
        self.settings = replace(self.settings, cycles=1 + 2 * (plan.scenario == "last_cycle"))
        if plan.scenario == "house_rules":
            self.settings = with_house_rules(self.settings, PUB | RuleSet.SCHIEBERAMSCH)
        self.watcher, self._wishers, self._is_in_break = None, set(), False
        if plan.scenario == "watcher":
            self.seats, self.watcher = 4, Watcher(self, 3)
            self.machines.append(self.watcher)
            self.watcher.gone = True

    def run(self):
        scenes = {
            "breaks": self._wish_for_break,
            "watcher": self._watch,
            "last_cycle": self._wish_to_end,
            "house_rules": lambda: None,
        }
        self.at(1 + 4 * self.chance.random(), scenes[self.plan.scenario])
        ending = super().run()
        require(ending == "complete", "stall", ending)
        anna = self.honest[0]
        signs = {type(each).__name__ for each in anna.events} & {"Announced", "Paused", "LastCycle"}
        if self.plan.scenario == "last_cycle":
            match = anna.session.ledger.state.match
            require(len(match.rows) % self.plan.size == 0, "disagreement", "half a cycle")
        deals = [each.deal for each in anna.events if isinstance(each, events.Scored)]
        signs |= {"kontra" for deal in deals if deal.kontra}
        signs |= {"pushed" for deal in deals if deal.pushes.count(True) > 1}
        if self.watcher and self.watcher.session:
            signs.add("watched")
            self._check_watcher(self.watcher, anna.session.ledger.log)
        return " ".join(["complete", *sorted(signs)])

    def observe(self, machine):
        if machine is not self.watcher:
            super().observe(machine)

    def note_break(self, machine):
        everyone = {each.seat for each in self.honest}
        require(self._wishers == everyone, "time", f"{machine.name} stops for {self._wishers}")
        if not self._is_in_break:
            self._is_in_break = True
            self.disturb(LONG + 5)
            self.later(LONG / 2, self.chance.choice(self.honest).crash, 3)
            self.later(LONG, self._end_break)

    def _say(self, machine, word):
        if machine.is_running:
            machine.act(lambda: machine.peer.say(word))

    def _wish_for_break(self):
        for machine in self.honest:
            if self.chance.random() < 0.7 and not self._is_in_break:
                self._wishers.add(machine.seat)
                self._say(machine, PAUSE)
        if not self._is_in_break:
            self.later(0.5, self._wish_for_break)

    def _end_break(self):
        """One guest misses the word."""
        deaf = self.chance.choice(self.honest[1:])
        self._interrupt("isolate", (deaf.seat,), 4)
        self.disturb(4)
        self._resume(self.honest[0])

    def _resume(self, machine):
        if not machine.is_running or (machine.peer.live and machine.session._talk.is_paused):
            self._say(machine, RESUME)
            self.disturb(1)
            self.later(1, self._resume, machine)

    def _wish_to_end(self):
        self._say(self.chance.choice(self.honest), FINISH)
        self.later(0.5, self._wish_to_end)

    def _watch(self):
        """It comes, crashes, falls asleep or goes for good."""
        watcher, chance = self.watcher, self.chance
        watcher.gone = False
        watcher.boot()
        mishaps = (
            lambda: watcher.crash(1),
            lambda: watcher.sleep(5),
            lambda: self._vanish(watcher),
        )
        self.later(1 + 4 * chance.random(), chance.choice((*mishaps, lambda: None)))

    def _check_watcher(self, watcher, log):
        pairs = zip(watcher.session.ledger.log.rounds, log.rounds, strict=False)
        same = all(a.decision.head == b.decision.head for a, b in pairs if a.decision)
        require(same, "disagreement", "the watcher's log")
        require(
            not any(isinstance(each, Statement) for each in watcher.disk),
            "signed twice",
            "a watcher",
        )
        hands = [each.hand for each in watcher.events if isinstance(each, events.Dealt)]
        require(not any(hands), "disagreement", "the watcher holds cards")
