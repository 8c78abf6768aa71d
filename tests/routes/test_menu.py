"""From a double-click to the table, with no flag. A host announces itself, hence the namespaces."""

import signal
import socket

import pytest

from harness.taps import Socks
from harness.terminal import DOWN, ENTER, ESC, Terminals
from skatnet.store.preferences import preferences

CARD = "[♣♠♥♦]"


@pytest.fixture
def terminals(tmp_path):
    with Terminals(tmp_path) as opened:
        yield opened


def data_of(terminals, name):
    return terminals.folder / name / ".local" / "share" / "skatnet"


def in_the_menu(message):
    """A closing table shows it too, and would swallow the next keys."""
    return f"(?s){message}.*9  (Quit|Beenden)"


def test_three_newcomers_by_menu_and_words_alone(network, terminals):
    relay, homes = network.transit().relay, [network.home() for _player in range(2)]
    for name in ("Anna", "Jürgen"):  # in place of the public relay
        preferences(data_of(terminals, name)).update({"transit": relay})
    with homes[0]:
        squatter = socket.create_server(("", 32120))
        anna = terminals.menu("Anna")
    anna.expect("What is your name")
    anna.press("Anna" + ENTER).expect("Host a table")
    anna.press("6").expect("Password for your table")
    anna.press("6").expect("Guests will need it")
    anna.press("null ouvert" + ENTER).expect("Test the connection")
    anna.press(ESC).expect("Host a table")
    anna.press("2").expect("press i")
    squatter.close()
    anna.press("i").expect("May skatnet use it")
    words = anna.press("y").expect(r"seven words:\n +((\w+ ){6}\w+)")[1]

    with homes[1]:
        guest = terminals.menu("Jürgen", LANG="de_DE.UTF-8")
    guest.expect("Wie heißt du")
    guest.press("Jürgen" + ENTER).expect("Tisch eröffnen")
    guest.press(f"{words[:-1]}q{ENTER}").expect(in_the_menu("Meintest du"))
    guest.press(f"\x7f{words[-1]}{ENTER}").expect("ab jetzt nutzen")
    guest.press("j").expect("Das Passwort des Tisches")
    guest.press("null ouvert" + ENTER).expect("Warte")
    anna.expect("2  Jürgen")
    anna.press("b").expect("3  Robo")
    anna.press(ENTER).expect(CARD)
    guest.expect(CARD)

    # He closes the window, and comes back by the first line of the menu.
    guest.hang_up()
    guest.popen.wait(30)
    with homes[1]:
        guest = terminals.menu("Jürgen", LANG="de_DE.UTF-8")
    guest.expect("Weiterspielen +mit Anna, Robo")
    guest.press(ENTER).expect("Das Passwort des Tisches")
    guest.press("null ouvert" + ENTER).expect(CARD)
    anna.press("q").expect("come back later")
    anna.press("b").expect(in_the_menu("Your seat is kept. To come back, choose “Go on”"))
    anna.press("0").expect("The table's password")
    anna.press("null ouvert" + ENTER).expect(CARD)
    anna.popen.send_signal(signal.SIGTERM)
    assert anna.status() == 0


def test_the_menu_comes_back_after_a_match_and_after_any_failure(network, terminals):
    with network.alone():
        anna = terminals.menu("Anna")
    anna.expect("Tab Deutsch")
    anna.press("\t").expect("Wie heißt du")
    anna.press("\t").expect("What is your name")
    anna.press("Anna" + ENTER).expect("skatnet · Anna")
    anna.press("localhost:9" + ENTER).expect(in_the_menu("refused the connection"))
    anna.press("4").expect("Past matches")
    anna.press("4").expect("Drag the file")
    anna.press("'/no such.skat'" + ENTER).expect("/no such.skat: there is no such file")
    anna.press(ENTER).expect("Back up your key")
    anna.press(ESC).expect("Play against bots")
    anna.press("6").expect("Test the connection")
    anna.press("7").expect("No relay was tried")
    anna.press("q").expect("Cards +French")
    anna.press(DOWN + DOWN + ENTER).expect("Cards +German")
    anna.press(ENTER).expect("Cards +French")
    anna.press(ESC).expect("Play against bots")
    anna.press("1").expect(CARD)
    anna.press("q").expect("give up the seat")
    anna.press("x").expect(in_the_menu("You have left the match"))
    anna.press("4").expect("Past matches")
    anna.press("1").expect(r"Robo 0.*Anna 0 \(left\)")
    anna.press(ENTER).expect("no such deal to replay")
    anna.press(ESC).expect("Save the score sheets")

    # The folder of journals has become a file.
    journals = data_of(terminals, "Anna") / "journals"
    journals.rename(journals.with_name("moved"))
    journals.touch()
    anna.press(ESC).expect("Play against bots")
    anna.press("1").expect(in_the_menu("Cannot write"))
    assert anna.press("9").status() == 0
    with network.alone():
        again = terminals.menu("Anna")
    again.expect("Play against bots")
    assert again.press(ESC).status() == 0


def test_no_unfinished_match_stands_in_the_way_or_gets_lost(network, terminals):
    def host_and_quit(key):
        anna.press(key).expect("press i")
        anna.press("b").expect("2  Robo")
        anna.press("b").expect("3  ")
        anna.press(ENTER).expect(CARD)
        anna.press("q").expect("come back later")
        anna.press("b").expect(in_the_menu("Your seat is kept"))

    preferences(data_of(terminals, "Anna")).update({"bots": "easy"})
    with network.alone():
        anna = terminals.menu("Anna")
    anna.expect("What is your name")
    anna.press("Anna" + ENTER).expect("Host a table")
    host_and_quit("2")
    anna.press("2").expect("You have an unfinished match")
    anna.press("2").expect("You will find it under Records")
    anna.press("q").expect("Leave the table")
    anna.press("y").expect("Play against bots")
    assert "Go on" not in anna.text

    # Not even under another name.
    anna.press("6").expect("Test the connection")
    anna.press("1").expect("What is your name")
    anna.press("Annette" + ENTER).expect("Name +Annette")
    anna.press(ESC).expect("Play against bots")
    anna.press("4").expect("Unfinished matches")
    anna.press("7").expect("Go on +with Robo")
    anna.press(ENTER).expect(CARD)
    anna.press("q").expect("come back later")
    anna.press("b").expect("(?s)Your seat is kept.*Unfinished matches")
    anna.press(ESC).expect("Go on +with Robo")

    (journal,) = data_of(terminals, "Anna").glob("journals/*.journal")
    journal.write_bytes(damaged := b"?" + journal.read_bytes())
    anna.press("2").expect(r"(?s)is\s+damaged.*Set that match aside")
    anna.press("2").expect("press i")
    assert damaged in (path.read_bytes() for path in journal.parent.iterdir())


def test_going_on_takes_the_proxy_by_which_the_match_was_begun(processes, terminals):
    anna = processes.host("--seats", 3, "--bots", 1)
    preferences(folder := data_of(terminals, "Bruno")).update({"name": "Bruno"})
    with Socks("anna.onion", anna.expect("listening")["port"]) as proxy:
        bruno = processes.run("join", "anna.onion", "--proxy", proxy.url, name="Bruno", home=folder)
        bruno.expect("lobby")
        anna.send(command="start")
        bruno.expect("deal")
        bruno.kill()
        calls = len(proxy.asked)
        menu = terminals.menu("Bruno")
        menu.expect("Go on +with Anna")
        menu.press(ENTER).expect(CARD)
        menu.wait(lambda: len(proxy.asked) > calls, "a second call through the proxy")
