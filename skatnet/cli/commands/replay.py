"""`skatnet replay`."""

import argparse
import io
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path

from ...app.lessons import Exercise, repetition
from ...app.news import Told
from ...base.errors import Failure
from ...base.safe_text import safe
from ...iss import Replay, read_records
from ...language.i18n import _
from ...present.wording.frames import replay_lines, review_of
from ...present.wording.teaching import coach_lines
from ...rules import Position
from ...table.ledger.transcript import FIRST_WORDS
from ..environment import has_full_screen
from .record_files import replays_in
from .stored import examined_matches, find_match, open_archive


def run(args: argparse.Namespace) -> int:
    replays = _replays(args)
    if args.deal is not None:
        replays = islice(replays, args.deal - 1, args.deal)
    first = next(replays, None)
    if first is None:
        raise Failure(_("There is no such deal to replay."))
    replays = chain([first], replays)
    if args.play is not None:
        exercise = repetition(first.cards, Position[args.play.upper()], first.rules)
        if exercise is None:
            raise Failure(Told.NO_DEAL_TO_REPEAT)
        _practise(args, exercise)
        return 0
    if args.ui != "plain" and has_full_screen():
        from ...ui.full.viewer import show_replays

        for exercise in show_replays(replays):
            if not _practise(args, exercise):
                break
        return 0
    status = 0
    for replay in replays:
        print(*replay_lines(replay), sep="\n", flush=True)
        if replay.result is not None and (args.coach or args.deal is not None):
            print(*coach_lines(replay.names, review_of(replay)), sep="\n")
        print()
        status |= replay.error is not None
    return status


def _practise(args: argparse.Namespace, exercise: Exercise) -> bool:
    """False if a signal has ended it."""
    from ...app.practice import practise
    from .table import visit_practice

    return not visit_practice(args, lambda name: partial(practise, exercise, name)).is_told_to_end


def _replays(args: argparse.Namespace) -> Iterator[Replay]:
    archive = open_archive(args)
    paths = find_match(archive, args.source)
    if _is_transcript(path := paths[0]):
        ((_path, _data, findings),) = examined_matches(archive, [paths])
        if isinstance(findings, str):
            raise Failure(findings)
        yield from read_records(io.BytesIO("\n".join(findings.records).encode()))
        return
    try:
        yield from replays_in(str(path))
    except Failure as failure:
        raise Failure(f"{safe(str(path))}: {failure}") from None


def _is_transcript(path: Path) -> bool:
    with suppress(OSError):  # reading it as records names the cause
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(FIRST_WORDS)) == FIRST_WORDS
    return False
