"""A network learns from trials how much better one card is than another."""

from collections.abc import Iterator

import numpy as np
import torch

from skatnet.bots.learned.masks import Array, bits
from skatnet.bots.learned.network import Inputs
from skatnet.rules.scoring import TOTAL_POINTS, WINNING_POINTS

from .nets import Net
from .trials import Trials

BATCH = 4096
_BLUR = 4
"""Card points. A game that one line of play just wins, another would just lose."""
_POINTS_WORTH = 0.15
"""All 120, as a share of winning. It keeps the play sound in games that are decided."""
_UNIT = 0.006
"""The reward for one unit of the network's figures, as measured for the card network."""
_FOCUS = 0.3
_MARGIN, _MARGIN_WEIGHT = 3.0, 0.3


def rewards(points: Array, side: str) -> Array:
    """From the declarer's points."""
    points = points.astype(np.float32)
    beaten = 1 / (1 + np.exp((points - WINNING_POINTS + 0.5) / _BLUR))
    return (beaten - _POINTS_WORTH * points / TOTAL_POINTS) * (1 if side == "defence" else -1)


def batches(count: int, epochs: int) -> Iterator[Array]:
    """The same each time, so that training can resume."""
    for epoch in range(epochs):
        order = np.random.default_rng(epoch).permutation(count)
        yield from np.array_split(order, max(1, count // BATCH))


def learn(net: Net, side: str, trials: Trials, rows: Array, rate: float) -> None:
    """Only differences between cards count, so the luck of the deal drops out."""
    slots, legal = (
        torch.from_numpy(each) for each in (trials.slots[rows], bits(trials.legal[rows]))
    )
    is_tried = slots >= 0
    slots = torch.where(is_tried, slots, slots[:, :1]).long()
    figures = net(Inputs(trials.planes[rows], trials.facts[rows]))[:, :, 0]
    tried = figures.gather(1, slots)
    # It matters most to rank the likely cards well.
    weights = (tried.detach() * _FOCUS).masked_fill(~is_tried, -torch.inf).softmax(dim=1)
    errors = tried - torch.from_numpy(rewards(trials.points[rows], side)) / _UNIT
    errors = errors - (weights * errors).sum(dim=1, keepdim=True)
    # Nothing else would keep a card that is too bad to try from drifting to the top.
    too_close = (figures - tried.amax(dim=1, keepdim=True) + _MARGIN).relu()
    too_close = too_close * legal.scatter(1, slots, False)
    loss = (weights * errors**2).sum() + _MARGIN_WEIGHT * (too_close**2).sum()
    net.learn(loss / len(rows), rate)
