"""What `import skatnet` offers. It must keep working in every later release."""

from ..base.errors import Failure as Failure
from ..iss import Replay as Replay
from ..iss import read_records as read_records
from ..rules import Bid as Bid
from ..rules import Bury as Bury
from ..rules import Card as Card
from ..rules import Claim as Claim
from ..rules import Concede as Concede
from ..rules import Contract as Contract
from ..rules import Deal as Deal
from ..rules import Declare as Declare
from ..rules import Game as Game
from ..rules import Hold as Hold
from ..rules import IllegalMove as IllegalMove
from ..rules import Kontra as Kontra
from ..rules import Move as Move
from ..rules import NotationError as NotationError
from ..rules import OpenDeal as OpenDeal
from ..rules import Pass as Pass
from ..rules import Phase as Phase
from ..rules import PickUp as PickUp
from ..rules import Play as Play
from ..rules import Position as Position
from ..rules import Ramsch as Ramsch
from ..rules import Rank as Rank
from ..rules import Re as Re
from ..rules import Result as Result
from ..rules import RuleSet as RuleSet
from ..rules import SeatView as SeatView
from ..rules import ShowCards as ShowCards
from ..rules import Suit as Suit
from ..rules import parse_move as parse_move
from .playing import play as play
from .playing import play_async as play_async
from .verifying import Verified as Verified
from .verifying import verify as verify


def advise(view: SeatView, level: str = "strong") -> Move:
    """The bot's move for the seat in turn. Raises `ValueError` out of turn."""
    from ..bots import player

    return player(level)(view)
