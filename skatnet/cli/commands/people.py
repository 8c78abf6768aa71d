"""`skatnet people`."""

import argparse
import json

from ...app.arguments import BadRequest
from ...app.bookkeeper import Bookkeeper
from ...language.i18n import _
from ...present.wording.columns import columns
from ...records.circle.roll import somebody_of
from ...records.results import key_in
from .circle import report
from .stored import stored_matches


def run(args: argparse.Namespace) -> int:
    if len(args.people) != (2 if args.action else 0):
        raise BadRequest(_("same needs two people, as in: skatnet people same 3fa9c1 b07e22"))
    if args.lost and args.circle is None:
        raise BadRequest(_("--lost needs --circle, since nothing is signed in your own list"))
    keeper = Bookkeeper(stored_matches(args), args.circle)
    if args.action:
        report(args, keeper.same(*map(keeper.find, args.people), is_lost=args.lost))
        return 0
    rows: list[list[object]] = [[_("Player"), _("Key")]]
    for person in keeper.people:
        keys = list(filter(key_in, keeper.book.roll.find(somebody_of(person)).aliases))
        rows.append([person.name, ", ".join(key[:6] for key in keys) or "-"])
        if args.json:
            print(json.dumps({"name": person.name, "key": key_in(person.id), "keys": keys}))
    if not args.json:
        print(*columns(rows, left=(0, 1)), sep="\n")
    return 0
