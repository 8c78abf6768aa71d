"""What sets two cards apart in a suit game or a Grand, whether they lead or follow.

leading.py and following.py each put these in order among their own events. First comes what
decides the game at once, then the fate of an ace or a ten, then trumping, and then the rest.
"""

from abc import abstractmethod
from collections.abc import Iterator

import numpy as np

from ...rules import Card, Game, Rank, card_points
from ...rules.scoring import SCHNEIDER_POINTS, TOTAL_POINTS, TRICKS, WINNING_POINTS
from ..contrast import Aims, Verdict
from ..endings import Endings
from ..events import Aim, Event
from ..learned.masks import Array
from ..spitze import card_at_stake
from .reading import MOSTLY, Candidate, Happens, Reading, is_clear

CERTAINLY, SURELY, POSSIBLY = 0.95, 0.9, 0.2
"""Shares of the deals."""
_DECIDED, _WORTH_TELLING = 0.1, 0.03
_KNOCK_ON = 3
"""A gain of more than so many times a card's extra points has another cause."""
_FEW_POINTS, _CARDS_IN_AN_ENDING = 4, 4
_WORTH_A_CLAUSE = {
    *(Aim.DRAWS_TRUMPS, Aim.GETS_OFF_LEAD, Aim.FORCES_THE_DECLARER, Aim.SCORES_OR_FORCES),
    *(Aim.SURE_TRICK, Aim.DRIVES_OUT_THE_ACE, Aim.SUFFICES, Aim.OVERTAKES, Aim.LETS_IT_GO),
    *(Aim.THROWS_A_LOSER, Aim.OVERTAKES_FOR_THE_SEAT, Aim.SMEARS),
}


