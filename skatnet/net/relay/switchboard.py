"""Whom a relay pairs with whom, and whom it sends away. It does no I/O, and is told the time."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from dataclasses import dataclass, field

from ...base.rate import Bucket
from .requests import FULL, PAIRED, Request

MAX_STREAMS = 16_000
MAX_UNPAIRED_PER_ORIGIN = 256
MAX_PAIRED_PER_ORIGIN = 256
REQUEST_BURST, REQUESTS_PER_SECOND = 600, 20
REQUEST_TIME = 10.0
WAITING_TIME = 3600.0
"""Twice as long as skatnet takes to renew a wait."""
IDLE_TIME = 60.0


class RelayCaller(ABC):
    """One client's connection, whatever carries it."""

    origin = ""
    since = 0.0
    """When it came or made its request. Once it is paired, when it last sent anything."""
    request: Request | None = None
    partner: RelayCaller | None = None

    @abstractmethod
    def send(self, data: bytes) -> None: ...

    @abstractmethod
    def hold_back(self, change: int) -> None:
        """Counts the reasons not to read from it: 1 adds one, and -1 takes one away."""

    @abstractmethod
    def send_end(self) -> None:
        """Its partner will send no more."""

    @abstractmethod
    def close(self) -> None:
        """Once all that was sent has gone out."""

    @abstractmethod
    def abort(self) -> None: ...

    def probe(self, now: float) -> None:  # noqa: B027 (on TCP, keepalive does this)
        """Called each second while it has no partner, to find out whether it is still there."""


@dataclass(slots=True)
class _Origin:
    unpaired: dict[RelayCaller, None] = field(default_factory=dict)
    """The oldest first."""
    paired: int = 0
    requests: Bucket = field(default_factory=lambda: Bucket(REQUEST_BURST, REQUESTS_PER_SECOND))
    last_request: float = float("-inf")


class Switchboard:
    def __init__(self, max_streams: int = MAX_STREAMS) -> None:
        self.callers: set[RelayCaller] = set()
        self._max_streams = max_streams
        self._origins = defaultdict[str, _Origin](_Origin)
        self._waiting: dict[bytes, dict[RelayCaller, Request]] = {}
        """By token, the oldest first. They are all of one side, or they would be paired."""

    def arrive(self, caller: RelayCaller, now: float) -> None:
        """Refusing the newest would let idle streams lock everyone else out."""
        caller.since, origin = now, self._origins[caller.origin]
        self.callers.add(caller)
        origin.unpaired[caller] = None
        if len(origin.unpaired) > MAX_UNPAIRED_PER_ORIGIN:
            self._push_one_out(origin, caller)
        elif len(self.callers) > self._max_streams:
            greediest = max(self._origins.values(), key=lambda each: len(each.unpaired))
            self._push_one_out(greediest, caller)

    def ask(self, caller: RelayCaller, request: Request, now: float) -> None:
        origin = self._origins[caller.origin]
        origin.last_request = now
        if origin.paired >= MAX_PAIRED_PER_ORIGIN or not origin.requests.take(now):
            self.dismiss(caller, FULL)
            return
        caller.request, caller.since = request, now
        waiting = self._waiting.setdefault(request.token, {})
        waiting[caller] = request
        # The others keep their places, so nobody can push a host out by waiting under its token.
        oldest, its_request = next(iter(waiting.items()))
        if oldest is not caller and request.fits(its_request):
            self._pair(oldest, caller, now)

    def dismiss(self, caller: RelayCaller, word: bytes = b"") -> None:
        caller.send(word)
        caller.close()
        self.depart(caller)

    def depart(self, caller: RelayCaller) -> None:
        if caller not in self.callers:
            return
        self.callers.remove(caller)
        if caller.partner is None:
            self._stop_waiting(caller)
        else:
            self._origins[caller.origin].paired -= 1
            caller.partner.close()

    def sweep(self, now: float) -> None:
        for caller in list(self.callers):
            if caller.partner is not None:
                # One direction may well be silent: Magic Wormhole sends files that way.
                if now - max(caller.since, caller.partner.since) > IDLE_TIME:
                    caller.abort()
            elif now - caller.since > (WAITING_TIME if caller.request else REQUEST_TIME):
                self.dismiss(caller)
            else:
                caller.probe(now)
        refill = REQUEST_BURST / REQUESTS_PER_SECOND
        for name, origin in list(self._origins.items()):
            if not (origin.unpaired or origin.paired) and now - origin.last_request > refill:
                del self._origins[name]

    def _pair(self, one: RelayCaller, other: RelayCaller, now: float) -> None:
        one.partner, other.partner = other, one
        for caller in (one, other):
            self._stop_waiting(caller)
            self._origins[caller.origin].paired += 1
            caller.since = now
            caller.send(PAIRED)

    def _stop_waiting(self, caller: RelayCaller) -> None:
        del self._origins[caller.origin].unpaired[caller]
        if caller.request is not None:
            del self._waiting[caller.request.token][caller]
            if not self._waiting[caller.request.token]:
                del self._waiting[caller.request.token]

    def _push_one_out(self, origin: _Origin, newcomer: RelayCaller) -> None:
        silent = (each for each in origin.unpaired if each.request is None and each is not newcomer)
        self.dismiss(next(silent, next(iter(origin.unpaired))), FULL)
