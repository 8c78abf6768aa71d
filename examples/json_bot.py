"""A player on the JSON lines: it never bids, and plays the first card that it may.

    python examples/json_bot.py play
    python examples/json_bot.py join HOST:PORT --name Lazy

The arguments go to skatnet. Any language that can start a process can do the same.
"""

import json
import subprocess
import sys


def choose(legal: list[str]) -> str:
    return "p" if "p" in legal else legal[0]


def main() -> int:
    command = [sys.executable, "-m", "skatnet", *sys.argv[1:], "--ui", "json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as table:
        assert table.stdin and table.stdout

        def send(**request: str) -> None:
            assert table.stdin
            table.stdin.write(json.dumps(request).encode() + b"\n")
            table.stdin.flush()

        for line in table.stdout:
            event = json.loads(line)
            if event["event"] == "turn":
                send(move=choose(event["legal"]))
            elif event["event"] == "result":
                print(f"deal {event['number']}: {event['scores']}")
            elif event["event"] == "match_end":
                print(f"{event['reason']}, won by {', '.join(event['winners'])}")
                send(command="quit")
    return table.returncode


if __name__ == "__main__":
    sys.exit(main())
