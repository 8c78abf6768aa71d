"""The moves of one record, turned into moves of the rules engine."""

from collections.abc import Sequence
from itertools import chain

from ..base.safe_text import safe
from ..language.i18n import _
from ..language.terms import refusal
from ..rules import (
    DECK,
    Bury,
    Card,
    Declare,
    IllegalMove,
    Move,
    NotationError,
    OpenDeal,
    Phase,
    Position,
    Ramsch,
    Result,
    RuleSet,
    SeatView,
    opens_hand,
    parse_card,
    parse_move,
)
from ..rules.cards import UNKNOWN
from ..rules.rule_set import WITH_FIGURE, house_rule
from .decode import western
from .write import RULE_WORDS, UNPLAYED

_SEATS = {str(position.value): position for position in Position}
_DEPARTURES = {f"{cause}.{seat}" for cause in ("TI", "LE") for seat in _SEATS}


class Fault(Exception):
    """Why a record cannot be replayed, already translated."""


def _cards(text: str) -> list[Card | None]:
    return [None if name == UNKNOWN else parse_card(name) for name in text.split(".")]


def _known(cards: Sequence[Card | None]) -> frozenset[Card]:
    return frozenset(card for card in cards if card is not None)


class Playback:
    def __init__(self, names: tuple[str, ...]) -> None:
        self.names = names
        self.number = 0
        """Of the move being read; the dealing is move 1."""
        self.cards: tuple[Card | None, ...] = ()
        self.moves: list[tuple[Position, Move]] = []
        self.interrupted = False
        self.rules = RuleSet.TOURNAMENT
        self._table = OpenDeal([None] * len(DECK))
        self._declared: Declare | None = None
        """A record names the game before the burial; the rules want it after."""

    def name_rules(self, text: str) -> None:
        """Before the first move, from `HR[]`."""
        for word in text.casefold().split():
            name, sign, figure = word.partition("=")
            rule = RULE_WORDS.get(name)
            if rule is not None and (sign or rule in WITH_FIGURE):
                rule = house_rule(f"{rule}={figure}")
            if rule is None:
                raise Fault(_('"{text}" is not a house rule').format(text=safe(word, 40)))
            self.rules = self.rules.switched(rule, True)

    def step(self, who: str, text: str) -> None:
        self.number += 1
        try:
            if self.number == 1:
                self._deal(who, text)
            elif who == "w":
                self._server_move(text)
            elif who not in _SEATS or not text:
                raise NotationError(f"{who} {text}".strip())
            else:
                self._player_move(_SEATS[who], text)
        except NotationError as error:
            shown = safe(western(error.text))
            raise Fault(_('"{text}" is not a card, a game or a move').format(text=shown)) from None
        except IllegalMove as error:
            raise Fault(refusal(error, self.names[_SEATS[who]])) from None

    def result(self, comment: str) -> Result | Ramsch | None:
        """The score where the record stops; None if the deal was passed in."""
        table = self._table
        if table.deal.phase is not Phase.OVER:
            if table.deal.announcement_failed:
                table.deal = table.deal.stopped_at_failed_announcement()
            elif table.deal.conceded:
                raise Fault(_("the record ends after only one defender has conceded"))
            else:
                raise Fault(_("the record ends before the deal is over"))
        if table.deal.needs_declarer_cards:
            self._find_declarer_cards(comment)
        try:
            return table.result()
        except ValueError:
            raise Fault(_("the score depends on cards that the record does not show")) from None

    def view_in_turn(self) -> SeatView:
        table, position = self._table, self._table.deal.to_move
        if position is None or self.interrupted:
            raise Fault(_("the deal is over"))
        if table.hands[position] is None:
            message = _("it is {player}'s turn, but the record does not show those cards")
            raise Fault(message.format(player=self.names[position]))
        return table.view(position)

    def _deal(self, who: str, text: str) -> None:
        if who != "w":
            raise Fault(_("the first move must deal the cards"))
        cards = _cards(text.replace("|", "."))
        try:
            self._table = OpenDeal(cards, self.rules)
        except ValueError:
            raise Fault(_("a deal needs 32 different cards")) from None
        self.cards = self._table.cards

    def _server_move(self, text: str) -> None:
        table = self._table
        if text in _DEPARTURES:
            self.interrupted = table.deal.phase is not Phase.OVER
            return
        shown = _cards(text)
        skat = _known(shown)
        if table.deal.phase is not Phase.BURYING or len(shown) != 2:
            raise Fault(_("two cards are shown as the skat, and only after a pick-up"))
        if shown == [None, None] or skat == table.skat:
            return
        is_as_dealt = True not in table.deal.pushes
        pick_up = table.pop()
        held = _known(self.cards[:30]) if is_as_dealt else {*chain(*filter(None, table.hands))}
        if len(skat) != 2 or table.skat is not None or skat & held:
            raise Fault(_("the skat that is shown is not the one that was dealt"))
        self.cards = (*self.cards[:30], *shown) if is_as_dealt else self.cards
        table.learn_skat(skat)
        table.push(pick_up)

    def _player_move(self, position: Position, text: str) -> None:
        if self.interrupted:
            raise Fault(_("the record goes on after a player has left"))
        if text == UNKNOWN:
            raise Fault(
                _("{player} plays an unknown card (??)").format(player=self.names[position])
            )
        if self._table.deal.phase is Phase.BURYING:
            self._after_pick_up(position, text)
            return
        name, dot, rest = text.partition(".")
        move = parse_move(name)
        if dot and not opens_hand(move) and not isinstance(move, Declare):
            raise NotationError(text)
        self._push(position, move)
        if dot:
            self._lay_open(position, move, _cards(rest))

    @staticmethod
    def _is_card(name: str) -> bool:
        return name == UNKNOWN or name in Card.__members__

    def _after_pick_up(self, position: Position, text: str) -> None:
        """The game, the burial and any open cards: in one move, or in two in either order."""
        names = text.split(".")
        if not self._is_card(names[0]):
            move = parse_move(names.pop(0))
            if not isinstance(move, Declare) or self._declared:
                self._push(position, move)  # refused with the rule that it breaks
                return
            self._table.deal.after(position, Bury()).after(position, move)
            self._declared = move
        if not names:
            return
        cards = _cards(".".join(names))
        self._push(position, Bury(None if cards[:2] == [None, None] else _known(cards[:2])))
        if self._declared:
            self._push(position, self._declared)
        if cards[2:]:
            self._lay_open(position, self._declared or Bury(), cards[2:])

    def _push(self, position: Position, move: Move) -> None:
        table = self._table
        if isinstance(move, Bury) and table.deal.phase is Phase.BURYING:
            others = (table.hands[position.next(step)] or () for step in (1, 2))
            if any(not (move.cards or frozenset()).isdisjoint(hand) for hand in others):
                raise Fault(_("a buried card belongs to another player"))
            if move.cards is None and position is table.deal.to_move:
                table.hands[position] = None  # any ten of the twelve may be left
        table.push(move, position)
        self.moves.append((position, move))

    def _lay_open(self, position: Position, move: Move, shown: list[Card | None]) -> None:
        table = self._table
        if not opens_hand(move):
            raise Fault(_("open cards are listed, but the game is not Ouvert"))
        if table.hands[position] is None and None not in shown:
            self._learn_hand(position, _known(shown))

    def _learn_hand(self, declarer: Position, cards: frozenset[Card]) -> None:
        table = self._table
        elsewhere = table.deal.played.union(table.skat or (), *(h or () for h in table.hands))
        if len(cards) != 10 - len(table.deal.cards_played_by(declarer)) or cards & elsewhere:
            raise Fault(_("the open cards cannot be the declarer's hand"))
        table.learn_open_hand(cards)

    def _find_declarer_cards(self, comment: str) -> None:
        """Fill in the declarer's hand or the skat from the comment, or as the cards left over."""
        table, declarer = self._table, self._table.deal.declarer
        assert declarer is not None
        if table.hands[declarer] is None and comment.startswith(UNPLAYED):
            names = comment.removeprefix(UNPLAYED).split(".")
            self._learn_hand(declarer, frozenset(c for c in DECK if c.name in names))
        places = [*table.hands, table.skat]
        if places.count(None) == 1:
            rest = frozenset(DECK).difference(table.deal.played, *(p or () for p in places))
            if table.skat is None:
                table.learn_skat(rest)
            elif table.hands[declarer] is None:
                table.learn_open_hand(rest)
