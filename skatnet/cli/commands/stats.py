"""`skatnet stats`."""

import argparse
import json
from dataclasses import asdict

from ...app.profile import default_name
from ...app.seasons import figures_of
from ...present.wording.season import stats_lines
from ...records.season import Account, Stats
from ...store.files import data_dir
from .season import account_fields
from .stored import chosen_season


def run(args: argparse.Namespace) -> int:
    season = chosen_season(args).season
    if not season.matches:
        return 0
    for account, stats in figures_of(season, args.player or default_name(data_dir(args.data_dir))):
        if args.json:
            print(json.dumps(_fields(account, stats)))
        else:
            print(*stats_lines(season, account, stats), sep="\n")
    return 0


def _fields(account: Account, stats: Stats) -> dict[str, object]:
    return {
        **account_fields(account),
        "games": {game.name.lower(): asdict(tally) for game, tally in stats.games.items()},
        "unnamed": asdict(stats.unnamed),
        "hand": asdict(stats.hand),
        "kontra": asdict(stats.kontra),
        "ramsch": asdict(stats.ramsch),
        "overbids": stats.overbids,
        "defence": {"won": stats.defence.won, "lost": stats.defence.lost},
        "form": [{"month": month, **asdict(each)} for month, each in stats.form.items()],
    }
