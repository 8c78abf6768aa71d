"""Bring the German catalogue up to date with the code, and compile it."""

from __future__ import annotations

import argparse
import ast
import io
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from filelock import FileLock

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ROOT / "skatnet"
PO_FILE = SOURCES / "language" / "locale" / "de" / "LC_MESSAGES" / "skatnet.po"
LOCK_FILE = ROOT / "build" / "translations.lock"
KEYWORDS = {name: DEFAULT_KEYWORDS[name] for name in ("_", "N_", "ngettext", "pgettext")}

# What users can meet of argparse in Python 3.11 to 3.14, whichever Python runs this tool.
ARGPARSE = (
    "usage: ",
    "positional arguments",
    "options",
    "subcommands",
    "show this help message and exit",
    "show program's version number and exit",
    "%(prog)s: error: %(message)s\n",
    "argument %(argument_name)s: %(message)s",
    "unrecognized arguments: %s",
    "not allowed with argument %s",
    "ignored explicit argument %r",
    "the following arguments are required: %s",
    "one of the arguments %s is required",
    "expected one argument",
    "expected at most one argument",
    "expected at least one argument",
    ("expected %s argument", "expected %s arguments"),
    "ambiguous option: %(option)s could match %(matches)s",
    "unexpected option string: %s",
    "unknown parser %(parser_name)r (choices: %(choices)s)",
    "invalid %(type)s value: %(value)r",
    "invalid choice: %(value)r (choose from %(choices)s)",
    "invalid choice: %(value)r, maybe you meant %(closest)r? (choose from %(choices)s)",
)


class PlainCatalog(Catalog):
    """A catalogue whose header holds no dates, addresses or versions."""

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [
            ("Project-Id-Version", "skatnet"),
            ("Language", "de"),
            ("Plural-Forms", "nplurals=2; plural=(n != 1);"),
            ("MIME-Version", "1.0"),
            ("Content-Type", "text/plain; charset=utf-8"),
            ("Content-Transfer-Encoding", "8bit"),
        ]


def _calls(source: io.BytesIO, *_unused: object, options: dict) -> Iterator[tuple]:
    """An extractor for Babel, whose own misses nested calls and some in f-strings."""
    for node in ast.walk(ast.parse(source.read())):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            texts = tuple(
                each.value if isinstance(each, ast.Constant) else None for each in node.args
            )
            if name in KEYWORDS and any(texts):
                yield node.lineno, name, texts, []


def extracted(sources: Path = SOURCES) -> Catalog:
    catalog = PlainCatalog(locale="de", fuzzy=False, header_comment="# skatnet in German.")
    for text in ARGPARSE:
        catalog.add(text)
    for path in sorted(sources.rglob("*.py")):
        for _line, text, _notes, context in extract(
            _calls, io.BytesIO(path.read_bytes()), KEYWORDS
        ):
            catalog.add(text, context=context)
    return catalog


def messages(catalog: Catalog) -> dict[str, Message]:
    """The messages by the names that --add knows them by."""
    named = {}
    for message in catalog:
        if message.id:
            text = message.id[0] if message.pluralizable else message.id
            named[f"{message.context}|{text}" if message.context else text] = message
    return named


def forms(text: str | tuple | list | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def placeholders(text: str) -> set[tuple]:
    return {tuple(part[1:]) for part in Formatter().parse(text) if part[1] is not None}


def stored(po_file: Path = PO_FILE) -> Catalog:
    return read_po(io.BytesIO(po_file.read_bytes() if po_file.exists() else b""), locale="de")


def update(added: dict, sources: Path = SOURCES, po_file: Path = PO_FILE) -> list[str]:
    """Write the .po and the .mo; return what is left to put right."""
    catalog = extracted(sources)
    wanted = messages(catalog)
    known = {name: each.string for name, each in messages(stored(po_file)).items()}
    faults = [f"not in the code: {name!r}" for name in added if name not in wanted]
    for name, message in wanted.items():
        english = forms(message.id)
        message.flags.clear()
        message.string = ("", "") if message.pluralizable else ""
        for offer in filter(None, (known.get(name), added.get(name))):
            if _fits(english, forms(offer)):
                message.string = tuple(offer) if message.pluralizable else forms(offer)[0]
            elif any(forms(offer)):
                faults.append(f"wrong placeholders or plural forms: {name!r}")
        if not all(forms(message.string)):
            shown = json.dumps(english if message.pluralizable else "", ensure_ascii=False)
            faults.append(f"untranslated: {json.dumps(name, ensure_ascii=False)}: {shown}")
    po_file.parent.mkdir(parents=True, exist_ok=True)
    with po_file.open("wb") as file:
        write_po(file, catalog, width=100, no_location=True, sort_output=True)
    with po_file.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalog)
    return faults


def _fits(english: list[str], german: list[str]) -> bool:
    try:
        return all(german) and [*map(placeholders, english)] == [*map(placeholders, german)]
    except (TypeError, ValueError):
        return False


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.translations", description=__doc__)
    parser.add_argument(
        "--add",
        type=Path,
        metavar="FILE.json",
        help='an object of English to German; "context|English" for a context, a list for plurals',
    )
    path = parser.parse_args().add
    try:
        added = json.loads(path.read_bytes()) if path else {}
    except (OSError, ValueError) as error:
        parser.error(f"cannot read {path}: {error}")
    if not isinstance(added, dict):
        parser.error(f"{path} must hold a JSON object")
    LOCK_FILE.parent.mkdir(exist_ok=True)
    with FileLock(LOCK_FILE):
        faults = update(added)
    print("\n".join(faults) or "Everything is translated.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
