"""The course: prepared deals, and what is said at each step.

In a text, `{CA}` stands for the name of that card and `{hearts}` for that of the suit, so that they
follow the reader's language and pack. After the last step the deal is played to its end with hints.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ..language.i18n import N_
from ..rules import DECK, Bury, Card, Move, Position, RuleSet, parse_card, parse_move


@dataclass(frozen=True, slots=True)
class LessonStep:
    text: str
    moves: str
    """Those that the learner may make."""
    replies: str = ""
    """The others' moves until the learner's next turn."""


@dataclass(frozen=True, slots=True)
class Exercise:
    """A known deal, to be played against bots. Without a title it is no lesson."""

    cards: tuple[Card, ...]
    position: Position
    rules: RuleSet = RuleSet.TOURNAMENT
    title: str = ""
    opening: tuple[tuple[Position | None, Move], ...] = ()
    """The moves that have been made when it begins, each by that player or the one in turn."""
    steps: tuple[LessonStep, ...] = ()
    closing: str = ""


def repetition(
    cards: Sequence[Card | None],
    position: int,
    rules: RuleSet,
    opening: Sequence[tuple[Position, Move]] = (),
) -> Exercise | None:
    """None unless all cards are known."""
    known = tuple(card for card in cards if card is not None)
    if len(known) < len(DECK) or any(move == Bury() for _player, move in opening):
        return None
    return Exercise(known, Position(position), rules, opening=tuple(opening))


def _lesson(
    title: str, cards: str, position: int, opening: str, *steps: LessonStep, closing: str
) -> Exercise:
    dealt = tuple(map(parse_card, cards.split()))
    moves = tuple((None, parse_move(each)) for each in opening.split())
    return Exercise(dealt, Position(position), RuleSet.TOURNAMENT, title, moves, steps, closing)


LESSONS = (
    _lesson(
        N_("Tricks and points"),
        "CJ SJ HJ DJ CA CT SA HK H7 D7  C7 C8 HA HT S7 S8 DA DK D8 HQ "
        "CK CQ C9 H9 H8 SK SQ S9 DQ D9  ST DT",
        0,
        "p p 18 GH",
        LessonStep(
            N_(
                "You play alone against the other two. Everyone plays one card to a trick, and the "
                "highest card of the first suit takes it. Lead the {CA}."
            ),
            "CA",
            "C7 CK",
        ),
        LessonStep(
            N_(
                "Cards are worth points: ace 11, ten 10, king 4, queen 3, jack 2, the rest "
                "nothing. They rank ace, ten, king, queen, 9, 8, 7, so now lead the {CT}."
            ),
            "CT",
            "C8 CQ",
        ),
        LessonStep(
            N_(
                "That makes 28 of the 120 card points, and you need 61. A trick that you lose "
                "should cost little: lead the {H7}."
            ),
            "H7",
            "HA H9 HT H8",
        ),
        LessonStep(
            N_(
                "Whoever takes a trick leads to the next. You must follow suit if you can, even "
                "when it hurts: play the {HK}."
            ),
            "HK",
            "S7 SK",
        ),
        LessonStep(
            N_(
                "You play last, and your {SA} beats both cards. Take the trick. From here on, a "
                "hint comes with each move."
            ),
            "SA",
        ),
        closing=N_(
            "The two cards that nobody was dealt, the skat, have counted for you too. With 61 "
            "points the lone player, the declarer, wins."
        ),
    ),
    _lesson(
        N_("Trumps"),
        "CJ SJ HA HT H9 H8 CA C7 SA S7  HJ HK H7 CT CK DA DK D7 S8 S9 "
        "DJ HQ C9 C8 ST SK DT DQ D9 D8  CQ SQ",
        0,
        "p p 18 HH",
        LessonStep(
            N_(
                "A trump beats any other card. The four jacks are always the highest trumps, and "
                "in this game {hearts} come next. Lead the best of all, the {CJ}."
            ),
            "CJ",
            "H7 HQ",
        ),
        LessonStep(
            N_(
                "All trumps count as one suit, so the others had to give up theirs. The jacks rank "
                "{clubs}, {spades}, {hearts}, {diamonds}: go on with the {SJ}."
            ),
            "SJ",
            "HK DJ",
        ),
        LessonStep(
            N_(
                "Of the eleven trumps only the {HJ} is still out, and it beats yours. Force it out "
                "with one that costs nothing: the {H8}."
            ),
            "H8 H9",
            "HJ D8 DA D9",
        ),
        LessonStep(
            N_("You have no {diamonds}, so you may play any card. Take the ace with a trump."),
            "HA HT H9 H8",
        ),
        closing=N_(
            "Draw the others' trumps first, and they cannot trump your aces. In a Grand, as in the "
            "first lesson, only the jacks are trumps."
        ),
    ),
    _lesson(
        N_("The skat"),
        "HJ DJ SA SQ SK S9 S7 HA DT C8  SJ ST CA CT C7 HT H7 DA D9 D8 "
        "CJ CK CQ C9 HQ H9 H8 DK DQ D7  S8 HK",
        0,
        "p p 18",
        LessonStep(
            N_(
                "The declarer may add the two cards of the skat to the hand, and then put any two "
                "away. Pick up the skat."
            ),
            "s",
        ),
        LessonStep(
            N_(
                "What you bury counts for you. Bury the {DT}, which an ace would catch, and the "
                "{C8}, so that you can trump both suits. Then declare {spades}."
            ),
            "C8.DT",
        ),
        LessonStep(N_("Your longest suit makes the best trumps: declare {spades}."), "S"),
        closing=N_("Bury lone tens and short suits, and keep your trumps and aces."),
    ),
    _lesson(
        N_("What a game is worth"),
        "CJ SJ DJ CA CT CK C9 SA H7 D7  HJ CQ C7 ST S7 HA HK DA D9 H9 "
        "C8 SK SQ S9 S8 HT HQ DT DK DQ  H8 D8",
        0,
        "18",
        LessonStep(
            N_(
                "You hold the two best trumps but not the third: you are “with 2”. Lacking the "
                "best two would be “without 2”, and count the same. These are the matadors. Hold "
                "the 18."
            ),
            "y",
            "36",
        ),
        LessonStep(
            N_(
                "Add 1 for the game, and multiply by the base: {diamonds} 9, {hearts} 10, {spades} "
                "11, {clubs} 12, Grand 24. With 2, game 3, times 12 is 36: hold."
            ),
            "y",
            "40",
        ),
        LessonStep(
            N_(
                "Your game must be worth at least the bid, or it is lost. Playing Hand, without "
                "the skat, adds 1: 4 times 12 is 48. So you can hold 40 too."
            ),
            "y",
            "p p",
        ),
        LessonStep(N_("Leave the skat where it is, and declare {clubs} Hand."), "CH"),
        closing=N_(
            "A won game scores its value, and a lost one costs twice that. Taking 90 points "
            "(Schneider) adds 1, and so does every trick (Schwarz)."
        ),
    ),
    _lesson(
        N_("Bidding"),
        "CJ CT CK C7 SA SK S8 DA D9 H8  SJ HJ HA HT HK H9 H7 CA S7 D8 "
        "DJ HQ CQ C9 ST SQ S9 DT DK D7  C8 DQ",
        1,
        "",
        LessonStep(
            N_(
                "Whoever bids highest becomes the declarer. Six trumps and an ace are usually "
                "enough, and you have seven trumps in {hearts}. Middlehand begins: bid 18."
            ),
            "18",
            "y",
        ),
        LessonStep(
            N_(
                "Forehand holds, so you must bid more or pass. Without 1, game 2, times 10 is 20. "
                "Bid that, and no more."
            ),
            "20",
            "p p",
        ),
        closing=N_(
            "First ask whether you can win a game, and only then what it is worth. A hand without "
            "jacks is worth a lot, and seldom wins."
        ),
    ),
    _lesson(
        N_("Defending"),
        "HA HT H9 H8 CT C8 DK D7 S7 DJ  CJ SJ SA SK S9 S8 HK H7 CK DQ "
        "HJ ST SQ CA CQ C9 DA DT D9 HQ  C7 D8",
        0,
        "18",
        LessonStep(
            N_(
                "With so few trumps you would probably lose. Pass, and defend together with the "
                "third player."
            ),
            "p",
            "p s C7.D8 S",
        ),
        LessonStep(
            N_(
                "The defenders win with 60 points. The declarer plays right after you, so lead "
                "your long suit: your partner will soon have none. Begin with the {HA}."
            ),
            "HA",
            "H7 HQ",
        ),
        LessonStep(
            N_(
                "Go on with the {HT}. If the declarer must follow, your partner can add points "
                "from another suit."
            ),
            "HT",
            "HK DT",
        ),
        LessonStep(
            N_("That is 38 points. Now lead the {C8}, and let your partner play last."),
            "C8",
            "CK CA DA",
        ),
        LessonStep(
            N_(
                "Your partner's ace will probably take the trick. Add as many points as you can: "
                "the {DK}."
            ),
            "DK",
            "DQ",
        ),
        closing=N_(
            "Give points when your partner has the trick, and none when the declarer has it."
        ),
    ),
    _lesson(
        N_("Null"),
        "CA C8 SA SK S9 HK H8 DK D9 DT  CK CQ CT SQ SJ HQ HJ HT DQ DJ "
        "C7 C9 CJ S7 S8 ST H7 H9 D7 HA  D8 DA",
        2,
        "p 18 p",
        LessonStep(
            N_(
                "Low cards are good for Null, in which you must take no trick at all. It is worth "
                "23. Pick up the skat."
            ),
            "s",
        ),
        LessonStep(
            N_("Card points do not count in Null. Bury both aces, and then declare Null."), "HA.DA"
        ),
        LessonStep(N_("Every suit of yours begins with the 7. Declare Null."), "N NO", "C8 CK"),
        LessonStep(
            N_(
                "Null has no trumps, and the cards rank ace, king, queen, jack, 10, 9, 8, 7. Play "
                "your highest card that stays below the king: the {CJ}."
            ),
            "CJ",
        ),
        closing=N_(
            "With the 7, 9 and jack of a suit you can always duck. When no trick can go wrong any "
            "more, claim the rest."
        ),
    ),
)
