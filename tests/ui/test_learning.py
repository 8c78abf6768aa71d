"""The course and playing a deal again, through the real practice table and both interfaces."""

import asyncio
import re

import pytest

from harness.deals import cards
from harness.matches import played
from harness.processes import Processes
from harness.terminal import ENTER, NO_PTY, Terminals, play_by_keys
from skatnet.app import commands, practice
from skatnet.app.lessons import LESSONS
from skatnet.app.news import Hint, Teaching
from skatnet.language.i18n import Reader, set_reader
from skatnet.language.terms import in_order
from skatnet.present.table import TablePresenter
from skatnet.present.wording.rules_help import bid_warning
from skatnet.present.wording.sentences import card_list
from skatnet.present.wording.teaching import tell_teaching
from skatnet.rules import Deal, Game, Position, SeatView, parse_move
from skatnet.table import events
from skatnet.ui.full.screens.screen import draw_screen
from skatnet.ui.full.state import ScreenState

in_a_terminal = pytest.mark.skipif(bool(NO_PTY), reason=NO_PTY)


async def test_who_follows_the_course_wins_every_lesson_and_can_read_every_word(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(practice, "pause_for", lambda *_facts: 0)
    queue, news = asyncio.Queue(), asyncio.Queue()
    task = asyncio.create_task(practice.course(tmp_path, None, "Anna", news.put_nowait, queue))
    now, won = [0.0], []
    presenter = TablePresenter(lambda _command: None, dict, now=lambda: now[0])
    state, model = ScreenState(presenter), presenter.model
    while len(won) < len(LESSONS):
        presenter.take(item := await asyncio.wait_for(news.get(), 30))
        now[0] += 10
        assert not isinstance(item, events.Refused), item
        if isinstance(item, Teaching):
            for language, german_suits in (("en", False), ("de", False), ("de", True)):
                set_reader(reader := Reader(language, german_suits))
                presenter.prefer(reader)
                for size in (80, 24), (120, 40):
                    shown = draw_screen(state, *size, unicode=True).text().split()
                    assert {*tell_teaching(item)[0].split()} <= {*shown}
            if model.turn:
                queue.put_nowait(commands.AskHint())
            else:
                result = model.scored[-1].match.rows[0].result
                won.append(result.won == (result.declarer == model.started.seat))
                queue.put_nowait(commands.BeReady())
        elif isinstance(item, Hint):
            queue.put_nowait(commands.MakeMove(item.move, item.serial))
    assert won == [True] * len(LESSONS)
    assert (await task).remarks[0].code.word == "course_done"
    assert [path.name for path in tmp_path.iterdir()] == ["preferences.json"]


def test_plain_lines_correct_a_slip_and_the_course_remembers(tmp_path):
    with Processes(tmp_path) as processes:
        anna, read = processes.run("learn", 7, ui="plain"), 0
        anna.expect_line("This is a practice deal")
        for said, typed in (
            ("Pick up the skat.", "skat"),
            ("Bury both aces", "SA HA"),
            ("do not hold", "C7 C9"),
            ("Declare your game", "null"),
            ("the lesson asks for another move", "HA DA"),
            ("Declare your game", "null"),
            ("stays below the king", "jack of clubs"),
            ("Hint: ", "claim"),
            ("Type next", "next"),
        ):
            read = anna.lines.index(anna.expect_line(said, read), read) + 1
            anna.type(typed)
        assert anna.status() == 0 and "last lesson" in anna.lines[-1]
        assert practice.lessons_done(tmp_path / "default") == [7]
        assert processes.run("learn", 8, ui="plain").status() == 2


@pytest.mark.slow
@in_a_terminal
def test_the_menu_leads_to_any_lesson_and_back(tmp_path):
    with Terminals(tmp_path) as terminals:
        first = terminals.menu("Anna", LANG="en_US.UTF-8")
        first.expect("What is your name")
        first.press("Anna" + ENTER).expect("Learn Skat")
        first.press("7").expect("Tricks and points +go on here")
        first.press("7").expect("Lesson 7/7: Null")
        first.expect(r"Null +23 +35 +\d+%")
        first.press("a").expect("Bury both aces")
        first.press("12" + ENTER).expect("Declare your game")
        first.press("6" + ENTER).expect("(?s)Bury two cards.*the lesson asks for another move")
        first.press("h").expect("Hint: bury .* For Null")
        first.press("q").expect("End this practice")
        first.press("y").expect("remembers how far")


@pytest.mark.slow
@in_a_terminal
def test_a_deal_is_played_again_from_a_result_and_the_match_waits(tmp_path):
    with Terminals(tmp_path) as terminals:
        anna, _address = terminals.match("--unranked")
        play_by_keys(anna, "r play it again", bids=lambda: False)
        anna.press("r").expect("From which seat")
        anna.press("2").expect("Practice.*\n")
        anna.expect("Bid to Robo")
        anna.expect("The real match waits for you")
        anna.press("q").expect("End this practice")
        anna.press("y").expect("go on: it is your turn")


def test_a_stored_deal_is_played_again_with_that_seats_cards(tmp_path):
    match = played("concessions")
    with Processes(tmp_path) as processes:
        path = match.save(tmp_path / "match.skat")
        anna = processes.run("replay", path, "--deal", 2, "--play", "middlehand", ui="plain")
        anna.expect_line("or pass?")
        assert card_list(match.records[1].cards[10:20]) in anna.expect_line("Your cards")
        anna.type("worth")
        assert re.search(r"Grand with(out)? \d: \d+, as Hand \d+", anna.expect_line("Grand with"))
        anna.type("quit")
        assert anna.status() == 0
    assert not (tmp_path / "default" / "matches").exists()


def test_holding_72_on_one_jack_draws_a_word():
    def warning(bid):
        deal = Deal().after(Position.MIDDLEHAND, parse_move(str(bid)))
        return bid_warning(
            SeatView(deal, Position.FOREHAND, cards("CJ HA HT HK H9 S7 S8 D7 D8 C7"))
        )

    assert warning(20) == []
    assert warning(72) == ["Your longest suit, hearts, is worth 20. For 72 you need Grand Hand."]


@pytest.mark.parametrize(
    ("order", "hand"),
    [("", "CJ CA S7 HK D9"), ("rising", "D9 HK S7 CA CJ"), ("alternating", "CJ HK CA D9 S7")],
)
def test_the_orders_of_a_hand(order, hand):
    set_reader(Reader(order=order))
    assert " ".join(map(str, in_order(Game.GRAND, cards(hand)))) == hand
