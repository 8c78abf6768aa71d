"""What players say about a deal is worth what the engine makes of its cards."""

from itertools import product
from random import Random

import pytest

from skatnet.rules import DECK, Contract, Position, RuleSet
from skatnet.rules.contract import HAND_CONTRACTS, PICK_UP_CONTRACTS
from skatnet.rules.match import fabian_bonuses, fabian_totals, who_plays
from skatnet.rules.ramsch import score_ramsch
from skatnet.rules.rounds import bock_causes
from skatnet.rules.rule_set import BOCK_CAUSES
from skatnet.rules.scoring import score
from skatnet.rules.stated import StatedGame, StatedRamsch, losing_points

ALL_CAUSES = RuleSet.BOCK | BOCK_CAUSES
SPITZEN = tuple(map(Contract.parse, ("CP", "DHP", "HHSP", "SOP")))
PLAYS = [(0, 0), (0, 1), (30, 3), (31, 3), (60, 5), (61, 5), (89, 8), (90, 8), (120, 9), (120, 10)]


def test_a_stated_game_scores_as_the_played_one():
    chance = Random(1)
    contracts = (*HAND_CONTRACTS, *PICK_UP_CONTRACTS, *SPITZEN)
    for contract, (points, tricks) in product(contracts, PLAYS):
        for bid in (18,) if contract.null_value else (18, 36, 72):
            held, kontra, bock = chance.sample(DECK, 12), chance.randrange(3), chance.random() < 0.5
            rules = RuleSet.IN_BOCK if bock else RuleSet.TOURNAMENT
            declared = Position.REARHAND, contract, bid, held
            failed = contract.spitze and chance.random() < 0.5
            played = score(
                *declared, points, tricks, rules=rules, kontra=kontra, spitze_failed=failed
            )
            counts = not contract.null_value
            stated = StatedGame(
                contract,
                played.matadors,
                played.won,
                schneider=counts and not 30 < points < 90,
                schwarz=counts and tricks in (0, 10),
                kontra=kontra,
                overbid_at=bid if played.overbid else 0,
                is_split=counts and points == 60,
            ).result(Position.REARHAND, rules)
            for fact in ("changes", "won", "matadors", "levels", "overbid"):
                assert getattr(stated, fact) == getattr(played, fact), (fact, played)
            assert bock_causes(stated, ALL_CAUSES) == bock_causes(played, ALL_CAUSES)


@pytest.mark.parametrize(
    ("contract", "facts"),
    [
        ("G", {"matadors": 5}),
        ("C", {"matadors": 0}),
        ("N", {"matadors": 1}),
        ("GP", {"matadors": -4}),
        ("C", {"matadors": 1, "kontra": 3}),
        ("C", {"matadors": 1, "overbid_at": 36}),
        ("C", {"matadors": 2, "won": False, "overbid_at": 36}),
        ("C", {"matadors": 1, "won": False, "overbid_at": 37}),
        ("C", {"matadors": 1, "won": False, "schneider": True, "is_split": True}),
    ],
)
def test_an_impossible_game_is_refused(contract, facts):
    with pytest.raises(ValueError):
        StatedGame(Contract.parse(contract), **facts)


@pytest.mark.parametrize(
    ("taken", "tricks", "rules"),
    [
        ((20, 67, 30), (2, 5, 3), RuleSet.RAMSCH),
        ((0, 30, 80), (0, 3, 7), RuleSet.RAMSCH | RuleSet.IN_BOCK),
        ((49, 0, 49), (5, 0, 5), RuleSet.SKAT_TO_LOSER),
        ((0, 30, 80), (0, 3, 7), RuleSet.RAMSCH_CAP.at(250)),
        ((40, 40, 40), (3, 4, 3), RuleSet.RAMSCH),
        ((0, 110, 0), (0, 10, 0), RuleSet.RAMSCH | RuleSet.IN_BOCK),
    ],
)
def test_a_stated_ramsch_scores_as_the_played_one(taken, tricks, rules):
    played = score_ramsch(taken, tricks, 1, rules, unseen_pushes=2)
    scorers = played.losers if played.durchmarsch is None else [played.durchmarsch]
    points = played.points[played.losers[0]] if played.losers else 0
    stated = StatedRamsch(points, played.jungfrau, 2, played.durchmarsch is not None)
    assert stated.result(scorers, rules).changes == played.changes
    assert not played.losers or points in losing_points(len(played.losers), rules)


def test_with_five_the_dealer_and_the_third_rest_and_a_loss_gives_the_others_24():
    assert who_plays([1, 2, 3, 4, 0]) == (1, 2, 4)
    assert fabian_bonuses(5, range(5), 1, won=False, table=5) == (24, -50, 24, 24, 24)


def test_totals_get_the_extras_of_their_games():
    assert fabian_totals([3, 0, 1, 0], [1, 2, 0, 0]) == (160, -70, 140, 90)
