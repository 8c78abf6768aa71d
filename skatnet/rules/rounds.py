"""Bock and Ramsch rounds: what causes one, and which deals are still owed."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from .contract import Game
from .ramsch import Ramsch
from .rule_set import BOCK_CAUSES, RuleSet
from .scoring import TOTAL_POINTS, Result

BOCK_DEAL, RAMSCH_DEAL = "B", "R"
USUAL_CAUSES = (
    RuleSet.BOCK_AFTER_SIXTY
    | RuleSet.BOCK_AFTER_GRAND_HAND
    | RuleSet.BOCK_AFTER_KONTRA
    | RuleSet.BOCK_AFTER_RE
)
_ADDS = {BOCK_DEAL: RuleSet.IN_BOCK, RAMSCH_DEAL: RuleSet.IN_RAMSCH_ROUND}


def chosen_causes(rules: RuleSet) -> RuleSet:
    if RuleSet.BOCK not in rules:
        return RuleSet.TOURNAMENT
    return rules & BOCK_CAUSES or USUAL_CAUSES


def bock_causes(
    result: Result | Ramsch | None, rules: RuleSet, new_totals: Collection[int] = ()
) -> RuleSet:
    """Those of the table's that a deal meets. `new_totals` are the ones that it has changed."""
    if result is None or RuleSet.BOCK not in rules:
        return RuleSet.TOURNAMENT
    digits = [str(abs(total)) for total in new_totals if abs(total) >= 100]
    met = {
        RuleSet.BOCK_AFTER_SCHNAPSZAHL: any(len({*each[-3:]}) == 1 for each in digits),
        RuleSet.BOCK_AFTER_HUNDRED: any(each.endswith("00") for each in digits),
        RuleSet.BOCK_AFTER_72: result.plain_value >= 72,
        RuleSet.BOCK_AFTER_96: result.plain_value >= 96,
    }
    if isinstance(result, Result):
        game, is_hand = result.contract.game, result.contract.hand
        is_split = game is not Game.NULL and result.points == TOTAL_POINTS // 2
        met |= {
            RuleSet.BOCK_AFTER_SIXTY: is_split,
            RuleSet.BOCK_AFTER_GRAND_HAND: result.won and game is Game.GRAND and is_hand,
            RuleSet.BOCK_AFTER_KONTRA: result.kontra > 0 and not result.won,
            RuleSet.BOCK_AFTER_RE: result.kontra == 2,
        }
    return RuleSet.of(cause for cause in chosen_causes(rules) if met.get(cause))


@dataclass(frozen=True, slots=True)
class Owed:
    deals: str = ""
    """A letter for each, from the current one on: `BBBRRR` is a Bock round and its Ramsch round."""

    def __bool__(self) -> bool:
        return bool(self.deals)

    def under(self, rules: RuleSet) -> Owed:
        """Without the rounds that these rules lack."""
        if RuleSet.BOCK not in rules:
            return Owed()
        return self if RuleSet.RAMSCH_ROUND in rules else Owed(self.deals.replace(RAMSCH_DEAL, ""))

    @property
    def adds(self) -> RuleSet:
        """To the rules of the current deal."""
        return _ADDS.get(self.deals[:1], RuleSet.TOURNAMENT)

    def is_dealt_again(self, result: Result | Ramsch | None) -> bool:
        """A Grand Hand in a Ramsch round does not use its deal up."""
        return self.deals.startswith(RAMSCH_DEAL) and isinstance(result, Result)

    def after(
        self, result: Result | Ramsch | None, rules: RuleSet, seated: int, *, has_cause: bool
    ) -> Owed:
        """A deal causes one Bock round at most, which queues behind what is owed already."""
        rest = self.deals if self.is_dealt_again(result) else self.deals[1:]
        caused = BOCK_DEAL * seated + RAMSCH_DEAL * seated if has_cause else ""
        return Owed(rest + caused).under(rules)
