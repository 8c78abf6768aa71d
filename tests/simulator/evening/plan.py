"""What an evening's seed stands for: who comes when, and what befalls the table."""

from dataclasses import dataclass
from random import Random

from skatnet.rules import RuleSet

from ..plan import GRACE, REDIAL, table_size
from .lies import LIES

ONE_MATCH = ("lobby", "start_outages", "start_races", "start_deserted")
TWO_MATCHES = ("straggler", "newcomer", "comeback", "interval", "old_root")
CHAINS = ("following", "misstating")
SCENARIOS = (*ONE_MATCH, *TWO_MATCHES, *CHAINS)
LEAVINGS = ("go_home", "change_computer", "hand_over_to_a_bot")
SHORT = GRACE / 4 - REDIAL
"""No match suffers more than four outages, so that they stay within the grace."""


@dataclass(frozen=True)
class Incident:
    match: int
    """How many matches have been played before the one that it belongs to."""
    moment: str
    """lobby, start, play, decided or ended, as the host sees it."""
    offset: float
    """Seconds from that moment; in play, a height."""
    kind: str
    seats: tuple
    seconds: float


@dataclass(frozen=True)
class Plan:
    seed: int
    scenario: str
    size: int
    """How many people there are, with the host."""
    seats: int
    matches: int
    mesh: bool
    clock: bool
    latency: float
    pause: float
    """From the end of a match until the host wants the next."""
    incidents: tuple


@dataclass(frozen=True)
class ChainPlan(Plan):
    cycles: int
    scoring: int
    rules: RuleSet
    lie: str | None
    """What the host misstates after the last match."""


def plan_for(seed, scenario=None):
    chance = Random(f"evening {seed}")
    scenario = scenario or SCENARIOS[seed % len(SCENARIOS)]
    if scenario in CHAINS:
        return _chain_for(seed, scenario, chance)
    seats = table_size(seed, 4 if scenario == "newcomer" else chance.choice((3, 3, 4)))
    is_crowded = scenario in ("lobby", "start_races", "interval") or chance.random() < 0.3
    size = seats + is_crowded
    latency, pause = chance.choice((0.01, 0.05, 0.3)), chance.choice((0, 0, 1, 4))
    guests, incidents = chance.sample(range(1, size), size - 1), []

    def add(match, moment, kind, *, seat=None, seconds=None, offset=None):
        pair = chance.sample(range(size), 2)
        if seat is None and kind in ("quit", "remove", "arrive"):
            seat = chance.choice(guests)
        if offset is None:
            offset = {
                "lobby": chance.uniform(0, 8),
                "start": 0 if kind == "crash" else chance.uniform(-2, 2) * latency,
                "play": chance.randrange(25),
                "decided": 0,
                "ended": chance.choice((0, chance.uniform(0, 2))),
            }[moment]
        seconds = chance.uniform(0, SHORT) if seconds is None else seconds
        who = tuple(pair) if seat is None else (seat,)
        incidents.append(Incident(match, moment, offset, kind, who, seconds))

    def some(match, moment, kinds, least, most):
        for _ in range(chance.randint(least, most)):
            add(match, moment, chance.choice(kinds))

    outages = ("crash", "crash", "isolate", "cut", "nap")
    comes_late = scenario in ("start_races", "newcomer")
    for seat in guests[comes_late : seats - 1 if scenario == "newcomer" else None]:
        add(0, "lobby", "arrive", seat=seat, offset=chance.uniform(0, 8 if is_crowded else 1))

    match scenario:
        case "lobby":
            some(0, "lobby", (*outages, "quit", "configure", "chat", "chat"), 4, 12)
            some(0, "lobby", ("remove",), 0, 1)
            some(0, "play", ("arrive", "chat", "crash"), 0, 3)
        case "start_outages":
            some(0, "start", outages, 1, 4)
        case "start_races":
            add(0, "start", "arrive", seat=guests[0])
            for kind in chance.sample(("quit", "configure", "remove", "crash", "chat"), 2):
                add(0, "start", kind)
        case "start_deserted":
            for seat in guests[:2]:
                add(0, "start", "desert", seat=seat, offset=chance.uniform(-latency, latency / 4))
        case "straggler":
            add(0, "decided", "lag", seconds=chance.uniform(0, 2 * GRACE))
        case "newcomer":
            add(0, chance.choice(("play", "decided", "ended")), "arrive", seat=guests[0])
            add(1, "start", "arrive", seat=guests[0])
            add(0, "decided", "lag")
        case "comeback":
            add(0, "play", "drop_out", seconds=chance.uniform(0, 8))
        case "interval":
            add(0, "decided", chance.choice(("lag", "crash")))
            for kind in chance.sample(("crash", "isolate", "quit", "configure", "remove"), 2):
                add(0, "ended", kind)
        case "old_root":
            add(0, "ended", "replay", offset=1)
            pause = 4
    if scenario in TWO_MATCHES:
        some(1, "start", outages, 0, 1)
        some(1, "play", outages, 0, 1 if scenario == "interval" else 2)
    mesh, clock = chance.random() < 0.5, chance.random() < 0.5
    matches = 1 + (scenario in TWO_MATCHES)
    table = size, seats, matches, mesh, clock, latency, pause
    return Plan(seed, scenario, *table, (*incidents,))


