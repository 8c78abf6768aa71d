"""The form with a row for each deal. The rules score it, but what is written is trusted."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from ...language.i18n import _
from ...records.results import SheetLine
from ...rules import Contract, Game, Level, Position, Ramsch, Result, RuleSet
from ...rules.scoring import SCHNEIDER_POINTS, TOTAL_POINTS, WINNING_POINTS
from ...rules.stated import StatedGame
from .deal_rows import WrittenDeal, written_deal
from .entries import UNDECLARED, ListedDeal, SeriesBook
from .findings import BadRow, ListFindings
from .names import ListNames
from .tables import ListTable
from .words import (
    Column,
    Unplayed,
)

_BETWEEN_NAMES = re.compile(r"[,;/&]| und | and | \+ ")


def read_deals(
    table: ListTable, book: SeriesBook, names: ListNames, findings: ListFindings
) -> None:
    if Column.PLAYER not in table.columns:
        findings.fault(table.place, _("No column is headed “Player”, and none by a player's name."))
        return
    deals = []
    for row in table.rows:
        try:
            if not row.is_sum and (deal := written_deal(table, row)):
                deals.append(deal)
        except BadRow as cause:
            findings.fault(row.place, cause)
    _place_points(table, deals)
    if are_plain := _are_plain_values(deals):
        plain = _(
            "The values are those of the games. They are doubled for a loss, Kontra and Bock."
        )
        findings.doubt(table.place, plain)
    is_signed = any((deal.value or 0) < 0 for deal in deals)
    tells_levels = bool(table.columns.keys() & {Column.LEVEL, Column.SCHNEIDER})
    for deal in deals:
        place, present = deal.row.place, table.cell(deal.row, Column.PRESENT)
        try:
            if deal.kind is Unplayed.PASSED:
                listed = _passed(deal)
            elif isinstance(deal.kind, Unplayed):
                listed = _ramsch(deal, names, is_signed=is_signed)
            else:
                if not tells_levels:
                    _add_schneider(deal)
                listed = _game(deal, names, are_plain=are_plain)
            series = book.of(table, deal.row)
            series.add(listed)
            series.present |= {names.look_of(name, place): None for name in _names_in(present)}
        except BadRow as cause:
            findings.fault(place, cause)
        if deal.doubts:
            findings.doubt(place, " ".join(deal.doubts))


def _names_in(text: str) -> list[str]:
    return [name for part in _BETWEEN_NAMES.split(text) if (name := part.strip())]


def _place_points(table: ListTable, deals: Sequence[WrittenDeal]) -> None:
    """The heading "Points" means whichever the list lacks, or else whichever its numbers fit."""
    if Column.POINTS not in table.columns:
        return
    fits = [
        abs(deal.points) in (abs(result.value), result.game_value)
        for deal in deals
        if deal.points and (result := _by_the_rules(deal, won=deal.won is not False))
    ]
    is_signed = any((deal.points or 0) < 0 and deal.kind is not Unplayed.RAMSCH for deal in deals)
    are_values = is_signed or Column.CARD_POINTS in table.columns
    if Column.VALUE not in table.columns:
        are_values = are_values or 2 * sum(fits) >= len(fits)
    for deal in deals:
        if deal.points is not None and are_values:
            deal.value = deal.points
        elif deal.points is not None:
            deal.card_points = deal.points


def _are_plain_values(deals: Sequence[WrittenDeal]) -> bool:
    """Some lists have what a game is worth, and leave the doubling to the reader."""
    losses = [
        deal.value == result.game_value
        for deal in deals
        if deal.value and deal.won is False and (result := _by_the_rules(deal, won=False))
    ]
    return 2 * sum(losses) > len(losses) and all((deal.value or 0) >= 0 for deal in deals)


def _by_the_rules(deal: WrittenDeal, *, won: bool) -> Result | None:
    if deal.gaps or not isinstance(deal.kind, Game):
        return None
    if not deal.matadors and deal.kind is not Game.NULL:
        return None
    bid = 0 if won else deal.bid
    return _scored(deal.kind, deal.levels, deal.matadors, won, bid, deal.kontra, deal.bock)


@cache
def _contract(game: Game, levels: frozenset[Level]) -> Contract:
    may_announce = game is not Game.NULL
    schneider = may_announce and Level.SCHNEIDER_ANNOUNCED in levels
    schwarz = may_announce and Level.SCHWARZ_ANNOUNCED in levels
    spitze = may_announce and Level.SPITZE in levels
    return Contract(game, Level.HAND in levels, schneider, schwarz, Level.OUVERT in levels, spitze)


@cache
def _scored(
    game: Game, levels: frozenset[Level], run: int, won: bool, bid: int, kontra: int, bock: bool
) -> Result:
    reached = frozenset() if game is Game.NULL else levels
    schwarz = Level.SCHWARZ in reached
    schneider = schwarz or Level.SCHNEIDER in reached
    stated = StatedGame(_contract(game, levels), run, won, schneider, schwarz, kontra)
    rules = RuleSet.IN_BOCK if bock else RuleSet.TOURNAMENT
    if game is not Game.NULL and bid in stated.overbids(rules):
        stated = replace(stated, overbid_at=bid)
    return stated.result(Position.FOREHAND, rules)


def _is_schneider(card_points: int) -> bool:
    return min(card_points, TOTAL_POINTS - card_points) <= SCHNEIDER_POINTS


def _add_schneider(deal: WrittenDeal) -> None:
    if (
        deal.card_points is not None
        and deal.kind is not Game.NULL
        and _is_schneider(deal.card_points)
    ):
        deal.levels |= {Level.SCHNEIDER}


def _passed(deal: WrittenDeal) -> ListedDeal:
    if deal.value:
        raise BadRow(_("It was passed in, but has a value."))
    return ListedDeal({})


def _ramsch(deal: WrittenDeal, names: ListNames, *, is_signed: bool) -> ListedDeal:
    """Its points have been multiplied already. Raises `BadRow`."""
    amount = deal.card_points if deal.value is None else deal.value
    is_won = deal.won or (deal.won is None and is_signed and (deal.value or 0) > 0)
    if deal.kind is Unplayed.DURCHMARSCH or is_won:
        points = abs(amount or TOTAL_POINTS << (deal.pushes + deal.bock))
        if points % TOTAL_POINTS:
            deal.doubts.append(_("A Ramsch is won, with {points} points.").format(points=points))
    elif amount is None and deal.player:
        raise BadRow(" ".join([*deal.doubts, _("The Ramsch has no points.")]))
    else:
        points = -abs(amount or 0)
    deal.doubts += deal.gaps
    line = UNDECLARED._replace(
        variant_name=Ramsch.variant_name,
        bock=deal.bock,
        jungfrau=deal.jungfrau and points < 0,
        unseen_pushes=deal.pushes,
    )
    scorers = _names_in(deal.player) or [""] * bool(points)
    return ListedDeal({names.look_of(name, deal.row.place): points for name in scorers}, None, line)


def _game(deal: WrittenDeal, names: ListNames, *, are_plain: bool) -> ListedDeal:
    """Raises `BadRow`."""
    if deal.gaps and deal.value is None:
        raise BadRow(deal.gaps[0])
    won = _result_of(deal)
    result = _by_the_rules(deal, won=won)
    if deal.value is not None:
        value = deal.value if won else -abs(deal.value)
        if are_plain and result and deal.value == result.game_value:
            value = result.value
        elif are_plain:
            value = (value if won else 2 * value) << (deal.kontra + deal.bock)
    elif result:
        value = result.value
    else:
        raise BadRow(
            _("It has no matadors and no value.")
            if deal.kind
            else _("It has no game and no value.")
        )
    deal.doubts += [*deal.gaps, *_disagreements(deal, won, result, value)]
    line = UNDECLARED._replace(won=won, kontra=deal.kontra, bock=deal.bock)
    if result:
        line = _with_game(line, result)
    elif isinstance(deal.kind, Game):
        line = line._replace(contract=str(_contract(deal.kind, deal.levels)))
    declarer = names.look_of(deal.player, deal.row.place)
    return ListedDeal({declarer: value}, declarer, line)


@cache
def _with_game(line: SheetLine, result: Result) -> SheetLine:
    return line._replace(
        contract=str(result.contract),
        matadors=result.matadors,
        levels=tuple(level.name for level in result.levels),
        overbid_at=result.bid if result.overbid else 0,
    )


def _result_of(deal: WrittenDeal) -> bool:
    """Raises `BadRow`."""
    if deal.won is not None:
        return deal.won
    if deal.value:
        return deal.value > 0
    if deal.card_points is None or deal.kind is Game.NULL:
        raise BadRow(_("It does not say whether the game was won."))
    deal.doubts.append(_("It does not say whether the game was won, so the card points decide."))
    return deal.card_points >= WINNING_POINTS


def _disagreements(
    deal: WrittenDeal, won: bool, result: Result | None, value: int
) -> Iterator[str]:
    if result and result.value != value:
        yield _("It counts {written}, where the rules give {value}.").format(
            written=value, value=result.value
        )
    elif won and value <= 0:
        yield _("The game is won, but counts {written}.").format(written=value)
    if result and won and result.game_value < deal.bid:
        yield _("The game is won, though it was overbid at {bid}.").format(bid=deal.bid)
    if deal.kind is Game.NULL:
        if deal.levels - {Level.GAME, Level.HAND, Level.OUVERT, Level.SPITZE}:
            yield _("A Null has no Schneider and no Schwarz.")
        if Level.SPITZE in deal.levels:
            yield _("A Null has no Spitze.")
    elif deal.card_points is not None and (cause := _against_card_points(deal, won, result)):
        yield cause.format(points=deal.card_points)


def _against_card_points(deal: WrittenDeal, won: bool, result: Result | None) -> str:
    points = deal.card_points or 0
    levels = result.levels if result else ()
    needed = WINNING_POINTS
    if Level.SCHNEIDER_ANNOUNCED in levels:
        needed = (
            TOTAL_POINTS if Level.SCHWARZ_ANNOUNCED in levels else TOTAL_POINTS - SCHNEIDER_POINTS
        )
    is_excused = bool(result and result.overbid) or Level.SCHWARZ_ANNOUNCED in levels
    is_excused = is_excused or Level.SPITZE in deal.levels
    if not 0 <= points <= TOTAL_POINTS:
        return _("No game has {points} card points.")
    if won and points < needed:
        return _("The game is won with {points} card points.")
    if not won and points >= needed and not is_excused:
        return _("The game is lost with {points} card points.")
    if result and Level.SCHNEIDER_ANNOUNCED not in levels:
        is_schwarz_wrong = Level.SCHWARZ in levels and 0 < points < TOTAL_POINTS
        if is_schwarz_wrong or _is_schneider(points) != (Level.SCHNEIDER in levels):
            return _("Its level does not fit {points} card points.")
    return ""
