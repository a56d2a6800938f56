"""Needs all the tables, numpy, and about half an hour. It replaces `evaluation.weights`.

The first round learns from searches that only count pieces, and the second from searches by what
the first has learnt.
"""

import math
import time

import numpy as np

from lattjo_cli.games.morris.kernels.evaluation import SHAPE, Evaluation
from lattjo_cli.games.morris.search import WEIGHTS
from lattjo_cli.storage.output import replace_file
from tools.fit_morris.network import Network
from tools.fit_morris.positions import gather, label

_ROUNDS = ((10_000_000, 1), (80_000_000, 2))
"""Positions, and passes over them."""
_BATCH = 2048
_RATE = 0.003


def train(network: Network, boards: np.ndarray, shares: np.ndarray, order: np.ndarray) -> None:
    describer, errors = Evaluation(None), []
    rows = np.zeros((_BATCH, SHAPE["active"] + 1), np.uint16)
    steps = len(order) // _BATCH
    for step in range(steps):
        chosen = order[step * _BATCH : (step + 1) * _BATCH]
        describer.describe(boards[chosen], rows)
        rate = _RATE * (0.505 + 0.495 * math.cos(math.pi * step / steps))
        errors.append(network.learn(rows, shares[chosen], rate))
        if len(errors) == steps // 10:
            print(f"{time.strftime('%X')} step {step + 1} of {steps}: error {np.mean(errors):.5f}")
            errors = []


def main() -> None:
    lots = np.random.default_rng(0)
    network, weights = Network(lots), None
    for seed, (count, passes) in enumerate(_ROUNDS):
        boards, shares = label(gather(weights, count, seed))
        print(f"{time.strftime('%X')} round {seed + 1}: {len(boards):,} positions")
        order = [lots.permutation(len(boards)).astype(np.uint32) for _ in range(passes)]
        train(network, boards, shares, np.concatenate(order))
        weights = network.to_bytes()
        replace_file(WEIGHTS, weights)


if __name__ == "__main__":
    main()
