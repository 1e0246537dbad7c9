#!/usr/bin/env python3
"""Time Erie's sentence encoder beside sentence-transformers on the CPU, and compare their vectors.

The texts are the titles, then the titles and abstracts, of a folder's `submissions.jsonl`.
Loading is timed for neither. Needs `pip install sentence-transformers`.
"""

import argparse
import itertools
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sentence_transformers import SentenceTransformer

ROOT = Path(__file__).resolve().parent.parent


def run_erie(encoder: str, texts: list[str], threads: int) -> tuple[Any, float]:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "texts.json"
        path.write_text(json.dumps(texts))
        command = ["cargo", "bench", "--quiet", "--features", "neural", "--bench", "encoder", "--"]
        environment = {**os.environ, "RAYON_NUM_THREADS": str(threads)}
        figures = json.loads(subprocess.check_output([*command, encoder, path], cwd=ROOT, env=environment))
    return np.array(figures["vectors"]), figures["seconds"]


def run_peer(model: Any, texts: list[str], threads: int) -> tuple[Any, float]:
    torch.set_num_threads(threads)
    model.encode(texts[:2])
    start = time.perf_counter()
    vectors = model.encode(texts, normalize_embeddings=True)
    return vectors, time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--encoder", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--texts", type=int, default=256)
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    args = parser.parse_args()
    with open(args.folder / "submissions.jsonl", encoding="utf-8") as lines:
        papers = list(map(json.loads, itertools.islice(lines, args.texts)))
    kinds = {
        "titles": [paper["title"] for paper in papers],
        "abstracts": [f"{paper['title']}. {paper['abstract']}" for paper in papers],
    }
    encoder = os.path.abspath(args.encoder) if os.path.isdir(args.encoder) else args.encoder
    model = SentenceTransformer(encoder, device="cpu")

    print("| Texts | Threads | Erie, s | sentence-transformers, s | Ratio | Largest difference |")
    print("|---|---|---|---|---|---|")
    for (kind, texts), threads in itertools.product(kinds.items(), args.threads):
        (ours, own), (theirs, peer) = run_erie(encoder, texts, threads), run_peer(model, texts, threads)
        cells = f"{own:.2f} | {peer:.2f} | {peer / own:.2f} | {np.abs(ours - theirs).max():.1e}"
        print(f"| {len(texts)} {kind} | {threads} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
