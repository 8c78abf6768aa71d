"""Hints with their reasons, the coach's review, and the words of a lesson."""

from collections.abc import Sequence

from ...app.lessons import LESSONS
from ...app.news import Hint, Practice, Teaching
from ...bots.reasons import MoveReason, Why
from ...bots.reviews import AllPassedReview, Doubt, Doubted, Review, Turning
from ...language.i18n import N_, _, ngettext
from ...language.terms import capitalised, card_name, contract_name, move_name, suit_name
from ...rules import DECK, Deal, Suit
from .sentences import card_list

_REASONS = {
    Why.ONLY_CARD: N_("It is the only card that you may play."),
    Why.UNBEATABLE: N_("No card that is still out can beat it."),
    Why.TOP_OF_SUIT: N_("No higher card in {suit} is out, so only a trump can beat it."),
    Why.DECLARER_IS_VOID: N_(
        "The declarer has no {suit} left, and must trump or let the trick go."
    ),
    Why.GOES_VOID: N_("It is your last card in {suit}, so you can trump that suit next time."),
    Why.LONGEST_SUIT: N_("It comes from your longest plain suit, in which you have {count} cards."),
    Why.CHEAP_LEAD: N_("It gives no points away if the trick is lost."),
    Why.TAKES_TRICK: N_("It takes the trick, with {count} card points."),
    Why.TAKES_OVER: N_(
        "It beats the lead, so the last player needs a better card to take the trick."
    ),
    Why.FEEDS_PARTNER: N_("Your partner has the trick: add {count} points to it."),
    Why.BACKS_PARTNER: N_("Your partner has the trick so far, and this adds {count} points."),
    Why.LEAVES_TO_PARTNER: N_(
        "Your partner's card is the highest so far, so you need not beat it."
    ),
    Why.GIVES_LEAST: N_("You cannot take the trick, so give it as few points as you can."),
    Why.PARTNER_TO_COME: N_("Your partner plays after you, and can still try for the trick."),
    Why.SAVES_HIGHER: N_("It lets a trick of {count} points go, and saves your higher card."),
    Why.DUCKS: N_("It does not take the trick."),
    Why.CANNOT_DUCK: N_("None of the cards that you may play stays below the trick."),
    Why.LEAVES_TO_DECLARER: N_("It leaves the declarer holding the trick."),
    Why.KEEPS_SPITZE: N_("It keeps your Spitze, the {card}, for the last trick."),
    Why.FORCES_SPITZE: N_(
        "The Spitze, the {card}, is the declarer's last trump, and this forces it out."
    ),
    Why.OUTLASTS_SPITZE: N_("It saves your trumps: one that lasts to the end beats the Spitze."),
    Why.BEST_BY_THE_BOT: N_("The bot rates it best, given what has been bid and played."),
    Why.WORTH_A_BID: N_("The bot expects you to make {game} about {count} times in 100."),
    Why.PASSING_COSTS: N_(
        "You would win only about {count} times in 100, but the bot expects passing to cost more."
    ),
    Why.TOO_RISKY: N_("Your best game at that bid is {game}, made about {count} times in 100."),
    Why.TOO_CHEAP: N_("Your likeliest game, {game}, is worth only {count}."),
    Why.SKAT_HELPS: N_(
        "With the skat you would win about {count} times in 100; so far {game} looks best."
    ),
    Why.SURE_GAME: N_("{game} cannot be lost with these cards."),
    Why.BEST_GAME: N_("The bot expects you to make it about {count} times in 100."),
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
    Why.BURY_FOR: N_("That is for {game}, and puts {count} card points away."),
    Why.BURY_FOR_NULL: N_("That is for {game}, in which it leaves you the safest ten cards."),
    Why.SEE_THE_SKAT: N_("Taking it lets you get rid of two cards, and doubles nothing."),
    Why.PUSH_UNSEEN: N_("The bot expects someone else to lose, and this doubles their loss."),
    Why.PUSH_UNSEEN_TO_CAP: N_(
        "The bot expects someone else to lose, and this doubles their loss, up to {count}."
    ),
    Why.WORTH_A_RE: N_("Re pays if you win two games in three, and this hand should."),
    Why.NOT_WORTH_A_RE: N_("Re pays only if you win two games in three, and this hand may not."),
    Why.PUSH_AWAY: N_("That takes {count} card points out of your hand."),
}


