"""A match under the pub's rules, as the workbook lists it."""

import io

import openpyxl

from skatnet.present.workbook import workbook
from skatnet.records.results import MatchResult, Person, SheetLine, Standing
from skatnet.records.season import Season
from skatnet.rules import Contract, Match, Position, RuleSet
from skatnet.rules.stated import StatedGame, StatedRamsch


def test_a_bierlachs_of_five_has_the_usual_points_with_spitze_and_the_cap():
    match, first = Match.new(5, 1, rules=RuleSet.BIERLACHS.at(501)), Position.FOREHAND
    for result in (
        StatedGame(Contract.parse("CP"), 2, won=False).result(first, RuleSet.SPITZE),
        StatedRamsch(67, True, 1).result([first], RuleSet.RAMSCH_CAP.at(250)),
        StatedRamsch(62, True, 1).result([first], RuleSet.RAMSCH_CAP.at(250)),
        StatedGame(Contract.parse("GHP"), -1).result(Position.REARHAND, RuleSet.SPITZE),
    ):
        match = match.after_deal(result)
    players = tuple(Standing(Person.called(name), name, 0, 0) for name in "ABCDE")
    season = Season([MatchResult("", 10**9, players, tuple(map(SheetLine.of, match.rows)))])
    heading, *rows = openpyxl.load_workbook(io.BytesIO(workbook(season, None))).worksheets[1].values
    deals = [dict(zip(heading, row, strict=True)) for row in rows]
    columns = "Player", "Base value", "Spitze", "Note", "Won", "Lost"
    assert [tuple(deal[each] for each in columns) for deal in deals] == [
        ("A", 12, "x", None, None, -96),
        ("B", None, None, "Jungfrau, pushed unseen, capped at 250", None, -250),
        ("C", 62, None, "Jungfrau, pushed unseen", None, -248),
        ("B", 24, "x", None, 96, None),
    ]
    assert [deals[-1][name] for name in "ABCDE"] == [-96, -154, -248, 0, 0]
