"""The menu's part for the season. Its choices are remembered, since a round keeps to them."""

from argparse import ArgumentTypeError
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from ...base.errors import Failure
from ...base.safe_text import safe
from ...language.i18n import _
from ...language.terms import capitalised
from ...present.wording.season import day_name
from ...store.preferences import preferences
from ...ui.full import pages
from ...ui.full.pages import Item
from .. import values
from .errands import Action, Errands
from .records import new_document

_CHECKS: dict[str, Callable[[str], object]] = {
    "since": values.span,
    "until": values.span,
    "players": str,
    "stake": values.stake,
}


def _shown(key: str, chosen: Mapping[str, str]) -> str:
    """A date is kept as typed, since "last month" moves on, and is shown with what it means now."""
    text = safe(chosen.get(key) or "-")
    if key in ("since", "until"):
        with suppress(ArgumentTypeError):
            day = day_name(values.span(text)[key == "until"])
            return day if day == text else f"{text} ({day})"
    return text


class SeasonMenu:
    def __init__(self, errands: Errands) -> None:
        self._errands = errands
        self._stored = preferences(errands.folder)

    def items(self) -> list[Item[Action]]:
        chosen, table, figures = self._stored.read(), _("The list"), _("Your figures")
        labels = (_("From"), _("Until"), _("Players"), _("Cents for each point"))
        return [
            Item("1", table, partial(self._show, table, "season"), _("to paste into a messenger")),
            Item("2", _("Save it as a workbook"), self._save, _("for Excel or LibreOffice")),
            Item(
                "3", figures, partial(self._show, figures, "stats", "--bots"), _("against bots too")
            ),
            *(
                Item(str(number), label, partial(self._ask, key, label), _shown(key, chosen))
                for number, (key, label) in enumerate(zip(_CHECKS, labels, strict=True), 4)
            ),
            Item(
                "8",
                _("Matches with bots"),
                self._switch_bots,
                _("on") if self._with_bots else _("off"),
            ),
        ]

    @property
    def _with_bots(self) -> bool:
        return self._stored.read().get("with bots") == "on"

    def _switch_bots(self) -> None:
        self._stored.update({"with bots": "off" if self._with_bots else "on"})

    def _show(self, title: str, command: str, *more: str) -> None:
        chosen = self._stored.read()
        keys = [key for key in _CHECKS if chosen.get(key) and (key, command) != ("stake", "stats")]
        flags = [f"--{key}={chosen[key]}" for key in keys] + ["--bots"] * self._with_bots
        self._errands.show_output(title, command, *flags, *more)

    def _save(self) -> None:
        path = new_document("xlsx")
        self._show(_("The list"), "season", f"--output={path}")
        if path.exists():
            self._errands.messages.append(_("Saved as {path}").format(path=safe(str(path))))

    def _ask(self, key: str, label: str) -> None:
        examples = {"players": "Anna, Bruno, Clara", "stake": _("1 or 0.5")}
        text = _("For example {example}. Leave it empty for no limit.")
        text = _("For example {example}.") if key == "stake" else text
        typed = pages.ask(label, [text.format(example=examples.get(key, _("24.12.2026 or 2026")))])
        if typed:
            try:
                _CHECKS[key](typed)
            except ArgumentTypeError as error:
                raise Failure(capitalised(str(error))) from None
        if typed is not None:
            self._stored.update({key: typed})
