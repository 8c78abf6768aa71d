"""How a deal's rules differ from the tournament's."""

from __future__ import annotations

from enum import IntFlag


class RuleSet(IntFlag):
    """Each house rule has a `Feature` of the same name on the wire."""

    TOURNAMENT = 0
    KONTRA = 2
    KONTRA_BIDDERS = 4
    """Only a defender who has bid or held may say Kontra."""
    RAMSCH = 8
    SCHIEBERAMSCH = 16
    SKAT_TO_LOSER = 32
    BOCK = 64
    NO_CLAIMS = 128
    """Protocol 1 has no such move."""
    IN_BOCK = 256
    """This deal belongs to a Bock round."""

    def switched(self, rule: RuleSet, on: bool) -> RuleSet:
        """A variant comes and goes with the rule that it varies."""
        if on:
            return self | rule | _VARIES.get(rule, rule)
        return self & ~(rule | sum(each for each, base in _VARIES.items() if base is rule))


_VARIES = {
    RuleSet.KONTRA_BIDDERS: RuleSet.KONTRA,
    RuleSet.SCHIEBERAMSCH: RuleSet.RAMSCH,
    RuleSet.SKAT_TO_LOSER: RuleSet.RAMSCH,
}
PUB = RuleSet.KONTRA | RuleSet.RAMSCH | RuleSet.BOCK
HOUSE_RULES = PUB | sum(_VARIES)
