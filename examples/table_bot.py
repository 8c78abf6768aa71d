"""A whole table bot: it plays one match against two bots, or at the table that you name.

python examples/table_bot.py [HOST:PORT]
"""

import sys

import skatnet


def player(view):
    return skatnet.advise(view, "easy")  # your own idea goes here: any of view.legal_moves()


print(skatnet.play(player, join=" ".join(sys.argv[1:]) or None).scores)
