"""What a season's seed stands for."""

from dataclasses import dataclass

SCENARIOS = ("founded_by_all", "founded_by_the_cheat", "founded_by_one", "cheat_is_removed")
WEEKS = 14


@dataclass(frozen=True)
class Plan:
    seed: int
    scenario: str


def plan_for(seed):
    return Plan(seed, SCENARIOS[seed % len(SCENARIOS)])
