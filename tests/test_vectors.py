"""The committed vectors are current, and the product treats each case as its file says."""

import copy
import hashlib
import json
import re
from dataclasses import replace
from typing import get_args

import pytest

from skatnet.crypto.claims import hand_over_claim
from skatnet.crypto.deck import Commitment, Deck
from skatnet.crypto.elgamal import paired
from skatnet.crypto.group import ProofError
from skatnet.crypto.hashing import Context
from skatnet.crypto.holder import Seed
from skatnet.crypto.reveal import open_deck
from skatnet.crypto.shuffle import Shuffle
from skatnet.protocol import PROTOCOLS, VERSION_1, VERSION_2, Feature
from skatnet.rules import (
    BID_VALUES,
    DECK,
    Contract,
    IllegalMove,
    Match,
    OpenDeal,
    Position,
    RuleSet,
    Scoring,
    format_cards,
    parse_card,
    parse_move,
)
from skatnet.rules.asides import claim_holds
from skatnet.rules.deal import Trick
from skatnet.rules.scoring import score
from skatnet.table.ledger.ledger import Ledger
from skatnet.table.ledger.signing import signatures_in
from skatnet.wire.codec import WireError, encode
from skatnet.wire.entries import Action
from skatnet.wire.messages import Message
from skatnet.wire.statements import End, Reveal
from tools.vectors import FILES, FOLDER, name_of, render
from tools.vectors.common import as_json
from tools.vectors.legal_moves import played
from tools.vectors.scripted_table import hear

unhex = bytes.fromhex
TEXTS = {
    path.relative_to(FOLDER).as_posix(): path.read_text(encoding="utf-8")
    for path in FOLDER.rglob("*.json")
}
PARSED = {name: json.loads(text) for name, text in TEXTS.items()}
in_each_version = pytest.mark.parametrize("protocol", PROTOCOLS.values(), ids=list(PROTOCOLS))


def vectors(kind, protocol=VERSION_1):
    return PARSED[name_of(kind, protocol.version)]


def title(case):
    return case.get("reason") or case.get("name") or case.get("label") or ""


def each(kind, group, protocol=VERSION_1):
    cases = vectors(kind, protocol)[group]
    assert cases
    return pytest.mark.parametrize("case", cases, ids=map(title, cases))


def each_of_all_versions(kind, group):
    assert all(vectors(kind, protocol)[group] for protocol in PROTOCOLS.values())
    cases = [
        pytest.param(protocol, case, id=f"{version}: {title(case)}")
        for version, protocol in PROTOCOLS.items()
        for case in vectors(kind, protocol)[group]
    ]
    return pytest.mark.parametrize(("protocol", "case"), cases)


def digest(version, label, *fields):
    """As 01-encoding.md has it, without skatnet's code. Numbers come as their 8 bytes."""
    parts = (label.encode(), b"skatnet/%d" % version, *fields)
    return hashlib.sha512(b"".join(len(x).to_bytes(4, "big") + x for x in parts)).digest()[:32]


def decoded(protocol, case):
    return getattr(protocol, f"decode_{case['schema']}")(unhex(case["hex"]))


def refusal(kind, case):
    return pytest.raises(kind, match=re.escape(case["error"]))


@pytest.mark.parametrize("name", sorted(FILES.keys() | TEXTS.keys()))
def test_file_equals_a_fresh_generation(name):
    is_current = TEXTS[name] == render(name)  # not in the assert: a diff would take minutes
    assert is_current, "run: python -m tools.vectors"


@each_of_all_versions("encoding", "accepted")
def test_encoding(protocol, case):
    value = decoded(protocol, case)
    assert as_json(value) == case["value"]
    assert encode(value).hex() == case["hex"]


@each_of_all_versions("encoding", "refused")
def test_refused_encoding(protocol, case):
    with refusal(WireError, case):
        decoded(protocol, case)


@each("encoding", "refused_by_version_1", VERSION_2)
def test_version_1_refuses_the_tags_of_version_2(case):
    decoded(VERSION_2, case)
    with refusal(WireError, case):
        decoded(VERSION_1, case)


def test_every_tag_of_version_2_has_a_case():
    cases = vectors("encoding", VERSION_2)["refused_by_version_1"]
    for schema, union, place in (("message", Message, 1), ("entry", Action, 3)):
        added = {kind.TAG for kind in get_args(union) if getattr(kind, "SINCE", 1) == 2}
        assert {unhex(c["hex"])[place] for c in cases if c["schema"] == schema} == added != set()


