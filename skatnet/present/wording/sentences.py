"""The table's news as sentences, for the plain interface and the full screen's message lines."""

import math
from collections.abc import Iterable, Sequence
from datetime import datetime

from ...app.settings import cause_names
from ...base.errors import Code, Remark
from ...language.i18n import N_, _, decimal, ngettext
from ...language.results import outcome
from ...language.terms import capitalised, card_name, contract_name, deal_name, in_order, suit_name
from ...ledger.ledger import Cause, Outcome, Reason
from ...records.results import SheetLine
from ...rules import (
    Bid,
    Bury,
    Card,
    Claim,
    Concede,
    Contract,
    Deal,
    Declare,
    Game,
    Hold,
    Kontra,
    Match,
    Pass,
    Phase,
    PickUp,
    Play,
    Re,
    Row,
    RuleSet,
    SeatView,
    ShowCards,
)
from ...rules.abandoned import costs_a_leaver
from ...rules.rounds import BOCK_DEAL, RAMSCH_DEAL
from ...table import events
from ...wire.messages import Lobby
from ...wire.statements import Column

CAUSES = {
    Cause.LEFT: N_("{player} has left the match."),
    Cause.FLAG_FELL: N_("{player} has run out of time."),
    Cause.LATE: N_("{player} took too long or stayed away, and is out."),
    Cause.INVALID_ENTRY: N_("{player} cheated with an invalid entry ({detail}), and is out."),
    Cause.SIGNED_TWICE: N_("{player} cheated by signing twice for one move, and is out."),
    Cause.FORK: N_("{player} cheated by telling players different things, which ends the match."),
}


def minutes(seconds: float) -> str:
    whole = math.ceil(seconds)
    return f"{whole // 60}:{whole % 60:02}"


def sorting_game(deal: Deal) -> Game:
    """Before a game is declared, players hold their cards as for Grand."""
    return deal.contract.game if deal.contract else Game.GRAND


def card_list(cards: Iterable[Card], deal: Deal | None = None) -> str:
    return ", ".join(map(card_name, in_order(sorting_game(deal or Deal()), cards)))


def tell_lobby(lobby: Lobby) -> str:
    names = (_("{player} (bot)").format(player=p.name) if p.bot else p.name for p in lobby.players)
    return _("At the table: {players}").format(players=", ".join(names))


def tell_waiting_for_start(lobby: Lobby) -> str:
    return _("Waiting for {host} to START.").format(host=lobby.players[0].name)


def tell_start(started: events.MatchStarted) -> str:
    if started.seat is None:
        return _("A match is under way. You watch, and get the next seat that is free.")
    return _("The match goes on.") if started.resumed else _("The match begins.")


def ask_go_on(question: events.GoOnQuestion) -> str:
    assert question.root is not None
    text = _("The match of {date} between {players} is unfinished.").format(
        date=datetime.fromtimestamp(question.root.started).strftime(_("%Y-%m-%d %H:%M")),
        players=", ".join(player.name for player in question.root.roster),
    )
    if question.waiting is not None:
        waiting = _("{player} is back in it. If the others play on without you, you forfeit it.")
        text += " " + waiting.format(player=question.waiting)
    if question.left_out:
        left_out = _("There is no seat in it for {players}.")
        text += " " + left_out.format(players=", ".join(question.left_out))
    return f"{text} {_('Go on with it?')}"


