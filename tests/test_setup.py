"""run.py and install.py, with real venvs and shells. Only pip, which needs a network, is faked."""

import os
import shutil
import subprocess
import sys
import sysconfig
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import platformdirs
import pytest

import install
import run

posix_only = pytest.mark.skipif(run.WINDOWS, reason="on Windows this would edit the real registry")
GAME = "import sys; print(sys.argv[1:]); sys.exit(7)"


def packages_of(venv):
    return Path(sysconfig.get_path("purelib", "venv", {"base": str(venv)}))


@pytest.fixture
def installs(monkeypatch):
    """What pip was asked for. Each call leaves a tiny game and a library in the venv."""
    asked, succeeds = [], run.succeeds

    def pip_install(venv, *requirement):
        asked.append(str(requirement[-1]))
        time.sleep(0.1)
        (packages_of(venv) / "skatnet.py").write_text(GAME)
        (packages_of(venv) / "library.py").touch()
        script = run.program(venv, "skatnet")
        script.write_text(f"#!/bin/sh\nexec '{run.program(venv, 'python')}' -Pm skatnet \"$@\"\n")
        script.chmod(0o755)

    monkeypatch.setattr(run, "pip_install", pip_install)
    monkeypatch.setattr(run, "succeeds", lambda *c, **k: "ensurepip" in c or succeeds(*c, **k))
    return asked


@pytest.fixture
def project(tmp_path):
    root = tmp_path / "project"
    root.mkdir()
    (root / "pyproject.toml").write_text("# one")
    return root


@pytest.fixture
def home(tmp_path, monkeypatch):
    home = tmp_path / "Anna Müller"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("SHELL", "/bin/bash")
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "ZDOTDIR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(install, "shim_paths", lambda: [home / "site" / "skatnet.py"])
    return home


def test_set_up_installs_only_what_is_missing(project, installs):
    for dev in (False, False, True, True, False):
        run.set_up(project, dev)
    assert installs == [str(project), f"{project}[dev]"]
    (project / "pyproject.toml").write_text("# two")
    run.set_up(project, dev=False)
    assert len(installs) == 3


@pytest.mark.parametrize("lost", ["receipt", "python", "library"])
def test_a_damaged_venv_is_repaired(project, installs, lost):
    venv = run.set_up(project, dev=False)
    path = {
        "receipt": venv / run.RECEIPT,
        "python": run.program(venv, "python"),
        "library": packages_of(venv) / "library.py",
    }[lost]
    path.unlink()
    run.set_up(project, dev=False)
    assert path.exists()


def test_a_copied_project_gets_its_own_venv(project, installs):
    run.set_up(project, dev=False)
    copy = shutil.copytree(project, project.with_name("copy"), symlinks=True)
    run.set_up(copy, dev=False)
    assert installs == [str(project), str(copy)]


def test_three_starts_at_once_install_once_and_print_nothing_on_stdout(project, installs, capfd):
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(run.set_up, [project] * 3, [False] * 3))
    assert len(installs) == 1
    assert capfd.readouterr().out == ""


@pytest.mark.parametrize("script", ["run", "install"])
def test_an_old_python_is_told_what_to_do(script):
    code = f"import sys; sys.version_info = (3, 9); import {script}"
    ended = subprocess.run([sys.executable, "-c", code], cwd=run.ROOT, capture_output=True)
    assert ended.returncode == 1
    assert ended.stderr.startswith(b"skatnet needs Python 3.11")


def test_paths_for_pytest_are_relative_to_the_caller(project, monkeypatch):
    monkeypatch.chdir(project)
    arguments = run.pytest_arguments(["-x", "pyproject.toml::name"])
    assert arguments == [
        "-n",
        "6",
        "--dist",
        "worksteal",
        "-x",
        f"{Path.cwd() / 'pyproject.toml'}::name",
    ]


def test_the_zip_leaves_out_private_files_and_litter(project):
    for name in ("skatnet/a.py", "skatnet/__pycache__/a.pyc", ".venv/b", ".git/c", "notes.txt"):
        (project / name).parent.mkdir(exist_ok=True)
        (project / name).touch()
    run.make_zip(project, project / "skatnet.zip")
    with zipfile.ZipFile(project / "skatnet.zip") as archive:
        assert archive.namelist() == ["skatnet/pyproject.toml", "skatnet/skatnet/a.py"]


@posix_only
def test_command_and_module_pass_on_arguments_and_status(home, installs):
    install.install(install.program_folder())
    for command in (
        ["sh", "-c", ". ./.profile; skatnet join 'a b'"],
        [sys.executable, home / "site" / "skatnet.py", "join", "a b"],
    ):
        ended = subprocess.run(command, cwd=home, capture_output=True, text=True)
        assert (ended.returncode, ended.stdout) == (7, "['join', 'a b']\n")


@posix_only
def test_installing_twice_and_uninstalling_leaves_the_home_as_it_was(home, installs, monkeypatch):
    def files():
        return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}

    monkeypatch.chdir(home)
    (home / ".bashrc").write_bytes(b"# caf\xe9\r\nalias l=ls\n")
    (home / ".config/fish").mkdir(parents=True)
    Path(platformdirs.user_data_dir("skatnet", ensure_exists=True), "identity").write_text("key")
    before = files()
    for _ in range(2):
        install.install(install.program_folder())
    for profile in (".bashrc", ".profile", ".config/fish/conf.d/skatnet.fish"):
        assert (home / profile).read_bytes().count(os.fsencode(install.MARK)) == 1
    install.uninstall(install.program_folder())
    assert files() == before


def test_a_profile_without_a_last_newline_keeps_its_last_line(tmp_path):
    profile = tmp_path / "profile"
    profile.write_bytes(b"alias l=ls")
    install.add_line(profile, "true")
    install.remove_line(profile, created=False)
    assert profile.read_bytes() == b"alias l=ls\n"


@pytest.mark.parametrize("path", ["", r"%SystemRoot%;C:\Tools", "C:\\Tools;"])
def test_the_windows_path_gains_and_loses_only_our_folder(path):
    added = install.edited_windows_path(path, r"C:\skat", present=True)
    assert added.split(";")[-1] == r"C:\skat"
    assert install.edited_windows_path(added, r"c:\SKAT", present=True) == added
    assert install.edited_windows_path(added, r"C:\skat", present=False) == path
