"""What sets two cards apart in Null, for the declarer and for the defenders."""

from collections.abc import Iterator

import numpy as np

from ...rules import DECK, Card, Suit
from ...rules.claim import ducks_every_trick
from ..contrast import Aims
from ..endings import Endings
from ..events import Aim, Event
from ..learned.masks import Array
from .ducking import Ducking
from .reading import MOSTLY, Candidate, Happens

_SHORT_SUIT, _LONG_SUIT = 2, 4


class InNull(Ducking):
    def differences(self) -> Iterator[Candidate]:
        return self._in_null() if self.partner is None else self._against_null()

    def maxims(self) -> Iterator[Candidate]:
        """One follows with the highest card that does no harm."""
        good, order = self.good, self.game.sort
        height = [order(self.game.followers(each)).index(each) for each in (self.card, self.other)]
        yield from self._about_staying_under()
        if not self.table or height[0] >= height[1]:
            return
        ducks = self._declarer_ducks(good) & self._declarer_ducks(self.bad)
        if self.is_outranked and self.partner is None:
            is_needed = self.other_ducks_more and not self.bad.wins.all()
            yield self.as_a_rule(Event.KEEPS_LOW_CARD, ducks & is_needed, self.other)
        elif self.is_outranked:
            yield self.as_a_rule(Event.KEEPS_LOW_BAIT, ducks & self._could_catch(good, self.other))
        is_open = good.wins.any() and not good.wins.all()
        is_comparable = self.partner is None or self.is_outranked
        if (
            is_open
            and is_comparable
            and self.is_beaten(self.card)
            and self.unseen_in_its_suit(self.card)
        ):
            yield self.as_a_rule(Event.SHEDS_THE_HIGHER, ducks)

    def aims(self) -> Aims | None:
        card, other, declarer = self.card, self.other, self.deal.declarer
        if self.partner is None or self.deal.is_open_null:
            return super().aims()
        own, others = len(self.held_with(card)), len(self.held_with(other))
        if self.is_outranked:
            return Aims(Aim.GOES_FIRST)
        is_the_declarers = bool(self.table) and self.deal.trick.leader is declarer
        if (
            is_the_declarers
            and len(self.table) == 1
            and self.is_beaten(card) > self.is_beaten(other)
        ):
            return Aims(Aim.LEAVES_THEM_ON_TOP)
        if not self.table and self.above(card) and not self._ducks_under(card):
            return Aims(Aim.CANNOT_BE_DUCKED)
        if own == 1 < others and self.unseen_in_its_suit(card):
            return Aims(Aim.MAKES_A_VOID)
        can_attack = declarer in self.later_opponents and not self.is_beaten(card)
        if can_attack and self._ducks_under(card) < min(_LONG_SUIT, self._ducks_under(other)):
            return Aims(Aim.ATTACKS_LOW)
        if self.table or own == others:
            return None
        if own < others:
            return Aims(Aim.OPENS_A_SHORT_SUIT) if own <= _SHORT_SUIT else None
        return Aims(Aim.LETS_PARTNER_DISCARD) if own >= _LONG_SUIT else None

    def _open_weak_spots(self) -> list[Suit]:
        """The suits that would not pass the rule for claims."""
        shown, gone = self.deal.open_hand or (), frozenset(DECK) - self.out - self.view.hand
        held = ((suit, [each for each in shown if each.suit is suit]) for suit in Suit)
        return [suit for suit, cards in held if not ducks_every_trick(cards, gone, (), None)]

    def _ducks_under(self, card: Card) -> int:
        """How many cards that are still out."""
        return len(self.unseen_in_its_suit(card)) - len(self.above(card))

    def _could_catch(self, e: Endings, card: Card) -> Array:
        """Whether the declarer keeps cards of its suit beyond this trick, and none is lower."""
        is_kept = (e.owner == self.deal.declarer) & (e.fell_in > self.now)
        suit = self.unseen_in_its_suit(card)
        lower = [each for each in suit if self.game.beats(card, each)]
        return np.asarray(is_kept[:, list(suit)].any(axis=1) & ~is_kept[:, lower].any(axis=1))

    def likenesses(self) -> Iterator[Candidate]:
        declares = self.partner is None
        yield self.either_way(
            Event.DECLARER_STUCK_ANYWAY, lambda e: e.takers[:, self.now] == self.deal.declarer
        )
        event = Event.DUCKS_ANYWAY if declares else Event.DECLARER_GETS_BY
        if self.deal.is_open_null and not (declares or self.good.wins.any() or self.bad.wins.any()):
            event = Event.OPEN_HAND_HOLDS
        yield self.either_way(event, lambda e: e.wins == declares)
        if self.deal.is_open_null and not declares:
            weak = self._open_weak_spots()
            if weak and self.good.wins.any():
                spot = self.card.suit if self.card.suit in weak else weak[0]
                yield self.always(Event.OPEN_WEAK_SPOT)._replace(suit=spot)
        suit = max(Suit, key=lambda each: self._stuck_in(each)(self.good).sum())
        if all(self._stuck_in(suit)(e).mean() >= 0.5 for e in (self.good, self.bad)):
            is_caught = self.either_way(Event.FAILS_IN_SUIT, lambda e: e.wins != declares)
            yield is_caught._replace(suit=suit)
        yield self.either_way(Event.DECLARER_CAUGHT_ANYWAY, lambda e: e.wins != declares)
        if self.table and not declares and not self.later_opponents:
            yield self.either_way(Event.DECLARER_IS_UNDER, self._declarer_ducks)

    def _declarer_ducks(self, e: Endings) -> Array:
        return np.asarray(e.takers[:, self.now] != self.deal.declarer)

    def _stuck_with(self, e: Endings) -> Array:
        """The card with which the declarer of a Null takes a trick first, or -1."""
        takes = e.takers == self.deal.declarer
        return np.where(takes.any(axis=1), e.best[np.arange(len(takes)), takes.argmax(axis=1)], -1)

    def _stuck_in(self, suit: Suit) -> Happens:
        cards = [card for card in DECK if card.suit is suit]
        return lambda e: np.isin(self._stuck_with(e), cards)

    def _about_staying_under(self) -> Iterator[Candidate]:
        if self.partner is None and self.is_beaten(self.card) > self.is_beaten(self.other):
            yield self.always(Event.STAYS_UNDER)

    def _in_null(self) -> Iterator[Candidate]:
        card, other = self.card, self.other
        yield from self.about_this_trick()
        yield from self._about_staying_under()
        if self.other_ducks_more:
            yield self.avoided(Event.KEEPS_LOW_CARD, self._stuck_in(other.suit), other, other.suit)
        is_the_lower = card.suit is other.suit and not self.is_outranked
        if not is_the_lower and (self.table or card is self.held_with(card)[0]):
            yield self.avoided(self.why_shed(), lambda e: self._stuck_with(e) == card, card)
        yield from self.about_a_singleton()
        if card.suit is not other.suit:
            yield self.avoided(Event.STUCK_IN_SUIT, self._stuck_in(card.suit), suit=card.suit)
            yield self.stuck_without_other(self._stuck_in(other.suit))

    def _against_null(self) -> Iterator[Candidate]:
        declarer, partner = self.deal.declarer, self.partner
        assert declarer is not None and partner is not None
        card, other = self.card, self.other
        if not self.table and self.is_void(declarer, other) > self.is_void(declarer, card):
            yield self.avoided(
                Event.DECLARER_IS_VOID, lambda e: self.discards(e, declarer), suit=other.suit
            )
        stuck = self.gained(Event.DECLARER_STUCK_NOW, lambda e: e.takers[:, self.now] == declarer)
        is_seen = self.deal.is_open_null or len(self.deal.cards_played_by(declarer)) > self.now
        yield stuck if is_seen else stuck._replace(event=Event.DECLARER_LIKELY_STUCK)
        yield self.avoided(Event.DECLARER_DISCARDS, lambda e: self.discards(e, declarer))
        yield self.gained(Event.PARTNER_DISCARDS, lambda e: self.discards(e, partner))

        def is_caught_by_other(e: Endings) -> Array:
            is_first = e.at(e.best, other) == self._stuck_with(e)
            return np.asarray(is_first & self._stuck_in(other.suit)(e))

        if not self.table or card.suit is not other.suit or self.game.beats(card, other):
            yield self.gained(Event.KEEPS_BAIT, is_caught_by_other, other)
        yield from self.about_a_singleton()
        leads, otherwise = (self.takes_now(e).mean() for e in (self.good, self.bad))
        gets_lead = bool(self.table) and leads - otherwise >= MOSTLY
        for suit in Suit if gets_lead else (card.suit,):
            event = Event.GETS_THE_LEAD if gets_lead else Event.DECLARER_STUCK_IN_SUIT
            yield self.gained(event, self._stuck_in(suit), suit=suit)
        if (
            not self.table
            and other.suit is not card.suit
            and self._declarer_ducks(self.bad).mean() >= MOSTLY
        ):
            yield self.gained(Event.FREES_THE_DECLARER, self._stuck_in(other.suit), suit=other.suit)
        yield from self.maxims()
