"""One attempt at a deal: the rules and the encrypted deck, moved on by entries.

`steps` lists what the clients owe before the next move: three commits, three shuffles and three
sets of shares at first, and more after a pick-up or a concession. While it is empty, the rules
engine says who is due. `check` is apart from `after`, so that a peer can skip the costly proofs
of entries that it wrote itself, or checked before a restart.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from .. import rules
from ..base.errors import CodedError
from ..crypto.deck import SKAT_SLOTS, Deck, foreign_slots
from ..crypto.group import ProofError
from ..crypto.hashing import Context
from ..rules import DECK, Card, Deal, Game, Move, Phase, Position, Ramsch, Result
from ..wire import entries
from ..wire.entries import Action
from ..wire.statements import Aside, Opened
from .codes import EntryFault


class InvalidEntry(CodedError, ValueError):
    """The due seat signed something that it may not."""


class Step(Enum):
    """What a client does by itself, without asking its player."""

    COMMIT = auto()
    SHUFFLE = auto()
    SHARE_HANDS = auto()
    SHARE_SKAT = auto()
    DISCLOSE = auto()
    HAND_OVER = auto()


_DEALING = tuple(
    (step, position)
    for step in (Step.COMMIT, Step.SHUFFLE, Step.SHARE_HANDS)
    for position in Position
)
_ACTION_FOR = {
    Step.COMMIT: entries.Commit,
    Step.SHUFFLE: entries.Shuffle,
    Step.SHARE_HANDS: entries.Share,
    Step.SHARE_SKAT: entries.Share,
    Step.DISCLOSE: entries.Disclose,
    Step.HAND_OVER: entries.HandOver,
}
NO_JACKS = [card for card in DECK if card not in Game.GRAND.trumps]


def move_of(action: Action) -> Move | None:
    """The move of the game that an action makes, if it makes one."""
    if isinstance(action, entries.Play):
        return rules.Play(DECK[action.card])
    if isinstance(action, entries.Bury | entries.Push):
        return rules.Bury()
    if not isinstance(action, entries.Say | entries.Open):
        return None
    try:
        move = rules.parse_move(action.move)
    except rules.NotationError:
        raise InvalidEntry(EntryFault.MISSPELT_MOVE) from None
    if isinstance(move, rules.Bury):
        raise InvalidEntry(EntryFault.BURIAL_UNPROVEN)
    if (
        str(move) != action.move
        or isinstance(move, rules.Play)
        or rules.opens_hand(move) != isinstance(action, entries.Open)
    ):
        raise InvalidEntry(EntryFault.MISSPELT_MOVE)
    return move


def move_in(aside: Aside) -> Move | None:
    """The move that an aside makes, if it is a well-formed one."""
    with suppress(rules.NotationError):
        move = rules.parse_move(aside.word)
        has_its_hand = rules.opens_hand(move) == (aside.hand is not None)
        if rules.is_aside(move) and has_its_hand and not aside.head:
            return move
    return None


def _cards(numbers: bytes | list[int]) -> frozenset[Card]:
    """Numbers that are no cards are left to the proof's check to refuse."""
    return frozenset(DECK[number] for number in numbers if number < len(DECK))


