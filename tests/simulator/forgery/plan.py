"""What a forgery's seed stands for: a match that leaves something to forge with."""

from dataclasses import replace
from random import Random

from .. import plan as match

_MATCHES = {
    "one_late": "outages",
    "leavers": "leavers",
    "one_vanishes": "one_vanishes",
    "late_fork": "one_vanishes",
    "resting_dealer": "one_vanishes",
    "keeping_seeds": "keeping_seeds",
    "two_vanish": "two_vanish",
    "two_faced": "two_faced",
    "backdating": "backdating",
    "never_calling": "never_calling",
    "leaving_a_game": "leaving_a_game",
    "stalling_in_a_game": "stalling_in_a_game",
    "flood": "one_vanishes",
}
"""For each scenario, that of the match which is played first."""
SCENARIOS = tuple(_MATCHES)


def plan_for(seed):
    return replace(match_for(seed), scenario=scenario_of(seed))


def scenario_of(seed):
    return SCENARIOS[seed % len(SCENARIOS)]


def match_for(seed):
    chance, scenario = Random(f"forgery {seed}"), scenario_of(seed)
    plan = match.plan_for(seed, _MATCHES[scenario])
    faults = list(plan.faults)
    if scenario == "one_late":
        height, voter = chance.randrange(plan.size, 12 * plan.size), chance.randrange(plan.size)
        faults.append(match.Fault(height, "lose_patience", (voter,)))
    elif scenario not in ("late_fork", "keeping_seeds"):
        in_game = chance.random() < 0.7 or scenario == "resting_dealer"
        faults = [replace(f, in_game=in_game and f.kind in ("vanish", "leave")) for f in faults]
    if scenario in ("late_fork", "resting_dealer"):
        plan = replace(plan, size=max(4, plan.size), mesh=True)
    faults.sort(key=lambda fault: fault.height)
    is_keen = plan.asks or scenario not in ("late_fork", "one_late")
    # A match with a bot is in no season and no ranking, so there would be nothing to gain.
    return replace(plan, faults=tuple(faults), is_keen=is_keen, bots=())
