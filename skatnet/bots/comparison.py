"""Comparing two cards: each is played out in the same deals, drawn from what the seat knows.

Luck then cancels out, and what is left is the difference that the card makes. It counts only if it
is both large enough to matter and too large for chance. readings/ finds what lies behind it.

All cards of one view meet the same deals, so a card has the same chance in every comparison.
"""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from math import exp
from typing import NamedTuple

from ..rules import DECK, Card, Game, Position, Rank, SeatView
from .contrast import Contrast, Difference, Verdict
from .endings import Endings, endings_of
from .inference import opinion_of
from .learned.masks import Array
from .readings.choosing import difference
from .readings.reading import is_clear
from .spitze import allowed_cards, card_at_stake

DEALS = 256
_OPEN_NULL_DEALS = 100
"""Each of those has to be solved."""
_HURRIED_TRICKS = 240
"""Where playouts are slow: the deals times the cards in hand."""
_CLEAR = 0.03, 2.0
"""The least gain in chance, and in card points, that makes a card better."""
_SLIGHT, _LARGE = (0.01, 0.5), (0.08, 5.0)
_BLUNDER = 0.15
_RIVALS, _OPEN_NULL_RIVALS, _RIVALS_TRICKS = 3, 1, 35
"""Later in a deal there is time for more: the rivals times the cards in hand."""
_SHARPNESS, _HOPE_PER_CARD = 1.15, 0.133
"""A logistic fit of a defender's playouts to the results of 1,380 games between bots."""


class _Gain(NamedTuple):
    verdict: Verdict
    by_deal: Array


