"""The package as users get it. These download a lot, so they run only when they are named."""

import os
import shutil
import socket
import subprocess
import sys
import zipfile

import pytest
import xlsxwriter
from websockets.sync.client import connect

from harness.bare_tab import BareTab, StandIn, fetch
from harness.browser import address_of
from harness.processes import PATIENCE
from harness.taps import Socks
from harness.terminal import DOWN, ENTER, NO_PTY, Terminals
from skatnet.ui.web.server import PAGE
from tools import wheels
from tools.wheels import ROOT

UV = (sys.executable, "-m", "uv")
PAGE_FILES = [path.relative_to(PAGE).as_posix() for path in PAGE.rglob("*") if path.is_file()]


def run(*command, cwd=None, **more):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=environment | {key: str(value) for key, value in more.items()},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=400,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def plays_in_german(program, folder):
    data = ("--data-dir", folder / "data")
    said = run(program, "play", "--auto", "--bot-level", "easy", "--lang", "de", *data, cwd=folder)
    assert "Vorhand" in said and "Spielprotokoll" in said
    assert '"reason": "complete"' in run(program, "verify", "last", "--json", *data, cwd=folder)


def imports_a_workbook(program, folder):
    with xlsxwriter.Workbook(path := folder / "list.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Date", "Anna", "Bruno", "Clara"])
        sheet.write_row(1, 0, ["2026-11-06", 48])
    assert '"points": 48' in run(*program, "import", path, "--json", "--data-dir", folder / "lists")


def serves_the_page_and_deals(address):
    """From the start menu, which it then quits."""
    for name in PAGE_FILES:
        assert fetch(address, name).body == (PAGE / name).read_bytes(), name
    with BareTab(address) as tab:
        if tab.at("entry", "list").page["stage"] == "entry":
            tab.enter("Anna")
        assert len(tab.choose("play").at("table").page["hand"]) == 10
        tab.choose("exit", "quit").at("list").choose("quit").at("closed")


def relays_for_a_tab(processes, program):
    """It serves a file, and passes on a message that is far longer than a request may be."""
    relay = processes.run(
        "relay", "--bind", "127.0.0.1", "--port", 0, "--site", PAGE, installation=program
    )
    port = relay.expect("listening")["port"]
    assert fetch(f"http://127.0.0.1:{port}/", "main.js").status == 200
    request, message = b"please relay " + b"a" * 64 + b" for side %016d\n", os.urandom(50_000)
    with (
        socket.create_connection(("127.0.0.1", port), PATIENCE) as computer,
        computer.makefile("rb") as received,
        connect(f"ws://127.0.0.1:{port}/relay", proxy=None) as tab,
    ):
        computer.sendall(request % 1)
        tab.send(request % 2)
        assert tab.recv(PATIENCE) == received.readline() == b"ok\n"
        tab.send(message)
        assert received.read(len(message)) == message


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(*UV, "build", "--quiet", "--wheel", "--out-dir", folder, "--python", sys.executable, ROOT)
    (built,) = folder.glob("*.whl")
    return built


