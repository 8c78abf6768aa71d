"""A circle's questions and offers at a table. They wait until no match is on."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from ...app import commands
from ...app.circles import read_circle_name
from ...app.commands import Sender
from ...base.safe_text import looks_like
from ...language.i18n import _
from ...records.circle.signing import label_in, stakes_of
from ..model import TableModel
from ..page import TextField
from ..presenter import Action, Ask, Offers, Presenter
from ..wording.circle import ask_matter, tell_stakes

ANSWER_LOCK = 0.7
"""A key that was meant for one question must not answer the next."""
_STAKES = tuple(map(Fraction, ("0", "1/10", "1/4", "1/2", "1", "2", "5")))


class CircleQuestions:
    def __init__(self, model: TableModel, asker: Presenter, send: Sender, lock: float) -> None:
        self.locked_until = 0.0
        self._model, self._asker, self._send, self._lock = model, asker, send, lock
        self._handled: set[str] = set()
        self._put_off: set[str] = set()
        self._is_naming = False

    @property
    def _is_between_matches(self) -> bool:
        model = self._model
        return model.lobby is not None and not model.in_match and model.closed is None

    @property
    def entry(self) -> TextField | None:
        if not (self._is_naming and self._is_between_matches):
            return None
        return TextField("circle", _("What is your circle called?"))

    @property
    def standing(self) -> Ask | None:
        """The first that has been neither answered nor put off."""
        if not self._is_between_matches or self.entry or self._model.now() < self.locked_until:
            return None
        news = self._model.circle
        questions: list[tuple[str, str, Callable[[bool], commands.Command]]] = []
        for each in news.lookalikes:
            text = _(
                "{player} has come with a computer that {circle} does not know. Is that the "
                "{name} in your list?"
            ).format(player=each.player.name, name=each.person.name, circle=each.circle_name)
            answer = partial(commands.AnswerLookalike, each.player.name)
            questions.append((f"same {each.player.key!r}", text, answer))
        for matter in news.due:
            questions.append(
                (matter.id, ask_matter(matter), partial(commands.AnswerMatter, matter.id))
            )
        if name := news.likely:
            text = _("Does this table play for the list of {circle}?").format(circle=name)
            questions.append((name, text, lambda yes: commands.UseCircle(name if yes else "")))
        closed = self._handled | self._put_off
        return next((self._question(*q) for q in questions if q[0] not in closed), None)

    def _question(self, id: str, text: str, command: Callable[[bool], commands.Command]) -> Ask:
        def answer(agrees: bool | None) -> None:
            (self._put_off if agrees is None else self._handled).add(id)
            self.locked_until = self._model.now() + self._lock
            if agrees is not None:
                self._send(command(agrees))

        answers = Offers().add("yes", _("yes"), partial(answer, True))
        answers.add("no", _("no"), partial(answer, False))
        return Ask("circle", text, answers.add("later", _("later"), partial(answer, None)))

    def add_offers(self, offers: Offers) -> None:
        model = self._model
        if self._is_between_matches and self._put_off:
            offers.add("questions", _("open questions"), self._put_off.clear)
        if self._is_between_matches and model.is_host and model.listening is not None:
            label = _("keep a common list") if model.circle.suggests_founding else _("circle")
            offers.add_with_value("circle", label, self._choose)
            if self._is_naming:
                offers.add("unname", _("cancel"), partial(setattr, self, "_is_naming", False))

    def _choose(self, typed: str) -> None:
        model, self._is_naming = self._model, False
        has_label = model.lobby is not None and label_in(model.lobby.context) is not None
        if not typed.strip():
            self._is_naming = not (model.circle.circles or has_label)
            if not self._is_naming:
                self._ask_which(has_label)
        elif looks_like(typed) in map(looks_like, model.circle.circles):
            self._send(commands.UseCircle(typed))
        else:
            self._ask_stake(read_circle_name(typed))

    def _ask_name(self) -> None:
        self._is_naming = True

    def _ask_which(self, has_label: bool) -> None:
        def using(name: str) -> Action:
            return partial(self._send, commands.UseCircle(name))

        choices = [(name, using(name)) for name in self._model.circle.circles[:7]]
        choices.append((_("a new circle"), self._ask_name))
        choices += [(_("no circle"), using(""))] if has_label else []
        self._ask_numbered(_("For which circle does this table play?"), choices)

    def _ask_stake(self, name: str) -> None:
        choices: list[tuple[str, Action]] = [
            (tell_stakes(stakes_of(each)), partial(self._send, commands.UseCircle(name, each)))
            for each in _STAKES
        ]
        text = _("What does {circle} play for? The members can change that later.")
        self._ask_numbered(text.format(circle=name), choices)

    def _ask_numbered(self, text: str, choices: list[tuple[str, Action]]) -> None:
        answers = Offers()
        for number, (label, action) in enumerate(choices, 1):
            answers.add(str(number), label, action)
        answers.add("back", _("back"), self._asker.do_nothing)
        self._asker.ask(Ask("which_circle", text, answers, "back"))
