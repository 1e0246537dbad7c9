#!/usr/bin/env python3
"""Erie's GRASP solver and its parts, in 10 s, against HiGHS in 30 s, on groups of unequal size."""

import argparse
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from peers import highs_groups
from peers.make_scores import make_scores, write

GROUPS, REVIEWERS, REVIEWS, CONFLICTS = 200, 500, 3, 0.05
# The range of the reviewers' capacities. The groups fill about 49%, 82% and 98% of them.
CAPACITIES = {"loose": (20, 20), "tight": (12, 12), "tightest": (8, 12)}


def invent(capacities: tuple[int, int], seed: int) -> highs_groups.Groups:
    rng = np.random.default_rng(seed)
    sizes = rng.integers(4, 13, GROUPS)
    scores = make_scores(GROUPS, REVIEWERS, "topics", rng) * sizes[:, None]
    allowed = rng.random(scores.shape) >= CONFLICTS
    limits = rng.integers(capacities[0], capacities[1] + 1, REVIEWERS)
    return highs_groups.Groups(scores.astype(np.float32), allowed, sizes, limits, REVIEWS)


def save(groups: highs_groups.Groups, folder: Path) -> None:
    np.save(folder / "scores.npy", groups.scores)
    rows = ([f"g{row}", REVIEWS, size] for row, size in enumerate(groups.sizes))
    write(folder / "submissions.csv", ["id", "reviews", "size"], rows)
    loads = ([f"r{column}", limit] for column, limit in enumerate(groups.capacities))
    write(folder / "reviewers.csv", ["id", "max_load"], loads)
    barred = np.argwhere(~groups.allowed)
    conflicts: list[list[object]] = [[f"g{row}", f"r{column}"] for row, column in barred]
    write(folder / "conflicts.csv", ["paper", "reviewer"], conflicts)


def run_erie(groups: highs_groups.Groups) -> list[list[str]]:
    """Each search's name, total, gap and seconds."""
    with tempfile.TemporaryDirectory() as folder:
        save(groups, Path(folder))
        command = ["cargo", "bench", "--quiet", "--bench", "grasp", "--", "--parts", folder]
        table = subprocess.check_output(command, text=True, cwd=Path(__file__).parent)
    return [line.strip("| ").split(" | ")[1:] for line in table.splitlines()[2:]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    seed = parser.parse_args().seed
    print("| Capacity | Search | Total | Of HiGHS's total | Of HiGHS's bound | Seconds |")
    print("|---|---|---|---|---|---|")
    for capacity, limits in CAPACITIES.items():
        groups = invent(limits, seed)
        peer = highs_groups.solve(groups, 30)
        results = [("HiGHS", peer.total, f"{peer.seconds:.1f}")]
        for name, text, _, seconds in run_erie(groups):
            results.append((name, None if text == "none" else float(text), seconds))
        for name, total, seconds in results:
            found = "none found" if total is None else f"{total:.1f}"
            shares = [f"{total / of:.2%}" if total and of else "" for of in (peer.total, peer.bound)]
            print(f"| {capacity} | {name} | {found} | {' | '.join(shares)} | {seconds} |")


if __name__ == "__main__":
    main()
