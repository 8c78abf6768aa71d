"""What a tab sends: an offer, the step at which it was shown, and a value or some files."""

import base64
import json
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

MAX_VALUE = 500
MAX_UPLOAD = 50_000_000
"""Bytes, of all the files of one choice."""
MAX_FILES = 1000
MAX_MESSAGE = MAX_UPLOAD * 4 // 3 + 1000 * MAX_FILES


@dataclass(frozen=True, slots=True)
class Choice:
    step: int
    offer: str
    value: str
    files: tuple[tuple[str, bytes], ...]
    """Each with the name that the browser has given it."""


def read_choice(message: str) -> Choice | None:
    """None for anything that our page would not send."""
    try:
        match json.loads(message):
            case {"step": int(step), "offer": str(offer), "value": str(value), "files": [*files]}:
                value.encode()  # a lone surrogate cannot be written anywhere
                if len(value) <= MAX_VALUE and len(files) <= MAX_FILES:
                    return Choice(step, offer, value, tuple(map(_read_file, files)))
    except (ValueError, RecursionError):
        pass
    return None


def _read_file(given: object) -> tuple[str, bytes]:
    match given:
        case [str(name), str(content)]:
            return name, base64.b64decode(content, validate=True)
    raise ValueError


def store_files(files: tuple[tuple[str, bytes], ...], parent: Path) -> Path:
    """The path of the one file, or of a folder with all. Readers go by the names, so those stay."""
    folder, paths = Path(tempfile.mkdtemp(dir=parent)), []
    for number, (name, content) in enumerate(files, 1):
        # The number keeps them apart, and keeps Windows from seeing a device in "con.csv".
        paths.append(folder / f"{number}-{re.sub(r'[^-.0-9A-Za-zÄÖÜäöüß]', '_', name)[-100:]}")
        paths[-1].write_bytes(content)
    return paths[0] if len(paths) == 1 else folder
