"""Deals and score sheets with house rules, and claims."""

from dataclasses import replace
from random import Random

from harness.table import at_random
from skatnet.bots.thumb import choose as _thumb
from skatnet.protocol import with_house_rules
from skatnet.rules import (
    GRAND_HAND_OR_RAMSCH,
    ORDINARY,
    PUB,
    Claim,
    Declare,
    IllegalMove,
    Kontra,
    Match,
    Move,
    OpenDeal,
    Pass,
    Play,
    RuleSet,
    Scoring,
    SeatView,
    format_cards,
)
from skatnet.wire.statements import Settings

from .common import Json

FIELDS = {
    "features": "the table's, as in Settings",
    "matches": "of random play: seats, cycles, scoring, and each deal in order",
    "cards": "ten each for forehand, middlehand and rearhand, then the skat",
    "moves": "each as position:move, with the answer to a Kontra; a burial or push is like 'D8.D7'",
    "bock": "whether the deal belongs to a Bock round",
    "owed": "the queue of Bock and Ramsch deals after it",
    "changes": "what forehand, middlehand and rearhand score, without Seeger-Fabian's points",
    "totals": "each seat's, after the deal",
    "refused": "in a deal: [how many of its moves have been made, position:move, the rule broken]",
    "claims": "in a deal: after how many of its moves the declarer could have claimed",
    "endings": "whether forehand, the declarer, may claim. Cards not named went in earlier tricks",
    "outstanding": "the cards that the others or the skat hold",
    "trick": "the cards of the trick under way, which the position 'leader' has led or will lead",
}
_SCHIEBE = PUB | RuleSet.SCHIEBERAMSCH
_ROUNDS = RuleSet.BOCK | RuleSet.RAMSCH_ROUND | RuleSet.SPITZE
_BY_FIGURES = RuleSet.BOCK_AFTER_SCHNAPSZAHL | RuleSet.BOCK_AFTER_HUNDRED | RuleSet.BOCK_AFTER_72
_TABLES = (
    (3, Scoring.CLASSIC, PUB),
    (4, Scoring.SEEGER_FABIAN, _SCHIEBE | RuleSet.KONTRA_BIDDERS),
    (3, Scoring.CLASSIC, _SCHIEBE | RuleSet.SKAT_TO_LOSER),
    (3, Scoring.CLASSIC, RuleSet.TOURNAMENT),
    (5, Scoring.SEEGER_FABIAN, _ROUNDS | RuleSet.KONTRA | RuleSet.RAMSCH_CAP.at(250)),
    (3, Scoring.CLASSIC, _ROUNDS | RuleSet.SKAT_TO_LOSER | _BY_FIGURES),
    (4, Scoring.CLASSIC, PUB | RuleSet.BOCK_AFTER_96 | RuleSet.BIERLACHS.at(1501)),
    (3, Scoring.SEEGER_FABIAN, RuleSet.SPITZE | RuleSet.BIERLACHS.at(1001)),
)
_CYCLES = 8
_ENDING_FIELDS = ("name", "game", "hand", "outstanding", "leader", "trick", "holds")
_ENDINGS = (
    ("low cards behind enough masters", "G", "CA CT C7", "CK CQ", 0, "", True),
    ("too few masters", "G", "CA C8 C7", "CK CQ", 0, "", False),
    ("too few trumps", "G", "CJ CA", "HJ DJ", 0, "", False),
    ("nothing but trumps", "H", "CJ", "HA H7", 0, "", True),
    ("not on lead", "G", "CJ", "CA C7", 1, "", False),
    ("a Spitze with a trump to draw the last", "HP", "CJ H7", "HA", 0, "", True),
    ("a Spitze that is needed to draw trumps", "HP", "CJ SJ H7", "DJ H9 H8", 0, "", False),
    ("a safe Null", "N", "C7 CT", "C9", 1, "", True),
    ("a safe Null on lead", "N", "C7 CT", "C9", 0, "", False),
    ("the 8 draws the 7", "N", "C7 CT", "C9", 2, "C8", False),
    ("a discard makes it safe", "N", "C7 SA", "C9 S7", 2, "H8", True),
    ("no discard while following", "N", "C7 SA", "S7", 2, "C8", False),
    ("the lead still holds the trick", "N", "C7", "C9", 0, "H8", False),
    ("the lead is beaten", "N", "C7", "C9", 0, "H8 H9", True),
    ("an empty hand", "N", "", "C9", 0, "H8 H9", False),
)
"""The edges that random play does not reach."""


