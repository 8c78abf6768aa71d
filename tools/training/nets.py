"""The networks' weights as torch tensors, and their optimiser."""

import numpy as np
import torch

from skatnet.bots.learned.network import PER_BYTE, Inputs, forward

_PADDING = 64
_DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_HAS_BFLOAT = _DEVICE == "cuda" or torch.ops.mkldnn._is_mkldnn_bf16_supported()
_FLOAT = torch.bfloat16 if _HAS_BFLOAT else torch.float32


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
            self.weights[name] = (
                torch.randn(shape, device=_DEVICE) * scale / shape[0] ** 0.5
            ).requires_grad_()
        self.momentum = {name: torch.zeros_like(weight) for name, weight in self.weights.items()}

    def __call__(self, given: Inputs) -> torch.Tensor:
        # torch compiles a kernel for each new shape, so the rows are padded to a few sizes.
        count = len(given.planes)
        padded = given[np.arange(count + -count % _PADDING) % count]
        tensors = (torch.from_numpy(each).to(_DEVICE, _FLOAT) for each in padded.unpacked())
        with torch.autocast(_DEVICE, torch.bfloat16, _HAS_BFLOAT):
            whole, plain, trump = forward(self.weights, *tensors, torch.relu_)
        return (torch.cat([plain, trump], dim=1) if whole is None else whole)[:count].float().cpu()

    def load(self, stored: dict[str, np.ndarray]) -> None:
        with torch.no_grad():
            for name, values in stored.items():
                self.weights[name].copy_(torch.from_numpy(values))

    def guess(self, given: Inputs) -> np.ndarray:
        with torch.no_grad():
            parts = [self(given[i : i + 1024]) for i in range(0, len(given.planes), 1024)]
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
    x = x.to(_FLOAT)
    for _ in range(4):
        square = x @ x.T
        x = torch.addmm(
            x, torch.addmm(square, square, square, beta=-4.775, alpha=2.0315), x, beta=3.4445
        )
    return x.T if tall else x
