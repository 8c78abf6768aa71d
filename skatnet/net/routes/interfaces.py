"""This machine's addresses, and what another address is to it. Nobody is contacted."""

import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import (
    IPv4Address,
    IPv4Interface,
    IPv6Address,
    IPv6Interface,
    ip_address,
    ip_interface,
    ip_network,
)

from ...base.errors import Code
from ...language.i18n import N_
from ..link.address import Address
from ..link.network import network

Interface = IPv4Interface | IPv6Interface
_OVERLAY_NETWORKS = (ip_network("100.64.0.0/10"), ip_network("fd7a:115c:a1e0::/48"))
_VPN = re.compile(r"^(tun|tap|utun|wg|zt|ham)|tailscale|wireguard|zerotier|hamachi|vpn", re.I)
_VIRTUAL = re.compile(
    r"^(docker|br-|virbr|podman|cni|lxc|lxd|vmnet|vbox|bridge1\d\d)"
    r"|vEthernet|Hyper-V Virtual|WSL|VirtualBox|VMware Virtual Ethernet|Wi-Fi Direct|Loopback",
    re.I,
)
"""Adapters that lead only to this machine's own guests. Windows gives their descriptions."""


class Reach(Code):
    """Who can use an address, in the order in which the lines are shown."""

    LOCAL_NETWORK = N_("on the same Wi-Fi or network")
    VPN = N_("on your VPN, such as Tailscale")
    PUBLIC = N_("anywhere, if your firewall lets them in")
    PUBLIC_IPV6 = N_("anywhere with IPv6, if your router lets them in")
    THIS_MACHINE = N_("on this computer")
    RELAY = N_("anywhere, through the relay")


def reach_of(address: IPv4Address | IPv6Address, interface: str) -> Reach | None:
    """None for an address that no guest could use."""
    if address.is_loopback:
        return Reach.THIS_MACHINE
    if address.is_link_local or address.is_unspecified:
        return None
    if _VPN.search(interface) or any(address in network for network in _OVERLAY_NETWORKS):
        return Reach.VPN
    if address.is_global:
        return Reach.PUBLIC if address.version == 4 else Reach.PUBLIC_IPV6
    return None if _VIRTUAL.search(interface) else Reach.LOCAL_NETWORK


def choose_addresses(
    found: Iterable[tuple[str, str]], bound: str, port: int, *, ipv6: bool
) -> list[tuple[Reach, Address]]:
    """From (interface, address) pairs: one address for each interface, family and reach."""
    chosen: dict[tuple[str, int, Reach], Address] = {}
    everywhere = ip_address(bound).is_unspecified
    for interface, text in found:
        address = ip_address(text)
        reach = reach_of(address, interface)
        served = (ipv6 or address.version == 4) if everywhere else address == ip_address(bound)
        if reach is not None and served:
            chosen.setdefault((interface, address.version, reach), Address(str(address), port))
    if not chosen and not everywhere:
        return [(reach_of(ip_address(bound), "") or Reach.LOCAL_NETWORK, Address(bound, port))]
    order = sorted(chosen, key=lambda key: (list(Reach).index(key[2]), key[1]))
    return [(key[2], chosen[key]) for key in order]


def own_interfaces() -> list[tuple[str, Interface]]:
    """Each address that is in use, with its network and the name of its adapter."""
    if not network().has_sockets:
        return []
    import ifaddr

    found, outgoing = [], _outgoing("192.0.2.1")
    for adapter in ifaddr.get_adapters():
        ips = {e.ip if isinstance(e.ip, str) else e.ip[0]: e.network_prefix for e in adapter.ips}
        # With Hyper-V's external switch, a virtual adapter is the way to the real network.
        is_real = outgoing in ips and _VIRTUAL.search(adapter.nice_name)
        name = "" if is_real else adapter.nice_name
        found += [(name, ip_interface(each)) for each in ips.items() if _is_in_use(each[0])]
    return found


def _is_in_use(address: str) -> bool:
    """An unplugged adapter may keep its address. Windows then lets nobody bind to it."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.bind((address, 0))
        return True
    return False


def own_addresses(listener: socket.socket) -> list[tuple[Reach, Address]]:
    found = [(name, str(interface.ip)) for name, interface in own_interfaces()]
    bound, port = listener.getsockname()[:2]
    ipv6 = listener.family == socket.AF_INET6
    if ipv6 and listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY):
        found = [(interface, text) for interface, text in found if ":" in text]
    return choose_addresses(found, bound, port, ipv6=ipv6)


def home_interfaces(bound: str = "::") -> list[Interface]:
    """Those on the local network. With a bound address, that one unless it is loopback."""
    away = (None, Reach.THIS_MACHINE, Reach.VPN)
    address = ip_address(bound.partition("%")[0])
    return [
        interface
        for name, interface in own_interfaces()
        if (interface.ip == address and not address.is_loopback)
        or (
            address.is_unspecified
            and interface.version <= address.version
            and reach_of(interface.ip, name) not in away
        )
    ]


def is_at_home(address: str, interfaces: Iterable[Interface]) -> bool:
    return any(ip_address(address) in interface.network for interface in interfaces)


def outgoing_ipv6() -> str | None:
    """The address that the system would use towards the internet. The others may be stale."""
    address = _outgoing("2001:db8::1")
    return address if address and may_dial(address, host_is_local=False) else None


def _outgoing(goal: str) -> str | None:
    family = socket.AF_INET6 if ":" in goal else socket.AF_INET
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.connect((goal, 9))  # this only picks a route, and sends nothing
        return str(probe.getsockname()[0])
    return None


def loopback_for(host: str) -> str | None:
    """If that host is this machine, the address to listen on: nobody else need reach us."""
    host = host.rstrip(".")
    if host == "localhost" or host.endswith(".localhost"):
        return "localhost"
    with suppress(ValueError):
        address = ip_address(host)
        if (getattr(address, "ipv4_mapped", None) or address).is_loopback:
            return "::1" if address == ip_address("::1") else "127.0.0.1"
    return None


def may_dial(text: str, *, host_is_local: bool) -> bool:
    """Another player must not aim us at our own machine, or at what no player can be."""
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        if address.scope_id is not None:
            return False
        address = address.ipv4_mapped or address
    if address.is_loopback:
        return host_is_local
    return not (
        address.is_link_local
        or address.is_multicast
        or address.is_unspecified
        or address.is_reserved
    )
