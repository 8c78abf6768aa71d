"""What a tab is sent: a page, how the player likes it, and the few words that only it needs."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from ...base.safe_text import MAX_CHAT
from ...present import Reader, _, pgettext
from ...present.faces import jacks
from ...present.page import Page
from .choices import MAX_FILES, MAX_UPLOAD, MAX_VALUE

DECKS = ("french", "tournament", "german")


@dataclass(frozen=True, slots=True)
class Looks:
    """Preferences that only a browser has."""

    four_colours: bool
    has_sound: bool


@dataclass(frozen=True, slots=True)
class Frame:
    page: Page
    reader: Reader
    looks: Looks
    step: int
    """A choice must name it."""
    taken: int
    taken_offer: str
    """The last choice that was carried out. Another tab may have made it, at the same step."""

    def as_json(self, told: Sequence[str] = ()) -> str:
        """`told` is for a screen reader."""
        page, reader = self.page, self.reader
        deck = "tournament" if self.looks.four_colours else "french"
        content = {
            "page": page,
            "keys": page.keys,
            "calls": sorted(page.calls),
            "step": self.step,
            "taken": self.taken,
            "taken_offer": self.taken_offer,
            "told": told,
            "deck": "german" if reader.german_suits else deck,
            "has_sound": self.looks.has_sound,
            **_unchanging(reader.language),
        }
        return json.dumps(content, default=_fields_of, separators=(",", ":"))


_LIMITS = {"value": MAX_VALUE, "chat": MAX_CHAT, "upload": MAX_UPLOAD, "files": MAX_FILES}


def _fields_of(value: Any) -> dict[str, object]:
    """Much quicker than `asdict`, which copies everything first."""
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


@cache
def _unchanging(language: str) -> dict[str, object]:
    reader = Reader(language)
    with reader.reading():
        samples = {name: _sample(reader, name) for name in DECKS}
        return {"language": language, "samples": samples, "limits": _LIMITS, "words": _words()}


def _sample(reader: Reader, deck: str) -> object:
    with replace(reader, german_suits=deck == "german").reading():
        return jacks()


def _words() -> dict[str, str]:
    return {
        "your_turn": _("Your turn! - skatnet"),
        "called": _("You are wanted! - skatnet"),
        "tagline": _("Skat among friends, with nobody to trust"),
        "stopped": _("skatnet has stopped."),
        "start_again": _(
            "You can close this tab. When you start skatnet again, it opens a new one, and "
            "offers to go on with an unfinished match."
        ),
        "lost": _("skatnet does not answer. It has stopped, or too many of its tabs are open."),
        "copy": _("copy"),
        "copied": _("copied"),
        "for_messenger": _("to paste into a messenger"),
        "download": _("download"),
        "choose_file": _("Choose a file, or drop it here"),
        "too_large": _("That is too much: at most {count} files, and {size} MB together.").format(
            count=MAX_FILES, size=MAX_UPLOAD // 1_000_000
        ),
        "unreadable": _("The browser could not read that file."),
        "close": _("close"),
        "back": _("back"),
        "take_back": _("take my move back"),
        "announce": _("announce"),
        "in_this_deal": _("This deal"),
        "at_this_table": _("This table"),
        "display": _("Display"),
        "previous_deal": _("previous deal"),
        "next_deal": _("next deal"),
        "more": _("more"),
        "options": _("Cards, language and sound"),
        "french": _("French suits"),
        "tournament": _("Tournament colours"),
        "german": _("German suits"),
        "sound": _("A sound when you are wanted"),
        "send": _("send"),
        "say": _("Say:"),
        "messages": _("Messages"),
        "answer": pgettext("button", "answer"),
        "players": _("Players"),
        "settings": _("Settings"),
        "by_address": _("By address"),
        "other_homes": _("Invite friends in other homes"),
        "previous": pgettext("setting", "previous"),
        "next": pgettext("setting", "next"),
        "invite": _("Invite friends"),
        "hand": _("Your cards"),
        "trick": _("The trick"),
        "totals": _("Totals"),
        "evening": _("The evening"),
        "your_game": _("Your game"),
        "hand_game": _("declare a Hand game"),
        "declare": _("declare"),
        "undo": _("undo"),
        "other_bid": _("other bid"),
        "play": _("play"),
        "face_down": _("a card, face down"),
        "trump": _("trump"),
        "suggested": _("suggested"),
        "is_due": _("in turn"),
        "wins": _("takes the trick"),
        "how_to_play": _(
            "Click or tap a card to choose it, and once more to play it. On the keyboard, the "
            "arrows choose, Enter confirms, and Tab reaches every button."
        ),
    }
