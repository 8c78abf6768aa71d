"""Help for the decision at hand: what a game is worth, and the rules that matter now."""

from ...app.settings import explained
from ...language.i18n import _
from ...language.terms import card_name, contract_name, game_name
from ...rules import (
    GRAND_HAND_OR_RAMSCH,
    ORDINARY,
    RAMSCH,
    SCHIEBERAMSCH,
    Bid,
    Contract,
    Deal,
    Game,
    Phase,
    Position,
    RuleSet,
    SeatView,
    card_points,
    matadors,
    promised_value,
)
from ...rules.contract import TRUMP_GAMES
from ...rules.rule_set import OF_A_GAME, OF_A_RAMSCH

_WORDED_HERE = RuleSet.KONTRA | RuleSet.SPITZE | RuleSet.RAMSCH | RuleSet.SKAT_TO_LOSER
"""Any other house rule is explained as in the lobby."""


def value_of(contract: Contract, view: SeatView) -> int:
    """By the cards that this seat knows: an unseen skat may change the matadors."""
    return promised_value(contract, view.hand | view.buried, view.deal.rules)


def matadors_of(game: Game, view: SeatView) -> str:
    run = matadors(game, view.hand | view.buried)
    return matadors_name(run)


def matadors_name(run: int) -> str:
    if not run:
        return ""
    return (_("with {count}") if run > 0 else _("without {count}")).format(count=abs(run))


def bid_warning(view: SeatView, bid: int | None = None) -> list[str]:
    """If the next bid, or this one, is more than the hand's longest suit is worth."""
    if bid is None:
        bids = (move.value for move in view.legal_moves() if isinstance(move, Bid))
        bid = next(bids, view.deal.bid)
    suits = (game for game in Game if game.trump_suit is not None)
    longest = Contract(max(suits, key=lambda game: len(view.hand.intersection(game.trumps))))
    if view.deal.phase is not Phase.BIDDING or bid <= value_of(longest, view):
        return []
    covering = [
        next((c for c in (Contract(game), Contract(game, True)) if value_of(c, view) >= bid), None)
        for game in dict.fromkeys((longest.game, Game.GRAND, Game.NULL))
    ]
    text = _("Your longest suit, {suit}, is worth {value}. For {bid} you need {games}.")
    games = _(" or ").join(map(contract_name, filter(None, covering))) or _("a lot more")
    facts = {"suit": game_name(longest.game), "value": value_of(longest, view)}
    return [text.format(bid=bid, games=games, **facts)]


def running_count(view: SeatView) -> list[str]:
    """What anyone could have counted: the card points of both sides, and the unseen trumps."""
    deal, me = view.deal, view.position
    if deal.contract is None or deal.contract.game is Game.NULL or me is None:
        return []
    is_alone = deal.declarer in (me, None)
    side = [each for each in Position if (each is me if is_alone else each is not deal.declarer)]
    buried = view.buried if me is deal.declarer else frozenset()
    ours = sum(map(deal.points_won_by, side))
    theirs = sum(map(deal.points_won_by, Position)) - ours
    out = len({*deal.contract.game.trumps} - view.hand - deal.played - buried)
    return [
        _("points {ours} : {theirs}").format(ours=ours + card_points(buried), theirs=theirs),
        _("trumps out: {count}").format(count=out),
    ]


def value_note(contract: Contract, view: SeatView) -> str:
    value, bid = value_of(contract, view), view.deal.bid
    if value < bid:
        return _("worth {value}, which does not cover the bid of {bid}!").format(
            value=value, bid=bid
        )
    if contract.hand and not contract.null_value:
        if _least_value(contract, view) < bid:
            return _("worth {value}, but a top trump in the skat could make it overbid").format(
                value=value
            )
        return _("worth {value} by your ten cards").format(value=value)
    return _("worth {value}").format(value=value)


def _least_value(contract: Contract, view: SeatView) -> int:
    unseen = [card for card in contract.game.trumps if card not in view.hand]
    return min(
        (promised_value(contract, view.hand | {card}, view.deal.rules) for card in unseen),
        default=view.deal.bid,
    )


