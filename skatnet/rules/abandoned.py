"""What it costs to leave a deal after the bidding. It is void on the sheet, but not in the money.

What the finished tricks have decided stands, and all that is still open goes against the leaver.
The declarer's cards may be partly unknown. The game then has the fewest matadors that are possible,
so learning more cards never lowers what the winning side gets. Fewer matadors could also turn a won
game into an overbid one. Against a declarer who is not holding anything back, it therefore has the
fewest that still win it. So whoever is owed money has no reason to keep their hand secret.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from .auction import POSITIONS, Position
from .cards import DECK, Card, card_points
from .contract import Contract, Game
from .deal import Deal
from .facts import Phase
from .match import Match
from .ramsch import Ramsch, score_ramsch
from .rule_set import RuleSet
from .scoring import TOTAL_POINTS, TRICKS, Ending, Result, score

_DECLARERS_CARDS = TRICKS + 2
Known = Mapping[Position, Collection[Card]]
"""All ten cards of a player, or twelve for a declarer whose skat is known."""


@dataclass(frozen=True, slots=True)
class Charge:
    """A line of its own in the money. Players are seat numbers."""

    number: int
    leaver: int
    players: tuple[int, ...]
    seated: tuple[int, ...]
    declarer: int | None
    result: Result | Ramsch | None
    """None if no game had been declared yet."""
    points: tuple[int, ...]
    bonuses: tuple[int, ...]
    leads: tuple[int, ...]


def costs_a_leaver(deal: Deal) -> bool:
    return deal.declarer is not None or not deal.variant.has_declarer


def charge_for(match: Match, deal: Deal, seat: int, known: Known | None) -> Charge:
    """For a deal that `costs_a_leaver`. `match` is as it stood during that deal.

    Without `known` it is an estimate, for the time before anyone has been asked for their cards.
    """
    leaver, declarer = Position(match.players.index(seat)), deal.declarer
    result: Result | Ramsch | None = None
    if declarer is None:
        result = _ramsch(deal, leaver)
        changes = result.changes
    elif deal.contract is None:
        # Every bid is the value of some game, so the least value that covers it is the bid.
        value = -2 * deal.bid if leaver is declarer else deal.bid
        if RuleSet.IN_BOCK in deal.rules:
            value *= 2
        changes = tuple(value if each is declarer else 0 for each in POSITIONS)
    else:
        result = _game(deal, declarer, deal.contract, leaver, known)
        changes = result.changes

    points, bonuses = match.by_seat(changes), match.by_seat((0, 0, 0))
    if declarer is not None:
        bonuses = match.bonuses(declarer, won=changes[declarer] > 0)
    leads = list(match.scoring.leads(points, bonuses, match.seated))
    if leaver in deal.defenders:
        (partner,) = (match.players[each] for each in deal.defenders if each is not leaver)
        share = min(0, leads[partner])
        leads[seat], leads[partner] = leads[seat] + share, leads[partner] - share
    who = seat, match.players, match.seated, None if declarer is None else match.players[declarer]
    return Charge(match.deal_number, *who, result, points, bonuses, tuple(leads))


def _ramsch(deal: Deal, leaver: Position) -> Ramsch:
    """The leaver takes the rest, and gains no Durchmarsch or Jungfrau by that, nor spoils one."""

    def with_the_rest_to(taker: Position, *, spares_jungfrau: bool) -> Ramsch:
        taken = [deal.points_won_by(each) for each in POSITIONS]
        tricks = [deal.tricks_won_by(each) for each in POSITIONS]
        taken[taker] += TOTAL_POINTS - sum(taken)
        tricks[taker] += TRICKS - len(deal.tricks)
        tricks[leaver] = min(tricks[leaver], TRICKS - 1)
        if spares_jungfrau:
            tricks = [max(1, count) for count in tricks]
        ramsch = score_ramsch(taken, tricks, taker, deal.rules, deal.unseen_pushes)
        # The open tricks might have broken that tie, and then only one of the two would pay.
        others_tie = len(ramsch.losers) == 2 and leaver not in ramsch.losers
        return replace(ramsch, losers=()) if others_tie else ramsch

    winners = {trick.winner for trick in deal.tricks}
    ways = [with_the_rest_to(leaver, spares_jungfrau=False)]
    if len({*POSITIONS} - winners) <= TRICKS - len(deal.tricks):
        ways.append(with_the_rest_to(leaver, spares_jungfrau=True))
    ways += [
        with_the_rest_to(each, spares_jungfrau=False) for each in POSITIONS if winners == {each}
    ]
    return min(ways, key=lambda ramsch: 3 * ramsch.changes[leaver] - sum(ramsch.changes))


def _game(
    deal: Deal, declarer: Position, contract: Contract, leaver: Position, known: Known | None
) -> Result:
    """A deal can also be left after a concession, in place of opening the cards."""
    points, tricks = deal.points_won_by(declarer), deal.tricks_won_by(declarer)
    ending = Ending.DECLARER_CONCEDED if leaver is declarer else Ending.DEFENDERS_CONCEDED
    has_conceded = deal.phase is Phase.OVER and deal.ending is Ending.DECLARER_CONCEDED
    ending = deal.ending or ending
    if ending is Ending.DEFENDERS_CONCEDED and contract.game is not Game.NULL:
        points = TOTAL_POINTS - sum(map(deal.points_won_by, deal.defenders))
        tricks += TRICKS - len(deal.tricks)
    elif leaver is not declarer:
        unseen = sorted(card_points([card]) for card in DECK if card not in deal.played)
        points += sum(unseen[-2:])
    has_spitze = _counts_as_held(contract.spitze_card, deal, declarer, leaver, known)
    results = [
        score(
            *(declarer, contract, deal.bid, cards, points, tricks, ending),
            rules=deal.rules,
            announced_only=has_conceded and len(deal.cards_played_by(declarer)) < 2,
            kontra=deal.kontra,
            spitze_failed=deal.spitze_failed(ending) or not has_spitze,
        )
        for cards in _possible_top_trumps(deal, declarer, contract.game, known or {})
    ]
    holds_back = known is not None and leaver is not declarer and not known.get(declarer)
    winning = [result for result in results if result.won and not holds_back]
    return min(winning or results, key=lambda result: abs(result.matadors))


def _counts_as_held(
    card: Card | None, deal: Deal, declarer: Position, leaver: Position, known: Known | None
) -> bool:
    """Anyone can announce a Spitze, so leaving or keeping a seed back must not make it true."""
    if card is None or card in {*deal.cards_played_by(declarer), *(deal.open_hand or ())}:
        return True
    return leaver is not declarer and (known is None or card in known.get(declarer, ()))


def _possible_top_trumps(
    deal: Deal, declarer: Position, game: Game, known: Known
) -> Iterator[frozenset[Card]]:
    """Cards of the declarer's for each number of matadors that is still possible."""
    held = {*deal.cards_played_by(declarer), *(deal.open_hand or ()), *known.get(declarer, ())}
    lacking: set[Card] = set()
    with_no_defender = set(DECK)
    for defender in deal.defenders:
        theirs = {*deal.cards_played_by(defender), *known.get(defender, ())}
        lacking |= theirs
        with_no_defender &= (
            set(DECK) if defender in known else deal.cannot_hold(defender)
        ) - theirs
    held |= with_no_defender

    if not game.trumps:
        yield frozenset(held)
    for run in range(1, len(game.trumps) + 1):
        top, following = set(game.trumps[:run]), set(game.trumps[run : run + 1])
        for has, lacks in ((held | top, lacking | following), (held | following, lacking | top)):
            fits = len(has) <= _DECLARERS_CARDS and len(lacks) <= len(DECK) - _DECLARERS_CARDS
            if fits and has.isdisjoint(lacks):
                yield frozenset(has)
