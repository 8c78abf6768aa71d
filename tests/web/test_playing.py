"""The page in Chromium, used as a player would: by mouse, finger and keyboard."""

import re
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import openpyxl
import pytest

from harness.browser import DESKTOP, PHONE
from harness.processes import Processes
from harness.terminal import NO_PTY, Terminals, play_by_keys
from skatnet.ui.web.server import MAX_TABS

pytestmark = pytest.mark.slow
posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs signals")
MARKUP = "<img src=x>"


@pytest.fixture
def processes(tmp_path, forks_beside):
    with Processes(tmp_path, forks_beside) as started:
        yield started


def shows(tab, text):
    tab.view.get_by_text(text).locator("visible=true").first.wait_for()


def drawn_cards(view, selector):
    return view.locator(selector).evaluate_all("(all) => all.map((each) => each.dataset.card)")


def moves_of(name, witness):
    return [each["move"] for each in witness.all("move") if each["player"] == name]


def suit_in_a_grand(code):
    return "J" if code[1] == "J" else code[0]


class BeforeTheFirstCard:
    """Bruno is to lead in a Grand. Anna, in a tab, comes next."""

    def __init__(self, processes, open_tab, device=DESKTOP):
        self.bruno = bruno = processes.host(name="Bruno")
        self.anna = processes.join(bruno, "--no-browser", name="Anna", ui="web")
        self.tab = tab = open_tab(self.anna, device).at("lobby")
        self.clara = processes.join(bruno, name="Clara")
        self.clara.expect("lobby")
        bruno.send(command="start")
        tab.until(lambda page: page["turn"])
        tab.choose("move:p")
        self.clara.move("p")
        bruno.move("18")
        bruno.move("GH")
        tab.until(lambda page: page["trick"])
        self.hand = [held["face"]["code"] for held in tab.page["hand"]]

    def lead(self):
        """The suit of which she has most. Returns her cards that follow it, and her others."""
        suits = list(map(suit_in_a_grand, self.hand))
        cards = [each for each in self.bruno.await_turn()["legal"] if re.fullmatch("[CSHD].", each)]
        self.bruno.move(led := max(cards, key=lambda card: suits.count(suit_in_a_grand(card))))
        self.tab.until(lambda page: page["turn"])
        following = [card for card in self.hand if suit_in_a_grand(card) == suit_in_a_grand(led)]
        return following, [card for card in self.hand if card not in following]

    def assert_she_has_played_only(self, card):
        self.clara.await_turn()
        assert moves_of("Anna", self.clara) == ["p", card]


@pytest.mark.skipif(bool(NO_PTY), reason=NO_PTY)
def test_a_browser_a_terminal_and_a_program_play_a_match(tmp_path, open_tab):
    """Anna declares the first deal and Bruno the second. The third is passed."""
    with ThreadPoolExecutor() as beside, Terminals(tmp_path) as processes:
        anna = processes.host("--no-browser", ui="web")
        tab = open_tab(anna).at("lobby")
        address = re.search(r"127\.0\.0\.1:\d+", tab.view.locator("main").text_content())[0]
        bruno = processes.open("join", address, "--name", "Bruno")
        shows(tab, "Bruno")
        clara = processes.run("join", address, name="Clara")
        shows(tab, "Clara")
        tab.choose("start")
        others = [
            beside.submit(play_by_keys, bruno, "Final table", bids=lambda: "Deal 2/" in bruno.text),
            beside.submit(processes.play, [clara]),
        ]
        while tab.at_a_decision() != "final":
            tab.decide(bids=not clara.all("result"))
        for each in others:
            each.result()

        end = clara.expect("match_end")
        scores = {name: str(points) for name, points in end["scores"].items()}
        podium = tab.view.locator(".podium table").inner_text().replace("−", "-")
        for drawn in (podium, bruno.text):
            assert dict(re.findall(r"\d\. (\w+)\s+(-?\d+)", drawn)) == scores
        assert end["reason"] == "complete" and "0" not in (scores["Anna"], scores["Bruno"])
        clicked = [each["offer"][5:] for each in tab.sent if each["offer"].startswith("move:")]
        assert len(clicked) >= 2 * 9 + 3
        made = iter(moves_of("Anna", clara))  # with her burial, and each last card
        assert all(move in made for move in clicked)
        tab.choose("exit")
        if tab.page["question"]:
            tab.choose("yes")
        shows(tab, "skatnet has stopped.")
        assert anna.status() == 0
        verdict = processes.run("verify", "last", "--json", home="Anna", ui=None)
        assert verdict.status() == 0 and end["head"] in verdict.lines[0]


@contextmanager
def within_a_moment(view):
    """However busy this machine is."""
    view.evaluate("{ const now = performance.now(); performance.now = () => now; }; 0")
    yield
    view.evaluate("delete performance.now")


