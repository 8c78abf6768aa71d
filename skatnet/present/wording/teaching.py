"""Hints with their reasons, the coach's review, and the words of a lesson."""

from collections.abc import Sequence

from ...app.lessons import LESSONS
from ...app.news import Hint, Practice, Teaching
from ...bots.advice import Advice
from ...bots.contrast import Contrast
from ...bots.reasons import Merit, MoveReason, Why
from ...bots.reviews import AllPassedReview, Doubt, Doubted, Review, Turning
from ...language.i18n import N_, _
from ...language.terms import capitalised, card_name, contract_name, move_name, suit_name
from ...rules import DECK, Card, Deal, Move, Suit
from .contrasts import tell_contrast, the_card
from .sentences import card_list

_REASONS = {
    Why.ONLY_CARD: N_("It is the only card that you may play."),
    Why.FOR_THE_LESSON: N_("The lesson asks for this card, to show its point."),
    Why.WORTH_A_BID: N_("Better than passing: {game} has a chance of {count}%."),
    Why.COVERS_THE_BID: N_(
        "Better than passing: {game} is worth {value} with these cards, and has a chance of "
        "{count}%."
    ),
    Why.THIN_BID: N_(
        "Just worth a bid: {game} has a chance of {count}%, and a pass may hand the game to an "
        "opponent."
    ),
    Why.CLOSE_PASS: N_(
        "It is close: your best game would be {game}, with a chance of {count}%, and a lost game "
        "counts double."
    ),
    Why.CLOSE_BID: N_(
        "Bidding and passing are about equal: {game} has a chance of {count}%, and a pass may hand "
        "the game to an opponent."
    ),
    Why.DISPUTED: N_("The strong bot would decide otherwise: {game} has a chance of {count}%."),
    Why.TOO_RISKY: N_(
        "Your best game at {value} would be {game}, with a chance of "
        "{count}%, and a lost game counts double."
    ),
    Why.OUT_OF_REACH: N_("With these cards you are unlikely to win any game at {value}."),
    Why.TOO_CHEAP: N_("Your best game, {game}, is worth only {count}."),
    Why.SKAT_HELPS: N_(
        "Better than playing Hand: {game} has a chance of {count}% with the skat, and {chance}%"
        " without it."
    ),
    Why.HAND_COVERS: N_(
        "Better than picking up: these cards are worth {value_instead} with the skat, and Hand "
        "makes it {value}, which covers the bid (chance {count}% against {chance}%)."
    ),
    Why.HAND_INSURES: N_(
        "Better than picking up: a jack in the skat could leave you overbid, and Hand adds a level "
        "(chance {count}% against {chance}%)."
    ),
    Why.HAND_PAYS: N_(
        "Better than picking up: Hand is worth {value} against {value_instead}, and the chance is "
        "{count}% against {chance}% with the skat."
    ),
    Why.SURE_GAME: N_("{game} cannot be lost with these cards."),
    Why.SAFER_GAME: N_("Safer than {other}{merit} (chance {count}% against {chance}%)."),
    Why.DEARER_GAME: N_(
        "It pays better than {other}: it is worth {value} against {value_instead}, and the chance "
        "is {count}% against {chance}%."
    ),
    Why.OTHER_TOO_CHEAP: N_(
        "Better than {other}, which is worth only {value_instead} and falls short of the bid "
        "(chance {count}% against {chance}%)."
    ),
    Why.CLOSE_GAME: N_("About as good as {other}{merit} (chance {count}% against {chance}%)."),
    Why.SAFER_BURIAL: N_(
        "For {game}, that is safer than burying {cards}{merit} (chance {count}% against {chance}%)."
    ),
    Why.CLOSE_BURIAL: N_(
        "For {game}, that is about as safe as burying {cards}{merit} (chance {count}% against "
        "{chance}%)."
    ),
    Why.RISKY_BURIAL: N_(
        "For {game}, burying {cards} would be safer (chance {chance}% against {count}%)."
    ),
    Why.WORTH_A_SPITZE: N_(
        "The Spitze adds a level, and the bot expects you to win with it about {count} times in "
        "100."
    ),
    Why.BETTER_THAN_RAMSCH: N_(
        "You would make it about {count} times in 100, which pays better than a Ramsch with these "
        "cards."
    ),
    Why.WORSE_THAN_RAMSCH: N_(
        "You would make {game} about {count} times in 100, so the Ramsch is the better risk."
    ),
    Why.SEE_THE_SKAT: N_("Taking it lets you get rid of two cards, and doubles nothing."),
    Why.PUSH_UNSEEN: N_("The bot expects someone else to lose, and this doubles their loss."),
    Why.PUSH_UNSEEN_TO_CAP: N_(
        "The bot expects someone else to lose, and this doubles their loss, up to {count}."
    ),
    Why.WORTH_A_RE: N_("Re pays if you win two games in three, and this hand should."),
    Why.NOT_WORTH_A_RE: N_("Re pays only if you win two games in three, and this hand may not."),
    Why.PUSH_AWAY: N_("That takes {count} card points out of your hand."),
}
_MERITS = {
    Merit.MORE_TRUMPS: N_("it gives you {trumps} trumps, not {trumps_instead}"),
    Merit.AS_MANY_TRUMPS: N_("both give you {trumps} trumps"),
    Merit.NEEDS_A_SUIT: N_("your jacks are too weak to keep control of a Grand"),
    Merit.BARES_AN_ACE: N_("once {card} has been cashed, you can trump {suit}"),
    Merit.KEEPS_A_SIDE_ACE: N_("your ace of that suit is worth more on the side than as a trump"),
    Merit.NEEDS_NO_SUIT: N_("your jacks and high cards need no trump suit"),
    Merit.KEEPS_TRUMPS: N_("it keeps the trumps in the hand"),
    Merit.SAVES_A_TEN: N_("{card} has no ace beside it, and is safe in the skat"),
    Merit.CLEARS_A_SUIT: N_("it leaves you no {suit}"),
    Merit.CLEARS_TWO_SUITS: N_("it leaves you no {suit} and no {second_suit}"),
    Merit.SAVES_POINTS: N_("it puts more points away"),
    Merit.KEEPS_AN_ACE: N_("it keeps {card} for taking a trick"),
    Merit.KEEPS_A_TEN: N_("it keeps {card}, which has a guard and may take a trick"),
    Merit.KEEPS_LONG_SUIT: N_("it keeps your long {suit} together"),
    Merit.SHEDS_DANGER: N_("it gets rid of a high card that could take a trick"),
}


