"""A finished list as a `KeptSheet` again, to be corrected.

A line becomes a statement only if the rules then give exactly that line. Any other, as in an old
list with house rules of its own, stays as it was written. So opening a list changes no value.
"""

from contextlib import suppress
from dataclasses import replace

from ..rules import Contract, Level, Position, RuleSet, Scoring
from ..rules.rule_set import MAX_FIGURE
from ..rules.stated import StatedGame, StatedRamsch
from .paper import PaperList, cap_shown, ramsch_points, ramsch_value
from .results import SheetLine
from .sheet import KeptDeal, KeptSheet, SoFar, Statement


def reopened(paper: PaperList, usual: RuleSet, scoring: Scoring) -> KeptSheet:
    """With the `usual` house rules, and those that its lines show."""
    rules, lines = _with_cap_shown(usual, paper), paper.lines
    for rule, is_shown in (
        (RuleSet.KONTRA, any(line.kontra for line in lines)),
        (RuleSet.RAMSCH, any(line.variant_name for line in lines)),
        (RuleSet.SCHIEBERAMSCH, any(line.unseen_pushes for line in lines)),
        (RuleSet.SPITZE, any(Level.SPITZE.name in line.levels for line in lines)),
        (RuleSet.BOCK, has_bock := any(line.bock for line in lines)),
    ):
        if is_shown:
            rules = rules.switched(rule, True)
    if has_bock:
        sheet = _under(rules | RuleSet.RAMSCH_ROUND, paper, scoring)
        if _has_ramsch_rounds(sheet, is_usual=RuleSet.RAMSCH_ROUND in usual):
            return sheet
        return _under(rules - RuleSet.RAMSCH_ROUND, paper, scoring)
    sheet = _under(rules, paper, scoring)
    if any(each.causes_bock for each in sheet.scored[:-1]):
        return _under(rules.switched(RuleSet.BOCK, False), paper, scoring)
    return sheet


def _with_cap_shown(usual: RuleSet, paper: PaperList) -> RuleSet:
    if 0 < (cap := cap_shown(paper.lines)) <= MAX_FIGURE:
        return usual.switched(RuleSet.RAMSCH_CAP.at(cap), True)
    cap = usual.figure(RuleSet.RAMSCH_CAP)
    is_passed = any(line.variant_name and ramsch_value(line) > cap for line in paper.lines)
    return usual - RuleSet.RAMSCH_CAP if is_passed else usual


def _has_ramsch_rounds(sheet: KeptSheet, *, is_usual: bool) -> bool:
    """No line is marked as part of one, so it goes by what was played where they would be."""
    inside = [each for each in sheet.scored if each.is_in_ramsch_round]
    ramsches = sum(bool(each.line.variant_name) for each in inside)
    others = len(inside) - ramsches - sum(each.is_dealt_again for each in inside)
    return ramsches >= others if is_usual else ramsches > others + 1


def _under(rules: RuleSet, paper: PaperList, scoring: Scoring) -> KeptSheet:
    everyone = tuple(range(len(paper.players)))
    table = paper.day, paper.players, everyone, 0, rules, scoring
    blank = KeptSheet(*table, totals=paper.totals, part=paper.part)
    deals: list[KeptDeal] = []
    scored = None
    for line in paper.lines:
        if line.bock and scored and not scored.after.owed:
            # A list does not say who has lost with 60 points.
            deals[-1] = replace(deals[-1], calls_bock=True)
            scored = deals[-1].scored(scored.before, rules, scoring)
        before = scored.after if scored else blank.now
        deals.append(_deal_in(line, before, rules, scoring))
        scored = deals[-1].scored(before, rules, scoring)
    if scored is None:
        return blank
    seated, players = deals[-1].seated, deals[-1].players
    forehand = seated.index(players[0]) if players else 0
    dealer = seated[forehand - 1] if scored.is_dealt_again else seated[forehand]
    return replace(blank, seated=seated, dealer=dealer, deals=tuple(deals))


def _deal_in(line: SheetLine, before: SoFar, rules: RuleSet, scoring: Scoring) -> KeptDeal:
    everyone = tuple(range(len(before.totals)))
    scorers = tuple(seat for seat in everyone if line.points[seat] or seat == line.declarer)
    written = KeptDeal(tuple(line.seated) or everyone, tuple(line.players), scorers, line)
    players = set(line.players)
    if not (len(players) == len(line.players) == len(Position) and players >= {*scorers}):
        return written
    with suppress(ValueError):
        deal = replace(written, stated=_statement(line, rules))
        if deal.scored(before, rules, scoring).line == written.scored(before, rules, scoring).line:
            return deal
    return written


def _statement(line: SheetLine, rules: RuleSet) -> Statement:
    """Raises `ValueError`."""
    if line.variant_name:
        if max(line.points) > 0:
            return StatedRamsch(unseen_pushes=line.unseen_pushes, durchmarsch=True)
        if 0 < ramsch_value(line) == rules.figure(RuleSet.RAMSCH_CAP):
            raise ValueError("the cap hides its card points")
        return StatedRamsch(ramsch_points(line) or 0, line.jungfrau, line.unseen_pushes)
    if line.declarer is None:
        return None
    if not line.contract:
        return line.points[line.declarer]
    contract = Contract.parse(line.contract)
    schwarz = Level.SCHWARZ.name in line.levels and not contract.schwarz
    schneider = schwarz or (Level.SCHNEIDER.name in line.levels and not contract.schneider)
    return StatedGame(
        contract, line.matadors, line.won, schneider, schwarz, line.kontra, line.overbid_at
    )
