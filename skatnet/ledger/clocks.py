"""The clocks on screen: a function of the log, from the time that each entry states."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ..wire.statements import Clock

FREE_MS = 10_000
"""For each player's first decision in a deal, to read the last result and the new hand."""


@dataclass(frozen=True, slots=True)
class Clocks:
    increment_ms: int
    left_ms: tuple[int, ...]
    free_ms: tuple[int, ...]

    @classmethod
    def new(cls, clock: Clock, seats: int) -> Clocks:
        return cls(clock.increment_ms, (clock.start_ms,) * seats, (FREE_MS,) * seats)

    def for_new_deal(self) -> Clocks:
        return replace(self, free_ms=(FREE_MS,) * len(self.free_ms))

    def seconds_left(self, seat: int, thinking: float) -> float:
        """After so many seconds of thinking about the present decision."""
        return max(0.0, (self.left_ms[seat] - max(0, thinking * 1000 - self.free_ms[seat])) / 1000)

    def after(self, seat: int, spent_ms: int, *, ends_turn: bool) -> Clocks:
        """After an entry written while the seat had a decision to make."""
        left, free = list(self.left_ms), list(self.free_ms)
        left[seat] = max(0, left[seat] - max(0, spent_ms - free[seat]))
        free[seat] = 0 if ends_turn else max(0, free[seat] - spent_ms)
        if ends_turn:
            left[seat] += self.increment_ms
        return replace(self, left_ms=tuple(left), free_ms=tuple(free))
