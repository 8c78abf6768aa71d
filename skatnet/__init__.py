"""Skat in a terminal, peer to peer, with no server and nobody to trust.

The names here are the public API; see docs/api.md. They are loaded on first use, so that the
command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .api import (
        Bid,
        Bury,
        Card,
        Claim,
        Concede,
        Contract,
        Deal,
        Declare,
        Failure,
        Game,
        Hold,
        IllegalMove,
        Kontra,
        Move,
        NotationError,
        OpenDeal,
        Pass,
        Phase,
        PickUp,
        Play,
        Position,
        Ramsch,
        Rank,
        Re,
        Replay,
        Result,
        RuleSet,
        SeatView,
        ShowCards,
        Suit,
        Verified,
        advise,
        parse_move,
        play,
        play_async,
        read_records,
        verify,
    )

__version__ = "3.0.0"
__all__ = [
    "Bid",
    "Bury",
    "Card",
    "Claim",
    "Concede",
    "Contract",
    "Deal",
    "Declare",
    "Failure",
    "Game",
    "Hold",
    "IllegalMove",
    "Kontra",
    "Move",
    "NotationError",
    "OpenDeal",
    "Pass",
    "Phase",
    "PickUp",
    "Play",
    "Position",
    "Ramsch",
    "Rank",
    "Re",
    "Replay",
    "Result",
    "RuleSet",
    "SeatView",
    "ShowCards",
    "Suit",
    "Verified",
    "advise",
    "parse_move",
    "play",
    "play_async",
    "read_records",
    "verify",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(".api", __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
