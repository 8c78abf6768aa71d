"""A bare `skatnet`, and so also a double-click; and any other command that is made of pages."""

import argparse
import signal
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ...app.options import Mover
from ...app.requests import Departure, MatchRequest, ReplayRequest, Request
from ...base.errors import Failure
from ...language.i18n import _, reader
from ...present.menu.menu import MakePage, Menu
from ...present.menu.start import open_menu
from ...present.page import Tone
from ...store.files import data_dir
from .. import stopping_at_once
from ..browser import Ui, browser_window, chosen_ui
from ..environment import has_full_screen, remember_reader
from ..progress import with_progress
from ..signals import same_signals


def run(args: argparse.Namespace) -> int:
    return _run_menu(args, open_menu(data_dir(args.data_dir), reader(), with_progress))


def run_pages(args: argparse.Namespace, first_page: MakePage) -> int:
    """Until that page is left. The messages of the last choice stay in the terminal.

    If one of them is a refusal, as when the first page cannot be made, the command has failed.
    """
    return _run_menu(args, Menu(data_dir(args.data_dir), reader(), first_page, with_progress))


def _run_menu(args: argparse.Namespace, menu: Menu) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # restores the terminal too
    remember_reader(args)
    with chosen_ui(args) as ui:
        if ui in (None, "full"):
            ui = "full" if has_full_screen() else "plain"
        _run_on(menu, ui)
    return 0


def _run_on(menu: Menu, ui: Ui) -> None:
    menu.is_in_browser = began_in_browser = not isinstance(ui, str)
    with suppress(EOFError):  # the input has ended, or the terminal has gone
        while not menu.has_quit:
            if menu.is_in_browser and not began_in_browser:
                with menu.reader.reading(), browser_window(menu.data_dir, opens=True) as window:
                    return _run_on(menu, window)
            _show_pages(menu, ui)
            if lines := menu.page().lines:
                _write(menu, ui, "busy", [line.text for line in lines])
            with same_signals():
                menu.work(partial(_carry_out, menu, ui))
        last = menu.page()
        _write(menu, ui, "page", [e.text for e in last.matters if e.tone is not Tone.REFUSAL])
        if refusals := [each.text for each in last.matters if each.tone is Tone.REFUSAL]:
            raise Failure(" ".join(refusals))
    return None


def _show_pages(menu: Menu, ui: Ui) -> None:
    if not isinstance(ui, str | None):
        ui.show(menu)
        return
    with stopping_at_once():
        if ui == "full":
            from ...ui.full.pages import show_pages
        elif ui == "json":
            from ...ui.json_pages import show_pages
        else:
            from ...ui.plain_pages import show_pages
    show_pages(menu)


def _write(menu: Menu, ui: Ui, event: str, lines: list[str]) -> None:
    """A page that takes no answer: a program gets all of it, and a person those lines."""
    if not isinstance(ui, str | None):
        ui.show_meanwhile(lines, menu.reader)
    elif ui == "json":
        from ...ui.json_pages import write_page

        write_page(menu.page(), event)
    elif lines:
        print(*lines, sep="\n", flush=True)


def _carry_out(menu: Menu, ui: Ui, request: Request) -> Departure:
    with stopping_at_once():
        from ...app.replaying import replays_for
        from ...app.visits import Visit
        from ...present.wording.frames import replay_lines
        from ..visiting import run_visit
        from .replay import step_through

    if isinstance(request, ReplayRequest):
        replays = replays_for(menu.stored, request)
        if ui not in ("plain", "json"):
            return step_through(menu.data_dir, replays, ui)
        lines = (line for replay in replays for line in (*replay_lines(replay), ""))
        menu.show_text(_("Past matches"), lines)
        return Departure()
    if ui == "json":
        if not isinstance(request, MatchRequest):
            raise Failure(_("The lessons need the full screen or plain lines."))
        request = replace(request, seating=replace(request.seating, mover=Mover.JSON))
    return run_visit(Visit(menu.data_dir, request), ui)
