"""`--ui plain` for the menu's pages: numbered lines, answered by a number, a letter or a text."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from ..base.errors import Failure
from ..base.safe_text import safe
from ..present import _
from ..present.page import BACK, Grid, Offer, Page, Stage, Tone
from ..present.presenter import Presenter
from ..present.typed import is_no, is_yes
from ..present.wording.columns import columns
from .line_io import line_as_text
from .standard_input import input_lines

_BACK = ("q", "back", "zurück", "zurueck")


def show_pages(presenter: Presenter) -> None:
    """Until the page is `CLOSED`. The end of the input raises `EOFError`."""
    shown: Page | None = None
    sheet: Grid | None = None
    while (page := presenter.page()).stage is not Stage.CLOSED:
        with presenter.reader.reading():
            lines = [line.text for line in page.matters]
            # A screen reader would bury a message under the page that it has just read.
            if not lines or shown != replace(page, matters=()):
                lines = ["", *lines, *_page_lines(page, shown, sheet)]
            print(*lines, sep="\n", flush=True)
            shown, sheet = replace(page, matters=()), page.sheet or sheet
            while True:
                try:
                    if not _take(line_as_text(input_lines().next_line()), presenter):
                        shown = sheet = None
                    break
                except Failure as refusal:
                    print(_("Not done: {reason}").format(reason=refusal), flush=True)


def _take(line: str, presenter: Presenter) -> bool:
    """False if the line asks to see the page again. Raises `Failure`."""
    page = presenter.page()
    if choice := _meant(line, page):
        presenter.choose(*choice)
    elif line in ("", "?"):
        return False
    elif _takes_keys(page) and line[0].casefold() in _picks(page):
        _take_keys("".join(line.casefold().split()), presenter)
    else:
        raise Failure(_not_understood(line))
    return True


def _takes_keys(page: Page) -> bool:
    """Below a sheet the same few questions come again and again, so one line may answer several."""
    return page.sheet is not None and page.stage is Stage.LIST and page.question is None


def _take_keys(keys: str, presenter: Presenter) -> None:
    """They stop at the first message, so that a slip cannot run on into the next deal."""
    for index, key in enumerate(keys):
        page = presenter.page()
        if not _takes_keys(page) or key not in _picks(page) or (index and page.matters):
            if not any(line.tone is Tone.REFUSAL for line in page.matters):
                print(_("Not done: {reason}").format(reason=_not_understood(keys[index:])))
            return
        presenter.choose(_picks(page)[key].id)


def _not_understood(text: str) -> str:
    return _("“{text}” was not understood; type ? for help").format(text=safe(text, 40))


def _meant(line: str, page: Page) -> tuple[str, str] | None:
    """The offer and its value."""
    word, picks = line.casefold(), _picks(page)
    if word in picks:
        return picks[word].id, ""
    if (question := page.question) is not None:
        said = "yes" if is_yes(line) else "no" if is_no(line) else ""
        if any(answer.id == said for answer in question.answers):
            return said, ""
        return (question.otherwise, "") if word in _BACK and question.otherwise else None
    if word == "?":
        return None
    if word in _BACK or page.stage is Stage.TEXT:
        return BACK, ""
    if page.entry is not None and page.stage is Stage.ENTRY:
        return page.entry.offer, line or page.entry.text
    if page.entry is not None and line and not line.isdigit():
        return page.entry.offer, line
    return (page.usual, "") if page.usual and not line else None


def _picks(page: Page) -> dict[str, Offer]:
    """What to type for each row. Where any text is an answer, a number has a plus before it."""
    keys = page.keys
    further = count(max((int(key) for key in keys.values() if key.isdigit()), default=0) + 1)
    sign = "+" if page.stage is Stage.ENTRY and not page.question else ""
    return {f"{sign}{keys.get(row.id) or next(further)}": row for row in page.rows}


def _page_lines(page: Page, before: Page | None, sheet_before: Grid | None) -> Iterator[str]:
    if page.question is not None:
        yield page.question.text
    else:
        heading = " · ".join(filter(None, page.heading))
        if heading and not (page.sheet and before and before.heading == page.heading):
            yield heading
        if page.sheet is not None and page.sheet != sheet_before:
            yield from _sheet_lines(page.sheet, sheet_before)
        yield from (line.text for line in page.lines)
    for key, row in _picks(page).items():
        note = row.note or row.why_not
        yield f"{key:>2} {row.label}" + (f" ({note})" if note else "")
    yield from _how_to_answer(page)


def _sheet_lines(sheet: Grid, before: Grid | None) -> Iterator[str]:
    """Only the rows that are new or have changed."""
    known = set(before.rows if before else ())
    rows = (*(row for row in sheet.rows if row not in known), *sheet.footer)
    yield from columns([sheet.heading, *([cell.text for cell in row] for row in rows)], left=(1,))
    yield from sheet.notes


def _how_to_answer(page: Page) -> Iterator[str]:
    entry, back = page.entry, page.offer(BACK)
    if page.question is not None:
        yield _("Type a number, then Enter.")
        return
    if page.stage is Stage.TEXT:
        leads_on = back is not None and back.label != _("back")
        yield _("Press Enter to go on.") if leads_on else _("Press Enter to go back.")
        return
    if entry is not None and entry.label:
        yield entry.label
    how, usual = _("Type a number, then Enter."), page.offer(page.usual)
    kept = usual.label if usual else ""
    if _takes_keys(page):
        how = _("Type a key, or those of several questions, then Enter.")
    elif entry is not None and page.stage is Stage.ENTRY:
        how, kept = _("Type your answer, then Enter."), entry.text or entry.default
    if kept:
        how += " " + _("Enter alone means: {text}.").format(text=kept)
    yield how if back is None else f"{how} (q: {back.label})"
