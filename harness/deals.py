"""Seeded deals, played by the bot or at random, and their records."""

import random

from skatnet.bots import choose
from skatnet.iss import format_record
from skatnet.rules import DECK, OpenDeal, Phase, Position, parse_card, parse_move

NAMES = ("Anna", "Bruno", "Clara")


def cards(text):
    return frozenset(map(parse_card, text.split()))


def dealt(seed):
    return OpenDeal(random.Random(seed).sample(DECK, len(DECK)))


def bot_deal(seed):
    table = dealt(seed)
    while table.deal.to_move is not None:
        table.push(choose(table.view(table.deal.to_move)))
    return table


def random_steps(seed):
    """The same table before each move of a random deal, and once more when it is over."""
    table, chance = dealt(seed), random.Random(-seed)
    while table.deal.to_move is not None:
        yield table
        deal, moves = table.deal, table.legal_moves()
        if deal.phase is Phase.PLAYING and chance.random() < 0.03:
            position = chance.choice([seat for seat in range(3) if seat not in deal.conceded])
            table.push(parse_move("RE"), position)
        elif deal.phase is Phase.PLAYING and not deal.shown and chance.random() < 0.02:
            table.push(parse_move("SC"), deal.declarer)
        elif deal.phase is Phase.BIDDING:
            table.push(chance.choice(moves[:3]))
        elif deal.phase is Phase.CHOOSING and chance.random() < 0.5:
            table.push(moves[0])
        else:
            table.push(chance.choice(moves))
    yield table


def random_deal(seed):
    return list(random_steps(seed))[-1]


def thrown_away_null():
    """It cannot be lost, but for the lead of the jack."""
    codes = (
        "S7 S9 SJ C7 C8 C9 H7 H8 D7 D8  S8 CT CJ CQ H9 HT HJ D9 DT DJ "
        "ST SQ SK CK CA HQ HK HA DQ DK  SA DA"
    )
    table = OpenDeal([parse_card(code) for code in codes.split()])
    for word in ("p", "p", "18", "NH", "SJ", "S8", "ST"):
        table.push(parse_move(word))
    return table


def burials_of(table):
    return {each: buried for each in Position if (buried := table.view(each).buried)}


def record_of(table, **changes):
    fields = {
        "players": NAMES,
        "cards": table.cards,
        "deal": table.deal,
        "burials": burials_of(table),
        "result": table.result(),
        "game_id": "1",
        "series": "1",
        "started": 1_700_000_000,
    }
    return format_record(**fields | changes)
