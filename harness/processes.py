"""Real skatnet processes on loopback, driven through their standard streams."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

NAMES = ("Anna", "Bruno", "Clara", "Doris")
PATIENCE = 90.0
"""Only a hang takes this long, even on a busy machine."""


def until(condition, what):
    """For what no event announces, such as a file or a packet."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.02)


def python(*arguments, installation=None, **options):
    """Start this interpreter. `installation` is a folder whose skatnet comes before any other.

    It may also be a list: a command that stands for `python -m skatnet`.
    """
    if isinstance(installation, list):
        return subprocess.Popen([*installation, *arguments[2:]], **options)
    if installation is not None:
        # The current folder comes first, unless PYTHONSAFEPATH is set.
        options |= {"cwd": installation, "env": os.environ | {"PYTHONPATH": str(installation)}}
    return subprocess.Popen([sys.executable, *arguments], **options)


def with_quick_bots(arguments):
    """The strong ones think for half a second a deal. A level among the arguments still wins."""
    command, rest = list(arguments[:1]), arguments[1:]
    if command in (["host"], ["play"]):
        command += ["--bot-level", "easy"]
    return [*command, *rest]


class Process:
    """`lines` and, with --ui json, `events` grow as it prints; `times` says when."""

    def __init__(self, processes, arguments, name, stdin, installation=None):
        self.name = name
        self.lines, self.events, self.times, self.errors = [], [], [], []
        self._processes = processes
        self._is_json = "json" in arguments
        self._answered = None
        self._by_kind = {}
        forks = processes.forks
        if forks and forks.can_start() and installation is None and stdin == subprocess.PIPE:
            self.popen = forks.start(arguments)
        else:
            self.popen = python(
                *("-m", "skatnet", *arguments),
                installation=installation,
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        self._open_streams = 2
        for stream, take in ((self.popen.stdout, self._take), (self.popen.stderr, self._complain)):
            threading.Thread(target=self._read, args=(stream, take), daemon=True).start()

    def write(self, data):
        self.popen.stdin.write(data)
        self.popen.stdin.flush()

    def type(self, line):
        self.write(line.encode() + b"\n")

    def send(self, **request):
        self.type(json.dumps(request))

    def close_input(self):
        if self.popen.stdin is not None:
            with suppress(OSError):
                self.popen.stdin.close()

    def all(self, *kinds):
        if len(kinds) == 1:  # asked at every event, so it must not grow with a long match
            return list(self._by_kind.get(kinds[0], ()))
        return [event for event in list(self.events) if event["event"] in kinds]

    def expect(self, kind, nth=1, **fields):
        """The nth event of that kind with those values, counted from the start."""

        def found():
            fitting = [event for event in self.all(kind) if fields.items() <= event.items()]
            return fitting[nth - 1 : nth]

        what = f"{kind} {fields} number {nth} from {self.name}"
        return self._processes.wait(found, what, self)[0]

    def expect_line(self, text, start=0):
        def found():
            return [line for line in self.lines[start:] if text in line]

        return self._processes.wait(found, f"{text!r} from {self.name}", self)[0]

    @property
    def turn(self):
        """The last `turn` event, unless it has been answered or its deal is over."""
        kinds = ("turn", "deal", "result", "match_end")
        latest = next((each for each in reversed(self.events) if each["event"] in kinds), None)
        is_owed = latest and latest["event"] == "turn" and latest is not self._answered
        return latest if is_owed else None

    def await_turn(self):
        return self._processes.wait(lambda: self.turn, f"a turn for {self.name}", self)

    def move(self, move):
        self._answered = self.await_turn()
        self.send(move=move)

    def refused(self, data):
        """Write a line that must be refused; returns the reason."""
        count = len(self.all("error"))
        self.write(data + b"\n")
        return self.expect("error", count + 1)["message"]

    @property
    def has_ended(self):
        return not self._open_streams

    def status(self):
        """Wait for it to exit by itself. Whatever the status, a traceback is a fault."""
        self._processes.wait(lambda: self.has_ended, f"{self.name} to exit")
        assert "Traceback" not in "".join(self.errors), self.report()
        return self.popen.wait(PATIENCE)

    def kill(self):
        self.popen.kill()
        self.popen.wait()
        self.close_input()

    def report(self):
        lines = [f"--- {self.name}", *self.lines[-15:], *self.errors[-30:]]
        return "\n".join(line[:240] for line in lines)

    def _take(self, line):
        self.lines.append(line)
        self.times.append(time.perf_counter())
        if self._is_json:
            try:
                event = json.loads(line)
                self._by_kind.setdefault(event.get("event"), []).append(event)
                self.events.append(event)
            except ValueError:
                self._processes.faults.append(f"{self.name} printed {line!r}, which is not JSON")

    def _complain(self, line):
        self.errors.append(line)

    def _read(self, stream, take):
        changed = self._processes.changed
        with stream:
            for line in stream:
                with changed:
                    take(line.decode(errors="replace").rstrip("\r\n"))
                    changed.notify_all()
        with changed:
            self._open_streams -= 1
            if self.has_ended and "Traceback" in "".join(self.errors):
                self._processes.faults.append(f"{self.name} has ended with a traceback")
            changed.notify_all()


class Processes:
    """A context in which processes are started, and at whose end all of them are reaped.

    Given `harness.forks.Forks`, it spares them their imports where it can.
    """

    def __init__(self, folder, forks=None):
        self.folder, self.forks = Path(folder), forks
        self.started, self.faults = [], []
        self.changed = threading.Condition()

    def __enter__(self):
        return self

    def __exit__(self, *_exception):
        for process in self.started:
            process.kill()

    def run(
        self, *arguments, name=None, ui="json", home=None, stdin=subprocess.PIPE, installation=None
    ):
        """Each name has its own data folder, unless `home` names one."""
        folder = self.folder / (home or name or "default")
        arguments = list(map(str, with_quick_bots(arguments)))
        arguments += ["--lang", "en", "--data-dir", str(folder)]
        if ui:
            arguments += ["--ui", ui]
        if name:
            arguments += ["--name", name]
        self.started.append(Process(self, arguments, name or arguments[0], stdin, installation))
        return self.started[-1]

    def host(self, *flags, name=NAMES[0], port=0, **options):
        return self.run("host", "--bind", "127.0.0.1", "--port", port, *flags, name=name, **options)

    def join(self, host, *flags, **options):
        return self.run("join", f"127.0.0.1:{host.expect('listening')['port']}", *flags, **options)

    def table(self, count, *host_flags, start=True, **options):
        """That many processes, seated in the order of `NAMES`."""
        players = [self.host(*host_flags, **options)]
        for name in NAMES[1:count]:
            players.append(self.join(players[0], name=name, **options))
            players[-1].expect("lobby")
        if start:
            players[0].send(command="start")
        return players

    def wait(self, condition, what, source=None):
        """The condition's first true value. Gives up at once if `source` has exited."""
        with self.changed:
            self.changed.wait_for(
                lambda: condition() or self.faults or (source and source.has_ended), PATIENCE
            )
            value = condition()
            if self.faults or not value:
                seen = [process.report() for process in self.started]
                raise AssertionError("\n".join([f"waited in vain for {what}", *self.faults, *seen]))
            return value

    def play(self, players, choose=None, until=None):
        """Answer turns with `choose(player, legal)`, by default passing until the match ends."""
        choose = choose or passing
        until = until or all_have(players, "match_end")
        while True:
            self.wait(lambda: until() or any(each.turn for each in players), "a turn or the end")
            with self.changed:
                if until():
                    return
                due = next(each for each in players if each.turn)
                due.move(choose(due, due.turn["legal"]))


def passing(_player, legal):
    return "p" if "p" in legal else legal[0]


def all_have(players, kind, count=1):
    return lambda: all(len(player.all(kind)) >= count for player in players)


def story(player):
    """The events that every peer prints alike, with the buried cards covered."""
    events = player.all("move", "result", "left")
    return [{**each, "move": "??.??"} if "." in each.get("move", "") else each for each in events]


def agreed_end(players, nth=1):
    """The `match_end` without its transcript, once all have told the same story."""
    ends = [dict(player.expect("match_end", nth)) for player in players]
    for player, end in zip(players, ends, strict=True):
        assert Path(end.pop("transcript")).is_file()
        assert story(player) == story(players[0])
        assert end == ends[0]
    return ends[0]
