"""What a game is worth, and whether it was won."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto

from .auction import Position
from .cards import Card
from .contract import Contract, Game
from .rule_set import RuleSet

TOTAL_POINTS = 120
TRICKS = 10
WINNING_POINTS = 61
SCHNEIDER_POINTS = 30
"""A side with this many card points or fewer is Schneider."""


class Level(Enum):
    """What adds one to the level beside the matadors, in the order in which players say it."""

    GAME = auto()
    HAND = auto()
    SCHNEIDER = auto()
    SCHNEIDER_ANNOUNCED = auto()
    SCHWARZ = auto()
    SCHWARZ_ANNOUNCED = auto()
    OUVERT = auto()
    SPITZE = auto()


class Ending(Enum):
    PLAYED_OUT = auto()
    DECLARER_CONCEDED = auto()
    DEFENDERS_CONCEDED = auto()
    ANNOUNCEMENT_FAILED = auto()
    """Only in records: the ISS stops there, a live deal plays on."""


@dataclass(frozen=True, slots=True)
class Result:
    declarer: Position
    contract: Contract
    bid: int
    won: bool
    value: int
    """What goes on the score sheet: doubled and negative for a loss; with Kontra and Bock."""
    game_value: int
    """Base times level, or Null's fixed value, before any overbid."""
    base: int
    """0 in Null."""
    matadors: int
    """Positive "with", negative "without", 0 in Null."""
    levels: tuple[Level, ...]
    points: int
    """The declarer's card points. In a live Null they lack the skat, which is still hidden."""
    tricks: int
    ending: Ending
    kontra: int = 0
    """1 after a Kontra, 2 after a Re."""
    bock: bool = False
    spitze_failed: bool = False

    variant_name = ""

    @property
    def overbid(self) -> bool:
        return self.game_value < self.bid

    @property
    def changes(self) -> tuple[int, ...]:
        """What each position scores."""
        return tuple(self.value if each == self.declarer else 0 for each in Position)

    @property
    def plain_value(self) -> int:
        """Before Kontra, Re and Bock."""
        return self.value >> (self.kontra + self.bock)


def matadors(game: Game, cards: Collection[Card]) -> int:
    """The unbroken run of top trumps that is held (positive) or missing (negative)."""
    held = Card.CJ in cards
    run = 0
    for trump in game.trumps:
        if (trump in cards) != held:
            break
        run += 1
    return run if held else -run


def _levels(contract: Contract, schneider: bool, schwarz: bool) -> tuple[Level, ...]:
    counts = (
        True,
        contract.hand,
        schneider or contract.schneider,
        contract.schneider,
        schwarz or contract.schwarz,
        contract.schwarz,
        contract.ouvert,
        contract.spitze,
    )
    return tuple(level for level, counted in zip(Level, counts, strict=True) if counted)


def promised_value(contract: Contract, cards: Collection[Card], rules: RuleSet) -> int:
    """The contract's value with these cards, if nothing unannounced is reached."""
    level = abs(matadors(contract.game, cards)) + len(_levels(contract, False, False))
    return contract.null_value or contract.game.base(rules) * level


def score(
    declarer: Position,
    contract: Contract,
    bid: int,
    cards: Collection[Card],
    points: int,
    tricks: int,
    ending: Ending = Ending.PLAYED_OUT,
    *,
    rules: RuleSet = RuleSet.TOURNAMENT,
    announced_only: bool = False,
    kontra: int = 0,
    spitze_failed: bool = False,
) -> Result:
    """Score a game from the declarer's twelve cards, card points and tricks.

    With `announced_only`, a Schneider or Schwarz counts only if it was announced.
    """
    levels: tuple[Level, ...] = ()
    run, base = matadors(contract.game, cards), contract.game.base(rules)
    bock = RuleSet.IN_BOCK in rules
    if contract.null_value:
        game_value = charged = contract.null_value
        won = tricks == 0 and ending is not Ending.DECLARER_CONCEDED
    else:
        schneider = min(points, TOTAL_POINTS - points) <= SCHNEIDER_POINTS and not announced_only
        levels = _levels(contract, schneider, tricks in (0, TRICKS) and not announced_only)
        game_value = base * (abs(run) + len(levels))
        charged = max(game_value, -(-bid // base) * base)
        needed = TOTAL_POINTS - SCHNEIDER_POINTS if contract.schneider else WINNING_POINTS
        won = points >= needed and (tricks == TRICKS or not contract.schwarz) and game_value >= bid
        won = won and not spitze_failed
    value = (game_value if won else -2 * charged) << (kontra + bock)
    play = points, tricks, ending, kontra, bock, spitze_failed
    return Result(declarer, contract, bid, won, value, game_value, base, run, levels, *play)
