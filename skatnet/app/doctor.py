"""Trying each way of connecting for real, with this machine at both ends."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from ..base.errors import Code, Failure, Remark
from ..crypto.identity import Identity
from ..crypto.meeting import Meeting
from ..language.i18n import N_
from ..net.link.address import TABLE_PORT
from ..net.link.dial import DIAL_TIME
from ..net.link.links import SecureLink
from ..net.link.ports import open_port
from ..net.link.proxy import connector
from ..net.link.secure import Porter
from ..net.link.throttle import Throttle
from ..net.link.trouble import ConnectFailure, Trouble
from ..net.relay.transit import PROXY_TROUBLES, Transit
from ..net.routes.interfaces import home_interfaces, outgoing_ipv6
from ..net.routes.ladder import Ladder
from ..net.routes.nearby import Announcement, Lookout, announce
from ..net.tasks import Tasks, new_loop, settle
from ..table.seat.occupant import Occupant
from .internet import Internet

_TEST_SERVICE = "_skatnet-test._tcp.local."
"""So that no player sees the test as a table."""
_HOME_TIME = 3.0
_RELAY_TIME = 8.0
_PLAIN_TROUBLES = (*PROXY_TROUBLES, Trouble.RELAY_VERSION, Trouble.RELAY_FULL)


class Finding(Code):
    NETWORK_FINE = N_("This computer is on a network, as {address}.")
    NO_NETWORK = N_("This computer is on no local network. Turn Wi-Fi on, or plug the cable in.")
    PORT_FINE = N_("You can host on port {port}. If a firewall asks then, allow skatnet.")
    DISCOVERY_FINE = N_(
        "Tables can be announced here. If a friend at home sees none, check that you are on the "
        "same Wi-Fi, and that it is not a guest network."
    )
    NO_DISCOVERY = N_(
        "A test table was announced here, but not found. Allow skatnet in the firewall (UDP port "
        "5353), or join by the address that the host's screen shows."
    )
    IPV6_FINE = N_("You have IPv6, so you can often play directly with others who have it.")
    NO_IPV6 = N_("You have no IPv6. That is fine: between homes the relay then carries the match.")
    RELAY_FINE = N_("The relay {place} works: {count} ms to yourself and back.")
    NO_RELAY_AGREED = N_(
        "No relay was tried, since you have agreed to none. To play between homes, run: "
        "skatnet internet on"
    )
    RELAY_UNREACHED = N_(
        "The relay {place} cannot be reached. If web pages load, then it is down or a firewall "
        "blocks its port. Try later or by a phone's hotspot. For your own, run skatnet relay on a "
        "machine that all can reach, and add --transit MACHINE:32121."
    )
    WINDOWS_FIREWALL = N_(
        "Windows' firewall cannot be tested from here, and it remembers a “no”. To undo one, open "
        "Windows Security, Firewall & network protection, Allow an app through firewall, and tick "
        "skatnet or Python. Windows 11 also takes a new network for a public one: under Settings, "
        "Network & internet, open your own network's properties, and choose Private."
    )
    MAC_LOCAL_NETWORK = N_(
        "If you see no tables at home, or there is no route to one, allow your terminal program "
        "under System Settings, Privacy & Security, Local Network. Apple's Terminal needs no "
        "permission. A “no” to the firewall is undone under Network, Firewall, Options."
    )


_ABOUT_THE_SYSTEM = {"win32": Finding.WINDOWS_FIREWALL, "darwin": Finding.MAC_LOCAL_NETWORK}
"""A call to oneself passes these barriers, so all we can do is name them."""


@dataclass(frozen=True, slots=True)
class Check:
    what: str
    ok: bool | None
    """None where nothing is broken, though that way is not to be had."""
    remark: Remark


def examine(
    internet: Internet,
    proxy: str | None = None,
    report: Callable[[Check], object] = lambda _check: None,
) -> list[Check]:
    """It takes some seconds, so `report` is given each check as soon as it is done."""

    async def run() -> list[Check]:
        done = []
        async for check in checks(internet, proxy):
            report(check)
            done.append(check)
        await settle()
        return done

    with asyncio.Runner(loop_factory=new_loop) as runner:
        return runner.run(run())


async def checks(internet: Internet, proxy: str | None) -> AsyncIterator[Check]:
    me = Occupant("doctor", Identity(os.urandom(32)), os.urandom)
    ladder = Ladder(me, "", connector(proxy))
    relays = [asyncio.create_task(_relay(ladder, t)) for t in internet.transits(ladder.connect)]
    interfaces = home_interfaces()
    if interfaces:
        yield Check("network", True, Remark(Finding.NETWORK_FINE, address=interfaces[0].ip))
    else:
        yield Check("network", False, Remark(Finding.NO_NETWORK))
    yield _port()
    if interfaces and not proxy:
        yield await _discovery(me)
    if advice := _ABOUT_THE_SYSTEM.get(sys.platform):
        yield Check("firewall", None, Remark(advice))
    has_ipv6 = outgoing_ipv6() is not None
    yield Check(
        "ipv6", has_ipv6 or None, Remark(Finding.IPV6_FINE if has_ipv6 else Finding.NO_IPV6)
    )
    for relay in relays:
        yield await relay
    if not relays:
        yield Check("relay", None, Remark(Finding.NO_RELAY_AGREED))


def _port() -> Check:
    try:
        open_port(None, TABLE_PORT).close()
    except Failure as failure:  # most often the player's own table has it
        return Check("port", None, failure.remark)
    return Check("port", True, Remark(Finding.PORT_FINE, port=TABLE_PORT))


async def _discovery(me: Occupant) -> Check:
    table, tasks = Announcement(me.name, me.identity.key, has_password=False), Tasks()
    lookout = Lookout(lambda heard: heard.key == table.key, _TEST_SERVICE)
    tasks.spawn(announce(lambda: table, "::", TABLE_PORT, _TEST_SERVICE))
    tasks.spawn(lookout.watch())
    is_found = await lookout.finds_any(_HOME_TIME)
    await tasks.cancel()
    finding = Finding.DISCOVERY_FINE if is_found else Finding.NO_DISCOVERY
    return Check("discovery", is_found, Remark(finding))


async def _relay(ladder: Ladder, transit: Transit) -> Check:
    """A whole handshake and some pings, so that a relay which only says "ok" does not pass."""
    meeting, tasks = Meeting(os.urandom(32)), Tasks()
    remark = Remark(Finding.RELAY_UNREACHED, place=transit.address)

    def report(failure: ConnectFailure) -> None:
        nonlocal remark
        if failure.trouble is not Trouble.NO_TRANSIT:
            is_plain = failure.trouble in _PLAIN_TROUBLES
            remark = (
                failure.remark if is_plain else Remark(Trouble.BAD_TRANSIT, place=transit.address)
            )

    async def drain(link: SecureLink) -> None:
        try:
            await link.receive()
        finally:
            link.abort()

    async def listen() -> None:
        stream = await transit.pair_up(meeting, report, listening=True)
        porter = Porter.for_all_with(ladder.credentials(meeting.secret))
        if link := await Throttle(lambda _key: True).admit(stream, "relay", porter):
            await drain(link)

    tasks.spawn(listen())
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(2 * DIAL_TIME if ladder.has_proxy else _RELAY_TIME):
                (dial,) = replace(ladder, transits=(transit,), report=report).at_relays(
                    meeting, None
                )
                tasks.spawn(drain(link := await dial()))
                while (count := link.round_trip_ms) is None:
                    await asyncio.sleep(0.05)
                return Check(
                    "relay", True, Remark(Finding.RELAY_FINE, place=transit.address, count=count)
                )
    finally:
        await tasks.cancel()
    return Check("relay", False, remark)
