"""Bring the German catalogue up to date with the code, compile it, and list what is missing."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Container, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO
from unittest.mock import patch

from babel.messages.catalog import Catalog
from babel.messages.frontend import CommandLineInterface
from babel.messages.pofile import read_po

ROOT = Path(__file__).resolve().parent.parent
PO_FILE = ROOT / "skatnet" / "language" / "locale" / "de" / "LC_MESSAGES" / "skatnet.po"

# Babel has no option to leave out dates and addresses, which would change the files on every run.
_HEADER = [
    ("Project-Id-Version", "skatnet"),
    ("Language", "de"),
    ("Plural-Forms", "nplurals=2; plural=(n != 1);"),
    ("MIME-Version", "1.0"),
    ("Content-Type", "text/plain; charset=utf-8"),
    ("Content-Transfer-Encoding", "8bit"),
]


def calls(
    source: BinaryIO, keywords: Container[str], *_tags: object, **_options: object
) -> Iterator[tuple]:
    """An extractor for Babel, whose own misses nested calls and some in f-strings."""
    for node in ast.walk(ast.parse(source.read())):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            texts = tuple(
                each.value if isinstance(each, ast.Constant) else None for each in node.args
            )
            if name in keywords and any(texts):
                yield node.lineno, name, texts, []


def _pybabel(command: str, *paths: str | Path) -> int | None:
    with patch.object(Catalog, "mime_headers", Catalog.mime_headers.getter(lambda _: _HEADER)):
        return CommandLineInterface().run(["pybabel", "-q", *command.split(), *map(str, paths)])


def extract(template: Path, sources: Path = ROOT) -> None:
    options = "--no-default-keywords -k _ -k N_ -k ngettext:1,2 -k pgettext:1c,2"
    command = f"extract {options} --no-location --sort-output -F"
    _pybabel(command, ROOT / "pyproject.toml", "-o", template, sources)


def update(sources: Path = ROOT, po_file: Path = PO_FILE) -> list[str]:
    """Write the .po and the .mo; return what is left to put right."""
    with TemporaryDirectory() as folder:
        template = Path(folder, "skatnet.pot")
        extract(template, sources)
        _pybabel("update -l de -w 100 -N --ignore-obsolete -i", template, "-o", po_file)
    # Babel works these flags out again whenever it reads the file.
    po_file.write_bytes(re.sub(rb"(?m)^#(, python-[a-z-]+)+\n", b"", po_file.read_bytes()))
    failed = _pybabel("compile -l de -i", po_file, "-o", po_file.with_suffix(".mo"))
    with po_file.open("rb") as file:
        faults = [
            f"untranslated: {each.id!r}"
            for each in read_po(file)
            if not all(each.string if each.pluralizable else [each.string])
        ]
    return [*faults, "Babel found the errors above."] if failed else faults


if __name__ == "__main__":
    left = update()
    print("\n".join(left) or "Everything is translated.")
    sys.exit(1 if left else 0)
