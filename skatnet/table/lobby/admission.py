"""Whom the host lets in, as a table of what it knows about a caller who says hello."""

from enum import Enum, auto
from typing import NamedTuple

from ...wire.messages import Refusal


class Caller(NamedTuple):
    is_us: bool
    """It has proven the host's own key."""
    was_removed: bool
    asks_for_seat: bool
    """False while it is still closing an older match. It says hello again after that."""
    match_is_on: bool
    is_listed: bool
    """In the lobby's list, or in the roster of the match that is on."""
    has_match: bool
    """It holds the match that is on, or offered its nonce for it and only missed the START."""
    is_seated: bool
    """It has neither left that match nor been dropped."""
    another_lacks_it: bool
    """Another seated player has come without that match, which is still undecided."""
    is_full: bool


class Verdict(Enum):
    SEAT = auto()
    WAIT = auto()
    ABANDON = auto()
    """One player without the match is dropped in time, but with two it can never go on.

    The host gives it up, and looks the caller up again.
    """


# The first row that fits decides. The columns are the fields of `Caller`: y, n, or . for either.
_RULES: dict[str, Verdict | Refusal] = {
    # is_us
    # | was_removed
    # | | asks_for_seat
    # | | | match_is_on
    # | | | | is_listed
    # | | | | | has_match
    # | | | | | | is_seated
    # | | | | | | | another_lacks_it
    # | | | | | | | | is_full
    " y . . . . . . . . ": Refusal.KEY_IN_USE,
    " . y . . . . . . . ": Refusal.REMOVED,
    " . . n . . . . . . ": Verdict.WAIT,
    " . . . y y y . . . ": Verdict.SEAT,
    " . . . y y n y y . ": Verdict.ABANDON,
    " . . . y y n y n . ": Refusal.SEAT_NOT_RESUMED,
    " . . . y . . . . . ": Refusal.MATCH_UNDER_WAY,
    " . . . n n . . . y ": Refusal.TABLE_FULL,
    " . . . n . . . . . ": Verdict.SEAT,
}


def verdict_on(caller: Caller) -> Verdict | Refusal:
    return next(
        verdict
        for row, verdict in _RULES.items()
        if all(mark in (".", "ny"[fact]) for mark, fact in zip(row.split(), caller, strict=True))
    )
