"""The commands for circles, and for the player's own list."""

import argparse
from collections.abc import Callable

from ..language.i18n import _
from . import flags, values
from .flags import Parser


def add_circle_commands(command: Callable[[str, str, str], Parser]) -> None:
    _add_actions(command("circle", "circle", _("your circles: members, cash box, what is waiting")))
    own = _("in that circle (default: in your own list)")

    people = command("people", "people", _("list the people, or say that two are the same"))
    people.add_argument("action", nargs="?", choices=("same",), help=_("the two are one person"))
    people.add_argument(
        "people", nargs="*", metavar=_("PERSON"), help=_("a name, or the beginning of a key")
    )
    people.add_argument(
        "--lost",
        action="store_true",
        help=_("only the second one's key signs for them from now on"),
    )
    flags.add_circle(people, own)
    flags.add_json(people)

    strike = command("strike", "strike", _("keep a match or a deal out of the list, or restore it"))
    strike.add_argument(
        "match",
        nargs="?",
        metavar=_("MATCH"),
        help=_("the beginning of its ID, or last (default: list what can be struck)"),
    )
    strike.add_argument("--deal", type=values.count, metavar="N", help=_("only the Nth deal"))
    strike.add_argument(
        "--charge", action="store_true", help=_("only what leaving that deal has cost a player")
    )
    strike.add_argument("--undo", action="store_true", help=_("let it count again"))
    flags.add_circle(strike, own)
    flags.add_json(strike)

    sheet = command("sheet", "sheet", _("keep the list of an evening with real cards"))
    flags.add_circle(sheet, _("the circle that it is for (default: your own list)"))
    flags.add_ui(sheet)

    pair = command("pair", "pair", _("play as the same person on a second computer"))
    pair.add_argument(
        "words",
        nargs="*",
        metavar=_("WORDS"),
        help=_("on the new computer, the seven words that the old one shows"),
    )
    flags.add_name(pair)
    flags.add_ui(pair)
    flags.add_ways_out(pair)
    flags.add_port(pair, 0)


def _add_actions(circle: Parser) -> None:
    actions = circle.add_subparsers(dest="action", metavar=_("ACTION"))

    def add_shared(parser: Parser, unset: object) -> None:
        which = _("which circle, if you have several")
        parser.add_argument("--circle", metavar="NAME", default=unset, help=which)
        json = _("print one JSON object a line")
        parser.add_argument("--json", action="store_true", default=unset, help=json)

    def action(name: str, text: str) -> Parser:
        sub = actions.add_parser(name, help=text, description=text, allow_abbrev=False)
        sub.set_defaults(parser=sub)
        flags.add_common(sub)
        add_shared(sub, argparse.SUPPRESS)  # they may have come before the action
        return sub

    def add_stakes(parser: Parser) -> None:
        flags.add_stake(parser, _("the stake, in cents for each point"))
        cap = _("the most that anyone loses in an evening, such as 10.00; 0 is no limit")
        parser.add_argument("--cap", type=values.amount, metavar=_("AMOUNT"), help=cap)

    add_shared(circle, None)
    new = action("new", _("found a circle by yourself; the others join it at your table"))
    new.add_argument("name", metavar="NAME", help=_("what it is called"))
    new.add_argument("members", nargs="*", type=values.name, help=_("the other members' names"))
    add_stakes(new)
    for name, text in (("admit", _("take a member in")), ("remove", _("end a membership"))):
        person = _("a name, or the beginning of a key")
        action(name, text).add_argument("person", metavar=_("PERSON"), help=person)
    terms = action("terms", _("change the stake, the cap, the usual table or the site"))
    add_stakes(terms)
    flags.add_site(terms, may_forget=True)
    flags.add_transit(terms, _("the site's relay, if it is not on the site's own machine"))
    terms.add_argument(
        "settings",
        nargs="*",
        metavar=_("SETTING=VALUE"),
        help=_("as in the lobby, such as scoring=seeger-fabian, pub=on, bierlachs=301 or seats=5"),
    )
    flags.add_period(action("cash", _("who owes what; for a period, its closing statement")))
    paid = action("paid", _("mark a payment as made"))
    paid.add_argument("payer", metavar=_("PAYER"), help=_("who has paid"))
    paid.add_argument("payee", metavar=_("PAYEE"), help=_("who has got the money"))
    paid.add_argument(
        "amount",
        nargs="?",
        type=values.amount,
        metavar=_("AMOUNT"),
        help=_("such as 4.20 (default: what the cash box says)"),
    )
    for name, text in (
        ("yes", _("agree to something that is waiting")),
        ("no", _("object to something that is waiting, or withdraw your own proposal")),
    ):
        id = _("as skatnet circle shows it (default: the only one)")
        action(name, text).add_argument("id", nargs="?", default="", metavar="ID", help=id)
    save = action("save", _("write a file for a member who has missed an evening"))
    save.add_argument("file", nargs="?", metavar="FILE.circle", help=_("a new file to write"))
    since = _("with the matches from that day on (default: of the last 90 days)")
    save.add_argument("--since", type=values.span, metavar=_("DATE"), help=since)
