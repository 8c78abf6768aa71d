"""Many matches added up: a season's list, its settlement in money, and one player's figures."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction

from ..base.days import day_at
from ..base.safe_text import looks_like
from ..rules import Contract, Game, Scoring
from .results import Booking, MatchResult, SheetLine, Standing, key_in, sums
from .settlement import payments


@dataclass(frozen=True, slots=True)
class Selection:
    since: date = date.min
    until: date = date.max
    players: frozenset[str] | None = None
    """Their ids. A match counts if nobody else has played in it, bots apart."""
    bots: bool = False

    def holds(self, match: MatchResult) -> bool:
        return (
            (match.finished or any(player.settles for player in match.players))
            and (self.bots or not any(person.bot for person in match.people))
            and (self.players is None or _is_among(self.players, match))
            and self.since <= day_of(match) <= self.until
        )


def _is_among(ids: frozenset[str], match: MatchResult) -> bool:
    others = [person for person in match.people if person.id not in ids]
    return len(others) < len(match.players) and all(person.bot for person in others)


def ids_called(name: str, matches: Iterable[MatchResult]) -> set[str]:
    """Of everyone who has ever played under that name."""
    players, wanted = (player for match in matches for player in match.players), looks_like(name)
    return {
        player.person.id
        for player in players
        if wanted in (looks_like(player.name), looks_like(player.person.name))
    }


def label_among(name: str, id: str, names: Iterable[str]) -> str:
    """The name, with a bit of the key if someone else among these has that name too."""
    is_shared = sum(looks_like(each) == looks_like(name) for each in names) > 1
    return f"{name} ({id[:6]})" if is_shared and key_in(id) else name


def day_of(match: MatchResult) -> date:
    return day_at(match.started) if match.wager is None else match.wager.evening


@dataclass(slots=True, eq=False)
class Account:
    name: str = ""
    id: str = ""
    matches: int = 0
    deals: int = 0
    won: int = 0
    lost: int = 0
    points: int = 0
    seeger_fabian: int = 0
    lead: int = 0
    """Over each other player, deal by deal. The stake is paid for each of these points."""


class Season:
    def __init__(self, matches: Sequence[MatchResult]) -> None:
        """In the order in which they were played."""
        self.matches = matches
        self._people = {p.id for match in matches for p in match.people if not p.bot}
        self._accounts = defaultdict[str, Account](Account)
        self._opponents = defaultdict[Account, set[Account]](set)
        self.is_seeger_fabian = all(match.scoring == Scoring.SEEGER_FABIAN for match in matches)
        for match in matches:
            self._add(match)

    @property
    def accounts(self) -> list[Account]:
        by_name = sorted(self._accounts.values(), key=lambda each: (each.name, each.id))
        return sorted(by_name, key=self.merit, reverse=True)

    def merit(self, account: Account) -> tuple[int, ...]:
        """In Seeger-Fabian, equal totals go to more games won, then to fewer lost."""
        if self.is_seeger_fabian:
            return account.seeger_fabian, account.won, -account.lost
        return (account.points,)

    def place_of(self, account: Account) -> int:
        return 1 + sum(self.merit(other) > self.merit(account) for other in self._accounts.values())

    def points_in(self, matches: Iterable[MatchResult]) -> Counter[Account]:
        """As `merit` counts them."""
        scoring = Scoring.SEEGER_FABIAN if self.is_seeger_fabian else Scoring.CLASSIC
        points = Counter[Account]()
        for match in matches:
            counted = (scoring.counted(line.points, line.bonuses) for line in match.scored)
            for player, own in zip(match.players, sums(counted, len(match.players)), strict=True):
                points[self.account_of(player)] += own
        return points

    @property
    def bookings(self) -> list[tuple[MatchResult, Booking]]:
        return [(match, booking) for match in self.matches for booking in match.bookings]

    def account_of(self, player: Standing) -> Account:
        """A person is known by their id, and a host's bot by its name: its id is new each time."""
        id = player.person.id
        return self._accounts[id if id in self._people else f"bot {player.name}"]

    def label_of(self, account: Account) -> str:
        return label_among(account.name, account.id, (a.name for a in self._accounts.values()))

    def payments(self, stake: Fraction) -> list[tuple[Account, Account, int]]:
        """Who pays whom how many cents. There are fewer payments than players."""
        return payments({each: each.lead * stake for each in self.accounts}, self._opponents)

    def _add(self, match: MatchResult) -> None:
        points = sums((line.points for line in match.scored), len(match.players))
        bonuses = sums((line.bonuses for line in match.scored), len(match.players))
        for player, own, bonus in zip(match.players, points, bonuses, strict=True):
            account = self.account_of(player)
            account.name, account.id = player.person.name, player.person.id
            account.matches += 1
            account.deals += player.deals
            account.won += player.games_won
            account.lost += player.declared - player.games_won
            account.points += own
            account.seeger_fabian += own + bonus
            account.lead += player.lead
        settling = {self.account_of(player) for player in match.players if player.settles}
        for account in settling:
            self._opponents[account] |= settling - {account}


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
    unnamed: Tally = field(default_factory=Tally)
    """Games of which a list has only the value."""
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
            tallies = [stats.unnamed]
            if line.contract:
                if line.contract not in contracts:
                    contracts[line.contract] = Contract.parse(line.contract)
                contract = contracts[line.contract]
                tallies = [stats.games[contract.game], *([stats.hand] if contract.hand else [])]
            if line.kontra:
                tallies.append(stats.kontra)
            for tally in tallies:
                tally.add(line.won, line.points[seat])
            stats.overbids += line.overbid_at > 0
        elif line.declarer is not None:
            stats.defence.add(not line.won)
        elif line.variant_name:
            stats.ramsch.add(line.points[seat] >= 0, line.points[seat])
    return stats


def _deals_of(season: Season, account: Account) -> Iterator[tuple[str, int, SheetLine]]:
    for match in season.matches:
        for seat, player in enumerate(match.players):
            if season.account_of(player) is account:
                month = f"{day_of(match):%Y-%m}"
                yield from ((month, seat, line) for line in match.lines if seat in line.players)
