"""Nobody says Kontra or Re after seeing too much, and no program's input is lost over it."""

from copy import deepcopy
from dataclasses import replace
from functools import cache
from itertools import permutations

import pytest

from harness.cheats import Due
from harness.table import in_play
from skatnet.base.errors import Failure
from skatnet.ledger.audit import audit
from skatnet.ledger.deal_state import InvalidEntry
from skatnet.ledger.ledger import Cause
from skatnet.rules import Claim, Concede, Ending, Kontra, Pass, Play, Re, ShowCards
from skatnet.table import events
from skatnet.table.codes import Alert
from skatnet.wire.entries import Cite, Entry, Say
from skatnet.wire.statements import PAUSE, RESUME, Clock, Settings
from tests.simulator.doubles import cheap_cryptography

KONTRA = Settings(frozenset({"kontra"}))
BIDS = {0: "p p 18", 1: "18 p p", 2: "p 18 p"}


@pytest.fixture(autouse=True)
def _cheap():
    with cheap_cryptography():
        yield


@cache
def _declared_by(seat, settings):
    return in_play(f"{BIDS[seat]} GH", settings=settings, mesh=True)


def declared_by(seat, settings=KONTRA):
    """A Grand Hand. Anna is to lead."""
    return deepcopy(_declared_by(seat, settings))


def make(table, seat, *moves):
    for move in moves:
        table.seats[seat].peer.move(move)
    return table.settle()


def card_of(seat):
    view = seat.session.view
    return Play(view.deal.playable(view.hand)[0])


def play_cards(table, count):
    for _ in range(count):
        make(table, table.deciding.number, card_of(table.deciding))
    return table


def story(table):
    """What all have been told since the declaration."""
    told = ([(m.player, m.move) for m in seat.all(events.Moved)][4:] for seat in table.seats)
    first, *others = told
    assert all(each == first for each in others)
    return first


def deal_of(table):
    (deal,) = {seat.state.dealing.deal for seat in table.seats}
    return deal


def refusal(seat, move):
    with pytest.raises(Failure) as caught:
        seat.peer.move(move)
    return caught.value.code


def test_a_concession_out_of_turn_stays_secret_until_its_player_is_due():
    table = declared_by(1)
    sent = len(table.traffic)
    make(table, 1, Concede())
    assert len(table.traffic) == sent
    assert table.seats[1].last(events.Notice).code is Alert.HELD_BACK
    result = play_cards(table, 1).seats[2].last(events.Scored).match.rows[0].result
    assert (result.ending, result.kontra) == (Ending.DECLARER_CONCEDED, 0)


def test_a_held_concession_is_said_as_soon_as_both_defenders_have_played():
    table = make(play_cards(declared_by(1), 1), 0, Concede())
    assert not deal_of(play_cards(table, 1)).conceded
    assert deal_of(play_cards(table, 1)).conceded == {0}


def test_once_both_defenders_have_played_a_concession_is_not_held():
    table = make(play_cards(declared_by(2), 2), 0, Concede())
    assert story(table)[-1] == ("Anna", Concede())


def test_a_concession_in_turn_and_shown_cards_are_never_held():
    assert make(declared_by(0), 0, Concede()).seats[1].all(events.Scored)
    assert story(make(declared_by(1), 1, ShowCards())) == [("Bruno", ShowCards())]


@pytest.mark.parametrize("cards", [0, 1])
@pytest.mark.parametrize("move", [Concede(), Claim()], ids=str)
def test_a_concession_or_claim_that_comes_too_early_is_not_shown_and_cannot_be_cited(move, cards):
    table = play_cards(declared_by(2), cards)
    anna, _bruno, clara = table.seats
    hand = clara.session._author.open_all_ten(clara.state.aside_context(2), clara.state.dealing)
    aside = clara.signer.aside(str(move), 1, hand if move == Claim() else None)
    table.send(2, 0, aside)
    assert not any(seat.all(events.Announced | events.Scored) for seat in table.settle().seats)
    with pytest.raises(InvalidEntry) as caught:
        anna.state.check(anna.log.height, anna.log.head, Entry(0, Cite((aside,))))
    assert caught.value.remark.code.word == "aside_too_early"


