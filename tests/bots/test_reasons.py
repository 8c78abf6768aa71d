"""Each hint's reason is checked against the true cards, by code that shares nothing with it."""

from collections import Counter
from itertools import combinations
from random import Random
from statistics import mean

from skatnet import bots
from skatnet.bots.reasons import Why, reason_for
from skatnet.present.wording.teaching import tell_reason
from skatnet.rules import (
    DECK,
    PUB,
    Bid,
    Bury,
    Contract,
    Declare,
    Game,
    OpenDeal,
    Pass,
    Phase,
    Play,
    RuleSet,
    card_points,
    parse_card,
    parse_move,
    promised_value,
)


def facts_of_card(table, card, reason):
    """Whether each reason would be true. Only the one that was given is looked at."""
    deal, me = table.deal, table.deal.to_move
    game, trick, hand, declarer = (
        deal.contract.game,
        deal.trick.cards,
        table.hands[me],
        deal.declarer,
    )
    others = table.hands[me.next()] | table.hands[me.next(2)]
    unseen = others | (frozenset() if me is declarer and table.view(me).buried else table.skat)
    suit, playable, count = game.followers(card), deal.playable(hand), reason.count

    def holder(*cards):
        return deal.trick.leader.next(game.best(cards))

    def beaters(cards):
        return [other for other in cards if game.beats(other, card)]

    with_partner = (
        bool(trick)
        and declarer not in (me, None, holder(*trick, card))
        and holder(*trick, card) is not me
    )
    leads_trump = not trick and card in game.trumps and me is declarer
    lengths = [len(hand & game.followers(each)) for each in hand if each not in game.trumps]
    return {
        Why.ONLY_CARD: lambda: playable == [card],
        Why.DRAW_TRUMPS: lambda: leads_trump and count == len(others & {*game.trumps}) > 0,
        Why.DRAW_UNSEEN_TRUMPS: lambda: leads_trump and count == len(unseen & {*game.trumps}) > 0,
        Why.UNBEATABLE: lambda: holder(*trick, card) is me and not beaters(others),
        Why.TOP_OF_SUIT: lambda: reason.suit is card.suit and {*beaters(others)} <= {*game.trumps},
        Why.DECLARER_IS_VOID: lambda: reason.suit is card.suit and not table.hands[declarer] & suit,
        Why.GOES_VOID: lambda: hand & suit == {card} and (hand - {card}) & {*game.trumps},
        Why.LONGEST_SUIT: lambda: count == len(hand & suit) == max(lengths),
        Why.CHEAP_LEAD: lambda: not trick and card.points == 0,
        Why.TAKES_TRICK: lambda: (
            len(trick) == 2 and holder(*trick, card) is me and count == card_points([*trick, card])
        ),
        Why.TAKES_OVER: lambda: len(trick) == 1 and game.beats(card, trick[0]),
        Why.FEEDS_PARTNER: lambda: len(trick) == 2 and with_partner and count == card.points,
        Why.BACKS_PARTNER: lambda: with_partner and count == card.points,
        Why.LEAVES_TO_PARTNER: lambda: with_partner,
        Why.GIVES_LEAST: lambda: all(
            holder(*trick, each) is not me and each.points >= card.points for each in playable
        ),
        Why.PARTNER_TO_COME: lambda: len(trick) == 1 and declarer is deal.trick.leader,
        Why.SAVES_HIGHER: lambda: (
            count == card_points([*trick, card])
            and holder(*trick, card) is not me
            and any(holder(*trick, each) is me for each in playable)
        ),
        Why.DUCKS: lambda: holder(*trick, card) is not me,
        Why.SHEDS: lambda: count == sum(game.beats(card, each) for each in unseen & suit) > 0,
        Why.LOW_LEAD: lambda: not trick and count == len(beaters(unseen & suit)) > 0,
        Why.CANNOT_DUCK: lambda: all(holder(*trick, each) is me for each in playable),
        Why.LEAVES_TO_DECLARER: lambda: holder(*trick, card) is declarer,
        Why.BEST_BY_THE_BOT: lambda: True,
    }


