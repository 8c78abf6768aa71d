"""What sets two cards apart in a Ramsch."""

from collections.abc import Iterator

import numpy as np

from ...rules import Card
from ...rules.scoring import TOTAL_POINTS
from ..endings import Endings
from ..events import Event
from ..learned.masks import Array
from .ducking import Ducking
from .reading import POINTS, Candidate, Happens

_CHEAP = 20
"""Card points in a trick."""


class InRamsch(Ducking):
    def maxims(self) -> Iterator[Candidate]:
        if self.card.points > self.other.points + (not self.share_a_suit):
            yield self.either_way(Event.GIVES_MORE, lambda e: ~self.is_ours(e))

    def likenesses(self) -> Iterator[Candidate]:
        has_lost = max(map(self.deal.points_won_by, self.opponents)) > TOTAL_POINTS // 2
        if has_lost and self.good.wins.all() and self.bad.wins.all():
            yield self.always(Event.ANOTHER_HAS_LOST)
        yield self.either_way(Event.RAMSCH_LOST_ANYWAY, lambda e: ~e.wins)
        cards = self.card, self.other
        if all(map(self.is_beaten, cards)) and min(each.points for each in cards) >= 10:
            yield self.always(Event.BOTH_UNLOAD)
        yield self.either_way(Event.TAKES_NO_MORE, self.gets_no_more)
        yield self.either_way(Event.NEITHER_TAKES, self.neither(self.takes_a_trick))
        yield self.either_way(Event.BOTH_TAKE_TRICKS, self.both(self.takes_a_trick))
        yield from self.about_neighbours()

    def differences(self) -> Iterator[Candidate]:
        gets_away = self.takes_now(self.good).mean() < 0.5
        yield from self._about_sure_tricks()
        yield from self.about_this_trick()
        if self.other_ducks_more and not self.is_trump[self.other]:
            event = Event.KEEPS_LOW_CARD if gets_away else self._why_take()
            yield self.avoided(event, self._takes_later_in(self.other), self.other)
        yield from self._about_shedding() if gets_away else self._about_taking()
        yield from self._about_the_cost()
        yield from self.about_a_singleton()
        if not (self.is_trump[self.other] or self.share_a_suit):
            yield self.stuck_without_other(self._takes_later_in(self.other))
        only_it_takes = self.takes_now(self.good) & ~self.takes_now(self.bad)
        is_repaid = self._points_later(self.good) < self._points_later(self.bad)
        is_due = self.takes(self.card)(self.bad)
        yield self.as_a_rule(Event.GETS_IT_OVER, only_it_takes & is_due & is_repaid)

    def _why_take(self) -> Event:
        has_to = self.takes_now(self.bad).mean() >= 0.5
        return Event.TAKES_EITHER_WAY if has_to else Event.TAKES_TO_DUCK_LATER

    def _about_sure_tricks(self) -> Iterator[Candidate]:
        card, other = self.card, self.other
        is_dead = not (self.table or self.is_trump[other] or self.unseen_in_its_suit(other))
        if is_dead and self.unseen_in_its_suit(card):
            yield self.always(Event.DEAD_SUIT)._replace(suit=other.suit)
        is_cheap = self.worth_now(self.good).mean() < _CHEAP
        if is_cheap and self._is_top_trump(card) > self._is_top_trump(other):
            yield self.always(Event.MUST_TAKE_ANYWAY)
        if self._is_top_trump(other) and self.is_beaten(card):
            yield from self._about_unloading()

    def _about_unloading(self) -> Iterator[Candidate]:
        if self.card.points >= 10:
            yield self.avoided(Event.UNLOADS, lambda e: self.gets(e, self.card), self.card)

    def _about_shedding(self) -> Iterator[Candidate]:
        card = self.card
        is_worse = self.takes(card)(self.bad).mean() > self.takes(self.other)(self.good).mean()
        if is_worse and not self.are_neighbours:
            yield self.avoided(self.why_shed(), self.takes(card), card)
        yield from self._about_unloading()

    def _about_taking(self) -> Iterator[Candidate]:
        card, good, bad = self.card, self.good, self.bad
        is_dearer = self.takes(card)(bad) & (self.worth_with(bad, card) > self.worth_now(good))
        if not (self.is_top(self.other) and self.share_a_suit):
            yield self.as_a_rule(Event.TAKES_CHEAPLY, self.takes_now(good) & is_dearer, card)
        yield self.avoided(Event.MAY_BE_OVERTAKEN, self.takes_now, self.other)

    def _about_the_cost(self) -> Iterator[Candidate]:
        """Of this trick, if both take it."""
        if (self.worth_now(self.bad) - self.worth_now(self.good)).mean() > 0.5:
            is_its_own = self.other.points > self.card.points + 1 or self.share_a_suit
            event = Event.COSTS_LESS if is_its_own else Event.DRAWS_FEWER_POINTS
            yield self.either_way(event, self.takes_now)._replace(card=self.other)

    def _is_top_trump(self, card: Card) -> bool:
        return bool(self.is_trump[card]) and self.is_top(card)

    def _points_later(self, e: Endings) -> Array:
        taken = POINTS[e.tricks].sum(axis=2) * self.ours(e)
        return np.asarray(taken[:, self.now + 1 :].sum(axis=1))

    def _takes_later_in(self, card: Card) -> Happens:
        def happens(e: Endings) -> Array:
            takes = (e.takers == self.me) & (self.suits[e.best] == self.suits[card])
            return np.asarray(takes[:, self.now + 1 :].any(axis=1))

        return happens
