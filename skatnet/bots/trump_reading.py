"""What sets two cards apart in a suit game or a Grand.

First comes what decides the game at once, then the shape of the hand and the fate of an ace or a
ten, then trumping, and then the rest.
"""

from collections.abc import Iterator

import numpy as np

from ..rules import DECK, Rank, card_points
from ..rules.scoring import TOTAL_POINTS, TRICKS, WINNING_POINTS
from .aims import LONG_SUIT, aims_of
from .contrast import Aims, Event, Verdict
from .endings import Endings
from .high_cards import fates
from .learned.masks import Array
from .readings import MOSTLY, POINTS, Candidate, Happens, Reading
from .spitze import card_at_stake

_DECISIVE = 0.3


class WithTrumps(Reading):
    def differences(self) -> Iterator[Candidate]:
        high_cards = list(fates(self))
        at_stake = [each for each in high_cards if each.card in (self.other, *self.table)]
        yield from self._about_spitze()
        yield from self._about_the_goal()
        if self.draws_trumps:
            yield self.as_a_rule(Event.DRAWS_LAST_TRUMP, self._draws_last_trump())
        yield from at_stake
        if not self.table:
            yield from self._about_the_suit_led()
            yield from self._about_a_singleton()
        yield from (each for each in high_cards if each.event is Event.UNGUARDED)
        yield from self._about_a_guard()
        yield from high_cards
        yield from self._about_trumping()
        yield from self._about_this_trick()
        yield from self._about_later_tricks()
        if self._is_worth_keeping:
            yield self.gained(Event.KEPT, self.takes(self.other), self.other)

    def aims(self) -> Aims | None:
        return aims_of(self)

    def maxims(self) -> Iterator[Candidate]:
        now, card, other, good = self.now, self.card, self.other, self.good
        ours, otherwise_ours = self.ours(good)[:, now], self.ours(self.bad)[:, now]
        if self.draws_trumps and self.partner is None:
            yield self.as_a_rule(Event.DRAWS_LAST_TRUMP, self._draws_last_trump())
            yield self.as_a_rule(Event.DRAWS_SAFELY, ours & self._their_trumps()[:, 0])
        # Between two suits, a single point is no reason unless it decides games.
        is_telling = abs(card.points - other.points) > 1 or self.suits[card] == self.suits[other]
        is_telling = is_telling or self.verdict is Verdict.WINS_MORE
        if self.table and is_telling and card.points < other.points and other.rank is not Rank.JACK:
            is_lost = ~ours & ~otherwise_ours
            if self.is_beaten(card) and not self.is_trump[list(self.table)].any():
                is_trumped = is_lost & self.ruffs(good)[:, now]
                yield self.as_a_rule(Event.TRUMPED_ANYWAY, is_trumped, other)
            yield self.as_a_rule(Event.SAVES_POINTS, is_lost, other)
        if self.table and card.points > other.points and is_telling and not self._has_a_jack:
            partners = good.takers[:, now] == self.partner
            event = Event.ADDS_FOR_PARTNER if partners.mean() > 0.95 else Event.ADDS_IN_HOPE
            yield self.as_a_rule(event, partners & otherwise_ours, card)
            if card.points - other.points > 1 and not self.is_beaten(other):
                yield self.as_a_rule(Event.ADDS_POINTS, ours & otherwise_ours, card)
        if self.is_beaten(card) and card.points > other.points + 1 and not self._has_a_jack:
            hope = good.takers[:, now] == self.partner
            yield Candidate(Event.ADDS_IN_HOPE, hope, np.zeros_like(hope))

    def likenesses(self) -> Iterator[Candidate]:
        we_lack, they_lack = self._lacking()
        yield self.either_way(
            Event.ALL_OURS, lambda e: np.asarray(self.ours(e)[:, self.now :].all(axis=1))
        )
        yield self.either_way(Event.BOTH_TAKE_TRICKS, self.both(self.takes_a_trick))
        if self.table and min(self.card.points, self.other.points) >= 10:
            yield self.either_way(Event.BOTH_SMEAR, lambda e: e.takers[:, self.now] == self.partner)
        if we_lack <= 0 and self.good.wins.all():
            yield self.as_a_rule(Event.ALREADY_WON, self.good.wins)
        if they_lack <= 0 and not self.good.wins.any():
            yield self.as_a_rule(Event.ALREADY_LOST, ~self.good.wins)
        yield self.either_way(Event.ALL_THEIRS, self.gets_no_more)
        if self.table and not card_points((self.card, self.other)):
            yield self.either_way(Event.BOTH_BLANK, self.neither(self.takes_a_trick))
        elif card_points((self.card, self.other)):
            yield self.either_way(Event.BOTH_LOST, self.neither(self.gets))
            yield self.either_way(Event.BOTH_COME_HOME, self.both(self.gets))
        yield self.either_way(Event.WON_ANYWAY, lambda e: e.wins)
        yield self.either_way(Event.LOST_ANYWAY, lambda e: ~e.wins)

    def _lacking(self) -> tuple[int, int]:
        """The card points that we and they still need, by what this seat can count."""
        deal = self.deal
        assert deal.declarer is not None
        declarers = deal.points_won_by(deal.declarer) + card_points(self.view.buried)
        defenders = sum(map(deal.points_won_by, deal.defenders))
        lacking = WINNING_POINTS - declarers, TOTAL_POINTS - WINNING_POINTS + 1 - defenders
        return lacking if self.partner is None else lacking[::-1]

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

        def cashes_out(e: Endings) -> Array:
            in_a_row = (e.takers[:, self.now :] == self.me).cumprod(axis=1)
            points = (POINTS[e.tricks[:, self.now :]].sum(axis=2) * in_a_row).sum(axis=1)
            return np.asarray((points >= we_lack) & e.wins)

        if not self.table and not self.draws_trumps and cashes_out(self.good).mean() >= MOSTLY:
            yield self.gained(Event.CASHES_OUT, cashes_out)

    def _about_the_suit_led(self) -> Iterator[Candidate]:
        suit, hand, declarer = self.game.suit_of(self.card), self.view.hand, self.deal.declarer
        length, others = (len(hand & self.game.followers(c)) for c in (self.card, self.other))
        if self.table or suit is None or length < max(LONG_SUIT, others + 1):
            return

        def tricks_in_it(e: Endings) -> Array:
            taken = (e.takers == self.me) & (self.suits[e.best] == self.suits[self.card])
            return np.asarray(taken[:, self.now :].sum(axis=1))

        good, bad = tricks_in_it(self.good), tricks_in_it(self.bad)
        if self.partner is not None and self.card.points < 10:
            yield self.gained(Event.LONG_SUIT_FORCES, self._trumped_by(declarer), suit=suit)
        keeps_entry = (
            self.is_trump[self.other] and self.takes(self.other)(self.good).mean() >= MOSTLY
        )
        event = Event.LONG_SUIT_FIRST if keeps_entry else Event.LONG_SUIT
        if self.is_top(self.card):
            event = Event.LONG_SUIT_FROM_THE_TOP
        yield Candidate(event, good > bad, bad > good, suit=suit)

    def _about_a_singleton(self) -> Iterator[Candidate]:
        card, suit = self.card, self.game.suit_of(self.card)

        def trumps_it(e: Endings) -> Array:
            is_led = self.suits[e.tricks[:, :, 0]] == self.suits[card]
            ruffs = self.ruffs(e) & is_led & (e.takers == self.me)
            return np.asarray(ruffs[:, self.now + 1 :].any(axis=1))

        lengths = [len(self.view.hand & self.game.followers(each)) for each in (card, self.other)]
        if suit is not None and lengths[0] == 1 and (lengths[1] > 1 or self.is_trump[self.other]):
            yield self.gained(Event.TRUMPS_LATER, trumps_it, suit=suit)

    def _about_a_guard(self) -> Iterator[Candidate]:
        """A king with one small card beside it outlives the ace, and alone it would not."""
        other, game = self.other, self.game
        suit = game.sort(self.view.hand & game.followers(other))
        above = [c for c in game.followers(other) - self.deal.played if game.beats(c, suit[0])]
        is_threatened = np.isin(self.good.owner[:, above], self.opponents).any(axis=1).mean() > 0.5
        is_needed = other is not suit[0] and is_threatened and len(suit) - 1 <= len(above)
        if is_needed and suit[0].points and not self.is_trump[other] and self.card not in suit:
            yield self.gained(Event.GUARDS, self.takes(suit[0]), suit[0])

    def _trumped_by(self, seat: int | None) -> Happens:
        return lambda e: (self.ruffs(e) & (e.takers == seat))[:, self.now]

    def _about_trumping(self) -> Iterator[Candidate]:
        now, card, other, declarer = self.now, self.card, self.other, self.deal.declarer
        assert declarer is not None

        def by_them(e: Endings) -> Array:
            theirs: Array = (self.ruffs(e) & ~self.ours(e))[:, now:]
            return theirs

        def trump_a_fat_trick(e: Endings) -> Array:
            is_fat = POINTS[e.tricks[:, now:]].sum(axis=2) >= 10
            return np.asarray((by_them(e) & is_fat).any(axis=1))

        if self.draws_trumps:
            yield self.avoided(Event.DRAWS_TRUMPS, lambda e: np.asarray(by_them(e).any(axis=1)))
            yield self.avoided(Event.DRAWS_TRUMPS, trump_a_fat_trick)
        if not self.table and self.is_trump[card]:

            def costs_a_high_one(e: Endings) -> Array:
                is_higher = np.array([self.game.beats(each, card) for each in DECK])
                return np.asarray(is_higher[e.best[:, now]] & ~self.ours(e)[:, now])

            if not self.game.beats(card, other):
                yield self.as_a_rule(Event.DRAWS_CHEAPLY, costs_a_high_one(self.good))
            elif card.points < 10:
                yield self.gained(Event.FORCES_HIGH_TRUMP, costs_a_high_one)
        if self.draws_trumps:
            holds = self.good.takers[:, now] == self.me
            yield self.as_a_rule(Event.DRAWS_SAFELY, holds & self._their_trumps()[:, 0])
        if len(self.table) == 1 and self.is_trump[other] and not self.is_trump[self.table[0]]:
            yield self.avoided(Event.OVERTRUMPED, lambda e: by_them(e)[:, 0], other)
        if not self.table and self.suits[card] != self.suits[other]:
            yield self.avoided(
                Event.TRICK_TRUMPED, lambda e: by_them(e)[:, 0] & (self.worth_now(e) >= 10)
            )
            if (
                self.partner is not None
                and card.points < 10
                and other not in self.deal.cannot_hold(declarer)
            ):
                yield self.gained(Event.FORCES_TRUMP, self._trumped_by(declarer))
                yield self.gained(Event.PARTNER_TRUMPS, self._trumped_by(self.partner))
        if len(self.table) == 1 and self.is_beaten(other) and not self.is_beaten(card):
            yield self.gained(Event.FORCES_TRUMP, lambda e: by_them(e)[:, 0])
        if self.table and self.is_trump[other] and not self.is_trump[card] and card.points < 10:
            # A third card of a suit becomes high once the other two have gone.
            is_short = len(self.view.hand & self.game.followers(card)) <= 2
            is_loser = ~self.gets(self.bad, card) & ~self.gets(self.good, card) & is_short
            yield self.as_a_rule(Event.SHEDS_LOSER, is_loser & self.takes(other)(self.good), card)
        yield from self._about_a_singleton()
        if self.partner is not None and len(self.table) < 2:
            yield self.avoided(Event.DECLARER_DISCARDS, lambda e: self.discards(e, declarer))

    def _their_trumps(self) -> Array:
        """After the better card, for this trick and each later one: whether they play a trump."""
        theirs = [self.is_trump[self.good.card_of(seat)] for seat in self.opponents]
        return np.asarray(np.any(theirs, axis=0)[:, self.now :])

    def _draws_last_trump(self) -> Array:
        played, holds = self._their_trumps(), self.good.takers[:, self.now] == self.me
        return np.asarray(holds & played[:, 0] & ~played[:, 1:].any(axis=1))

    @property
    def _is_worth_keeping(self) -> bool:
        is_of_its_suit = self.suits[self.card] == self.suits[self.other]
        is_strong = bool(self.is_trump[self.other] or self.other.points)
        return is_strong and (self._other_is_stronger or not is_of_its_suit)

    @property
    def _other_is_stronger(self) -> bool:
        """It beats a card that is still out, which the first card does not."""
        beats, rivals = self.game.beats, self.unseen_in_its_suit(self.other)
        return any(beats(each, self.card) and beats(self.other, each) for each in rivals)

    @property
    def _has_a_jack(self) -> bool:
        """Nobody plays or keeps one for its two points."""
        return Rank.JACK in (self.card.rank, self.other.rank)

    def _about_this_trick(self) -> Iterator[Candidate]:
        now, card, other, good = self.now, self.card, self.other, self.good
        if self.table and self.ours(good)[:, now].mean() >= 0.5:
            is_bait = self.is_beaten(card) and other.points > card.points
            yield self.avoided(
                Event.TEMPTS if is_bait else Event.TAKES_TRICK, lambda e: ~self.ours(e)[:, now]
            )
        if not self.table and good.wins.mean() - self.bad.wins.mean() > _DECISIVE:
            yield self.as_a_rule(
                Event.KEEPS_THE_LEAD, self.ours(good)[:, now] & ~self.ours(self.bad)[:, now]
            )
        # Next to cashing or smearing an ace or a ten, what is kept is only the last resort.
        if self._is_worth_keeping and card.points < max(10, other.points):
            yield self.gained(Event.KEPT, self.takes(other), other)
        yield from self.maxims()
        # If partner is still to play, that would be a reason to put a high card in.
        is_spare = other.points < 10 or len(self.table) == 2
        if self.table and is_spare and card.points <= other.points and not self.is_beaten(other):
            yield self.as_a_rule(Event.PARTNER_HAS_IT, good.takers[:, now] == self.partner, other)

    def _about_later_tricks(self) -> Iterator[Candidate]:
        now, card, other, good = self.now, self.card, self.other, self.good
        declarer = self.deal.declarer
        assert declarer is not None
        sacrifices = not self.table and (~self.ours(good)[:, now]).mean() >= MOSTLY
        for kept in self.game.sort(self.view.hand - {card, other}):
            if sacrifices and self.suits[kept] == self.suits[card] != self.suits[other]:
                yield self.gained(Event.SETS_UP, self.takes(kept), kept)
        if self.table and self.game.beats(other, card) and self._other_is_stronger:
            yield self.as_a_rule(Event.IS_ENOUGH, good.takers[:, now] == self.me, other)
        before = declarer.next(2)
        if now < TRICKS - 1 and self.partner is not None and (self.table or before is not self.me):
            is_placed = (good.takers[:, now] == before) & (self.bad.takers[:, now] != before)
            yield self.as_a_rule(Event.DECLARER_IN_THE_MIDDLE, is_placed)
        if sacrifices and card.points < 10:
            is_dearer = self.worth_with(self.bad, card) > self.worth_now(good)
            yield self.as_a_rule(Event.LOSES_EARLY, is_dearer & ~self.gets(self.bad, card))
        later = self.worth_with(good, other)
        takes_more = self.takes(other)(good) & (later > self.worth_now(self.bad))
        if self._is_worth_keeping and (self.table or sacrifices):
            yield self.as_a_rule(Event.KEPT_FOR_MORE, takes_more, other)
        if not self.table and (self.partner is None or card.points >= 10):
            return  # such a lead is not chosen in order to save a trump
        if self.is_trump[other] and not self.is_trump[card]:
            yield self.as_a_rule(Event.KEEPS_TRUMP, self.takes(other)(good), other)
        gone = self.deal.played.difference(self.table) | self.view.buried
        if self.game.sort(set(self.game.trumps) - gone)[:1] == [other]:
            yield self.as_a_rule(Event.KEEPS_TOP_TRUMP, self.takes(other)(good), other)
        if self.table and not self.is_trump[other] and self.suits[other] != self.suits[card]:
            for kept in self.game.sort(self.view.hand & self.game.followers(other) - {other}):
                yield self.gained(Event.TAKES_LATER, self.takes(kept), kept, kept.suit)
