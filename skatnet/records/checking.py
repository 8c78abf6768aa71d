"""Verifying transcript files, and what is worth remembering of one that has passed."""

from __future__ import annotations

import hashlib
import json
import os
import signal
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..base.background import background
from ..base.errors import Failure
from ..base.safe_text import safe
from ..language.i18n import language, set_language
from ..ledger.audit import Audit, audit
from ..ledger.transcript import MAX_SIZE, sealer, unseal
from ..store.codes import Stored
from ..store.files import reading
from .export import csv_lines, iss_record
from .summary import Summary

_WORTH_PROCESSES = 400_000
"""In bytes of transcripts: about as much as can be checked while a process starts."""


@dataclass(frozen=True, slots=True)
class Checked:
    data: bytes
    audit: Audit

    @property
    def summary(self) -> Summary:
        return Summary.of(self.audit.transcript, self.audit.outcome)


@dataclass(frozen=True, slots=True)
class Findings:
    """All that listing, exporting and replaying need of a transcript."""

    digest: str
    """Of the file's bytes, or of the digests of all files that were judged together."""
    summary: Summary
    records: Sequence[str]
    csv: Sequence[str]

    @classmethod
    def of(cls, digest: str, found: Audit) -> Findings:
        records = list(map(iss_record, found.open_deals()))
        csv = list(csv_lines(found.transcript, found.outcome))
        return cls(digest, Summary.of(found.transcript, found.outcome), records, csv)

    def to_json(self) -> str:
        return json.dumps([self.digest, self.summary.to_json(), self.records, self.csv])

    @classmethod
    def from_json(cls, text: str) -> Findings:
        digest, summary, records, csv = json.loads(text)
        return cls(digest, Summary.from_json(summary), records, csv)


class HeldFile(NamedTuple):
    """What the archive knows of a file that has passed."""

    match: str
    digest: str
    sealer: str
    height: int

    @classmethod
    def of(cls, data: bytes, summary: Summary) -> HeldFile:
        return cls(summary.id, digest_of(data), sealer(data).hex(), summary.height)


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_transcript(path: Path) -> bytes:
    with reading(path), path.open("rb") as file:
        return file.read(MAX_SIZE + 1)


def check_file(path: Path, own_keys: frozenset[bytes] = frozenset()) -> Checked:
    """Raises `Failure`. Proofs are not checked again under the seal of one of `own_keys`."""
    data = read_transcript(path)
    try:
        return Checked(data, audit(unseal(data), checked_before=sealer(data) in own_keys))
    except Failure as fault:
        raise Failure(Stored.NOT_VERIFIED, path=safe(str(path)), fault=fault.remark) from None


class CheckedFile(NamedTuple):
    path: Path
    data: bytes
    findings: Findings | str
    """Or what is wrong with the file."""


def check_one(own_keys: frozenset[bytes], path: Path) -> CheckedFile:
    try:
        checked = check_file(path, own_keys)
    except Failure as failure:
        return CheckedFile(path, b"", str(failure))
    return CheckedFile(path, checked.data, Findings.of(digest_of(checked.data), checked.audit))


def check_many(
    paths: Sequence[Path], own_keys: frozenset[bytes]
) -> Generator[CheckedFile, None, None]:
    """On all cores, in order. Closing the iterator stops the work at once.

    Only for the command line: a new process runs the main module again, which a program that
    imports skatnet may not be prepared for.
    """
    check, workers = partial(check_one, own_keys), min(len(paths), cores())
    if workers < 2 or sum(os.path.getsize(p) for p in paths if p.is_file()) < _WORTH_PROCESSES:
        yield from map(check, paths)
        return
    # Ctrl-C is for us alone, and the workers inherit that from their first instruction on.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        from multiprocessing import get_context

        pool = get_context("spawn").Pool(workers, _prepare, (language(),))
    finally:
        signal.signal(signal.SIGINT, handler)
    with pool:
        yield from pool.imap(check, paths)


def cores() -> int:
    return (background().has_processes and os.cpu_count()) or 1


def _prepare(code: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows it is not inherited
    set_language(code)
