"""An SQLite cache, so that no transcript is checked twice. It may be deleted at any time.

What a check has found is kept under the hash of the file's bytes, so it holds wherever these bytes
turn up, and never for a changed file. For listing, a stored file's summary is also kept under its
name, size and dates, which spares reading it.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .checking import Findings
from .summary import Summary

FORMAT = 3
_TABLE = f"summaries_{FORMAT}"
"""Another format has another table, so versions that share a folder rebuild rather than clash."""
_FINDINGS = f"findings_{FORMAT}"


def stamp(path: Path, text: str) -> str:
    """Changes whenever the file or its row does: SQLite has no checksums."""
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {_checksum(text)}"


def _checksum(text: str) -> int:
    return zlib.crc32(str(text).encode())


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

    def get(self, path: Path) -> Summary | None:
        with suppress(ValueError, TypeError, KeyError, OSError), self._dropped_if_damaged():
            query = f"SELECT stamp, summary FROM {_TABLE} WHERE file = ?"
            known_stamp, text = self._database.execute(query, (path.name,)).fetchone()
            if known_stamp == stamp(path, text):
                return Summary.from_json(text)
        return None

    def put(self, path: Path, summary: Summary) -> None:
        with suppress(OSError, UnicodeError), self._dropped_if_damaged():
            text = summary.to_json()
            row = stamp(path, text), text
            self._database.execute(f"REPLACE INTO {_TABLE} VALUES (?, ?, ?)", (path.name, *row))

    def findings(self, digest: str) -> Findings | None:
        with suppress(ValueError, TypeError, KeyError), self._dropped_if_damaged():
            query = f"SELECT checksum, findings FROM {_FINDINGS} WHERE digest = ?"
            checksum, text = self._database.execute(query, (digest,)).fetchone()
            if checksum == _checksum(text) and (found := Findings.from_json(text)).digest == digest:
                return found
        return None

    def remember(self, findings: Findings) -> None:
        with self._dropped_if_damaged():
            row = findings.digest, _checksum(text := findings.to_json()), text
            self._database.execute(f"REPLACE INTO {_FINDINGS} VALUES (?, ?, ?)", row)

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
        self._database.execute(
            f"CREATE TABLE IF NOT EXISTS {_TABLE} (file PRIMARY KEY, stamp, summary)"
        )
        self._database.execute(
            f"CREATE TABLE IF NOT EXISTS {_FINDINGS} (digest PRIMARY KEY, checksum, findings)"
        )
