"""The list of an evening with real cards, as a grid and in words."""

from collections.abc import Iterable, Iterator, Sequence

from ...app.settings import cause_names
from ...language.i18n import _, ngettext
from ...language.results import after_doubling, sum_of
from ...language.terms import capitalised, contract_name
from ...records.paper import PaperList
from ...records.results import Person, SheetLine
from ...records.sheet import KeptSheet, ScoredDeal
from ...rules import Contract, Level, Result, RuleSet
from ...rules.rounds import BOCK_DEAL, RAMSCH_DEAL
from ..page import Grid, Line, Tone
from .season import money
from .sentences import tell_rounds

_MOST_COLUMNS = 6
"""With more players than that, their totals stand below the list."""


def names_of(people: Iterable[Person]) -> str:
    return ", ".join(each.name for each in people)


def size_of(paper: PaperList) -> str:
    if paper.totals and not paper.lines:
        return _("only totals")
    return ngettext("{count} deal", "{count} deals", len(paper.lines)).format(
        count=len(paper.lines)
    )


def matadors_name(matadors: int) -> str:
    return (_("with {count}") if matadors > 0 else _("without {count}")).format(count=abs(matadors))


def deal_text(line: SheetLine, people: Sequence[Person]) -> str:
    """For example "Anna: clubs Hand, with 2, Schneider, Kontra"."""
    scorers = [
        each for seat, each in enumerate(people) if line.points[seat] or seat == line.declarer
    ]
    game = ", ".join(_game_words(line))
    if not scorers:
        return game or _("passed in")
    return f"{names_of(scorers)}: {game}" if game else names_of(scorers)


def _game_words(line: SheetLine) -> Iterator[str]:
    if line.variant_name:
        yield "Durchmarsch" if max(line.points) > 0 else line.variant_name
    if line.contract:
        contract = Contract.parse(line.contract)
        run = f" {matadors_name(line.matadors)}" if line.matadors else ""
        yield capitalised(contract_name(contract)) + run
        if Level.SCHWARZ.name in line.levels and not contract.schwarz:
            yield "Schwarz"
        elif Level.SCHNEIDER.name in line.levels and not contract.schneider:
            yield "Schneider"
    if line.overbid_at:
        yield _("overbid at {bid}").format(bid=line.overbid_at)
    if line.kontra:
        yield ("Kontra", "Re")[line.kontra - 1]
    if line.jungfrau:
        yield "Jungfrau"
    if line.unseen_pushes:
        yield _("pushed {count}×").format(count=line.unseen_pushes)


def value_of(line: SheetLine) -> int:
    return max(line.points, key=abs)


def tell_deal(scored: ScoredDeal, people: Sequence[Person]) -> str:
    """With its sum, if the rules have worked it out."""
    line = scored.line
    if isinstance(scored.result, Result) and line.declarer is not None:
        return f"{people[line.declarer].name}: {sum_of(scored.result, ())}"
    said = deal_text(line, people)
    if steps := after_doubling(scored.result):
        return ", ".join([said, *steps])
    return f"{said} = {value_of(line)}" if value_of(line) else said


def tell_consequences(scored: ScoredDeal) -> Iterator[str]:
    if scored.causes:
        yield _("That brings a Bock round: {causes}.").format(causes=cause_names(scored.causes))
    elif scored.causes_bock:
        yield _("That brings a Bock round.")
    if scored.is_dealt_again:
        yield _("The same dealer deals again.")


def tell_dealer(sheet: KeptSheet) -> str:
    """Of the next deal: who deals, who rests, and which round is on."""
    deal = sheet.next_deal
    resting = [seat for seat in deal.seated if seat not in (*deal.players, sheet.dealer)]
    text = _("Deal {number}: {dealer} deals and rests.")
    if sheet.dealer in deal.players:
        text = _("Deal {number}: {dealer} deals.")
    elif len(resting) == 1:
        text = _("Deal {number}: {dealer} deals and rests, and {other} rests too.")
    other = names_of(sheet.people[seat] for seat in resting)
    said = text.format(
        number=len(sheet.deals) + 1, dealer=sheet.people[sheet.dealer].name, other=other
    )
    return " ".join([said, *tell_rounds(sheet.now.owed.deals)])


