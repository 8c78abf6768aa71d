"""A finished deal as one ISS line.

The ISS knows no house rules. A deal in which one has mattered names them in `HR[]`, and may have
the moves `X` and `XX`, or pushes of the skat after three passes.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from ..base.safe_text import safe
from ..rules import (
    Bury,
    Card,
    Claim,
    Concede,
    Deal,
    Declare,
    Ending,
    Game,
    Level,
    Phase,
    PickUp,
    Position,
    Ramsch,
    Result,
    RuleSet,
    ShowCards,
    card_points,
    format_cards,
)
from ..rules.rule_set import AS_DECLARED, HOUSE_RULES, OF_THE_MATCH

UNPLAYED = "unplayed:"
"""Opens a comment that lists the declarer's last cards, if that hand is dealt as unknown."""

_ROUNDS = {RuleSet.BOCK: RuleSet.IN_BOCK, RuleSet.RAMSCH_ROUND: RuleSet.IN_RAMSCH_ROUND}
_RECORDED = HOUSE_RULES - OF_THE_MATCH - RuleSet.KONTRA_BIDDERS | RuleSet.of(_ROUNDS)
RULE_WORDS = {
    rule.name.replace("_", "-"): _ROUNDS.get(rule, rule)
    for rule in AS_DECLARED
    if rule in _RECORDED
}
"""What it takes to replay and score one deal. The name of a round says that the deal is in one."""
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def format_record(
    *,
    players: Sequence[str],
    cards: Sequence[Card | None],
    deal: Deal,
    burials: Mapping[Position, frozenset[Card]],
    result: Result | Ramsch | None,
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
    if deal.declarer is not None and deal.contract is not None and not deal.contract.hand:
        skat = sorted(burials.get(deal.declarer, ()))
    if isinstance(result, Result) and result.contract.game is Game.NULL and len(skat) == 2:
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
        **({"HR": named} if (named := _house_rules(deal)) else {}),
        "MV": " ".join(_moves(cards, deal, burials)) + " ",
        "R": format_result(result) if deal.phase is Phase.OVER else "",
    }
    return "(;" + "".join(f"{tag}[{_escape(text)}]" for tag, text in texts.items()) + " ;)"


def format_result(result: Result | Ramsch | None) -> str:
    """The text of `R[]`; None is a deal that was passed in."""
    if result is None:
        return "passed"
    if isinstance(result, Ramsch):
        return "ramsch " + " ".join(f"v{seat}:{v}" for seat, v in enumerate(result.changes))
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


def _house_rules(deal: Deal) -> str:
    if deal.contract is None:
        return ""
    rules = deal.rules.switched(RuleSet.KONTRA, deal.kontra > 0)
    rules = rules.switched(RuleSet.SPITZE, deal.contract.spitze) - deal.variant.unused_rules
    return " ".join(
        f"{word}={rules.figure(rule)}".removesuffix("=0")
        for word, rule in RULE_WORDS.items()
        if rules & rule
    )


def _moves(
    cards: Sequence[Card | None], deal: Deal, burials: Mapping[Position, frozenset[Card]]
) -> Iterator[str]:
    yield f"w {format_cards(cards)}"
    skat = format_cards(cards[30:])
    for position, move in deal.moves:
        burial = Bury(burials.get(position))
        if isinstance(move, Declare) and not move.contract.hand:
            yield f"{position:d} {move}.{burial}"
        elif isinstance(move, Claim):
            if not deal.shown:
                yield f"{position:d} {ShowCards()}"
            defenders = (position.next(step) for step in (1, 2))
            yield from (f"{who:d} {Concede()}" for who in defenders if who not in deal.conceded)
        elif not isinstance(move, Bury):
            yield f"{position:d} {move}"
        elif not deal.variant.declares_after_burial:
            yield f"{position:d} {(skat := str(burial))}"
        if isinstance(move, PickUp):
            yield f"w {skat}"
