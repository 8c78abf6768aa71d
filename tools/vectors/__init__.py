"""Makes the files in protocol/vectors: `python -m tools.vectors`."""

import json
from pathlib import Path

from skatnet.protocol import PROTOCOLS

from . import (
    agreement,
    clocks,
    encoding,
    handshake,
    hashed_points,
    house_rules,
    legal_moves,
    matches,
    meetings,
    proofs,
    scoring,
    transcripts,
)

FOLDER = Path(__file__).resolve().parents[2] / "protocol" / "vectors"
_SHARED = {
    "legal-moves": (legal_moves.build, 1),
    "scoring": (scoring.build, 1),
    "house-rules": (house_rules.build, 2),
    "meetings": (meetings.build, 2),
}
"""Each with the version from which it holds."""
_VERSIONED = {
    "encoding": encoding.build,
    "hashed-points": hashed_points.build,
    "proofs": proofs.build,
    "matches": matches.build,
    "agreement": agreement.build,
    "handshake": handshake.build,
    "clocks": clocks.build,
    "transcripts": transcripts.build,
}


def name_of(kind: str, version: int) -> str:
    """The path below `FOLDER`. Version 1's files keep the place that they were published in."""
    return f"{kind}.json" if version == 1 else f"{version}/{kind}.json"


FILES = {
    **{name_of(kind, n): (kind, PROTOCOLS[n]) for kind, (_build, n) in _SHARED.items()},
    **{name_of(kind, n): (kind, each) for n, each in PROTOCOLS.items() for kind in _VERSIONED},
}


def render(name: str) -> str:
    kind, protocol = FILES[name]
    content = _SHARED[kind][0]() if kind in _SHARED else _VERSIONED[kind](protocol)
    return json.dumps(content, indent=1) + "\n"
