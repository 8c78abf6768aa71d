"""A rate limit that is told the time."""


class Bucket:
    """Allows `burst` at once, and `per_second` in the long run."""

    __slots__ = ("_burst", "_level", "_per_second", "_updated")

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst = burst
        self._per_second = per_second
        self._level = burst
        self._updated: float | None = None

    def has(self, now: float, amount: float = 1) -> bool:
        self._refill(now)
        return self._level >= amount

    def take(self, now: float, amount: float = 1) -> bool:
        """Use up the amount if it is there."""
        if not self.has(now, amount):
            return False
        self._level -= amount
        return True

    def delay(self, now: float, amount: float = 1) -> float:
        """Use up the amount in any case. Returns how long to wait before going on."""
        self._refill(now)
        self._level -= amount
        return max(0.0, -self._level / self._per_second)

    def refund(self, amount: float = 1) -> None:
        self._level = min(self._burst, self._level + amount)

    def _refill(self, now: float) -> None:
        if self._updated is not None:
            self.refund(max(0.0, now - self._updated) * self._per_second)
        self._updated = now
