"""A match for other programs: its deals as ISS records, and its score sheet as CSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from ..iss import format_record
from ..ledger.ledger import Outcome
from ..ledger.transcript import Transcript
from ..table import events

_HEADING = "match,started,deal,dealer,declarer,game,bid,value," + ",".join(
    f"player_{seat},total_{seat}" for seat in range(1, 5)
)
# After a separator too: a spreadsheet set to semicolons would begin a new cell there.
_FORMULA = re.compile(r"(^|[;,])(?=[\s\"]*[-=+@＝＋－＠])")


def as_text(name: str) -> str:
    """A name that no spreadsheet takes for a formula."""
    return _FORMULA.sub(r"\1'", name)


def csv_lines(transcript: Transcript, outcome: Outcome) -> Iterator[str]:
    root = transcript.root
    names = [as_text(player.name) for player in root.roster]
    started = datetime.fromtimestamp(outcome.started, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    series = transcript.id.hex()[:16]
    for row in outcome.match.rows:
        game: list[object] = ["", "", "", 0]
        if row.game is not None and row.declarer is not None:
            game = [names[row.declarer], row.game.contract, row.game.bid, row.game.value]
        elif row.variant_name:
            game = ["", row.variant_name, "", max(row.points) or min(row.points)]
        totals = [cell for pair in zip(names, row.totals, strict=True) for cell in pair]
        line = io.StringIO()
        cells = [series, started, row.number, names[row.dealer], *game, *totals]
        csv.writer(line, lineterminator="").writerow(cells + [""] * (8 - len(totals)))
        yield line.getvalue()


def csv_table(lines: Sequence[str]) -> list[str]:
    """With a heading. It has columns for a fifth player only if some match needs them."""
    usual = _HEADING.count(",") + 1
    has_five = [len(cells) > usual for cells in csv.reader(lines)]
    if not any(has_five):
        return [_HEADING, *lines]
    padded = (
        line if is_full else f"{line},," for line, is_full in zip(lines, has_five, strict=True)
    )
    return [f"{_HEADING},player_5,total_5", *padded]


def iss_record(opened: events.DealOpened) -> str:
    series = opened.match_id.hex()[:16]
    return format_record(
        players=opened.players,
        cards=opened.cards,
        deal=opened.deal,
        burials=opened.burials,
        unplayed=opened.unplayed,
        result=opened.result,
        game_id=f"{series}-{opened.number}",
        series=series,
        started=opened.started,
    )
