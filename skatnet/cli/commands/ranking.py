"""`skatnet ranking`."""

import argparse
import json

from wcwidth import wcswidth

from ...language.i18n import _, decimal
from ...present.wording.columns import columns
from ...store.ranking import Career, Ranking
from .stored import list_matches, open_archive

_WIDTH = 80


def run(args: argparse.Namespace) -> int:
    archive = open_archive(args)
    matches = list_matches(archive).matches
    careers = Ranking((summary for summary, _path in matches), archive.own_keys).table
    if args.json:
        for place, career in enumerate(careers, 1):
            print(json.dumps(_fields(place, career)))
    elif careers:
        print(*table_lines(careers), sep="\n")
    else:
        print(_("No ranked match is stored yet. Only finished matches between people count."))
    return 0


def table_lines(careers: list[Career]) -> list[str]:
    """Long names are cut to what the figures leave of the width; the key tells them apart."""
    heading = ["", _("Player"), _("Key"), _("Rating"), _("Matches"), _("Wins"), _("Forfeits")]
    heading += [_("Games won"), _("Per deal")]

    def lines(room: int) -> list[str]:
        rows = [_row(place, career, room) for place, career in enumerate(careers, 1)]
        return list(columns([heading, *rows], left=(1, 2)))

    spare = _WIDTH - len(lines(1)[0])
    return lines(len(heading[1]) + max(spare, 0))


def _cut(name: str, room: int) -> str:
    if wcswidth(name) <= room:
        return name
    while wcswidth(name) >= room:
        name = name[:-1]
    return name + "…"


def _row(place: int, c: Career, room: int) -> list[object]:
    counts = [c.matches, c.wins, c.forfeits, f"{c.games_won}/{c.declared}"]
    return [
        place,
        _cut(c.name, room),
        c.key[:6],
        decimal(c.rating, ".2f"),
        *counts,
        decimal(c.points_per_deal, ".1f"),
    ]


def _fields(place: int, career: Career) -> dict[str, object]:
    return {
        "place": place,
        "name": career.name,
        "key": career.key,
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
