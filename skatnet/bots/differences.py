"""Why one card is better than another: the event that sets their playouts apart.

Events are tried in the order in which a teacher would look: the fate of an ace or a ten, then
trumping, then the rest. One is named only if it shifts clearly between the two cards, and if at
least half of the gain is made in the deals in which it shifts; failing that, a quarter. Taking
whichever explains most would always name "the points of this trick", which says nothing.
"""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from ..rules import DECK, Card, Game, Rank, SeatView, Suit
from ..rules.scoring import TRICKS
from .contrast import Contrast, Difference, Event, Verdict
from .endings import Endings, suits_in
from .learned.masks import Array
from .spitze import card_at_stake

_BARS = ((0.15, 2, 0.5), (0.07, 3, 0.5), (0.07, 3, 0.25))
"""The least shift, its standard errors and its share of the gain. Each is tried after the last."""
_MOSTLY = 0.7
"""An event gets a narrower name if that fits this share of its deals."""
_HIGH = [card for card in DECK if card.points >= 10]
_POINTS = np.array([card.points for card in DECK])

Happens = Callable[[Endings], Array]


class _Candidate(NamedTuple):
    event: Event
    likelier: Array
    """The deals in which it happens, after the card that is supposed to make it likelier."""
    rarer: Array
    card: Card | None
    suit: Suit | None


def is_clear(gains: Array, least: float, errors: int = 2) -> bool:
    """Whether the mean is at least that, and beyond so many standard errors."""
    mean = gains.mean()
    return bool(mean >= least and mean > errors * gains.std() / np.sqrt(len(gains)))


def difference(view: SeatView, found: Contrast, good: Endings, bad: Endings) -> Difference | None:
    by_wins = found.verdict is Verdict.WINS_MORE
    gains = good.wins.astype(int) - bad.wins if by_wins else good.points - bad.points
    candidates = list(_Reader(view, found, good, bad).candidates())
    for (least, errors, cover), (event, likelier, rarer, card, suit) in product(_BARS, candidates):
        shifts = likelier.astype(int) - rarer
        if is_clear(shifts, least, errors) and gains[shifts > 0].sum() >= cover * gains.sum():
            return Difference(event, float(likelier.mean()), float(rarer.mean()), card, suit)
    return None


