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
from skatnet.crypto.shuffle import ShuffleClaim
from skatnet.ledger.editions import CURRENT, EDITIONS
from skatnet.ledger.ledger import Ledger
from skatnet.ledger.signing import signatures_in
from skatnet.protocol import DOMAIN, house_rules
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
from skatnet.rules.facts import Trick
from skatnet.rules.scoring import score
from skatnet.wire.codec import WireError, encode, has_tag_among
from skatnet.wire.entries import Action
from skatnet.wire.messages import SKIPPED_TAGS, Message, decode_message
from skatnet.wire.statements import End, Reveal, Settings
from tools.vectors import FOLDER, GENERATORS, render
from tools.vectors.common import as_json
from tools.vectors.house_rules import push
from tools.vectors.legal_moves import played
from tools.vectors.scripted_table import hear

unhex = bytes.fromhex
TEXTS = {path.stem: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.json")}
OLDER = {n: json.loads((FOLDER / "editions" / f"{n}.json").read_bytes()) for n in (1, 2)}
PARSED = {name: json.loads(text) for name, text in TEXTS.items()}


def vectors(kind):
    return PARSED[kind]


def title(case):
    return case.get("reason") or case.get("name") or case.get("label") or ""


def each(kind, group):
    cases = vectors(kind)[group]
    assert cases
    return pytest.mark.parametrize("case", cases, ids=map(title, cases))


def each_of_all_editions(kind, group):
    by_version = {CURRENT.version: vectors(kind)} | {n: OLDER[n][kind] for n in OLDER}
    assert all(content[group] for content in by_version.values())
    cases = [
        pytest.param(EDITIONS[version], case, id=f"{version}: {title(case)}")
        for version, content in by_version.items()
        for case in content[group]
    ]
    return pytest.mark.parametrize(("edition", "case"), cases)


def digest(version, label, *fields):
    """As 01-encoding.md has it, without skatnet's code. Numbers come as their 8 bytes."""
    parts = (label.encode(), b"skatnet/%d" % version, *fields)
    return hashlib.sha512(b"".join(len(x).to_bytes(4, "big") + x for x in parts)).digest()[:32]


def decoded(case):
    return (decode_message if case["schema"] == "message" else CURRENT.decode_entry)(
        unhex(case["hex"])
    )


def refusal(kind, case):
    return pytest.raises(kind, match=re.escape(case["error"]))


@pytest.mark.parametrize("name", sorted({*GENERATORS, *TEXTS}))
def test_file_equals_a_fresh_generation(name):
    is_current = TEXTS[name] == render(name)  # not in the assert: a diff would take minutes
    assert is_current, "run: python -m tools.vectors"


@each("encoding", "accepted")
def test_encoding(case):
    value = decoded(case)
    assert as_json(value) == case["value"]
    assert encode(value).hex() == case["hex"]


@each("encoding", "refused")
def test_refused_encoding(case):
    with refusal(WireError, case):
        decoded(case)


def test_every_tag_has_a_case():
    cases = vectors("encoding")["accepted"]
    messages = {case["value"]["type"] for case in cases if case["schema"] == "message"}
    actions = {case["value"]["action"]["type"] for case in cases if case["schema"] == "entry"}
    assert messages == {kind.__name__ for kind in get_args(Message)}
    assert actions == {kind.__name__ for kind in get_args(Action)}


def test_only_the_skipped_messages_are_skipped():
    content = vectors("encoding")
    others = [case["hex"] for case in (*content["accepted"], *content["refused"])]
    texts = *content["skipped"], *others
    skipped = [text for text in texts if has_tag_among(SKIPPED_TAGS, unhex(text))]
    assert skipped == content["skipped"] != []


@each_of_all_editions("hashed-points", "hashes")
def test_hash(edition, case):
    domain, label = edition.domain, case["label"]
    fields = [unhex(f["bytes"]) if "bytes" in f else next(iter(f.values())) for f in case["inputs"]]
    assert domain.wide_hash(label, *fields).hex() == case["wide"]
    assert domain.digest(label, *fields).hex() == case["digest"]
    assert domain.group.pack_scalars([domain.scalar(label, *fields)]).hex() == case["scalar"]


@pytest.mark.parametrize("version", EDITIONS)
def test_points_are_those_of_the_deck(version):
    domain, cases = EDITIONS[version].domain, OLDER.get(version, PARSED)["hashed-points"]["points"]
    points = [unhex(case["point"]) for case in cases]
    assert points == [each.data for each in (*domain.card_points, *domain.generators)]


@each_of_all_editions("hashed-points", "refused")
def test_refused_point(edition, case):
    with pytest.raises(ProofError):
        edition.domain.group.require_points(unhex(case["hex"]), 1)


def context_of(case):
    at = case["context"]
    return Context(DOMAIN, unhex(at["match"]), at["attempt"], at["seat"], unhex(at["head"]))


def check_proof(case):
    at, key, proof = context_of(case), unhex(case["key"]), unhex(case["proof"])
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
            ShuffleClaim(at, at.group.trusted(key), held, outputs).verify(proof)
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


@each("proofs", "seeds")
def test_seed(case):
    seed = Seed(context_of(case), unhex(case["seed"]))
    assert (seed.commitment.hex(), seed.key.data.hex()) == (case["commitment"], case["key"])
    assert seed.permutation() == case["permutation"]
    assert DOMAIN.group.pack_scalars(seed.randomisers()).hex() == case["randomisers"]


@each("proofs", "accepted")
def test_proof(case):
    check_proof(case)
    # A shuffle's proof begins with C and F, which are as long as its outputs.
    start = len(case["outputs"]) if case["label"] == "shuffle proof" else 0
    assert case["proof"][start:].startswith(case["steps"]["challenge"])


@each("proofs", "refused")
def test_refused_proof(case):
    with refusal(ProofError, case):
        check_proof(case)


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


@each("house-rules", "matches")
def test_house_rules(case):
    rules = house_rules(Settings(frozenset(case["features"])))
    match = Match.new(case["seats"], case["cycles"], Scoring(case["scoring"]), rules)
    for deal in case["deals"]:
        table = OpenDeal([parse_card(name) for name in deal["cards"].split()], match.deal_rules)
        for count, move in enumerate(deal["moves"].split()):
            for _count, barred, rule in (each for each in deal["refused"] if each[0] == count):
                with pytest.raises(IllegalMove) as caught:
                    table.push(barred[2:], int(barred[0]))
                assert caught.value.rule.name == rule
            push(table, parse_move(move[2:]), int(move[0]))
        match = match.after_deal(table.result())
        assert (match.rows[-1].bock, list(match.totals)) == (deal["bock"], deal["totals"])
        assert match.owed.deals == deal["owed"]
    assert match.over


@each("house-rules", "endings")
def test_claims(case):
    hand, outstanding, trick = (
        tuple(map(parse_card, case[key].split())) for key in ("hand", "outstanding", "trick")
    )
    table = OpenDeal(DECK, RuleSet.SPITZE)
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
    statements = [decode_message(unhex(text)) for text in case["messages"]]
    authentic = [s for s in statements if state.is_authentic(s)]
    assert authentic == ([] if case["stage"] == "signature" else statements), case["reason"]
    trial = copy.deepcopy(ledger, {id(state): state})
    for statement in authentic:
        take(trial, statement)
    assert trial.log.head == head, case["reason"]
    if case["stage"] == "entry":
        assert case["error"] in trial.fault_in(statements[0]).text


@each("matches", "matches")
def test_match(case):
    ledger = Ledger(decode_message(unhex(case["root"])))
    assert ledger.state.id.hex() == case["id"]
    scored, seeds, refusals = {}, {}, list(case["refused"])
    for count, text in enumerate(case["messages"]):
        while refusals and refusals[0]["after"] == count:
            check_refusal(ledger, refusals.pop(0))
        message = decode_message(unhex(text))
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
    assert outcome.result(CURRENT).hex() == case["result"]
    assert sorted(outcome.confirmers(CURRENT, ledger.ends)) == case["confirmed_by"]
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
