"""Builds the static site in which a browser tab is a full peer."""
