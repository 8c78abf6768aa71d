"""Why a move is a good one: a fact about it that its player can check, from their own view.

The networks give no reasons. So a reason is the first of these that is true of the move, in the
order in which a teacher would mention them, and not an account of how the bot has chosen it.
"""

from dataclasses import dataclass
from enum import Enum, auto

from ..rules import (
    DECK,
    GRAND_HAND_OR_RAMSCH,
    ORDINARY,
    SCHIEBERAMSCH,
    Bury,
    Card,
    Contract,
    Declare,
    Move,
    Pass,
    Phase,
    Play,
    Position,
    RuleSet,
    SeatView,
    Suit,
    card_points,
    promised_value,
)
from . import grand_hand
from .spitze import allowed_cards, card_at_stake, fitting_cards


class Why(Enum):
    """After each: what the reason's `count` is."""

    ONLY_CARD = auto()
    DRAW_TRUMPS = auto()  # trumps that the others have
    DRAW_UNSEEN_TRUMPS = auto()  # trumps that the others or the skat have
    UNBEATABLE = auto()
    TOP_OF_SUIT = auto()
    DECLARER_IS_VOID = auto()
    GOES_VOID = auto()
    LONGEST_SUIT = auto()  # its length
    CHEAP_LEAD = auto()
    TAKES_TRICK = auto()  # the trick's card points
    TAKES_OVER = auto()
    FEEDS_PARTNER = auto()  # the card's points
    BACKS_PARTNER = auto()  # the card's points
    LEAVES_TO_PARTNER = auto()
    GIVES_LEAST = auto()
    PARTNER_TO_COME = auto()
    SAVES_HIGHER = auto()  # the trick's card points
    DUCKS = auto()
    SHEDS = auto()  # unseen lower cards of its suit
    LOW_LEAD = auto()  # unseen higher cards of its suit
    CANNOT_DUCK = auto()
    LEAVES_TO_DECLARER = auto()
    KEEPS_SPITZE = auto()
    FORCES_SPITZE = auto()
    OUTLASTS_SPITZE = auto()
    BEST_BY_THE_BOT = auto()
    WORTH_A_BID = auto()  # the chance in per cent
    PASSING_COSTS = auto()  # the same
    TOO_RISKY = auto()  # the same
    TOO_CHEAP = auto()  # the value of the likeliest game
    SKAT_HELPS = auto()  # the chance in per cent
    SURE_GAME = auto()
    BEST_GAME = auto()  # the chance in per cent
    WORTH_A_SPITZE = auto()  # the same
    BETTER_THAN_RAMSCH = auto()  # the same
    WORSE_THAN_RAMSCH = auto()  # the same
    BURY_FOR = auto()  # the card points that are buried
    BURY_FOR_NULL = auto()
    SEE_THE_SKAT = auto()
    PUSH_UNSEEN = auto()
    PUSH_UNSEEN_TO_CAP = auto()  # the cap
    PUSH_AWAY = auto()  # the card points that are pushed
    WORTH_A_RE = auto()
    NOT_WORTH_A_RE = auto()


@dataclass(frozen=True, slots=True)
class MoveReason:
    why: Why
    count: int = 0
    contract: Contract | None = None
    suit: Suit | None = None
    card: Card | None = None


def reason_for(view: SeatView, move: Move) -> MoveReason:
    if isinstance(move, Play):
        return _Card(view, move.card).reason()
    if view.deal.awaits_re:
        return MoveReason(Why.NOT_WORTH_A_RE if move == Pass() else Why.WORTH_A_RE)
    if isinstance(move, Declare) and move.contract.spitze:
        return _for_spitze(view, move.contract)
    return _BEFORE_PLAY[view.deal.variant](view, move)


def _for_spitze(view: SeatView, contract: Contract) -> MoveReason:
    from .spitze_trial import trial

    chance = trial(view, contract).chance
    why = Why.SURE_GAME if chance == 1 else Why.WORTH_A_SPITZE
    return MoveReason(why, round(100 * chance), contract)


