"""The kinds of game that a deal can be. Ask `Deal.variant` a question, not which one it is.

A variant runs the deal from the end of the bidding to the first lead, and scores it. Card play is
the same in all. What a variant is called, and how bots play it, is in tables that have it as a key.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import combinations

from .auction import POSITIONS, Auction, Position
from .cards import DECK, Card, card_points
from .contract import HAND_CONTRACTS, PICK_UP_CONTRACTS, Contract, Game
from .errors import IllegalMove, Rule
from .facts import AnyDeal, DealFacts, Phase
from .moves import Bury, Declare, Move, Pass, PickUp
from .ramsch import Ramsch, score_ramsch
from .rule_set import OF_A_GAME, OF_A_RAMSCH, RuleSet
from .scoring import TOTAL_POINTS, TRICKS, Ending, Result, score


class Variant(ABC):
    name: str
    """The same in every language. Empty if the game takes the name of its contract."""
    has_declarer: bool
    """Whether the winner of the bidding, if there is one, declares a game and plays it alone."""
    declares_after_burial: bool
    pushes_skat = False
    """Whether the skat goes from player to player. A pass then pushes it on unseen."""
    unburiable: frozenset[Card] = frozenset()
    games = tuple(Game)
    """Those that can be declared."""
    may_pass_on_game = False
    """Whether each in turn is asked to declare, in the place of the bidding."""
    bar_on_asides: Rule | None = None
    """Why nobody may concede, show cards, double or claim, if that is so."""
    unused_rules: RuleSet
    """House rules that have no bearing on such a deal, and so are not in its record."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    @abstractmethod
    def side_of(self, deal: DealFacts, position: Position) -> tuple[Position, ...]:
        """Who plays together with that player, who is one of them."""

    @abstractmethod
    def avoids_tricks(self, deal: DealFacts, position: Position) -> bool:
        """Whether that player does well to stay under the others' cards."""

    @abstractmethod
    def after_bidding(self, deal: AnyDeal) -> AnyDeal: ...

    def moves_before_play(self, deal: DealFacts, hand: Collection[Card]) -> list[Move]:
        return []

    def after_move_before_play(
        self, deal: AnyDeal, move: Move, hand: Collection[Card] | None
    ) -> AnyDeal:
        """For a move by the player in turn. Raises `IllegalMove`."""
        raise IllegalMove(Rule.PLAY_A_CARD)

    @abstractmethod
    def result(
        self, deal: DealFacts, unplayed: Collection[Card], skat: Collection[Card]
    ) -> Result | Ramsch | None:
        """As `Deal.result`."""

    def _burials(self, hand: Collection[Card]) -> list[Move]:
        free = sorted({*hand} - self.unburiable)
        return [Bury(frozenset(pair)) for pair in combinations(free, 2)]


