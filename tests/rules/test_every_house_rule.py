"""A house rule is declared once, and the other layers follow. These fail if one does not."""

import io
from dataclasses import replace
from pathlib import Path

import pytest

from harness.deals import record_of
from skatnet.app.settings import HOUSE_SETTINGS
from skatnet.bots import thumb
from skatnet.bots.auction import prospects
from skatnet.bots.goals import Goal
from skatnet.iss import read_records
from skatnet.language.results import sum_of
from skatnet.present.wording.rules_help import rules_now, value_of
from skatnet.protocol import house_rules, with_house_rules
from skatnet.rules import Contract, Game, Match, OpenDeal, Pass, Position, RuleSet, parse_card
from skatnet.rules.abandoned import charge_for
from skatnet.rules.rule_set import HOUSE_RULES, OF_A_RAMSCH, OF_THE_MATCH, WITH_FIGURE, base_of
from skatnet.rules.stated import StatedGame
from skatnet.wire.codec import Decoder, encode
from skatnet.wire.statements import Settings

ROOT = Path(__file__).resolve().parents[2]
RULES = [rule.at(250) if rule in WITH_FIGURE else rule for rule in HOUSE_RULES]
OF_ONE_DEAL = [rule for rule in RULES if not rule & OF_THE_MATCH]
CARDS = (
    "CJ HJ CA CT SA ST HA HT DA DT  SJ CK CQ C9 SK SQ S9 HK HQ H9"
    "  DJ C8 C7 S8 S7 H8 H7 DK DQ D9  D8 D7"
)
"""Forehand has a Grand with 1."""
GRAND = Contract(Game.GRAND)


def after(script, rules):
    table = OpenDeal([parse_card(name) for name in CARDS.split()], rules)
    for move in script.split():
        table.push(move)
    return table


def played_out(table):
    while table.deal.to_move is not None:
        table.push(table.legal_moves()[0])
    return table


def read_back(table):
    (replay,) = read_records(io.BytesIO(record_of(table).encode()))
    return replay


def deal_under(rule):
    """At its first lead."""
    if not rule & OF_A_RAMSCH:
        return after("p p 18 s D8.D7 G", rule | base_of(rule))
    return after("p p p" + " p p p" * (rule == RuleSet.SCHIEBERAMSCH), rule | RuleSet.RAMSCH)


@pytest.mark.parametrize("rule", RULES, ids=str)
def test_it_travels_on_the_wire(rule):
    sent = encode(with_house_rules(Settings(), rule))
    assert house_rules(Decoder(Settings)(sent)) == rule


@pytest.mark.parametrize("rule", RULES, ids=str)
def test_it_has_one_setting_and_is_described(rule):
    ((key, setting),) = [each for each in HOUSE_SETTINGS.items() if rule & each[1].field]
    assert setting.explanation and bool(setting.asking) == bool(rule & WITH_FIGURE)
    for path, word in (
        ("docs/house-rules.md", f"`{next(iter(setting.flags))}"),
        ("docs/json.md", f"`{key}`"),
        ("protocol/13-house-rules.md", f"`{rule.name}"),
        ("examples/verifier-js/src/skat/house-rules.js", rule.name),
    ):
        assert word in (ROOT / path).read_text(encoding="utf-8"), f"{path} lacks {word}"


@pytest.mark.parametrize("rule", OF_ONE_DEAL, ids=str)
def test_a_record_names_it(rule):
    """Kontra and Spitze are named only if they were said."""
    is_named = not rule & (RuleSet.KONTRA | RuleSet.KONTRA_BIDDERS | RuleSet.SPITZE)
    assert (rule in read_back(played_out(deal_under(rule))).rules) == is_named


@pytest.mark.parametrize("rule", [e for e in OF_ONE_DEAL if e != RuleSet.SPITZE], ids=str)
def test_the_help_of_a_deal_tells_it(rule):
    """A Spitze is told once it is announced."""
    view = deal_under(rule).view(0)
    without = replace(view, deal=replace(view.deal, rules=view.deal.rules - rule))
    assert rules_now(view) != rules_now(without)


def test_a_base_value_is_asked_in_one_place(monkeypatch):
    """A rule that exists stands in for one by which a Grand counts 20."""
    rule, usual = RuleSet.KONTRA_BIDDERS, Game.base

    def base(game, rules):
        return 20 if game is Game.GRAND and rule in rules else usual(game, rules)

    monkeypatch.setattr(Game, "base", base)
    for rules, value in ((RuleSet.TOURNAMENT, 48), (rule, 40)):
        is_cheap = value < 44
        view = after("44", rules).view(0)
        assert value_of(GRAND, view) == value
        assert f"Grand {value // 2}." in " ".join(rules_now(view))
        assert (thumb.choose(view) == Pass()) == is_cheap
        grand = prospects(view, 96).with_skat[0], prospects(view, 0).with_skat[0]
        assert grand[0].contract == GRAND and (grand[0].chance < grand[1].chance / 2) == is_cheap

        table = after("44 y p p s D8.D7 G", rules)
        twelve = table.view(0).hand | table.view(0).buried
        assert Goal.of(table.deal, twelve) == Goal(90 if is_cheap else 61)
        charge = charge_for(Match.new(3, 1, rules=rules), table.deal, 1, {Position(0): twelve})
        assert charge.result.base == value // 2
        assert f"times Grand {value // 2} =" in sum_of(played_out(table).result(), ())

        stated = StatedGame(GRAND, 1, won=False, overbid_at=44).result(Position.FOREHAND, rules)
        assert (stated.game_value, stated.overbid) == (value, is_cheap)
