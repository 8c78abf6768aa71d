"""The coach's review of a deal, in words."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence

from ..base.errors import Failure
from ..bots.coach import review
from ..language.i18n import _
from ..language.terms import card_name
from ..rules import Bury, Card, Move, Position
from ..table.events import DealOpened
from .news import Coached


class Coach:
    """Reviews a table's last deal when asked, one search at a time."""

    def __init__(self, show: Callable[[Coached], None]) -> None:
        self.record: DealOpened | None = None
        self._show = show
        self._searching = threading.Lock()
        self._asked: DealOpened | None = None
        self._lesson: Coached | None = None

    def ask(self) -> None:
        if self.record is None:
            raise Failure(_("the coach looks at a deal once it is over"))
        if self._asked is not self.record:
            self._asked, self._lesson = self.record, None
            # A daemon, so that a long search never delays the way out.
            threading.Thread(target=self._review, args=(self.record,), daemon=True).start()
        elif self._lesson is not None:
            self._show(self._lesson)

    def _review(self, record: DealOpened) -> None:
        with self._searching:
            lesson = Coached(record.number, tuple(_coach_record(record)))
        if self._asked is record:
            self._lesson = lesson
        self._show(lesson)


def _coach_record(record: DealOpened) -> list[str]:
    moves = [
        (who, Bury(record.buried) if isinstance(m, Bury) else m) for who, m in record.deal.moves
    ]
    return coach_lines(record.players, record.cards, moves)


def coach_lines(
    names: Sequence[str], cards: Sequence[Card | None], moves: Sequence[tuple[Position, Move]]
) -> list[str]:
    found = review(cards, moves) if cards else None
    if found is None:
        return [_("The coach needs a declared game with all cards known.")]
    if found.winnable is None:
        verdict = _("The first tricks are too hard to solve; this holds from trick {trick}.")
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
        better = ", ".join(map(card_name, turning.better))
        player, card = names[turning.player], card_name(turning.card)
        lines.append(text.format(trick=turning.trick, player=player, card=card, cards=better))
    if not found.turnings:
        lines.append(_("No card that was played changed that."))
    return lines
