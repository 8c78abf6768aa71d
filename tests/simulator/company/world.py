"""Concessions out of turn in every run, and breaks, a watcher, a last cycle or house rules."""

from dataclasses import replace
from functools import partial

from skatnet.protocol import with_house_rules
from skatnet.rules import PUB, Claim, Concede, Kontra, Phase, Re, RuleSet, ShowCards
from skatnet.table import events
from skatnet.wire.statements import FINISH, Statement

from .. import world
from ..machine import Machine
from ..violation import require
from . import kontra
from .breaks import Break
from .plan import BREAKS, plan_for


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

    def say(self, word):
        if self.is_running:
            self.act(lambda: self.peer.say(word))

    def _answer(self, peer, turn):
        is_owed = peer is self.peer and peer.playing and peer.playing.is_owed(turn.serial)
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
            for machine in self.machines:
                machine.outgoing = partial(kontra.checking_asides, machine)
        self.watcher, self._wishes = None, set()
        self._break = Break(self) if plan.scenario in BREAKS else None
        if plan.scenario == "watcher":
            self.seats = min(5, plan.size + self.chance.randrange(2))
            self.watcher = Watcher(self, plan.size)
            self.machines.append(self.watcher)
            self.watcher.gone = True

    def run(self):
        scenes = {"watcher": self._watch, "last_cycle": self._wish_to_end}
        if self._break:
            self.at(1 + self.chance.random(), self._break.bring_about)
        elif scene := scenes.get(self.plan.scenario):
            self.at(1 + 4 * self.chance.random(), scene)
        ending = super().run()
        require(ending.startswith("complete"), "stall", ending)
        require(not self._break or self._break.has_begun, "break", "all wanted one, in vain")
        anna = self.honest[0]
        signs = {type(each).__name__ for each in anna.events} & {"Announced", "Paused", "LastCycle"}
        if self.plan.scenario == "last_cycle":
            match = anna.session.ledger.state.match
            require(len(match.rows) % self.plan.size == 0, "disagreement", "half a cycle")
        deals = [each.deal for each in anna.events if isinstance(each, events.Scored)]
        signs |= {"kontra" for deal in deals if deal.kontra}
        signs |= {"pushed" for deal in deals if deal.pushes.count(True) > 1}
        if self.watcher and self.watcher.session:
            signs.add("watched" if self.seats > self.plan.size else "stood")
            self._check_watcher(self.watcher, anna.session.ledger.log)
        return " ".join(["complete", *sorted(signs)])

    def observe(self, machine):
        if machine is not self.watcher:
            super().observe(machine)

    def react(self, machine, event):
        super().react(machine, event)
        if isinstance(event, events.Paused) and machine in self.stayers:
            self._break.note(machine, event.paused)
        elif isinstance(event, events.LastCycle):
            self._check_last_cycle(machine)
        elif isinstance(event, events.Moved):
            kontra.check_answer(event)

    def thinking_time(self, machine):
        """So that the match is not over before its break."""
        is_early = self._break and not self._break.has_begun
        return 2 if is_early else super().thinking_time(machine)

    def _wish_to_end(self):
        machine = self.chance.choice(self.honest)
        if machine.is_running and machine.session:
            self._wishes.add((machine.seat, machine.session.ledger.state.match.deal_number))
            machine.say(FINISH)
        self.later(0.2, self._wish_to_end)

    def _check_last_cycle(self, machine):
        shown = (each for each in reversed(machine.events) if isinstance(each, events.Situation))
        deal = next(shown).match.deal_number
        silent = [each.name for each in self.honest if (each.seat, deal) not in self._wishes]
        require(not silent, "last cycle", f"{silent} did not wish for it in deal {deal}")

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
