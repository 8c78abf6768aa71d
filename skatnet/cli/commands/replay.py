"""`skatnet replay`."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from ...app.lessons import Exercise, repetition
from ...app.news import Told
from ...app.replaying import replays_for
from ...app.requests import Departure, PracticeRequest, ReplayRequest
from ...base.errors import Failure
from ...iss import Replay
from ...present.wording.frames import replay_lines, review_of
from ...present.wording.teaching import coach_lines
from ...rules import Position
from ..environment import has_full_screen, remember_reader
from .stored import stored_matches


def run(args: argparse.Namespace) -> int:
    stored = stored_matches(args)
    replays = replays_for(stored, ReplayRequest(args.source, args.deal))
    if args.play is not None:
        first = next(replays)
        exercise = repetition(first.cards, Position[args.play.upper()], first.rules)
        if exercise is None:
            raise Failure(Told.NO_DEAL_TO_REPEAT)
        remember_reader(args)
        _practise(stored.data_dir, exercise, args.ui)
        return 0
    if args.ui != "plain" and has_full_screen():
        step_through(stored.data_dir, replays, args.ui)
        return 0
    status = 0
    for replay in replays:
        print(*replay_lines(replay), sep="\n", flush=True)
        if replay.result is not None and (args.coach or args.deal is not None):
            print(*coach_lines(replay.names, review_of(replay)), sep="\n")
        print()
        status |= replay.error is not None
    return status


def step_through(data_dir: Path, replays: Iterator[Replay], ui: str | None = None) -> Departure:
    """On the full screen, where the player may ask to play a deal again."""
    from ...ui.full.viewer import show_replays

    for exercise in show_replays(replays):
        if (departure := _practise(data_dir, exercise, ui)).is_told_to_end:
            return departure
    return Departure()


def _practise(data_dir: Path, exercise: Exercise, ui: str | None) -> Departure:
    from ...app.visits import Visit  # most replays need no table
    from ..visiting import run_visit

    return run_visit(Visit(data_dir, PracticeRequest(exercise)), ui)
