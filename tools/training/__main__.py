"""python -m tools.training --games N --checkpoint FILE. It needs torch, and resumes if stopped."""

import argparse
import pickle
import time
from pathlib import Path

import numpy as np
import torch

from skatnet.bots.learned.network import WEIGHTS

from . import stored
from .selfplay import Nets, train_round

ROUND = 1536
NULL_LESSONS = 368_640
"""Until then Null is forced more often, or it would never be learned."""
CRITIC_LESSONS = 92_160
"""The critic is not among the stored weights, and must catch up before it may teach."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, required=True)
    parser.add_argument("--cooling", type=int, help="the last games, in which the steps shrink")
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--pace", type=float, default=1, help="the size of the first steps")
    parser.add_argument("--checkpoint", type=Path, required=True)
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    played, nets, rng = 0, Nets.new(), np.random.default_rng(1)
    if args.checkpoint.exists():
        played, nets, rng = pickle.loads(args.checkpoint.read_bytes())
    elif args.start:
        start = np.load(args.start)
        for name, net in nets.played_with.items():
            net.load({k.partition(".")[2]: start[k] for k in start if k.startswith(name)})

    reports, began = [], time.monotonic()
    while played < args.games:
        pace = args.pace * min(1.0, (args.games - played) / (args.cooling or args.games / 2))
        null_share = 0.09 if played < NULL_LESSONS and not args.start else 0.03
        trusts = not args.start or played >= CRITIC_LESSONS
        reports.append(train_round(nets, ROUND, pace, null_share, rng, trusts_critic=trusts))
        played += ROUND
        if len(reports) == 10 or played >= args.games:
            means = (f"{key} {np.mean([each[key] for each in reports]):.3f}" for key in reports[0])
            print(
                f"{played} games, {time.monotonic() - began:.0f} s:", ", ".join(means), flush=True
            )
            reports = []
            _save(args, played, nets, rng)


def _save(args: argparse.Namespace, played: int, nets: Nets, rng: np.random.Generator) -> None:
    fresh = args.checkpoint.with_suffix(".new")
    fresh.write_bytes(pickle.dumps((played, nets, rng)))
    fresh.replace(args.checkpoint)
    stored.save(args.weights, nets.played_with, args.start or args.weights)


if __name__ == "__main__":
    main()