@pytest.mark.parametrize("answer", [Pass(), Re()], ids=str)
@pytest.mark.parametrize(
    ("declarer", "defender", "cards"),
    [(d, k, n) for d in range(3) for k in range(3) if k != d for n in range(k + 1)],
)
def test_after_a_kontra_the_declarer_is_due_at_once(declarer, defender, cards, answer):
    table = make(play_cards(declared_by(declarer), cards), defender, Kontra())
    seat = table.seats[declarer]
    assert {each.state.due for each in table.seats} == {declarer}
    assert (seat.turn.view.legal_moves(), seat.turn.view.asides()) == ([Pass()], [Re()])
    make(table, declarer, answer)
    said = [move for _who, move in story(table)[cards:]]
    assert said == ([Kontra(), Re()] if answer == Re() else [Kontra()])
    assert table.deciding.number == cards
    assert refusal(seat, Re()) == ("already_re" if answer == Re() else "re_declined")


def test_a_doubled_game_is_scored_and_verified():
    table = make(make(make(declared_by(1), 2, Kontra()), 1, Re()), 0, Concede())
    make(play_cards(table, 3), 2, Concede())
    ended = table.seats[0].session.snapshot()
    assert audit(ended.transcript).outcome.match.rows[0].result.kontra == 2


def test_a_re_after_the_first_trick_is_never_cited_and_is_cheating_in_turn():
    table = make(make(play_cards(declared_by(0), 1), 1, Kontra()), 0, Pass())
    anna = play_cards(table, 2).seats[0]
    late = anna.signer.aside("XX", 1)
    table.send(0, 1, late)
    assert deal_of(table.settle()).kontra == 1
    assert not Due(table).is_accepted(Cite((late,)))
    while table.deciding is not anna:
        play_cards(table, 1)
    assert not Due(table).is_accepted(Say("XX"))


def test_a_declarer_cannot_play_or_concede_in_place_of_an_answer():
    table = declared_by(0)
    due = Due(table)
    card = card_of(due.seat)
    due = Due(make(table, 1, Kontra()))
    played = due.author.make_move(due.context, due.dealing, card)
    assert due.fault(played) == due.fault(Say("RE"))
    assert due.is_accepted(Say("p")) and due.is_accepted(Say("XX"))


def test_only_the_declarer_answers():
    table = make(declared_by(1), 2, Kontra())
    assert refusal(table.seats[0], Re()) == "only_declarer_re"
    assert refusal(table.seats[0], Pass()) == "play_a_card"
    assert refusal(table.seats[0], Kontra()) == "already_kontra"


def deliver(table, count):
    """So many messages, which leaves the others on their way."""
    left = iter(range(count))
    table.settle(until=lambda: next(left, None) is None)


@pytest.mark.parametrize("answer", [[Pass()], [Re()], [Re(), Pass()]], ids=str)
@pytest.mark.parametrize(("declarer", "defender"), [*permutations(range(3), 2)])
@pytest.mark.slow
def test_a_card_that_crosses_a_kontra_is_played_once_whenever_it_comes(declarer, defender, answer):
    """Anna's program has been asked to lead, and answers after any number of messages."""
    for delay in range(30):
        table = declared_by(declarer)
        anna, asked = table.seats[0], table.seats[declarer]
        card, turns = card_of(anna), len(anna.all(events.Turn))
        table.seats[defender].peer.move(Kontra())
        deliver(table, delay)
        was_settled = not table._in_flight
        make(table, 0, card)
        assert asked.turn.view.deal.awaits_re
        said = [move for _who, move in story(make(table, declarer, *answer))]
        assert sorted(said, key=str) == sorted({card, Kontra(), *answer} - {Pass()}, key=str)
        assert len(anna.all(events.Turn)) == turns + (anna is asked)
        assert table.deciding.number == 1
        if was_settled:
            return
    raise AssertionError("the messages never ended")