def swipe_across(tab, selector):
    box, screen = tab.view.locator(selector).bounding_box(), tab.context.new_cdp_session(tab.view)
    y = box["y"] + box["height"] / 2
    for kind, shares in (("Start", [0.2]), ("Move", [0.5]), ("Move", [0.8]), ("End", [])):
        points = [{"x": box["x"] + share * box["width"], "y": y} for share in shares]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def test_a_slip_of_the_finger_plays_no_card_and_a_refused_one_says_why(processes, open_tab):
    table = BeforeTheFirstCard(processes, open_tab, PHONE)
    tab, raised = table.tab, '.held[aria-pressed="true"]'
    tab.touch_card(table.hand[0])  # too early, and it must not be played when her turn comes
    following, others = table.lead()
    count, wanted = len(tab.sent), following[-1]

    def touch(card):
        tab.at_rest()
        tab.touch_card(card)

    swipe_across(tab, ".hand")
    tab.view.keyboard.press("Escape")
    with within_a_moment(tab.view):
        for card in (*following, wanted, wanted):  # the neighbours first, and then she trembles
            touch(card)
    assert drawn_cards(tab.view, raised) == [wanted]
    assert tab.sent[count:] == []

    tab.answered(lambda: touch(others[0]))
    (why_not,) = (e["why_not"] for e in tab.page["offers"] if e["id"] == f"move:{others[0]}")
    assert "follow" in why_not or "trump" in why_not
    shows(tab, why_not)
    assert drawn_cards(tab.view, ".held") == table.hand

    tab.view.keyboard.press("Escape")
    touch(wanted)
    tab.view.wait_for_timeout(200)  # a second touch that is meant comes no sooner
    tab.answered(lambda: touch(wanted))
    table.assert_she_has_played_only(wanted)


def test_the_keyboard_alone_leads_from_the_lobby_to_a_card_and_away(processes, open_tab):
    anna = processes.host("--no-browser", ui="web")
    tab = open_tab(anna).at("lobby")
    keys = tab.view.keyboard
    address = re.search(r"127\.0\.0\.1:\d+", tab.view.locator("main").text_content())[0]
    guests = []
    for name in ("Bruno", "Clara"):
        guests.append(processes.run("join", address, name=name))
        shows(tab, name)

    def reach(selector, key="Tab"):
        tab.view.locator(selector).first.wait_for()
        for _press in range(100):
            if tab.view.evaluate(
                "(selector) => document.activeElement.matches(selector)", selector
            ):
                return
            keys.press(key)
        raise AssertionError(f"{key} does not lead to {selector}")

    def choose(selector, key="Tab"):
        reach(selector, key)
        tab.answered(lambda: keys.press("Enter"))

    choose('[data-offer="start"]', "Shift+Tab")
    for guest in guests:
        guest.move("p")
    choose('[data-offer="move:18"]')
    choose('[data-offer="move:s"]', "ArrowRight")
    hand = tab.until(lambda page: page["turn"] and len(page["hand"]) == 12 and page["hand"])
    *_kept, led, first, second = (held["face"]["code"] for held in hand)
    for card in (first, second):
        choose(f'.held[data-card="{card}"]', "ArrowLeft")
    choose('[data-offer="bury"]')
    reach('[data-game="move:G"]', "ArrowRight")
    keys.press("Space")
    choose("[data-declares]")
    tab.until(lambda page: page["trick"] and page["turn"])
    assert not {first, second} & {*drawn_cards(tab.view, ".held")}
    choose(f'.held[data-card="{led}"]', "ArrowRight")
    guests[0].await_turn()
    assert moves_of("Anna", guests[0]) == ["18", "s", "??.??", "G", led]

    reach("aside input")
    keys.type("Gut Blatt")
    keys.press("Enter")
    guests[0].expect("chat", text="Gut Blatt")
    reach('[data-opens="more"]')
    keys.press("Enter")
    choose('dialog [data-offer="exit"]')
    tab.answered(lambda: keys.press("Escape"))
    assert tab.page["question"] is None and not tab.view.locator("dialog").count()


