"""Showing in a terminal how far the checking of transcripts has come."""

import sys
from collections.abc import Iterator
from typing import TypeVar

from ..language.i18n import _

T = TypeVar("T")
_DELAY = 1.0


def with_progress(items: Iterator[T], total: int) -> Iterator[T]:
    if total < 2 or not sys.stderr.isatty():
        yield from items
        return
    from tqdm import tqdm

    text = _("Checking transcripts: {done} of {total}…").format(done="{n}", total=total)
    with tqdm(
        total=total, bar_format=text, delay=_DELAY, mininterval=0, miniters=1, leave=False
    ) as bar:
        is_shown = None
        for item in items:
            if is_shown:
                bar.clear()  # the caller may print a line about this item
            yield item
            is_shown = bar.update()
