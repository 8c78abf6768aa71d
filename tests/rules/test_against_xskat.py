"""Deals that three of XSkat's players have played with house rules, scored by our engine.

There is one deliberate difference: XSkat starts a Bock round for each cause in a deal, and we
start at most one.
"""

import re
import subprocess
from dataclasses import replace

import pytest

from benchmarks.xskat.program import INSTALL, installed
from benchmarks.xskat.seat import GAMES, contract_in
from skatnet.rules import PUB, Bid, Bury, Card, Declare, Match, OpenDeal, Rank, Result, RuleSet

DEALS = 300
"""XSkat's list keeps only 360."""
RANKS = dict(zip(("A", "10", "K", "Q", "J", "9", "8", "7"), Rank, strict=True))
BOCK = "-bock -bockevents 15"
SCHIEBE_TO_LOSER = RuleSet.SCHIEBERAMSCH | RuleSet.SKAT_TO_LOSER
TABLES = {
    f"-kontra -ramsch {BOCK}": PUB,
    f"-kontra -ramsch -sramsch -skattoloser {BOCK}": PUB | SCHIEBE_TO_LOSER,
    f"-kontra18 -ramsch -sramsch {BOCK}": PUB | RuleSet.SCHIEBERAMSCH,
    "-ramschonly": RuleSet.RAMSCH,
    "-ramschonly -sramsch": RuleSet.RAMSCH | RuleSet.SCHIEBERAMSCH,
    "-ramschonly -sramsch -skattoloser": RuleSet.RAMSCH | SCHIEBE_TO_LOSER,
}


def cards_in(text):
    found = re.findall(r"(club|spade|heart|diamond)[ _](10|[AKQJ987])", text, re.IGNORECASE)
    return [Card.of(GAMES[suit.title()].trump_suit, RANKS[rank]) for suit, rank in found]


def replayed(log, rules):
    """The log has a column for each player: the tricks, and then the hands as they were played."""
    names, tricks, hands, notes = re.split(r"^----.*\n", log, flags=re.MULTILINE)
    forehand = int(re.search(r"random_seed \d+ \d+ (\d)", log)[1]) % 3
    seats = [(forehand + step) % 3 for step in range(3)]
    hands = [set(cards_in(hands)[seat::3]) for seat in seats]
    skat = cards_in(notes)[:2]
    found = cards_in(re.search("Skat was.*|$", notes)[0]) or skat
    moves, exchanges = ["p", "p", "p"], re.findall(r"[FMR]H([ _])passed: (.*)", notes)
    if declared := re.search(r"Computer(\d) played ([\s\S]*)\n(Won|Lost)", notes):
        declarer, contract = seats.index(int(declared[1]) - 1), contract_in(declared[2])
        bid = Bid(int(re.search(r"Last bid: (\d+)", notes)[1]))
        moves = ([bid, "y", "p", "p"], [bid, "p", "p"], ["p", bid, "p"])[declarer]
        moves += [] if contract.hand else ["s", Bury(skat)]
        moves.append(Declare(contract))
        hands[declarer] = hands[declarer].union(skat).difference(found)
    received = found
    for position, (mark, text) in enumerate(exchanges):
        pushed = cards_in(text)
        moves += ["p"] if mark == "_" else ["s", Bury(pushed)]
        hands[position], received = hands[position].union(pushed).difference(received), pushed

    table = OpenDeal([*(card for hand in hands for card in hand), *found], rules)
    for move in moves:
        table.push(move)
    doubling = {seats.index(int(n) - 1) for n in re.findall(r"_Computer(\d)", names)}
    for position in sorted(doubling, key=lambda each: each == table.deal.declarer):
        table.push("XX" if position == table.deal.declarer else "X", position)
    played = cards_in(tricks)
    while (position := table.deal.to_move) is not None:
        table.push(played[3 * len(table.deal.tricks) + seats[position]])
    return table.result(), seats


@pytest.mark.skipif(not installed(), reason=INSTALL)
@pytest.mark.parametrize("flags", TABLES)
def test_we_score_as_xskat_does(flags, tmp_path):
    (tmp_path / "game").write_text(f"random_seed {len(flags)} 0 2\n")
    files = "-noirc -unfmt -lang english -newrules -game game -log log -list list"
    command = [installed()[0], "-auto", str(DEALS), *files.split(), *flags.split()]
    printed = subprocess.check_output(command, cwd=tmp_path, env={"HOME": str(tmp_path)})
    logs = re.split("=+\n", (tmp_path / "log").read_text("latin-1"))[:-1]
    listed = re.findall(r"^e \d \d \d (\d+)", (tmp_path / "list").read_text(), re.MULTILINE)
    match, totals = Match.new(3, DEALS, rules=TABLES[flags]), [0, 0, 0]
    assert len(logs) == DEALS
    for log, value in zip(logs, listed, strict=True):
        result, seats = replayed(log, match.deal_rules)
        assert max(map(abs, result.changes)) == int(value), log
        for seat, change in zip(seats, result.changes, strict=True):
            totals[seat] += change
        match = match.after_deal(result)
        if isinstance(result, Result) and result.kontra and not result.won and result.points == 60:
            match = replace(match, bock_owed=match.bock_owed + 3)
    assert totals == list(map(int, printed.split()))
    if "kontra" in flags:
        assert any(row.bock for row in match.rows)
        assert any(row.game and row.game.kontra for row in match.rows)
