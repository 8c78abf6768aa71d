"""All the Python that a tab runs: what every seat needs, and packs for the rest.

The pack `skatnet` goes on Python's path as it is. The others are unpacked when one of their modules
is first imported: see skatnet/tab/packs.py.
"""

import gzip
import hashlib
import io
import zipfile
from collections import defaultdict
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from . import crypto, pinned
from .bytecode import compiled

PACKAGE = Path(__file__).resolve().parents[2] / "skatnet"
_APART = {
    "skatnet.bots.learned": "bots",
    "skatnet.app.old_lists": "lists",
    "importlib.metadata": "standard",
    "importlib.resources": "standard",
    "urllib.request": "standard",
}
"""Large parts of packages that a seat needs, and the pack that they go into."""
_ENCODINGS_AT_START = ("__init__", "aliases", "ascii", "cp437", "idna", "punycode", "utf_8")
_UNUSED = (
    *("skatnet/cli/*", "skatnet/api/*", "skatnet/ui/full/*", "*.dist-info/*", "*/tests/*"),
    *("*.pyi", "*.pxd", "*.pyx", "*.h", "*.c", "*.a", "numpy/f2py/*", "wcwidth/*/_known_*"),
    *("asyncio/windows_*", "skatnet/ui/json*", "skatnet/ui/plain*"),
)
_STANDARD_AT_START = """
    __future__ _collections_abc _colorize _compat_pickle _opcode_metadata _py_warnings _pyodide
    _sitebuiltins _ssl _strptime _weakrefset abc annotationlib ast asyncio base64 bisect bz2
    calendar codecs codeop collections compression concurrent contextlib contextvars copy copyreg
    csv dataclasses datetime decimal difflib dis encodings enum fnmatch fractions functools
    genericpath getpass gettext glob hashlib heapq hmac importlib inspect io ipaddress json keyword
    linecache locale logging lzma ntpath numbers opcode operator os pathlib pickle pkgutil
    posixpath pyodide random re reprlib secrets selectors shutil signal site socket sqlite3 ssl
    stat statistics string stringprep struct subprocess tempfile textwrap threading token tokenize
    traceback types typing urllib warnings weakref zipfile zipimport
""".split()  # noqa: SIM905
"""Of Python's own modules, those that a seat imports. One that is missing here costs a download."""

Files = dict[str, bytes]


class Packs(NamedTuple):
    files: Files
    """By their paths in the site."""
    by_module: dict[str, str]


def packs() -> Packs:
    contents, files = defaultdict[str, Files](dict), Files()
    for line in Path(__file__).with_name("wheels.txt").read_text("ascii").splitlines()[1:]:
        pack, name, version, sha256 = line.split()
        members = _members(pinned.wheel(name, version, sha256))
        contents[pack] |= compiled(_used(members))
        licences = (members[p] for p in members if fnmatch(p.lower(), "*.dist-info/*licen[cs]e*"))
        files[f"licences/{name}.txt"] = b"\n\n".join(licences)
    for path, content in compiled(_used(_own_files() | crypto.python_files())).items():
        contents[_APART.get(_module_of(path), "skatnet")][path] = content
    standard = compiled(_members(pinned.pyodide() / "python_stdlib.zip"), is_stripped=True)
    for path, content in standard.items():
        contents["start" if _module_of(path) in _STANDARD_AT_START else "standard"][path] = content

    files["pyodide/python_stdlib.zip"] = _zipped(contents.pop("start"))
    # Compressed as a whole, it is a fifth smaller, and the browser unpacks it faster than Python.
    files["packs/skatnet.pack"] = gzipped(_zipped(contents.pop("skatnet"), zipfile.ZIP_STORED))
    by_module = {}
    for pack, members in contents.items():
        # A tab that is still running must not get the pack of a later release.
        zipped = _zipped(members)
        path = f"packs/{pack}-{hashlib.sha256(zipped).hexdigest()[:8]}.zip"
        files[path] = zipped
        by_module |= dict.fromkeys(map(_module_of, members), path)
    return Packs(files, dict(sorted(by_module.items())))


def gzipped(content: bytes) -> bytes:
    packed = gzip.compress(content, mtime=0)
    return packed[:9] + b"\xff" + packed[10:]  # not whichever system builds


def _own_files() -> Files:
    paths = (path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".mo", ".npz"))
    return {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}


def _members(archive: Path) -> Files:
    with zipfile.ZipFile(archive) as members:
        return {name: members.read(name) for name in members.namelist() if not name.endswith("/")}


def _used(files: Files) -> Files:
    return {path: files[path] for path in files if not any(fnmatch(path, p) for p in _UNUSED)}


def _module_of(path: str) -> str:
    """What must be imported for that file to be needed."""
    names = path.split(".")[0].split("/")
    if names[0] == "encodings" and names[1] not in _ENCODINGS_AT_START:
        return ".".join(names)
    packages = (".".join(names[:count]) for count in (2, 3))
    return next((each for each in packages if each in _APART), names[0])


def _zipped(files: Files, method: int = zipfile.ZIP_DEFLATED) -> bytes:
    with zipfile.ZipFile(written := io.BytesIO(), "w") as archive:
        for path in sorted(files):
            member = zipfile.ZipInfo(path)
            member.create_system = 3  # not whichever system builds
            archive.writestr(member, files[path], method, 9)
    return written.getvalue()
