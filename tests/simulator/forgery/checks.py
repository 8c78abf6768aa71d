"""What no forgery may achieve."""

from itertools import permutations

from skatnet.wire.statements import Certificate, Kind

from ..violation import require

NONE, HARMLESS, OPEN_FAULT = VERDICTS = (
    "none counts",
    "a harmless one counts",
    "open fault: another last step counts",
)


def result_of(outcome):
    return outcome.reason, outcome.head, outcome.match.totals, outcome.match.left


def check_confirmation(forged, outcome, honest_results, deeds):
    is_honest = result_of(outcome) in honest_results
    require(is_honest or not forged.confirmed, "confirmed", f"{deeds} gives {outcome.reason}")


def check_precedence(forged, best, forger, deeds, *, is_cut_short):
    """Returns a verdict. `is_cut_short` if it stops below the last height that two have signed."""
    if forged.precedence <= best.precedence:
        return NONE
    if _is_harmless(forged, best, forger):
        return HARMLESS
    places = [player.place for player in forged.players]
    is_known = not (is_cut_short or best.confirmed)
    require(is_known, "outranked", f"seat {forger}, {deeds}: {forged.reason} with places {places}")
    return OPEN_FAULT


def last_height_signed_by_two(certificates):
    def signers(certificate):
        return {each.signer for each in certificate.statements if each.kind is not Kind.LEAVE}

    heights = (c.height for c in certificates if isinstance(c, Certificate) and len(signers(c)) > 1)
    return max(heights, default=-1)


def _is_harmless(forged, best, forger):
    if not forged.finished:  # it gives no places, and so must take none away
        return not best.finished
    true, false = ([player.place for player in each.players] for each in (best, forged))
    others = permutations(set(range(len(true))) - {forger}, 2)
    keeps_order = all((true[a] < true[b]) == (false[a] < false[b]) for a, b in others)
    return keeps_order and _fares_no_better(forger, true, false)


def _fares_no_better(forger, true, false):
    def lead(places, other):
        return (places[forger] < places[other]) - (places[forger] > places[other])

    return all(lead(false, other) <= lead(true, other) for other in range(len(true)))
