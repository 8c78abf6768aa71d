import random
from dataclasses import replace

import pytest

from harness.deals import cards
from skatnet.rules import Contract, Match, Position, Scoring
from skatnet.rules.scoring import score


def play(match, seat, won=True, game="D", held="CJ"):
    """The match after a game by that seat: diamonds with 1 is +18 or -36."""
    position = Position(match.players.index(seat))
    points = 70 if won else 50
    return match.after_deal(score(position, Contract.parse(game), 18, cards(held), points, 5))


def passed_to_the_end(match):
    while not match.over:
        match = match.after_deal(None)
    return match


@pytest.mark.parametrize("seats", [3, 4])
@pytest.mark.parametrize("cycles", [1, 2, 3, 4])
def test_the_last_seat_deals_first_and_passed_deals_count(seats, cycles):
    match = passed_to_the_end(Match.new(seats, cycles))
    assert [row.dealer for row in match.rows] == [seats - 1, *range(seats - 1)] * cycles
    assert match.totals == (0,) * seats


def test_the_dealer_is_rearhand_or_rests():
    three, four = (passed_to_the_end(Match.new(seats, 1)).rows for seats in (3, 4))
    assert [row.players for row in three] == [(0, 1, 2), (1, 2, 0), (2, 0, 1)]
    assert [row.players for row in four] == [(0, 1, 2), (1, 2, 3), (2, 3, 0), (3, 0, 1)]


@pytest.mark.parametrize(("seats", "cycles"), [(2, 1), (6, 1), (3, 0)])
def test_impossible_tables_are_refused(seats, cycles):
    with pytest.raises(ValueError):
        Match.new(seats, cycles)


def test_only_the_declarer_scores_and_equal_totals_share_the_place():
    match = play(play(Match.new(3, 1), 0), 1, won=False)
    assert match.winners == ()
    match = play(match, 2)
    assert (match.totals, match.places, match.winners) == ((18, -36, 18), (1, 3, 1), (0, 2))


def test_a_seeger_fabian_list():
    match = Match.new(3, 4, Scoring.SEEGER_FABIAN)
    four = "CJ SJ HJ DJ"
    for game, held in [("G", four), ("G", "CJ SJ"), ("C", four), ("H", "CJ SJ"), ("H", "CJ")]:
        match = play(match, 0, True, game, held)
    for seat in (0, 0, 1, 2, 1):
        match = play(match, seat, won=False)
    assert sum(row.result.value for row in match.rows if row.declarer == 0) == 230
    assert match.totals[0] == 500


def with_games(scoring, *games):
    """Each game is a declarer and what goes on the sheet."""
    match = Match.new(3, 4, scoring)
    for seat, value in games:
        result = play(match, seat, won=value > 0).rows[-1].result
        match = match.after_deal(replace(result, value=value))
    return passed_to_the_end(match)


def test_in_seeger_fabian_equal_totals_go_to_more_games_won():
    match = with_games(Scoring.SEEGER_FABIAN, (0, 96), (1, 23), (1, 23))
    assert (match.totals, match.places, match.winners) == ((146, 146, 0), (2, 1, 3), (1,))


def test_in_seeger_fabian_more_games_won_count_before_fewer_lost():
    # 66 + 50 + 40 against 96 + 46 + 100 - 36 - 50.
    match = with_games(Scoring.SEEGER_FABIAN, (0, 66), (1, 96), (1, 46), (1, -36))
    assert (match.totals, match.places) == ((156, 156, 40), (2, 1, 3))


def test_in_seeger_fabian_equal_wins_go_to_fewer_games_lost():
    # 144 + 50 - 36 - 50 against 18 + 50 + 40.
    match = with_games(Scoring.SEEGER_FABIAN, (0, 144), (0, -36), (1, 18))
    assert (match.totals, match.places) == ((108, 108, 40), (2, 1, 3))


def test_in_seeger_fabian_a_place_is_shared_only_if_all_three_figures_are_equal():
    match = with_games(Scoring.SEEGER_FABIAN, (0, 18), (2, 18))
    assert (match.places, match.winners) == ((1, 3, 1), (0, 2))


def test_in_classic_scoring_the_number_of_games_breaks_no_tie():
    assert with_games(Scoring.CLASSIC, (0, 46), (1, 23), (1, 23)).places == (1, 1, 3)


def test_a_deal_is_settled_on_the_matchs_own_scoring_among_those_still_seated():
    match = play(Match.new(4, 1, Scoring.SEEGER_FABIAN), 0, won=False)  # -86, and 30 each
    match = play(match.after_leaving(3), 1)  # 68
    assert list(map(match.leads_in, match.rows)) == [(-348, 116, 116, 116), (-68, 136, -68, 0)]


def test_a_culprit_ranks_below_those_who_left_earlier():
    assert play(Match.new(4, 1), 1).after_leaving(2).cheated_by(1).places == (1, 4, 3, 1)


def test_seeger_fabian_pays_the_resting_dealer_too():
    assert play(Match.new(4, 1, Scoring.SEEGER_FABIAN), 0, won=False).totals == (-86, 30, 30, 30)


def test_the_deal_goes_on_when_the_resting_dealer_leaves():
    match = Match.new(4, 2).after_leaving(3)
    assert (match.over, match.players) == (False, (0, 1, 2))
    rows = passed_to_the_end(match).rows
    assert [row.dealer for row in rows] == [3, 0, 1, 2, 0, 1, 2]
    assert rows[1].players == (1, 2, 0)


def test_the_dealer_deals_again_and_plays_when_an_active_player_leaves():
    match = Match.new(4, 1).after_leaving(1)
    assert (match.deal_number, match.dealer, match.players) == (1, 3, (0, 2, 3))
    assert [row.dealer for row in passed_to_the_end(match).rows] == [3, 0, 2]


def test_leaving_a_table_of_three_forfeits_but_keeps_the_points():
    match = play(play(Match.new(3, 1), 0), 1, won=False).after_leaving(0)
    assert match.over and match.forfeited
    assert (match.totals, match.places, match.winners) == ((18, -36, 0), (3, 2, 1), (2,))


def test_the_earlier_leaver_ranks_lower():
    assert play(Match.new(4, 1), 2).after_leaving(2).after_leaving(0).places == (3, 1, 4, 1)


def test_leaving_after_the_last_deal_changes_nothing():
    match = passed_to_the_end(play(Match.new(3, 1), 0))
    assert match.after_leaving(0) == match


@pytest.mark.parametrize("seed", range(30))
def test_a_leaver_never_plays_or_wins(seed):
    chance = random.Random(seed)
    match = Match.new(chance.choice([3, 4]), chance.randint(1, 4))
    while not match.over:
        assert len(set(match.players) - set(match.left)) == 3
        if chance.random() < 0.15:
            match = match.after_leaving(chance.choice(match.seated))
        else:
            match = play(match, chance.choice(match.players), chance.random() < 0.7)
    assert match.winners and not set(match.winners) & set(match.left)
    assert sum(match.totals) == sum(row.result.value for row in match.rows)
