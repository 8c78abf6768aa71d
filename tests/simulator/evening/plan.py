"""What an evening's seed stands for: who comes when, and what befalls the table."""

from dataclasses import dataclass
from random import Random

from ..plan import GRACE, REDIAL

ONE_MATCH = ("lobby", "start_outages", "start_races", "start_deserted")
TWO_MATCHES = ("straggler", "newcomer", "comeback", "interval", "old_root")
SCENARIOS = (*ONE_MATCH, *TWO_MATCHES)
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


def plan_for(seed):
    chance = Random(f"evening {seed}")
    scenario = SCENARIOS[seed % len(SCENARIOS)]
    seats = 4 if scenario == "newcomer" else chance.choice((3, 3, 4))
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
    for seat in guests[comes_late : 3 if scenario == "newcomer" else None]:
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
