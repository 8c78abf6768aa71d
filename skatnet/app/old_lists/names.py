"""The people in a list, however their names are spelt."""

from collections import Counter, defaultdict
from difflib import get_close_matches

from ...base.safe_text import MAX_NAME, clean_name, looks_like
from ...language.i18n import _
from .findings import BadRow, ListFindings, RowPlace, quoted

MAX_PEOPLE = 500
_RARE = 3


def _look_of(text: str) -> str:
    return looks_like(text).replace(" ", "")


class ListNames:
    """Each person is known by a look: their name without case and spaces."""

    def __init__(self) -> None:
        self._spellings = defaultdict[str, Counter[str]](Counter)
        self._first_seen: dict[str, RowPlace] = {}

    def look_of(self, text: str, place: RowPlace) -> str:
        """Raises `BadRow`."""
        if not (look := _look_of(text)):
            raise BadRow(_("It names no player."))
        if look not in self._first_seen and len(self._first_seen) == MAX_PEOPLE:
            raise BadRow(_("The list has more than {most} players.").format(most=MAX_PEOPLE))
        self._first_seen.setdefault(look, place)
        self._spellings[look][text] += 1
        return look

    def settled(self, findings: ListFindings) -> dict[str, str]:
        """By look, the usual spelling. "Anna" goes before "anna" and "ANNA"."""
        names: dict[str, str] = {}
        for look, counts in self._spellings.items():
            usual = max(
                counts, key=lambda text: (not text.islower(), not text.isupper(), counts[text])
            )
            if _look_of(name := clean_name(usual)) in map(_look_of, names.values()):
                cause = _("The first {most} letters of {text} are those of another name.")
                findings.fault(
                    self._first_seen[look], cause.format(most=MAX_NAME, text=quoted(usual))
                )
            names[look] = name
        totals = {look: counts.total() for look, counts in self._spellings.items()}
        for look, total in totals.items():
            usual_looks = [other for other in totals if totals[other] >= _RARE * total <= _RARE**2]
            for other in get_close_matches(look, usual_looks, 1, 0.75):
                cause = _("{name} may be a slip for {other}. They count as two people.")
                cause = cause.format(name=quoted(names[look]), other=quoted(names[other]))
                findings.doubt(self._first_seen[look], cause)
        return names
