"""The stored matches, and the season, that a command line names."""

import argparse
import gc
import sys
from fractions import Fraction
from functools import partial

from ...app.seasons import ChosenSeason, SeasonRequest, choose_season, read_players
from ...present.wording.season import tell_no_match
from ...records.stored import StoredMatches
from ...store.files import data_dir
from ..progress import with_progress


def stored_matches(args: argparse.Namespace) -> StoredMatches:
    return StoredMatches(data_dir(args.data_dir), partial(print, file=sys.stderr), with_progress)


def chosen_season(args: argparse.Namespace, stake: Fraction | None = None) -> ChosenSeason:
    """By the flags of `add_selection`."""
    players = None if args.players is None else read_players(args.players)
    request = SeasonRequest(args.since, args.until, players, args.bots, args.circle, stake)
    gc.disable()  # a long list is many small objects and no garbage: this saves a quarter
    try:
        chosen = choose_season(stored_matches(args), request)
    finally:
        gc.enable()
    if not chosen.season.matches:
        print(tell_no_match(chosen), file=sys.stderr if args.json else sys.stdout)
    return chosen
