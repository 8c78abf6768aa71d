"""A finished list as a `KeptSheet` again, to be corrected.

A line becomes a statement only if the rules then give exactly that line. Any other, as in an old
list with house rules of its own, stays as it was written. So opening a list changes no value.
"""

from contextlib import suppress
from dataclasses import replace

from ..rules import Contract, Level, Position, RuleSet, Scoring
from ..rules.stated import StatedGame, StatedRamsch
from .paper import PaperList
from .results import SheetLine
from .sheet import KeptDeal, KeptSheet, Statement


def reopened(paper: PaperList, usual: RuleSet, scoring: Scoring) -> KeptSheet:
    """With the `usual` house rules, and those that its lines show."""
    rules = usual
    for rule, is_shown in (
        (RuleSet.KONTRA, any(line.kontra for line in paper.lines)),
        (RuleSet.RAMSCH, any(line.variant_name for line in paper.lines)),
        (RuleSet.SCHIEBERAMSCH, any(line.unseen_pushes for line in paper.lines)),
        (RuleSet.BOCK, has_bock := any(line.bock for line in paper.lines)),
    ):
        if is_shown:
            rules = rules.switched(rule, True)
    sheet = _under(rules, paper, scoring)
    if not has_bock and any(each.causes_bock for each in sheet.scored[:-1]):
        return _under(rules.switched(RuleSet.BOCK, False), paper, scoring)
    return sheet


def _under(rules: RuleSet, paper: PaperList, scoring: Scoring) -> KeptSheet:
    everyone = tuple(range(len(paper.players)))
    deals: list[KeptDeal] = []
    owed = 0
    for line in paper.lines:
        if line.bock and not owed and deals:  # a list does not say who has lost with 60 points
            deals[-1] = replace(deals[-1], calls_bock=True)
            owed = len(deals[-1].seated)
        deals.append(_deal_in(line, everyone, rules, owed))
        owed = deals[-1].scored(len(everyone), rules, owed).bock_owed
    seated = deals[-1].seated if deals else everyone
    # The last forehand deals next.
    dealer = deals[-1].players[0] if deals and deals[-1].players else seated[0]
    table = paper.day, paper.players, seated, dealer, rules, scoring
    return KeptSheet(*table, tuple(deals), paper.totals, part=paper.part)


def _deal_in(line: SheetLine, everyone: tuple[int, ...], rules: RuleSet, owed: int) -> KeptDeal:
    scorers = tuple(seat for seat in everyone if line.points[seat] or seat == line.declarer)
    written = KeptDeal(tuple(line.seated) or everyone, tuple(line.players), scorers, line)
    players = set(line.players)
    if not (len(players) == len(line.players) == len(Position) and players >= {*scorers}):
        return written
    with suppress(ValueError):
        deal = replace(written, stated=_statement(line))
        if deal.scored(len(everyone), rules, owed).line == (
            written.scored(len(everyone), rules, owed).line
        ):
            return deal
    return written


def _statement(line: SheetLine) -> Statement:
    """Raises `ValueError`."""
    if line.variant_name:
        if max(line.points) > 0:
            return StatedRamsch(unseen_pushes=line.unseen_pushes, durchmarsch=True)
        points = -min(line.points) >> (line.jungfrau + line.unseen_pushes + line.bock)
        return StatedRamsch(points, line.jungfrau, line.unseen_pushes)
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