@each_of_all_versions("hashed-points", "hashes")
def test_hash(protocol, case):
    fields = [unhex(f["bytes"]) if "bytes" in f else next(iter(f.values())) for f in case["inputs"]]
    assert protocol.domain.wide_hash(case["label"], *fields).hex() == case["wide"]
    assert protocol.domain.digest(case["label"], *fields).hex() == case["digest"]
    assert (
        protocol.domain.group.pack_scalars([protocol.domain.scalar(case["label"], *fields)]).hex()
        == case["scalar"]
    )


@in_each_version
def test_points_are_those_of_the_deck(protocol):
    points = [unhex(case["point"]) for case in vectors("hashed-points", protocol)["points"]]
    assert points == [
        each.data for each in (*protocol.domain.card_points, *protocol.domain.generators)
    ]


@each_of_all_versions("hashed-points", "refused")
def test_refused_point(protocol, case):
    with pytest.raises(ProofError):
        protocol.domain.group.require_points(unhex(case["hex"]), 1)


def context_of(protocol, case):
    at = case["context"]
    return Context(
        protocol.domain, unhex(at["match"]), at["attempt"], at["seat"], unhex(at["head"])
    )


def check_proof(protocol, case):
    at, key, proof = context_of(protocol, case), unhex(case["key"]), unhex(case["proof"])
    held, cards = (
        paired(at.group.unpack_points(unhex(case.get("ciphertexts", "")))),
        case.get("cards"),
    )
    slots = range(len(held))
    deck = Deck(
        (Commitment(at, b"", at.group.trusted(key)),), (), held, (), frozenset(range(len(held), 10))
    )
    match case["label"]:
        case "key proof":
            deck.check_commit(at, unhex(case["commitment"]), key, proof)
        case "shuffle proof":
            outputs = paired(at.group.require_points(unhex(case["outputs"]), 2 * len(held)))
            Shuffle(at, at.group.trusted(key), held, outputs).verify(proof)
        case "hand over proof":
            outputs = paired(at.group.require_points(unhex(case["outputs"]), 2 * len(held)))
            keys = map(at.group.trusted, (key, unhex(case["taker"])))
            claim, left_sides = hand_over_claim(at, *keys, held, outputs)
            claim.verify(left_sides, proof)
        case "share proof":
            deck.check_shares(at, 0, slots, unhex(case["shares"]), proof)
        case "play proof":
            deck.check_play(at, 0, 0, cards[0], proof)
        case "void proof":
            deck.check_void(at, 0, deck.held_slots(0), cards, proof)
        case "open hand proof":
            deck.check_hand(at, 0, cards, proof)
        case label:
            assert label == "buried cards proof"
            replace(deck, slots=(None,) * 30 + held).check_buried(at, 0, cards, proof)


@each_of_all_versions("proofs", "seeds")
def test_seed(protocol, case):
    seed = Seed(context_of(protocol, case), unhex(case["seed"]))
    assert (seed.commitment.hex(), seed.key.data.hex()) == (case["commitment"], case["key"])
    assert seed.permutation() == case["permutation"]
    assert protocol.domain.group.pack_scalars(seed.randomisers()).hex() == case["randomisers"]


@each_of_all_versions("proofs", "accepted")
def test_proof(protocol, case):
    check_proof(protocol, case)
    # A shuffle's proof begins with C and F, which are as long as its outputs.
    start = len(case["outputs"]) if case["label"] == "shuffle proof" else 0
    assert case["proof"][start:].startswith(case["steps"]["challenge"])


@each_of_all_versions("proofs", "refused")
def test_refused_proof(protocol, case):
    with refusal(ProofError, case):
        check_proof(protocol, case)


def test_bid_values():
    assert list(BID_VALUES) == vectors("legal-moves")["bid_values"]


@each("legal-moves", "accepted")
def test_legal_moves(case):
    game = played(vectors("legal-moves")["cards"], case["moves"])
    assert game.deal.to_move == case["to_move"]
    assert set(map(str, game.legal_moves())) == set(case["legal"].split())
    for move in case["legal"].split():
        copy.deepcopy(game).push(parse_move(move))


@each("legal-moves", "refused")
def test_refused_move(case):
    game = played(vectors("legal-moves")["cards"], case["moves"])
    with pytest.raises(IllegalMove) as refused:
        game.push(parse_move(case["move"]))
    assert refused.value.rule.name == case["reason"]


def summary(result):
    return result and {n: getattr(result, n) for n in ("won", "matadors", "game_value", "value")}


@each("scoring", "games")
def test_game_value(case):
    contract, cards = Contract.parse(case["contract"]), list(map(parse_card, case["cards"].split()))
    result = score(Position.FOREHAND, contract, case["bid"], cards, case["points"], case["tricks"])
    assert summary(result) == case["result"]


@each("scoring", "deals")
def test_deal_value(case):
    assert summary(played(vectors("scoring")["cards"], case["moves"]).result()) == case["result"]


