"""`--ui plain`: line by line, for screen readers and pipes."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ...app import commands
from ...app.internet import Internet
from ...app.lessons import repetition
from ...app.news import Closed, Looking, News, Practised, Told, WatchQuestion
from ...base.errors import Failure
from ...language.i18n import _, reader, set_reader
from ...language.terms import capitalised, objection, order_after, order_name
from ...present.typed import is_yes, read_move
from ...present.wording.connecting import ask_internet, tell_routes
from ...present.wording.evening import ask_watch
from ...present.wording.sentences import ask_go_on, ask_wait, card_list, cost_of_leaving
from ...rules import Bury, Claim, Concede, Kontra, Move, Phase, Re, RuleSet, SeatView, ShowCards
from ...table import events
from ..line_io import LineInterface
from .lines import PlainText, help_lines

_NO = ("n", "no", "nein")
_WARNINGS = (10, 30)
"""Seconds before the flag falls."""


class PlainInterface(LineInterface):
    def __init__(self, remember: Callable[[dict[str, str]], None], *, asks: bool) -> None:
        """Without `asks`, a bot plays the seat and Ctrl-C just quits."""
        super().__init__()
        self._asks, self._remember = asks, remember
        self._practice: PlainInterface | None = None
        self._backlog: list[str] = []
        """What the real table says during practice."""
        self._text = PlainText(self.model, prompts=asks)
        self._answer: Callable[[str], None] | None = None
        self._interrupted = False
        self._burial: tuple[events.Turn, Bury] | None = None
        """Sent only together with the game, so that it can be undone until then."""
        self._declaration: Move | None = None
        self._warned_at = math.inf

    def write(self, line: str) -> None:
        super().write(line) if self._practice is None else self._backlog.append(line)

    def tell(self, news: News) -> None:
        if isinstance(news, events.Refused) and self._declaration is not None:
            self._burial = self._declaration = None
        if self._practice is not None and isinstance(news, events.Turn | Closed):
            self._interrupt_practice(news)
        if isinstance(news, Practised):
            self._tell_practice(news.news)
        elif isinstance(news, events.WaitQuestion):
            if news.player is not None:
                self.write(f"{ask_wait(news)} {_('Keep waiting?')} {_('(yes/no)')}")
        elif isinstance(news, events.GoOnQuestion):
            if news.root is not None:
                self.write(f"{ask_go_on(news)} {_('(yes/no)')}")
        elif isinstance(news, WatchQuestion):
            self._answer = lambda line: self.send(commands.AnswerWatch(is_yes(line)))
            self.write(f"{ask_watch()} {_('(yes/no)')}")
        elif isinstance(news, events.Turn) and (declaration := self._take_declaration(news)):
            self.send(commands.MakeMove(declaration, news.serial))
        elif isinstance(news, Looking) and news.needs_answer:
            self._switch_internet(news.internet)
        elif not (isinstance(news, Closed) and news.failed):  # a failure goes to standard error
            self._write_all(self._text.lines(news))

    def _tell_practice(self, news: News) -> None:
        if self._practice is None:
            self._practice = PlainInterface(self._remember, asks=True)
            self._practice.send = lambda command: self.send(commands.AtPractice(command))
        self._practice._handle(news)
        if isinstance(news, Closed):
            self._end_practice()

    def _interrupt_practice(self, news: events.Turn | Closed) -> None:
        if isinstance(news, Closed):
            self._end_practice()
        else:
            super().write(_("The real match is waiting for you. Type quit to go back to it."))

    def _end_practice(self) -> None:
        self._practice, backlog, self._backlog = None, self._backlog, []
        self._write_all([_("The practice is over."), *backlog])

    def _practise(self, seat: str) -> None:
        opened = self.model.opened.get(len(self.model.scored))
        exercise = repetition(opened.cards, int(seat) - 1, opened.deal.rules) if opened else None
        if exercise is None:
            raise Failure(Told.NO_DEAL_TO_REPEAT)
        self.send(commands.Practise(exercise))

    def note_time(self) -> None:
        left = self.model.own_seconds_left if self._asks and self.model.turn else None
        level = next((each for each in _WARNINGS if left is not None and left <= each), math.inf)
        if level < self._warned_at and left is not None:
            text = _("Only {seconds} seconds are left on your clock!")
            super().write(text.format(seconds=math.ceil(left)))
        self._warned_at = level

    def interrupt(self) -> None:
        if self._interrupted or not (self._asks and self.model.has_seat):
            self.send(commands.Quit())
            return
        self._interrupted = True
        self.write("")
        self.write(_("Type leave to give up your seat, or quit (or Ctrl-C) to come back later."))

    def take_line(self, line: str) -> None:
        if self._practice is not None:
            self._practice._handle(line.encode())
            return
        answer, self._answer, self._interrupted = self._answer, None, False
        if answer is not None:
            answer(line)
            return
        question = commands.AnswerGoOn if self.model.go_on else commands.AnswerWait
        if (self.model.go_on or self.model.awaited) and (is_yes(line) or line.casefold() in _NO):
            self.send(question(is_yes(line)))
            return
        word, _space, rest = line.partition(" ")
        if not self._run_command(word.casefold().lstrip("/"), rest.strip()):
            turn, view = self.model.turn, self._view
            if self.model.looking is not None:
                listed = {str(n): table.target for n, table in enumerate(self._text.listed, 1)}
                self.send(commands.NameTable(listed.get(line.rstrip("."), line)))
                return
            if view is None:
                raise Failure(_("that is no command; type ? for help"))
            if turn is None:
                raise Failure(_("it is not your turn"))
            self._make(read_move(line, view), turn, view)

    @property
    def _rules(self) -> RuleSet:
        return self.model.match.rules if self.model.match else RuleSet.TOURNAMENT

    @property
    def _held_burial(self) -> Bury | None:
        return self._burial[1] if self._burial and self._burial[0] is self.model.turn else None

    @property
    def _view(self) -> SeatView | None:
        view, burial = self.model.view, self._held_burial
        return (
            view.after_burial(burial)
            if view and burial and view.deal.phase is Phase.BURYING
            else view
        )

    def _make(self, move: Move, turn: events.Turn, view: SeatView) -> None:
        burial = self._held_burial
        if (burial or isinstance(move, Bury)) and (reason := objection(view, move)):
            raise Failure(reason)
        if isinstance(move, Bury) and not view.deal.is_ramsch:
            self._burial, after = (turn, move), view.after_burial(move)
            text = _("You bury: {cards}. Until you declare, undo takes them back.")
            self._write_all([text.format(cards=card_list(after.buried)), *self._text.turn(after)])
        else:
            self._declaration = move if burial else None
            self.send(commands.MakeMove(burial or move, turn.serial))

    def _take_declaration(self, turn: events.Turn) -> Move | None:
        declaration, self._declaration = self._declaration, None
        return declaration if turn.view.deal.phase is Phase.DECLARING else None

    def _look(self, lines: Callable[[SeatView], list[str]]) -> None:
        view = self._view
        self._write_all([_("No deal is being played.")] if view is None else lines(view))

    def _run_command(self, word: str, rest: str) -> bool:
        text = self._text
        match word, rest:
            case "chat" | "say" | "sag", _:
                self.send(commands.SendChat(rest))
            case "set" | "setze", _:
                key, _space, value = rest.partition(" ")
                self.send(commands.Configure(((key.casefold(), value),)))
            case "remove" | "entferne", _:
                self.send(commands.Remove(rest))
            case "admit" | "einlassen" | "f", _:
                self._admit(rest)
            case "start", "":
                self.send(commands.Start())
            case "bot", "":
                self.send(commands.AddBot())
            case "?" | "help" | "hilfe", "":
                self._write_all(help_lines(self.model))
            case "internet", "":
                opened = self.model.listening or self.model.looking
                if opened is None:
                    raise Failure(Told.NO_GUESTS if self.model.is_host else Told.HOST_ONLY)
                self._switch_internet(opened.internet)
            case "look" | "suchen", "" if self.model.looking is not None:
                self.send(commands.NameTable(""))
            case "network" | "netz", "":
                self._write_all(tell_routes(self.model.routes))
            case "hint" | "tipp", "":
                self.send(commands.AskHint(self._held_burial))
            case "coach" | "trainer", "":
                self.send(commands.AskCoach())
            case "again" | "nochmal", "1" | "2" | "3":
                self._practise(rest)
            case "again" | "nochmal", _:
                raise Failure(_("add 1 for forehand, 2 for middlehand or 3 for rearhand"))
            case "count" | "zählen", "":
                set_reader(replace(reader(), counts=not reader().counts))
                self._remember({"counts": "on" if reader().counts else "off"})
                state = _("on") if reader().counts else _("off")
                self.write(_("Counting, where hints are allowed: {state}").format(state=state))
            case "sort" | "sortieren", "":
                set_reader(replace(reader(), order=order_after(reader().order)))
                self._remember({"order": reader().order})
                self.write(capitalised(order_name()))
                self._look(text.position)
            case "cards" | "karten", "":
                self._look(text.position)
            case "game" | "spiel", "":
                self._look(text.game)
            case "trick" | "stich", "":
                self._look(text.trick)
            case "worth" | "wert", "":
                self._look(text.worth)
            case "words" | "wörter" | "v", "":
                self._write_all(text.check_words())
            case "undo" | "zurück", "":
                if self._held_burial is None or self._declaration is not None:
                    raise Failure(_("only a burial can be undone, and only until you declare"))
                self._burial = None
                self._look(text.position)
            case "pause" | "break", "":
                self.send(commands.Wish("pause"))
            case "resume" | "weiter", "":
                self.send(commands.Wish("resume"))
            case "finish" | "schluss", "":
                self.send(commands.Wish("finish"))
            case "ready" | "bereit" | "next", "":
                self.send(commands.BeReady())
            case "score" | "stand", "":
                self._write_all(text.score_sheet()[-1:])
            case "last" | "letzter", "" | "trick" | "stich":
                self._write_all(text.last_trick())
            case "list" | "liste", "":
                self._write_all(text.score_sheet())
            case "kontra" | "contra" | "x", "":
                self._offer(Kontra())
            # Without Kontra, "re" is the ISS's word for resigning.
            case "re" | "xx", "" if word == "xx" or RuleSet.KONTRA in self._rules:
                self._offer(Re())
            case "claim" | "rest" | "cl", "":
                self._offer(Claim())
            case "concede" | "aufgeben" | "schenken" | "re", "":
                self._offer(Concede(), _("Really concede this deal?"))
            case "show" | "zeigen" | "sc", "":
                self._offer(ShowCards(), _("Really show your cards?"))
            case "leave" | "verlassen", "" if self.model.has_seat:
                asking = _("Really give up your seat? You will rank last.")
                costs = cost_of_leaving(self.model.view)
                self._confirm(" ".join([asking, *costs]), partial(self.send, commands.Leave()))
            case "leave" | "verlassen", "":
                self.send(commands.Leave())
            case "quit" | "exit" | "beenden" | "ende", "":
                self.send(commands.Quit())
            case _:
                return False
        return True

    def _admit(self, name: str) -> None:
        knocks = self.model.knocks
        if not name and not knocks:
            raise Failure(_("nobody is knocking"))
        if not name and len(knocks) > 1:
            text = _("several are knocking, so add a name: {players}")
            raise Failure(text.format(players=", ".join(knocks)))
        # No two who wait differ only in case.
        meant = (each for each in knocks if not name or each.casefold() == name.casefold())
        self.send(commands.Admit(next(meant, name)))

    def _switch_internet(self, internet: Internet) -> None:
        if internet.agreed:
            self._confirm(
                _("Stop using the relay?"), partial(self.send, commands.UseInternet(False))
            )
            return

        def answer(line: str) -> None:
            if is_yes(line) or line.casefold() in _NO:
                self.send(commands.UseInternet(is_yes(line)))
            else:
                self._switch_internet(internet)

        self._answer = answer
        self.write(f"{ask_internet(internet)} {_('(yes/no)')}")

    def _offer(self, move: Move, question: str | None = None) -> None:
        """Ask for confirmation only if the rules allow the move."""
        view = self.model.view
        if view is None or view.position is None:
            raise Failure(_("you are not playing a deal"))
        if reason := objection(view, move):
            raise Failure(reason)
        send = partial(self.send, commands.MakeMove(move))
        send() if question is None else self._confirm(question, send)

    def _confirm(self, question: str, action: Callable[[], None]) -> None:
        def answer(line: str) -> None:
            action() if is_yes(line) else self.write(_("Nothing was done."))

        self._answer = answer
        self.write(f"{question} {_('(yes/no)')}")

    def _write_all(self, lines: list[str]) -> None:
        for line in lines:
            self.write(line)