def rules_now(view: SeatView | None) -> list[str]:
    if view is None:
        return [
            _("Three play each deal; at a table of four the dealer rests, and at five two do."),
            _("Only the declarer scores: the game's value, or twice as much off for a loss."),
            _("The highest total after the last deal wins."),
        ]
    return _RULES_OF[view.deal.variant](view.deal)


def _rules_of_ordinary_game(deal: Deal) -> list[str]:
    contract, house_rules = deal.contract, explained(deal.rules & OF_A_GAME - _WORDED_HERE)
    if contract is not None:
        kontra = _(
            "A defender may say Kontra until their first card. The declarer then says Re or passes."
        )
        lines = _rules_of_play(contract)
        if contract.spitze_card is not None:
            text = _("Spitze: the declarer must also take the last trick with the {card}.")
            lines.insert(1, text.format(card=card_name(contract.spitze_card)))
        if RuleSet.KONTRA in deal.rules:
            lines.append(kontra)
        return [*lines, *house_rules]
    value = [
        _("A game's value is its base times its level."),
        _("Bases: {bases}.").format(
            bases=", ".join(f"{game_name(g)} {g.base(deal.rules)}" for g in reversed(TRUMP_GAMES))
        ),
        _(
            "Matadors are the top trumps that you hold, or lack, in a row from the highest jack: "
            "the best two but not the third is “with 2”."
        ),
        _("Level: the matadors, plus 1 each for game, Hand, Schneider..."),
        _("Null is 23, Hand 35, Ouvert 46, Ouvert Hand 59."),
        *house_rules,
    ]
    if deal.phase is Phase.BIDDING:
        return [_("Middlehand bids to forehand, then rearhand to whoever is left."), *value]
    return [
        _("The skat's card points and top trumps count for the declarer."),
        _("A game that ends up worth less than the bid is lost."),
        _("Announcements, and Ouvert other than in Null, need Hand."),
        *value,
    ]


def _rules_of_play(contract: Contract) -> list[str]:
    follow = _("Follow the suit that was led if you can; otherwise play any card.")
    if contract.game is Game.NULL:
        order = _("No trumps. Cards rank ace, king, queen, jack, 10, 9, 8, 7.")
        return [_("The declarer must take no trick."), order, follow]
    if contract.schwarz:
        goal = _("The declarer must take every trick.")
    elif contract.schneider:
        goal = _("The declarer needs 90 of the 120 card points.")
    else:
        goal = _("The declarer needs 61 of the 120 card points; 30 or fewer is Schneider.")
    if contract.game is Game.GRAND:
        trumps = _("Only the four jacks are trumps. A jack never follows its printed suit.")
    else:
        trumps = _("Trumps are the four jacks, then {suit}. A jack never follows its printed suit.")
    return [
        goal,
        trumps.format(suit=game_name(contract.game)),
        _("Cards rank ace (11 points), 10 (10), king (4), queen (3), 9, 8, 7. A jack counts 2."),
        follow,
    ]


def _rules_of_ramsch(deal: Deal) -> list[str]:
    skat = _("The skat goes to whoever takes the last trick.")
    if RuleSet.SKAT_TO_LOSER in deal.rules:
        skat = _("The skat goes to the loser.")
    return [
        _("Everyone plays alone. Whoever has the most card points loses as many."),
        _("That is doubled if someone has no trick. All ten tricks win 120."),
        skat,
        *explained(deal.rules & OF_A_RAMSCH - _WORDED_HERE),
        *_rules_of_play(Contract(Game.GRAND))[1:],
    ]


def _rules_of_ramsch_round(deal: Deal) -> list[str]:
    return [
        _("Nobody bids in a Ramsch round. If all three pass, you play Schieberamsch."),
        _("After a Grand Hand the same dealer deals again, so the Ramsch is only put off."),
        *_rules_of_ramsch(deal),
    ]


_RULES_OF = {
    ORDINARY: _rules_of_ordinary_game,
    GRAND_HAND_OR_RAMSCH: _rules_of_ramsch_round,
    RAMSCH: _rules_of_ramsch,
    SCHIEBERAMSCH: _rules_of_ramsch,
}
