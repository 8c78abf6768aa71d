"""`skatnet score`: replay ISS records and explain each score."""

import argparse
import json
import sys

from ...app.record_files import replays_in
from ...base.errors import Failure
from ...base.safe_text import safe
from ...iss import Replay, ending
from ...language.i18n import _
from ...rules import Ramsch


def run(args: argparse.Namespace) -> int:
    status = 0
    for path in args.files:
        name = _("standard input") if path == "-" else safe(path)
        if len(args.files) > 1 and not args.json:
            print(f"{name}:")
        try:
            for replay in replays_in(path):
                print(json.dumps(_fields(replay)) if args.json else _explained(replay), flush=True)
                status |= replay.error is not None
        except Failure as failure:
            print(f"{name}: {failure}", file=sys.stderr)
            status = 1
    return status


def _fields(replay: Replay) -> dict[str, object]:
    result = replay.result
    if replay.error is not None:
        return {"id": replay.id, "error": replay.error}
    if result is None:
        return {"id": replay.id, "passed" if replay.passed else "interrupted": True}
    scores = {"changes": result.changes, "bock": result.bock}
    if isinstance(result, Ramsch):
        return {"id": replay.id, "ramsch": True, "declarer": None, "value": 0, **scores}
    return {
        "id": replay.id,
        "declarer": int(result.declarer),
        "won": result.won,
        "value": result.value,
        "matadors": result.matadors,
        "overbid": result.overbid,
        "points": result.points,
        "tricks": result.tricks,
        **({"kontra": result.kontra, **scores} if replay.rules else {}),
        **({"spitze_failed": result.spitze_failed} if result.contract.spitze else {}),
    }


def _explained(replay: Replay) -> str:
    text = "\n    ".join(ending(replay))
    if replay.id:
        return _("Game {id}: {text}").format(id=replay.id, text=text)
    return _("Game at line {line}: {text}").format(line=replay.line, text=text)
