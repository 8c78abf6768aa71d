"""Finding the reason in two cards' playouts. choosing.py says how it is done."""
