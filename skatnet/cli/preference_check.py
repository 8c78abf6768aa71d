"""Slips in preferences.json. Its readers fall back on defaults, which must not go unmentioned."""

import argparse
import sys

from ..base.errors import Failure, Remark
from ..base.safe_text import safe
from ..language.i18n import LANGUAGES
from ..store.files import BadFile, data_dir
from ..store.preferences import preferences

_REPORT_DAMAGE_THEMSELVES = ("internet", "learn", "menu", "table")
"""A full screen would hide a line on standard error until it closes."""


def report_slips(args: argparse.Namespace) -> None:
    if args.module == "take_offer":  # a table has started it, and nobody reads its output
        return
    stored = preferences(data_dir(args.data_dir))
    if args.module not in _REPORT_DAMAGE_THEMSELVES and (damage := stored.inspect()):
        print(damage, file=sys.stderr)
    # The others use only the language, and checking the rest would slow their start.
    is_usable = _is_usable if args.module in _REPORT_DAMAGE_THEMSELVES else _is_no_bad_language
    for key, value in stored.read().items():
        if value and not is_usable(key, value):
            details = {"key": safe(key, 40), "value": safe(value, 40)}
            slip = Remark(BadFile.VALUE_UNKNOWN, path=safe(str(stored.path)), **details)
            print(slip, file=sys.stderr)


def _is_no_bad_language(key: str, value: str) -> bool:
    return key != "lang" or value.strip().casefold() in LANGUAGES


def _is_usable(key: str, value: str) -> bool:
    """An unknown key passes: a newer skatnet may have written it."""
    from ..app.settings import SETTINGS, changed
    from ..bots import LEVELS
    from ..language.terms import ORDERS
    from ..net.link.address import TRANSIT_PORT, parse_address
    from ..wire.statements import Settings

    in_any_case = {
        "lang": LANGUAGES,
        "suits": ("french", "german"),
        "order": ORDERS,
        "counts": ("on", "off"),
        "internet": ("yes", "no"),
    }
    exactly = {"bots": LEVELS, "with bots": ("on", "off")}
    if key in in_any_case:
        return value.strip().casefold() in in_any_case[key]
    if key in exactly:
        return value in exactly[key]
    if key == "lessons done":
        return all(each.isascii() and each.isdigit() for each in value.split())
    kind, _space, setting = key.partition(" ")
    try:
        if kind in ("table", "alone") and setting in SETTINGS:
            changed(4, Settings(), setting, value)
        for relay in value.split() if key == "transit" else ():
            parse_address(relay, TRANSIT_PORT)
    except Failure:
        return False
    return True
