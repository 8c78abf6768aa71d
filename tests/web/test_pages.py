"""Every page, in both languages and at the size of a phone and of a laptop.

Each state is reached once, by its buttons, and is then looked at in both sizes.
"""

import re

import pytest

from harness.browser import DESKTOP, PHONE
from harness.deals import record_of, thrown_away_null
from harness.namespaces import why_not
from harness.processes import Processes

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("language", ["en", "de"])]

LAYOUT_FAULTS = """() => {
  const shown = (selector) => [...(document.querySelector("dialog[open]") ?? document)
    .querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const isWide = (each) => each.scrollWidth > each.clientWidth + 1;
  const isOutside = (each) => {
    const { left, right } = each.getBoundingClientRect();
    return left < -1 || right > innerWidth + 1;
  };
  const isCovered = (each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    return !each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  const faults = {
    "scrolls sideways": shown("html, .page, .scrolls, .paper").filter(isWide),
    "is outside": shown("button, select, input, p, h1, h2, .card").filter(isOutside),
    "is covered": shown(":is(.bar, .felt, .foot) button:not(.held)").filter(isCovered),
  };
  return Object.entries(faults).flatMap(([fault, all]) =>
    all.map((each) => [fault, each.outerHTML.slice(0, 120)]));
}"""


@pytest.fixture
def processes(tmp_path, forks_beside):
    with Processes(tmp_path, forks_beside) as started:
        yield started


class Inspector:
    """It collects what is wrong, so that one run names all of it."""

    def __init__(self, tab, language):
        self.tab, self.faults, self._language = tab, [], language
        if language != tab.frames[-1]["language"]:
            if tab.view.locator('[data-opens="more"]').count():
                tab.press('[data-opens="more"]')
            tab.press('[data-opens="options"]')
            tab.answered(lambda: tab.press(f'[data-prefer="{language}"]'))
            self.close_dialog()

    def close_dialog(self):
        self.tab.press('[data-offer="close"]')

    def look(self, state, selector):
        """`selector` finds something that only this state has."""
        view = self.tab.view
        view.locator(selector).first.wait_for()
        assert view.locator("html").get_attribute("lang") == self._language
        for device in (PHONE, DESKTOP):
            view.set_viewport_size(device["viewport"])
            found = [*self.tab.faults_for_axe(), *view.evaluate(LAYOUT_FAULTS)]
            self.faults += [(state, device["viewport"]["width"], *each) for each in found]


def follow(tab, *offers):
    for offer in offers:
        tab.choose(offer).at("list", "entry", "text")


def test_the_menu_a_circle_and_real_cards(processes, open_tab, language):
    menu = processes.run("web", "--no-browser", ui=None)
    tab = open_tab(menu).at("entry")
    inspector = Inspector(tab, language)
    look = inspector.look

    look("first name", ".welcome")
    tab.type("Maximiliane")
    look("start", ".ways")
    tab.press('[data-opens="options"]')
    look("cards, language and sound", ".decks")
    inspector.close_dialog()
    follow(tab, "settings")
    look("settings", '[data-offer="doctor"]')
    follow(tab, "house rules", "pub")
    look("house rules", ".variant")
    follow(tab, "back", "back", "course")
    look("course", '[data-offer="lesson 7"]')
    follow(tab, "back", "records", "past")
    look("records, with a refusal", ".refusal")
    follow(tab, "import")
    look("import", ".drop")

    follow(tab, "back", "back", "circle", "found")
    tab.type("Stammtisch").type("Bruno, Clara").type("1")
    look("circle", '[data-offer="cash"]')
    follow(tab, "sheet", "new")
    tab.type("Maximiliane, Bruno, Clara")
    look("seating", '[aria-pressed="true"]')
    follow(tab, "done", "player 0", "clubs", "matadors 2", "hand")
    look("won or lost", ".extras")
    follow(tab, "won")
    look("who played", ".aids")
    follow(tab, "finish", "yes", "back", "cash")
    look("cash box", '[data-offer="pay 1"]')
    follow(tab, "back", "list", "list")
    look("the list", ".chart")
    follow(tab, "back", "figures")
    look("figures", "table")
    follow(tab, "back", "workbook")
    look("download", "a[download]")

    if not why_not():  # only in a namespace may it call out for tables
        follow(tab, "back", "back", "back")
        tab.choose("join").at("finding")
        look("finding a table", ".looking")
    menu.kill()
    look("stopped", ".stopped")
    assert inspector.faults == []


