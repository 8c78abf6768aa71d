"""run.py and install.py, with real venvs, uv and shells. Only pip is faked."""

import json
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
import uv

import run

posix_only = pytest.mark.skipif(run.WINDOWS, reason="on Windows this would edit the real registry")
GAME = "import sys; print(sys.argv[1:]); sys.exit(7)"
TINY_PROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""
TINY_BACKEND = f"""
import zipfile

def build_wheel(folder, *_args, **_options):
    name, info = "skatnet-1-py3-none-any.whl", "skatnet-1.dist-info/"
    with zipfile.ZipFile(folder + "/" + name, "w") as wheel:
        wheel.writestr("skatnet.py", {GAME!r})
        wheel.writestr(info + "METADATA", "Metadata-Version: 2.1\\nName: skatnet\\nVersion: 1")
        wheel.writestr(info + "WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr(info + "entry_points.txt", "[console_scripts]\\nskatnet = skatnet:main")
        wheel.writestr(info + "RECORD", "")
    return name
"""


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
    for name in list(os.environ):
        if name.startswith(("XDG_", "UV_", "PYTHON", "ZSH_", "FISH_")):
            monkeypatch.delenv(name)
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
    litter = ("skatnet/__pycache__/a.pyc", "tests/web/node_modules/a/b.js", ".venv/b", ".git/c")
    for name in ("skatnet/a.py", "notes.txt", *litter):
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).touch()
    run.make_zip(project, project / "skatnet.zip")
    with zipfile.ZipFile(project / "skatnet.zip") as archive:
        assert archive.namelist() == ["skatnet/pyproject.toml", "skatnet/skatnet/a.py"]


def test_no_lock_file_ties_anyone_to_a_registry():
    locks = list(run.ROOT.glob("[!.]*/*/package-lock.json"))
    assert run.ROOT / "tests/web/package-lock.json" in locks
    for lock in locks:
        packages = json.loads(lock.read_bytes())["packages"]
        assert [name for name, each in packages.items() if "resolved" in each] == [], lock


@pytest.fixture
def install_py(home, monkeypatch):
    """Runs install.py with the real uv, on a tiny game that needs nothing from the network."""
    download = home.parent / "download"
    download.mkdir()
    for name in ("install.py", "run.py"):
        shutil.copy(run.ROOT / name, download)
    (download / "pyproject.toml").write_text(TINY_PROJECT)
    (download / "backend.py").write_text(TINY_BACKEND)
    (programs := home.parent / "programs").mkdir()
    (programs / "uv").symlink_to(uv.find_uv_bin())
    monkeypatch.setenv("PATH", f"{programs}{os.pathsep}{os.defpath}")

    def install_py(*arguments, folder=download):
        return in_home(home, run.base_python(), folder / "install.py", *arguments)

    install_py.download = download
    return install_py


def in_home(home, *command):
    return subprocess.run(command, cwd=home, capture_output=True, text=True)


@pytest.mark.slow
@posix_only
def test_command_and_module_pass_on_arguments_and_status(home, install_py):
    assert install_py().returncode == 0
    for command in (
        ["bash", "-c", ". ./.bashrc; skatnet join 'a b'"],
        [run.base_python(), "-m", "skatnet", "join", "a b"],
    ):
        ended = in_home(home, *command)
        assert (ended.returncode, ended.stdout) == (7, "['join', 'a b']\n")


@pytest.mark.slow
@posix_only
def test_uninstalling_without_the_download_keeps_the_data(home, install_py):
    identity = Path(platformdirs.user_data_dir("skatnet", ensure_exists=True), "identity")
    identity.write_text("key")
    for _ in range(2):
        ended = install_py()
        assert ended.returncode == 0
    assert (home / ".bashrc").read_text().count("PATH=") == 1
    shutil.rmtree(install_py.download)
    uninstaller = Path(ended.stdout.split('"')[-2])
    assert install_py("--uninstall", folder=uninstaller.parent).returncode == 0
    assert set(home.rglob("skatnet*")) == {identity.parent}
    assert identity.read_text() == "key"


@pytest.mark.slow
@posix_only
def test_an_earlier_installation_is_removed_by_its_own_uninstaller(home, install_py):
    (old := home / ".local/share/skatnet-program").mkdir(parents=True)
    (old / "install.py").write_text(
        f"import shutil, sys\nif sys.argv[1:] == ['--uninstall']: shutil.rmtree({str(old)!a})"
    )
    assert install_py().returncode == 0
    assert not old.exists()


@pytest.mark.slow
@posix_only
def test_a_failed_upgrade_says_so_and_leaves_the_earlier_installation(home, install_py):
    (old := home / ".local/share/skatnet-program").mkdir(parents=True)
    (old / "install.py").write_text(f"import shutil; shutil.rmtree({str(old)!a})")
    (install_py.download / "backend.py").unlink()
    ended = install_py()
    assert ended.returncode == 1 and "uv could not install skatnet" in ended.stderr
    assert old.exists()
