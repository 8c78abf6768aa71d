"""A match with the usual outages, in which people also talk out of turn and a latecomer watches."""

from dataclasses import replace
from random import Random

from .. import plan

BREAKS = ("breaks", "unproposed_resume", "leavers_resume", "resuming_and_leaving")
SCENARIOS = (*BREAKS, "watcher", "last_cycle", "house_rules")
_WITH_A_LEAVER = "leavers_resume", "resuming_and_leaving"


def plan_for(seed):
    chance, scenario = Random(f"company {seed}"), SCENARIOS[seed % len(SCENARIOS)]
    plans = (
        plan.plan_for(1000 * seed + n, chance.choice(("outages", "crashes"))) for n in range(99)
    )
    base = next(each for each in plans if each.size > 3 or scenario not in _WITH_A_LEAVER)
    if scenario in BREAKS:
        # Half of the grace goes to the outage at the break's end.
        base = replace(
            base, clock=True, faults=tuple(replace(f, seconds=f.seconds / 3) for f in base.faults)
        )
    if scenario == "house_rules":
        base = replace(base, clock=False)  # a Ramsch is played out, which takes too long for 10 s
    if scenario in (*BREAKS, "last_cycle"):
        base = replace(base, bots=())  # the checks need each player's own wish
    return replace(base, seed=seed, scenario=scenario)
