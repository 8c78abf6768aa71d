"""`--ui plain`: line by line, for screen readers and pipes."""

from collections.abc import Callable
from functools import partial

from ...app import commands
from ...app.internet import Internet
from ...app.news import Closed, Looking, News, Told
from ...base.errors import Failure
from ...language.i18n import _
from ...language.terms import objection
from ...rules import Concede, Move, ShowCards
from ...table import events
from ..line_io import LineInterface
from ..wording.connecting import ask_internet, tell_routes
from ..wording.sentences import ask_go_on
from .lines import PlainText, help_lines
from .typed import is_yes, read_move

_NO = ("n", "no", "nein")


class PlainInterface(LineInterface):
    def __init__(self, *, asks: bool) -> None:
        """Without `asks`, a bot plays the seat and Ctrl-C just quits."""
        super().__init__()
        self._asks = asks
        self._text = PlainText(self.model, prompts=asks)
        self._answer: Callable[[str], None] | None = None
        self._interrupted = False

    def tell(self, news: News) -> None:
        if isinstance(news, events.WaitQuestion):
            if news.player is not None:
                question = _("{player} has been away too long. Keep waiting? (yes/no)")
                self.write(question.format(player=news.player))
        elif isinstance(news, events.GoOnQuestion):
            if news.root is not None:
                self.write(f"{ask_go_on(news)} {_('(yes/no)')}")
        elif isinstance(news, Looking) and news.needs_answer:
            self._switch_internet(news.internet)
        elif not (isinstance(news, Closed) and news.failed):  # a failure goes to standard error
            self._write_all(self._text.lines(news))

    def interrupt(self) -> None:
        if self._interrupted or not (self._asks and self.model.has_seat):
            self.send(commands.Quit())
            return
        self._interrupted = True
        self.write("")
        self.write(_("Type leave to give up your seat, or quit (or Ctrl-C) to come back later."))

    def take_line(self, line: str) -> None:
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
            turn, view = self.model.turn, self.model.view
            if self.model.looking is not None:
                listed = {str(n): table.target for n, table in enumerate(self._text.listed, 1)}
                self.send(commands.NameTable(listed.get(line.rstrip("."), line)))
                return
            if view is None:
                raise Failure(_("that is no command; type ? for help"))
            if turn is None:
                raise Failure(_("it is not your turn"))
            self.send(commands.MakeMove(read_move(line, view), turn.serial))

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
            case "network" | "netz", "":
                self._write_all(tell_routes(self.model.routes))
            case "hint" | "tipp", "":
                self.send(commands.AskHint())
            case "coach" | "trainer", "":
                self.send(commands.AskCoach())
            case "cards" | "karten", "":
                self._write_all(text.position())
            case "last" | "letzter", "" | "trick" | "stich":
                self._write_all(text.last_trick())
            case "list" | "liste" | "score", "":
                self._write_all(text.score_sheet())
            case "concede" | "aufgeben" | "schenken" | "re", "":
                self._offer(Concede(), _("Really concede this deal?"))
            case "show" | "zeigen" | "sc", "":
                self._offer(ShowCards(), _("Really show your cards?"))
            case "leave" | "verlassen", "" if self.model.has_seat:
                self._confirm(
                    _("Really give up your seat? You will rank last."),
                    partial(self.send, commands.Leave()),
                )
            case "leave" | "verlassen", "":
                self.send(commands.Leave())
            case "quit" | "exit" | "beenden" | "ende", "":
                self.send(commands.Quit())
            case _:
                return False
        return True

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

    def _offer(self, move: Move, question: str) -> None:
        """Ask for confirmation only if the rules allow the move."""
        view = self.model.view
        if view is None or view.position is None:
            raise Failure(_("you are not playing a deal"))
        if reason := objection(view, move):
            raise Failure(reason)
        self._confirm(question, lambda: self.send(commands.MakeMove(move)))

    def _confirm(self, question: str, action: Callable[[], None]) -> None:
        def answer(line: str) -> None:
            action() if is_yes(line) else self.write(_("Nothing was done."))

        self._answer = answer
        self.write(f"{question} {_('(yes/no)')}")

    def _write_all(self, lines: list[str]) -> None:
        for line in lines:
            self.write(line)
