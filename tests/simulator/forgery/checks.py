"""What the history, the season and the ranking must show on every honest machine.

- No stored file changes, no scored deal is lost, and no honest player is made a leaver.
- A broken or invented file changes nothing, and a false seed never pushes out a true one.
- All machines agree, and the money adds up to zero. Two things may differ: a ranking takes a
  match on its owner's own `End`, and the forger's confirmation is struck only where the files
  happen to prove a double signature.
- The forger's place, money and rating are no better than that evening's honest files made them,
  apart from the causes in `gains`.
"""

from collections import Counter
from dataclasses import asdict
from itertools import pairwise

from skatnet.records.ranking import Ranking
from skatnet.records.results import SheetLine
from skatnet.records.summary import Summary, rated_results
from skatnet.wire.statements import Kind

from ..violation import require
from .gains import Lot, place_in, rating_in
from .home import STAKE

_NOT_SHOWN = "evidence", "height", "head"


def check_home(world, home, ends, gains):
    """`ends` are what the honest players have stored. Returns the cause of the forger's lot."""
    summary, seat = home.summary, world.plan.cheat
    _check_deals(home, ends, seat)
    _check_leavers(world, home)
    _check_confirmation(world, home)
    _check_money(home)
    _check_seeds(home, gains)
    require(
        summary.result.finished or not gains.before.result.finished, "undone", f"at {home.name}'s"
    )
    key = summary.signatories[seat].key
    money = sum(account.lead for account in home.season.accounts if account.id == key)
    lot = Lot(place_in(summary, seat), money, rating_in(home.ranking, key))
    cause = gains.cause_of(lot, home.archive.own_keys)
    had = place_in(gains.before, seat), gains.before.result.players[seat].lead
    require(cause, "gain", f"seat {seat} had {had}, and has {lot} at {home.name}'s")
    return cause


def check_evening(summary, ends):
    """The honest files alone show what the table saw."""
    heads = [set(end.outcome.heads) for end in ends]
    for outcome in (end.outcome for end in ends if end.outcome.last_seated):
        if not outcome.cheats and all(each <= set(outcome.heads) for each in heads):
            shown = [(each.total, each.place) for each in summary.result.players]
            seen = list(zip(outcome.match.totals, outcome.match.places, strict=True))
            require(shown == seen, "disagreement", f"the table saw {seen}, the files show {shown}")


def check_agreement(homes, cheat):
    """They have had the same files in different orders, some of them only through the sync."""
    for first, other in pairwise(homes):
        ours, theirs = _shown_by(first, cheat), _shown_by(other, cheat)
        for name in ours:
            shown = f"{first.name} has {ours[name]}, {other.name} {theirs[name]}"
            require(ours[name] == theirs[name], "disagreement", f"{name}: {shown}")


def _shown_by(home, cheat):
    """One's own End counts in one's own ranking, so that is compared as a stranger would see it."""
    history, season = asdict(Summary.from_json(home.summary.to_json())), home.season
    history |= history.pop("result")
    seats = zip(history.pop("players"), history.pop("signatories"), strict=True)
    players = [player | signatory._asdict() for player, signatory in seats]
    # Whether a machine can prove a double signature depends on whose acks its files hold.
    players[cheat]["confirms"] = None
    return {
        **{name: shown for name, shown in history.items() if name not in _NOT_SHOWN},
        **{name: [player[name] for player in players] for name in players[0]},
        "season": [repr(account) for account in season.accounts],
        "payments": [(a.id, b.id, cents) for a, b, cents in season.payments(STAKE)],
        "ranking": Ranking(rated_results(home.matches)).table,
    }


def _check_deals(home, ends, cheat):
    """Only a fork can put another result in the place of one that an honest player has scored."""
    summary = home.summary
    is_last = summary.result.players[cheat].left and place_in(summary, cheat) == len(
        summary.result.players
    )
    for rows in (end.outcome.match.rows for end in ends):
        require(summary.result.deals >= len(rows), "wiped", f"{home.name} lacks a scored deal")
        pairs = zip(summary.result.lines, map(SheetLine.of, rows), strict=False)
        is_same = all(tuple(shown.points) == scored.points for shown, scored in pairs)
        require(is_same or is_last, "wiped", f"a deal has changed at {home.name}'s")


def _check_leavers(world, home):
    """An honest player counts as a leaver only by their own leave or an honest player's late."""
    honest = [each.seat for each in world.honest]
    said = [each for seat in honest for each in world.witness.signed[seat].values()]
    lates = {each.parent for each in said if each.kind is Kind.LATE}
    rounds = (round for ledger in world.ledgers for round in ledger.log.rounds)
    accused = {round.due for round in rounds if round.parent in lates}
    for seat in set(honest) - accused - {s.signer for s in said if s.kind is Kind.LEAVE}:
        is_booked = any(each.leaver == seat for each in home.summary.result.bookings)
        require(not (home.summary.result.players[seat].left or is_booked), "blamed", f"seat {seat}")


def _check_confirmation(world, home):
    summary = home.summary
    reached = [outcome for each in world.honest for outcome in world.witness.results[each.seat]]
    if summary.confirmed:
        totals = tuple(each.total for each in summary.result.players)
        results = {(outcome.head.hex(), outcome.match.totals) for outcome in reached}
        require((summary.head, totals) in results, "confirmed", "a result that nobody reached")
    is_rated = summary.id in home.ranking.changes
    require(reached or not is_rated, "confirmed", f"{home.name} rates an end that nobody saw")


def _check_seeds(home, gains):
    """Where the end is that of the evening, no false seed has pushed out a true one."""

    def end_of(summary):
        return (
            summary.head,
            summary.height,
            [(each.left, each.place) for each in summary.result.players],
        )

    if gains.before.result.bookings and end_of(home.summary) == end_of(gains.before):
        booked = [tuple(each.leads) for each in home.summary.result.bookings]
        require(booked == gains.bookings, "seeds", f"{booked}, and not {gains.bookings}")


def _check_money(home):
    season, paid = home.season, Counter()
    for leads in ([each.lead for each in season.accounts], *(b.leads for _, b in season.bookings)):
        require(sum(leads) == 0, "money", f"{leads} at {home.name}'s")
    for payer, payee, cents in season.payments(STAKE):
        paid.update({payer: -cents, payee: cents})
    for account in season.accounts:
        is_settled = abs(paid[account] - account.lead * STAKE) < 1
        require(is_settled, "money", f"{account.name} gets {paid[account]} for {account.lead}")
