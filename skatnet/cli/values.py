"""The values of flags. A wrong one is wrong usage; what reads it is imported only then."""

import argparse
import glob
import sys
from collections.abc import Callable
from datetime import date
from typing import Any, TypeVar

from ..base.errors import Failure
from ..language.i18n import _

T = TypeVar("T")


def _usage(parse: Callable[[str], T], text: str) -> T:
    try:
        return parse(text)
    except Failure as failure:
        raise argparse.ArgumentTypeError(str(failure)) from None


def relay(text: str) -> object:
    from ..net.link.address import RELAY_PORT, parse_address

    return _usage(lambda typed: parse_address(typed, RELAY_PORT), text)


def transit(text: str) -> object:
    from ..net.link.address import TRANSIT_PORT, parse_address

    return _usage(lambda typed: parse_address(typed, TRANSIT_PORT), text)


def checked_by(parse: Callable[[str], object]) -> Callable[[str], str]:
    def check(text: str) -> str:
        _usage(parse, text)
        return text

    return check


def proxy(text: str) -> str:
    from ..net.link.proxy import connector

    return checked_by(connector)(text)


def span(text: str) -> tuple[date, date]:
    from ..app.dates import span_of

    return _usage(span_of, text)


def stake(text: str) -> object:
    from ..app.seasons import read_stake

    return _usage(read_stake, text)


def amount(text: str) -> int:
    from ..app.seasons import read_amount

    return _usage(read_amount, text)


def port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and int(text) <= 0xFFFF):
        raise argparse.ArgumentTypeError(_("a port is a number from 0 to 65535"))
    return int(text)


def count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 9 and int(text) > 0):
        raise argparse.ArgumentTypeError(_("this must be a number from 1 up"))
    return int(text)


def name(text: str) -> str:
    from ..app.arguments import read_name

    if not (cleaned := _usage(read_name, text)):
        raise argparse.ArgumentTypeError(_("a name needs at least one visible character"))
    return cleaned


class Files(argparse.Action):
    """Windows's shells leave it to the program to expand `*.skat`."""

    def __call__(
        self, parser: object, args: argparse.Namespace, names: Any, _flag: object = None
    ) -> None:
        if sys.platform == "win32":
            # Only * and ? are wildcards there, and a file's name may well hold brackets.
            found = (sorted(glob.glob(name.replace("[", "[[]"))) or [name] for name in names)
            names = [path for paths in found for path in paths]
        setattr(args, self.dest, names)
