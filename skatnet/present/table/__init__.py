"""The pages of a table, from looking for one to the final table."""

from ...app.commands import Sender
from ...app.news import News
from .presenter import TablePresenter

__all__ = ["News", "Sender", "TablePresenter"]
