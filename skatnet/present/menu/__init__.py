"""The start menu. It makes the same requests as the commands, so that nobody has to type those.

A page is a function from the `Menu` to a `MenuPage`, and an offer leads there by `menu.link`.
"""
