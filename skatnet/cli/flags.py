"""Flags that several commands share."""

import argparse
from typing import Any

from ..app.profile import BOT_LEVELS
from ..language.i18n import LANGUAGES, _
from . import values

Parser = argparse.ArgumentParser


def add_common(parser: Parser) -> None:
    # Allowed before and after the command, so neither place may overwrite the other's value.
    unset = argparse.SUPPRESS
    parser.add_argument(
        "--lang",
        choices=LANGUAGES,
        default=unset,
        help=_("the language (default: the last one chosen at a table, else the system's)"),
    )
    parser.add_argument(
        "--suits", choices=("french", "german"), default=unset, help=_("French or German suits")
    )
    parser.add_argument(
        "--data-dir",
        metavar=_("DIR"),
        default=unset,
        help=_("where identities and matches are kept"),
    )


def add_json(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print one JSON object a line"))


def add_name(parser: Parser) -> None:
    parser.add_argument(
        "--name",
        type=values.name,
        help=_("your name (default: the last one used, else the login name)"),
    )


def add_circle(parser: Parser, text: str) -> None:
    parser.add_argument("--circle", metavar="NAME", help=text)


def add_ui(parser: Parser, *, has_json: bool = True) -> None:
    text = _("full screen, plain lines, or the browser")
    if has_json:
        text = _("full screen, plain lines, the browser, or JSON lines for programs")
    parser.add_argument(
        "--ui",
        choices=("full", "plain", "web", "json") if has_json else ("full", "plain", "web"),
        default=argparse.SUPPRESS,  # it may have come before the command
        help=text,
    )
    add_no_browser(parser)


def add_no_browser(parser: Parser) -> None:
    parser.add_argument(
        "--no-browser",
        action="store_true",
        default=argparse.SUPPRESS,
        help=_("for the browser: open none, and only print the address"),
    )


def settle_ui(parser: Parser, args: argparse.Namespace) -> None:
    """`--no-browser` means `--ui web`."""
    if args.no_browser:
        if args.ui not in (None, "web"):
            parser.error(_("--no-browser does not go with --ui {ui}").format(ui=args.ui))
        args.ui = "web"


def add_seat(parser: Parser) -> None:
    add_name(parser)
    add_ui(parser)
    parser.add_argument(
        "--auto", action="store_true", help=_("a bot plays this seat for one match")
    )
    resuming = parser.add_mutually_exclusive_group()
    resuming.add_argument("--new", action="store_true", help=_("do not resume an unfinished match"))
    resuming.add_argument(
        "--resume",
        action="store_true",
        help=_("resume an unfinished match, even an old or declined one"),
    )


def add_level(parser: Parser) -> None:
    parser.add_argument(
        "--bot-level",
        choices=BOT_LEVELS,
        default="strong",
        help=_("how well the bots play (default strong)"),
    )


def add_match(parser: Parser, *, has_guests: bool) -> None:
    from ..app.settings import SETTINGS

    add_level(parser)
    for key, setting in SETTINGS.items():
        if has_guests or not setting.needs_guests:
            group = parser.add_mutually_exclusive_group()
            for flag, declared in setting.flags.items():
                texts = {k: _(declared[k]) for k in ("help", "metavar") if k in declared}
                options: dict[str, Any] = declared | texts
                if "const" in options:
                    options["action"] = "store_const"
                elif "choices" not in options:
                    options["type"] = values.checked_by(setting.parse)
                group.add_argument(flag, dest=key, default=argparse.SUPPRESS, **options)
    group = parser.add_mutually_exclusive_group()
    for flag, const, text in (
        ("--pub", "on", _("the usual house rules: Kontra, Ramsch and Bock; unranked")),
        ("--no-house-rules", "off", _("turn off the house rules of your last table")),
    ):
        group.add_argument(flag, dest="pub", action="store_const", const=const, help=text)


def add_transit(parser: Parser, text: str = "") -> None:
    parser.add_argument(
        "--transit",
        type=values.transit,
        action="append",
        default=[],
        metavar="HOST:PORT",
        help=text or _("use this transit relay in place of the public one; up to four"),
    )


def add_site(parser: Parser, *, may_forget: bool = False) -> None:
    group = parser.add_mutually_exclusive_group()
    text = _("the site for tablets; its relay is the first --transit, or else on its own machine")
    group.add_argument("--site", metavar="URL", help=text)
    if may_forget:
        group.add_argument("--no-site", action="store_true", help=_("forget the site for tablets"))


def add_ways_out(parser: Parser) -> None:
    parser.add_argument(
        "--internet", action="store_true", help=_("agree to the public relay, for this run")
    )
    add_transit(parser)
    parser.add_argument(
        "--proxy",
        type=values.proxy,
        metavar="URL",
        help=_("connect through socks5://HOST:PORT; implies --no-direct"),
    )


def add_links(parser: Parser) -> None:
    add_ways_out(parser)
    parser.add_argument(
        "--no-direct",
        action="store_true",
        help=_("no links between guests and none past a relay, so addresses stay private"),
    )
    parser.add_argument(
        "--no-sync", action="store_true", help=_("neither offer nor take past matches")
    )
    parser.add_argument("--password", metavar="TEXT", help=_("keeps strangers out"))


def add_port(parser: Parser, default: int) -> None:
    parser.add_argument(
        "--port",
        type=values.port,
        default=default,
        metavar="N",
        help=_("default {port}; 0 takes a free one").format(port=default),
    )
    parser.add_argument("--bind", metavar=_("ADDRESS"), help=_("listen on this address alone"))


def add_stake(parser: Parser, text: str) -> None:
    parser.add_argument("--stake", type=values.stake, metavar=_("CENTS"), help=text)


def add_period(parser: Parser) -> None:
    for flag, text in (
        ("--since", _("the first day, month or year")),
        ("--until", _("the last day, month or year")),
    ):
        parser.add_argument(flag, type=values.span, metavar=_("DATE"), help=text)


def add_selection(parser: Parser) -> None:
    add_period(parser)
    add_circle(parser, _("that circle's list, by its terms (default: your own list)"))
    parser.add_argument("--players", metavar="A,B,C", help=_("only matches between these players"))
    parser.add_argument("--bots", action="store_true", help=_("count matches with bots too"))
    add_json(parser)
