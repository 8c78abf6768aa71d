"""A list with real cards: its rounds, opening a finished one again, and its draft."""

import json
import shutil
import sys
from dataclasses import replace
from datetime import date
from pathlib import Path
from random import Random

import pytest

from skatnet.base.errors import Failure
from skatnet.records.draft_format import as_json, from_json
from skatnet.records.drafts import Draft, stored_drafts
from skatnet.records.paper import PaperList, Totals
from skatnet.records.results import Person, SheetLine
from skatnet.records.sheet import KeptSheet
from skatnet.records.sheet_reopening import reopened
from skatnet.rules import PUB, Contract, Match, Position, RuleSet, Scoring
from skatnet.rules.rule_set import BOCK_CAUSES
from skatnet.rules.stated import StatedGame, StatedRamsch
from skatnet.store.files import DamagedFileError

FIXTURE = Path(__file__).resolve().parents[1] / "fixtures" / "draft-1.json"
PEOPLE = tuple(map(Person.called, ("Anna", "Bruno", "Clara", "Doris", "Jörg")))
DAY = date(2026, 12, 18)
CLUBS = StatedGame(Contract.parse("C"), 2)
GRAND_HAND = StatedGame(Contract.parse("GH"), 1)
ROUNDS = PUB | RuleSet.RAMSCH_ROUND
BY_TOTALS = RuleSet.BOCK | RuleSet.BOCK_AFTER_SCHNAPSZAHL | RuleSet.BOCK_AFTER_HUNDRED
RULES = [
    PUB,
    ROUNDS | RuleSet.RAMSCH_CAP.at(250),
    BY_TOTALS | RuleSet.RAMSCH_ROUND | RuleSet.BIERLACHS.at(9999),
    PUB | BOCK_CAUSES | RuleSet.SPITZE | RuleSet.BIERLACHS.at(3001),
]


def blank(count, rules=PUB):
    return KeptSheet(DAY, PEOPLE[:count], tuple(range(count)), count - 1, rules)


def after(sheet, stated, position=0):
    deal = sheet.next_deal
    scorers = () if stated is None else (deal.players[position],)
    return sheet.with_deal(len(sheet.deals), replace(deal.with_scorers(*scorers), stated=stated))


def any_statement(chance):
    contract = Contract.parse(chance.choice(["G", "GH", "D", "CH", "SHS", "HO", "CP", "GHP"]))
    won, schneider = chance.random() < 0.7, chance.random() < 0.2
    game = StatedGame(contract, chance.choice([-3, -1, 1, 2]), won, schneider)
    return chance.choice(
        [
            *[game] * 8,
            replace(game, kontra=chance.randrange(3)),
            replace(game, won=False, schneider=False, is_split=True),
            replace(game, won=False, overbid_at=264),
            StatedGame(Contract.parse("NO"), won=won),
            StatedRamsch(chance.randrange(41, 121), won, chance.randrange(4)),
            StatedRamsch(durchmarsch=True),
            None,
        ]
    )


def fitting_statement(chance, sheet):
    if sheet.now.owed.adds != RuleSet.IN_RAMSCH_ROUND:
        return any_statement(chance)
    ramsch = StatedRamsch(chance.randrange(41, 121), chance.random() < 0.3, chance.randrange(4))
    return chance.choice([ramsch, ramsch, replace(GRAND_HAND, won=chance.random() < 0.3)])


