"""A match with the usual outages, in which people also talk out of turn and a latecomer watches."""

from dataclasses import replace
from random import Random

from .. import plan

SCENARIOS = ("breaks", "watcher", "last_cycle", "house_rules")


def plan_for(seed):
    chance, scenario = Random(f"company {seed}"), SCENARIOS[seed % len(SCENARIOS)]
    plans = (
        plan.plan_for(1000 * seed + n, chance.choice(("outages", "crashes"))) for n in range(99)
    )
    base = next(each for each in plans if each.size == 3 or scenario != "watcher")
    if scenario == "breaks":
        # Half of the grace goes to the outage at the break's end.
        base = replace(
            base, clock=True, faults=tuple(replace(f, seconds=f.seconds / 3) for f in base.faults)
        )
    if scenario == "house_rules":
        base = replace(base, clock=False)  # a Ramsch is played out, which takes too long for 10 s
    return replace(base, seed=seed, scenario=scenario)
