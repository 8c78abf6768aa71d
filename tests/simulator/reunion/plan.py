"""What a reunion's seed stands for: how a match is broken off, and how its players return."""

from dataclasses import dataclass
from random import Random

from skatnet.app.sitting import Resume

from ..plan import table_size

SCENARIOS = ("willing", "any_flags", "at_start", "older_match", "again_and_again")
HOUR = 3600


@dataclass(frozen=True)
class Visit:
    flag: Resume = Resume.NEVER
    is_person: bool = True
    says_yes: bool = True
    answers_after: float = 0.0
    arrives_after: float = 0.0
    crashes: bool = False
    """At the end of the meeting. Otherwise they quit."""


@dataclass(frozen=True)
class Meeting:
    hours_later: int
    host: int
    visits: tuple
    decisions: int | None
    """After how many it is broken off; 0 for the instant of START, and None for never."""
    seconds: float | None = None
    """It is broken off after this time at the latest."""


@dataclass(frozen=True)
class Plan:
    seed: int
    scenario: str
    size: int
    mesh: bool
    clock: bool
    latency: float
    meetings: tuple


def plan_for(seed):
    chance = Random(f"reunion {seed}")
    scenario = SCENARIOS[seed % len(SCENARIOS)]
    size = table_size(seed, chance.choice((3, 3, 4)))

    def beginning(host, decisions):
        visits = (Visit(crashes=chance.random() < 0.5) for _ in range(size))
        return Meeting(72, host, (*visits,), decisions)

    def visit(is_willing):
        flags = (Resume.IF_RECENT, Resume.IF_RECENT, Resume.ALWAYS, Resume.NEVER)
        return Visit(
            chance.choice(flags[: 3 if is_willing else 4]),
            is_person=chance.random() < 0.65,
            says_yes=is_willing or chance.random() < 0.6,
            answers_after=chance.choice((0.1, 2, 8)),
            arrives_after=chance.choice((0, 1, 8)) * chance.random(),
            crashes=chance.random() < 0.5,
        )

    def comeback(is_willing, decisions=None, seconds=None):
        host = chance.randrange(size) if chance.random() < 0.5 else 0
        visits = (visit(is_willing) for _ in range(size))
        return Meeting(chance.choice((1, 20)), host, (*visits,), decisions, seconds)

    meetings = []
    if scenario == "older_match" or (scenario == "again_and_again" and chance.random() < 0.3):
        meetings.append(beginning(chance.randrange(size), chance.randint(size, 20)))
    meetings.append(beginning(0, 0 if scenario == "at_start" else chance.randint(1, 11 * size)))
    for _ in range(chance.randint(1, 3) if scenario == "again_and_again" else 0):
        meetings.append(
            comeback(chance.random() < 0.4, chance.randint(1, 8), chance.uniform(1, 20))
        )
    meetings.append(comeback(scenario == "willing" or (scenario != "any_flags" and seed % 3 > 0)))
    mesh, clock = chance.random() < 0.5, chance.random() < 0.5
    return Plan(seed, scenario, size, mesh, clock, chance.choice((0.01, 0.05, 0.3)), (*meetings,))
