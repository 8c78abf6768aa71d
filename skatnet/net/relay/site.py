"""The folder that a relay serves: which file a path names, and never one outside the folder."""

import os
import re
import stat
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote

from ...base.errors import N_, Code, Failure

INDEX = "index.html"
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".ico": "image/x-icon",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".whl": "application/zip",
    ".zip": "application/zip",
}
"""Not `mimetypes`, which asks the system, and on Windows may call a script plain text."""
_NAME = re.compile(r"(?!\.)[A-Za-z0-9._@+-]+(?<!\.)")
"""Windows reads more into a name with `:`, `~` or a backslash, or with a dot at its end."""
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_CAREFULLY = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)


class BadSite(Code):
    NO_SITE_FOLDER = N_(
        "There is no folder {folder}. `python run.py site` builds the page into dist/site."
    )
    NO_SITE_INDEX = N_(
        "{folder} has no index.html that can be read and is not a link. "
        "Name the folder that `python run.py site` builds: dist/site."
    )


@dataclass(frozen=True, slots=True)
class SiteFile:
    content: BinaryIO
    """Open, so that it stays whole when the site is replaced."""
    size: int
    etag: str
    media_type: str
    is_gzipped: bool


class Site:
    def __init__(self, folder: Path) -> None:
        """`folder` may be a link. It is looked up for each file, so it may be replaced."""
        self.folder = folder.absolute()
        if not os.path.isdir(self.folder):
            raise Failure(BadSite.NO_SITE_FOLDER, folder=folder)
        if (index := self.open("/", may_gzip=False)) is None:
            raise Failure(BadSite.NO_SITE_INDEX, folder=folder)
        index.content.close()

    def open(self, url_path: str, *, may_gzip: bool) -> SiteFile | None:
        names = [unquote(name) for name in url_path.removeprefix("/").split("/")]
        names[-1] = names[-1] or INDEX
        if not all(_NAME.fullmatch(name) and not _WINDOWS_DEVICE.fullmatch(name) for name in names):
            return None
        path = os.path.join(os.path.realpath(self.folder), *names)
        if (content := _open_plain_file(path)) is None:
            return None
        if gzipped := _open_plain_file(path + ".gz") if may_gzip else None:
            content.close()
            content = gzipped
        media_type = _MEDIA_TYPES.get(os.path.splitext(path)[1], "application/octet-stream")
        facts = os.fstat(content.fileno())
        return SiteFile(content, facts.st_size, _etag(facts), media_type, gzipped is not None)


def _open_plain_file(path: str) -> BinaryIO | None:
    """None for a device, a pipe or a folder, and if there is a link anywhere on the way."""
    try:
        found = os.lstat(path)
        if not stat.S_ISREG(found.st_mode) or Path(os.path.realpath(path)) != Path(path):
            return None
        content = open(path, "rb", 0, opener=lambda name, flags: os.open(name, flags | _CAREFULLY))  # noqa: SIM115
    except (OSError, ValueError):
        return None
    if os.path.samestat(found, os.fstat(content.fileno())):
        return content
    content.close()
    return None


def _etag(facts: os.stat_result) -> str:
    """Size and date would not do: a reproducible build may give every version the same date."""
    marks = (facts.st_ino, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns)
    return f'"{sha256(repr(marks).encode()).hexdigest()[:20]}"'
