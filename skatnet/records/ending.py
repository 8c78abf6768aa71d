"""How a replayed record ends, in words."""

from __future__ import annotations

from ..i18n import _
from ..words import outcome, sum_of
from .replay import Replay


def ending(replay: Replay) -> list[str]:
    if replay.error is not None:
        return [_("cannot be scored: {cause}").format(cause=replay.error)]
    if replay.result is not None:
        return [outcome(replay.result, replay.names[replay.result.declarer]), sum_of(replay.result)]
    if replay.passed:
        return [_("passed in, no points")]
    return [_("interrupted: a player left or ran out of time, no points")]
