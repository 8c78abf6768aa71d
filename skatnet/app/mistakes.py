"""Learning from one's mistakes: finding them in past deals, and setting each until it is solved.

The coach needs up to seconds for a deal. So it goes back from the newest only as far as the next
puzzle, and what it has found in each deal is remembered.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..base.background import background
from ..base.errors import Remark
from ..bots.puzzles import Puzzle, mistakes_of, puzzle_at
from ..iss import Replay, replays_of
from ..language.i18n import N_
from ..records.results import Person
from ..records.stored import StoredMatches
from ..rules import Card, OpenDeal, Play, Position
from ..store.identities import Identities, file_stem, read_identity
from ..store.preferences import Remembered
from ..table.events import Notice
from .commands import Command
from .lessons import Exercise, repetition
from .news import Closed, Practice, Show, Told
from .practice import ENDS_PRACTICE, PracticeTable
from .requests import MistakesRequest, OwnDeal

MATCHES = 20
_DEALS_KEPT = 5000
TITLE = N_("Learn from your mistakes")


class _Found(NamedTuple):
    deal: str
    exercise: Exercise
    puzzle: Puzzle


def request_for(stored: StoredMatches, name: str) -> MistakesRequest:
    """With the deals of that player's last matches on any of their computers, the newest first."""
    if not (file := Identities(stored.data_dir).path(file_stem(name))).exists():
        return MistakesRequest(name, ())
    listing, known_as = stored.listing(), stored.circles().people.known_as
    me = known_as(Person(read_identity(file).identity.key.hex(), name))
    seats = [
        (listing.paths_of(summary, path), seat.name)
        for summary, path in listing.matches
        for seat in summary.result.players
        if seat.deals and known_as(seat.person).id == me.id
    ][-MATCHES:]
    checked = stored.verdicts([paths for paths, _name in seats])
    deals = [
        OwnDeal(replay, Position(replay.names.index(called)))
        for (_paths, called), (_path, _data, findings) in zip(seats, checked, strict=True)
        if not isinstance(findings, str)
        for replay in replays_of(findings.records)
        if called in replay.names
    ]
    return MistakesRequest(name, tuple(reversed(deals)))


def unsolved(data_dir: Path) -> Remembered[str]:
    """For each deal that the coach has looked at, the wrong cards that are yet to be put right."""
    return Remembered(data_dir / "mistakes.json", str)


async def learn_from_mistakes(
    data_dir: Path, request: MistakesRequest, show: Show, queue: asyncio.Queue[Command]
) -> Closed:
    kept, heading = unsolved(data_dir), Practice(TITLE)
    puzzles, shown, solved = _puzzles(request, kept), 0, 0
    if damage := kept.inspect():
        show(Notice.of(damage))
    while True:
        show(replace(heading, is_searching=True))
        search = asyncio.ensure_future(anext(puzzles, None))
        if not await _is_waited_for(search, queue) or (found := search.result()) is None:
            break
        table = PracticeTable(found.exercise, request.name, show, heading, found.puzzle)
        try:
            goes_on = await table.run(queue)
        finally:
            if table.is_solved_unaided:
                left = set(kept.read().get(found.deal, "").split()) - {found.puzzle.played.name}
                kept.update({found.deal: " ".join(sorted(left))})
        shown, solved = shown + 1, solved + table.is_solved_unaided
        if not goes_on:
            break
    if shown:
        return Closed((Remark(Told.PUZZLES_SOLVED, solved=solved, count=shown),))
    if search.cancelled():
        return Closed()
    return Closed((Remark(Told.NO_MISTAKES if request.deals else Told.NO_OWN_DEALS),))


async def _is_waited_for(
    search: asyncio.Future[_Found | None], queue: asyncio.Queue[Command]
) -> bool:
    """It is cancelled if the player leaves first."""

    async def leaving() -> None:
        while not isinstance(await queue.get(), ENDS_PRACTICE):
            pass

    both = search, asyncio.create_task(leaving())
    try:
        done, _waiting = await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for each in both:
            each.cancel()
        await asyncio.wait(both)
    return both[1] not in done


async def _puzzles(request: MistakesRequest, kept: Remembered[str]) -> AsyncIterator[_Found]:
    hurried, known = not background().is_quick, kept.read()
    for replay, position in request.deals:
        if (key := f"{replay.id} {position.value}") not in known:
            deal = replay.cards, replay.moves, replay.rules
            search = background().begin(partial(mistakes_of, position, *deal, hurried=hurried))
            known[key] = " ".join(card.name for card in await asyncio.wrap_future(search))
            kept.write(dict([*kept.read().items(), (key, known[key])][-_DEALS_KEPT:]))
        for card, exercise in _before_each(known[key].split(), replay, position):
            game = OpenDeal(exercise.cards, exercise.rules)
            for player, move in exercise.opening:
                game.push(move, player)
            set_up = partial(puzzle_at, game.view(position), card, hurried=hurried)
            if puzzle := await asyncio.wrap_future(background().begin(set_up)):
                yield _Found(key, exercise, puzzle)


def _before_each(
    codes: list[str], replay: Replay, position: Position
) -> Iterator[tuple[Card, Exercise]]:
    for step, (player, move) in enumerate(replay.moves):
        if player is position and isinstance(move, Play) and move.card.name in codes:
            exercise = repetition(replay.cards, position, replay.rules, replay.moves[:step])
            if exercise is not None:
                yield move.card, exercise
