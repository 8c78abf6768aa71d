"""Nobody may say Kontra or Re with more knowledge than they would have at a real table."""

from skatnet.ledger.deal_state import move_in
from skatnet.rules import Claim, Concede, Kontra, Re
from skatnet.wire.statements import Aside

from ..doubles import decode
from ..violation import require


def check_answer(moved):
    deal = moved.deal
    if moved.move == Kontra():
        require(deal.to_move is deal.declarer, "kontra", "the declarer is not due at once")
    elif moved.move == Re():
        require(deal.moves[-2][1] == Kontra(), "kontra", "Re comes after another move")


def checking_asides(machine, seat, data):
    """As a machine's `outgoing`."""
    said, dealing = decode(data), machine.session and machine.session.ledger.state.dealing
    is_own = isinstance(said, Aside) and said.signer == machine.seat
    if is_own and dealing and said.scope == machine.session.ledger.state.move_scope:
        deal = dealing.deal
        have_played = all(map(deal.cards_played_by, deal.defenders))
        gives_away = isinstance(move_in(said), Concede | Claim)
        require(have_played or not gives_away, "kontra", f"{machine.name} says {said.word} early")
    return [data]
