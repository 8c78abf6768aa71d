"""Noticing a dead link, and a host's memory while strangers flood his loopback port."""

import asyncio
import os
import signal
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from tempfile import TemporaryDirectory

from harness.processes import Processes, agreed_end, all_have, passing
from harness.strangers import connect, dial
from skatnet.base.errors import Failure
from skatnet.net.link.throttle import MAX_UNFINISHED
from skatnet.net.node import MAX_LINKS
from skatnet.protocol import GREETING
from skatnet.wire.codec import encode
from skatnet.wire.messages import Hello

from . import Row
from ._table import peak_megabytes

FLOOD_SECONDS = 20
PAUSE = 0.05


def run():
    if sys.platform != "linux":
        yield Row("links", "not measured: needs Linux", "", False)
        return
    with TemporaryDirectory() as folder, Processes(folder) as processes:
        players = processes.table(4, "--cycles", 4)
        host = players[0]
        processes.play(players, until=all_have(players, "result"))
        yield _memory_row("a host's peak memory after one deal", host)

        with ThreadPoolExecutor(1) as pool:
            flood = pool.submit(asyncio.run, _flood(host.expect("listening")["port"]))
            waits = []
            while not flood.done():
                started = time.perf_counter()
                due = processes.wait(lambda: [each for each in players if each.turn], "a turn")[0]
                moves = len(due.all("move"))
                due.move(passing(due, due.turn["legal"]))
                due.expect("move", moves + 1)
                waits.append(time.perf_counter() - started)
                time.sleep(1)
        counts = flood.result()
        what = f"{counts['connections']:,} connections, {counts['links']} with a full handshake"
        yield _memory_row(f"the same after a flood of {FLOOD_SECONDS} s ({what})", host)
        lost = sum(not event["up"] for each in players for event in each.all("host_link"))
        measured = f"{lost} (slowest of {len(waits)} moves: {max(waits):.2f} s)"
        yield Row("players' links lost in the flood", measured, "none", lost == 0)

        seconds = _until_noticed(host, players[1])
        yield Row("a dead link is noticed after", f"{seconds:.1f} s", "under 15 s", seconds < 15)
        processes.play(players)
        assert agreed_end(players)["left"] == []


def _memory_row(what, player):
    megabytes = peak_megabytes(player)
    return Row(what, f"{megabytes:.0f} MB", "under 100 MB", megabytes < 100)


def _until_noticed(host, guest):
    """A stopped process keeps its sockets open and says nothing, like a closed laptop."""
    lost = sum(not event["up"] for event in guest.all("host_link"))
    host.popen.send_signal(signal.SIGSTOP)
    started = time.perf_counter()
    guest.expect("host_link", lost + 1, up=False)
    seconds = time.perf_counter() - started
    host.popen.send_signal(signal.SIGCONT)
    return seconds


async def _flood(port):
    counts = Counter()
    question = encode(Hello("Stranger", None, False, os.urandom(32), int(time.time())))

    async def blurt(opening):
        stream = await connect(port)
        try:
            stream.writer.write(opening)
            await stream.reader.read()
        finally:
            stream.abort()

    async def pester(message):
        """Sends as much as the host takes, and reads no answer."""
        link, stream = await dial(port)
        counts["links"] += 1
        try:
            while True:
                for _ in range(200):
                    link.send(message)
                await stream.writer.drain()
                await asyncio.sleep(PAUSE)
        finally:
            link.abort()

    async def repeat(visit, data):
        while True:
            counts["connections"] += 1
            with suppress(OSError, Failure):
                await visit(data)
            await asyncio.sleep(PAUSE)

    openings = b"", GREETING, GREETING + b"\x00\x21A", os.urandom(200_000)
    with suppress(TimeoutError):
        async with asyncio.timeout(FLOOD_SECONDS), asyncio.TaskGroup() as strangers:
            for message in (question, b"") * (MAX_LINKS // 2):
                strangers.create_task(repeat(pester, message))
            await asyncio.sleep(FLOOD_SECONDS / 4)  # or the rest would crowd their handshakes out
            for opening in openings * (MAX_UNFINISHED // 2):
                strangers.create_task(repeat(blurt, opening))
    return counts
