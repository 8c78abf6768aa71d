"""Whom the host lets in, as a table of what it knows about a caller who says hello."""

from enum import Enum, auto
from typing import NamedTuple

from ...wire.messages import Refusal


class Caller(NamedTuple):
    is_us: bool
    """It has proven the host's own key."""
    was_removed: bool
    is_in_ours: bool
    """It is back in a match that the host holds as unfinished."""
    was_expected: bool
    """It shares an unfinished match with the host, and nobody has come for the one that is on."""
    asks_for_seat: bool
    """False while it is still closing an older match. It says hello again after that."""
    match_is_on: bool
    is_listed: bool
    """In the lobby's list, or in the roster of the match that is on."""
    has_match: bool
    """It holds the match that is on, or offered its nonce for it and only missed the START."""
    is_seated: bool
    """It has neither left that match nor been dropped."""
    can_be_invited: bool
    """It has not declined to come back to that match."""
    ends_it: bool
    """If it stays away, that match cannot go on: another seated player has also come without the
    saved match, or the host has only just proposed to resume it."""
    is_full: bool
    """The lobby has no free seat."""
    would_watch: bool
    is_misdated: bool
    """Its clock and the host's are hours apart, so it would refuse the next root."""
    is_watcher: bool
    """It is listed as a watcher of the match that is on."""
    is_over_limit: bool
    """Its link is new, and so many have come late just now that the host takes no more."""
    is_crowded: bool
    """There is no room for another watcher."""


class Verdict(Enum):
    SEAT = auto()
    WATCH = auto()
    WATCH_ON = auto()
    """A watcher is back, and still holds the match."""
    WAIT = auto()
    INVITE = auto()
    """Ask it to come back to the match that is on."""
    CONSIDER = auto()
    """Go on with its match, or ask the host's player whether to."""
    SET_ASIDE = auto()
    """Put the match that is on away, and look the caller up again."""


# The first row that fits decides. The columns are the fields of `Caller`: y, n, or . for either.
_RULES: dict[str, Verdict | Refusal] = {
    # is_us
    # | was_removed
    # | | is_in_ours
    # | | | was_expected
    # | | | | asks_for_seat
    # | | | | | match_is_on
    # | | | | | | is_listed
    # | | | | | | | has_match
    # | | | | | | | | is_seated
    # | | | | | | | | | can_be_invited
    # | | | | | | | | | | ends_it
    # | | | | | | | | | | | is_full
    # | | | | | | | | | | | | would_watch
    # | | | | | | | | | | | | | is_misdated
    # | | | | | | | | | | | | | | is_watcher
    # | | | | | | | | | | | | | | | is_over_limit
    # | | | | | | | | | | | | | | | | is_crowded
    " y . . . . . . . . . . . . . . . . ": Refusal.KEY_IN_USE,
    " . y . . . . . . . . . . . . . . . ": Refusal.REMOVED,
    " . . y . . n . . . . . . . . . . . ": Verdict.CONSIDER,
    " . . . y . y n . . . . . . . . . . ": Verdict.SET_ASIDE,
    " . . . . . y y n n . . . y . . n . ": Verdict.WATCH,
    " . . . . . y y n n . . . y . . y . ": Refusal.MATCH_UNDER_WAY,
    " . . . . . y n . . . . . y . . . y ": Refusal.TABLE_FULL,
    " . . . . . y n . . . . . y . . n . ": Verdict.WATCH,
    " . . . . . y n . . . . . y . . y . ": Refusal.MATCH_UNDER_WAY,
    " . . . . n . . . . . . . . . . . . ": Verdict.WAIT,
    " . . . . . y y y . . . . . . y n . ": Verdict.WATCH_ON,
    " . . . . . y y y . . . . . . y y . ": Refusal.MATCH_UNDER_WAY,
    " . . . . . y y y . . . . . . . . . ": Verdict.SEAT,
    " . . . . . y y . y y . . . . . . . ": Verdict.INVITE,
    " . . . . . y y . y . y . . . . . . ": Verdict.SET_ASIDE,
    " . . . . . y y . y . . . . . . . . ": Refusal.SEAT_NOT_RESUMED,
    " . . . . . y . . . . . . . . . . . ": Refusal.MATCH_UNDER_WAY,
    " . . . . . n n . . . . y y n . n n ": Verdict.WATCH,
    " . . . . . n n . . . . y . . . . . ": Refusal.TABLE_FULL,
    " . . . . . n . . . . . . . y . . . ": Refusal.CLOCKS_DIFFER,
    " . . . . . n . . . . . . . . . . . ": Verdict.SEAT,
}


def verdict_on(caller: Caller) -> Verdict | Refusal:
    return next(
        verdict
        for row, verdict in _RULES.items()
        if all(mark in (".", "ny"[fact]) for mark, fact in zip(row.split(), caller, strict=True))
    )
