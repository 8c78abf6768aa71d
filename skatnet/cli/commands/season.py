"""`skatnet season`."""

import argparse
import json
from fractions import Fraction
from pathlib import Path

from ...base.errors import Failure
from ...base.safe_text import safe
from ...language.i18n import _
from ...present.wording.season import season_lines
from ...store.files import write_new
from ...store.season import Account
from .export import cannot_write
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
        from ...ui.workbook import workbook

        path = Path(args.output)
        if not season.matches:
            raise Failure(_("{path} was not written.").format(path=safe(str(path))))
        try:
            write_new(path, workbook(season, args.stake))
        except OSError as error:
            raise cannot_write(path, error) from None
    return 0


def _fields(account: Account, stake: Fraction | None) -> dict[str, object]:
    fields = {name: getattr(account, name) for name in _COUNTS}
    if stake is not None:
        cents = account.lead * stake
        fields["balance"] = int(cents) if cents.denominator == 1 else float(cents)
    return fields
