"""Values of games, of deals that end early, and of whole score sheets."""

from skatnet.rules import Contract, Match, Position, Result, Scoring, parse_card
from skatnet.rules.scoring import score

from .common import Json
from .legal_moves import CARDS, played

FIELDS = {
    "games": "played-out games: contract, bid, the declarer's twelve cards, his points and tricks",
    "result": "won, matadors (negative: without), game_value before an overbid, value on the list",
    "cards": "for 'deals' and 'refused': ten for each position, then the skat",
    "deals": "moves from the first bid to the end, each by the player in turn",
    "sheets": "matches: seats, cycles, scoring (0 classic, 1 Seeger-Fabian) and events in order",
    "events": "{'leave': seat}, or a deal: its players' seats, the declarer's position and the "
    "value (both null if it is passed in), and the totals after it",
    "places": "each seat's final place, from 1",
    "refused": "moves after which public knowledge gives no score, with the reason",
    "error": "part of skatnet's own wording of the refusal; informative",
}
_WITH_2 = "CJ SJ CA CT CK SA ST HA H7 D9 D8 D7"
_WITH_4 = "CJ SJ HJ DJ CA CT CK CQ C9 C8 C7 SA"
_WITHOUT_3 = "DJ HA HT HK HQ H9 SA ST CA C7 D8 D7"
_NO_JACK = "CA CT CK SA ST SK HA HT HK H9 H8 H7"
_GAMES = (
    *(("C", 18, _WITH_2, points, 5) for points in (30, 31, 60, 61, 89, 90)),
    ("C", 18, _WITH_2, 120, 9),
    ("C", 18, _WITH_2, 120, 10),
    ("C", 18, _WITH_2, 0, 0),
    ("SH", 18, _WITH_2, 70, 6),
    ("H", 18, _WITHOUT_3, 70, 6),
    ("D", 18, _NO_JACK, 61, 5),
    ("G", 18, _NO_JACK, 61, 5),
    ("GHS", 18, _WITH_2, 90, 8),
    ("GHS", 18, _WITH_2, 89, 8),
    ("GHS", 18, _WITH_2, 120, 10),
    ("GHZ", 18, _WITH_2, 120, 9),
    ("GO", 264, _WITH_4, 120, 10),
    ("CO", 18, _WITH_4, 120, 10),
    ("H", 35, _WITH_2, 75, 6),
    ("H", 35, _WITH_2, 90, 8),
    *((null, 18, _WITH_2, 0, tricks) for null in ("N", "NH", "NO", "NOH") for tricks in (0, 1)),
)
_TAKEN = "18 y p p s D8.D7"
_DEALS = {
    "passed in": "p p p",
    "the declarer concedes at once": f"{_TAKEN} G RE",
    "the declarer concedes after one card": f"{_TAKEN} G CJ HJ DJ RE",
    "the declarer concedes after two cards": f"{_TAKEN} G CJ HJ DJ SJ C9 C7 RE",
    "the declarer concedes an announced game": "18 y p p GHZ RE",
    "the declarer concedes an overbid game": "40 y p p s D8.D7 H RE",
    "the defenders concede without a trick": f"{_TAKEN} G CA RE C9 RE",
    "the defenders concede after a trick": f"{_TAKEN} G D9 DA DQ RE DT RE",
    "the declarer takes a trick in Null": f"{_TAKEN} N CA C9 C7",
    "the declarer concedes Null": f"{_TAKEN} NO RE",
    "the defenders concede Null": f"{_TAKEN} N H7 RE HK RE",
}
_REFUSED = (
    (f"{_TAKEN} G CA", "the deal is not over", "not over"),
    (f"{_TAKEN} G CA RE", "one defender's concession ends nothing", "not over"),
    (f"{_TAKEN} G RE", "a conceded Grand waits for the declarer's cards", "twelve cards"),
)
_WIN, _LOSS = (0, 70, "C"), (1, 50, "C")
Event = tuple[int, int, str] | int | None
"""A declarer's position, card points and game, a seat that leaves, or a deal that is passed in."""
_SHEETS: tuple[tuple[str, int, int, tuple[Event, ...]], ...] = (
    ("classic at three", 3, 0, (_WIN, None, _LOSS)),
    ("a shared first place", 3, 0, (_WIN, _WIN, None)),
    ("Seeger-Fabian at three", 3, 1, (_WIN, _LOSS, _LOSS)),
    ("equal totals go to more games won", 3, 1, ((0, 0, "N"), (2, 0, "N"), (2, 90, "G"))),
    ("Seeger-Fabian at four", 4, 1, (_WIN, _LOSS, None, _LOSS)),
    ("the leader leaves a table of three", 3, 0, (_WIN, 0)),
    ("a player leaves a table of four before he has dealt", 4, 1, (_WIN, 2, _LOSS, _LOSS)),
    ("the resting dealer leaves", 4, 1, (3, _LOSS, _LOSS, _WIN, None)),
    ("two leave a table of four", 4, 0, (_WIN, 1, 0)),
)


def _scored(position: int, contract: str, bid: int, cards: str, points: int, tricks: int) -> Result:
    held = [parse_card(name) for name in cards.split()]
    return score(Position(position), Contract.parse(contract), bid, held, points, tricks)


def _result(result: Result | None) -> Json | None:
    if result is None:
        return None
    return {name: getattr(result, name) for name in ("won", "matadors", "game_value", "value")}


def _sheet(name: str, seats: int, scoring: int, events: tuple[Event, ...]) -> Json:
    match, told = Match.new(seats, 1, Scoring(scoring)), []
    for event in events:
        if isinstance(event, int):
            match = match.after_leaving(event)
            told.append({"leave": event})
            continue
        result = event and _scored(event[0], event[2], 18, _WITH_2, event[1], 5 if event[1] else 0)
        deal: Json = {"players": match.players, "declarer": event and event[0]}
        match = match.after_deal(result)
        told.append({**deal, "value": result and result.value, "totals": match.totals})
    settings = {"seats": seats, "cycles": 1, "scoring": scoring}
    return {"name": name, **settings, "events": told, "places": match.places}


def build() -> Json:
    names = "contract", "bid", "cards", "points", "tricks"
    return {
        "about": "Scoring and the match, as in 06-moves.md.",
        "fields": FIELDS,
        "games": [
            {**dict(zip(names, game, strict=True)), "result": _result(_scored(0, *game))}
            for game in _GAMES
        ],
        "cards": CARDS,
        "deals": [
            {"name": name, "moves": moves, "result": _result(played(CARDS, moves).result())}
            for name, moves in _DEALS.items()
        ],
        "sheets": [_sheet(*sheet) for sheet in _SHEETS],
        "refused": [
            {"moves": moves, "reason": reason, "error": error} for moves, reason, error in _REFUSED
        ],
    }