def tell_reason(reason: MoveReason | Contrast) -> str:
    if isinstance(reason, Contrast):
        return tell_contrast(reason)
    first, second = [*map(card_name, sorted(reason.buried_instead)), "", ""][:2]
    text = _(_REASONS[reason.why]).format(
        count=reason.count,
        game=contract_name(reason.contract) if reason.contract else "",
        chance=reason.chance_instead,
        other=contract_name(reason.instead) if reason.instead else "",
        cards=_("{others} and {last}").format(others=first, last=second),
        value=reason.value,
        value_instead=reason.value_instead,
        merit=_merit(reason),
    )
    return capitalised(text)


def _merit(reason: MoveReason) -> str:
    if reason.merit is None:
        return ""
    suits = [suit_name(card.suit) for card in reason.cards] or [""]
    return ": " + _(_MERITS[reason.merit]).format(
        card="".join(map(the_card, reason.cards[:1])),
        suit=suits[0],
        second_suit=suits[-1],
        trumps=reason.trumps[0],
        trumps_instead=reason.trumps[1],
    )


def tell_hint(hint: Hint, deal: Deal | None) -> str:
    return tell_advice(Advice(hint.move, hint.reason), deal, hint.asked)


def tell_advice(advice: Advice, deal: Deal | None, asked: Card | None) -> str:
    """`asked` is the card about which the player has asked "why not?"."""
    if asked is not None and isinstance(advice.reason, Contrast):
        return tell_contrast(advice.reason, names_both=True)
    move = _("Hint: {move}").format(move=move_name(advice.move, deal))
    return f"{move}. {tell_reason(advice.reason)}"


def advice_fields(
    move: Move, reason: MoveReason | Contrast, asked: Card | None = None
) -> dict[str, str | float]:
    """For programs."""
    if not isinstance(reason, Contrast):
        return {"move": str(move), "reason": tell_reason(reason)}
    return {
        "move": str(reason.card),
        "reason": tell_contrast(reason, names_both=asked is not None),
        "instead": str(reason.instead),
        "chance": reason.chance,
        "chance_instead": reason.chance_instead,
        "verdict": "better" if reason.is_better else "equal",
    }


def practice_title(practice: Practice) -> str:
    if not practice.number:
        return _(practice.title) if practice.title else _("Practice")
    text = _("Lesson {number}/{count}: {title}")
    return text.format(number=practice.number, count=len(LESSONS), title=_(practice.title))


def open_cards_note() -> str:
    return _("This is a practice deal: nothing is encrypted, proven or stored.")


