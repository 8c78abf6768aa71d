"""Bidding: middlehand to forehand, then rearhand to the survivor."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

from .contract import HAND_CONTRACTS, PICK_UP_CONTRACTS, TRUMP_GAMES
from .errors import IllegalMove, Rule
from .moves import Bid, Hold, Move, Pass
from .rule_set import RuleSet

_MOST_LEVELS_BESIDE_MATADORS = 7

BID_VALUES: tuple[int, ...] = tuple(
    sorted(
        {
            game.base(RuleSet.TOURNAMENT) * level
            for game in TRUMP_GAMES
            for level in range(2, len(game.trumps) + _MOST_LEVELS_BESIDE_MATADORS + 1)
        }
        | {c.null_value for c in HAND_CONTRACTS + PICK_UP_CONTRACTS if c.null_value}
    )
)


class Position(IntEnum):
    FOREHAND = 0
    MIDDLEHAND = 1
    REARHAND = 2

    def next(self, steps: int = 1) -> Position:
        return POSITIONS[(self + steps) % 3]


POSITIONS = tuple(Position)


@dataclass(frozen=True, slots=True)
class Auction:
    bid: int = 0
    bidder: Position | None = Position.MIDDLEHAND
    """Who names values; None once the auction is over."""
    listener: Position | None = Position.FOREHAND
    """Who holds or passes; None when forehand is left alone, and once it is over."""
    answering: bool = False
    winner: Position | None = None

    @property
    def to_move(self) -> Position | None:
        return self.listener if self.answering else self.bidder

    def legal_moves(self) -> list[Move]:
        if self.answering:
            return [Hold(), Pass()]
        values = BID_VALUES[:1] if self.listener is None else BID_VALUES
        return [Pass(), *(Bid(value) for value in values if value > self.bid)]

    def after(self, move: Move) -> Auction:
        if isinstance(move, Pass):
            return self._survived_by(self.bidder if self.answering else self.listener)
        if self.answering:
            if not isinstance(move, Hold):
                raise IllegalMove(Rule.HOLD_OR_PASS)
            return Auction(self.bid, self.bidder, self.listener)
        if not isinstance(move, Bid):
            raise IllegalMove(Rule.BID_OR_PASS)
        if move.value not in BID_VALUES:
            raise IllegalMove(Rule.NO_SUCH_BID, value=move.value)
        if move.value <= self.bid:
            raise IllegalMove(Rule.BID_TOO_LOW, value=self.bid)
        if self.listener is not None:
            return Auction(move.value, self.bidder, self.listener, answering=True)
        if move.value != BID_VALUES[0]:
            raise IllegalMove(Rule.LONE_FOREHAND)
        return Auction(move.value, None, None, winner=self.bidder)

    def _survived_by(self, survivor: Position | None) -> Auction:
        if self.bidder is Position.MIDDLEHAND:
            return Auction(self.bid, Position.REARHAND, survivor)
        if self.bidder is Position.REARHAND and not self.bid:
            return Auction(0, Position.FOREHAND, None)
        return Auction(self.bid, None, None, winner=survivor)
