"""What has really happened in a season. It knows people by name, and reckons by itself."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction


@dataclass
class Evening:
    day: int
    stake: Fraction
    cap: int
    players: list
    deals: list
    """Each is one player's name and their points."""
    charge: tuple | None = None
    """The same, for a deal that they have left."""
    struck: set = field(default_factory=set)
    """Numbers of deals, "charge" or "all"."""
    strikes: set = field(default_factory=set)
    sheet: bytes | None = None
    """Both only tell the players when the list has caught up with this entry."""

    def leads(self, struck):
        parts = {**dict(enumerate(self.deals, 1)), "charge": self.charge}
        leads = Counter()
        for part, scored in parts.items():
            if scored and not {part, "all"} & struck:
                for other in self.players:
                    leads[scored[0]] += scored[1]
                    leads[other] -= scored[1]
        return leads


@dataclass
class Handover:
    payer: str
    payee: str
    cents: int
    struck: set = field(default_factory=set)
    strikes: set = field(default_factory=set)
    sheet = None

    def leads(self, struck):
        return Counter() if struck else Counter({self.payer: self.cents, self.payee: -self.cents})


class Truth:
    def __init__(self, members, stakes):
        self.members, self.stakes = set(members), stakes
        self.entries = {}
        """Evenings and handovers, by their id in the list."""

    @property
    def standing(self):
        return {id for id, entry in self.entries.items() if "all" not in entry.struck}

    def balances(self):
        """Each person's cents, and by how many rounding may have changed them."""
        cents, slack, nights = Counter(), Counter(), defaultdict(Counter)
        for entry in self.entries.values():
            leads = entry.leads(entry.struck)
            if isinstance(entry, Handover):
                cents.update(leads)
            else:
                nights[entry.day, entry.cap].update({n: leads[n] * entry.stake for n in leads})
        for (_day, cap), won in nights.items():
            losses = {name: min(-each, cap or -each) for name, each in won.items() if each < 0}
            winnings = sum(each for each in won.values() if each > 0)
            for name, each in won.items():
                share = each * sum(losses.values()) / winnings if each > 0 else -losses.get(name, 0)
                cents[name] += share
                slack[name] += share % 1 != 0
        return cents, slack
