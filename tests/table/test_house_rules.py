"""House rules and claims between peers: hidden pushes, and the cheats against them."""

import io
from copy import deepcopy
from dataclasses import replace
from functools import cache

import pytest

from harness.cheats import RANDOM, Due, run_to
from harness.table import Table, at_random, scripted
from skatnet.base.errors import Failure
from skatnet.crypto.claims import hand_over_claim
from skatnet.crypto.deck import SKAT_SLOTS
from skatnet.crypto.elgamal import Ciphertext, pack_ciphertexts
from skatnet.iss import read_records
from skatnet.ledger.audit import audit
from skatnet.ledger.deal_state import Step
from skatnet.ledger.signing import is_ranked
from skatnet.protocol import with_house_rules
from skatnet.records.export import iss_record
from skatnet.rules import PUB, Bury, Claim, Game, Kontra, Play, RuleSet
from skatnet.table import events
from skatnet.wire import entries
from skatnet.wire.statements import Reveal, Settings
from tests.table.test_matches import agreed_outcome, assert_replays_with_open_cards

SETTINGS = with_house_rules(Settings(), PUB | RuleSet.SCHIEBERAMSCH)


@cache
def _after(script):
    if not script:
        return Table(3, 4, SETTINGS, mesh=True).start()
    earlier, _space, word = script.rpartition(" ")
    table = after(earlier)
    table.deciding.peer.move(scripted(word)(table.deciding.session.view))
    return table.settle()


def after(script):
    return deepcopy(_after(script))


def refusal(seat, move):
    with pytest.raises(Failure) as caught:
        seat.peer.move(move)
    return caught.value.code


def test_a_match_with_every_rule_agrees_verifies_and_is_unranked():
    table = Table(4, 6, SETTINGS).start().play(at_random(6, asides=0))
    outcome, anna = agreed_outcome(table.seats), table.seats[0]
    assert not anna.last(events.LobbyChanged).lobby.settings.ranked
    assert audit(anna.last(events.MatchEnded).transcript).outcome == outcome
    deals = [each.deal for each in anna.all(events.DealOpened)]
    assert any(deal.kontra for deal in deals) and any(True in deal.pushes for deal in deals)
    for record in anna.all(events.DealOpened):
        assert_replays_with_open_cards(record)


@pytest.mark.parametrize("withheld", range(3))
def test_a_schieberamsch_has_its_record_without_one_seed(withheld):
    table = after("p p p s * s * s *")
    anna = table.seats[0]
    table.play(until=lambda: anna.all(events.DealOpened)).settle()
    transcript = anna.session.snapshot().transcript
    items = (i for i in transcript.items if not (isinstance(i, Reveal) and i.signer == withheld))
    (opened,) = audit(replace(transcript, items=tuple(items))).open_deals()
    (replay,) = read_records(io.BytesIO(iss_record(opened).encode()))
    assert (replay.result, len(opened.burials)) == (anna.last(events.DealOpened).result, 2)


def test_only_the_taker_can_read_a_pushed_skat():
    table = after("p p p s * p s")
    anna, bruno, clara = table.seats
    pushed = anna.session.view.buried
    assert clara.last(events.SkatSeen).cards == pushed and not bruno.all(events.SkatSeen)
    assert all(m.move.cards is None for m in bruno.all(events.Moved) if isinstance(m.move, Bury))

    deck = bruno.state.dealing.deck
    holders = [seat.session._author._holder(seat.state.dealing) for seat in table.seats]
    old, new = deck.burials[0].buried, deck.at(SKAT_SLOTS)
    mixed = [Ciphertext(a, b) for a, _b in (*old, *new) for _a, b in (*old, *new)]
    readable = [{each.decrypt(holder.seed.secret_key) for each in mixed} for holder in holders]
    skat = {each.decrypt(holders[0].seed.secret_key) for each in old}
    assert [len(skat & points) for points in readable] == [2, 0, 2]


def test_a_root_that_calls_house_rules_ranked_is_not_believed():
    players = Table(3).start().seats[0].state.root.roster
    assert is_ranked(Settings(), players)
    assert not is_ranked(with_house_rules(Settings(ranked=True), RuleSet.KONTRA), players)


