"""Run skatnet from this folder. Whatever is needed is installed into .venv first.

python run.py play          any skatnet command: play, host, join, --help, ...
python run.py test [ARGS]   the tests, less the slow ones; ARGS go to pytest
python run.py test --slow   the slow tests
python run.py lint          style, types and the direction of imports
python run.py bench [ARGS]  the benchmarks
python run.py exe           dist/skatnet, one file that needs no Python
python run.py site          dist/site, the page for tablets; it needs Node
python run.py windows       the Windows build's checks, under Wine
python run.py zip           skatnet.zip, to forward to a guest
"""

import sys

# Keep this file's syntax to that of Python 3.6, so that an old Python gets as far as this line.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"skatnet needs Python 3.11 or newer, and this is Python {sys.version.split()[0]}. "
        "Get a newer one from https://www.python.org/downloads/ and run this again."
    )

import contextlib
import hashlib
import json
import os
import shutil
import signal
import subprocess
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent
WINDOWS = sys.platform == "win32"
LOCK = "setup.lock"
RECEIPT = "setup.json"
# A list of what goes in, so that a private file lying in the folder is never forwarded.
SHIPPED = (
    *("run.py", "install.py", "pyproject.toml", "README*.md", "CHANGELOG.md", "LICENSE*"),
    *("skatnet", "docs", "protocol", "examples", "tests", "harness", "benchmarks", "tools"),
    *(".ci", ".github", ".gitignore", ".importlinter"),
)
LITTER = ("__pycache__", "node_modules")
EXE_START = """
import multiprocessing, sys
multiprocessing.freeze_support()
from skatnet.cli import main
sys.exit(main())
"""


class SetupError(Exception):
    """The cause and the next step, for the person at the keyboard."""


def program(venv: Path, name: str) -> Path:
    return venv / "Scripts" / f"{name}.exe" if WINDOWS else venv / "bin" / name


def succeeds(*command: object, quiet: bool = True) -> bool:
    """Run a set-up step, keeping standard input and output free for the game."""
    # With PYTHONPATH, pip would count another folder's packages as installed.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    # Where zeroconf has no wheel. A Mac without a compiler would offer to install one.
    env["SKIP_CYTHON"] = "1"
    output = subprocess.DEVNULL if quiet else 2
    try:
        status = subprocess.call(
            list(map(str, command)), stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=env
        )
    except OSError:
        return False
    return status == 0


@contextlib.contextmanager
def locked(venv: Path) -> Iterator[None]:
    """One set-up at a time. The system frees the lock when its holder dies."""
    venv.mkdir(parents=True, exist_ok=True)
    with open(venv / LOCK, "ab") as file:
        if WINDOWS:
            import msvcrt

            while True:
                with contextlib.suppress(PermissionError):
                    msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                    break
                time.sleep(0.2)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield


def package_paths(venv: Path) -> list[str]:
    found = [*venv.glob("lib/python*/site-packages/*"), *venv.glob("Lib/site-packages/*")]
    passing = (".dist-info", "__pycache__")
    return [str(path) for path in found if not path.name.endswith(passing)]


def read_receipt(venv: Path) -> dict:
    """What the last finished set-up installed; empty if `venv` is half-made, moved or broken."""
    try:
        receipt = json.loads((venv / RECEIPT).read_bytes())
        whole = receipt["venv"] == str(venv) and all(map(os.path.exists, receipt["packages"]))
    except (OSError, ValueError, KeyError, TypeError):
        return {}
    # After an upgrade of the system's Python, the venv's own may start but see no packages.
    probe = "import importlib.util as u; assert u.find_spec('skatnet')"
    return receipt if whole and succeeds(program(venv, "python"), "-I", "-c", probe) else {}


def write_receipt(venv: Path, **facts: object) -> None:
    receipt = {"venv": str(venv), "packages": package_paths(venv), **facts}
    (venv / RECEIPT).write_text(json.dumps(receipt), encoding="utf-8")


def create_venv(venv: Path) -> None:
    for entry in venv.iterdir():
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        elif entry.name != LOCK:
            entry.unlink()
    if not succeeds(base_python(), "-m", "venv", "--without-pip", venv, quiet=False):
        raise SetupError(f"Python could not make an environment in {venv}. See the lines above.")
    # Debian and Ubuntu ship ensurepip separately; without it, `pip_for` borrows the system's pip.
    succeeds(program(venv, "python"), "-I", "-m", "ensurepip")


def base_python() -> str:
    """This Python outside any venv, which still exists once that venv is deleted."""
    return getattr(sys, "_base_executable", sys.executable)


def pip_for(venv: Path) -> list[object]:
    python = program(venv, "python")
    borrowed = [
        [other, "-m", "pip", "--python", python] for other in (sys.executable, base_python())
    ]
    for pip in ([python, "-m", "pip"], *borrowed):
        if succeeds(*pip, "--version"):
            return pip
    raise SetupError(
        "This Python has neither ensurepip nor pip 22.3 or newer. On Debian and Ubuntu, "
        "run `sudo apt install python3-venv`, then run this again."
    )


def pip_install(venv: Path, *requirement: object) -> None:
    options = ("--quiet", "--no-user", "--disable-pip-version-check", "--no-warn-script-location")
    # An older wheel is better than the newest source, which would need a compiler.
    if not succeeds(
        *pip_for(venv), "install", "--prefer-binary", *options, *requirement, quiet=False
    ):
        raise SetupError(
            "pip could not install skatnet; its reason is above. If that speaks of building, a "
            "library is not ready for this Python: use a 64-bit one that is a version older. "
            "Otherwise check the internet connection. Then run this again."
        )


