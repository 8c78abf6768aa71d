"""The page of `skatnet web`, with the tab's own files laid over it."""

import html
import json
import re
from collections.abc import Mapping

from skatnet.language.i18n import LANGUAGES, Reader
from skatnet.tab.wording import before_python

from .packs import PACKAGE

_LAYERS = (PACKAGE / "ui/web/page", PACKAGE / "tab/page")
_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' {relay}; "
    "base-uri 'none'; form-action 'none'; object-src 'none'"
)
_HEAD = """\
    <meta http-equiv="Content-Security-Policy" content="{policy}" />
    <meta name="referrer" content="no-referrer" />
    <meta name="release" content="{{release}}" />
    <link rel="manifest" href="manifest.webmanifest" />
    <link rel="apple-touch-icon" href="icon-192.png" />
    <link rel="stylesheet" href="tab.css" />
"""
_CURTAIN = """\
    <div id="curtain"><main class="page stopped"><h1>skatnet</h1>{late}</main></div>
"""


def page_files(relay: str, packs: Mapping[str, str], about_pyodide: object) -> dict[str, bytes]:
    files = {
        path.relative_to(layer).as_posix(): path.read_bytes()
        for layer in _LAYERS
        for path in layer.rglob("*")
        if path.suffix in (".html", ".js", ".css", ".svg", ".png", ".webmanifest")
    }
    # On Windows, Git may have changed the line ends.
    files |= {p: text.replace(b"\r\n", b"\n") for p, text in files.items() if p[-4:] != ".png"}
    words = {language: _words_in(language) for language in LANGUAGES}
    pyodide = {"info": about_pyodide, "packages": {}}
    built = {"RELAY": relay, "PACKS": packs, "PYODIDE": pyodide, "WORDS": words}
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in built.items())
    files["built.js"] = "".join(lines).encode()
    files["index.html"] = _index(files["index.html"].decode(), relay, words).encode()
    return files


def _words_in(language: str) -> dict[str, str]:
    with Reader(language).reading():
        return before_python()


def _index(page: str, relay: str, words: Mapping[str, Mapping[str, str]]) -> str:
    """Its curtain is for a browser that does not get as far as running our scripts."""
    late = "".join(
        f'<p class="late" lang="{language}">{html.escape(texts["never_started"])}</p>'
        for language, texts in words.items()
    )
    page = _add(page, "<title>", _HEAD.format(policy=_POLICY.format(relay=relay)))
    return _add(page, '<div id="screen"', _CURTAIN.format(late=late))


def _add(page: str, before: str, lines: str) -> str:
    (place,) = re.finditer(rf"(?m)^ *{before}", page)
    return page[: place.start()] + lines + page[place.start() :]
