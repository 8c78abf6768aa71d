"""What one row says about its deal, before anything is worked out."""

from dataclasses import dataclass, field

from ...language.i18n import _
from ...rules import BID_VALUES, Contract, Game, Level, Position, RuleSet
from ...rules.contract import PICK_UP_CONTRACTS
from ...rules.stated import may_announce_spitze
from .findings import BadRow, quoted
from .tables import ListRow, ListTable
from .words import (
    Column,
    Unplayed,
    game_words,
    has_won,
    is_passed,
    mark_in,
    matadors_in,
    number_in,
    whole_number,
)

_LEVEL_COLUMNS = {Column[level.name]: level for level in Level if level is not Level.GAME}
_TELLING = (Column.PLAYER, Column.GAME, Column.BASE, Column.MATADORS, Column.RESULT)
_AMOUNTS = (Column.VALUE, Column.POINTS, Column.WON, Column.LOST, Column.CARD_POINTS)
_BY_BASE = {
    each.null_value or each.game.base(RuleSet.TOURNAMENT): each
    for each in (*PICK_UP_CONTRACTS, Contract.parse("NH"), Contract.parse("NOH"))
}
_MOST_PUSHES = len(Position)


@dataclass(slots=True)
class WrittenDeal:
    row: ListRow
    player: str
    kind: Game | Unplayed | None = None
    levels: frozenset[Level] = frozenset()
    matadors: int = 0
    won: bool | None = None
    card_points: int | None = None
    value: int | None = None
    points: int | None = None
    """Under a heading that may mean either of those two."""
    bid: int = 0
    kontra: int = 0
    bock: bool = False
    jungfrau: bool = False
    pushes: int = 0
    gaps: list[str] = field(default_factory=list)
    """Why the rules cannot score it."""
    doubts: list[str] = field(default_factory=list)


def written_deal(table: ListTable, row: ListRow) -> WrittenDeal | None:
    """None for a row that was only dated or numbered. Raises `BadRow`."""
    cells = {column: text for column, index in table.columns.items() if (text := row[index])}
    amounts = (cells[column] for column in _AMOUNTS if column in cells)
    if cells.keys().isdisjoint(_TELLING) and all(number_in(text) == 0 for text in amounts):
        return None
    deal = WrittenDeal(row, cells.get(Column.PLAYER, ""))
    if Column.GAME not in cells and is_passed(deal.player):
        cells[Column.GAME] = deal.player
    _read_game(deal, cells)
    _read_outcome(deal, cells)
    deal.bock, deal.jungfrau, kontra, has_re = (
        _is_marked(deal, cells.get(column, ""))
        for column in (Column.BOCK, Column.JUNGFRAU, Column.KONTRA, Column.RE)
    )
    deal.kontra = 2 if has_re else int(kontra)
    if has_re and not kontra:
        deal.doubts.append(_("It has a Re without a Kontra. Both are counted."))
    pushes = cells.get(Column.PUSHES, "")
    deal.pushes = min(abs(int(number_in(pushes) or bool(mark_in(pushes)))), _MOST_PUSHES)
    return deal


def _is_marked(deal: WrittenDeal, text: str) -> bool:
    if (mark := mark_in(text)) is None:
        deal.doubts.append(_("{text} is taken for one X.").format(text=quoted(text)))
    return mark is not False


def _read_game(deal: WrittenDeal, cells: dict[Column, str]) -> None:
    kinds, deal.levels, unknown = game_words(
        cells.get(Column.GAME, ""), cells.get(Column.LEVEL, "")
    )
    for column in cells.keys() & _LEVEL_COLUMNS.keys():
        if _is_marked(deal, cells[column]):
            deal.levels |= {_LEVEL_COLUMNS[column]}
    if not kinds and (based := _BY_BASE.get(int(number_in(cells.get(Column.BASE, "")) or 0))):
        marks = {Level.HAND: based.hand, Level.OUVERT: based.ouvert}
        kinds = frozenset([based.game])
        deal.levels |= {level for level, is_set in marks.items() if is_set}
    deal.gaps += [
        _("{text} is no game and no level.").format(text=quoted(text)) for text in unknown
    ]
    if Unplayed.DURCHMARSCH in kinds:
        deal.kind = Unplayed.DURCHMARSCH
    elif len(kinds) == 1:
        (deal.kind,) = kinds
    elif kinds:
        deal.gaps.append(_("It names two games."))
    if not isinstance(deal.kind, Game) or deal.kind is Game.NULL:
        return
    try:
        held, missing = (
            whole_number(cells.get(each, "")) for each in (Column.WITH, Column.WITHOUT)
        )
        signed = matadors_in(cells.get(Column.MATADORS, ""))
        deal.matadors = signed or held or -abs(missing or 0)
    except BadRow as cause:
        deal.gaps.append(str(cause))
    if abs(deal.matadors) > len(deal.kind.trumps):
        deal.gaps.append(
            _("This game cannot have {count} matadors.").format(count=abs(deal.matadors))
        )
        deal.matadors = 0
    if Level.SPITZE in deal.levels and not may_announce_spitze(deal.kind, deal.matadors):
        deal.gaps.append(_("It has a Spitze, but is played without any trump."))


def _read_outcome(deal: WrittenDeal, cells: dict[Column, str]) -> None:
    """Raises `BadRow`."""
    deal.value = whole_number(cells.get(Column.VALUE, ""))
    deal.points = whole_number(cells.get(Column.POINTS, ""))
    if result := cells.get(Column.RESULT):
        deal.won = has_won(result)
        if deal.won is None:
            raise BadRow(_("{text} is neither won nor lost.").format(text=quoted(result)))
    said = set()
    for column, means_won in ((Column.WON, True), (Column.LOST, False)):
        if not (text := cells.get(column)):
            continue
        if (is_yes := mark_in(text)) is not None:
            said.add(is_yes == means_won)
        elif number_in(text) is None and has_won(text) is not None:
            said.add(bool(has_won(text)))
        else:  # a club's list has the value under "won" or "lost"
            amount = abs(whole_number(text) or 0)
            deal.value = amount if means_won else -amount
            said.add(means_won)
    if len(said) == 1 and deal.won is None:
        (deal.won,) = said
    elif len(said) > 1 and mark_in(cells[Column.WON]) is not False:
        raise BadRow(_("It is both won and lost."))
    try:
        deal.card_points = whole_number(cells.get(Column.CARD_POINTS, ""))
    except BadRow as cause:
        deal.doubts.append(str(cause))
    if (bid := number_in(text := cells.get(Column.BID, "0"))) in BID_VALUES:
        deal.bid = int(bid or 0)
    elif bid != 0 and isinstance(deal.kind, Game):
        deal.doubts.append(_("{text} is not a bid.").format(text=quoted(text)))
