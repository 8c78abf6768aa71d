"""Install skatnet for this user, so that `skatnet` and `python -m skatnet` work from any folder."""

import argparse
import json
import os
import shlex
import shutil
import site
import sys
import sysconfig
from pathlib import Path

try:
    import run  # Also turns away a Python that is too old.
except ModuleNotFoundError:
    sys.exit("run.py is missing beside install.py. Unpack the whole zip, then run this again.")

MARK = "# added by skatnet's install.py"
SHIM = """\
{mark}
# Hands `python -m skatnet` over to skatnet's own environment.
import os
import signal
import subprocess
import sys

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


def program_folder() -> Path:
    """Never inside the folder of identities and matches, which uninstalling must leave alone."""
    if run.WINDOWS:
        # Not in AppData: what the Microsoft Store's Python writes there is hidden from others.
        return Path.home() / ".skatnet-program"
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support" / "skatnet-program"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share", "skatnet-program")


def profile_lines(launchers: Path) -> dict[Path, str]:
    """The line that puts `launchers` on PATH, for each start-up file of the user's shells."""
    home, shell = Path.home(), Path(os.environ.get("SHELL", "")).name
    folder = shlex.quote(str(launchers))
    line = f'case ":$PATH:" in *:{folder}:*) ;; *) export PATH={folder}:"$PATH" ;; esac'
    # bash reads only the first of these, so making a new one would switch off the others.
    logins = (home / name for name in (".bash_profile", ".bash_login", ".profile"))
    lines = {next(filter(Path.exists, logins), home / ".profile"): line}
    zshrc = Path(os.environ.get("ZDOTDIR") or home, ".zshrc")
    for name, profile in (("bash", home / ".bashrc"), ("zsh", zshrc)):
        if shell == name or profile.exists():
            lines[profile] = line
    fish = Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config", "fish")
    if shell == "fish" or fish.is_dir():
        lines[fish / "conf.d/skatnet.fish"] = (
            f"contains -- {folder} $PATH; or set -gx PATH {folder} $PATH"
        )
    return lines


def without_our_lines(content: bytes) -> bytes:
    lines = content.splitlines(keepends=True)
    return b"".join(line for line in lines if not line.rstrip().endswith(MARK.encode()))


def add_line(profile: Path, line: str) -> bool:
    """Say whether `profile` had to change. Works on bytes, as its encoding is unknown."""
    content = profile.read_bytes() if profile.exists() else b""
    ours = os.fsencode(f"{line}  {MARK}\n")
    if ours in content:
        return False
    profile.parent.mkdir(parents=True, exist_ok=True)
    with profile.open("ab") as file:
        file.write(ours if not content or content.endswith(b"\n") else b"\n" + ours)
    return True


def remove_line(profile: Path, created: bool) -> None:
    content = profile.read_bytes()
    rest = without_our_lines(content)
    if created and not rest:
        profile.unlink()
    elif rest != content:
        profile.write_bytes(rest)


def edited_windows_path(path: str, folder: str, present: bool) -> str:
    entries = path.split(";") if path else []
    others = [entry for entry in entries if entry.rstrip("\\").lower() != folder.lower()]
    if present:
        return path if others != entries else ";".join([*entries, folder])
    return ";".join(others)


def set_windows_path(folder: Path, present: bool) -> None:
    import ctypes
    import winreg

    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        try:
            old, kind = winreg.QueryValueEx(key, "Path")
        except FileNotFoundError:
            old, kind = "", winreg.REG_EXPAND_SZ
        new = edited_windows_path(old, str(folder), present)
        if new == old:
            return
        winreg.SetValueEx(key, "Path", 0, kind, new)
    print(f"Added {folder} to your PATH." if present else f"Removed {folder} from your PATH.")
    # Without this broadcast, new terminals keep the old PATH until the next login.
    all_windows, setting_change, abort_if_hung = 0xFFFF, 0x1A, 2
    ctypes.windll.user32.SendMessageTimeoutW(
        all_windows, setting_change, 0, "Environment", abort_if_hung, 5000, None
    )


