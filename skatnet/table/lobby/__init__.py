"""Who sits at the table: a host and the guests, before, between and around matches."""
