"""Sentences that more than one interface shows."""
