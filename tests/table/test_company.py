"""Latecomers who watch, and guests who are not ready."""

import pytest

from harness.table import START_TIME, Table, at_random, passing
from skatnet.base.errors import Failure
from skatnet.ledger.editions import CURRENT
from skatnet.ledger.signing import NO_PARENT, Signer
from skatnet.table import events
from skatnet.table.lobby.host import MAX_WATCHERS
from skatnet.table.outputs import Send
from skatnet.wire.codec import encode
from skatnet.wire.messages import Hello, Watching, Wishes, decode_message
from skatnet.wire.saved import Seated
from skatnet.wire.statements import PAUSE, Certificate, Have, Kind, Reveal, Settings, Statement


def under_way(deals=1, settings=None, **options):
    """Three at a table with four seats."""
    table = Table(3, **options)
    table.host.configure(4, settings or Settings())
    anna = table.settle().start().seats[0]
    return table.play(at_random(1), until=lambda: len(anna.all(events.Scored)) >= deals).settle()


def is_a(data, kind):
    return isinstance(decode_message(data), kind)


def story(seat):
    moves = [
        (m.player, "??" if "." in str(m.move) else str(m.move)) for m in seat.all(events.Moved)
    ]
    return moves, [each.match for each in seat.all(events.Scored)]


def test_a_latecomer_watches_chats_and_sits_down_for_the_next_match():
    table = under_way()
    anna, bruno, _clara = table.seats
    dora = table.latecomer()
    assert dora.last(events.MatchStarted).seat is None
    assert [seat.last(events.CompanyChanged).watchers for seat in (anna, bruno)] == [("Dora",)] * 2
    dora.peer.chat("n'Abend")
    bruno.peer.chat("Moin")
    assert table.settle().seats[1].last(events.Said) == events.Said("Dora", "n'Abend")
    assert dora.last(events.Said) == events.Said("Bruno", "Moin")
    table.play(at_random(2)).wait(3)
    assert story(dora) == story(anna) and not dora.all(events.Notice)
    assert not any(each.missing_seeds for each in dora.all(events.DealOpened))
    assert dora.last(events.MatchEnded).outcome == anna.last(events.MatchEnded).outcome
    assert all(isinstance(item, Seated) for item in dora.saved)
    assert table.start().seats[3].last(events.MatchStarted).seat == 3
    assert bruno.last(events.CompanyChanged).watchers == ()


def test_a_watcher_learns_no_hidden_card():
    table = under_way()
    dora = table.latecomer()
    table.play(at_random(3), until=lambda: len(dora.all(events.Scored)) == 2).settle()
    seeds = [m for m in map(decode_message, dora.received) if isinstance(m, Reveal)]
    assert {each.attempt for each in seeds} == {1, 2} and dora.state.attempts == 3
    assert not any(each.hand for each in dora.all(events.Dealt))
    assert not any(s.view.hand or s.view.buried for s in dora.all(events.Situation) if s.view)


def test_nothing_that_a_watcher_sends_or_leaves_undone_changes_the_match():
    table = under_way()
    anna, dora = table.seats[0], table.latecomer()
    with pytest.raises(Failure):
        dora.peer.say(PAUSE)
    forger = Signer(CURRENT, dora.peer.me.identity, anna.session.id, 1)
    for message in (
        forger.statement(anna.log.height, NO_PARENT, Kind.LEAVE),
        forger.aside(PAUSE, 1),
    ):
        table.send(3, 0, message)
    dora.frozen = True
    ended = table.play(passing).seats[0].last(events.MatchEnded)
    assert (len(ended.outcome.match.rows), ended.outcome.match.left) == (3, ())
    assert not anna.all(events.Proposals)


def test_a_watcher_comes_back_after_a_lost_link_and_can_be_sent_away():
    table = under_way()
    anna, dora = table.seats[0], table.latecomer()
    table.unlink(0, 3)
    assert table.settle().seats[1].last(events.CompanyChanged).watchers == ()
    table.play(passing, until=lambda: len(anna.all(events.Scored)) == 2).settle().link(0, 3)
    assert story(table.settle().seats[3]) == story(anna)
    with pytest.raises(Failure):
        table.host.remove("Bruno")
    table.host.remove("Dora")
    assert table.settle().seats[3].last(events.TurnedAway).code.word == "removed"
    assert anna.peer.live and len(dora.all(events.MatchStarted)) == 1


