"""Whether the full screen can be used."""

from __future__ import annotations

import os
import sys


def has_full_screen() -> bool:
    if sys.stdin is None or not (sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    if sys.platform == "win32":
        from prompt_toolkit.output import create_output
        from prompt_toolkit.output.win32 import NoConsoleScreenBufferError

        try:
            create_output().get_size()
        except NoConsoleScreenBufferError:  # as in Git Bash
            return False
    return os.environ.get("TERM") not in ("dumb", "unknown")
