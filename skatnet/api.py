"""What `import skatnet` offers. It must keep working in every later release."""

from __future__ import annotations

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from .base.errors import Failure as Failure
from .iss import Replay as Replay
from .iss import read_records as read_records
from .rules import Card as Card
from .rules import Contract as Contract
from .rules import Deal as Deal
from .rules import Game as Game
from .rules import IllegalMove as IllegalMove
from .rules import Move as Move
from .rules import NotationError as NotationError
from .rules import OpenDeal as OpenDeal
from .rules import Phase as Phase
from .rules import Position as Position
from .rules import Result as Result
from .rules import SeatView as SeatView
from .rules import parse_move as parse_move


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


def verify(path: str | PathLike[str]) -> Verified:
    """Check a transcript in full. Raises `Failure` with the first fault."""
    from .store.archive import check_file
    from .store.export import iss_record

    checked = check_file(Path(path))
    summary = checked.summary
    return Verified(
        summary.id,
        summary.reason,
        summary.ranked,
        {player.name: player.total for player in summary.players},
        tuple(summary.winners),
        summary.head,
        tuple(map(iss_record, checked.audit.open_deals())),
    )


def advise(view: SeatView, level: str = "strong") -> Move:
    """The bot's move for the seat in turn. Raises `ValueError` out of turn."""
    from .bots import player

    return player(level)(view)
