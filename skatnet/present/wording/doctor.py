"""What the test of the connection has found, as text."""

from ...app.doctor import Check
from ...language.i18n import _


def tell_check(check: Check) -> str:
    label = {True: _("works"), False: _("problem"), None: _("note")}[check.ok]
    return f"{label + ':':<12}{check.remark}"
