"""The package as users get it. It downloads the dependencies, so only CI runs it by default."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

pytestmark = pytest.mark.skipif(
    os.environ.get("CI") != "true", reason="builds and installs the wheel; set CI=true to run it"
)


def run(*command, cwd):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=400,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_wheel_is_pure_python_and_plays_in_german_outside_the_checkout(tmp_path):
    run(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    scripts = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    run(scripts / "pip", "wheel", "--no-deps", "--wheel-dir", ".", ROOT, cwd=tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.name.endswith("-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert archive.getinfo("skatnet/bots/learned/weights.npz").file_size < 5_000_000
        assert all(name.startswith("skatnet") for name in archive.namelist())

    run(scripts / "pip", "install", "--no-compile", "--only-binary", ":all:", wheel, cwd=tmp_path)
    data = ("--data-dir", tmp_path / "data")
    said = run(scripts / "skatnet", "play", "--auto", "--lang", "de", *data, cwd=tmp_path)
    assert "Vorhand" in said and "Spielprotokoll" in said
    checked = run(
        scripts / "python", "-m", "skatnet", "verify", "last", "--json", *data, cwd=tmp_path
    )
    assert '"reason": "complete"' in checked
