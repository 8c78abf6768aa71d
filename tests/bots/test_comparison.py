"""A card's reason: that it is the reason, agrees with the hint, and uses no hidden card."""

import copy
import pickle
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from harness.deals import random_steps
from skatnet.app.lessons import LESSONS
from skatnet.bots import advice, comparison
from skatnet.bots.advice import advise, answer
from skatnet.bots.contrast import Aims, Contrast, Difference, Verdict
from skatnet.bots.endings import endings_of
from skatnet.bots.events import Aim, Event
from skatnet.bots.inference import opinion_of
from skatnet.bots.readings.ramsch import InRamsch
from skatnet.language.i18n import Reader
from skatnet.present.wording.contrasts import tell_contrast
from skatnet.rules import (
    DECK,
    Card,
    Game,
    IllegalMove,
    OpenDeal,
    Phase,
    Play,
    RuleSet,
    Suit,
    parse_card,
)


def table_after(hands, moves):
    """The cards that are not named follow in the order of the pack."""
    named = list(map(parse_card, hands.split()))
    table = OpenDeal([*named, *(card for card in DECK if card not in named)], RuleSet.RAMSCH)
    for move in moves.split():
        table.push(move)
    return table


def in_turn(table):
    return table.view(table.deal.to_move)


def afresh(view, **how):
    advise.cache_clear()
    comparison.comparison.cache_clear()
    return answer(view, **how)


POSITIONS = Path(__file__).with_name("teachers_positions.txt")
GRAND = (
    "CJ SJ HJ CA CT SA ST HA H7 D7  DJ C9 C8 S9 S8 HT H8 DA D9 D8  CK CQ C7 SK S7 HK H9 DT DK DQ"
)
NULL = "C7 C9 CJ S7 S8 S9 H7 H8 D7 DK  C8 CA SA SK SQ HA HK HQ DA DQ  CT CK SJ ST HJ HT H9 D8 DJ DT"


@pytest.mark.parametrize(
    ("hands", "moves", "asked", "hinted", "said"),
    [
        (GRAND, "p p 18 GH HA", "HT", "H8", "played now, the ten"),
        (GRAND, "p p 18 GH D7 DA", "DQ", "DT", "partner"),
        (NULL, "p p 18 NH S7 SA ST C8 CT", "CJ", "C9", "the jack would take this trick"),
        (
            NULL,
            "p p p S7 SA ST C8 CT",
            "C7",
            "C9",
            "no card that the others may still hold ranks between",
        ),
        (NULL, "p p p H7 HQ H9 DQ DT", "D7", "DK", "risk of losing"),
    ],
)
def test_the_reason_is_what_a_teacher_would_say(hands, moves, asked, hinted, said):
    move, reason = answer(in_turn(table_after(hands, moves)), asked=parse_card(asked))
    assert str(move) in hinted.split() and said in tell_contrast(reason)


@pytest.mark.parametrize(
    "line", POSITIONS.read_text("ascii").splitlines()[1:], ids=lambda line: line[:8]
)
def test_the_reason_names_the_point_and_not_a_side_effect(line):
    hands, moves, pair, said = line.split(" | ")
    cards = tuple(map(parse_card, pair.split()))
    found = comparison.comparison(in_turn(table_after(hands, moves)), hurried=False).between(*cards)
    assert (found.card, found.instead) == cards and said in tell_contrast(found)


def test_a_verdict_agrees_with_the_chances_that_are_shown_beside_it():
    verdicts = Counter()
    for table in positions(range(40, 70)):
        found = advise(in_turn(table), hurried=True).reason
        verdicts[found.verdict] += 1
        if found.verdict is Verdict.WINS_MORE:
            assert found.chance - found.chance_instead >= 0.03
        elif found.verdict is Verdict.MORE_POINTS:
            assert found.chance >= found.chance_instead and found.points >= 2
    assert len(verdicts) == len(Verdict)


def test_nothing_is_called_certain_while_a_later_player_may_hold_a_card_that_changes_it():
    certain = 0
    for table in positions(range(70, 110)):
        view = in_turn(table)
        found = advise(view, hurried=True).reason
        if isinstance(found.difference, Difference) and found.difference.share == 1:
            certain += 1
            for card in (found.card, found.instead):
                assert len(set(sides_that_may_take(table, card))) == 1
    assert certain


def sides_that_may_take(table, card):
    """With the others' real cards."""
    after = copy.deepcopy(table)
    after.push(Play(card))
    if after.deal.trick.cards:
        for move in after.legal_moves():
            yield from sides_that_may_take(after, move.card)
    else:
        taker = after.deal.trick.leader
        yield after.deal.defenders if taker in after.deal.defenders else taker


def test_cards_that_were_pushed_on_still_count_as_out():
    table = OpenDeal(list(DECK), RuleSet.RAMSCH | RuleSet.SCHIEBERAMSCH)
    for move in ("p", "p", "p", "s"):
        table.push(move)
    pushed = [card for card in sorted(in_turn(table).hand) if card not in Game.GRAND.trumps][:2]
    for move in (".".join(map(str, pushed)), "p", "p"):
        table.push(move)
    view = in_turn(table)
    card, other = (move.card for move in view.legal_moves()[:2])
    found = Contrast(card, other, Verdict.EQUAL, 0.5, 0.5, 0, 1)
    reading = InRamsch(view, found, *endings_of(view, None, [card, other], 1))
    assert view.buried == set(pushed) <= reading.out


def test_a_worse_card_of_the_bot_is_not_hinted(monkeypatch):
    view = in_turn(table_after(NULL, "p p 18 NH S7 SA ST C8 CT"))
    monkeypatch.setattr(advice, "player", lambda *_level, **_how: lambda _view: Play(Card.CJ))
    move, reason = afresh(view)
    assert move == Play(reason.card) != Play(Card.CJ) and reason.instead is Card.CJ


