"""Makes protocol/vectors/*.json: `python -m tools.vectors`."""

import json
from pathlib import Path

from . import (
    agreement,
    clocks,
    encoding,
    handshake,
    hashed_points,
    legal_moves,
    matches,
    proofs,
    scoring,
    transcripts,
)

FOLDER = Path(__file__).resolve().parents[2] / "protocol" / "vectors"
KINDS = {
    "encoding": encoding.build,
    "hashed-points": hashed_points.build,
    "proofs": proofs.build,
    "legal-moves": legal_moves.build,
    "scoring": scoring.build,
    "matches": matches.build,
    "agreement": agreement.build,
    "handshake": handshake.build,
    "clocks": clocks.build,
    "transcripts": transcripts.build,
}


def render(kind: str) -> str:
    return json.dumps(KINDS[kind](), indent=1) + "\n"