def shim_paths() -> list[Path]:
    folders = [site.getusersitepackages()]
    # A venv does not see the user's site folder. One that has skatnet itself needs no shim.
    own = sysconfig.get_path("purelib")
    has_skatnet = any(Path(own).glob("skatnet-*.dist-info"))
    if sys.prefix != sys.base_prefix and not has_skatnet:
        folders.append(own)
    return [Path(folder, "skatnet.py") for folder in folders]


def is_shim(path: Path) -> bool:
    return path.is_file() and path.read_bytes().startswith(MARK.encode())


def read_changes(folder: Path) -> dict[str, bool]:
    """Each file changed outside `folder`, and whether it was created."""
    try:
        return json.loads((folder / "changes.json").read_bytes())
    except (OSError, ValueError):
        return {}


def note_change(folder: Path, path: Path) -> None:
    changes = {str(path): not path.exists(), **read_changes(folder)}
    (folder / "changes.json").write_text(json.dumps(changes), encoding="utf-8")


def connect(folder: Path) -> None:
    """Make the skatnet in `folder` reachable as a command and as a module."""
    launchers, script = folder / "bin", run.program(folder / "venv", "skatnet")
    launchers.mkdir(exist_ok=True)
    # Only this one program goes on PATH, not the environment's python and pip.
    shutil.copy(script, launchers)
    if run.WINDOWS:
        set_windows_path(launchers, present=True)
    for profile, line in {} if run.WINDOWS else profile_lines(launchers).items():
        note_change(folder, profile)
        try:
            if add_line(profile, line):
                print(f"Added a line to {profile} that puts {launchers} on your PATH.")
        except OSError as error:
            print(f"Could not change {profile} ({error.strerror}). Add this line yourself:\n{line}")
    for shim in shim_paths():
        if shim.exists() and not is_shim(shim):
            print(f"Left {shim} alone, as it is not ours. It hides `python -m skatnet`.")
            continue
        note_change(folder, shim)
        shim.parent.mkdir(parents=True, exist_ok=True)
        python = str(run.program(folder / "venv", "python"))
        shim.write_text(SHIM.format(mark=MARK, python=python), encoding="utf-8")
        print(f"Wrote {shim}, for `python -m skatnet`.")


def install(folder: Path) -> None:
    if not (run.ROOT / "pyproject.toml").is_file():
        raise run.SetupError("To install or upgrade, unpack skatnet.zip and run its install.py.")
    venv = folder / "venv"
    print(f"Installing skatnet in {folder}. This can take a minute.", flush=True)
    with run.locked(venv):
        if not run.read_receipt(venv):
            run.create_venv(venv)
        run.pip_install(venv, run.ROOT)
        run.write_receipt(venv)
        for name in ("install.py", "run.py"):  # To uninstall once the download is deleted.
            shutil.copyfile(run.ROOT / name, folder / name)
        connect(folder)
    print("Done. You may delete the download. Open a NEW terminal and type: skatnet")
    print(f'To uninstall: {Path(sys.executable).stem} "{folder / "install.py"}" --uninstall')


def uninstall(folder: Path) -> None:
    if run.WINDOWS:
        set_windows_path(folder / "bin", present=False)
    profiles = [] if run.WINDOWS else profile_lines(folder / "bin")
    # The usual places too, in case the program's folder was deleted by hand.
    changes = {str(path): False for path in [*profiles, *shim_paths()]} | read_changes(folder)
    for name, created in changes.items():
        path = Path(name)
        if path.suffix == ".py":
            if is_shim(path):
                path.unlink()
                for compiled in path.parent.glob("__pycache__/skatnet.*.pyc"):
                    compiled.unlink()
                print(f"Removed {path}.")
        elif path.is_file() and MARK.encode() in path.read_bytes():
            remove_line(path, created)
            print(f"Removed skatnet's line from {path}.")
    if folder.exists():
        os.chdir(folder.parent)  # Windows cannot delete the current folder.
        shutil.rmtree(folder)
        print(f"Removed {folder}.")
    print("skatnet is not installed any more. Your identity and matches are kept.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--uninstall", action="store_true", help="remove skatnet, but keep identity and matches"
    )
    action = uninstall if parser.parse_args().uninstall else install
    with run.failures_explained():
        action(program_folder())


if __name__ == "__main__":
    main()
