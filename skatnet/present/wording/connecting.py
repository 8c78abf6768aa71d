"""What the screens say about finding a table, and about the ways to the others."""

from collections.abc import Sequence

from ...app.internet import PUBLIC_RELAY, Internet
from ...app.news import Found, Looking, PlayerRoute
from ...base.errors import Remark
from ...language.i18n import N_, _, reader

RELAY_SEES = N_(
    "It sees your IP address, and when and how much you send, but no names, cards or chat."
)


def ask_internet(internet: Internet) -> str:
    if internet.relays == (PUBLIC_RELAY,):
        whose = _(
            "Between homes, skatnet needs a relay on the internet: {relay}, which a volunteer "
            "runs for another program, Magic Wormhole."
        ).format(relay=PUBLIC_RELAY.host)
    else:
        relays = ", ".join(map(str, internet.relays))
        whose = _("Between homes, skatnet needs your relay: {relay}.").format(relay=relays)
    return " ".join((whose, _(RELAY_SEES), _("May skatnet use it from now on?")))


def tell_looking(looking: Looking) -> str:
    if looking.has_stopped:
        return _("No longer looking on the internet, to spare the relay. Only on this network.")
    if looking.internet.agreed:
        return _(
            "Looking for tables on this network, and for those of people you have played with."
        )
    return _("Looking for tables on this network.")


def tell_announced() -> str:
    return _("Friends on this network need no words: they choose Join (skatnet join).")


def tell_why_none() -> str:
    if reader().is_in_menu:
        return _("A firewall can hide tables at home: see the test in the settings.")
    return _("A firewall can hide tables at home: see skatnet doctor.")


def tell_table(table: Found) -> str:
    notes = [_("on this network") if table.address else _("on the internet")]
    if table.is_known:
        notes.append(_("you have played together"))
    if table.has_password:
        notes.append(_("password"))
    return f"{_('Table of {host}').format(host=table.name)} ({', '.join(notes)})"


def tell_knock(name: str) -> str:
    return _("{player} is knocking, and has not played with you yet.").format(player=name)


def tell_routes(routes: Sequence[PlayerRoute]) -> list[str]:
    lines = []
    for route in routes:
        line = f"{route.player}: {Remark(route.via)}"
        if route.round_trip_ms is not None:
            line += ", " + _("{count} ms there and back").format(count=route.round_trip_ms)
        lines.append(line)
    return lines or [_("Nobody else is connected.")]
