"""Coming back after kill -9 late in the last deal of four cycles, every deal played out."""

import time
from tempfile import TemporaryDirectory

from harness.processes import Processes, agreed_end, passing

from . import Row

RESTARTS = 3


def run():
    with TemporaryDirectory() as folder, Processes(folder) as processes:
        anna, bruno, *others = processes.table(4, "--cycles", 4)
        times = _restarts(
            processes, bruno, [anna, *others], 16, lambda: processes.join(anna, name="Bruno")
        )
    yield _row("a joiner at a table of four", times)

    with TemporaryDirectory() as folder, Processes(folder) as processes:

        def launch():
            return processes.host("--seats", 3, "--bots", 2, "--bot-level", "strong", "--cycles", 4)

        anna = launch()
        anna.send(command="start")
        times = _restarts(processes, anna, [], 12, launch)
    yield _row("a host with two bots", times)


def _row(who, times):
    what = f"from the restart until his next card is final: {who}, slowest of {len(times)}"
    return Row(what, f"{max(times):.2f} s", "under 3 s", max(times) < 3)


def _restarts(processes, player, others, deals, launch):
    def is_late_in_last_deal():
        latest = player.all("deal", "move")[-20:]
        is_late = all(event["event"] == "move" for event in latest)
        return player.turn and len(player.all("deal")) == deals and is_late

    processes.play([player, *others], _declaring, is_late_in_last_deal)
    times = []
    for _ in range(RESTARTS):
        processes.play([player, *others], _declaring, lambda player=player: player.turn)
        moves = len(player.all("move"))
        player.kill()
        started = time.perf_counter()
        player = launch()
        player.move(player.await_turn()["legal"][0])
        player.expect("move", moves + 1)
        times.append(time.perf_counter() - started)
    processes.play([player, *others], _declaring)
    assert agreed_end([player, *others])["reason"] == "complete"
    return times


def _declaring(player, legal):
    wanted = [move for move in ("264", "18", "s", "G") if move in legal]
    return wanted[0] if wanted else passing(player, legal)
