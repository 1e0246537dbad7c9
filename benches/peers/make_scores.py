#!/usr/bin/env python3
"""Write a seeded conference folder with given scores: clustered topics, 10% spare capacity.

Kinds: topics (continuous scores), rounded (to 0.01), bids (three values), stars (every paper wants the
same reviewers), tight (topics with no spare capacity), equal (one value), short (topics with too little
capacity) and cornered (topics where some papers share too few reviewers). The last two are infeasible.
1% of pairs are conflicts, but at most 30 a paper on average.
"""

import argparse
import csv
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

KINDS = ["topics", "rounded", "bids", "stars", "tight", "equal", "short", "cornered"]
DIMENSIONS, BLOCK = 64, 500

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]


def make_scores(n: int, m: int, kind: str, rng: np.random.Generator) -> Floats:
    if kind == "equal":
        return np.full((n, m), 0.5, np.float32)
    count = max(8, int(np.sqrt(n)))
    submitted = 1 / np.arange(1, count + 1) ** 0.7
    covered = submitted * rng.lognormal(0, 0.6, count)  # the committee never quite matches
    areas = rng.normal(size=(max(2, count // 6), DIMENSIONS))
    topics = rng.normal(size=(count, DIMENSIONS)) + 0.7 * areas[rng.integers(len(areas), size=count)]

    def vectors(size: int, weights: NDArray[np.float64]) -> Floats:
        first, second = (topics[rng.choice(count, size, p=weights / weights.sum())] for _ in "12")
        mixed = first + rng.uniform(0, 0.8, (size, 1)) * second + 0.8 * rng.normal(size=first.shape)
        return np.asarray(mixed / np.linalg.norm(mixed, axis=1, keepdims=True), np.float32)

    papers, reviewers = vectors(n, submitted), vectors(m, covered)
    breadth = rng.lognormal(0, 0.2, m).astype(np.float32)
    appeal = rng.beta(6, 2, (n, 1)).astype(np.float32)
    scores = np.empty((n, m), np.float32)
    for start in range(0, n, BLOCK):
        rows = slice(start, start + BLOCK)
        noise = rng.standard_normal(scores[rows].shape, np.float32)
        if kind == "stars":
            scores[rows] = np.tanh(0.5 * breadth * appeal[rows]) + 0.0006 * noise
            continue
        fit = (0.3 + 0.55 * papers[rows] @ reviewers.T) * breadth * appeal[rows]
        block = np.tanh(np.maximum(fit + (0.08 if kind == "bids" else 0.02) * noise, 0))
        if kind == "rounded":
            block = block.round(2)
        if kind == "bids":
            yes, maybe = np.quantile(block, [1 - min(0.1, 10 / n), 1 - min(0.3, 35 / n)])
            block = np.select([block > yes, block > maybe], [1, 0.5], 0.25)
        scores[rows] = block
    return scores


def make_loads(wanted: int, m: int, kind: str, rng: np.random.Generator) -> tuple[Integers, Integers]:
    mean = wanted / m
    if kind == "tight":
        exact = wanted // m + (np.arange(m) < wanted % m)
        return exact, exact
    share = np.where(rng.random(m) < 0.15, 0.5, 1.088)
    high = np.floor((0.9 if kind == "short" else 1.1) * mean * share + rng.random(m)).astype(int).clip(1)
    return np.minimum(high, int(mean / 2)), high


def make_conflicts(n: int, m: int, kind: str, rng: np.random.Generator) -> Integers:
    """The conflicted pairs, as positions in the flattened table."""
    conflicts = rng.integers(n * m, size=n * min(m, 3000) // 100)
    if kind == "cornered":
        corner = np.arange(n // 20)[:, None] * m + np.arange(m // 40, m)
        conflicts = np.concatenate([conflicts, corner.ravel()])
    return np.unique(conflicts)


def write(path: Path, header: list[str], rows: Iterable[list[object]]) -> None:
    with open(path, "w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def write_conference(out: Path, n: int, m: int, kind: str, reviews: int, seed: int) -> None:
    rng = np.random.default_rng(seed)
    out.mkdir(parents=True, exist_ok=True)
    np.save(out / "scores.npy", make_scores(n, m, kind, rng))
    low, high = make_loads(reviews * n, m, kind, rng)
    conflicts = make_conflicts(n, m, kind, rng)
    write(out / "submissions.csv", ["id", "reviews"], ([f"p{p}", reviews] for p in range(n)))
    loads = ([f"r{r}", low[r], high[r]] for r in range(m))
    write(out / "reviewers.csv", ["id", "min_load", "max_load"], loads)
    write(out / "conflicts.csv", ["paper", "reviewer"], ([f"p{c // m}", f"r{c % m}"] for c in conflicts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("papers", type=int)
    parser.add_argument("reviewers", type=int)
    parser.add_argument("--kind", default="topics", choices=KINDS)
    parser.add_argument("--reviews", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    write_conference(args.out, args.papers, args.reviewers, args.kind, args.reviews, args.seed)


if __name__ == "__main__":
    main()
