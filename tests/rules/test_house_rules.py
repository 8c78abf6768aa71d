"""Kontra, Ramsch and Bock: their values, and what they refuse."""

import io
from random import Random

import pytest

from harness.deals import NAMES, cards, record_of
from harness.table import at_random
from skatnet.iss import read_records
from skatnet.language.results import outcome, sum_of
from skatnet.protocol import house_rules, with_house_rules
from skatnet.rules import (
    HOUSE_RULES,
    PUB,
    Contract,
    IllegalMove,
    Match,
    OpenDeal,
    Position,
    RuleSet,
    Scoring,
    parse_card,
)
from skatnet.rules.ramsch import score_ramsch
from skatnet.rules.scoring import score
from skatnet.wire.statements import Feature, Settings
from tools.vectors.legal_moves import CARDS

SCHIEBE = PUB | RuleSet.SCHIEBERAMSCH
WITH_2, WITH_1 = "CJ SJ", "CJ"


def game(contract, points, kontra=0, *, bock=False, jacks=WITH_2, bid=18, tricks=5):
    declared = Position.FOREHAND, Contract.parse(contract), bid, cards(jacks)
    rules = RuleSet.IN_BOCK if bock else RuleSet.TOURNAMENT
    return score(*declared, points, tricks, rules=rules, kontra=kontra)


def after(script, rules=SCHIEBE):
    """A move out of turn has its position in front, as in 1:X."""
    table = OpenDeal([parse_card(name) for name in CARDS.split()], rules)
    for word in script.split():
        who, _colon, move = word.rpartition(":")
        table.push(move, int(who) if who else None)
    return table


def test_every_house_rule_is_a_feature_of_its_own():
    plain = Settings(frozenset({Feature.NO_HINTS}))
    for rule in HOUSE_RULES:
        settings = with_house_rules(plain, rule)
        assert (house_rules(settings), settings.features) == (rule, {"no_hints", rule.name.lower()})
        assert with_house_rules(settings, RuleSet.TOURNAMENT) == plain


@pytest.mark.parametrize(
    ("result", "value"),
    [
        (game("S", 70, 1), 66),
        (game("S", 50, 1), -132),
        (game("S", 70, 2), 132),
        (game("S", 50, 2), -264),
        (game("S", 70, 2, bock=True), 264),
        (game("S", 50, 2, bock=True), -528),
        (game("N", 0, 1, tricks=0), 46),
        (game("S", 83, 1, jacks=WITH_1, bid=27), -132),
    ],
)
def test_the_value_after_kontra(result, value):
    assert result.changes == (value, 0, 0)
    assert sum_of(result, NAMES).endswith(f" {value}")


@pytest.mark.parametrize(
    ("taken", "tricks", "rules", "unseen", "changes"),
    [
        ((58, 40, 22), (4, 3, 3), PUB, 0, (-58, 0, 0)),
        ((70, 50, 0), (6, 4, 0), PUB, 0, (-140, 0, 0)),
        ((60, 60, 0), (5, 5, 0), PUB, 0, (-120, -120, 0)),
        ((45, 45, 30), (4, 3, 3), PUB, 0, (-45, -45, 0)),
        ((40, 40, 40), (4, 3, 3), PUB, 0, (0, 0, 0)),
        ((120, 0, 0), (9, 1, 0), PUB, 0, (-240, 0, 0)),
        ((120, 0, 0), (10, 0, 0), PUB, 0, (120, 0, 0)),
        ((120, 0, 0), (10, 0, 0), PUB | RuleSet.IN_BOCK, 0, (240, 0, 0)),
        ((58, 40, 22), (4, 3, 3), SCHIEBE, 2, (-232, 0, 0)),
        # Forehand takes the last trick, and the skat holds 21 points.
        ((30, 39, 30), (4, 3, 3), PUB, 0, (-51, 0, 0)),
        ((30, 39, 30), (4, 3, 3), PUB | RuleSet.SKAT_TO_LOSER, 0, (0, -60, 0)),
        ((21, 39, 39), (4, 3, 3), PUB | RuleSet.SKAT_TO_LOSER, 0, (0, -60, -60)),
        ((33, 33, 33), (4, 3, 3), PUB | RuleSet.SKAT_TO_LOSER, 0, (0, 0, 0)),
    ],
)
def test_the_value_of_a_ramsch(taken, tricks, rules, unseen, changes):
    result = score_ramsch(taken, tricks, 0, rules, unseen)
    assert result.changes == changes
    if value := max(changes, key=abs):
        assert f"{value:+}" in outcome(result, NAMES) and sum_of(result, NAMES).endswith(
            f" {value}"
        )


@pytest.mark.parametrize(
    ("result", "causes"),
    [
        (game("S", 60), True),
        (game("S", 59), False),
        (game("N", 60), False),
        (game("S", 50, 1), True),
        (game("S", 70, 1), False),
        (game("S", 70, 2), True),
        (game("S", 60, 2), True),
        (game("GH", 70), True),
        (game("GH", 50), False),
        (game("G", 70), False),
    ],
)
@pytest.mark.parametrize("seats", [3, 4])
def test_what_causes_one_bock_round(result, causes, seats):
    assert Match.new(seats, 4, rules=PUB).after_deal(result).owed.deals == "B" * seats * causes
    assert not Match.new(seats, 4, rules=RuleSet.KONTRA).after_deal(result).owed


