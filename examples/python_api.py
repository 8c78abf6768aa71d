"""Deal the cards, let the bot play all three seats, and read some records.

python examples/python_api.py [TRANSCRIPT]
"""

import random
import sys
from pathlib import Path

import skatnet

game = skatnet.OpenDeal.shuffled(random.Random(1))

try:
    game.push("19")
except skatnet.IllegalMove as refusal:
    print("refused:", refusal)

while (position := game.deal.to_move) is not None:
    game.push(skatnet.advise(game.view(position)))  # a view holds only what that seat knows
result = game.result()
print("passed in" if result is None else f"{result.contract} scores {result.value}")

for record in skatnet.read_records(Path(__file__).parent / "games.sgf"):
    print("record", record.id, record.result.value if record.result else 0)

for path in sys.argv[1:]:
    match = skatnet.verify(path)
    print(match.reason, match.scores)