class _Ordinary(Variant):
    name = ""
    has_declarer = True
    declares_after_burial = True
    unused_rules = OF_A_RAMSCH

    def side_of(self, deal: DealFacts, position: Position) -> tuple[Position, ...]:
        return deal.defenders if position in deal.defenders else (position,)

    def avoids_tricks(self, deal: DealFacts, position: Position) -> bool:
        is_null = deal.contract is not None and deal.contract.game is Game.NULL
        return is_null and position is deal.declarer

    def after_bidding(self, deal: AnyDeal) -> AnyDeal:
        return replace(deal, phase=Phase.OVER if deal.declarer is None else Phase.CHOOSING)

    def moves_before_play(self, deal: DealFacts, hand: Collection[Card]) -> list[Move]:
        if deal.phase is Phase.CHOOSING:
            return [PickUp(), *_declarations(HAND_CONTRACTS, deal, hand)]
        if deal.phase is Phase.BURYING:
            return self._burials(hand)
        return [*_declarations(PICK_UP_CONTRACTS, deal, hand)]

    def after_move_before_play(
        self, deal: AnyDeal, move: Move, hand: Collection[Card] | None
    ) -> AnyDeal:
        if deal.phase is Phase.BURYING:
            _burial(move, hand)
            return replace(deal, phase=Phase.DECLARING)
        if deal.phase is Phase.CHOOSING:
            if isinstance(move, PickUp):
                return replace(deal, phase=Phase.BURYING)
            if not (isinstance(move, Declare) and move.contract.hand):
                raise IllegalMove(Rule.PICK_UP_OR_HAND)
        elif not isinstance(move, Declare):
            raise IllegalMove(Rule.DECLARE)
        elif move.contract.hand:
            raise IllegalMove(Rule.HAND_AFTER_PICK_UP)
        return _declared(deal, move.contract, hand)

    def result(
        self, deal: DealFacts, unplayed: Collection[Card], skat: Collection[Card]
    ) -> Result | None:
        declarer, contract, ending = deal.declarer, deal.contract, deal.ending
        if declarer is None or contract is None or ending is None:
            return None
        if len(deal.tricks) == TRICKS:
            skat = [card for card in DECK if card not in deal.played]
        played = deal.cards_played_by(declarer)
        cards = {*played, *unplayed, *skat}
        if deal.needs_declarer_cards and len(cards) != TRICKS + 2:
            raise ValueError("the declarer's twelve cards are needed")
        points = deal.points_won_by(declarer) + card_points(skat)
        tricks = deal.tricks_won_by(declarer)
        if ending is Ending.DEFENDERS_CONCEDED and contract.game is not Game.NULL:
            points = TOTAL_POINTS - sum(map(deal.points_won_by, deal.defenders))
            tricks += TRICKS - len(deal.tricks)
        spared = ending is Ending.ANNOUNCEMENT_FAILED or (
            ending is Ending.DECLARER_CONCEDED and len(played) < 2
        )
        lacks_spitze = contract.spitze and contract.spitze_card not in {*played, *unplayed}
        return score(
            *(declarer, contract, deal.bid, cards, points, tricks, ending),
            rules=deal.rules,
            announced_only=spared,
            kontra=deal.kontra,
            spitze_failed=lacks_spitze or deal.spitze_failed(ending),
        )


class _GrandHandOrRamsch(_Ordinary):
    """How a deal of a Ramsch round begins. There is no bidding: each in turn may declare."""

    games = (Game.GRAND,)
    may_pass_on_game = True

    def moves_before_play(self, deal: DealFacts, hand: Collection[Card]) -> list[Move]:
        grands = (each for each in HAND_CONTRACTS if each.game in self.games)
        return [Pass(), *_declarations(grands, deal, hand)]

    def after_move_before_play(
        self, deal: AnyDeal, move: Move, hand: Collection[Card] | None
    ) -> AnyDeal:
        position = deal.to_move
        assert position is not None
        if isinstance(move, Pass):
            following = None if position is Position.REARHAND else position.next()
            return replace(deal, auction=Auction(0, following, None))
        if not (
            isinstance(move, Declare) and move.contract.hand and move.contract.game in self.games
        ):
            raise IllegalMove(Rule.GRAND_HAND_OR_PASS)
        won = Auction(0, None, None, winner=position)
        return _declared(replace(deal, auction=won), move.contract, hand)


class _Ramsch(Variant):
    name = "Ramsch"
    has_declarer = False
    declares_after_burial = False
    bar_on_asides = Rule.NOT_IN_RAMSCH
    unused_rules = OF_A_GAME

    def side_of(self, deal: DealFacts, position: Position) -> tuple[Position, ...]:
        return (position,)

    def avoids_tricks(self, deal: DealFacts, position: Position) -> bool:
        return True

    def after_bidding(self, deal: AnyDeal) -> AnyDeal:
        return _at_first_lead(deal)

    def result(self, deal: DealFacts, unplayed: Collection[Card], skat: Collection[Card]) -> Ramsch:
        taken = [deal.points_won_by(each) for each in POSITIONS]
        tricks = [deal.tricks_won_by(each) for each in POSITIONS]
        return score_ramsch(taken, tricks, deal.trick.leader, deal.rules, deal.unseen_pushes)


