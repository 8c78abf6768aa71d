"""Simpler rules for old copies that look plausible and fail."""

from skatnet.app import shelf
from skatnet.table.comeback import Input
from skatnet.table.lobby.peer import Peer
from skatnet.table.seat.vigil import Vigil

from ..variants import wrap


def signing_before_listening(patch):
    @wrap(patch, Vigil, "look")
    def _(original, vigil, now):
        vigil.give(Input.ALL_HEARD)
        original(vigil, now)


def a_second_process_goes_unnoticed(patch):
    @wrap(patch, Vigil, "give")
    def _(original, vigil, given):
        if given not in (Input.OLDER_TWIN, Input.NEWER_TWIN):
            original(vigil, given)


def the_latest_date_picks_the_journal(patch):
    patch.setattr(shelf, "_knowledge", lambda contents: (0, 0))


def nobody_tells_of_the_end(patch):
    patch.setattr(Peer, "_tell_of_its_end", lambda peer, link, match: None)


def stored_matches_are_not_looked_at(patch):
    patch.setattr(shelf.Archive, "listing_of", lambda archive, match: archive.listing(paths=[]))
