"""A match that follows another, so that an evening has one sheet whoever comes or goes.

No roster changes within a match. The next root has a label that says what the last match has left:
its `Takeover`. That does not depend on who sits down next, so a returning player only has to
compare it with their own.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..rules import Match
from ..rules.rounds import BOCK_DEAL, RAMSCH_DEAL, Owed
from ..wire.codec import Decoder, WireError, encode
from ..wire.statements import (
    MAX_COLUMNS,
    MAX_OWED,
    MAX_TOTAL,
    Column,
    Feature,
    Label,
    Player,
    Root,
    Settings,
    Takeover,
)

decode_takeover = Decoder[Takeover](Takeover)


def label_of(takeover: Takeover) -> Label:
    return Label(Feature.FOLLOWS.value, encode(takeover))


def takeover_in(settings: Settings, context: Sequence[Label]) -> Takeover | None:
    """None also if it is malformed, which makes a root with that feature unsound."""
    values = [label.value for label in context if label.name == Feature.FOLLOWS]
    if Feature.FOLLOWS not in settings.features or len(values) != 1:
        return None
    try:
        takeover = decode_takeover(values[0])
    except WireError:
        return None
    has_dealers = max(takeover.dealers) < len(takeover.columns)
    return takeover if has_dealers and {*takeover.owed} <= {BOCK_DEAL, RAMSCH_DEAL} else None


def seated_in(
    earlier: Sequence[Column], roster: Sequence[Player | Column]
) -> tuple[list[Column], list[int]]:
    """The sheet's columns once these players sit down, and the column of each seat.

    A player keeps the column of their key. Whoever has changed computer has only the same name.
    """
    columns, keys, places = list(earlier), {player.key for player in roster}, []
    for player in roster:
        own = [n for n, each in enumerate(earlier) if each.key == player.key]
        own += [n for n, c in enumerate(earlier) if c.name == player.name and c.key not in keys]
        if not own:
            own.append(len(columns))
            columns.append(Column(player.name, player.key, 0))
        columns[own[0]] = Column(player.name, player.key, columns[own[0]].total)
        places.append(own[0])
    return columns, places


def is_taken_up_by(takeover: Takeover, players: Sequence[Player]) -> bool:
    """It takes two from that sheet, or this is another round."""
    places = seated_in(takeover.columns, players)[1]
    return sum(place < len(takeover.columns) for place in places) > 1


def columns_of(root: Root, totals: Sequence[int]) -> tuple[list[Column], list[int]]:
    """As `seated_in`, with the totals that this match's seats have now."""
    takeover = takeover_in(root.settings, root.context)
    columns, places = seated_in(takeover.columns if takeover else (), root.roster)
    for place, total in zip(places, totals, strict=True):
        columns[place] = replace(columns[place], total=total)
    return columns, places


def absent_from(root: Root) -> list[Column]:
    """Who is on that match's sheet without a seat in it, the best first."""
    columns, places = columns_of(root, [0] * len(root.roster))
    absent = (each for place, each in enumerate(columns) if place not in places)
    return sorted(absent, key=lambda each: -each.total)


def following(match: Match, takeover: Takeover, roster: Sequence[Player]) -> Match:
    """A new match, set to go on where the earlier one has ended."""
    columns, places = seated_in(takeover.columns, roster)
    dealers = (places.index(column) for column in takeover.dealers if column in places)
    return match.starting_from(
        tuple(columns[place].total for place in places),
        next(dealers, match.dealer),
        takeover.deals_left or len(match.dealers),
        Owed(takeover.owed),
    )


def left_by(id: bytes, root: Root, match: Match) -> Takeover | None:
    """For a match that is over. Nothing follows a Bierlachs that somebody has lost."""
    if match.past_the_limit:
        return None
    before, seats = takeover_in(root.settings, root.context), len(root.roster)
    columns, places = columns_of(root, match.totals)
    absent = [place for place in range(len(columns)) if place not in places]
    dropped = absent[: max(0, len(columns) - MAX_COLUMNS)]
    kept = [place for place in range(len(columns)) if place not in dropped]
    due = match.dealer if match.dealers else match.rows[-1].dealer + 1
    clockwise = ((due + step) % seats for step in range(seats))
    return Takeover(
        id,
        min(len(match.rows) + (before.deals_before if before else 0), MAX_TOTAL),
        len(match.dealers),
        tuple(_within_bounds(columns[place]) for place in kept),
        bytes(kept.index(places[seat]) for seat in clockwise if seat in match.seated),
        match.owed.deals[:MAX_OWED],
    )


def _within_bounds(column: Column) -> Column:
    return replace(column, total=max(-MAX_TOTAL, min(column.total, MAX_TOTAL)))
