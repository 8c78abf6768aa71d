"""What a lead sets out to do in a game with trumps, and what speaks against it."""

from ...rules import Card, Rank
from ..endings import Endings
from ..events import Aim
from .reading import MOSTLY
from .with_trumps import POSSIBLY, WithTrumps

LONG_SUIT = 4
RISKY = 0.35
"""A share of the deals."""


class LeadAims(WithTrumps):
    def meets_a_void(self, card: Card) -> bool:
        """As a defender's lead."""
        return self.partner is not None and self.may_be_trumped(card)

    def is_unopened(self, card: Card) -> bool:
        return not any(trick.cards[0] in self.game.followers(card) for trick in self.deal.tricks)

    def purpose_of(self, card: Card, endings: Endings) -> Aim | None:
        if self.is_trump[card] and self.unseen_in_its_suit(card):
            draws = self.partner is None or self.is_top(card)
            if draws or card.points < 10:
                return Aim.DRAWS_TRUMPS if draws else Aim.GETS_OFF_LEAD
            return Aim.GOES_ANYWAY if self.is_loser(card).mean() >= 0.5 else None
        if self.is_trump[card]:
            return None
        if self.is_top(card) and self.settles(card):
            return Aim.SURE_TRICK
        if self.meets_a_void(card):
            return Aim.FORCES_THE_DECLARER
        trumped = self.trumped_by_them(endings)[:, 0].mean()
        if trumped >= 1 - POSSIBLY and card.points < 10:
            return Aim.FORCES_A_TRUMP
        if self.is_top(card):
            return self._of_a_top_card(card, trumped)
        if (endings.takers[:, self.now] == self.partner).mean() >= MOSTLY:
            return Aim.PUTS_PARTNER_IN
        return self._of_a_suit_with_a_ten(card, endings) or self._of_a_small_card(card)

    def _of_a_top_card(self, card: Card, trumped: float) -> Aim:
        if trumped >= RISKY or self.may_be_trumped(card):
            return Aim.SCORES_OR_FORCES
        is_strong = card.rank is Rank.ACE and sum(map(self.is_top, self.held_with(card))) > 1
        return Aim.RUNS_FROM_THE_TOP if is_strong else Aim.CASHES

    def _of_a_suit_with_a_ten(self, card: Card, endings: Endings) -> Aim | None:
        held, unseen = self.held_with(card), self.unseen_in_its_suit(card)
        ace, ten, king = (Card.of(card.suit, rank) for rank in (Rank.ACE, Rank.TEN, Rank.KING))
        if ace not in unseen or ten not in held:
            return None
        if card is not ten:
            is_backed = self.above(card) == [ace] or (king in held and self.partner is None)
            can_score = self.takes(ten)(endings).mean() >= RISKY and len(self.view.hand) > 2
            return Aim.DRIVES_OUT_THE_ACE if is_backed and can_score else None
        if self.partner is not None:
            partner_has_it = (endings.owner[:, ace] == self.partner).mean() >= POSSIBLY
            return Aim.GAMBLES_ON_THE_ACE if partner_has_it else None
        return Aim.SETS_UP_THE_KING if king in held else None

    def _of_a_small_card(self, card: Card) -> Aim | None:
        held = self.held_with(card)
        if held[0].rank is Rank.ACE and held[0] in (self.card, self.other):
            return Aim.UNDERLEADS_THE_ACE
        if self.clears_its_suit(card):
            return Aim.CLEARS_ITS_SUIT
        led = (t.cards[0] for t in self.deal.tricks if t.leader is self.partner)
        is_wanted = self.partner is not None and not self.is_void(self.partner, card)
        if is_wanted and self.game.followers(card).intersection(led):
            return Aim.RETURNS_THE_SUIT
        if len(held) >= LONG_SUIT and self.is_unopened(card) and not self.meets_a_void(self.other):
            return Aim.OPENS_THE_LONG_SUIT
        if card.points >= 10:
            return None
        if self.partner is None and self.is_loser(card).mean() >= MOSTLY:
            return Aim.GOES_ANYWAY
        is_cheaper = card.points < max(self.card.points, self.other.points)
        return (Aim.OFFERS_LITTLE if is_cheaper else None) if card.points else Aim.OFFERS_NOTHING

    def drawback_of(self, card: Card, endings: Endings) -> Aim | None:
        if self.is_trump[card]:
            return self._of_a_trump(card)
        if self.is_top(card):
            is_risky = self.trumped_by_them(endings)[:, 0].mean() >= POSSIBLY
            return Aim.RISKS_A_RUFF if is_risky and card.points >= 10 else None
        if card.rank is Rank.TEN and not self.may_be_trumped(card):
            return Aim.RISKS_THE_TEN
        if self.held_with(card)[0].rank is Rank.ACE and not self.may_be_trumped(card):
            return Aim.AWAY_FROM_THE_ACE
        if self._of_a_suit_with_a_ten(card, endings) is Aim.DRIVES_OUT_THE_ACE:
            return None
        at_risk = 0 if self.is_top(self.card) else self.card.points
        is_lost = card.points > at_risk + 1 and self.is_ours(endings).mean() < 0.5
        return self.drawback_as_a_guard(card) or (Aim.OFFERS_POINTS if is_lost else None)

    def _of_a_trump(self, card: Card) -> Aim | None:
        if not self.unseen_in_its_suit(card):
            return Aim.SPENDS_A_TRUMP
        if self.partner is None:
            return None
        return Aim.WINS_ANY_TIME if self.is_top(card) else Aim.HELPS_TO_DRAW
