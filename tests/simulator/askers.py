"""People who ask to take a move back or to deal again, and who agree, refuse or just play on."""

from random import Random

from skatnet.table import events
from skatnet.wire.statements import REDEAL

MOST_REQUESTS = 6
MOST_ANSWERS = 24
"""After that many, people only refuse or play on. Or a pesterer could keep a deal going."""
MOST_CRASHES = 2
WAITS_FOR_ANSWERS = 1.5


class Askers:
    def __init__(self, world):
        self.world, self.chance = world, Random(f"askers {world.plan.seed}")
        self._requests, self._answers, self._crashes = 0, set(), 0
        self._waits_until = {}

    def react(self, machine, event):
        if machine.me.bot:
            return
        if isinstance(event, events.Moved):
            self._consider_asking(machine, event)
        elif isinstance(event, events.Requests):
            for request in event.open:
                self._consider_answering(machine, request)
            if not event.open:
                self._waits_until.pop(machine, None)

    def holds_back(self, machine):
        """Their next move would make the request lapse."""
        return self.world.now < self._waits_until.get(machine, 0)

    def _consider_asking(self, machine, moved):
        is_own = moved.player == machine.name
        if self._requests < MOST_REQUESTS and self.chance.random() < (0.25 if is_own else 0.04):
            self._requests += 1
            word = "undo" if self.chance.random() < (0.85 if is_own else 0.4) else REDEAL
            self._say_soon(machine, word)
            if self.chance.random() < 0.1:
                self.world.later(0.3, self._say_soon, machine, "refuse")  # they think again

    def _consider_answering(self, machine, request):
        occasion = machine, request.word, machine.session.ledger.log.height
        if occasion in self._answers:
            return
        self._answers.add(occasion)
        is_weary = len(self._answers) > MOST_ANSWERS
        luck = self.chance.random()
        if luck < 0.08 or (is_weary and luck < 0.6):
            return  # they play on
        if not is_weary:
            self._waits_until[machine] = self.world.now + WAITS_FOR_ANSWERS
            self._perhaps_crash(machine)
        if machine.name in request.awaited:
            agrees = REDEAL if request.move is None else self.chance.choice((request.word, "undo"))
            self._say_soon(machine, "refuse" if is_weary or luck < 0.18 else agrees)

    def _perhaps_crash(self, machine):
        """Within the next few outputs, such as between its consent and the entry that cites it."""
        is_allowed = self.world.plan.scenario in ("crashes", "outages")
        if is_allowed and self._crashes < MOST_CRASHES and self.chance.random() < 0.15:
            self._crashes += 1
            machine.fuse = machine.fuse or [self.chance.randrange(20), 1]

    def _say_soon(self, machine, word):
        def say():
            if machine.peer.playing:
                self.world.trace(machine.name, "says", word)
                self.world.consents.note_said(machine, word)
                machine.peer.say(word)

        self.world.later(self.chance.choice((0, 0.1, 0.4)) * self.chance.random(), machine.act, say)
