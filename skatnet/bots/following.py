"""What sets two cards apart that follow a lead in a game with trumps, and what each is for."""

from collections.abc import Iterator

import numpy as np

from ..rules import Card, Rank, card_points
from .contrast import Aim, Event, Verdict
from .endings import Endings
from .high_cards import fates
from .learned.masks import Array
from .readings import MOSTLY, Candidate
from .trump_reading import POSSIBLY, SURELY, WithTrumps

_WORTH_TAKING = 7
"""Card points."""
_CERTAINLY = 0.95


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
        if self.is_beaten(self.other):
            yield from self._about_saving_points()
        # Next to smearing an ace or a ten, what is kept is only the last resort.
        if self.card.points < max(10, self.other.points):
            yield from self.about_keeping()
        yield from self._about_saving_points()
        yield from self._about_adding_points()
        yield from self._about_what_is_enough()
        yield from self.about_keeping_for_more()
        yield from self.about_saving_a_trump()
        yield from self.about_the_next_lead()
        yield from self._about_the_others_suit()
        yield from self.about_keeping()

    def maxims(self) -> Iterator[Candidate]:
        yield from self.about_schneider()
        yield from self._about_saving_points()
        yield from self._about_adding_points()
        if self.is_trump[self.other] and self.card.points >= self.other.points - 4:
            yield from self._about_what_is_enough()

    def alike_in_this_trick(self) -> Iterator[Candidate]:
        if min(self.card.points, self.other.points) >= 10:
            yield self.either_way(Event.BOTH_SMEAR, self._partner_takes)
        if not self.is_beaten(self.card) and not self.is_beaten(self.other):
            yield self.either_way(Event.EITHER_WINS, self._is_ours)

    def _is_ours(self, e: Endings) -> Array:
        return self.ours(e)[:, self.now]

    def _partner_takes(self, e: Endings) -> Array:
        return np.asarray(e.takers[:, self.now] == self.partner)

    def _about_trumping(self) -> Iterator[Candidate]:
        card, other, declarer = self.card, self.other, self.deal.declarer
        assert declarer is not None

        def by_them(e: Endings) -> Array:
            return self.trumped_by_them(e)[:, 0]

        if len(self.table) == 1 and self.is_trump[other] and not self.is_trump[self.table[0]]:
            yield self.avoided(Event.OVERTRUMPED, by_them, other)
        if len(self.table) == 1 and self.is_beaten(other) and not self.is_beaten(card):
            yield self.gained(Event.FORCES_TRUMP, by_them)
        if self.is_trump[other] and not self.is_trump[card] and card.points < 10:
            is_loser = self._is_loser(card) & self.takes(other)(self.good)
            yield self.as_a_rule(Event.SHEDS_LOSER, is_loser, card)
        yield from self.about_a_singleton()
        if self.partner is not None and len(self.table) == 1:
            yield self.avoided(Event.DECLARER_DISCARDS, lambda e: self.discards(e, declarer))

    def _is_loser(self, card: Card) -> Array:
        """A third card of a suit is none: it becomes high once the other two have gone."""
        is_short = len(self.held_with(card)) <= 2
        return np.asarray(~self.gets(self.bad, card) & ~self.gets(self.good, card) & is_short)

    def _about_taking(self) -> Iterator[Candidate]:
        if self._is_ours(self.good).mean() >= 0.5:
            yield self.avoided(self._why_take(), lambda e: ~self._is_ours(e))

    def _why_take(self) -> Event:
        card, on_the_table = self.card, card_points(self.table)
        if self.is_beaten(card):
            return Event.TEMPTS if self.other.points > card.points else Event.TAKES_TRICK
        is_at_risk = card.points >= 10 or self.takes(card)(self.bad).mean() < MOSTLY
        if is_at_risk and not self.is_top(card) and on_the_table < 10:
            return Event.TAKES_WHILE_IT_CAN
        if on_the_table + card.points * (not self.is_trump[card]) >= _WORTH_TAKING:
            return Event.TAKES_TRICK
        added = self.worth_now(self.bad) - on_the_table - self.other.points
        is_smeared = added[~self._is_ours(self.bad)].sum() >= 4 * (~self._is_ours(self.bad)).sum()
        return Event.BEFORE_THEY_SMEAR if len(self.table) == 1 and is_smeared else Event.WINS_LEAD

    @property
    def _points_matter(self) -> bool:
        """Between two suits, a single point is no reason unless it decides games."""
        card, other = self.card, self.other
        is_much = abs(card.points - other.points) > 1 or self.suits[card] == self.suits[other]
        return bool(is_much) or self.verdict is Verdict.WINS_MORE

    def _about_saving_points(self) -> Iterator[Candidate]:
        card, other = self.card, self.other
        if not self._points_matter or card.points >= other.points or other.rank is Rank.JACK:
            return
        is_lost = ~self._is_ours(self.good) & ~self._is_ours(self.bad)
        if self.is_beaten(card) and not self.is_trump[list(self.table)].any():
            is_trumped = is_lost & self.ruffs(self.good)[:, self.now]
            yield self.as_a_rule(Event.TRUMPED_ANYWAY, is_trumped, other)
        yield self.as_a_rule(Event.SAVES_POINTS, is_lost, other)

    def _about_adding_points(self) -> Iterator[Candidate]:
        card, other, good, bad = self.card, self.other, self.good, self.bad
        in_any_order = self.gets(bad, card) & self.gets(good, other)
        is_pointless = other.points and in_any_order.mean() > _CERTAINLY
        if card.points <= other.points or self.has_a_jack or is_pointless:
            return
        partners, otherwise_ours = self._partner_takes(good), self._is_ours(bad)
        if self._points_matter:
            event = Event.ADDS_FOR_PARTNER if partners.mean() > _CERTAINLY else Event.ADDS_IN_HOPE
            yield self.as_a_rule(event, partners & otherwise_ours, card)
        if card.points > other.points + 1:
            yield self.as_a_rule(Event.ADDS_POINTS, self._is_ours(good) & otherwise_ours, card)
            if self.is_beaten(card):
                yield Candidate(Event.ADDS_IN_HOPE, partners, np.zeros_like(partners))

    def _about_what_is_enough(self) -> Iterator[Candidate]:
        card, other, good = self.card, self.other, self.good
        # If partner is still to play, that would be a reason to put a high card in.
        is_spare = other.points < 10 or len(self.table) == 2 or self._partner_has_led_high
        if is_spare and card.points <= other.points and not self.is_beaten(other):
            yield self.as_a_rule(Event.PARTNER_HAS_IT, self._partner_takes(good), other)
        if self.game.beats(other, card) and self.other_is_stronger:
            yield self.as_a_rule(Event.IS_ENOUGH, good.takers[:, self.now] == self.me, other)

    @property
    def _partner_has_led_high(self) -> bool:
        return self.deal.trick.leader is self.partner and self.is_top(self.table[0])

    def _about_the_others_suit(self) -> Iterator[Candidate]:
        other = self.other
        if not self.is_trump[other] and self.suits[other] != self.suits[self.card]:
            for kept in self.held_with(other):
                if kept is not other:
                    yield self.gained(Event.TAKES_LATER, self.takes(kept), kept, kept.suit)

    def purpose_of(self, card: Card, endings: Endings) -> Aim | None:
        ours, has_points = self._is_ours(endings).mean(), card.points > 2
        if not self.is_beaten(card):
            if (endings.takers[:, self.now] == self.me).mean() >= SURELY:
                return Aim.TAKES
            if card.points or self.is_top(card) or self.is_beaten(self.other):
                return Aim.STAKES_ITS_POINTS if card.points >= 10 else Aim.TRIES_TO_TAKE
        elif has_points and ours > 0:
            return Aim.SMEARS if ours >= SURELY else Aim.GAMBLES
        if self.is_trump[card] and not self.is_trump[self.table[0]]:
            return None if self.is_beaten(card) else Aim.TRIES_TO_TAKE
        if self.clears_its_suit(card):
            return Aim.CLEARS_ITS_SUIT
        if has_points:
            return Aim.GOES_ANYWAY if self._is_loser(card).mean() >= MOSTLY else None
        return None if card.points else Aim.OFFERS_NOTHING

    def drawback_of(self, card: Card, endings: Endings) -> Aim | None:
        if self.is_trump[card]:
            return None if self.is_trump[self.table[0]] else Aim.TRUMPS
        if not self.is_beaten(card) and card.points >= 10:
            is_risky = self.trumped_by_them(endings)[:, 0].mean() >= POSSIBLY / 2
            return Aim.RISKS_A_RUFF if is_risky else None
        is_lost = card.points > self.card.points and self._is_ours(endings).mean() < POSSIBLY
        return self.drawback_as_a_guard(card) or (Aim.GIVES_POINTS if is_lost else None)