def test_the_wheel_is_pure_python_and_small(wheel):
    assert wheel.name.endswith("-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert archive.getinfo("skatnet/bots/learned/weights.npz").file_size < 5_000_000
        assert all(name.startswith("skatnet") for name in archive.namelist())
        assert {f"skatnet/ui/web/page/{name}" for name in PAGE_FILES} <= set(archive.namelist())


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.parametrize("tool", ["uv", "pipx"])
def test_each_tool_installs_the_command(wheel, tmp_path, tool, source):
    if source == "git" and not (ROOT / ".git").exists():
        pytest.skip("this is not a git clone")
    what = wheel if source == "wheel" else f"git+{ROOT.as_uri()}"
    homes = {"UV_TOOL_DIR": tmp_path / "tools", "PIPX_HOME": tmp_path / "tools"}
    places = homes | dict.fromkeys(
        ("UV_TOOL_BIN_DIR", "PIPX_BIN_DIR", "PIPX_MAN_DIR"), tmp_path / "bin"
    )
    install = (
        (*UV, "tool", "install") if tool == "uv" else (sys.executable, "-m", "pipx", "install")
    )
    run(*install, "--python", sys.executable, what, cwd=tmp_path, **places)
    program = shutil.which("skatnet", path=tmp_path / "bin")
    assert "Befehle" in run(program, "--lang", "de", "--data-dir", tmp_path, cwd=tmp_path)
    if (tool, source) == ("uv", "wheel"):
        plays_in_german(program, tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="this would edit the real registry")
def test_install_py_needs_only_python(tmp_path):
    places = {"HOME": tmp_path, "XDG_DATA_HOME": tmp_path / "share", "PATH": os.defpath}
    places["UV_TOOL_BIN_DIR"] = tmp_path / "bin"
    python = getattr(sys, "_base_executable", sys.executable)
    run(python, ROOT / "install.py", SHELL="bash", **places)
    plays_in_german(tmp_path / "bin" / "skatnet", tmp_path)
    run(python, ROOT / "install.py", "--uninstall", **places)
    assert not list((tmp_path / "bin").iterdir())


def test_the_lowest_versions_play_a_match(tmp_path, network):
    """With a bot, a proxy, the list at home, both screens and a relay: each library is used."""
    run(*UV, "venv", "--quiet", "--python", sys.executable, tmp_path / "env")
    python = tmp_path / "env" / "bin" / "python"
    run(
        *UV,
        "pip",
        "install",
        "--python",
        python,
        "--resolution=lowest-direct",
        "--only-binary=:all:",
        "--no-binary=skatnet",
        ROOT,
    )
    oldest = [python, "-P", "-m", "skatnet"]
    imports_a_workbook(oldest, tmp_path)
    with network.home(), Terminals(tmp_path) as processes, Socks("anna.onion", 32120) as proxy:
        anna = processes.run("host", "--bots", 1, "--seats", 3, name="Anna", installation=oldest)
        anna.expect("listening")
        menu = processes.menu("Clara", program=oldest)
        menu.expect("What is your name")
        menu.press("Clara" + ENTER).expect("Join a table")
        menu.press("3").expect("Table of Anna")
        flags = ("--proxy", proxy.url)
        lost = processes.run("join", "nobody.onion", *flags, name="Doris", installation=oldest)
        assert (lost.status(), lost.expect("error")["code"]) == (1, "not_found_by_proxy")
        bruno = processes.run("join", "anna.onion", *flags, name="Bruno", installation=oldest)
        bruno.expect("lobby")
        anna.send(command="start")
        processes.play([anna, bruno])
        assert anna.expect("match_end")["head"] == bruno.expect("match_end")["head"]
        web = processes.run("web", "--no-browser", ui=None, installation=oldest)
        serves_the_page_and_deals(address_of(web))
        relays_for_a_tab(processes, oldest)


@pytest.mark.parametrize("python", ["3.11", "3.14"])
@pytest.mark.parametrize("platform", wheels.PLATFORMS)
def test_pip_would_pick_only_wheels(platform, python, tmp_path):
    pinned = wheels.versions(platform, python)
    if platform == "x86_64-apple-darwin":  # see the next test
        pinned = [each for each in pinned if not each.startswith("zeroconf==")]
    wheels.download(pinned, platform, python, tmp_path)
    assert len(list(tmp_path.glob("*.whl"))) == len(pinned) > 10


def test_zeroconf_installs_from_source_without_a_compiler(tmp_path, monkeypatch):
    """As on an Intel Mac, for which it has no wheel."""
    monkeypatch.setenv("CC", "false")
    source = ("--no-cache", "--no-binary", "zeroconf", "zeroconf")
    run(*UV, "pip", "install", "--quiet", "--python", sys.executable, "--target", tmp_path, *source)
    assert (tmp_path / "zeroconf" / "_cache.py").exists() and not list(tmp_path.rglob("*.so"))


@pytest.fixture(scope="module")
def one_file(tmp_path_factory):
    run(sys.executable, ROOT / "run.py", "exe")
    return shutil.copy(shutil.which("skatnet", path=ROOT / "dist"), tmp_path_factory.mktemp("file"))


def test_the_one_file_needs_no_python(one_file, tmp_path):
    assert os.path.getsize(one_file) < 60_000_000
    plays_in_german(one_file, tmp_path)
    imports_a_workbook([one_file], tmp_path)


@pytest.mark.skipif(bool(NO_PTY), reason=NO_PTY)
def test_the_one_file_leads_from_its_menu_to_the_browser(one_file, tmp_path):
    browser = StandIn(tmp_path)
    with Terminals(tmp_path) as terminals:
        menu = terminals.menu("Anna", program=[one_file], BROWSER=str(browser.program))
        menu.expect("What is your name")
        menu.press("Anna" + ENTER).expect("In the browser")
        menu.press(DOWN * 8 + ENTER).expect("Its page is at this address")
        serves_the_page_and_deals(browser.address)
        assert menu.status() == 0


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_the_workflow_is_well_formed():
    run("actionlint", *(ROOT / ".github" / "workflows").glob("*.yml"))
