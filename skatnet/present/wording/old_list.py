"""What has been understood of a round's old list, and what has become of it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...app.old_lists.findings import ColumnKind
from ...app.old_lists.proposal import ListProposal, points_on
from ...app.old_lists.tables import ListForm
from ...app.papers import Novelty
from ...language.i18n import _, ngettext
from ...records.paper import PaperList
from ...records.results import key_in
from .columns import columns
from .season import day_name

_EVENINGS_SHOWN = 12


def proposal_details(proposal: ListProposal) -> Iterator[str]:
    """These may run long."""
    yield from _evening_lines(proposal)
    if doubts := proposal.found.doubts:
        yield from ("", _("Doubtful rows:"), *map(str, doubts))


def proposal_totals(proposal: ListProposal) -> Iterator[str]:
    found = proposal.found
    yield from (*_player_lines(proposal), "")
    for form in found.forms:
        yield _("Read as: {form}.").format(form=_form_name(form, found.columns))
    yield _size(found.papers)
    if found.sums:
        text = ngettext(
            "{count} row is a sum, and is passed over.",
            "{count} rows are sums, and are passed over.",
            found.sums,
        )
        yield text.format(count=found.sums)
    if count := len({doubt.place for doubt in found.doubts}):
        text = ngettext("{count} row is doubtful.", "{count} rows are doubtful.", count)
        yield text.format(count=count)
    counts = Counter(proposal.novelties)
    text = _("New: {new}. Changed: {changed}. Already there: {same}.")
    new = counts[Novelty.NEW] + counts[Novelty.BESIDE]
    yield text.format(new=new, changed=counts[Novelty.CHANGED], same=counts[Novelty.SAME])
    if counts[Novelty.CHANGED]:
        yield _("A changed evening replaces the one that was imported for that day.")
    if counts[Novelty.BESIDE]:
        yield _("On the days marked * these people have another match or list. Both will count.")


def _form_name(form: ListForm, kind: ColumnKind | None) -> str:
    if form is ListForm.DEALS:
        return _("a row for each deal")
    if form is ListForm.TOTALS:
        return _("totals for each evening")
    if kind is ColumnKind.TOTALS:
        return _("a column for each player, with running totals")
    return _("a column for each player, with each deal's value")


def _size(papers: Sequence[PaperList]) -> str:
    days, deals = len({paper.day for paper in papers}), sum(len(paper.lines) for paper in papers)
    parts = [ngettext("{count} evening", "{count} evenings", days).format(count=days)]
    if len(papers) > days:
        parts.append(_("{count} series").format(count=len(papers)))
    if deals:
        parts.append(ngettext("{count} deal", "{count} deals", deals).format(count=deals))
    first, last = day_name(papers[0].day), day_name(papers[-1].day)
    parts.append(first if days == 1 else _("{first} to {last}").format(first=first, last=last))
    return ", ".join(parts) + "."


def _evening_lines(proposal: ListProposal) -> Iterator[str]:
    """The latest that are not there yet, and all that need a second look."""
    states = {
        Novelty.NEW: _("new"),
        Novelty.BESIDE: _("new") + "*",
        Novelty.CHANGED: _("changed"),
        Novelty.SAME: _("already there"),
    }
    evenings = proposal.evenings
    by_interest = sorted(range(len(evenings)), key=lambda n: evenings[n][1] is not Novelty.SAME)
    chosen = set(by_interest[-_EVENINGS_SHOWN:])
    rows = [
        [day_name(paper.day), states[novelty], _scores(paper)]
        for number, (paper, novelty) in enumerate(evenings)
        if number in chosen or novelty in (Novelty.CHANGED, Novelty.BESIDE)
    ]
    yield from map(str, columns(rows, left=range(3)))  # as plain lines, since it has no heading
    if more := len(evenings) - len(rows):
        yield _("… and {count} more").format(count=more)


def _scores(paper: PaperList) -> str:
    scores = zip(paper.players, points_on(paper), strict=True)
    return ", ".join(f"{person.name} {points}" for person, points in scores)


def _player_lines(proposal: ListProposal) -> Iterator[str]:
    rows: list[list[object]] = [[_("Player"), _("Evenings"), _("Won"), _("Lost"), _("Points"), ""]]
    for each in proposal.players:
        known = _("known by name") if each.is_known else _("a new name")
        known = _("plays skatnet") if key_in(each.person.id) else known
        rows.append([each.person.name, each.evenings, each.won, each.lost, each.points, known])
    return columns(rows, left=(0, 5))


def store_question(proposal: ListProposal) -> str:
    if circle := proposal.keeper.name:
        return _("Add this to the list of {circle}?").format(circle=circle)
    return _("Add this to your own list?")


def paid_question() -> str:
    return _("Has this list been paid already? Then only its points count, and no money.")


def tell_nothing_new() -> str:
    return _("All of it is there already, so nothing was changed.")


def tell_not_stored() -> str:
    return _("Nothing was imported.")


def tell_stored(waiting_for: Sequence[str]) -> str:
    if not waiting_for:
        return _("The list is imported.")
    text = _(
        "The list is imported, and counts once enough have agreed. Still to be asked: {names}."
    )
    return text.format(names=", ".join(waiting_for))
