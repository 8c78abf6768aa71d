"""The chance through a replayed deal, its turnings, and playing on from one."""

import asyncio
import io
import queue

from harness.deals import bot_deal, random_deal, record_of, thrown_away_null
from skatnet.app import commands, practice
from skatnet.bots.fortunes import fortunes
from skatnet.iss import read_records
from skatnet.present.replay import ReplayPresenter
from skatnet.rules import Card, Play
from skatnet.table import events
from skatnet.ui.full.screens.screen import draw_screen
from skatnet.ui.full.state import ScreenState


def replay_of(table):
    return next(read_records(io.BytesIO(record_of(table).encode())))


def studied(replay, practise=None):
    presenter, changes = ReplayPresenter(iter([replay]), practise), queue.Queue()
    presenter.on_change = lambda: changes.put(None)
    for _job in ("chances", "review"):
        presenter.page()
        changes.get(timeout=60)
    return presenter


def test_the_chance_falls_at_the_card_that_loses():
    replay = replay_of(thrown_away_null())
    before, after, _second, end = fortunes(replay.cards, replay.moves)
    assert before > 90 and after < 50 and end == 0


def test_there_is_a_chance_for_each_card_and_it_ends_at_the_result():
    for replay in map(replay_of, (bot_deal(1), *map(random_deal, range(4)))):
        chances = fortunes(replay.cards, replay.moves, hurried=True)
        played = sum(isinstance(move, Play) for _player, move in replay.moves)
        assert len(chances) == (played and played + 1)
        assert not chances or chances[-1] == 100 * replay.result.won


def test_a_deal_with_an_unknown_card_has_no_chances():
    replay = replay_of(thrown_away_null())
    assert fortunes((*replay.cards[:-1], None), replay.moves) == ()


def test_a_click_in_the_chart_goes_to_that_card():
    state = ScreenState(studied(replay_of(bot_deal(1))))
    canvas = draw_screen(state, 80, 24, unicode=True)
    assert "chance, as the cards lay" in canvas.text()
    columns = [action for area, action in canvas.clicks if area.width == 1]
    columns[4]()
    page = state.refresh()
    assert page.board.fortunes.place == 4 and len(page.trick.cards) == 1
    state.presenter.choose("go_to", "-1")
    assert state.refresh().board.fortunes.place == 4


async def test_a_turning_is_explained_and_can_be_played_on_from():
    wanted = []
    state = ScreenState(studied(replay_of(thrown_away_null()), wanted.append))
    draw_screen(state, 80, 24, unicode=True).keys["t"]()
    canvas = draw_screen(state, 80, 24, unicode=True)
    assert "jack of spades gave the game away" in state.page.lines[0].text
    assert state.page.board.fortunes.turnings == (0,)
    canvas.keys["h"]()

    orders, news = asyncio.Queue(), asyncio.Queue()
    table = asyncio.create_task(practice.practise(*wanted, "Anna", news.put_nowait, orders))
    while not isinstance(turn := await asyncio.wait_for(news.get(), 30), events.Turn):
        pass
    assert Play(Card.SJ) in turn.view.legal_moves() and str(turn.view.deal.contract) == "NH"
    orders.put_nowait(commands.Quit())
    await table