def test_a_match_from_the_lobby_to_the_replay(processes, open_tab, language):
    """Anna is forehand. She declares a Grand and concedes it, and the other deals are passed in."""
    anna = processes.host("--no-browser", "--kontra", "--clock", "10+5", ui="web")
    tab = open_tab(anna).at("lobby")
    inspector = Inspector(tab, language)
    look = inspector.look
    address = re.search(r"127\.0\.0\.1:\d+", tab.view.locator("main").text_content())[0]
    guests = []
    for name in ("Bruno", "Maximiliane"):
        guests.append(processes.run("join", address, name=name))
        guests[-1].expect("lobby")
    bruno, other = guests
    bruno.send(chat="Good evening")
    look("lobby", ".feed .chat")

    tab.choose("start")
    bruno.move("18")
    look("bidding", '[data-offer="move:y"]')
    tab.choose("move:y")
    bruno.move("p")
    other.move("p")
    tab.until(lambda _page: tab.allows("move:s"))
    tab.press('[data-opens="games"]').press('[data-game="move:GH"]')
    tab.press('[data-announces="Schwarz"]')
    look("declaring", '[data-announces="Schneider"][aria-pressed="true"]')
    tab.view.keyboard.press("Escape")
    tab.choose("move:s").until(lambda page: len(page["hand"]) == 12 and page["turn"])
    tab.decide(bids=True).decide(bids=True)
    look("burying", '[data-offer="bury"]')
    tab.decide(bids=True).decide(bids=True).until(lambda page: page["trick"] and page["turn"])

    bruno.send(move="X")
    look("Kontra", '[data-offer="re"]')
    tab.choose("move:p").until(lambda page: page["turn"] and not tab.allows("re"))
    tab.decide(bids=True)
    for guest in guests:
        guest.move(guest.await_turn()["legal"][0])
    tab.until(lambda page: page["board"]["last_trick"])
    tab.choose("last_trick")
    look("last trick", ".last-trick")
    tab.choose("close")
    bruno.send(command="redeal")
    look("a request", ".question")
    tab.choose("no").press('[data-opens="more"]')
    look("more", ".groups")
    tab.choose("help")
    look("help", "dialog .line")
    tab.choose("close").choose("concede")
    look("conceding", "dialog.asking")
    tab.choose("yes")
    look("result", ".opened")

    for order in ((other, tab, bruno), (tab, bruno, other)):
        tab.choose("go_on")
        for player in order:
            if player is tab:
                tab.until(lambda _page: tab.allows("move:p"))
                tab.choose("move:p")
            else:
                player.move("p")
        tab.at("result")
    tab.choose("go_on")
    look("final table", ".podium")
    tab.choose("replay").choose("end")
    look("replay", ".fortunes")
    assert inspector.faults == []


def test_a_turning_and_playing_on_from_it(processes, open_tab, language):
    (record := processes.folder / "deal.sgf").write_text(record_of(thrown_away_null()))
    tab = open_tab(processes.run("replay", record, "--no-browser", ui="web"))
    inspector = Inspector(tab.at("replay"), language)
    tab.until(lambda _page: tab.allows("turning"))
    tab.press(".graph")
    tab.until(lambda page: len(page["trick"]["cards"]) in (1, 2))
    tab.choose("turning")
    inspector.look("a turning", ".graph .turning")
    tab.choose("from_here").until(lambda page: page["turn"] and page["trick"])
    assert inspector.faults == []


def test_a_lesson(processes, open_tab, language):
    tab = open_tab(processes.run("learn", "--no-browser", name="Anna", ui="web")).at("table")
    inspector = Inspector(tab, language)
    tab.touch_card(tab.view.locator(".held.suggested").get_attribute("data-card"))
    inspector.look("a lesson, with its card chosen", "[data-plays]")
    tab.play_card("CA")
    tab.view.locator('.held.suggested[data-card="CT"]').wait_for()
    tab.play_card("SA")
    inspector.look("a refused card", ".refusal")
    tab.view.set_viewport_size(PHONE["viewport"])
    tab.press(".tool.narrow")
    inspector.look("messages", "dialog .feed")
    assert inspector.faults == []