@each("scoring", "refused")
def test_refused_score(case):
    deal = played(vectors("scoring")["cards"], case["moves"]).deal
    with refusal(ValueError, case):
        deal.result()


@each("scoring", "sheets")
def test_sheet(case):
    match = Match.new(case["seats"], case["cycles"], Scoring(case["scoring"]))
    any_result = score(Position.FOREHAND, Contract.parse("N"), 18, (), 0, 0)
    for event in case["events"]:
        if "leave" in event:
            match = match.after_leaving(event["leave"])
            continue
        assert list(match.players) == event["players"]
        value, declarer = event["value"], event["declarer"]
        result = value and replace(any_result, declarer=declarer, value=value, won=value > 0)
        match = match.after_deal(result)
        assert list(match.totals) == event["totals"]
    assert match.over
    assert list(match.places) == case["places"]


@each("house-rules", "matches", VERSION_2)
def test_house_rules(case):
    match = Match.new(
        case["seats"], case["cycles"], Scoring(case["scoring"]), RuleSet(case["options"])
    )
    for deal in case["deals"]:
        table = OpenDeal([parse_card(name) for name in deal["cards"].split()], match.deal_rules)
        for count, move in enumerate(deal["moves"].split()):
            for _count, barred, rule in (each for each in deal["refused"] if each[0] == count):
                with pytest.raises(IllegalMove) as caught:
                    table.push(barred[2:], int(barred[0]))
                assert caught.value.rule.name == rule
            table.push(move[2:], int(move[0]))
        match = match.after_deal(table.result())
        assert (match.rows[-1].bock, list(match.totals)) == (deal["bock"], deal["totals"])


@each("house-rules", "endings", VERSION_2)
def test_claims(case):
    hand, outstanding, trick = (
        tuple(map(parse_card, case[key].split())) for key in ("hand", "outstanding", "trick")
    )
    table = OpenDeal(DECK)
    for move in ("p", "p", "18", case["game"] + "H"):
        table.push(move)
    played = frozenset(DECK).difference(hand, outstanding)
    deal = replace(table.deal, played=played, trick=Trick(Position(case["leader"]), trick))
    assert claim_holds(deal, hand) == case["holds"]


def is_authentic(ledger, message):
    return all(map(ledger.state.is_authentic, signatures_in(message)))


def take(ledger, statement):
    hear(ledger, statement)
    return list(iter(ledger.advance, None))


def check_refusal(ledger, case):
    state, head = ledger.state, ledger.log.head
    statements = [ledger.protocol.decode_message(unhex(text)) for text in case["messages"]]
    authentic = [s for s in statements if state.is_authentic(s)]
    assert authentic == ([] if case["stage"] == "signature" else statements), case["reason"]
    trial = copy.deepcopy(ledger, {id(state): state})
    for statement in authentic:
        take(trial, statement)
    assert trial.log.head == head, case["reason"]
    if case["stage"] == "entry":
        assert case["error"] in trial.fault_in(statements[0]).text


@each_of_all_versions("matches", "matches")
def test_match(protocol, case):
    ledger = Ledger(protocol, protocol.decode_message(unhex(case["root"])))
    assert ledger.state.id.hex() == case["id"]
    scored, seeds, refusals = {}, {}, list(case["refused"])
    for count, text in enumerate(case["messages"]):
        while refusals and refusals[0]["after"] == count:
            check_refusal(ledger, refusals.pop(0))
        message = protocol.decode_message(unhex(text))
        assert is_authentic(ledger, message)
        if isinstance(message, Reveal):
            seeds[message.attempt, message.signer] = message.seed
        elif isinstance(message, End):
            ledger.ends.append(message)
        elif take(ledger, message) and ledger.state.scored:
            scored[ledger.state.scored.attempt] = ledger.state.scored
    assert not refusals
    outcome = ledger.outcome()
    assert (outcome.head.hex(), outcome.reason.value) == (case["head"], case["ending"])
    assert [*outcome.match.totals, *outcome.match.places] == case["totals"] + case["places"]
    if protocol.has(Feature.ENDS):
        assert outcome.result(protocol).hex() == case["result"]
        assert sorted(outcome.confirmers(protocol, ledger.ends)) == case["confirmed_by"]
    for row, deal in zip(outcome.match.rows, case["deals"], strict=True):
        assert (list(row.players), row.result and row.result.value) == (
            deal["players"],
            deal["value"],
        )
        state = scored[deal["attempt"]]
        sent = {player: seeds[state.attempt, seat] for player, seat in enumerate(state.seats)}
        opening = open_deck(state.deck, sent)
        assert not opening.false_seeds + opening.false_shuffles
        assert format_cards(DECK[card] for card in opening.cards) == deal["cards"]
