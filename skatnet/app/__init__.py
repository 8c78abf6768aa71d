"""A running table: the core, the network, the store and the bots, put together.

An interface sends it `commands` and is told `news`, and neither side knows more of the other.
"""
