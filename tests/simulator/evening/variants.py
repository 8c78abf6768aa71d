"""Simpler rules for the lobby that look plausible and fail. Each patches the core."""

from dataclasses import replace

from skatnet.ledger import ledger, takeover
from skatnet.ledger.match_state import MatchState
from skatnet.records.season import Season
from skatnet.table.codes import Alert
from skatnet.table.lobby import admission
from skatnet.table.lobby.guest import Guest
from skatnet.table.lobby.host import Host
from skatnet.table.lobby.peer import Peer
from skatnet.table.outputs import Outbox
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


def _leaving(patch, change):
    """All peers work the takeover out in the same wrong way, so none objects."""

    @wrap(patch, ledger, "left_by")
    def _(original, id, root, match):
        left = original(id, root, match)
        return left and change(left, match)


def those_who_are_away_lose_their_column(patch):
    @wrap(patch, takeover, "seated_in")
    def _(original, earlier, roster):
        columns, places = original(earlier, roster)
        return [c if n in places else replace(c, total=0) for n, c in enumerate(columns)], places


def a_column_goes_by_key_alone(patch):
    @wrap(patch, takeover, "seated_in")
    def _(original, earlier, roster):
        keys = {each.key for each in roster}
        return original(
            [c if c.key in keys else replace(c, name=f"{c.name}'") for c in earlier], roster
        )


def a_match_that_follows_has_its_full_length(patch):
    _leaving(patch, lambda left, match: replace(left, deals_left=0))


def the_first_seat_deals_next(patch):
    _leaving(patch, lambda left, match: replace(left, dealers=bytes(sorted(left.dealers))))


def owed_rounds_lapse(patch):
    _leaving(patch, lambda left, match: replace(left, owed=""))


def the_season_adds_up_final_totals(patch):
    @wrap(patch, Season, "_add")
    def _(original, season, match):
        before = [season.account_of(each).points for each in match.players]
        original(season, match)
        for player, points in zip(match.players, before, strict=True):
            season.account_of(player).points = points + player.total


def a_wish_to_stop_lasts_the_match(patch):
    patch.setattr(MatchState, "finish_scope", 1)


def only_this_run_is_remembered(patch):
    @wrap(patch, Guest, "_misstates")
    def _(original, guest, table):
        guest.stored_takeover = lambda match: None
        return original(guest, table)


def guests_take_the_hosts_word(patch):
    patch.setattr(Guest, "_misstates", lambda guest, table: False)


def any_other_match_may_have_been_missed(patch):
    patch.setattr(Guest, "_passed_over_by", lambda guest, table: None)


def an_unseen_match_is_not_mentioned(patch):
    @wrap(patch, Outbox, "emit")
    def _(original, outbox, event):
        if getattr(event, "code", None) is not Alert.UNSEEN_MATCH:
            original(outbox, event)