class _Reader:
    def __init__(self, view: SeatView, found: Contrast, good: Endings, bad: Endings) -> None:
        deal = view.deal
        assert deal.contract is not None and view.position is not None
        self.view, self.deal, self.me, self.game = view, deal, view.position, deal.contract.game
        self.card, self.other, self.good, self.bad = found.card, found.instead, good, bad
        self.now, self.table, self.suits = len(deal.tricks), deal.trick.cards, suits_in(self.game)
        self.partner = next((p for p in deal.defenders if self.me not in (p, deal.declarer)), None)
        self.side = [self.me] if self.partner is None else [self.me, self.partner]
        self.opponents = [seat for seat in range(3) if seat not in self.side]
        self.is_trump = np.array([card in self.game.trumps for card in DECK])

    @property
    def _discards_for_a_trump(self) -> bool:
        return bool(self.table and self.is_trump[self.other] and not self.is_trump[self.card])

    @property
    def _is_outranked(self) -> bool:
        """Then keeping the better card would have won a later trick as well."""
        return self.suits[self.card] == self.suits[self.other] and self.game.beats(
            self.card, self.other
        )

    def candidates(self) -> Iterator[_Candidate]:
        if self.deal.declarer is None:
            yield from self._in_a_ramsch()
        elif self.game is Game.NULL:
            yield from self._in_null() if self.partner is None else self._against_null()
        else:
            yield from self._about_spitze()
            yield from self._about_aces_and_tens()
            yield from self._about_trumping()
            yield from self._about_tricks()

    def _gained(
        self, event: Event, happens: Happens, card: Card | None = None, suit: Suit | None = None
    ) -> _Candidate:
        return _Candidate(event, happens(self.good), happens(self.bad), card, suit)

    def _avoided(
        self, event: Event, happens: Happens, card: Card | None = None, suit: Suit | None = None
    ) -> _Candidate:
        return _Candidate(event, happens(self.bad), happens(self.good), card, suit)

    def _ruffs(self, e: Endings) -> Array:
        """For each trick, whether a trump took it though none was led."""
        ruffs: Array = self.is_trump[e.best] & ~self.is_trump[e.tricks[:, :, 0]]
        return ruffs

    def _ours(self, e: Endings) -> Array:
        return np.isin(e.takers, self.side)

    def _discards(self, e: Endings, seat: int) -> Array:
        """In this trick."""
        card, lead = e.card_of(seat)[:, self.now], e.tricks[:, self.now, 0]
        discards: Array = (self.suits[card] != self.suits[lead]) & ~self.is_trump[card]
        return discards

    def _takes(self, card: Card) -> Happens:
        return lambda e: e.at(e.best, card) == card

    # With trumps

    def _about_spitze(self) -> Iterator[_Candidate]:
        if (last := card_at_stake(self.view)) is None:
            return
        if self.partner is None:
            event = Event.KEEPS_SPITZE if self.other is last else Event.SPITZE_HOLDS
            yield self._gained(event, lambda e: e.best[:, -1] == last, last)
        else:
            yield self._gained(Event.SPITZE_FAILS, lambda e: e.best[:, -1] != last, last)

    def _about_aces_and_tens(self) -> Iterator[_Candidate]:
        """The one that changes sides most often comes first, unless it is only traded."""
        gone = self.deal.played.difference(self.table)
        shifts = {
            card: self._gets(self.good, card).mean() - self._gets(self.bad, card).mean()
            for card in _HIGH
            if card not in gone
        }
        in_play = {self.suits[card] for card in (self.card, self.other, *self.table)}
        at_hand = self.card, self.other, *self.table
        for card in sorted(shifts, key=lambda card: -shifts[card] - 0.1 * (card in at_hand)):
            if shifts[card] <= 0 or sum(shifts.values()) < shifts[card] / 2:
                continue
            fates = self._own_fate(card) if card in self.view.hand else self._others_fate(card)
            for fate in fates:
                is_direct = fate.event in (Event.CATCHES_NOW, Event.PARTNER_SMEARS)
                is_exposed = fate.event is Event.TRUMPED and self.is_trump[self.card]
                if is_direct or is_exposed or self.suits[card] in in_play:
                    yield fate

    def _gets(self, e: Endings, card: Card) -> Array:
        gets: Array = e.at(self._ours(e), card) == 1
        return gets

    def _own_fate(self, card: Card) -> Iterator[_Candidate]:
        good, bad = self.good, self.bad
        saved = self._gets(good, card) & ~self._gets(bad, card)

        def mostly(fits: Array) -> bool:
            return bool(fits[saved].mean() >= _MOSTLY)

        follows = bad.at(self.suits[bad.tricks[:, :, 0]], card) == self.suits[card]
        guards = self.view.hand & self.game.followers(card) - {card}
        event = Event.LOST
        if card is self.card and self.table and mostly(good.takers[:, self.now] == self.partner):
            event = Event.SMEARED
        elif card is self.card:
            event = Event.BROUGHT_HOME
        elif mostly(follows & (bad.at(self._ruffs(bad), card) == 1)) and not self._is_beaten(card):
            event = Event.TRUMPED
        elif card is self.other:
            event = Event.GIVEN_AWAY
        elif guards == {self.other} and card.rank is Rank.TEN and mostly(follows):
            event = Event.UNGUARDED
        yield self._avoided(event, lambda e: ~self._gets(e, card), card)

    def _is_beaten(self, card: Card) -> bool:
        """By what lies on the table, if it is the other card."""
        return card is self.other and self.game.best([*self.table, card]) < len(self.table)

    def _others_fate(self, card: Card) -> Iterator[_Candidate]:
        is_theirs = np.isin(self.good.owner[:, card], self.opponents)
        is_partners = self.good.owner[:, card] == self.partner
        won = self._gets(self.good, card) & ~self._gets(self.bad, card)

        def falls_now(e: Endings) -> Array:
            return np.asarray(e.fell_in[:, card] == self.now)

        if card not in self.table and falls_now(self.bad)[won].mean() >= _MOSTLY:
            yield self._avoided(
                Event.THEY_CASH, lambda e: is_theirs & falls_now(e) & ~self._gets(e, card), card
            )
        elif event := self._way_to_catch(card, won):
            yield self._gained(event, lambda e: is_theirs & self._gets(e, card), card)
        if card not in self.table and falls_now(self.good)[won].mean() >= _MOSTLY:
            yield self._gained(
                Event.PARTNER_SMEARS,
                lambda e: is_partners & falls_now(e) & self._gets(e, card),
                card,
            )
        yield self._avoided(Event.PARTNER_LOSES, lambda e: is_partners & ~self._gets(e, card), card)

    def _way_to_catch(self, card: Card, won: Array) -> Event | None:
        """None if it is only a side effect of following or of a discard."""
        if card in self.table:
            is_ruff = self.is_trump[self.card] and not self.is_trump[self.table[0]]
            return Event.TRUMPS_NOW if is_ruff else Event.CATCHES_NOW
        if (self.good.at(self.good.best, card) == self.other)[won].mean() >= _MOSTLY:
            return Event.KEPT_CATCHES
        return None if self.table else Event.CATCHES

    def _about_trumping(self) -> Iterator[_Candidate]:
        now, card, other, declarer = self.now, self.card, self.other, self.deal.declarer
        assert declarer is not None

        def by_them(e: Endings) -> Array:
            theirs: Array = (self._ruffs(e) & ~self._ours(e))[:, now:]
            return theirs

        def trump_a_fat_trick(e: Endings) -> Array:
            is_fat = _POINTS[e.tricks[:, now:]].sum(axis=2) >= 10
            return np.asarray((by_them(e) & is_fat).any(axis=1))

        def by(seat: int | None) -> Happens:
            return lambda e: (self._ruffs(e) & (e.takers == seat))[:, now]

        if not self.table and self.is_trump[card] and not self.is_trump[other]:
            yield self._avoided(Event.DRAWS_TRUMPS, lambda e: np.asarray(by_them(e).any(axis=1)))
            yield self._avoided(Event.DRAWS_TRUMPS, trump_a_fat_trick)
        if not self.table and self.is_trump[card] and self.game.beats(card, other):

            def costs_a_high_one(e: Endings) -> Array:
                is_higher = np.array([self.game.beats(each, card) for each in DECK])
                return np.asarray(is_higher[e.best[:, now]] & ~self._ours(e)[:, now])

            yield self._gained(Event.FORCES_HIGH_TRUMP, costs_a_high_one)
        if len(self.table) == 1 and self.is_trump[other] and not self.is_trump[self.table[0]]:
            yield self._avoided(Event.OVERTRUMPED, lambda e: by_them(e)[:, 0], other)
        if not self.table:
            yield self._gained(Event.PARTNER_TRUMPS, by(self.partner))
            yield self._avoided(Event.TRICK_TRUMPED, lambda e: by_them(e)[:, 0])
        suit = self.game.suit_of(card)
        if suit is not None and self.view.hand & self.game.followers(card) == {card}:

            def trumps_it(e: Endings) -> Array:
                is_led = self.suits[e.tricks[:, :, 0]] == self.suits[card]
                ruffs = self._ruffs(e) & is_led & (e.takers == self.me)
                return np.asarray(ruffs[:, now + 1 :].any(axis=1))

            yield self._gained(Event.TRUMPS_LATER, trumps_it, suit=suit)
        if self.partner is not None and not self.table:
            yield self._gained(Event.FORCES_TRUMP, by(declarer))
        if self.partner is not None and len(self.table) < 2:
            yield self._avoided(Event.DECLARER_DISCARDS, lambda e: self._discards(e, declarer))

    def _about_tricks(self) -> Iterator[_Candidate]:
        now, card, other, declarer = self.now, self.card, self.other, self.deal.declarer
        assert declarer is not None
        ours, otherwise_ours = self._ours(self.good)[:, now], self._ours(self.bad)[:, now]
        never = np.zeros_like(ours)
        if ours.mean() >= 0.5:
            yield self._avoided(Event.TAKES_TRICK, lambda e: ~self._ours(e)[:, now])
        if card.points < other.points and max(ours.mean(), otherwise_ours.mean()) < 0.5:
            yield _Candidate(Event.SAVES_POINTS, ~otherwise_ours & ~ours, never, other, None)
        if self.table and card.points <= other.points and not self._is_beaten(other):
            yield _Candidate(
                Event.PARTNER_HAS_IT, self.good.takers[:, now] == self.partner, never, other, None
            )
        for kept in self.game.sort(self.view.hand - {card}):
            is_strong = self.is_trump[kept] or kept.points > 0
            if is_strong and kept is other and not self._is_outranked:
                yield self._gained(Event.KEPT, self._takes(other), other)
            elif is_strong and self.suits[kept] == self.suits[other] != self.suits[card]:
                yield self._gained(Event.TAKES_LATER, self._takes(kept), kept)
        if self.table and self.game.beats(other, card):
            yield _Candidate(
                Event.IS_ENOUGH, self.good.takers[:, now] == self.me, never, other, None
            )
        if self.table and card.points > other.points:
            yield _Candidate(Event.ADDS_POINTS, ours & otherwise_ours, never, card, None)
        if self._discards_for_a_trump:
            yield _Candidate(Event.SHEDS_LOSER, ~self._gets(self.bad, card), never, card, None)
        before = declarer.next(2)
        if now < TRICKS - 1 and self.partner is not None and (self.table or before is not self.me):
            yield self._gained(Event.DECLARER_IN_THE_MIDDLE, lambda e: e.takers[:, now] == before)
        if self.is_trump[other] and not self.is_trump[card]:
            yield _Candidate(Event.KEEPS_TRUMP, self._takes(other)(self.good), never, other, None)
        if not self.table and card.points < 10 and ours.mean() < 0.5:
            is_lost_anyway = ~ours & ~self._gets(self.bad, card)
            yield _Candidate(Event.LOSES_EARLY, is_lost_anyway, never, card, None)

    # Null

    def _stuck_with(self, e: Endings) -> Array:
        """The card with which the declarer of a Null takes a trick first, or -1."""
        takes = e.takers == self.deal.declarer
        return np.where(takes.any(axis=1), e.best[np.arange(len(takes)), takes.argmax(axis=1)], -1)

    def _stuck_in(self, suit: Suit) -> Happens:
        cards = [card for card in DECK if card.suit is suit]
        return lambda e: np.isin(self._stuck_with(e), cards)

    def _in_null(self) -> Iterator[_Candidate]:
        card, other = self.card, self.other
        yield self._avoided(Event.STUCK_NOW, lambda e: e.takers[:, self.now] == self.me, other)
        if self._is_outranked:
            yield self._avoided(Event.KEEPS_LOW_CARD, self._stuck_in(other.suit), other, other.suit)
        yield self._avoided(Event.SHEDS, lambda e: self._stuck_with(e) == card, card)
        for suit in (card.suit, other.suit) if card.suit is not other.suit else ():
            yield self._avoided(Event.STUCK_IN_SUIT, self._stuck_in(suit), suit=suit)

    def _against_null(self) -> Iterator[_Candidate]:
        declarer, partner = self.deal.declarer, self.partner
        assert declarer is not None and partner is not None
        yield self._gained(Event.DECLARER_STUCK_NOW, lambda e: e.takers[:, self.now] == declarer)
        yield self._avoided(Event.DECLARER_DISCARDS, lambda e: self._discards(e, declarer))
        yield self._gained(Event.PARTNER_DISCARDS, lambda e: self._discards(e, partner))
        card, other = self.card, self.other

        def is_caught_by_other(e: Endings) -> Array:
            is_first = e.at(e.best, other) == self._stuck_with(e)
            return np.asarray(is_first & self._stuck_in(other.suit)(e))

        if not self.table or card.suit is not other.suit or self.game.beats(card, other):
            yield self._gained(Event.KEEPS_BAIT, is_caught_by_other, other)
        leads, otherwise = (
            (e.takers[:, self.now] == self.me).mean() for e in (self.good, self.bad)
        )
        gets_lead = bool(self.table) and leads - otherwise >= _MOSTLY
        for suit in Suit if gets_lead else (card.suit, other.suit):
            event = Event.GETS_THE_LEAD if gets_lead else Event.DECLARER_STUCK_IN_SUIT
            yield self._gained(event, self._stuck_in(suit), suit=suit)

    # Ramsch

    def _in_a_ramsch(self) -> Iterator[_Candidate]:
        card, other, now, good = self.card, self.other, self.now, self.good
        yield self._avoided(Event.STUCK_NOW, lambda e: e.takers[:, now] == self.me, other)
        takes_now, suit = good.takers[:, now] == self.me, self.game.suit_of(other)
        if self._is_outranked and suit is not None:
            yield self._avoided(Event.KEEPS_LOW_CARD, self._takes_later_in(other), other, suit)
        if takes_now.mean() < 0.5:
            yield self._avoided(Event.SHEDS, self._takes(card), card)
            if card.points >= 10:
                yield self._avoided(Event.UNLOADS, lambda e: self._gets(e, card), card)
        else:
            cost = _POINTS[good.tricks[:, now]].sum(axis=1)
            later = self.bad.at(_POINTS[self.bad.tricks].sum(axis=2), card)
            is_dearer = takes_now & self._takes(card)(self.bad) & (later > cost)
            yield _Candidate(Event.TAKES_CHEAPLY, is_dearer, np.zeros_like(takes_now), card, None)
        for each in (other, card) if self.suits[card] != self.suits[other] else ():
            if (suit := self.game.suit_of(each)) is not None:
                yield self._avoided(Event.STUCK_IN_SUIT, self._takes_later_in(each), other, suit)
        if card.points < other.points:
            takes_anyway = takes_now & (self.bad.takers[:, now] == self.me)
            yield _Candidate(Event.COSTS_LESS, takes_anyway, np.zeros_like(takes_now), other, None)

    def _takes_later_in(self, card: Card) -> Happens:
        def happens(e: Endings) -> Array:
            takes = (e.takers == self.me) & (self.suits[e.best] == self.suits[card])
            return np.asarray(takes[:, self.now + 1 :].any(axis=1))

        return happens
