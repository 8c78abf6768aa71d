"""One `skatnet relay` process with the streams of 500 tables of four, and then under a flood.

The players are stand-ins that send as often and as much as `PACE` says, and time each message.
"""

import asyncio
import os
import random
import statistics
import sys
import time
from collections import deque
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.processes import Processes
from harness.routes import seat_guests, start, start_relay
from skatnet.net.relay.requests import PAIRED, request_for
from skatnet.net.relay.switchboard import MAX_STREAMS

from . import Row

TABLES, SEATS = 500, 4
WAITS = 9
"""A host's: one under its words, and one for each of eight friends."""
FLOOD, FLOOD_ORIGINS = 30_000, 200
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
    if hard < MAX_STREAMS + 2000:
        yield Row("everything", f"not measured: only {hard} files may be open", "", False)
        return
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    with TemporaryDirectory() as folder, Processes(folder) as processes:
        relay, port = start_relay(processes)
        yield from asyncio.run(_load(port, Path(f"/proc/{relay.popen.pid}")))
        yield asyncio.run(_flood(processes, port, Path(f"/proc/{relay.popen.pid}")))


async def _flood(processes, port, process):
    """A real match goes on while idle callers keep the relay full, and a player comes back."""
    host = processes.host("--relay", f"127.0.0.1:{port}", "--cycles", 4)
    invite = host.expect("listening")["invite"]
    players = [host, *seat_guests(processes, invite)]
    start(players)

    def play():
        players[2].kill()
        players[2] = processes.run("join", invite, name=players[2].name)
        processes.play(players)

    idle, calls, match = deque(), 0, None
    while match is None or not match.done():
        home = f"127.9.0.{1 + calls % FLOOD_ORIGINS}"
        idle.append(caller := await _call(port, home, b"", []))
        if calls % 2:  # half say nothing, and half wait for nobody
            caller.transport.write(request_for(os.urandom(32), listening=True))
        if len(idle) > MAX_STREAMS + 1000:
            idle.popleft().transport.abort()
        if (calls := calls + 1) == FLOOD:
            match = asyncio.create_task(asyncio.to_thread(play))
    await match
    for caller in idle:
        caller.transport.abort()
    lost = len(players[1].all("host_link")) - 1
    reason, peak = host.expect("match_end")["reason"], _peak_megabytes(process)
    return Row(
        f"a match and a restart under {calls:,} idle callers from {FLOOD_ORIGINS} addresses",
        f"{reason}, {lost} links lost; peak memory {peak:.0f} MB",
        "complete, none lost",
        reason == "complete" and not lost,
    )


async def _load(port, process):
    delays, talking, waiting, rng = [], [], [], random.Random(1)
    for table in range(TABLES):
        await _seat(port, table, delays, talking, waiting)
    rng.shuffle(talking)
    cpu, began, sent = _cpu_seconds(process), time.monotonic(), 0
    total = int(SECONDS / PACE * len(talking))
    while sent < total:
        due = min(total, int((time.monotonic() - began) / PACE * len(talking)), sent + 500)
        for number in range(sent, due):
            talking[number % len(talking)].send(LARGE if rng.random() < LARGE_SHARE else SMALL)
        sent = due
        await asyncio.sleep(0.002)
    while len(delays) < sent and time.monotonic() < began + 2 * SECONDS:
        await asyncio.sleep(0.01)
    seconds = time.monotonic() - began
    share = (_cpu_seconds(process) - cpu) / seconds
    peak = _peak_megabytes(process)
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


async def _call(port, home, request, delays):
    _transport, player = await asyncio.get_running_loop().create_connection(
        lambda: Player(delays), "127.0.0.1", port, local_addr=(home, 0)
    )
    player.transport.write(request)
    return player


async def _seat(port, table, delays, talking, waiting):
    async def call(seat, token, listening):
        home = f"127.{1 + seat}.{table // 250}.{1 + table % 250}"
        return await _call(port, home, request_for(token, listening=listening), delays)

    for one, other in combinations(range(SEATS), 2):
        pair = await call(one, token := os.urandom(32), True), await call(other, token, False)
        await asyncio.gather(*(player.paired for player in pair))
        talking += pair
    waiting += [await call(0, os.urandom(32), True) for _wait in range(WAITS)]
    # Seating takes a while, and the relay ends pairs that are silent.
    for player in talking[table % 100 :: 100]:
        player.transport.write(_HEAD.to_bytes(2) + bytes(8))


def _peak_megabytes(process):
    return int((process / "status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def _cpu_seconds(process):
    user, system = (process / "stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
