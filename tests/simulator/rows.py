"""Which rows of the comeback table the runs have taken."""

from contextlib import contextmanager
from unittest.mock import patch

from skatnet.table.comeback import _TABLE, Comeback

ALL_ROWS = [(state, given) for state, steps in _TABLE.items() for given in steps]


@contextmanager
def rows_taken():
    rows, original = set(), Comeback.take

    def take(comeback, given, **named):
        if given in _TABLE[comeback.state]:
            rows.add((comeback.state, given))
        return original(comeback, given, **named)

    with patch.object(Comeback, "take", take):
        yield rows


def report(missed):
    lines = [f"Rows of the comeback table taken: {len(ALL_ROWS) - len(missed)} of {len(ALL_ROWS)}"]
    for state, steps in _TABLE.items():
        if inputs := [given.name for given in steps if (state, given) in missed]:
            lines.append(f"  not in {state.name}: {', '.join(inputs)}")
    return "\n".join(lines)
