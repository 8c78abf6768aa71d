"""`skatnet history`."""

import argparse
import json

from ...language.i18n import _
from ...present.wording.records import history_lines
from ...records.summary import Booking, Summary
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
    by_leaving = sorted(summary.players, key=lambda player: -player.place)
    return {
        "match": summary.id,
        "started": summary.started,
        "reason": summary.reason,
        "ranked": summary.ranked,
        "deals": summary.deals,
        "players": [player.name for player in summary.players],
        "keys": {player.name: player.key for player in summary.players},
        "scores": {player.name: player.total for player in summary.players},
        "winners": summary.winners,
        "left": [player.name for player in by_leaving if player.left],
        "head": summary.head,
        "protocol": summary.protocol,
        "confirmed": summary.confirmed,
        "confirmed_by": summary.confirmed_by,
        "abandoned": [_booking_fields(summary, booking) for booking in summary.bookings],
    }


def _booking_fields(summary: Summary, booking: Booking) -> dict[str, object]:
    names = [player.name for player in summary.players]
    leads = dict(zip(names, booking.leads, strict=True))
    return {"number": booking.number, "player": names[booking.leaver], "leads": leads}
