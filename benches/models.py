#!/usr/bin/env python3
"""Time Erie's tokenising, LSI and TF-IDF scoring beside the fastest Python peers, on equal threads.

The folder holds its texts as JSON Lines. With --energy, also compare LSI with the exact decomposition.
"""

import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import scipy.sparse as sp
from peers import peer_models
from threadpoolctl import threadpool_limits

ROOT = Path(__file__).resolve().parent.parent


def run_erie(folder: Path, threads: int, *more: Path) -> dict[str, float]:
    command = ["cargo", "bench", "--quiet", "--bench", "models", "--", str(folder.resolve()), *map(str, more)]
    environment = {**os.environ, "RAYON_NUM_THREADS": str(threads)}
    figures: dict[str, float] = json.loads(subprocess.check_output(command, cwd=ROOT, env=environment))
    return figures


def print_times(folder: Path, threads: int) -> None:
    erie, texts = run_erie(folder, threads), peer_models.read_texts(folder)
    with threadpool_limits(threads):
        counts, seconds = peer_models.tokenise(texts)
        stages = {
            "tokenise": {"scikit-learn": seconds},
            "lsi": peer_models.lsi_seconds(counts),
            "tfidf": peer_models.tfidf_seconds(counts, texts),
        }
    for stage, peers in stages.items():
        peer, seconds = min(peers.items(), key=lambda entry: entry[1])
        own = erie[stage]
        print(f"| {stage} | {threads} | {own:.3f} | {peer} | {seconds:.3f} | {seconds / own:.1f} |")


def print_energy(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "matrix"
        captured = run_erie(folder, os.cpu_count() or 1, path)["energy"]
        entries = np.fromfile(path, [("row", "<u4"), ("column", "<u4"), ("value", "<f4")])
    matrix = sp.csr_matrix((entries["value"].copy(), (entries["row"], entries["column"])))
    print(f"LSI captures {captured / peer_models.exact_energy(matrix):.3%} of the exact rank-400 energy.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--threads", type=int, nargs="*", default=[1, 2], help="none skips the timing")
    parser.add_argument("--energy", action="store_true")
    args = parser.parse_args()
    if args.threads:
        print("| Stage | Threads | Erie, s | Fastest peer | Peer, s | Ratio |\n|---|---|---|---|---|---|")
    for threads in args.threads:
        print_times(args.folder, threads)
    if args.energy:
        print_energy(args.folder)


if __name__ == "__main__":
    main()
