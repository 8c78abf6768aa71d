"""Every screen keeps its shape, whatever people call themselves or say."""

import re
from collections import deque
from dataclasses import fields, is_dataclass, replace
from functools import cache

import pytest
from wcwidth import wcswidth

from harness import table as tables
from skatnet.app.news import Invitation, TableOpen
from skatnet.app.settings import SETTINGS, describe_settings
from skatnet.base.safe_text import clean_name, is_safe
from skatnet.language.i18n import Reader, _, set_language, set_reader
from skatnet.ledger.editions import Edition
from skatnet.net.routes.interfaces import Reach
from skatnet.protocol import with_house_rules
from skatnet.rules.rule_set import HOUSE_RULES, WITH_FIGURE, RuleSet
from skatnet.table import events
from skatnet.ui.full.screens.screen import draw_screen
from skatnet.ui.full.toolkit.canvas import Canvas
from skatnet.wire.statements import Clock, Feature, Settings
from tests.table.test_take_backs import saying
from tests.ui.sitters import Sitter

ODD_TEXTS = ("<b>&amp;{x}%s\x1b[2J\x9b", "李" * 10_000, "👩‍👩‍👧🇩🇪❤️👍🏽e\u0301\u0489", "W" * 10_000)
NAMES = tables.NAMES[:4]
ODD_NAMES = tuple(map(clean_name, ODD_TEXTS))
MOVES = "18 y 20 p p s * * " + "* " * 30 + "p p p  18 p p GHO " + "* " * 30
BORDERS = "╭╮╰╯╔╗╚╝│║┆"
EVERY_RULE = with_house_rules(
    Settings(frozenset({Feature.NO_HINTS}), ranked=False),
    HOUSE_RULES - WITH_FIGURE | RuleSet.of(rule.at(9999) for rule in WITH_FIGURE),
)


@cache
def played():
    table = tables.Table(4, 1, Settings(clock=Clock(300_000, 3000)))
    return table.start().play(tables.scripted(MOVES))


def renamed(value, names):
    """Afterwards, since at a real table other names would lead to other cards."""
    if isinstance(value, str):
        return names.get(value, value)
    if type(value) is tuple:
        return tuple(renamed(item, names) for item in value)
    if (
        is_dataclass(value)
        and not isinstance(value, Edition)
        and not type(value).__module__.startswith("skatnet.rules")
    ):
        changes = {each.name: renamed(getattr(value, each.name), names) for each in fields(value)}
        return replace(value, **changes)
    return value


@cache
def news(names, seat):
    return renamed(tuple(played().seats[seat].events), dict(zip(NAMES, names, strict=True)))


def moments(names, seat):
    """The screen's state at the first moment of each kind."""
    sitter, seen = Sitter(played(), seat), set()
    for event in news(names, seat):
        sitter.take(event)
        sitter.now += 2
        view, has_result = sitter.model.view, sitter.presenter.page().allows("go_on")
        deal = view and view.deal
        kind = (type(event), deal and (deal.phase, view.position is None, bool(deal.open_hand)))
        wanted = isinstance(event, events.Situation | events.Turn) and not has_result
        wanted |= isinstance(event, events.LobbyChanged | events.DealOpened | events.MatchEnded)
        if wanted and kind not in seen:
            seen.add(kind)
            yield sitter.state
        if isinstance(event, events.DealOpened):
            sitter.presenter.choose("go_on")


def check_cells(canvas):
    assert len(canvas.rows) == canvas.height
    for row in canvas.rows:
        line = "".join(cell for cell, _style in row)
        assert len(row) == canvas.width and is_safe(line), line
        assert (len(line) if line.isascii() else wcswidth(line)) == canvas.width, line
        assert canvas.unicode or line.isascii(), line


def borders(canvas):
    cells = ((x, y, cell) for y, row in enumerate(canvas.rows) for x, (cell, _) in enumerate(row))
    return [each for each in cells if each[2] and each[2] in BORDERS]


