"""`skatnet season`."""

import argparse
import json
from fractions import Fraction
from pathlib import Path

from ...language.i18n import _
from ...present.wording.season import season_lines
from ...present.workbook import save_workbook
from ...records.season import Account
from .stored import chosen_season

_COUNTS = ("matches", "deals", "won", "lost", "points", "seeger_fabian")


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
        save_workbook(Path(args.output), season, args.stake)
    return 0


def account_fields(account: Account) -> dict[str, object]:
    counts = {name: getattr(account, name) for name in _COUNTS}
    return {"name": account.name, "key": account.id, **counts}


def _fields(account: Account, stake: Fraction | None) -> dict[str, object]:
    fields = account_fields(account)
    if stake is not None:
        cents = account.lead * stake
        fields["balance"] = int(cents) if cents.denominator == 1 else float(cents)
    return fields
