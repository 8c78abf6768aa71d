"""A match with the usual outages, in which people also talk out of turn and a latecomer watches."""

from dataclasses import replace
from random import Random

from .. import plan

BREAKS = ("breaks", "unproposed_resume", "leavers_resume", "resuming_and_leaving")
SCENARIOS = (*BREAKS, "watcher", "last_cycle", "house_rules")
_SIZES = {"watcher": 3, "leavers_resume": 4, "resuming_and_leaving": 4}


def plan_for(seed):
    chance, scenario = Random(f"company {seed}"), SCENARIOS[seed % len(SCENARIOS)]
    plans = (
        plan.plan_for(1000 * seed + n, chance.choice(("outages", "crashes"))) for n in range(99)
    )
    base = next(each for each in plans if each.size == _SIZES.get(scenario, each.size))
    if scenario in BREAKS:
        # Half of the grace goes to the outage at the break's end.
        base = replace(
            base, clock=True, faults=tuple(replace(f, seconds=f.seconds / 3) for f in base.faults)
        )
    if scenario == "house_rules":
        base = replace(base, clock=False)  # a Ramsch is played out, which takes too long for 10 s
    return replace(base, seed=seed, scenario=scenario)
