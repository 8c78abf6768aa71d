"""What goes wrong on Windows. `python run.py windows` runs these under Wine, where they bite."""

import errno
import os
import socket
import struct
import subprocess
import sys
import threading
from pathlib import Path
from shutil import copy
from types import SimpleNamespace

import ifaddr
import pytest

from harness.routes import start_relay
from skatnet.base.errors import Failure
from skatnet.net.link import ports
from skatnet.net.link.dial import trouble_of
from skatnet.net.link.trouble import Trouble
from skatnet.net.routes import interfaces
from skatnet.net.tasks import new_loop
from skatnet.store.files import delete, move_private, write_private

TRANSCRIPT = Path(__file__).parent / "fixtures" / "transcript-1.skat"


def reset_at_once(port):
    linger = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
    for _time in range(60):
        with socket.socket() as caller:
            caller.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
            caller.connect(("127.0.0.1", port))


def test_reset_connections_close_neither_a_hosts_port_nor_a_relays(processes):
    relay, port = start_relay(processes)
    reset_at_once(port)
    anna = processes.host("--relay", f"127.0.0.1:{port}")
    reset_at_once(anna.expect("listening")["port"])
    processes.join(anna, name="Bruno").expect("lobby")
    assert relay.errors == anna.errors == []


def test_a_bot_moves_while_the_input_is_an_open_pipe(processes):
    anna = processes.run("play", name="Anna")
    processes.play([anna], until=lambda: {each["player"] for each in anna.all("move")} - {"Anna"})


@pytest.mark.skipif(sys.platform != "win32", reason="other systems send SIGHUP")
@pytest.mark.parametrize(("event", "said"), [(2, b"finished"), (1, b"")])
def test_a_closed_window_lets_the_table_finish_and_ctrl_break_does_not(event, said):
    """CtrlRoutine is what the console runs in a process for each of its events."""
    script = f"""
import ctypes, os
from skatnet.base.closed_window import on_closed_window
with on_closed_window(lambda: os.write(1, b"finished")):
    ctypes.windll.kernelbase.CtrlRoutine({event})
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).stdout == said


def test_a_connections_error_is_not_printed_but_a_bug_is(caplog):
    loop = new_loop()
    for error in (ConnectionResetError(), KeyError("bug")):
        loop.call_exception_handler({"message": repr(error), "exception": error})
    loop.close()
    assert [record.message for record in caplog.records] == ["KeyError('bug')"]


@pytest.mark.parametrize("action", ["write", "move", "delete"])
def test_a_file_that_a_scanner_holds_open_for_a_moment(tmp_path, action):
    path, other = tmp_path / "file", tmp_path / "other"
    path.write_bytes(b"old")
    closing = threading.Timer(0.3, path.open("rb").close)
    closing.start()
    if action == "write":
        write_private(path, b"new")
    else:
        move_private(path, other) if action == "move" else delete(path)
    closing.join()
    left = {each.name: each.read_bytes() for each in tmp_path.iterdir()}
    assert left == {"write": {"file": b"new"}, "move": {"other": b"old"}, "delete": {}}[action]


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere the shell does this")
def test_wildcards_are_expanded(processes, tmp_path):
    copy(TRANSCRIPT, tmp_path / "match [1].skat")
    command = processes.run("import", tmp_path / "match [1]*", tmp_path / "*.none", ui=None)
    assert command.status() == 1
    assert command.lines[0].endswith("match [1].skat: verified and added.")
    assert "*.none" in command.errors[-1]  # after any lines of progress


@pytest.mark.parametrize("command", [("score",), ("verify",), ("identity", "--restore")])
def test_a_folder_is_called_a_folder(processes, tmp_path, command):
    process = processes.run(*command, tmp_path, ui=None)
    assert process.status() == 1
    assert "is a folder" in " ".join(process.lines + process.errors)


@pytest.mark.parametrize(
    ("number", "trouble"),
    [
        (1231, Trouble.UNREACHABLE),
        (1232, Trouble.UNREACHABLE),
        (121, Trouble.NO_ANSWER),
        (1225, Trouble.REFUSED),
    ],
)
def test_windows_numbers_for_a_failed_call(number, trouble):
    error = OSError(errno.EINVAL, "")
    error.winerror = number
    assert trouble_of(error) is trouble


@pytest.mark.parametrize(("port", "code"), [(80, "port_forbidden"), (50000, "port_reserved")])
def test_a_port_that_windows_has_reserved(monkeypatch, port, code):
    def refuse(*_arguments, **_options):
        raise OSError(10013, "")

    monkeypatch.setattr(socket, "create_server", refuse)
    with pytest.raises(Failure) as caught:
        ports.open_port("127.0.0.1", port)
    assert caught.value.code == code


VIRTUAL = [
    "Hyper-V Virtual Ethernet Adapter #2",
    "vEthernet (WSL)",
    "VirtualBox Host-Only Ethernet Adapter",
    "VMware Virtual Ethernet Adapter for VMnet8",
    "Microsoft Wi-Fi Direct Virtual Adapter",
    "bridge100",
]


@pytest.mark.parametrize(
    ("way_out", "offered"), [("10.0.9.2", ["10.0.9.2"]), ("10.0.0.2", ["10.0.0.2", "10.0.9.2"])]
)
def test_only_real_adapters_are_offered(monkeypatch, way_out, offered):
    names = {f"10.0.{number}.2": name for number, name in enumerate(VIRTUAL)}
    names |= {
        "10.0.8.2": "Realtek PCIe GbE Family Controller",
        "10.0.9.2": "Intel(R) Wi-Fi 6 AX201",
    }
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, network_prefix=24)])
        for ip, name in names.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(interfaces, "_outgoing", lambda _goal: way_out)
    monkeypatch.setattr(interfaces, "_is_in_use", lambda ip: ip != "10.0.8.2")
    assert [str(each.ip) for each in interfaces.home_interfaces()] == offered


@pytest.mark.skipif("SKATNET_WINE" in os.environ, reason="Wine lets a socket bind to any address")
def test_an_address_that_is_gone_is_not_in_use():
    assert interfaces._is_in_use("127.0.0.1") and not interfaces._is_in_use("203.0.113.77")
