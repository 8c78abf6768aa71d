"""The start menu with no terminal: its pages, the requests it makes, and what follows them."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue

import openpyxl
import pytest

from harness.matches import played
from harness.processes import PATIENCE
from skatnet.app.commands import Leave
from skatnet.app.news import Closed, Told
from skatnet.app.requests import (
    CourseRequest,
    Departure,
    HostRequest,
    JoinRequest,
    Links,
    PlayRequest,
    ReplayRequest,
    Seating,
)
from skatnet.app.sitting import Resume
from skatnet.app.threads import TableThread
from skatnet.app.visits import Visit
from skatnet.base.errors import Failure, Remark
from skatnet.language.i18n import Reader, reader
from skatnet.net.link.address import Address
from skatnet.net.link.ports import open_port
from skatnet.net.link.trouble import Trouble
from skatnet.net.routes.ways import way_to
from skatnet.present.menu.start import open_menu
from skatnet.present.page import BACK, Stage
from skatnet.store.codes import Stored
from skatnet.store.identities import read_identity
from skatnet.store.journal import Approach, Journal, read_journal
from skatnet.store.preferences import acquaintances, preferences
from skatnet.table.events import Dealt
from skatnet.wire.saved import Leaving

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"


class Player:
    """Does what the terminal's loop does. Each page that it sees must survive as JSON."""

    def __init__(self, folder):
        self.folder = folder
        self.menu = open_menu(folder, Reader(), lambda verdicts, _total: verdicts)

    @property
    def page(self):
        page = self.menu.page()
        assert json.loads(page.as_json())["stage"] == page.stage
        return page

    @property
    def told(self):
        return "\n".join(line.text for line in self.page.matters)

    @property
    def text(self):
        return "\n".join(line.text for line in self.page.lines)

    @property
    def go_ons(self):
        return [offer for offer in self.page.offers if offer.label == "Go on"]

    def note(self, offer):
        return self.page.offer(offer).note

    def pick(self, *offers):
        for offer in offers:
            self.menu.choose(offer)
            self._wait()
        return self

    def type(self, text):
        self.menu.choose(self.page.entry.offer, text)
        self._wait()
        return self

    def sit(self, carry_out=lambda _request: Departure()):
        """Returns the request that the menu has handed over."""
        requests = []
        assert self.page.stage is Stage.CLOSED
        self.menu.work(lambda request: requests.append(request) or carry_out(request))
        (request,) = requests
        return request

    def fail_with(self, remark, target=""):
        return self.sit(lambda _request: Departure((remark,), failed=True, target=target))

    def _wait(self):
        if self.page.stage is Stage.CLOSED and self.text:
            self.menu.work(None)


@pytest.fixture(autouse=True)
def documents(tmp_path, monkeypatch):
    (folder := tmp_path / "documents").mkdir()
    monkeypatch.setattr("skatnet.app.documents.user_documents_path", lambda: folder)
    return folder


@pytest.fixture
def anna(tmp_path):
    return Player(tmp_path / "data").type("Anna")


def of_release_2(tmp_path, name, **approach):
    """A player with an unfinished match, and its journal."""
    folder = shutil.copytree(FIXTURES / "release-2" / name, tmp_path / name)
    preferences(folder).update({"name": name})
    (path,) = folder.glob("journals/*")
    contents = read_journal(path)
    header = (
        replace(contents.header, approach=Approach(**approach)) if approach else contents.header
    )
    return folder, Journal(path, header, contents)


def refusal_of(action):
    with pytest.raises(Failure) as raised:
        action()
    return raised.value.remark


def test_a_newcomer_is_asked_for_a_name_in_either_language(tmp_path):
    player = Player(tmp_path)
    assert player.page.stage is Stage.ENTRY and player.page.offer("language").label == "Deutsch"
    assert "Wie heißt du" in player.pick("language").text
    assert player.type("\u200b").page.stage is Stage.ENTRY
    assert player.type(" Jürgen ").page.heading == ("Jürgen",)
    assert preferences(tmp_path).read() == {"lang": "de", "name": "Jürgen"}
    assert [read_identity(path).name for path in tmp_path.glob("identities/*.json")] == ["Jürgen"]
    assert reader().language == "en"
    assert Player(tmp_path).page.stage is Stage.LIST


