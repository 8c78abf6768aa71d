"""What is said only in a tab."""

from collections.abc import Iterator

from ..language.i18n import N_, _
from ..present.page import Line, Tone

ADVICE = {
    "no_transit": N_(
        "The relay {place} cannot be reached. Check that you are online. If other pages load, it "
        "is down: tell whoever runs this site."
    ),
    "nobody_there": N_(
        "No table answers to that at the relay {place}. Ask the host for the newest link, and "
        "whether the table is open and uses this relay."
    ),
    "you_must_update": N_(
        "The host has a newer skatnet than this page. If a reload does not bring it, whoever runs "
        "this site must update it."
    ),
    "cannot_write": N_(
        "The browser could not store your data: {cause}. Make room on this device, and try again."
    ),
}
"""By code, in place of sentences that are meant for a computer."""


def notes(site: str, *, is_installed: bool) -> Iterator[Line]:
    trust = _(
        "You trust whoever runs {site}: they could change this page so that it shows them your "
        "cards. Nobody else can see them, not even the host."
    )
    yield Line(trust.format(site=site), Tone.FAINT)
    if not is_installed:
        advice = _(
            "Add this page to your home screen, by the browser's menu or its Share button. It then "
            "works offline, and Safari does not erase your key after a week without a visit."
        )
        yield Line(advice, Tone.FAINT)


def tell_damage() -> str:
    return _(
        "What the browser had stored was damaged. All that could be read is here, and the rest has "
        "been set aside. Your circle's matches come back when you next play with its members."
    )


def tell_no_room() -> str:
    return _(
        "The browser has too little room left to keep a match. Make room on this device, and try "
        "again."
    )


def before_python() -> dict[str, str]:
    """For page/curtain.js. `python run.py site` puts them into the site in each language."""
    return {
        "loading": _("skatnet is starting…"),
        "first_time": _("The first time, it loads about 8 MB."),
        "never_started": _(
            "If this stays, JavaScript is turned off, or the browser is too old for skatnet."
        ),
        "insecure": _(
            "This page was opened over plain http. Anyone on the network could then read your "
            "cards, so skatnet does not start. Open it with https:// in front."
        ),
        "lacks": _(
            "This browser lacks something that skatnet needs: {what}. Update it, or open the link "
            "in a current Safari, Chrome or Firefox."
        ),
        "refused": _(
            "The browser does not let skatnet store your key and your match. Leave private "
            "browsing, or allow this site to store data. If you came from another app, open the "
            "link in the browser itself."
        ),
        "full": _("The browser's storage is full. Make room on this device, and try again."),
        "newer": _(
            "What is stored here was written by a newer skatnet than this site now has. Nothing is "
            "lost. Ask whoever runs the site to update it."
        ),
        "unreachable": _("skatnet could not be loaded. Check that you are online, and try again."),
        "held": _(
            "skatnet is open in another tab, which does not let go. Play there, or close that tab "
            "and try again."
        ),
        "taken": _("skatnet is now open in another tab. It can play in only one at a time."),
        "crashed": _(
            "Something went wrong in skatnet ({what}). An unfinished match keeps your seat."
        ),
        "again": _("Try again"),
        "here": _("Play here"),
    }
