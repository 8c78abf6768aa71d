"""Sets up a Windows Python under Wine, and runs the checks there: `python run.py windows`.

All that is needed is fetched first, into the user's cache folder. Wine itself then runs only in a
network namespace that has nothing but loopback. Given arguments, this runs that command there in
place of the checks, for example `python run.py windows wine python -m skatnet`.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from platformdirs import user_cache_path

from . import wheels
from .wheels import ROOT

PYTHON = "3.11"
"""Later ones call CopyFile2 and WMI, which Wine 8 lacks, to make an environment."""
PLATFORM = "x86_64-pc-windows-msvc"
FOLDER = user_cache_path("skatnet-wine")
_FOR_TESTS = (
    *("pytest", "pytest-asyncio", "pytest-timeout", "pytest-xdist"),
    *("hypothesis", "pyte", "openskill==6.2.0"),
)
_FOR_BUILDING = ("hatchling", "editables", "pyinstaller", "uv")
_PROGRAMS = {"wine": ("wine", "wine64"), "ld": ("binutils",), "ip": ("iproute2",)}
_INSIDE = "SKATNET_WINE"
TESTS = (
    *("tests/base", "tests/wire", "tests/net", "tests/store", "tests/rules/test_scoring.py"),
    *(
        "tests/test_windows_faults.py",
        "tests/routes/test_failures.py",
        "tests/present/test_typed.py",
    ),
    *("tests/cli/test_identity.py", "tests/cli/test_score.py", "tests/process/test_names.py"),
)
"""Those that touch files, sockets, processes or text. The proofs are the same on any system."""


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def environment() -> dict[str, str]:
    python = FOLDER / "python"
    # The rest of pip's settings name files of this system.
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("PIP_")}
    return inherited | {
        _INSIDE: "1",
        "WINEPREFIX": str(FOLDER / "prefix"),
        "WINEDEBUG": "-all",
        # Wine's own C library lacks functions that numpy needs, so Python's copy comes first.
        "WINEDLLOVERRIDES": "mscoree,mshtml=;winedbg.exe=d;ucrtbase=n,b",
        "WINEPATH": ";".join(map(windows_path, (python, python / "Library" / "bin"))),
        "LANG": "C.UTF-8",
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": windows_path(FOLDER / "wheels"),
        "UV_OFFLINE": "1",
        "UV_FIND_LINKS": windows_path(FOLDER / "wheels"),
    }


def install_programs() -> None:
    missing = [p for name, needed in _PROGRAMS.items() if not shutil.which(name) for p in needed]
    if missing and not (os.geteuid() == 0 and shutil.which("apt-get")):
        sys.exit(f"Install these first, then run this again: {' '.join(missing)}")
    if missing:
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.check_call(["apt-get", "update", "-qq"])
        install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *missing]
        subprocess.check_call(install, env=quiet, stdout=subprocess.DEVNULL)


def fetch() -> None:
    """Again whenever the dependencies have changed."""
    sources = (ROOT / "pyproject.toml").read_bytes() + repr(
        (PYTHON, _FOR_TESTS, _FOR_BUILDING)
    ).encode()
    receipt, python = FOLDER / hashlib.sha256(sources).hexdigest(), FOLDER / "python"
    if receipt.exists():
        return
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if conda is None:
        sys.exit(
            "The Windows Python comes from conda-forge. Install micromamba, then run this again."
        )
    print(f"Fetching a Windows Python and its libraries into {FOLDER}.", flush=True)
    shutil.rmtree(FOLDER, ignore_errors=True)
    create = [conda, "create", "-qy", "-p", python, "--override-channels", "-c", "conda-forge"]
    subprocess.check_call(
        [*create, "--platform", "win-64", f"python={PYTHON}"], stdout=subprocess.DEVNULL
    )
    for name in ("lib", "bin"):  # the layout of Linux; on Windows, lib would be Lib
        shutil.rmtree(python / name, ignore_errors=True)
    pinned = wheels.versions(PLATFORM, PYTHON, *_FOR_TESTS, *_FOR_BUILDING)
    wheels.download(pinned, PLATFORM, PYTHON, FOLDER / "wheels")
    for wheel in (FOLDER / "wheels").iterdir():
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(python / "Lib" / "site-packages")
    receipt.touch()


def make_prefix() -> None:
    """Wine 8 lacks ProcessPrng, so a library that forwards it to the older call is linked."""
    library = FOLDER / "prefix/drive_c/windows/system32/bcryptprimitives.dll"
    exports = FOLDER / "bcryptprimitives.def"
    if exports.exists() and library.exists():
        return
    for command in (["wineboot", "-i"], ["winecfg", "-v", "win10"]):
        _quietly("wine", *command)
    exports.write_text(f"LIBRARY {library.name}\nEXPORTS\nProcessPrng=advapi32.SystemFunction036\n")
    _quietly("ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, exports)


def _quietly(*command: object) -> None:
    """Wine's server would inherit a pipe, and keep its reader waiting."""
    null = subprocess.DEVNULL
    subprocess.check_call(list(map(str, command)), stdin=null, stdout=null, stderr=null)


def run_checks() -> int:
    pytest = ["-m", "pytest", "-q", "-p", "no:cacheprovider", "-n", "2"]
    print("== tests under Wine", flush=True)
    # Through a pipe: Wine would put a console of its own between Python and a terminal.
    done = subprocess.run(
        ["wine", "python", *pytest, *TESTS], input=b"", capture_output=True, cwd=ROOT
    )
    print((done.stdout + done.stderr).decode(errors="replace"), flush=True)
    print("== Windows beside Linux, the installer and the one file", flush=True)
    return subprocess.call([sys.executable, *pytest, "tests/wine"], cwd=ROOT) or done.returncode


def inside_namespace(command: list[str]) -> int:
    subprocess.check_call(["ip", "link", "set", "lo", "up"])
    try:
        make_prefix()
        _quietly("wineserver", "-w")
        _quietly("wineserver", "-p")
        _quietly("wine", "cmd", "/c", "exit")  # starts Wine's services, on no pipe of ours
        return subprocess.call(command) if command else run_checks()
    finally:
        subprocess.call(["wineserver", "-k"])


def main(command: list[str]) -> int:
    if sys.platform != "linux":
        sys.exit("This runs the Windows build on Linux. On Windows itself, use: py run.py test")
    try:
        if _INSIDE in os.environ:
            return inside_namespace(command)
        install_programs()
        fetch()
    except subprocess.CalledProcessError as error:
        sys.exit(f"Setting Wine up failed at: {' '.join(map(str, error.cmd))}")
    unshare = ["unshare", "--net"]
    if os.geteuid() != 0:
        unshare.append("--map-root-user")
    return subprocess.call(
        [*unshare, sys.executable, "-m", "tools.wine", *command], env=environment()
    )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
