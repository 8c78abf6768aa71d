"""One scripted evening, played by keys on the full screen and by words in plain mode."""

from harness.table import Table, in_play, scripted
from skatnet.app import commands
from skatnet.app.news import Knocks, WatchQuestion
from skatnet.present.page import Stage
from skatnet.present.table.decision import HOLD_LOCK
from skatnet.protocol import with_house_rules
from skatnet.rules import PUB, Bid, Declare, Hold, Kontra, Pass, Play, parse_move
from skatnet.table import events
from skatnet.ui import plain
from skatnet.ui.full.screens.hand import SLOT_KEYS
from skatnet.wire.statements import PAUSE, RESUME, Settings
from tests.ui.sitters import Sitter, Typist

ONLY_FOR_A_PICTURE = {"go_on", "lobby", "final", "replay", "play_on", "messages", "bury", "mark"}
"""They turn a page, or mark cards that a typist names at once."""


def kinds(offers):
    return {offer.id.partition(":")[0] if offer.id[:5] == "mark:" else offer.id for offer in offers}


class Evening:
    """Two tables with the same cards. Anna is at the screen of one, and types at the other."""

    def __init__(self):
        settings = with_house_rules(Settings(ranked=False, grace_ms=20_000), PUB)
        self.tables = [Table(3, 5, settings, asks_before_dropping=True) for _each in range(2)]
        self.screen, self.lines = Sitter(self.tables[0]), Typist(self.tables[1])
        self.asked, self.offered = [], set()

    def step(self, keys, *words):
        self.screen.press(keys)
        self.lines.type(*words)
        self.compare()

    def happens(self, act):
        for table, anna in zip(self.tables, (self.screen, self.lines), strict=True):
            act(table, anna)
        self.compare()

    def others_say(self, moves):
        for move in moves.split():
            self.happens(
                lambda table, _anna, m=move: table.settle().deciding.peer.move(parse_move(m))
            )

    def wait(self, seconds):
        self.happens(lambda _table, anna: setattr(anna, "now", anna.now + seconds))

    def play_out_the_deal(self):
        deals = len(self.lines.model.scored)
        while len(self.lines.model.scored) == deals:
            if self.lines.page.turn:
                card = next(held for held in self.lines.page.hand if held and not held.is_barred)
                key = SLOT_KEYS[self.screen.page.hand.index(card)]
                self.step(f"esc {key} {key}", card.face.name)
            else:
                self.happens(lambda table, _anna: self._first_legal_card(table.settle().deciding))

    @staticmethod
    def _first_legal_card(seat):
        seat.peer.move(scripted("*")(seat.turn.view))

    def compare(self):
        screen, lines = self.screen, self.lines
        while screen.page.stage in (Stage.TABLE, Stage.RESULT) and not screen.page.offer("hint"):
            screen.now, lines.now = screen.now + 2, lines.now + 2  # a result stays only on a screen
            screen.press("enter")
        page, other = screen.page, lines.page
        shared = [
            [offer for offer in each.offers if offer.id not in ONLY_FOR_A_PICTURE]
            for each in (page, other)
        ]
        assert shared[0] == shared[1]
        assert (page.stage, page.question) == (other.stage, other.question)
        assert screen.controls.moves == lines.controls.moves
        assert screen.controls.others == lines.controls.others
        if page.question is not None:
            assert {*page.question.text.split()} <= {*screen.text.split()}
            assert page.question.text in lines.text.splitlines()[-1]
            self.asked.append(page.question.id)
        elif page.turn and not screen.state.focus.shows_games:
            assert page.prompt.text in screen.text and page.prompt.text in lines.text
        self.offered |= kinds(offer for offer in page.offers if offer.enabled)


def test_a_question_that_a_new_prompt_has_buried_is_printed_again():
    table = Table(3).start()
    anna = Typist(table).type("leave")
    table.seats[1].peer.move(Bid(18))
    assert "Hold or pass?" in anna.text and "Really give up" in anna.lines[-1]
    assert anna.type("no", "yes").controls.moves == [Hold()] and not anna.controls.others