@lru_cache(4)
def comparison(view: SeatView, *, hurried: bool) -> "Comparison":
    deals, rivals = DEALS, _RIVALS if hurried else _RIVALS_TRICKS // len(view.hand)
    if view.deal.is_open_null:
        deals, rivals = _OPEN_NULL_DEALS, _OPEN_NULL_RIVALS
    return Comparison(view, _HURRIED_TRICKS // len(view.hand) if hurried else deals, rivals)


class Comparison:
    """Of the cards that the player in turn may play."""

    def __init__(self, view: SeatView, deals: int, rivals: int) -> None:
        deal = view.deal
        assert deal.contract is not None
        self._view, self._deals, self._game = view, deals, deal.contract.game
        self._most_rivals = rivals
        self._playable = self._game.sort(deal.playable(view.hand))
        self._avoids_tricks = any(deal.variant.avoids_tricks(deal, each) for each in Position)
        self._opinion = None if deal.declarer is None else opinion_of(view)
        self._endings: dict[Card, Endings] = {}

    def between(self, card: Card, other: Card) -> Contrast:
        """They change places if the other is clearly better."""
        found = self._weighed(card, other)
        first, second = self._played_out(card, other)
        if self._gain(second, first, *_CLEAR) and (turned := self._weighed(other, card)).is_better:
            return turned
        return found

    def _weighed(self, card: Card, other: Card) -> Contrast:
        """A small gain that no event accounts for may be a whim of the networks, so it is none."""
        first, second = self._played_out(card, other)
        equal = Contrast(
            card,
            other,
            Verdict.EQUAL,
            self._chance(first),
            self._chance(second),
            float((first.points - second.points).mean()),
            len(first.wins),
            is_ramsch=self._opinion is None,
        )
        if other in self._equals(card) and not self._ends_a_null(first):
            return replace(equal, verdict=Verdict.SAME)
        if gain := self._gain(first, second, *_CLEAR):
            found = replace(equal, verdict=gain.verdict)
            cause = difference(self._view, found, first, second, gain.by_deal)
            is_accounted_for = isinstance(cause, Difference) and cause.is_direct
            is_told = cause is not None or gain.verdict is Verdict.WINS_MORE
            if is_accounted_for or (is_told and self._gain(first, second, *_LARGE)):
                return replace(found, difference=cause)
        return replace(equal, difference=difference(self._view, equal, first, second, None))

    def _ends_a_null(self, endings: Endings) -> bool:
        deal = self._view.deal
        takers = endings.takers[:, len(deal.tricks)]
        return self._game is Game.NULL and bool((takers == deal.declarer).all())

    def _gain(self, first: Endings, second: Endings, chance: float, points: float) -> _Gain | None:
        """None unless the first gains at least that much of either, and by more than luck."""
        wins = first.wins.astype(int) - second.wins
        if self._chance(first) - self._chance(second) >= chance and is_clear(wins, 0):
            return _Gain(Verdict.WINS_MORE, wins)
        if wins.sum() >= 0 and is_clear(more := first.points - second.points, points):
            return _Gain(Verdict.MORE_POINTS, more)
        return None

    def for_a_hint(self, card: Card, *, insists: bool = False) -> Contrast:
        """Against the most tempting card that is worse for a plain reason, which teaches most.

        A rival takes the card's place if it is clearly better. Unless the caller `insists`, it is
        enough that all the figures lean its way.
        """
        tried: list[Card] = []
        lessons: list[Contrast] = []
        for rival in self._rivals_of(card):
            found = self.between(card, rival)
            if not (insists or found.is_better) and self._leans_to_the_other(found):
                found = self.between(rival, card)
            if found.card is not card:  # the earlier rivals are played out, and cost little now
                card, again = found.card, (self.between(found.card, each) for each in tried)
                lessons = [each for each in again if each.card is card and _is_no_worse(each)]
            tried.append(found.instead)
            lessons.append(found)
            if _telling(max(lessons, key=_telling))[0]:
                break
        return max(lessons, key=_telling)

    def most_tempting(self, cards: Collection[Card]) -> Card:
        """By the network. In a Ramsch, the card that one would most like to be rid of."""
        if self._opinion is None:
            return max(sorted(cards), key=lambda card: (card.points, -card.rank))
        return max(sorted(cards), key=self._opinion.liking.__getitem__)

    def _rivals_of(self, card: Card) -> list[Card]:
        """The most tempting first, and each with another idea: a 7 against an 8 teaches nothing."""
        others = [each for each in self._playable if each is not card]
        unequal = [each for each in others if each not in self._equals(card)]
        unlike = [each for each in unequal if self._idea(each) != self._idea(card)]
        allowed = [each for each in unlike if each in allowed_cards(self._view)]
        if not (left := allowed or unlike or unequal):
            return [self.most_tempting(others)]
        rivals: list[Card] = []
        while left and len(rivals) < self._most_rivals:
            rivals.append(self.as_taught(rival := self.most_tempting(left)))
            alike = self._equals(rival)
            left = [c for c in left if c not in alike and self._idea(c) != self._idea(rival)]
        return rivals

    def _leans_to_the_other(self, found: Contrast) -> bool:
        """By a slight edge, by having a point to it, or by being ahead and behind in nothing."""
        card, other = found.instead, found.card
        first, second = self._played_out(card, other)
        if self._gain(second, first, *_SLIGHT):
            return False
        if self._gain(first, second, *_SLIGHT) or not _is_no_worse(found):
            return True
        is_behind = found.chance - found.chance_instead > _SLIGHT[0]
        if not found.has_a_point and (turned := self._weighed(card, other)).has_a_point:
            return not is_behind or (turned.is_plain and not found.is_told)
        if is_behind:
            return False
        leads = (
            (first.wins.mean() - second.wins.mean()) / _SLIGHT[0],
            (first.points.mean() - second.points.mean()) / _SLIGHT[1],
            (self._in_this_trick(card, first) - self._in_this_trick(other, second)) / _SLIGHT[1],
        )
        return bool(min(leads) > -1 and max(leads) >= 1)

    def _in_this_trick(self, card: Card, endings: Endings) -> float:
        """The card's own points, as a gain where they go the right way and else as a loss."""
        deal, me = self._view.deal, self._view.position
        if self._game is Game.NULL or not deal.trick.cards:
            return 0.0
        side = deal.defenders if me in deal.defenders else (me,)
        ours = sum((endings.takers[:, len(deal.tricks)] == seat).mean() for seat in side)
        return float(card.points * (2 * ours - 1) * (-1 if self._avoids_tricks else 1))

    def as_taught(self, card: Card) -> Card:
        """Of cards that are as good as each other, one follows with the lowest, or ducks high."""
        if not self._view.deal.trick.cards:
            return card
        return self._equals(card)[0 if self._avoids_tricks else -1]

    def _chance(self, endings: Endings) -> float:
        """The drawn deals give a declarer weaker hands than those that are really declared.

        So a defender wins too many playouts, and the more so the more cards are hidden.
        """
        view, share = self._view, float(endings.wins.mean())
        if self._avoids_tricks or view.position is view.deal.declarer or share == 1:
            return share
        odds: float = (share / (1 - share)) ** _SHARPNESS * exp(-_HOPE_PER_CARD * len(view.hand))
        return odds / (1 + odds)

    def _idea(self, card: Card) -> object:
        if self._avoids_tricks:
            return card
        trick = self._view.deal.trick.cards
        takes_over = self._game.best([*trick, card]) == len(trick)
        weight = Rank.JACK if card.rank is Rank.JACK else (card.points > 0, card.points >= 10)
        return self._game.suit_of(card), takes_over, weight

    def _equals(self, card: Card) -> list[Card]:
        """Those that no play can tell from it, highest first and with itself."""
        view, game, last = self._view, self._game, card_at_stake(self._view)
        # In Schieberamsch, what we have pushed may be in another hand by now.
        known = view.hand | view.deal.played | (view.buried if self._opinion else frozenset())
        to_beat = [table[game.best(table)]] if (table := view.deal.trick.cards) else []
        live = (set(DECK) - known).union(to_beat) & game.followers(card)

        def standing(each: Card) -> object:
            above = sum(game.beats(other, each) for other in live)
            return game.suit_of(each), above, game is Game.NULL or each.points, each is last

        return [each for each in self._playable if standing(each) == standing(card)]

    def _played_out(self, *cards: Card) -> list[Endings]:
        """One card stands for its equals, or the network's whims would set them apart."""
        stand_ins = [self.most_tempting(self._equals(card)) for card in cards]
        if new := sorted(set(stand_ins).difference(self._endings)):
            played = endings_of(self._view, self._opinion, new, self._deals)
            self._endings.update(zip(new, played, strict=True))
        pairs = zip(stand_ins, cards, strict=True)
        return [self._endings[one].exchanged(self._game, one, card) for one, card in pairs]


def _is_no_worse(found: Contrast) -> bool:
    return found.chance_instead - found.chance <= _SLIGHT[0]


def _telling(found: Contrast) -> tuple[bool, ...]:
    """A higher one teaches more. A blunder is worth a warning even if its reason is not plain."""
    is_plain, is_told = found.is_plain, found.is_told
    warns = is_told and found.chance - found.chance_instead > _BLUNDER
    is_clear_cut = is_plain and found.is_better
    return is_clear_cut, is_plain, warns, is_told, found.difference is not None, found.is_better
