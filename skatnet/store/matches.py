"""The folder of transcripts, one file for each match."""

from __future__ import annotations

from datetime import UTC, datetime
from pathlib import Path

from ..table.signing import match_id
from ..wire.statements import Root
from .files import make_folder, write_private

SUFFIX = ".skat"


def transcript_path(data_dir: Path, root: Root) -> Path:
    """No player's name is part of it."""
    day = datetime.fromtimestamp(root.started, UTC).date()
    return data_dir / "matches" / f"{day}-{match_id(root).hex()[:16]}{SUFFIX}"


def save_transcript(data_dir: Path, root: Root, data: bytes) -> Path:
    path = transcript_path(data_dir, root)
    make_folder(path.parent)
    write_private(path, data)
    return path
