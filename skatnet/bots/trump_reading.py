"""What sets two cards apart in a suit game or a Grand.

First comes what decides the game at once, then the fate of an ace or a ten, then trumping, and
then the rest.
"""

from collections.abc import Iterator

import numpy as np

from ..rules import DECK, Card, Rank, card_points
from ..rules.scoring import TOTAL_POINTS, TRICKS, WINNING_POINTS
from .contrast import Event, Verdict
from .endings import Endings
from .learned.masks import Array
from .readings import MOSTLY, POINTS, Candidate, Happens, Reading
from .spitze import card_at_stake

_HIGH = [card for card in DECK if card.points >= 10]


class WithTrumps(Reading):
    def differences(self) -> Iterator[Candidate]:
        yield from self._about_spitze()
        yield from self._about_the_goal()
        yield from self._about_aces_and_tens()
        yield from self._about_trumping()
        yield from self._about_this_trick()
        yield from self._about_later_tricks()

    def remote_differences(self) -> Iterator[Candidate]:
        for card in self._changing_sides():
            if card in self.view.hand:
                yield from self._own_fate(card)
            else:
                yield from self._others_fate(card, is_remote=True)

    def likenesses(self) -> Iterator[Candidate]:
        we_lack, they_lack = self._lacking()
        if self.card.points < self.other.points:
            yield self.either_way(Event.CHEAPER_FIRST, self.neither(self.gets))
        yield self.either_way(
            Event.ALL_OURS, lambda e: np.asarray(self.ours(e)[:, self.now :].all(axis=1))
        )
        yield self.either_way(Event.BOTH_TAKE_TRICKS, self.both(self.takes_a_trick))
        if we_lack <= 0 and self.good.wins.all():
            yield self.as_a_rule(Event.ALREADY_WON, self.good.wins)
        if they_lack <= 0 and not self.good.wins.any():
            yield self.as_a_rule(Event.ALREADY_LOST, ~self.good.wins)
        yield self.either_way(Event.ALL_THEIRS, self.gets_no_more)
        if not card_points((self.card, self.other)):
            yield self.either_way(Event.BOTH_BLANK, self.neither(self.takes_a_trick))
        else:
            yield self.either_way(Event.BOTH_LOST, self.neither(self.gets))
            yield self.either_way(Event.BOTH_COME_HOME, self.both(self.gets))

    def _lacking(self) -> tuple[int, int]:
        """The card points that we and they still need, by what this seat can count."""
        deal = self.deal
        assert deal.declarer is not None
        declarers = deal.points_won_by(deal.declarer) + card_points(self.view.buried)
        defenders = sum(map(deal.points_won_by, deal.defenders))
        lacking = WINNING_POINTS - declarers, TOTAL_POINTS - WINNING_POINTS + 1 - defenders
        return lacking if self.partner is None else lacking[::-1]

    @property
    def _draws_trumps(self) -> bool:
        return bool(not self.table and self.is_trump[self.card] and not self.is_trump[self.other])

    def _ruffs(self, e: Endings) -> Array:
        """For each trick, whether a trump took it though none was led."""
        ruffs: Array = self.is_trump[e.best] & ~self.is_trump[e.tricks[:, :, 0]]
        return ruffs

    def _about_spitze(self) -> Iterator[Candidate]:
        if (last := card_at_stake(self.view)) is None:
            return
        if self.partner is None:
            event = Event.KEEPS_SPITZE if self.other is last else Event.SPITZE_HOLDS
            yield self.gained(event, lambda e: e.best[:, -1] == last, last)
        else:
            yield self.gained(Event.SPITZE_FAILS, lambda e: e.best[:, -1] != last, last)

    def _about_the_goal(self) -> Iterator[Candidate]:
        we_lack, they_lack = self._lacking()
        if min(we_lack, they_lack) <= 0 or self.verdict is not Verdict.WINS_MORE:
            return

        def wins(e: Endings) -> Array:
            return np.asarray(self.ours(e)[:, self.now] & (self.worth_now(e) >= we_lack) & e.wins)

        def loses(e: Endings) -> Array:
            return np.asarray(~self.ours(e)[:, self.now] & (self.worth_now(e) >= they_lack))

        yield self.gained(Event.WINS_NOW, wins)
        yield self.avoided(Event.LOSES_NOW, loses)

    def _changing_sides(self) -> list[Card]:
        """The aces and tens that our side gets more often, the likeliest and nearest first."""
        gone = self.deal.played.difference(self.table)
        shifts = {
            card: self.gets(self.good, card).mean() - self.gets(self.bad, card).mean()
            for card in _HIGH
            if card not in gone
        }
        nearness = dict.fromkeys((self.card, self.other), 0.1) | dict.fromkeys(self.table, 0.15)
        # One that is only traded for another is no reason.
        gained = [card for card, shift in shifts.items() if 0 < shift <= 2 * sum(shifts.values())]
        return sorted(gained, key=lambda card: -shifts[card] - nearness.get(card, 0))

    def _about_aces_and_tens(self) -> Iterator[Candidate]:
        in_play = {self.suits[card] for card in (self.card, self.other, *self.table[:1])}
        for card in self._changing_sides():
            if self._draws_trumps and card not in self.view.hand and not self.is_trump[card]:
                continue
            fates = self._own_fate(card) if card in self.view.hand else self._others_fate(card)
            for fate in fates:
                is_direct = fate.event in (Event.CATCHES_NOW, Event.PARTNER_SMEARS)
                is_exposed = fate.event is Event.TRUMPED and self.is_trump[self.card]
                if is_direct or is_exposed or card in self.table or self.suits[card] in in_play:
                    yield fate

    def _own_fate(self, card: Card) -> Iterator[Candidate]:
        good, bad = self.good, self.bad
        saved = self.gets(good, card) & ~self.gets(bad, card)

        def mostly(fits: Array) -> bool:
            return bool(fits[saved].mean() >= MOSTLY)

        follows = bad.at(self.suits[bad.tricks[:, :, 0]], card) == self.suits[card]
        guards = self.view.hand & self.game.followers(card) - {card}
        is_lost_as_it_lies = card is self.other and self.is_beaten(card)
        event = Event.LOST
        if card is self.card and self.table and mostly(good.takers[:, self.now] == self.partner):
            event = Event.SMEARED
        elif card is self.card:
            event = Event.BROUGHT_HOME
        elif mostly(follows & (bad.at(self._ruffs(bad), card) == 1)) and not is_lost_as_it_lies:
            event = Event.TRUMPED
        elif card is self.other:
            event = Event.GIVEN_AWAY
        elif guards == {self.other} and card.rank is Rank.TEN and mostly(follows):
            event = Event.UNGUARDED
        yield self.avoided(event, lambda e: ~self.gets(e, card), card)

    def _others_fate(self, card: Card, *, is_remote: bool = False) -> Iterator[Candidate]:
        is_theirs = np.isin(self.good.owner[:, card], self.opponents)
        is_partners = self.good.owner[:, card] == self.partner
        won = self.gets(self.good, card) & ~self.gets(self.bad, card)

        def falls_now(e: Endings) -> Array:
            return np.asarray(e.fell_in[:, card] == self.now)

        if card not in self.table and falls_now(self.bad)[won].mean() >= MOSTLY:
            yield self.avoided(
                Event.THEY_CASH, lambda e: is_theirs & falls_now(e) & ~self.gets(e, card), card
            )
        elif event := self._way_to_catch(card, won) or (Event.CATCHES if is_remote else None):
            yield self.gained(event, lambda e: is_theirs & self.gets(e, card), card)
        if card not in self.table and falls_now(self.good)[won].mean() >= MOSTLY:
            yield self.gained(
                Event.PARTNER_SMEARS,
                lambda e: is_partners & falls_now(e) & self.gets(e, card),
                card,
            )
        yield self.avoided(Event.PARTNER_LOSES, lambda e: is_partners & ~self.gets(e, card), card)

    def _way_to_catch(self, card: Card, won: Array) -> Event | None:
        """None if it is only a side effect of following or of a discard."""
        if card in self.table:
            is_ruff = self.is_trump[self.card] and not self.is_trump[self.table[0]]
            return Event.TRUMPS_NOW if is_ruff else Event.CATCHES_NOW
        if (self.good.at(self.good.best, card) == self.other)[won].mean() >= MOSTLY:
            return Event.KEPT_CATCHES
        if card.rank is Rank.TEN and self.other is Card.of(card.suit, Rank.ACE):
            return Event.HELD_OVER
        return None if self.table else Event.CATCHES

    def _about_trumping(self) -> Iterator[Candidate]:
        now, card, other, declarer = self.now, self.card, self.other, self.deal.declarer
        assert declarer is not None

        def by_them(e: Endings) -> Array:
            theirs: Array = (self._ruffs(e) & ~self.ours(e))[:, now:]
            return theirs

        def trump_a_fat_trick(e: Endings) -> Array:
            is_fat = POINTS[e.tricks[:, now:]].sum(axis=2) >= 10
            return np.asarray((by_them(e) & is_fat).any(axis=1))

        def by(seat: int | None) -> Happens:
            return lambda e: (self._ruffs(e) & (e.takers == seat))[:, now]

        if self._draws_trumps:
            yield self.as_a_rule(Event.DRAWS_LAST_TRUMP, self._draws_last_trump())
            yield self.avoided(Event.DRAWS_TRUMPS, lambda e: np.asarray(by_them(e).any(axis=1)))
            yield self.avoided(Event.DRAWS_TRUMPS, trump_a_fat_trick)
        if not self.table and self.is_trump[card]:

            def costs_a_high_one(e: Endings) -> Array:
                is_higher = np.array([self.game.beats(each, card) for each in DECK])
                return np.asarray(is_higher[e.best[:, now]] & ~self.ours(e)[:, now])

            if self.game.beats(card, other):
                yield self.gained(Event.FORCES_HIGH_TRUMP, costs_a_high_one)
            else:
                yield self.either_way(Event.DRAWS_CHEAPLY, costs_a_high_one)
        if self._draws_trumps:
            holds = self.good.takers[:, now] == self.me
            yield self.as_a_rule(Event.DRAWS_SAFELY, holds & self._their_trumps()[:, 0])
        if len(self.table) == 1 and self.is_trump[other] and not self.is_trump[self.table[0]]:
            yield self.avoided(Event.OVERTRUMPED, lambda e: by_them(e)[:, 0], other)
        if not self.table:
            yield self.gained(Event.PARTNER_TRUMPS, by(self.partner))
            yield self.avoided(Event.TRICK_TRUMPED, lambda e: by_them(e)[:, 0])
        if self.table and self.is_trump[other] and not self.is_trump[card] and card.points < 10:
            is_loser = ~self.gets(self.bad, card) & ~self.gets(self.good, card)
            yield self.as_a_rule(Event.SHEDS_LOSER, is_loser & self.takes(other)(self.good), card)
        suit = self.game.suit_of(card)
        if suit is not None and self.view.hand & self.game.followers(card) == {card}:

            def trumps_it(e: Endings) -> Array:
                is_led = self.suits[e.tricks[:, :, 0]] == self.suits[card]
                ruffs = self._ruffs(e) & is_led & (e.takers == self.me)
                return np.asarray(ruffs[:, now + 1 :].any(axis=1))

            yield self.gained(Event.TRUMPS_LATER, trumps_it, suit=suit)
        if self.partner is not None and not self.table:
            yield self.gained(Event.FORCES_TRUMP, by(declarer))
        if self.partner is not None and len(self.table) < 2:
            yield self.avoided(Event.DECLARER_DISCARDS, lambda e: self.discards(e, declarer))

    def _their_trumps(self) -> Array:
        """After the better card, for this trick and each later one: whether they play a trump."""
        theirs = [self.is_trump[self.good.card_of(seat)] for seat in self.opponents]
        return np.asarray(np.any(theirs, axis=0)[:, self.now :])

    def _draws_last_trump(self) -> Array:
        played, holds = self._their_trumps(), self.good.takers[:, self.now] == self.me
        return np.asarray(holds & played[:, 0] & ~played[:, 1:].any(axis=1))

    def _about_this_trick(self) -> Iterator[Candidate]:
        now, card, other, good = self.now, self.card, self.other, self.good
        ours, otherwise_ours = self.ours(good)[:, now], self.ours(self.bad)[:, now]
        partners = good.takers[:, now] == self.partner
        if ours.mean() >= 0.5:
            yield self.avoided(Event.TAKES_TRICK, lambda e: ~self.ours(e)[:, now])
        if self.table and card.points < other.points:
            is_lost = ~ours & ~otherwise_ours
            if self.is_beaten(card) and not self.is_trump[list(self.table)].any():
                is_trumped = is_lost & self._ruffs(good)[:, now]
                yield self.as_a_rule(Event.TRUMPED_ANYWAY, is_trumped, other)
            yield self.as_a_rule(Event.SAVES_POINTS, is_lost, other)
        if self.table and card.points <= other.points and not self.is_beaten(other):
            yield self.as_a_rule(Event.PARTNER_HAS_IT, partners, other)
        if self.table and card.points > other.points and card.rank is not Rank.JACK:
            yield self.as_a_rule(Event.ADDS_FOR_PARTNER, partners & otherwise_ours, card)
            yield self.as_a_rule(Event.ADDS_POINTS, ours & otherwise_ours, card)

    def _about_later_tricks(self) -> Iterator[Candidate]:
        now, card, other, good, declarer = (
            self.now,
            self.card,
            self.other,
            self.good,
            self.deal.declarer,
        )
        assert declarer is not None
        is_lost = ~self.ours(good)[:, now]
        sacrifices = not self.table and is_lost.mean() >= MOSTLY
        for kept in self.game.sort(self.view.hand - {card}):
            is_strong = self.is_trump[kept] or kept.points > 0
            if is_strong and kept is other and not self.is_outranked:
                yield self.gained(Event.KEPT, self.takes(other), other)
            elif is_strong and self.suits[kept] == self.suits[other] != self.suits[card]:
                yield self.gained(Event.TAKES_LATER, self.takes(kept), kept)
            elif sacrifices and self.suits[kept] == self.suits[card] != self.suits[other]:
                yield self.gained(Event.SETS_UP, self.takes(kept), kept)
        if self.table and self.game.beats(other, card):
            yield self.as_a_rule(Event.IS_ENOUGH, good.takers[:, now] == self.me, other)
        before = declarer.next(2)
        if now < TRICKS - 1 and self.partner is not None and (self.table or before is not self.me):
            is_placed = (good.takers[:, now] == before) & (self.bad.takers[:, now] != before)
            yield self.as_a_rule(Event.DECLARER_IN_THE_MIDDLE, is_placed)
        if self.is_trump[other] and not self.is_trump[card]:
            yield self.as_a_rule(Event.KEEPS_TRUMP, self.takes(other)(good), other)
        if not self.table and other.rank is Rank.ACE and card.points < 10:
            yield self.as_a_rule(Event.KEEPS_ENTRY, self.takes(other)(good), other)
        later = good.at(POINTS[good.tricks].sum(axis=2), other)
        takes_more = self.takes(other)(good) & (later > self.worth_now(self.bad))
        if not self.is_outranked:
            yield self.as_a_rule(Event.KEPT_FOR_MORE, takes_more, other)
        gone = self.deal.played.difference(self.table) | self.view.buried
        if self.game.sort(set(self.game.trumps) - gone)[:1] == [other]:
            yield self.as_a_rule(Event.KEEPS_TOP_TRUMP, self.takes(other)(good), other)
        if not self.table and card.points < other.points:
            yield self.as_a_rule(Event.SAVES_POINTS, is_lost & ~self.ours(self.bad)[:, now], other)
        if not self.table and card.points < 10:
            yield self.as_a_rule(Event.LOSES_EARLY, is_lost & ~self.gets(self.bad, card), card)
