"""The command line. Each command lives in its own module, imported only when it is run."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..errors import Failure


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    try:
        status = _run(arguments)
        sys.stdout.flush()
    except Failure as failure:
        print(f"skatnet: {failure}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has what he wants. This keeps the interpreter's last flush quiet.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _run(arguments: list[str]) -> int:
    # Imported here, where an early Ctrl-C is already caught.
    from .language import choose_language
    from .parser import build_parser, welcome

    # The bots' matrices are small, and numpy's spare threads would spin between moves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _prepare_streams()
    choose_language(arguments)
    args = build_parser().parse_args(arguments)
    if args.command is None:
        print(welcome())
        return 0
    status: int = import_module(f".{args.module}", __name__).run(args)
    return status


def _prepare_streams() -> None:
    """UTF-8 for pipes; a terminal keeps its own encoding, and shows ? for what it lacks."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
