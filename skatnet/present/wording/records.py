"""Stored matches, ratings and keys, as text."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ...app.keys import Backup, RestoredKey
from ...app.sitting import Interrupted
from ...base.safe_text import safe
from ...language.i18n import _, decimal, ngettext
from ...records.archive import Added
from ...records.match_files import MAX_FILES_PER_SEALER
from ...records.ranking import Career
from ...records.results import Standing
from ...records.stored import Imported
from ...records.summary import Summary
from .columns import columns, width_of

_WIDTH = 80


class HistoryRow(NamedTuple):
    match: str
    started: str
    deals: int
    kind: str
    result: str


def history_lines(matches: Iterable[Summary]) -> Iterator[str]:
    heading = [_("Match"), _("Started"), _("Deals"), _("Kind"), _("Result")]
    return columns([heading, *map(history_row, matches)], left=(0, 1, 3, 4))


def history_row(summary: Summary) -> HistoryRow:
    result = summary.result
    kind = _("ranked") if summary.ranked else _("unranked") if result.finished else _("unfinished")
    players = sorted(result.players, key=lambda player: player.place)
    started = datetime.fromtimestamp(result.started).strftime("%Y-%m-%d %H:%M")
    totals = ", ".join(map(_total, players))
    if taken := summary.taken_over:
        count = taken.deals_before
        text = ngettext("with {count} deal carried over", "with {count} deals carried over", count)
        totals += f" ({text.format(count=count)})"
    return HistoryRow(summary.id[:8], started, result.deals, kind, totals)


def _total(player: Standing) -> str:
    total = f"{player.name} {player.total}"
    return f"{total} ({_('left')})" if player.left else total


def tell_interrupted(match: Interrupted) -> str:
    others = ", ".join(each.name for each in match.root.roster if each.name != match.header.name)
    date = datetime.fromtimestamp(match.root.started).strftime(_("%Y-%m-%d %H:%M"))
    return _("with {players}, from {date}").format(players=others, date=date)


def ranking_lines(careers: Sequence[Career]) -> list[str]:
    """Long names are cut to what the figures leave of the width; the key tells them apart."""
    if not careers:
        return [_("No ranked match is stored yet. Only finished matches between people count.")]
    heading = ["", _("Player"), _("Key"), _("Rating"), _("Matches"), _("Wins"), _("Forfeits")]
    heading += [_("Games won"), _("Per deal")]

    def lines(room: int) -> list[str]:
        rows = [_ranking_row(place, career, room) for place, career in enumerate(careers, 1)]
        return list(columns([heading, *rows], left=(1, 2)))

    spare = _WIDTH - len(lines(1)[0])
    return lines(len(heading[1]) + max(spare, 0))


def _ranking_row(place: int, career: Career, room: int) -> list[object]:
    return [
        place,
        _cut(career.name, room),
        career.id[:6],
        decimal(career.rating, ".2f"),
        career.matches,
        career.wins,
        career.forfeits,
        f"{career.games_won}/{career.declared}",
        decimal(career.points_per_deal, ".1f"),
    ]


def _cut(name: str, room: int) -> str:
    if width_of(name) <= room:
        return name
    while width_of(name) >= room:
        name = name[:-1]
    return name + "…"


def tell_imported(imported: Imported) -> str:
    if isinstance(imported.outcome, str):
        return imported.outcome
    text = {
        Added.COUNTS: _("{path}: verified and added."),
        Added.OVERRULED: _("{path}: kept as evidence. The deals of another file count."),
        Added.ALREADY_HELD: _("{path}: you have it already."),
        Added.TOO_MANY: _(
            "{path}: not added. You have {most} files of this match from that player."
        ),
    }[imported.outcome]
    return text.format(path=safe(str(imported.path)), most=MAX_FILES_PER_SEALER)


def tell_saved(path: Path) -> str:
    return _("Saved as {path}").format(path=safe(str(path)))


def tell_backup(backup: Backup) -> str:
    text = _("{name} is saved in {path}. Keep it secret: whoever has it can play as you.")
    return text.format(name=backup.name, path=safe(str(backup.path)))


def restored_lines(restored: RestoredKey) -> Iterator[str]:
    if restored.other_key is not None:
        yield _("The other key is kept as {path}.").format(path=safe(str(restored.other_key)))
    yield _("You now play as {name}.").format(name=restored.name)
