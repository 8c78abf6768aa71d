"""The list of an evening with real cards, as a grid and in words."""

from collections.abc import Iterable, Iterator, Sequence
from operator import add

from ...language.i18n import _, ngettext
from ...language.results import sum_of
from ...language.terms import capitalised, contract_name
from ...records.paper import PaperList
from ...records.results import Person, SheetLine, sums
from ...records.sheet import KeptSheet, ScoredDeal
from ...rules import Contract, Level, Result
from ..page import Grid, Line, Tone
from .season import money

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
    return deal_text(line, people) + (f" = {value_of(line)}" if value_of(line) else "")


def tell_dealer(sheet: KeptSheet) -> str:
    """Of the next deal: who deals, who rests, and whether it is Bock."""
    deal, owed = sheet.next_deal, sheet.bock_owed_at(len(sheet.deals))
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
    if owed:
        bock = ngettext("Bock, for {count} more deal.", "Bock, for {count} more deals.", owed)
        return f"{said} {bock.format(count=owed)}"
    return said


def sheet_grid(sheet: KeptSheet, cents: Sequence[int] | None) -> Grid:
    """As on paper, a player's running total stands wherever it has changed."""
    people = sheet.people
    shown = len(people) if len(people) <= _MOST_COLUMNS else 0
    labelled = [
        (f"{'B ' if each.line.bock else ''}{number}", deal_text(each.line, people), each.line)
        for number, each in enumerate(sheet.scored, 1)
    ]
    rows, totals = [], [0] * len(people)
    if (lump := sheet.lump) is not None:
        labelled.insert(0, ("", _("Totals as entered"), lump))
    for number, text, line in labelled:
        changes = sheet.scoring.counted(line.points, line.bonuses)
        totals = list(map(add, totals, changes))
        running = [
            Line(str(total) if change else "")
            for total, change in zip(totals, changes, strict=True)
        ]
        value = _signed(value_of(line)) if number and value_of(line) else Line("")
        rows.append((Line(number, Tone.FAINT), Line(text), value, *running[:shown]))

    blank = Line("")
    figures = [(_("Total"), [Line(str(total), Tone.STRONG) for total in totals])]
    if cents:
        figures.append((_("Money"), [Line(money(each, "+")) for each in cents]))
    heading = (_("No."), _("Game"), _("Value"), *(each.name for each in people[:shown]))
    if not shown:
        return Grid("", heading, tuple(rows), notes=(tell_standings(sheet, cents),))
    footer = tuple((blank, Line(label), blank, *cells) for label, cells in figures)
    return Grid("", heading, tuple(rows), footer)


def tell_standings(sheet: KeptSheet, cents: Sequence[int] | None) -> str:
    counted = (sheet.scoring.counted(line.points, line.bonuses) for line in sheet.lines)
    totals = sums(counted, len(sheet.people))
    return " · ".join(
        f"{person.name} {totals[seat]}" + (f" ({money(cents[seat], '+')})" if cents else "")
        for seat, person in enumerate(sheet.people)
    )


def _signed(value: int) -> Line:
    return Line(f"{value:+}", Tone.GOOD if value > 0 else Tone.BAD)


def help_lines() -> list[str]:
    return [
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
        "",
        _(
            "A slip? Go back one question, or undo the last change. “Correct” changes or removes "
            "any deal, or puts in one that was forgotten. Later Bock rounds follow by themselves. "
            "A B before a deal's number marks it as Bock."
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
