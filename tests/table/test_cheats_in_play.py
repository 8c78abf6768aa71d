"""Each cheat comes with the best proof that its author can make, beside an honest control."""

from dataclasses import replace

import pytest

from harness.cheats import RANDOM, Due, after_moves, run_to
from harness.table import scripted
from skatnet.crypto.claims import cards_claim, void_claim
from skatnet.crypto.deck import BURIED_PROOF, HAND_PROOF, PLAY_PROOF, SKAT_SLOTS
from skatnet.ledger.deal_state import Step
from skatnet.rules import DECK
from skatnet.wire.entries import Disclose, Join, Open, Opened, Play, Say

GRAND = "p p 18 s * G"


def proof(due, label, slots, cards, context=None):
    seed = due.holder.seed
    claim, _ = cards_claim(label, context or due.context, seed.key, due.deck.at(slots), cards)
    return claim.prove([seed.secret_key], RANDOM)


def play(due, slot, card, void_proof=None, context=None):
    return Play(slot, card, proof(due, PLAY_PROOF, [slot], [card], context), void_proof)


def opened(due, label, slots, cards):
    return Opened(bytes(sorted(cards)), proof(due, label, slots, sorted(cards)))


def void_proof(due, allowed, slots):
    seed = due.holder.seed
    claim, _ = void_claim(due.context, seed.key, due.deck.at(slots), allowed)
    return claim.prove([seed.secret_key, *(int(card in due.hand) for card in allowed)], RANDOM)


def first_turn(wanted):
    """The first turn of the Grand at which `wanted(view)` holds."""
    script = GRAND
    while not wanted((table := after_moves(script)).deciding.turn.view):
        script += " *"
    return Due(table)


def test_a_card_that_is_not_held_is_refused():
    due = Due(after_moves(GRAND))
    card, slot = next(iter(due.hand.items()))
    foreign, foreign_slot = next(iter(Due(after_moves(GRAND + " *")).hand.items()))
    assert due.fault(play(due, slot, foreign)) == "the play proof fails"
    assert "not in the player's hand" in due.fault(play(due, foreign_slot, foreign))
    assert due.is_accepted(play(due, slot, card))


def test_a_buried_card_is_refused_though_its_proof_is_true():
    due = Due(after_moves(GRAND))
    buried = due.holder.skat(due.deck)[0]
    assert "not in the player's hand" in due.fault(play(due, SKAT_SLOTS[0], buried))
    assert due.fault(play(due, 0, buried)) == "the play proof fails"


def test_a_card_cannot_be_played_twice():
    due = first_turn(lambda view: view.deal.tricks)
    (slot,) = (slot for slot in due.deck.played if slot // 10 == due.dealing.due)
    (again,) = due.holder.seed.read(due.deck.at([slot]))
    card, held_slot = next(iter(due.hand.items()))
    assert "has already been played" in due.fault(play(due, slot, again))
    assert "not in the player's hand" in due.fault(play(due, slot, card))
    assert due.is_accepted(play(due, held_slot, card))


@pytest.mark.parametrize(
    "elsewhere", [{"match": bytes(32)}, {"attempt": 2}, {"seat": 1}, {"head": bytes(32)}], ids=str
)
def test_a_play_proof_from_another_place_is_refused(elsewhere):
    due = Due(after_moves(GRAND))
    card, slot = next(iter(due.hand.items()))
    moved = play(due, slot, card, context=replace(due.context, **elsewhere))
    assert due.fault(moved) == "the play proof fails"


def test_a_revoke_is_refused():
    due = first_turn(lambda view: len(view.legal_moves()) < len(view.hand))
    hand, following = due.hand, due.dealing.deal.following
    card = next(card for card in hand if card not in following)
    allowed = due.dealing.void_cards(DECK[card])
    assert "void proof goes with" in due.fault(play(due, hand[card], card))
    for forged in (
        void_proof(due, allowed, list(hand.values())),
        void_proof(due, allowed, [slot for held, slot in hand.items() if held not in following]),
        void_proof(
            due, [*hand, *(c for c in allowed if c not in hand)][: len(allowed)], [*hand.values()]
        ),
    ):
        assert due.fault(play(due, hand[card], card, forged)) == "the void proof fails"
    follower = next(card for card in hand if card in following)
    assert "void proof goes with" in due.fault(play(due, hand[follower], follower, b""))
    assert due.is_accepted(play(due, hand[follower], follower))


def test_a_true_void_passes_with_its_proof_only():
    due = first_turn(lambda view: view.deal.following and not view.deal.following & view.hand)
    card, slot = next(iter(due.hand.items()))
    true = void_proof(due, due.dealing.void_cards(DECK[card]), list(due.hand.values()))
    assert "void proof goes with" in due.fault(play(due, slot, card))
    assert due.is_accepted(play(due, slot, card, true))


@pytest.mark.parametrize(
    ("script", "move"), [("p p 18", "GO"), ("p p 18 s *", "NO"), (GRAND, "SC")]
)
def test_a_false_open_hand_is_refused(script, move):
    due = Due(after_moves(script))
    cards, slots = list(due.hand), list(due.hand.values())
    foreign = next(card for card in range(32) if card not in cards)

    def shown(cards, slots=slots):
        return Open(move, opened(due, HAND_PROOF, slots, cards))

    assert due.fault(shown([foreign, *cards[1:]])) == "the open hand proof fails"
    assert "10 different cards" in due.fault(shown(cards[1:], slots[1:]))
    assert "10 different cards" in due.fault(shown([cards[1], *cards[1:]]))
    assert "lacks its proof" in due.fault(Say(move))
    assert due.is_accepted(shown(cards))


def test_false_buried_cards_are_refused():
    table = run_to(after_moves(GRAND), lambda s: s.dealing.step is Step.DISCLOSE, scripted("RE"))
    due = Due(table)
    cards, slots, buried = list(due.hand), list(due.hand.values()), due.holder.skat(due.deck)
    hand = opened(due, HAND_PROOF, slots, cards)
    foreign = next(card for card in range(32) if card not in cards + buried)
    false = opened(due, BURIED_PROOF, SKAT_SLOTS, [foreign, buried[1]])
    true = opened(due, BURIED_PROOF, SKAT_SLOTS, buried)
    false_hand = opened(due, HAND_PROOF, slots, [foreign, *cards[1:]])
    assert due.fault(Disclose(hand, false)) == "the buried cards proof fails"
    assert due.fault(Disclose(false_hand, true)) == "the open hand proof fails"
    assert "just when there are some" in due.fault(Disclose(hand, None))
    assert due.is_accepted(Disclose(hand, true))


@pytest.mark.parametrize(
    "action",
    [
        *map(Say, ("19", "018", "y", "s", "RE", "CJ", "G", "\x1b[H", "²")),
        Join(bytes(32), "Bruno", 0),
        Open("p", Opened(b"\xff" * 10, b"")),
        Play(31, 31, b"", None),
        b"",
        b"\x92\x00\x91\x63",
    ],
    ids=ascii,
)
def test_nonsense_in_place_of_a_bid_drops_its_signer(action):
    assert Due(after_moves()).fault(action).isprintable()
