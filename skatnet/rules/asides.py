"""The moves that may be made out of turn: when each is allowed, and what it does to the deal."""

from collections.abc import Collection
from dataclasses import replace

from .auction import Position
from .cards import Card
from .claim import ducks_every_trick, wins_every_trick
from .contract import Game
from .errors import IllegalMove, Rule
from .facts import AnyDeal, DealFacts
from .moves import AsideMove, Bid, Claim, Concede, Hold, Kontra, Play, Re, ShowCards
from .rule_set import RuleSet
from .scoring import Ending


def after_aside(
    deal: AnyDeal, position: Position, move: AsideMove, hand: Collection[Card] | None
) -> AnyDeal:
    """For a declared game that is being played. If it sets an `ending`, the deal is over."""
    declares = position is deal.declarer
    match move:
        case ShowCards():
            _require(declares, Rule.ONLY_DECLARER_SHOWS)
            _require(not deal.shown, Rule.ALREADY_SHOWN)
            return replace(deal, shown=True)
        case Concede():
            _require(position not in deal.conceded, Rule.ALREADY_CONCEDED)
            conceded = deal.conceded | {position}
            by_both = Ending.DEFENDERS_CONCEDED if len(conceded) == 2 else None
            ending = Ending.DECLARER_CONCEDED if declares else by_both
            return replace(deal, conceded=conceded, ending=ending)
        case Kontra():
            said = {type(each) for who, each in deal.moves if who is position}
            _require(RuleSet.KONTRA in deal.rules, Rule.NO_KONTRA)
            _require(not declares, Rule.ONLY_DEFENDERS_KONTRA)
            _require(not deal.kontra, Rule.ALREADY_KONTRA)
            if RuleSet.KONTRA_BIDDERS in deal.rules:
                _require(Bid in said or Hold in said, Rule.ONLY_BIDDERS_KONTRA)
            _require(Play not in said, Rule.KONTRA_TOO_LATE)
            return replace(deal, kontra=1)
        case Re():
            _require(RuleSet.KONTRA in deal.rules, Rule.NO_KONTRA)
            _require(declares, Rule.ONLY_DECLARER_RE)
            _require(deal.kontra > 0, Rule.RE_NEEDS_KONTRA)
            _require(deal.kontra < 2, Rule.ALREADY_RE)
            _require(not deal.re_declined, Rule.RE_DECLINED)
            since = deal.moves[[each for _who, each in deal.moves].index(Kontra()) :]
            has_played = any(who is position and isinstance(each, Play) for who, each in since)
            _require(not has_played, Rule.RE_TOO_LATE)
            return replace(deal, kontra=2)
        case Claim():
            _require(RuleSet.NO_CLAIMS not in deal.rules, Rule.NO_CLAIMS)
            _require(declares, Rule.ONLY_DECLARER_CLAIMS)
            held = deal.open_hand if hand is None else hand
            _require(claim_holds(deal, held or ()), Rule.CLAIM_UNPROVEN)
            return replace(deal, ending=Ending.DEFENDERS_CONCEDED)


def claim_holds(deal: DealFacts, hand: Collection[Card]) -> bool:
    """`hand` is what the declarer still holds."""
    if deal.contract is None or deal.declarer is None or not hand:
        return False
    game, trick = deal.contract.game, deal.trick
    leads = trick.leader is deal.declarer and not trick.cards
    if game is not Game.NULL:
        return leads and wins_every_trick(game, hand, deal.played, deal.contract.spitze_card)
    own_card = dict(trick.plays).get(deal.declarer)
    return not leads and ducks_every_trick(hand, deal.played, trick.cards, own_card)


def _require(condition: bool, rule: Rule) -> None:
    if not condition:
        raise IllegalMove(rule)
