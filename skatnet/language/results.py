"""A deal's result, and its sum as players say it. Names run from forehand to rearhand."""

from collections.abc import Sequence

from ..base.safe_text import safe
from ..rules import Ending, Game, Level, Ramsch, Result
from ..rules.scoring import SCHNEIDER_POINTS, TOTAL_POINTS, TRICKS
from .i18n import _, ngettext, pgettext
from .terms import contract_name, game_name


def _level_phrase(level: Level) -> str:
    return {
        Level.GAME: pgettext("sum", "game {count}"),
        Level.HAND: pgettext("sum", "Hand {count}"),
        Level.SCHNEIDER: pgettext("sum", "Schneider {count}"),
        Level.SCHNEIDER_ANNOUNCED: pgettext("sum", "announced {count}"),
        Level.SCHWARZ: pgettext("sum", "Schwarz {count}"),
        Level.SCHWARZ_ANNOUNCED: pgettext("sum", "announced {count}"),
        Level.OUVERT: pgettext("sum", "Ouvert {count}"),
        Level.SPITZE: pgettext("sum", "Spitze {count}"),
    }[level]


def sum_of(result: Result | Ramsch, names: Sequence[str]) -> str:
    """For example "with 2, game 3, Hand 4, times spades 11 = 44, Kontra 88"."""
    value = result.plain_value
    if isinstance(result, Result):
        said = _game_sum(result)
        doublings = ["Kontra", "Re"][: result.kontra]
    else:
        taken = (
            f"{safe(name)} {points}" for name, points in zip(names, result.points, strict=True)
        )
        said = _("Card points: {points}").format(points=", ".join(taken))
        doublings = ["Jungfrau"] if result.jungfrau else []
        doublings += [_("pushed unseen")] * result.unseen_pushes
        if not value:
            return said
        said += f"; {'Durchmarsch' if value > 0 else 'Ramsch'} {value}"
    if result.bock:
        doublings.append("Bock")
    steps = [f"{word} {value << times}" for times, word in enumerate(doublings, 1)]
    return ", ".join([said, *steps, *after_doubling(result)])


def after_doubling(result: Result | Ramsch | None) -> list[str]:
    """The last step of the sum, if a house rule adds one."""
    if (
        isinstance(result, Ramsch)
        and (scored := max(result.changes, key=abs)) != result.doubled_value
    ):
        return [_("capped at {value}").format(value=scored)]
    return []


def _game_sum(result: Result) -> str:
    game = result.contract.game
    if game is Game.NULL:
        said = f"{contract_name(result.contract)} = {result.game_value}"
    else:
        run = abs(result.matadors)
        opening = _("with {count}") if result.matadors > 0 else _("without {count}")
        steps = [opening, *map(_level_phrase, result.levels)]
        times = _("times {game} {base} = {value}").format(
            game=game_name(game), base=result.base, value=result.game_value
        )
        said = ", ".join([*(step.format(count=n) for n, step in enumerate(steps, run)), times])
    if result.won:
        return said
    if result.overbid:
        charged = -result.plain_value // 2
        said = _("{sum}; overbid at {bid}, so {level} times {base} = {value}").format(
            sum=said, bid=result.bid, level=charged // result.base, base=result.base, value=charged
        )
    return _("{sum}; lost, doubled = {value}").format(sum=said, value=result.plain_value)


def outcome(result: Result | Ramsch, names: Sequence[str], *, is_claimed: bool = False) -> str:
    """For example "Bruno wins spades Hand with 75 card points: +44"."""
    if isinstance(result, Ramsch):
        return _ramsch_outcome(result, [safe(name) for name in names])
    return _outcome_phrase(result, is_claimed).format(
        player=safe(names[result.declarer]),
        game=contract_name(result.contract),
        points=ngettext("{count} card point", "{count} card points", result.points).format(
            count=result.points
        ),
        bid=result.bid,
        value=f"{result.value:+}",
    )


def _ramsch_outcome(result: Ramsch, names: Sequence[str]) -> str:
    value, losers = f"{max(result.changes, key=abs):+}", [names[each] for each in result.losers]
    if result.durchmarsch is not None:
        text = _("{player} takes every trick of the Ramsch: {value}")
        return text.format(player=names[result.durchmarsch], value=value)
    if len(losers) == 2:
        text = _("{player} and {other} lose the Ramsch: {value} each")
        return text.format(player=losers[0], other=losers[1], value=value)
    if losers:
        return _("{player} loses the Ramsch: {value}").format(player=losers[0], value=value)
    return _("All three have the same card points, so nobody loses the Ramsch.")


def _outcome_phrase(result: Result, is_claimed: bool) -> str:
    contract, null = result.contract, result.contract.game is Game.NULL
    if result.won:
        if is_claimed:
            return _("{player} claims the rest and wins {game}: {value}")
        if result.ending is Ending.DEFENDERS_CONCEDED:
            return _("{player} wins {game}, as the defenders concede: {value}")
        if null:
            return _("{player} wins {game} without taking a trick: {value}")
        return _("{player} wins {game} with {points}: {value}")
    if result.ending is Ending.DECLARER_CONCEDED:
        return _("{player} concedes and loses {game}: {value}")
    if null:
        return _("{player} loses {game} by taking a trick: {value}")
    if result.overbid:
        return _("{player} loses {game} with {points}, overbid at {bid}: {value}")
    if result.spitze_failed:
        return _("{player} loses {game}, as the lowest trump does not take the last trick: {value}")
    if contract.schwarz and result.tricks < TRICKS:
        return _("{player} loses {game}, as the defenders are not Schwarz: {value}")
    if contract.schneider and result.points < TOTAL_POINTS - SCHNEIDER_POINTS:
        return _("{player} loses {game}, as the defenders get out of Schneider: {value}")
    return _("{player} loses {game} with {points}: {value}")
