"""A whole match typed in words at --ui plain, beside two programs."""

import re

import pytest

from harness.processes import agreed_end, all_have

GERMAN = {
    "clubs": "kreuz",
    "spades": "pik",
    "hearts": "herz",
    "diamonds": "karo",
    "ace": "ass",
    "ten": "zehn",
    "king": "könig",
    "queen": "dame",
    "jack": "bube",
    "nine": "9",
    "eight": "8",
    "seven": "7",
}


def test_a_match_by_typed_words(processes):
    anna = processes.host(ui="plain")
    address = anna.expect_line("skatnet join").split()[-1]
    guests = []
    for name in ("Bruno", "Clara"):
        guests.append(processes.run("join", address, name=name))
        guests[-1].expect("lobby")
    read = 0

    def prompt(text):
        """Let the others play until the text comes, and go on reading from there."""
        nonlocal read

        def places():
            return [n for n, line in enumerate(anna.lines) if n >= read and re.search(text, line)]

        processes.play(guests, until=places)
        read = places()[0] + 1
        return anna.lines[read - 1]

    def answer(question, line):
        prompt(question)
        anna.type(line)

    answer("Type start", "sag Gut Blatt!")
    guests[0].expect("chat", player="Anna", text="Gut Blatt!")
    anna.type("start")
    answer("Take 18, or pass", "vielleicht")
    answer("was not understood", "?")
    answer("Moves: ", "18")
    answer("Pick up the skat", "aufnehmen")
    answer("Bury two cards", "KA K7")
    answer("do you mean", "1 2")
    answer("You bury: .*, ", "zurück")
    answer("Bury two cards", "11 12")
    answer("Declare your game", "k")
    answer("do you mean", "grand")
    answer("Anna declares Grand", "spiel")
    prompt("You have buried: ")
    anna.type("karten")
    for trick in range(9):  # the last one plays itself
        prompt("Your lead|Your turn")
        card = prompt(r"^  1\. ").split(". ")[1]
        rank, suit = card.split(" of ")
        anna.type(f"{GERMAN[suit]} {GERMAN[rank]}" if trick % 2 else card)
        prompt(f"Anna plays the {card}")
    answer("Bid to", "verlassen")
    answer("Really give up", "nein")
    answer("Nothing was done", "weg")
    answer("Bid to", "passe")
    processes.play(guests, until=all_have(guests, "match_end"))

    end = agreed_end(guests)
    assert (end["reason"], end["left"]) == ("complete", [])
    assert end["scores"]["Anna"] != 0
    prompt(rf"^  [13]\. Anna {end['scores']['Anna']}, rating ")
    answer("The transcript is saved", "ende")
    assert anna.status() == 0
    assert sum(line.startswith("Not done") for line in anna.lines) == 3


def test_cards_are_shown_in_the_auction_and_only_a_legal_concession_is_asked_about(processes):
    anna = processes.run("play", ui="plain")
    anna.expect_line("or pass?")
    assert not any("Type start" in line or ", ranked" in line for line in anna.lines)
    read = len(anna.lines)
    anna.type("cards")
    anna.expect_line("Your cards", read)
    anna.type("concede")
    anna.expect_line("Not done", read)
    assert not any("Concede?" in line for line in anna.lines)


@pytest.mark.slow
def test_a_warning_comes_before_the_flag_falls(processes):
    anna = processes.run("play", "--clock", "0.45", "--bot-level", "easy", ui="plain")
    anna.expect_line("or pass?")
    for word, answer in (
        ("worth", "Grand with"),
        ("score", "Totals: "),
        ("game", "No game has been declared"),
        ("trick", "No card is on the table"),
        ("words", "the same words"),
    ):
        anna.type(word)
        anna.expect_line(answer)
    anna.expect_line("seconds are left on your clock")
    assert not any("run out of time" in line for line in anna.lines)
