import pytest

from skatnet.base.errors import Failure
from skatnet.language.i18n import Reader, set_reader
from skatnet.language.terms import card_name
from skatnet.present.typed import choices, read_move
from skatnet.rules import DECK, OpenDeal, parse_card, parse_move

FOREHAND = list(map(parse_card, ["CJ", "CA", "C7", "SA", "ST", "SK", "HQ", "DA", "DK", "D7"]))
SKAT = [parse_card("H7"), parse_card("H8")]


def view_after(moves):
    table = OpenDeal([*FOREHAND, *(card for card in DECK if card not in FOREHAND + SKAT), *SKAT])
    for move in moves.split():
        table.push(parse_move(move))
    return table.view(table.deal.to_move)


BIDDING = view_after("")
ANSWERING = view_after("20")
CHOOSING = view_after("p p 18")
BURYING = view_after("p p 18 s")
DECLARING = view_after("p p 18 s H7.H8")
PLAYING = view_after("p p 18 GH")


def meanings(view, **forms):
    return [
        pytest.param(view, text, move.strip("_").replace("_", "."), id=f"{move} {text}")
        for move, texts in forms.items()
        for text in texts.split("|")
    ]


@pytest.fixture
def german_suits():
    set_reader(Reader(german_suits=True))


@pytest.mark.parametrize(
    ("view", "text", "move"),
    [
        *meanings(BIDDING, p="p|pass|passe|weg|Ich passe!|nein", _18="18|bid 18", _2="2"),
        *meanings(ANSWERING, y="ja|JA|y|yes|hold|20", p="weg|passe"),
        *meanings(CHOOSING, s="s|skat|pick up|aufnehmen|1", GH="grand hand|GH", CH="kreuz hand"),
        *meanings(CHOOSING, SHS="pik hand schneider angesagt|shs", HHZ="hearts hand schwarz"),
        *meanings(CHOOSING, GO="grand ouvert|GO", NOH="null ouvert hand|NOH", NH="null hand"),
        *meanings(BURYING, H8_H7="H7.H8|h8 h7|herz 7, herz 8|7 of hearts and 8 of hearts|♥7 ♥8"),
        *meanings(BURYING, CA_SA="drücke pik ass und kreuz ass|ace of clubs ace of spades"),
        *meanings(DECLARING, G="grand|g", S="pik|S|♠", D="karo", N="null", NO="null ouvert|NO"),
        *meanings(PLAYING, SA="pik ass|SA|sa|♠A|♠️A|A♠|Pik-Ass|ace of spades|AS|grün daus"),
        *meanings(PLAYING, ST="s10|ST|10s|pik 10|♠ 10|pik zehn", CJ="kreuz bube|eichel unter|1"),
        *meanings(PLAYING, DK="karo könig|karo ko\u0308nig|karo k|DK", HQ="herz dame|herz ober"),
    ],
)
def test_what_people_type(view, text, move):
    assert read_move(text, view) == parse_move(move)


def test_every_card_is_read_by_its_printed_name_and_its_letters():
    for card in DECK:
        assert str(read_move(card_name(card), PLAYING)) == card.name
        assert str(read_move(card.name, PLAYING)) == card.name


def test_numbers_count_in_the_list_that_is_shown():
    for number, card in enumerate(choices(PLAYING), 1):
        assert str(read_move(str(number), PLAYING)) == card.name
    listed = choices(BURYING)
    assert read_move("12 1", BURYING).cards == {listed[0], listed[11]}
    assert choices(BIDDING) == []


@pytest.mark.parametrize(
    ("view", "text", "question"),
    [
        (PLAYING, "K", "which card"),
        (PLAYING, "pik", "which card"),
        (PLAYING, "ass", "which card"),
        (PLAYING, "KA", "ace of clubs or ace of diamonds"),
        (DECLARING, "K", "clubs or diamonds"),
        (CHOOSING, "k hand", "clubs or diamonds"),
        (CHOOSING, "hand", "which game"),
        (BURYING, "K7 H7", "seven of clubs or seven of diamonds"),
        (BURYING, "herz 7 k ass", "ace of clubs or ace of diamonds"),
        (BURYING, "K H7", "which card"),
        (BURYING, "H7 ass", "which card"),
        (BURYING, "herz 7", "two cards"),
        (BURYING, "1 13", "two cards"),
    ],
)
def test_what_is_ambiguous_is_asked(view, text, question):
    with pytest.raises(Failure, match=question):
        read_move(text, view)


@pytest.mark.parametrize(("view", "text"), [(PLAYING, "SA"), (DECLARING, "S"), (BURYING, "SA H7")])
def test_s_is_asked_with_german_suits(german_suits, view, text):
    with pytest.raises(Failure, match=r"leaves or .*bells"):
        read_move(text, view)


def test_german_names_are_read_with_german_suits(german_suits):
    for card in DECK:
        assert str(read_move(card_name(card), PLAYING)) == card.name
    assert str(read_move("schellen ass", PLAYING)) == "DA"


@pytest.mark.parametrize("view", [BIDDING, CHOOSING, BURYING, DECLARING, PLAYING])
@pytest.mark.parametrize(
    "text", ["", "...", "what", "²", "9" * 5000, "sa " * 50, "\x1b[2J"], ids=len
)
def test_junk_is_refused_in_a_short_clean_line(view, text):
    with pytest.raises(Failure) as refusal:
        read_move(text, view)
    assert str(refusal.value).isprintable() and len(str(refusal.value)) < 100


@pytest.mark.parametrize("text", ["grand", "null ouvert"])
def test_a_game_without_hand_before_the_pick_up_says_what_to_add(text):
    with pytest.raises(Failure, match="add “hand”"):
        read_move(text, CHOOSING)
