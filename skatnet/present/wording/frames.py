"""A recorded deal as steps with all hands open."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from ...app.coaching import reviewing
from ...base.background import background
from ...bots.fortunes import fortunes
from ...bots.reviews import AllPassedReview, Review
from ...iss import Replay, ending
from ...language.i18n import _
from ...language.terms import position_name
from ...rules import Card, Deal, Declare, OpenDeal, Play, Position, RuleSet, SeatView
from ...table.events import Moved
from .sentences import card_list, tell_move


@dataclass(frozen=True, slots=True)
class Frame:
    deal: Deal
    hands: tuple[frozenset[Card] | None, ...]
    skat: frozenset[Card] | None
    text: str
    view: SeatView | None = None
    """Of the player in turn."""


def title(replay: Replay) -> str:
    if own := re.fullmatch(r"[0-9a-f]{16}-(\d{1,4})", replay.id or ""):  # one of our matches
        return _("Deal {number}").format(number=own[1])
    if replay.id:
        return _("Game {id}").format(id=replay.id)
    return _("Game at line {line}").format(line=replay.line)


def round_name(replay: Replay) -> str:
    """It explains why nobody bids."""
    return _("Ramsch round") if RuleSet.IN_RAMSCH_ROUND in replay.rules else ""


def frames(replay: Replay) -> list[Frame]:
    """The deal as dealt, and after each move. Empty if not even the cards can be read."""
    if not replay.cards:
        return []
    game = OpenDeal(replay.cards, replay.rules)
    steps = [Frame(game.deal, tuple(game.hands), game.skat, _("The cards are dealt."))]
    for position, move in replay.moves:
        game.push(move, position)
        player = replay.names[position]
        text = tell_move(Moved(player, move, game.deal, replay.names))
        if isinstance(move, Play) and not game.deal.trick.cards:
            winner = replay.names[game.deal.trick.leader]
            text = f"{text} {_('{player} takes the trick.').format(player=winner)}"
        view = None if game.deal.to_move is None else game.view(game.deal.to_move)
        steps.append(Frame(game.deal, tuple(game.hands), game.skat, text, view))
    return steps


def replay_lines(replay: Replay) -> Iterator[str]:
    """All hands are listed after the deal, the declaration and each trick."""
    yield ", ".join(filter(None, (title(replay), round_name(replay))))
    for frame in frames(replay):
        yield frame.text
        last = frame.deal.moves[-1][1] if frame.deal.moves else None
        new_trick = isinstance(last, Play | Declare) and not frame.deal.trick.cards
        if last is None or (new_trick and frame.deal.to_move is not None):
            for position, hand in zip(Position, frame.hands, strict=True):
                cards = "??" if hand is None else card_list(hand, frame.deal)
                yield f"  {replay.names[position]} ({position_name(position)}): {cards}"
        if last is None and frame.skat:
            yield "  " + _("The skat: {cards}").format(cards=card_list(frame.skat))
    yield from ending(replay)


def review_job(replay: Replay) -> Callable[[], Review | AllPassedReview | None]:
    return reviewing(replay.cards, replay.moves, replay.rules)


def fortunes_job(replay: Replay) -> Callable[[], tuple[int, ...]]:
    hurried = not background().is_quick
    return partial(fortunes, replay.cards, replay.moves, replay.rules, hurried=hurried)


def fortunes_lines(replay: Replay) -> list[str]:
    if not (chances := fortunes_job(replay)()):
        return []
    text = _("The declarer's chance before each trick, as the cards lay: {chances}")
    return [text.format(chances=", ".join(f"{each}%" for each in chances[:-1:3]))]
