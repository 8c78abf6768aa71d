"""The results file: one finished game to a line, in JSON."""

import json

_FIELDS = {"level", "deal", "seat", "scores", "game", "disagreements", "seconds", "cpu_seconds"}
_OPENING = b'{"level": '


class Unusable(Exception):
    """The file is not one to report on or to add to."""


def read(path, level=None):
    """The games by deal and seat, and the size of the file without a torn last line."""
    games, size = {}, 0
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            game = _parse(line)
            if game is None:
                if line.endswith(b"\n") or not _OPENING.startswith(line[: len(_OPENING)]):
                    raise Unusable(f"Line {number} of {path} is not a game of this benchmark.")
                break
            level = level or game["level"]
            if game["level"] != level:
                raise Unusable(
                    f"{path} has games of the level {game['level']}, not {level}. "
                    "Choose another file."
                )
            games.setdefault((game["deal"], game["seat"]), game)
            size += len(line)
    return games, size


def _parse(line):
    try:
        game = json.loads(line)
    except ValueError:
        return None
    return game if isinstance(game, dict) and game.keys() >= _FIELDS else None


def resume(path, level):
    """The games so far. The file is left ready for `append`."""
    path.touch()
    games, size = read(path, level)
    with path.open("r+b") as file:
        file.truncate(size)
        file.seek(max(0, size - 1))
        if file.read() not in (b"", b"\n"):
            file.write(b"\n")
    return games


def append(path, level, game):
    with path.open("a", encoding="ascii") as file:
        file.write(json.dumps({"level": level, **game}) + "\n")
