"""Machines and routers in network namespaces that have no way out to any real network."""

import ctypes
import os
import re
import secrets
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

_CLONE_NEWNET = 0x40000000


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


def until(condition, what):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.05)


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


def _end(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.communicate()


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

    def home(self):
        """A machine behind its own `router`, which masquerades and lets nothing new in."""
        router, machine = self.public(), Machine(self._cleanup)
        router.ip(
            f"link add lan type veth peer name eth0 netns {machine.name}",
            "address add 192.168.1.1/24 dev lan",
            "link set lan up",
        )
        router.run("sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
        router.nft("""table ip home {
            chain out { type nat hook postrouting priority 100; oifname eth0 masquerade; }
            chain in {
                type filter hook prerouting priority 0;
                ct status dnat accept; iifname eth0 ct state new drop;
            }
        }""")
        machine.router, machine.address = router, "192.168.1.20"
        machine.ip(
            f"address add {machine.address}/24 dev eth0",
            "link set eth0 up",
            "route add default via 192.168.1.1",
        )
        return machine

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
