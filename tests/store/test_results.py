"""The season and the ranking need only results and people: no transcript, and no key."""

from fractions import Fraction

from skatnet.present.wording.season import season_lines
from skatnet.records.ranking import Ranking
from skatnet.records.results import MatchResult, Person, SheetLine, Standing
from skatnet.records.season import Season, Selection, stats_of
from skatnet.rules import Game

HEINZ, WERNER, GISELA = Person("1", "Heinz"), Person("2", "Werner"), Person("3", "Gisela")
WEEK = 7 * 24 * 3600


def evening(week, people, contract, value):
    """One game, which the first of these people has declared and won."""
    line = SheetLine((0, 1, 2), (value, 0, 0), (50, 0, 0), 0, contract, won=True)
    declarer, *defenders = people
    players = (
        Standing(declarer, declarer.name, value, 1, False, 1, 1, 1, settles=True, lead=2 * value),
        *(Standing(p, p.name, 0, 2, deals=1, settles=True, lead=-value) for p in defenders),
    )
    return MatchResult(f"week {week}", 1_700_000_000 + week * WEEK, players, (line,))


EVENINGS = [
    evening(0, (HEINZ, WERNER, GISELA), "G", 96),
    evening(1, (GISELA, Person(HEINZ.id, "Heinz B."), WERNER), "N", 23),
]


def test_a_season_adds_up_and_settles_evenings_that_were_typed_in():
    season = Season(list(filter(Selection(players=frozenset("123")).holds, EVENINGS)))
    listed = [(each.name, each.matches, each.points) for each in season.accounts]
    assert listed == [("Heinz B.", 2, 96), ("Gisela", 2, 23), ("Werner", 2, 0)]
    assert list(season_lines(season, Fraction(1)))[-2:] == [
        "Werner pays Heinz B. 1.19",
        "Gisela pays Heinz B. 0.50",
    ]
    stats = stats_of(season, season.accounts[0])
    assert (stats.games[Game.GRAND].points, stats.defence.lost) == (96, 1)


def test_the_ranking_rates_evenings_that_were_typed_in():
    careers = Ranking(EVENINGS).table
    assert {each.id: (each.matches, each.wins) for each in careers} == {
        HEINZ.id: (2, 1),
        GISELA.id: (2, 1),
        WERNER.id: (2, 0),
    }
    assert careers[-1].name == "Werner"
