"""The list of an evening with real cards, on the full screen."""

from harness.terminal import ENTER, ESC

PAGE_UP = "\x1b[5~"


def test_a_usual_deal_takes_four_keys_and_a_closed_window_loses_nothing(terminals):
    terminal = terminals.open("sheet")
    terminal.expect("A new list")
    terminal.press("1").expect("Who sits at the table")
    terminal.press("Anna, Bruno, Clara, Doris, Wolfgang-Amadeus" + ENTER).expect("place 5")
    terminal.press(ENTER).expect("Anna deals and rests, and Doris rests too")
    terminal.press("242" + ENTER).expect(r"1 Bruno: Clubs with 2 +\+36 +36\n")
    terminal.press("0" * 20).expect("Deal 22")
    assert "Clubs with 2" not in terminal.text
    terminal.press(PAGE_UP * 3).expect("Clubs with 2")
    terminal.hang_up()

    again = terminals.open("sheet")
    again.expect("Go on .* 21 deals")
    again.press(ENTER).expect(r"Total +0 +36 +0 +0 +0\n")
    again.press(ESC).expect("A new list")
    assert again.press("q").status() == 0
