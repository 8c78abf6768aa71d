"""Deals to step through, from a stored match, a transcript or a file of ISS records."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from ..base.errors import Failure
from ..base.safe_text import safe
from ..iss import Replay, replays_of
from ..language.i18n import _
from ..ledger.transcript import FIRST_WORDS
from ..records.stored import StoredMatches
from .record_files import replays_in
from .requests import ReplayRequest


def replays_for(stored: StoredMatches, request: ReplayRequest) -> Iterator[Replay]:
    """At least one. Raises `Failure`."""
    replays = _replays(stored, request.source)
    if request.deal is not None:
        replays = islice(replays, request.deal - 1, request.deal)
    first = next(replays, None)
    if first is None:
        raise Failure(_("There is no such deal to replay."))
    return chain([first], replays)


def _replays(stored: StoredMatches, source: str) -> Iterator[Replay]:
    paths = stored.find(source)
    if _is_transcript(path := paths[0]):
        ((_path, _data, findings),) = stored.verdicts([paths])
        if isinstance(findings, str):
            raise Failure(findings)
        yield from replays_of(findings.records)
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
