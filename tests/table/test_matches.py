"""Whole matches in memory, and every way of leaving one."""

import pytest

from harness.cheats import after_moves
from harness.table import Table, at_random, passing, scripted
from skatnet.base.errors import Failure
from skatnet.ledger.ledger import Cause, Reason
from skatnet.rules import Concede, OpenDeal, parse_move
from skatnet.table import events


def public(seat):
    """A declarer alone is told which cards he buried, so moves are compared by their deals."""
    told = [(moved.player, moved.deal) for moved in seat.all(events.Moved)]
    return told, seat.all(events.HandOpened | events.Scored | events.DealOpened)


def agreed_outcome(seats):
    (outcome,) = {seat.last(events.MatchEnded).outcome for seat in seats}
    assert all(public(seat) == public(seats[0]) for seat in seats)
    return outcome


def assert_replays_with_open_cards(record):
    table = OpenDeal(record.cards, record.deal.rules)
    for position, move in record.deal.moves:
        table.push(type(move)(record.burials[position]) if str(move) == "??.??" else move, position)
    assert table.result() == record.result


@pytest.mark.parametrize(
    ("size", "seed"),
    [
        (3, 1),
        pytest.param(3, 2, marks=pytest.mark.slow),
        pytest.param(4, 3, marks=pytest.mark.slow),
        (4, 4),
    ],
)
def test_random_matches_agree(size, seed):
    table = Table(size, seed, mesh=seed % 2).start().play(at_random(seed))
    outcome = agreed_outcome(table.seats)
    assert (outcome.reason, len(outcome.match.rows)) == (Reason.COMPLETE, size)
    records = table.seats[0].all(events.DealOpened)
    for record, row in zip(records, outcome.match.rows, strict=True):
        assert_replays_with_open_cards(record)
        assert (record.result and record.result.value) == (row.result and row.result.value)


@pytest.mark.parametrize(
    "script",
    [
        "GO",
        "NOH",
        "s * NO",
        "s * N RE",
        "CH RE",
        "HHZ * RE * RE *",
        "s * G SC * * * * RE * RE",
        "s * S" + " *" * 27 + " RE * RE * RE",
    ],
    ids=lambda script: script[:16],
)
def test_every_kind_of_deal_scores_as_with_open_cards(script):
    table = after_moves("p p 18")
    first = table.seats[0]
    table.play(scripted(script, at_random(0, asides=0)), until=lambda: first.all(events.Scored))
    table.settle()
    assert all(public(seat) == public(first) for seat in table.seats)
    record = first.last(events.DealOpened)
    assert_replays_with_open_cards(record)
    assert record.buried == record.burials.get(record.deal.declarer)
    assert first.last(events.Scored).match.totals == (record.result.value, 0, 0)
    assert bool(first.all(events.HandOpened)) == ("O" in script or "SC" in script)


def test_an_illegal_move_is_refused_and_sends_nothing():
    table = after_moves()
    sent = len(table.traffic)
    for seat, move, rule in (
        (1, parse_move("19"), "19"),
        (2, parse_move("18"), "not your turn"),
        (0, Concede(), "only during card play"),
    ):
        with pytest.raises(Failure, match=rule):
            table.seats[seat].peer.move(move)
    assert len(table.settle().traffic) == sent


@pytest.mark.parametrize("leaver", [0, 1, 2], ids=["host", "due", "other"])
def test_leaving_a_table_of_three_is_a_forfeit(leaver):
    table = after_moves()
    table.seats[leaver].peer.leave()
    outcome = agreed_outcome(table.settle().seats)
    assert (outcome.reason, outcome.match.rows) == (Reason.FORFEIT, ())
    assert outcome.winners == tuple(seat for seat in range(3) if seat != leaver)
    assert {seat.last(events.Left).cause for seat in table.seats} == {Cause.LEFT}


def test_when_the_resting_dealer_leaves_the_deal_goes_on():
    table = after_moves("", 4)
    table.seats[3].peer.leave()
    outcome = agreed_outcome(table.play(passing).seats)
    assert not table.seats[0].last(events.Left).redeal
    assert [row.dealer for row in outcome.match.rows] == [3, 0, 1, 2]
    assert len(table.seats[0].all(events.Dealt)) == 4
    assert (outcome.reason, outcome.match.places) == (Reason.COMPLETE, (1, 1, 1, 4))


@pytest.mark.parametrize("leaver", [0, 1], ids=["host", "due"])
def test_when_a_player_of_four_leaves_the_dealer_deals_again_and_plays(leaver):
    table = after_moves("", 4)
    table.seats[leaver].peer.leave()
    table.settle().seats[leaver].frozen = True
    stayers = [seat for seat in table.play(passing).seats if not seat.frozen]
    outcome = agreed_outcome(stayers)
    assert stayers[0].last(events.Left).redeal
    assert [row.dealer for row in outcome.match.rows] == [3, 1 - leaver, 2]
    assert outcome.match.rows[0].players == (1 - leaver, 2, 3)
    assert (outcome.reason, outcome.match.places[leaver]) == (Reason.COMPLETE, 4)
    void_seeds = [seat.session._author.seeds[1] for seat in table.seats[:3]]
    assert not any(seed in data for seed in void_seeds for _, _, data in table.traffic)


@pytest.mark.parametrize("leavers", [(1, 2), (0, 3), (0, 2)], ids=str)
def test_when_two_leave_together_the_log_orders_them(leavers):
    table = after_moves("", 4)
    for leaver in leavers:
        table.seats[leaver].peer.leave()
    outcome = agreed_outcome(table.settle().seats)
    assert (outcome.reason, sorted(outcome.match.left)) == (Reason.FORFEIT, list(leavers))


def test_leaving_before_all_have_joined_cancels_the_match():
    table = Table().begin()
    table.seats[2].peer.leave()
    outcome = agreed_outcome(table.settle().seats)
    assert (outcome.cancelled, outcome.winners) == (True, ())


def test_leaving_after_the_last_move_changes_nothing_and_start_begins_again():
    table = Table().start()
    anna = table.seats[0]
    table.play(passing, until=lambda: len(anna.all(events.Moved)) == 8).settle()
    last = table.deciding
    last.peer.move(parse_move("p"))
    last.peer.step()
    last.peer.leave()
    first = agreed_outcome(table.settle().seats)
    assert last.number in anna.log.leaves
    assert (first.reason, first.match.left) == (Reason.COMPLETE, ())

    table.start()
    (ids,) = {tuple(each.id for each in seat.all(events.MatchStarted)) for seat in table.seats}
    assert len(set(ids)) == 2
    assert {seat.last(events.Dealt).number for seat in table.seats} == {1}
    assert anna.last(events.Dealt).hand != anna.all(events.Dealt)[0].hand
