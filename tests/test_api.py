"""The Python API, as docs/api.md promises it."""

import asyncio
import random
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import skatnet
from harness.processes import Processes
from skatnet import Bid, Bury, Card, IllegalMove, OpenDeal, Pass, Phase, Play, bots

FIXTURE = Path(__file__).parent / "fixtures" / "transcript-1.skat"


@pytest.fixture(autouse=True)
def quick_bots(monkeypatch):
    """`play` seats strong ones, who think for seconds. The table bot's example plays them."""
    easy = bots.player("easy")
    monkeypatch.setattr(bots, "player", lambda _level, hurried=False: easy)


def lazy(view):
    return "p" if view.deal.phase is Phase.BIDDING else view.legal_moves()[0]


def test_a_deal_takes_text_cards_and_numbers():
    game = OpenDeal(list(Card))
    assert game.view(1).legal_moves()[:2] == [Pass(), Bid(18)]
    for move in ("18", "y", "p", Pass(), "s", Bury([Card.D7, Card.D8]), "C", Card.CA):
        game.push(move)
    assert game.deal.trick.cards == (Card.CA,) and game.view(0).buried == {Card.D7, Card.D8}
    with pytest.raises(TypeError, match="not 18"):
        game.push(18)
    assert all(Card)


@pytest.mark.parametrize("seed", range(20))
def test_every_move_can_be_taken_back(seed):
    chance = random.Random(seed)
    game, history = OpenDeal.shuffled(chance), []
    while moves := game.legal_moves():
        history.append(([game.view(seat) for seat in range(3)], chance.choice(moves[:3])))
        game.push(history[-1][1])
    with pytest.raises(IllegalMove):
        game.push("p")
    for views, move in reversed(history):
        assert game.pop() == move
        assert [game.view(seat) for seat in range(3)] == views
    with pytest.raises(IndexError):
        game.pop()


def test_a_shuffle_follows_its_dice_and_is_otherwise_fresh():
    assert OpenDeal.shuffled(random.Random(1)).cards == OpenDeal.shuffled(random.Random(1)).cards
    assert OpenDeal.shuffled().cards != OpenDeal.shuffled().cards


def test_a_deal_prints_as_a_position():
    game = OpenDeal(list(Card))
    for move in ["p", "p", "18", "CH", "CJ", "SJ", "HJ", "SA"]:
        game.push(move)
    assert str(game).splitlines() == [
        "forehand   CA CT CK CQ C9 C8 C7 ST",
        "middlehand SK SQ S9 S8 S7 HA HT HK HQ",
        "rearhand   DJ H9 H8 H7 DA DT DK DQ D9",
        "skat       D8 D7",
        "forehand plays CH at 18, and has 1 of 1 tricks with 6 points",
        "on the table: SA",
        "middlehand to move (playing)",
    ]


def test_verify_loads_no_interface():
    code = "import sys, skatnet; skatnet.verify(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, FIXTURE], text=True).split()
    assert "skatnet.ledger.audit" in loaded
    assert not [name for name in loaded if name.startswith(("skatnet.ui", "skatnet.app"))]


def test_a_function_plays_against_two_bots_in_its_own_thread(tmp_path):
    threads = set()

    def player(view):
        threads.add(threading.current_thread())
        move = skatnet.advise(view, "easy")
        return move.card if isinstance(move, Play) else move

    match = skatnet.play(player, name="Anna", data_dir=tmp_path)
    assert (match.reason, match.ranked, len(match.records)) == ("complete", False, 3)
    assert list(match.scores) == ["Anna", "Robo", "Chip"]
    assert threads == {threading.current_thread()}


def test_a_function_that_shows_or_concedes_is_asked_again(tmp_path):
    def player(view):
        deal = view.deal
        if deal.phase is Phase.BIDDING:
            return "y" if deal.auction.answering else view.legal_moves()[-1]
        if deal.phase is Phase.PLAYING:
            return "RE" if deal.shown else "SC"
        return view.legal_moves()[-1]

    records = skatnet.play(player, data_dir=tmp_path).records
    assert [" SC " in each and " RE " in each for each in records] == [True] * 3


@pytest.mark.parametrize(
    ("player", "error"),
    [
        (lambda view: "CA", IllegalMove),
        (lambda view: "pass", skatnet.NotationError),
        (lambda view: None, TypeError),
        (lambda view: 1 / 0, ZeroDivisionError),
    ],
)
def test_a_functions_fault_reaches_the_caller_and_leaves_nothing_behind(tmp_path, player, error):
    with pytest.raises(error):
        skatnet.play(player, data_dir=tmp_path)
    assert not list((tmp_path / "journals").iterdir())


async def test_two_coroutines_join_a_real_host(tmp_path, forks):
    async def player(view):
        await asyncio.sleep(0)
        return lazy(view)

    with Processes(tmp_path, forks) as processes:
        host = processes.host("--auto", "--seats", 3, "--password", "Grüße")
        table = {"join": f"127.0.0.1:{host.expect('listening')['port']}", "data_dir": tmp_path}
        with pytest.raises(skatnet.Failure, match="password") as refused:
            await skatnet.play_async(player, **table)
        assert refused.value.code == "wrong_password"
        one, other = await asyncio.gather(
            skatnet.play_async(player, password="Grüße", name="Bruno", **table),
            skatnet.play_async(lazy, password="Grüße", name="Clara", **table),
        )
        assert one == other and one.head == host.expect("match_end")["head"]
        assert sorted(host.all("lobby")[-1]["bots"]) == ["Anna", "Bruno", "Clara"]


def test_verify_names_who_has_confirmed_the_result():
    assert skatnet.verify(FIXTURE).confirmed_by == ()
    newer = FIXTURE.with_name("transcript-2.skat")
    assert skatnet.verify(newer).confirmed_by == ("Anna", "Clara")  # Bruno has left
