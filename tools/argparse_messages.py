"""What users can meet of argparse in Python 3.11 to 3.14. Only Babel reads this file."""

from gettext import gettext as _
from gettext import ngettext

_("usage: ")
_("positional arguments")
_("options")
_("subcommands")
_("show this help message and exit")
_("show program's version number and exit")
_("%(prog)s: error: %(message)s\n")
_("argument %(argument_name)s: %(message)s")
_("unrecognized arguments: %s")
_("not allowed with argument %s")
_("ignored explicit argument %r")
_("the following arguments are required: %s")
_("one of the arguments %s is required")
_("expected one argument")
_("expected at most one argument")
_("expected at least one argument")
ngettext("expected %s argument", "expected %s arguments", 1)
_("ambiguous option: %(option)s could match %(matches)s")
_("unexpected option string: %s")
_("unknown parser %(parser_name)r (choices: %(choices)s)")
_("invalid %(type)s value: %(value)r")
_("invalid choice: %(value)r (choose from %(choices)s)")
_("invalid choice: %(value)r, maybe you meant %(closest)r? (choose from %(choices)s)")
