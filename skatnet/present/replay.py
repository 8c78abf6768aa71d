"""Stepping through deals with all hands open."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from ..app.lessons import Exercise as Exercise
from ..app.lessons import repetition
from ..app.news import Told
from ..base.background import background
from ..base.errors import Failure, Remark
from ..bots.advice import answer
from ..bots.reviews import AllPassedReview, Review
from ..iss import Replay, ending
from ..language.i18n import Reader, _, pgettext, reader
from ..language.terms import deal_name, doublings, position_name
from ..rules import Card, Phase, Play, Position, RuleSet, card_points
from .faces import faces, shown_trick
from .page import Board, Fortunes, Line, Page, Panel, Pile, SeatShown, Stage, Tone
from .presenter import Ask, Offers, Presenter
from .why_not import offer_why_not
from .wording.frames import Frame, fortunes_job, frames, review_job, round_name, title
from .wording.sentences import sorting_game
from .wording.teaching import coach_lines, tell_advice, tell_turning

T = TypeVar("T")
Practise = Callable[[Exercise], object]
Replays = Iterator[Replay]


def offer_again(
    offers: Offers,
    asker: Presenter,
    label: str,
    deal: tuple[Sequence[Card | None], RuleSet] | None,
    practise: Practise,
) -> None:
    """To play a deal again. The value is a seat from 1 to 3, and without one it asks."""
    cards, rules = deal or ((), RuleSet.TOURNAMENT)

    def play(position: Position) -> None:
        if exercise := repetition(cards, position, rules):
            practise(exercise)

    def choose(seat: str) -> None:
        answers = Offers()
        for position in Position:
            answers.add(str(position + 1), position_name(position), partial(play, position))
        if seat in answers:
            answers.take(seat, "")
            return
        answers.add("back", _("back"), asker.do_nothing)
        text = _("Play this deal again, against bots. From which seat?")
        asker.ask(Ask("seat", text, answers, otherwise="back"))

    why_not = None if cards and None not in cards else Remark(Told.NO_DEAL_TO_REPEAT).text
    offers.add_with_value("again", label, choose, why_not=why_not)


@dataclass(slots=True)
class _Study:
    """What the coach has been asked about one deal."""

    chances: Future[tuple[int, ...]] | None = None
    review: Future[Review | AllPassedReview | None] | None = None


class ReplayPresenter(Presenter):
    def __init__(self, replays: Replays, practise: Practise | None) -> None:
        """There is at least one replay; the others are read as they are asked for."""
        super().__init__(reader(), remember=lambda _choices: None)
        self.is_closed = False
        self._unread = replays
        self._replays = [next(replays)]
        self._index = self._step = 0
        self._frames = frames(self._replays[0])
        self._fault = ""
        self._studies: dict[int, _Study] = {}
        self._last_job: Future[Any] | None = None
        self._shown: Callable[[], Panel] | None = None
        self._practise = practise

    @property
    def _replay(self) -> Replay:
        return self._replays[self._index]

    @property
    def _study(self) -> _Study:
        return self._studies.setdefault(self._index, _Study())

    def page(self) -> Page:
        """Unasked, the coach does one job at a time, so that leafing through deals is cheap."""
        if not self.is_closed and (self._last_job is None or self._last_job.done()):
            if self._study.chances is None:
                self._study.chances = self._begin(fortunes_job(self._replay))
            else:
                self._review()
        return super().page()

    def prefer(self, reader: Reader) -> None:
        super().prefer(reader)
        with reader.reading():
            self._frames = frames(self._replay)

    def _offers(self) -> Offers:
        offers = Offers()
        if self._shown is not None:
            offers.add("close", _("close"), partial(setattr, self, "_shown", None))
        if self._practise is not None:
            deal = self._replay.cards, self._replay.rules
            offer_again(offers, self, _("play it"), deal, self._practise)
            self._offer_to_play_on(offers, self._practise)
        offers.add("forward", _("forward"), partial(self._go, 1))
        offers.add("backward", _("back"), partial(self._go, -1))
        offers.add("end", _("end"), partial(self._go, len(self._frames)))
        offers.add("next", pgettext("deal", "next"), partial(self._turn_page, 1))
        offers.add("previous", pgettext("deal", "previous"), partial(self._turn_page, -1))
        offers.add("coach", _("coach"), self._ask_coach)
        why_not = None if self._turnings else _("the coach has found no turning")
        offers.add("turning", _("turning"), self._go_to_turning, why_not=why_not)
        offers.add_with_value("go_to", _("go to"), self._go_to_place)
        view = self._frames[self._step].view if self._frames else None
        offer_why_not(offers, self, view, self._ask_why_not)
        return offers.add("exit", _("close"), partial(setattr, self, "is_closed", True))

    def _offer_to_play_on(self, offers: Offers, practise: Practise) -> None:
        replay, deal = self._replay, self._frames[self._step].deal if self._frames else None
        if deal is not None and deal.phase is Phase.PLAYING and deal.to_move is not None:
            so_far = replay.moves[: self._step]
            if exercise := repetition(replay.cards, deal.to_move, replay.rules, so_far):
                offers.add("from_here", _("play from here"), partial(practise, exercise))

    def _page(self, offers: Offers) -> Page:
        if self.is_closed:
            return Page(Stage.CLOSED)
        replay, frame = self._replay, self._frames[self._step] if self._frames else None
        texts = [self._fault, frame.text if frame else ""]
        if self._step >= len(self._frames) - 1:
            texts += ending(replay)
        lines = tuple(Line(text, Tone.STRONG) for text in texts if text)
        if tell := self._turnings.get(self._step):
            lines = (Line(tell(), Tone.NOTICE),)
        if frame is None:
            return Page(Stage.REPLAY, (title(replay),), lines=lines, panel=self._panel)
        deal, board = frame.deal, Board(fortunes=self._fortunes)
        step = _("move {number}/{count}").format(number=self._step, count=len(self._frames) - 1)
        trick = deal.trick if deal.trick.cards or not deal.tricks else deal.tricks[-1]
        if frame.skat and deal.phase is not Phase.BURYING:
            board = replace(board, skat=Pile(_("Skat"), faces(sorted(frame.skat))))
        heading = title(replay), round_name(replay), deal_name(deal), *doublings(deal), step
        return Page(
            Stage.REPLAY,
            heading=tuple(filter(None, heading)),
            lines=lines,
            seats=tuple(_seat(replay, frame, position) for position in Position),
            trick=shown_trick(trick, replay.names, Position.FOREHAND),
            board=board,
            panel=self._panel,
        )

    @property
    def _panel(self) -> Panel | None:
        return None if self._shown is None else self._shown()

    @property
    def _steps_by_place(self) -> list[int]:
        """The step before each card, and the last one."""
        moves = enumerate(self._replay.moves)
        return [
            *(step for step, (_player, move) in moves if isinstance(move, Play)),
            len(self._frames) - 1,
        ]

    @property
    def _turnings(self) -> dict[int, Callable[[], str]]:
        """What there is to say of each, by the step before the card."""
        if (found := _result_of(self._study.review)) is None:
            return {}
        moves, names = self._replay.moves, self._replay.names
        return {
            moves.index((each.player, Play(each.card))): partial(tell_turning, names, found, each)
            for each in found.turnings
        }

    @property
    def _fortunes(self) -> Fortunes | None:
        declarer, steps = self._frames[-1].deal.declarer, self._steps_by_place
        if not (chances := _result_of(self._study.chances)) or declarer is None:
            return None
        place = bisect_left(steps, self._step)
        label = _("{player}'s chance, as the cards lay: {chance}%")
        label = label.format(player=self._replay.names[declarer], chance=chances[place])
        return Fortunes(label, chances, place, tuple(map(steps.index, self._turnings)))

    def _begin(self, job: Callable[[], T]) -> Future[T]:
        self._last_job = search = background().begin(job)
        search.add_done_callback(lambda _search: self.on_change())
        return search

    def _review(self) -> Future[Review | AllPassedReview | None]:
        self._study.review = self._study.review or self._begin(review_job(self._replay))
        return self._study.review

    def _ask_coach(self) -> None:
        tell = partial(coach_lines, self._replay.names)
        self._shown = partial(_coach_panel, self._review(), tell)

    def _go_to_turning(self) -> None:
        steps = sorted(self._turnings)
        self._step = next((step for step in steps if step > self._step), steps[0])

    def _go_to_place(self, place: str) -> None:
        steps = {str(at): step for at, step in enumerate(self._steps_by_place)}
        self._go(steps.get(place, self._step) - self._step)

    def _ask_why_not(self, card: Card) -> None:
        view = self._frames[self._step].view
        assert view is not None
        search = self._begin(partial(answer, view, None, card, hurried=not background().is_quick))
        self._shown = partial(_coach_panel, search, lambda found: [tell_advice(found, None, card)])

    def _go(self, steps: int) -> None:
        self._step = max(0, min(self._step + steps, len(self._frames) - 1))

    def _turn_page(self, by: int) -> None:
        index, self._shown = self._index + by, None
        if index == len(self._replays):
            try:
                self._replays += filter(None, [next(self._unread, None)])
            except Failure as failure:
                self._fault = str(failure)
        if 0 <= index < len(self._replays):
            self._index, self._step, self._frames = index, 0, frames(self._replays[index])


def _result_of(search: Future[T] | None) -> T | None:
    """If it has failed, the coach's panel says why."""
    return search.result() if search and search.done() and not search.exception() else None


def _coach_panel(search: Future[T], tell: Callable[[T], list[str]]) -> Panel:
    lines = [_("The coach is thinking…")]
    if search.done() and isinstance(failure := search.exception(), Failure):
        lines = [str(failure)]
    elif search.done():
        lines = tell(search.result())
    return Panel("coach", _("Coach"), tuple(lines))


def _seat(replay: Replay, frame: Frame, position: Position) -> SeatShown:
    deal, hand, standing = frame.deal, frame.hands[position], ""
    is_declarer, role = position is deal.declarer, position_name(position)
    if deal.contract is not None:
        points, text = deal.points_won_by(position), _("{points} in tricks")
        if is_declarer and frame.skat:
            points, text = points + card_points(frame.skat), _("{points} with the skat")
        standing = text.format(points=points)
    return SeatShown(
        replay.names[position],
        f"{role} · {_('declarer')}" if is_declarer else role,
        standing,
        is_due=position is deal.to_move,
        is_declarer=is_declarer,
        open_cards=None if hand is None else faces(sorting_game(deal).sort(hand)),
    )
