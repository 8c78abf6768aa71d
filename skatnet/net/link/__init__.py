"""One connection: addresses, dialling, ports, the handshake and encrypted frames."""
