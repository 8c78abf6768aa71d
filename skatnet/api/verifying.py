"""`skatnet.verify`."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Verified:
    match: str
    reason: str
    ranked: bool
    scores: dict[str, int]
    winners: tuple[str, ...]
    head: str
    records: tuple[str, ...]
    """One ISS line for each scored deal."""
    confirmed_by: tuple[str, ...] = ()
    """Who has signed this result. It takes two to confirm it."""


def verify(path: str | PathLike[str]) -> Verified:
    """Check a transcript in full. Raises `Failure` with the first fault."""
    from ..records.checking import check_file
    from ..records.export import iss_record

    checked = check_file(Path(path))
    summary = checked.summary
    return Verified(
        summary.id,
        summary.reason,
        summary.ranked,
        {player.name: player.total for player in summary.result.players},
        tuple(summary.result.winners),
        summary.head,
        tuple(map(iss_record, checked.audit.open_deals())),
        tuple(summary.confirmed_by),
    )