def set_up(root: Path, dev: bool) -> Path:
    """Make `root`/.venv ready, with the development tools if `dev`, and return it."""
    venv = root / ".venv"
    project = hashlib.sha256((root / "pyproject.toml").read_bytes()).hexdigest()
    with locked(venv):
        receipt = read_receipt(venv)
        if receipt.get("project") == project and (receipt.get("dev") or not dev):
            return venv
        print(f"Setting up {venv}. This can take a minute.", file=sys.stderr, flush=True)
        if not receipt:
            create_venv(venv)
        pip_install(venv, "--editable", f"{root}[dev]" if dev else root)
        write_receipt(venv, project=project, dev=dev)
    return venv


def hand_over(*command: object) -> int:
    """Become `command`, so that signals and the exit status are its own."""
    arguments = list(map(str, command))
    if not WINDOWS:
        os.execv(arguments[0], arguments)
    # Windows has no exec. The console sends Ctrl-C to the child too, which decides what follows.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(arguments)


def pytest_arguments(arguments: list[str]) -> list[str]:
    """pytest runs in the project's root, so paths from elsewhere are made absolute."""

    def absolute(argument: str) -> str:
        path = argument.partition("::")[0]
        return os.path.join(os.getcwd(), argument) if os.path.exists(path) else argument

    given = arguments if Path.cwd() == ROOT else map(absolute, arguments)
    # More workers than cores, since many tests wait. Of two -n, pytest takes the later one.
    return ["-n", "6", "--dist", "worksteal", *given]


def lint(venv: Path) -> int:
    checks = (
        "ruff check .",
        "ruff format --check .",
        "mypy --strict skatnet",
        "mypy --strict --platform win32 --cache-dir .mypy_cache/win32 skatnet",
        "lint-imports",
    )
    failed = []
    for check in checks:
        print(f"== {check}", flush=True)
        tool, *arguments = check.split()
        if subprocess.call([program(venv, tool), *arguments], cwd=ROOT):
            failed.append(check)
    print(f"Failed: {'; '.join(failed)}" if failed else "All checks passed.")
    return 1 if failed else 0


def make_zip(root: Path, target: Path) -> None:
    tops = [top for pattern in SHIPPED for top in sorted(root.glob(pattern))]
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for top in tops:
            for path in [top] if top.is_file() else sorted(top.rglob("*")):
                below = path.relative_to(top).parts
                litter = any(part.startswith(".") or part in LITTER for part in below)
                if path.is_file() and not litter and path != target:
                    archive.write(path, "skatnet" / path.relative_to(root))


def build_exe() -> Path:
    """In an environment of its own, so that no development tool finds its way into the file."""
    work = ROOT / "build" / sys.platform
    venv, start = work / "venv", work / "start.py"
    with locked(venv):
        if not read_receipt(venv):
            create_venv(venv)
        pip_install(venv, f"{ROOT}[exe]")
        write_receipt(venv)
        start.write_text(EXE_START)
        options = [
            *("--onefile", "--name=skatnet", "--noconfirm", "--clean", "--log-level=WARN"),
            *(f"--distpath={ROOT / 'dist'}", f"--workpath={work}", f"--specpath={work}"),
            # Commands are imported by name, and compiled modules hide what they import.
            *("--collect-submodules=skatnet", "--collect-submodules=zeroconf"),
            *("--hidden-import=_cffi_backend", "--collect-data=skatnet"),
            "--recursive-copy-metadata=skatnet",  # the libraries' licences
            *(f"--exclude-module={name}" for name in ("setuptools", "tkinter", "_wmi")),
        ]
        python = program(venv, "python")
        if not succeeds(python, "-P", "-m", "PyInstaller", *options, start, quiet=False):
            raise SetupError("PyInstaller could not build skatnet; its reason is above.")
    return ROOT / "dist" / ("skatnet.exe" if WINDOWS else "skatnet")


def main(arguments: list[str]) -> int:
    if not arguments:
        print(__doc__, file=sys.stderr)
        return 2
    command, *rest = arguments
    if command in ("zip", "lint", "exe") and rest:
        print(f"`python run.py {command}` takes no arguments.", file=sys.stderr)
        return 2
    if command == "zip":
        target = Path.cwd() / "skatnet.zip"
        make_zip(ROOT, target)
        print(f"Made {target}. Forward it with the steps in docs/install.md.")
        return 0
    if command == "exe":
        print(f"Made {build_exe()}. docs/install.md says what to tell a guest.")
        return 0
    venv = set_up(ROOT, dev=command in ("test", "lint", "bench", "windows"))
    if command == "lint":
        return lint(venv)
    # -P: a stray file in the current folder must not stand in for a module.
    python = (program(venv, "python"), "-P", "-m")
    if command == "test":
        rest = pytest_arguments(rest)
        os.chdir(ROOT)
        return hand_over(*python, "pytest", *rest)
    if command == "windows":
        return hand_over(*python, "tools.wine", *rest)
    if command == "site":
        return hand_over(*python, "tools.site", *rest)
    if command == "bench":
        return hand_over(*python, "benchmarks", *rest)
    return hand_over(*python, "skatnet", *arguments)


@contextlib.contextmanager
def failures_explained() -> Iterator[None]:
    try:
        yield
    except SetupError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(
            f"Set-up failed: {error}. Check that the download is unpacked whole, that you may "
            "write there, and that no skatnet is running; then run this again."
        )
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    with failures_explained():
        sys.exit(main(sys.argv[1:]))
