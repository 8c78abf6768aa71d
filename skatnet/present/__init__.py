"""What a person is shown and may do, whatever draws it.

A presenter turns news into lines and a frozen `Page`, and holds every guard and question. An
interface draws the page and sends back an offer. It keeps only its cursor, its focus and its
geometry, and has texts of its own only where they name its keys or words.
"""

from ..language.i18n import N_, Reader, _, pgettext

__all__ = ["N_", "Reader", "_", "pgettext"]
