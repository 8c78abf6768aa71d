"""`skatnet season`."""

import argparse
import json
from fractions import Fraction
from pathlib import Path

from ...app.documents import save_workbook
from ...language.i18n import _
from ...present.wording.season import season_lines
from ...records.season import Account, Season
from .stored import chosen_season

_COUNTS = ("name", "key", "matches", "deals", "won", "lost", "points", "seeger_fabian")


def run(args: argparse.Namespace) -> int:
    if args.output is not None and not args.output.lower().endswith(".xlsx"):
        args.parser.error(_("the name after -o must end in .xlsx"))
    season = chosen_season(args)
    if args.json:
        for account in season.accounts:
            print(json.dumps(_fields(account, args.stake)))
    elif season.matches:
        print(*season_lines(season, args.stake), sep="\n")
    if args.output is not None:
        save_workbook(Path(args.output), make_workbook, season, args.stake)
    return 0


def make_workbook(season: Season, stake: Fraction | None) -> bytes:
    from ...present.workbook import workbook

    return workbook(season, stake)


def _fields(account: Account, stake: Fraction | None) -> dict[str, object]:
    fields = {name: getattr(account, name) for name in _COUNTS}
    if stake is not None:
        cents = account.lead * stake
        fields["balance"] = int(cents) if cents.denominator == 1 else float(cents)
    return fields