def test_a_pushed_jack_is_cheating():
    due = Due(after("p p p s"))
    hand = due.seat.session.view.hand
    jack, other = min(hand & {*Game.GRAND.trumps}), max(hand - {*Game.GRAND.trumps})
    assert refusal(due.seat, Bury({jack, other})) == "jack_pushed"
    cheat = due.author.make_move(due.context, due.dealing, Bury({jack, other}))
    assert "may not push a jack" in due.fault(cheat)
    honest = due.author.make_move(due.context, due.dealing, due.seat.turn.view.legal_moves()[0])
    assert due.is_accepted(honest)
    assert due.fault(replace(honest, proof=cheat.proof)) == "the shuffle proof fails"
    assert "lacks its proof" in due.fault(entries.Bury(honest.cards, honest.proof))


def test_a_swapped_skat_is_cheating():
    def is_due(state):
        return state.dealing.step is Step.HAND_OVER

    due = Due(run_to(after("p p p s *"), is_due, scripted("s")))
    assert due.is_accepted(entries.HandOver(*due.holder.hand_over(due.context, due.deck, 1)))
    _cards, proof = due.holder.hand_over(due.context, due.deck, 1)
    assert "point" in due.fault(entries.HandOver(bytes(4 * 33), proof))
    swapped = due.deck._with(SKAT_SLOTS, due.deck.at([0, 31]))
    for deck, taker in ((swapped, 1), (due.deck, 2)):
        cards, proof = due.holder.hand_over(due.context, deck, taker)
        assert "not the one that was pushed" in due.fault(entries.HandOver(cards, proof))

    # The same, but with a proof that is made for the true statement.
    new = due.deck._ciphertexts(due.holder.hand_over(due.context, swapped, 1)[0])
    keys, seed = (due.deck.key(0), due.deck.key(1)), due.holder.seed
    claim, _ = hand_over_claim(due.context, *keys, due.deck.at(SKAT_SLOTS), new)
    secrets = [seed.secret_key, *due.context.scalars("hand over randomisers", 2, seed.data)]
    forged = entries.HandOver(pack_ciphertexts(new), claim.prove(secrets, RANDOM))
    assert "not the one that was pushed" in due.fault(forged)


def test_a_kontra_after_ones_first_card_is_refused_or_is_cheating():
    table = after("18 p p GH")
    table.seats[0].peer.move(Play(min(table.seats[0].turn.view.hand)))
    assert refusal(table.seats[0], Kontra()) == "kontra_too_late"  # though not yet final
    late = entries.Cite((table.settle().seats[0].signer.aside("X", 1),))
    assert "before one's own first card" in Due(table).fault(late)


def test_a_false_claim_is_refused_unseen_or_is_cheating():
    due = Due(after("p p 18 GH"))
    sent = len(due.table.traffic)
    assert refusal(due.seat, Claim()) == "claim_unproven"
    assert len(due.table.settle().traffic) == sent
    assert "cannot lose a trick" in due.fault(
        due.author.make_move(due.context, due.dealing, Claim())
    )
    assert "lacks its proof" in due.fault(entries.Say("CL"))


@pytest.mark.parametrize("is_null", [False, True])
def test_a_true_claim_ends_the_deal_in_a_ranked_match(is_null):
    """In Null it is made out of turn."""
    for seed in range(40):
        table = Table(3, seed).start()
        anna, choose = table.seats[0], scripted("p p 18 s * N" if is_null else "p p 18")

        def may_claim(anna=anna):
            view = anna.session.view
            return view and Claim() in view.asides() and view.is_to_move != is_null

        while not (may_claim() or anna.all(events.Scored)):
            table.deciding.peer.move(choose(table.deciding.session.view))
            table.settle()
        if not anna.all(events.Scored) and anna.session.view.deal.contract:
            break
    hand = anna.session.view.hand
    anna.peer.move(Claim())
    clara = table.settle().seats[2]
    assert clara.last(events.HandOpened).cards == hand and clara.last(events.Scored).deal.is_claimed
    opened = clara.last(events.DealOpened)
    (replay,) = read_records(io.BytesIO(iss_record(opened).encode()))
    assert replay.result == opened.result and "HR[" not in iss_record(opened)
    assert [str(move) for _who, move in replay.moves[-3:]] == ["SC", "RE", "RE"]
