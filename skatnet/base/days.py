"""A Skat player's calendar, on which an evening does not end at midnight."""

from datetime import date, datetime, timedelta

DAY_BEGINS = timedelta(hours=6)


def day_at(unix_time: float) -> date:
    """In this computer's time zone."""
    return (datetime.fromtimestamp(unix_time) - DAY_BEGINS).date()
