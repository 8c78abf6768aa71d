"""Training a side's network. These tests need torch and numba, which playing does not."""

import random

import numpy as np
import pytest

pytest.importorskip("numba")
pytest.importorskip("torch")

from skatnet.bots.learned.games import Deals, Games
from skatnet.bots.learned.masks import BIT, GAMES, NULL, TRUMPS, bits, mask_of
from skatnet.bots.learned.network import WEIGHTS, Inputs, evaluate
from skatnet.bots.solver import Solver
from skatnet.rules import DECK, Game
from tools.training import duel, lessons, openings, stored, trials
from tools.training.open_cards import goals_reached


def policy(given):
    return evaluate("policy", given)[:, :, 0]


PLAYERS = trials.Players(policy, policy, policy)
sides = pytest.mark.parametrize("side", stored.SIDES)


def random_deals(count):
    rng, rows = np.random.default_rng(0), np.arange(count)
    game = rng.choice([each for each in range(len(GAMES)) if each != NULL], count)
    cards = BIT[game[:, None], rng.permuted(np.tile(np.arange(32), (count, 1)), axis=1)]
    hands = cards[:, :30].reshape(count, 3, 10).sum(axis=2)
    declarer, said = np.bitwise_count(hands & TRUMPS).argmax(axis=1), np.zeros((count, 3), int)
    said[rows, (declarer + 1) % 3], said[rows, declarer] = 18 * (rows % 2), 20
    return Deals(game, declarer, np.zeros(count, bool), hands, cards[:, 30:].sum(axis=1), said)


def test_the_compiled_solver_finds_the_same_points_as_the_bots_solver():
    rng, cases, rows = random.Random(0), [], []
    for _deal in range(60):
        game = rng.choice([each for each in Game if each is not Game.NULL])
        index, cards = GAMES.index(game), rng.sample(DECK, 21)
        dealt = [cards[seat::3] for seat in range(3)]
        for size in (1, 4, 5, 6, 6, 7):
            hands, leader = [rng.sample(hand, size) for hand in dealt], rng.randrange(3)
            cases.append((game, hands, leader))
            left = sum(mask_of(index, hand) for hand in hands)
            rows.append(([mask_of(index, hand) for hand in dealt], left, leader, 5))
    totals = goals_reached(*map(np.array, zip(*rows, strict=True)), np.arange(1, 126))
    for (game, hands, leader), total in zip(cases, totals.tolist(), strict=True):
        solver = Solver(game, 0, 10**7)
        assert solver.reaches(hands, leader, [], total - 5)
        assert not solver.reaches(hands, leader, [], total - 4)


def test_redealing_changes_only_the_defenders_and_fits_their_bids():
    deals = random_deals(200)
    fresh, rows = trials.redealt(deals, np.random.default_rng(0)), np.arange(200)
    assert (fresh.hands[rows, deals.declarer] == deals.hands[rows, deals.declarer]).all()
    assert (np.bitwise_or.reduce(fresh.hands, axis=1) == deals.hands.sum(axis=1)).all()
    assert (np.bitwise_count(fresh.hands) == 10).all()
    assert (np.sort(fresh.hands) != np.sort(deals.hands)).any(axis=1).mean() > 0.9
    before, after = (bits(each.hands[each.said == 18]).reshape(-1, 6, 8) for each in (deals, fresh))
    assert (before.sum(axis=2) == after.sum(axis=2)).all() and (before == after)[:, 4].all()


@sides
def test_each_branch_ends_as_a_game_of_its_own_would(monkeypatch, side):
    monkeypatch.setattr(trials, "_DECLARER_WHIM", 0)
    monkeypatch.setattr(trials, "_DEFENDER_WHIM", 0)
    deals, checked = random_deals(4), set()
    found = trials.try_cards(deals, PLAYERS, side, np.random.default_rng(0))

    def play_on(games, until):
        while games.cards_played < until:
            games.play(trials.ratings(games, PLAYERS).argmax(axis=1))
        return games

    for deal, turn in np.ndindex(4, trials.EARLY_CARDS):
        games = play_on(Games(trials.some_deals(deals, np.array([deal]))), turn)
        for row in np.flatnonzero((found.planes == games.knowledge().inputs().planes).all(axis=1)):
            assert (games.mover == games.deals.declarer) == (side == "attack")
            slots = found.slots[row][found.slots[row] >= 0].astype(int)
            assert len(set(slots)) == len(slots) > 1 and bits(found.legal)[row, slots].all()
            branches = trials.some_games(games, 0 * slots)
            branches.play(slots)
            points = trials.solved_points(play_on(branches, trials.SOLVED_AFTER))
            assert points.tolist() == found.points[row, : len(slots)].tolist()
            checked.add(row)
    assert len(checked) == len(found.legal) > 8


@sides
def test_learning_moves_towards_the_cards_that_have_won(side):
    found = trials.try_cards(random_deals(20), PLAYERS, side, np.random.default_rng(0))
    found.points[:] = (80, 40, 80, 80, 80) if side == "defence" else (40, 80, 40, 40, 40)
    net, rows = stored.load(WEIGHTS, side), np.arange(len(found.legal))

    def share():
        figures = net.guess(Inputs(found.planes, found.facts))[:, :, 0]
        return (np.where(bits(found.legal), figures, -np.inf).argmax(1) == found.slots[:, 1]).mean()

    assert share() < 0.4
    for _step in range(20):
        lessons.learn(net, side, found, rows, 0.01)
    assert share() > 0.7


@sides
def test_a_duel_shows_that_the_least_liked_cards_win_fewer_games(side):
    deals = random_deals(300)
    perverse = PLAYERS._replace(**{side: lambda given: -policy(given)})
    good, bad = (duel.wins(deals, players, side) for players in (PLAYERS, perverse))
    assert (good.mean(axis=0) > bad.mean(axis=0) + 0.1).all()


def test_the_interval_is_that_of_the_differences():
    old, new = np.zeros((100, 2), bool), np.zeros((100, 2), bool)
    old[:40], new[:50] = True, True
    assert "won 50.00% and the old one 40.00%: +10.00% ±5.91%" in duel.report(old, new)


def test_interrupted_commands_end_with_the_same_weights(tmp_path, monkeypatch):
    for name, value in (("_ROUND", 16), ("_REDEALS", 1), ("_STEPS_BETWEEN_SAVES", 1)):
        monkeypatch.setattr(openings, name, value)
    monkeypatch.chdir(tmp_path)
    learn, steps = lessons.learn, []

    def stumbling(*arguments):
        steps.append(arguments)
        if len(steps) == 2:
            raise KeyboardInterrupt
        learn(*arguments)

    def run(name, rounds):
        openings.main(f"try defence --trials {name} --rounds {rounds}".split())
        files = f"--trials {name} --checkpoint {name}.pickle --weights {name}.npz"
        openings.main(f"learn defence --epochs 3 {files}".split())
        return dict(np.load(f"{name}.npz"))

    whole = run("whole", 2)
    openings.main(["try", "defence", "--trials", "torn", "--rounds", "1"])
    monkeypatch.setattr(lessons, "learn", stumbling)
    with pytest.raises(KeyboardInterrupt):
        run("torn", 2)
    torn, shipped = run("torn", 2), dict(np.load(WEIGHTS))
    assert len(steps) == 4
    assert all(np.array_equal(torn[key], whole[key]) for key in whole)
    assert not np.array_equal(whole["defence.think"], shipped.get("defence.think"))
    assert np.array_equal(whole["policy.think"], shipped["policy.think"])
