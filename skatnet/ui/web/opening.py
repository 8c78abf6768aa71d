"""Opening the player's browser, without showing the token to this computer's other users."""

import html
import os
import sys
import threading
import webbrowser
from pathlib import Path


def open_browser(address: str, private_folder: Path) -> None:
    """Anyone can read a command line, so the browser is given a file that leads to the address."""
    target, path = html.escape(address), private_folder / "skatnet.html"
    path.touch(0o600)
    path.write_text(
        f'<!doctype html><meta charset="utf-8"><meta http-equiv="refresh" content="0;url={target}">'
        f'<title>skatnet</title><a href="{target}">skatnet</a>',
        encoding="utf-8",
    )
    # With some browsers this returns only when they end.
    threading.Thread(target=_open, args=[path.as_uri()], daemon=True).start()


def _open(uri: str) -> None:
    """The one file sets its own libraries' path, under which a browser may not start."""
    own = os.environ.get("LD_LIBRARY_PATH") if hasattr(sys, "frozen") else None
    if own is not None:
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    try:
        webbrowser.open(uri)
    finally:
        if own is not None:
            os.environ["LD_LIBRARY_PATH"] = own
