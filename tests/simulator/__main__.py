"""python -m tests.simulator --seeds 0:300, or --seeds 17 for one seed with a trace."""

import argparse
import sys
import time
from collections import Counter

from . import plan, world
from .evening import plan as evening_plan
from .evening import world as evening_world


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.simulator", description=__doc__)
    parser.add_argument("--seeds", default="0:300", metavar="A:B", help="B is not included")
    parser.add_argument("--real", action="store_true", help="use the real cryptography")
    parser.add_argument(
        "--evening", action="store_true", help="the lobby, START and a second match"
    )
    options = parser.parse_args(arguments)
    plan_for = (evening_plan if options.evening else plan).plan_for
    simulate = (evening_world if options.evening else world).simulate
    first, colon, end = options.seeds.partition(":")
    if not first.isdecimal() or (colon and not (end.isdecimal() and int(end) > int(first))):
        parser.error("--seeds takes one number, or a rising range such as 0:300")
    if not colon:
        print(simulate(int(first), real_cryptography=options.real, trace=print).ending)
        return 0

    counts, failed, began = Counter(), [], time.process_time()
    for done, seed in enumerate(range(int(first), int(end)), start=1):
        scenario = plan_for(seed).scenario
        try:
            ending = simulate(seed, real_cryptography=options.real).ending
        except Exception as error:
            ending = "FAILED"
            failed.append(seed)
            print(f"seed {seed} ({scenario}) FAILED: {error!r}", flush=True)
        counts[scenario, ending] += 1
        if done % 100 == 0:
            print(f"{done} runs, {len(failed)} failed", flush=True)
    for (scenario, ending), count in sorted(counts.items()):
        print(f"{scenario:18}{ending:34}{count:6}")
    each = (time.process_time() - began) / done
    print(f"Done: {done} runs, {len(failed)} failed, {each:.3f} s of CPU each")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
