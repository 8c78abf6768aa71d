"""Tables on the local network, by multicast DNS.

Anyone there can announce anything. So an announcement is only a hint of where to dial: its name is
cleaned, the link must prove the rest, and an address outside our own networks is left out.
"""

from __future__ import annotations

import asyncio
import os
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any, cast

from ...base.safe_text import clean_name
from ...crypto.edwards25519 import is_point
from ...crypto.meeting import TAG_SIZE
from ..link.address import Address
from ..tasks import first_of
from .interfaces import Interface, home_interfaces, is_at_home

if TYPE_CHECKING:
    from zeroconf import ServiceInfo, ServiceStateChange, Zeroconf

SERVICE = "_skatnet._tcp.local."
MAX_TABLES = 32
FRIEND_TAGS = 16
"""Always this many, so that the number of friends does not show."""
_MAX_ADDRESSES = 4
_MAX_UNRESOLVED = 32
_RESOLVE_MS = 2000
_NETWORK_CHECK = 2.0
_CHANGE_CHECK = 0.25
_ROLL_CALL = 2.0
GONE_AFTER = 9.0
"""Without an answer. A host that is killed says no goodbye, and its records last over an hour."""
_SRV, _INTERNET = 33, 1
"""A type of record, and its class."""


@dataclass(frozen=True, slots=True)
class Announcement:
    name: str
    """Empty while no newcomer can sit down."""
    key: bytes
    """A throwaway for the day. Release 2 announced the host's own."""
    has_password: bool
    words_tag: bytes = b""
    friend_tags: frozenset[bytes] = frozenset()
    addresses: tuple[Address, ...] = ()
    """Filled in by whoever hears it."""


async def announce(
    current: Callable[[], Announcement], bound: str, port: int, service: str = SERVICE
) -> None:
    """Until cancelled. It follows the changes of `current()`."""

    async def serve(zeroconf: Zeroconf, interfaces: list[Interface]) -> None:
        from zeroconf import ServiceInfo

        def info_of(table: Announcement, label: str) -> ServiceInfo:
            # Other programs show this name. A label holds 63 bytes, and a dot would end it.
            shown = table.name.replace(".", " ").encode()[:50].decode(errors="ignore")
            return ServiceInfo(
                service,
                f"{shown} {label}.{service}".lstrip(),
                port,
                properties=_facts(table),
                server=f"skatnet-{label}.local.",
                addresses=[interface.ip.packed for interface in interfaces],
            )

        while True:
            table, label = current(), os.urandom(4).hex()
            info = info_of(table, label)
            # The label is random, so there is no need to spend a second asking whether it is free.
            await (await zeroconf.async_register_service(info, cooperating_responders=True))
            while (new := current()).key == table.key and new.name == table.name:
                if new != table:
                    table, info = new, info_of(new, label)
                    await (await zeroconf.async_update_service(info))
                await asyncio.sleep(_CHANGE_CHECK)
            await (await zeroconf.async_unregister_service(info))

    await _on_each_network(bound, serve)


def _facts(table: Announcement) -> dict[str, str]:
    facts = {
        "name": table.name,
        "key": table.key.hex(),
        "password": str(int(table.has_password)),
        "words": table.words_tag.hex(),
        "friends": b"".join(sorted(table.friend_tags)).hex(),
    }
    return {key: value for key, value in facts.items() if value}


