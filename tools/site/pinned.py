"""What the site takes from npm and PyPI, each by its exact version and hash.

The user's own `npm` and `pip` do the fetching, so their mirrors and proxies apply. A file is kept
under build/site/downloads, and its hash is checked at every use. No package's install script runs.
"""

import base64
import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

CACHE = Path(__file__).resolve().parents[2] / "build/site"
PYTHON_VERSION = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
_PYODIDE = (
    "314.0.8",
    "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46"
    "AdnGo0oq7YHSVUpHsoarLQ==",
)
_PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check", "download", "-q", "--no-deps")
_METADATA_ONLY = """
import os, shutil
def prepare_metadata_for_build_wheel(folder, config_settings=None):
    os.mkdir(os.path.join(folder, "{name}.dist-info"))
    shutil.copy("PKG-INFO", os.path.join(folder, "{name}.dist-info", "METADATA"))
    return "{name}.dist-info"
"""


class BuildError(Exception):
    """The site cannot be built. The message says why, and needs no traceback."""


def pyodide() -> Path:
    return npm_package("pyodide", *_PYODIDE)


def npm_package(name: str, version: str, sha512_integrity: str) -> Path:
    """The unpacked folder. The hash is what `npm view NAME@VERSION dist.integrity` prints."""

    def fetch(folder: Path) -> None:
        npm = shutil.which("npm")
        if npm is None:
            raise BuildError(f"{name} comes from npm, which is not installed: install Node.js")
        command = [npm, "pack", "--ignore-scripts", "--loglevel=error", f"{name}@{version}"]
        run(f"npm could not fetch {name} {version}", [*command, "--pack-destination", folder])

    return unpacked(_download(name, version, [sha512_integrity], fetch)) / "package"


def wheel(name: str, version: str, sha256: str) -> Path:
    """The file, which is pure Python or made for Pyodide."""
    target = [f"--platform={PLATFORM}", f"--python-version={PYTHON_VERSION}", "--only-binary=:all:"]
    return _from_pypi(name, version, [sha256], target)


def tool(name: str, version: str, sha256_by_system: Sequence[str]) -> Path:
    """The unpacked wheel of a program that runs on this computer."""
    return unpacked(_from_pypi(name, version, sha256_by_system, ["--only-binary=:all:"]))


def source(name: str, version: str, sha256: str, build_backend: str) -> Path:
    """The unpacked source package. `build_backend` is the module that its pyproject.toml names.

    pip asks that module for the package's metadata even just to download it, which would install
    unpinned tools and run the package's own build. So it gets one that copies what is packed.
    """
    with TemporaryDirectory() as folder:
        module = Path(folder, *build_backend.split(".")).with_suffix(".py")
        module.parent.mkdir(parents=True, exist_ok=True)
        module.with_name("__init__.py").touch()
        module.write_text(_METADATA_ONLY.format(name=name.replace("-", "_")))
        options = [f"--no-binary={name}", "--no-build-isolation"]
        archive = _from_pypi(name, version, [sha256], options, PYTHONPATH=folder)
    return unpacked(archive) / archive.name.removesuffix(".tar.gz")


def unpacked(archive: Path) -> Path:
    def unpack(folder: Path) -> None:
        if archive.suffix != ".whl":
            with tarfile.open(archive) as tar:
                return tar.extractall(folder, filter="data")
        with zipfile.ZipFile(archive) as members:
            for member in members.infolist():
                path = Path(members.extract(member, folder))
                if member.external_attr >> 16 & 0o100:
                    path.chmod(0o755)
        return None

    return made_once(CACHE / "unpacked" / archive.parent.name, unpack)


def made_once(folder: Path, make: Callable[[Path], None]) -> Path:
    """A folder that exists is whole, even if builds are interrupted or run side by side."""
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            (draft := Path(scratch, "draft")).mkdir()
            make(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():
                    raise
    return folder


def run(failure: str, command: Sequence[str | Path], **options: Any) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", **options)
    if done.returncode:
        said = "\n".join((done.stderr or done.stdout).strip().splitlines()[-8:])
        raise BuildError(f"{failure}:\n{said}")


def _from_pypi(
    name: str, version: str, hashes: Sequence[str], options: Sequence[str], **variables: str
) -> Path:
    def fetch(folder: Path) -> None:
        # Told the hash, pip refuses a wrong file before it looks inside.
        wanted = folder.with_name("requirements.txt")
        wanted.write_text(" --hash=sha256:".join([f"{name}=={version}", *hashes]))
        command = [*_PIP, *options, "--dest", folder, "--requirement", wanted]
        run(f"pip could not fetch {name} {version}", command, env=os.environ | variables)

    return _download(name, version, hashes, fetch)


def _download(
    name: str, version: str, hashes: Sequence[str], fetch: Callable[[Path], None]
) -> Path:
    def checked(folder: Path) -> Path:
        (file,) = folder.iterdir()
        if (found := _hash_like(hashes[0], file.read_bytes())) not in hashes:
            raise BuildError(f"{file} is not the pinned {name} {version}: its hash is {found}")
        return file

    def fetch_and_check(folder: Path) -> None:
        fetch(folder)
        checked(folder)

    pin = hashlib.sha256("".join(hashes).encode()).hexdigest()[:8]
    folder = CACHE / "downloads" / f"{name.replace('/', '-')}-{version}-{pin}"
    return checked(made_once(folder, fetch_and_check))


def _hash_like(pin: str, data: bytes) -> str:
    if pin.startswith("sha512-"):
        return "sha512-" + base64.b64encode(hashlib.sha512(data).digest()).decode()
    return hashlib.sha256(data).hexdigest()
