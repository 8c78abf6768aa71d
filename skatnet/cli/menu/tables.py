"""The menu's ways to a table."""

import time
from datetime import datetime
from functools import partial

from ...app.lessons import LESSONS
from ...base.errors import Remark
from ...language.i18n import N_, _
from ...store.friends import Friends
from ...store.journal import Header
from ...store.preferences import preferences
from ...store.sitting import unfinished_matches
from ...ui.full import pages
from ...ui.full.pages import Item
from ...wire.statements import Root
from ..environment import default_name
from ..flags import BOT_LEVELS
from .errands import Action, Errands

_WITHOUT_COMMANDS = {
    "seat_kept": N_("Your seat is kept. To come back, choose “Go on”."),
    "leave_unheard": N_("Nobody could be told that you left. To tell them, choose “Go on”."),
    "host_gone": N_("The host is gone. For another match, one of you must host."),
    "table_closed": N_("The host has closed the table. For another match, one of you must host."),
    "not_at_home": N_(
        "That table is not on this network. To look further, turn the internet on in the settings."
    ),
    "no_transit": N_(
        "The relay {place} cannot be reached. Check your internet connection. There is a test for "
        "it in the settings."
    ),
    "course_paused": N_("The course remembers how far you have got."),
    "course_done": N_("That was the last lesson. Now go back, and play against bots."),
    "wrong_password": N_("The password is wrong or missing. Ask the host."),
}
"""By code: what the command line says, for someone who has typed no command."""


def bot_level(errands: Errands) -> str:
    level = preferences(errands.folder).read().get("bots", "")
    return level if level in BOT_LEVELS else BOT_LEVELS[-1]


def play(errands: Errands, *flags: str) -> None:
    _visit(errands, "play", f"--bot-level={bot_level(errands)}", *flags)


def host(errands: Errands, *flags: str) -> None:
    line = ("host", f"--bot-level={bot_level(errands)}", f"--password={errands.password}", *flags)
    if _visit(errands, *line)[0] in ("port_in_use", "port_reserved"):
        errands.take_messages()
        _visit(errands, *line, "--port=0")  # the list and the words lead to any port


def join(errands: Errands, target: str = "", *flags: str) -> None:
    password: list[str] = []
    while True:
        code, target = _visit(errands, "join", *password, *flags, "--", target)
        errands.line = target * code.startswith("word")
        if code != "wrong_password":
            return
        typed = pages.ask(_("Join a table"), [*errands.take_messages(), _("The table's password:")])
        if not typed:
            return
        password = [f"--password={typed}"]


def lessons(errands: Errands) -> list[Item[Action]]:
    from ...app.practice import lessons_done, next_lesson

    done, following = lessons_done(errands.folder), next_lesson(errands.folder)
    return [
        Item(
            str(n),
            _(each.title),
            partial(_learn, errands, n),
            _("done") if n in done else _("go on here") * (n == following),
        )
        for n, each in enumerate(LESSONS, 1)
    ]


def _learn(errands: Errands, number: int) -> None:
    from ..commands.learn import visit_course

    visit = visit_course(errands.parsed("learn", str(number)))
    if visit.is_told_to_end:
        raise EOFError
    errands.messages += map(_in_the_menu, visit.closed.remarks)


def unfinished(errands: Errands) -> list[Item[Action]]:
    matches = unfinished_matches(errands.folder, default_name(errands.folder))
    return [
        Item(
            "0" * (not number),
            _("Go on"),
            partial(_go_on, errands, header),
            _describe(header, root),
        )
        for number, (header, root) in enumerate(matches)
    ]


def _describe(header: Header, root: Root) -> str:
    others = ", ".join(player.name for player in root.roster if player.name != header.name)
    date = datetime.fromtimestamp(root.started).strftime(_("%Y-%m-%d %H:%M"))
    return _("with {players}, from {date}").format(players=others, date=date)


def _go_on(errands: Errands, header: Header) -> None:
    """By the way that the match was begun."""
    if header.role == "play":
        play(errands, "--resume")
    elif header.role == "host":
        bind, port, relay = header.address.split()
        flags = [f"--bind={bind}"] * (bind != "*") + [f"--relay={relay}"] * (relay != "None")
        host(errands, "--resume", f"--port={port}", *flags)
    elif header.address.startswith("words "):
        key = Friends(errands.folder, header.name, int(time.time())).host_at(header.address)
        join(errands, f"table:{key.hex()}" if key else "", "--resume")
    else:
        join(errands, header.address, "--resume")


def _visit(errands: Errands, *arguments: str) -> tuple[str, str]:
    """Returns the code of the failure, if any, and the table that was meant."""
    from ..commands.table import visit_table

    visit = visit_table(errands.parsed(*arguments))
    if visit.is_told_to_end:
        raise EOFError
    remarks = visit.closed.remarks
    errands.messages += map(_in_the_menu, remarks)
    return remarks[0].code.word if visit.closed.failed and remarks else "", visit.target


def _in_the_menu(remark: Remark) -> str:
    text = _WITHOUT_COMMANDS.get(remark.code.word)
    return _(text).format(**remark.details) if text else remark.text
