"""`import`, `history` and `ranking`, and the folder behind them."""

from dataclasses import replace
from itertools import permutations

import pytest
from wcwidth import wcswidth

from harness.matches import early_forfeit, played
from skatnet.language.i18n import set_language
from skatnet.present.wording.records import ranking_lines
from skatnet.records.ranking import Career, Ranking
from skatnet.records.results import MatchResult, Person, Standing
from skatnet.wire.statements import Reveal, Settings

CLARAS_PLACE = b'"Clara", 0, 3,'
"""Her name, total and place, as the index has them."""


@pytest.fixture
def add(skatnet, tmp_path):
    def run(match, items=None, by=0, **options):
        done = skatnet("import", match.save(tmp_path / "given.skat", items, by), **options)
        assert done.status == 0, done.err
        return "verified and added" in done.out

    return run


def ratings(*places):
    players = (Standing(Person(key, key), key, 0, p) for key, p in zip("abc", places, strict=True))
    ranking = Ranking([MatchResult("id", 0, tuple(players))])
    return [after for _before, after in ranking.changes["id"]]


def test_a_first_match_by_the_formulas_of_plackett_luce():
    # c = sqrt(3 * (69.451 + 17.361)); the winner's mu grows by 2/3 * 69.451 / c to 27.869,
    # and his sigma falls to 8.205.
    assert ratings(1, 2, 3) == [3.25, 1.54, -2.76]


def test_equal_places_get_equal_ratings():
    first, shared, last = ratings(1, 1, 3)
    assert first == shared > last
    first, shared, last = ratings(1, 2, 2)
    assert first > shared == last


def test_an_empty_folder_says_so(skatnet):
    assert "No match" in skatnet("history").out and "No ranked" in skatnet("ranking").out
    assert skatnet("history", "--json").out == skatnet("ranking", "--json").out == ""
    for command in "replay", "export":
        done = skatnet(command)
        assert done.status == 1 and "No match is stored yet" in done.err


def test_the_statistics_and_a_leaver_last_despite_his_points(skatnet, add):
    match = played("forfeit")
    lost = match.ended.outcome.match.totals[0]
    assert add(match) and lost < 0
    keys = ("name", "matches", "wins", "forfeits", "declared", "games_won", "points_per_deal")
    assert [tuple(map(row.get, keys)) for row in skatnet("ranking", "--json").objects] == [
        ("Clara", 1, 1, 0, 0, 0, 0),
        ("Anna", 1, 0, 0, 1, 0, lost),
        ("Bruno", 1, 0, 1, 0, 0, 0),
    ]
    assert f"ranked  Clara 0, Anna {lost}, Bruno 0 (left)" in skatnet("history").out


def test_a_won_game_counts_and_a_rested_deal_does_not(skatnet, add):
    add(played("concessions"))
    anna = next(row for row in skatnet("ranking", "--json").objects if row["name"] == "Anna")
    assert (anna["declared"], anna["games_won"], anna["deals"]) == (1, 1, 3)
    add(played("four"), home="four")
    assert [row["deals"] for row in skatnet("ranking", "--json", home="four").objects] == [3] * 4


@pytest.mark.parametrize(
    "make",
    [
        lambda: early_forfeit(bot=True),
        lambda: early_forfeit(settings=Settings(ranked=False)),
        lambda: early_forfeit(settings=Settings(cycles=12)),
        lambda: early_forfeit(settings=Settings(scoring=1)),
        lambda: played("unfinished"),
    ],
    ids=["bot", "unranked", "series", "seeger-fabian", "unfinished"],
)
def test_what_is_listed_but_not_rated(skatnet, add, make):
    add(make())
    assert [row["ranked"] for row in skatnet("history", "--json").objects] == [False]
    assert skatnet("ranking", "--json").out == ""


