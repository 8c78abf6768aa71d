"""START: for a new sheet, or for a match that goes on with the last one."""

from functools import partial

from ...app import commands
from ...app.commands import Sender
from ...base.errors import Failure, Remark
from ...language.i18n import _
from ...ledger.takeover import seated_in
from ...protocol import house_rules
from ...rules import RuleSet
from ...rules.rounds import Owed
from ...table.codes import Denial
from ...wire.statements import Takeover
from ..model import TableModel
from ..presenter import Offers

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
    """It takes two from that sheet, or this is another round."""
    takeover, lobby = model.followable, model.lobby
    if takeover is None or lobby is None or not model.is_host:
        return None
    places = seated_in(takeover.columns, lobby.players)[1]
    return takeover if sum(place < len(takeover.columns) for place in places) > 1 else None
