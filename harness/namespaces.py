"""Machines and routers in network namespaces that have no way out to any real network."""

import ctypes
import os
import re
import secrets
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.processes import until

TRANSIT_PORT = 4001
_CLONE_NEWNET = 0x40000000
_NO_DAD = "for f in /proc/sys/net/ipv6/conf/*/accept_dad; do echo 0 > $f; done"
"""Checking for duplicates would keep a new IPv6 address unusable for a second or two."""


@cache
def why_not(*tools):
    """The reason why these tests cannot run here, or None."""
    if sys.platform != "linux" or os.geteuid() != 0:
        return "network namespaces need root on Linux"
    if missing := [tool for tool in ("ip", "nft", "unshare", *tools) if not shutil.which(tool)]:
        return f"not installed: {', '.join(missing)} (.ci/run names the packages)"
    if subprocess.run(["unshare", "--net", "--mount", "true"], capture_output=True).returncode:
        return "this system allows no network namespaces"
    return None


def _enter(namespace):
    if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), _CLONE_NEWNET):
        raise OSError(ctypes.get_errno(), "setns failed")


class Machine:
    """Sockets and processes that are made inside `with machine:` belong to it for good."""

    address = None

    def __init__(self, cleanup):
        self.name = f"skatnet-{os.getpid()}-{secrets.token_hex(4)}"
        self._cleanup = cleanup
        subprocess.run(["ip", "netns", "add", self.name], check=True)
        cleanup.callback(subprocess.run, ["ip", "netns", "delete", self.name], check=True)
        self.ip("link set lo up")

    def __enter__(self):
        self._outside = open("/proc/thread-self/ns/net", "rb")
        with open(f"/run/netns/{self.name}", "rb") as inside:
            _enter(inside)
        return self

    def __exit__(self, *_exception):
        with self._outside:
            _enter(self._outside)

    def run(self, *command, text=None):
        command = ["ip", "netns", "exec", self.name, *command]
        done = subprocess.run(command, input=text, capture_output=True, text=True)
        assert done.returncode == 0, f"{command}: {done.stderr}"
        return done.stdout

    def ip(self, *commands):
        self.run("ip", "-batch", "-", text="\n".join(commands))

    def nft(self, rules):
        self.run("nft", "-f", "-", text=rules + "\n")

    def serve(self, *command):
        """Runs until the network is removed."""
        process = subprocess.Popen(
            ["ip", "netns", "exec", self.name, *map(str, command)],
            stdin=subprocess.PIPE,  # wirefilter stops at the end of its input
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._cleanup.callback(_end, process)
        return process

    def drop(self, hook, rule):
        self.nft(f"""table inet drop{secrets.token_hex(4)} {{
            chain wall {{ type filter hook {hook} priority 0; {rule} drop; }}
        }}""")

    def listens_on(self, port):
        return bool(self.run("ss", "-Hlnt", f"sport = :{port}"))

    def count(self, rule):
        """Returns a function that gives the packets and bytes sent so far that match the rule."""
        name = f"count{secrets.token_hex(4)}"
        self.nft(f"""table inet {name} {{
            chain out {{ type filter hook output priority 0; {rule} counter; }}
        }}""")

        def so_far():
            listing = self.run("nft", "list", "table", "inet", name)
            return tuple(map(int, re.search(r"packets (\d+) bytes (\d+)", listing).groups()))

        return so_far


def _end(process):
    if process.returncode is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    process.stdin.close()
    process.wait()


class Network:
    """One switch, with addresses from the ranges that are set aside for examples."""

    def __enter__(self):
        with ExitStack() as self._cleanup:
            self._switch = Machine(self._cleanup)
            self._switch.ip("link add switch type bridge", "link set switch up")
            self._cables = {}
            self._cleanup = self._cleanup.pop_all()
        return self

    def __exit__(self, *_exception):
        self._cleanup.close()

    def public(self, *, ipv6=False):
        """A machine that all can reach, with one address: IPv4, or else IPv6."""
        machine, number = Machine(self._cleanup), len(self._cables) + 1
        cable = self._cables[machine] = f"cable{number}"
        self._switch.ip(
            f"link add {cable} type veth peer name eth0 netns {machine.name}",
            f"link set {cable} master switch up",
        )
        machine.address = f"2001:db8::{number}" if ipv6 else f"198.51.100.{number}"
        prefix = "64 nodad" if ipv6 else "24"
        machine.ip(f"address add {machine.address}/{prefix} dev eth0", "link set eth0 up")
        return machine

    def alone(self):
        """A machine with nothing but loopback."""
        return Machine(self._cleanup)

    def transit(self):
        """A public machine that runs the real transit relay. `process` is that relay."""
        machine = self.public()
        machine.relay = f"{machine.address}:{TRANSIT_PORT}"
        machine.process = machine.serve(*transit_command(machine.address, TRANSIT_PORT))
        until(lambda: machine.listens_on(TRANSIT_PORT), "the transit relay")
        return machine

    def home(self, *, provider_nat=False, ipv6=None):
        """A machine behind its own `router`, which masquerades and lets nothing new in.

        With `provider_nat` there is a second NAT, with random ports, at `provider`. `ipv6` is
        what the router's firewall does with a call from outside: "drop" or "reject".
        """
        provider = router = self.public()
        number = len(self._cables)
        if provider_nat:
            router = Machine(self._cleanup)
            _plug(provider, router, "lan", "100.64.0.1", "100.64.0.2")
            _masquerade(provider, "fully-random")
        router.ip(
            "link add lan type bridge", "address add 192.168.1.1/24 dev lan", "link set lan up"
        )
        _masquerade(router)
        router.provider, router.machines, router.prefix = provider, 0, None
        if ipv6:
            self._add_ipv6(router, number, ipv6)
        return self.beside(router)

    def beside(self, other):
        """One more machine in the home of that machine or router."""
        router, machine = getattr(other, "router", other), Machine(self._cleanup)
        number, router.machines = 20 + router.machines, router.machines + 1
        machine.router, machine.address = router, f"192.168.1.{number}"
        router.ip(
            f"link add lan{number} type veth peer name eth0 netns {machine.name}",
            f"link set lan{number} master lan up",
        )
        machine.run("sh", "-c", _NO_DAD)
        machine.ip(
            f"address add {machine.address}/24 dev eth0",
            "link set eth0 up",
            "route add default via 192.168.1.1",
        )
        if prefix := router.prefix:
            machine.ip(
                f"address add {prefix}{number}/64 dev eth0", f"route add default via {prefix}1"
            )
        return machine

    def renumber(self, machine):
        """The home gets another public address, and nobody is told. Its connections just die."""
        provider = machine.router.provider
        old, number = provider.address, int(provider.address.rpartition(".")[2])
        provider.address = f"198.51.100.{number + 100}"
        provider.ip(f"address del {old}/24 dev eth0", f"address add {provider.address}/24 dev eth0")
        # Or the old connections would go on from the new address, and be answered with a reset.
        cut_connections(provider, "forward", "drop")

    def _add_ipv6(self, router, number, verdict):
        """On a cable of its own, as with DS-Lite, where IPv6 does not pass the provider's NAT."""
        router.prefix = f"2001:db8:{number}::"
        self._switch.ip(
            f"link add six{number} type veth peer name six netns {router.name}",
            f"link set six{number} master switch up",
        )
        router.run("sh", "-c", f"{_NO_DAD}; echo 1 > /proc/sys/net/ipv6/conf/all/forwarding")
        router.ip(
            f"address add 2001:db8::{number}/64 dev six",
            "link set six up",
            f"address add {router.prefix}1/64 dev lan",
            *(f"route add 2001:db8:{n}::/64 via 2001:db8::{n}" for n in range(1, 9) if n != number),
        )
        verdict = {"reject": "reject with icmpv6 admin-prohibited"}.get(verdict, verdict)
        router.nft(f"""table ip6 wall {{
            chain through {{
                type filter hook forward priority 0; iifname six ct state new {verdict};
            }}
        }}""")

    def delay(self, machine, milliseconds):
        """In each direction of a public machine's cable. Not every kernel has netem."""
        cable, switch = self._cables[machine], self._switch
        hub = Path(self._cleanup.enter_context(TemporaryDirectory()), "hub")
        switch.ip(
            f"tuntap add {cable}a mode tap",
            f"tuntap add {cable}b mode tap",
            f"link add {cable}x type bridge",
            f"link set {cable}x up",
            f"link set {cable} master {cable}x",
            f"link set {cable}a master {cable}x up",
            f"link set {cable}b master switch up",
        )
        switch.serve("vde_switch", "--hub", "--tap", f"{cable}a", "--sock", hub)
        until((hub / "ctl").exists, "vde_switch")
        switch.serve("wirefilter", "-v", f"{hub}:tap://{cable}b", "-d", milliseconds)
        until(
            lambda: all(
                re.search(
                    "LOWER_UP.* forwarding", switch.run("ip", "-o", "-d", "link", "show", tap)
                )
                for tap in (f"{cable}a", f"{cable}b")
            ),
            "wirefilter",
        )


def lose(router, percent):
    """Drop that share of all that a router forwards, in each direction. 0 mends it."""
    rule = {0: "", 100: "drop;"}.get(percent, f"numgen random mod 100 < {percent} drop;")
    router.nft(f"""table ip loss
        flush table ip loss
        table ip loss {{
            chain through {{ type filter hook forward priority 0; {rule} }}
        }}""")


def transit_command(address, port):
    return sys.executable, "-m", "twisted", "transitrelay", f"--port=tcp:{port}:interface={address}"


def _plug(upper, lower, name, gateway, address):
    upper.ip(
        f"link add {name} type veth peer name eth0 netns {lower.name}",
        f"address add {gateway}/24 dev {name}",
        f"link set {name} up",
    )
    lower.ip(
        f"address add {address}/24 dev eth0", "link set eth0 up", f"route add default via {gateway}"
    )


def _masquerade(router, how=""):
    router.run("sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
    router.nft(f"""table ip home {{
        chain out {{ type nat hook postrouting priority 100; oifname eth0 masquerade {how}; }}
        chain in {{
            type filter hook prerouting priority 0;
            ct status dnat accept; iifname eth0 ct state new drop;
        }}
    }}""")


def cut_connections(machine, hook, verdict):
    """Those that exist now. New ones pass."""
    machine.nft(f"""table ip cut {{
        chain old {{
            type filter hook {hook} priority 0;
            tcp flags syn ct mark set 1; meta l4proto tcp ct mark != 1 {verdict};
        }}
    }}""")
