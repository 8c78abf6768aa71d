"""Which files pip would take on another system, found from this one.

`pip download --platform` works only with `--only-binary`, which quietly falls back to an older
release if the newest has no wheel. A user's pip does not: it takes the newest, and tries to build
it. So uv picks the versions as that pip would, and pip is then asked for a wheel of exactly those.
"""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PLATFORMS = {
    "x86_64-pc-windows-msvc": ["win_amd64"],
    "x86_64-apple-darwin": ["macosx_13_0_x86_64"],
    "aarch64-apple-darwin": ["macosx_13_0_arm64"],
    "aarch64-manylinux_2_28": [f"manylinux_2_{minor}_aarch64" for minor in range(17, 29)]
    + ["manylinux2014_aarch64"],
}
"""uv's name for each, and pip's."""


def versions(platform: str, python: str, *more: str) -> list[str]:
    """The package's dependencies, and `more`, each as NAME==VERSION."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-header"]
    command += ["--no-annotate", "--python-platform", platform, "--python-version", python]
    listed = subprocess.check_output(
        [*command, ROOT / "pyproject.toml", "-"], input="\n".join(more), text=True
    )
    return listed.split()


def download(pinned: list[str], platform: str, python: str, folder: Path) -> None:
    """Raises `CalledProcessError` if one of them has no wheel."""
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", folder]
    command += [f"--platform={tag}" for tag in PLATFORMS[platform]]
    command += ["--python-version", python, "--only-binary=:all:", *pinned]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        print(done.stderr.strip().splitlines()[-1], file=sys.stderr)
    done.check_returncode()
