"""START: for a new sheet, or for a match that goes on with the last one."""

from functools import partial

from ...app import commands
from ...app.commands import Sender
from ...app.settings import describe_settings
from ...base.errors import Failure, Remark
from ...language.i18n import _
from ...ledger.takeover import is_taken_up_by
from ...protocol import house_rules
from ...rules import RuleSet
from ...rules.rounds import Owed
from ...table.codes import Denial
from ...wire.messages import Lobby
from ...wire.statements import Takeover
from ..model import TableModel
from ..page import Line, Tone
from ..presenter import Offers
from ..wording import evening

_WAYS = {"follow": True, "new": False}


def offer_start(offers: Offers, model: TableModel, send: Sender, why_not: str | None) -> None:
    """`start` takes the usual way, or the one that its value names. `other_start` is the other."""
    takeover, follows = _followable(model), usually_follows(model)

    def start(way: str) -> None:
        if _WAYS.get(way) and takeover is None:
            raise Failure(Remark(Denial.NOTHING_TO_FOLLOW).text)
        send(commands.Start(_WAYS.get(way, follows)))

    go_on, again = (
        _("go on with this sheet"),
        _("START") if model.ended is None else _("START again"),
    )
    offers.add_with_value("start", go_on if follows else again, start, why_not=why_not)
    if takeover is not None:
        other = partial(send, commands.Start(not follows))
        offers.add("other_start", _("new sheet") if follows else go_on, other, why_not=why_not)


def usually_follows(model: TableModel) -> bool:
    """Only if something is still to be played. After a forfeit, START begins a new match."""
    takeover, lobby = _followable(model), model.lobby
    if takeover is None or lobby is None or len(takeover.dealers) < 3:
        return False
    rules = house_rules(lobby.settings)
    is_open = Owed(takeover.owed).under(rules) or rules.figure(RuleSet.BIERLACHS)
    return bool(takeover.deals_left or is_open)


def _followable(model: TableModel) -> Takeover | None:
    return _open_sheet(model) if model.is_host else None


def _open_sheet(model: TableModel) -> Takeover | None:
    """The one that this table could go on with, as far as this player knows."""
    takeover, lobby = model.followable, model.lobby
    if takeover is None or lobby is None:
        return None
    return takeover if is_taken_up_by(takeover, lobby.players) else None


def sheet_notes(model: TableModel) -> list[Line]:
    """For a lobby."""
    texts = evening.tell_open_sheet(takeover) if (takeover := _open_sheet(model)) else ()
    return [*(Line(text, Tone.NOTICE) for text in texts), *lapse_notes(model)]


def lapse_notes(model: TableModel) -> list[Line]:
    if (takeover := _open_sheet(model)) is None or model.lobby is None:
        return []
    return [Line(text, Tone.BAD) for text in evening.tell_lapse(takeover, model.lobby.settings)]


def settings_told(model: TableModel, lobby: Lobby) -> dict[str, str]:
    phrases = describe_settings(lobby.settings, len(lobby.players))
    return phrases | {"cycles": length_told(model, phrases["cycles"])}


def length_told(model: TableModel, phrase: str) -> str:
    """A match that goes on with a sheet plays the deals that are left, whatever is set."""
    takeover = _open_sheet(model)
    return (
        _("new sheet: {length}").format(length=phrase)
        if takeover and takeover.deals_left
        else phrase
    )
