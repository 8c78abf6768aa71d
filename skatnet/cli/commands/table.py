"""`skatnet host`, `join` and `play`."""

import argparse

from ...app.options import Mover
from ...app.requests import HostRequest, JoinRequest, Links, MatchRequest, PlayRequest, Seating
from ...app.settings import SETTINGS
from ...app.sitting import Resume
from ...app.visits import Visit
from ...base.errors import Failure
from ...store.files import data_dir
from ..browser import chosen_ui
from ..environment import named_site, named_transits, remember_reader
from ..visiting import run_visit


def run(args: argparse.Namespace) -> int:
    visit = Visit(data_dir(args.data_dir), _request(args))
    remember_reader(args)
    with chosen_ui(args) as ui:
        ending = run_visit(visit, ui, auto=args.auto)
        if ending.failed:
            raise Failure(" ".join(map(str, ending.remarks)))
    return 0


def _request(args: argparse.Namespace) -> MatchRequest:
    resume = Resume.NEVER if args.new else Resume.ALWAYS if args.resume else Resume.IF_RECENT
    mover = Mover.STRONG_BOT if args.auto else Mover.JSON if args.ui == "json" else Mover.PERSON
    seating = Seating(args.name, mover, resume)
    settings = {key: str(value) for key in ("pub", *SETTINGS) if (value := vars(args).get(key))}
    if args.command == "play":
        return PlayRequest(args.bot_level, seating, settings)
    site = named_site(args)
    links = Links(
        args.password,
        direct=not args.no_direct,
        sync=not args.no_sync,
        proxy=args.proxy,
        transits=named_transits(args) or ((site.relay,) if site else ()),
        agrees_to_relay=args.internet,
    )
    if args.command == "join":
        return JoinRequest(" ".join(args.target), seating, links, args.watch)
    return HostRequest(
        args.bot_level,
        seating,
        settings,
        links,
        bots=args.bots,
        bind=args.bind,
        port=args.port,
        relay=args.relay,
        is_open=args.open,
        circle=args.circle or "",
        stake=args.stake,
        site=site,
    )
