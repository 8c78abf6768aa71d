"""Standard input is read only a little faster than it is answered."""

import json
import os
import select
import signal
import sys
from subprocess import PIPE
from threading import Thread

import pytest

from harness.processes import PATIENCE, python
from skatnet.ui.line_io import READ_AHEAD

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and select on pipes")

FLOODS = {
    "valid": (
        "json",
        b'{"command": "settings", "cycles": 2}\n{"command": "settings", "cycles": 1}',
    ),
    "refused": ("json", b'{"move": "18"}'),
    "junk": ("json", b"x"),
    # Long lines alone have so few answers that the pipe would hold them all.
    "long": ("json", b"x\n" * 30 + b'{"chat": "%s"}' % (b"x" * 60_000)),
    "plain refused": ("plain", b"start"),
    "plain help": ("plain", b"?"),
}


@pytest.fixture
def host(tmp_path):
    started = []

    def start(ui):
        flags = ("--bind", "127.0.0.1", "--port", "0", "--ui", ui, "--data-dir", str(tmp_path))
        started.append(
            python("-m", "skatnet", "host", *flags, stdin=PIPE, stdout=PIPE, stderr=PIPE)
        )
        started[0].stdout.readline()
        os.set_blocking(started[0].stdin.fileno(), False)
        return started[0]

    yield start
    with started[0]:
        started[0].kill()


def offer(process, data, patience):
    """Returns how many bytes were taken before the process stopped reading."""
    taken = 0
    while taken < len(data) and select.select([], [process.stdin], [], patience)[1]:
        taken += os.write(process.stdin.fileno(), data[taken : taken + 65_536])
    return taken


def flood_of(line):
    return (line + b"\n") * (3 * READ_AHEAD // len(line))


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        *(pytest.param(kind, "SIGTERM", marks=pytest.mark.slow) for kind in FLOODS),
        ("junk", "SIGINT"),
    ],
)
def test_with_nobody_reading_a_flood_is_held_back_and_a_signal_ends_it(host, kind, name):
    ui, line = FLOODS[kind]
    process = host(ui)
    assert offer(process, flood_of(line), 1) < 2 * READ_AHEAD
    process.send_signal(getattr(signal, name))
    assert (process.wait(PATIENCE), process.stderr.read()) == (0, b"")


@pytest.mark.slow
def test_a_flood_is_read_only_as_fast_as_the_table_answers(host):
    process, line, answers = host("json"), b'{"move": "18"}'.ljust(499) + b"\n", []
    reader = Thread(target=lambda: answers.extend(process.stdout), daemon=True)
    reader.start()
    for batch in range(1, 31):
        assert offer(process, line * 1000, PATIENCE) == len(line) * 1000
        assert batch * 1000 - len(answers) < READ_AHEAD / len(line)
    process.terminate()
    assert (process.wait(PATIENCE), process.stderr.read()) == (0, b"")
    reader.join()
    assert all(json.loads(answer) for answer in answers)


def test_a_program_may_write_a_batch_before_it_reads(host):
    process, batch = host("json"), (b'{"move": "18"}'.ljust(999) + b"\n") * 1500
    for _round in range(3):
        assert offer(process, batch, PATIENCE) == len(batch)
        refusals = (line for line in process.stdout if b"no_match" in line)
        assert all(next(refusals) for _request in range(1500))