def tell_move(moved: events.Moved | events.Announced) -> str:
    player, move = moved.player, moved.move
    is_push = isinstance(moved, events.Moved) and bool(moved.deal.pushes)
    match move:
        case Bid():
            return _("{player} bids {value}.").format(player=player, value=move.value)
        case Hold():
            return _("{player} holds.").format(player=player)
        case Pass() if is_push:
            return _("{player} pushes the skat on unseen, which doubles the Ramsch.").format(
                player=player
            )
        case Pass() if isinstance(moved, events.Moved) and moved.deal.variant.name:
            return _("{player} passes too: {game}!").format(
                player=player, game=deal_name(moved.deal)
            )
        case Pass():
            return _("{player} passes.").format(player=player)
        case PickUp():
            return _("{player} picks up the skat.").format(player=player)
        case Bury(cards) if is_push:
            pushed = card_list(cards) if cards else _("two cards")
            return _("{player} pushes {cards} on.").format(player=player, cards=pushed)
        case Bury(cards) if cards:
            return _("{player} buries {cards}.").format(player=player, cards=card_list(cards))
        case Bury():
            return _("{player} buries two cards.").format(player=player)
        case Declare():
            game = contract_name(move.contract)
            return _("{player} declares {game}.").format(player=player, game=game)
        case Play():
            return _("{player} plays the {card}.").format(player=player, card=card_name(move.card))
        case Concede():
            return _("{player} concedes.").format(player=player)
        case ShowCards():
            return _("{player} shows the cards.").format(player=player)
        case Kontra():
            return _("{player} says KONTRA! The game counts double.").format(player=player)
        case Re():
            return _("{player} says RE! The game counts four times.").format(player=player)
        case Claim():
            return _("{player} claims the rest, and has proven it.").format(player=player)


def tell_declaring(deal: Deal) -> str:
    if deal.variant.may_pass_on_game:
        return _("Ramsch round: play a Grand Hand in its place, or pass?")
    return _("Declare your game. The bid is {bid}.").format(bid=deal.bid)


def tell_task(view: SeatView, players: Sequence[str]) -> str:
    """The question put to the player in turn."""
    deal, auction = view.deal, view.deal.auction
    if deal.phase is Phase.BIDDING:
        if auction.listener is None or auction.bidder is None:
            return _("Both have passed. Take 18, or pass?")
        if auction.answering:
            question = _("{player} bids {value}. Hold or pass?")
            return question.format(player=players[auction.bidder], value=deal.bid)
        return _("Bid to {player}, or pass?").format(player=players[auction.listener])
    if deal.variant.may_pass_on_game:
        return tell_declaring(deal)
    if deal.variant.pushes_skat and deal.phase is Phase.CHOOSING:
        return _("Take the skat, or push it on unseen and double the Ramsch?")
    if deal.variant.pushes_skat and deal.phase is Phase.BURYING:
        return _("Push two cards on, but no jack.")
    if deal.phase is Phase.CHOOSING:
        return _("The game is yours at {bid}. Pick up the skat, or play Hand?").format(bid=deal.bid)
    if deal.phase is Phase.BURYING:
        return _("Bury two cards.")
    if deal.phase is Phase.DECLARING:
        return tell_declaring(deal)
    if deal.awaits_re:
        return _("Kontra! Say Re and double it again, or pass?")
    if deal.following is None:
        return _("Your lead.")
    if deal.following.isdisjoint(view.hand):
        return _("Your turn: you cannot follow, so play any card.")
    suit = sorting_game(deal).suit_of(deal.trick.cards[0])
    return _("Your turn: follow {suit}.").format(
        suit=_("trumps") if suit is None else suit_name(suit)
    )


def tell_result(scored: events.Scored) -> str:
    row = scored.match.rows[-1]
    if row.result is None:
        return _("All pass: the deal is passed in.")
    return outcome(row.result, players_of(scored), is_claimed=scored.deal.is_claimed)


def players_of(scored: events.Scored) -> list[str]:
    return [scored.names[seat] for seat in scored.match.rows[-1].players]


def tell_owed(match: Match) -> list[str]:
    return [] if match.over else tell_rounds(match.owed.deals)