def push(table: OpenDeal, move: Move, position: int) -> None:
    """As at a live table, where a Kontra is answered at once."""
    table.push(move, position)
    if move == Kontra():
        table.deal = replace(table.deal, awaits_re=True)


def _refusals(table: OpenDeal, made: int, seen: set[str]) -> list[tuple[int, str, str]]:
    """The first case of each rule in a match."""
    found = []
    for position in range(3):
        hand = table.view(position).hand
        jack_first = sorted(hand, key=lambda card: card.name[1] != "J")
        for move in ("X", "XX", "CL", "RE", "GH", "GHP", format_cards(jack_first[:2])):
            try:
                table.push(move, position)
                table.pop()
            except IllegalMove as error:
                if error.rule.name not in seen:
                    seen.add(error.rule.name)
                    found.append((made, f"{position}:{move}", error.rule.name))
            except ValueError:
                continue  # too few cards are left to spell a push
    return found


def _is_ordinary(view: SeatView) -> bool:
    return view.deal.variant is ORDINARY and not view.deal.awaits_re


def _for_spitze(view: SeatView) -> Move:
    """Random play would hardly ever make one."""
    move, contract = _thumb(view), view.deal.contract
    if isinstance(move, Declare) and move.contract.game.trumps:
        wanted = Declare(replace(move.contract, spitze=True))
        return wanted if wanted in view.legal_moves() else move
    if contract and isinstance(move, Play) and move.card is contract.spitze_card:
        return next((other for other in view.legal_moves() if other != move), move)
    return move


def _deal(match: Match, chance: Random, seen: set[str]) -> tuple[Json, Match]:
    table, moves, refused, claims = OpenDeal.shuffled(chance, match.deal_rules), [], [], []
    choose, claims_at_once = at_random(chance.random(), asides=0.01), chance.random() < 0.5
    while (position := table.deal.to_move) is not None:
        refused += _refusals(table, len(moves), seen)
        view, declarer = table.view(position), table.deal.declarer
        move = choose(view)
        if view.deal.variant is GRAND_HAND_OR_RAMSCH and chance.random() < 0.85:
            move = Pass()
        elif RuleSet.SPITZE in match.rules and len(match.rows) % 2 and _is_ordinary(view):
            move = _for_spitze(view)
        if declarer is not None and Claim() in table.view(declarer).asides():
            claims.append(len(moves))
            position, move = (declarer, Claim()) if claims_at_once else (position, move)
        push(table, move, position)
        moves.append(f"{position:d}:{move}")
    match = match.after_deal(result := table.result())
    deal = {"cards": " ".join(map(str, table.cards)), "moves": " ".join(moves)}
    scores = {"changes": result.changes if result else (0, 0, 0), "totals": match.totals}
    return {
        **deal,
        "bock": match.rows[-1].bock,
        "owed": match.owed.deals,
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
        features = sorted(with_house_rules(Settings(), rules).features)
        settings = {"seats": seats, "cycles": _CYCLES, "scoring": scoring, "features": features}
        matches.append({**settings, "deals": deals})
    endings = [dict(zip(_ENDING_FIELDS, each, strict=True)) for each in _ENDINGS]
    about = "13-house-rules.md, with open cards."
    return {"about": about, "fields": FIELDS, "matches": matches, "endings": endings}
