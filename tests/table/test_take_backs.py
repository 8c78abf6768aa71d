"""Taking a move back and dealing again: by everyone's consent, and by nothing less."""

import io
from copy import deepcopy
from dataclasses import replace
from functools import cache

import pytest

from harness.cheats import Due
from harness.table import Table, in_play, scripted
from skatnet.base.errors import Failure
from skatnet.iss import read_records
from skatnet.ledger.audit import audit
from skatnet.protocol import with_house_rules
from skatnet.records.export import iss_record
from skatnet.rules import PUB, Kontra, Pass, Phase, Play, parse_move
from skatnet.table import events
from skatnet.table.seat.asking import BOT_WAITS
from skatnet.wire.entries import Cite
from skatnet.wire.statements import Clock, Settings
from tests.table.test_matches import agreed_outcome, assert_replays_with_open_cards


@cache
def _after_two_cards(size):
    table = in_play(size=size, mesh=True, settings=with_house_rules(Settings(), PUB))
    return moved(table, "* *")


def after_two_cards(size=3):
    """Bruno plays a Grand Hand. Anna has led, and he has answered."""
    return deepcopy(_after_two_cards(size))


def moved(table, script):
    for word in script.split():
        table.deciding.peer.move(scripted(word)(table.deciding.session.view))
        table.settle()
    return table


def saying(table, word, *seats):
    for seat in seats:
        table.seats[seat].peer.say(word)
        table.settle()
    return table


def refusal(seat, word):
    with pytest.raises(Failure) as caught:
        seat.peer.say(word)
    return caught.value.code


def notices(seat):
    return [notice.code.word for notice in seat.all(events.Notice)]


def consents(table, word, seats):
    log = table.seats[0].log
    return tuple(table.seats[n].signer.aside(word, log.height, head=log.head) for n in seats)


def test_a_card_goes_back_with_those_since_and_the_record_has_the_deal_as_it_went():
    table = after_two_cards()
    anna, _bruno, clara = table.seats
    cards, height = anna.state.dealing.deal.trick.cards, anna.log.height
    assert not saying(table, "undo", 0, 1).seats[0].all(events.TakenBack)
    (request,) = clara.last(events.Requests).open
    assert (request.move, request.agreed, request.awaited) == (
        Play(cards[0]),
        ("Anna", "Bruno"),
        ("Clara",),
    )
    saying(table, "undo", 2)
    assert clara.last(events.TakenBack).moves == (
        ("Bruno", Play(cards[1])),
        ("Anna", Play(cards[0])),
    )
    assert anna.log.height == height + 1 and not clara.last(events.Requests).open
    assert table.deciding is anna and len(anna.turn.view.hand) == 10

    other = Play(max(anna.turn.view.hand - {cards[0]}))
    anna.peer.move(other)
    table.play()
    assert audit(anna.last(events.MatchEnded).transcript).outcome == agreed_outcome(table.seats)
    opened = clara.all(events.DealOpened)[0]
    assert_replays_with_open_cards(opened)
    (replay,) = read_records(io.BytesIO(iss_record(opened).encode()))
    played = [move for _who, move in replay.moves if isinstance(move, Play)]
    assert (played[0], len(played)) == (other, 30)


def test_those_who_rest_are_asked_for_a_new_deal_but_not_for_a_move():
    table = after_two_cards(5)
    assert refusal(table.seats[2], "undo") == "not_a_player"
    assert saying(table, "undo", 1, 0, 3).seats[4].all(events.TakenBack)
    hand = table.seats[0].last(events.Dealt).hand
    assert not saying(table, "redeal", 2, 0, 1, 3).seats[0].all(events.Redealt)
    anna = saying(table, "redeal", 4).seats[0]
    dealt = anna.last(events.Dealt)
    assert anna.all(events.Redealt) and (dealt.number, dealt.dealer) == (1, "Emil")
    assert dealt.hand != hand and not anna.all(events.DealOpened)


def test_nothing_goes_back_across_a_pick_up_but_the_game_does():
    table = Table(3).start()
    assert refusal(table.seats[0], "undo") == "nothing_to_take_back"
    moved(table, "18 p p s *")
    assert {refusal(seat, "undo") for seat in table.seats} == {"back_across_pick_up"}
    moved(table, "NO")
    assert refusal(table.seats[0], "undo") == "back_across_pick_up"
    deal = saying(table, "undo", 1, 0, 2).seats[0].state.dealing.deal
    assert (deal.phase, deal.open_hand) == (Phase.DECLARING, None)


def test_a_kontra_against_a_game_that_was_taken_back_does_not_come_again():
    table = in_play(mesh=True, settings=with_house_rules(Settings(), PUB))
    anna, _bruno, clara = table.seats
    clara.peer.move(Kontra())
    old = clara.signer.aside("X", clara.state.move_scope)
    saying(table.settle(), "undo", 1, 0, 2)
    assert [str(move) for _who, move in anna.last(events.TakenBack).moves] == ["X", "GH"]
    moved(table, "CH")
    assert anna.state.dealing.deal.kontra == 0
    assert "does not belong here" in Due(deepcopy(table)).fault(Cite((old,)))
    clara.peer.move(Kontra())
    assert table.settle().seats[0].state.dealing.deal.kontra == 1