class _Schieberamsch(_Ramsch):
    name = "Schieberamsch"
    pushes_skat = True
    unburiable = frozenset(Game.GRAND.trumps)

    def after_bidding(self, deal: AnyDeal) -> AnyDeal:
        return replace(deal, phase=Phase.CHOOSING)

    def moves_before_play(self, deal: DealFacts, hand: Collection[Card]) -> list[Move]:
        return [PickUp(), Pass()] if deal.phase is Phase.CHOOSING else self._burials(hand)

    def after_move_before_play(
        self, deal: AnyDeal, move: Move, hand: Collection[Card] | None
    ) -> AnyDeal:
        has_taken = deal.phase is Phase.BURYING
        if has_taken:
            if _burial(move, hand) & self.unburiable:
                raise IllegalMove(Rule.JACK_PUSHED)
        elif isinstance(move, PickUp):
            return replace(deal, phase=Phase.BURYING)
        elif not isinstance(move, Pass):
            raise IllegalMove(Rule.TAKE_OR_PUSH)
        deal = replace(deal, phase=Phase.CHOOSING, pushes=(*deal.pushes, has_taken))
        return deal if len(deal.pushes) < len(POSITIONS) else _at_first_lead(deal)


ORDINARY: Variant = _Ordinary()
RAMSCH: Variant = _Ramsch()
SCHIEBERAMSCH: Variant = _Schieberamsch()
GRAND_HAND_OR_RAMSCH: Variant = _GrandHandOrRamsch()
VARIANTS = (ORDINARY, RAMSCH, SCHIEBERAMSCH, GRAND_HAND_OR_RAMSCH)


def variant_of(deal: DealFacts) -> Variant:
    """Outside a Ramsch round, every deal is an ordinary one until all three have passed."""
    auction = deal.auction
    if auction.winner is not None:
        return ORDINARY
    if RuleSet.IN_RAMSCH_ROUND in deal.rules:
        return SCHIEBERAMSCH if auction.to_move is None else GRAND_HAND_OR_RAMSCH
    if auction.to_move is not None or RuleSet.RAMSCH not in deal.rules:
        return ORDINARY
    return SCHIEBERAMSCH if RuleSet.SCHIEBERAMSCH in deal.rules else RAMSCH


def _at_first_lead(ramsch: AnyDeal) -> AnyDeal:
    return replace(ramsch, phase=Phase.PLAYING, contract=Contract(Game.GRAND))


def _covers(contract: Contract, bid: int) -> bool:
    return contract.null_value is None or contract.null_value >= bid


def _declarations(
    contracts: Iterable[Contract], deal: DealFacts, hand: Collection[Card]
) -> Iterator[Move]:
    for contract in contracts:
        if _covers(contract, deal.bid):
            yield Declare(contract)
        trumps = contract.game.trumps
        if RuleSet.SPITZE in deal.rules and trumps and trumps[-1] in hand:
            yield Declare(replace(contract, spitze=True))


def _declared(deal: AnyDeal, contract: Contract, hand: Collection[Card] | None) -> AnyDeal:
    if not _covers(contract, deal.bid):
        raise IllegalMove(Rule.NULL_BELOW_BID, value=deal.bid)
    if contract.spitze and RuleSet.SPITZE not in deal.rules:
        raise IllegalMove(Rule.NO_SPITZE)
    if contract.spitze and hand is not None and contract.spitze_card not in hand:
        raise IllegalMove(Rule.NOT_HELD, card=contract.spitze_card)
    return replace(deal, phase=Phase.PLAYING, contract=contract)


def _burial(move: Move, hand: Collection[Card] | None) -> frozenset[Card]:
    """Its cards, as far as they are known."""
    if not isinstance(move, Bury):
        raise IllegalMove(Rule.BURY_FIRST)
    if hand is not None or move.cards is not None:
        if move.cards is None or len(move.cards) != 2:
            raise IllegalMove(Rule.BURY_TWO)
        for card in sorted(move.cards):
            if hand is not None and card not in hand:
                raise IllegalMove(Rule.NOT_HELD, card=card)
    return move.cards or frozenset()