def test_a_watcher_takes_the_seat_of_a_player_who_was_dropped():
    table = under_way(settings=Settings(grace_ms=10_000))
    table.latecomer()
    table.play(passing, until=lambda: table.deciding is table.seats[2]).settle().unlink(0, 2)
    table.seats[2].frozen = True
    assert table.wait(45).host.live is None
    assert [each.name for each in table.start().host.live.root.roster] == ["Anna", "Bruno", "Dora"]


def test_a_watcher_is_back_before_the_host_has_missed_them():
    table = under_way()
    anna, dora = table.seats[0], table.latecomer()
    table.host.link_up(4, dora.end)
    table.host.receive(4, encode(Hello("Dora", bytes(32), False, anna.session.id, START_TIME)))
    table.host.receive(4, encode(Have(anna.session.id, 0, anna.session.id)))
    sent = [each for each in table.host.take_outputs() if isinstance(each, Send) and each.link == 4]
    assert any(is_a(each.data, Certificate) for each in sent)


def test_nobody_watches_unseen():
    table = under_way()
    anna, dora = table.seats[0], table.latecomer()
    table.unlink(0, 3)
    dora.frozen, sent = True, len(table.traffic)
    table.link(0, 3)
    table.send(3, 0, Hello("Dora", None, False, anna.session.id, START_TIME))
    table.send(3, 0, next(m for s, _r, m in table.traffic if s == 3 and is_a(m, Have)))
    table.play(passing, until=lambda: len(anna.all(events.Scored)) == 2)
    assert anna.last(events.CompanyChanged).watchers == ()
    assert not any(to == 3 and is_a(data, Statement) for _by, to, data in table.traffic[sent:])


def test_a_watcher_cannot_ask_for_the_whole_log_without_end():
    table = under_way(0)
    dora = table.latecomer()
    greeting = [data for by, _to, data in table.traffic if by == 3 and is_a(data, Wishes | Hello)]
    for link in range(10, 30):
        table.host.link_up(link, dora.end)
        for data in greeting:
            table.host.receive(link, data)
    sent = [each.data for each in table.host.take_outputs() if isinstance(each, Send)]
    assert sum(is_a(data, Watching) for data in sent) == 9


def test_who_cannot_watch_is_turned_away_and_the_host_is_told():
    table = under_way(0)
    assert table.latecomer(watch=False).last(events.TurnedAway).code.word == "match_under_way"
    assert table.seats[0].last(events.Notice).text.startswith("Dora wants to join")
    full = Table(3).start()
    assert not any(full.latecomer().all(events.TurnedAway) for _ in range(MAX_WATCHERS))
    assert full.latecomer().last(events.TurnedAway).code.word == "table_full"


def test_start_waits_until_everyone_has_read_the_result():
    table = Table(3, reads_results=True).start().play(passing)
    anna, bruno, clara = table.seats
    assert bruno.last(events.CompanyChanged).unready == ("Bruno", "Clara")
    clara.peer.wish(ready=True)
    table.settle().start().wait(60)
    assert bruno.last(events.CompanyChanged) == events.CompanyChanged((), ("Bruno",), True)
    assert anna.peer.live is None
    bruno.peer.wish(ready=True)
    assert all(len(seat.all(events.MatchStarted)) == 2 for seat in table.settle().seats)
    assert anna.session.root.started == table.now


def test_leaving_while_one_reads_costs_nothing():
    table = Table(3, reads_results=True).start().play(passing)
    table.seats[2].peer.wish(ready=True)
    table.settle().start().unlink(0, 1)
    assert table.settle().seats[0].last(events.Refused).code.word == "too_few_left"
    assert len(table.seats[0].all(events.MatchStarted)) == 1
