"""One deal, as everybody at the table sees it."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import combinations

from .asides import after_aside
from .auction import Auction, Position
from .cards import DECK, Card, card_points
from .contract import HAND_CONTRACTS, PICK_UP_CONTRACTS, Contract, Game
from .errors import IllegalMove, Rule
from .moves import AsideMove, Bury, Claim, Declare, Move, Pass, PickUp, Play, Re, ShowCards
from .ramsch import Ramsch, score_ramsch
from .rule_set import RuleSet
from .scoring import SCHNEIDER_POINTS, TOTAL_POINTS, TRICKS, Ending, Result, score


class Phase(Enum):
    BIDDING = auto()
    CHOOSING = auto()
    """The declarer picks up the skat or declares a Hand game. In Schieberamsch, each in turn takes
    it or passes it on."""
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

    def __str__(self) -> str:
        if self.is_ramsch:
            lines = ["Ramsch"]
        elif self.declarer is None:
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
    def is_ramsch(self) -> bool:
        auction = self.auction
        return auction.winner is None and auction.to_move is None and RuleSet.RAMSCH in self.rules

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
        if self.phase is Phase.BIDDING:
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

    def tricks_won_by(self, position: Position) -> int:
        return sum(trick.winner is position for trick in self.tricks)

    def points_won_by(self, position: Position) -> int:
        """Card points in finished tricks, without the skat."""
        return sum(card_points(t.cards) for t in self.tricks if t.winner is position)

    def legal_moves(self, hand: Collection[Card]) -> list[Move]:
        """Every move open to the player in turn, without the asides."""
        match self.phase:
            case Phase.BIDDING:
                return self.auction.legal_moves()
            case Phase.CHOOSING if self.is_ramsch:
                return [PickUp(), Pass()]
            case Phase.CHOOSING:
                return [PickUp(), *self._declarations(HAND_CONTRACTS)]
            case Phase.BURYING:
                free = sorted({*hand}.difference(Game.GRAND.trumps if self.is_ramsch else ()))
                return [Bury(frozenset(pair)) for pair in combinations(free, 2)]
            case Phase.DECLARING:
                return self._declarations(PICK_UP_CONTRACTS)
            case Phase.PLAYING if self.awaits_re:
                return [Pass()]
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
        if self.awaits_re:
            return self._after_answer(position, move)
        public = Bury() if isinstance(move, Bury) else move
        moves = (*self.moves, (position, public))
        if isinstance(move, AsideMove):
            return replace(self._after_aside(position, move, hand), moves=moves)
        if position != self.to_move:
            raise IllegalMove(Rule.OUT_OF_TURN)
        if self.phase is Phase.PLAYING:
            return self._after_card(position, move, hand, moves)
        if self.phase is Phase.BIDDING:
            return replace(self._after_bid(move), moves=moves)
        after = self._after_push if self.is_ramsch else self._after_declarer_move
        return replace(after(move, hand), moves=moves)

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

    def result(
        self, unplayed: Collection[Card] = (), skat: Collection[Card] = ()
    ) -> Result | Ramsch | None:
        """The score of a finished deal; None if it was passed in.

        The declarer's unplayed cards and the skat are needed only if `needs_declarer_cards`.
        """
        if self.phase is not Phase.OVER:
            raise ValueError("the deal is not over")
        if self.is_ramsch:
            taken, won = (
                [*map(each, Position)] for each in (self.points_won_by, self.tricks_won_by)
            )
            return score_ramsch(taken, won, self.trick.leader, self.rules, self.pushes.count(False))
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
            points = TOTAL_POINTS - sum(map(self.points_won_by, self.defenders))
            tricks += TRICKS - len(self.tricks)
        spared = ending is Ending.ANNOUNCEMENT_FAILED or (
            ending is Ending.DECLARER_CONCEDED and len(played) < 2
        )
        game, bock = (declarer, contract, self.bid, cards), RuleSet.IN_BOCK in self.rules
        return score(
            *game, points, tricks, ending, announced_only=spared, kontra=self.kontra, bock=bock
        )

    def _covers_bid(self, contract: Contract) -> bool:
        return contract.null_value is None or contract.null_value >= self.bid

    def _declarations(self, contracts: Iterable[Contract]) -> list[Move]:
        return [Declare(contract) for contract in contracts if self._covers_bid(contract)]

    def _after_declarer_move(self, move: Move, hand: Collection[Card] | None) -> Deal:
        if self.phase is Phase.BURYING:
            _burial(move, hand)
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
            rules=self.rules,
            kontra=self.kontra,
            pushes=self.pushes,
            re_declined=self.re_declined,
        )

    def _after_answer(self, position: Position, move: Move) -> Deal:
        """The pass is no move, so a record of the deal does not have it."""
        if position is not self.declarer or move not in (Pass(), Re()):
            raise IllegalMove(Rule.ANSWER_KONTRA)
        deal = replace(self, awaits_re=False, re_declined=move == Pass())
        return deal if deal.re_declined else deal.after(position, move)

    def _after_aside(
        self, position: Position, move: AsideMove, hand: Collection[Card] | None
    ) -> Deal:
        if self.is_ramsch:
            raise IllegalMove(Rule.NOT_IN_RAMSCH)
        if self.phase is not Phase.PLAYING:
            raise IllegalMove(Rule.ONLY_IN_PLAY)
        deal = after_aside(self, position, move, hand)
        return deal if deal.ending is None else replace(deal, phase=Phase.OVER)

    def _after_bid(self, move: Move) -> Deal:
        deal = Deal(auction=self.auction.after(move), rules=self.rules)
        if deal.auction.to_move is not None:
            return deal
        if deal.is_ramsch:
            return deal._with_pushes(())
        return replace(deal, phase=Phase.OVER if deal.declarer is None else Phase.CHOOSING)

    def _after_push(self, move: Move, hand: Collection[Card] | None) -> Deal:
        if self.phase is Phase.BURYING:
            if not _burial(move, hand).isdisjoint(Game.GRAND.trumps):
                raise IllegalMove(Rule.JACK_PUSHED)
            return self._with_pushes((*self.pushes, True))
        if isinstance(move, PickUp):
            return replace(self, phase=Phase.BURYING)
        if not isinstance(move, Pass):
            raise IllegalMove(Rule.TAKE_OR_PUSH)
        return self._with_pushes((*self.pushes, False))

    def _with_pushes(self, pushes: tuple[bool, ...]) -> Deal:
        if RuleSet.SCHIEBERAMSCH in self.rules and len(pushes) < len(Position):
            return replace(self, phase=Phase.CHOOSING, pushes=pushes)
        return replace(self, phase=Phase.PLAYING, pushes=pushes, contract=Contract(Game.GRAND))


def opens_hand(move: Move) -> bool:
    """Whether the move lays the declarer's hand on the table."""
    is_ouvert = isinstance(move, Declare) and move.contract.ouvert
    return is_ouvert or isinstance(move, ShowCards | Claim)


def _burial(move: Move, hand: Collection[Card] | None) -> frozenset[Card]:
    """Its cards, as far as they are known."""
    if not isinstance(move, Bury):
        raise IllegalMove(Rule.BURY_FIRST)
    if hand is not None or move.cards is not None:
        if move.cards is None or len(move.cards) != 2:
            raise IllegalMove(Rule.BURY_TWO)
        for card in sorted(move.cards):
            _require_held(card, hand)
    return move.cards or frozenset()


def _require_held(card: Card, hand: Collection[Card] | None) -> None:
    if hand is not None and card not in hand:
        raise IllegalMove(Rule.NOT_HELD, card=card)
