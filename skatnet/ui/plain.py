"""`--ui plain`: line by line, for screen readers and pipes. It has a word for each offer."""

import re
from collections.abc import Iterable

from ..present import N_, _
from ..present.page import Line, Page, Question, Tone
from ..present.presenter import Remember
from ..present.qr import as_half_blocks
from ..present.table import News, TablePresenter
from ..present.typed import is_no, is_yes
from .line_io import LineInterface

_ALONE = {
    "start": "start",
    "start follow": "follow start_follow go_on weiterspielen",
    "start new": "start_new new start_neu neu",
    "room": "seat platz",
    "bot": "bot",
    "internet": "internet",
    "site": "tablets tablet",
    "qr": "qr",
    "look": "look suchen",
    "ready": "ready bereit next",
    "help": "? help hilfe",
    "hint": "hint tipp",
    "coach": "coach trainer",
    "undo": "undo zurück",
    "take_back": "take_back zurücknehmen",
    "cards": "cards karten",
    "game": "game spiel",
    "trick": "trick stich",
    "last_trick": "last letzter last_trick letzter_stich last_stich letzter_trick",
    "worth": "worth wert",
    "score": "score stand",
    "sheet": "list liste",
    "words": "words wörter v",
    "proofs": "proofs beweise",
    "routes": "network netz",
    "sort": "sort sortieren",
    "count": "count zählen",
    "suits": "suits farben",
    "language": "language sprache",
    "kontra": "kontra contra x",
    "re": "re xx",
    "claim": "claim rest cl",
    "concede": "concede aufgeben schenken",
    "show": "show zeigen sc",
    "wish pause": "pause break",
    "wish resume": "resume weiter",
    "wish finish": "finish schluss",
    "wish stop": "stop stopp",
    "wish redeal": "redeal neu_geben",
    "wish refuse": "refuse ablehnen",
    "later": "later später",
    "questions": "questions fragen",
    "exit leave": "leave verlassen",
    "exit quit": "quit exit beenden ende",
}
"""An offer, perhaps with its value, and the words for it. An underscore stands for a space."""
_WITH_TEXT = {
    "chat": "chat say sag",
    "set": "set setze",
    "remove": "remove entferne",
    "admit": "admit einlassen f",
    "again": "again nochmal",
    "circle": "circle runde",
    "why_not": "why warum wieso",
}
WORDS = {w.replace("_", " "): offer for offer, words in _ALONE.items() for w in words.split()}
FIRST_WORDS = {word: offer for offer, words in _WITH_TEXT.items() for word in words.split()}

_HOW = {
    "start": N_("Type start to begin."),
    "start follow": N_("Type start to go on with this sheet, or new to begin another."),
    "room": N_("To add one, type seat."),
    "wish stop": N_("To agree, type stop."),
    "move spitze": N_("To announce that your lowest trump takes the last trick, add: spitze."),
    "ready": N_("Type ready when you want to play on."),
    "go_on": N_("Type next to go on."),
    "internet": N_("For friends in other homes, type internet."),
    "site": N_("To agree to that, type tablets."),
    "qr": N_("For its QR code, type qr."),
    "internet look": N_("To look on the internet too, type internet."),
    "look": N_("To look on the internet again, type look."),
    "join": N_("Type a table's number, or the host's seven words."),
    "wish pause": N_("To agree, type pause."),
    "wish finish": N_("To agree, type finish."),
    "undo": N_("Until you declare, undo takes them back."),
    "move announce": N_("To announce, add a word: grand hand schneider, schwarz, or ouvert."),
    "kontra": N_("Until your first card you may type kontra."),
    "re": N_("Until your next card you may type re."),
    "claim": N_("You cannot lose another trick. To end the deal, type claim."),
    "concede": N_("If so, type concede. Otherwise just play on."),
    "circle": N_("To do so, type circle and a name for it."),
    "exit quit": N_("Type quit to go back to it."),
}
_HELP = (
    N_("Moves: 18, yes, pass, skat, grand hand, ace of spades, SA, or a number from the list."),
    N_("To look: cards, game, trick, last, worth, score, list, hint."),
    N_("To have a card compared with the hint: why not, and the card."),
    N_("In a deal: concede, show, claim (the rest), kontra, re, undo (your last move)."),
    N_("If all agree: pause, finish (the last round), stop (after this deal), redeal."),
    N_("To end a break: resume."),
    N_("After a deal: coach (where did it turn?), again 1, 2 or 3 (play it from that seat)."),
    N_("To switch: count (points and trumps), sort (the order of your cards), suits, language."),
    N_("At any time: chat TEXT, leave (give up your seat), quit (come back later)."),
    N_("For the host: start, bot, remove NAME, set cycles 2, set clock 5+3, internet."),
    N_("To go on with the last match's sheet, the host types: follow."),
    N_("To play for a common list, or to found one, the host types: circle NAME."),
    N_("To be asked again what you have put off: questions."),
    N_("If someone knocks: admit NAME (or just f) lets them in, remove NAME turns them away."),
    N_("How everyone is connected: network. To be sure who is at the table: words, proofs."),
)


