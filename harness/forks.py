"""skatnet processes that start at once, as forks of an interpreter that has imported it already.

Importing takes half a second, which is more than most tests ask of a process afterwards. For each
request the warm interpreter forks a keeper. The keeper forks the process itself, and reports its
id and later its exit status, since only a parent can learn that.

Forks share their environment and the seed of `hash`. So terminals, machines in namespaces and
benchmarks still start a new interpreter, and so does every system but Linux.
"""

import gc
import json
import os
import runpy
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from threading import Lock

_IMPORTED_AHEAD = (
    *("skatnet.cli.environment", "skatnet.cli.parser", "skatnet.ui.json_lines"),
    *("skatnet.cli.commands.table", "skatnet.app.hosting", "skatnet.app.joining"),
    *("skatnet.bots.auction", "skatnet.bots.card_play", "ifaddr"),
)
_MAX_MESSAGE = 1 << 16


def _channel():
    return socket.socketpair(type=socket.SOCK_SEQPACKET)


def _surroundings():
    """What a new interpreter would inherit from this thread, and a fork would not."""
    environment = {key: value for key, value in os.environ.items() if key != "PYTEST_CURRENT_TEST"}
    return environment, os.getcwd(), os.readlink("/proc/thread-self/ns/net")


class Fork:
    """As much of `subprocess.Popen` as the tests use. All three streams are pipes."""

    def __init__(self, interpreter, server, arguments):
        self._keeper, far_end = _channel()
        (its_in, our_in), (our_out, its_out), (our_err, its_err) = os.pipe(), os.pipe(), os.pipe()
        handed = [its_in, its_out, its_err, far_end.detach()]
        socket.send_fds(server, [json.dumps(arguments).encode()], handed)
        for each in handed:
            os.close(each)
        self.stdin = open(our_in, "wb")  # noqa: SIM115
        self.stdout, self.stderr = open(our_out, "rb"), open(our_err, "rb")  # noqa: SIM115
        self.returncode = None
        answer = self._keeper.recv(_MAX_MESSAGE)
        assert answer, interpreter.stderr.read().decode(errors="replace")
        self.pid = int(answer)

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def wait(self, timeout=None):
        if self.returncode is None:
            self._keeper.settimeout(timeout)
            self.returncode = int(self._keeper.recv(_MAX_MESSAGE))
            self._keeper.close()
        return self.returncode


class Forks:
    """A context that holds the warm interpreter, from the first fork on."""

    def __enter__(self):
        self._surroundings = _surroundings() if sys.platform == "linux" else None
        self._interpreter, self._starting = None, Lock()
        return self

    def __exit__(self, *_exception):
        if self._interpreter:
            with self._interpreter:
                self._server.close()

    def can_start(self):
        return sys.platform == "linux" and _surroundings() == self._surroundings

    def start(self, arguments):
        with self._starting:
            if self._interpreter is None:
                self._server, far_end = _channel()
                with far_end:
                    self._interpreter = subprocess.Popen(
                        [sys.executable, "-m", __name__, str(far_end.fileno())],
                        # Pipes, so that Python sets its streams up as they will be in each fork.
                        stdin=subprocess.PIPE,
                        stdout=subprocess.PIPE,
                        stderr=subprocess.PIPE,
                        pass_fds=[far_end.fileno()],
                    )
        return Fork(self._interpreter, self._server, arguments)


def _keep(pid, test):
    """The process is reaped only once the test has let go, so no signal can hit a reused id."""
    with suppress(ConnectionError):
        test.send(b"%d" % pid)
        end = os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
        test.send(b"%d" % (end.si_status if end.si_code == os.CLD_EXITED else -end.si_status))
        test.recv(1)
    os.waitpid(pid, 0)


def _serve(requests):
    """Returns only in a fork, with its arguments."""
    while True:
        message, handed, _flags, _address = socket.recv_fds(requests, _MAX_MESSAGE, 4)
        if not message:
            sys.exit()
        if os.fork() == 0:
            break
        for each in handed:
            os.close(each)
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
    requests.close()
    *streams, to_test = handed
    if pid := os.fork():
        for each in streams:
            os.close(each)
        _keep(pid, socket.socket(fileno=to_test))
        os._exit(0)
    for number, each in enumerate(streams):
        os.dup2(each, number)
    for each in handed:
        os.close(each)
    return json.loads(message)


if __name__ == "__main__":
    for name in _IMPORTED_AHEAD:
        import_module(name)
    import_module("skatnet.base.decoding").decode_text(b"{}")  # loads its detector
    gc.freeze()  # or each fork's first collection would copy all of its memory
    sys.argv[1:] = _serve(socket.socket(fileno=int(sys.argv[1])))
    runpy.run_module("skatnet", run_name="__main__", alter_sys=True)
