"""The human seat: turns what XSkat draws into moves, and the bot's moves into clicks."""

import time

from skatnet.rules import (
    Bid,
    Bury,
    Contract,
    Declare,
    Game,
    Hold,
    OpenDeal,
    Pass,
    Phase,
    PickUp,
    Play,
    Position,
    RuleSet,
)

from .display import Stalled
from .program import CARDS

GAMES = {
    "Diamond": Game.DIAMONDS,
    "Heart": Game.HEARTS,
    "Spade": Game.SPADES,
    "Club": Game.CLUBS,
    "Null": Game.NULL,
    "Grand": Game.GRAND,
}
_HAND_Y, _MIDDLE_Y, _OPEN_Y, _BID_Y = 304, 145, 3, 121
_TRICK_X, _SKAT_X = (224, 288, 352), (256, 320)
_YES, _PASS, _DONE = (286, 260), (350, 260), (320, 260)
_CENTRE = 320


class Seat:
    """Its own `OpenDeal` is told only what the screen shows, so the bot can learn no more."""

    def __init__(self, display, position, bot, *, is_ramsch=False):
        self._display, self._position, self._bot = display, Position(position), bot
        self._slots = {}
        self.moves = []
        """In order. A computer's burial is without its cards."""
        self.seconds = []
        self.cpu_seconds = []
        drawn = self._look()
        cards = [None] * 32
        cards[position * 10 : position * 10 + 10] = self._slots.values()
        self._table = OpenDeal(cards, RuleSet.RAMSCH if is_ramsch else RuleSet.TOURNAMENT)
        for _seat in Position if is_ramsch else ():
            self._push(Pass())
        self._follow(drawn)

    def play(self):
        """Play the deal to its end. Each round makes a move or raises, so it cannot spin."""
        while (deal := self._table.deal).phase is not Phase.OVER:
            if deal.to_move is self._position:
                self._own_move()
            elif deal.phase is Phase.CHOOSING:
                self._hear_declaration()
            else:
                raise Stalled(f"XSkat waits out of turn, showing {self._display.dialog}")

    def _push(self, move):
        self._table.push(move)
        self.moves.append(move)

    def _look(self):
        drawn = self._display.until_idle()
        for item in drawn:
            if item.y == _HAND_Y and isinstance(item.what, int):
                self._slots[item.x] = CARDS[item.what]
        return drawn

    def _follow(self, drawn):
        """Make the computers' bids and cards."""
        for item in drawn:
            deal = self._table.deal
            if deal.phase is Phase.BIDDING and item.y == _BID_Y and item.what:
                if deal.to_move is not self._position.next(1 if item.x < _CENTRE else 2):
                    raise Stalled(f"a computer says {item.what!r} out of turn")
                said = {"Yes": Hold(), "Pass": Pass()}
                self._push(said.get(item.what) or Bid(int(item.what)))
            elif deal.phase is Phase.PLAYING:
                for card in _cards([item], _MIDDLE_Y, _TRICK_X):
                    if card not in deal.played:
                        if deal.to_move is self._position:
                            raise Stalled(f"XSkat played {card} in our turn")
                        self._push(Play(card))

    def _think(self):
        view = self._table.view(self._position)
        started, cpu_started = time.perf_counter(), time.process_time()
        move = self._bot(view)
        self.seconds.append(time.perf_counter() - started)
        self.cpu_seconds.append(time.process_time() - cpu_started)
        if isinstance(move, Bid):
            # XSkat offers only the next value.
            return next(legal for legal in view.legal_moves() if isinstance(legal, Bid))
        return move

    def _own_move(self):
        move = self._think()
        if isinstance(move, PickUp):
            self._pick_up()
            return
        self._push(move)
        match move:
            case Bid() | Hold():
                self._display.click(*_YES)
            case Pass():
                self._display.click(*_PASS)
            case Declare(contract):
                self._declare(contract)
            case Play(card):
                self._click_card(card)
            case _:
                raise Stalled(f"XSkat has no move {move}")
        drawn = self._look()
        if isinstance(move, Play) and move.card not in _cards(drawn, _MIDDLE_Y, _TRICK_X):
            raise Stalled(f"XSkat did not take {move.card}")
        self._follow(drawn)

    def _click_card(self, card):
        x = next(x for x, held in self._slots.items() if held is card)
        self._display.click(x + 20, _HAND_Y + 46)

    def _pick_up(self):
        self._display.press("No")
        skat = _cards(self._look(), _MIDDLE_Y, _SKAT_X)[-2:]
        self._table.learn_skat(skat)
        self._push(PickUp())
        burial = self._think()
        self._push(burial)
        # A click swaps a hand card with the left and the right skat card in turn. One that is
        # to stay may thus have to come up, and goes down again on the other side.
        for side in (0, 1):
            if set(skat) == burial.cards:
                break
            card = min(burial.cards.difference(skat))
            self._click_card(card)
            skat[side] = card
            self._look()
        if set(self._slots.values()) != self._table.hands[self._position]:
            raise Stalled(f"XSkat did not bury {burial}")
        self._display.click(*_DONE)
        self._look()

    def _declare(self, contract):
        labels = ["Yes"] if contract.hand else []
        labels += [name for name, game in GAMES.items() if game is contract.game]
        if contract.ouvert or contract.schneider:
            highest = "Schwarz" if contract.schwarz else "Schneider"
            labels.append("Ouvert" if contract.ouvert else highest)
        for label in labels:
            self._display.press(label)
            self._look()
        self._display.press("Play")

    def _hear_declaration(self):
        dialog = self._display.dialog
        if dialog is None or "Playing" not in dialog.texts:
            raise Stalled(f"no game is announced in {dialog}")
        contract = contract_in(" ".join(dialog.texts))
        if not contract.hand:
            self._push(PickUp())
            self._push(Bury())
        self._push(Declare(contract))
        self._display.press(dialog.texts[-1])
        drawn = self._look()
        if contract.ouvert:
            self._table.learn_open_hand(_cards(drawn, _OPEN_Y))
        self._follow(drawn)


def contract_in(text):
    words = text.title().split()
    game = next(GAMES[word] for word in words if word in GAMES)
    return Contract(game, *(flag in words for flag in ("Hand", "Schneider", "Schwarz", "Ouvert")))


def _cards(drawn, y, columns=None):
    return [
        CARDS[item.what]
        for item in drawn
        if isinstance(item.what, int) and item.y == y and (columns is None or item.x in columns)
    ]
