"""Deals and score sheets with house rules, and claims."""

from random import Random

from harness.table import at_random
from skatnet.rules import PUB, Claim, IllegalMove, Match, OpenDeal, RuleSet, Scoring, format_cards

from .common import Json

FIELDS = {
    "options": "the table's, as in Settings",
    "matches": "of random play: seats, cycles, scoring, and each deal in order",
    "cards": "ten each for forehand, middlehand and rearhand, then the skat",
    "moves": "each as position:move; a burial or a push is written as 'D8.D7'",
    "bock": "whether the deal belongs to a Bock round",
    "changes": "what forehand, middlehand and rearhand score, without Seeger-Fabian's points",
    "totals": "each seat's, after the deal",
    "refused": "in a deal: [how many of its moves have been made, position:move, the rule broken]",
    "claims": "in a deal: after how many of its moves the declarer could have claimed",
}
_SCHIEBE = PUB | RuleSet.SCHIEBERAMSCH
_TABLES = (
    (3, Scoring.CLASSIC, PUB),
    (4, Scoring.SEEGER_FABIAN, _SCHIEBE | RuleSet.KONTRA_BIDDERS),
    (3, Scoring.CLASSIC, _SCHIEBE | RuleSet.SKAT_TO_LOSER),
    (3, Scoring.CLASSIC, RuleSet.TOURNAMENT),
)
_CYCLES = 8


def _refusals(table: OpenDeal, seen: set[str]) -> list[tuple[int, str, str]]:
    """The first case of each rule in a match."""
    found, deal = [], table.deal
    for position in range(3):
        hand = table.view(position).hand
        jack_first = sorted(hand, key=lambda card: card.name[1] != "J")
        for move in ("X", "XX", "CL", "RE", "GH", format_cards(jack_first[:2])):
            try:
                table.push(move, position)
                table.pop()
            except IllegalMove as error:
                if error.rule.name not in seen:
                    seen.add(error.rule.name)
                    found.append((len(deal.moves), f"{position}:{move}", error.rule.name))
            except ValueError:
                continue  # too few cards are left to spell a push
    return found


def _deal(match: Match, chance: Random, seen: set[str]) -> tuple[Json, Match]:
    table, moves, refused, claims = OpenDeal.shuffled(chance, match.deal_rules), [], [], []
    choose, claims_at_once = at_random(chance.random(), asides=0.01), chance.random() < 0.5
    while (position := table.deal.to_move) is not None:
        refused += _refusals(table, seen)
        move, declarer = choose(table.view(position)), table.deal.declarer
        if declarer is not None and Claim() in table.view(declarer).asides():
            claims.append(len(moves))
            position, move = (declarer, Claim()) if claims_at_once else (position, move)
        table.push(move, position)
        moves.append(f"{position:d}:{move}")
    match = match.after_deal(result := table.result())
    deal = {"cards": " ".join(map(str, table.cards)), "moves": " ".join(moves)}
    scores = {"changes": result.changes if result else (0, 0, 0), "totals": match.totals}
    return {
        **deal,
        "bock": match.rows[-1].bock,
        **scores,
        "refused": refused,
        "claims": claims,
    }, match


def build() -> Json:
    matches, chance = [], Random("house rules")
    for seats, scoring, rules in _TABLES:
        match, deals, seen = Match.new(seats, _CYCLES, scoring, rules), [], set[str]()
        while not match.over:
            deal, match = _deal(match, chance, seen)
            deals.append(deal)
        settings = {"seats": seats, "cycles": _CYCLES, "scoring": scoring, "options": rules}
        matches.append({**settings, "deals": deals})
    return {"about": "13-house-rules.md, with open cards.", "fields": FIELDS, "matches": matches}