def _chain_for(seed, scenario, chance):
    lie = LIES[seed % len(LIES)] if scenario == "misstating" else None
    seats, matches = chance.choice((3, 4, 5)), chance.choice((1, 2) if lie else (2, 3, 4))
    matches = 2 if lie == "an older match" else matches
    size, latency = seats + 2, chance.choice((0.01, 0.05, 0.3))
    incidents = [Incident(0, "lobby", chance.random(), "arrive", (n,), 0) for n in range(1, seats)]

    def some(match, moment, kinds, counts):
        for _ in range(chance.choice(counts)):
            offset = {
                "start": chance.uniform(-2, 2) * latency,
                "play": chance.randrange(seats, 50),
                "decided": 0,
                "ended": chance.choice((0, chance.uniform(0, 2))),
            }[moment]
            kind, pair = chance.choice(kinds), (*chance.sample(range(seats), 2),)
            pair = (max(pair),) if kind == "quit" else pair
            incidents.append(Incident(match, moment, offset, kind, pair, chance.uniform(0, SHORT)))

    outages = ("crash", "crash", "isolate", "cut", "nap")
    for match in range(matches):
        some(match, "start", outages, (0, 0, 1))
        some(match, "play", outages, (0, 1))
        some(match, "play", ("stop",), (0, 1, 1, 1, 1, 1))
        some(match, "play", ("come_late",), (0, 1, 1))
        some(match, "play", ("drop_out",), (0,) * 9 + (1,))
        some(match, "decided", ("lag", "crash"), (0, 0, 0, 1))
        some(match, "ended", LEAVINGS, (0, 0, 1, 1, 2))
        some(match, "ended", ("come_late", "add_a_seat", "quit", "crash"), (0, 1, 1))
    rules = _some_rules(chance, has_limit=lie is None)
    # A Ramsch is played out, which takes too long for a clock of 10 s.
    mesh, clock = chance.random() < 0.5, chance.random() < 0.5 and not rules
    table = size, seats, matches, mesh, clock, latency, chance.choice((0, 1, 4))
    sheet = chance.choice((1, 2, 2)), chance.randrange(2), rules
    return ChainPlan(seed, scenario, *table, (*incidents,), *sheet, lie)


def _some_rules(chance, *, has_limit):
    bock = RuleSet.BOCK | RuleSet.BOCK_AFTER_72 | RuleSet.BOCK_AFTER_SCHNAPSZAHL
    rounds = RuleSet.TOURNAMENT, bock, bock | RuleSet.RAMSCH_ROUND, bock | RuleSet.RAMSCH_ROUND
    rules = chance.choice(rounds)
    if chance.random() < 0.3:
        rules |= RuleSet.SPITZE
    if has_limit and chance.random() < 0.3:
        rules |= RuleSet.BIERLACHS.at(chance.choice((301, 1001)))
    return rules
