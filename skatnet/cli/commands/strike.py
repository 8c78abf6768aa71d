"""`skatnet strike`."""

import argparse
import json

from ...app.arguments import BadRequest
from ...app.bookkeeper import Bookkeeper
from ...language.i18n import _
from ...present.wording.circle import entries_in, tell_struck
from ...records.circle.book import Part, counts_for
from .circle import report
from .stored import stored_matches


def run(args: argparse.Namespace) -> int:
    if args.charge and not args.deal:
        raise BadRequest(_("--charge needs --deal"))
    keeper = Bookkeeper(stored_matches(args), args.circle)
    if args.match is None:
        _list(keeper, as_json=args.json)
        return 0
    target, part = keeper.entry_called(args.match), Part(args.deal or 0, args.charge)
    report(args, keeper.strike(target, part, restores=args.undo))
    match = keeper.book.entries.get(target)
    if args.circle is None and not args.json and match is not None and not match.is_paper:
        for circle in (each for each in keeper.folder.ours if counts_for(each, match)):
            text = _("That is your own list. For the list of {circle}, add --circle.")
            print(text.format(circle=circle.name))
    return 0


def _list(keeper: Bookkeeper, *, as_json: bool) -> None:
    entries = entries_in(keeper.book)
    for id, text in reversed(entries):
        struck = keeper.book.struck[id]
        if as_json:
            parts = [
                {"deal": each.deal or None, "charge": each.is_charge} for each in sorted(struck)
            ]
            print(json.dumps({"id": id, "text": text, "struck": parts}))
        else:
            print(f"{id[:8]}  {text}  {tell_struck(struck)}".rstrip())
    if not (entries or as_json):
        print(_("No match is stored yet."))
