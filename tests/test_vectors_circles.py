"""The circles' vectors say what the page says, and hold in any order."""

import json
import random

import pytest

from skatnet.ledger.audit import audit
from skatnet.ledger.transcript import unseal
from skatnet.records.circle.folder import CircleFolder
from skatnet.records.summary import Summary
from tools.vectors import FOLDER

VECTORS = json.loads((FOLDER / "circles.json").read_bytes())
BY_THE_PAGE = {
    "payments": (3, [-92, -7, 24, 75]),
    "admissions": (3, [-24, -24, 48]),
    "a second key": (6, [-60, -30, 90]),
    "a founder": (4, [-42, 12, 30]),
    "one sheet": (5, [-72, -35, -9, 116]),
    "strikes": (5, [-66, -12, 78]),
}
"""How many notes count, and the balances."""


@pytest.mark.parametrize(("beginning", "case"), [*zip(BY_THE_PAGE, VECTORS["cases"], strict=True)])
def test_a_case_gives_the_list_that_the_page_does(beginning, case):
    assert case["name"].startswith(beginning)
    assert (len(case["counting"]), sorted(case["balances"].values())) == BY_THE_PAGE[beginning]
    id, minutes = bytes.fromhex(case["circle"]), list(map(bytes.fromhex, case["minutes"]))
    random.Random(0).shuffle(minutes)
    (folder := CircleFolder(None, [bytes.fromhex(case["reader"])])).add(id, minutes)
    circle = folder.get(id)
    assert [each.id.hex() for each in circle.notes] == case["sound"]
    assert {each.id: [key.hex() for key in each.keys] for each in circle.roll.people} == {
        id: each["keys"] for id, each in case["people"].items()
    }


def test_the_joins_alone_prove_the_circle_that_the_match_names():
    transcript, joins, id = map(bytes.fromhex, VECTORS["founding_by_match"].values())
    found = audit(unseal(transcript))
    assert Summary.of(found.transcript, found.outcome).result.wager.circle == id.hex()
    assert not (folder := CircleFolder(None, [])).add(id, [joins[:-1] + bytes([joins[-1] ^ 1])])
    assert folder.add(id, [joins]) and len(folder.get(id).roll.voices) == 3
