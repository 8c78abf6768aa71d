"""The start menu. It runs the ordinary commands, so that nobody has to type them."""
