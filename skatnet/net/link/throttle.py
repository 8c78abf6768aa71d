"""Letting diallers in, within limits that keep strangers from disturbing a match."""

import asyncio
from collections import Counter, OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from ipaddress import IPv6Address, ip_address, ip_network
from time import monotonic

from ...base.rate import Bucket
from ...crypto.handshake import NoEntry
from ...wire.signals import TICKET_SIZE
from .links import STREAM_ERRORS, SecureLink, Stream
from .secure import MOVE_GREETING, Porter, read_greeting, secure_as_listener

HANDSHAKE_TIME = 10.0
MAX_UNFINISHED = 64
MAX_ORIGINS = 1024


def origin_of(address: str) -> str:
    """What counts as one address for a limit: in IPv6 a /64, the least that a customer gets."""
    ip = ip_address(address)
    return str(ip_network((ip, 64), strict=False)) if isinstance(ip, IPv6Address) else str(ip)


@dataclass(slots=True)
class _Allowance:
    handshakes: Bucket = field(default_factory=lambda: Bucket(30, 3))
    guesses: Bucket = field(default_factory=lambda: Bucket(10, 0.1))
    was_kept_out: bool = False


class Throttle:
    def __init__(
        self,
        is_seated: Callable[[bytes], bool],
        takes_move: Callable[[Stream, bytes], bool] = lambda _stream, _ticket: False,
    ) -> None:
        """`takes_move` is offered each stream that shows a ticket, and says if it keeps it."""
        self._is_seated = is_seated
        self._takes_move = takes_move
        self._unfinished: dict[Stream, str] = {}
        self._allowances: OrderedDict[str, _Allowance] = OrderedDict()
        self._strangers = Bucket(40, 5)
        self._knockers = Bucket(30, 6)
        """Those who were kept out call again and again, but not at the cost of newcomers."""
        self._origins: dict[bytes, str] = {}

    async def admit(
        self, stream: Stream, origin: str, porter: Porter, *, is_private: bool = False
    ) -> SecureLink | None:
        """No stranger can come from an origin that `is_private`."""
        allowance = self._allowance(origin)

        def may_shake() -> bool:
            now = monotonic()
            # Strangers who use up their common limit must not keep a player from their seat.
            is_friend = is_private or any(
                o == origin and self._is_seated(k) for k, o in self._origins.items()
            )
            common = self._knockers if allowance.was_kept_out else self._strangers
            return allowance.handshakes.take(now) and (is_friend or common.take(now))

        def may_guess() -> bool:
            return allowance.guesses.take(monotonic())

        self._make_room()
        self._unfinished[stream] = origin
        outcome: SecureLink | NoEntry | None = None
        is_taken = False
        try:
            async with asyncio.timeout(HANDSHAKE_TIME):
                greeting = await read_greeting(stream)
                if greeting == MOVE_GREETING:
                    ticket = await stream.reader.readexactly(TICKET_SIZE)
                    is_taken = self._takes_move(stream, ticket)
                else:
                    outcome = await secure_as_listener(
                        stream, greeting, porter, may_shake, may_guess
                    )
        except STREAM_ERRORS:
            pass
        finally:
            self._unfinished.pop(stream, None)
            if not (isinstance(outcome, SecureLink) or is_taken):
                stream.writer.close()
        if outcome is not None:
            allowance.guesses.refund()
            allowance.was_kept_out = isinstance(outcome, NoEntry)
        if not isinstance(outcome, SecureLink):
            return None
        if len(self._origins) >= MAX_UNFINISHED:
            self._origins = {k: o for k, o in self._origins.items() if self._is_seated(k)}
        self._origins[outcome.key] = origin
        return outcome

    def _allowance(self, origin: str) -> _Allowance:
        if origin not in self._allowances:
            self._allowances[origin] = _Allowance()
            if len(self._allowances) > MAX_ORIGINS:
                self._allowances.popitem(last=False)
        self._allowances.move_to_end(origin)
        return self._allowances[origin]

    def _make_room(self) -> None:
        """Refusing the newest would let idle connections lock everyone out."""
        if len(self._unfinished) >= MAX_UNFINISHED:
            ((greediest, _count),) = Counter(self._unfinished.values()).most_common(1)
            oldest = next(s for s, origin in self._unfinished.items() if origin == greediest)
            del self._unfinished[oldest]
            oldest.abort()
