"""What sets two leads apart in a game with trumps, and what each sets out to do."""

from collections.abc import Iterator

import numpy as np

from ..rules import DECK, Card, Game, Rank
from .contrast import Aim, Event, Verdict
from .endings import Endings
from .high_cards import fates
from .learned.masks import Array
from .readings import MOSTLY, POINTS, Candidate, Happens
from .trump_reading import POSSIBLY, WithTrumps

_LONG_SUIT = 4
_DECISIVE, _RISKY = 0.15, 0.35


class Leading(WithTrumps):
    def differences(self) -> Iterator[Candidate]:
        high_cards = list(fates(self))
        yield from self._about_partners_void()
        yield from self._about_their_last_trump()
        yield from self.about_the_goal()
        yield from self._about_cashing_out()
        yield from self._about_the_only_loser()
        yield from self._about_the_declarers_void()
        yield from self._about_forcing()
        if self._meets_a_void(self.card) and self.suits[self.card] == self.suits[self.other]:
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
        if self.suits[self.card] == self.suits[self.other]:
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
        if partner is None or self.is_trump[card] or self.suits[card] == self.suits[self.other]:
            return
        if self.is_void(partner, card) and not self.is_void(partner, self.other):
            yield self.gained(Event.PARTNER_IS_VOID, self.trumped_by(partner), suit=card.suit)

    def _meets_a_void(self, card: Card) -> bool:
        """As a defender's lead."""
        return self.partner is not None and self.may_be_trumped(card)

    def _about_the_declarers_void(self) -> Iterator[Candidate]:
        declarer, other = self.deal.declarer, self.other
        assert declarer is not None

        def is_free(e: Endings) -> Array:
            return np.asarray(self.discards(e, declarer) | self.trumped_by(declarer)(e))

        if self._meets_a_void(other) and not self._meets_a_void(self.card):
            yield self.avoided(Event.INTO_A_VOID, is_free, suit=other.suit)

    def _is_unopened(self, card: Card) -> bool:
        return not any(trick.cards[0] in self.game.followers(card) for trick in self.deal.tricks)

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
        if is_loser and is_dearer and self.suits[card] != self.suits[self.other]:
            yield self.as_a_rule(Event.ONLY_LOSER, is_given_up & ~self.gets(self.bad, card))

    def _about_a_long_suit(self) -> Iterator[Candidate]:
        card, other, suit = self.card, self.other, self.game.suit_of(self.card)
        length, others = len(self.held_with(card)), len(self.held_with(other))
        if suit is None or length < max(_LONG_SUIT, others + 1) or not self._is_unopened(card):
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
            return np.asarray(is_higher[e.best[:, now]] & ~self.ours(e)[:, now])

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

        if self.suits[card] != self.suits[other]:
            event = Event.TRUMPED_NOW if other.points >= 10 else Event.TRICK_TRUMPED
            if not self.may_be_trumped(card) or card.points < 10:
                yield self.avoided(event, loses_a_fat_trick, other)
            if self.partner is not None and other not in self.deal.cannot_hold(declarer):
                if card.points < 10 and not self._meets_a_void(card):
                    forces = self.gained(Event.FORCES_TRUMP, self.trumped_by(declarer))
                    yield from [forces] if forces.likelier.mean() >= 0.5 else []
                yield self.gained(Event.PARTNER_TRUMPS, self.trumped_by(self.partner))

    def _about_forcing(self) -> Iterator[Candidate]:
        """The declarer runs a high card through their trumps, and keeps a way back in."""
        card, other = self.card, self.other
        is_trumped = self.trumped_by_them(self.good)[:, 0].mean()
        is_an_entry = self.is_trump[other] or (self.is_top(other) and card.points < 10)
        is_forcing = self.is_top(card) and is_trumped >= (0 if self.is_trump[other] else _RISKY)
        is_elsewhere = self.suits[card] != self.suits[other] and not self.is_trump[card]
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
        holds = (good.takers[:, now] == self.me) & ~self.ours(bad)[:, now]
        if good.wins.mean() - bad.wins.mean() > _DECISIVE:
            yield self.as_a_rule(Event.KEEPS_THE_LEAD, holds)
        # A card that loses whenever it is played does not explain the order.
        is_avoidable = self.takes(self.other)(good).mean() > _RISKY
        if (
            is_avoidable
            and not self.is_top(self.other)
            and self.is_trump[self.card] >= self.is_trump[self.other]
        ):
            event = Event.WINNERS_FIRST if self.settles(self.card) else Event.RUNS_INTO
            yield self.as_a_rule(event, holds & ~self.ruffs(bad)[:, now])

    def _about_setting_up(self) -> Iterator[Candidate]:
        card = self.card
        if not self.is_top(card) and self.suits[card] != self.suits[self.other]:
            for kept in self.held_with(card):
                if kept is not card and len(self.above(kept)) == 1:
                    yield self.gained(Event.SETS_UP, self.takes(kept), kept)

    def _about_losing_early(self) -> Iterator[Candidate]:
        card = self.card
        if not self.is_top(card) and self.suits[card] != self.suits[self.other]:
            is_dearer = self.worth_with(self.bad, card) > self.worth_now(self.good)
            yield self.as_a_rule(Event.LOSES_EARLY, is_dearer & ~self.gets(self.bad, card))

    def purpose_of(self, card: Card, endings: Endings) -> Aim | None:
        if self.is_trump[card] and self.unseen_in_its_suit(card):
            draws = self.partner is None or self.is_top(card)
            if draws or card.points < 10:
                return Aim.DRAWS_TRUMPS if draws else Aim.GETS_OFF_LEAD
            return Aim.GOES_ANYWAY if self.is_loser(card).mean() >= 0.5 else None
        if self.is_trump[card]:
            return None
        if self.is_top(card) and self.settles(card):
            return Aim.SURE_TRICK
        if self._meets_a_void(card):
            return Aim.FORCES_THE_DECLARER
        trumped = self.trumped_by_them(endings)[:, 0].mean()
        if trumped >= 1 - POSSIBLY and card.points < 10:
            return Aim.FORCES_A_TRUMP
        if self.is_top(card):
            return self._of_a_top_card(card, trumped)
        if (endings.takers[:, self.now] == self.partner).mean() >= MOSTLY:
            return Aim.PUTS_PARTNER_IN
        return self._of_a_suit_with_a_ten(card, endings) or self._of_a_small_card(card)

    def _of_a_top_card(self, card: Card, trumped: float) -> Aim:
        if trumped >= _RISKY or self.may_be_trumped(card):
            return Aim.SCORES_OR_FORCES
        is_strong = card.rank is Rank.ACE and sum(map(self.is_top, self.held_with(card))) > 1
        return Aim.RUNS_FROM_THE_TOP if is_strong else Aim.CASHES

    def _of_a_suit_with_a_ten(self, card: Card, endings: Endings) -> Aim | None:
        held, unseen = self.held_with(card), self.unseen_in_its_suit(card)
        ace, ten, king = (Card.of(card.suit, rank) for rank in (Rank.ACE, Rank.TEN, Rank.KING))
        if ace not in unseen or ten not in held:
            return None
        if card is not ten:
            is_backed = self.above(card) == [ace] or (king in held and self.partner is None)
            can_score = self.takes(ten)(endings).mean() >= _RISKY and len(self.view.hand) > 2
            return Aim.DRIVES_OUT_THE_ACE if is_backed and can_score else None
        if self.partner is not None:
            partner_has_it = (endings.owner[:, ace] == self.partner).mean() >= POSSIBLY
            return Aim.GAMBLES_ON_THE_ACE if partner_has_it else None
        return Aim.SETS_UP_THE_KING if king in held else None

    def _of_a_small_card(self, card: Card) -> Aim | None:
        held = self.held_with(card)
        if held[0].rank is Rank.ACE and held[0] in (self.card, self.other):
            return Aim.UNDERLEADS_THE_ACE
        if self.clears_its_suit(card):
            return Aim.CLEARS_ITS_SUIT
        led = (t.cards[0] for t in self.deal.tricks if t.leader is self.partner)
        is_wanted = self.partner is not None and not self.is_void(self.partner, card)
        if is_wanted and self.game.followers(card).intersection(led):
            return Aim.RETURNS_THE_SUIT
        if (
            len(held) >= _LONG_SUIT
            and self._is_unopened(card)
            and not self._meets_a_void(self.other)
        ):
            return Aim.OPENS_THE_LONG_SUIT
        if card.points >= 10:
            return None
        if self.partner is None and self.is_loser(card).mean() >= MOSTLY:
            return Aim.GOES_ANYWAY
        is_cheaper = card.points < max(self.card.points, self.other.points)
        return (Aim.OFFERS_LITTLE if is_cheaper else None) if card.points else Aim.OFFERS_NOTHING

    def drawback_of(self, card: Card, endings: Endings) -> Aim | None:
        if self.is_trump[card]:
            return self._of_a_trump(card)
        if self.is_top(card):
            is_risky = self.trumped_by_them(endings)[:, 0].mean() >= POSSIBLY
            return Aim.RISKS_A_RUFF if is_risky and card.points >= 10 else None
        if card.rank is Rank.TEN and not self.may_be_trumped(card):
            return Aim.RISKS_THE_TEN
        if self.held_with(card)[0].rank is Rank.ACE and not self.may_be_trumped(card):
            return Aim.AWAY_FROM_THE_ACE
        if self._of_a_suit_with_a_ten(card, endings) is Aim.DRIVES_OUT_THE_ACE:
            return None
        at_risk = 0 if self.is_top(self.card) else self.card.points
        is_lost = card.points > at_risk + 1 and self.ours(endings)[:, self.now].mean() < 0.5
        return self.drawback_as_a_guard(card) or (Aim.OFFERS_POINTS if is_lost else None)

    def _of_a_trump(self, card: Card) -> Aim | None:
        if not self.unseen_in_its_suit(card):
            return Aim.SPENDS_A_TRUMP
        if self.partner is None:
            return None
        return Aim.WINS_ANY_TIME if self.is_top(card) else Aim.HELPS_TO_DRAW
