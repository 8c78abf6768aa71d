"""Measurements on a table of real processes."""

import re
import time
from pathlib import Path


def card_times(processes, players):
    """START, play the match, and return the milliseconds from each key to the last screen."""
    sent = []

    def choose(_player, legal):
        """Whoever can bid 18 plays a Grand, so that every deal has its 30 cards."""
        move = next((move for move in ("18", "p", "s", "G") if move in legal), legal[0])
        if _is_card(move):
            sent.append(time.perf_counter())
        return move

    players[0].send(command="start")
    processes.play(players, choose)
    shown = times_of(players, lambda event: event["event"] == "move" and _is_card(event["move"]))
    return [(max(each) - at) * 1000 for at, each in zip(sent, shown, strict=True)]


def times_of(players, is_wanted):
    """For each such event, when each player printed it."""
    each_player = (
        [at for at, event in zip(p.times, p.events, strict=True) if is_wanted(event)]
        for p in players
    )
    return zip(*each_player, strict=True)


def peak_megabytes(process):
    """Linux only."""
    status = Path(f"/proc/{process.popen.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) * 1024 / 1e6


def cpu_seconds(pid):
    """Linux only. The clock's number is what clock_getcpuclockid(3) gives, which Python lacks."""
    return time.clock_gettime(~pid << 3 | 2)


def _is_card(move):
    return re.fullmatch("[CSHD][789TJQKA]", move) is not None
