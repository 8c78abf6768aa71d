"""Puzzles from a stored match, through the real practice table and its presenter."""

import asyncio
import random
import re
import shutil
from functools import cache
from pathlib import Path

import pytest

from harness.cheats import after_moves
from harness.matches import as_played, give_identity
from harness.processes import PATIENCE, Processes
from skatnet import bots
from skatnet.app import mistakes, practice
from skatnet.bots.coach import review
from skatnet.present.page import Stage
from skatnet.present.table import TablePresenter
from skatnet.records.stored import StoredMatches
from skatnet.rules import Phase
from skatnet.ui.full.screens.screen import draw_screen
from skatnet.ui.full.state import ScreenState

FIXTURES = Path(__file__).parents[1] / "fixtures"


@cache
def careless_match():
    chance = random.Random(4)

    def choose(view):
        is_playing = view.deal.phase is Phase.PLAYING
        return chance.choice(view.legal_moves()) if is_playing else bots.choose(view)

    return as_played(after_moves().play(choose))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(practice, "pause_for", lambda *_facts: 0)
    give_identity(data_dir := tmp_path / "Anna", "Anna")
    (data_dir / "matches").mkdir()
    careless_match().save(data_dir / "matches/one.skat")
    return data_dir


def request_of(folder, name="Anna"):
    return mistakes.request_for(StoredMatches(folder, print, lambda steps, _total: steps), name)


class Learner:
    def __init__(self, folder, name="Anna"):
        queue, self._news, self._now = asyncio.Queue(), asyncio.Queue(), 0
        self.presenter = TablePresenter(queue.put_nowait, dict, now=lambda: self._now)
        request, show = request_of(folder, name), self._news.put_nowait
        self._table = asyncio.create_task(
            mistakes.learn_from_mistakes(folder, request, show, queue)
        )
        self._table.add_done_callback(lambda table: show(table.result()))

    async def until(self, condition):
        while True:
            self._now += 10  # so that a trick has been seen
            self.presenter.take(await asyncio.wait_for(self._news.get(), PATIENCE))
            page = self.presenter.page()
            if self._news.empty() and (page.stage is Stage.CLOSED or condition(page)):
                return page

    async def reads(self, text):
        return await self.until(lambda page: any(text in line.text for line in page.matters))

    async def puzzle(self):
        """The card that was played, or None if there is no more."""
        await self.reads("Find a better one")
        model = self.presenter.model
        return None if model.closed else model.teaching.card

    async def hinted(self):
        self.presenter.choose("hint")
        await self.reads(" is better than ")
        return self.presenter.model.hint.move

    async def solve(self, move):
        self.presenter.choose("move", str(move))
        question = (await self.until(lambda page: page.question)).question
        shown = draw_screen(ScreenState(self.presenter), 80, 24, unicode=True).text()
        assert "Right!" in shown and " is better than " in question.text
        self.presenter.choose("1")

    async def last_words(self):
        return (await asyncio.wait_for(self._table, PATIENCE)).message


@pytest.mark.slow
async def test_a_mistake_is_set_again_until_it_is_solved_without_help(folder):
    anna, solutions = Learner(folder), {}
    while (card := await anna.puzzle()) is not None:
        solutions[card] = await anna.hinted()
        await anna.solve(solutions[card])
    blamed = [
        turning.card
        for replay, position in request_of(folder).deals
        for turning in review(replay.cards, replay.moves).turnings
        if turning.mistake and turning.player is position
    ]
    assert list(solutions) == blamed and len(blamed) > 1
    assert f"0 of {len(blamed)}" in await anna.last_words()

    anna = Learner(folder)
    anna.presenter.choose("move", (await anna.puzzle()).name)
    assert (await anna.reads("There is a better card")).turn
    await anna.solve(solutions[blamed[0]])
    while (card := await anna.puzzle()) is not None:
        await anna.solve(solutions[card])
    assert f"{len(blamed) - 1} of {len(blamed)}" in await anna.last_words()

    anna = Learner(folder)
    await anna.solve(solutions[await anna.puzzle()])
    assert await anna.puzzle() is None and "1 of 1" in await anna.last_words()
    assert "no unsolved mistake" in await Learner(folder).last_words()


async def test_the_others_mistakes_are_not_ones_own(folder):
    give_identity(folder, "Dora")
    for name in ("Dora", "Bruno"):  # he has played, but not on this computer
        assert "Play a match first" in await Learner(folder, name).last_words()


@pytest.mark.slow
async def test_one_can_leave_while_the_coach_is_looking(folder):
    anna = Learner(folder)
    page = await anna.until(lambda page: page.stage is Stage.CONNECTING)
    assert "looking through your deals" in page.lines[0].text
    anna.presenter.choose("exit", "quit")
    assert not await anna.last_words()


def test_the_stored_format_opens(tmp_path):
    shutil.copy(FIXTURES / "mistakes-1.json", tmp_path / "mistakes.json")
    assert mistakes.unsolved(tmp_path).read() == {
        "0123456789abcdef-1 0": "",
        "0123456789abcdef-2 2": "HT SA",
    }


def test_plain_lines_set_a_remembered_puzzle(folder):
    """In the last deal, Anna has thrown the ace of clubs away."""
    keys = [f"{replay.id} {position.value}" for replay, position in request_of(folder).deals]
    mistakes.unsolved(folder).write(dict.fromkeys(keys, "") | {keys[0]: "CA"})
    with Processes(folder.parent) as processes:
        anna = processes.run("learn", "--mistakes", name="Anna", ui="plain")
        anna.expect_line("Your card here was the ace of clubs. Find a better one.")
        anna.type("CA")
        anna.expect_line("here is a better card")
        anna.type("hint")
        anna.type(re.match("The (.*?) is", anna.expect_line("is better than the ace of clubs"))[1])
        anna.expect_line("1 next puzzle, 2 play on")
        read = len(anna.lines)
        anna.type("2")
        anna.expect_line("takes the trick", read)
        anna.type("quit")
        anna.expect_line("without a hint: 0 of 1")


def test_a_damaged_file_is_reported_and_kept(tmp_path):
    (folder := tmp_path / "Anna").mkdir()
    (folder / "mistakes.json").write_text('{"format": 1, "values": {"a": "HT",}}')
    with Processes(tmp_path) as processes:
        anna = processes.run("learn", "--mistakes", name="Anna", ui="plain")
        anna.expect_line("a comma after the last value")
        anna.expect_line("Play a match first")
    assert (folder / "mistakes.damaged").exists()
