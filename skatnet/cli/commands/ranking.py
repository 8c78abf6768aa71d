"""`skatnet ranking`."""

import argparse
import json

from ...present.wording.records import ranking_lines
from ...records.ranking import Career
from .stored import stored_matches


def run(args: argparse.Namespace) -> int:
    careers = stored_matches(args).ranking()
    if args.json:
        for place, career in enumerate(careers, 1):
            print(json.dumps(_fields(place, career)))
    else:
        print(*ranking_lines(careers), sep="\n")
    return 0


def _fields(place: int, career: Career) -> dict[str, object]:
    return {
        "place": place,
        "name": career.name,
        "key": career.id,
        "rating": career.rating,
        "mu": round(career.mu, 4),
        "sigma": round(career.sigma, 4),
        "matches": career.matches,
        "wins": career.wins,
        "forfeits": career.forfeits,
        "declared": career.declared,
        "games_won": career.games_won,
        "deals": career.deals,
        "points_per_deal": career.points_per_deal,
    }
