"""The one rules engine. It is deterministic, does no I/O and works from public knowledge."""

from .auction import BID_VALUES, Auction, Position
from .cards import DECK, Card, Rank, Suit, card_points, format_cards, parse_card
from .contract import Contract, Game
from .deal import Deal, opens_hand
from .errors import IllegalMove, NotationError, Rule
from .facts import Phase, Trick
from .match import Match, Row, Scoring
from .moves import (
    Bid,
    Bury,
    Claim,
    Concede,
    Declare,
    Hold,
    Kontra,
    Move,
    Pass,
    PickUp,
    Play,
    Re,
    ShowCards,
    as_move,
    is_aside,
    parse_move,
)
from .open_deal import OpenDeal
from .ramsch import Ramsch
from .rule_set import HOUSE_RULES, PUB, RuleSet
from .scoring import Ending, Level, Result, matadors, promised_value
from .variants import GRAND_HAND_OR_RAMSCH, ORDINARY, RAMSCH, SCHIEBERAMSCH, VARIANTS, Variant
from .view import SeatView

__all__ = [
    "BID_VALUES",
    "DECK",
    "GRAND_HAND_OR_RAMSCH",
    "HOUSE_RULES",
    "ORDINARY",
    "PUB",
    "RAMSCH",
    "SCHIEBERAMSCH",
    "VARIANTS",
    "Auction",
    "Bid",
    "Bury",
    "Card",
    "Claim",
    "Concede",
    "Contract",
    "Deal",
    "Declare",
    "Ending",
    "Game",
    "Hold",
    "IllegalMove",
    "Kontra",
    "Level",
    "Match",
    "Move",
    "NotationError",
    "OpenDeal",
    "Pass",
    "Phase",
    "PickUp",
    "Play",
    "Position",
    "Ramsch",
    "Rank",
    "Re",
    "Result",
    "Row",
    "Rule",
    "RuleSet",
    "Scoring",
    "SeatView",
    "ShowCards",
    "Suit",
    "Trick",
    "Variant",
    "as_move",
    "card_points",
    "format_cards",
    "is_aside",
    "matadors",
    "opens_hand",
    "parse_card",
    "parse_move",
    "promised_value",
]