def check_before_play(table, move, reason):
    view = table.view(table.deal.to_move)
    if isinstance(move, Bury):
        assert reason.count == card_points(move.cards)
        if not view.deal.is_ramsch:
            assert bots.player("strong")(view.after_burial(move)) == Declare(reason.contract)
    elif reason.why is Why.TOO_CHEAP:
        assert move == Pass() and reason.count == promised_value(
            reason.contract, view.hand, view.deal.rules
        )
    elif isinstance(move, Declare):
        assert reason.contract == move.contract and 0 <= reason.count <= 100
    if reason.why in CHANCES:
        bid = move.value if isinstance(move, Bid) else max(view.deal.bid, 18)
        assert reason.count <= most_chance(view, reason, bid) + 5
        assert reason.count <= 50 or reason.why is not Why.PASSING_COSTS
        assert reason.count >= 50 or view.deal.phase is not Phase.BIDDING or reason.why in WARNINGS


WARNINGS = (Why.PASSING_COSTS, Why.TOO_RISKY)
CHANCES = (*WARNINGS, Why.WORTH_A_BID, Why.SKAT_HELPS, Why.BEST_GAME, Why.SURE_GAME)


def most_chance(view, reason, bid):
    """The share of skats with which a game can cover the bid, even if the defenders are Schwarz."""
    contracts = [reason.contract]
    if reason.why in (Why.SKAT_HELPS, Why.PASSING_COSTS):  # the skat may change the game
        contracts += [*map(Contract, Game), Contract(Game.NULL, ouvert=True)]
    skats = [view.buried] if view.buried else list(combinations({*DECK} - view.hand, 2))

    def covers(contract, skat):
        extra = 0 if contract.null_value else 2 * contract.game.base(view.deal.rules)
        return promised_value(contract, view.hand.union(skat), view.deal.rules) + extra >= bid

    return 100 * mean(any(covers(each, skat) for each in contracts) for skat in skats)


def reason_after(hand, moves, move):
    held = [parse_card(name) for name in hand.split()]
    table = OpenDeal([*held, *(card for card in DECK if card not in held)])
    for each in moves.split():
        table.push(each)
    reason = reason_for(table.view(0), parse_move(move))
    check_before_play(table, parse_move(move), reason)
    return reason


def test_a_chance_counts_an_overbid_game_as_lost():
    hand = "CJ HJ SA ST SK S9 S7 HA DT C8"
    assert reason_after(hand, "18 y p p", "s").count > 80
    assert reason_after(hand, "120 y p p", "s").count < 10
    reason = reason_after("CT CQ C9 C8 C7 S9 S8 S7 HT D9", "27 y p p", "s")
    assert str(reason.contract) == "NO"


def test_every_reason_is_true_of_the_cards():
    seen, positions, seed = Counter(), 0, 0
    while positions < 1000:
        seed += 1
        table = OpenDeal.shuffled(Random(seed), PUB | RuleSet.SCHIEBERAMSCH)
        for move in {0: "p p p", 1: "p p 18 NH", 2: "18 p p s"}.get(seed % 8, "").split():
            table.push(move)
        while (position := table.deal.to_move) is not None:
            view = table.view(position)
            move = bots.player("strong", hurried=True)(view)
            reason = reason_for(view, move)
            if isinstance(move, Play):
                assert facts_of_card(table, move.card, reason)[reason.why](), (
                    f"{table}\n{move} {reason}"
                )
                positions += reason.why is not Why.ONLY_CARD
            else:
                check_before_play(table, move, reason)
            assert tell_reason(reason).count(". ") == 0 and tell_reason(reason).endswith(".")
            seen[reason.why] += 1
            table.push(move)
    assert seen[Why.BEST_BY_THE_BOT] < 50 and len(seen) > 26, seen
