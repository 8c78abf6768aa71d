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
from ...present.wording.frames import fortunes_lines, replay_lines, review_job
from ...present.wording.teaching import coach_lines
from ...rules import Position
from ..browser import Ui, chosen_ui
from ..environment import has_full_screen, remember_reader
from ..signals import same_signals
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
        with chosen_ui(args) as ui:
            _practise(stored.data_dir, exercise, ui)
        return 0
    if args.ui == "web" or (args.ui != "plain" and has_full_screen()):
        with chosen_ui(args) as ui:
            step_through(stored.data_dir, replays, ui)
        return 0
    status = 0
    for replay in replays:
        print(*replay_lines(replay), sep="\n", flush=True)
        if replay.result is not None and (args.coach or args.deal is not None):
            coached = coach_lines(replay.names, review_job(replay)())
            print(*fortunes_lines(replay), *coached, sep="\n")
        print()
        status |= replay.error is not None
    return status


def step_through(data_dir: Path, replays: Iterator[Replay], ui: Ui = None) -> Departure:
    """On the full screen or in the browser, where the player may ask to play a deal again."""
    if isinstance(ui, str | None):
        from ...ui.full.viewer import show_replays

        exercises = show_replays(replays)
    else:
        from ...ui.web.interface import show_replays_in

        exercises = show_replays_in(ui, replays)
    for exercise in exercises:
        with same_signals():
            departure = _practise(data_dir, exercise, ui)
        if departure.is_told_to_end:
            return departure
    return Departure()


def _practise(data_dir: Path, exercise: Exercise, ui: Ui) -> Departure:
    from ...app.visits import Visit  # most replays need no table
    from ..visiting import run_visit

    return run_visit(Visit(data_dir, PracticeRequest(exercise)), ui)
