"""Skat in a terminal, peer to peer, with no server and nobody to trust."""

__version__ = "1.0.0"
