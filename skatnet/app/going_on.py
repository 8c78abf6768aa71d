"""Which unfinished matches a player can go back to, and the request that leads there."""

import time
from dataclasses import replace
from pathlib import Path

from ..net.link.address import RELAY_PORT, TRANSIT_PORT, parse_address
from ..store.friends import Friends
from ..table.comeback import State
from .profile import bot_level
from .requests import HostRequest, JoinRequest, Links, MatchRequest, PlayRequest, Seating
from .sitting import Interrupted, Resume, interrupted_matches


def resumable_matches(data_dir: Path) -> list[Interrupted]:
    """The newest first."""
    return [each for each in interrupted_matches(data_dir) if each.state is not State.LEFT]


def current_matches(data_dir: Path) -> list[Interrupted]:
    """The newest as host, as guest and against bots, unless it was set aside."""
    newest: dict[str, Interrupted] = {}
    for match in resumable_matches(data_dir):
        newest.setdefault(match.header.role, match)
    return [each for each in newest.values() if each.state is not State.DECLINED]


def recently_hosted(data_dir: Path) -> Interrupted | None:
    """One that a new table would take up unasked."""
    recent = (each for each in interrupted_matches(data_dir) if each.state is State.RECENT)
    return next((each for each in recent if each.header.role == "host"), None)


def request_to_go_on(data_dir: Path, match: Interrupted, password: str | None) -> MatchRequest:
    """By the way that the match was begun."""
    approach, seating = match.header.approach, Seating(resume=Resume.ALWAYS, match=match.id)
    if match.header.role == "play":
        return PlayRequest(bot_level(data_dir), seating)
    links = Links(
        password,
        direct=approach.direct,
        sync=approach.sync,
        proxy=f"socks5://{approach.proxy}" if approach.proxy else None,
        transits=tuple(parse_address(each, TRANSIT_PORT) for each in approach.transits),
    )
    if match.header.role == "join":
        return JoinRequest(_target_of(data_dir, match), seating, links)
    request = HostRequest(
        bot_level(data_dir),
        seating,
        links=links,
        bind=approach.bind,
        relay=parse_address(approach.relay, RELAY_PORT) if approach.relay else None,
        is_open=approach.is_open,
    )
    return request if approach.wanted_port is None else replace(request, port=approach.wanted_port)


def _target_of(data_dir: Path, match: Interrupted) -> str:
    """The words are not kept, only their hash, so such a host is sought by key."""
    name, target = match.header.name, match.header.approach.target or ""
    if not target.startswith("words "):
        return target
    key = Friends(data_dir, name, int(time.time())).host_at(target)
    first = next(each.key for each in match.root.roster if each.name != name)
    return f"table:{(key or first).hex()}"
