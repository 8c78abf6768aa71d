"""How a table's rules differ from the tournament's.

A rule is a word, such as `kontra`. One with a figure is spelt like `ramsch_cap=250`. The wire, the
records and the drafts of a list all carry these words, so a new rule changes no format.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar

MAX_FIGURE = 9999
_FIGURE = re.compile("[1-9][0-9]{0,3}")


@dataclass(frozen=True, slots=True)
class RuleSet:
    """Combine the constants with `|`, and ask with `in`. Each is named after its word."""

    words: frozenset[str] = frozenset()

    TOURNAMENT: ClassVar[RuleSet]
    KONTRA: ClassVar[RuleSet]
    KONTRA_BIDDERS: ClassVar[RuleSet]
    """Only a defender who has bid or held may say Kontra."""
    RAMSCH: ClassVar[RuleSet]
    SCHIEBERAMSCH: ClassVar[RuleSet]
    SKAT_TO_LOSER: ClassVar[RuleSet]
    RAMSCH_CAP: ClassVar[RuleSet]
    """Its figure is the most that a Ramsch scores."""
    BOCK: ClassVar[RuleSet]
    BOCK_AFTER_SIXTY: ClassVar[RuleSet]
    BOCK_AFTER_GRAND_HAND: ClassVar[RuleSet]
    BOCK_AFTER_KONTRA: ClassVar[RuleSet]
    BOCK_AFTER_RE: ClassVar[RuleSet]
    BOCK_AFTER_SCHNAPSZAHL: ClassVar[RuleSet]
    BOCK_AFTER_HUNDRED: ClassVar[RuleSet]
    BOCK_AFTER_72: ClassVar[RuleSet]
    BOCK_AFTER_96: ClassVar[RuleSet]
    RAMSCH_ROUND: ClassVar[RuleSet]
    SPITZE: ClassVar[RuleSet]
    BIERLACHS: ClassVar[RuleSet]
    """Its figure is the limit."""

    NO_CLAIMS: ClassVar[RuleSet]
    """Protocol 1 has no such move."""
    IN_BOCK: ClassVar[RuleSet]
    IN_RAMSCH_ROUND: ClassVar[RuleSet]
    """These two say to which round one deal belongs."""

    @classmethod
    def of(cls, rules: Iterable[RuleSet]) -> RuleSet:
        return cls(frozenset(word for rule in rules for word in rule.words))

    def __or__(self, other: RuleSet) -> RuleSet:
        return RuleSet(self.words | other.words)

    def __and__(self, other: RuleSet) -> RuleSet:
        """Those that the other names too, whatever their figures."""
        names = {rule.name for rule in other}
        return RuleSet.of(rule for rule in self if rule.name in names)

    def __sub__(self, other: RuleSet) -> RuleSet:
        return RuleSet(self.words - (self & other).words)

    def __contains__(self, other: RuleSet) -> bool:
        return other.words <= self.words

    def __iter__(self) -> Iterator[RuleSet]:
        return (RuleSet(frozenset({word})) for word in sorted(self.words))

    def __bool__(self) -> bool:
        return bool(self.words)

    def __str__(self) -> str:
        return " ".join(sorted(self.words))

    @property
    def name(self) -> str:
        """Of a single rule, without its figure."""
        return str(self).partition("=")[0]

    def at(self, figure: int) -> RuleSet:
        """A single rule with that figure, as in `RuleSet.BIERLACHS.at(301)`."""
        return RuleSet(frozenset({f"{self.name}={figure}"}))

    def figure(self, rule: RuleSet) -> int:
        """0 without that rule. If it has several figures, the greatest counts."""
        start = f"{rule.name}="
        return max((int(w[len(start) :]) for w in self.words if w.startswith(start)), default=0)

    def switched(self, rule: RuleSet, on: bool) -> RuleSet:
        """A variant comes and goes with the rule that it varies."""
        if on:
            return self - rule | rule | base_of(rule)
        return self - rule - RuleSet.of(each for each, base in _VARIES.items() if base == rule)


for _name in filter(str.isupper, RuleSet.__annotations__):
    setattr(RuleSet, _name, RuleSet(frozenset({_name.lower()} - {"tournament"})))

AS_DECLARED = tuple(each for each in vars(RuleSet).values() if isinstance(each, RuleSet) and each)
HOUSE_RULES = (
    RuleSet.of(AS_DECLARED) - RuleSet.NO_CLAIMS - RuleSet.IN_BOCK - RuleSet.IN_RAMSCH_ROUND
)
WITH_FIGURE = RuleSet.RAMSCH_CAP | RuleSet.BIERLACHS
BOCK_CAUSES = RuleSet.of(each for each in HOUSE_RULES if each.name.startswith("bock_after_"))
OF_THE_MATCH = RuleSet.BOCK | BOCK_CAUSES | RuleSet.RAMSCH_ROUND | RuleSet.BIERLACHS
OF_A_RAMSCH = RuleSet.RAMSCH | RuleSet.SCHIEBERAMSCH | RuleSet.SKAT_TO_LOSER | RuleSet.RAMSCH_CAP
OF_A_GAME = HOUSE_RULES - OF_THE_MATCH - OF_A_RAMSCH
"""What a rule bears on decides which deals name it in their record and in their help."""
PUB = RuleSet.KONTRA | RuleSet.RAMSCH | RuleSet.BOCK
_VARIES = {
    RuleSet.KONTRA_BIDDERS: RuleSet.KONTRA,
    RuleSet.SCHIEBERAMSCH: RuleSet.RAMSCH,
    RuleSet.SKAT_TO_LOSER: RuleSet.RAMSCH,
    RuleSet.RAMSCH_ROUND: RuleSet.BOCK,
    **dict.fromkeys(BOCK_CAUSES, RuleSet.BOCK),
}


def base_of(rule: RuleSet) -> RuleSet:
    """The rule that this one varies, if any."""
    return RuleSet.of(_VARIES[each] for each in rule if each in _VARIES)


def house_rule(word: str) -> RuleSet | None:
    """The one that is spelt so, if there is one."""
    name, sign, figure = word.partition("=")
    fits = _FIGURE.fullmatch(figure) if name in WITH_FIGURE.words else not sign
    return RuleSet(frozenset({word})) if fits and name in HOUSE_RULES.words else None
