"""Speed, size and memory against their targets: `python -m benchmarks [name ...]`.

Each module here whose name has no leading underscore is a benchmark: its `run()` gives `Row`s.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    what: str
    measured: str
    target: str
    met: bool
