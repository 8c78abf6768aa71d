"""What the menu and the commands can ask for, put together from the layers below.

The largest part is a running table. An interface sends it `commands` and is told `news`, and
neither side knows more of the other.
"""
