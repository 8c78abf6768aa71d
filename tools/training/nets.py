"""The networks' weights as torch tensors, and their optimiser."""

import numpy as np
import torch

from skatnet.bots.learned.network import PER_BYTE, Inputs, forward

_PADDING = 64


class Net:
    def __init__(self, example: Inputs, width: int, trunk: int, outputs: int, per_card: bool):
        suit, facts = example.planes.shape[1] * PER_BYTE, example.facts.shape[1]
        shapes = {
            "suit": (suit, width),
            "suit_facts": (facts, width),
            "trump": (2 * suit, width),
            "trump_facts": (facts, width),
            "from_suits": (width, trunk),
            "from_trump": (width, trunk),
            "from_facts": (facts, trunk),
            "think": (trunk, trunk),
            "think_facts": (facts, trunk),
        }
        if per_card:
            shapes |= {"suit_again": (width, width), "to_suit": (trunk, width)}
            shapes |= {"trump_again": (width, width), "to_trump": (trunk, width)}
            shapes |= {"suit_out": (width, 8 * outputs), "trump_out": (width, 16 * outputs)}
        else:
            shapes["out"] = (trunk, outputs)
        self.weights = {}
        for name, shape in shapes.items():
            scale = 0.05 if name.endswith("out") else 0.4 if name == "from_suits" else 1.0
            self.weights[name] = (torch.randn(shape) * scale / shape[0] ** 0.5).requires_grad_()
        self.momentum = {name: torch.zeros(shape) for name, shape in shapes.items()}

    def __call__(self, given: Inputs) -> torch.Tensor:
        # torch compiles a kernel for each new shape, so the rows are padded to a few sizes.
        count = len(given.planes)
        padded = given[np.arange(count + -count % _PADDING) % count]
        tensors = (torch.from_numpy(each).bfloat16() for each in padded.unpacked())
        with torch.autocast("cpu", torch.bfloat16):
            whole, plain, trump = forward(self.weights, *tensors, torch.relu_)
        return (torch.cat([plain, trump], dim=1) if whole is None else whole)[:count].float()

    def guess(self, given: Inputs) -> np.ndarray:
        with torch.no_grad():
            parts = [self(given[i : i + 2048]) for i in range(0, len(given.planes), 2048)]
        return torch.cat(parts).numpy()

    def learn(self, loss: torch.Tensor, rate: float) -> None:
        """Muon (Jordan and others, 2024): step along the orthogonalised momentum."""
        gradients = torch.autograd.grad(loss, list(self.weights.values()))
        with torch.no_grad():
            for (name, weight), gradient in zip(self.weights.items(), gradients, strict=True):
                momentum = self.momentum[name].lerp_(gradient, 0.1)
                step = _orthogonalised(gradient.lerp(momentum, 0.9))
                weight.mul_(1 - 0.01 * rate).sub_(
                    step, alpha=rate * (0.3 if name.endswith("out") else 1)
                )


def _orthogonalised(matrix: torch.Tensor) -> torch.Tensor:
    tall = matrix.shape[0] > matrix.shape[1]
    x = (matrix.T if tall else matrix) / (matrix.norm() + 1e-12)
    x = x.bfloat16()
    for _ in range(4):
        square = x @ x.T
        x = torch.addmm(
            x, torch.addmm(square, square, square, beta=-4.775, alpha=2.0315), x, beta=3.4445
        )
    return x.T if tall else x
