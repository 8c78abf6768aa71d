"""Lessons, puzzles and repeated deals: a table on open cards, with no proofs and no files.

It tells the same news as a real table, so the interfaces draw it with the same screens. It shares
no code with dealing, and so is no way to fix a real table's shuffle.
"""

import asyncio
from collections import deque
from dataclasses import replace
from pathlib import Path

from ..base.errors import Failure, Remark
from ..bots.puzzles import Puzzle
from ..language.i18n import N_
from ..net.tasks import Tasks
from ..rules import (
    Bury,
    Claim,
    IllegalMove,
    Match,
    Move,
    OpenDeal,
    Phase,
    PickUp,
    Play,
    Position,
    Rule,
    RuleSet,
    is_aside,
    opens_hand,
    parse_move,
)
from ..rules.taking_back import moves_that_stay
from ..store.preferences import preferences
from ..table import events
from ..wire.statements import Feature, Player, Root, Settings
from . import commands
from .bot_seats import BOT_NAMES, pause_for, think_of_aside, think_of_move
from .coaching import Coach
from .commands import Command
from .lessons import LESSONS, Exercise
from .news import Closed, Practice, Show, Teaching, Told

ENDS_PRACTICE = commands.Quit, commands.Leave, commands.InputEnded
_PLAYED_THEN = N_("Your card here was {card}. Find a better one.")


def lessons_done(data_dir: Path) -> list[int]:
    stored = preferences(data_dir).read().get("lessons done", "").split()
    return [number for number in range(1, len(LESSONS) + 1) if str(number) in stored]


def next_lesson(data_dir: Path) -> int | None:
    return min(set(range(1, len(LESSONS) + 1)).difference(lessons_done(data_dir)), default=None)


async def course(
    data_dir: Path, first: int | None, name: str, show: Show, queue: asyncio.Queue[Command]
) -> Closed:
    """From that lesson, counted from 1, or from where the learner has stopped."""
    for number in range(first or next_lesson(data_dir) or 1, len(LESSONS) + 1):
        lesson = LESSONS[number - 1]
        table = PracticeTable(lesson, name, show, Practice(lesson.title, number))
        goes_on = await table.run(queue)
        if table.is_over:
            done = " ".join(map(str, sorted({number, *lessons_done(data_dir)})))
            level = preferences(data_dir).read().get("bots", "easy")
            preferences(data_dir).update({"lessons done": done, "bots": level})
        if not (goes_on or (table.is_over and number == len(LESSONS))):
            return Closed((Remark(Told.COURSE_PAUSED),))
    return Closed((Remark(Told.COURSE_DONE),))


async def practise(
    exercise: Exercise, name: str, show: Show, queue: asyncio.Queue[Command]
) -> Closed:
    await PracticeTable(exercise, name, show, Practice()).run(queue)
    return Closed()


