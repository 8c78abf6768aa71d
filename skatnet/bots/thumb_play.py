"""Card play by rules of thumb."""

from dataclasses import replace

from ..rules import DECK, Card, Game, Position, Rank, SeatView, card_points
from .spitze import fitting_cards


def choose_card(view: SeatView, *, remembers: bool = True) -> Card:
    seat = _Seat(view, remembers)
    if seat.game is Game.NULL:
        return seat.duck() if seat.declares else seat.undercut()
    if seat.trick.cards:
        return seat.follow()
    return seat.declarer_lead() if seat.declares else seat.defender_lead()


class _Seat:
    """What one player has seen so far, and what follows from it."""

    def __init__(self, view: SeatView, remembers: bool) -> None:
        deal = view.deal
        if not remembers:
            deal = replace(deal, tricks=(), played=frozenset(deal.trick.cards))
        assert deal.contract and deal.declarer is not None and view.position is not None
        self.deal, self.trick, self.game = deal, deal.trick, deal.contract.game
        self.declarer, self.position = deal.declarer, view.position
        self.declares = self.position is self.declarer
        self.hand = view.hand
        self.cards = self.game.sort(fitting_cards(view))
        self.unseen = frozenset(DECK) - deal.played - view.hand - view.buried

    def may_hold(self, position: Position) -> frozenset[Card]:
        if position is self.declarer and self.deal.open_hand is not None:
            return self.deal.open_hand
        return self.unseen - self.deal.cannot_hold(position)

    def opponents_to_come(self) -> list[Position]:
        later = (self.position.next(step) for step in range(1, 3 - len(self.trick.cards)))
        return [who for who in later if self.declares or who is self.declarer]

    def stands(self, card: Card) -> bool:
        """Whether a card that holds the trick is likely to keep it."""
        following = self.game.followers((*self.trick.cards, card)[0])
        for opponent in self.opponents_to_come():
            cards = self.may_hold(opponent)
            likely = cards & following or cards
            if any(self.game.beats(other, card) for other in likely):
                return False
        return True

    def is_trump(self, card: Card) -> bool:
        return self.game.suit_of(card) is None

    def length(self, card: Card) -> int:
        return len(self.hand & self.game.followers(card))

    def height(self, card: Card) -> int:
        return sum(self.game.beats(card, other) for other in self.game.followers(card))

    def cost(self, card: Card) -> tuple[float, int]:
        """What is given away with a card that does not take the trick."""
        bares_ten = self.length(card) == 2 and Card.of(card.suit, Rank.TEN) in self.hand
        worth = card.points
        if self.is_trump(card):
            worth += 9 if card.rank is Rank.JACK else 6
        if bares_ten and card.points < 10:
            worth += 3
        return worth + self.length(card) / 10, -card

    def declarer_lead(self) -> Card:
        trumps = [card for card in self.cards if self.is_trump(card)]
        side = [card for card in self.cards if card not in trumps]
        held = self.may_hold(self.position.next()) | self.may_hold(self.position.next(2))
        out = held.intersection(self.game.trumps)
        if trumps and out:
            top = [card for card in trumps if not any(self.game.beats(o, card) for o in out)]
            if top and (len(trumps) > 1 or len(out) == 1):
                return top[-1] if len(out) > 1 else max(top, key=lambda card: card.points)
            if len(trumps) >= max(2, len(out) - 1):
                return min(trumps, key=lambda card: (card.points > 4, -self.height(card)))
        if sure := [card for card in side if self.stands(card)]:
            return max(sure, key=lambda card: (card.points, -self.length(card)))
        return min(side or trumps, key=lambda c: (c.points >= 10, -self.length(c), c.points))

    def defender_lead(self) -> Card:
        side = [card for card in self.cards if not self.is_trump(card)]
        if sure := [card for card in side if self.stands(card)]:
            return max(sure, key=lambda card: (card.points, -self.length(card)))
        # A long suit through the declarer, a short one through the partner.
        sign = -1 if self.position.next() is self.declarer else 1
        return min(
            side or self.cards, key=lambda c: (c.points >= 10, sign * self.length(c), c.points)
        )

    def follow(self) -> Card:
        holder, best = self.trick.plays[self.game.best(self.trick.cards)]
        partner_holds = not self.declares and holder is not self.declarer
        if partner_holds and self.stands(best):
            return max(self.cards, key=self.smear)
        takers = [card for card in self.cards if self.game.beats(card, best)]
        sure = [card for card in takers if self.stands(card)]
        ruffs = self.cards[0] not in self.game.followers(self.trick.cards[0])
        cheapest = min(self.cards, key=self.cost)
        if ruffs and self.declares and card_points(self.trick.cards) + cheapest.points < 4:
            return cheapest
        if sure:
            return max(sure, key=lambda c: (c.rank is not Rank.JACK, c.points, -self.height(c)))
        cheap = [card for card in takers if card.points < 10]
        if cheap and not partner_holds and card_points(self.trick.cards) >= 10:
            return cheap[0]
        return cheapest

    def smear(self, card: Card) -> float:
        """The points given to the partner, less what the card could still win."""
        keeps = 12 if card.rank is Rank.JACK else 5 if self.is_trump(card) else 0
        if card.rank is Rank.ACE:
            keeps += 2
        return card.points - keeps - self.height(card) / 10

    def danger(self, card: Card) -> int:
        """In Null: the lower cards still out, less those in the hand that can duck them."""
        lower = {other for other in DECK if self.game.beats(card, other)}
        out = len(lower & self.unseen)
        return out - 2 * len(lower & self.hand) if self.unseen & self.game.followers(card) else -99

    def duck(self) -> Card:
        if not self.trick.cards:
            return min(self.cards, key=lambda c: (self.danger(c) == -99, self.height(c)))
        best = self.trick.cards[self.game.best(self.trick.cards)]
        if self.cards[0].suit is not best.suit:
            return max(self.cards, key=self.danger)
        under = [card for card in self.cards if not self.game.beats(card, best)]
        return under[0] if under else self.cards[-1]

    def undercut(self) -> Card:
        """Defend a Null: stay below the declarer, and shed high cards once the declarer is safe."""
        if not self.trick.cards:
            suits = {card.suit for card in self.may_hold(self.declarer)}
            return min(self.cards, key=lambda c: (c.suit not in suits, self.height(c)))
        holder, best = self.trick.plays[self.game.best(self.trick.cards)]
        if self.cards[0].suit is not best.suit:
            return max(self.cards, key=lambda card: (-self.length(card), self.height(card)))
        if holder is self.declarer or self.opponents_to_come():
            under = [card for card in self.cards if not self.game.beats(card, best)]
            return under[0] if under else self.cards[-1]
        return self.cards[0]
