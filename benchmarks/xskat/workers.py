"""Plays many games in parallel."""

import multiprocessing
import os
import signal
import threading
import traceback
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import cache

from . import rivals
from .game import play

GAME_SECONDS = 300
_player = cache(rivals.player)


class TooSlow(Exception):
    pass


def play_all(level, wanted, jobs, rival=None):
    """Yields (deal, seat, game, error) as games end; one of `game` and `error` is None."""
    return _in_parallel(_play, [(level, rival, *game) for game in wanted], jobs)


def defend_all(play_twice, level, deals, jobs, rival):
    """Yields each deal with the answer of `play_twice`, which is one of pairs.py."""
    return _in_parallel(_defend, [(play_twice, level, rival, deal) for deal in deals], jobs)


def _in_parallel(work, tasks, jobs):
    # Fresh workers read this before they load numpy.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _prepare)
    try:
        for future in as_completed(pool.submit(work, *task) for task in tasks):
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare():
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGALRM, _give_up)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent():
    multiprocessing.parent_process().join()
    os._exit(1)


def _give_up(*_):
    raise TooSlow(f"the game took over {GAME_SECONDS} s")


def _play(level, rival, deal, seat):
    signal.alarm(GAME_SECONDS)
    try:
        if rival is not None:
            return deal, seat, rivals.play(deal, seat, _player(level), _player(rival), rival), None
        return deal, seat, play(deal, seat, _player(level)), None
    except Exception:
        return deal, seat, None, traceback.format_exc()
    finally:
        signal.alarm(0)


def _defend(play_twice, level, rival, deal):
    return deal, play_twice(deal, _player(level), _player(rival))
