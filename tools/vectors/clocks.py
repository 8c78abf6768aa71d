"""Clocks, timers and beacons. The expected times are worked out by hand from 07-time.md."""

from dataclasses import replace

from skatnet.ledger.editions import CURRENT
from skatnet.ledger.signing import Signer, id_of
from skatnet.wire.codec import encode
from skatnet.wire.statements import Clock, Settings

from .common import Json, fixed, identity, root_for

FIELDS = {
    "clocks": "one seat's entries while deciding, with its clock after each; 'new_deal' says "
    "that an attempt began before the entry",
    "root": "an encoded Root with 60 s on the clock, an increment of 5 s and a grace of 30 s",
    "timers": "seat 2 starts at second 0, while seat 0 is due to join. He takes beacons of the "
    "seats under 'heard' then and after each tick; ticks are 'tick_s' apart. 'late_after' is the "
    "number of ticks after which he says late, or null if not within 200",
    "slack": "the same, but seat 0 is due for its first move in a deal",
    "beacons": "encoded beacons that arrive a second apart and all count",
    "refused": "beacons that arrive a second after those, and must not count",
}
SETTINGS = Settings(clock=Clock(60_000, 5_000), grace_ms=30_000)
_TIMER_FIELDS = ("name", "heard", "tick_s", "late_after")


def _clock(name: str, *entries: tuple[bool, int, bool, int, int]) -> Json:
    names = ("new_deal", "spent_ms", "ends_turn", "left_ms", "free_ms")
    steps = [dict(zip(names, entry, strict=True)) for entry in entries]
    return {"name": name, "start_ms": 60_000, "increment_ms": 5_000, "entries": steps}


def _clocks() -> list[Json]:
    return [
        _clock(
            "the free seconds serve one turn in each deal",
            (True, 4_000, True, 65_000, 0),
            (False, 4_000, True, 66_000, 0),
            (True, 12_000, True, 69_000, 0),
        ),
        _clock(
            "a call or concession earns nothing and leaves the rest free",
            (True, 4_000, False, 60_000, 6_000),
            (False, 7_000, False, 59_000, 0),
            (False, 0, True, 64_000, 0),
        ),
        _clock("more time stated than was left", (True, 2**32 - 1, True, 5_000, 0)),
    ]


def _timers() -> list[Json]:
    cases = [
        ("present but idle: clock, grace and allowance", [0, 1], 1, 93),
        ("silent from second 15, then the grace", [1], 1, 44),
        ("the other voter is not heard", [0], 1, None),
        ("cut off from both", [], 1, None),
        ("a long tick counts as one second", [0, 1], 10, 93),
    ]
    return [dict(zip(_TIMER_FIELDS, case, strict=True)) for case in cases]


def _slack() -> list[Json]:
    cases = [
        ("heard: clock, slack, free seconds and allowance", [0, 1], 1, 83),
        ("silent from second 15, then the grace", [1], 1, 44),
        ("beacons ten seconds apart: the grace in place of the slack", [0, 1], 10, 103),
    ]
    return [dict(zip(_TIMER_FIELDS, case, strict=True)) for case in cases]


def build() -> Json:
    root = root_for("clocks", 3, SETTINGS)
    signer = Signer(CURRENT, identity(0), id_of(root), 0)
    refused = {
        "the last one again": signer.beacon(2, 1),
        "a higher counter of an earlier run": signer.beacon(1, 99),
        "a counter raised after signing": replace(signer.beacon(2, 1), counter=2),
        "another match": Signer(CURRENT, identity(0), fixed("other"), 0).beacon(3, 1),
    }
    return {
        "about": "Clocks, timers and beacons (07-time.md).",
        "fields": FIELDS,
        "clocks": _clocks(),
        "root": encode(root).hex(),
        "timers": _timers(),
        "slack": _slack(),
        "beacons": [encode(signer.beacon(*pair)).hex() for pair in ((1, 1), (1, 5), (2, 1))],
        "refused": [{"reason": why, "hex": encode(each).hex()} for why, each in refused.items()],
    }