class PracticeTable:
    def __init__(
        self,
        exercise: Exercise,
        name: str,
        show: Show,
        heading: Practice,
        puzzle: Puzzle | None = None,
    ) -> None:
        """With a `puzzle`, the first card must be one of its solutions."""
        self.is_solved_unaided = False
        self._puzzle, self._has_had_help, self._is_halted = puzzle, False, False
        self._exercise, self._show, self._heading = exercise, show, heading
        self._me, rules = exercise.position, exercise.rules - RuleSet.BOCK
        names = [each for each in BOT_NAMES if each != name][:2]
        names.insert(self._me, name)
        self._names = tuple(names)
        self._game = OpenDeal(exercise.cards, rules)
        self._match = replace(Match.new(3, 1, rules=rules), dealers=(Position.REARHAND,))
        self._level = "easy" if exercise.title else "strong"
        self._steps, self._replies = deque(exercise.steps), deque[str]()
        self._turn: events.Turn | None = None
        self._tasks = Tasks()
        self._coach = Coach(show, self._tasks)

    @property
    def is_over(self) -> bool:
        return self._game.deal.phase is Phase.OVER

    async def run(self, queue: asyncio.Queue[Command]) -> bool:
        """Whether the player wants to go on afterwards."""
        self._begin()
        others = self._tasks.spawn(self._let_others_move())
        try:
            while True:
                command = await queue.get()
                if isinstance(command, ENDS_PRACTICE):
                    return False
                if (self.is_over or self._is_halted) and command == commands.BeReady():
                    return True
                try:
                    self._obey(command)
                except Failure as refusal:
                    self._show(events.Refused.of(refusal.remark))
                    continue
                if isinstance(command, commands.MakeMove | commands.Propose | commands.AnswerGoOn):
                    others.cancel()  # what a bot was thinking about is out of date
                    others = self._tasks.spawn(self._let_others_move())
        finally:
            await self._tasks.cancel()
            if self._tasks.error is not None:
                raise self._tasks.error

    def _begin(self) -> None:
        seats = zip(Position, self._names, strict=True)
        roster = tuple(Player(name, b"", b"", position is not self._me) for position, name in seats)
        features = frozenset(() if self._heading.title else (Feature.TAKE_BACKS,))
        root = Root(0, Settings(features, ranked=False), roster)
        self._show(self._heading)
        self._show(events.MatchStarted(b"", root, self._me, False, None))
        self._show(events.Situation(self._match, None, None, None))
        self._show(events.Dealt(1, self._names[-1], self._names, self._game.view(self._me).hand))
        self._show_situation()
        for position, move in self._exercise.opening:
            self._make(move, position)

    def _obey(self, command: Command) -> None:
        turn = self._turn
        if isinstance(command, commands.AskCoach):
            self._coach.ask()
        elif isinstance(command, commands.AnswerGoOn) and self._is_halted:
            self._is_halted = False
            self._show(Teaching(""))
        elif isinstance(command, commands.AskHint) and turn is not None:
            wanted = parse_move(self._steps[0].moves.split()[0]) if self._steps else None
            if self._puzzle is not None:
                wanted, self._has_had_help = Play(self._puzzle.solutions[0]), True
                if command.card is None:
                    command = replace(command, card=self._puzzle.played)
            self._coach.hint(turn, command, None if command.burial else wanted)
        elif isinstance(command, commands.MakeMove) and (turn or is_aside(command.move)):
            self._take(command.move)
        elif command == commands.Propose("undo") and not self._heading.title:
            self._take_back()
        else:
            is_early = isinstance(command, commands.MakeMove | commands.AskHint)
            raise Failure(Rule.OUT_OF_TURN if is_early else Told.ONLY_PRACTICE)

    def _take(self, move: Move) -> None:
        try:
            self._game.deal.after(self._me, move, self._game.hands[self._me])
        except IllegalMove as error:
            raise Failure(error.rule, **error.details) from None
        if (self._steps or self._replies) and move != Claim():
            if not self._steps or move not in map(parse_move, self._steps[0].moves.split()):
                raise Failure(Told.NOT_THE_STEP)
            self._replies.extend(self._steps.popleft().replies.split())
        praise = None if self._puzzle is None else self._judge(move, self._puzzle)
        self._turn = self._turn if is_aside(move) else None
        self._make(move, self._me)
        if praise is not None:
            self._show(praise)

    def _judge(self, move: Move, puzzle: Puzzle) -> Teaching:
        """Raises `Failure` unless it is a solution."""
        if not isinstance(move, Play):
            raise Failure(Told.NOT_THE_SOLUTION)
        contrast = puzzle.contrasts.get(move.card)
        if move.card not in puzzle.solutions:
            self._has_had_help = True
            text = "" if contrast else _PLAYED_THEN
            self._show(Teaching(text, card=puzzle.played, contrast=contrast))
            raise Failure(Told.NOT_THE_SOLUTION)
        self._puzzle, self._is_halted, self.is_solved_unaided = None, True, not self._has_had_help
        return Teaching(N_("Right!"), contrast=contrast, solves=True)

    def _take_back(self) -> None:
        game, moves = self._game, self._game.deal.moves
        try:
            gone = moves[moves_that_stay(game.deal, self._me) :]
        except IllegalMove as error:
            raise Failure(error.rule) from None
        self._turn, named = None, [(self._names[who], game.pop()) for who, _move in reversed(gone)]
        self._show(events.TakenBack(tuple(named), game.deal))
        self._show_situation()

    async def _let_others_move(self) -> None:
        while not self._is_halted and (position := self._game.deal.to_move) is not None:
            if not (self._steps or self._replies or self._puzzle) and await self._let_one_speak():
                continue
            view = self._game.view(position)
            if position is self._me:
                self._ask()
                return
            await asyncio.sleep(pause_for(view, None))
            if self._replies:
                self._make(parse_move(self._replies.popleft()))
            else:
                self._make(await think_of_move(view, self._level))

    async def _let_one_speak(self) -> bool:
        for position in (self._me.next(), self._me.next(2)):
            if said := await think_of_aside(self._game.view(position), self._level):
                await asyncio.sleep(pause_for(self._game.view(position), None))
                self._make(said, position)
                return True
        return False

    def _ask(self) -> None:
        if self._turn is not None:
            return
        view = self._game.view(self._me)
        self._turn = events.Turn(view, (self._heading.number, len(view.deal.moves)), None)
        self._show(self._turn)
        self._coach.follow(view)
        if self._steps:
            first, *others = map(parse_move, self._steps[0].moves.split())
            self._show(Teaching(self._steps[0].text, None if others else first))
        elif self._puzzle is not None:
            self._show(Teaching(_PLAYED_THEN, card=self._puzzle.played))
        elif self._exercise.title:
            self._coach.hint(self._turn, commands.AskHint())

    def _make(self, move: Move, position: Position | None = None) -> None:
        position = self._game.deal.to_move if position is None else position
        assert position is not None
        self._game.push(move, position)
        deal, player = self._game.deal, self._names[position]
        public = move if position is self._me or not isinstance(move, Bury) else Bury()
        self._show(events.Moved(player, public, deal, self._names))
        if opens_hand(move) and deal.open_hand is not None:
            self._show(events.HandOpened(player, deal.open_hand))
        if isinstance(move, PickUp) and position is self._me:
            self._show(events.SkatSeen(self._game.view(position).picked_up))
        if self.is_over:
            self._end()
        else:
            self._show_situation()

    def _show_situation(self) -> None:
        self._show(events.Situation(self._match, self._game.view(self._me), None, None))

    def _end(self) -> None:
        game, result = self._game, self._game.result()
        self._turn, self._match = None, self._match.after_deal(result)
        burials = {each: buried for each in Position if (buried := game.view(each).buried)}
        deal = self._names, game.cards, game.deal, burials
        self._coach.last_deal = events.DealOpened(b"", 0, 1, *deal, frozenset(), result, (), (), ())
        self._show(events.Scored(self._match, self._names, game.deal))
        self._show(self._coach.last_deal)
        self._show(events.Situation(self._match, None, None, None))
        self._show(Teaching(self._exercise.closing))
