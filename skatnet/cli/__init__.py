"""The command line. Each command lives in its own module, imported only when it is run."""

import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from importlib import import_module

from ..base.ctrl_c import once_per_press
from ..base.errors import Failure
from .streams import Outlet

_INTERRUPTED = 130
_NEED_A_READER = ("advise", "export", "learn", "menu", "relay", "replay", "score", "sheet", "table")
"""These stop when their output breaks. The others finish their work and keep their status."""


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, once_per_press(signal.default_int_handler))
    out, err = Outlet(sys.stdout), Outlet(sys.stderr)
    with redirect_stdout(out), redirect_stderr(err):
        try:
            status = _status(arguments, out)
        except KeyboardInterrupt:
            return _INTERRUPTED
        if out.fault:
            print(f"skatnet: {_in_words(out.fault, of_output=True)}", file=sys.stderr)
    return status or int(bool(out.fault or err.fault))


def _status(arguments: list[str], out: Outlet) -> int:
    try:
        return _run(arguments, out)
    except SystemExit as end:
        if end.code:
            raise
        return 0  # the text of --help or --version may yet fail to be written
    except Failure as failure:
        print(f"skatnet: {failure}", file=sys.stderr)
        return 1
    except OSError as error:
        if error is out.error:
            return 0
        print(f"skatnet: {_in_words(error, of_output=False)}", file=sys.stderr)
        return 1
    finally:
        out.stops_command = False
        out.flush()


def _in_words(error: OSError, *, of_output: bool) -> str:
    from ..base.safe_text import safe
    from ..language.i18n import _
    from ..language.os_errors import cause_of

    if of_output:
        return _("Cannot write the output: {cause}.").format(cause=cause_of(error))
    return (f"{safe(str(error.filename))}: " if error.filename else "") + str(cause_of(error))


def _run(arguments: list[str], out: Outlet) -> int:
    with stopping_at_once():
        from ..app.arguments import BadRequest
        from .environment import choose_language, has_full_screen
        from .flags import settle_ui
        from .parser import build_parser, welcome
        from .preference_check import report_slips

        # The bots' matrices are small, and numpy's spare threads would spin between moves.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        choose_language(arguments)
        parser = build_parser(arguments)
        args = parser.parse_args(arguments)
        settle_ui(getattr(args, "parser", parser), args)
        if args.command is None and args.ui in (None, "full") and not has_full_screen():
            print(welcome())
            return 0
        command = import_module(f".commands.{args.module}", __name__)
        report_slips(args)
    out.stops_command = args.module in _NEED_A_READER
    try:
        status: int = command.run(args)
    except BadRequest as failure:
        args.parser.error(str(failure))
    return status


@contextmanager
def stopping_at_once() -> Iterator[None]:
    """For loading modules, where Python may swallow a KeyboardInterrupt and carry on."""
    previous = signal.signal(signal.SIGINT, lambda *_args: os._exit(_INTERRUPTED))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