def test_an_answer_to_the_turn_before_a_take_back_is_dropped():
    table = moved(Table(3).start(), "18")
    anna = table.seats[0]
    stale = anna.turn.serial
    moved(saying(table, "undo", 1, 0, 2), "20")
    anna.peer.move(parse_move("y"), stale)
    assert table.settle().deciding is anna and anna.turn.view.deal.bid == 20


def test_asking_right_after_a_card_means_that_card():
    table = after_two_cards()
    clara = table.seats[2]
    card = clara.turn.view.legal_moves()[0]
    clara.peer.move(card)
    table._work(clara)
    saying(table, "undo", 2)
    assert table.seats[0].last(events.Requests).open[0].move == card


def test_consent_that_is_stale_forged_or_short_is_cheating():
    table = after_two_cards()
    saved = consents(table, "undo0", range(3))
    assert Due(deepcopy(table)).is_accepted(Cite(saved))
    due = Due(moved(table, "*"))
    fresh = consents(table, "undo0", range(3))
    elsewhere = table.seats[1].signer.aside("undo0", fresh[0].scope, head=bytes(32))
    for cited, fault in (
        (saved, "another position"),
        ((fresh[0], saved[1], fresh[2]), "another position"),
        ((fresh[0], elsewhere, fresh[2]), "another position"),
        (fresh[:2], "not all who have to agree"),
        ((fresh[0], fresh[0], fresh[2]), "not all who have to agree"),
        ((fresh[0], *consents(table, "undo1", [1, 2])), "not all who have to agree"),
        ((fresh[0], replace(fresh[2], signer=1), fresh[2]), "did not sign"),
        (
            tuple(replace(a, scope=fresh[0].scope, head=fresh[0].head) for a in saved),
            "did not sign",
        ),
        (consents(table, "keep0", range(3)), "does not belong here"),
    ):
        assert fault in due.fault(Cite(cited))


def test_a_match_without_the_feature_has_no_take_backs():
    table = after_two_cards()
    state = table.seats[0].state
    bare = replace(state, root=replace(state.root, settings=Settings()))
    with pytest.raises(ValueError, match="begun without"):
        bare.must_agree_to("undo0")


def test_playing_on_lets_all_consent_lapse():
    table = moved(saying(after_two_cards(), "undo", 0, 1), "*")
    anna = table.seats[0]
    assert not anna.last(events.Requests).open and notices(anna) == ["request_lapsed"]
    assert not saying(table, "undo", 0, 2).seats[0].all(events.TakenBack)


def test_what_was_refused_is_not_shown_again():
    table = saying(saying(after_two_cards(), "undo", 0), "refuse", 1)
    anna, bruno, _clara = table.seats
    assert notices(anna) == ["request_refused"] and refusal(anna, "undo") == "refused_already"
    assert refusal(bruno, "refuse") == "no_request"
    shown = len(moved(table, "*").seats[1].all(events.Requests))
    table.send(0, 1, consents(table, "undo0", [0])[0])
    assert len(table.settle().seats[1].all(events.Requests)) == shown
    assert notices(bruno) == ["request_refused", "request_repeated"]


def test_a_request_that_is_ignored_three_times_in_a_deal_is_the_last():
    table = after_two_cards()
    for _time in range(3):
        moved(saying(table, "redeal", 0), "*")
    assert refusal(table.seats[0], "redeal") == "asked_too_often"
    table.play(until=lambda: table.seats[0].all(events.Scored)).settle()
    assert saying(table, "redeal", 0, 1, 2).seats[0].all(events.Redealt)


def test_a_request_stops_no_clock():
    table = moved(Table(3, settings=Settings(clock=Clock(5_000, 0))).start(), "18")
    anna = saying(table, "redeal", 0).wait(17).seats[0]
    assert [(left.player, left.cause.value) for left in anna.all(events.Left)] == [
        ("Anna", "flag_fell")
    ]


def test_bots_agree_even_if_a_card_of_theirs_crosses_the_request():
    table = moved(in_play(people=[0], bot=True), "*")
    anna, bruno, _clara = table.seats
    bruno.peer.move(bruno.turn.view.legal_moves()[0])
    saying(table, "undo", 0)
    assert [player for player, _move in anna.last(events.TakenBack).moves] == ["Bruno", "Anna"]
    assert not notices(anna)


def test_a_bot_waits_a_while_for_the_other_persons_answer():
    table = moved(Table(3, people=[1, 2], bot=True).start(), "18")
    bot = saying(table, "undo", 1).seats[0]
    bot.peer.move(Pass())
    assert table.wait(int(BOT_WAITS) - 1).seats[2].last(events.Requests).open
    assert bot.last(events.Moved).move != Pass() and table.wait(2).deciding is table.seats[2]


def test_a_restart_finds_the_deal_as_it_is_after_a_take_back():
    table = saying(after_two_cards(), "undo", 1, 0, 2).restart(1).wait(5)
    assert table.deciding is table.seats[1] and len(table.deciding.turn.view.hand) == 10
    ends = [seat.last(events.MatchEnded).outcome for seat in table.play().seats]
    assert ends[0].reason.value == "complete" and ends == [ends[0]] * 3
