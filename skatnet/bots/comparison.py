"""Comparing two cards: each is played out in the same deals, drawn from what the seat knows.

Luck then cancels out, and what is left is the difference that the card makes. It counts only if it
is both large enough to matter and too large for chance. differences.py finds what lies behind it.

All cards of one view meet the same deals, so a card has the same chance in every comparison.
"""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from math import exp

from ..rules import DECK, Card, Game, Position, Rank, SeatView
from .contrast import Contrast, Verdict
from .differences import difference, is_clear
from .endings import Endings, endings_of
from .inference import opinion_of
from .spitze import allowed_cards, card_at_stake

DEALS = 256
_OPEN_NULL_DEALS = 100
"""Each of those has to be solved."""
_HURRIED_TRICKS = 240
"""Where playouts are slow: the deals times the cards in hand."""
_CLEAR_CHANCE, _CLEAR_POINTS = 0.03, 2.0
_SHARPNESS, _HOPE_PER_CARD = 1.18, 0.104
"""A logistic fit of a defender's playouts to the results of 1,177 games between bots."""


@lru_cache(4)
def comparison(view: SeatView, *, hurried: bool) -> "Comparison":
    contract = view.deal.contract
    is_solved = contract and contract.game is Game.NULL and view.deal.open_hand is not None
    deals = _OPEN_NULL_DEALS if is_solved else DEALS
    return Comparison(view, _HURRIED_TRICKS // len(view.hand) if hurried else deals)


class Comparison:
    """Of the cards that the player in turn may play."""

    def __init__(self, view: SeatView, deals: int) -> None:
        deal = view.deal
        assert deal.contract is not None
        self._view, self._deals, self._game = view, deals, deal.contract.game
        self._playable = self._game.sort(deal.playable(view.hand))
        self._avoids_tricks = any(deal.variant.avoids_tricks(deal, each) for each in Position)
        self._opinion = None if deal.declarer is None else opinion_of(view)
        self._endings: dict[Card, Endings] = {}

    def between(self, card: Card, other: Card) -> Contrast:
        """They change places if the other is clearly better."""
        first, second = self._played_out(card, other)
        if _verdict(second, first) is not Verdict.EQUAL:
            card, other, first, second = other, card, second, first
        found = Contrast(
            card,
            other,
            Verdict.SAME if other in self._equals(card) else _verdict(first, second),
            self._chance(first),
            self._chance(second),
            float((first.points - second.points).mean()),
            len(first.wins),
            is_ramsch=self._opinion is None,
        )
        if not found.is_better:
            return found
        return replace(found, difference=difference(self._view, found, first, second))

    def most_tempting(self, cards: Collection[Card]) -> Card:
        """By the network. In a Ramsch, the card that one would most like to be rid of."""
        if self._opinion is None:
            return max(sorted(cards), key=lambda card: (card.points, -card.rank))
        return max(sorted(cards), key=self._opinion.liking.__getitem__)

    def rival_of(self, card: Card) -> Card:
        """The most tempting card that follows another idea: a 7 against an 8 teaches nothing."""
        others = [each for each in self._playable if each is not card]
        unequal = [each for each in others if each not in self._equals(card)]
        unlike = [each for each in unequal if self._idea(each) != self._idea(card)]
        allowed = [each for each in unlike if each in allowed_cards(self._view)]
        rival = self.most_tempting(allowed or unlike or unequal or others)
        return self.as_taught(rival) if unequal else rival

    def as_taught(self, card: Card) -> Card:
        """Of cards that are as good as each other, one follows or trumps with the lowest."""
        follows = self._view.deal.trick.cards and not self._avoids_tricks
        return self._equals(card)[-1] if follows else card

    def _chance(self, endings: Endings) -> float:
        """The drawn deals give a declarer weaker hands than those that are really declared.

        So a defender wins too many playouts, and the more so the more cards are hidden.
        """
        view, share = self._view, float(endings.wins.mean())
        if self._avoids_tricks or view.position is view.deal.declarer or share == 1:
            return share
        odds: float = (share / (1 - share)) ** _SHARPNESS * exp(-_HOPE_PER_CARD * len(view.hand))
        return odds / (1 + odds)

    def _idea(self, card: Card) -> object:
        if self._avoids_tricks:
            return card
        trick = self._view.deal.trick.cards
        takes_over = self._game.best([*trick, card]) == len(trick)
        weight = Rank.JACK if card.rank is Rank.JACK else (card.points > 0, card.points >= 10)
        return self._game.suit_of(card), takes_over, weight

    def _equals(self, card: Card) -> list[Card]:
        """Those that no play can tell from it, highest first and with itself."""
        view, game, last = self._view, self._game, card_at_stake(self._view)
        # In Schieberamsch, what we have pushed may be in another hand by now.
        known = view.hand | view.deal.played | (view.buried if self._opinion else frozenset())
        live = (set(DECK) - known).union(view.deal.trick.cards) & game.followers(card)

        def standing(each: Card) -> object:
            above = sum(game.beats(other, each) for other in live)
            return game.suit_of(each), above, game is Game.NULL or each.points, each is last

        return [each for each in self._playable if standing(each) == standing(card)]

    def _played_out(self, *cards: Card) -> list[Endings]:
        """One card stands for its equals, or the network's whims would set them apart."""
        stand_ins = [self.most_tempting(self._equals(card)) for card in cards]
        if new := sorted(set(stand_ins).difference(self._endings)):
            played = endings_of(self._view, self._opinion, new, self._deals)
            self._endings.update(zip(new, played, strict=True))
        pairs = zip(stand_ins, cards, strict=True)
        return [self._endings[one].exchanged(self._game, one, card) for one, card in pairs]


def _verdict(first: Endings, second: Endings) -> Verdict:
    gains = first.wins.astype(int) - second.wins
    if is_clear(gains, _CLEAR_CHANCE):
        return Verdict.WINS_MORE
    if gains.sum() >= 0 and is_clear(first.points - second.points, _CLEAR_POINTS):
        return Verdict.MORE_POINTS
    return Verdict.EQUAL
