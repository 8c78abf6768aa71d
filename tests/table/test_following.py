"""Five at a table, ending after a deal, and a match that follows another."""

from copy import deepcopy
from dataclasses import replace
from functools import cache

import pytest

from harness.cheats import Due
from harness.table import Table, passing, scripted
from skatnet.base.errors import Failure
from skatnet.ledger.audit import audit
from skatnet.ledger.takeover import label_of, seated_in, takeover_in
from skatnet.ledger.transcript import Transcript
from skatnet.protocol import with_house_rules
from skatnet.records.summary import Summary
from skatnet.rules import RuleSet
from skatnet.table import events
from skatnet.wire.codec import encode
from skatnet.wire.entries import Cite
from skatnet.wire.statements import Column, Label, Settings
from tests.table.test_matches import agreed_outcome
from tests.table.test_take_backs import notices, refusal, saying

CONCEDED_GRAND = "18 p p GH * RE"
"""Middlehand declares, and gives up at the first card."""


def summary(seat):
    ended = seat.last(events.MatchEnded)
    return Summary.of(ended.transcript, ended.outcome)


def until_scored(table, script, deals=1):
    anna = table.seats[0]
    enough = len(anna.all(events.Scored)) + deals
    choose = scripted(script, then=lambda view: view.legal_moves()[0])
    return table.play(choose, until=lambda: len(anna.all(events.Scored)) == enough).settle()


def follow(table):
    table.host.start(int(table.now), follows=True)
    return table.settle()


@cache
def _stopped():
    rules = RuleSet.BOCK | RuleSet.KONTRA | RuleSet.RAMSCH_ROUND
    table = Table(4, 3, with_house_rules(Settings(cycles=2), rules)).start()
    return until_scored(saying(table, "stop", 3, 0, 1, 2), "18 p p GH X p * RE")


def stopped():
    """After one deal of eight, in which Bruno has lost with Kontra."""
    return deepcopy(_stopped())


def test_five_play_a_match_that_verifies_and_is_unranked():
    table = until_scored(Table(5, 1, Settings(scoring=1)).start(), CONCEDED_GRAND)
    anna = table.play(passing).seats[0]
    deals = anna.all(events.Dealt)
    assert [(each.dealer[0], "".join(p[0] for p in each.players)) for each in deals] == [
        ("E", "ABD"), ("A", "BCE"), ("B", "CDA"), ("C", "DEB"), ("D", "EAC"),
    ]  # fmt: skip
    outcome = agreed_outcome(table.seats)
    assert outcome.match.rows[0].bonuses == (24, -50, 24, 24, 24)
    transcript = anna.last(events.MatchEnded).transcript
    assert audit(transcript).outcome == outcome
    assert not Table(5).start().seats[0].state.root.settings.ranked
    with pytest.raises(Failure, match="players is unsound"):
        audit(Transcript(replace(transcript.root, settings=Settings()), ()))


def test_both_who_rest_may_leave_without_changing_the_deal():
    table = Table(5, 1, Settings(scoring=1)).start()
    for seat in (4, 2):
        table.seats[seat].peer.leave()
    anna = until_scored(table.settle(), CONCEDED_GRAND).seats[0]
    row = anna.last(events.Scored).match.rows[0]
    assert (row.players, row.bonuses) == ((0, 1, 3), (24, -50, 0, 24, 0))
    assert anna.state.attempts == 2 and anna.state.match.deal_count == 4


def test_a_match_that_ends_in_mid_cycle_is_complete_but_unranked():
    table = Table(3, 1, Settings(cycles=2)).start()
    whole = until_scored(deepcopy(table), "", deals=2)
    ended = summary(saying(table, "stop", 0, 1, 2).play(passing).seats[0])
    assert (ended.reason, ended.result.deals, ended.ranked) == ("complete", 1, False)
    ended = summary(saying(whole, "stop", 0, 1, 2).play(passing).seats[0])
    assert (ended.result.deals, ended.ranked) == (3, True)


def test_stopping_needs_everyone_within_the_same_deal():
    table = saying(Table(3).start(), "stop", 0, 1)
    two = tuple(seat.signer.aside("stop", 1) for seat in table.seats[:2])
    assert "this deal is the last" in Due(deepcopy(table)).fault(Cite(two))
    anna = saying(until_scored(table, "p p p"), "stop", 2).seats[0]
    assert notices(anna) == ["stop_lapsed"] and not anna.all(events.LastCycle)
    assert refusal(until_scored(table, "p p p").seats[0], "stop") == "last_deal_already"


def test_one_goes_home_and_one_comes_and_the_sheet_goes_on():
    table = stopped()
    anna, first = table.seats[0], summary(table.seats[0])
    table.unlink(0, 1)
    emil = table.latecomer()
    match = follow(table).seats[0].state.match
    assert [player.name for player in anna.state.root.roster] == ["Anna", "Clara", "Dora", "Emil"]
    assert (match.dealer, match.deal_count, match.owed.deals) == (0, 7, "BBBBRRRR")
    assert emil.state.match == match and not anna.state.root.settings.ranked

    second = summary(until_scored(saying(table, "stop", 0, 2, 3, 4), CONCEDED_GRAND).seats[0])
    assert (second.follows, second.result.lines[0].bock) == (first.id, True)
    left = second.takeover
    assert (left.deals_before, left.deals_left, left.owed) == (2, 6, "BBBRRRR")
    totals = {column.name: column.total for column in left.columns}
    lost = first.result.lines[0].points[1], second.result.lines[0].points[2]
    assert totals == {"Anna": 0, "Bruno": lost[0], "Clara": 0, "Dora": lost[1], "Emil": 0}

    table.host.configure(5, table.host.wishes[1])
    table.link(0, 1)
    bruno = follow(table.settle()).seats[1]  # he has missed a match, and takes the host's word
    assert bruno.state.match.totals == (0, 0, lost[1], 0, lost[0])