def reloaded(sheet):
    return from_json(json.loads(json.dumps(as_json(sheet))))


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.parametrize(("seats", "scoring"), [(3, 0), (4, 0), (5, 1)])
def test_it_goes_as_the_same_match_played_online(seats, scoring, rules):
    chance, match = Random(seats), Match.new(seats, 30 // seats, Scoring(scoring), rules)
    sheet = replace(blank(seats, rules), scoring=match.scoring)
    while not match.over:
        assert (sheet.dealer, sheet.next_deal.players) == (match.dealer, match.players)
        stated, position = fitting_statement(chance, sheet), Position(chance.randrange(3))
        if isinstance(stated, StatedRamsch):
            match = match.after_deal(stated.result([position], match.deal_rules))
        else:
            match = match.after_deal(stated and stated.result(position, match.deal_rules))
        sheet = after(sheet, stated, position)
        assert sheet.now == (match.totals, match.owed)
        assert sheet.past_the_limit == match.past_the_limit
    assert sheet.paper.lines == tuple(map(SheetLine.of, match.rows))
    assert reloaded(sheet) == sheet
    again = reopened(sheet.paper, rules, sheet.scoring)
    assert (again.paper, again.dealer) == (sheet.paper, sheet.dealer)
    assert again.now.totals == match.totals


def entered(statements, rules=ROUNDS):
    sheet = blank(3, rules)
    for stated in statements:
        sheet = after(sheet, stated)
    return sheet


def test_after_any_correction_the_dealer_is_as_if_the_list_had_been_right_at_once():
    chance, kinds = Random(0), [CLUBS, StatedRamsch(60), GRAND_HAND, replace(GRAND_HAND, won=False)]
    sheet, repeated = entered(chance.choices(kinds, k=10)), 0
    for _change in range(30):
        index = chance.randrange(len(sheet.deals))
        deal = replace(sheet.deals[index], stated=chance.choice(kinds))
        changes = sheet.with_deal(index, deal), sheet.corrected(index, deal)
        sheet = chance.choice([*changes, sheet.without_deal(index)])
        statements = [each.stated for each in sheet.deals]
        assert sheet.dealer == entered(statements).dealer
        assert sheet.under(PUB).dealer == entered(statements, PUB).dealer
        repeated += sum(each.is_dealt_again for each in sheet.scored)
    assert repeated > 5


def test_any_other_game_uses_up_its_deal_of_a_ramsch_round():
    sheet = entered([GRAND_HAND, None, None, None, CLUBS, -48])
    assert (sheet.now.owed.deals, sheet.dealer) == ("R", 2)


def test_a_total_causes_bock_however_it_has_come_about():
    sheet = after(replace(blank(3, BY_TOTALS), totals=(Totals(200), Totals(300), Totals(0))), 22)
    assert sheet.scored[0].causes == RuleSet.BOCK_AFTER_SCHNAPSZAHL


def test_a_finished_list_shows_its_rules_whatever_the_usual_ones_are_by_now():
    rules = ROUNDS | RuleSet.SCHIEBERAMSCH | RuleSet.SPITZE | RuleSet.RAMSCH_CAP.at(250)
    spitze, capped = StatedGame(Contract.parse("CP"), 1, kontra=1), StatedRamsch(70, True, 1)
    sheet = entered([GRAND_HAND, spitze, None, None, capped, StatedRamsch(50), GRAND_HAND], rules)
    again = reopened(sheet.paper, RuleSet.RAMSCH_CAP.at(120), Scoring.CLASSIC)
    assert (again.rules, again.now, again.dealer) == (rules, sheet.now, sheet.dealer)
    assert [isinstance(each.stated, SheetLine) for each in again.deals].count(True) == 1
    without = entered([GRAND_HAND, *[CLUBS] * 6], PUB)
    assert reopened(without.paper, ROUNDS, Scoring.CLASSIC).rules == PUB


@pytest.mark.parametrize("seed", range(4))
def test_opening_a_finished_list_under_other_rules_changes_no_value(seed):
    chance, sheet = Random(seed), blank(4, RULES[seed])
    for _deal in range(20):
        sheet = after(sheet, chance.choice([fitting_statement(chance, sheet)] * 5 + [-48]))
    for usual in RULES:
        assert reloaded(reopened(sheet.paper, usual, Scoring.CLASSIC)).paper == sheet.paper


@pytest.mark.parametrize("seed", range(12))
def test_opening_a_finished_list_changes_nothing_and_gives_back_its_statements(seed):
    chance, sheet = Random(seed), blank(4)
    for _deal in range(30):
        if chance.random() < 0.1:
            sheet = sheet.seating(chance.sample(PEOPLE, chance.randint(3, 5)))
        sheet = after(sheet, chance.choice([any_statement(chance)] * 5 + [-48]))
    again = reopened(sheet.paper, RuleSet.TOURNAMENT, Scoring.CLASSIC)
    assert again.paper == sheet.paper
    assert reloaded(again).paper == sheet.paper
    written = [deal for deal in again.deals if isinstance(deal.stated, SheetLine)]
    # A round after 60:60 is lost in a list, and so may be taken for one at a table of another size.
    assert not written or len({deal.seated for deal in sheet.deals}) > 1


def test_a_line_that_the_rules_would_score_otherwise_stays_as_written():
    lines = (
        SheetLine((0, 1, 2), (0, 40, 0, 0), (0, 50, 0, 0), 1, "G", True, 1, ("GAME",)),
        SheetLine((0, 1, 2, 3), (5, 0, -7, 0), (0, 0, 0, 0)),
        SheetLine((), (0, 0, 0, 18), (0, 0, 0, 50), 3, won=True, bock=True),
    )
    paper = PaperList(DAY, PEOPLE[:4], lines)
    sheet = reopened(paper, PUB, Scoring.CLASSIC)
    assert sheet.paper == paper
    assert reloaded(sheet).paper == paper


def test_somebody_who_was_seated_for_no_deal_is_not_on_the_paper():
    sheet = after(blank(4), CLUBS).seating(PEOPLE[1:4])
    paper = after(sheet, CLUBS).without_deal(0).paper
    assert paper.players == PEOPLE[1:4]
    assert [(line.points, line.seated) for line in paper.lines] == [((0, 36, 0), ())]


def with_fixture(folder):
    (folder / "drafts").mkdir()
    return Path(shutil.copyfile(FIXTURE, folder / "drafts" / "0.json"))


def test_the_stored_draft_opens(tmp_path):
    with_fixture(tmp_path)
    (draft,) = stored_drafts(tmp_path, pytest.fail)
    values = [max(line.points, key=abs) for line in draft.sheet.paper.lines]
    assert values == [72, -144, -536, 0, -48, 40]
    assert (draft.sheet.people[4].name, draft.sheet.totals[0].points) == ("Jörg", 312)


def changed_values(content):
    """The same JSON, with one value after another replaced by nonsense."""
    for key in content if isinstance(content, dict) else range(len(content)):
        value = content[key]
        for wrong in (None, -1, 7, 10**30, "", "x\x1b", [], [9], {}, True):
            content[key] = wrong
            yield
        content[key] = value
        if isinstance(value, dict | list):
            yield from changed_values(value)


def test_whatever_is_wrong_in_a_draft_is_noticed_or_harmless():
    content, refused = json.loads(FIXTURE.read_text()), 0
    for _change in changed_values(content):
        try:
            sheet = from_json(content)
        except DamagedFileError:
            refused += 1
        else:
            assert sum(sum(line.leads(sheet.scoring)) for line in sheet.paper.lines) == 0
            assert sheet.dealer in sheet.next_deal.seated
    assert refused > 1000


def test_a_damaged_draft_is_set_aside_and_a_newer_one_left_alone(tmp_path):
    path, said = with_fixture(tmp_path), []
    path.write_bytes(FIXTURE.read_bytes()[:500])
    path.with_stem("1").write_text('{"format": 2}')
    assert stored_drafts(tmp_path, said.append) == []
    assert "ends too soon" in said[0].text and "newer skatnet" in said[1].text
    assert sorted(each.name for each in path.parent.iterdir()) == ["0.damaged", "1.json"]


def test_two_windows_do_not_overwrite_each_other(tmp_path):
    one = Draft.new(tmp_path, blank(3))
    one.change(after(one.sheet, CLUBS))
    assert sys.platform == "win32" or one.path.stat().st_mode & 0o777 == 0o600
    (other,) = stored_drafts(tmp_path, pytest.fail)
    one.change(after(one.sheet, None))
    with pytest.raises(Failure, match="changed in another window"):
        other.change(after(other.sheet, 18))
    assert other.sheet == one.sheet
    other.change(after(other.sheet, 18))
    with pytest.raises(Failure, match="changed in another window"), one.closing():
        pytest.fail("the other window's deal would be lost")
    with one.closing():
        assert one.sheet == other.sheet
    with pytest.raises(Failure, match="finished or thrown away"), other.closing():
        pytest.fail("it would be entered twice")


def test_a_change_that_cannot_be_written_goes_along_with_the_next(tmp_path):
    (tmp_path / "drafts").write_text("in the way")
    draft = Draft.new(tmp_path, blank(3))
    with pytest.raises(Failure, match="Cannot write"):
        draft.change(after(draft.sheet, CLUBS))
    (tmp_path / "drafts").unlink()
    draft.change(after(draft.sheet, None))
    assert [len(each.sheet.deals) for each in stored_drafts(tmp_path, pytest.fail)] == [2]
