"""`--ui plain` for the menu's pages: numbered lines, answered by a number or a text."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from ..base.errors import Failure
from ..base.safe_text import safe
from ..present import _
from ..present.page import BACK, Offer, Page, Stage
from ..present.presenter import Presenter
from ..present.typed import is_no, is_yes
from .line_io import line_as_text
from .standard_input import input_lines

_BACK = ("q", "back", "zurück", "zurueck")


def show_pages(presenter: Presenter) -> None:
    """Until the page is `CLOSED`. The end of the input raises `EOFError`."""
    shown = None
    while (page := presenter.page()).stage is not Stage.CLOSED:
        with presenter.reader.reading():
            lines = [line.text for line in page.matters]
            # A screen reader would bury a message under the page that it has just read.
            if not lines or shown != replace(page, matters=()):
                lines = ["", *lines, *_page_lines(page)]
            print(*lines, sep="\n", flush=True)
            shown, choice = replace(page, matters=()), _next_choice(page)
        if choice is None:
            shown = None
        else:
            presenter.choose(*choice)


def _next_choice(page: Page) -> tuple[str, str] | None:
    """The offer and its value, or None to see the page again."""
    while True:
        try:
            return _meant(line_as_text(input_lines().next_line()), page)
        except Failure as refusal:
            print(_("Not done: {reason}").format(reason=refusal), flush=True)


def _meant(line: str, page: Page) -> tuple[str, str] | None:
    word, picks = line.casefold(), _picks(page)
    if word == "?":
        return None
    if word in picks:
        return picks[word].id, ""
    if (question := page.question) is not None:
        said = "yes" if is_yes(line) else "no" if is_no(line) else ""
        if any(answer.id == said for answer in question.answers):
            return said, ""
        if word in _BACK and question.otherwise:
            return question.otherwise, ""
    elif word in _BACK or page.stage is Stage.TEXT:
        return BACK, ""
    elif page.entry is not None and page.stage is Stage.ENTRY:
        return page.entry.offer, line or page.entry.text
    elif page.entry is not None and line and not line.isdigit():
        return page.entry.offer, line
    if not line:
        return None
    raise Failure(_("“{text}” was not understood; type ? for help").format(text=safe(line, 40)))


def _picks(page: Page) -> dict[str, Offer]:
    """What to type for each row. Where any text is an answer, a number has a plus before it."""
    digits = () if page.question else page.digits
    numbers = {offer: digit for digit, offer in enumerate(digits) if offer}
    further = count(max(numbers.values(), default=0) + 1)
    sign = "+" if page.stage is Stage.ENTRY and not page.question else ""
    return {
        f"{sign}{numbers[row.id] if row.id in numbers else next(further)}": row for row in page.rows
    }


def _page_lines(page: Page) -> Iterator[str]:
    if page.question is not None:
        yield page.question.text
    else:
        if heading := " · ".join(filter(None, page.heading)):
            yield heading
        yield from (line.text for line in page.lines)
    for key, row in _picks(page).items():
        note = row.why_not or row.note
        yield f"{key:>2} {row.label}" + (f" ({note})" if note else "")
    yield from _how_to_answer(page)


def _how_to_answer(page: Page) -> Iterator[str]:
    entry, back = page.entry, page.offer(BACK)
    if page.question is not None:
        yield _("Type a number, then Enter.")
        return
    if page.stage is Stage.TEXT:
        yield _("Press Enter to go back.")
        return
    if entry is not None and entry.label:
        yield entry.label
    how = _("Type a number, then Enter.")
    if entry is not None and page.stage is Stage.ENTRY:
        how = _("Type your answer, then Enter.")
        if kept := entry.text or entry.default:
            how += " " + _("Enter alone means: {text}.").format(text=kept)
    yield how if back is None else f"{how} (q: {back.label})"
