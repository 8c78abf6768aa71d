"""Makes the files in protocol/vectors: `python -m tools.vectors [NAME ...]`.

Those in protocol/vectors/editions are frozen, since only older releases can write such matches.
"""

import json
from importlib import import_module
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[2] / "protocol" / "vectors"
GENERATORS = (
    "encoding",
    "handshake",
    "meetings",
    "hashed-points",
    "proofs",
    "legal-moves",
    "scoring",
    "house-rules",
    "matches",
    "agreement",
    "clocks",
    "transcripts",
    "evidence",
    "money",
    "circles",
    "takeovers",
)
"""Each names a file, and the module whose `build` makes it."""


def render(name: str) -> str:
    module = import_module(f".{name.replace('-', '_')}", __name__)
    return json.dumps(module.build(), indent=1) + "\n"
