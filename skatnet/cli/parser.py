"""The commands. Nothing heavy is imported here: `--help` must be quick."""

from collections.abc import Callable, Sequence

from .. import __version__
from ..language.i18n import _
from . import flags, values
from .circle_parser import add_circle_commands
from .flags import Parser


def welcome() -> str:
    return _(
        "skatnet: Skat in the terminal, with no server and nobody to trust.\n"
        "\n"
        "  skatnet web              everything in your browser, with real cards\n"
        "  skatnet learn            learn Skat in seven short lessons\n"
        "  skatnet play             play now, against two bots\n"
        "  skatnet host             open a table for your friends\n"
        "  skatnet join             find a table at home, or one that you know\n"
        "  skatnet join WORDS       sit down at a table by its seven words\n"
        "\n"
        "skatnet --help lists every command."
    )


def build_parser(arguments: Sequence[str]) -> Parser:
    parser = Parser(
        prog="skatnet",
        description=_("Skat in the terminal, with no server and nobody to trust."),
        allow_abbrev=False,
    )
    parser.add_argument(
        "--version", action="version", version=f"skatnet {__version__}", help=_("show the version")
    )
    flags.add_common(parser)
    flags.add_ui(parser)
    parser.set_defaults(
        lang=None, suits=None, data_dir=None, ui=None, no_browser=False, module="menu"
    )
    commands = parser.add_subparsers(dest="command", metavar=_("COMMAND"))

    def command(name: str, module: str, text: str) -> Parser:
        sub = commands.add_parser(name, help=text, description=text, allow_abbrev=False)
        sub.set_defaults(module=module, parser=sub)
        flags.add_common(sub)
        return sub

    web = command("web", "menu", _("the start menu in your browser, with real cards"))
    web.set_defaults(ui="web")
    flags.add_no_browser(web)

    play = command("play", "table", _("play at once against two bots; no port is opened"))
    flags.add_seat(play)
    if "play" in arguments:  # the settings take a while to load
        flags.add_match(play, has_guests=False)

    learn = command("learn", "learn", _("a short course for beginners, at the table"))
    learn.add_argument(
        "lesson",
        nargs="?",
        type=values.count,
        metavar="N",
        help=_("the lesson (default: where you stopped)"),
    )
    learn.add_argument(
        "--mistakes", action="store_true", help=_("puzzles from your own past deals, instead")
    )
    flags.add_name(learn)
    flags.add_ui(learn, has_json=False)

    host = command("host", "table", _("open a table, and show how friends can join"))
    flags.add_seat(host)
    if "host" in arguments:
        flags.add_match(host, has_guests=True)
    flags.add_links(host)
    flags.add_site(host)
    flags.add_port(host, 32120)
    host.add_argument(
        "--bots", type=int, choices=range(5), default=0, help=_("seats for computer players")
    )
    host.add_argument(
        "--open", action="store_true", help=_("let everyone in; by default a stranger must knock")
    )
    flags.add_circle(host, _("play for that circle; the first START founds it if you have none"))
    flags.add_stake(host, _("for a new circle: the stake, in cents for each point"))
    host.add_argument(
        "--relay",
        type=values.relay,
        metavar="HOST:PORT",
        help=_("invite through a machine that runs skatnet relay"),
    )

    join = command("join", "table", _("sit down at a table"))
    join.add_argument(
        "target",
        nargs="*",
        metavar=_("WORDS"),
        help=_("the host's seven words, link, address or invite (default: look for tables)"),
    )
    join.add_argument("--watch", action="store_true", help=_("if a match is under way, watch it"))
    flags.add_seat(join)
    flags.add_links(join)

    doctor = command("doctor", "doctor", _("check each way of connecting, and say what to do"))
    flags.add_ways_out(doctor)
    flags.add_json(doctor)

    internet = command(
        "internet", "internet", _("agree to the relay between homes, or take it back")
    )
    internet.add_argument(
        "answer",
        nargs="?",
        choices=("on", "off", "public"),
        help=_("public goes back to the built-in relay (default: show the setting)"),
    )
    flags.add_transit(internet)
    flags.add_site(internet, may_forget=True)

    relay = command(
        "relay", "relay", _("forward encrypted links for players who cannot be reached")
    )
    flags.add_port(relay, 32121)
    relay.add_argument(
        "--site", metavar=_("DIR"), help=_("also serve the page for tablets from this folder")
    )
    relay.add_argument("--ui", choices=("plain", "json"), help=_("json is for programs"))

    score = command("score", "score", _("replay ISS records and explain each score"))
    score.add_argument(
        "files", nargs="+", action=values.Files, metavar=_("FILE"), help=_("- is standard input")
    )
    flags.add_json(score)
    _add_stored_commands(command)
    add_circle_commands(command)
    advise = command("advise", "advise", _("answer unfinished ISS records with the bot's move"))
    flags.add_level(advise)
    flags.add_json(advise)
    if "take-offer" in arguments:  # what a table starts, and no command for people
        taking = command("take-offer", "take_offer", "")
        taking.add_argument("match")
        taking.add_argument("between", nargs=2)
    return parser


