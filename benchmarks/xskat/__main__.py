"""Our bot against two computer players of XSkat. Each deal is played from all three seats.

The same command resumes an interrupted run. Deals below 100000 are kept for measuring;
try things out with --first 100000.
"""

# This folder has no __init__.py, which keeps it out of `python -m benchmarks`.

import argparse
import os
import sys
from concurrent.futures import BrokenExecutor
from contextlib import closing
from pathlib import Path

from skatnet.bots import LEVELS

from . import results
from .program import INSTALL, installed
from .report import comparison, report
from .rivals import EARLIER
from .workers import play_all

_MOST_FAILURES = 20


def _arguments():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.xskat", description=__doc__)
    parser.add_argument("--deals", type=int, metavar="N", help="how many deals")
    parser.add_argument("--first", type=int, default=0, metavar="K", help="the first deal (0)")
    parser.add_argument("--level", choices=(*LEVELS, *EARLIER))
    parser.add_argument("--rivals", choices=EARLIER, help="two of it, in XSkat's place")
    parser.add_argument("--beside", type=Path, metavar="FILE", help="compare on the same deals")
    parser.add_argument("--results", type=Path, required=True, metavar="FILE")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1, metavar="J")
    parser.add_argument(
        "--report-only", action="store_true", help="play nothing; without --deals, report on all"
    )
    arguments = parser.parse_args()
    if not arguments.report_only and None in (arguments.deals, arguments.level):
        parser.error("--deals and --level are needed to play")
    no_deals = arguments.deals is not None and arguments.deals < 1
    if no_deals or arguments.jobs < 1 or arguments.first < 0:
        parser.error("--deals and --jobs start at 1, and --first at 0")
    return arguments


def _play_missing(wanted, path, level, jobs, rival):
    done = results.resume(path, level)
    missing = [game for game in wanted if game not in done]
    if missing and not (rival or installed()):
        sys.exit(INSTALL)
    failures = 0
    with closing(play_all(level, missing, jobs, rival)) as games:
        for count, (deal, seat, game, error) in enumerate(games, 1):
            if error is None:
                results.append(path, level, game)
            else:
                print(f"Deal {deal}, seat {seat} failed:\n{error}", file=sys.stderr)
                failures += 1
                if failures == _MOST_FAILURES:
                    return
            if count % 300 == 0:
                print(f"{count} of {len(missing)} games", file=sys.stderr)


def main():
    arguments = _arguments()
    numbers = range(arguments.first, arguments.first + (arguments.deals or 0))
    wanted = [(deal, seat) for deal in numbers for seat in range(3)]
    try:
        if not arguments.report_only:
            _play_missing(
                wanted, arguments.results, arguments.level, arguments.jobs, arguments.rivals
            )
        games, _ = results.read(arguments.results, arguments.level)
        others = results.read(arguments.beside)[0] if arguments.beside else {}
    except (results.Unusable, OSError) as error:
        sys.exit(str(error))
    except (KeyboardInterrupt, BrokenExecutor):
        sys.exit("The run was interrupted. The same command resumes it.")
    print(report([games[key] for key in wanted or sorted(games) if key in games]))
    if others:
        print(comparison(games, others))
    if missing := [key for key in wanted if key not in games]:
        sys.exit(
            f"INCOMPLETE: {len(missing)} of {len(wanted)} games are missing, the first being "
            f"deal {missing[0][0]}, seat {missing[0][1]}. Run the benchmark again to play them."
        )


if __name__ == "__main__":
    main()