def tell_limit(sheet: KeptSheet) -> list[str]:
    """Who has lost the Bierlachs, if anybody has."""
    if not (losers := [sheet.people[seat] for seat in sheet.past_the_limit]):
        return []
    text = ngettext(
        "{players} has reached {limit}, and lost the Bierlachs.",
        "{players} have reached {limit}, and lost the Bierlachs.",
        len(losers),
    )
    return [text.format(players=names_of(losers), limit=sheet.rules.figure(RuleSet.BIERLACHS))]


def sheet_grid(sheet: KeptSheet, cents: Sequence[int] | None) -> Grid:
    """As on paper, a player's running total stands wherever it has changed."""
    people = sheet.people
    shown = len(people) if len(people) <= _MOST_COLUMNS else 0

    def running(before: Sequence[int], after: Sequence[int]) -> list[Line]:
        both = zip(before[:shown], after[:shown], strict=True)
        return [Line("" if new == old else str(new)) for old, new in both]

    rows = []
    if sheet.totals:
        entered = running([0] * len(people), sheet.before(0).totals)
        rows.append((Line(""), Line(_("Totals as entered")), Line(""), *entered))
    for number, each in enumerate(sheet.scored, 1):
        mark = BOCK_DEAL if each.line.bock else RAMSCH_DEAL if each.is_in_ramsch_round else ""
        label, text = Line(f"{mark} {number}".lstrip(), Tone.FAINT), deal_text(each.line, people)
        totals = running(each.before.totals, each.after.totals)
        rows.append((label, Line(text), _signed(value_of(each.line)), *totals))

    blank = Line("")
    limit = sheet.rules.figure(RuleSet.BIERLACHS)
    total_name = f"{_('Bierlachs to')} {limit}" if limit else _("Total")
    figures = [(total_name, [Line(str(total), Tone.STRONG) for total in sheet.now.totals])]
    if cents:
        figures.append((_("Money"), [Line(money(each, "+")) for each in cents]))
    heading = (_("No."), _("Game"), _("Value"), *(each.name for each in people[:shown]))
    if not shown:
        return Grid("", heading, tuple(rows), notes=(tell_standings(sheet, cents),))
    footer = tuple((blank, Line(label), blank, *cells) for label, cells in figures)
    return Grid("", heading, tuple(rows), footer)


def tell_standings(sheet: KeptSheet, cents: Sequence[int] | None) -> str:
    totals = sheet.now.totals
    return " · ".join(
        f"{person.name} {totals[seat]}" + (f" ({money(cents[seat], '+')})" if cents else "")
        for seat, person in enumerate(sheet.people)
    )


def _signed(value: int) -> Line:
    return Line(f"{value:+}", Tone.GOOD if value > 0 else Tone.BAD) if value else Line("")


def help_lines(has_buttons: bool) -> list[str]:
    with_keys = (
        _(
            "After each deal, answer four questions with one key each: who played, which game, "
            "with how many, and how it ended. The key stands before each answer."
        ),
        "",
        _(
            "For example, the second player wins clubs with 2: press 2, 4, 2 and Enter. For "
            "“without 2”, press o before the 2. Hand, Schneider and the like come last, just "
            "before won or lost."
        ),
    )
    with_buttons = _(
        "After each deal, answer four questions: who played, which game, with how many, and how "
        "it ended. Hand, Schneider and the like come last, just before won or lost."
    )
    return [
        *([with_buttons] if has_buttons else with_keys),
        "",
        _(
            "A slip? Go back one question, or undo the last change. “Correct” changes or removes "
            "any deal, or puts in one that was forgotten. Later Bock rounds follow by themselves. "
            "A B before a deal's number marks it as Bock."
        ),
        "",
        _(
            "An R marks a deal of a Ramsch round. There, pick the Ramsch, or whoever has played "
            "a Grand Hand in its place."
        ),
        "",
        _(
            "“More” is for somebody who comes late or goes home, for the date and the house "
            "rules, and for entering only the evening's totals."
        ),
        "",
        _(
            "Every change is saved at once, so you can close the window and go on later. The "
            "evening counts once you choose “Finish”, and can still be corrected after that."
        ),
    ]
