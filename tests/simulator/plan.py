"""What a seed stands for: a table, and the faults that befall it."""

from dataclasses import dataclass, replace
from random import Random

GRACE = 20
CLOCK, INCREMENT = 10, 1
REDIAL = 2
"""Seconds from the end of an outage until the links are up again, at most."""
TICK = 1
"""Coarser than the real driver's, to keep the runs cheap."""
LONG = 60
"""Longer than any timer, for the outages during which no timer may run."""

CHEATS = (
    "silent",
    "lying_about_time",
    "signing_twice",
    "two_faced",
    "withholding",
    "replaying",
    "accusing",
    "forging",
    "backdating",
    "backdating_from_outside",
    "never_calling",
    "outlasting_restarts",
    "stalling",
    "stalling_in_a_game",
    "leaving_a_game",
    "misdating",
    "keeping_seeds",
    "faking_consent",
    "pestering",
)
SCENARIOS = (
    "outages",
    "crashes",
    "blackout",
    "split",
    "all_asleep",
    "pondering",
    "dithering",
    "leavers",
    "one_vanishes",
    "two_vanish",
    *CHEATS,
)


@dataclass(frozen=True)
class Fault:
    height: int
    """It strikes just after the first peer has reached this height."""
    kind: str
    seats: tuple = ()
    seconds: float = 0.0
    in_decision: bool = False
    """It waits for the next moment at which a player is thinking."""
    in_game: bool = False
    """It waits for such a moment after the bidding."""
    in_play: bool = False
    """Or after the declaration."""


@dataclass(frozen=True)
class Plan:
    seed: int
    scenario: str
    size: int
    mesh: bool
    clock: bool
    latency: float
    cheat: int | None
    faults: tuple
    people: tuple
    """The seats that are asked before they drop someone. The others are programs."""
    is_keen: bool
    """Most deals have a game. Otherwise most are passed in, which is cheaper."""
    asks: bool
    """People ask to take moves back and to deal again."""
    bots: tuple
    """The seats that agree to everything."""


def table_size(seed, drawn):
    """Five for about one seed in four. It takes no draw, which would change the other seeds."""
    return 5 if seed % 43 in (*range(12, 18), 23, 24, 30, 34) else drawn


def has_requests(seed):
    """About one seed in three, some of them with five seats."""
    return seed % 43 in range(15, 28)


def plan_for(seed, scenario=None):
    chance = Random(f"plan {seed}")
    scenario = scenario or SCENARIOS[seed % len(SCENARIOS)]
    sizes = {"split": (4,), "backdating_from_outside": (4,), "never_calling": (3, 4)}
    size = table_size(seed, chance.choice(sizes.get(scenario, (3, 3, 4))))
    mesh, clock = chance.random() < 0.5, chance.random() < 0.5
    needs_clock = scenario in ("lying_about_time", "outlasting_restarts", "dithering")
    clock = needs_clock or (clock and scenario != "pondering")
    seats, faults, cheat = list(range(size)), [], None

    def some_height():
        return chance.randrange(12 * size)

    if scenario in CHEATS:
        # Whoever carries all traffic can censor; of that, only his silence is simulated.
        cheat = chance.choice(seats if mesh or scenario == "silent" else seats[1:])
        seats.remove(cheat)
        if scenario != "misdating":  # which strikes at START
            faults.append(Fault(some_height() // 2, "cheat", (cheat,)))

    def outages(kinds, count):
        for _ in range(count):
            seconds = chance.uniform(0, GRACE / count - REDIAL)
            faults.append(
                Fault(some_height(), chance.choice(kinds), (*chance.sample(seats, 2),), seconds)
            )

    any_kind = ("crash", "nap", "isolate", "cut")
    if scenario in ("blackout", "split", "all_asleep"):
        pair, in_decision = (*chance.sample(seats, 2),), chance.random() < 0.5
        faults.append(Fault(some_height(), scenario, pair, LONG, in_decision))
    elif scenario == "crashes":
        outages(("crash",), chance.randint(3, 6))
    elif scenario == "outages":
        outages(any_kind, chance.randint(1, 4))
    elif scenario == "pondering":
        faults.append(Fault(some_height() // 2, "ponder", (), 45))
    elif scenario == "dithering":
        faults.append(Fault(some_height() // 2, "dither", (), 6))
    elif scenario == "outlasting_restarts":
        pass  # the cheat picks their moments
    else:
        outages(any_kind, chance.choice((0, 0, 1, 2)))

    if scenario == "leavers" and chance.random() < 0.4:
        faults.append(Fault(some_height(), "walk_out"))
    elif scenario == "leavers":
        height = some_height()
        for seat in chance.sample(seats, chance.choice((1, 2, 2))):
            faults.append(Fault(height + chance.choice((0, 0, 5)), "leave", (seat,)))
    elif scenario in ("one_vanishes", "two_vanish"):
        gone = chance.sample(seats, 1 if scenario == "one_vanishes" else 2)
        faults.append(Fault(some_height(), "vanish", (*gone,)))
    elif scenario == "keeping_seeds":
        faults[0] = Fault(0, "cheat", (cheat,))
        faults.append(Fault(some_height() // 2, "leave", (chance.choice(seats),), in_play=True))
    elif cheat is not None and scenario != "never_calling" and chance.random() < 0.2:
        faults.append(Fault(some_height(), "leave", (chance.choice(seats),)))
    latency = chance.choice((0.01, 0.05, 0.3))
    faults.sort(key=lambda fault: fault.height)
    people = tuple(chance.sample(range(size), chance.choice((0, 0, 2, size, size))))
    is_keen = scenario in ("stalling_in_a_game", "leaving_a_game", "keeping_seeds")
    asks, bots = has_requests(seed) or scenario in ("faking_consent", "pestering"), ()
    if asks:  # half of the grace goes to waiting for answers, and to crashes in between
        faults = [_halved(each) if each.kind in any_kind else each for each in faults]
    if asks and scenario != "pestering" and chance.random() < 0.4:
        programs = [seat for seat in seats if seat not in people]
        bots = tuple(programs[: chance.randint(1, size - 1)])
    table = size, mesh, clock, latency, cheat
    return Plan(seed, scenario, *table, tuple(faults), people, is_keen or asks, asks, bots)


def _halved(fault):
    return replace(fault, seconds=fault.seconds / 2)
