"""A browser's seat among other processes: what it is sent, and what it can do to them."""

import json
import re

import pytest

from harness.bare_tab import texts
from skatnet.language.i18n import Reader
from skatnet.language.terms import card_name
from skatnet.present.page import Page, Stage
from skatnet.present.presenter import Offers, Presenter
from skatnet.rules import Card
from skatnet.ui.web.window import Window

CARD = re.compile(r"\b[CSHD][789TJQKA]\b")


def hosted_in_a_tab(processes, bare_tab, names=("Anna", "Bruno", "Clara")):
    """The host's process and tab, and two JSON guests, once the match has begun."""
    host = processes.host("--no-browser", name=names[0], ui="web")
    tab = bare_tab(host)
    address = tab.until(lambda page: re.search(r"127\.0\.0\.1:\d+", texts(page, "lines")))[0]
    guests = []
    for name in names[1:]:
        guests.append(processes.run("join", address, name=name))
        guests[-1].expect("lobby")
    tab.until(lambda page: names[-1] in [seat["name"] for seat in page["seats"]])
    tab.choose("start").at("table")
    return host, tab, guests


def cards_in(frame):
    """By code or by name, wherever they stand. Two places show a card only for its suit."""
    frame = json.loads(json.dumps(frame | {"samples": None}))
    if worth := frame["page"]["board"]["worth"]:
        worth["suits"] = None
    text = json.dumps(frame, ensure_ascii=False)
    return {*CARD.findall(text), *(card.name for card in Card if card_name(card) in text)}


@pytest.mark.parametrize("declarer", ["Bruno", pytest.param("Anna", marks=pytest.mark.slow)])
def test_no_frame_has_a_card_that_the_seat_may_not_know(processes, bare_tab, declarer):
    """Anna is forehand. Each move is made only once her tab has been sent the one before."""
    anna, tab, guests = hosted_in_a_tab(processes, bare_tab)
    bruno, clara = guests
    bidding = {
        "Bruno": ["Bruno 18", "Anna p", "Clara p"],
        "Anna": ["Bruno p", "Clara p", "Anna 18"],
    }
    seats, checkpoints, played = {"Bruno": bruno, "Clara": clara}, [], []

    def move(name, wanted=None):
        tab.until(lambda page: any(s["is_due"] and s["name"] == name for s in page["seats"]))
        if name == "Anna":
            tab.until(lambda page: page["turn"])
        checkpoints.append((len(tab.frames), len(played)))
        if name != "Anna":
            seats[name].move(wanted := wanted or seats[name].await_turn()["legal"][0])
        elif wanted:
            tab.choose(f"move:{wanted}")
        else:
            free = next(held for held in tab.page["hand"] if held and not held["is_barred"])
            tab.choose(free["offer"])
            wanted = free["face"]["code"]
        if CARD.fullmatch(wanted):
            played.append(wanted)
            tab.until(lambda _page: wanted in lying())

    def lying():
        tricks = tab.page["trick"], tab.page["board"]["last_trick"]
        return [each["face"]["code"] for trick in tricks if trick for each in trick["cards"]]

    for each in bidding[declarer]:
        move(*each.split())
    before_the_skat = len(tab.frames)
    move(declarer, "s")
    if declarer == "Anna":
        hand = tab.until(lambda page: page["turn"] and len(page["hand"]) == 12 and page["hand"])
        tab.choose(hand[0]["offer"]).choose(hand[1]["offer"]).choose("bury")
    else:
        move(declarer)
    move(declarer, "G")
    tab.until(lambda page: page["trick"])
    for panel in ("help", "sheet", "cards", "proofs"):
        tab.choose(panel)
    while len(played) < 27:  # her last card would play itself
        move(next(seat["name"] for seat in tab.page["seats"] if seat["is_due"]))
    checkpoints.append((len(tab.frames), len(played)))
    processes.play(guests, until=lambda: bruno.all("result"))
    tab.at("result")
    bruno.send(command="leave")
    tab.choose("go_on").at("final").choose("exit", "quit")
    assert anna.status() == 0

    export = processes.run("export", "last", home="Anna", ui=None)
    dealt = re.search(r"P0\[Anna\].*MV\[w (\S+)(.*?)\]", record := export.expect_line("MV["))
    cards = dealt[1].split(".")
    assert re.findall(r" \d ([CSHD][789TJQKA])(?= )", record)[:27] == played
    shown = set()
    for number, frame in enumerate(tab.frames[: checkpoints[-1][0]]):
        count = next(count for frames, count in checkpoints if number < frames)
        skat = cards[30:] if declarer == "Anna" and number >= before_the_skat else []
        assert cards_in(frame) <= {*cards[:10], *skat, *played[:count]}, number
        shown |= cards_in(frame)
    assert shown == {*cards[:10], *skat, *played}


def test_two_tabs_at_a_table_make_one_move(processes, bare_tab):
    """Both hold 18. The second hold comes late, when it would be one of 20."""
    anna, tab, (bruno, clara) = hosted_in_a_tab(processes, bare_tab)
    bruno.move("18")
    tab.until(lambda page: page["turn"])
    other = bare_tab(anna)
    late = other.message("move:y")
    tab.choose("move:y")
    bruno.move("20")
    other.until(lambda page: any(each["label"] == "hold 20" for each in page["offers"]))
    other.socket.send(late)
    other.choose("move:p")
    clara.await_turn()
    assert [each["move"] for each in clara.all("move")] == ["18", "y", "20", "p"]


def test_a_choice_is_not_lost_in_a_burst_of_news(bare_tab):
    class Busy(Presenter):
        def _offers(self):
            return Offers().add("end", "", lambda: setattr(self, "stage", Stage.CLOSED))

        def _page(self, _offers):
            return Page(self.stage)

    presenter = Busy(Reader(), lambda _values: None)
    presenter.stage = Stage.TABLE
    with Window({}, lambda _values: None) as window:
        pauses = window.showing(presenter)
        next(pauses), next(pauses)
        tab = bare_tab(window.address)
        for _news in range(1000):
            window.wake()
        tab.socket.send(tab.message("end"))
        tab.close()  # which waits until the server has read all before it
        assert len(list(zip(range(5), pauses, strict=False))) < 5


@pytest.mark.slow
def test_a_seat_with_no_tab_leaves_people_but_waits_with_bots(processes, bare_tab):
    """Three tables, whose tabs are closed in this order. The last one's grace ends last."""
    with_bots = processes.run("play", "--no-browser", name="Doris", ui="web")
    reopened, tab, _guests = hosted_in_a_tab(processes, bare_tab, ("Emil", "Frieda", "Gustav"))
    anna, bruno = processes.table(2, start=False)
    clara = processes.join(anna, "--no-browser", name="Clara", ui="web")
    last = bare_tab(clara).at("lobby")
    anna.send(command="start")
    for each in (bare_tab(with_bots), tab, last):
        each.at("table").close()
        if each is tab:
            tab = bare_tab(reopened)

    assert clara.status() == 0
    assert "No tab was open any more" in clara.errors[-1]
    for other in (anna, bruno):
        processes.wait(lambda o=other: any("Clara" in e["players"] for e in o.all("away")), "away")
    for each in (tab, bare_tab(with_bots)):
        assert each.choose("sheet").page["stage"] == "table"
    clara = processes.join(anna, "--no-browser", name="Clara", ui="web")
    hand = bare_tab(clara).at("table").page["hand"]
    assert hand == last.page["hand"]
