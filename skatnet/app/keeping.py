"""Keeping a match that this peer has played."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from ..crypto.identity import Identity
from ..store.matches import Archive
from ..store.summary import Summary
from ..table.events import MatchEnded
from ..table.transcript import Transcript, seal

_RATING_TIME = 1.0
"""With a lost index, the final table goes without ratings rather than wait for a rebuild."""


def keep_match(data_dir: Path, identity: Identity, ended: MatchEnded) -> MatchEnded:
    """Save the transcript. Returns the event with its path and the changes in rating."""
    archive, transcript = Archive(data_dir), Transcript(ended.root, ended.items)
    summary = Summary.of(transcript, ended.outcome)
    path, _is_new = archive.add(seal(transcript, identity), summary)
    ended = replace(ended, path=str(path))
    if summary.ranked and (listing := archive.listing(_RATING_TIME)).whole:
        from ..store.ranking import Ranking

        ranking = Ranking(each for each, _path in listing.matches)
        ended = replace(ended, ratings=ranking.changes.get(summary.id, ()))
    return ended
