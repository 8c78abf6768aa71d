"""Simpler rules for coming back that look plausible and fail."""

from skatnet.store.journal import Journal
from skatnet.table.lobby.host import Host

from ..variants import wrap


def new_nonce_replaces_the_journal(patch):
    patch.setattr(Journal, "_set_match_aside", lambda journal: setattr(journal, "root", None))


def nobody_is_invited_back(patch):
    @wrap(patch, Host, "_caller")
    def _(original, host, link):
        return original(host, link)._replace(can_be_invited=False)
