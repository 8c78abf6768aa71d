"""`skatnet verify`."""

import argparse
import json
from dataclasses import replace

from ...base.errors import Failure
from ...language.i18n import _, ngettext
from ...ledger.audit import Audit
from ...ledger.evidence import Exhibit, judge
from ...ledger.transcript import sealer
from ...present.wording import sentences
from ...present.wording.check_words import check_words
from ...records.checking import check_file
from ...records.summary import Summary
from ...table.events import DealOpened
from .history import match_fields
from .stored import stored_matches


def run(args: argparse.Namespace) -> int:
    try:
        audit = _audit_of(args)
    except Failure as failure:
        if args.json:
            print(json.dumps({"valid": False, "error": str(failure)}))
        raise
    summary = Summary.of(audit.transcript, audit.outcome)
    notes = _following_notes(summary) + [sentences.tell_left(left) for left in audit.left]
    notes += [fault for deal in audit.open_deals() for fault in _seed_notes(deal)]
    if args.json:
        print(json.dumps({"valid": True, **match_fields(summary), "notes": notes}))
        return 0
    verdict = ngettext(
        "Verified: every signature, proof, move and score of {count} deal.",
        "Verified: every signature, proof, move and score of {count} deals.",
        summary.result.deals,
    )
    names = [player.name for player in summary.result.players]
    print(verdict.format(count=summary.result.deals), *notes, sep="\n")
    print(*sentences.final_table(audit.outcome, names), sep="\n")
    if summary.result.finished:
        print(_confirmation(summary, can_confirm=audit.transcript.edition.has_stands))
    words = check_words(audit.fingerprint) if audit.fingerprint else "-"
    print(_("Match {id} ({words})").format(id=summary.id[:16], words=words))
    print(_("Last hash of the log: {head}").format(head=summary.head))
    return 0


def _audit_of(args: argparse.Namespace) -> Audit:
    """Every file is checked in full, whatever the index remembers."""
    checked = list(map(check_file, stored_matches(args).find(args.file)))
    if len(checked) == 1:
        return checked[0].audit
    return judge(
        [Exhibit(c.audit.transcript, sealer(c.data), c.audit.outcome.height) for c in checked]
    )[1]


def _following_notes(summary: Summary) -> list[str]:
    text = _("It follows match {id}. This file does not prove the totals carried over from there.")
    return [text.format(id=summary.follows[:16])] if summary.follows else []


def _confirmation(summary: Summary, *, can_confirm: bool) -> str:
    if summary.confirmed:
        return _("The result is confirmed by {players}.").format(
            players=", ".join(summary.confirmed_by)
        )
    if not can_confirm:
        return _("Matches played with skatnet 1 have no confirmation of their result.")
    text = _(
        "The result is not confirmed: that takes two who stayed, and it is signed by {players}."
    )
    return text.format(players=", ".join(summary.confirmed_by) or _("nobody"))


def _seed_notes(deal: DealOpened) -> list[str]:
    """A missing seed blames nobody: whoever sealed the file may have left it out."""
    text = _("This transcript lacks {player}'s seed for deal {number}.")
    missing = [text.format(player=player, number=deal.number) for player in deal.missing_seeds]
    return missing + list(map(str, sentences.seed_faults(replace(deal, missing_seeds=()))))
