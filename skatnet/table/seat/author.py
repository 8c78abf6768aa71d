"""One seat's secrets: what it may see, and the entries that it writes."""

from dataclasses import replace

from ... import rules
from ...crypto.deck import SKAT_SLOTS
from ...crypto.hashing import Context, RandomBytes
from ...crypto.holder import Holder, Seed
from ...crypto.reveal import true_seed
from ...ledger.deal_state import NO_JACKS, DealState, Step
from ...rules import DECK, Card, Move, Phase, SeatView
from ...wire import entries
from ...wire.entries import Action, Opened
from ...wire.saved import Secret

_WHOLE_MATCH = 0


class Author:
    """Each deal's seed is hashed from one secret, so even an old journal can read its cards."""

    def __init__(self, seat: int, random: RandomBytes) -> None:
        self.seeds: dict[int, bytes] = {}
        """Those that are known to be the ones that we committed to."""
        self._seat = seat
        self._random = random
        self._saved: dict[int, bytes] = {}
        self._holders: dict[int, Holder] = {}

    def restore(self, secret: Secret) -> None:
        self._saved[secret.attempt] = secret.seed

    def new_secret(self) -> Secret | None:
        """To be saved, unless there is one."""
        if _WHOLE_MATCH in self._saved:
            return None
        self.restore(secret := Secret(_WHOLE_MATCH, self._random(32)))
        return secret

    def seed_of(self, state: DealState) -> bytes | None:
        """For a deal to which we have committed. None if the journal is too old to have it."""
        if state.attempt not in self.seeds:
            player = state.seats.index(self._seat)
            seeds = [self._saved[state.attempt]] if state.attempt in self._saved else []
            if _WHOLE_MATCH in self._saved:
                seeds.append(self._derived(state.deck.commitments[player].context))
            for seed in seeds:
                if true_seed(state.deck, player, seed):
                    self.seeds[state.attempt] = seed
        return self.seeds.get(state.attempt)

    def lacks_seed(self, state: DealState) -> bool:
        if state.attempt in self.seeds:
            return False
        position = state.position_of(self._seat)
        has_committed = position is not None and position < len(state.deck.commitments)
        return has_committed and self.seed_of(state) is None

    def view(self, state: DealState) -> SeatView:
        """For a deal whose cards are dealt."""
        position, deal, deck = state.position_of(self._seat), state.deal, state.deck
        if position is None or self.lacks_seed(state):
            return SeatView(deal, None)
        holder = self._holder(state)
        hand = _cards(list(holder.hand(deck)))
        if burial := deck.burial_by(position):
            found, buried = map(holder.seed.read, (burial.twelve[-2:], burial.buried))
            return SeatView(deal, position, hand, _cards(found), _cards(buried))
        if deal.phase is Phase.BURYING and state.step is None and position is deal.to_move:
            picked_up = _cards(holder.skat(deck))
            return SeatView(deal, position, hand | picked_up, picked_up)
        return SeatView(deal, position, hand)

    def take_step(self, context: Context, state: DealState) -> Action:
        if state.step is Step.COMMIT:
            return self._commit(context, state)
        holder, deck = self._holder(state), state.deck
        if state.step is Step.SHUFFLE:
            return entries.Shuffle(*holder.shuffle(context, deck))
        if state.step is Step.HAND_OVER:
            return entries.HandOver(*holder.hand_over(context, deck, state.taker))
        if state.step is Step.DISCLOSE:
            buried = None
            if deck.burials:
                cards = bytes(sorted(holder.skat(deck)))
                buried = Opened(cards, holder.prove_buried(context, deck))
            return entries.Disclose(self._open_hand(context, state), buried)
        return entries.Share(*holder.share(context, deck, state.slots_to_share))

    def make_move(self, context: Context, state: DealState, move: Move) -> Action:
        """For a move that the rules allow."""
        holder, deck = self._holder(state), state.deck
        if isinstance(move, rules.Play):
            slot, allowed = holder.hand(deck)[move.card], state.void_cards(move.card)
            held = deck.held_slots(holder.player)
            void_proof = (
                None if allowed is None else holder.prove_void(context, deck, held, allowed)
            )
            return entries.Play(slot, move.card, holder.prove_play(context, deck, slot), void_proof)
        if isinstance(move, rules.Bury):
            assert move.cards is not None
            cards, proof = holder.bury(context, deck, move.cards)
            if not state.deal.variant.pushes_skat:
                return entries.Bury(cards, proof)
            pushed = deck.after_burial(holder.player, cards)
            return entries.Push(
                cards, proof, holder.prove_void(context, pushed, SKAT_SLOTS, NO_JACKS)
            )
        if rules.opens_hand(move):
            return entries.Open(str(move), self._open_hand(context, state))
        return entries.Say(str(move))

    def open_all_ten(self, context: Context, state: DealState) -> Opened:
        return self._open_hand(context, replace(state, deck=state.unplayed_deck))

    def _commit(self, context: Context, state: DealState) -> Action:
        data = self.seeds[state.attempt] = self._derived(context)
        seed = Seed(context, data)
        proof = Holder(state.due, seed, self._random).prove_key()
        return entries.Commit(seed.commitment, seed.key.data, proof)

    def _derived(self, context: Context) -> bytes:
        return context.digest("own seed", self._saved[_WHOLE_MATCH])

    def _open_hand(self, context: Context, state: DealState) -> Opened:
        holder, deck = self._holder(state), state.deck
        return Opened(bytes(sorted(holder.hand(deck))), holder.prove_hand(context, deck))

    def _holder(self, state: DealState) -> Holder:
        if state.attempt not in self._holders:
            player = state.seats.index(self._seat)
            data = self.seed_of(state)
            assert data is not None
            seed = Seed(state.deck.commitments[player].context, data)
            self._holders = {state.attempt: Holder(player, seed, self._random)}
        return self._holders[state.attempt]


def _cards(numbers: list[int]) -> frozenset[Card]:
    return frozenset(DECK[number] for number in numbers)
