"""What must hold along a chain of matches.

- Each screen shows the totals, the deals left, the dealer and the owed rounds of the one `Sheet`.
- A match ends early only after a deal in which every seated person has wished for that.
- The season counts each deal once.
- Nobody objects to a true takeover, unless they have missed the end of the match that left it.
"""

from collections import Counter

from skatnet.records.season import Season
from skatnet.records.summary import Summary
from skatnet.table import events
from skatnet.table.codes import Alert

from ..violation import require
from .sheet import Sheet


class Scorer:
    def __init__(self, world):
        self.world, self.seen = world, world.witness.seen
        self.last = Sheet()
        """What the host's last match has left."""
        self._before, self._sheets = {}, {}
        """For each match the sheet that it follows, and for each machine the one that it is at."""
        self._wishes, self._last_deal = set(), {}
        self._results, self._points = {}, {}

    def note_wish(self, machine):
        session = machine.session
        self._wishes.add((session.id, machine.name, session.ledger.state.match.deal_number))

    def sees(self, machine, event):
        match event:
            case events.MatchStarted():
                self._begin(machine, event)
            case events.Situation():
                self._sheets[machine].compare(event.match, machine.name)
            case events.Scored():
                self._write(machine, event.match)
            case events.Left():
                self._sheets[machine].drop(event.player)
            case events.LastCycle():
                self._check_wishes(machine, event)
            case events.MatchEnded() if event.is_final and not event.outcome.cancelled:
                self._end(machine, event)
            case events.Notice() if event.code is Alert.MISSTATED_SHEET:
                self._check_objection(machine)

    def check_season(self):
        counted, written = Counter(), Counter()
        for account in Season(list(self._results.values())).accounts:
            counted.update({account.name: account.points})
        for points in self._points.values():
            written.update(points)
        require(counted == written, "counted", f"the season has {counted}, and not {written}")

    def _begin(self, machine, started):
        before = self._before.setdefault(started.id, self.last)
        names = [each.name for each in started.root.roster]
        self._sheets[machine] = before.followed_by(names, started.root.settings.cycles)
        if before.table:
            bots = {each.name for each in started.root.roster if each.bot}
            signs = {
                "one goes home": set(before.seated) - set(names),
                "one comes": set(names) - before.totals.keys(),
                "one is back": any(before.totals[n] for n in set(names) - set(before.table)),
                "a bot sits down": bots - set(before.table),
                "five follow": len(names) == 5,
                "Bock is owed": before.owed.startswith("B"),
                "Ramsch is owed": before.owed.startswith("R"),
                "no deal was left": not before.dealers,
                "after a drop": before.seated != before.table,
            }
            self.seen.update(sign for sign, holds in signs.items() if holds)

    def _write(self, machine, match):
        row, sheet, id = match.rows[-1], self._sheets[machine], machine.session.id
        is_in_time = row.number <= self._last_deal.get(id, row.number) and not sheet.is_lost
        require(is_in_time, "stop", f"{machine.name} plays deal {row.number} after the end")
        sheet.write(row, match.scoring, match.rules)
        self._points[id, row.number] = dict(zip(sheet.table, row.points, strict=True))
        if row.game and row.game.contract.spitze:
            self.seen.add("Spitze")

    def _check_wishes(self, machine, last):
        id, deal = machine.session.id, last.last_deal
        people = (each.name for each in machine.root.roster if not each.bot)
        seated = set(people) & set(self._sheets[machine].seated)
        silent = [name for name in seated if (id, name, deal) not in self._wishes]
        require(not silent, "stop", f"{silent} did not wish for it in deal {deal}")
        self._last_deal[id] = deal

    def _end(self, machine, end):
        sheet, id = self._sheets[machine], end.transcript.id
        is_stopped = self._last_deal.get(id) == len(end.outcome.match.rows)
        is_over = is_stopped or sheet.is_lost or not sheet.dealers or len(sheet.seated) < 3
        require(is_over, "stop", f"{machine.name}'s match ends for no reason")
        if machine.is_host and id not in self._results:
            summary = Summary.of(end.transcript, end.outcome)
            self._results[id] = summary.result
            self.last = Sheet() if sheet.is_lost else sheet
            deals = summary.takeover.deals_before if summary.takeover else 0
            require(deals == self.last.deals, "counted", f"{deals} deals, not {self.last.deals}")
            self.seen.update(["a Bierlachs is lost"] if sheet.is_lost else [])

    def _check_objection(self, machine):
        """What they lack then comes with the sync."""
        stored = self.world.host.stored
        is_missing = next(reversed(stored)) not in machine.stored
        require(is_missing, "objected", f"{machine.name}, to the true sheet")
        self.seen.add("waits for the sync")
        self.world.later(1, machine.stored.update, dict(stored))