def searching_note() -> str:
    return _("The coach is looking through your deals…")


def tell_teaching(teaching: Teaching) -> list[str]:
    names = {card.name: card_name(card) for card in DECK} | {str(s): suit_name(s) for s in Suit}
    names["card"] = "" if teaching.card is None else the_card(teaching.card)
    parts = [_(teaching.text).format(**names)] if teaching.text else []
    parts += [tell_contrast(teaching.contrast, names_both=True)] if teaching.contrast else []
    return [" ".join(parts)] if parts else []


def coach_lines(names: Sequence[str], found: Review | AllPassedReview | None) -> list[str]:
    if found is None:
        return [_("The coach needs a game that was played, with all cards known.")]
    doubts = [_doubt_line(names, each) for each in found.doubts]
    if isinstance(found, AllPassedReview):
        passes = doubts or [_("By what each could see, all three were right to pass.")]
        return [*_ramsch_lines(names, found), *passes] if found.is_ramsch else passes
    if found.winnable is None:
        verdict = _(
            "This deal is too hard to solve: the coach has not looked before trick {trick}."
        )
    elif found.winnable:
        verdict = _("With open cards, {player} could win this game against any defence.")
    else:
        verdict = _("With open cards, the best defence would beat {player}'s best play.")
    lines = [verdict.format(player=names[found.declarer], trick=found.from_trick)]
    lines += (tell_turning(names, found, turning) for turning in found.turnings)
    if not found.turnings and found.winnable is None:
        lines.append(_("From there on, no card changed the outcome."))
    elif not found.turnings:
        lines.append(_("No card that was played changed that."))
    sound = _("By what each could see, the bidding and the declaration were sound.")
    if not found.had_bidding:
        sound = _("By what the declarer could see, the declaration was sound.")
    return lines + (doubts or [sound])


def _ramsch_lines(names: Sequence[str], found: AllPassedReview) -> list[str]:
    lines = [tell_turning(names, found, each) for each in found.turnings]
    return lines or [_("Nobody lost this Ramsch through a card that was clearly a mistake.")]


def tell_turning(names: Sequence[str], found: Review | AllPassedReview, turning: Turning) -> str:
    if isinstance(found, AllPassedReview):
        text = _("Trick {trick}: {player}'s {card} was a mistake.")
    elif turning.player is found.declarer:
        text = _("Trick {trick}: {player}'s {card} gave the game away.")
    else:
        text = _("Trick {trick}: {player}'s {card} let the declarer win.")
    player, card = names[turning.player], card_name(turning.card)
    return f"{text.format(trick=turning.trick, player=player, card=card)} {_blame(turning)}"


def _blame(turning: Turning) -> str:
    if turning.mistake is None:
        better = ", ".join(map(card_name, turning.better))
        return _("Better: {cards}. That was hard to know.").format(cards=better)
    return f"{_('That could be seen.')} {tell_contrast(turning.mistake, names_both=True)}"


def _doubt_line(names: Sequence[str], doubt: Doubt) -> str:
    text = {
        Doubted.BID: _(
            "{player} went too far at {bid}: the best game for it was {game}, with a chance of "
            "{chance}%."
        ),
        Doubted.PASS: _(
            "{player} should not have passed at {bid}: {game} was worth {value}, with a chance of "
            "{chance}%."
        ),
        Doubted.GAME: _("{player} had a better game in {game}: {chance}%, against {own}%."),
        Doubted.BURIAL: _("{player} should have buried {cards}: {chance}%, against {own}%."),
        Doubted.SPITZE: _(
            "{player} should not have announced the Spitze: {chance}% without it, against {own}%."
        ),
        Doubted.GRAND_HAND: _(
            "{player} should have passed: {game} had a chance of only {chance}%."
        ),
        Doubted.RAMSCH: _(
            "{player} should have played {game} in place of the Ramsch, with a chance of {chance}%."
        ),
    }[doubt.choice]
    if doubt.choice is Doubted.GAME and doubt.chance < doubt.own_chance + 0.1:
        text = _("{player} could have scored more with {game}, which had a chance of {chance}%.")
    if doubt.choice is Doubted.BID and doubt.value < doubt.bid:
        text = _("{player} overbid at {bid}: {game} is worth only {value} with those cards.")
    return text.format(
        player=names[doubt.player],
        value=doubt.value,
        bid=doubt.bid,
        game=contract_name(doubt.contract),
        cards=card_list(doubt.buried),
        chance=round(100 * doubt.chance),
        own=round(100 * doubt.own_chance),
    )
