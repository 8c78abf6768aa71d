"""Commands and flags. Nothing heavy is imported here: `--help` must be quick."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from typing import TypeVar

from .. import __version__
from ..errors import Failure
from ..i18n import LANGUAGES, _

T = TypeVar("T")
Parser = argparse.ArgumentParser


def welcome() -> str:
    return _(
        "skatnet: Skat in the terminal, with no server and nobody to trust.\n"
        "\n"
        "  skatnet play             play now, against two bots\n"
        "  skatnet host             open a table, and get a line to send to your friends\n"
        "  skatnet join HOST:PORT   sit down at a friend's table\n"
        "\n"
        "skatnet --help lists every command."
    )


def build_parser() -> Parser:
    parser = Parser(
        prog="skatnet",
        description=_("Skat in the terminal, with no server and nobody to trust."),
        allow_abbrev=False,
    )
    parser.add_argument(
        "--version", action="version", version=f"skatnet {__version__}", help=_("show the version")
    )
    _add_common(parser)
    parser.set_defaults(lang=None, suits=None, data_dir=None)
    commands = parser.add_subparsers(dest="command", metavar=_("COMMAND"))

    def command(name: str, module: str, text: str) -> Parser:
        sub = commands.add_parser(name, help=text, description=text, allow_abbrev=False)
        sub.set_defaults(module=module, parser=sub)
        _add_common(sub)
        return sub

    play = command("play", "table", _("play at once against two bots; no port is opened"))
    _add_seat(play)
    _add_match(play)
    play.set_defaults(password="", no_direct=True, proxy=None)

    host = command("host", "table", _("open a table, and print the line that friends paste"))
    _add_seat(host)
    _add_match(host)
    _add_links(host)
    _add_port(host, 32120)
    host.add_argument(
        "--seats", type=int, choices=(3, 4), default=4, help=_("the most players (default 4)")
    )
    host.add_argument(
        "--bots", type=int, choices=range(4), default=0, help=_("seats for computer players")
    )
    host.add_argument(
        "--grace",
        type=_grace,
        default=300_000,
        metavar=_("SECONDS"),
        help=_("how long a player may be away (default 300)"),
    )
    host.add_argument(
        "--unranked", action="store_true", help=_("do not count the match in the ranking")
    )

    host.add_argument(
        "--relay",
        type=_relay,
        metavar="HOST:PORT",
        help=_("invite through a machine that runs skatnet relay"),
    )

    join = command("join", "table", _("sit down at a table"))
    join.add_argument(
        "target", nargs="+", metavar="HOST:PORT", help=_("the address or invite that the host sent")
    )
    _add_seat(join)
    _add_links(join)

    relay = command(
        "relay", "relay", _("forward encrypted links for players who cannot be reached")
    )
    _add_port(relay, 32121)
    relay.add_argument("--ui", choices=("plain", "json"), help=_("json is for programs"))

    score = command("score", "score", _("replay ISS records and explain each score"))
    score.add_argument("files", nargs="+", metavar=_("FILE"), help=_("- is standard input"))
    _add_json(score)
    _add_stored_commands(command)
    _add_level(command("advise", "advise", _("answer unfinished ISS records with the bot's move")))
    return parser


def _add_stored_commands(command: Callable[[str, str, str], Parser]) -> None:
    a_match = _("a transcript file, or the beginning of a match's ID from skatnet history")
    verify = command("verify", "verify", _("check a transcript: every signature, proof and score"))
    verify.add_argument("file", metavar=_("FILE"), help=a_match)
    _add_json(verify)
    _add_json(command("history", "history", _("list the stored matches")))
    _add_json(command("ranking", "ranking", _("rate the players of the stored matches")))

    adding = command("import", "importing", _("verify friends' transcripts and add them"))
    adding.add_argument(
        "files", nargs="+", metavar=_("FILE"), help=_("transcripts, or folders of them")
    )

    replay = command("replay", "replay", _("step through deals with all hands open"))
    replay.add_argument(
        "source",
        nargs="?",
        default="last",
        metavar=_("MATCH"),
        help=_("a transcript, a match's ID or a file of ISS records (default: the last match)"),
    )
    replay.add_argument("--deal", type=_count, metavar="N", help=_("only the Nth deal"))
    replay.add_argument(
        "--coach",
        action="store_true",
        help=_("in plain, review every deal with open cards, as --deal does"),
    )
    replay.add_argument("--ui", choices=("full", "plain"), help=_("plain prints every step"))

    export = command("export", "export", _("write matches as ISS records or as a score sheet"))
    export.add_argument(
        "matches",
        nargs="*",
        metavar=_("MATCH"),
        help=_("transcripts or IDs (default: all stored matches)"),
    )
    export.add_argument("--csv", action="store_true", help=_("the score sheet, for a spreadsheet"))
    export.add_argument("-o", "--output", metavar=_("FILE"), help=_("a new file to write"))

    identity = command("identity", "identity", _("find, back up or move your identity"))
    identity.add_argument("--name", type=_name, help=_("which one (default: the last one used)"))
    moving = identity.add_mutually_exclusive_group()
    moving.add_argument("--backup", metavar=_("FILE"), help=_("copy the secret key to a new file"))
    moving.add_argument("--restore", metavar=_("FILE"), help=_("play with the key in a backup"))
    _add_json(identity)


def _add_common(parser: Parser) -> None:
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


def _add_json(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print one JSON object a line"))


def _add_seat(parser: Parser) -> None:
    parser.add_argument(
        "--name", type=_name, help=_("your name (default: the last one used, else the login name)")
    )
    parser.add_argument(
        "--ui",
        choices=("full", "plain", "json"),
        help=_("full screen, plain lines, or JSON lines for programs"),
    )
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


def _add_level(parser: Parser) -> None:
    parser.add_argument(
        "--bot-level",
        choices=("easy", "club", "strong"),
        default="strong",
        help=_("how well the bots play (default strong)"),
    )


def _add_match(parser: Parser) -> None:
    _add_level(parser)
    length = parser.add_mutually_exclusive_group()
    length.add_argument(
        "--cycles",
        type=int,
        choices=range(1, 5),
        default=None,
        help=_("how often everyone deals (default 1)"),
    )
    length.add_argument(
        "--series", action="store_true", help=_("a club series of 36 or 48 deals; unranked")
    )
    parser.add_argument(
        "--scoring",
        choices=("classic", "seeger-fabian"),
        default="classic",
        help=_("seeger-fabian adds tournament points; unranked"),
    )
    parser.add_argument(
        "--clock",
        type=_clock,
        metavar=_("MINUTES+SECONDS"),
        help=_("time for the match, and more for each move"),
    )


def _add_links(parser: Parser) -> None:
    parser.add_argument(
        "--no-direct",
        action="store_true",
        help=_("no links between guests, so none learns another's address"),
    )
    parser.add_argument(
        "--proxy", metavar="URL", help=_("connect through socks5://HOST:PORT; implies --no-direct")
    )
    parser.add_argument("--password", default="", metavar="TEXT", help=_("keeps strangers out"))


def _add_port(parser: Parser, default: int) -> None:
    parser.add_argument(
        "--port",
        type=_port,
        default=default,
        metavar="N",
        help=_("default {port}; 0 takes a free one").format(port=default),
    )
    parser.add_argument("--bind", metavar=_("ADDRESS"), help=_("listen on this address alone"))


def _usage(parse: Callable[[str], T], text: str) -> T:
    try:
        return parse(text)
    except Failure as failure:
        raise argparse.ArgumentTypeError(str(failure)) from None


def _clock(text: str) -> object:
    from ..ui.settings import parse_clock

    return _usage(parse_clock, text)


def _grace(text: str) -> int:
    from ..ui.settings import parse_grace

    return _usage(parse_grace, text)


def _relay(text: str) -> object:
    from ..net.address import RELAY_PORT, parse_address

    return _usage(lambda typed: parse_address(typed, RELAY_PORT), text)


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and int(text) <= 0xFFFF):
        raise argparse.ArgumentTypeError(_("a port is a number from 0 to 65535"))
    return int(text)


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 9 and int(text) > 0):
        raise argparse.ArgumentTypeError(_("this must be a number from 1 up"))
    return int(text)


def _name(text: str) -> str:
    from ..text import clean_name

    if not clean_name(text):
        raise argparse.ArgumentTypeError(_("a name needs at least one visible character"))
    return clean_name(text)
