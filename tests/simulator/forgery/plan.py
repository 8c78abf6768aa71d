"""What a forgery's seed stands for: a match that leaves something to forge with."""

from dataclasses import replace
from random import Random

from .. import plan as match

SCENARIOS = (
    "outages",
    "leavers",
    "one_vanishes",
    "two_vanish",
    "two_faced",
    "backdating",
    "never_calling",
)


def plan_for(seed):
    plan = match.plan_for(seed, SCENARIOS[seed % len(SCENARIOS)])
    if plan.scenario != "outages":
        return plan
    chance = Random(f"forgery {seed}")
    height, voter = chance.randrange(plan.size, 12 * plan.size), chance.randrange(plan.size)
    faults = *plan.faults, match.Fault(height, "lose_patience", (voter,))
    return replace(plan, faults=tuple(sorted(faults, key=lambda fault: fault.height)))
