"""Two cards' playouts side by side, and the questions that every kind of game asks of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ...rules import DECK, Card, Position, SeatView, Suit
from ..contrast import Aims, Contrast
from ..endings import Endings, suits_in
from ..events import Aim, Event
from ..learned.masks import Array

MOSTLY = 0.7
"""An event gets a narrower name if that fits this share of its deals."""
POINTS = np.array([card.points for card in DECK])

Happens = Callable[[Endings], Array]
Fate = Callable[[Endings, Card], Array]


def is_clear(gains: Array, least: float, errors: int = 2) -> bool:
    """Whether the mean is at least that, and beyond so many standard errors."""
    mean = gains.mean()
    return bool(mean >= least and mean > errors * gains.std() / np.sqrt(len(gains)))


class Candidate(NamedTuple):
    event: Event
    likelier: Array
    """The deals in which it happens, after the card that is supposed to make it likelier."""
    rarer: Array
    card: Card | None = None
    suit: Suit | None = None
    after: Card | None = None
    """The one that makes it likelier, unless the event speaks of both."""


class Reading(ABC):
    """`good` is how the preferred `card` has ended, and `bad` how the `other` has."""

    def __init__(self, view: SeatView, found: Contrast, good: Endings, bad: Endings) -> None:
        deal = view.deal
        assert deal.contract is not None and view.position is not None
        self.view, self.deal, self.me, self.game = view, deal, view.position, deal.contract.game
        self.card, self.other, self.good, self.bad = found.card, found.instead, good, bad
        self.verdict, self.is_close = found.verdict, found.is_close
        self.now, self.table, self.suits = len(deal.tricks), deal.trick.cards, suits_in(self.game)
        self.partner = next((p for p in deal.defenders if self.me not in (p, deal.declarer)), None)
        self.side = [self.me] if self.partner is None else [self.me, self.partner]
        self.opponents = [seat for seat in Position if seat not in self.side]
        in_the_skat = deal.cannot_hold(self.me.next()) & deal.cannot_hold(self.me.next(2))
        # In Schieberamsch, what we have pushed may be in another hand by now.
        buried = frozenset() if deal.declarer is None else view.buried
        self.out = frozenset(DECK) - view.hand - buried - deal.played - in_the_skat
        """The cards that another player may still hold."""
        self.share_a_suit = self.other in self.game.followers(self.card)
        self.is_trump = np.array([card in self.game.trumps for card in DECK])

    @abstractmethod
    def differences(self) -> Iterator[Candidate]:
        """In the order in which a teacher would look."""

    @abstractmethod
    def likenesses(self) -> Iterator[Candidate]:
        """What may happen after both cards alike, so that the choice matters little."""

    def maxims(self) -> Iterator[Candidate]:
        """The differences by which any player would choose between cards that are equal."""
        return iter(())

    def aims(self) -> Aims | None:
        """None if nothing that could be named sets them apart."""
        return None

    def purpose(self) -> Aim | None:
        """Of the first card, if it does more than to keep out of harm's way."""
        return None

    def gained(
        self, event: Event, happens: Happens, card: Card | None = None, suit: Suit | None = None
    ) -> Candidate:
        return Candidate(event, happens(self.good), happens(self.bad), card, suit, self.card)

    def avoided(
        self, event: Event, happens: Happens, card: Card | None = None, suit: Suit | None = None
    ) -> Candidate:
        return Candidate(event, happens(self.bad), happens(self.good), card, suit, self.other)

    def as_a_rule(self, event: Event, happens: Array, card: Card | None = None) -> Candidate:
        """For what already compares the two cards. It is no reason unless it is the usual case."""
        never = np.zeros_like(happens)
        return Candidate(event, happens if happens.mean() >= 0.5 else never, never, card)

    def either_way(self, event: Event, happens: Happens) -> Candidate:
        return self.as_a_rule(event, happens(self.good) & happens(self.bad))

    def both(self, fate: Fate) -> Happens:
        return lambda e: fate(e, self.card) & fate(e, self.other)

    def neither(self, fate: Fate) -> Happens:
        return lambda e: ~fate(e, self.card) & ~fate(e, self.other)

    @property
    def is_outranked(self) -> bool:
        """Then keeping the better card would have won a later trick as well."""
        return self.share_a_suit and self.game.beats(self.card, self.other)

    def unseen_in_its_suit(self, card: Card) -> frozenset[Card]:
        return self.game.followers(card) & self.out

    def above(self, card: Card) -> list[Card]:
        """The unseen cards of its suit that beat it."""
        return sorted(c for c in self.unseen_in_its_suit(card) if self.game.beats(c, card))

    def is_top(self, card: Card) -> bool:
        return not self.above(card)

    def held_with(self, card: Card) -> list[Card]:
        """Our cards of its suit, highest first."""
        return self.game.sort(self.view.hand & self.game.followers(card))

    def settles(self, card: Card) -> bool:
        """Whether the cards in sight tell if this trick will be our side's, after that card."""
        cards, leader = [*self.table, card], self.deal.trick.leader
        best = self.game.best(cards)
        beaters = {each for each in self.out if self.game.beats(each, cards[best])}
        later = (leader.next(place) for place in range(len(cards), 3))
        is_ours = leader.next(best) in self.side
        rivals = (seat for seat in later if (seat in self.side) != is_ours)
        return all(beaters <= self.deal.cannot_hold(seat) for seat in rivals)

    @property
    def later_opponents(self) -> list[Position]:
        """Those who have yet to play to this trick."""
        later = (self.me.next(step) for step in range(1, 3 - len(self.table)))
        return [seat for seat in later if seat in self.opponents]

    def is_void(self, seat: Position, card: Card) -> bool:
        """Known to have none of its suit."""
        return self.unseen_in_its_suit(card) <= self.deal.cannot_hold(seat)

    def may_be_trumped(self, card: Card) -> bool:
        """By an opponent who is still to play, and is known to have none of the suit."""
        lead = self.table[0] if self.table else card
        is_void = any(self.is_void(seat, lead) for seat in self.later_opponents)
        has_trumps = bool(self.unseen_in_its_suit(self.game.trumps[0]))
        return is_void and has_trumps and not self.is_trump[lead]

    def always(self, event: Event) -> Candidate:
        """For what the cards in sight show."""
        return self.as_a_rule(event, np.ones_like(self.good.wins))

    @property
    def are_neighbours(self) -> bool:
        """They win and lose the same tricks, and differ only in points."""
        card, other = self.card, self.other
        is_same_now = self.is_beaten(card) == self.is_beaten(other)
        return self.share_a_suit and is_same_now and self.above(card) == self.above(other)

    def about_neighbours(self) -> Iterator[Candidate]:
        if self.are_neighbours and abs(self.card.points - self.other.points) == 1:
            yield self.always(Event.NEIGHBOURS)

    def is_beaten(self, card: Card) -> bool:
        """By what lies on the table."""
        return self.game.best([*self.table, card]) < len(self.table)

    def is_ruff(self, card: Card) -> bool:
        """A trump on the suit that has been led."""
        return bool(self.is_trump[card] and not self.is_trump[self.table[0]])

    @property
    def draws_trumps(self) -> bool:
        return bool(not self.table and self.is_trump[self.card] and not self.is_trump[self.other])

    def ruffs(self, e: Endings) -> Array:
        """For each trick, whether a trump took it though none was led."""
        ruffs: Array = self.is_trump[e.best] & ~self.is_trump[e.tricks[:, :, 0]]
        return ruffs

    def ours(self, e: Endings) -> Array:
        return np.isin(e.takers, self.side)

    def is_ours(self, e: Endings) -> Array:
        """Of this trick."""
        return self.ours(e)[:, self.now]

    def takes_now(self, e: Endings) -> Array:
        """Whether this seat itself takes this trick."""
        return np.asarray(e.takers[:, self.now] == self.me)

    def gets(self, e: Endings, card: Card) -> Array:
        gets: Array = e.at(self.ours(e), card) == 1
        return gets

    def gets_no_more(self, e: Endings) -> Array:
        return np.asarray(~self.ours(e)[:, self.now :].any(axis=1))

    def takes_a_trick(self, e: Endings, card: Card) -> Array:
        return np.asarray(e.at(e.best, card) == card)

    def takes(self, card: Card) -> Happens:
        return lambda e: self.takes_a_trick(e, card)

    def discards(self, e: Endings, seat: int) -> Array:
        """In this trick."""
        card, lead = e.card_of(seat)[:, self.now], e.tricks[:, self.now, 0]
        discards: Array = (self.suits[card] != self.suits[lead]) & ~self.is_trump[card]
        return discards

    def worth_now(self, e: Endings) -> Array:
        """The card points in this trick."""
        points: Array = POINTS[e.tricks[:, self.now]].sum(axis=1)
        return points

    def worth_with(self, e: Endings, card: Card) -> Array:
        """Those in the trick in which that card falls."""
        return e.at(POINTS[e.tricks].sum(axis=2), card)
