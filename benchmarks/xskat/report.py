"""What the games add up to, as Markdown."""

from collections import defaultdict
from math import inf, sqrt
from statistics import NormalDist, fmean, stdev

SERIES = 36
_Z_95 = NormalDist().inv_cdf(0.975)
_KINDS = {
    "all": lambda game: True,
    "suit": lambda game: game["contract"][0] in "CSHD",
    "Grand": lambda game: game["contract"][0] == "G",
    "Null": lambda game: game["contract"][0] == "N",
    "Hand": lambda game: _is_hand(game["contract"]),
    "overbid": lambda game: game["overbid"],
}


def _is_hand(contract):
    return "H" in contract[1:] or (contract[0] != "N" and "O" in contract)


def own(line):
    return line["scores"][line["seat"]]


def opponents(line):
    return (sum(line["scores"]) - own(line)) / 2


def lead(line):
    return own(line) - opponents(line)


def whole_deals(lines):
    """The games of each deal that was played from all three seats."""
    deals = defaultdict(list)
    for line in lines:
        deals[line["deal"]].append(line)
    return [games for games in deals.values() if len(games) == 3]


def per_series(deals, points, length=SERIES):
    """The mean per 36 deals, and half of its 95% interval.

    The three games of a deal share their cards, so the deal is the unit that is sampled.
    """
    means = [fmean(map(points, games)) for games in deals]
    error = stdev(means) / sqrt(len(means)) if len(means) > 1 else inf
    return length * fmean(means), length * _Z_95 * error


def report(lines):
    deals = whole_deals(lines)
    if not deals:
        return "No deal has been played from all three seats yet."
    counted = [line for games in deals for line in games]
    text = [f"Level {lines[0]['level']}: {len(deals)} deals, {len(counted)} games."]
    if left_out := len(lines) - len(counted):
        text.append(f"Not counted, because their deal lacks a seat: {left_out} games.")
    text += ["", "| Seeger-Fabian points per 36 deals | Mean | 95% |", "| --- | --- | --- |"]
    for name, points in (("Bot", own), ("Opponents' mean", opponents), ("Difference", lead)):
        mean, margin = per_series(deals, points)
        text.append(f"| {name} | {mean:.0f} | ±{margin:.0f} |")
    text += ["", *_sources(counted), ""]
    passed = sum(line["game"] is None for line in counted)
    text.append(f"Passed in: {passed} games ({passed / len(counted):.1%}).")
    for name, key in (("Thinking time", "seconds"), ("Processor time", "cpu_seconds")):
        times = [seconds for line in counted for seconds in line[key]]
        text.append(f"{name} per move: mean {fmean(times):.4f} s, worst {max(times):.3f} s.")
    disputed = [line for line in lines if line["disagreements"]]
    text.append(f"Games in which XSkat and our engine disagree: {len(disputed)}.")
    for line in disputed[:10]:
        text.append(f"- deal {line['deal']}, seat {line['seat']}: {line['disagreements']}")
    return "\n".join(text)


def comparison(games, others):
    """Both by deal and seat. The luck of the cards cancels out of the differences."""
    deals = whole_deals([line for key, line in games.items() if key in others])
    if not deals:
        return "The two files have no whole deal in common."
    mean, margin = per_series(
        deals, lambda line: lead(line) - lead(others[line["deal"], line["seat"]])
    )
    text = f"Lead over the other file's, on {3 * len(deals)} games: {mean:+.0f} ±{margin:.0f}."
    return "\n".join([text, *_defence(games, others)])


def _defence(games, others):
    """In the games that both have defended, against the same declarer and contract."""

    def defended(line):
        game = line["game"]
        return game and game["declarer"] != line["seat"] and (game["declarer"], game["contract"])

    pairs = [
        (not line["game"]["won"], not others[key]["game"]["won"])
        for key, line in games.items()
        if key in others and defended(line) and defended(line) == defended(others[key])
    ]
    if len(pairs) > 1:
        yield defence_gain(pairs)


def defence_gain(pairs):
    """Each pair tells whether this defence beat the declarer, and whether the other did."""
    ours, theirs = map(fmean, zip(*pairs, strict=True))
    margin = _Z_95 * stdev(a - b for a, b in pairs) / sqrt(len(pairs))
    return (
        f"Of {len(pairs)} games that both defended, it beat {ours:.1%} and the other "
        f"{theirs:.1%}: {ours - theirs:+.1%} ±{margin:.1%}."
    )


def _sources(lines):
    yield "| Declarer | Kind | Games | Won | Win rate | Mean value | Bot's lead per 36 |"
    yield "| --- | --- | --- | --- | --- | --- | --- |"
    played = [line for line in lines if line["game"]]
    for side, is_bot in (("Bot", True), ("Opponents", False)):
        declared = [line for line in played if (line["game"]["declarer"] == line["seat"]) == is_bot]
        for kind, fits in _KINDS.items():
            chosen = [line for line in declared if fits(line["game"])]
            won = sum(line["game"]["won"] for line in chosen)
            rate = f"{won / len(chosen):.1%}" if chosen else "-"
            value = f"{fmean(line['game']['value'] for line in chosen):.1f}" if chosen else "-"
            share = SERIES * sum(map(lead, chosen)) / len(lines)
            yield f"| {side} | {kind} | {len(chosen)} | {won} | {rate} | {value} | {share:+.0f} |"
    yield ""
    yield "Hand and overbid games also count as suit, Grand or Null."
