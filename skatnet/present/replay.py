"""Stepping through deals with all hands open."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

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
from ..rules import Card, Phase, Position, RuleSet, card_points
from .faces import faces, shown_trick
from .page import Board, Line, Page, Panel, Pile, SeatShown, Stage, Tone
from .presenter import Ask, Offers, Presenter
from .why_not import offer_why_not
from .wording.frames import Frame, frames, review_job, round_name, title
from .wording.sentences import sorting_game
from .wording.teaching import coach_lines, tell_advice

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
        self._reviews: dict[int, Future[Review | AllPassedReview | None]] = {}
        self._shown: Callable[[], Panel] | None = None
        self._practise = practise

    @property
    def _replay(self) -> Replay:
        return self._replays[self._index]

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
        offers.add("forward", _("forward"), partial(self._go, 1))
        offers.add("backward", _("back"), partial(self._go, -1))
        offers.add("end", _("end"), partial(self._go, len(self._frames)))
        offers.add("next", pgettext("deal", "next"), partial(self._turn_page, 1))
        offers.add("previous", pgettext("deal", "previous"), partial(self._turn_page, -1))
        offers.add("coach", _("coach"), self._ask_coach)
        view = self._frames[self._step].view if self._frames else None
        offer_why_not(offers, self, view, self._ask_why_not)
        return offers.add("exit", _("close"), partial(setattr, self, "is_closed", True))

    def _page(self, offers: Offers) -> Page:
        if self.is_closed:
            return Page(Stage.CLOSED)
        replay, frame = self._replay, self._frames[self._step] if self._frames else None
        texts = [self._fault, frame.text if frame else ""]
        if self._step >= len(self._frames) - 1:
            texts += ending(replay)
        lines = tuple(Line(text, Tone.STRONG) for text in texts if text)
        if frame is None:
            return Page(Stage.REPLAY, (title(replay),), lines=lines, panel=self._panel)
        deal, board = frame.deal, Board()
        step = _("move {number}/{count}").format(number=self._step, count=len(self._frames) - 1)
        trick = deal.trick if deal.trick.cards or not deal.tricks else deal.tricks[-1]
        if frame.skat and deal.phase is not Phase.BURYING:
            board = Board(skat=Pile(_("Skat"), faces(sorted(frame.skat))))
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

    def _begin(self, job: Callable[[], T]) -> Future[T]:
        search = background().begin(job)
        search.add_done_callback(lambda _search: self.on_change())
        return search

    def _ask_coach(self) -> None:
        if self._index not in self._reviews:
            self._reviews[self._index] = self._begin(review_job(self._replay))
        tell = partial(coach_lines, self._replay.names)
        self._shown = partial(_coach_panel, self._reviews[self._index], tell)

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
