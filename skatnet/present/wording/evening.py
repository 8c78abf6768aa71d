"""What the screens say about latecomers, breaks, take-backs, an early end and the next match."""

from collections.abc import Iterator

from ...app.news import News, SheetSoFar, WatchQuestion
from ...language.i18n import _, decimal, ngettext
from ...language.terms import move_name
from ...protocol import house_rules
from ...records.circle.signing import wager_in
from ...records.sync_news import Synced
from ...rules import Game, SeatView
from ...rules.rounds import Owed
from ...table import events
from ...wire.statements import Settings, Takeover
from ..model import TableModel
from ..page import Line, Tone
from .sentences import column_totals, listed, owed_in_short, still_to_play


def ask_watch(question: WatchQuestion) -> str:
    if question.is_full:
        return _("Every seat at this table is taken. Wait here until the host makes room?")
    return _("A match is under way at this table. Watch it, and sit down for the next?")


def tell_event(news: News, model: TableModel) -> list[str]:
    """For what happens once."""
    match news:
        case events.Paused(paused=True):
            return [_("The break has begun, and the clocks stand still.")]
        case events.Paused():
            return [_("The break is over.")]
        case events.LastCycle(is_now=True):
            return [_("Agreed: the match ends after this deal.")]
        case events.Redealt():
            return [_("Agreed: the cards are dealt again.")]
        case events.TakenBack(moves):
            text = _("Taken back: {moves}.")
            named = (f"{move_name(move)} ({player})" for player, move in reversed(moves))
            return [text.format(moves=", ".join(named))]
        case SheetSoFar(matches) if not matches:
            return [_("You were not in the last match, so your skatnet cannot check those totals.")]
        case events.LastCycle():
            text = _("Last round: the match ends after deal {number}.")
            return [text.format(number=model.on_sheet(news.last_deal))]
        case Synced(count) if count:
            text = ngettext(
                "{count} past match has come from the others, and is verified.",
                "{count} past matches have come from the others, and are verified.",
                count,
            )
            return [text.format(count=count)]
    return []


def tell_proposals(model: TableModel) -> Iterator[Line]:
    """For as long as they are open. Those that wait for this player's answer have an offer."""
    seated = [model.names[seat] for seat in model.match.seated] if model.match else []
    wishes = model.proposals
    pause, finish, stop = map(len, (wishes.pause, wishes.finish, wishes.stop))
    for names, text in (
        (wishes.pause, ngettext("{players} wants a break.", "{players} want a break.", pause)),
        (
            wishes.finish,
            ngettext("{players} wants a last round.", "{players} want a last round.", finish),
        ),
        (
            wishes.stop,
            ngettext(
                "{players} wants to stop after this deal.",
                "{players} want to stop after this deal.",
                stop,
            ),
        ),
    ):
        if not (names and (awaited := [name for name in seated if name not in names])):
            continue
        wish = text.format(players=listed(names))
        if model.me in names:
            wish += " " + _("Waiting for {players} to answer.").format(players=listed(awaited))
        yield Line(wish, Tone.NOTICE, "wish" if model.has_seat and model.me in awaited else "")


def tell_request(request: events.Request) -> str:
    if request.move is None:
        return _("{player} asks to deal again.").format(player=request.agreed[0])
    text = _("{player} asks to take back: {move}.")
    return text.format(player=request.agreed[0], move=move_name(request.move))


def tell_awaited(model: TableModel) -> Iterator[str]:
    """The requests that wait for another person. A bot has agreed before anyone could read it."""
    bots = (
        {player.name for player in model.started.root.roster if player.bot} if model.started else ()
    )
    for request in model.requests:
        awaited = [name for name in request.awaited if name not in bots]
        if awaited and model.me not in awaited:
            waiting = _("Waiting for {players} to answer.").format(players=listed(awaited))
            yield f"{tell_request(request)} {waiting}"


def tell_takeover(model: TableModel) -> Iterator[str]:
    if (takeover := model.takeover) is None:
        return
    text = ngettext(
        "The sheet goes on after {count} deal: {totals}.",
        "The sheet goes on after {count} deals: {totals}.",
        takeover.deals_before,
    )
    yield text.format(count=takeover.deals_before, totals=column_totals(takeover.columns))
    assert model.started is not None
    settings = model.started.root.settings
    if kept := Owed(takeover.owed).under(house_rules(settings)):
        yield still_to_play(takeover.deals_left, kept.deals)
    yield from tell_lapse(takeover, settings)


def tell_open_sheet(takeover: Takeover) -> Iterator[str]:
    """In a lobby: what could go on."""
    text = ngettext(
        "Tonight's sheet, after {count} deal: {totals}.",
        "Tonight's sheet, after {count} deals: {totals}.",
        takeover.deals_before,
    )
    yield text.format(count=takeover.deals_before, totals=column_totals(takeover.columns))
    if rest := still_to_play(takeover.deals_left, takeover.owed):
        yield rest


def tell_lapse(takeover: Takeover, settings: Settings) -> list[str]:
    kept = Owed(takeover.owed).under(house_rules(settings)).deals
    lost = owed_in_short("".join(each for each in takeover.owed if each not in kept))
    text = _("Under this table's house rules, what is owed lapses: {what}.")
    return [text.format(what=", ".join(lost))] if lost else []


def tell_stake(ended: events.MatchEnded) -> str:
    if all(each.cents is None for each in ended.evening):
        return ""
    wager = wager_in(ended.transcript.root, ended.outcome.started)
    cents = decimal(float(wager.stake)) if wager else 1
    stake = _("at {cents} ct a point").format(cents=cents)
    if not (unpaid := list(_unpaid(ended.unpaid))):
        return stake
    return _("{stake}, without {what}").format(stake=stake, what=listed(unpaid))


def _unpaid(unpaid: events.Unpaid) -> Iterator[str]:
    if count := unpaid.with_bots:
        text = ngettext("{count} deal with a bot", "{count} deals with a bot", count)
        yield text.format(count=count)
    if count := unpaid.unseen:
        text = ngettext("{count} deal that you missed", "{count} deals that you missed", count)
        yield text.format(count=count)
    if count := unpaid.for_other_stakes:
        text = ngettext("{count} deal for another list", "{count} deals for another list", count)
        yield text.format(count=count)
    if unpaid.points_of_bots:
        yield _("the bots' points")


def tell_syncing(model: TableModel) -> list[str]:
    text = _("Checking past matches from the others: {count} so far.")
    return [] if model.syncing is None else [text.format(count=model.syncing.matches)]


def tell_watchers(model: TableModel) -> list[str]:
    names = ", ".join(name for name in model.company.watchers if name != model.me)
    return [_("Watching: {players}").format(players=names)] if names and model.in_match else []


def tell_waiting_for_a_seat(model: TableModel) -> list[str]:
    names = () if model.in_match or model.closed else model.company.watchers
    text = ngettext(
        "{players} is waiting for a seat.", "{players} are waiting for a seat.", len(names)
    )
    return [text.format(players=listed(names))] if names else []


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
