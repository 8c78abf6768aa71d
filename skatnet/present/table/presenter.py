"""The presenter of one table: news in, lines and pages out.

The events of one decision come one by one, and `Situation` comes last. They are held until it has
come and then taken together, so that what has been told and what is shown never differ.
"""

import math
import time
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from ...app import commands
from ...app.commands import Sender
from ...app.lessons import Exercise
from ...app.news import Closed, Knocks, News, Practice, Practised, Told
from ...base.errors import Remark
from ...iss import replays_of
from ...language.i18n import Reader, _, reader
from ...language.terms import capitalised, order_after, order_name
from ...records.export import iss_record
from ...table import events
from ..model import TableModel
from ..page import Line, Page, Stage, Tone
from ..presenter import Ask, Clock, Offers, Presenter, Remember
from ..replay import ReplayPresenter, offer_again
from ..wording import connecting, evening, sentences, teaching
from ..wording.rules_help import bid_warning
from .board import DealOnTable
from .circle import ANSWER_LOCK, CircleQuestions
from .decision import OwnMoves
from .narration import (
    Narration,
    circle_matters,
    final_lines,
    pictured,
    pointer,
    seat_matters,
    tell_hand,
)
from .panels import PANELS, Sight, panel
from .questions import Questions
from .results import final_page, result_page
from .welcome import START_LOCK, Welcome

ALERT_STAYS = 5.0
CHAT_STAYS = 20.0
_TIME_WARNINGS = (10, 30)
"""Seconds before the flag falls."""
_BEFORE_SITUATION = (
    events.TakenBack,
    events.Redealt,
    events.Dealt,
    events.Moved,
    events.HandOpened,
    events.SkatSeen,
    events.Scored,
)