@pytest.mark.parametrize("size", [(80, 24), pytest.param((120, 40), marks=pytest.mark.slow)])
@pytest.mark.parametrize("language", [pytest.param("en", marks=pytest.mark.slow), "de"])
@pytest.mark.parametrize("german", [False, True])
def test_odd_names_and_chat_move_nothing(size, language, german):
    set_reader(Reader(language, german))
    seen = set()
    for seat in (0, 1, 2):
        for usual, odd in zip(moments(NAMES, seat), moments(ODD_NAMES, seat), strict=True):
            said = deque(map(events.Said, ODD_NAMES, ODD_TEXTS))
            said.rotate(len(seen))
            for line in said:
                odd.presenter.take(line)
            plain, canvas = (draw_screen(state, *size, unicode=True) for state in (usual, odd))
            check_cells(canvas)
            check_cells(draw_screen(odd, *size, unicode=False))
            assert borders(canvas) == borders(plain), canvas.text()
            assert canvas.rows[-1] == plain.rows[-1]
            assert not re.search(r"\{[a-z_]{2,}\}", plain.text())
            if view := odd.presenter.model.view:
                seen |= {"rests"} if view.position is None else set()
                seen |= {"ouvert"} if view.deal.open_hand else set()
    assert seen == {"rests", "ouvert"}


@pytest.mark.parametrize("language", ["en", "de"])
def test_dialogs_fit_and_close(language):
    set_language(language)
    for state in moments(ODD_NAMES, 0):
        state.presenter.take(events.Said(ODD_NAMES[1], ODD_TEXTS[1]))
        for key in draw_screen(state, 80, 24, unicode=True).keys.keys() & set("?vmlqt"):
            draw_screen(state, 80, 24, unicode=True).keys[key]()
            canvas = draw_screen(state, 80, 24, unicode=True)
            check_cells(canvas)
            canvas.keys["esc"]()
            page = state.refresh()
            assert page.panel is page.question is state.chat is None


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("words", [None, "-".join(["flamingo"] * 7)])
def test_a_hosts_fullest_lobby_shows_each_explanation_whole(language, words):
    set_language(language)
    sitter = Sitter(tables.Table(3))
    lines = tuple(Invitation(reach, "192.168.1.20:32120") for reach in Reach)
    sitter.take(TableOpen(32120, lines, has_password=True, words=words, is_announced=True))
    sitter.table.host.configure(3, EVERY_RULE)
    explanations = [each.explanation for each in sitter.page.settings]
    assert {_(each.explanation) for each in SETTINGS.values()} <= {*explanations}
    for explanation in explanations:
        text = sitter.text
        assert explanation in text and "START" in text and "…" not in text, text
        assert "192.168.1.20:32120" in text and text.count("flamingo") == (7 if words else 0)
        sitter.press("down")


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("after_a_match", [False, True])
def test_a_guest_sees_every_house_rule_before_start_without_a_key(language, after_a_match):
    set_language(language)
    table = tables.Table(5)
    if after_a_match:  # with deals left, and so with one more note
        saying(table.start(), "stop", *range(5)).play(tables.passing)
    table.host.configure(5, EVERY_RULE)
    guest = Sitter(table, 1)
    if after_a_match:
        guest.choose("go_on")
    text = " ".join(guest.text.split())
    assert (_("Final table") in text) == after_a_match
    phrases = describe_settings(EVERY_RULE, 5).values()
    assert len(phrases) == 17 and all(phrase in text for phrase in phrases), guest.text


def test_no_window_is_too_odd():
    for state in moments(ODD_NAMES, 1):
        for size in ((0, 0), (1, 1), (3, 50), (79, 24), (81, 25), (109, 60), (110, 36)):
            check_cells(draw_screen(state, *size, unicode=True))


def test_a_windows_console_of_80_columns_shows_the_same_table_in_79(monkeypatch):
    monkeypatch.setattr("skatnet.ui.full.screens.screen.LEAST_WIDTH", 79)
    for state in moments(NAMES, 0):
        narrow, usual = (draw_screen(state, width, 24, unicode=True) for width in (79, 80))
        check_cells(narrow)
        assert narrow.keys.keys() == usual.keys.keys()
        assert narrow.text().split("\n", 1)[1].split() == usual.text().split("\n", 1)[1].split()


def test_writing_over_half_a_wide_character_removes_the_other_half():
    canvas = Canvas(6, 1, unicode=True)
    canvas.put(0, 0, "李李李")
    canvas.put(1, 0, "ab")
    assert canvas.text() == " ab 李"


def test_a_long_message_keeps_its_author():
    for state in moments(NAMES, 0):
        state.presenter.take(events.Said("Bruno", "x" * 300))
        assert re.search(
            r"Bruno says: x+\n x+\n x+…", draw_screen(state, 80, 24, unicode=True).text()
        )
