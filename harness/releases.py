"""Release 1 and the checkout, each as a folder that a process can be started from."""

import io
import os
import subprocess
import zipfile
from pathlib import Path

RELEASE_1 = "d2696f57e510734f325bd223540e2ef06d8dd04b"
CHECKOUT = Path(__file__).resolve().parents[1]


class NoHistory(Exception):
    pass


def extract_release_1(folder):
    try:
        git = subprocess.run(
            ["git", "-c", "core.autocrlf=false", "archive", "--format=zip", RELEASE_1, "skatnet"],
            cwd=CHECKOUT,
            env=os.environ | {"GIT_NO_LAZY_FETCH": "1"},  # a partial clone would use the network
            capture_output=True,
        )
    except OSError:
        raise NoHistory("needs git, to take release 1 from the history") from None
    if git.returncode:
        cause = git.stderr.decode(errors="replace").strip()
        raise NoHistory(f"needs a clone that has release 1, commit {RELEASE_1[:7]} ({cause})")
    zipfile.ZipFile(io.BytesIO(git.stdout)).extractall(folder)
    return folder
