"""Time Erie's readers beside pandas and numpy, on seeded scores.

Usage: python benches/formats.py [--rows 10000000] [CONFERENCE ...]
"""

import argparse
import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

REVIEWERS = 2500


def write_folders(root: Path, rows: int) -> tuple[Path, Path]:
    """The same scores as a table in one folder and as a matrix in another."""
    papers = [f"p{row}" for row in range(rows // REVIEWERS)]
    reviewers = [f"r{column}" for column in range(REVIEWERS)]
    scores = np.random.default_rng(0).random((len(papers), REVIEWERS), dtype=np.float32)
    table, matrix = root / "scores.csv", root / "scores.npy"
    for folder in (table, matrix):
        folder.mkdir()
        (folder / "submissions.csv").write_text("\n".join(["id", *papers]))
        (folder / "reviewers.csv").write_text("\n".join(["id", *reviewers]))
    np.save(matrix / "scores.npy", scores)
    with (table / "scores.csv").open("w") as file:
        file.write("paper,reviewer,score\n")
        for paper, row in zip(papers, scores.tolist(), strict=True):
            file.writelines(f"{paper},{r},{s:.6f}\n" for r, s in zip(reviewers, row, strict=True))
    return table, matrix


def read_table(folder: Path) -> object:
    types = {"paper": "category", "reviewer": "category", "score": "float32"}
    return pd.read_csv(folder / "scores.csv", dtype=types)


def read_matrix(folder: Path) -> object:
    """Erie also checks that every score is finite."""
    return np.isfinite(np.load(folder / "scores.npy")).all()


def read_texts(folder: Path) -> object:
    files = folder.rglob("*.jsonl")
    return [json.loads(line) for path in files for line in path.read_bytes().splitlines()]


def peer_seconds(read: Callable[[Path], object], folder: Path) -> float:
    def once() -> float:
        start = time.perf_counter()
        read(folder)
        return time.perf_counter() - start

    return min(once() for _ in range(3))


def erie_seconds(folder: Path) -> float:
    command = ["cargo", "bench", "--quiet", "--bench", "formats", "--", str(folder.resolve())]
    return float(subprocess.check_output(command, cwd=Path(__file__).parent.parent).split()[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("conferences", nargs="*", type=Path, help="folders of JSON Lines")
    parser.add_argument("--rows", type=int, default=10_000_000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        table, matrix = write_folders(Path(scratch), args.rows)
        cases = [(table, "pandas", read_table), (matrix, "numpy", read_matrix)]
        cases += [(folder, "json", read_texts) for folder in args.conferences]
        print("| Input | Erie (s) | Peer | Peer (s) | Ratio |\n|---|---|---|---|---|")
        for folder, name, read in cases:
            erie, peer = erie_seconds(folder), peer_seconds(read, folder)
            print(f"| {folder.name} | {erie:.3f} | {name} | {peer:.3f} | {peer / erie:.1f} |")


if __name__ == "__main__":
    main()