@dataclass(frozen=True, slots=True)
class DealState:
    attempt: int
    seats: tuple[int, ...]
    """Of forehand, middlehand and rearhand."""
    deal: Deal
    deck: Deck
    steps: tuple[tuple[Step, Position], ...] = _DEALING
    """Still to be taken before the next move."""
    disclosed_hand: frozenset[Card] = frozenset()
    disclosed_skat: frozenset[Card] = frozenset()
    earlier: tuple[tuple[Deal, Deck], ...] = field(default=(), compare=False, repr=False)
    """Before each move that was made in turn, for a take-back."""

    @property
    def step(self) -> Step | None:
        return self.steps[0][0] if self.steps else None

    @property
    def is_dealt(self) -> bool:
        return self.step not in (Step.COMMIT, Step.SHUFFLE, Step.SHARE_HANDS)

    @property
    def is_finished(self) -> bool:
        return self.deal.phase is Phase.OVER and not self.steps

    @property
    def due(self) -> Position:
        position = self.steps[0][1] if self.steps else self.deal.to_move
        assert position is not None
        return position

    @property
    def slots_to_share(self) -> list[int]:
        return foreign_slots(self.due) if self.step is Step.SHARE_HANDS else list(SKAT_SLOTS)

    @property
    def taker(self) -> Position:
        """For whom the skat is being unlocked."""
        assert self.deal.to_move is not None
        return self.deal.to_move

    def position_of(self, seat: int) -> Position | None:
        return Position(self.seats.index(seat)) if seat in self.seats else None

    def void_cards(self, card: Card) -> list[int] | None:
        """If playing this card calls for the void proof, the cards that the hand may hold."""
        following = self.deal.following
        if following is None or card in following:
            return None
        return [other for other in DECK if other not in following and other not in self.deal.played]

    def result(self) -> Result | Ramsch | None:
        skat = self.disclosed_skat
        if self.deal.needs_declarer_cards and not skat:
            skat = _cards(self.deck.shared_skat())
        return self.deal.result(self.disclosed_hand, skat)

    def check(self, context: Context, action: Action) -> None:
        """Raises `InvalidEntry`, `IllegalMove` or `ProofError`."""
        move = move_of(action)
        if self.step is not None:
            if not isinstance(action, _ACTION_FOR[self.step]):
                raise InvalidEntry(EntryFault[f"{self.step.name}_DUE"])
        elif move is None:
            raise InvalidEntry(EntryFault.MOVE_DUE)
        else:
            self.after_move(self.due, move, _opened_by(action))
            is_push = isinstance(action, entries.Push)
            if move == rules.Bury() and is_push != self.deal.variant.pushes_skat:
                raise InvalidEntry(EntryFault.MISSPELT_MOVE)

        deck, player = self.deck, self.due
        match action:
            case entries.Commit():
                deck.check_commit(context, action.commitment, action.key, action.proof)
            case entries.Shuffle():
                deck.check_shuffle(context, action.cards, action.proof)
            case entries.Share():
                deck.check_shares(context, player, self.slots_to_share, action.shares, action.proof)
            case entries.Bury():
                deck.check_burial(context, player, action.cards, action.proof)
            case entries.Push():
                deck.check_burial(context, player, action.cards, action.proof)
                pushed = deck.after_burial(player, action.cards)
                try:
                    pushed.check_void(context, player, SKAT_SLOTS, NO_JACKS, action.no_jack_proof)
                except ProofError:
                    raise InvalidEntry(rules.Rule.JACK_PUSHED) from None
            case entries.HandOver():
                deck.check_hand_over(context, self.taker, action.cards, action.proof)
            case entries.Play():
                deck.check_play(context, player, action.slot, action.card, action.proof)
                allowed = self.void_cards(DECK[action.card])
                if (allowed is None) != (action.void_proof is None):
                    raise InvalidEntry(EntryFault.VOID_PROOF_MISPLACED)
                if allowed is not None and action.void_proof is not None:
                    deck.check_void(
                        context, player, deck.held_slots(player), allowed, action.void_proof
                    )
            case entries.Open():
                deck.check_hand(context, player, action.hand.cards, action.hand.proof)
            case entries.Disclose():
                deck.check_hand(context, player, action.hand.cards, action.hand.proof)
                if (action.buried is None) == bool(deck.burials):
                    raise InvalidEntry(EntryFault.BURIAL_MISPLACED)
                if action.buried is not None:
                    deck.check_buried(context, player, action.buried.cards, action.buried.proof)

    def after(self, context: Context, action: Action) -> DealState:
        """The state after an action that has passed `check`."""
        state = replace(self, deck=self._deck_after(context, action), steps=self.steps[1:])
        if isinstance(action, entries.Disclose):
            skat = _cards(action.buried.cards if action.buried else b"")
            return replace(state, disclosed_hand=_cards(action.hand.cards), disclosed_skat=skat)
        move = move_of(action)
        if move is None:
            return state
        state = state.after_move(self.due, move, _opened_by(action))
        is_over = state.deal.phase is Phase.OVER
        return replace(state, earlier=() if is_over else (*self.earlier, (self.deal, self.deck)))

    def taken_back_to(self, moves: int) -> DealState:
        """As it was after that many moves. A card that is taken back has its old slot again."""
        place = max(n for n, (deal, _deck) in enumerate(self.earlier) if len(deal.moves) == moves)
        deal, deck = self.earlier[place]
        return replace(self, deal=deal, deck=deck, earlier=self.earlier[:place])

    def after_move(self, position: Position, move: Move, hand: Opened | None) -> DealState:
        """Raises `IllegalMove`. It does not look at the hand's proof."""
        held = None if hand is None else _cards(hand.cards) - self.deal.played
        deal = self.deal.after(position, move, held)
        deal = deal if held is None else deal.with_open_hand(held)
        return replace(self, deal=deal, steps=_steps_after(deal, self.deck, move))

    @property
    def unplayed_deck(self) -> Deck:
        """As it was before the first card, for the hand that an aside opens."""
        return replace(self.deck, played=frozenset())

    def _deck_after(self, context: Context, action: Action) -> Deck:
        match action:
            case entries.Commit():
                return self.deck.after_commit(context, action.commitment, action.key)
            case entries.Shuffle():
                return self.deck.after_shuffle(action.cards)
            case entries.Share():
                return self.deck.after_shares(self.slots_to_share, action.shares)
            case entries.Bury() | entries.Push():
                return self.deck.after_burial(self.due, action.cards)
            case entries.HandOver():
                return self.deck.after_hand_over(action.cards)
            case entries.Play():
                return self.deck.after_play(action.slot)
        return self.deck


def _opened_by(action: Action) -> Opened | None:
    return action.hand if isinstance(action, entries.Open) else None


def _steps_after(deal: Deal, deck: Deck, move: Move) -> tuple[tuple[Step, Position], ...]:
    if isinstance(move, rules.PickUp):
        if deck.burials:
            return ((Step.HAND_OVER, Position(deck.burials[-1].player)),)
        return tuple((Step.SHARE_SKAT, each) for each in Position if each is not deal.to_move)
    if not deal.needs_declarer_cards:
        return ()
    assert deal.declarer is not None and deal.contract is not None
    sharers = Position if deal.contract.hand else ()
    return (Step.DISCLOSE, deal.declarer), *((Step.SHARE_SKAT, each) for each in sharers)
