"""The German catalogue is complete and current, and reaches the user."""

import gettext
import io
import os
import re
import subprocess
import sys
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from skatnet.store.preferences import preferences
from tools.translations import PO_FILE, ROOT, extract, update

ADVICE = "run: python -m tools.translations"


def stored(po_file=PO_FILE):
    return read_po(io.BytesIO(po_file.read_bytes()))


def forms(text):
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def messages(catalog):
    return {
        "|".join(filter(None, [each.context, forms(each.id)[0]])): each
        for each in catalog
        if each.id
    }


def placeholders(text):
    return {tuple(part[1:]) for part in Formatter().parse(text) if part[1] is not None}


GERMAN = messages(stored())


def compiled(po_file):
    return gettext.GNUTranslations(io.BytesIO(po_file.with_suffix(".mo").read_bytes()))


def test_every_message_is_translated_and_none_is_obsolete(tmp_path):
    extract(tmp_path / "skatnet.pot")
    translated = {name for name, each in GERMAN.items() if all(forms(each.string))}
    assert translated == set(messages(stored(tmp_path / "skatnet.pot"))), ADVICE
    assert not stored().obsolete
    assert not [name for name, each in GERMAN.items() if each.fuzzy]


def test_placeholders_match():
    percent = re.compile(r"%(?:\(\w+\))?[sr]")
    for message in GERMAN.values():
        for english, german in zip(forms(message.id), forms(message.string), strict=True):
            assert placeholders(german) == placeholders(english), english
            assert sorted(percent.findall(german)) == sorted(percent.findall(english)), english


def test_the_compiled_catalogue_equals_its_source():
    expected = {}
    for name, message in GERMAN.items():
        key = f"{message.context}\x04{forms(message.id)[0]}" if message.context else name
        for number, text in enumerate(forms(message.string)):
            expected[(key, number) if message.pluralizable else key] = text
    assert {key: text for key, text in compiled(PO_FILE)._catalog.items() if key} == expected


def test_the_tool_keeps_reports_and_drops(tmp_path):
    source, po_file = tmp_path / "skatnet" / "code.py", tmp_path / "skatnet.po"
    source.parent.mkdir()
    source.write_text(
        """f"{_('a {x}').format(x=_('c'))} {pgettext('key', 'y')}", ngettext("b", "bs", N_("d"))"""
    )
    known = 'msgctxt "key"\nmsgid "y"\nmsgstr "j"\n\nmsgid "old"\nmsgstr "alt"\n'
    po_file.write_text(f'msgid ""\nmsgstr "Language: de"\n\n{known}')
    missing = ["a {x}", ("b", "bs"), "c", "d"]
    assert update(tmp_path, po_file) == [f"untranslated: {text!r}" for text in missing]
    assert compiled(po_file).pgettext("key", "y") == "j"
    assert b"old" not in po_file.read_bytes()
    for path in (po_file, po_file.with_suffix(".mo")):
        assert not re.search(rb"Date|@|Babel|code\.py", path.read_bytes())


@pytest.mark.parametrize("way", ["flag", "locale", "remembered"])
@pytest.mark.parametrize(
    ("arguments", "status", "phrases"),
    [
        (["--help"], 0, ["Aufruf: skatnet", "diese Hilfe zeigen", "an einem Tisch Platz nehmen"]),
        (["host", "--seats", "9"], 2, ["Fehler: Argument --seats: ungültige Angabe"]),
        (["score", "missing.sgf"], 1, ["diese Datei gibt es nicht"]),
    ],
)
def test_a_process_speaks_german(tmp_path, way, arguments, status, phrases):
    env = {key: value for key, value in os.environ.items() if not key.startswith(("LANG", "LC_"))}
    env["LANG"] = "de_DE.UTF-8" if way == "locale" else "en_US.UTF-8"
    if way == "remembered":
        preferences(tmp_path).update({"lang": " DE"})  # as edited by hand
    options = ["--data-dir", str(tmp_path), *["--lang", "de"] * (way == "flag")]
    done = subprocess.run(
        [sys.executable, "-m", "skatnet", *options, *arguments],
        cwd=ROOT,
        env=env | {"NO_COLOR": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )
    assert done.returncode == status
    for phrase in phrases:
        assert phrase in done.stdout + done.stderr
