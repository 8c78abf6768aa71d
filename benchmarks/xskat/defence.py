"""Two of our bot defend against an earlier release's bot, and then two of that bot do.

Both defenders change and every game counts, so this needs far fewer games than `--beside`.
The same command resumes an interrupted run.
"""

import argparse
import json
import os
import sys
from concurrent.futures import BrokenExecutor
from contextlib import closing
from pathlib import Path

from skatnet.bots import LEVELS

from .report import defence_gain
from .rivals import EARLIER
from .workers import defend_all


def _resume(path, players):
    """What each deal has brought so far. A torn last line is dropped."""
    heading = json.dumps(players) + "\n"
    text = path.read_text("latin-1") if path.exists() else ""
    if text and not text.startswith(heading):
        sys.exit(f"{path} is not from this benchmark with these players. Choose another file.")
    lines = text.split("\n")[1:-1]
    path.write_text(heading + "".join(f"{line}\n" for line in lines))
    return dict(map(json.loads, lines))


def main():
    parser = argparse.ArgumentParser(prog=f"python -m {__spec__.name}", description=__doc__)
    parser.add_argument("--deals", type=int, required=True, metavar="N", help="how many deals")
    parser.add_argument("--first", type=int, default=0, metavar="K", help="the first deal (0)")
    parser.add_argument("--level", choices=(*LEVELS, *EARLIER), required=True)
    parser.add_argument("--rivals", choices=EARLIER, required=True)
    parser.add_argument("--results", type=Path, required=True, metavar="FILE")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1, metavar="J")
    arguments = parser.parse_args()
    level, rival = arguments.level, arguments.rivals
    wanted = range(arguments.first, arguments.first + arguments.deals)
    done = _resume(arguments.results, {"defenders": level, "rivals": rival})
    missing = [deal for deal in wanted if deal not in done]
    try:
        with closing(defend_all(level, missing, arguments.jobs, rival)) as games:
            for deal, beaten in games:
                done[deal] = beaten
                with arguments.results.open("a") as file:
                    file.write(json.dumps([deal, beaten]) + "\n")
    except (KeyboardInterrupt, BrokenExecutor):
        sys.exit("The run was interrupted. The same command resumes it.")
    pairs = [done[deal] for deal in wanted if done[deal]]
    print(defence_gain(pairs) if len(pairs) > 1 else "Too few games were declared.")


if __name__ == "__main__":
    main()
