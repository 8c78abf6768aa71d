"""Charges for abandoned deals, with open cards."""

from dataclasses import replace

from skatnet.protocol import house_rules
from skatnet.rules import Match, OpenDeal, Position, Scoring, parse_card
from skatnet.rules.abandoned import charge_for
from skatnet.rules.rounds import Owed
from skatnet.wire.statements import Settings

from .common import Json
from .legal_moves import CARDS

FIELDS = {
    "cards": "ten each for forehand, middlehand and rearhand, then the skat",
    "deals": "each is the first of its match, so that seats 0 to 2 are positions 0 to 2",
    "seats, scoring, features": "as in the root",
    "bock": "whether the deal belongs to a Bock round",
    "moves": "each by the player in turn; a burial is written as 'D8.D7'",
    "leaver": "the seat that is dropped after those moves",
    "known": "by position, the cards that seeds or a Disclose have opened",
    "points": "what each seat would score, without Seeger-Fabian's points",
    "leads": "each seat's lead for the deal",
}
_NAMES = CARDS.split()
_HANDS = _NAMES[:10] + _NAMES[30:], _NAMES[10:20], _NAMES[20:30]
_TAKEN = "y p p s D8.D7"
_GRAND = f"18 {_TAKEN} G"
_SIX_TRICKS = "CJ HJ DJ CA C9 C7 CT CQ C8 SA S9 S7 ST SQ S8 HA HK H8"
"""Forehand takes them all, with 69 points."""
_TIED = "SJ HJ DJ CT CQ C7 H7 HT H8 SK S8 SA CJ SQ S7 ST S9 C8 D9 DT DK DA DQ CA"
"""In a Ramsch, two players take 49 points each."""


def _case(
    name: str,
    moves: str,
    leaver: int,
    known: tuple[int, ...] = (),
    *,
    seats: int = 3,
    scoring: int = 0,
    features: tuple[str, ...] = (),
) -> Json:
    settings = {"seats": seats, "scoring": scoring, "features": sorted(features)}
    case = {"name": name, **settings, "bock": "bock" in features, "moves": moves}
    case |= {"leaver": leaver, "known": {str(each): " ".join(_HANDS[each]) for each in known}}
    return case | charged(case)


def charged(case: Json) -> Json:
    rules = house_rules(Settings(frozenset(case["features"])))
    match = Match.new(case["seats"], 1, Scoring(case["scoring"]), rules)
    match = replace(match, owed=Owed("B" * case["bock"]))
    table = OpenDeal([parse_card(name) for name in _NAMES], match.deal_rules)
    for move in case["moves"].split():
        table.push(move)
    known = {Position(int(n)): {*map(parse_card, c.split())} for n, c in case["known"].items()}
    charge = charge_for(match, table.deal, case["leaver"], known)
    return {"points": list(charge.points), "leads": list(charge.leads)}


def build() -> Json:
    ramsch, four = ("ramsch",), {"seats": 4, "scoring": 1}
    spitze = ("spitze",)
    deals = [
        _case("undeclared, the declarer leaves", "18 y p p", 0),
        _case("undeclared, a defender leaves", "18 y p p s", 1),
        _case("undeclared, in a Bock round", "18 y p p", 0, features=("bock",)),
        _case("the declarer leaves", _GRAND, 0, (1, 2)),
        _case("the declarer leaves, no seeds", _GRAND, 0),
        _case("the declarer leaves, one seed", _GRAND, 0, (1,)),
        _case("no seeds, but two jacks are played", f"{_GRAND} CJ HJ DJ SJ", 0),
        _case("a defender leaves", _GRAND, 1, (0, 2)),
        _case("a defender leaves, no seeds", _GRAND, 1),
        _case("a defender leaves after winning a trick", f"{_GRAND} D9 DA DQ", 2, (0, 1)),
        _case("the declarer leaves with 69 points", f"{_GRAND} {_SIX_TRICKS}", 0, (1, 2)),
        _case("a high bid, no seeds", f"48 {_TAKEN} H", 1),
        _case("a high bid, the declarer's seed", f"48 {_TAKEN} H", 1, (0,)),
        _case("a bid that no possible matadors cover", f"96 {_TAKEN} G {_SIX_TRICKS}", 0),
        _case("a high bid that two matadors cover", f"72 {_TAKEN} G {_SIX_TRICKS}", 0),
        _case("an overbid game, a defender leaves", f"60 {_TAKEN} H", 1, (0, 2)),
        _case("Null, the declarer leaves", f"18 {_TAKEN} N", 0),
        _case("Null, a defender leaves", f"18 {_TAKEN} N", 2),
        _case("the declarer leaves after conceding", f"{_GRAND} RE", 0, (1, 2)),
        _case("a defender leaves after the declarer's concession", "18 y p p GH RE", 1, (0,)),
        _case("the declarer leaves a Kontra", f"{_GRAND} CA X", 0, (1, 2), features=("kontra",)),
        _case("Seeger-Fabian at four, the declarer leaves", _GRAND, 0, (1, 2), **four),
        _case("Seeger-Fabian at four, a defender leaves", _GRAND, 1, (0, 2), **four),
        _case("a Spitze, a defender leaves", f"18 {_TAKEN} HP", 1, (0, 2), features=spitze),
        _case(
            "a Spitze, left with 69", f"18 {_TAKEN} HP {_SIX_TRICKS}", 0, (1, 2), features=spitze
        ),
        _case("Ramsch, before the first card", "p p p", 1, features=ramsch),
        _case("Ramsch, after one trick", "p p p CJ HJ DJ", 1, features=ramsch),
        _case("Ramsch, against a Durchmarsch", f"p p p {_SIX_TRICKS}", 1, features=ramsch),
        _case("Ramsch, no gain by a Jungfrau", f"p p p {_SIX_TRICKS} H7 HT H9", 1, features=ramsch),
        _case("Ramsch, the stayers tie", f"p p p {_TIED}", 2, features=ramsch),
        _case("Ramsch, with every trick so far", f"p p p {_SIX_TRICKS}", 0, features=ramsch),
    ]
    about = "Charges for abandoned deals (15-money.md). evidence.json has some in sealed files."
    return {"about": about, "fields": FIELDS, "cards": CARDS, "deals": deals}
