"""One deal, as everybody at the table sees it."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import combinations

from .auction import Auction, Position
from .cards import DECK, Card, card_points
from .contract import HAND_CONTRACTS, PICK_UP_CONTRACTS, Contract, Game
from .errors import IllegalMove, Rule
from .moves import Bury, Concede, Declare, Move, PickUp, Play, ShowCards
from .scoring import SCHNEIDER_POINTS, TOTAL_POINTS, TRICKS, Ending, Result, score


class Phase(Enum):
    BIDDING = auto()
    CHOOSING = auto()
    """The declarer picks up the skat or declares a Hand game."""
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
class Deal:
    """An immutable position that holds no hidden card.

    A caller who knows the mover's hand passes it in, and the move is checked against it.
    Between peers, proofs stand in for that check.
    """

    phase: Phase = Phase.BIDDING
    auction: Auction = field(default_factory=Auction)
    contract: Contract | None = None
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

    def __str__(self) -> str:
        if self.declarer is None:
            lines = ["passed in" if self.phase is Phase.OVER else f"bid {self.bid or 'none'}"]
        else:
            game = self.contract or "a game"
            lines = [f"{self.declarer.name.lower()} plays {game} at {self.bid}"]
        if self.declarer is not None and self.tricks:
            tricks, points = self.tricks_won_by(self.declarer), self.points_won_by(self.declarer)
            lines[0] += f", and has {tricks} of {len(self.tricks)} tricks with {points} points"
        if self.trick.cards:
            lines.append("on the table: " + " ".join(map(str, self.trick.cards)))
        if self.to_move is not None:
            lines.append(f"{self.to_move.name.lower()} to move ({self.phase.name.lower()})")
        return "\n".join(lines)

    @property
    def declarer(self) -> Position | None:
        return self.auction.winner

    @property
    def bid(self) -> int:
        return self.auction.bid

    @property
    def to_move(self) -> Position | None:
        if self.phase is Phase.PLAYING:
            return self.trick.leader.next(len(self.trick.cards))
        if self.phase is Phase.BIDDING:
            return self.auction.to_move
        return None if self.phase is Phase.OVER else self.declarer

    @property
    def following(self) -> frozenset[Card] | None:
        """The cards that follow the lead; None when nothing is led."""
        if self.contract is None or not self.trick.cards:
            return None
        return self.contract.game.followers(self.trick.cards[0])

    def cards_played_by(self, position: Position) -> list[Card]:
        tricks = (*self.tricks, self.trick)
        return [card for trick in tricks for who, card in trick.plays if who is position]

    def tricks_won_by(self, position: Position) -> int:
        return sum(trick.winner is position for trick in self.tricks)

    def points_won_by(self, position: Position) -> int:
        """Card points in finished tricks, without the skat."""
        return sum(card_points(t.cards) for t in self.tricks if t.winner is position)

    def legal_moves(self, hand: Collection[Card]) -> list[Move]:
        """Every move open to the player in turn, without conceding and showing cards."""
        match self.phase:
            case Phase.BIDDING:
                return self.auction.legal_moves()
            case Phase.CHOOSING:
                return [PickUp(), *self._declarations(HAND_CONTRACTS)]
            case Phase.BURYING:
                return [Bury(frozenset(pair)) for pair in combinations(sorted(hand), 2)]
            case Phase.DECLARING:
                return self._declarations(PICK_UP_CONTRACTS)
            case Phase.PLAYING:
                return [Play(card) for card in self.playable(hand)]
        return []

    def playable(self, hand: Collection[Card]) -> list[Card]:
        following = self.following
        return sorted((following and following.intersection(hand)) or hand)

    def after(self, position: Position, move: Move, hand: Collection[Card] | None = None) -> Deal:
        """The deal after the move. Raises `IllegalMove`."""
        if self.phase is Phase.OVER:
            raise IllegalMove(Rule.DEAL_OVER)
        public = Bury() if isinstance(move, Bury) else move
        moves = (*self.moves, (position, public))
        if isinstance(move, Concede | ShowCards):
            return replace(self._after_aside(position, move), moves=moves)
        if position != self.to_move:
            raise IllegalMove(Rule.OUT_OF_TURN)
        if self.phase is Phase.PLAYING:
            return self._after_card(position, move, hand, moves)
        if self.phase is Phase.BIDDING:
            auction = self.auction.after(move)
            decided = Phase.OVER if auction.winner is None else Phase.CHOOSING
            phase = decided if auction.to_move is None else Phase.BIDDING
            return Deal(phase, auction, moves=moves)
        return replace(self._after_declarer_move(move, hand), moves=moves)

    def with_open_hand(self, cards: Iterable[Card]) -> Deal:
        return replace(self, open_hand=frozenset(cards))

    @property
    def announcement_failed(self) -> bool:
        if self.contract is None or not self.contract.schneider:
            return False
        lost = [trick for trick in self.tricks if trick.winner is not self.declarer]
        if self.contract.schwarz:
            return bool(lost)
        return sum(card_points(trick.cards) for trick in lost) > SCHNEIDER_POINTS

    def stopped_at_failed_announcement(self) -> Deal:
        """End the deal as the ISS does in its records."""
        if not self.announcement_failed:
            raise ValueError("no announcement has failed")
        return replace(self, phase=Phase.OVER, ending=Ending.ANNOUNCEMENT_FAILED)

    @property
    def needs_declarer_cards(self) -> bool:
        """Whether the deal ended so early that its score depends on cards not yet seen."""
        if self.phase is not Phase.OVER or self.contract is None:
            return False
        return self.contract.game is not Game.NULL and len(self.tricks) < TRICKS

    def result(self, unplayed: Collection[Card] = (), skat: Collection[Card] = ()) -> Result | None:
        """The score of a finished deal; None if it was passed in.

        The declarer's unplayed cards and the skat are needed only if `needs_declarer_cards`.
        """
        if self.phase is not Phase.OVER:
            raise ValueError("the deal is not over")
        declarer, contract, ending = self.declarer, self.contract, self.ending
        if declarer is None or contract is None or ending is None:
            return None
        if len(self.tricks) == TRICKS:
            skat = [card for card in DECK if card not in self.played]
        played = self.cards_played_by(declarer)
        cards = {*played, *unplayed, *skat}
        if self.needs_declarer_cards and len(cards) != TRICKS + 2:
            raise ValueError("the declarer's twelve cards are needed")
        points = self.points_won_by(declarer) + card_points(skat)
        tricks = self.tricks_won_by(declarer)
        if ending is Ending.DEFENDERS_CONCEDED and contract.game is not Game.NULL:
            defenders = declarer.next(), declarer.next(2)
            points = TOTAL_POINTS - sum(map(self.points_won_by, defenders))
            tricks += TRICKS - len(self.tricks)
        spared = ending is Ending.ANNOUNCEMENT_FAILED or (
            ending is Ending.DECLARER_CONCEDED and len(played) < 2
        )
        return score(
            declarer, contract, self.bid, cards, points, tricks, ending, announced_only=spared
        )

    def _covers_bid(self, contract: Contract) -> bool:
        return contract.null_value is None or contract.null_value >= self.bid

    def _declarations(self, contracts: Iterable[Contract]) -> list[Move]:
        return [Declare(contract) for contract in contracts if self._covers_bid(contract)]

    def _after_declarer_move(self, move: Move, hand: Collection[Card] | None) -> Deal:
        if self.phase is Phase.BURYING:
            if not isinstance(move, Bury):
                raise IllegalMove(Rule.BURY_FIRST)
            if hand is not None or move.cards is not None:
                if move.cards is None or len(move.cards) != 2:
                    raise IllegalMove(Rule.BURY_TWO)
                for card in sorted(move.cards):
                    _require_held(card, hand)
            return replace(self, phase=Phase.DECLARING)
        if self.phase is Phase.CHOOSING:
            if isinstance(move, PickUp):
                return replace(self, phase=Phase.BURYING)
            if not (isinstance(move, Declare) and move.contract.hand):
                raise IllegalMove(Rule.PICK_UP_OR_HAND)
        elif not isinstance(move, Declare):
            raise IllegalMove(Rule.DECLARE)
        elif move.contract.hand:
            raise IllegalMove(Rule.HAND_AFTER_PICK_UP)
        if not self._covers_bid(move.contract):
            raise IllegalMove(Rule.NULL_BELOW_BID, value=self.bid)
        return replace(self, phase=Phase.PLAYING, contract=move.contract)

    def _after_card(
        self,
        position: Position,
        move: Move,
        hand: Collection[Card] | None,
        moves: tuple[tuple[Position, Move], ...],
    ) -> Deal:
        if not isinstance(move, Play):
            raise IllegalMove(Rule.PLAY_A_CARD)
        assert self.contract is not None
        game, card, declarer = self.contract.game, move.card, self.declarer
        open_hand = self.open_hand
        if position == declarer and open_hand is not None:
            hand, open_hand = open_hand, open_hand - {card}
        if card in self.played:
            raise IllegalMove(Rule.ALREADY_PLAYED, card=card)
        _require_held(card, hand)
        following = self.following
        if following and hand and card not in following and not following.isdisjoint(hand):
            led = game.suit_of(self.trick.cards[0])
            raise IllegalMove(Rule.FOLLOW, suit="trumps" if led is None else led)

        leader, cards = self.trick.leader, (*self.trick.cards, card)
        tricks, trick, over = self.tricks, Trick(leader, cards), False
        if len(cards) == 3:
            winner = leader.next(game.best(cards))
            tricks, trick = (*tricks, Trick(leader, cards, winner)), Trick(winner)
            over = len(tricks) == TRICKS or (game is Game.NULL and winner is declarer)
        # Spelled out because `replace` would double the cost of replaying a record.
        return Deal(
            phase=Phase.OVER if over else Phase.PLAYING,
            auction=self.auction,
            contract=self.contract,
            tricks=tricks,
            trick=trick,
            played=self.played | {card},
            open_hand=open_hand,
            shown=self.shown,
            conceded=self.conceded,
            ending=Ending.PLAYED_OUT if over else None,
            moves=moves,
        )

    def _after_aside(self, position: Position, move: Concede | ShowCards) -> Deal:
        if self.phase is not Phase.PLAYING:
            raise IllegalMove(Rule.ONLY_IN_PLAY)
        if isinstance(move, ShowCards):
            if position != self.declarer:
                raise IllegalMove(Rule.ONLY_DECLARER_SHOWS)
            if self.shown:
                raise IllegalMove(Rule.ALREADY_SHOWN)
            return replace(self, shown=True)
        if position in self.conceded:
            raise IllegalMove(Rule.ALREADY_CONCEDED)
        deal = replace(self, conceded=self.conceded | {position})
        if position == self.declarer:
            return replace(deal, phase=Phase.OVER, ending=Ending.DECLARER_CONCEDED)
        if len(deal.conceded) == 2:
            return replace(deal, phase=Phase.OVER, ending=Ending.DEFENDERS_CONCEDED)
        return deal


def opens_hand(move: Move) -> bool:
    """Whether the move lays the declarer's hand on the table."""
    return isinstance(move, ShowCards) or (isinstance(move, Declare) and move.contract.ouvert)


def _require_held(card: Card, hand: Collection[Card] | None) -> None:
    if hand is not None and card not in hand:
        raise IllegalMove(Rule.NOT_HELD, card=card)
