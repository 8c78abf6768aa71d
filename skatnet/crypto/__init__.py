"""The group, the proofs, the encrypted deck and the link handshake. No I/O."""
