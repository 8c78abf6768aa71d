"""A running table: the core, the network, the store and the bots, put together."""
