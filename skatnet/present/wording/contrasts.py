"""Two cards compared, in one sentence: the verdict, what differs, and both chances."""

from dataclasses import replace

from ...bots.contrast import Aims, Bearing, Contrast, Difference, Verdict
from ...bots.events import Aim
from ...language.i18n import _, pgettext, reader
from ...language.terms import capitalised, card_name, german_suits, rank_name, suit_name
from ...rules import Card, Rank
from .clauses import AIMS, EVENTS

_LONGEST = 216
"""Letters that fit into three lines of the smallest screen. Beyond that, a second clause goes."""
_FEW_DEALS = 100
"""With fewer, a percentage is only rough."""


def tell_contrast(found: Contrast, *, names_both: bool = False) -> str:
    """Without `names_both` it follows the name of the better card."""
    is_too_long = len(_sentence(found, names_both=True, is_brief=False)) > _LONGEST
    return _sentence(found, names_both=names_both, is_brief=is_too_long)


def _sentence(found: Contrast, *, names_both: bool, is_brief: bool) -> str:
    verdict = _verdict(found, names_both=names_both)
    verdict = capitalised(verdict.format(card=the_card(found.card), other=the_card(found.instead)))
    if found.verdict is Verdict.SAME:
        return f"{verdict}: {_('no card that the others may still hold ranks between them')}."
    difference = found.difference
    if isinstance(difference, Aims):
        reason = _aims(found, difference, is_brief=is_brief)
    elif difference is not None:
        difference = replace(difference, purpose=None) if is_brief else difference
        verdict, reason = _qualified(verdict, found, difference), _event(found, difference)
    elif found.is_better:
        reason = _("it works out better over the rest of the deal")
    else:
        reason = _("which does better depends on how the hidden cards lie")
    return f"{verdict}: {_after_a_colon(reason)} ({_figures(found)})."


def _qualified(verdict: str, found: Contrast, difference: Difference) -> str:
    if difference.bearing is Bearing.IN_PART:
        return f"{verdict}, {_('partly for this reason')}"
    is_level = _is_close(found) and round(100 * found.chance) >= round(100 * found.chance_instead)
    if difference.bearing is Bearing.IN_ITS_FAVOUR and is_level:
        return f"{verdict}, {_('with one advantage')}"
    return verdict


def _after_a_colon(clause: str) -> str:
    return capitalised(clause) if reader().language == "de" else clause


def _verdict(found: Contrast, *, names_both: bool) -> str:
    if found.is_better:
        texts = _("better than {other}"), _("{card} is better than {other}")
    elif found.verdict is Verdict.SAME:
        texts = _("just as good as {other}"), _("{card} is just as good as {other}")
    elif _is_close(found):
        texts = _("about as good as {other}"), _("{card} is about as good as {other}")
    elif found.chance < found.chance_instead:
        texts = _("not clearly worse than {other}"), _("{card} is not clearly worse than {other}")
    elif found.has_a_point:
        texts = _("perhaps better than {other}"), _("{card} is perhaps better than {other}")
    else:
        texts = _("not clearly better than {other}"), _("{card} is not clearly better than {other}")
    return texts[names_both]


def _is_close(found: Contrast) -> bool:
    return found.is_close and found.deals >= _FEW_DEALS


def _event(found: Contrast, difference: Difference) -> str:
    own, other, card = _names(found, difference.card)
    suit = "" if difference.suit is None else suit_name(difference.suit)
    text, often = _(EVENTS[difference.event]), _often(difference, found.deals)
    text = text.format(card=card, own=own, other=other, suit=suit, often=often)
    if difference.purpose is not None:
        text = f"{_aim(difference.purpose, found.card, own)}; {text}"
    return " ".join(text.split()).replace(" ,", ",")


def _aims(found: Contrast, aims: Aims, *, is_brief: bool) -> str:
    own, other, _none = _names(found, None)
    purpose = _aim(aims.own, found.card, own)
    if aims.drawback is None:
        return purpose
    drawback = _aim(aims.drawback, found.instead, other)
    if is_brief:
        return drawback if aims.own.is_idle else purpose
    return _("{own}, whereas {other}").format(own=purpose, other=drawback)


def _aim(aim: Aim, card: Card, name: str) -> str:
    return _(AIMS[aim]).format(card=name, suit=suit_name(card.suit))


def _names(found: Contrast, subject: Card | None) -> list[str]:
    """The two cards have just been named, so their rank is enough unless another shares it."""
    cards = found.card, found.instead, subject
    ranks = [card.rank for card in set(cards) if card is not None]
    return [
        ""
        if card is None
        else the_card(card, is_known=card in cards[:2] and ranks.count(card.rank) == 1)
        for card in cards
    ]


def _often(difference: Difference, deals: int) -> str:
    """Nothing, if it is certain."""
    if difference.share == 1 and deals >= _FEW_DEALS:
        return ""
    if difference.share > 0.95 and deals >= _FEW_DEALS:
        return pgettext("event", "almost always")
    if difference.share_otherwise > difference.share / 2:
        return pgettext("event", "more often")
    if difference.share > 0.6:
        return pgettext("event", "usually")
    return pgettext("event", "often") if difference.share > 0.3 else pgettext("event", "sometimes")


def _figures(found: Contrast) -> str:
    chances = [found.chance, found.chance_instead]
    if found.is_ramsch:
        chances = [1 - each for each in chances]
    one, other = (round(100 * each) for each in chances)
    if found.is_ramsch:
        texts = _("risk of losing {one}% against {other}%"), _("risk of losing {one}% with both")
    elif found.verdict is Verdict.MORE_POINTS:  # shorter, to leave room for the points
        texts = _("chance {one}% against {other}%"), _("chance {one}% with both")
    else:
        texts = (
            _("chance of winning {one}% against {other}%"),
            _("chance of winning {one}% with both"),
        )
    figures = texts[one == other].format(one=one, other=other)
    if found.verdict is Verdict.MORE_POINTS:
        text = (
            _("saves about {points} points")
            if found.is_ramsch
            else _("gains about {points} points")
        )
        figures = f"{text.format(points=round(found.points))}; {figures}"
    return _("roughly: {figures}").format(figures=figures) if found.deals < _FEW_DEALS else figures


def the_card(card: Card, *, is_known: bool = False) -> str:
    """German needs the gender. Only aces and tens are ever objects, and they do not inflect."""
    if card.rank is Rank.ACE:
        text = pgettext("ace", "the {card}")
    elif card.rank in (Rank.KING, Rank.JACK) or (card.rank is Rank.QUEEN and german_suits()):
        text = pgettext("king", "the {card}")
    else:
        text = pgettext("ten", "the {card}")
    return text.format(card=rank_name(card.rank) if is_known else card_name(card))
