"""The start menu and other pages in plain lines and in JSON, as real processes."""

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


def test_a_list_with_real_cards_survives_a_crash_and_is_finished_by_a_program(processes):
    sheet = processes.run("sheet", ui="plain", home="Anna")
    for line in ("1", "Anna, Bruno, Clara", "", "2", "4", "2", ""):
        sheet.type(line)
    sheet.expect_line("Deal 2: Bruno deals")
    answer(sheet, "1 5 o 2 2 3", "“3” was not understood")
    sheet.expect_line("Deal 3: Clara deals")
    sheet.kill()

    again = processes.run("sheet", home="Anna")
    again.send(offer=again.expect("page")["offers"][0]["id"])
    rows = again.expect("page", 2)["sheet"]["rows"]
    assert [row[2]["text"] for row in rows] == ["+36", "-144"]
    again.send(offer="finish")
    again.send(offer="yes")
    assert "is entered" in again.expect("page", 4)["matters"][0]["text"]
    again.close_input()
    assert again.status() == 0


def test_an_unknown_circle_ends_the_command_with_its_cause(processes):
    sheet = processes.run("sheet", "--circle", "Nowhere", ui="plain")
    assert sheet.status() == 1
    assert "Nowhere" in sheet.errors[0]
