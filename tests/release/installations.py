"""Release 1 and the checkout, each as a folder that a process can be started from."""

import io
import json
import os
import subprocess
import zipfile
from pathlib import Path

import pytest

from harness.processes import PATIENCE, python

RELEASE_1 = "d2696f57e510734f325bd223540e2ef06d8dd04b"
CHECKOUT = Path(__file__).resolve().parents[2]


def extract_release_1(folder):
    try:
        git = subprocess.run(
            ["git", "-c", "core.autocrlf=false", "archive", "--format=zip", RELEASE_1, "skatnet"],
            cwd=CHECKOUT,
            env=os.environ | {"GIT_NO_LAZY_FETCH": "1"},  # a partial clone would use the network
            capture_output=True,
        )
    except OSError:
        pytest.skip("needs git, to take release 1 from the history")
    if git.returncode:
        cause = git.stderr.decode(errors="replace").strip()
        pytest.skip(f"needs a clone that has release 1, commit {RELEASE_1[:7]} ({cause})")
    zipfile.ZipFile(io.BytesIO(git.stdout)).extractall(folder)


def package_file(installation):
    """Where a process that is started from there finds skatnet."""
    code = "import json, skatnet; print(json.dumps(skatnet.__file__))"
    return Path(json.loads(_output(installation, "-c", code))).resolve()


def printed(installation, folder, *arguments):
    """The output of a command that must succeed."""
    return _output(installation, "-m", "skatnet", *arguments, "--data-dir", folder)


def objects(text):
    return [json.loads(line) for line in text.splitlines()]


def assert_same_objects(today, release_1):
    """Later versions may add keys."""
    assert len(today) == len(release_1) > 0
    for new, old in zip(today, release_1, strict=True):
        assert {key: new[key] for key in old if key in new} == old


def _output(installation, *arguments):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with python(*map(str, arguments), installation=installation, encoding="utf-8", **pipes) as run:
        try:
            output, errors = run.communicate(timeout=PATIENCE)
        finally:
            run.kill()
    assert run.returncode == 0, output + errors
    return output
