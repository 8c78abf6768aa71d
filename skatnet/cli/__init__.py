"""The command line. Each command lives in its own module, imported only when it is run."""

import errno
import io
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module

from ..base.errors import Failure

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    try:
        status = _run(arguments)
        sys.stdout.flush()
    except Failure as failure:
        print(f"skatnet: {failure}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        # This keeps the interpreter's last flush quiet.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL):
            return 0  # the reader has had enough
        print(f"skatnet: {error}", file=sys.stderr)
        return 1
    return status


def _run(arguments: list[str]) -> int:
    with stopping_at_once():
        from .environment import choose_language
        from .parser import build_parser, welcome

        # The bots' matrices are small, and numpy's spare threads would spin between moves.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        _prepare_streams()
        choose_language(arguments)
        args = build_parser(arguments).parse_args(arguments)
        if args.command is None:
            print(welcome())
            return 0
        command = import_module(f".commands.{args.module}", __name__)
    status: int = command.run(args)
    return status


@contextmanager
def stopping_at_once() -> Iterator[None]:
    """For loading modules, where Python may swallow a KeyboardInterrupt and carry on."""
    previous = signal.signal(signal.SIGINT, lambda *_args: os._exit(_INTERRUPTED))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def _prepare_streams() -> None:
    """UTF-8 for pipes; a terminal keeps its own encoding, and shows ? for what it lacks."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