class TablePresenter(Presenter):
    def __init__(
        self,
        send: Sender,
        remember: Remember,
        *,
        auto: bool = False,
        pages_stay: bool = True,
        now: Clock = time.monotonic,
    ) -> None:
        """With `auto` a bot plays the seat. Without `pages_stay`, a result is only told."""
        super().__init__(reader(), remember, now)
        self.model = TableModel(now)
        self._send = send
        self._auto = auto
        self._pages_stay = pages_stay
        self._decision = OwnMoves(self.model, self, send, auto=auto)
        self._deal = DealOnTable(self.model, self._decision)
        self._welcome = Welcome(self.model, self, send)
        self._questions = Questions(self.model, self, send, auto=auto)
        self._circle = CircleQuestions(self.model, self, send, ANSWER_LOCK if pages_stay else 0)
        self._narration = Narration(self.model, prompts=not auto)
        self._held: list[News] = []
        self._feed: deque[Line] = deque(maxlen=100)
        self._result: events.Scored | None = None
        self._panel: str | None = None
        self._practice: TablePresenter | None = None
        self._replay: ReplayPresenter | None = None
        self._backlog: deque[Line] = deque(maxlen=1000)
        """What the real table says during practice."""
        self._alert, self._alert_until, self._chat_until = "", 0.0, 0.0
        self._shows_lobby = self._is_closed = False
        self._told_turn, self._warned_at = 0, math.inf

    def take(self, news: News) -> list[Line]:
        if isinstance(news, Practised):
            return self._take_practice(news.news)
        self._held.append(news)
        if isinstance(news, _BEFORE_SITUATION) or (isinstance(news, events.Left) and news.redeal):
            return []
        held, self._held = self._held, []
        with self.reader.reading():
            for each in held:
                self._take(each)
            self._tell_turn()
            lines = self._take_told()
            if self._practice is None:
                return lines
            self._backlog += lines
            if isinstance(news, Closed):
                return self._end_practice()
            calls = events.Turn | events.WaitQuestion | events.Proposals | events.Requests | Knocks
            if isinstance(news, calls) and self._is_wanted:
                return [pointer("exit", "quit", _("The real match waits for you!"))]
            return []

    def tick(self) -> list[Line]:
        """For those who see no clock."""
        left = self.model.own_seconds_left if self._decision.turn else None
        level = min((n for n in _TIME_WARNINGS if left is not None and left <= n), default=math.inf)
        is_new, self._warned_at = level < self._warned_at, level
        if left is None or not is_new:
            return []
        with self.reader.reading():
            text = _("Only {seconds} seconds are left on your clock!")
            return [*pictured([text.format(seconds=math.ceil(left))])]

    def page(self) -> Page:
        if (inner := self._practice or self._replay) is None or self._is_closed:
            return super().page()
        page = inner.page()
        with self.reader.reading():
            if inner is self._practice and self._is_wanted:
                return replace(page, badge=Line(_("The real match waits for you!"), Tone.BAD))
        return page

    def choose(self, offer: str, value: str = "") -> list[Line]:
        if (inner := self._practice or self._replay) is not None:
            lines, self.reader = inner.choose(offer, value), inner.reader
            if self._replay is not None and self._replay.is_closed:
                self._replay = None
            return lines
        self._alert_until = 0.0
        if offer not in ("close", "language", "suits"):
            self._panel = None
        lines = super().choose(offer, value)
        with self.reader.reading():
            self._tell_turn()
        return lines + self._take_told()

    def next_change(self) -> float:
        model, now = self.model, self.now()
        locks = self._decision.hold_locked_until, self._welcome.start_locked_until
        shown = self._deal.trick_until, self._alert_until, self._chat_until
        times = (*locks, self._circle.locked_until, *shown)
        waits = [time - now for time in times if time > now]
        deciding = model.situation.deciding if model.situation and model.in_match else None
        if deciding is not None and not model.is_paused and (left := model.seconds_left(deciding)):
            waits.append(left % 1 or 1.0)
        if self._practice is not None:
            waits.append(self._practice.next_change())
        return min(waits, default=math.inf)

    def prefer(self, reader: Reader) -> None:
        super().prefer(reader)
        if (inner := self._practice or self._replay) is not None:
            inner.prefer(reader)

    def leave_unattended(self) -> bool:
        """Nobody is looking. If that would keep people waiting, it quits, and keeps the seat."""
        model = self.model
        players = model.lobby.players if model.lobby else ()
        has_company = any(not each.bot and each.name != model.me for each in players)
        is_needed = model.has_seat or not model.in_match
        is_leaving = has_company and is_needed and not self._auto and not self._is_closed
        if is_leaving:
            self._close()
        return is_leaving

    def parting(self) -> list[str]:
        """What should outlast a screen."""
        ended, closed = self.model.ended, self.model.closed
        with self.reader.reading():
            lines = list(final_lines(ended)) if ended else []
            if closed is not None and closed.message and not closed.failed:
                lines.append(closed.message)
        return lines

    def tell(self, *lines: Line) -> None:
        super().tell(*lines)
        self._feed.extend(line for line in lines if not line.is_pictured)

    @property
    def _is_wanted(self) -> bool:
        """Whether somebody waits for this player."""
        model = self.model
        is_proposed = any(line.offer for line in evening.tell_proposals(model))
        is_asked = self._questions.standing or model.knocks or is_proposed
        return bool(self._decision.turn or is_asked)

    # Taking news

    def _take(self, news: News) -> None:
        model = self.model
        model.apply(news)
        for part in (self._deal, self._decision, self._welcome):
            part.take(news)
        if self._panel == "coach" and isinstance(news, events.Scored | events.MatchStarted):
            self._panel = None  # it was about the deal before
        match news:
            case events.MatchStarted():
                self._result, self._replay, self._shows_lobby = None, None, False
            case Practice():
                self._feed.clear()
            case events.Restored():
                self._result = None
            case events.Moved() if news.player == model.me:
                self._result = None  # only when a bot plays this seat
            case events.Scored() if self._pages_stay or model.practice is not None:
                self._result = news
            case events.Said():
                self._chat_until = self.now() + CHAT_STAYS
            case events.Refused():
                self._refuse(news.text)
            case Closed():
                # With the host gone, the final table stays until the player has seen enough.
                stays = news.by_host and model.ended and self._pages_stay and not self._auto
                self._is_closed = news.failed or not stays
        self.tell(*self._narration.lines(news, self._welcome.numbers))

    def _tell_turn(self) -> None:
        decision, view = self._decision, self._decision.view
        if decision.turn is None or view is None or decision.number == self._told_turn:
            return
        self._told_turn = decision.number
        if decision.burial is not None:
            text = _("You bury: {cards}.").format(cards=sentences.card_list(view.buried))
            self.tell(pointer("undo", text=text))
        self.tell(*self._narration.turn(view))

    def _take_practice(self, news: News) -> list[Line]:
        def send(command: commands.Command) -> None:
            self._send(commands.AtPractice(command))

        with self.reader.reading():
            if self._practice is None:
                stay, remember = self._pages_stay, self._remember
                self._practice = TablePresenter(send, remember, pages_stay=stay, now=self.now)
            lines = self._practice.take(news)
            return lines + self._end_practice() if isinstance(news, Closed) else lines

    def _end_practice(self) -> list[Line]:
        lines = [*pictured([_("The practice is over.")]), *self._backlog]
        self._practice = None
        self._backlog.clear()
        return lines

    def _refuse(self, reason: str) -> None:
        super()._refuse(reason)
        sentence = capitalised(reason) + ("" if reason.endswith((".", "!", "?")) else ".")
        self._alert, self._alert_until = sentence, self.now() + ALERT_STAYS

    # Offers

    @property
    def _ask(self) -> Ask | None:
        ask = self._asked or self._welcome.question or self._questions.standing
        return ask or (self._circle.standing if self._result is None else None)

    def _offers(self) -> Offers:
        model, offers = self.model, Offers()
        if self._result is None:
            self._decision.add_offers(offers)
        elif self._stage is Stage.RESULT:
            label = _("go on: it is your turn") if self._decision.turn else _("go on")
            offers.add("go_on", label, self._go_on)
        self._welcome.add_offers(offers)
        self._circle.add_offers(offers)
        for id, (label, _title, _lines) in PANELS.items():
            offers.add(id, _(label), partial(self._open_panel, id), why_not=self._why_no_panel(id))
        if self._panel is not None:
            offers.add("close", _("close"), partial(setattr, self, "_panel", None))
        self._add_looking_back(offers)
        self._add_preferences(offers)
        offers.add("cards", _("Your cards"), self._tell_cards)
        is_real = model.practice is None and model.closed is None and model.lobby is not None
        why_not = None if is_real else _("that cannot be done now")
        offers.add_with_value("chat", _("chat"), self._chat, why_not=why_not)
        why_not = None if model.has_seat else _("you are not playing a match")
        wish, note = self._questions.wish, _("a break, an early end or a new deal")
        offers.add_with_value("wish", _("propose"), wish, why_not=why_not, note=note)
        return offers.add_with_value("exit", _("leave"), partial(self._questions.exit, self._close))

    def _add_looking_back(self, offers: Offers) -> None:
        model, opened = self.model, self._last_opened
        deal = (opened.cards, opened.deal.rules) if opened and model.practice is None else None
        offer_again(offers, self, _("play it again"), deal, self._practise)
        if model.ended is None or not self._pages_stay:
            return
        if model.opened:
            offers.add("replay", _("replay"), self._open_replay)
        switch = partial(setattr, self, "_shows_lobby", not self._shows_lobby)
        if self._shows_lobby:
            offers.add("final", _("final table"), switch)
        elif model.lobby is not None and model.closed is None and model.host_up:
            offers.add("lobby", _("players and settings"), switch)

    def _add_preferences(self, offers: Offers) -> None:
        now = self.reader
        language, name = ("en", "English") if now.language == "de" else ("de", "Deutsch")
        offers.add("language", name, partial(self.prefer, replace(now, language=language)))
        suits = _("French suits") if now.german_suits else _("German suits")
        other_suits = replace(now, german_suits=not now.german_suits)
        offers.add("suits", suits, partial(self.prefer, other_suits))
        offers.add("sort", _("sort"), self._sort, note=order_name())
        label, note = _("stop counting") if now.counts else _("count"), _("card points and trumps")
        offers.add("count", label, self._count, note=note)

    def _go_on(self) -> None:
        if self.model.practice is not None:
            self._send(commands.BeReady())
            return
        if self._result is not None and self._result.match.over:
            self._welcome.start_locked_until = self.now() + START_LOCK
        self._result = None

    def _chat(self, text: str) -> None:
        self._send(commands.SendChat(text))

    def _close(self) -> None:
        if self.model.closed is None:
            self._send(commands.Quit())
        else:
            self._is_closed = True

    @property
    def _last_opened(self) -> events.DealOpened | None:
        model = self.model
        return model.opened.get(len(model.scored)) if model.closed is None else None

    def _why_no_panel(self, id: str) -> str | None:
        if id == "coach" and self._last_opened is None:
            return Remark(Told.NO_DEAL_TO_COACH).text
        if id == "qr" and self.model.link is None:
            return _("this table has no link for tablets")
        return None

    def _open_panel(self, id: str) -> None:
        self._panel = id
        if id == "coach" and self.model.coached is None:
            self._send(commands.AskCoach())

    def _practise(self, exercise: Exercise) -> None:
        self._send(commands.Practise(exercise))

    def _open_replay(self) -> None:
        records = (iss_record(each) for _n, each in sorted(self.model.opened.items()))
        practise = self._practise if self.model.closed is None else None
        self._replay = ReplayPresenter(replays_of(records), practise)
        self._replay.on_change = self.on_change

    def _tell_cards(self) -> None:
        if (view := self._decision.view) is None:
            self.tell(*pictured([_("No deal is being played.")]))
        elif self._decision.turn is None:
            self.tell(*pictured([tell_hand(view)]))
        else:
            self.tell(*self._narration.turn(view, with_hand=True))

    def _sort(self) -> None:
        self.prefer(replace(self.reader, order=order_after(self.reader.order)))
        with self.reader.reading():
            self._deal.sort_again()
            self.tell(Line(capitalised(order_name()), Tone.NOTICE))
            self._tell_cards()

    def _count(self) -> None:
        self.prefer(replace(self.reader, counts=not self.reader.counts))
        state = _("on") if self.reader.counts else _("off")
        text = _("Counting, where hints are allowed: {state}").format(state=state)
        self.tell(Line(text, Tone.NOTICE))

    # The page

    @property
    def _stage(self) -> Stage:
        model, deal = self.model, self._deal
        if self._is_closed:
            return Stage.CLOSED
        if model.practice is not None and model.practice.is_searching:
            return Stage.CONNECTING
        if self._result is not None:
            was_played = deal.last_scene is not None and self._result.match.rows[-1].result
            is_too_soon = self._pages_stay and deal.holds_trick and was_played
            return Stage.TABLE if is_too_soon else Stage.RESULT
        if model.in_match:
            return Stage.TABLE if deal.scene and model.view else Stage.DEALING
        if model.ended is not None and not self._shows_lobby:
            return Stage.FINAL
        if model.lobby is not None:
            return Stage.LOBBY
        return Stage.CONNECTING if model.looking is None else Stage.FINDING

    def _page(self, offers: Offers) -> Page:
        page, decision = self._stage_page(offers), self._decision
        sight = Sight(self.model, decision.view, self._deal.scene, self._feed)
        return replace(
            page,
            heading=self._heading(page),
            badge=page.badge if page.badge.text else self._proven(page),
            entry=page.entry or self._circle.entry,
            turn=decision.number if decision.turn else 0,
            panel=panel(self._panel, sight) if self._panel else None,
            feed=self._feed_with_chat_last(),
            matters=tuple(self._matters()),
        )

    def _stage_page(self, offers: Offers) -> Page:
        model, deal, stage = self.model, self._deal, self._stage
        scene = deal.scene if self._result is None else deal.last_scene
        if stage is Stage.TABLE and scene is not None:
            return deal.page(scene, offers.listed)
        if stage is Stage.RESULT and self._result is not None:
            return result_page(model, self._result)
        if stage is Stage.DEALING:
            return deal.dealing_page()
        if stage is Stage.FINAL and model.ended is not None:
            return final_page(model, model.ended)
        if stage is Stage.LOBBY and model.lobby is not None:
            return self._welcome.lobby_page(model.lobby)
        if stage is Stage.FINDING and model.looking is not None:
            return self._welcome.finding_page(model.looking)
        waiting = _("Connecting…") if model.practice is None else teaching.searching_note()
        return Page(stage, lines=(Line(str(model.kept_out or waiting)),))

    def _heading(self, page: Page) -> tuple[str, ...]:
        model, parts = self.model, page.heading or ("skatnet",)
        if not page.heading and model.has_seat and (left := model.own_seconds_left) is not None:
            parts += (_("your clock {time}").format(time=sentences.minutes(left)),)
        if model.practice is not None:
            return (teaching.practice_title(model.practice), *parts[1:])
        return parts

    def _proven(self, page: Page) -> Line:
        model = self.model
        if page.stage is Stage.LOBBY or not (model.scored or model.view):
            return Line("")
        text = _("✓ every card proven")
        if model.practice is not None:
            text = _("Practice")
        elif self._result is None and model.view is not None and not model.view.deal.played:
            text = _("✓ deal proven")
        return Line(text, offer="proofs")

    def _feed_with_chat_last(self) -> tuple[Line, ...]:
        """For a while, so that newer lines do not push it off a small screen."""
        chat = [line for line in self._feed if line.tone is Tone.CHAT]
        if not chat or self.now() >= self._chat_until:
            return tuple(self._feed)
        return (*(line for line in self._feed if line is not chat[-1]), chat[-1])

    def _matters(self) -> Iterator[Line]:
        model = self.model
        if not model.host_up and model.ended is None:
            yield Line(_("The link to the host is lost; trying again."), Tone.BAD)
        if not model.in_match:
            yield from _lines(evening.tell_syncing(model), Tone.FAINT)
            yield from circle_matters(model)
            yield from seat_matters(model)
        yield from _lines(evening.tell_awaited(model), Tone.NOTICE)
        yield from evening.tell_proposals(model)
        yield from _lines(evening.tell_readiness(model), Tone.NOTICE)
        if model.absences.away and model.knows_who_is_away:
            yield Line(sentences.tell_absences(model.absences), Tone.BAD)
        if others := ", ".join(model.knocks[1:]):
            yield Line(_("Also knocking: {players}").format(players=others), Tone.FAINT, "remove")
        for name in model.knocks[:1]:
            yield Line(connecting.tell_knock(name), Tone.NOTICE, "admit", name)
        yield from self._advice()
        if self.now() < self._alert_until:
            yield Line(self._alert, Tone.REFUSAL)

    def _advice(self) -> Iterator[Line]:
        """Only one kind, since a small window has no room for more."""
        model, view = self.model, self._decision.view
        if model.hint is not None:
            yield Line(teaching.tell_hint(model.hint, view.deal if view else None), Tone.GOOD)
        elif model.teaching is not None and not model.teaching.solves:
            yield from _lines(teaching.tell_teaching(model.teaching), Tone.GOOD)
        elif view is not None and self._decision.turn and self._result is None:
            yield from (Line(text, Tone.NOTICE, about="bid") for text in bid_warning(view))


def _lines(texts: Iterable[str], tone: Tone) -> Iterator[Line]:
    return (Line(text, tone) for text in texts)
