"""What everybody knows of a deal so far. How a move changes it is in deal.py."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeVar

from .auction import Auction, Position
from .cards import Card, card_points
from .contract import Contract, Game
from .moves import Claim, Move
from .rule_set import RuleSet
from .scoring import SCHNEIDER_POINTS, TRICKS, Ending


class Phase(Enum):
    BIDDING = auto()
    CHOOSING = auto()
    """The declarer picks up the skat or declares a Hand game. In Schieberamsch, each in turn takes
    it or passes it on. In a Ramsch round, each may first declare a Grand Hand."""
    BURYING = auto()
    DECLARING = auto()
    PLAYING = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class Trick:
    leader: Position
    cards: tuple[Card, ...] = ()
    winner: Position | None = None

    @property
    def plays(self) -> list[tuple[Position, Card]]:
        return [(self.leader.next(index), card) for index, card in enumerate(self.cards)]


@dataclass(frozen=True, slots=True)
class DealFacts:
    phase: Phase = Phase.BIDDING
    auction: Auction = field(default_factory=Auction)
    contract: Contract | None = None
    """A Ramsch has a Grand's, and no declarer."""
    tricks: tuple[Trick, ...] = ()
    """The finished tricks."""
    trick: Trick = Trick(Position.FOREHAND)
    played: frozenset[Card] = frozenset()
    open_hand: frozenset[Card] | None = None
    """What is left of the declarer's hand, once it is laid open."""
    shown: bool = False
    conceded: frozenset[Position] = frozenset()
    ending: Ending | None = None
    moves: tuple[tuple[Position, Move], ...] = ()
    rules: RuleSet = RuleSet.TOURNAMENT
    kontra: int = 0
    """1 after a Kontra, 2 after a Re."""
    pushes: tuple[bool, ...] = ()
    """In Schieberamsch, for each who has pushed the skat on: whether they had taken it."""
    awaits_re: bool = False
    """At a live table, the declarer answers a Kontra at once: with Re, or with a pass."""
    re_declined: bool = False

    @property
    def declarer(self) -> Position | None:
        return self.auction.winner

    @property
    def is_claimed(self) -> bool:
        return bool(self.moves) and isinstance(self.moves[-1][1], Claim)

    @property
    def bid(self) -> int:
        return self.auction.bid

    @property
    def to_move(self) -> Position | None:
        if self.awaits_re:
            return self.declarer
        if self.phase is Phase.PLAYING:
            return self.trick.leader.next(len(self.trick.cards))
        if self.auction.to_move is not None:
            return self.auction.to_move
        if self.phase is Phase.OVER:
            return None
        return Position(len(self.pushes)) if self.declarer is None else self.declarer

    @property
    def following(self) -> frozenset[Card] | None:
        """The cards that follow the lead; None when nothing is led."""
        if self.contract is None or not self.trick.cards:
            return None
        return self.contract.game.followers(self.trick.cards[0])

    @property
    def is_open_null(self) -> bool:
        is_null = self.contract is not None and self.contract.game is Game.NULL
        return is_null and self.open_hand is not None

    @property
    def defenders(self) -> tuple[Position, ...]:
        return () if self.declarer is None else (self.declarer.next(), self.declarer.next(2))

    def cards_played_by(self, position: Position) -> list[Card]:
        tricks = (*self.tricks, self.trick)
        return [card for trick in tricks for who, card in trick.plays if who is position]

    def cannot_hold(self, position: Position) -> frozenset[Card]:
        """The suits in which that player has failed to follow."""
        void = frozenset[Card]()
        for trick in (*self.tricks, self.trick):
            for who, card in trick.plays:
                if who is position and self.contract is not None:
                    following = self.contract.game.followers(trick.cards[0])
                    void |= frozenset() if card in following else following
        return void

    @property
    def unseen_pushes(self) -> int:
        return self.pushes.count(False)

    def tricks_won_by(self, position: Position) -> int:
        return sum(trick.winner is position for trick in self.tricks)

    def points_won_by(self, position: Position) -> int:
        """Card points in finished tricks, without the skat."""
        return sum(card_points(t.cards) for t in self.tricks if t.winner is position)

    @property
    def announcement_failed(self) -> bool:
        if self.contract is None or not self.contract.schneider:
            return False
        lost = [trick for trick in self.tricks if trick.winner is not self.declarer]
        if self.contract.schwarz:
            return bool(lost)
        return sum(card_points(trick.cards) for trick in lost) > SCHNEIDER_POINTS

    def spitze_failed(self, ending: Ending) -> bool:
        """If the rest is given to the declarer, that card only has to be still unplayed."""
        if self.contract is None or (card := self.contract.spitze_card) is None:
            return False
        if len(self.tricks) == TRICKS:
            last = self.tricks[-1]
            return last.winner is not self.declarer or (self.declarer, card) not in last.plays
        is_in_last = len(self.tricks) == TRICKS - 1 and (self.declarer, card) in self.trick.plays
        return ending is not Ending.DEFENDERS_CONCEDED or (card in self.played and not is_in_last)

    @property
    def needs_declarer_cards(self) -> bool:
        """Whether the deal ended so early that its score depends on cards not yet seen."""
        if self.phase is not Phase.OVER or self.contract is None:
            return False
        return self.contract.game is not Game.NULL and len(self.tricks) < TRICKS


AnyDeal = TypeVar("AnyDeal", bound=DealFacts)
