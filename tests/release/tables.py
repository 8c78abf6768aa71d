"""Scripted matches between processes of a release, or of today's code."""

import re
from pathlib import Path

from harness.processes import NAMES, story
from tests.release.installations import assert_same_objects


def seat(processes, installations, *flags):
    """One process from each installation, in the order of `NAMES`, with the match started."""
    players = [processes.host(*flags, installation=installations[0])]
    for name, installation in zip(NAMES[1:], installations[1:], strict=False):
        players.append(processes.join(players[0], *flags, name=name, installation=installation))
        players[-1].expect("lobby")
    players[0].send(command="start")
    return players


def moves_of_deal(player):
    moves = []
    for event in player.all("deal", "move"):
        moves = [] if event["event"] == "deal" else [*moves, event["move"]]
    return moves


def cards_of_deal(player):
    return [move for move in moves_of_deal(player) if re.fullmatch("[CSHD][789TJQKA]", move)]


def declaring(*games, bid="18"):
    """For `Processes.play`: whoever can bids, and makes the moves of that deal's game.

    A game is a text like "s G". The deals after the last game are passed in.
    """

    def choose(player, legal):
        number, wishes = player.all("deal")[-1]["number"], []
        if number <= len(games):
            wishes = [bid] * (bid not in moves_of_deal(player)) + games[number - 1].split()
        return next((move for move in (*wishes, "p") if move in legal), legal[0])

    return choose


def in_mid_trick(players):
    """After a whole trick, with a move awaited, and with all players at the same card."""

    def has_come():
        count = len(cards_of_deal(players[0]))
        is_calm = all(len(story(each)) == len(story(players[0])) for each in players)
        return count > 3 and count % 3 and is_calm and any(each.turn for each in players)

    return has_come


def position(player):
    """All that a seat has been told about the cards."""
    return player.all("deal", "skat", "move", "result")


def assert_resumes(processes, player, match, told, turn):
    """The process is back in that match, is told the same again, and owes the same move."""
    start = player.expect("match_start")
    assert (start["match"], start["resumed"]) == (match, True)
    processes.wait(lambda: len(position(player)) >= len(told), "the same trick", player)
    assert_same_objects(position(player), told)
    if turn:
        assert_same_objects([player.await_turn()], [turn])


def complete_end(players, reference):
    """The `match_end` of `reference`, once all have told its story."""
    end = dict(reference.expect("match_end"))
    assert (end["reason"], end["left"]) == ("complete", [])
    del end["transcript"]
    for player in players:
        assert_same_objects([player.expect("match_end")], [end])
        assert_same_objects(story(player), story(reference))
        assert transcript_of(player).is_file()
        assert not player.all("error")
    return end


def transcript_of(player):
    return Path(player.expect("match_end")["transcript"])