class PlainInterface(LineInterface):
    def __init__(self, remember: Remember, *, asks: bool) -> None:
        """Without `asks`, a bot plays the seat and Ctrl-C just quits."""
        super().__init__()
        self.presenter = TablePresenter(
            lambda command: self.send(command), remember, auto=not asks, pages_stay=False
        )
        self._last_asked: tuple[Question | None, int] = None, 0

    def tell(self, news: News) -> None:
        self._print(self.presenter.take(news))

    def note_time(self) -> None:
        if lines := self.presenter.tick():
            self._print(lines)

    def interrupt(self) -> None:
        self.write("")
        self._choose("exit", "interrupt")

    def take_line(self, line: str) -> None:
        page = self.presenter.page()
        if page.question is not None and page.question.id != "break":
            self._last_asked = None, 0  # if it is still open afterwards, it is asked again
        if offer := _meant(line, page):
            self._choose(*offer)
            return
        with self.presenter.reader.reading():
            refusal = Line(_("that is no command; type ? for help"), Tone.REFUSAL)
        self._print([refusal])

    def _choose(self, offer: str, value: str = "") -> None:
        self._print(self.presenter.choose(offer, value))

    def _print(self, lines: Iterable[Line]) -> None:
        page = self.presenter.page()
        with self.presenter.reader.reading():
            texts = [_with_how(line, page) for line in lines]
            if page.panel is not None:
                texts += page.panel.lines
                texts += as_half_blocks(page.panel.qr) if page.panel.qr else ()
                texts += map(_, _HELP if page.panel.id == "help" else ())
                self.presenter.choose("close")
            # Again after a new prompt, since a yes will answer the question and not the prompt.
            is_new = page.question != self._last_asked[0] or page.turn not in (
                0,
                self._last_asked[1],
            )
            if page.entry is not None and page.entry.offer == "circle" and not texts:
                texts.append(page.entry.label)
            if page.question is not None and is_new:
                texts.append(f"{page.question.text} {_how_to_answer(page.question)}".strip())
        self._last_asked = page.question, page.turn
        for text in texts:
            self.write(text)


def _meant(line: str, page: Page) -> tuple[str, str] | None:
    """The offer and its value."""
    first, _space, rest = line.partition(" ")
    first, rest = first.casefold().lstrip("/"), rest.strip()
    offer, _space, value = WORDS.get(f"{first} {rest.casefold()}".strip(), "").partition(" ")
    if (question := page.question) is not None:
        said = "yes" if is_yes(line) else "no" if is_no(line) else value or offer or line
        if any(answer.id == said for answer in question.answers):
            return said, ""
        if question.otherwise and question.id != "exit":
            return question.otherwise, ""
    if page.entry is not None and page.entry.offer == "circle" and offer != "exit":
        return "circle", line
    if page.allows("go_on") and (offer == "ready" or value == "resume"):
        return "go_on", ""
    if first == "re" and offer and page.offer("re") is None:
        return "concede", ""  # without Kontra, it is the ISS's word for resigning
    if offer == "undo" and not page.allows("undo"):
        return ("yes" if question and question.id == "request" else "take_back"), ""
    if offer:
        return offer, value
    if FIRST_WORDS.get(first) == "remove" and not rest:
        return "send_away", ""
    if FIRST_WORDS.get(first) == "why_not":
        return "why_not", re.sub(r"(?i)^(not|nicht)\b|\?", "", rest).strip()
    if first in FIRST_WORDS:
        return FIRST_WORDS[first], rest
    return next(((each, line) for each in ("join", "move") if page.allows(each)), None)


def _with_how(line: Line, page: Page) -> str:
    if line.tone is Tone.REFUSAL:
        return _("Not done: {reason}").format(reason=line.text)
    if line.offer == "admit":
        how = _("Type f or admit to let them in, or remove {player} to turn them away.")
        if any(each.offer == "remove" for each in page.matters):  # others are knocking too
            how = _("Type admit {player} to let them in, or remove {player} to turn them away.")
        return f"{line.text} {how.format(player=line.about)}"
    if line.offer:
        return f"{line.text} {_(_HOW[f'{line.offer} {line.about}'.strip()])}".strip()
    return line.text


def _how_to_answer(question: Question) -> str:
    ids = [answer.id for answer in question.answers]
    if "later" in ids:
        return _("(yes/no/later)")
    if "yes" in ids:
        return _("(yes/no)")
    if "stop" in ids and "leave" in ids:
        return _(
            "Type stop to propose that, leave to give up your seat, or quit to come back later."
        )
    if "leave" in ids:
        return _("Type leave to give up your seat, or quit (or Ctrl-C) to come back later.")
    if "resume" in ids:
        return _("To end it, type resume.")
    numbered = (answer for answer in question.answers if answer.id.isdigit())
    return ", ".join(f"{answer.id} {answer.label}" for answer in numbered)