@pytest.mark.parametrize("in_one_go", [True, False])
@pytest.mark.parametrize("order", [*permutations(["card", "show", "concede", "answer"])])
def test_all_that_is_sent_after_a_kontra_is_held_in_any_order(order, in_one_go):
    table = make(declared_by(1), 2, Kontra())
    card = card_of(table.seats[0])
    inputs = {"card": (0, card), "show": (1, ShowCards()), "concede": (2, Concede())}
    for number, name in enumerate(order):
        seat, move = inputs.get(name, (1, Re()))
        table.seats[seat].peer.move(move)
        if not in_one_go and "answer" not in order[: number + 1]:
            assert story(table.settle()) == [("Clara", Kontra())]
        elif not in_one_go:
            table.settle()
    told = story(play_cards(table.settle(), 1))
    assert told[:2] == [("Clara", Kontra()), ("Bruno", Re())]
    assert {*told[2:4]} == {("Anna", card), ("Bruno", ShowCards())}
    assert told[5:] == [("Clara", Concede())]


def test_one_card_is_held_and_only_from_whoever_was_to_play():
    table = make(declared_by(1), 2, Kontra())
    anna, bruno, clara = table.seats
    first, second = sorted(anna.session.view.hand)[:2]
    assert refusal(anna, card_of(clara)) == "not_held"
    make(table, 0, Play(first))
    for seat, move in (anna, Play(second)), (bruno, card_of(bruno)), (clara, card_of(clara)):
        assert refusal(seat, move) == "out_of_turn"
    assert story(make(table, 1, Pass()))[1:] == [("Anna", Play(first))]


def test_an_answer_to_an_earlier_turn_is_not_taken_for_the_answer_to_a_kontra():
    table = declared_by(0)
    anna = table.seats[0]
    earlier = anna.turn.serial
    make(table, 1, Kontra())
    anna.peer.move(Pass(), earlier)
    assert deal_of(table.settle()).awaits_re
    anna.peer.move(Pass(), anna.turn.serial)
    assert len(story(play_cards(table.settle(), 1))) == 2


def test_when_both_defenders_say_kontra_at_once_it_counts_once():
    table = declared_by(1)
    table.seats[0].peer.move(Kontra())
    make(make(table, 2, Kontra()), 1, Pass())
    assert deal_of(play_cards(table, 3)).kontra == 1
    assert not any(seat.all(events.Left) for seat in table.seats)


def test_a_card_chosen_in_a_break_leaves_time_for_re():
    table = declared_by(0)
    card = card_of(table.seats[0])
    for seat in table.seats:
        seat.peer.say(PAUSE)
    make(make(table.settle(), 0, card), 1, Kontra()).host.say(RESUME)
    make(table.settle(), 0, Re())
    assert story(table) == [("Bruno", Kontra()), ("Anna", Re()), ("Anna", card)]


@pytest.mark.parametrize("answer", [Pass(), Re()], ids=str)
@pytest.mark.parametrize("restarted", [1, 2], ids=["declarer", "defender"])
def test_a_restart_at_any_moment_of_a_kontra_loses_and_repeats_nothing(restarted, answer):
    for delay in range(12):
        table = make(play_cards(declared_by(1), 1), 2, Kontra()).restart(restarted)
        bruno = table.seats[1]
        assert table.deciding is bruno and bruno.turn.view.deal.awaits_re
        bruno.peer.move(answer)
        deliver(table, delay)
        deal = deal_of(play_cards(table.restart(restarted), 2))
        assert (deal.kontra, len(deal.tricks)) == (1 + (answer == Re()), 1)
        assert refusal(bruno, Re()) in ("already_re", "re_declined")


def test_a_held_card_that_a_restart_has_lost_is_asked_for_again():
    table = make(play_cards(declared_by(0), 1), 2, Kontra())
    make(table, 1, card_of(table.seats[1])).restart(1)
    assert make(table, 0, Pass()).deciding.number == 1
    assert len(deal_of(play_cards(table, 2)).tricks) == 1


def test_the_answer_runs_on_the_declarers_clock_alone():
    table = declared_by(1, replace(KONTRA, clock=Clock(20_000, 0)))
    make(make(table, 2, Kontra()).wait(15), 1, Pass())
    assert table.seats[0].state.clocks.left_ms == (20_000, 5_000, 20_000)
    table = make(declared_by(1, replace(KONTRA, clock=Clock(20_000, 0))), 2, Kontra()).wait(21)
    left = table.seats[0].last(events.Left)
    assert (left.player, left.cause) == ("Bruno", Cause.FLAG_FELL)
