"""The menu's ways to a table."""

import time
from datetime import datetime
from functools import partial

from ...app.lessons import LESSONS
from ...language.i18n import _
from ...store.friends import Friends
from ...store.journal import HAS_PASSWORD
from ...store.preferences import preferences
from ...store.sitting import Interrupted, interrupted_matches
from ...ui.full import pages
from ...ui.full.pages import Item
from ..flags import BOT_LEVELS
from .errands import Action, Errands

_CANNOT_RESUME = ("damaged_journal", "newer_journal", "missing_identity")


def bot_level(errands: Errands) -> str:
    level = preferences(errands.folder).read().get("bots", "")
    return level if level in BOT_LEVELS else BOT_LEVELS[-1]


def play(errands: Errands, *flags: str) -> None:
    _visit(errands, "play", f"--bot-level={bot_level(errands)}", *flags)


def open_table(errands: Errands) -> None:
    """A recent match of this host's would be taken up unasked, with no way to a new one."""
    matches = interrupted_matches(errands.folder)
    recent = next((m for m in matches if m.is_recent and m.header.role == "host"), None)
    if recent is None:
        _host(errands)
        return
    ways: list[Item[Action]] = [
        Item("1", _("Go on"), partial(_go_on, errands, recent), _describe(recent)),
        Item("2", _("A new match"), partial(_host, errands, "--new"), _("the other is set aside")),
    ]
    if way := pages.choose(_("Host a table"), ways, [_("You have an unfinished match.")]):
        way()


def _host(errands: Errands, *flags: str) -> None:
    line = ("host", f"--bot-level={bot_level(errands)}", f"--password={errands.password}", *flags)
    if _visit(errands, *line)[0] in ("port_in_use", "port_reserved"):
        errands.take_messages()
        _visit(errands, *line, "--port=0")  # the list and the words lead to any port


def join(errands: Errands, target: str = "", *flags: str) -> None:
    password: list[str] = []
    while True:
        code, target = _visit(errands, "join", *flags, *password, "--", target)
        errands.line = target * code.startswith("word")
        if code != "wrong_password":
            return
        if not (typed := _ask_password(errands, _("Join a table"))):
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
    errands.messages += map(str, visit.closed.remarks)


def unfinished(errands: Errands, *, all_of_them: bool = False) -> list[Item[Action]]:
    matches = interrupted_matches(errands.folder)
    if not all_of_them:
        newest = {each.header.role: each for each in reversed(matches)}.values()
        matches = [each for each in matches if each in newest and not each.is_declined]
    return [
        Item("0" * (not n), _("Go on"), partial(_go_on, errands, each), _describe(each))
        for n, each in enumerate(matches)
    ]


def _describe(match: Interrupted) -> str:
    others = ", ".join(each.name for each in match.root.roster if each.name != match.header.name)
    date = datetime.fromtimestamp(match.root.started).strftime(_("%Y-%m-%d %H:%M"))
    return _("with {players}, from {date}").format(players=others, date=date)


def _go_on(errands: Errands, match: Interrupted) -> None:
    """By the way that the match was begun."""
    header, which = match.header, ("--resume", f"--match={match.id.hex()}")
    flags = [*which, *(flag for flag in header.flags if flag != HAS_PASSWORD)]
    if HAS_PASSWORD in header.flags:
        if (password := _ask_password(errands, _("Go on"))) is None:
            return
        flags.append(f"--password={password}")
    if header.role == "play":
        play(errands, *which)
    elif header.role == "host":
        bind, port, relay = header.address.split()
        flags += [f"--bind={bind}"] * (bind != "*") + [f"--relay={relay}"] * (relay != "None")
        _host(errands, f"--port={port}", *flags)
    elif header.address.startswith("words "):
        key = Friends(errands.folder, header.name, int(time.time())).host_at(header.address)
        first = next(each.key for each in match.root.roster if each.name != header.name)
        join(errands, f"table:{(key or first).hex()}", *flags)
    else:
        join(errands, header.address, *flags)


def _ask_password(errands: Errands, title: str) -> str | None:
    return pages.ask(title, [*errands.take_messages(), _("The table's password:")])


def _visit(errands: Errands, *arguments: str) -> tuple[str, str]:
    """Returns the code of the failure, if any, and the table that was meant."""
    from ..commands.table import visit_table

    visit = visit_table(errands.parsed(*arguments))
    if visit.is_told_to_end:
        raise EOFError
    remarks = visit.closed.remarks
    errands.messages += map(str, remarks)
    code = remarks[0].code.word if visit.closed.failed and remarks else ""
    if code in _CANNOT_RESUME and errands.agrees(_("Set that match aside, and begin a new one?")):
        command, *rest = (each for each in arguments if each != "--resume")
        return _visit(errands, command, "--new", *rest)
    return code, visit.target