def test_damaged_preferences_are_mentioned(tmp_path):
    (tmp_path / "preferences.json").write_text("{")
    assert "preferences.json" in Player(tmp_path).told


def test_the_ways_to_quit(anna, tmp_path):
    assert Player(tmp_path / "new").pick(BACK).menu.has_quit
    assert Player(anna.folder).pick(BACK).menu.has_quit
    assert Player(anna.folder).pick("quit").menu.has_quit
    assert Player(anna.folder).type("q").menu.has_quit
    assert not anna.pick("records", BACK).menu.has_quit
    anna.pick("play").sit(lambda _request: Departure(is_told_to_end=True))
    assert anna.menu.has_quit and anna.page.stage is Stage.CLOSED


def test_the_digits_of_the_first_page(anna):
    rows = ("play", "host", "join", "records", "season", "settings", "course", "circle")
    assert anna.page.digits == ("", *rows, "quit")


def test_the_settings_go_into_the_requests(anna):
    assert anna.pick("play").sit() == PlayRequest("strong", Seating(resume=Resume.NEVER))
    anna.pick("settings", "bots", "password").type("null ouvert")
    assert (anna.note("bots"), anna.note("password")) == ("easy", "null ouvert")
    assert anna.pick(BACK, "host").sit() == HostRequest("easy", links=Links("null ouvert"))
    assert anna.pick("join").sit() == JoinRequest()
    assert "null ouvert" not in str(preferences(anna.folder).read())


def test_switches_are_remembered(anna):
    anna.pick("settings", "suits", "house rules", "kontra")
    labels = [anna.page.offer(each).label for each in ("kontra", "ramsch")]
    assert labels == ["Kontra and Re", "Ramsch: off"]
    stored = preferences(anna.folder).read()
    assert (stored["suits"], stored["alone kontra"]) == ("german", "True")


def test_the_internet_is_turned_on_only_after_a_yes(anna):
    question = anna.pick("settings", "internet").page.question
    assert "May skatnet use it" in question.text and question.answers[0].id == "no"
    assert anna.pick(question.otherwise).page.heading == ("Settings",)
    assert "internet" not in preferences(anna.folder).read()
    assert anna.pick("internet", "yes").note("internet") == "on"
    assert anna.pick("internet").note("internet") == "off" and anna.page.question is None


def test_a_language_that_was_switched_at_the_table_stays(anna):
    def switch(_request):
        assert reader() == Reader(is_in_menu=True)
        preferences(anna.folder).update({"lang": "de"})
        return Departure((Remark(Told.SEAT_KEPT),))

    anna.pick("play").sit(switch)
    assert anna.page.offer("host").label == "Tisch eröffnen" and "„Weiterspielen“" in anna.told
    assert not anna.pick("records").told


def test_the_course_shows_how_far_one_has_got(anna):
    preferences(anna.folder).update({"lessons done": "1 3"})
    notes = [offer.note for offer in anna.pick("course").page.offers[:4]]
    assert notes == ["done", "go on here", "done", ""]
    assert anna.pick(anna.page.digits[7]).sit() == CourseRequest(7)
    assert anna.page.heading == ("Learn Skat",)


def test_a_taken_port_is_passed_over_without_a_word(anna):
    with open_port("127.0.0.1", 0) as squatter:
        taken = refusal_of(lambda: open_port("127.0.0.1", squatter.getsockname()[1]))
    first = anna.pick("host").fail_with(taken)
    assert anna.sit() == replace(first, port=0) and not anna.told


def test_mistyped_words_stay_in_the_line(anna):
    words = "album alibi alpha anorak aroma atlas atomq"
    assert anna.type(words).fail_with(refusal_of(lambda: way_to(words)), words).target == words
    assert anna.page.entry.text == words and anna.told
    assert anna.pick("records", BACK).page.entry.text == ""


def test_a_password_is_asked_for_the_table_that_was_picked(anna):
    anna.pick("join").fail_with(Remark(Trouble.WRONG_PASSWORD), "table:ab")
    assert "password is wrong" in anna.told
    again = anna.type("re").fail_with(Remark(Trouble.WRONG_PASSWORD), "table:ab")
    assert again == JoinRequest("table:ab", links=Links("re"))
    assert anna.type("").page.heading == ("Anna",)


