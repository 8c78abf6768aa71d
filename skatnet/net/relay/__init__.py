"""The transit protocol of Magic Wormhole: a server for it, and its client."""