def test_any_order_of_import_gives_the_same_ranking(skatnet, add):
    same_second = early_forfeit(1, settings=Settings(cycles=2))
    matches = [early_forfeit(0, later=60), early_forfeit(2), same_second]
    rankings = set()
    for home, order in enumerate(permutations(matches)):
        assert all(add(match, home=str(home)) for match in order)
        rankings.add(skatnet("ranking", "--json", home=str(home)).out)
    assert len(rankings) == 1 and rankings.pop().count('"matches": 3') == 3
    listed = [
        (row["started"], row["match"]) for row in skatnet("history", "--json", home="0").objects
    ]
    assert listed == sorted(listed)


def test_each_match_is_listed_once_by_its_longest_log(skatnet, add):
    def reasons():
        return [row["reason"] for row in skatnet("history", "--json").objects]

    assert add(played("unfinished")) and not add(played("unfinished"))
    assert add(played("forfeit")) and not add(played("unfinished"))
    assert reasons() == ["forfeit"]
    # Anna has signed both endings, so she has forked the match. The longer one's deals count.
    assert add(played("concessions")) and not add(played("forfeit"))
    (match,) = skatnet("history", "--json").objects
    assert (match["deals"], match["reason"], match["left"]) == (3, "forfeit", ["Anna"])


def test_padding_does_not_make_up_for_missing_seeds(skatnet, add, tmp_path):
    match = played("unfinished")
    log = [item for item in match.ended.transcript.items if not isinstance(item, Reveal)]
    assert add(match, log) and add(match)
    add(match, [*log, *log], by=1)
    assert "seed" not in skatnet("verify", "last").out
    spare_seeds = [match.signer(1).reveal(attempt, bytes(32)) for attempt in range(50, 60)]
    assert skatnet("import", match.save(tmp_path / "x.skat", log + spare_seeds, 1)).status == 1


def test_a_bad_file_is_not_imported_and_the_rest_are(skatnet, tmp_path):
    folder = tmp_path / "mail"
    folder.mkdir()
    (folder / "a.skat").write_bytes(early_forfeit().sealed()[:-1])
    early_forfeit(later=1).save(folder / "b.skat")
    done = skatnet("import", tmp_path / "absent.skat", folder)
    assert done.status == 1 and "a.skat does not verify" in done.err and "absent" in done.err
    assert len(skatnet("history", "--json").objects) == 1


def test_a_damaged_match_is_named_skipped_and_kept(skatnet, add, tmp_path):
    add(early_forfeit())
    add(early_forfeit(later=1))
    path = tmp_path / skatnet("history", "--json").objects[0]["transcript"]
    path.write_bytes(damaged := path.read_bytes()[:-7])
    for command in "history", "ranking", "export":
        assert path.name in skatnet(command).err
    assert {row["matches"] for row in skatnet("ranking", "--json").objects} == {1}
    assert path.read_bytes() == damaged
    assert add(early_forfeit()) and skatnet("history").err == ""
    assert path.with_suffix(".damaged").read_bytes() == damaged


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: None,
        lambda data: b"junk" * 500,
        lambda data: data[:5000],
        lambda data: data.replace(CLARAS_PLACE, CLARAS_PLACE.replace(b"3", b"1")),
        lambda data: data.replace(b"Clara", b"Cl\xffra"),
    ],
    ids=["deleted", "junk", "cut", "one digit", "no UTF-8"],
)
def test_the_index_is_rebuilt(skatnet, add, tmp_path, damage):
    add(early_forfeit())
    before, index = skatnet("ranking"), tmp_path / "home" / "index.sqlite"
    data = damage(index.read_bytes())
    assert data != index.read_bytes()
    index.unlink() if data is None else index.write_bytes(data)
    assert skatnet("ranking") == before
    assert CLARAS_PLACE in index.read_bytes()


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_ranking_fits_80_columns(skatnet, language):
    veteran = Career("0" * 64, "W" * 20, 1, 8, 1000, 400, 10, 3000, 2000, 9000, -990_000)
    set_language(language)
    lines = ranking_lines(
        [replace(veteran, name="Anna"), replace(veteran, name="李" * 20), veteran]
    )
    assert max(map(wcswidth, lines)) <= 80 and "Anna " in lines[1] and "WWWW" in lines[3]
