"""Messages and their strict msgpack form."""
