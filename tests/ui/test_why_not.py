"""Asking "why not this one?" by key, by word and as JSON, at a table and in a replay."""

import asyncio
import io
import threading
from dataclasses import replace

import pytest

from harness.deals import bot_deal, record_of
from harness.table import Table, scripted
from skatnet.app import commands, practice
from skatnet.app.lessons import LESSONS
from skatnet.app.news import Hint, Teaching
from skatnet.bots.contrast import Aims, Bearing, Contrast, Difference, Verdict
from skatnet.bots.events import Aim, Event
from skatnet.iss import read_records
from skatnet.language.i18n import Reader
from skatnet.present.replay import ReplayPresenter
from skatnet.present.wording.teaching import tell_hint
from skatnet.rules import Card, Play, Suit
from skatnet.table import events
from skatnet.ui.full.screens.screen import draw_screen
from skatnet.ui.full.state import ScreenState
from skatnet.wire.statements import Settings
from tests.ui.sitters import Sitter, Typist


def on_lead(kind, *, ranked=False):
    table = Table(3, 1, Settings(ranked=ranked)).start()
    for word in ["18", "p", "p", "GH"]:
        table.deciding.peer.move(scripted(word)(None))
        table.settle()
    person = kind(table, table.deciding.number)
    return person, [held.face for held in person.page.hand]


def asked_about(person):
    return [each.card.name for each in person.controls.others]


def test_y_asks_about_the_raised_card_or_else_which():
    anna, hand = on_lead(Sitter)
    assert "Why not this one?" in anna.press("y").text and hand[9].name in anna.text
    anna.press("0 3 y")
    assert asked_about(anna) == [hand[9].code, hand[2].code] and not anna.controls.moves


def test_a_typist_names_the_card_or_picks_its_number():
    anna, hand = on_lead(Typist)
    absent = next(card for card in Card if card not in anna.model.view.hand)
    anna.type(f"why not the {hand[0].name}?", f"warum nicht {hand[1].code}", "why not", "3")
    assert asked_about(anna) == [face.code for face in hand[:3]] and not anna.controls.moves
    assert "only about a card that may be played" in anna.type(f"why {absent}").lines[-1]


def test_a_ranked_table_answers_no_such_question():
    anna, hand = on_lead(Typist, ranked=True)
    assert "no hints in a ranked match" in anna.type(f"why not {hand[0].code}").lines[-1]
    assert not anna.controls.others


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_smallest_screen_has_room_for_every_reason(language):
    anna, _hand = on_lead(Sitter)
    anna.presenter.prefer(Reader(language))
    reasons = [
        (Verdict.MORE_POINTS, Aims(aim, other)) for aim in Aim for other in (aim, Aim.TRUMPS)
    ]
    for event in Event:
        why = Difference(event, 0.96, 0.1, Card.DK, Suit.DIAMONDS)
        advantage = replace(why, bearing=Bearing.IN_ITS_FAVOUR)
        reasons += [(Verdict.MORE_POINTS, why), (Verdict.EQUAL, advantage)]
        for purpose in (Aim.DRAWS_TRUMPS, Aim.FORCES_THE_DECLARER) if event.is_one_sided else ():
            reasons.append((Verdict.MORE_POINTS, replace(why, purpose=purpose)))
    for verdict, why in reasons:
        found = Contrast(Card.DQ, Card.DK, verdict, 0.5, 0.4, 12, 256, difference=why)
        anna.take(hint := Hint(Play(Card.DQ), anna.model.turn.serial, found, Card.DK))
        with anna.presenter.reader.reading():
            assert tell_hint(hint, None) in " ".join(anna.text.split())


async def test_a_lesson_compares_the_card_with_the_one_that_it_wants():
    queue, news = asyncio.Queue(), asyncio.Queue()
    task = asyncio.create_task(practice.practise(LESSONS[0], "Anna", news.put_nowait, queue))

    async def next_of(kind):
        while not isinstance(item := await asyncio.wait_for(news.get(), 30), kind):
            pass
        return item

    await next_of(Teaching)
    queue.put_nowait(commands.AskHint(card=Card.HA))
    assert (await next_of(events.Refused)).text.endswith("a card that may be played now")
    queue.put_nowait(commands.AskHint(card=Card.HK))
    hint = await next_of(Hint)
    assert hint.move == Play(Card.CA) and {hint.reason.card, hint.reason.instead} == {
        Card.CA,
        Card.HK,
    }
    queue.put_nowait(commands.Quit())
    await task


def test_a_replay_answers_for_the_player_in_turn():
    presenter = ReplayPresenter(read_records(io.BytesIO(record_of(bot_deal(1)).encode())), None)
    answered, state = threading.Event(), ScreenState(presenter)
    presenter.on_change = answered.set
    while not presenter.page().allows("why_not"):
        presenter.choose("forward")
    draw_screen(state, 80, 24, unicode=True).keys["y"]()
    card = presenter.page().question.answers[-2].label
    draw_screen(state, 80, 24, unicode=True).keys["0"]()
    assert answered.wait(60)
    (line,) = presenter.page().panel.lines
    assert card in line and "chance of winning" in line