def test_a_match_that_cannot_be_resumed_is_set_aside_only_after_a_yes(anna):
    damage = Remark(Stored.DAMAGED_JOURNAL, path="a.journal")
    anna.pick("host").fail_with(damage)
    assert "is damaged" in anna.told and "Set that match aside" in anna.page.question.text
    assert anna.pick("no").page.stage is Stage.LIST
    anna.pick("host").fail_with(damage)
    assert anna.pick("yes").sit().seating == Seating(resume=Resume.NEVER)


def test_a_match_of_release_2_goes_on_by_its_way(tmp_path):
    folder = shutil.copytree(FIXTURES / "release-2" / "Bruno", tmp_path / "Bruno")
    preferences(folder).update({"name": "Bruno"})
    bruno = Player(folder)
    assert bruno.go_ons[0].note.startswith("with Anna, Clara")
    request = bruno.pick(bruno.page.digits[0]).sit()
    assert (request.target, request.links) == ("127.0.0.1:46513", Links(direct=False))
    assert request.seating.resume is Resume.ALWAYS and request.seating.match


def test_a_host_goes_on_with_the_same_doors_and_is_asked_for_the_password(tmp_path):
    doors = {"bind": "::1", "relay": "relay.example:7", "transits": ("[::1]:8",), "is_open": True}
    links = {"proxy": "127.0.0.1:9050", "sync": False, "has_password": True}
    anna = Player(of_release_2(tmp_path, "Anna", wanted_port=5, **doors, **links)[0])
    assert anna.pick("host").text == "You have an unfinished match."
    request = anna.pick(anna.page.digits[1]).type("re").sit()
    assert request == HostRequest(
        "strong",
        request.seating,
        links=Links("re", True, False, "socks5://127.0.0.1:9050", (Address("::1", 8),)),
        bind="::1",
        port=5,
        relay=Address("relay.example", 7),
        is_open=True,
    )
    assert anna.pick("host", "new").sit().seating == Seating(resume=Resume.NEVER)
    assert anna.page.heading == ("Anna",)


@pytest.mark.parametrize("suffix", [".journal", ".declined"])
def test_a_host_who_has_left_is_not_offered_to_go_on(tmp_path, suffix):
    folder, journal = of_release_2(tmp_path, "Anna")
    journal.append(Leaving())
    journal.close()
    journal.path.rename(journal.path.with_suffix(suffix))
    anna = Player(folder)
    assert not anna.go_ons
    assert anna.pick("host").sit().seating == Seating()
    assert anna.pick("records", "unfinished").told == "No match is unfinished."


def test_a_guest_who_has_left_may_still_go_and_say_so(tmp_path):
    folder, journal = of_release_2(tmp_path, "Bruno")
    journal.append(Leaving())
    journal.close()
    assert len(Player(folder).go_ons) == 1


def sit_until_dealt(player, *, then_leave=False):
    """At a real table. Returns the hand."""
    hands = []

    def carry_out(request):
        news = SimpleQueue()
        thread = TableThread(Visit(player.folder, request).run, news.put)
        thread.start()
        while not isinstance(latest := news.get(timeout=PATIENCE), Dealt | Closed):
            pass
        hands.append(sorted(latest.hand))
        if then_leave:
            thread.send(Leave())
            thread.closed.result(PATIENCE)
        return Departure(thread.close().remarks)

    player.sit(carry_out)
    return hands[0]


def test_each_unfinished_match_against_bots_can_be_chosen(anna):
    first, second = sit_until_dealt(anna.pick("play")), sit_until_dealt(anna.pick("play"))
    assert first != second and "Your seat is kept" in anna.told and len(anna.go_ons) == 1
    anna.pick("settings", "name").type("Annette").pick(BACK, "records", "unfinished")
    _newer, older = anna.go_ons
    assert sit_until_dealt(anna.pick(older.id)) == first
    assert anna.page.heading == ("Records",)


