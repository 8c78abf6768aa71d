"""A deal's result, and the final table."""

from collections.abc import Sequence
from dataclasses import replace

from ...language.i18n import _
from ...language.results import sum_of
from ...language.terms import position_name
from ...ledger.takeover import absent_from
from ...rules import Card, Deal, Position, Result
from ...rules.scoring import TOTAL_POINTS, TRICKS
from ...table import events
from ..faces import faces
from ..model import TableModel
from ..page import Board, Curve, Grid, Line, Page, Pile, SeatShown, Stage, Tone
from ..wording import evening, sentences
from ..wording.season import money
from .board import totals_grid
from .sheet import sheet
from .starting import lapse_notes, settings_told


def result_page(model: TableModel, scored: events.Scored) -> Page:
    row = scored.match.rows[-1]
    tone = Tone.STRONG if row.game is None else Tone.GOOD if row.game.won else Tone.BAD
    lines = [Line(sentences.tell_result(scored), tone)]
    if row.result is not None:
        lines.append(Line(sum_of(row.result, sentences.players_of(scored)), Tone.STRONG))
    if row.game is not None and row.game.contract.null_value is None:
        lines.append(Line(_tally(row.game)))
    lines += (Line(text, Tone.NOTICE) for text in sentences.tell_causes(row))
    totals = sentences.tell_totals(scored.match, scored.names) if model.practice is None else ""
    owed = (Line(text, Tone.NOTICE) for text in sentences.tell_owed(scored.match))
    seats: tuple[SeatShown, ...] = ()
    board, prompt = Board(), Line(_("All hands will be shown in a moment…"), Tone.FAINT)
    if (opened := model.opened.get(row.number)) is not None:
        seats, prompt = tuple(_opened_seat(opened, each) for each in Position), Line("")
        label = sentences.skat_put_down(opened.deal)
        buried = None if opened.buried is None else Pile(label, faces(sorted(opened.buried)))
        board = Board(skat=Pile(_("Skat"), faces(opened.cards[-2:])), buried=buried)
    return Page(
        Stage.RESULT,
        title=_("Deal {number}").format(number=model.on_sheet(row.number)),
        lines=tuple(lines),
        notes=(Line(totals, Tone.STRONG), *owed),
        seats=seats,
        prompt=prompt,
        board=replace(board, totals=None if model.practice else totals_grid(model)),
    )


def _tally(result: Result) -> str:
    text = _("Card points {points} : {others}, tricks {tricks} : {their_tricks}, bid {bid}")
    return (text if result.bid else text.rpartition(",")[0]).format(
        points=result.points,
        others=TOTAL_POINTS - result.points,
        tricks=result.tricks,
        their_tricks=TRICKS - result.tricks,
        bid=result.bid,
    )


def _opened_seat(opened: events.DealOpened, position: Position) -> SeatShown:
    dealt = opened.cards[10 * position : 10 * position + 10]
    return SeatShown(
        opened.players[position],
        position_name(position),
        is_declarer=position is opened.deal.declarer,
        open_cards=faces(_sorted(dealt, opened.deal)),
    )


def _sorted(cards: Sequence[Card | None], deal: Deal) -> Sequence[Card | None]:
    known = [card for card in cards if card is not None]
    return sentences.sorting_game(deal).sort(known) if len(known) == len(cards) else cards


def final_page(model: TableModel, ended: events.MatchEnded) -> Page:
    lobby, prompt = model.lobby, Line("")
    notes = [Line(text, Tone.NOTICE) for text in sentences.tell_rest(ended.outcome)]
    notes += lapse_notes(model) if model.closed is None else ()
    ending = sentences.tell_ending(ended.outcome, ended.names, absent_from(ended.transcript.root))
    if model.closed is not None and model.closed.message:
        pass  # it is in the feed, with the next step
    elif model.closed is not None or not model.host_up:
        prompt = Line(_("The host is gone. For another match, one of you must host."), Tone.NOTICE)
    elif lobby is not None and not model.is_host:
        # A guest should not have to look for the next match's settings.
        notes.append(Line(" · ".join(settings_told(model, lobby).values()), Tone.FAINT))
        prompt = Line("" if model.owes_readiness else sentences.tell_waiting_for_start(lobby))
    return Page(
        Stage.FINAL,
        lines=(Line(ending, Tone.GOOD),),
        notes=tuple(notes),
        prompt=prompt,
        podium=_podium(ended),
        sheet=sheet(model, ended.outcome.match),
        chart=_evening(ended),
        stake=evening.tell_stake(ended),
    )


def _podium(ended: events.MatchEnded) -> Grid:
    """The place and name, the total, and the rating. Those who were not playing come last."""
    match, rows = ended.outcome.match, []
    for place, seat in sentences.standings(match):
        note = f" ({_('left')})" if seat in match.left else ""
        tone = Tone.STRONG if seat in ended.outcome.winners else Tone.PLAIN
        rating = sentences.rating_change(ended.ratings[seat]) if ended.ratings else ""
        name, total = f"{place}. {ended.names[seat]}{note}", str(match.totals[seat])
        rows.append((Line(name, tone), Line(total, tone), Line(rating, Tone.FAINT)))
    for each in absent_from(ended.transcript.root):
        name = f"   {each.name} ({_('not playing')})"
        rows.append((Line(name, Tone.FAINT), Line(str(each.total), Tone.FAINT), Line("")))
    return Grid(_("Final table"), rows=tuple(rows))


def _evening(ended: events.MatchEnded) -> tuple[Curve, ...]:
    """Without an archive there is only this match."""
    if ended.evening:
        return tuple(
            Curve(each.name, each.totals, "" if each.cents is None else money(each.cents, "+"))
            for each in ended.evening
        )
    match = ended.outcome.match
    return tuple(
        Curve(name, (match.carried[seat], *(row.totals[seat] for row in match.rows)))
        for seat, name in enumerate(ended.names)
    )
