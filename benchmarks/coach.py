"""The coach on deals that bots played, and on random ones, whose lopsided games are harder."""

import io
import statistics
import time

from harness.deals import bot_deal, random_deal, record_of
from skatnet.bots.reviews import Review
from skatnet.iss import read_records
from skatnet.present.wording.frames import review_job

from . import Row

DEALS, TARGET = 40, 5.0


def run():
    for name, play in (("played by bots", bot_deal), ("played at random", random_deal)):
        seconds, stopped = [], 0
        for deal in map(play, range(DEALS)):
            (replay,) = read_records(io.BytesIO(record_of(deal).encode()))
            start = time.perf_counter()
            found = review_job(replay)()
            seconds.append(time.perf_counter() - start)
            stopped += isinstance(found, Review) and found.winnable is None
        yield Row(
            f"{DEALS} deals {name}",
            f"median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s; "
            f"it had to stop in {stopped}",
            f"each within {TARGET:g} s",
            max(seconds) <= TARGET,
        )
