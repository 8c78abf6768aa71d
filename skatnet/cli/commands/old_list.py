"""`skatnet import`, for a hand-kept list. Questions go to standard error, clear of the JSON."""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from ...app.bookkeeper import Bookkeeper
from ...app.dates import span_of
from ...app.old_lists.calendar import list_day
from ...app.old_lists.findings import ColumnKind, ListAnswers, Unclear
from ...app.old_lists.proposal import ListImport, ListProposal, points_on
from ...base.decoding import decode_text
from ...base.errors import Failure
from ...base.safe_text import safe
from ...language.i18n import _
from ...present.wording import old_list as wording
from ...records.results import key_in
from ...records.stored import StoredMatches

T = TypeVar("T")
_YES_AND_NO = {
    "y": True,
    "yes": True,
    "j": True,
    "ja": True,
    "n": False,
    "no": False,
    "nein": False,
}


def import_lists(args: argparse.Namespace, stored: StoredMatches, paths: Sequence[Path]) -> int:
    try:
        day = args.date and list_day(args.date)
    except Failure as failure:
        args.parser.error(str(failure))
    answers, status = ListAnswers(day, args.columns and ColumnKind(args.columns)), 0
    for path in paths:
        keeper = Bookkeeper(stored, args.circle)
        try:
            _import(args, keeper, path, answers)
        except (Failure, EOFError) as failure:
            heading = _("Nothing was imported from {path}.").format(path=safe(str(path)))
            print(heading, *filter(None, [str(failure)]), sep="\n", file=sys.stderr)
            if args.json:
                print(json.dumps({"file": str(path), "error": str(failure) or heading}))
            status = 1
    return status


def _import(args: argparse.Namespace, keeper: Bookkeeper, path: Path, answers: ListAnswers) -> None:
    may_ask = not args.yes and sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()
    source = ListImport(keeper, path, settled=args.settled)
    proposal = _understood(source, answers, may_ask=may_ask)
    if may_ask or not args.json:
        title = [safe(str(path))] if len(args.files) > 1 else []
        # The totals come last, where they stay in sight.
        lines = [
            *title,
            *wording.proposal_details(proposal),
            "",
            *wording.proposal_totals(proposal),
        ]
        print(*lines, sep="\n", file=sys.stderr if may_ask else None, flush=True)
    is_stored, waiting_for = False, tuple[str, ...]()
    if not proposal.changes_anything:
        outcome = wording.tell_nothing_new()
    elif may_ask and not _agrees(wording.store_question(proposal)):
        outcome = wording.tell_not_stored()
    else:
        settled = args.settled or (may_ask and keeper.stake and _agrees(wording.paid_question()))
        is_stored, waiting_for = True, proposal.store(settled=bool(settled))
        outcome = wording.tell_stored(waiting_for)
    if args.json:
        fields = {"file": str(path), **_fields(proposal)}
        outcome = json.dumps(fields | {"stored": is_stored, "waiting_for": waiting_for})
    print(outcome, flush=True)


def _understood(source: ListImport, answers: ListAnswers, *, may_ask: bool) -> ListProposal:
    while True:
        try:
            return source.proposal(answers)
        except Unclear as unclear:
            if not may_ask:
                raise
            answers = _answered(unclear, answers)


def _answered(unclear: Unclear, answers: ListAnswers) -> ListAnswers:
    print(unclear.doubt, file=sys.stderr)
    if not unclear.choices:
        return replace(answers, day=_asked(unclear.question, lambda text: list_day(span_of(text))))
    by_digit = {str(digit): label for digit, label in enumerate(unclear.choices, 1)}

    def chosen(text: str) -> ListAnswers:
        if (label := by_digit.get(text.rstrip(".)"), text)) not in unclear.choices:
            raise Failure(_("Type a number from 1 to {last}.").format(last=len(by_digit)))
        return unclear.choices[label]

    listed = "".join(f"\n  {digit}  {label}" for digit, label in by_digit.items())
    return _asked(f"{unclear.question}{listed}\n>", chosen)


def _agrees(question: str) -> bool:
    """Enter alone is no answer, since either could move money."""

    def chosen(text: str) -> bool:
        if (agrees := _YES_AND_NO.get(text.lower().rstrip(".!"))) is None:
            raise Failure(_("Type yes or no."))
        return agrees

    return _asked(f"{question} ({_('yes')}/{_('no')})", chosen)


def _asked(question: str, read: Callable[[str], T]) -> T:
    """Until `read` raises no `Failure`. Raises `EOFError`."""
    while True:
        print(question, end=" ", file=sys.stderr, flush=True)
        if not (line := sys.stdin.buffer.readline()):
            print(file=sys.stderr)
            raise EOFError
        try:
            return read(decode_text(line).strip())
        except Failure as failure:
            print(failure, file=sys.stderr)


def _fields(proposal: ListProposal) -> dict[str, object]:
    found = proposal.found
    players = [
        {"name": each.person.name, "key": key_in(each.person.id), "known": each.is_known}
        | {"evenings": each.evenings, "won": each.won, "lost": each.lost, "points": each.points}
        for each in proposal.players
    ]
    evenings = [
        {"date": str(paper.day), "part": paper.part, "state": novelty.name.lower()}
        | {"deals": len(paper.lines), "players": [each.name for each in paper.players]}
        | {"points": points_on(paper)}
        for paper, novelty in proposal.evenings
    ]
    doubts = [
        {"sheet": place.sheet or None, "row": place.row, "text": cause}
        for place, cause in found.doubts
    ]
    kinds = {"forms": found.forms, "columns": found.columns}
    return kinds | {"players": players, "evenings": evenings, "doubtful": doubts}
