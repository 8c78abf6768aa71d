import pytest

from tests.simulator.asserting import assert_is_caught, assert_runs_show, name_of
from tests.simulator.season import variants
from tests.simulator.season.cheat import TRICKS
from tests.simulator.season.plan import SCENARIOS
from tests.simulator.season.world import simulate

SIGNS = {
    *(trick.__name__ for trick in TRICKS),
    *("match", "sheet", "correction", "payment", "strike", "restoring", "terms", "cap"),
    *("admission", "removal", "second computer", "lost key", "a name gets a key", "petition"),
    *("file", "broken links", "he signs late", "he signs never", "he is removed"),
}


@pytest.mark.parametrize("seed", [10, 19, 28])
def test_a_season_ends_with_one_true_list(seed):
    assert simulate(seed).ending == "one true list"


@pytest.mark.slow
def test_whatever_happens_the_cheat_gains_nothing():
    assert_runs_show(SIGNS, lambda seed: simulate(seed).seen, range(40), below=2 * len(SCENARIOS))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "violation", "first"),
    [
        (variants.one_signature_is_enough, "leak", 0),
        (variants.a_lone_note_needs_no_second_voice, "leak", 1),
        (variants.any_signature_is_believed, "gain", 0),
        (variants.a_receipt_is_enough_from_anyone, "entries", 0),
        (variants.a_guest_and_a_bystander_lift_a_charge, "money", 8),
        (variants.one_member_in_a_match_is_enough, "disagreement", 1),
        (variants.a_writer_has_a_quota, "blocked", 0),
        (variants.an_old_past_may_invite, "leak", 3),
    ],
    ids=name_of,
)
def test_a_simpler_rule_is_caught(variant, violation, first):
    """`first` only shortens the search."""
    assert_is_caught(variant, simulate, range(first, 60), violation)
