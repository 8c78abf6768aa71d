"""What a seed stands for: whose files are copied and when, and how the copy comes back."""

from dataclasses import dataclass
from random import Random

from skatnet.app.sitting import Resume

from ..plan import table_size
from ..reunion.plan import Visit

SCENARIOS = (
    "older_journal",
    "older_folder",
    "conflicted_copy",
    "second_process",
    "all_restored",
    "after_the_end",
)
CONFLICT_MARKS = " (conflicted copy)", "-LAPTOP", ".sync-conflict-20270115-193000-K7QXJ2A"
"""What Dropbox, OneDrive and Syncthing put before a file's suffix."""
IN_THE_LOBBY, NEVER = -1, 10**6
"""In place of a height."""
LATE = 26, 34, 60
"""Seconds after which the others no longer listen, are about to drop a seat, and have done so."""


@dataclass(frozen=True)
class Copy:
    seat: int
    height: int
    """At which it is made."""
    fate: str
    """It replaces the `journals` or the `folder`, lies `beside` the journal, or `runs` as well."""


@dataclass(frozen=True)
class Plan:
    seed: int
    scenario: str
    size: int
    mesh: bool
    clock: bool
    latency: float
    copies: tuple
    height: int
    """At which the copies come into use."""
    hours_later: int
    """0 if those without a copy stay at the table."""
    host: int
    visits: tuple
    leaver: int | None
    """Gives up as soon as the copy has opened the match."""
    outage: float
    """For how long a seat's first process is cut off when its second one starts."""
    tries_again: bool
    """The first process that stops is started once more."""


def plan_for(seed):
    chance = Random(f"copies {seed}")
    scenario = SCENARIOS[seed % len(SCENARIOS)]
    size = table_size(seed, chance.choice((3, 3, 4)))
    height = NEVER if scenario == "after_the_end" else chance.randint(size + 1, 10 * size)
    counts = {"second_process": 1, "all_restored": size, "after_the_end": chance.randint(1, size)}
    seats = chance.sample(range(size), counts.get(scenario, chance.choice((1, 1, 2))))
    if scenario == "after_the_end" and chance.random() < 0.5:
        seats = range(size)
    fates = {
        "older_journal": ("journals",),
        "older_folder": ("folder",),
        "conflicted_copy": ("beside",),
        "second_process": ("runs",),
    }.get(scenario, chance.choice((("journals",), ("folder",), ("journals", "folder"))))

    def some_height():
        latest = min(height, 10 * size)
        return chance.choice((chance.randint(0, latest), latest - chance.randrange(3)))

    shared = some_height() if chance.random() < 0.3 else None
    copies = [Copy(s, shared or some_height(), chance.choice(fates)) for s in seats]
    if len(copies) == 1 and copies[0].seat != 0 and chance.random() < 0.15:
        copies = [Copy(copies[0].seat, IN_THE_LOBBY, copies[0].fate)]
    hours_later = 0 if scenario == "second_process" else chance.choice((0, 1, 20))
    straggler = chance.randrange(size) if hours_later and chance.random() < 0.2 else None
    if scenario == "after_the_end" and len(copies) == size - 1 and chance.random() < 0.7:
        (straggler,) = set(range(size)) - set(seats)

    def visit(seat):
        is_person, delay = chance.random() < 0.65, chance.choice((0, 1, 6)) * chance.random()
        return Visit(
            Resume.IF_RECENT if is_person and chance.random() < 0.7 else Resume.ALWAYS,
            is_person,
            answers_after=chance.choice((0.1, 2, 8)),
            arrives_after=chance.choice(LATE) if seat == straggler else delay,
            crashes=chance.random() < 0.5,
        )

    return Plan(
        seed,
        scenario,
        size,
        mesh=chance.random() < 0.5,
        clock=chance.random() < 0.5,
        latency=chance.choice((0.01, 0.05, 0.3)),
        copies=tuple(copies),
        height=height,
        hours_later=hours_later,
        host=chance.randrange(size) if hours_later and chance.random() < 0.3 else 0,
        visits=tuple(map(visit, range(size))),
        leaver=copies[0].seat if chance.random() < 0.1 else None,
        outage=chance.choice((0, 0, 1, 4, 10)) if scenario == "second_process" else 0,
        tries_again=chance.random() < 0.4,
    )
