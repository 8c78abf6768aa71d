"""Our bot defends, and then an earlier release's bot does, against the same declarer.

No time goes into games that our bot declares, so this is much quicker than `--beside`.
The same command resumes an interrupted run.
"""

import argparse
import json
import os
import sys
from concurrent.futures import BrokenExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

from skatnet.bots import LEVELS

from . import pairs
from .program import INSTALL, installed
from .report import defence_gain
from .rivals import EARLIER
from .workers import defend_all


def _resume(path, setting):
    """What each deal has brought so far. A torn last line is dropped."""
    heading = json.dumps(setting) + "\n"
    text = path.read_text("latin-1") if path.exists() else ""
    if text and not text.startswith(heading):
        sys.exit(f"{path} is not from this benchmark with these options. Choose another file.")
    lines = text.split("\n")[1:-1]
    path.write_text(heading + "".join(f"{line}\n" for line in lines))
    return dict(map(json.loads, lines))


def main():
    parser = argparse.ArgumentParser(prog=f"python -m {__spec__.name}", description=__doc__)
    parser.add_argument("--deals", type=int, required=True, metavar="N", help="how many deals")
    parser.add_argument("--first", type=int, default=0, metavar="K", help="the first deal (0)")
    parser.add_argument("--level", choices=(*LEVELS, *EARLIER), required=True)
    parser.add_argument("--rivals", choices=EARLIER, required=True)
    parser.add_argument("--xskat", action="store_true", help="it declares, and not the rival")
    parser.add_argument("--close", action="store_true", help="only games that may go either way")
    parser.add_argument("--results", type=Path, required=True, metavar="FILE")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1, metavar="J")
    arguments = parser.parse_args()
    level, rival = arguments.level, arguments.rivals
    wanted = range(arguments.first, arguments.first + arguments.deals)
    if arguments.xskat and not installed():
        sys.exit(INSTALL)
    against = pairs.against_xskat if arguments.xskat else pairs.against_rival
    play_twice = partial(against, only_close=arguments.close)
    setting = {key: vars(arguments)[key] for key in ("level", "rivals", "xskat", "close")}
    done = _resume(arguments.results, setting)
    missing = [deal for deal in wanted if deal not in done]
    try:
        with closing(defend_all(play_twice, level, missing, arguments.jobs, rival)) as games:
            for deal, beaten in games:
                done[deal] = beaten
                with arguments.results.open("a") as file:
                    file.write(json.dumps([deal, beaten]) + "\n")
    except (KeyboardInterrupt, BrokenExecutor):
        sys.exit("The run was interrupted. The same command resumes it.")
    counted = [done[deal] for deal in wanted if done[deal]]
    print(defence_gain(counted) if len(counted) > 1 else "Too few games were declared.")


if __name__ == "__main__":
    main()
