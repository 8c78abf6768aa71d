"""The questions of a match: those that the table puts, and those about breaks and leaving."""

from functools import partial

from ...app import commands
from ...app.commands import Command, Sender
from ...app.news import Told
from ...base.errors import Remark
from ...language.i18n import _
from ...wire.statements import REDEAL, REFUSALS, Feature
from ..model import TableModel
from ..page import Line, Tone
from ..presenter import Action, Ask, Offers, Presenter
from ..wording import evening
from ..wording.sentences import ask_go_on, ask_wait, cost_of_leaving
from ..wording.teaching import tell_teaching

_WISHES = ("pause", "resume", "finish", "stop", "redeal", "refuse")


class Questions:
    def __init__(self, model: TableModel, asker: Presenter, send: Sender, *, auto: bool) -> None:
        self._auto = auto
        self._model = model
        self._asker = asker
        self._send = send

    @property
    def standing(self) -> Ask | None:
        """It stays until the table withdraws it."""
        model = self._model
        if model.go_on is not None:
            yes, no = commands.AnswerGoOn(True), commands.AnswerGoOn(False)
            answers = self._answers(yes=(_("go on"), yes), no=(_("set it aside"), no))
            return Ask("go_on", ask_go_on(model.go_on), answers)
        if (question := model.watch_question) is not None:
            watch, leave = commands.AnswerWatch(True), commands.AnswerWatch(False)
            label = _("wait") if question.is_full else _("watch")
            answers = self._answers(yes=(label, watch), no=(_("no"), leave))
            return Ask("watch", evening.ask_watch(question), answers)
        if model.teaching is not None and model.teaching.solves:
            answers = Offers().add("1", _("next puzzle"), partial(self._send, commands.BeReady()))
            answers.add("2", _("play on"), partial(self._send, commands.AnswerGoOn(True)))
            return Ask("solved", tell_teaching(model.teaching)[0], answers)
        if model.is_paused:
            resume = _("end the break"), commands.Propose("resume")
            answers = self._answers(resume=resume) if model.has_seat else Offers()
            return Ask("break", _("Break. The clocks stand still."), answers)
        for request in () if self._auto else model.requests:
            if model.me in request.awaited:
                agree, refuse = map(commands.Propose, (request.word, REFUSALS[request.word]))
                answers = self._answers(yes=(_("agree"), agree), no=(_("no"), refuse))
                return Ask(
                    "request", f"{evening.tell_request(request)} {_('Do you agree?')}", answers
                )
        if model.awaited is not None:
            wait, drop = commands.AnswerWait(True), commands.AnswerWait(False)
            answers = self._answers(yes=(_("keep waiting"), wait), no=(_("stop waiting"), drop))
            return Ask("wait", f"{ask_wait(model.awaited)} {_('Keep waiting?')}", answers)
        return None

    def wish(self, word: str) -> None:
        """Without a word, it asks which."""
        if word in _WISHES:
            self._send(commands.Propose(word))
            return
        answers = self._answers(
            pause=(_("break"), commands.Propose("pause")),
            finish=(_("last round"), commands.Propose("finish")),
            stop=(_("stop after this deal"), commands.Propose("stop")),
        )
        redeal = partial(self._send, commands.Propose(REDEAL))
        answers.add("redeal", _("deal again"), redeal, why_not=self._model.why_barred(REDEAL))
        if self._model.proposals.pause:
            answers.add("resume", _("no break"), partial(self._send, commands.Propose("resume")))
        answers.add("back", _("back"), self._asker.do_nothing)
        text = _(
            "A break stops the clocks. A last round ends the match once everyone has dealt. If you "
            "stop after this deal, people can come and go, and the sheet goes on. Nobody forfeits, "
            "and each needs all of you."
        )
        text = " ".join([text, *(each.text for each in evening.tell_proposals(self._model))])
        self._asker.ask(Ask("wish", text, answers, otherwise="back"))

    def exit(self, close: Action, way: str) -> None:
        """`quit` keeps the seat, `leave` gives it up, and `now` never asks. Otherwise it asks.

        `interrupt` is Ctrl-C, which asks only once, and only a person at a table.
        """
        model, leave = self._model, partial(self._send, commands.Leave())
        if way == "interrupt" and (
            model.lobby is None or self._auto or self._asker.was_asking("exit")
        ):
            way = "now"
        is_needed = model.is_host and model.in_match and not model.has_seat and not model.practice
        costs, match = cost_of_leaving(model.view), model.match
        if match is not None and len(match.seated) == 3:
            costs.insert(0, _("Giving it up ends the match for all three."))
        may_stop = (
            match is not None and not match.is_last_deal and model.has_feature(Feature.EARLY_END)
        )
        together = [_("If all agree to stop after this deal, nobody forfeits.")] if may_stop else []
        if way == "now" or model.closed is not None or (way == "quit" and not is_needed):
            close()
        elif way == "leave" and model.has_seat:
            text = " ".join([_("Really give up your seat? You will rank last."), *costs, *together])
            self._asker.confirm("leave", text, leave)
        elif way == "leave":
            leave()
            if is_needed:
                self._asker.tell(Line(Remark(Told.TABLE_NEEDED).text, Tone.NOTICE))
        elif model.has_seat:
            text = _("Come back later, or give up your seat and rank last?")
            text, answers = " ".join([text, *costs, *together]), Offers()
            if may_stop:
                answers = self._answers(stop=(_("stop after this deal"), commands.Propose("stop")))
            answers.add("quit", _("come back later"), close)
            answers.add("leave", _("give up the seat"), leave)
            answers.add("no", _("stay"), self._asker.do_nothing)
            self._asker.ask(Ask("exit", text, answers, otherwise="no"))
        else:
            text = _("End this practice?") if model.practice else _("Leave the table?")
            if is_needed:
                text = _("The others may need your table to finish. Close it?")
            answers = Offers().add("yes", _("yes"), close)
            answers.add("no", _("stay"), self._asker.do_nothing)
            self._asker.ask(Ask("exit", text, answers, otherwise="no"))

    def _answers(self, **answers: tuple[str, Command]) -> Offers:
        offers = Offers()
        for id, (label, command) in answers.items():
            offers.add(id, label, partial(self._send, command))
        return offers
