"""What one seat knows. Interfaces and bots are handed this and nothing more."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace

from .auction import Position
from .cards import Card
from .deal import Deal
from .errors import IllegalMove
from .moves import ASIDES, Bury, Move


@dataclass(frozen=True, slots=True)
class SeatView:
    deal: Deal
    position: Position | None
    """None for a resting dealer, or anyone else who only watches."""
    hand: frozenset[Card] = frozenset()
    """Twelve cards between the pick-up and the burial."""
    picked_up: frozenset[Card] = frozenset()
    """The skat as it was found; known only to a player who took it."""
    buried: frozenset[Card] = frozenset()

    @property
    def is_to_move(self) -> bool:
        return self.position is not None and self.position == self.deal.to_move

    def legal_moves(self) -> list[Move]:
        return self.deal.legal_moves(self.hand) if self.is_to_move else []

    def asides(self) -> list[Move]:
        """The moves that this seat may make now, in turn or not, without using up a turn."""
        if self.position is None:
            return []
        allowed = []
        for move in ASIDES:
            with suppress(IllegalMove):
                self.deal.after(self.position, move, self.hand)
                allowed.append(move)
        return allowed

    def after_burial(self, burial: Bury) -> SeatView:
        """As it will be, for a player who declares before sending it. Raises `IllegalMove`."""
        assert self.position is not None and burial.cards is not None
        deal = self.deal.after(self.position, burial, self.hand)
        return replace(self, deal=deal, hand=self.hand - burial.cards, buried=burial.cards)
