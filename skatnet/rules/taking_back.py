"""Which moves a player can take back, if the others agree."""

from .auction import Position
from .errors import IllegalMove, Rule
from .facts import DealFacts, Phase
from .moves import Bury, PickUp, is_aside


def moves_that_stay(deal: DealFacts, position: Position) -> int:
    """How many of the deal's moves are left once that player's last is gone, with all since.

    Whoever has picked up the skat cannot forget it, so nothing goes back across that. Raises
    `IllegalMove`.
    """
    if deal.phase is Phase.OVER:
        raise IllegalMove(Rule.DEAL_OVER)
    own = [n for n, (who, move) in enumerate(deal.moves) if who is position and not is_aside(move)]
    if not own:
        raise IllegalMove(Rule.NOTHING_TO_TAKE_BACK)
    if any(isinstance(move, PickUp | Bury) for _who, move in deal.moves[own[-1] :]):
        raise IllegalMove(Rule.BACK_ACROSS_PICK_UP)
    return own[-1]
