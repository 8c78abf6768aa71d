"""Install skatnet for this user, so that `skatnet` and `python -m skatnet` work from any folder."""

import argparse
import os
import shutil
import site
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

try:
    import run  # Also turns away a Python that is too old.
except ModuleNotFoundError:
    sys.exit("run.py is missing beside install.py. Unpack the whole zip, then run this again.")

MARK = "# added by skatnet's install.py"
STARTER = """\
{mark}
# Hands `python -m skatnet` over to skatnet's own environment.
import os, signal, subprocess, sys

if __name__ != "__main__":
    raise ImportError("this only starts skatnet; to import it, install it with pip in a venv")
command = [{python!a}, "-P", "-m", "skatnet", *sys.argv[1:]]
if not os.path.exists(command[0]):
    sys.exit("skatnet's environment is gone. Unpack skatnet.zip and run install.py again.")
if sys.platform != "win32":
    os.execv(command[0], command)
signal.signal(signal.SIGINT, lambda *_: None)
sys.exit(subprocess.call(command))
"""


def find_uv(scratch: Path) -> Path:
    """The user's own, or else one that pip fetches for this run."""
    if own := shutil.which("uv"):
        return Path(own)
    run.create_venv(scratch)
    run.pip_install(scratch, "uv")
    return run.program(scratch, "uv")


def tool_folder(uv: Path, *options: str) -> Path:
    command = [uv, "tool", "dir", "--color=never", *options]
    return Path(subprocess.check_output(command, encoding="utf-8").strip())


def starters() -> list[Path]:
    """Where `python -m skatnet` looks, unless a file of somebody else's is there."""
    folders, own = [site.getusersitepackages()], sysconfig.get_path("purelib")
    # A venv does not see the user's site folder. One that has skatnet itself needs no starter.
    if sys.prefix != sys.base_prefix and not any(Path(own).glob("skatnet-*.dist-info")):
        folders.append(own)
    paths = (Path(folder, "skatnet.py") for folder in folders)
    return [path for path in paths if not path.exists() or MARK.encode() in path.read_bytes()]


def remove_installation_without_uv() -> None:
    """Releases 1 and 2 kept their uninstaller in the program's folder."""
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    mac = Path.home() / "Library/Application Support"
    for old in (
        data / "skatnet-program",
        mac / "skatnet-program",
        Path.home() / ".skatnet-program",
    ):
        if (old / "install.py").is_file():
            if not run.succeeds(sys.executable, old / "install.py", "--uninstall"):
                raise run.SetupError(f"Could not remove {old}. Quit skatnet, and run this again.")
            print(f"Removed the earlier installation in {old}.")


def install(uv: Path) -> None:
    if not (run.ROOT / "pyproject.toml").is_file():
        raise run.SetupError("To install or upgrade, unpack skatnet.zip and run its install.py.")
    options = ("--quiet", "--force", "--reinstall", "--no-cache", "--python", run.base_python())
    if not run.succeeds(uv, "tool", "install", *options, run.ROOT, quiet=False):
        raise run.SetupError("uv could not install skatnet; its reason is above.")
    remove_installation_without_uv()
    if not run.succeeds(uv, "tool", "update-shell"):  # an unknown shell, or one set up before
        commands = tool_folder(uv, "--bin")
        print(f"If a new terminal does not find skatnet, add {commands} to your PATH.")
    folder = tool_folder(uv) / "skatnet"
    for starter in starters():
        starter.parent.mkdir(parents=True, exist_ok=True)
        python = str(run.program(folder, "python"))
        starter.write_text(STARTER.format(mark=MARK, python=python), encoding="utf-8")
    for name in ("install.py", "run.py"):  # To uninstall once the download is deleted.
        shutil.copyfile(run.ROOT / name, folder / name)
    print("Done. You may delete the download. Open a NEW terminal and type: skatnet")
    print(f'To uninstall: {Path(sys.executable).stem} "{folder / "install.py"}" --uninstall')


def uninstall(uv: Path) -> None:
    remove_installation_without_uv()
    os.chdir(Path.home())  # Windows cannot delete the current folder.
    is_installed = (tool_folder(uv) / "skatnet").exists()
    if is_installed and not run.succeeds(uv, "tool", "uninstall", "skatnet", quiet=False):
        raise run.SetupError("uv could not remove skatnet; its reason is above.")
    for starter in starters():
        starter.unlink(missing_ok=True)
    print("skatnet is not installed any more. Your identity and matches are kept.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--uninstall", action="store_true", help="remove skatnet, but keep identity and matches"
    )
    action = uninstall if parser.parse_args().uninstall else install
    print("This can take a minute.", flush=True)
    with run.failures_explained(), TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        action(find_uv(Path(scratch)))


if __name__ == "__main__":
    main()
