"""`skatnet score`: replay ISS records and explain each score."""

from __future__ import annotations

import argparse
import io
import json
import sys
from collections.abc import Iterator
from typing import cast

from ..errors import Failure
from ..i18n import _
from ..records import Replay, read_records
from ..text import plain
from ..words import outcome, sum_of


def run(args: argparse.Namespace) -> int:
    status = 0
    for path in args.files:
        name = _("standard input") if path == "-" else plain(path)
        if len(args.files) > 1 and not args.json:
            print(f"{name}:")
        try:
            for replay in _replays(path):
                print(json.dumps(_fields(replay)) if args.json else _explained(replay), flush=True)
                status |= replay.error is not None
        except Failure as failure:
            print(f"{name}: {failure}", file=sys.stderr)
            status = 1
    return status


def _replays(path: str) -> Iterator[Replay]:
    found = False
    try:
        for replay in _read(path):
            found = True
            yield replay
    except FileNotFoundError:
        raise Failure(_("there is no such file; check its name and folder")) from None
    except IsADirectoryError:
        raise Failure(_("this is a folder; name the files in it")) from None
    except OSError as error:
        cause = plain(error.strerror or str(error))
        message = _("it cannot be read ({cause}); check the file and its permissions")
        raise Failure(message.format(cause=cause)) from None
    if not found:
        raise Failure(_("no record found; a record looks like (;GM[Skat]...MV[...] ;)"))


def _read(path: str) -> Iterator[Replay]:
    if path != "-":
        with open(path, "rb") as stream:
            yield from read_records(stream)
    elif sys.stdin is not None:
        yield from read_records(cast(io.BufferedIOBase, sys.stdin.buffer))


def _fields(replay: Replay) -> dict[str, object]:
    result = replay.result
    if replay.error is not None:
        return {"id": replay.id, "error": replay.error}
    if result is None:
        return {"id": replay.id, "passed" if replay.passed else "interrupted": True}
    return {
        "id": replay.id,
        "declarer": int(result.declarer),
        "won": result.won,
        "value": result.value,
        "matadors": result.matadors,
        "overbid": result.overbid,
        "points": result.points,
        "tricks": result.tricks,
    }


def _explained(replay: Replay) -> str:
    result = replay.result
    if replay.error is not None:
        text = _("cannot be scored: {cause}").format(cause=replay.error)
    elif result is not None:
        text = f"{outcome(result, replay.names[result.declarer])}\n    {sum_of(result)}"
    elif replay.passed:
        text = _("passed in, no points")
    else:
        text = _("interrupted: a player left or ran out of time, no points")
    if replay.id:
        return _("Game {id}: {text}").format(id=replay.id, text=text)
    return _("Game at line {line}: {text}").format(line=replay.line, text=text)
