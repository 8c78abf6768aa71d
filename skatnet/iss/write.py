"""A finished deal as one ISS line."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from ..base.safe_text import safe
from ..rules import (
    Bury,
    Card,
    Deal,
    Declare,
    Ending,
    Game,
    Level,
    Phase,
    PickUp,
    Result,
    card_points,
    format_cards,
)

UNPLAYED = "unplayed:"
"""Opens a comment that lists the declarer's last cards, if that hand is dealt as unknown."""

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def format_record(
    *,
    players: Sequence[str],
    cards: Sequence[Card | None],
    deal: Deal,
    buried: frozenset[Card] | None,
    result: Result | None,
    game_id: str,
    series: str,
    started: int,
    unplayed: Collection[Card] | None = None,
) -> str:
    """`players` and `cards` go from forehand to rearhand; `started` is Unix time.

    The score of a deal that ended early depends on the declarer's `unplayed` cards. They are
    needed only if `cards` lacks that hand and `deal.open_hand` does not have them either.
    """
    skat = [card for card in cards[30:] if card is not None]
    if deal.contract is not None and not deal.contract.hand:
        skat = sorted(buried or ())
    if result is not None and result.contract.game is Game.NULL and len(skat) == 2:
        # A live Null is scored while the skat is hidden; a record counts its points.
        result = replace(result, points=deal.points_won_by(result.declarer) + card_points(skat))
    rest = deal.open_hand if unplayed is None else unplayed
    noted = rest and deal.needs_declarer_cards and (None in cards or len(skat) < 2)
    texts = {
        "GM": "Skat",
        "PC": "skatnet",
        "CO": UNPLAYED + format_cards(sorted(rest or ())) if noted else "",
        "SE": series,
        "ID": game_id,
        "DT": _date(started),
        **{f"P{seat}": name for seat, name in enumerate(players)},
        **{f"R{seat}": "" for seat in range(3)},
        "MV": " ".join(_moves(cards, deal, buried)) + " ",
        "R": format_result(result) if deal.phase is Phase.OVER else "",
    }
    return "(;" + "".join(f"{tag}[{_escape(text)}]" for tag, text in texts.items()) + " ;)"


def format_result(result: Result | None) -> str:
    """The text of `R[]`; None is a deal that was passed in."""
    if result is None:
        return "passed"
    reached = () if result.contract.schneider and not result.won else result.levels
    resigned = result.ending in (Ending.DECLARER_CONCEDED, Ending.DEFENDERS_CONCEDED)
    return (
        f"d:{result.declarer:d} {'win' if result.won else 'loss'} v:{result.value}"
        f" m:{result.matadors} {'overbid' if result.overbid else 'bidok'}"
        f" p:{result.points} t:{result.tricks}"
        f" s:{Level.SCHNEIDER in reached:d} z:{Level.SCHWARZ in reached:d}"
        f" p0:0 p1:0 p2:0 l:-1 to:-1 r:{resigned:d}"
    )


def _date(started: int) -> str:
    try:
        return f"{_EPOCH + timedelta(seconds=started):%Y-%m-%d/%H:%M:%S}/UTC"
    except OverflowError:  # the time may come from another player's clock
        return ""


def _escape(text: str) -> str:
    return re.sub(r"[\\\[\];]", r"\\\g<0>", safe(text))


def _moves(
    cards: Sequence[Card | None], deal: Deal, buried: frozenset[Card] | None
) -> Iterator[str]:
    yield f"w {format_cards(cards)}"
    for position, move in deal.moves:
        if isinstance(move, Declare) and not move.contract.hand:
            yield f"{position:d} {move}.{Bury(buried)}"
        elif not isinstance(move, Bury):
            yield f"{position:d} {move}"
        if isinstance(move, PickUp):
            yield f"w {format_cards(cards[30:])}"