def tell_reason(reason: MoveReason) -> str:
    count = reason.count
    counted = {
        Why.DRAW_TRUMPS: ngettext(
            "{count} trump is still out: draw it.",
            "{count} trumps are still out: draw them.",
            count,
        ),
        Why.DRAW_UNSEEN_TRUMPS: ngettext(
            "{count} trump may still be out: draw it.",
            "Up to {count} trumps are still out: draw them.",
            count,
        ),
        Why.SHEDS: ngettext(
            "Get rid of it, as {count} unseen card of its suit is lower.",
            "Get rid of it, as {count} unseen cards of its suit are lower.",
            count,
        ),
        Why.LOW_LEAD: ngettext(
            "{count} unseen card of its suit is higher.",
            "{count} unseen cards of its suit are higher.",
            count,
        ),
    }
    game = contract_name(reason.contract) if reason.contract else ""
    suit = "" if reason.suit is None else suit_name(reason.suit)
    card = "" if reason.card is None else card_name(reason.card)
    text = counted.get(reason.why) or _(_REASONS[reason.why])
    return capitalised(text.format(count=count, game=game, suit=suit, card=card))


def tell_hint(hint: Hint, deal: Deal | None) -> str:
    return (
        f"{_('Hint: {move}').format(move=move_name(hint.move, deal))}. {tell_reason(hint.reason)}"
    )


def practice_title(practice: Practice) -> str:
    if not practice.number:
        return _("Practice")
    text = _("Lesson {number}/{count}: {title}")
    return text.format(number=practice.number, count=len(LESSONS), title=_(practice.title))


def open_cards_note() -> str:
    return _("This is a practice deal: nothing is encrypted, proven or stored.")


def tell_teaching(teaching: Teaching) -> list[str]:
    names = {card.name: card_name(card) for card in DECK} | {str(s): suit_name(s) for s in Suit}
    return [_(teaching.text).format(**names)] if teaching.text else []


def coach_lines(names: Sequence[str], found: Review | AllPassedReview | None) -> list[str]:
    if found is None:
        return [_("The coach needs a game that was played, with all cards known.")]
    doubts = [_doubt_line(names, each) for each in found.doubts]
    if isinstance(found, AllPassedReview):
        passes = doubts or [_("By what each could see, all three were right to pass.")]
        return passes if found.slips is None else [*_ramsch_lines(names, found.slips), *passes]
    if found.winnable is None:
        verdict = _("The coach had to stop: it has not solved the tricks before trick {trick}.")
    elif found.winnable:
        verdict = _("With open cards, {player} could win this game against any defence.")
    else:
        verdict = _("With open cards, the best defence would beat {player}'s best play.")
    lines = [verdict.format(player=names[found.declarer], trick=found.from_trick)]
    for turning in found.turnings:
        if turning.player is found.declarer:
            text = _("Trick {trick}: {player}'s {card} gave the game away. Better: {cards}.")
        else:
            text = _("Trick {trick}: {player}'s {card} let the declarer win. Better: {cards}.")
        blame = _("That could be seen.") if turning.could_have_seen else _("That was hard to know.")
        lines.append(f"{_turning_line(text, names, turning)} {blame}")
    if not found.turnings and found.winnable is None:
        lines.append(_("From there on, no card changed the outcome."))
    elif not found.turnings:
        lines.append(_("No card that was played changed that."))
    sound = _("By what each could see, the bidding and the declaration were sound.")
    if not found.had_bidding:
        sound = _("By what the declarer could see, the declaration was sound.")
    return lines + (doubts or [sound])


def _ramsch_lines(names: Sequence[str], slips: Sequence[Turning]) -> list[str]:
    text = _("Trick {trick}: {player}'s {card} was costly. Better: {cards}.")
    lines = [_turning_line(text, names, each) for each in slips]
    heading = _("The coach has played this Ramsch on from each card, with open hands.")
    return [heading, *(lines or [_("No other card would have saved the loser much.")])]


def _turning_line(text: str, names: Sequence[str], turning: Turning) -> str:
    player, card = names[turning.player], card_name(turning.card)
    better = ", ".join(map(card_name, turning.better))
    return text.format(trick=turning.trick, player=player, card=card, cards=better)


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
