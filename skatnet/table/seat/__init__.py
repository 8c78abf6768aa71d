"""One seat in one match: what it signs, when, and what it tells its player."""
