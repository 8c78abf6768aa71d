import random
from dataclasses import fields
from pathlib import Path

import numpy as np
import pytest

from harness.deals import cards
from skatnet import bots
from skatnet.app.bot_seats import is_hurried, pause_for
from skatnet.bots import auction, card_play
from skatnet.bots.goals import LOSS_COST, WIN_BONUS
from skatnet.bots.inference import knowledge_of, likely_worlds, opinion_of
from skatnet.bots.learned.games import Deals, Games
from skatnet.bots.learned.masks import GAMES, SLOT, mask_of, matadors
from skatnet.bots.learned.prospects import FIRST_WIN, worth
from skatnet.bots.sure import is_sure
from skatnet.iss import view_of_unfinished
from skatnet.rules import (
    DECK,
    Bury,
    Contract,
    Game,
    OpenDeal,
    Phase,
    Position,
    parse_card,
    parse_move,
)
from skatnet.rules import matadors as engine_matadors
from skatnet.rules.scoring import score

SLOW_LEVELS = {"strong": pytest.mark.slow}


def dealt(seed):
    return OpenDeal(random.Random(seed).sample(DECK, 32))


def with_hand(text):
    """Forehand holds these cards, and the other two have passed."""
    hand = list(map(parse_card, text.split()))
    rest = [card for card in DECK if card not in hand]
    random.Random(0).shuffle(rest)
    game = OpenDeal(hand + rest)
    game.push(parse_move("p"))
    game.push(parse_move("p"))
    return game


def push_random(game, rng):
    moves = game.legal_moves()
    game.push(rng.choice(moves[:3] if game.deal.phase is Phase.BIDDING else moves[:1] * 9 + moves))


def play_on(game, player, until=Phase.OVER):
    while game.deal.phase not in (until, Phase.OVER):
        game.push(player(game.view(game.deal.to_move)))
    return game


@pytest.mark.parametrize(
    "level", [pytest.param(each, marks=SLOW_LEVELS.get(each, ())) for each in bots.LEVELS]
)
def test_it_answers_legally_whatever_the_others_do(level):
    rng, contracts = random.Random(3), set()
    for seed in range(16 if level == "strong" else 40):
        game = dealt(seed)
        while (position := game.deal.to_move) is not None:
            if rng.random() < 0.5:
                push_random(game, rng)
            else:
                move = bots.player(level)(game.view(position))
                assert move in game.legal_moves()
                game.push(move)
        contracts.add(game.deal.contract)
    assert len(contracts) > 4


def another_world(game, position, rng):
    """The same moves with two cards swapped that the seat has not seen; None if that revokes."""
    view = game.view(position)
    seen = view.hand | view.buried | view.picked_up | game.deal.played
    one, other = rng.sample([card for card in DECK if card not in seen], 2)
    swap = {one: other, other: one}
    twin = OpenDeal([swap.get(card, card) for card in game.cards])
    try:
        for who, move in game.deal.moves:
            is_burial = isinstance(move, Bury)
            twin.push(
                Bury(frozenset(swap.get(c, c) for c in game.skat)) if is_burial else move, who
            )
    except ValueError:
        return None
    return twin if (twin.hands, twin.skat) != (game.hands, game.skat) else None


@pytest.mark.slow
def test_changing_the_unseen_cards_does_not_change_its_choice():
    rng, strong, phases = random.Random(5), bots.player("strong"), []
    for seed in range(3):
        game = dealt(seed)
        while (position := game.deal.to_move) is not None:
            move, is_open = strong(game.view(position)), game.deal.open_hand is not None
            twins = (another_world(game, position, rng) for _try in range(20))
            if (
                len(game.legal_moves()) > 1
                and not is_open
                and (twin := next(filter(None, twins), None))
            ):
                assert strong(twin.view(position)) == move
                phases.append(game.deal.phase)
            game.push(move)
    assert {Phase.BIDDING, Phase.BURYING, Phase.DECLARING} <= set(phases)
    assert phases.count(Phase.PLAYING) > 30