def tell_rounds(deals: str) -> list[str]:
    """Of the deals that are owed: the round that comes next, and what waits behind it."""
    later = deals.lstrip(deals[:1])
    count = len(deals) - len(later)
    text = ngettext(
        "Bock: {count} more deal counts double.", "Bock: {count} more deals count double.", count
    )
    if deals.startswith(RAMSCH_DEAL):
        text = ngettext(
            "Ramsch round: {count} more deal.", "Ramsch round: {count} more deals.", count
        )
    if later:
        text += " " + (
            _("Then Bock.") if deals.startswith(RAMSCH_DEAL) else _("Then a Ramsch round.")
        )
    return [text.format(count=count)] if count else []


def tell_causes(row: Row) -> list[str]:
    text = _("That brings a Bock round: {causes}.")
    return [text.format(causes=cause_names(row.causes))] if row.causes else []


def tell_rest(ending: Outcome) -> list[str]:
    """What a match that follows would take over."""
    match = ending.match
    if not (ending.has_begun and ending.leaves_a_sheet):
        return []
    return [text] if (text := still_to_play(len(match.dealers), match.owed.deals)) else []


def still_to_play(deals: int, owed: str) -> str:
    parts = [ngettext("{count} deal", "{count} deals", deals).format(count=deals)] if deals else []
    parts += owed_in_short(owed)
    return _("Still to play on this sheet: {what}.").format(what=", ".join(parts)) if parts else ""


def owed_in_short(owed: str) -> list[str]:
    texts = (BOCK_DEAL, _("{count}× Bock")), (RAMSCH_DEAL, _("{count}× Ramsch"))
    return [text.format(count=owed.count(letter)) for letter, text in texts if letter in owed]


def column_totals(columns: Iterable[Column]) -> str:
    return ", ".join(f"{column.name} {column.total}" for column in columns)


def skat_put_down(deal: Deal) -> str:
    return _("pushed:") if deal.variant.pushes_skat else _("buried:")


def ask_wait(question: events.WaitQuestion) -> str:
    if question.is_heard:
        text = _("{player} is there but does not move, and is out if you all stop waiting.")
    else:
        text = _(
            "{player} has been away too long, and is out of the match if you all stop waiting."
        )
    if question.lead is not None:
        text += " " + _(
            "When you settle up, this deal would count {lead} points for them, by the cards "
            "played so far."
        )
    return text.format(player=question.player, lead=decimal(question.lead or 0, "+d"))


def cost_of_leaving(view: SeatView | None) -> list[str]:
    if view is None or view.position is None or not costs_a_leaver(view.deal):
        return []
    return [_("When you settle up, the unplayed tricks of this deal then go against you.")]


def tell_left(left: events.Left) -> str:
    sentence = _(CAUSES[left.cause]).format(player=left.player, detail=left.detail)
    parts = [sentence]
    if left.redeal:
        parts.append(_("The deal is void and is dealt again."))
    if left.is_charged:
        parts.append(
            _("It counts when you settle up: the unplayed tricks go against whoever left.")
        )
    return " ".join(parts)


class SeedFault(Code):
    MISSING_SEED = N_("{player} sent no seed for deal {number}.")
    FALSE_SEED = N_("{player} sent a false seed for deal {number}.")
    FALSE_SHUFFLE = N_("{player} did not shuffle deal {number} as committed.")


def seed_faults(opened: events.DealOpened) -> list[Remark]:
    named = zip(
        SeedFault, (opened.missing_seeds, opened.false_seeds, opened.false_shuffles), strict=True
    )
    return [Remark(fault, player=p, number=opened.number) for fault, names in named for p in names]


def tell_absences(absences: events.Absences) -> str:
    names = ", ".join(absence.player for absence in absences.away)
    if absences.stuck:
        return _("Waiting for {players}: the match cannot go on without them.").format(
            players=names
        )
    if not absences.away:
        return _("Everyone is here again.")
    seconds = absences.away[0].seconds_left
    if not seconds:
        return _("{player} is away.").format(player=names)
    return _("{player} is away, and has {time} to come back.").format(
        player=names, time=minutes(seconds)
    )


