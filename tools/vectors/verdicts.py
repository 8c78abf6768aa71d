"""What a reader must find in the files of one match."""

from collections.abc import Iterable

from skatnet.ledger.audit import Audit, audit
from skatnet.ledger.evidence import Exhibit, judge
from skatnet.ledger.ledger import Cause
from skatnet.ledger.transcript import sealer, unseal
from skatnet.records.summary import Summary

from .common import Json

VERDICT_FIELDS = {
    "id": "the match id",
    "started": "the date of the match",
    "names": "what each seat calls itself",
    "head": "the head at the end; after a fork, the parent of the two decisions",
    "ending": "'complete', 'forfeit' or 'unfinished'",
    "deals": "the number of scored deals",
    "totals": "the score of each seat",
    "winners": "the winning seats; none if the match is unfinished",
    "left": "the seats that count as having left, the one with the last place first",
    "culprit": "the seat that has forked the match, or null",
    "result": "the digest that an End signs; null if the match is unfinished",
    "confirmed_by": "the seats that confirm the result",
    "confirmed": "whether the result is confirmed",
    "rated": "whether the ranking of someone who did not play takes the match",
    "rated_by": "the seats whose own ranking takes it",
    "charges": "each booked deal and surcharge: the deal's number, who pays, and each seat's lead",
    "leads": "each seat's lead over the whole match, with the charges",
}


def verdict(found: Audit) -> Json:
    transcript, outcome = found.transcript, found.outcome
    summary = Summary.of(transcript, outcome)
    seats = list(enumerate(summary.signatories))
    culprits = {each.player for each in found.left if each.cause is Cause.FORK}
    has_result = summary.result.finished and transcript.edition.has_stands
    return {
        "id": summary.id,
        "started": summary.result.started,
        "names": list(outcome.own_names),
        "head": summary.head,
        "ending": summary.reason,
        "deals": summary.result.deals,
        "totals": list(outcome.match.totals),
        "winners": list(outcome.winners),
        "left": list(outcome.match.left),
        "culprit": next(
            (seat for seat, p in enumerate(summary.result.players) if p.name in culprits), None
        ),
        "result": outcome.result(transcript.edition).hex() if has_result else None,
        "confirmed_by": [seat for seat, player in seats if player.confirms],
        "confirmed": summary.confirmed,
        "rated": summary.is_rated_by(()),
        "rated_by": [seat for seat, player in seats if summary.is_rated_by([player.key])],
        "charges": [
            {"deal": each.number, "leaver": each.leaver, "leads": list(each.leads)}
            for each in summary.result.bookings
        ],
        "leads": [player.lead for player in summary.result.players],
    }


def exhibit(data: bytes) -> Exhibit:
    found = audit(unseal(data))
    return Exhibit(found.transcript, sealer(data), found.outcome.height)


def joint_verdict(exhibits: Iterable[Exhibit]) -> Json:
    return verdict(judge(list(exhibits))[1])
