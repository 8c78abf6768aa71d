"""What sets two leads apart in a game with trumps."""

from collections.abc import Iterator

import numpy as np

from ...rules import DECK, Card, Game, Position
from ..contrast import Verdict
from ..endings import Endings
from ..events import Event
from ..learned.masks import Array
from .high_cards import fates
from .lead_aims import LONG_SUIT, RISKY, LeadAims
from .reading import MOSTLY, POINTS, Candidate, Happens

_DECISIVE = 0.15


class Leading(LeadAims):
    def differences(self) -> Iterator[Candidate]:
        high_cards = list(fates(self))
        yield from self._about_partners_void()
        yield from self._about_their_last_trump()
        yield from self.about_the_goal()
        yield from self._about_cashing_out()
        yield from self._about_the_only_loser()
        yield from self._about_the_declarers_void()
        yield from self._about_forcing()
        if self.meets_a_void(self.card) and self.share_a_suit:
            yield from self.about_saving_points()
        yield from (each for each in high_cards if each.card is self.other)
        yield from self._about_a_long_suit()
        yield from self.about_a_singleton()
        yield from (each for each in high_cards if each.event is Event.UNGUARDED)
        yield from self.about_a_guard()
        yield from self._about_partners_points()
        yield from (each for each in high_cards if each.likelier.mean() >= MOSTLY)
        yield from self._about_a_top_trump()
        yield from self._about_keeping_the_lead()
        yield from high_cards
        yield from self._about_drawing_trumps()
        yield from self._about_being_trumped()
        if self.share_a_suit:
            yield from self.about_saving_points()
        is_a_sacrifice = (~self.is_ours(self.good)).mean() >= MOSTLY
        if is_a_sacrifice and self.is_top(self.other) and self.settles(self.other):
            yield from self._about_losing_early()
        # Next to cashing an ace or a ten, what is kept is only the last resort.
        if self.card.points < max(10, self.other.points):
            yield from self.about_keeping()
        if is_a_sacrifice:
            yield from self._about_setting_up()
            yield from self._about_losing_early()
            yield from self.about_keeping_for_more()
        if self.partner is not None and self.card.points < 10:
            yield from self.about_saving_a_trump()
        yield from self.about_the_next_lead()

    def maxims(self) -> Iterator[Candidate]:
        yield from self.about_schneider()
        if self.draws_trumps and self.partner is None:
            yield from self._about_their_last_trump()
            yield from self._about_a_top_trump()

    def alike_in_kind(self) -> Iterator[Candidate]:
        cards = self.card, self.other
        if self.is_trump[list(cards)].any() or any(map(self.may_be_trumped, cards)):
            return
        if all(map(self.is_top, cards)):
            yield self.always(Event.BOTH_HIGH)
        elif not any(self.is_top(each) or each.points >= 10 for each in cards):
            yield self.always(Event.BOTH_CHEAP)

    def _about_partners_void(self) -> Iterator[Candidate]:
        card, partner = self.card, self.partner
        if partner is None or self.is_trump[card] or self.share_a_suit:
            return
        if self.is_void(partner, card) and not self.is_void(partner, self.other):
            yield self.gained(Event.PARTNER_IS_VOID, self.trumped_by(partner), suit=card.suit)

    def _about_the_declarers_void(self) -> Iterator[Candidate]:
        declarer, other = self.deal.declarer, self.other
        assert declarer is not None

        def is_free(e: Endings) -> Array:
            return np.asarray(self.discards(e, declarer) | self.trumped_by(declarer)(e))

        if self.meets_a_void(other) and not self.meets_a_void(self.card):
            yield self.avoided(Event.INTO_A_VOID, is_free, suit=other.suit)

    def _about_cashing_out(self) -> Iterator[Candidate]:
        lacking = self.needed_to_win - self.points_so_far()[0]

        def cashes_out(e: Endings) -> Array:
            in_a_row = (e.takers[:, self.now :] == self.me).cumprod(axis=1)
            points = (POINTS[e.tricks[:, self.now :]].sum(axis=2) * in_a_row).sum(axis=1)
            return np.asarray((points >= lacking) & e.wins)

        decides = self.is_undecided and self.verdict is Verdict.WINS_MORE
        if decides and not self.draws_trumps and cashes_out(self.good).mean() >= MOSTLY:
            yield self.gained(Event.CASHES_OUT, cashes_out)

    def _about_the_only_loser(self) -> Iterator[Candidate]:
        good, card = self.good, self.card
        is_given_up = ~self.is_ours(good) & self.ours(good)[:, self.now + 1 :].all(axis=1)
        is_dearer = self.worth_with(self.bad, card).mean() > self.worth_now(good).mean() + 1
        losers = {c for c in self.view.hand if not (self.is_top(c) or self.is_trump[c])}
        is_loser = self.partner is None and losers == {card}
        if is_loser and is_dearer and not self.share_a_suit:
            yield self.as_a_rule(Event.ONLY_LOSER, is_given_up & ~self.gets(self.bad, card))

    def _about_a_long_suit(self) -> Iterator[Candidate]:
        card, other, suit = self.card, self.other, self.game.suit_of(self.card)
        length, others = len(self.held_with(card)), len(self.held_with(other))
        if suit is None or length < max(LONG_SUIT, others + 1) or not self.is_unopened(card):
            return

        def tricks_in_it(e: Endings) -> Array:
            taken = (e.takers == self.me) & (self.suits[e.best] == self.suits[card])
            return np.asarray(taken[:, self.now :].sum(axis=1))

        good, bad = tricks_in_it(self.good), tricks_in_it(self.bad)
        if self.partner is not None and card.points < 10:
            forces = self.trumped_by(self.deal.declarer)
            yield self.gained(Event.LONG_SUIT_FORCES, forces, suit=suit)
        event = Event.LONG_SUIT_FIRST if self._keeps_an_entry else Event.LONG_SUIT
        if self.is_top(card):
            event = Event.LONG_SUIT_FROM_THE_TOP
        if self.partner is None or self.game is Game.GRAND:  # or the declarer just trumps it
            yield Candidate(event, good > bad, bad > good, suit=suit)

    @property
    def _keeps_an_entry(self) -> bool:
        takes = self.takes(self.other)(self.good)
        return bool(self.is_trump[self.other] and takes.mean() >= MOSTLY)

    def _their_trumps(self) -> Array:
        """After the better card, for this trick and each later one: whether they play a trump."""
        theirs = [self.is_trump[self.good.card_of(seat)] for seat in self.opponents]
        return np.asarray(np.any(theirs, axis=0)[:, self.now :])

    @property
    def _is_top_trump(self) -> bool:
        """And the other card is not."""
        other_too = self.is_trump[self.other] and self.is_top(self.other)
        return bool(self.is_trump[self.card] and self.is_top(self.card) and not other_too)

    def _about_their_last_trump(self) -> Iterator[Candidate]:
        if self._is_top_trump:
            played = self._their_trumps()
            yield self.as_a_rule(Event.DRAWS_LAST_TRUMP, played[:, 0] & ~played[:, 1:].any(axis=1))

    def _about_a_top_trump(self) -> Iterator[Candidate]:
        if self._is_top_trump:
            yield self.as_a_rule(Event.DRAWS_SAFELY, self._their_trumps()[:, 0])

    def _about_drawing_trumps(self) -> Iterator[Candidate]:
        now, card, by_them = self.now, self.card, self.trumped_by_them
        is_higher = np.array([self.game.beats(each, card) for each in DECK])

        def trump_a_fat_trick(e: Endings) -> Array:
            is_fat = POINTS[e.tricks[:, now:]].sum(axis=2) >= 10
            return np.asarray((by_them(e) & is_fat).any(axis=1))

        def costs_a_high_one(e: Endings) -> Array:
            return np.asarray(is_higher[e.best[:, now]] & ~self.is_ours(e))

        if not self.is_trump[card] or not (self.partner is None or self.is_trump[self.other]):
            return
        if self.draws_trumps:
            yield self.avoided(Event.DRAWS_TRUMPS, lambda e: np.asarray(by_them(e).any(axis=1)))
            yield self.avoided(Event.DRAWS_TRUMPS, trump_a_fat_trick)
        if not self.game.beats(card, self.other):
            yield self.as_a_rule(Event.DRAWS_CHEAPLY, costs_a_high_one(self.good))
            return
        for high in sorted(set(self.above(self.other)).difference(self.above(card))):
            if high.points >= 10 and self.is_trump[high]:
                yield self.avoided(Event.LETS_THEM_SCORE, self._scores_now(high), high)
        if card.points < 10:
            yield self.gained(Event.FORCES_HIGH_TRUMP, costs_a_high_one)

    def _scores_now(self, card: Card) -> Happens:
        """For the other side."""
        return lambda e: (e.best[:, self.now] == card) & ~self.is_ours(e)

    def _about_being_trumped(self) -> Iterator[Candidate]:
        card, other, declarer = self.card, self.other, self.deal.declarer
        assert declarer is not None

        def loses_a_fat_trick(e: Endings) -> Array:
            return np.asarray(self.trumped_by_them(e)[:, 0] & (self.worth_now(e) >= 10))

        if not self.share_a_suit:
            event = Event.TRUMPED_NOW if other.points >= 10 else Event.TRICK_TRUMPED
            if not self.may_be_trumped(card) or card.points < 10:
                yield self.avoided(event, loses_a_fat_trick, other)
            if self.partner is not None and other not in self.deal.cannot_hold(declarer):
                if card.points < 10 and not self.meets_a_void(card):
                    yield from self._about_a_likely_ruff(declarer)
                yield self.gained(Event.PARTNER_TRUMPS, self.trumped_by(self.partner))

    def _about_a_likely_ruff(self, declarer: Position) -> Iterator[Candidate]:
        if self.trumped_by(declarer)(self.good).mean() >= 0.5:
            yield self.gained(Event.FORCES_TRUMP, self.trumped_by(declarer))

    def _about_forcing(self) -> Iterator[Candidate]:
        """The declarer runs a high card through their trumps, and keeps a way back in."""
        card, other = self.card, self.other
        is_trumped = self.trumped_by_them(self.good)[:, 0].mean()
        is_an_entry = self.is_trump[other] or (self.is_top(other) and card.points < 10)
        is_forcing = self.is_top(card) and is_trumped >= (0 if self.is_trump[other] else RISKY)
        is_elsewhere = not self.share_a_suit and not self.is_trump[card]
        if self.partner is None and is_forcing and is_trumped and is_an_entry and is_elsewhere:
            yield self.as_a_rule(Event.FORCES_AND_KEEPS, self.takes(other)(self.good))

    def _about_partners_points(self) -> Iterator[Candidate]:
        card, partner = self.card, self.partner
        is_sure = self.is_top(card) and self.settles(card)
        if partner is not None and is_sure and self.is_void(partner, card):
            yield self.as_a_rule(
                Event.PARTNER_CAN_ADD, self.worth_now(self.good) >= card.points + 10
            )

    def _about_keeping_the_lead(self) -> Iterator[Candidate]:
        good, bad, now = self.good, self.bad, self.now
        if not self.is_top(self.card) or self.may_be_trumped(self.card):
            return
        holds = self.takes_now(good) & ~self.is_ours(bad)
        if good.wins.mean() - bad.wins.mean() > _DECISIVE:
            yield self.as_a_rule(Event.KEEPS_THE_LEAD, holds)
        # A card that loses whenever it is played does not explain the order.
        is_avoidable = self.takes(self.other)(good).mean() > RISKY
        if (
            is_avoidable
            and not self.is_top(self.other)
            and self.is_trump[self.card] >= self.is_trump[self.other]
        ):
            event = Event.WINNERS_FIRST if self.settles(self.card) else Event.RUNS_INTO
            yield self.as_a_rule(event, holds & ~self.ruffs(bad)[:, now])

    def _about_setting_up(self) -> Iterator[Candidate]:
        card = self.card
        if not self.is_top(card) and not self.share_a_suit:
            for kept in self.held_with(card):
                if kept is not card and len(self.above(kept)) == 1:
                    yield self.gained(Event.SETS_UP, self.takes(kept), kept)

    def _about_losing_early(self) -> Iterator[Candidate]:
        card = self.card
        if not self.is_top(card) and not self.share_a_suit:
            is_dearer = self.worth_with(self.bad, card) > self.worth_now(self.good)
            yield self.as_a_rule(Event.LOSES_EARLY, is_dearer & ~self.gets(self.bad, card))