def test_a_match_that_was_left_is_in_the_records_and_the_season(anna, documents):
    assert anna.pick("records", "past").told == "No match is stored yet."
    assert anna.pick("sheets").told == "No match is stored yet."
    sit_until_dealt(anna.pick(BACK, "play"), then_leave=True)
    match, _back = anna.pick("records", "past").page.offers
    assert match.label.endswith("Anna 0 (left)")
    assert anna.pick(match.id).sit() == ReplayRequest(anna.menu.stored.summaries()[0].id)
    assert "Saved as" in anna.pick(BACK, "sheets").told
    assert [path.suffix for path in documents.iterdir()] == [".xlsx"]
    assert "There are some with bots" in anna.pick(BACK, "season", "list").told
    assert anna.pick("with bots").note("with bots") == "on"
    assert "Robo" in anna.pick("list").text


def test_a_friends_match_is_added_rated_and_settled(anna, tmp_path, documents):
    assert "No ranked match" in anna.pick("records", "ratings").text
    assert (
        "no such.skat: there is no such file"
        in anna.pick(BACK, "import").type("'no such.skat'").text
    )
    path = played("concessions").save(tmp_path / "a b.skat")
    assert "verified and added" in anna.pick(BACK, "import").type(f'"{path}"').text
    assert "Bruno" in anna.pick(BACK, "ratings").text

    anna.pick(BACK, BACK, "season", "stake").type("1 Cent").pick("since").type("Dec 2020")
    assert (anna.note("stake"), anna.note("since")) == ("1 Cent", "Dec 2020 (2020-12-01)")
    assert " pays " in anna.pick("list").text and anna.page.stage is Stage.TEXT
    assert anna.pick(BACK, "figures").text.startswith("Anna, ")
    anna.pick(BACK, "workbook", "workbook")
    books = [openpyxl.load_workbook(path) for path in documents.iterdir()]
    assert ["Balance" in list(book.worksheets[0].values)[2] for book in books] == [True, True]


def test_a_bad_choice_for_the_season_is_named(anna):
    assert anna.pick("season", "stake").type("much").told.startswith("The stake is in cents")
    assert "is not a date" in anna.pick("until").type("soon").told
    assert (anna.note("stake"), anna.note("until")) == ("-", "-")
    anna.pick("since").type("2025").pick("until").type("2024")
    assert anna.pick("list").told == "The period ends before it begins"
    assert (
        "Nobody called Zoe"
        in anna.pick("until").type("").pick("players").type("Zoe").pick("list").told
    )


def test_slow_work_is_announced_before_it_is_done(anna):
    anna.pick("records").menu.choose("ratings")
    assert anna.text == "One moment…" and not anna.page.offers
    anna.menu.work(None)
    assert anna.page.heading == ("Ratings",)


def test_a_key_moves_to_a_new_computer(anna, tmp_path, documents):
    assert "Keep it secret" in anna.pick("records", "backup").text
    (backup,) = documents.iterdir()
    stored, moved = read_identity(backup), Player(tmp_path / "new").type("Anna")
    (path,) = moved.folder.glob("identities/*.json")
    assert "Another key already has" in moved.pick("records", "restore").type(str(backup)).told
    moved.pick("no")
    assert read_identity(path).secret != stored.secret
    assert "You now play as Anna" in moved.pick("restore").type(str(backup)).pick("yes").told
    assert read_identity(path).secret == stored.secret
    assert path.with_suffix(".replaced").exists()
    assert stored.identity.key.hex() in acquaintances(moved.folder).read()


@pytest.mark.parametrize("broken", ["table", "page", "first page"])
def test_even_a_fault_of_the_program_leaves_the_menu_open(anna, monkeypatch, broken):
    def fault(*_arguments):
        return 1 / 0

    if broken == "table":
        anna.pick("play").sit(fault)
    elif broken == "page":
        monkeypatch.setattr("skatnet.present.menu.settings.bot_level", fault)
        anna.pick("settings")
    else:
        monkeypatch.setattr("skatnet.present.menu.start.current_matches", fault)
        anna.pick("settings", BACK)
    assert "ZeroDivisionError" in anna.told and anna.page.allows("play")
    assert "Traceback" in (anna.folder / "last-error.txt").read_text()


def test_the_menu_appears_without_the_table_or_the_bots():
    code = "import sys, skatnet.cli.commands.menu; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = {"numpy", "xlsxwriter", "skatnet.bots", "skatnet.app.seat", "skatnet.net.routes"}
    assert "skatnet.present.menu.start" in loaded and not heavy.intersection(loaded)