@pytest.mark.parametrize(
    ("hand", "game"),
    [
        ("CJ SJ HJ CA CT SA ST HA HK D7", Game.GRAND),
        ("HJ DJ HA HT HK H9 H8 SA C7 D8", Game.HEARTS),
        ("C7 C8 CT S7 S9 SJ H7 H8 D7 D9", Game.NULL),
        ("CK C9 SQ S8 S9 HK HT D8 DQ DK", None),
    ],
)
def test_it_declares_what_any_player_would(hand, game):
    contract = play_on(with_hand(hand), bots.player("strong"), Phase.PLAYING).deal.contract
    assert (contract and contract.game) is game


def test_it_plays_hand_and_announces_with_an_unbeatable_grand():
    game = play_on(with_hand("CJ SJ HJ DJ CA CT CK SA ST HA"), bots.player("strong"))
    assert game.deal.contract.hand and game.deal.contract.schneider and game.result().won


def test_it_gives_its_partner_the_points():
    cards = "C7 C8 SA ST HA HT CJ SJ DA D9  CA CT CK S7 S8 H7 H8 HJ D7 D8"
    cards += " DT DK S9 SQ SK H9 HQ HK DJ DQ  C9 CQ"
    game = OpenDeal(list(map(parse_card, cards.split())))
    for move in ["p", "p", "18", "GH", "C7", "CA"]:
        game.push(parse_move(move))
    for level in ("club", "strong"):
        assert bots.player(level)(game.view(game.deal.to_move)).card.points >= 4


def test_the_true_deal_is_among_the_worlds_and_no_world_contradicts_the_view():
    for seed in range(10):
        game = play_on(dealt(seed), bots.player("club"), Phase.PLAYING)
        while (position := game.deal.to_move) is not None:
            view = game.view(position)
            worlds = likely_worlds(
                view, opinion_of(view).places, 30 if len(view.hand) > 1 else 1000
            )
            for world in worlds:
                assert sorted(map(len, world.hands)) == sorted(map(len, game.hands))
                assert world.skat.union(*world.hands, game.deal.played) == set(DECK)
                for trick in game.deal.tricks:
                    led = game.deal.contract.game.followers(trick.cards[0])
                    assert all(c in led or not led & world.hands[who] for who, c in trick.plays)
            if len(view.hand) == 1 and position is game.deal.declarer and view.buried:
                assert tuple(game.hands) in [world.hands for world in worlds]
            game.push(bots.player("club")(view))


def test_training_plays_by_the_engines_rules_and_sees_what_a_seat_sees():
    rng, kinds = random.Random(11), set()
    for seed in range(90):
        game = dealt(seed)
        while game.deal.phase not in (Phase.PLAYING, Phase.OVER):
            push_random(game, rng)
        contract = game.deal.contract
        if contract is None or contract.schneider:
            continue
        index, declarer = GAMES.index(contract.game), game.deal.declarer
        hands, twelve = (
            [mask_of(index, hand) for hand in game.hands],
            game.hands[declarer] | game.skat,
        )
        run = matadors(np.array([index]), np.array([mask_of(index, twelve)]))
        assert run[0] == abs(engine_matadors(contract.game, twelve))
        row = (
            index,
            declarer,
            contract.hand,
            hands,
            mask_of(index, game.skat),
            auction.said_by_each(game.deal, 0),
        )
        games = Games(Deals(*(np.array([each]) for each in row)))
        while (position := game.deal.to_move) is not None:
            seen, trained_on = knowledge_of(game.view(position)), games.knowledge()
            for field in fields(seen):
                assert np.array_equal(getattr(seen, field.name), getattr(trained_on, field.name))
            assert seen.legal[0] == mask_of(index, [move.card for move in game.legal_moves()])
            move = rng.choice(game.legal_moves())
            game.push(move)
            games.play(np.array([SLOT[index, move.card]]))
        if not game.result().overbid:
            assert (games.outcomes()[0] >= FIRST_WIN) == game.result().won
        kinds.add(contract.game)
    assert kinds == set(Game)


