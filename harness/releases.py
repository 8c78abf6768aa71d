"""The releases and the checkout, each as a folder that a process can be started from."""

import io
import os
import subprocess
import zipfile
from pathlib import Path

RELEASES = {
    1: "d2696f57e510734f325bd223540e2ef06d8dd04b",
    2: "5b3ec173751ffac490b7be90a30419e9acb878f4",
}
CHECKOUT = Path(__file__).resolve().parents[1]


class NoHistory(Exception):
    pass


def extract_release(number, folder):
    commit = RELEASES[number]
    try:
        git = subprocess.run(
            ["git", "-c", "core.autocrlf=false", "archive", "--format=zip", commit, "skatnet"],
            cwd=CHECKOUT,
            env=os.environ | {"GIT_NO_LAZY_FETCH": "1"},  # a partial clone would use the network
            capture_output=True,
        )
    except OSError:
        raise NoHistory(f"needs git, to take release {number} from the history") from None
    if git.returncode:
        cause = git.stderr.decode(errors="replace").strip()
        raise NoHistory(f"needs a clone that has release {number}, commit {commit[:7]} ({cause})")
    zipfile.ZipFile(io.BytesIO(git.stdout)).extractall(folder)
    return folder
