"""What Null and Ramsch have in common: tricks are to be avoided."""

from collections.abc import Iterator

import numpy as np

from ...rules import Card, Game
from ..contrast import Aims
from ..endings import Endings
from ..events import Aim, Event
from ..learned.masks import Array
from .reading import Candidate, Happens, Reading


class Ducking(Reading):
    def about_this_trick(self) -> Iterator[Candidate]:
        event = Event.STUCK_NOW if self.is_beaten(self.card) else Event.MAY_BE_OVERTAKEN
        if self.takes_now(self.good).mean() < 0.5:
            yield self.avoided(event, self.takes_now, self.other)

    @property
    def other_ducks_more(self) -> bool:
        """It is of the same suit, and stays under a card still out that the first would beat."""
        return self.is_outranked and self.above(self.card) != self.above(self.other)

    def aims(self) -> Aims | None:
        is_risky = self.partner is None and not self.is_beaten(self.card)
        return Aims(Aim.RISKS_THE_TRICK) if is_risky and self.other_ducks_more else None

    def why_shed(self) -> Event:
        def guards(card: Card) -> int:
            return sum(
                self.game.beats(card, each) and not each.points for each in self.held_with(card)
            )

        is_as_high = len(self.above(self.other)) <= len(self.above(self.card))
        has_none = is_as_high and guards(self.other) > guards(self.card) == 0
        return Event.HAS_NO_GUARD if has_none and self.game is not Game.NULL else Event.SHEDS

    def stuck_without_other(self, happens: Happens) -> Candidate:
        """In the other card's suit, when that is not the first card's."""
        other = self.other
        is_a_guard = other is not self.held_with(other)[0] and not self.is_top(other)
        event = Event.NEEDED_FOR_DUCKING if is_a_guard else Event.STUCK_IN_SUIT
        return self.avoided(event, happens, suit=other.suit)

    def about_a_singleton(self) -> Iterator[Candidate]:
        card, suit = self.card, self.game.suit_of(self.card)

        def discards_on_it(e: Endings) -> Array:
            is_led = self.suits[e.tricks[:, :, 0]] == self.suits[card]
            is_free = ~self.is_trump[e.card_of(self.me)] & (
                self.suits[e.card_of(self.me)] != self.suits[card]
            )
            return np.asarray((is_led & is_free)[:, self.now + 1 :].any(axis=1))

        if suit is not None and self.held_with(card) == [card] and not self.deal.is_open_null:
            takes = self.deal.declarer is None and self.takes_now(self.good).mean() >= 0.5
            event = Event.TAKES_AND_CLEARS if takes else Event.CLEARS_FOR_A_DISCARD
            yield self.gained(event, discards_on_it, suit=suit)