def test_a_bot_short_of_time_neither_pauses_nor_searches(monkeypatch):
    view = dealt(0).view(1)
    assert pause_for(view, None) > 0 and pause_for(view, 20) == 0
    assert [is_hurried(left) for left in (None, 200, 20)] == [False, False, True]
    searched = []
    monkeypatch.setattr(card_play, "merits_of", lambda view, _opinion: searched.append(view) or {})
    for hurried in (True, False):
        play_on(with_hand("CJ SJ HJ CA CT SA ST HA HK D7"), bots.player("strong", hurried=hurried))
        assert bool(searched) != hurried


@pytest.mark.parametrize(
    ("file", "answers"), [("bot-schneider.sgf", "CA CT"), ("bot-sure.sgf", "GO y NOH")]
)
def test_it_plays_for_the_score(file, answers):
    views = map(view_of_unfinished, Path(__file__).with_name(file).read_text().splitlines())
    assert [str(bots.player("strong")(view)) for view in views] == answers.split()


@pytest.mark.parametrize(
    ("hand", "game"),
    [("CJ SJ HJ DJ CA CT CK SA ST HA", Game.GRAND), ("C7 C8 C9 S7 S9 SJ H7 H8 D7 D9", Game.NULL)],
)
def test_it_wins_a_sure_game_from_every_seat_against_any_defence(hand, game):
    ten, rng = list(map(parse_card, hand.split())), random.Random(0)
    for seed in range(24):
        position, rest = seed % 3, rng.sample([card for card in DECK if card not in ten], 22)
        table = OpenDeal([*rest[: 10 * position], *ten, *rest[10 * position :]])
        while (mover := table.deal.to_move) is not None:
            if mover == position:
                table.push(bots.player("strong")(table.view(mover)))
            else:
                table.push(rng.choice(table.legal_moves()) if table.deal.contract else "p")
        result = table.result()
        assert result.won and (result.contract.game, result.contract.ouvert) == (game, True)


def test_a_gap_is_not_sure():
    assert not is_sure(Game.GRAND, cards("CJ SJ HJ DJ CA CT CK SA ST HK"), 0)
    assert is_sure(Game.GRAND, cards("CJ HJ DJ CA CT CK SA ST HA DA"), 0)
    assert not is_sure(Game.GRAND, cards("CJ HJ CA CT CK SA ST SK HA HT"), 1)
    assert not is_sure(Game.NULL, cards("C8 C9 CT S7 S9 SJ H7 H8 D7 D9"), 1)


def test_easy_leaves_a_wanted_game_to_others():
    table = with_hand("CJ SJ HJ CA CT SA ST HA HK D7")
    table.pop()
    answers = []
    for bid in (24, 27):
        table.push(str(bid))
        answers.append(str(bots.player("easy")(table.view(0))))
        table.pop()
    assert answers == ["y", "p"]


@pytest.mark.parametrize("is_hand", [False, True])
def test_the_worth_of_a_known_outcome_is_the_engines_score(is_hand):
    chance = random.Random(1)
    endings = [(20, 2), (40, 3), (60, 4), (61, 5), (80, 6), (95, 8), (120, 10)]
    for _case in range(300):
        twelve, bid = chance.sample(DECK, 12), chance.choice([18, 23, 30, 48, 72])
        game = chance.choice([each for each in Game if each is not Game.NULL])
        outcome, (points, tricks) = chance.choice(list(enumerate(endings)))
        result = score(Position.FOREHAND, Contract(game, is_hand), bid, twelve, points, tricks)
        number = GAMES.index(game)
        given = np.eye(len(endings))[[outcome]], np.array([number])
        expected = worth(*given, np.array([mask_of(number, twelve)]), bid, hand=is_hand)
        assert expected == result.value + (WIN_BONUS if result.won else -LOSS_COST)
