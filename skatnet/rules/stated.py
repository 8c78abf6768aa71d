"""Scoring a deal from what its players say about it, as at a table with real cards.

Nobody has seen the cards, so each statement is turned into a play that fits it, and that play is
scored like any other. The card points and tricks in such a result are examples, not facts.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from .auction import BID_VALUES, POSITIONS, Position
from .cards import Card, card_points
from .contract import Contract, Game
from .ramsch import Ramsch
from .rule_set import HOUSE_RULES, RuleSet
from .scoring import SCHNEIDER_POINTS, TOTAL_POINTS, TRICKS, WINNING_POINTS, Result, score

_RICHEST_SKAT = card_points((Card.CA, Card.SA))


@dataclass(frozen=True, slots=True)
class StatedGame:
    """Raises `ValueError` if no game can go like that."""

    contract: Contract
    matadors: int = 0
    """Positive "with", negative "without", 0 in Null."""
    won: bool = True
    """A game is simply lost if its Spitze fails, since that is worth the same."""
    schneider: bool = False
    schwarz: bool = False
    """These two were reached, by either side."""
    kontra: int = 0
    overbid_at: int = 0
    is_split: bool = False
    """It was lost with 60 card points to 60."""

    def __post_init__(self) -> None:
        if self.contract.null_value:
            fits = not (self.matadors or self.schneider or self.overbid_at or self.is_split)
        else:
            fits = 0 < abs(self.matadors) <= len(self.contract.game.trumps)
        if (
            not fits
            or (self.contract.spitze and not may_announce_spitze(self.contract.game, self.matadors))
            or self.kontra not in range(3)
            or self.schwarz > self.schneider
            or (self.is_split and (self.won or self.schneider))
            or (self.overbid_at and (self.won or not self._can_be_overbid))
        ):
            raise ValueError("no game can go like that")

    @property
    def _can_be_overbid(self) -> bool:
        """Under any house rule, since a list's rules can be changed after its deals are written."""
        tables = RuleSet.TOURNAMENT, *HOUSE_RULES
        return any(self.overbid_at in self.overbids(rules) for rules in tables)

    def overbids(self, rules: RuleSet) -> list[int]:
        """The bids that this game falls short of."""
        value = self.result(Position.FOREHAND, rules).game_value
        return [bid for bid in BID_VALUES if bid > value]

    def result(self, declarer: Position, rules: RuleSet) -> Result:
        trumps, run = self.contract.game.trumps, abs(self.matadors)
        cards = trumps[:run] if self.matadors > 0 else trumps[run:]
        bid = self.overbid_at or min(BID_VALUES)
        play = self._points_and_tricks()
        return score(declarer, self.contract, bid, cards, *play, rules=rules, kontra=self.kontra)

    def _points_and_tricks(self) -> tuple[int, int]:
        if self.contract.null_value:
            return 0, 0 if self.won else 1
        if self.is_split:
            return WINNING_POINTS - 1, TRICKS // 2
        if self.schwarz or (self.won and self.contract.schwarz):
            points, tricks = TOTAL_POINTS, TRICKS
        elif self.schneider or (self.won and self.contract.schneider):
            points, tricks = TOTAL_POINTS - SCHNEIDER_POINTS, TRICKS - 1
        else:
            points, tricks = WINNING_POINTS, TRICKS // 2
        return (points, tricks) if self.won else (TOTAL_POINTS - points, TRICKS - tricks)


def may_announce_spitze(game: Game, matadors: int) -> bool:
    """It takes the lowest trump, which somebody who is without all of them lacks."""
    return game is not Game.NULL and -matadors < len(game.trumps)


@dataclass(frozen=True, slots=True)
class StatedRamsch:
    """Raises `ValueError` if no Ramsch can go like that."""

    points: int = 0
    """Each loser's card points."""
    jungfrau: bool = False
    unseen_pushes: int = 0
    durchmarsch: bool = False

    def __post_init__(self) -> None:
        if not (0 <= self.points <= TOTAL_POINTS and 0 <= self.unseen_pushes <= len(POSITIONS)):
            raise ValueError("no Ramsch can go like that")

    def result(self, scorers: Sequence[Position], rules: RuleSet) -> Ramsch:
        """`scorers` are the losers, or the one who has taken every trick."""
        order = [*scorers, *(each for each in POSITIONS if each not in scorers)]
        shares = (TRICKS, 0, 0) if self.durchmarsch else (6, 4, 0) if self.jungfrau else (4, 3, 3)
        tricks = tuple(shares[order.index(each)] for each in POSITIONS)
        points = tuple(self.points if each in scorers else 0 for each in POSITIONS)
        losers = () if self.durchmarsch else sorted(scorers)
        return Ramsch.under(rules, points, tricks, losers, self.unseen_pushes)


def losing_points(losers: int, rules: RuleSet) -> range:
    """The card points with which one or two players can lose a Ramsch."""
    most = TOTAL_POINTS // losers
    if losers > 1 and RuleSet.SKAT_TO_LOSER in rules:  # each of them gets the whole skat
        most += _RICHEST_SKAT // 2
    return range(TOTAL_POINTS // len(POSITIONS) + 1, most + 1)