def test_the_deal_passes_on_from_a_dealer_who_has_gone():
    table = until_scored(saying(Table(4).start(), "stop", 0, 1, 2, 3), "p p p")
    until_scored(saying(follow(table), "stop", 0, 1, 2, 3), "p p p")
    table.unlink(0, 1)
    assert follow(table.settle()).seats[0].last(events.Dealt).dealer == "Clara"


def test_after_a_forfeit_the_deals_that_were_planned_are_left():
    table = until_scored(Table(3, 1, Settings(cycles=2)).start(), "p p p")
    table.seats[2].peer.leave()
    assert summary(table.settle().wait(6).seats[0]).takeover.deals_left == 5


def test_a_plain_start_begins_anew_and_nothing_is_followed_at_first():
    match = stopped().start().seats[0].state.match
    assert (match.totals, match.deal_count, match.owed.deals) == ((0, 0, 0, 0), 8, "")
    with pytest.raises(Failure) as caught:
        follow(Table(3))
    assert caught.value.code == "nothing_to_follow"


def test_a_column_goes_by_key_and_then_by_name():
    anna, bruno, other = (
        Column("Anna", b"a", 1),
        Column("Bruno", b"b", 2),
        Column("Bruno2", b"c", 3),
    )
    roster = Column("Bruno", b"c", 0), Column("Anna", b"new laptop", 0), Column("Robo", b"r", 0)
    columns, places = seated_in((anna, bruno, other), roster)
    assert (places, [each.total for each in columns]) == ([2, 0, 3], [1, 2, 3, 0])


def misstatements(true):
    zeroed = tuple(replace(column, total=0) for column in true.columns)
    yield replace(true, columns=zeroed)
    yield replace(true, owed="")
    yield replace(true, deals_left=1)
    yield replace(true, dealers=true.dealers[::-1])
    yield replace(true, match=bytes(32), columns=zeroed)


@pytest.mark.parametrize("which", range(5))
def test_a_misstated_takeover_is_not_joined(which):
    table = stopped()
    anna, bruno = table.seats[:2]
    table.host.remember_last_match([*misstatements(summary(anna).takeover)][which])
    follow(table)
    assert anna.last(events.Refused).code.word == "other_sheet" and not table.host.live
    assert notices(bruno)[-1] == "misstated_sheet" and not table.host.lobby.context

    table.host._dissent = lambda: None  # a host who starts all the same
    follow(table)
    assert "misstates what it takes over" in bruno.last(events.Notice).text
    assert not any(seat.peer.live for seat in table.seats[1:])


def test_a_root_with_a_malformed_takeover_does_not_verify():
    root = follow(stopped()).seats[0].state.root
    true = takeover_in(root.settings, root.context)
    twice = replace(true, columns=(*true.columns, true.columns[0]))
    unsafe = replace(true, columns=(replace(true.columns[0], name="\x1b[2J"), *true.columns[1:]))
    bad = twice, unsafe, replace(true, owed="X"), replace(true, dealers=bytes([9]))
    for context in (
        (),
        root.context * 2,
        (Label("follows", b"?"),),
        *((label_of(b),) for b in bad),
    ):
        with pytest.raises(Failure) as caught:
            audit(Transcript(replace(root, context=context), ()))
        assert caught.value.code == "unsound_takeover"


def test_a_watcher_needs_no_free_seat_and_gets_the_first():
    table = Table(4).start()
    emil = table.latecomer()
    assert emil.last(events.MatchStarted).seat is None
    table.play(passing).wait(3)
    lobby = emil.last(events.LobbyChanged)
    assert (lobby.seat, lobby.name, len(lobby.lobby.players)) == (None, "Emil", 4)
    table.start().play(passing).wait(3)
    assert [len(each.outcome.match.rows) for each in emil.all(events.MatchEnded)] == [4, 4]
    table.host.configure(5, Settings())
    assert follow(table.settle()).seats[4].last(events.MatchStarted).seat == 4


def test_the_host_hears_of_someone_who_finds_the_lobby_full():
    table = Table(4)
    assert table.latecomer(watch=False).last(events.TurnedAway).code.word == "table_full"
    assert notices(table.seats[0]) == ["came_to_full_table"]
    watchers = [table.latecomer() for _each in range(3)]
    assert not any(each.all(events.TurnedAway) for each in watchers)
    table.unlink(0, 2)
    assert table.settle().host.lobby.players[-1].name == "Fritz"


@pytest.mark.parametrize("restarts", [False, True])
def test_the_lobby_of_a_match_that_has_been_played_accuses_nobody(restarts):
    """The driver lets a guest reconsider at any time, also before the next lobby has come."""
    table = follow(stopped())
    if restarts:
        table.restart(1).wait(6)
    bruno = saying(table, "stop", 0, 1, 2, 3).seats[1]
    table.play(passing, until=lambda: not bruno.peer.live)
    assert takeover_in(bruno.peer.lobby.settings, bruno.peer.lobby.context)
    bruno.peer.reconsider()
    assert not {"misstated_sheet", "unseen_match"} & {*notices(table.settle().seats[1])}
    assert follow(table).seats[1].peer.live


def test_that_lobby_is_objected_to_if_the_host_sends_it_again():
    table = follow(stopped())
    bruno = saying(table, "stop", 0, 1, 2, 3).seats[1]
    old = bruno.peer.lobby
    table.play(passing, until=lambda: not bruno.peer.live)
    bruno.peer.receive(0, encode(old))
    assert notices(table.settle().seats[1])[-1] == "misstated_sheet"
