"""Cards, games, refusals and scores as players say them, in the reader's language."""

from ..base.safe_text import safe
from ..rules import (
    Bid,
    Bury,
    Card,
    Concede,
    Contract,
    Declare,
    Ending,
    Game,
    Hold,
    IllegalMove,
    Level,
    Move,
    Pass,
    PickUp,
    Play,
    Position,
    Rank,
    Result,
    Rule,
    SeatView,
    ShowCards,
    Suit,
)
from ..rules.scoring import SCHNEIDER_POINTS, TOTAL_POINTS, TRICKS
from .i18n import _, ngettext, pgettext, reader


def use_german_suits(on: bool) -> None:
    reader.german_suits = on


def german_suits() -> bool:
    return reader.german_suits


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def suit_name(suit: Suit) -> str:
    if reader.german_suits:
        return (_("acorns"), pgettext("suit", "leaves"), _("hearts"), _("bells"))[suit]
    return (_("clubs"), _("spades"), _("hearts"), _("diamonds"))[suit]


def rank_name(rank: Rank) -> str:
    queen, jack = (_("Ober"), _("Unter")) if reader.german_suits else (_("queen"), _("jack"))
    return (_("ace"), _("ten"), _("king"), queen, jack, _("nine"), _("eight"), _("seven"))[rank]


def card_name(card: Card) -> str:
    return _("{rank} of {suit}").format(rank=rank_name(card.rank), suit=suit_name(card.suit))


def game_name(game: Game) -> str:
    if game.trump_suit is not None:
        return suit_name(game.trump_suit)
    return _("Grand") if game is Game.GRAND else _("Null")


def contract_name(contract: Contract) -> str:
    """The game with its highest announcement; the others are implied."""
    if contract.game is Game.NULL and contract.ouvert and contract.hand:
        phrase = _("{game} Ouvert Hand")
    elif contract.ouvert:
        phrase = _("{game} Ouvert")
    elif contract.schwarz:
        phrase = _("{game} Hand, Schwarz announced")
    elif contract.schneider:
        phrase = _("{game} Hand, Schneider announced")
    elif contract.hand:
        phrase = _("{game} Hand")
    else:
        phrase = "{game}"
    return phrase.format(game=game_name(contract.game))


def position_name(position: Position) -> str:
    return (_("forehand"), _("middlehand"), _("rearhand"))[position]


def move_name(move: Move) -> str:
    match move:
        case Bid(value):
            return str(value)
        case Hold():
            return pgettext("move", "hold")
        case Pass():
            return pgettext("move", "pass")
        case PickUp():
            return pgettext("move", "pick up the skat")
        case Bury(cards):
            if cards is None or len(cards) != 2:
                return pgettext("move", "bury two cards")
            first, second = map(card_name, sorted(cards))
            return pgettext("move", "bury {first} and {second}").format(first=first, second=second)
        case Declare(contract):
            return contract_name(contract)
        case Play(card):
            return card_name(card)
        case Concede():
            return pgettext("move", "concede")
        case ShowCards():
            return pgettext("move", "show the cards")


def refusal(error: IllegalMove, player: str | None) -> str:
    """The rule that `player` broke. With None it addresses the reader."""
    details = {key: _detail(value) for key, value in error.details.items()}
    to_reader = {
        Rule.OUT_OF_TURN: _("it is not your turn"),
        Rule.BID_OR_PASS: _("you must bid or pass"),
        Rule.HOLD_OR_PASS: _("you must hold or pass"),
        Rule.PICK_UP_OR_HAND: _("you must pick up the skat or declare a Hand game"),
        Rule.BURY_FIRST: _("you must bury two cards first"),
        Rule.DECLARE: _("you must declare a game"),
        Rule.PLAY_A_CARD: _("you must play a card"),
        Rule.NOT_HELD: _("you do not hold {card}"),
        Rule.FOLLOW: _("you must follow {suit}"),
        Rule.ALREADY_CONCEDED: _("you have already conceded"),
    }
    if player is None and error.rule in to_reader:
        return to_reader[error.rule].format(**details)
    return _(error.rule.value).format(player=safe(player or ""), **details)


def objection(view: SeatView, move: Move) -> str | None:
    """Why the move is not allowed, addressed to the player; None if it is allowed."""
    assert view.position is not None
    try:
        view.deal.after(view.position, move, view.hand)
    except IllegalMove as error:
        return refusal(error, None)
    return None


def _detail(value: object) -> object:
    if isinstance(value, Card):
        return _("the {card}").format(card=card_name(value))
    if isinstance(value, Suit):
        return suit_name(value)
    return _("trumps") if value == "trumps" else value


def _level_phrase(level: Level) -> str:
    return {
        Level.GAME: pgettext("sum", "game {count}"),
        Level.HAND: pgettext("sum", "Hand {count}"),
        Level.SCHNEIDER: pgettext("sum", "Schneider {count}"),
        Level.SCHNEIDER_ANNOUNCED: pgettext("sum", "announced {count}"),
        Level.SCHWARZ: pgettext("sum", "Schwarz {count}"),
        Level.SCHWARZ_ANNOUNCED: pgettext("sum", "announced {count}"),
        Level.OUVERT: pgettext("sum", "Ouvert {count}"),
    }[level]


def sum_of(result: Result) -> str:
    """For example "with 2, game 3, Hand 4, times spades 11 = 44"."""
    game = result.contract.game
    if game is Game.NULL:
        said = f"{contract_name(result.contract)} = {result.game_value}"
    else:
        run = abs(result.matadors)
        opening = _("with {count}") if result.matadors > 0 else _("without {count}")
        steps = [opening, *map(_level_phrase, result.levels)]
        times = _("times {game} {base} = {value}").format(
            game=game_name(game), base=game.base, value=result.game_value
        )
        said = ", ".join([*(step.format(count=n) for n, step in enumerate(steps, run)), times])
    if result.won:
        return said
    if result.overbid:
        charged = -result.value // 2
        said = _("{sum}; overbid at {bid}, so {level} times {base} = {value}").format(
            sum=said, bid=result.bid, level=charged // game.base, base=game.base, value=charged
        )
    return _("{sum}; lost, doubled = {value}").format(sum=said, value=result.value)


def outcome(result: Result, declarer_name: str) -> str:
    """For example "Bruno wins spades Hand with 75 card points: +44"."""
    return _outcome_phrase(result).format(
        player=safe(declarer_name),
        game=contract_name(result.contract),
        points=ngettext("{count} card point", "{count} card points", result.points).format(
            count=result.points
        ),
        bid=result.bid,
        value=f"{result.value:+}",
    )


def _outcome_phrase(result: Result) -> str:
    contract, null = result.contract, result.contract.game is Game.NULL
    if result.won:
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
    if contract.schwarz and result.tricks < TRICKS:
        return _("{player} loses {game}, as the defenders take a trick: {value}")
    if contract.schneider and result.points < TOTAL_POINTS - SCHNEIDER_POINTS:
        return _("{player} loses {game}, as the defenders get out of Schneider: {value}")
    return _("{player} loses {game} with {points}: {value}")
