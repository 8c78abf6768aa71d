"""Which world plays an evening's seed."""

from .chain import Chain
from .plan import CHAINS, plan_for
from .table import Evening


def simulate(seed, *, real_cryptography=False, trace=None, scenario=None):
    """Run one seed and return its world, with the `ending`. Raises `Violation`."""
    plan = plan_for(seed, scenario)
    world = Chain if plan.scenario in CHAINS else Evening
    return world(plan, trace).perform(real_cryptography)
