"""Running a command of one installation, and comparing what two of them print."""

import json
import subprocess
from pathlib import Path

from harness.processes import PATIENCE, python


def package_file(installation):
    """Where a process that is started from there finds skatnet."""
    code = "import json, skatnet; print(json.dumps(skatnet.__file__))"
    return Path(json.loads(_output(installation, "-c", code))).resolve()


def printed(installation, folder, *arguments):
    """The output of a command that must succeed."""
    return _output(installation, "-m", "skatnet", *arguments, "--data-dir", folder)


def objects(text):
    return [json.loads(line) for line in text.splitlines()]


def assert_same_objects(today, released):
    """Later versions may add keys."""
    assert len(today) == len(released) > 0
    for new, old in zip(today, released, strict=True):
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
