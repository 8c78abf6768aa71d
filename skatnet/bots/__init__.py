"""Computer players. Each is handed one seat's view and answers with a legal move."""

from .thumb import choose

__all__ = ["choose"]
