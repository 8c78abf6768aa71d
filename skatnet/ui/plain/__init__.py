"""The plain interface: what it prints, and what it makes of typed lines."""