def _for_grand_hand(view: SeatView, move: Move) -> MoveReason:
    found = grand_hand.by_network(view)
    why = Why.SURE_GAME if found.chance == 1 else Why.BETTER_THAN_RAMSCH
    why = Why.WORSE_THAN_RAMSCH if isinstance(move, Pass) else why
    return MoveReason(why, round(100 * found.chance), found.contract)


def _for_pushing(view: SeatView, move: Move) -> MoveReason:
    if isinstance(move, Bury):
        return MoveReason(Why.PUSH_AWAY, card_points(move.cards or ()))
    if not isinstance(move, Pass):
        return MoveReason(Why.SEE_THE_SKAT)
    cap = view.deal.rules.figure(RuleSet.RAMSCH_CAP)
    return MoveReason(Why.PUSH_UNSEEN_TO_CAP if cap else Why.PUSH_UNSEEN, cap)


def _for_declaring(view: SeatView, move: Move) -> MoveReason:
    from .auction import best_burial, bid_in_question, prospects

    phase, bid = view.deal.phase, bid_in_question(view)
    if isinstance(move, Bury) and move.cards:
        contract = best_burial(view, [move.cards]).contract
        why = Why.BURY_FOR_NULL if contract.null_value else Why.BURY_FOR
        return MoveReason(why, card_points(move.cards), contract)
    if phase is Phase.DECLARING and isinstance(move, Declare):
        plan = best_burial(view, [view.buried], move.contract.game)
    else:
        found = prospects(view, bid)
        plan = found.best
        if isinstance(move, Pass):
            likeliest = max(prospects(view, 0).with_skat, key=lambda each: each.chance)
            value = promised_value(likeliest.contract, view.hand, view.deal.rules)
            if value < bid and likeliest.chance > 0.6:
                return MoveReason(Why.TOO_CHEAP, value, likeliest.contract)
            return MoveReason(Why.TOO_RISKY, round(100 * plan.chance), plan.contract)
        chance = plan.chance if found.plays_hand else found.chance_with_skat
        if phase is Phase.BIDDING and chance < 0.5:
            return MoveReason(Why.PASSING_COSTS, round(100 * chance), plan.contract)
        if not (found.plays_hand or isinstance(move, Declare)):
            return MoveReason(Why.SKAT_HELPS, round(100 * chance), plan.contract)
    why = Why.BEST_GAME if isinstance(move, Declare) else Why.WORTH_A_BID
    return MoveReason(
        Why.SURE_GAME if plan.chance == 1 else why, round(100 * plan.chance), plan.contract
    )


_BEFORE_PLAY = {
    ORDINARY: _for_declaring,
    GRAND_HAND_OR_RAMSCH: _for_grand_hand,
    SCHIEBERAMSCH: _for_pushing,
}


