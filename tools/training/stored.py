"""Networks to and from a weights file."""

from pathlib import Path

import numpy as np

from skatnet.bots.learned.masks import Array
from skatnet.bots.learned.network import PER_BYTE, Inputs

from .nets import Net

SIDES = ("attack", "defence")


def load(path: Path, name: str) -> Net:
    """A file without a side's own network gives its card network's ratings of the cards."""
    with np.load(path) as stored:
        weights = {k.partition(".")[2]: stored[k] for k in stored if k.startswith(f"{name}.")}
    if name in SIDES and not weights:
        weights = _arrays(load(path, "policy"))
        outputs = weights["suit_out"].shape[1] // 8
        weights |= {key: weights[key][:, ::outputs] for key in ("suit_out", "trump_out")}
    (planes, width), (facts, trunk) = weights["suit"].shape, weights["from_facts"].shape
    example = Inputs(np.empty((0, planes // PER_BYTE)), np.empty((0, facts)))
    per_card = "out" not in weights
    outputs = weights["suit_out"].shape[1] // 8 if per_card else weights["out"].shape[1]
    net = Net(example, width, trunk, outputs, per_card)
    net.load(weights)
    return net


def save(path: Path, nets: dict[str, Net], others_from: Path) -> None:
    """The networks that are not given are taken over from that file, if there is one."""
    weights = {}
    if others_from.exists():
        with np.load(others_from) as stored:
            weights = dict(stored)
    for name, net in nets.items():
        weights |= {f"{name}.{key}": values for key, values in _arrays(net).items()}
    fresh = path.with_suffix(".new.npz")
    np.savez(fresh, **weights)
    fresh.replace(path)


def _arrays(net: Net) -> dict[str, Array]:
    return {
        key: each.detach().cpu().numpy().astype(np.float16) for key, each in net.weights.items()
    }
