"""Deals in the record format of the International Skat Server (ISS)."""

from .reading import (
    RecordError,
    Replay,
    ending,
    read_records,
    replay_record,
    replays_of,
    view_in_turn,
    view_of_unfinished,
)
from .scan import MAX_RECORD, RawRecord, scan_records
from .write import format_record, format_result

__all__ = [
    "MAX_RECORD",
    "RawRecord",
    "RecordError",
    "Replay",
    "ending",
    "format_record",
    "format_result",
    "read_records",
    "replay_record",
    "replays_of",
    "scan_records",
    "view_in_turn",
    "view_of_unfinished",
]
