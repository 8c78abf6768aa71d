"""The one error that is written for the person at the keyboard."""


class Failure(Exception):
    """Something could not be done. The message, already translated, says why and what to try."""