def test_bock_rounds_queue_and_leave_tournament_points_alone():
    match = Match.new(3, 2, Scoring.SEEGER_FABIAN, PUB).after_deal(game("GH", 70))
    assert RuleSet.IN_BOCK in match.deal_rules
    match = match.after_deal(None).after_deal(game("S", 60, bock=True))
    assert (match.rows[-1].points, match.rows[-1].bonuses) == ((0, 0, -132), (40, 40, -50))
    assert (match.owed.deals, len(match.dealers)) == ("BBBB", 3)
    match = match.after_deal(score_ramsch((58, 40, 22), (4, 3, 3), 0, match.deal_rules))
    assert (match.rows[-1].points, match.rows[-1].bonuses) == ((-116, 0, 0), (0, 0, 0))
    assert [row.bock for row in match.rows] == [False, True, True, True]


DECLARED = "18 y p p s D8.D7 G"


@pytest.mark.parametrize(
    ("script", "rules", "rule"),
    [
        (f"{DECLARED} 1:X", RuleSet.RAMSCH, "NO_KONTRA"),
        ("18 y p p 1:X", PUB, "ONLY_IN_PLAY"),
        (f"{DECLARED} 0:X", PUB, "ONLY_DEFENDERS_KONTRA"),
        (f"{DECLARED} 1:X 2:X", PUB, "ALREADY_KONTRA"),
        (f"{DECLARED} CA C9 1:X", PUB, "KONTRA_TOO_LATE"),
        (f"{DECLARED} 2:X", PUB | RuleSet.KONTRA_BIDDERS, "ONLY_BIDDERS_KONTRA"),
        (f"{DECLARED} 0:XX", PUB, "RE_NEEDS_KONTRA"),
        (f"{DECLARED} 1:X 2:XX", PUB | RuleSet.KONTRA_BIDDERS, "ONLY_DECLARER_RE"),
        (f"{DECLARED} CA C9 2:X C7 0:XX 0:XX", PUB, "ALREADY_RE"),
        (f"{DECLARED} 1:X CA 0:XX", PUB, "RE_TOO_LATE"),
        (f"{DECLARED} 0:CL", PUB, "CLAIM_UNPROVEN"),
        (f"{DECLARED} 1:CL", PUB, "ONLY_DECLARER_CLAIMS"),
        (f"{DECLARED} 0:CL", RuleSet.NO_CLAIMS, "NO_CLAIMS"),
        *((f"p p p 0:{move}", PUB, "NOT_IN_RAMSCH") for move in ("RE", "SC", "X", "XX", "CL")),
        ("p p p s", PUB, "PLAY_A_CARD"),
        ("p p p GH", SCHIEBE, "TAKE_OR_PUSH"),
        ("p p p s CJ.D7", SCHIEBE, "JACK_PUSHED"),
        ("p p p s CA.CT s D7.D8", SCHIEBE, "NOT_HELD"),
    ],
)
def test_refused_with_the_rule_that_it_breaks(script, rules, rule):
    before, _space, last = script.rpartition(" ")
    after(before, rules)
    with pytest.raises(IllegalMove) as caught:
        after(f"{before} {last}", rules)
    assert caught.value.rule.name == rule


def test_the_skat_goes_round_and_each_sees_only_their_part():
    table = after("p p p s CA.CT p s")
    assert table.view(2).picked_up == cards("CA CT") and not table.view(1).picked_up
    assert len(table.legal_moves()) == 11 * 10 // 2  # rearhand holds one jack
    table.push("CA.DK")
    assert (table.deal.pushes, table.skat) == ((True, False, True), cards("CA DK"))
    assert (table.deal.to_move, table.view(0).buried) == (0, cards("CA CT"))


def test_records_read_back_and_ordinary_ones_stay_pure():
    kinds = set()
    for seed in range(300):
        rules = SCHIEBE.switched(RuleSet.SCHIEBERAMSCH, seed % 2)
        rules |= (RuleSet.TOURNAMENT, RuleSet.IN_BOCK, RuleSet.SKAT_TO_LOSER)[seed % 3]
        table, choose = OpenDeal.shuffled(Random(seed), rules), at_random(seed, asides=0)
        while table.deal.to_move is not None:
            table.push(choose(table.view(table.deal.to_move)))
        deal, record = table.deal, record_of(table)
        (replay,) = read_records(io.BytesIO(record.encode()))
        assert replay.result == table.result(), record
        assert ("HR[" in record) == bool(deal.is_ramsch or deal.kontra or seed % 3 == 1)
        assert " CL " not in record
        kinds.add((deal.is_ramsch, deal.kontra, deal.is_claimed, False in deal.pushes))
    assert {kind[1] for kind in kinds} == {0, 1, 2} and all(map(any, zip(*kinds, strict=True)))


def test_an_unknown_house_rule_is_named():
    (replay,) = read_records(io.BytesIO(b"(;GM[Skat]HR[revolution]MV[w CA] ;)"))
    assert '"revolution" is not a house rule' in replay.error
