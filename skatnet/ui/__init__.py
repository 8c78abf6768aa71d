"""The interfaces: full screen, plain lines and JSON lines. They hold no rules of their own."""
