"""What the screens say about latecomers, breaks, the last cycle and the next match."""

from collections.abc import Iterator, Sequence

from ...app.news import News
from ...language.i18n import _, ngettext
from ...records.sync_news import Synced
from ...rules import Game, SeatView
from ...table import events
from ..model import TableModel


def ask_watch() -> str:
    return _("A match is under way at this table. Watch it, and sit down for the next?")


def tell_event(news: News) -> list[str]:
    """For what happens once."""
    match news:
        case events.Paused(paused=True):
            return [_("The break has begun, and the clocks stand still.")]
        case events.Paused():
            return [_("The break is over.")]
        case events.LastCycle():
            return [
                _("Last round: the match ends after deal {number}.").format(number=news.last_deal)
            ]
        case Synced(count) if count:
            text = ngettext(
                "{count} past match has come from the others, and is verified.",
                "{count} past matches have come from the others, and are verified.",
                count,
            )
            return [text.format(count=count)]
    return []


def tell_proposals(model: TableModel) -> Iterator[str]:
    """For as long as they are open."""
    seated = len(model.match.seated) if model.match else 0
    pause, finish = model.proposals.pause, model.proposals.finish
    if 0 < len(pause) < seated:
        text = ngettext("{players} wants a break.", "{players} want a break.", len(pause))
        yield text.format(players=_listed(pause))
    if 0 < len(finish) < seated:
        text = ngettext(
            "{players} wants a last round.", "{players} want a last round.", len(finish)
        )
        yield text.format(players=_listed(finish))


def _listed(names: Sequence[str]) -> str:
    *others, last = names
    return _("{others} and {last}").format(others=", ".join(others), last=last) if others else last


def tell_syncing(model: TableModel) -> list[str]:
    text = _("Checking past matches from the others: {count} so far.")
    return [] if model.syncing is None else [text.format(count=model.syncing.matches)]


def tell_watchers(model: TableModel) -> list[str]:
    names = ", ".join(name for name in model.company.watchers if name != model.me)
    return [_("Watching: {players}").format(players=names)] if names else []


def tell_readiness(model: TableModel) -> list[str]:
    company = model.company
    if model.in_match or model.closed or not company.unready:
        return []
    if company.is_starting and model.owes_readiness:
        return [_("The others want to START, and are waiting for you.")]
    text = _("START waits for: {players}") if company.is_starting else _("Not ready yet: {players}")
    others = ", ".join(name for name in company.unready if name != model.me)
    return [text.format(players=others)] if others else []


def cost_of_giving_up(view: SeatView) -> str:
    """For a defender."""
    if view.deal.contract is not None and view.deal.contract.game is Game.NULL:
        return _("If your partner concedes too, the declarer wins.")
    return _(
        "If your partner concedes too, the declarer gets all the rest, "
        "which can mean Schneider or Schwarz."
    )


def may_give_up(view: SeatView | None) -> bool:
    """Whether this is a defender to whom the declarer has shown the cards."""
    if view is None or view.position is None or view.deal.to_move is None:
        return False
    return view.deal.shown and view.position not in (view.deal.declarer, *view.deal.conceded)
