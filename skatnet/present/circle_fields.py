"""A circle's things as JSON has them, for the commands and for a table's lines alike."""

from fractions import Fraction

from ..app.links import TabletSite
from ..records.circle.matters import Matter
from ..records.circle.signing import stake_in
from ..wire import notes
from .wording.circle import tell_matter

_KINDS: dict[type, str] = {
    notes.Founding: "found",
    notes.Terms: "terms",
    notes.Admission: "admit",
    notes.Removal: "remove",
    notes.SamePerson: "same",
    notes.Strike: "strike",
    notes.Payment: "paid",
    notes.Sheet: "sheet",
}


def matter_fields(matter: Matter) -> dict[str, object]:
    return {
        "id": matter.id,
        "circle": matter.circle_name,
        "about": _KINDS[type(matter.body)],
        "text": tell_matter(matter),
        "counts": matter.counts,
        "missing": matter.missing,
        "objectors": matter.objectors,
        "may_answer": matter.may_answer,
    }


def label_fields(label: notes.CircleLabel | None) -> dict[str, object] | None:
    if label is None:
        return None
    terms = {"stake": as_number(stake_in(label.stakes)), "cap": label.stakes.cap}
    return {"name": label.name, "id": label.circle and label.circle.hex(), **terms}


def as_number(exact: Fraction) -> float:
    return int(exact) if exact.denominator == 1 else float(exact)


def site_fields(site: TabletSite | None) -> dict[str, str | None]:
    address, relay = (site.address, str(site.relay)) if site else (None, None)
    return {"site": address, "site_relay": relay}
