"""`python run.py site`: the page for tablets, as a folder of static files.

The same sources give the same bytes. SHA256SUMS lists them, so that anyone can check a site.
"""

import argparse
import base64
import hashlib
import json
import re
import shutil
import sys
from pathlib import Path
from urllib.parse import urlsplit

from . import crypto, pinned
from .packs import PACKAGE, gzipped, packs
from .page import page_files

_OF_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_WORTH_COMPRESSING = (".js", ".mjs", ".wasm", ".so", ".css", ".svg")
_NOT_KEPT_OFFLINE = ("licences/", "service-worker.js")
_RELAY = re.compile(r"wss://[a-z0-9.-]+(:\d+)?(/[\w./-]*)?|ws://(localhost|127\.0\.0\.1):\d+/relay")


def site_files(relay: str = "") -> dict[str, bytes]:
    """Raises `BuildError`."""
    python, pyodide = packs(), pinned.pyodide()
    about_pyodide = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]
    files = page_files(relay, python.by_module, about_pyodide) | python.files | crypto.files()
    files |= {f"pyodide/{name}": (pyodide / name).read_bytes() for name in _OF_PYODIDE}
    return with_lists(files)


def with_lists(files: dict[str, bytes]) -> dict[str, bytes]:
    """With the release's name, its list for the offline copy, and all the hashes."""
    release = hashlib.sha256(_sums(files)).hexdigest()[:16]
    files = files | {"index.html": files["index.html"].replace(b"{release}", release.encode())}
    kept = {
        path: "sha256-" + base64.b64encode(hashlib.sha256(files[path]).digest()).decode()
        for path in sorted(files)
        if not path.startswith(_NOT_KEPT_OFFLINE)
    }
    files["release.json"] = json.dumps({"id": release, "files": kept}, indent=1).encode()
    for path in [each for each in files if each.endswith(_WORTH_COMPRESSING)]:
        files[f"{path}.gz"] = gzipped(files[path])
    return files | {"SHA256SUMS": _sums(files)}


def _sums(files: dict[str, bytes]) -> bytes:
    lines = (f"{hashlib.sha256(files[path]).hexdigest()}  {path}\n" for path in sorted(files))
    return "".join(lines).encode()


def write(files: dict[str, bytes], folder: Path) -> None:
    """An earlier build is replaced, and anything else is left alone."""
    if folder.exists() and any(folder.iterdir()):
        if not (folder / "SHA256SUMS").exists():
            raise pinned.BuildError(f"{folder} is not empty, and holds no earlier build.")
        for entry in folder.iterdir():
            if entry.name in {path.split("/")[0] for path in _listed_in(folder)} - {"SHA256SUMS"}:
                shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
    for path in sorted(files, key=lambda each: each != "SHA256SUMS"):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(files[path])


def _listed_in(folder: Path) -> list[str]:
    return [line[66:] for line in (folder / "SHA256SUMS").read_text("utf-8").splitlines()]


def _relay(text: str) -> str:
    if not _RELAY.fullmatch(text):
        raise argparse.ArgumentTypeError("it should look like wss://skat.example/relay")
    return text if urlsplit(text).path.strip("/") else f"{text.rstrip('/')}/relay"


def main() -> None:
    parser = argparse.ArgumentParser("python run.py site", description=__doc__)
    where = "as wss://HOST/relay, if another machine than the relay serves the page"
    parser.add_argument("--relay", type=_relay, metavar="URL", help=where)
    usual = PACKAGE.parent / "dist" / "site"
    parser.add_argument("--into", type=Path, default=usual, metavar="DIR", help="not dist/site")
    args = parser.parse_args()
    try:
        write(files := site_files(args.relay or ""), args.into)
    except (pinned.BuildError, OSError) as error:
        sys.exit(f"The site was not built. {error}")
    print(f"Made {args.into}. docs/tablet-server.md says how to serve it.")
    print(f"The hash of its SHA256SUMS: {hashlib.sha256(files['SHA256SUMS']).hexdigest()}")


if __name__ == "__main__":
    main()
