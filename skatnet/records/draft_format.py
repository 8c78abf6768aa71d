"""A `KeptSheet` as JSON, and back. Whatever is read is checked, since anyone may have edited it."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import date
from typing import Any, TypeVar

from ..base.safe_text import is_name, is_safe
from ..rules import BID_VALUES, VARIANTS, Contract, Level, Position, RuleSet, Scoring
from ..rules.rule_set import house_rule
from ..rules.stated import StatedGame, StatedRamsch
from ..store.files import BadFile, DamagedFileError
from .paper import FIRST_DAY, LAST_DAY, MAX_LINES, MAX_PLAYERS, MAX_POINTS, Totals
from .results import Person, SheetLine, key_in
from .sheet import KeptDeal, KeptSheet, Statement

FORMAT = 1
MAX_GAMES = 99_999
_POINTS = range(-MAX_POINTS, MAX_POINTS + 1)
_MATADORS = range(-11, 12)
T = TypeVar("T")


def as_json(sheet: KeptSheet) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "circle": sheet.circle,
        "replaces": sheet.replaces,
        "day": sheet.day.isoformat(),
        "part": sheet.part,
        "rules": [str(rule).upper() for rule in sheet.rules],
        "scoring": sheet.scoring.name,
        "people": [{"id": each.id, "name": each.name} for each in sheet.people],
        "seated": sheet.seated,
        "dealer": sheet.dealer,
        "totals": [each._asdict() for each in sheet.totals],
        "deals": [_deal_as_json(deal) for deal in sheet.deals],
    }


def _deal_as_json(deal: KeptDeal) -> dict[str, Any]:
    fields: dict[str, Any] = {"seated": deal.seated, "players": deal.players}
    fields |= {"scorers": deal.scorers, "calls_bock": deal.calls_bock}
    match stated := deal.stated:
        case StatedGame():
            return fields | asdict(stated) | {"kind": "game", "contract": str(stated.contract)}
        case StatedRamsch():
            return fields | asdict(stated) | {"kind": "ramsch"}
        case SheetLine():
            written = {k: v for k, v in stated._asdict().items() if k != "bonuses"}
            return written | fields | {"kind": "written"}
        case int():
            return fields | {"kind": "value", "value": stated}
    return fields | {"kind": "passed"}


class _Fields:
    """One JSON object. Each method raises `DamagedFileError`, naming the key."""

    def __init__(self, content: dict[str, Any]) -> None:
        self._content = content

    def get(self, key: str, kind: type[T], fits: Callable[[T], object] = lambda _value: True) -> T:
        if key not in self._content:
            raise DamagedFileError(BadFile.KEY_MISSING, key=key)
        value: T = self._content[key]
        with _blaming(key):
            if type(value) is not kind or not fits(value):
                raise ValueError
        return value

    def among(self, key: str, kind: type[T], allowed: Collection[T]) -> T:
        return self.get(key, kind, allowed.__contains__)

    def each(self, key: str, kind: type[T], allowed: Collection[T]) -> tuple[T, ...]:
        items = self.get(key, list, lambda all_: all(type(e) is kind for e in all_))
        _require(key, all(each in allowed for each in items))
        return tuple(items)

    def seats(self, key: str, allowed: Collection[int]) -> tuple[int, ...]:
        seats = self.each(key, int, allowed)
        _require(key, len(set(seats)) == len(seats))
        return seats

    def objects(self, key: str, most: int) -> list["_Fields"]:
        items = self.get(key, list, lambda all_: all(type(each) is dict for each in all_))
        _require(key, len(items) <= most)
        return [_Fields(each) for each in items]

    def is_null(self, key: str) -> bool:
        return self._content.get(key, "") is None


@contextmanager
def _blaming(key: str) -> Iterator[None]:
    try:
        yield
    except ValueError:
        raise DamagedFileError(BadFile.BAD_VALUE, key=key) from None


def _require(key: str, holds: object) -> None:
    if not holds:
        raise DamagedFileError(BadFile.BAD_VALUE, key=key)


def from_json(content: dict[str, Any]) -> KeptSheet:
    """Raises `DamagedFileError`."""
    fields = _Fields(content)
    fields.among("format", int, [FORMAT])
    people = tuple(
        Person(each.get("id", str, _is_id), each.get("name", str, is_name))
        for each in fields.objects("people", MAX_PLAYERS)
    )
    seated = fields.seats("seated", range(len(people)))
    totals = tuple(map(_totals, fields.objects("totals", MAX_PLAYERS)))
    _require("totals", len(totals) in (0, len(people)))
    day = fields.get("day", str, lambda text: FIRST_DAY <= date.fromisoformat(text) <= LAST_DAY)
    words = fields.get("rules", list, lambda all_: all(house_rule(str(w).lower()) for w in all_))
    return KeptSheet(
        date.fromisoformat(day),
        people,
        seated,
        fields.among("dealer", int, seated),
        RuleSet(frozenset(map(str.lower, words))),
        Scoring[fields.among("scoring", str, Scoring.__members__)],
        tuple(_deal(each, len(people)) for each in fields.objects("deals", MAX_LINES)),
        totals,
        fields.get("circle", str, is_safe),
        fields.get("replaces", str, is_safe),
        fields.among("part", int, range(1, 10_000)),
    )


def _is_id(id: str) -> bool:
    key = key_in(id)
    return is_safe(id) and (key is None or len(bytes.fromhex(key)) == 32)


def _totals(fields: _Fields) -> Totals:
    games = (fields.among(key, int, range(MAX_GAMES + 1)) for key in ("won", "lost"))
    return Totals(fields.among("points", int, _POINTS), *games)


def _deal(fields: _Fields, people: int) -> KeptDeal:
    seated = fields.seats("seated", range(people))
    _require("seated", seated)
    kind = fields.among("kind", str, _SCORERS)
    players = fields.each("players", int, seated)
    scorers = fields.seats("scorers", seated if kind == "written" else players)
    _require("players", kind == "written" or len(set(players)) == len(players) == len(Position))
    _require("scorers", len(scorers) in _SCORERS[kind])
    with _blaming("deals"):
        stated = _written(fields, seated, people) if kind == "written" else _stated(fields, kind)
    return KeptDeal(seated, players, scorers, stated, fields.get("calls_bock", bool))


_SCORERS = {
    "game": [1],
    "value": [1],
    "ramsch": range(len(Position) + 1),
    "passed": [0],
    "written": range(MAX_PLAYERS + 1),
}
"""How many each kind of deal can have."""


def _stated(fields: _Fields, kind: str) -> Statement:
    if kind == "game":
        return StatedGame(
            Contract.parse(fields.get("contract", str, bool)),
            fields.get("matadors", int),
            fields.get("won", bool),
            fields.get("schneider", bool),
            fields.get("schwarz", bool),
            fields.get("kontra", int),
            fields.get("overbid_at", int),
            fields.get("is_split", bool),
        )
    if kind == "ramsch":
        return StatedRamsch(
            fields.get("points", int),
            fields.get("jungfrau", bool),
            fields.get("unseen_pushes", int),
            fields.get("durchmarsch", bool),
        )
    return fields.among("value", int, _POINTS) if kind == "value" else None


def _written(fields: _Fields, seated: tuple[int, ...], people: int) -> SheetLine:
    points = fields.each("points", int, _POINTS)
    scorers = {seat for seat, each in enumerate(points) if each}
    _require("points", len(points) <= people and scorers <= {*seated})
    return SheetLine(
        fields.each("players", int, seated),
        points,
        (),
        None if fields.is_null("declarer") else fields.among("declarer", int, seated),
        fields.get("contract", str, lambda text: not text or Contract.parse(text)),
        fields.get("won", bool),
        fields.among("matadors", int, _MATADORS),
        fields.each("levels", str, Level.__members__),
        fields.among("overbid_at", int, range(max(BID_VALUES) + 1)),
        fields.among("kontra", int, range(3)),
        fields.get("bock", bool),
        fields.among("variant_name", str, [each.name for each in VARIANTS]),
        fields.get("jungfrau", bool),
        fields.among("unseen_pushes", int, range(len(Position) + 1)),
    )
