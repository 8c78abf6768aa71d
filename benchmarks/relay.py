"""One `skatnet relay` process with the streams of 500 tables of four.

The players are stand-ins that send as often and as much as `PACE` says, and time each message.
"""

import asyncio
import os
import random
import statistics
import sys
import time
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.processes import Processes
from harness.routes import start_relay
from skatnet.net.relay.requests import DIAL, GREETING, PAIRED, WAIT, token_of

from . import Row

TABLES, SEATS = 500, 4
STREAMS = TABLES * SEATS * SEATS
"""Each player waits on one stream, and has one more for each other player."""
SECONDS = 20
PACE = 0.5
"""Seconds between the messages on each stream, in each direction."""
SMALL, LARGE, LARGE_SHARE = 200, 8_000, 0.02
"""Beacons, moves and votes; and now and then a shuffle with its proof."""
_HEAD = 10


class Player(asyncio.Protocol):
    def __init__(self, delays):
        self._answers = b""
        self.paired = asyncio.get_running_loop().create_future()
        self.is_lost = False
        self._delays, self._unread = delays, b""

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, _error):
        self.is_lost = True
        if not self.paired.done():
            self.paired.cancel()

    def data_received(self, data):
        if not self.paired.done():
            self._answers += data
            if self._answers.endswith(PAIRED):
                self.paired.set_result(None)
            return
        self._unread += data
        while len(self._unread) >= max(_HEAD, size := int.from_bytes(self._unread[:2])):
            if sent_at := int.from_bytes(self._unread[2:_HEAD]):
                self._delays.append(time.perf_counter_ns() - sent_at)
            self._unread = self._unread[size:]

    def send(self, size):
        head = size.to_bytes(2) + time.perf_counter_ns().to_bytes(8)
        self.transport.write(head.ljust(size, b"\0"))


def run():
    if sys.platform != "linux":
        yield Row("everything", "not measured: it needs Linux's /proc and 127.x", "", False)
        return
    import resource

    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    if hard < STREAMS + 200:
        yield Row("everything", f"not measured: only {hard} files may be open", "", False)
        return
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    with TemporaryDirectory() as folder, Processes(folder) as processes:
        relay, port = start_relay(processes)
        yield from asyncio.run(_load(port, Path(f"/proc/{relay.popen.pid}")))


async def _load(port, process):
    delays, talking, waiting, rng = [], [], [], random.Random(1)
    for table in range(TABLES):
        await _seat(port, table, delays, talking, waiting)
    rng.shuffle(talking)
    cpu, start, sent = _cpu_seconds(process), time.monotonic(), 0
    total = int(SECONDS / PACE * len(talking))
    while sent < total:
        due = min(total, int((time.monotonic() - start) / PACE * len(talking)), sent + 500)
        for number in range(sent, due):
            talking[number % len(talking)].send(LARGE if rng.random() < LARGE_SHARE else SMALL)
        sent = due
        await asyncio.sleep(0.002)
    while len(delays) < sent and time.monotonic() < start + 2 * SECONDS:
        await asyncio.sleep(0.01)
    seconds = time.monotonic() - start
    share = (_cpu_seconds(process) - cpu) / seconds
    peak = int((process / "status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    lost = sum(player.is_lost for player in talking + waiting)
    for player in talking + waiting:
        player.transport.abort()
    typical, slow = statistics.median(delays) / 1e6, statistics.quantiles(delays, n=100)[98] / 1e6
    return [
        Row(
            f"peak memory with {TABLES} tables, {len(talking + waiting):,} streams",
            f"{peak:.0f} MB",
            "under 200 MB",
            peak < 200,
        ),
        Row(
            f"{sent:,} messages, offered over {SECONDS} s",
            f"{len(delays):,} arrived in {seconds:.1f} s, {lost} streams lost; delay {typical:.0f} "
            f"ms (99% within {slow:.0f} ms); {share:.0%} of a core",
            "all, and at that pace",
            len(delays) == sent and not lost and seconds < 1.05 * SECONDS,
        ),
    ]


async def _seat(port, table, delays, talking, waiting):
    async def call(seat, request):
        home = f"127.{1 + seat}.{table // 250}.{1 + table % 250}"
        _transport, player = await asyncio.get_running_loop().create_connection(
            lambda: Player(delays), "127.0.0.1", port, local_addr=(home, 0)
        )
        player.transport.write(GREETING + request)
        return player

    claims = [os.urandom(32) for _seat in range(SEATS)]
    for one, other in combinations(range(SEATS), 2):
        pair = await call(one, WAIT + claims[one]), await call(other, DIAL + token_of(claims[one]))
        await asyncio.gather(*(player.paired for player in pair))
        talking += pair
    waiting += [await call(seat, WAIT + claims[seat]) for seat in range(SEATS)]
    # Seating takes a while, and the relay ends pairs that are silent.
    for player in talking[table % 100 :: 100]:
        player.transport.write(_HEAD.to_bytes(2) + bytes(8))


def _cpu_seconds(process):
    user, system = (process / "stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
