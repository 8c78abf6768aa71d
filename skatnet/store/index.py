"""An SQLite cache of each transcript's summary. It may be deleted at any time."""

import sqlite3
import zlib
from contextlib import suppress
from pathlib import Path

from .summary import Summary

FORMAT = 2
_TABLE = f"summaries_{FORMAT}"
"""Another format has another table, so versions that share a folder rebuild rather than clash."""


def stamp(path: Path, text: str) -> str:
    """Changes whenever the file or its row does: SQLite has no checksums."""
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {zlib.crc32(str(text).encode())}"


class Index:
    _database: sqlite3.Connection

    def __init__(self, path: Path) -> None:
        self._rows: dict[str, tuple[str, str]] = {}
        for _attempt in range(2):
            try:
                self._open(path)
                return
            except (sqlite3.OperationalError, OSError):
                break  # read-only or locked: answers stay right, and only take longer
            except sqlite3.DatabaseError:
                self._database.close()
                with suppress(OSError):
                    path.unlink()
        self._database = sqlite3.connect(":memory:")

    def get(self, path: Path) -> Summary | None:
        known_stamp, text = self._rows.get(path.name, ("", ""))
        with suppress(ValueError, TypeError, KeyError, OSError):
            if known_stamp == stamp(path, text):
                return Summary.from_json(text)
        return None

    def put(self, path: Path, summary: Summary) -> None:
        with suppress(sqlite3.Error, OSError):
            text = summary.to_json()
            row = self._rows[path.name] = stamp(path, text), text
            self._database.execute(f"REPLACE INTO {_TABLE} VALUES (?, ?, ?)", (path.name, *row))

    def close(self) -> None:
        self._database.close()

    def _open(self, path: Path) -> None:
        path.touch(mode=0o600)
        self._database = sqlite3.connect(path, isolation_level=None, timeout=2)
        self._database.text_factory = lambda data: data.decode(errors="replace")
        self._database.execute("PRAGMA synchronous = OFF")
        self._database.execute(
            f"CREATE TABLE IF NOT EXISTS {_TABLE} (file PRIMARY KEY, stamp, summary)"
        )
        rows = self._database.execute(f"SELECT file, stamp, summary FROM {_TABLE}")
        self._rows = {file: (known_stamp, text) for file, known_stamp, text in rows}
