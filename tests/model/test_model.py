"""Run spin on the model in protocol/model. These tests run only when they are named."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

MODEL = Path(__file__).resolve().parents[2] / "protocol" / "model"

# Spin itself calls gcc, as its preprocessor.
pytestmark = [
    pytest.mark.skipif(not shutil.which("spin"), reason="spin is not installed"),
    pytest.mark.skipif(not shutil.which("gcc"), reason="spin needs the C compiler gcc"),
]

FAST = "-O1 -DNOBOUNDCHECK"
"""Checking array indices makes the judge several times slower, so only the smallest bound does."""

TWO_BACKS = "BACKS=2 HEIGHTS=4 DEALS=2 LEAVES=0 ENDINGS=0"
FOUR_SEATS = "BACKS=1 REDEALS=1 SEATS=4 HEIGHTS=2 LEAVES=0 ENDINGS=0"

# The bounds with take-backs or redeals, and what the search of each must reach.
WISHES = {
    "PROPERTIES=12345678 BACKS=1 ENDINGS=1": ["REACH_FORK_AT_BACK"],
    "PROPERTIES=12345678 BACKS=1 HEIGHTS=4 ENDINGS=0": ["REACH_SCORE_AFTER_BACK"],
    "PROPERTIES=12345678 REDEALS=1 ENDINGS=0": ["REACH_REDEAL"],
    f"PROPERTIES=12348 {TWO_BACKS}": ["REACH_SCORE_AFTER_BACK"],
    f"PROPERTIES=12348 {FOUR_SEATS}": ["REACH_FORK_AT_BACK", "REACH_REDEAL"],
    "PROPERTIES=9 BACKS=1 HEIGHTS=4": ["REACH_SCORE_AFTER_BACK"],
}
GOALS = [(bound, goal) for bound, goals in WISHES.items() for goal in goals]

BOUNDS = [
    ("PROPERTIES=12345678", "-O1"),
    ("PROPERTIES=12345678 STEPS=3", FAST),
    ("PROPERTIES=12345678 HEIGHTS=4 DEALS=2 ENDINGS=0", FAST),
    ("PROPERTIES=12345678 SEATS=4 LEAVES=0 ENDINGS=0", FAST),
    ("PROPERTIES=12348 SEATS=4 LEAVES=1 ENDINGS=0", FAST),
    ("PROPERTIES=9 HEIGHTS=4 DEALS=2", FAST),
    ("PROPERTIES=9 SEATS=4 HEIGHTS=4 LEAVES=1", FAST),
    ("PROPERTIES=1234 SEATS=5 HEIGHTS=1 ENDINGS=0", FAST),
    ("PROPERTIES=1234 SEATS=5 HEIGHTS=2 LEAVES=0 ENDINGS=0", FAST),
    *((bound, FAST) for bound in WISHES),
]

# Each of these bounds lies within one of those above, so only the switch can be at fault.
FAULTS = [
    (1, "ACK_AFTER_LATE"),
    (1, "LEAVE_AT_OPEN_HEIGHT"),
    (2, "TWO_LATES_SUFFICE SEATS=4 LEAVES=0 ENDINGS=0"),
    (2, "TWO_LATES_SUFFICE SEATS=5 HEIGHTS=1 ENDINGS=0"),
    (3, "ALWAYS_A_SPARE"),
    (4, "BLAME_THE_DUE_SEAT"),
    (5, "LEAVERS_CONFIRM"),
    (6, "RELEASE_2 ONLY_FINISHED"),
    (6, "FIRST_FILE_WINS"),
    (6, "FORK_CUTS_THE_SHEET"),
    (7, "SCORED_BEATS_BOOKED ONLY_FINISHED"),
    (7, "CULPRIT_ADDED_LAST ONLY_FINISHED"),
    (7, "RANKED_BY_STAYERS ONLY_FINISHED"),
    (7, "LIMIT_ONLY_UNFINISHED ONLY_FINISHED"),
    (7, "LIMIT_ONLY_ONE_HEIGHT"),
    (7, "LIMIT_WITHOUT_CONSENT BACKS=1 ENDINGS=1"),
    (8, "SEED_WITH_LEAVE"),
    (8, "SEED_ON_UNCALLED_LEAVE"),
    (8, "NO_LIMIT_FOR_SEEDS"),
    (9, "NEVER_A_SPARE SEATS=4 HEIGHTS=4 LEAVES=1"),
    (10, f"CONSENT_SAVED_UP {TWO_BACKS}"),
    (10, f"CONSENT_TO_A_HEIGHT {TWO_BACKS}"),
    (10, f"TWO_CONSENTS_SUFFICE {TWO_BACKS}"),
    (10, f"BACK_AFTER_SCORING {TWO_BACKS}"),
    (10, f"REDEAL_BY_THE_PLAYERS {FOUR_SEATS}"),
]


def search(folder: Path, switches: str, flags: str) -> str:
    """What the verifier prints. Its exit status says nothing about the properties."""
    shutil.copytree(MODEL, folder, dirs_exist_ok=True)
    for command in (
        ["spin", *(f"-D{each}" for each in switches.split()), "-a", "skatnet.pml"],
        ["gcc", "-w", *flags.split(), "-DSAFETY", "-DNOREDUCE", "-o", "pan", "pan.c"],
        ["./pan", "-n", "-w22"],
    ):
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600)
        assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(("switches", "flags"), BOUNDS, ids=[bound for bound, _ in BOUNDS])
def test_the_properties_hold_in_every_state(tmp_path, switches, flags):
    report = search(tmp_path, switches, flags)
    assert "errors: 0" in report, report
    assert "Full statespace search" in report
    assert "Search not completed" not in report
    assert "max search depth too small" not in report
    # A model in which the seats cannot move would pass too.
    assert int(re.search(r"(\d+) states, stored", report)[1]) > 40_000


@pytest.mark.parametrize(("number", "switches"), FAULTS)
def test_a_wrong_rule_breaks_its_property(tmp_path, number, switches):
    # Property 10 has no digit, since it is always checked.
    report = search(tmp_path, f"PROPERTIES={number % 10} {switches}", "-O0")
    assert f"assertion violated property[{number}]" in report, report


@pytest.mark.parametrize(("bound", "goal"), GOALS)
def test_the_search_reaches_a_take_back_or_a_redeal(tmp_path, bound, goal):
    report = search(tmp_path, f"{bound} {goal}", "-O0")
    assert "assertion violated unreached" in report, report


def test_every_property_and_every_switch_is_tried():
    source = "".join(path.read_text() for path in MODEL.glob("*.pml"))
    switches = set(re.findall(r"(?:#ifdef |defined\()(\w+)", source))
    assert switches <= {word for _, each in FAULTS + GOALS for word in each.split()}
    assert {number for number, _ in FAULTS} == set(range(1, 11))