class WithTrumps(Reading):
    @abstractmethod
    def purpose_of(self, card: Card, endings: Endings) -> Aim | None: ...

    @abstractmethod
    def drawback_of(self, card: Card, endings: Endings) -> Aim | None: ...

    def aims(self) -> Aims | None:
        own, other = (self.card, self.good), (self.other, self.bad)
        if (purpose := self.purpose_of(*own)) is None:
            return None
        own_drawback = self.drawback_of(*own)
        if own_drawback is not None and purpose is Aim.OFFERS_NOTHING:
            return None
        if (drawback := self.drawback_of(*other)) not in (None, own_drawback):
            return Aims(purpose, drawback)
        return None if self.purpose_of(*other) is purpose else Aims(purpose)

    def purpose(self) -> Aim | None:
        purpose = self.purpose_of(self.card, self.good)
        is_shared = purpose is self.purpose_of(self.other, self.bad)
        return purpose if purpose in _WORTH_A_CLAUSE and not is_shared else None

    def likenesses(self) -> Iterator[Candidate]:
        we_have, they_have = self.points_so_far()
        if self.good.wins.mean() >= 0.5 or self.gets_the_rest(self.good).all():
            yield self.either_way(Event.ALL_OURS, self.gets_the_rest)
        yield from self.alike_in_this_trick()
        are_winners = all(self.is_top(c) or self.is_trump[c] for c in (self.card, self.other))
        if are_winners:
            yield self.either_way(Event.BOTH_TAKE_TRICKS, self.both(self.takes_a_trick))
        if we_have >= self.needed_to_win and self.good.wins.all():
            yield self.as_a_rule(Event.ALREADY_WON, self.good.wins)
        is_cheaper = self.table and self.card.points < self.other.points
        event = Event.CHEAPER_GOES_FIRST if is_cheaper else Event.ALL_THEIRS
        yield self.either_way(event, self.gets_no_more)
        if self.table and not card_points((self.card, self.other)):
            if self.drawback_as_a_guard(self.other) is None:
                yield self.either_way(Event.BOTH_BLANK, self.neither(self.takes_a_trick))
        elif self.card.points and self.other.points:
            yield self.either_way(Event.BOTH_LOST, self.neither(self.gets))
            if are_winners or self.table:
                yield self.either_way(Event.BOTH_COME_HOME, self.both(self.gets))
        yield from self.about_neighbours()
        tricks = (self.ours(e).sum(axis=1) for e in (self.good, self.bad))
        is_same = np.equal(*tricks) & (abs(self.good.points - self.bad.points) <= _FEW_POINTS)
        is_open = self.table and not (self.settles(self.card) and self.settles(self.other))
        if len(self.view.hand) <= _CARDS_IN_AN_ENDING and self.is_close and not is_open:
            yield self.as_a_rule(Event.SAME_TRICKS, is_same)
        yield from self.alike_in_kind()
        if TOTAL_POINTS - they_have < self.needed_to_win and not self.good.wins.any():
            yield self.as_a_rule(Event.ALREADY_LOST, ~self.good.wins)
        yield self.either_way(Event.WON_ANYWAY, lambda e: e.wins)
        yield self.either_way(Event.LOST_ANYWAY, lambda e: ~e.wins)

    def alike_in_this_trick(self) -> Iterator[Candidate]:
        return iter(())

    def alike_in_kind(self) -> Iterator[Candidate]:
        return iter(())

    @property
    def needed_to_win(self) -> int:
        return WINNING_POINTS if self.partner is None else TOTAL_POINTS - WINNING_POINTS + 1

    def points_so_far(self) -> tuple[int, int]:
        """Ours and theirs, by what this seat can count."""
        deal = self.deal
        assert deal.declarer is not None
        declarers = deal.points_won_by(deal.declarer) + card_points(self.view.buried)
        points = declarers, sum(map(deal.points_won_by, deal.defenders))
        return points if self.partner is None else points[::-1]

    def gets_the_rest(self, e: Endings) -> Array:
        return np.asarray(self.ours(e)[:, self.now :].all(axis=1))

    def brings_us_to(self, points: int) -> Happens:
        """With this trick."""
        lacking = points - self.points_so_far()[0]
        return lambda e: self.is_ours(e) & (self.worth_now(e) >= lacking)

    def about_winning_now(self) -> Iterator[Candidate]:
        """Between equal cards, one does not put off a win."""
        wins = self.brings_us_to(self.needed_to_win)
        if self.is_undecided and wins(self.good).all() and not wins(self.bad).any():
            yield self.gained(Event.WINS_NOW, lambda e: wins(e) & e.wins)

    def about_the_goal(self) -> Iterator[Candidate]:
        if (last := card_at_stake(self.view)) is not None and self.partner is None:
            event = Event.KEEPS_SPITZE if self.other is last else Event.SPITZE_HOLDS
            yield self.gained(event, lambda e: e.best[:, -1] == last, last)
        elif last is not None:
            yield self.gained(Event.SPITZE_FAILS, lambda e: e.best[:, -1] != last, last)
        if self.is_undecided and self.verdict is Verdict.WINS_MORE:
            they_lack = TOTAL_POINTS - self.needed_to_win + 1 - self.points_so_far()[1]
            wins = self.brings_us_to(self.needed_to_win)
            won = self.gained(Event.WINS_NOW, lambda e: wins(e) & e.wins)
            lost = self.avoided(
                Event.LOSES_NOW, lambda e: ~self.is_ours(e) & (self.worth_now(e) >= they_lack)
            )
            if won.likelier.mean() >= 0.5 and not self.may_be_trumped(self.card):
                yield won
            # With an announcement or a high bid, the usual points are not enough.
            is_enough = self.good.wins[self.is_ours(self.good)].all()
            if is_enough and self._would_win(self.card) > self._would_win(self.other):
                yield self.always(Event.WINS_IF_IT_STANDS)
            if lost.likelier.mean() >= 0.5:
                yield lost
        yield from self.about_schneider()

    def _would_win(self, card: Card) -> bool:
        """If nobody trumps it."""
        points = self.points_so_far()[0] + card_points([*self.table, card])
        return self.is_top(card) and not self.is_beaten(card) and points >= self.needed_to_win

    @property
    def is_undecided(self) -> bool:
        we_have, they_have = self.points_so_far()
        return we_have < self.needed_to_win <= TOTAL_POINTS - they_have

    def about_schneider(self) -> Iterator[Candidate]:
        """It is what is left to play for once the winner is clear."""
        good, bad, we_have = self.good, self.bad, self.points_so_far()[0]
        if good.wins.mean() < _DECIDED:
            event, goal = Event.ESCAPES_NOW, SCHNEIDER_POINTS + 1
        elif bad.wins.mean() > 1 - _DECIDED:
            event, goal = Event.SCHNEIDER_NOW, TOTAL_POINTS - SCHNEIDER_POINTS
        else:
            return
        if we_have < goal and _is_likelier(good.points >= goal, bad.points >= goal):
            yield Candidate(event, self.brings_us_to(goal)(good), bad.points >= goal)
        has_a_trick = [np.asarray(self.ours(e).any(axis=1)) for e in (good, bad)]
        if self.now >= TRICKS // 2 and not self.are_neighbours and _is_likelier(*has_a_trick):
            yield self.gained(Event.AVOIDS_SCHWARZ, self.takes(self.other), self.other)

    def about_a_singleton(self) -> Iterator[Candidate]:
        card, suit = self.card, self.game.suit_of(self.card)

        def trumps_it(e: Endings) -> Array:
            is_led = self.suits[e.tricks[:, :, 0]] == self.suits[card]
            ruffs = self.ruffs(e) & is_led & (e.takers == self.me)
            return np.asarray(ruffs[:, self.now + 1 :].any(axis=1))

        is_alone = self.is_trump[self.other] or len(self.held_with(self.other)) > 1
        if self.clears_its_suit(card) and is_alone:
            yield self.gained(Event.TRUMPS_LATER, trumps_it, suit=suit)

    def clears_its_suit(self, card: Card) -> bool:
        """To some purpose: the top trump wins anyway, and a Grand's defender soon has none."""
        trumps = self.view.hand.intersection(self.game.trumps)
        can_trump = self.partner is None or (
            self.game is not Game.GRAND and not all(map(self.is_top, trumps))
        )
        is_last = not self.is_trump[card] and self.held_with(card) == [card]
        is_cheap = card.points < 10 and bool(self.unseen_in_its_suit(card))
        return bool(trumps) and can_trump and is_last and is_cheap

    def is_loser(self, card: Card) -> Array:
        """A third card of a suit is none: it becomes high once the other two have gone."""
        is_short = len(self.held_with(card)) <= 2
        return np.asarray(~self.gets(self.bad, card) & ~self.gets(self.good, card) & is_short)

    def guarded_by(self, card: Card) -> Card | None:
        """A king with one small card beside it outlives the ace, and alone it would not."""
        best, *guards = self.held_with(card)
        is_needed = card in guards and len(guards) <= len(self.above(best))
        return best if is_needed and best.points and not self.is_trump[card] else None

    def drawback_as_a_guard(self, card: Card) -> Aim | None:
        """Only where one guard is enough, and the first card leaves that suit alone."""
        best = self.guarded_by(card)
        if best is None or (card is self.other and self.share_a_suit):
            return None
        if best.rank is Rank.TEN:
            return Aim.BARES_THE_TEN
        is_needed = best.rank is Rank.KING and len(self.above(best)) == 1 and not card.points
        return Aim.GIVES_UP_A_GUARD if is_needed else None

    def about_a_guard(self) -> Iterator[Candidate]:
        best = self.guarded_by(self.other)
        if best is None or self.share_a_suit or self.guarded_by(self.card):
            return
        above = self.above(best)
        sets_it_up = not self.table and above == self.above(self.other)
        is_threatened = np.isin(self.good.owner[:, above], self.opponents).any(axis=1).mean() > 0.5
        if len(above) == 1 and is_threatened and not sets_it_up:
            yield self.gained(Event.GUARDS, self.takes(best), best)

    def trumped_by(self, seat: int | None) -> Happens:
        return lambda e: (self.ruffs(e) & (e.takers == seat))[:, self.now]

    def trumped_by_them(self, e: Endings) -> Array:
        """For this trick and each later one."""
        theirs: Array = (self.ruffs(e) & ~self.ours(e))[:, self.now :]
        return theirs

    @property
    def other_is_stronger(self) -> bool:
        """It beats a card that is still out, which the first card does not."""
        beats, rivals = self.game.beats, self.unseen_in_its_suit(self.other)
        return any(beats(each, self.card) and beats(self.other, each) for each in rivals)

    @property
    def is_worth_keeping(self) -> bool:
        guards = min(1, len(self.held_with(self.other)) - 1)
        is_high = self.other.points > 0 and len(self.above(self.other)) <= guards
        is_strong = bool(self.is_trump[self.other]) or is_high
        return is_strong and (self.other_is_stronger or not self.share_a_suit)

    @property
    def has_a_jack(self) -> bool:
        """Nobody plays or keeps one for its two points."""
        return Rank.JACK in (self.card.rank, self.other.rank)

    @property
    def points_matter(self) -> bool:
        """Not if far more is gained, nor a single point between suits unless it decides games."""
        card, other = self.card, self.other
        is_much = abs(card.points - other.points) > 1 or self.share_a_suit
        gain = (self.good.points - self.bad.points).mean()
        if gain > _KNOCK_ON * (abs(card.points - other.points) + 1):
            return False
        is_decisive = (
            self.verdict is Verdict.WINS_MORE and len(self.view.hand) < _CARDS_IN_AN_ENDING
        )
        return bool(is_much) or is_decisive

    def about_saving_points(self) -> Iterator[Candidate]:
        card, other = self.card, self.other
        if not self.points_matter or card.points >= other.points or other.rank is Rank.JACK:
            return
        if self.is_beaten(other) > self.is_beaten(card) or (self.has_a_jack and not self.table):
            return
        if (self.gets_no_more(self.good) & self.gets_no_more(self.bad)).mean() >= SURELY:
            return
        is_lost = ~self.is_ours(self.good) & ~self.is_ours(self.bad)
        has_a_trump = self.is_trump[[*self.table, card]].any()
        if (self.is_beaten(card) or not self.table) and not has_a_trump:
            is_trumped = is_lost & self.ruffs(self.good)[:, self.now]
            yield self.as_a_rule(Event.TRUMPED_ANYWAY, is_trumped, other)
        yield self.as_a_rule(self._way_of_saving_points(), is_lost, other)

    def _way_of_saving_points(self) -> Event:
        if self.drawback_as_a_guard(self.card) is Aim.BARES_THE_TEN and not self.share_a_suit:
            return Event.SAVES_BUT_BARES
        could_take = not all(map(self.is_beaten, self.deal.playable(self.view.hand)))
        is_let_go = could_take and self.is_beaten(self.other)
        return Event.LETS_GO_CHEAPLY if is_let_go else Event.SAVES_POINTS

    def about_keeping(self) -> Iterator[Candidate]:
        if self.is_worth_keeping:
            event = Event.KEPT_TO_TRUMP if self._trumps_later else Event.KEPT
            yield self.gained(event, self.takes(self.other), self.other)

    def about_keeping_for_more(self) -> Iterator[Candidate]:
        good, other = self.good, self.other
        is_fatter = self.worth_with(good, other) > self.worth_now(self.bad)
        if self.is_worth_keeping:
            event = Event.KEPT_TO_TRUMP if self._trumps_later else Event.KEPT_FOR_MORE
            yield self.as_a_rule(event, self.takes(other)(good) & is_fatter, other)

    @property
    def _trumps_later(self) -> bool:
        good, other = self.good, self.other
        ruffs = self.takes(other)(good) & (good.at(self.ruffs(good), other) == 1)
        return bool(ruffs.any() and ruffs.sum() >= MOSTLY * self.takes(other)(good).sum())

    def about_saving_a_trump(self) -> Iterator[Candidate]:
        other, takes = self.other, self.takes(self.other)(self.good)
        gone = self.deal.played.difference(self.table) | self.view.buried
        if self.game.sort(set(self.game.trumps) - gone)[:1] == [other]:
            # As a lead it would win just as well, and so would any trump once theirs have gone.
            if self.table and self.unseen_in_its_suit(other):
                yield self.as_a_rule(Event.KEEPS_TOP_TRUMP, takes, other)
        elif self.is_trump[other] > self.is_trump[self.card] and self.unseen_in_its_suit(other):
            yield self.as_a_rule(Event.KEEPS_TRUMP, takes, other)

    def about_the_next_lead(self) -> Iterator[Candidate]:
        """The defenders want the declarer between them."""
        assert self.deal.declarer is not None
        before, now = self.deal.declarer.next(2), self.now
        if now < TRICKS - 1 and self.partner is not None and (self.table or before is not self.me):
            is_placed = (self.good.takers[:, now] == before) & (self.bad.takers[:, now] != before)
            yield self.as_a_rule(Event.DECLARER_IN_THE_MIDDLE, is_placed)


def _is_likelier(happens: Array, otherwise: Array) -> bool:
    return is_clear(happens.astype(int) - otherwise, _WORTH_TELLING)
