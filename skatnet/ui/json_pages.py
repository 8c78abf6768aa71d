"""`--ui json` for the menu's pages: each page as one line, and an offer as the answer."""

import json
from dataclasses import asdict

from ..base.errors import Failure
from ..present.page import Page, Stage
from ..present.presenter import Presenter
from .json_lines import json_line
from .line_io import BadLine, line_as_text
from .standard_input import input_lines


def show_pages(presenter: Presenter) -> None:
    """Until the page is `CLOSED`. The end of the input raises `EOFError`."""
    while (page := presenter.page()).stage is not Stage.CLOSED:
        write_page(page)
        with presenter.reader.reading():
            choice = _next_choice()
        presenter.choose(*choice)


def write_page(page: Page, event: str = "page") -> None:
    print(json_line(event, asdict(page)), flush=True)


def _next_choice() -> tuple[str, str]:
    while True:
        try:
            if line := line_as_text(input_lines().next_line()):
                return _choice(line)
        except Failure as refusal:
            print(json_line("error", {"message": str(refusal), "code": refusal.code}), flush=True)


def _choice(line: str) -> tuple[str, str]:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError):
        raise Failure(BadLine.NOT_JSON) from None
    match request:
        case {"offer": str(offer), "value": str(value)}:
            return offer, value
        case {"offer": str(offer)} if "value" not in request:
            return offer, ""
    raise Failure(BadLine.NOT_A_CHOICE)
