"""A deal together with its cards, for records, replays and programs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random, SystemRandom

from .auction import POSITIONS, Position
from .cards import DECK, UNKNOWN, Card
from .contract import Game
from .deal import Deal, opens_hand
from .errors import IllegalMove, Rule
from .facts import Phase
from .moves import Bury, Declare, Move, PickUp, Play, as_move
from .ramsch import Ramsch
from .rule_set import RuleSet
from .scoring import Result
from .view import SeatView

_Cards = frozenset[Card] | None
_Exchanges = dict[Position, tuple[frozenset[Card], frozenset[Card]]]
_Snapshot = tuple[Deal, list[_Cards], _Cards, _Cards, _Exchanges, Move]


def _known(cards: Sequence[Card | None]) -> frozenset[Card] | None:
    known = frozenset(card for card in cards if card is not None)
    return known if len(known) == len(cards) else None


class OpenDeal:
    """`cards` holds ten for each position in turn, then the skat.

    None stands for a card that is not known. A hand with such a card is not checked.
    """

    def __init__(self, cards: Sequence[Card | None], rules: RuleSet = RuleSet.TOURNAMENT) -> None:
        known = [card for card in cards if card is not None]
        if len(cards) != len(DECK) or len(set(known)) != len(known):
            raise ValueError("a deal needs 32 different cards")
        self.cards = tuple(cards)
        self.deal = Deal.dealt(rules)
        self.hands = [_known(cards[start : start + 10]) for start in (0, 10, 20)]
        self.skat = _known(cards[30:])
        """The two cards on the table: as dealt, and after a burial the buried ones."""
        self.picked_up: frozenset[Card] | None = None
        self._exchanges: _Exchanges = {}
        """What each has picked up and buried."""
        self._earlier: list[_Snapshot] = []

    @classmethod
    def shuffled(
        cls, random: Random | None = None, rules: RuleSet = RuleSet.TOURNAMENT
    ) -> OpenDeal:
        return cls((random or SystemRandom()).sample(DECK, len(DECK)), rules)

    def __str__(self) -> str:
        deal = self.deal
        game = deal.contract.game if deal.contract else Game.GRAND

        def listed(cards: Iterable[Card] | None) -> str:
            return UNKNOWN if cards is None else " ".join(map(str, game.sort(cards))) or "-"

        lines = [f"{seat.name.lower():11}{listed(self.hands[seat])}" for seat in POSITIONS]
        lines.append(f"{'skat':11}{listed(() if deal.phase is Phase.BURYING else self.skat)}")
        return "\n".join([*lines, str(deal)])

    def legal_moves(self) -> list[Move]:
        position = self.deal.to_move
        return [] if position is None else self.view(position).legal_moves()

    def view(self, position: int) -> SeatView:
        """Only what that position may know."""
        position = Position(position)
        hand = self.hands[position] or frozenset()
        return SeatView(self.deal, position, hand, *self._exchanges.get(position, ()))

    def push(self, move: Move | Card | str, position: int | None = None) -> None:
        """Make a move, by default for the player in turn. An illegal one changes nothing."""
        move = as_move(move)
        position = self.deal.to_move if position is None else Position(position)
        if position is None:
            raise IllegalMove(Rule.DEAL_OVER)
        before = self.deal, list(self.hands), self.skat, self.picked_up, self._exchanges, move
        hand = self.hands[position]
        # No proof keeps a peer from announcing a Spitze that they lack, and so losing the game.
        deal = self.deal.after(position, move, None if isinstance(move, Declare) else hand)
        if isinstance(move, Play):
            if hand is None:
                self._require_unplaced(move.card)
            else:
                hand = hand - {move.card}
        elif isinstance(move, PickUp):
            self.picked_up = self.skat
            hand = None if hand is None or self.skat is None else hand | self.skat
        elif isinstance(move, Bury):
            self.skat = move.cards
            hand = None if hand is None or move.cards is None else hand - move.cards
        elif opens_hand(move) and hand is not None:
            deal = deal.with_open_hand(hand)
        if isinstance(move, PickUp | Bury) and self.picked_up is not None:
            buried = move.cards if isinstance(move, Bury) else None
            self._exchanges = self._exchanges | {position: (self.picked_up, buried or frozenset())}
        self.deal, self.hands[position] = deal, hand
        self._earlier.append(before)

    def pop(self) -> Move:
        """Take the last move back, and return it. Raises `IndexError` if there is none."""
        if not self._earlier:
            raise IndexError("no move has been made")
        self.deal, self.hands, self.skat, self.picked_up, self._exchanges, move = (
            self._earlier.pop()
        )
        return move

    def learn_skat(self, cards: Iterable[Card]) -> None:
        """Fill in an unknown skat, before it is picked up."""
        self.skat = frozenset(cards)

    def learn_open_hand(self, cards: Iterable[Card]) -> None:
        """Fill in the unknown hand that the declarer has just laid open."""
        declarer = self.deal.declarer
        assert declarer is not None
        self.deal = self.deal.with_open_hand(cards)
        self.hands[declarer] = self.deal.open_hand

    def result(self) -> Result | Ramsch | None:
        """The score of a finished deal; None if it was passed in."""
        declarer = self.deal.declarer
        hand = None if declarer is None else self.hands[declarer]
        return self.deal.result(hand or (), self.skat or ())

    def _require_unplaced(self, card: Card) -> None:
        places = [*(self.hands[position] for position in POSITIONS), self.skat]
        if any(card in cards for cards in places if cards is not None):
            raise IllegalMove(Rule.NOT_HELD, card=card)
