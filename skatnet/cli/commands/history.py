"""`skatnet history`."""

import argparse
import json

from ...language.i18n import _
from ...present.wording.records import history_lines
from ...records.results import Booking, MatchResult
from ...records.summary import Summary
from .stored import stored_matches


def run(args: argparse.Namespace) -> int:
    matches = stored_matches(args).listing().matches
    if args.json:
        for summary, path in matches:
            print(json.dumps({**match_fields(summary), "transcript": str(path)}))
    elif matches:
        print(*history_lines(summary for summary, _path in matches), sep="\n")
    else:
        print(_("No match is stored yet. Try: skatnet play"))
    return 0


def match_fields(summary: Summary) -> dict[str, object]:
    result = summary.result
    by_leaving = sorted(result.players, key=lambda player: -player.place)
    return {
        "match": summary.id,
        "started": result.started,
        "reason": summary.reason,
        "ranked": summary.ranked,
        "deals": result.deals,
        "players": [player.name for player in result.players],
        "keys": {player.name: player.person.id for player in result.players},
        "scores": {player.name: player.total for player in result.players},
        "winners": result.winners,
        "left": [player.name for player in by_leaving if player.left],
        "head": summary.head,
        "protocol": summary.protocol,
        "confirmed": summary.confirmed,
        "confirmed_by": summary.confirmed_by,
        "follows": summary.follows or None,
        "abandoned": [_booking_fields(result, booking) for booking in result.bookings],
    }


def _booking_fields(result: MatchResult, booking: Booking) -> dict[str, object]:
    names = [player.name for player in result.players]
    leads = dict(zip(names, booking.leads, strict=True))
    return {"number": booking.number, "player": names[booking.leaver], "leads": leads}
