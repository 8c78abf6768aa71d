"""Many matches added up: a season's list, its settlement in money, and one player's figures."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from fractions import Fraction
from operator import add

from ..rules import Contract, Game, Scoring
from .summary import Line, Standing, Summary


@dataclass(frozen=True, slots=True)
class Selection:
    since: date = date.min
    until: date = date.max
    players: frozenset[str] | None = None
    """Names in lower case. A match counts if nobody else has played in it, bots apart."""
    bots: bool = False

    def holds(self, match: Summary) -> bool:
        return (
            match.finished
            and (self.bots or not any(player.bot for player in match.players))
            and (self.players is None or _is_among(self.players, match))
            and self.since <= day_of(match) <= self.until
        )


def _is_among(names: frozenset[str], match: Summary) -> bool:
    named = [player.name.casefold() in names for player in match.players]
    return any(named) and all(each or p.bot for each, p in zip(named, match.players, strict=True))


def day_of(match: Summary) -> date:
    """On this computer's calendar."""
    return datetime.fromtimestamp(match.started).date()


@dataclass(slots=True, eq=False)
class Account:
    name: str = ""
    key: str = ""
    matches: int = 0
    deals: int = 0
    won: int = 0
    lost: int = 0
    points: int = 0
    seeger_fabian: int = 0
    lead: int = 0
    """Over each other player, added up. The stake is paid for each of these points."""


class Season:
    def __init__(self, matches: Sequence[Summary]) -> None:
        """In the order in which they were played."""
        self.matches = matches
        self._people = {p.key for match in matches for p in match.players if not p.bot}
        self._accounts = defaultdict[str, Account](Account)
        for match in matches:
            self._add(match)

    @property
    def accounts(self) -> list[Account]:
        return sorted(self._accounts.values(), key=lambda each: (-each.points, each.name, each.key))

    def account_of(self, player: Standing) -> Account:
        """A person is known by their key. A host's bot has a new one each time."""
        return self._accounts[player.key if player.key in self._people else f"bot {player.name}"]

    def label_of(self, account: Account) -> str:
        """Its name, with a bit of its key if someone else has that name too."""
        is_shared = sum(each.name == account.name for each in self._accounts.values()) > 1
        return f"{account.name} ({account.key[:6]})" if is_shared else account.name

    def payments(self, stake: Fraction) -> list[tuple[Account, Account, int]]:
        """Who pays whom how many cents. There are fewer payments than players."""
        owed = _in_whole_cents({each: each.lead * stake for each in self.accounts})
        payments = []
        while any(owed.values()):
            payer, payee = min(owed, key=owed.__getitem__), max(owed, key=owed.__getitem__)
            cents = min(-owed[payer], owed[payee])
            owed[payer], owed[payee] = owed[payer] + cents, owed[payee] - cents
            payments.append((payer, payee, cents))
        return payments

    def _add(self, match: Summary) -> None:
        points = _sums((line.points for line in match.lines), len(match.players))
        bonuses = _sums((line.bonuses for line in match.lines), len(match.players))
        for player, own, bonus in zip(match.players, points, bonuses, strict=True):
            account = self.account_of(player)
            account.name, account.key = player.name, player.key
            account.matches += 1
            account.deals += player.deals
            account.won += player.games_won
            account.lost += player.declared - player.games_won
            account.points += own
            account.seeger_fabian += own + bonus
            account.lead += len(points) * own - sum(points)


def _sums(rows: Iterable[Sequence[int]], seats: int) -> list[int]:
    return list(map(sum, zip(*rows, strict=True))) or [0] * seats


def _in_whole_cents(exact: dict[Account, Fraction]) -> dict[Account, int]:
    """Rounded so that they still add up to nothing: the largest remainders go up."""
    cents = {account: amount // 1 for account, amount in exact.items()}
    for account in sorted(exact, key=lambda each: -(exact[each] % 1))[: -sum(cents.values())]:
        cents[account] += 1
    return cents


def running_totals(
    matches: Sequence[Summary], scoring: Scoring = Scoring.CLASSIC
) -> tuple[tuple[str, tuple[int, ...]], ...]:
    """Each player's points at the start, and after every deal."""
    season = Season(matches)
    totals = {account: [0] for account in season.accounts}
    for match in matches:
        seats = {season.account_of(player): seat for seat, player in enumerate(match.players)}
        for line in match.lines:
            points = line.points
            if scoring is Scoring.SEEGER_FABIAN:
                points = list(map(add, points, line.bonuses))
            for account, so_far in totals.items():
                so_far.append(so_far[-1] + (points[seats[account]] if account in seats else 0))
    return tuple((season.label_of(account), tuple(so_far)) for account, so_far in totals.items())


@dataclass(slots=True)
class Tally:
    won: int = 0
    lost: int = 0
    points: int = 0

    def add(self, won: bool, points: int = 0) -> None:
        self.won += won
        self.lost += not won
        self.points += points


@dataclass(slots=True)
class Month:
    deals: int = 0
    points: int = 0


@dataclass(slots=True)
class Stats:
    games: dict[Game, Tally] = field(default_factory=lambda: {game: Tally() for game in Game})
    hand: Tally = field(default_factory=Tally)
    defence: Tally = field(default_factory=Tally)
    kontra: Tally = field(default_factory=Tally)
    """The games declared in which it was said."""
    ramsch: Tally = field(default_factory=Tally)
    """Whoever pays nothing has won."""
    overbids: int = 0
    form: dict[str, Month] = field(default_factory=lambda: defaultdict(Month))
    """By year and month."""


def stats_of(season: Season, account: Account) -> Stats:
    stats, contracts = Stats(), dict[str, Contract]()
    for month, seat, line in _deals_of(season, account):
        stats.form[month].deals += 1
        stats.form[month].points += line.points[seat]
        if line.declarer == seat:
            if line.contract not in contracts:
                contracts[line.contract] = Contract.parse(line.contract)
            contract = contracts[line.contract]
            kinds = [stats.hand] * contract.hand + [stats.kontra] * (line.kontra > 0)
            for tally in (stats.games[contract.game], *kinds):
                tally.add(line.won, line.points[seat])
            stats.overbids += line.overbid_at > 0
        elif line.declarer is not None:
            stats.defence.add(not line.won)
        elif line.is_ramsch:
            stats.ramsch.add(line.points[seat] >= 0, line.points[seat])
    return stats


def _deals_of(season: Season, account: Account) -> Iterator[tuple[str, int, Line]]:
    for match in season.matches:
        for seat, player in enumerate(match.players):
            if season.account_of(player) is account:
                month = f"{day_of(match):%Y-%m}"
                yield from ((month, seat, line) for line in match.lines if seat in line.players)
