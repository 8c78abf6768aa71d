"""`skatnet season`."""

import argparse
import json
from pathlib import Path

from ...language.i18n import _
from ...present.circle_fields import as_number
from ...present.wording.circle import list_lines
from ...present.workbook import save_workbook
from ...records.cash import CashBox, Money, cents_won
from ...records.results import key_in
from ...records.season import Account
from .stored import chosen_season

_COUNTS = ("matches", "deals", "won", "lost", "points", "seeger_fabian")


def run(args: argparse.Namespace) -> int:
    if args.output is not None and not args.output.lower().endswith(".xlsx"):
        args.parser.error(_("the name after -o must end in .xlsx"))
    chosen = chosen_season(args, args.stake)
    if args.json:
        for account in chosen.season.accounts:
            print(json.dumps(_fields(account, chosen.money)))
    else:
        for line in list_lines(chosen):
            print(line)
    if args.output is not None:
        save_workbook(Path(args.output), chosen.season, chosen.money, chosen.keeper.name)
    return 0


def account_fields(account: Account) -> dict[str, object]:
    counts = {name: getattr(account, name) for name in _COUNTS}
    return {"name": account.name, "key": key_in(account.id), **counts}


def _fields(account: Account, money: Money) -> dict[str, object]:
    fields = account_fields(account)
    if money is not None:
        fields["balance"] = as_number(cents_won(account, money))
    if isinstance(money, CashBox):
        balance = money.balance_of(account.id)
        fields["open"] = balance.open if balance else 0
    return fields
