"""`skatnet internet`."""

import argparse
import sys

from ...app.internet import Internet, name_site, own_site
from ...base.errors import Failure
from ...language.i18n import _
from ...present.wording.connecting import RELAY_SEES
from ...store.files import data_dir
from ...store.preferences import preferences
from ..environment import chosen_internet, named_site


def run(args: argparse.Namespace) -> int:
    folder, named = data_dir(args.data_dir), named_site(args)
    if (args.transit or named) and args.answer not in (None, "on"):
        args.parser.error(_("--transit and --site go only with on"))
    if damage := preferences(folder).inspect():
        print(damage, file=sys.stderr)
    site = None if args.no_site else named or own_site(folder)
    internet = name_site(folder, site) if named or args.no_site else Internet.chosen(folder)
    if args.answer == "public" or args.transit:
        internet = Internet() if args.answer == "public" else chosen_internet(args)
    if args.answer or args.transit:
        internet = internet.answered(folder, args.answer != "off")
    if (Internet.chosen(folder).in_use, own_site(folder)) != (internet.in_use, site):
        raise Failure(_("The setting could not be saved in {path}.").format(path=folder))
    relays = ", ".join(map(str, internet.relays))
    if internet.agreed:
        print(_("skatnet uses the relay {relay}.").format(relay=relays), _(RELAY_SEES))
        print(_("To stop that: skatnet internet off"))
    else:
        print(_("skatnet uses no relay, so seven words work only on this network."))
        print(_("To use {relay}: skatnet internet on").format(relay=relays))
    if site is not None:
        text = _("When you host, the lobby shows a link to {site} for tablets.")
        if site.relay not in internet.in_use:
            text = _("Tablets get no link to {site} until skatnet uses its relay, {relay}.")
        print(text.format(site=site.address, relay=site.relay))
        print(_("To forget that site: skatnet internet --no-site"))
    return 0
