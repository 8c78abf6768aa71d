"""Drawing in a terminal, with no knowledge of a table's state."""
