"""Simpler rules for the lobby that look plausible and fail. Each patches the core."""

from skatnet.table.lobby import admission
from skatnet.table.lobby.guest import Guest
from skatnet.table.lobby.host import Host
from skatnet.table.lobby.peer import Peer
from skatnet.wire.messages import Refusal
from skatnet.wire.saved import Removed

from ..variants import wrap


def _without_rows(patch, verdict):
    rules = {row: each for row, each in admission._RULES.items() if each is not verdict}
    patch.setattr(admission, "_RULES", rules)


def no_row_for_a_full_table(patch):
    _without_rows(patch, Refusal.TABLE_FULL)


def no_row_for_a_removed_guest(patch):
    _without_rows(patch, Refusal.REMOVED)


def no_row_for_two_without_the_match(patch):
    _without_rows(patch, admission.Verdict.SET_ASIDE)


def nonce_is_no_ticket(patch):
    """Only a guest who names the running match gets in."""

    @wrap(patch, Host, "_caller")
    def _(original, host, link):
        return original(host, link)._replace(has_match=host._held_by(link) is host.live)


def guest_takes_any_nonce(patch):
    patch.setattr(Guest, "_has_our_offer", lambda guest, root: True)


def root_is_sent_before_fsync(patch):
    @wrap(patch, Host, "_begin")
    def _(original, host, root):
        host._outbox.send(host._table_links(), root)
        return original(host, root)


def removal_is_not_journalled(patch):
    @wrap(patch, Host, "_take_up_match")
    def _(original, host, saved):
        original(host, [each for each in saved if not isinstance(each, Removed)])


def previous_match_is_not_kept(patch):
    patch.setattr(Peer, "_sessions", lambda peer: [peer.session] if peer.session else [])