def test_only_a_yes_or_a_no_answers_whether_to_watch():
    dora = Typist(Table(3))
    dora.take(WatchQuestion()).interface.take_line("?")
    assert not dora.controls.others and "Watch it" in dora.lines[-1]
    dora.interface.take_line("nein")
    assert dora.controls.others == [commands.AnswerWatch(False)]


def test_keys_that_were_meant_for_a_card_do_not_say_re():
    table = in_play(settings=with_house_rules(Settings(), PUB))
    table.seats[0].peer.move(Kontra())
    bruno = Sitter(table, 1).press("right enter enter enter")
    assert not bruno.controls.moves and "Say Re, and double" in bruno.text


def test_both_show_the_same_offers_and_ask_the_same_questions():
    evening = Evening()
    step, happens, others_say = evening.step, evening.happens, evening.others_say

    step("2", "remove bruno")
    step("n", "no")
    happens(lambda _table, anna: anna.take(Knocks(("Dirk",))))
    step("k", "remove")
    step("esc", "never mind")
    step("f", "f")
    happens(lambda _table, anna: anna.take(Knocks(())))
    step("right", "set seats 4")
    step("enter", "start")
    happens(lambda table, _anna: table.start())

    # The first deal: a jump bid, a burial that is undone, and a game below the bid.
    others_say("120")
    step("y", "yes")
    assert not evening.lines.controls.moves and "skipped values" in evening.lines.text
    evening.wait(HOLD_LOCK)
    step("y", "yes")
    others_say("p p")
    step("a", "skat")
    first, second, third = (held.face.name for held in evening.lines.page.hand[:3])
    step("1 2 enter", f"{first} {second}")
    step("u", "undo")
    step("2 3 enter", f"{first} {third}")
    step("1 1", "1")
    step("n", "no")
    assert len(evening.lines.controls.moves) == 2
    step("enter", "1")
    step("y", "yes")
    step("c", "concede")
    step("n", "no")
    step("o", "show")
    step("esc", "hm")
    evening.play_out_the_deal()

    # The second: Kontra, a break, a player who does not move, and the ways out.
    others_say("18 p")
    step("p", "pass")
    others_say("GH")
    step("x", "kontra")
    step("y", "ja")
    others_say("p")
    step("z 1", "pause")
    happens(lambda table, _anna: [seat.peer.say(PAUSE) for seat in table.seats])
    step("z", "resume")
    happens(lambda table, _anna: table.seats[0].peer.say(RESUME))
    happens(lambda table, _anna: table.wait(40))
    step("w", "yes")
    happens(lambda table, _anna: table.seats[0].peer.answer_wait(True))
    happens(lambda _table, anna: anna.choose("exit interrupt").take(events.Restored()))
    step("n", "no")
    happens(lambda _table, anna: anna.choose("again").take(events.Restored()))
    step("2", "2")
    evening.play_out_the_deal()

    moves, others = evening.lines.controls.moves, evening.lines.controls.others
    assert moves[0] == Hold() and isinstance(moves[3], Declare) and Kontra() in moves
    assert Pass() in moves and not any(isinstance(move, Bid) for move in moves)
    assert sum(isinstance(move, Play) for move in moves) == 20  # the last cards play themselves
    assert [type(command) for command in others] == [
        *(commands.Admit, commands.Configure, commands.Start, commands.Propose, commands.Propose),
        *(commands.AnswerWait, commands.Practise),
    ]
    questions = {"remove", "whom", "overbid", "aside", "break", "wait", "exit", "seat"}
    assert set(evening.asked) == questions
    assert not evening.screen.refusals and not evening.lines.refusals

    words = {each.split()[0] for each in (*plain.WORDS.values(), *plain.FIRST_WORDS.values())}
    named = {kind for kind in evening.offered if not kind.startswith("move")}
    assert named - ONLY_FOR_A_PICTURE - {"send_away"} <= words
