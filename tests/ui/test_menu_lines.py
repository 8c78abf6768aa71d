"""The start menu in plain lines and in JSON, as real processes."""

from skatnet.store.preferences import preferences


def start(processes, ui):
    preferences(processes.folder / "Anna").update({"name": "Anna", "bots": "easy"})
    return processes.run("--suits", "french", ui=ui, home="Anna")


def answer(menu, line, expected):
    before = len(menu.lines)
    menu.type(line)
    return menu.expect_line(expected, before)


def test_a_newcomer_gives_a_name_and_finds_the_way_by_numbers(processes):
    menu = processes.run("--suits", "french", ui="plain", home="new")
    menu.expect_line("+1 Deutsch")
    answer(menu, "+1", "+1 English")
    answer(menu, "+1", "+1 Deutsch")
    settings = answer(menu, "Anna", "Settings").split()[0]
    answer(menu, "77", "“77” was not understood")
    assert answer(menu, settings, "1 Name") == " 1 Name (Anna)"
    answer(menu, "?", "1 Name")
    answer(menu, "q", "Play against bots")
    menu.close_input()
    assert menu.status() == 0
    assert preferences(processes.folder / "new").read()["name"] == "Anna"


def test_the_line_after_a_table_goes_to_the_menu_and_the_next_table_gets_its_own(processes):
    menu = start(processes, "plain")
    for _table in range(2):
        answer(menu, "1", "Deal 1")
        answer(menu, "quit", "Play against bots")
    menu.type("q")
    assert menu.status() == 0


def test_a_program_picks_offers_and_sits_at_a_table_in_json(processes):
    menu = start(processes, "json")
    assert "play" in [offer["id"] for offer in menu.expect("page", stage="list")["offers"]]
    assert menu.refused(b"play") == "the line is not JSON"
    assert "an offer" in menu.refused(b'{"offer": "play", "value": 1}')
    menu.send(offer="fly")
    assert [line["tone"] for line in menu.expect("page", 2)["matters"]] == ["refusal"]
    menu.send(offer="play")
    menu.await_turn()
    menu.send(command="quit")
    menu.expect("page", 3)
    menu.send(offer="quit")
    menu.expect("page", stage="closed")
    assert menu.status() == 0