def _add_stored_commands(command: Callable[[str, str, str], Parser]) -> None:
    a_match = _("a transcript file, or the beginning of a match's ID from skatnet history")
    verify = command("verify", "verify", _("check a transcript: every signature, proof and score"))
    verify.add_argument("file", metavar=_("FILE"), help=a_match)
    flags.add_json(verify)
    flags.add_json(command("history", "history", _("list the stored matches")))
    flags.add_json(command("ranking", "ranking", _("rate the players of the stored matches")))

    season = command("season", "season", _("add up the matches, and settle them in money"))
    flags.add_selection(season)
    flags.add_stake(season, _("the stake, in cents for each point"))
    season.add_argument("-o", "--output", metavar="FILE.xlsx", help=_("a new workbook to write"))
    stats = command("stats", "stats", _("one player's games, defence and form"))
    stats.add_argument("player", nargs="?", metavar="NAME", help=_("default: you"))
    flags.add_selection(stats)

    adding = command("import", "importing", _("add friends' matches, or a hand-kept list"))
    adding.add_argument(
        "files",
        nargs="+",
        action=values.Files,
        metavar=_("FILE"),
        help=_("transcripts or folders of them, a circle's file, or a list as CSV or XLSX"),
    )
    flags.add_circle(adding, _("the circle that a list is for (default: your own list)"))
    adding.add_argument(
        "--date", type=values.span, metavar=_("DATE"), help=_("the day, for a list that has none")
    )
    adding.add_argument(
        "--columns",
        choices=("values", "totals"),
        help=_("whether the players' columns hold each deal's value, or running totals"),
    )
    adding.add_argument(
        "--settled", action="store_true", help=_("the list has been paid, so only its points count")
    )
    adding.add_argument("--yes", action="store_true", help=_("store a list without asking"))
    flags.add_json(adding)

    replay = command("replay", "replay", _("step through deals with all hands open"))
    replay.add_argument(
        "source",
        nargs="?",
        default="last",
        metavar=_("MATCH"),
        help=_("a transcript, a match's ID or a file of ISS records (default: the last match)"),
    )
    replay.add_argument("--deal", type=values.count, metavar="N", help=_("only the Nth deal"))
    replay.add_argument(
        "--coach",
        action="store_true",
        help=_("with --ui plain, add the coach's review to every deal"),
    )
    replay.add_argument("--ui", choices=("full", "plain", "web"), help=_("plain prints every step"))
    flags.add_no_browser(replay)
    replay.add_argument(
        "--play",
        choices=("forehand", "middlehand", "rearhand"),
        help=_("play the deal again from that seat, against bots"),
    )

    export = command("export", "export", _("write matches as ISS records or as a score sheet"))
    export.add_argument(
        "matches",
        nargs="*",
        action=values.Files,
        metavar=_("MATCH"),
        help=_("transcripts or IDs (default: all stored matches)"),
    )
    export.add_argument("--csv", action="store_true", help=_("the score sheet, for a spreadsheet"))
    export.add_argument("-o", "--output", metavar=_("FILE"), help=_("a new file to write"))

    identity = command("identity", "identity", _("find, back up or move your identity"))
    identity.add_argument(
        "--name", type=values.name, help=_("which identity (default: the last one used)")
    )
    moving = identity.add_mutually_exclusive_group()
    moving.add_argument("--backup", metavar=_("FILE"), help=_("copy the secret key to a new file"))
    moving.add_argument("--restore", metavar=_("FILE"), help=_("play with the key in a backup"))
    identity.add_argument(
        "--replace",
        action="store_true",
        help=_("with --restore: set aside another key of that name"),
    )
    flags.add_json(identity)
