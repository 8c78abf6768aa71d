"""What the screens tell those who play, rest or watch."""

import re

import pytest

from harness.table import NAMES, Table, at_random, in_play, passing, scripted
from skatnet.app.commands import Propose, Remove
from skatnet.language.i18n import Reader, set_reader
from skatnet.protocol import with_house_rules
from skatnet.records.archive import Archive
from skatnet.rules import PUB, Concede, Kontra, Pass, Re
from skatnet.table import events
from skatnet.wire.statements import FINISH, PAUSE, Settings
from tests.ui.sitters import Sitter, Typist


def plain(news):
    typist = Typist(Table(3))
    for each in news:
        typist.take(each)
    return typist.lines


def seat_at(table, position):
    return table.seats[table.seats[0].state.dealing.seats[position]]


def test_a_doubling_is_told_once_and_the_sheet_has_room_for_the_longest_game():
    table = in_play("18 p p NHO", 4, settings=with_house_rules(Settings(ranked=False), PUB))
    for position, move in ((2, Kontra()), (1, Re())):
        seat_at(table, position).peer.move(move)
        table.settle()
    [resting] = (seat for seat in table.seats if seat.number not in seat.state.dealing.seats)
    sitter = Sitter(table, resting.number)
    list(sitter.news())
    sitter.now += 0.1
    assert sitter.text.count("says RE!") == 1
    seat_at(table, 1).peer.move(Concede())
    table.play(until=lambda: resting.state.match.rows)
    assert "Null Ouvert Hand R " in sitter.press("s").text


@pytest.mark.parametrize(("key", "answer", "level"), [("x y", Re(), 2), ("p", Pass(), 1)])
def test_the_declarer_answers_a_kontra_and_the_defender_then_plays(key, answer, level):
    table = in_play(settings=with_house_rules(Settings(), PUB))
    defender, declarer = Sitter(table, 0), Sitter(table, 1)
    assert "Your lead" in defender.text
    defender.seat.peer.move(Kontra())
    assert "Bruno may answer the Kontra" in defender.text and "Your lead" not in defender.text
    assert "Say Re" in declarer.text and "Say Re" in plain(declarer.seat.events)[-1]
    declarer.press("1 1 enter").press(key)
    assert declarer.controls.moves == [answer] and "Say Re" not in declarer.text
    assert "Your lead" in defender.text and defender.model.view.deal.kontra == level
    assert not declarer.refusals


def test_the_question_about_a_player_who_does_not_move_names_the_charge():
    """Anna is to lead against Bruno's Grand Hand: at least 24 x 5, and Clara's share too."""
    table = in_play(settings=Settings(grace_ms=20_000), asks_before_dropping=True).wait(25)
    text = " ".join(Sitter(table, 2).text.replace("│", " ").split())
    assert "Anna is there but does not move" in text and "-240 points" in text


def test_the_evening_is_scored_as_its_match(tmp_path):
    table = in_play(settings=Settings(scoring=1))
    seat_at(table, 1).peer.move(Concede())
    anna = table.settle().play(passing).seats[0]
    ended = Archive(tmp_path).keep(anna.peer.me.identity, anna.last(events.MatchEnded))
    totals = dict(zip(ended.names, ended.outcome.match.totals, strict=True))
    assert {each.name: each.totals[-1] for each in ended.evening} == totals
    assert list(totals.values()).count(40) == 2


def test_a_watcher_without_the_host_blames_nobody_else():
    table = Table(4)
    table.unlink(0, 3)
    table.settle().start()
    watcher = table.latecomer()
    table.unlink(0, watcher.number)
    table.wait(10)
    assert watcher.last(events.Absences).stuck
    for text in (Sitter(table, watcher.number).text, "\n".join(plain(watcher.events))):
        assert "link to the host is lost" in text and "cannot go on" not in text


def test_only_those_who_have_not_agreed_are_told_how_to():
    table = Table(3, settings=Settings(cycles=2)).start()
    table.seats[0].session.say(PAUSE)
    table.seats[1].session.say(FINISH)
    asked = [
        {line for line in plain(seat.events) if line.startswith("To agree")}
        for seat in table.settle().seats
    ]
    pause, finish = "To agree, type pause.", "To agree, type finish."
    assert asked == [{finish}, {pause}, {pause, finish}]


def test_a_proposal_names_those_who_want_it():
    table = Table(3).start()
    for seat in table.seats[:2]:
        seat.session.say(PAUSE)
        table.settle()
    lines = plain(table.seats[2].events)
    assert "Anna wants a break." in lines and "Anna and Bruno want a break." in lines


def test_a_watcher_who_sits_down_does_not_make_everyone_ready():
    news = Table(3).start().play(passing).seats[0].events
    end = next(index for index, each in enumerate(news) if isinstance(each, events.MatchEnded))
    before = [*news[:end], events.CompanyChanged(watchers=("Dora",)), news[end]]
    assert "Everyone is ready." not in plain([*before, events.CompanyChanged()])
    waiting = [*before, events.CompanyChanged(unready=("Dora",)), events.CompanyChanged()]
    assert plain(waiting)[-1] == "Everyone is ready."


def test_the_keys_for_a_break_and_for_sending_a_watcher_away():
    table = Table(3)
    table.host.configure(4, Settings())
    table.settle().start().latecomer()
    anna = Sitter(table).press("z 1 z 2 k 1")
    for seat in table.seats[:3]:
        seat.peer.say(PAUSE)
    assert "The clocks stand still" in anna.text
    assert anna.press("z").controls.others == [
        *(Propose("pause"), Propose("finish"), Remove("Dora"), Propose("resume"))
    ]


def test_the_final_table_has_a_chart_and_its_replay_counts_the_skat():
    table = Table(3).start().play(scripted("18 p p GH", then=at_random(1, asides=0)))
    anna = Sitter(table)
    while "Final table" not in anna.text:
        anna.now += 10
        anna.press("enter")
    match, lines = table.seats[0].last(events.MatchEnded).outcome.match, anna.text.splitlines()
    lowest = min(total for row in match.rows for total in row.totals)
    chart = lines[next(n for n, line in enumerate(lines) if "The evening" in line) :]
    for mark, name, total in zip("●×o", NAMES, match.totals, strict=False):
        assert re.search(rf"{mark} {name} +{total} ", "\n".join(chart))
    assert re.search(rf"│ *{lowest} .*[●×o]", "\n".join(chart))

    assert f"{match.rows[0].result.points} with the skat" in anna.press("r e").text
    assert "Final table" in anna.press("q").text


def test_german_suits_have_their_signs_beside_their_names():
    set_reader(Reader(german_suits=True))
    text = Sitter(Table(3).start(), 1).text
    assert all(each in text for each in ("E Acorns", "G Leaves", "♥ Hearts", "● Bells"))
    assert not {*"♣♠♦"} & {*text}