class Lookout:
    """Keeps the announced tables that `fits` accepts, so only copies can crowd those out."""

    def __init__(
        self, fits: Callable[[Announcement], bool] = lambda _table: True, service: str = SERVICE
    ) -> None:
        self._fits = fits
        self._service = service
        self._tables: dict[str, Announcement] = {}
        self._silent: set[str] = set()
        """Those of them that no longer answer. They may yet come back."""
        self._resolving: dict[str, asyncio.Task[None]] = {}
        self._changed = asyncio.Event()

    @property
    def tables(self) -> list[Announcement]:
        """In the order in which they were heard."""
        return [table for name, table in self._tables.items() if name not in self._silent]

    async def changed(self, seconds: float | None = None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._changed.wait()
        self._changed.clear()

    async def finds_any(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not self.tables:
                    await self.changed()
        return bool(self.tables)

    async def watch(self) -> None:
        """Until cancelled."""
        await _on_each_network("::", self._browse)

    async def _browse(self, zeroconf: Zeroconf, interfaces: list[Interface]) -> None:
        from zeroconf import DNSQuestionType, Error, ServiceInfo, ServiceStateChange
        from zeroconf.asyncio import AsyncServiceBrowser

        async def resolve(info: ServiceInfo) -> None:
            try:
                with suppress(Error):
                    if await info.async_request(zeroconf, _RESOLVE_MS, DNSQuestionType.QM):
                        self._note(info.name, read_announcement(info, interfaces))
            finally:
                del self._resolving[info.name]

        def heard(name: str, state_change: ServiceStateChange, **_others: object) -> None:
            if state_change is ServiceStateChange.Removed:
                self._note(name, None)
                return
            with suppress(Error):  # a name that breaks the rules of DNS
                info = ServiceInfo(self._service, name)
                if info.load_from_cache(zeroconf):
                    self._note(name, read_announcement(info, interfaces))
                elif name not in self._resolving and len(self._resolving) < _MAX_UNRESOLVED:
                    self._resolving[name] = asyncio.create_task(resolve(info))

        # Answers are asked for by multicast. A direct one reaches just one program of a machine.
        browser = AsyncServiceBrowser(
            zeroconf, self._service, [heard], question_type=DNSQuestionType.QM
        )
        try:
            while True:
                await asyncio.sleep(_ROLL_CALL)
                self._call_the_roll(zeroconf)
        finally:
            for task in list(self._resolving.values()):
                task.cancel()
            self._tables.clear()
            self._changed.set()
            await browser.async_cancel()

    def _call_the_roll(self, zeroconf: Zeroconf) -> None:
        from zeroconf import (  # type: ignore[attr-defined]
            DNSOutgoing,
            DNSQuestion,
            current_time_millis,
        )

        questions, silent = DNSOutgoing(flags=0), set()
        for name in self._tables:
            records = zeroconf.cache.get_all_by_details(name, _SRV, _INTERNET)
            age = (current_time_millis() - max((r.created for r in records), default=0)) / 1000
            if age > _ROLL_CALL / 2:  # else another lookout has just asked
                questions.add_question(DNSQuestion(name, _SRV, _INTERNET))
            if age > GONE_AFTER or not records:
                silent.add(name)
        if questions.questions:
            zeroconf.async_send(questions)
        if silent != self._silent:
            self._silent = silent
            self._changed.set()

    def _note(self, name: str, table: Announcement | None) -> None:
        if table is None or not self._fits(table):
            self._tables.pop(name, None)
        elif name in self._tables or len(self._tables) < MAX_TABLES:
            self._tables[name] = table
        elif gone := self._silent & self._tables.keys():
            del self._tables[gone.pop()]
            self._tables[name] = table
        else:
            return
        self._changed.set()


def read_announcement(info: ServiceInfo, interfaces: list[Interface]) -> Announcement | None:
    def fact(key: bytes) -> str:
        return (info.properties.get(key) or b"").decode(errors="replace")

    near = [text for text in info.parsed_addresses() if is_at_home(text, interfaces)]
    try:
        key, words, friends = (bytes.fromhex(fact(k)) for k in (b"key", b"words", b"friends"))
    except ValueError:
        return None
    if not (near and info.port and is_point(key)):
        return None
    name, has_password = clean_name(fact(b"name")), fact(b"password") == "1"
    tags = frozenset(friends[at : at + TAG_SIZE] for at in range(0, len(friends), TAG_SIZE))
    addresses = tuple(Address(text, info.port) for text in near[:_MAX_ADDRESSES])
    return Announcement(name, key, has_password, words, tags, addresses)


class _FromHomeOnly(asyncio.DatagramProtocol):
    """Stands before zeroconf, which would answer a question from anywhere on the internet."""

    def __init__(self, transport: asyncio.BaseTransport, interfaces: list[Interface]) -> None:
        self._inner = cast(asyncio.DatagramProtocol, transport.get_protocol())
        self._interfaces = interfaces

    def datagram_received(self, data: bytes, addr: tuple[Any, ...]) -> None:
        if is_at_home(addr[0], self._interfaces) or ip_address(addr[0]).is_link_local:
            self._inner.datagram_received(data, addr)


async def _on_each_network(
    bound: str, work: Callable[[Zeroconf, list[Interface]], Coroutine[Any, Any, None]]
) -> None:
    """Begin the work again whenever this machine's addresses change, as on another Wi-Fi."""

    async def until_changed(interfaces: list[Interface]) -> None:
        while await asyncio.to_thread(home_interfaces, bound) == interfaces:
            await asyncio.sleep(_NETWORK_CHECK)

    async def work_on(interfaces: list[Interface]) -> None:
        from zeroconf import Error
        from zeroconf.asyncio import AsyncZeroconf

        # One family is enough, and sockets for both are not to be had on every system.
        family = min(interface.version for interface in interfaces)
        addresses = [str(each.ip) for each in interfaces if each.version == family]
        with suppress(
            OSError, Error, RuntimeError
        ):  # `skatnet doctor` says so; other routes remain
            async with AsyncZeroconf(interfaces=addresses) as running:
                await running.zeroconf.async_wait_for_start()
                for reader in running.zeroconf.engine.readers:
                    reader.transport.set_protocol(_FromHomeOnly(reader.transport, interfaces))
                await work(running.zeroconf, interfaces)
        await asyncio.Future()

    while True:
        interfaces = home_interfaces(bound)
        await first_of(until_changed(interfaces), *([work_on(interfaces)] if interfaces else []))
