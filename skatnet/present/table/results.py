"""A deal's result, the score sheet and the final table."""

from collections.abc import Sequence

from ...app.settings import describe_settings
from ...language.i18n import _, pgettext
from ...language.results import sum_of
from ...language.terms import position_name
from ...rules import Card, Deal, Level, Match, Position, Result, Row, Scoring
from ...rules.scoring import TOTAL_POINTS, TRICKS
from ...table import events
from ..faces import faces
from ..model import TableModel
from ..page import Board, Curve, Grid, Line, Page, Pile, SeatShown, Stage, Tone
from ..wording import sentences
from ..wording.rules_help import matadors_name


def result_page(model: TableModel, scored: events.Scored) -> Page:
    row = scored.match.rows[-1]
    tone = Tone.STRONG if row.game is None else Tone.GOOD if row.game.won else Tone.BAD
    lines = [Line(sentences.tell_result(scored), tone)]
    if row.result is not None:
        lines.append(Line(sum_of(row.result, sentences.players_of(scored)), Tone.STRONG))
    if row.game is not None and row.game.contract.null_value is None:
        lines.append(Line(_tally(row.game)))
    totals = sentences.tell_totals(scored.match, scored.names) if model.practice is None else ""
    bock = (Line(text, Tone.NOTICE) for text in sentences.tell_bock(scored.match))
    seats: tuple[SeatShown, ...] = ()
    board, prompt = Board(), Line(_("All hands will be shown in a moment…"), Tone.FAINT)
    if (opened := model.opened.get(row.number)) is not None:
        seats, prompt = tuple(_opened_seat(opened, each) for each in Position), Line("")
        buried = None if opened.buried is None else Pile(_("buried:"), faces(sorted(opened.buried)))
        board = Board(skat=Pile(_("Skat"), faces(opened.cards[-2:])), buried=buried)
    return Page(
        Stage.RESULT,
        title=_("Deal {number}").format(number=row.number),
        lines=tuple(lines),
        notes=(Line(totals, Tone.STRONG), *bock),
        seats=seats,
        prompt=prompt,
        board=board,
    )


def _tally(result: Result) -> str:
    return _("Card points {points} : {others}, tricks {tricks} : {their_tricks}, bid {bid}").format(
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


def sheet(match: Match, names: Sequence[str]) -> Grid:
    """The number, game, doublings, matadors, margin and value, and then each player's total."""
    rows, before = [], (0,) * len(names)
    for row in match.rows:
        rows.append(_sheet_row(row, before, names))
        before = row.totals
    totals, counts = [], []
    for seat, total in enumerate(match.totals):
        games = [row.game.won for row in match.rows if row.game and row.declarer == seat]
        totals.append(Line(str(total), Tone.STRONG))
        counts.append(Line(f"{sum(games)} : {games.count(False)}", Tone.FAINT))
    blank = (Line(""),) * 5
    footer = (*blank, Line(""), *totals), (*blank, Line(_("won : lost"), Tone.FAINT), *counts)
    heading = "", _("Game"), "", "", "", _("Value"), *names
    return Grid(_("Score sheet"), heading, tuple(rows), footer, _footnotes(match))


def _sheet_row(row: Row, before: Sequence[int], names: Sequence[str]) -> tuple[Line, ...]:
    """As on paper: a new total is written only where it changes."""
    game, marks = row.game, "B" if row.bock else ""
    cells = [
        Line(str(row.number), Tone.FAINT),
        Line(sentences.game_in_short(row), Tone.PLAIN if row.result else Tone.FAINT),
        Line(marks + ("", "K", "R")[game.kontra if game else 0], Tone.NOTICE),
        Line(matadors_name(game.matadors) if game else "", Tone.FAINT),
        Line(_margin(game) if game else "", Tone.FAINT),
    ]
    if not (value := sentences.scorers(row, names)[1]):
        return (*cells, *(Line("") for _column in range(1 + len(names))))
    cells.append(Line(f"{value:+}", Tone.GOOD if value > 0 else Tone.BAD))
    for old, new in zip(before, row.totals, strict=True):
        cells.append(Line(str(new)) if new != old else Line("·", Tone.FAINT))
    return tuple(cells)


def _margin(result: Result) -> str:
    if Level.SCHWARZ in result.levels:
        return pgettext("sheet", "Schw.")
    return pgettext("sheet", "Schn.") if Level.SCHNEIDER in result.levels else ""


def _footnotes(match: Match) -> tuple[str, ...]:
    notes = sentences.tell_bock(match)
    if any(row.bock or (row.game and row.game.kontra) for row in match.rows):
        notes.insert(0, _("B: Bock, K: Kontra, R: Re. Each doubles the score."))
    if match.scoring is Scoring.SEEGER_FABIAN:
        notes += [
            _("Seeger-Fabian adds 50 to a game that is won, and takes 50 from one lost."),
            _("For a lost game each of the others gets 40, or 30 at a table of four."),
        ]
    return tuple(notes)


def final_page(model: TableModel, ended: events.MatchEnded) -> Page:
    lobby, notes, prompt = model.lobby, [], Line("")
    if model.closed is not None and model.closed.message:
        pass  # it is in the feed, with the next step
    elif model.closed is not None or not model.host_up:
        prompt = Line(_("The host is gone. For another match, one of you must host."), Tone.NOTICE)
    elif lobby is not None and not model.is_host:
        # A guest should not have to look for the next match's settings.
        settings = describe_settings(lobby.settings, len(lobby.players)).values()
        notes.append(Line(" · ".join(settings), Tone.FAINT))
        prompt = Line("" if model.owes_readiness else sentences.tell_waiting_for_start(lobby))
    return Page(
        Stage.FINAL,
        lines=(Line(sentences.tell_ending(ended.outcome, ended.names), Tone.GOOD),),
        notes=tuple(notes),
        prompt=prompt,
        podium=_podium(ended),
        sheet=sheet(ended.outcome.match, ended.names),
        evening=_evening(ended),
    )


def _podium(ended: events.MatchEnded) -> Grid:
    """The place and name, the total, and the rating."""
    match, rows = ended.outcome.match, []
    for place, seat in sentences.standings(match):
        note = f" ({_('left')})" if seat in match.left else ""
        tone = Tone.STRONG if seat in ended.outcome.winners else Tone.PLAIN
        rating = sentences.rating_change(ended.ratings[seat]) if ended.ratings else ""
        name, total = f"{place}. {ended.names[seat]}{note}", str(match.totals[seat])
        rows.append((Line(name, tone), Line(total, tone), Line(rating, Tone.FAINT)))
    return Grid(_("Final table"), rows=tuple(rows))


def _evening(ended: events.MatchEnded) -> tuple[Curve, ...]:
    """A watcher has stored nothing, and so has only this match."""
    if ended.evening:
        return tuple(Curve(name, points) for name, points in ended.evening)
    rows = ended.outcome.match.rows
    return tuple(
        Curve(name, (0, *(row.totals[seat] for row in rows)))
        for seat, name in enumerate(ended.names)
    )
