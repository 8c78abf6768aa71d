"""The full screen.

Each screen is a function that draws a `Page` on a `Canvas` and says which keys and clicks take
which offers, so the picture, the key bar and the bindings cannot disagree. Only the toolkit knows
prompt_toolkit.
"""
