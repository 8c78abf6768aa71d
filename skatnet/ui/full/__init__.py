"""The full-screen table.

Each screen is a function that draws on a `Canvas` and says which keys and clicks do what, so the
picture, the key bar and the bindings cannot disagree. Only the toolkit knows prompt_toolkit.
"""
