"""Trains one side's network for the first four tricks. It needs torch and numba.

The same command resumes an interrupted `try` or `learn`.
"""

import argparse
import pickle
import time
from itertools import islice
from pathlib import Path

import numpy as np
import torch

from skatnet.bots.learned.games import Deals
from skatnet.bots.learned.masks import NULL
from skatnet.bots.learned.network import WEIGHTS

from . import duel, lessons, stored
from .deals import make_deals
from .trials import Players, Policy, Trials, redealt, some_deals, try_cards

_ROUND = 2048
_REDEALS = 8
_TRAINING, _COMPARING = range(2)
"""Part of each seed, so that no deal serves both."""
_STEPS_BETWEEN_SAVES = 200


def _policy(weights: Path, name: str) -> Policy:
    net = stored.load(weights, name)
    return lambda given: net.guess(given)[:, :, 0]


def _players(weights: Path) -> Players:
    return Players(*(_policy(weights, name) for name in Players._fields))


def _deals(weights: Path, rng: np.random.Generator, *, with_hand: bool) -> Deals:
    """Suit games and Grands as the bot declares them, and if wanted, Hand games by chance."""
    bidders = stored.load(weights, "outcome"), stored.load(weights, "passing")
    deals, auctions, is_natural = make_deals(_ROUND, 0, *bidders, rng)
    fits = (is_natural | deals.is_hand & with_hand) & (auctions.winner >= 0) & (deals.game != NULL)
    return some_deals(deals, np.flatnonzero(fits))


def _try(args: argparse.Namespace) -> None:
    args.trials.mkdir(parents=True, exist_ok=True)
    players = _players(args.start)
    for number in range(args.first, args.first + args.rounds):
        if (path := args.trials / f"{number:05}.npz").exists():
            continue
        rng, began = np.random.default_rng([_TRAINING, number]), time.monotonic()
        deals = _deals(args.start, rng, with_hand=True)
        parts = [try_cards(redealt(deals, rng), players, args.side, rng) for _ in range(_REDEALS)]
        trials = Trials.joined(parts)
        with (fresh := path.with_suffix(".new")).open("wb") as file:
            np.savez(file, **vars(trials))
        fresh.replace(path)
        seconds = time.monotonic() - began
        print(f"Round {number}: {len(trials.legal)} positions, {seconds:.0f} s", flush=True)


def _learn(args: argparse.Namespace) -> None:
    paths = sorted(args.trials.glob("*.npz"))
    trials = Trials.joined([Trials(**np.load(path)) for path in paths])
    batches = list(lessons.batches(len(trials.legal), args.epochs))
    done, total, net = 0, len(batches), stored.load(args.start, args.side)
    if args.checkpoint.exists():
        done, total, net = pickle.loads(args.checkpoint.read_bytes())
    if total != len(batches):
        raise SystemExit(f"{args.checkpoint} was made with other trials or epochs.")
    for step, rows in islice(enumerate(batches, 1), done, None):
        lessons.learn(net, args.side, trials, rows, args.rate * (1 - (step - 1) / total))
        if step % _STEPS_BETWEEN_SAVES == 0 or step == total:
            fresh = args.checkpoint.with_suffix(".new")
            fresh.write_bytes(pickle.dumps((step, total, net)))
            fresh.replace(args.checkpoint)
            print(f"Step {step} of {total}", flush=True)
    stored.save(args.weights, {args.side: net}, args.start)


def _compare(args: argparse.Namespace) -> None:
    others, results = _players(args.start), []
    old = _policy(args.start, "policy" if args.with_card_network else args.side)
    tables = [
        others._replace(**{args.side: each}) for each in (old, _policy(args.weights, args.side))
    ]
    for number in range(args.first, args.first + args.rounds):
        deals = _deals(args.start, np.random.default_rng([_COMPARING, number]), with_hand=False)
        results.append([duel.wins(deals, players, args.side) for players in tables])
    print(duel.report(*map(np.concatenate, zip(*results, strict=True))))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.training.openings", description=__doc__)
    commands = parser.add_subparsers(required=True)
    trying = commands.add_parser("try", help="try the side's cards in self-play")
    learning = commands.add_parser("learn", help="learn from those trials")
    comparing = commands.add_parser(
        "compare", help="play the old and the new network in the same games"
    )
    for command, run in ((trying, _try), (learning, _learn), (comparing, _compare)):
        command.set_defaults(run=run)
        command.add_argument("side", choices=stored.SIDES, help="attack is the declarer")
        command.add_argument("--start", type=Path, default=WEIGHTS, help="the weights so far")
        command.add_argument("--threads", type=int, default=1)
    for command in (trying, comparing):
        command.add_argument("--rounds", type=int, required=True, help=f"of {_ROUND} deals")
        command.add_argument("--first", type=int, default=0, help="the first round")
    for command in (trying, learning):
        command.add_argument("--trials", type=Path, required=True, help="a folder")
    for command in (learning, comparing):
        command.add_argument("--weights", type=Path, default=WEIGHTS, help="the new weights")
    learning.add_argument("--checkpoint", type=Path, required=True)
    learning.add_argument("--epochs", type=int, default=1)
    learning.add_argument("--rate", type=float, default=0.008, help="the size of the first steps")
    comparing.add_argument(
        "--with-card-network", action="store_true", help="take that as the old one"
    )
    args = parser.parse_args(arguments)
    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)
    args.run(args)


if __name__ == "__main__":
    main()
