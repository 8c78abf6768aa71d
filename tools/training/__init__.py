"""Trains the bots' networks by self-play. See docs/bots.md."""
