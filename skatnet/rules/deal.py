"""One deal, as everybody at the table sees it, and the moves that carry it on."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from .asides import after_aside
from .auction import Auction, Position
from .cards import Card
from .contract import Game
from .errors import IllegalMove, Rule
from .facts import DealFacts, Phase, Trick
from .moves import AsideMove, Bury, Claim, Declare, Move, Pass, Play, Re, ShowCards
from .ramsch import Ramsch
from .rule_set import RuleSet
from .scoring import TRICKS, Ending, Result
from .variants import RAMSCH, SCHIEBERAMSCH, Variant, variant_of


@dataclass(frozen=True, slots=True)
class Deal(DealFacts):
    """An immutable position that holds no hidden card.

    A caller who knows the mover's hand passes it in, and the move is checked against it.
    Between peers, proofs stand in for that check.
    """

    @classmethod
    def dealt(cls, rules: RuleSet) -> Deal:
        """Before the first move."""
        if RuleSet.IN_RAMSCH_ROUND in rules:
            return cls(Phase.CHOOSING, Auction(0, Position.FOREHAND, None), rules=rules)
        return cls(rules=rules)

    def __str__(self) -> str:
        if self.variant.name:
            lines = [self.variant.name]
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
    def variant(self) -> Variant:
        return variant_of(self)

    @property
    def is_ramsch(self) -> bool:
        """For users of the Python API. skatnet itself asks `variant`."""
        return self.variant in (RAMSCH, SCHIEBERAMSCH)

    def legal_moves(self, hand: Collection[Card]) -> list[Move]:
        """Every move open to the player in turn, without the asides."""
        match self.phase:
            case Phase.BIDDING:
                return self.auction.legal_moves()
            case Phase.CHOOSING | Phase.BURYING | Phase.DECLARING:
                return self.variant.moves_before_play(self, hand)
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
        return replace(self.variant.after_move_before_play(self, move, hand), moves=moves)

    def with_open_hand(self, cards: Iterable[Card]) -> Deal:
        return replace(self, open_hand=frozenset(cards))

    def stopped_at_failed_announcement(self) -> Deal:
        """End the deal as the ISS does in its records."""
        if not self.announcement_failed:
            raise ValueError("no announcement has failed")
        return replace(self, phase=Phase.OVER, ending=Ending.ANNOUNCEMENT_FAILED)

    def result(
        self, unplayed: Collection[Card] = (), skat: Collection[Card] = ()
    ) -> Result | Ramsch | None:
        """The score of a finished deal; None if it was passed in.

        The declarer's unplayed cards and the skat are needed only if `needs_declarer_cards`.
        """
        if self.phase is not Phase.OVER:
            raise ValueError("the deal is not over")
        return self.variant.result(self, unplayed, skat)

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
        if hand is not None and card not in hand:
            raise IllegalMove(Rule.NOT_HELD, card=card)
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
        if (bar := self.variant.bar_on_asides) is not None:
            raise IllegalMove(bar)
        if self.phase is not Phase.PLAYING:
            raise IllegalMove(Rule.ONLY_IN_PLAY)
        deal = after_aside(self, position, move, hand)
        return deal if deal.ending is None else replace(deal, phase=Phase.OVER)

    def _after_bid(self, move: Move) -> Deal:
        deal = Deal(auction=self.auction.after(move), rules=self.rules)
        if deal.auction.to_move is not None:
            return deal
        return deal.variant.after_bidding(deal)


def opens_hand(move: Move) -> bool:
    """Whether the move lays the declarer's hand on the table."""
    is_ouvert = isinstance(move, Declare) and move.contract.ouvert
    return is_ouvert or isinstance(move, ShowCards | Claim)
