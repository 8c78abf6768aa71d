"""Choosing the matches of a season, and one player's figures in them. Raises `Failure`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from ..base.errors import Failure
from ..base.safe_text import clean_name, safe
from ..language.i18n import _
from ..records.cash import CashBox, Money
from ..records.results import MatchResult
from ..records.season import Account, Season, Selection, Stats, ids_called, stats_of
from ..records.stored import StoredMatches
from .arguments import BadRequest
from .bookkeeper import Bookkeeper
from .dates import Days


@dataclass(frozen=True, slots=True)
class SeasonRequest:
    since: Days | None = None
    until: Days | None = None
    players: tuple[str, ...] | None = None
    with_bots: bool = False
    """A circle's list has its matches with bots in any case."""
    circle: str | None = None
    stake: Fraction | None = None


@dataclass(frozen=True, slots=True)
class ChosenSeason:
    season: Season
    needs_bots: bool
    """No match fits, but some would if those with bots counted."""
    money: Money
    keeper: Bookkeeper


def read_players(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(clean_name, re.split("[,;]", text))))


def read_stake(text: str) -> Fraction:
    """In cents. Rounds often play for a half or a tenth of one."""
    text = re.sub(r"(?i)\s*(ct|cents?)$", "", text.strip())
    if re.fullmatch(r"\d{0,6}[.,]?\d{1,4}|\d{1,3}/[1-9]\d{0,2}", text, re.ASCII):
        return Fraction(text.replace(",", "."))
    raise BadRequest(_("the stake is in cents for each point, such as 1, 0.5 or 1/4"))


def read_amount(text: str) -> int:
    """Such as 4.20 or 4,20, as cents."""
    text = re.sub(r"(?i)^€\s*|\s*(€|euros?|eur)$", "", text.strip())
    if re.fullmatch(r"\d{1,6}([.,]\d{1,2})?", text, re.ASCII):
        return int(100 * Fraction(text.replace(",", ".")))
    raise BadRequest(_("an amount is written like 5 or 4.20"))


def period_between(
    since: tuple[date, date] | None, until: tuple[date, date] | None
) -> tuple[date, date]:
    """From the first day of one period to the last of the other. Either end may be open."""
    first = since[0] if since else date.min
    last = until[1] if until else date.max
    if first > last:
        raise BadRequest(_("the period ends before it begins"))
    return first, last


def choose_season(stored: StoredMatches, request: SeasonRequest) -> ChosenSeason:
    since, until = period_between(request.since, request.until)
    keeper = Bookkeeper(stored, request.circle)
    keeper.require_member()
    matches, ids, is_circle = keeper.book.matches, None, request.circle is not None
    if request.players is not None:
        ids = frozenset(id for name in request.players for id in _ids_of(name, matches))
    selection = Selection(since, until, ids, request.with_bots or is_circle)
    season = Season(list(filter(selection.holds, matches)))
    needs_bots = not season.matches and any(map(replace(selection, bots=True).holds, matches))
    money: Money = request.stake
    if is_circle:
        money = CashBox(matches, keeper.book.paid, since, until, request.stake)
    return ChosenSeason(season, needs_bots, money, keeper)


def figures_of(season: Season, name: str) -> list[tuple[Account, Stats]]:
    """Several, where people share that name."""
    ids = _ids_of(clean_name(name), season.matches)
    players = (player for match in season.matches for player in match.players)
    accounts = (season.account_of(player) for player in players if player.person.id in ids)
    return [(account, stats_of(season, account)) for account in dict.fromkeys(accounts)]


def _ids_of(name: str, matches: Sequence[MatchResult]) -> set[str]:
    if not (ids := ids_called(name, matches)):
        known = {player.name for match in matches for player in match.players}
        text = _("Nobody called {name} has played here. The players are: {names}")
        raise Failure(text.format(name=safe(name), names=", ".join(sorted(known)[:30]) or "-"))
    return ids
