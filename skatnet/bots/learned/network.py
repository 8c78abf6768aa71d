"""One small network shape for every job: the plain suits share their weights."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from .masks import SLOTS, Array

WEIGHTS = Path(__file__).parent / "weights.npz"
PER_BYTE = 9
"""A byte of a mask is shown as its eight bits and their count."""

_BITS = (np.arange(256)[:, None] >> np.arange(8)) & 1
_BYTE_FEATURES = np.hstack([_BITS, _BITS.sum(axis=1, keepdims=True) / 3]).astype(np.float32)
_BLAS = ThreadpoolController().select(user_api="blas")
_BLAS_IS_LIMITED = Lock()
"""The limit holds for the whole process, so two bots must not set and restore it crosswise."""


@dataclass(frozen=True, slots=True)
class Inputs:
    planes: Array
    """Masks, one row for each position."""
    facts: Array

    def __getitem__(self, rows: Any) -> Inputs:
        return Inputs(self.planes[rows], self.facts[rows])

    def unpacked(self) -> tuple[Array, Array, Array]:
        """The plain suits, the trumps and the facts."""
        count, planes = self.planes.shape
        data = np.ascontiguousarray(self.planes, "<i8").view(np.uint8).reshape(count, planes, 8)
        suits = _BYTE_FEATURES.take(data[:, :, :4].transpose(0, 2, 1), axis=0)
        trumps = _BYTE_FEATURES.take(data[:, :, 4:6], axis=0)
        width = planes * PER_BYTE
        return suits.reshape(count * 4, width), trumps.reshape(count, 2 * width), self.facts


def inputs(planes: list[Array], facts: list[Array]) -> Inputs:
    return Inputs(
        np.stack(planes, axis=1),
        np.column_stack([*facts, np.ones(len(planes[0]))]).astype(np.float32),
    )


def forward(
    w: Mapping[str, Any], suits: Any, trumps: Any, facts: Any, relu: Callable[[Any], Any]
) -> tuple[Any, Any, Any]:
    """Works on numpy arrays and, for training, on torch tensors.

    Returns the figures for the whole position, or else those for each plain and each trump slot.
    """
    count, width = facts.shape[0], w["suit"].shape[1]
    suit = relu((suits @ w["suit"]).reshape(count, 4, width) + (facts @ w["suit_facts"])[:, None])
    trump = relu(trumps @ w["trump"] + facts @ w["trump_facts"])
    whole = relu(suit.sum(1) @ w["from_suits"] + trump @ w["from_trump"] + facts @ w["from_facts"])
    whole = whole + relu(whole @ w["think"] + facts @ w["think_facts"])
    if "out" in w:
        return whole @ w["out"], None, None
    suit = relu(suit @ w["suit_again"] + (whole @ w["to_suit"])[:, None])
    trump = relu(trump @ w["trump_again"] + whole @ w["to_trump"])
    return (
        None,
        (suit @ w["suit_out"]).reshape(count, 32, -1),
        (trump @ w["trump_out"]).reshape(count, SLOTS - 32, -1),
    )


@cache
def _weights(name: str) -> dict[str, Array]:
    with np.load(WEIGHTS) as stored:
        keys = [key for key in stored.files if key.startswith(f"{name}.")]
        return {key.partition(".")[2]: stored[key].astype(np.float32) for key in keys}


def evaluate(name: str, given: Inputs) -> Array:
    weights, unpacked = _weights(name), given.unpacked()
    # The matrices are small, and on a busy machine numpy's threads mostly wait for each other.
    with _BLAS_IS_LIMITED, _BLAS.limit(limits=1):
        whole, plain, trump = forward(weights, *unpacked, lambda x: np.maximum(x, 0))
    result: Array = np.concatenate([plain, trump], axis=1) if whole is None else whole
    return result


def softmax(logits: Array) -> Array:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    chances: Array = weights / weights.sum(axis=-1, keepdims=True)
    return chances
