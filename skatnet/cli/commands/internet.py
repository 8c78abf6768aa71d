"""`skatnet internet`."""

import argparse
import sys

from ...app.internet import Internet
from ...base.errors import Failure
from ...language.i18n import _
from ...present.wording.connecting import RELAY_SEES
from ...store.files import data_dir
from ...store.preferences import preferences
from ..environment import chosen_internet


def run(args: argparse.Namespace) -> int:
    folder = data_dir(args.data_dir)
    if args.transit and args.answer not in (None, "on"):
        args.parser.error(_("--transit goes only with on"))
    if damage := preferences(folder).inspect():
        print(damage, file=sys.stderr)
    internet = Internet() if args.answer == "public" else chosen_internet(args)
    if args.answer or args.transit:
        internet = internet.answered(folder, args.answer != "off")
        if Internet.chosen(folder).in_use != internet.in_use:
            raise Failure(_("The setting could not be saved in {path}.").format(path=folder))
    relays = ", ".join(map(str, internet.relays))
    if internet.agreed:
        print(_("skatnet uses the relay {relay}.").format(relay=relays), _(RELAY_SEES))
        print(_("To stop that: skatnet internet off"))
    else:
        print(_("skatnet uses no relay, so seven words work only on this network."))
        print(_("To use {relay}: skatnet internet on").format(relay=relays))
    return 0
