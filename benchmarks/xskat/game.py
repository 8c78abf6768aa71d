"""One game against XSkat, from the shuffle to its line in the results."""

import random
import re

from harness.deals import burials_of
from skatnet.iss.write import format_record
from skatnet.rules import DECK, Bury, Card, Game, Match, OpenDeal, Rank, Scoring

from .display import Stalled
from .program import running
from .seat import GAMES, Seat, contract_in

_RANKS = dict(zip(("A", "10", "K", "Q", "J", "9", "8", "7"), Rank, strict=True))


def shuffled(number):
    cards = list(DECK)
    random.Random(number).shuffle(cards)
    return cards


def play(number, position, bot):
    table, seat, log, screen = _played(number, position, bot)
    line = line_of(number, position, table, "XSkat", seat.seconds, seat.cpu_seconds)
    return line | {"disagreements": disagreements(table.result(), table.skat, log, screen)}


def table_after(number, position, bot):
    return _played(number, position, bot)[0]


def _played(number, position, bot):
    cards = shuffled(number)
    with running(cards, position) as (display, log_path):
        seat = Seat(display, position, bot)
        seat.play()
        if display.dialog is None or "Continue" not in display.dialog.texts:
            raise Stalled(f"the deal is over, but XSkat shows {display.dialog}")
        screen = " ".join(display.dialog.texts)
        log = log_path.read_text("latin-1")

    # With all cards known, the engine checks the computers' moves too.
    table = OpenDeal(cards)
    for move in seat.moves:
        table.push(Bury(_logged_skat(log)) if move == Bury() else move)
    return table, seat, log, screen


def line_of(number, position, table, rival, seconds, cpu_seconds):
    result = table.result()
    record = format_record(
        players=["skatnet" if other == position else rival for other in range(3)],
        cards=table.cards,
        deal=table.deal,
        burials=burials_of(table),
        result=result,
        game_id=str(number * 3 + position),
        series=str(number),
        started=0,
    )
    return {
        "deal": number,
        "seat": position,
        "scores": list(Match.new(3, 1, Scoring.SEEGER_FABIAN).after_deal(result).totals),
        "game": None if result is None else _summary(result),
        "disagreements": [],
        "seconds": [round(each, 5) for each in seconds],
        "cpu_seconds": [round(each, 5) for each in cpu_seconds],
        "record": record,
    }


def _summary(result):
    return {
        "declarer": int(result.declarer),
        "contract": str(result.contract),
        "bid": result.bid,
        "won": result.won,
        "value": result.value,
        "overbid": result.overbid,
    }


def _logged_skat(log):
    names = re.search(r"Skat is: (\w+) (\w+),(\w+) (\w+)", log).groups()
    return frozenset(
        Card.of(GAMES[suit.title()].trump_suit, _RANKS[rank])
        for suit, rank in (names[:2], names[2:])
    )


def disagreements(result, skat, log, screen):
    """Where XSkat differs from our engine. Its log lacks the value, which its screen has."""

    def found(pattern, text, kind=int):
        match = re.search(pattern, text, re.DOTALL)
        return match and kind(match[1])

    facts = {
        "skat": (sorted(skat), sorted(_logged_skat(log))),
        "contract": (result and result.contract, found(r" played (.*)", log, contract_in)),
    }
    if result is not None:
        facts["bid"] = result.bid, found(r"Last bid: (\d+)", log)
        facts["won"] = result.won, "\nWon" in log
        facts["value"] = result.value, found(r"value of the game is (-?\d+)", screen)
        if result.contract.game is not Game.NULL:
            facts["points"] = result.points, found(r"with: (\d+) points", log)
    return [
        f"{name}: ours {ours}, XSkat's {theirs}"
        for name, (ours, theirs) in facts.items()
        if ours != theirs
    ]
