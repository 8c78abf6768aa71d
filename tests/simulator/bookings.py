"""Whoever is dropped after the bidding pays for that deal. Read off the screen, not the ledger."""

from skatnet.ledger.reveals import seeds_in
from skatnet.records.summary import Summary
from skatnet.rules import Game, Phase
from skatnet.table import events

from .violation import require


def check_bookings(machine):
    session = machine.session
    if not session.ended or session.ledger.log.fork:
        return
    owed, end = _games_left(machine), session.snapshot()
    bookings = Summary.of(end.transcript, end.outcome).result.bookings
    booked = {booking.leaver: booking.leads for booking in bookings}
    require(booked.keys() == owed.keys(), "booking", f"{set(booked)} pay, and not {set(owed)}")
    for leaver, (players, deal) in owed.items():
        _check_charge(booked[leaver], leaver, players, deal)
    _check_seeds(machine, seeds_in(end.transcript.items))


def _games_left(machine):
    """For each leaver, the players and the deal."""
    names, left, shown = [each.name for each in machine.session.root.roster], {}, None
    for event in machine.events:
        if isinstance(event, events.MatchStarted):
            left = {}  # a restart tells it all again
        elif isinstance(event, events.Situation):
            shown = event
        elif isinstance(event, events.Left) and shown.view:
            seat, players, deal = names.index(event.player), shown.match.players, shown.view.deal
            if seat in players:
                if deal.declarer is not None or deal.is_ramsch:
                    left[seat] = players, deal
                shown = events.Situation(shown.match, None, None, None)
    return left


def _check_charge(leads, leaver, players, deal):
    require(sum(leads) == 0, "money", f"a booking of {leads}")
    if deal.declarer is None or deal.phase is Phase.OVER:
        return
    declarer = players[deal.declarer]
    if leaver != declarer:
        (partner,) = set(players) - {leaver, declarer}
        require(leads[partner] >= 0, "booking", f"the other defender pays: {leads}")
    elif deal.points_won_by(deal.declarer) <= 60 or deal.contract.game is Game.NULL:
        require(leads[leaver] < 0, "booking", f"a declarer leaves and gets {leads}")


def _check_seeds(machine, seeds):
    for deal in machine.session.ledger.state.abandoned:
        if machine.seat in deal.stayers:
            require((deal.dealing.attempt, machine.seat) in seeds, "no seed", machine.name)
