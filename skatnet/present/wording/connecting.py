"""What the screens say about finding a table, and about the ways to the others."""

from collections.abc import Sequence

from ...app.internet import PUBLIC_RELAY, Internet
from ...app.links import TabletSite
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


def ask_site(site: TabletSite, internet: Internet) -> str:
    """`internet` has all the relays that a yes is about."""
    text = _("Tablets that open {site} wait at the relay {relay}.")
    parts = [text.format(site=site.address, relay=site.relay), _(RELAY_SEES)]
    if others := ", ".join(str(each) for each in internet.relays if each != site.relay):
        text = _("May skatnet use it from now on, beside {relays}?").format(relays=others)
        return " ".join((*parts, text))
    return " ".join((*parts, _("May skatnet use it from now on?")))


def tell_link() -> str:
    return _("The link for tablets, phones and computers:")


def tell_no_link() -> str:
    return _("Tablets can join once you use their site's relay.")


def tell_looking(looking: Looking) -> str:
    if looking.internet.is_only_way:
        stopped = _("No longer looking for tables, to spare the relay.")
        going = _("Looking for the tables of people you have played with.")
        return stopped if looking.has_stopped else going
    if looking.has_stopped:
        return _("No longer looking on the internet, to spare the relay. Only on this network.")
    if looking.internet.agreed:
        return _(
            "Looking for tables on this network, and for those of people you have played with."
        )
    return _("Looking for tables on this network.")


def tell_announced() -> str:
    if reader().is_in_menu:
        return _("Friends on this network need no words: they choose “Join a table”.")
    return _("Friends on this network need no words: they choose Join (skatnet join).")


def tell_why_none(looking: Looking) -> str:
    if looking.internet.is_only_way:
        return _("For your first game with a host, you need their link or their seven words.")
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
