"""What sets two cards apart that follow a lead in a game with trumps, and what each is for."""

from collections.abc import Iterator

import numpy as np

from ...rules import Card, Position, card_points
from ..endings import Endings
from ..events import Aim, Event
from ..learned.masks import Array
from .high_cards import fates
from .reading import MOSTLY, Candidate
from .with_trumps import CERTAINLY, POSSIBLY, SURELY, WithTrumps

_WORTH_TAKING = 7
"""Card points."""


class Following(WithTrumps):
    def differences(self) -> Iterator[Candidate]:
        high_cards = list(fates(self))
        yield from self.about_the_goal()
        yield from (each for each in high_cards if each.card in (self.other, *self.table))
        yield from (each for each in high_cards if each.event is Event.UNGUARDED)
        yield from self.about_a_guard()
        yield from high_cards
        yield from self._about_trumping()
        yield from self._about_taking()
        yield from self._about_a_spare_card()
        if self.is_beaten(self.other) and not self._keeps_a_winner:
            yield from self.about_saving_points()
        # Next to smearing an ace or a ten, what is kept is only the last resort.
        if self.card.points < max(10, self.other.points):
            yield from self.about_keeping()
        yield from self.about_saving_points()
        yield from self._about_adding_points()
        yield from self._about_what_is_enough()
        yield from self.about_keeping_for_more()
        yield from self.about_saving_a_trump()
        yield from self.about_the_next_lead()
        yield from self.about_keeping()

    def maxims(self) -> Iterator[Candidate]:
        yield from self.about_winning_now()
        yield from self.about_schneider()
        yield from self.about_saving_points()
        yield from self._about_adding_points()
        if self.is_trump[self.other] or (self._is_before_partner and self.is_top(self.other)):
            yield from self._about_what_is_enough()

    def alike_in_this_trick(self) -> Iterator[Candidate]:
        if min(self.card.points, self.other.points) >= 10:
            yield self.either_way(Event.BOTH_SMEAR, self._partner_takes)
        if not self.is_beaten(self.card) and not self.is_beaten(self.other):
            yield self.either_way(Event.EITHER_WINS, self.is_ours)

    def alike_in_kind(self) -> Iterator[Candidate]:
        card, other = self.card, self.other
        if self.is_beaten(card) and self.is_beaten(other) and abs(card.points - other.points) <= 1:
            yield self.always(Event.COUNT_ALIKE)

    @property
    def _holder(self) -> Position:
        """Of the trick so far."""
        return self.deal.trick.leader.next(self.game.best(self.table))

    @property
    def _is_before_partner(self) -> bool:
        return len(self.table) == 1 and not self.later_opponents

    def _partner_takes(self, e: Endings) -> Array:
        return np.asarray(e.takers[:, self.now] == self.partner)

    def _about_trumping(self) -> Iterator[Candidate]:
        card, other, declarer = self.card, self.other, self.deal.declarer
        assert declarer is not None

        def by_them(e: Endings) -> Array:
            return self.trumped_by_them(e)[:, 0]

        is_exposed = self.is_ruff(other) and self.later_opponents and not self.is_beaten(other)
        if is_exposed and not (self._ruffs_now and self.game.beats(other, card)):
            yield self.avoided(Event.OVERTRUMPED, by_them, other)
        is_theirs = self._holder in self.opponents
        if is_theirs and self.is_beaten(other) > self.is_beaten(card) and self.is_top(card):
            yield self.gained(Event.WINS_OR_FORCES, by_them)
        if self.is_trump[other] and not self.is_trump[card] and card.points < 10:
            is_loser = self.is_loser(card) & self.takes(other)(self.good)
            yield self.as_a_rule(Event.SHEDS_LOSER, is_loser, card)
        yield from self.about_a_singleton()
        if self.partner is not None and len(self.table) == 1:
            yield self.avoided(Event.DECLARER_DISCARDS, lambda e: self.discards(e, declarer))

    def _about_taking(self) -> Iterator[Candidate]:
        has_a_part = not self.is_beaten(self.card) or self.card.points != self.other.points
        if has_a_part and self.is_ours(self.good).mean() >= 0.5:
            fattest = max(self.table, key=lambda each: each.points)
            yield self.avoided(self._why_take(), lambda e: ~self.is_ours(e), fattest)

    def _why_take(self) -> Event:
        card, other, on_the_table = self.card, self.other, card_points(self.table)
        if self.is_beaten(card) or self.game.beats(other, card):
            return Event.TEMPTS if other.points > card.points else Event.ADDS_IN_HOPE
        if not self.is_beaten(other):
            return Event.SHUTS_OUT
        if card.points >= 10 and not self.is_top(card) and on_the_table < 10:
            return Event.TAKES_WHILE_IT_CAN
        rest = self.view.hand - {card}
        if all(map(self.is_top, rest)) and self.gets_the_rest(self.good).mean() >= SURELY:
            return Event.TAKES_THE_REST
        if self._ruffs_now and any(each.points >= 10 for each in self.table):
            return Event.TRUMPS_NOW
        if on_the_table + card.points >= _WORTH_TAKING:
            return Event.TAKES_TRICK
        if len(self.table) == 2:
            return Event.WINS_LEAD
        return Event.BEFORE_THEY_SMEAR if self.later_opponents else Event.TAKES_FOR_PARTNER

    @property
    def _ruffs_now(self) -> bool:
        return self.is_ruff(self.card) and not self.is_beaten(self.card)

    def _about_a_spare_card(self) -> Iterator[Candidate]:
        """Of two that could be smeared, it is the one beside another top card."""

        def has_a_stand_in(card: Card) -> bool:
            return any(map(self.is_top, set(self.held_with(card)) - {card}))

        card, other = self.card, self.other
        are_smears = min(card.points, other.points) >= 10 and self.is_beaten(card)
        if are_smears and has_a_stand_in(card) and not has_a_stand_in(other):
            yield self.as_a_rule(Event.IS_SPARE, self._partner_takes(self.good))

    @property
    def _keeps_a_winner(self) -> bool:
        """Then its points are the lesser matter."""
        wins = self.takes(self.other)(self.good).mean() >= MOSTLY
        is_elsewhere = bool(wins and not self.share_a_suit)
        return is_elsewhere or self._throws_a_loser(self.card)

    def _throws_a_loser(self, card: Card) -> bool:
        """The declarer's last of a suit, where it could only lose a trick."""
        is_discard = not self.is_trump[card] and self.suits[card] != self.suits[self.table[0]]
        is_bare = self.held_with(card) == [card] and not self.is_top(card)
        return bool(self.partner is None and is_discard and is_bare and card.points < 10)

    def _about_adding_points(self) -> Iterator[Candidate]:
        card, other, good, bad = self.card, self.other, self.good, self.bad
        in_any_order = self.gets(bad, card) & self.gets(good, other)
        is_pointless = other.points and in_any_order.mean() > CERTAINLY
        if card.points <= other.points or is_pointless:
            return
        partners, otherwise_ours = self._partner_takes(good), self.is_ours(bad)
        is_endangered = self.is_trump[card] and card.points >= 10 and not self.is_top(card)
        if is_endangered and not self.is_beaten(card):
            yield self.as_a_rule(Event.TAKES_WHILE_IT_CAN, self.is_ours(good))
        if self.has_a_jack:
            return
        if (self._ruffs_now and not self.is_trump[other]) or not self.points_matter:
            return
        if partners.mean() > CERTAINLY:
            yield self.as_a_rule(Event.ADDS_FOR_PARTNER, partners & otherwise_ours, card)
        elif self.is_beaten(card) and partners.mean() > POSSIBLY:
            yield Candidate(Event.ADDS_IN_HOPE, partners, np.zeros_like(partners))
        elif not self.is_beaten(card) and not self.may_be_trumped(card):
            yield self.as_a_rule(Event.ADDS_POINTS, self.is_ours(good) & otherwise_ours, card)

    def _about_what_is_enough(self) -> Iterator[Candidate]:
        card, other, good = self.card, self.other, self.good
        # If partner is still to play, that would be a reason to put a high card in.
        is_spare = other.points < 10 or len(self.table) == 2 or self._partner_has_led_high
        if is_spare and card.points <= other.points and not self.is_beaten(other):
            yield self.as_a_rule(Event.PARTNER_HAS_IT, self._partner_takes(good), other)
        if self.game.beats(other, card) and self.other_is_stronger and not self.is_beaten(card):
            yield self.as_a_rule(Event.IS_ENOUGH, self.is_ours(good), other)

    @property
    def _partner_has_led_high(self) -> bool:
        return self.deal.trick.leader is self.partner and self.is_top(self.table[0])

    def purpose_of(self, card: Card, endings: Endings) -> Aim | None:
        rival = self.other if card is self.card else self.card
        if not self.is_beaten(card) and (aim := self._of_going_higher(card, rival, endings)):
            return aim
        ours, has_points = self.is_ours(endings).mean(), card.points > 2
        if has_points and ours > 0 and card.points > rival.points + 1:
            return Aim.SMEARS if ours >= SURELY else Aim.GAMBLES
        if self.is_ruff(card):
            return None
        if self._throws_a_loser(card):
            return Aim.THROWS_A_LOSER
        if self.clears_its_suit(card):
            return Aim.CLEARS_ITS_SUIT
        if has_points:
            return Aim.GOES_ANYWAY if self.is_loser(card).mean() >= 0.5 else None
        if self._lets_it_go(card, rival):
            return Aim.MAKES_THEM_LEAD if len(self.table) == 2 else Aim.LETS_IT_GO
        return None if card.points else Aim.OFFERS_NOTHING

    def purpose(self) -> Aim | None:
        lets_it_go = self._lets_it_go(self.card, self.other)
        return super().purpose() or (Aim.LETS_IT_GO if lets_it_go else None)

    def _lets_it_go(self, card: Card, rival: Card) -> bool:
        """A cheap trick, which the rival would take."""
        is_cheap = card_points([*self.table, card]) <= _WORTH_TAKING
        endings = self.good if card is self.card else self.bad
        is_lost = self.is_ours(endings).mean() < POSSIBLY
        return is_cheap and bool(is_lost) and self.is_beaten(card) > self.is_beaten(rival)

    def _of_going_higher(self, card: Card, rival: Card, endings: Endings) -> Aim | None:
        if self._is_before_partner and self.is_beaten(rival):
            return Aim.INVITES_POINTS
        if self.takes_now(endings).mean() < SURELY:
            if card.points >= 10 and not self._is_before_partner:
                return Aim.STAKES_ITS_POINTS
            is_a_try = card.points or self.is_trump[card] or self.is_beaten(rival)
            return Aim.TRIES_TO_TAKE if is_a_try and self.later_opponents else None
        if self._holder is self.partner and not self.later_opponents:
            is_in_front = self.me.next() is self.deal.declarer
            return Aim.OVERTAKES_FOR_THE_SEAT if is_in_front else Aim.OVERTAKES
        return Aim.SUFFICES if self.game.beats(rival, card) else Aim.TAKES

    def drawback_of(self, card: Card, endings: Endings) -> Aim | None:
        if self.is_ruff(card):
            return Aim.TRUMPS
        if self.is_trump[card]:
            is_wasted = self.is_beaten(card) and self.game.beats(card, self.card)
            return Aim.WASTES_A_TRUMP if is_wasted and self.other_is_stronger else None
        if not self.is_beaten(card) and card.points >= 10:
            if self.is_top(card) and not self.later_opponents and card_points(self.table) < 10:
                return Aim.CAN_WAIT
            is_risky = self.trumped_by_them(endings)[:, 0].mean() >= 1 - CERTAINLY
            return Aim.RISKS_A_RUFF if is_risky else None
        if (drawback := self.drawback_as_a_guard(card)) or card.points <= self.card.points + 1:
            return drawback
        if self.is_ours(endings).mean() < POSSIBLY:
            return Aim.GIVES_POINTS
        return Aim.RISKS_POINTS if self.later_opponents and not self.settles(card) else None
