"""skatnet reads the evening of matches that follow each other as its vectors say."""

from itertools import pairwise

import pytest

from skatnet.base.errors import Failure
from skatnet.ledger.audit import audit
from skatnet.ledger.takeover import takeover_in
from skatnet.ledger.transcript import unseal
from skatnet.wire.codec import encode
from tests.test_vectors import each, vectors


def test_each_match_takes_over_what_the_one_before_has_left():
    evening = vectors("takeovers")["evening"]
    for earlier, later in pairwise(evening):
        root = unseal(bytes.fromhex(later["hex"])).root
        assert encode(takeover_in(root.settings, root.context)).hex() == earlier["leaves"]
    assert evening[-1]["leaves"] is None


@each("takeovers", "refused")
def test_an_unsound_root_is_refused(case):
    with pytest.raises(Failure) as caught:
        audit(unseal(bytes.fromhex(case["hex"])))
    assert caught.value.code in ("unsound_takeover", "unsound_players")
