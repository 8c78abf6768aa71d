"""skatnet's own relay, and its clients."""
