"""The trained networks, on arrays of many positions at once. tools/training makes their weights."""
