"""An SQLite cache, so that no transcript is checked twice. It may be deleted at any time.

What a check has found is kept under the hash of the file's bytes, so it holds wherever these bytes
turn up, and never for a changed file. What several files of one match show together is kept under
the hash of their hashes. A stored file's hash is kept under its name, size and dates, which spares
reading it for a listing.
"""

import json
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from .checking import Findings, HeldFile
from .summary import Summary

FORMAT = 9
_TABLES = _FILES, _SUMMARIES, _FINDINGS = [
    f"{name}_{FORMAT}" for name in ("files", "summaries", "findings")
]
"""Another format has other tables, so versions that share a folder rebuild rather than clash."""
T = TypeVar("T")


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _checksum(key: str, text: str) -> int:
    """SQLite has none."""
    return zlib.crc32(f"{key} {text}".encode())


class Index:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._database = sqlite3.connect(":memory:")
        # If it is read-only or locked, answers stay right, and only take longer.
        with suppress(OSError), self._dropped_if_damaged():
            self._open(path)

    def _start_again(self) -> None:
        self._database.close()
        self._database = sqlite3.connect(":memory:")
        with suppress(OSError, sqlite3.Error):
            self._path.unlink()
            self._open(self._path)

    def held(self, path: Path) -> HeldFile | None:
        def read(text: str) -> HeldFile | None:
            stamp, *fields = json.loads(text)
            return HeldFile(*fields) if stamp == _stamp(path) else None

        return self._get(_FILES, path.name, read)

    def put_held(self, path: Path, held: HeldFile) -> None:
        with suppress(OSError):
            self._put(_FILES, path.name, json.dumps([_stamp(path), *held]))

    def summary(self, digest: str) -> tuple[Summary, str] | None:
        """With the digest of the file whose log counts."""

        def read(text: str) -> tuple[Summary, str]:
            counting, _space, summary = text.partition(" ")
            return Summary.from_json(summary), counting

        return self._get(_SUMMARIES, digest, read)

    def put_summary(self, digest: str, summary: Summary, counting: str) -> None:
        self._put(_SUMMARIES, digest, f"{counting} {summary.to_json()}")

    def findings(self, digest: str) -> Findings | None:
        return self._get(_FINDINGS, digest, Findings.from_json)

    def remember(self, findings: Findings) -> None:
        self._put(_FINDINGS, findings.digest, findings.to_json())

    def _get(self, table: str, key: str, read: Callable[[str], T]) -> T | None:
        with suppress(ValueError, TypeError, KeyError, OSError), self._dropped_if_damaged():
            query = f"SELECT checksum, value FROM {table} WHERE key = ?"
            checksum, text = self._database.execute(query, (key,)).fetchone()
            if checksum == _checksum(key, text):
                return read(text)
        return None

    def _put(self, table: str, key: str, text: str) -> None:
        with suppress(UnicodeError), self._dropped_if_damaged():
            row = key, _checksum(key, text), text
            self._database.execute(f"REPLACE INTO {table} VALUES (?, ?, ?)", row)

    @contextmanager
    def _dropped_if_damaged(self) -> Iterator[None]:
        """Damage shows only once the page that has it is read."""
        try:
            yield
        except sqlite3.OperationalError:
            pass
        except sqlite3.DatabaseError:
            self._start_again()

    def close(self) -> None:
        self._database.close()

    def _open(self, path: Path) -> None:
        path.touch(mode=0o600)
        opened = sqlite3.connect(path, isolation_level=None, timeout=2)
        self._database.close()
        self._database = opened
        self._database.text_factory = lambda data: data.decode(errors="replace")
        self._database.execute("PRAGMA synchronous = OFF")
        for table in _TABLES:
            columns = "key PRIMARY KEY, checksum, value"
            self._database.execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")