class _Card:
    def __init__(self, view: SeatView, card: Card) -> None:
        deal = view.deal
        assert deal.contract is not None and view.position is not None
        self.view, self.card, self.deal, self.me = view, card, deal, view.position
        self.game, self.trick = deal.contract.game, deal.trick.cards
        self.declares = self.me is deal.declarer
        # In Schieberamsch, what we have pushed may be in another hand by now.
        self.out = frozenset(DECK).difference(
            view.hand, deal.played, view.buried if self.declares else ()
        )
        self.playable, self.suit = deal.playable(view.hand), self.game.followers(card)
        self.takes_over = self.game.best([*self.trick, card]) == len(self.trick)
        self.holder = deal.trick.leader.next(self.game.best(self.trick))

    def reason(self) -> MoveReason:
        if len(self.playable) == 1:
            return MoveReason(Why.ONLY_CARD)
        if any(self.deal.variant.avoids_tricks(self.deal, each) for each in Position):
            found = self._avoiding()
        else:
            found = self._about_spitze() or (self._following() if self.trick else self._leading())
        return found or MoveReason(Why.BEST_BY_THE_BOT)

    def _about_spitze(self) -> MoveReason | None:
        """Only where the Spitze has had a say in the choice."""
        last, trumps = card_at_stake(self.view), self.game.trumps
        if last is None or self.card is last:
            return None
        fitting = fitting_cards(self.view)
        if self.declares:
            is_passed_over = last in self.playable and bool(self.trick) and not self.takes_over
            is_kept = is_passed_over or allowed_cards(self.view) == [self.card]
            return MoveReason(Why.KEEPS_SPITZE, card=last) if is_kept else None
        if self.card not in fitting or fitting == self.playable:
            return None
        why = Why.FORCES_SPITZE if self.card in trumps else Why.OUTLASTS_SPITZE
        return MoveReason(why, card=last)

    def _is_beaten_by(self, cards: frozenset[Card]) -> int:
        return sum(self.game.beats(other, self.card) for other in cards)

    def _leading(self) -> MoveReason | None:
        hand, suit, deal = self.view.hand, self.game.suit_of(self.card), self.deal
        trumps_out = len(self.out.intersection(self.game.trumps))
        if suit is None and trumps_out and self.declares:
            return MoveReason(
                Why.DRAW_TRUMPS if self.view.buried else Why.DRAW_UNSEEN_TRUMPS, trumps_out
            )
        if not self._is_beaten_by(self.out):
            return MoveReason(Why.UNBEATABLE)
        assert deal.declarer is not None
        if suit is not None and not self.declares and self.card in deal.cannot_hold(deal.declarer):
            return MoveReason(Why.DECLARER_IS_VOID, suit=suit)
        if suit is not None and not self._is_beaten_by(self.out & self.suit):
            return MoveReason(Why.TOP_OF_SUIT, suit=suit)
        if lone := self._going_void():
            return lone
        plain = (hand & self.game.followers(c) for c in hand if c not in self.game.trumps)
        if suit is not None and 1 < len(hand & self.suit) == max(map(len, plain)):
            return MoveReason(Why.LONGEST_SUIT, len(hand & self.suit), suit=suit)
        return None if self.card.points else MoveReason(Why.CHEAP_LEAD)

    def _going_void(self) -> MoveReason | None:
        hand, suit = self.view.hand, self.game.suit_of(self.card)
        free = hand - {card_at_stake(self.view)}
        can_trump = suit is not None and not free.isdisjoint(self.game.trumps)
        is_last = can_trump and hand & self.suit == {self.card} and self.out & self.suit
        return MoveReason(Why.GOES_VOID, suit=suit) if is_last else None

    def _following(self) -> MoveReason | None:
        card, is_last = self.card, len(self.trick) == 2
        points = card_points([*self.trick, card])
        partner_holds = self.holder in self.deal.variant.side_of(self.deal, self.me)
        if self.takes_over:
            if is_last:
                return MoveReason(Why.TAKES_TRICK, points)
            return MoveReason(Why.TAKES_OVER if self._is_beaten_by(self.out) else Why.UNBEATABLE)
        if partner_holds and card.points > 2:
            return MoveReason(Why.FEEDS_PARTNER if is_last else Why.BACKS_PARTNER, card.points)
        if partner_holds:
            return MoveReason(Why.LEAVES_TO_PARTNER)
        best = self.trick[self.game.best(self.trick)]
        could_take = any(self.game.beats(other, best) for other in self.playable)
        if not could_take and card.points == min(other.points for other in self.playable):
            return MoveReason(Why.GIVES_LEAST)
        if not (self.declares or is_last):
            return MoveReason(Why.PARTNER_TO_COME)
        return self._going_void() or (MoveReason(Why.SAVES_HIGHER, points) if could_take else None)

    def _avoiding(self) -> MoveReason | None:
        out = self.out & self.suit
        higher = self._is_beaten_by(out)
        sheds = MoveReason(Why.SHEDS, len(out) - higher) if len(out) > higher else None
        if not self.trick:
            return MoveReason(Why.LOW_LEAD, higher) if higher else sheds
        if not self.deal.variant.avoids_tricks(self.deal, self.me):
            if self.holder is self.deal.declarer and not self.takes_over:
                return MoveReason(Why.LEAVES_TO_DECLARER)
            return sheds
        if self.takes_over:
            best = self.trick[self.game.best(self.trick)]
            is_forced = all(self.game.beats(other, best) for other in self.playable)
            return MoveReason(Why.CANNOT_DUCK) if is_forced else None
        if self.trick[0] not in self.suit and sheds:
            return sheds
        return MoveReason(Why.DUCKS)