@posix
def test_a_reload_the_back_button_and_a_second_tab_lose_nothing(processes, open_tab):
    table = BeforeTheFirstCard(processes, open_tab)
    tab, view = table.tab, table.tab.view
    following, _others = table.lead()
    lying = drawn_cards(view, ".middle .played")

    def assert_is_as_before(view):
        view.locator(".held.playable").first.wait_for()
        assert drawn_cards(view, ".held") == table.hand
        assert drawn_cards(view, ".middle .played") == lying
        assert view.title().startswith("Your turn")

    tab.touch_card(following[0])
    tab.choose("sheet").view.reload()
    view.locator("dialog[open]").wait_for()
    view.locator("dialog h2").click()
    tab.answered(view.go_back)
    assert view.url == tab.address and not view.locator("dialog").count()
    assert_is_as_before(view)
    view.goto("about:blank")
    view.go_back()
    assert_is_as_before(view)

    # Each tab plays another card before skatnet has seen either.
    tab.open()
    assert_is_as_before(other := tab.view)
    tried = {view: following[0], other: following[-1]}
    table.anna.popen.send_signal(signal.SIGSTOP)
    for tab.view, card in tried.items():
        tab.touch_card(card)
        tab.press("[data-plays]")
    table.anna.popen.send_signal(signal.SIGCONT)
    table.clara.await_turn()
    table.assert_she_has_played_only(played := moves_of("Anna", table.clara)[-1])
    assert played in tried.values()
    for tab.view in tried:
        tab.until(lambda _page: drawn_cards(tab.view, ".middle .played") == [*lying, played])
        assert drawn_cards(tab.view, ".held") == [card for card in table.hand if card != played]


@posix
def test_the_page_says_when_skatnet_has_stopped(processes, open_tab, bare_tab):
    ended, killed = (processes.run("web", "--no-browser", ui=None, home=each) for each in "ab")
    tab = open_tab(ended).at("entry")
    ended.popen.send_signal(signal.SIGINT)
    shows(tab, "skatnet has stopped.")
    assert not tab.view.locator("button, input").count()

    tab = open_tab(killed).at("entry")
    for _tab in range(MAX_TABS):
        bare_tab(killed)
    shows(tab, "too many of its tabs")
    tab.view.evaluate("dispatchEvent(new Event('focus'))")
    shows(tab, "What is your name")
    killed.kill()
    shows(tab, "skatnet does not answer.")
    assert not tab.view.locator("button, input").count()


def assert_stays_text(tab, text):
    shows(tab, text)
    assert not tab.view.locator("img").count()


def test_markup_in_names_and_chat_stays_text(processes, open_tab):
    host = processes.host("--bots", 1, name=f"{MARKUP}Bruno", home="Bruno")
    guest = processes.join(host, "--no-browser", name=f'">{MARKUP}Anna', home="Anna", ui="web")
    tab = open_tab(guest).at("lobby")
    for name in (host.name, guest.name):
        assert_stays_text(tab, name)
    host.send(chat=(said := f"</p>{MARKUP}<script>alert(1)</script> &amp; {{0}}"))
    assert_stays_text(tab, said)
    tab.type(answer := f"{MARKUP} back")
    host.expect("chat", text=answer)
    host.send(command="start")
    assert_stays_text(tab.at("table"), host.name)
    tab.choose("sheet")
    assert host.name in tab.view.locator("dialog").text_content()
    assert host.name in tab.view.locator("[role=log]").text_content()
    assert not tab.view.locator("img").count()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it would save to the real Documents")
def test_a_list_is_uploaded_stays_text_and_is_downloaded(
    processes, open_tab, tmp_path, monkeypatch
):
    for variable in ("HOME", "XDG_DOCUMENTS_DIR"):
        monkeypatch.setenv(variable, str(tmp_path))
    name = f"{MARKUP}Jörg"
    (old_list := tmp_path / "list.csv").write_text(f"Date,{name},Bruno,Clara\n2026-11-06,48,,\n")
    tab = open_tab(processes.run("web", "--no-browser", ui=None)).at("entry").type("Anna")
    tab.choose("circle").choose("own").choose("old list")
    with tab.view.expect_file_chooser() as picker:
        tab.press("input[type=file]")
    picker.value.set_files(old_list)
    assert_stays_text(tab, name)
    tab.choose("back").choose("yes").choose("list").choose("list")
    assert_stays_text(tab, name)
    tab.choose("back").choose("workbook")
    with tab.view.expect_download() as download:
        tab.press("a[download]")
    (saved,) = tmp_path.glob("*.xlsx")
    assert download.value.suggested_filename == saved.name
    assert download.value.path().read_bytes() == saved.read_bytes()
    rows = (row for sheet in openpyxl.load_workbook(saved) for row in sheet.values)
    assert any(name in row and 48 in row for row in rows)


def test_after_a_hint_any_card_can_be_asked_about(processes, open_tab):
    tab = open_tab(processes.run("learn", 1, "--no-browser", ui="web"), PHONE).at("table")
    tab.until(lambda page: page["turn"])
    tab.choose("why_not")
    tab.view.get_by_role("dialog").get_by_role("button", name="king of hearts").click()
    shows(tab, re.compile("ace of clubs is .* the king of hearts.*chance of winning"))
