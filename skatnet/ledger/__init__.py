"""The signed log and what it means. Everyone who has the log reaches the same result."""