def tell_ending(ending: Outcome, names: Sequence[str], absent: Sequence[Column] = ()) -> str:
    """`absent` are on the sheet without a seat, the best first."""
    if ending.cancelled:
        return _("The match was cancelled before it began.")
    if ending.reason is Reason.UNFINISHED:
        return _("The match is unfinished.")
    match = ending.match
    if ending.reason is Reason.COMPLETE and match.dealers and not match.past_the_limit:
        return f"{_('Stopped early by agreement.')} {_tell_lead(ending, names, absent)}"
    winners, is_shared = listed([names[seat] for seat in ending.winners]), len(ending.winners) > 1
    sentence = _("{players} share the win.") if is_shared else _("{players} wins the match.")
    if ending.reason is Reason.FORFEIT:
        sentence = _("{leaver} forfeits.") + " " + sentence
    leaver = names[ending.match.left[-1]] if ending.match.left else ""
    sentence = sentence.format(players=winners, leaver=leaver)
    if absent and absent[0].total > match.totals[ending.winners[0]]:
        sentence += " " + _tell_lead(ending, names, absent)
    if not (losers := [names[seat] for seat in ending.match.past_the_limit]):
        return sentence
    text = ngettext(
        "{players} has reached {limit}, and loses.",
        "{players} have reached {limit}, and lose.",
        len(losers),
    )
    limit = ending.match.rules.figure(RuleSet.BIERLACHS)
    return f"{text.format(players=listed(losers), limit=limit)} {sentence}"


def _tell_lead(ending: Outcome, names: Sequence[str], absent: Sequence[Column]) -> str:
    best = ending.match.totals[ending.winners[0]]
    top = max([best, *(each.total for each in absent)])
    leaders = [names[seat] for seat in ending.winners if best == top]
    leaders += [each.name for each in absent if each.total == top]
    text = ngettext("{players} leads on the sheet.", "{players} lead on the sheet.", len(leaders))
    return text.format(players=listed(leaders))


def listed(names: Sequence[str]) -> str:
    *others, last = names
    return _("{others} and {last}").format(others=", ".join(others), last=last) if others else last


def standings(match: Match) -> list[tuple[int, int]]:
    """Place and seat, best first."""
    return sorted(zip(match.places, range(len(match.totals)), strict=True))


def rating_change(rating: tuple[float, float]) -> str:
    before, after = rating
    return _("rating {rating} ({change})").format(
        rating=decimal(after, ".2f"), change=decimal(after - before, "+.2f")
    )


def final_table(
    ending: Outcome,
    names: Sequence[str],
    ratings: Sequence[tuple[float, float]] = (),
    absent: Sequence[Column] = (),
) -> list[str]:
    lines, match = [tell_ending(ending, names, absent)], ending.match
    for place, seat in standings(match):
        note = f" ({_('left')})" if seat in match.left else ""
        note += f", {rating_change(ratings[seat])}" if ratings else ""
        lines.append(f"  {place}. {names[seat]} {match.totals[seat]}{note}")
    return lines + [f"     {each.name} {each.total} ({_('not playing')})" for each in absent]


def tell_totals(match: Match, names: Sequence[str]) -> str:
    totals = (f"{name} {total}" for name, total in zip(names, match.totals, strict=True))
    return _("Totals: {totals}").format(totals=", ".join(totals))


def scorers(row: Row, names: Sequence[str]) -> tuple[str, int]:
    """Who has scored in this deal, and how much each."""
    who = ", ".join(name for name, points in zip(names, row.points, strict=True) if points)
    return who, max(row.points, key=abs)


def game_in_short(line: SheetLine) -> str:
    """Without the announcements, which a sheet shows beside it."""
    if not line.contract:
        return line.variant_name or _("passed in")
    contract = Contract.parse(line.contract)
    return capitalised(
        contract_name(Contract(contract.game, contract.hand, ouvert=contract.ouvert))
    )
