"""The evening's one sheet, kept by name as a scorer would, to compare the screens with.

It takes from the core only what each deal was worth and whether it causes a Bock round.
"""

from collections import Counter
from dataclasses import dataclass, field

from skatnet.rules import Game, RuleSet, Scoring

from ..violation import require

MOST_OWED = 120


@dataclass
class Sheet:
    totals: Counter = field(default_factory=Counter)
    """With those who have gone home."""
    deals: int = 0
    owed: str = ""
    table: list = field(default_factory=list)
    """Clockwise, with those who have been dropped."""
    seated: list = field(default_factory=list)
    dealers: list = field(default_factory=list)
    """One for each deal that is left."""
    last_dealer: str = ""
    is_lost: bool = False
    """Someone has reached the limit of a Bierlachs."""

    def followed_by(self, names, cycles):
        """An empty sheet is followed by a match that begins anew."""
        first = next((name for name in self._dealing_order() if name in names), names[-1])
        count, start = len(self.dealers) or cycles * len(names), names.index(first)
        dealers = [names[(start + turn) % len(names)] for turn in range(count)]
        owed = self.owed[:MOST_OWED]
        return Sheet(self.totals.copy(), self.deals, owed, list(names), list(names), dealers)

    def write(self, row, scoring, rules):
        self._check_round(row)
        gains = Counter(dict(zip(self.table, row.points, strict=True)))
        if scoring is Scoring.SEEGER_FABIAN:
            gains.update(dict(zip(self.table, row.bonuses, strict=True)))
        limit = rules.figure(RuleSet.BIERLACHS)
        best = max(gains[name] for name in self.seated) if limit else 0
        self.totals.update({name: gains[name] - best for name in self.seated})
        self.is_lost = bool(limit) and any(self.totals[name] <= -limit for name in self.seated)
        self.deals, self.last_dealer = self.deals + 1, self.dealers[0]
        if not (self.owed.startswith("R") and row.game):  # after a Grand Hand, the same deals again
            self.owed, self.dealers = self.owed[1:], self.dealers[1:]
        if row.causes:
            self.owed += "B" * len(self.seated)
            self.owed += "R" * len(self.seated) * (RuleSet.RAMSCH_ROUND in rules)

    def drop(self, name):
        self.seated.remove(name)
        if len(self.seated) >= 3:
            self.dealers[1:] = [each for each in self.dealers[1:] if each != name]

    def compare(self, match, where):
        for kind, shown, ours in (
            ("totals", list(match.totals), [self.totals[name] for name in self.table]),
            ("deals left", len(match.dealers), len(self.dealers)),
            ("dealer", [self.table[seat] for seat in match.dealers], self.dealers),
            ("owed", match.owed.deals, self.owed),
        ):
            require(shown == ours, kind, f"{where} shows {shown}, and not {ours}")

    def _dealing_order(self):
        if not self.table:
            return []
        due = self.table.index(self.dealers[0] if self.dealers else self.last_dealer)
        due += not self.dealers
        return [name for name in self.table[due:] + self.table[:due] if name in self.seated]

    def _check_round(self, row):
        require(row.bock == self.owed.startswith("B"), "owed", f"Bock or not, with {self.owed!r}")
        if self.owed.startswith("R"):
            contract = row.game and row.game.contract
            is_grand_hand = contract and contract.hand and contract.game is Game.GRAND
            require(row.variant_name or is_grand_hand, "owed", "a game in a Ramsch round")
