"""The score sheet."""

from ....language.i18n import _, pgettext
from ....present.wording.sentences import game_in_short, scorers, tell_bock
from ....rules import Level, Match, Result, Scoring
from ..state import ScreenState
from ..toolkit.canvas import Area, Canvas
from .widgets import closable, dialog_box, visible_part

WIDTH = 74
_GAME, _MATADORS, _MARGIN = 3, 20, 30


def _footnotes(match: Match) -> list[str]:
    notes = tell_bock(match)
    if any(row.bock or (row.game and row.game.kontra) for row in match.rows):
        notes.insert(0, _("B: Bock, K: Kontra, R: Re. Each doubles the score."))
    if match.scoring is not Scoring.SEEGER_FABIAN:
        return notes
    return [
        *notes,
        _("Seeger-Fabian adds 50 to a game that is won, and takes 50 from one lost."),
        _("For a lost game each of the others gets 40, or 30 at a table of four."),
    ]


def draw_sheet(canvas: Canvas, state: ScreenState, area: Area, match: Match) -> None:
    """As on paper: a new total is written only where it changes."""
    names, notes = state.model.names, _footnotes(match)
    column = 32 // len(names)
    rights = [area.right - column * (len(names) - 1 - seat) for seat in range(len(names))]
    value_right = rights[0] - column
    canvas.put(area.x + _GAME, area.y, _("Game"), "class:faint")
    canvas.put_right(value_right, area.y, _("Value"), "class:faint")
    for right, name in zip(rights, names, strict=True):
        width = min(canvas.measure(name), column - 1)
        canvas.put(right - width, area.y, name, "class:title", width)
    room = area.height - 4 - len(notes)
    shown = visible_part(canvas, state, len(match.rows), room, from_end=True)
    for y, index in enumerate(shown, area.y + 1):
        row = match.rows[index]
        before = match.rows[index - 1].totals if index else (0,) * len(names)
        canvas.put_right(area.x + 2, y, str(row.number), "class:faint")
        style = "" if row.result else "class:faint"
        x = canvas.put(area.x + _GAME, y, game_in_short(row), style)
        marks = "B" * row.bock + ("", "K", "R")[row.game.kontra if row.game else 0]
        x = canvas.put(x, y, f" {marks}".rstrip(), "class:turn")
        if row.game is not None:
            x = canvas.put(max(area.x + _MATADORS, x + 1), y, _matadors(row.game), "class:faint")
            canvas.put(max(area.x + _MARGIN, x + 1), y, _margin(row.game), "class:faint")
        if not (value := scorers(row, names)[1]):
            continue
        canvas.put_right(value_right, y, f"{value:+}", "class:good" if value > 0 else "class:bad")
        for right, old, new in zip(rights, before, row.totals, strict=True):
            canvas.put_right(right, y, *((str(new), "") if new != old else ("·", "class:faint")))
    y = area.y + 1 + len(shown)
    canvas.put(area.x, y, "─" * area.width, "class:faint")
    canvas.put_right(value_right, y + 2, _("won : lost"), "class:faint")
    for seat, (right, total) in enumerate(zip(rights, match.totals, strict=True)):
        games = [row.game.won for row in match.rows if row.game and row.declarer == seat]
        canvas.put_right(right, y + 1, str(total), "class:title")
        canvas.put_right(right, y + 2, f"{sum(games)} : {games.count(False)}", "class:faint")
    for below, note in enumerate(notes, y + 3):
        canvas.put(area.x, below, note, "class:faint", area.width)


def _matadors(result: Result) -> str:
    text = _("with {count}") if result.matadors > 0 else _("without {count}")
    return text.format(count=abs(result.matadors)) * bool(result.matadors)


def _margin(result: Result) -> str:
    if Level.SCHWARZ in result.levels:
        return pgettext("sheet", "Schw.")
    return pgettext("sheet", "Schn.") * (Level.SCHNEIDER in result.levels)


def sheet_height(match: Match) -> int:
    return len(match.rows) + 4 + len(_footnotes(match))


def sheet_dialog(canvas: Canvas, state: ScreenState) -> None:
    match = state.model.match
    inside = dialog_box(canvas, _("Score sheet"), WIDTH, sheet_height(match) if match else 1)
    closable(canvas, state, "s")
    if match is not None:
        draw_sheet(canvas, state, inside, match)
