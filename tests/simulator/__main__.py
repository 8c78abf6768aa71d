"""python -m tests.simulator --seeds 0:300, or --kind match --seeds 17 for a trace."""

import argparse
import sys
import time
from collections import Counter
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from multiprocessing import Pool

from .rows import ALL_ROWS, report, rows_taken

KINDS = {
    "match": "",
    "evening": ".evening",
    "forgery": ".forgery",
    "reunion": ".reunion",
    "company": ".company",
    "copies": ".copies",
    "season": ".season",
}
"""Each is a package with a `plan.plan_for` and a `world.simulate`."""


def _module(kind, name):
    return import_module(f"{__package__}{KINDS[kind]}.{name}")


def _run(real, job):
    kind, seed = job
    simulate, began = _module(kind, "world").simulate, time.process_time()
    with rows_taken() as rows:
        try:
            ending, error = simulate(seed, real_cryptography=real).ending, None
        except Exception as caught:
            ending, error = "FAILED", repr(caught)
    scenario = _module(kind, "plan").plan_for(seed).scenario
    return kind, seed, scenario, ending, error, time.process_time() - began, rows


def _run_range(kinds, seeds, real, processes):
    jobs = [(kind, seed) for seed in seeds for kind in kinds]
    counts, cost, failed, missed = Counter(), Counter(), 0, set(ALL_ROWS)
    with ExitStack() as stack:
        spread = stack.enter_context(Pool(processes)).imap if processes > 1 else map
        for done, result in enumerate(spread(partial(_run, real), jobs), start=1):
            kind, seed, scenario, ending, error, seconds, rows = result
            missed -= rows
            counts[kind, scenario, ending] += 1
            cost[kind] += seconds
            if error:
                failed += 1
                print(f"--kind {kind} --seeds {seed} ({scenario}) FAILED: {error}", flush=True)
            if done % 400 == 0:
                print(f"{done} runs, {failed} failed", flush=True)
    for (kind, scenario, ending), count in sorted(counts.items()):
        print(f"{kind:9}{scenario:25}{ending:44}{count:6}")
    print(report(missed))
    each = ", ".join(f"{kind} {cost[kind] / len(seeds):.3f}" for kind in kinds)
    print(f"Done: {len(jobs)} runs, {failed} failed. Seconds of CPU each: {each}")
    return int(bool(failed))


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.simulator", description=__doc__)
    parser.add_argument("--seeds", default="0:300", metavar="A:B", help="B is not included")
    parser.add_argument("--kind", choices=KINDS, help="all kinds for a range, else a match")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="how many processes")
    parser.add_argument("--real", action="store_true", help="use the real cryptography")
    options = parser.parse_args(arguments)
    first, colon, end = options.seeds.partition(":")
    if not first.isdecimal() or (colon and not (end.isdecimal() and int(end) > int(first))):
        parser.error("--seeds takes one number, or a rising range such as 0:300")
    if options.jobs < 1:
        parser.error("--jobs takes a number from 1")
    if colon:
        kinds = [options.kind] if options.kind else list(KINDS)
        return _run_range(kinds, range(int(first), int(end)), options.real, options.jobs)
    simulate = _module(options.kind or "match", "world").simulate
    print(simulate(int(first), real_cryptography=options.real, trace=print).ending)
    return 0


if __name__ == "__main__":
    sys.exit(main())