def test_with_all_four_jacks_it_trumps_with_the_lowest():
    lesson = " ".join(map(str, LESSONS[0].cards))
    view = in_turn(
        table_after(lesson, "p p 18 GH CA C7 CK CT C8 CQ H7 HA H9 HT H8 HK S7 SK SA D7 D8 DQ S9")
    )
    assert advise(view).move == Play(Card.DJ)
    same = answer(view, asked=Card.CJ).reason
    assert same.verdict is Verdict.SAME and same.chance == same.chance_instead


def positions(seeds):
    """Of random play, in which every kind of game comes up."""
    for seed in seeds:
        stop = Random(seed).randrange(24)
        for table in random_steps(seed):
            if table.deal.phase is Phase.PLAYING and len(table.deal.played) >= stop:
                if len(table.legal_moves()) > 1:
                    yield table
                break


def with_other_hidden_cards(table, chance):
    """The same moves in a deal in which two cards that the seat cannot see have changed places."""
    view = in_turn(table)
    seen = view.hand | view.picked_up | view.buried | view.deal.played
    hidden = sorted({*DECK} - seen - (view.deal.open_hand or set()))
    for _try in range(200):
        one, other = chance.sample(hidden, 2)
        if table.cards.index(one) // 10 == table.cards.index(other) // 10:
            continue
        twin = OpenDeal([{one: other, other: one}.get(c, c) for c in table.cards], view.deal.rules)
        try:
            for who, move in view.deal.moves:
                is_burial = twin.deal.phase is Phase.BURYING
                twin.push(".".join(map(str, table.skat)) if is_burial else move, who)
        except IllegalMove:
            continue
        if twin.hands != table.hands and twin.deal.open_hand == view.deal.open_hand:
            return twin
    return None


def test_no_reason_depends_on_a_card_that_the_seat_cannot_see():
    chance, compared = Random(1), 0
    for table in (*positions(range(14)), table_after(NULL, "p p p S7 SA ST C8 CT")):
        if twin := with_other_hidden_cards(table, chance):
            found = afresh(in_turn(table), hurried=True)
            assert afresh(in_turn(twin), hurried=True) == found == pickle.loads(pickle.dumps(found))
            compared += 1
    assert compared >= 8


def test_the_playouts_are_legal_games_with_the_engines_tricks():
    for table in (*positions(range(20, 26)), table_after(NULL, "p p p S7 SA")):
        view = in_turn(table)
        deal, card = view.deal, view.legal_moves()[0].card
        opinion = None if deal.declarer is None else opinion_of(view)
        (endings,) = endings_of(view, opinion, [card], 3)
        for tricks, owner, takers in zip(
            endings.tricks, endings.owner, endings.takers, strict=True
        ):
            hands = [{c for c in DECK if owner[c] == seat} for seat in range(3)]
            assert hands[view.position] == view.hand.union(deal.cards_played_by(view.position))
            assert tricks.flat[len(deal.played)] == card
            game, leader = deal.contract.game, 0
            for trick, taker in zip(tricks, takers, strict=True):
                cards = [DECK[each] for each in trick]
                for step, played in enumerate(cards):
                    hand = hands[(leader + step) % 3]
                    assert played in (hand & game.followers(cards[0]) or hand)
                    hand.remove(played)
                leader = (leader + game.best(cards)) % 3
                assert leader == taker


def test_a_card_has_the_same_chance_in_every_comparison():
    view = in_turn(table_after(GRAND, "p p 18 GH"))
    chances = {}
    for card in sorted(view.hand)[::2]:
        found = afresh(view, asked=card, hurried=True).reason
        for each, chance in ((found.card, found.chance), (found.instead, found.chance_instead)):
            assert chances.setdefault(each, chance) == chance
        assert "(roughly: " in tell_contrast(found) or found.verdict is Verdict.SAME


def test_a_defender_is_promised_less_than_its_playouts_win():
    for moves, is_corrected in (("p p 18 GH", False), ("p p 18 GH D7", True)):
        view = in_turn(table_after(GRAND, moves))
        card = view.legal_moves()[0].card
        (played,) = endings_of(view, opinion_of(view), [card], comparison.DEALS)
        chance = comparison.comparison(view, hurried=False).between(card, card).chance
        assert chance <= played.wins.mean() and (chance < played.wins.mean()) == is_corrected


def test_against_an_open_null_the_chance_is_that_of_the_open_cards():
    view = in_turn(table_after(NULL, "p p 18 NOH S7 SA ST"))
    assert view.deal.contract.game is Game.NULL and advise(view).reason.chance > 0.5


@pytest.mark.parametrize("kind", [*Event, *Aim], ids=str)
def test_every_reason_makes_one_sentence_in_both_languages(kind):
    difference = (
        Aims(kind, kind)
        if isinstance(kind, Aim)
        else Difference(kind, 0.7, 0.1, Card.HT, Suit.HEARTS)
    )
    found = Contrast(Card.CA, Card.CQ, Verdict.WINS_MORE, 0.8, 0.5, 9, 256, difference=difference)
    for reader, start in (
        (Reader("en"), "The ace of clubs is better than the queen of clubs: "),
        (Reader("de"), "Das Kreuz-Ass ist besser als die Kreuz-Dame: "),
        (Reader("de", german_suits=True), "Das Eichel-Ass ist besser als der Eichel-Ober: "),
    ):
        with reader.reading():
            text = tell_contrast(found, names_both=True)
        assert text.startswith(start) and text.count(".") == 1 and "80" in text and "50" in text
