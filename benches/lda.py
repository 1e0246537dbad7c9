#!/usr/bin/env python3
"""Time Erie's LDA to the held-out perplexity of tomotopy's 60th pass, on equal threads.

Both learn from the same counts with the same priors, and one function judges the topics of both.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import scipy.sparse as sp
import tomotopy
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parent.parent
ALPHA, ETA = 0.1, 0.01
PEER_PASSES = 60
Topics = NDArray[np.float32]


def run_erie(args: argparse.Namespace, out: Path, threads: int) -> dict[str, float]:
    """Return the seconds that each number of passes took."""
    arguments = map(str, [args.folder.resolve(), out, args.topics, *args.passes])
    command = ["cargo", "bench", "--quiet", "--bench", "lda", "--", *arguments]
    environment = {**os.environ, "RAYON_NUM_THREADS": str(threads)}
    lines = subprocess.check_output(command, cwd=ROOT, env=environment).splitlines()
    return {figures["passes"]: figures["seconds"] for figures in map(json.loads, lines)}


def read_counts(path: Path) -> sp.csr_matrix:
    rows, columns, counts = np.fromfile(path, "<u4").reshape(-1, 3).T
    return sp.csr_matrix((counts.astype(np.float32), (rows, columns)))


def run_tomotopy(seen: sp.csr_matrix, topics: int, threads: int) -> tuple[Topics, float]:
    model = tomotopy.LDAModel(k=topics, alpha=ALPHA, eta=ETA, seed=1)
    model.optim_interval = 0
    names = np.array([str(term) for term in range(seen.shape[1])], dtype=object)
    for row in seen:
        model.add_doc(np.repeat(names[row.indices], row.data.astype(int)).tolist())
    model.train(0, workers=threads)
    start = time.perf_counter()
    model.train(PEER_PASSES, workers=threads)
    seconds = time.perf_counter() - start
    probabilities = np.empty((topics, seen.shape[1]), np.float32)
    probabilities[:, list(map(int, model.used_vocabs))] = list(map(model.get_topic_word_dist, range(topics)))
    return probabilities, seconds


def perplexity(topics: Topics, unseen: sp.csr_matrix) -> float:
    """Fit each document's mixture on its alternate tokens, and score the others."""
    by_term = np.ascontiguousarray(topics.T)
    likelihood = tokens = 0.0
    for row in unseen:
        terms = by_term[row.indices]
        shown = np.diff(np.cumsum(row.data) // 2, prepend=np.float32(0))
        mixture = np.full(len(topics), 1 / len(topics), np.float32)
        for _ in range(30):
            mixture = mixture * ((shown / (terms @ mixture)) @ terms) + ALPHA
            mixture /= mixture.sum()
        likelihood += float((row.data - shown) @ np.log(terms @ mixture))
        tokens += float((row.data - shown).sum())
    return float(np.exp(-likelihood / tokens))


def compare(args: argparse.Namespace, out: Path, threads: int) -> list[str]:
    """Return the cells for Erie's first run that reaches the peer, or else for its last."""
    runs = run_erie(args, out, threads)
    unseen = read_counts(out / "unseen")
    topics, peer_seconds = run_tomotopy(read_counts(out / "seen"), args.topics, threads)
    target = perplexity(topics, unseen)
    reached = {n: perplexity(np.fromfile(out / n, "<f4").reshape(args.topics, -1), unseen) for n in runs}
    passes = next((n for n in runs if reached[n] <= target), list(runs)[-1])
    ratio = f"{peer_seconds / runs[passes]:.1f}" if reached[passes] <= target else "not reached"
    peer = [f"{peer_seconds:.2f}", f"{target:.1f}"]
    return [str(threads), *peer, passes, f"{runs[passes]:.2f}", f"{reached[passes]:.1f}", ratio]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--topics", type=int, default=100)
    parser.add_argument("--passes", type=int, nargs="+", default=[1, 2, 3, 5], help="Erie's, ascending")
    args = parser.parse_args()
    print("| Threads | tomotopy, s | Its perplexity | Erie's passes | Erie, s | Its perplexity | Ratio |")
    print("|---|---|---|---|---|---|---|")
    for threads in args.threads:
        with tempfile.TemporaryDirectory() as out:
            print("|", " | ".join(compare(args, Path(out), threads)), "|", flush=True)


if __name__ == "__main__":
    main()
