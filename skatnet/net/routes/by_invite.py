"""The meetings of an invite, all at its one relay.

Whoever has the invite can wait in the host's place. So it serves only for the first call, which
must prove the key that the invite was made for. Players then meet by their keys.
"""

import asyncio
from dataclasses import replace
from functools import partial

from ...crypto.meeting import Meeting, Purpose
from ..link.links import SecureLink
from ..link.trouble import ConnectFailure, Trouble
from ..relay.transit import InviteRelay, Report
from ..tasks import first_of
from .entrance import Entrance
from .invite import Invite
from .ladder import RECOVERY_TIME, SECOND_CHOICE_WAITS, Ladder, Rung, later

_WORTH_WAITING = (Trouble.BAD_TRANSIT, Trouble.SOMEONE_ELSE)
"""Someone has waited there: a dead stream of the host's, or a pest. The host may be next."""


class ByInvite:
    def __init__(self, invite: Invite, ladder: Ladder) -> None:
        self.invite = invite
        self.relay = InviteRelay(invite.relay, ladder.connect)
        self._ladder = replace(ladder, transits=(self.relay,))

    def to_host(self, known: bytes | None, report: Report) -> list[Rung]:
        if known is None:
            return [partial(self._call, self.invite.meeting, report)]
        # A mere visitor still needs the invite. What is said under it may be anyone's lie.
        by_keys = partial(self._call, self._with(known, "table", listening=False), report)
        as_visitor = partial(self._call, self.invite.meeting, lambda _failure: None)
        return [by_keys, *later(SECOND_CHOICE_WAITS, [as_visitor])]

    def to_guest(self, entrance: Entrance, key: bytes) -> list[Rung]:
        if self._ladder.me.identity.key < key:
            return self.waiting_for(entrance, key, "guests")
        return self._ladder.at_relays(self._with(key, "guests", listening=False), key)

    def waiting_for(self, entrance: Entrance, key: bytes, purpose: Purpose) -> list[Rung]:
        meeting = self._with(key, purpose, listening=True)
        return [partial(entrance.wait_for, self.relay, key, meeting)]

    def _with(self, key: bytes, purpose: Purpose, *, listening: bool) -> Meeting:
        pair = Meeting.of_pair(self._ladder.me.identity, key, purpose, listening=listening)
        return self.invite.meeting_of(pair)

    async def _call(self, meeting: Meeting, report: Report) -> SecureLink:
        """No relay says that a table is not there, so a few seconds without an answer mean that."""
        loop, place = asyncio.get_running_loop(), self.relay.address
        verdict = ConnectFailure(Trouble.NOT_AT_RELAY, place)
        waits_since: float | None = None
        patience = self._ladder.answer_time + 1

        def note(failure: ConnectFailure) -> None:
            nonlocal waits_since, patience, verdict
            if failure.trouble is Trouble.NOBODY_THERE:
                waits_since = waits_since or loop.time()
            elif failure.trouble in _WORTH_WAITING:
                patience = RECOVERY_TIME + self._ladder.answer_time
                if failure.trouble is Trouble.SOMEONE_ELSE:
                    verdict = failure
            else:
                waits_since = None
                report(failure)

        async def tell_of_silence() -> SecureLink:
            nonlocal waits_since
            while True:
                await asyncio.sleep(0.25)
                if waits_since is not None and loop.time() - waits_since > patience:
                    waits_since = None
                    report(verdict)

        async def dial() -> SecureLink:
            (rung,) = replace(self._ladder, report=note).at_relays(meeting, None)
            while not self.invite.is_from((link := await rung()).key):
                link.abort()
                note(ConnectFailure(Trouble.SOMEONE_ELSE, place))
            return link

        return await first_of(dial(), tell_of_silence())
