"""Deals that three of XSkat's players have played with house rules, scored by our engine.

There is one deliberate difference: XSkat starts a Bock round for each cause in a deal, and we
start at most one. So the test adds the others.
"""

import re
import subprocess
from dataclasses import replace

import pytest

from benchmarks.xskat.program import INSTALL, installed
from benchmarks.xskat.seat import GAMES, contract_in
from skatnet.rules import PUB, Bid, Bury, Card, Declare, Match, OpenDeal, Rank, RuleSet
from skatnet.rules.rounds import Owed
from skatnet.rules.rule_set import BOCK_CAUSES

DEALS = 300
"""XSkat's list keeps only 360."""
RANKS = dict(zip(("A", "10", "K", "Q", "J", "9", "8", "7"), Rank, strict=True))
BOCK = "-bock -bockevents 15"
SCHIEBE_TO_LOSER = RuleSet.SCHIEBERAMSCH | RuleSet.SKAT_TO_LOSER
ROUNDS = "-kontra -ramsch -sramsch -bockramsch -spitze -bockevents"
WITH_ROUNDS = PUB | RuleSet.SCHIEBERAMSCH | RuleSet.RAMSCH_ROUND | RuleSet.SPITZE
TABLES = {
    f"-kontra -ramsch {BOCK}": PUB,
    f"-kontra -ramsch -sramsch -skattoloser {BOCK}": PUB | SCHIEBE_TO_LOSER,
    f"-kontra18 -ramsch -sramsch {BOCK}": PUB | RuleSet.SCHIEBERAMSCH,
    "-ramschonly": RuleSet.RAMSCH,
    "-ramschonly -sramsch": RuleSet.RAMSCH | RuleSet.SCHIEBERAMSCH,
    "-ramschonly -sramsch -skattoloser": RuleSet.RAMSCH | SCHIEBE_TO_LOSER,
    f"{ROUNDS} 15": WITH_ROUNDS,
    f"{ROUNDS} 16": WITH_ROUNDS | RuleSet.BOCK_AFTER_SCHNAPSZAHL,
    f"{ROUNDS} 32": WITH_ROUNDS | RuleSet.BOCK_AFTER_HUNDRED,
    f"{ROUNDS} 64": WITH_ROUNDS | RuleSet.BOCK_AFTER_72,
    f"{ROUNDS} 128": WITH_ROUNDS | RuleSet.BOCK_AFTER_96,
    f"{ROUNDS} 255": WITH_ROUNDS | BOCK_CAUSES,
}


def cards_in(text):
    found = re.findall(r"(club|spade|heart|diamond)[ _](10|[AKQJ987])", text, re.IGNORECASE)
    return [Card.of(GAMES[suit.title()].trump_suit, RANKS[rank]) for suit, rank in found]


def replayed(log, rules):
    """The log has a column for each player: the tricks, and then the hands as they were played."""
    game = re.search(r"Computer\d played ([\s\S]*)\n(Won|Lost)", log)
    contract = game and replace(contract_in(game[1]), spitze="SPITZE !" in log)
    if contract and contract.spitze:  # the word stands in the place of that card
        card = contract.spitze_card
        log = re.sub("(?i)spitze.!", f"{card.suit.name[:-1]} {card.name[1]}", log)
    names, tricks, hands, notes = re.split(r"^----.*\n", log, flags=re.MULTILINE)
    forehand = int(re.search(r"random_seed \d+ \d+ (\d)", log)[1]) % 3
    seats = [(forehand + step) % 3 for step in range(3)]
    hands = [set(cards_in(hands)[seat::3]) for seat in seats]
    skat = cards_in(notes)[:2]
    found = cards_in(re.search("Skat was.*|$", notes)[0]) or skat
    moves, exchanges = ["p", "p", "p"], re.findall(r"[FMR]H([ _])passed: (.*)", notes)
    if contract:
        declarer = seats.index(int(re.search(r"Computer(\d) played", notes)[1]) - 1)
        moves = ["p"] * declarer
        if last_bid := re.search(r"Last bid: (\d+)", notes):
            bid = Bid(int(last_bid[1]))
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


def replayed_match(flags, seed, folder):
    """It must give each of XSkat's values, dealers and totals."""
    (folder / "game").write_text(f"random_seed {seed} 0 2\n")
    files = "-noirc -unfmt -lang english -newrules -game game -log log -list list"
    command = [installed()[0], "-auto", str(DEALS), *files.split(), *flags.split()]
    printed = subprocess.check_output(command, cwd=folder, env={"HOME": str(folder)})
    logs = re.split("=+\n", (folder / "log").read_text("latin-1"))[:-1]
    listed = re.findall(r"^e \d \d \d (\d+)", (folder / "list").read_text(), re.MULTILINE)
    match = Match.new(3, 1, rules=TABLES[flags]).starting_from((0, 0, 0), 1, DEALS, Owed())
    assert len(logs) == DEALS
    for log, value in zip(logs, listed, strict=True):
        result, seats = replayed(log, match.deal_rules)
        assert (max(map(abs, result.changes)), tuple(seats)) == (int(value), match.players), log
        match = match.after_deal(result)
        more = Owed("BBBRRR" * (len(match.rows[-1].causes.words) - 1)).under(match.rules)
        match = replace(match, owed=Owed(match.owed.deals + more.deals))
    assert match.totals == tuple(map(int, printed.split()))
    return match


@pytest.mark.skipif(not installed(), reason=INSTALL)
@pytest.mark.parametrize("flags", TABLES)
def test_we_score_as_xskat_does(flags, tmp_path):
    match = replayed_match(flags, len(flags), tmp_path)
    games = [row.game for row in match.rows if row.game]
    if "kontra" in flags:
        assert any(row.bock for row in match.rows) and any(game.kontra for game in games)
    if "bockramsch" in flags:
        assert any(game.contract.spitze for game in games)
    if flags.endswith("255"):
        assert {game.spitze_failed for game in games if game.contract.spitze} == {True, False}
        assert any(game.bid == 0 for game in games), "a Grand Hand in a Ramsch round"
        assert RuleSet.of(row.causes for row in match.rows) == (
            BOCK_CAUSES - RuleSet.BOCK_AFTER_SIXTY - RuleSet.BOCK_AFTER_RE
        )
