#!/usr/bin/env python3
"""Run the published Erie recipe on the fastest Python libraries and time each stage.

pdfium -> scikit-learn counts -> log-entropy -> TruncatedSVD -> maximum pooling -> OR-Tools.
A folder that holds scores.csv or scores.npy goes straight to the solver. Prints one JSON
line: the exact optimum and wall seconds, without Python's start-up and imports.
"""

import argparse
import csv
import json
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from ortools.graph.python import min_cost_flow
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

Array = NDArray[Any]

COST_SCALE = 1e9
seconds: dict[str, float] = {}


@contextmanager
def stage(name: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    seconds[name] = round(time.perf_counter() - start, 4)


def table(path: Path) -> list[dict[str, str]]:
    if not path.exists():
        return []
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def documents(stem: Path) -> dict[str, str | Path]:
    """Map id to text, or to a PDF's path, from STEM.jsonl or the folder STEM."""
    if stem.is_dir():
        return {path.stem: path for path in sorted(stem.glob("*.pdf"))}
    path = stem.with_name(stem.name + ".jsonl")
    if not path.exists():
        return {}
    with open(path, encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    return {r["id"]: " ".join(r.get(k) or "" for k in ("title", "abstract", "text")) for r in rows}


def pdf_text(path: Path) -> str:
    return "\n".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))


def log_entropy(counts: Any) -> Any:
    share = counts.data / np.bincount(counts.indices, counts.data)[counts.indices]
    weight = 1 + np.bincount(counts.indices, share * np.log(share)) / np.log(counts.shape[0] + 1)
    counts.data = (np.log1p(counts.data) * weight[counts.indices]).astype(np.float32)
    return normalize(counts)


def text_scores(folder: Path, reviewers: dict[str, int]) -> tuple[list[str], Array]:
    with stage("read"):
        texts = documents(folder / "submissions")
        papers = list(texts)
        archives = [documents(folder / "archives" / reviewer) for reviewer in reviewers]
        for more in [*archives, documents(folder / "background")]:
            texts.update(more)
    with stage("extract"):
        pdfs = {key: path for key, path in texts.items() if isinstance(path, Path)}
        if pdfs:
            with ProcessPoolExecutor() as pool:
                texts.update(zip(pdfs, pool.map(pdf_text, pdfs.values(), chunksize=4), strict=True))
    with stage("tokenise"):
        words = CountVectorizer(stop_words="english", min_df=2, dtype=np.float32)
        counts = words.fit_transform(texts.values())
    with stage("lsi"):
        svd = TruncatedSVD(min(400, min(counts.shape) - 1), random_state=1)
        vectors = normalize(svd.fit_transform(log_entropy(counts)))
    with stage("score"):
        row = {key: index for index, key in enumerate(texts)}
        similar = vectors[len(papers) :] @ vectors[: len(papers)].T
        pooled = [similar[[row[key] - len(papers) for key in own]].max(0) for own in archives]
    return papers, np.array(pooled).T


def given_scores(folder: Path, column: dict[str, int]) -> tuple[list[str], Array]:
    with stage("read"):
        papers = [paper["id"] for paper in table(folder / "submissions.csv")]
        if (folder / "scores.npy").exists():
            return papers, np.load(folder / "scores.npy")
        row = {paper: index for index, paper in enumerate(papers)}
        scores = np.zeros((len(papers), len(column)))
        for pair in table(folder / "scores.csv"):
            scores[row[pair["paper"]], column[pair["reviewer"]]] = float(pair["score"])
    return papers, scores


def optimum(scores: Array, allowed: Array, reviews: int, low: Array, high: Array) -> float:
    n, m = scores.shape
    paper, reviewer = np.nonzero(allowed)
    gain = scores[paper, reviewer].astype(np.float64)
    costs, ones = -np.rint(gain * COST_SCALE).astype(np.int64), np.ones(len(gain), np.int64)
    with stage("solve"):
        flow = min_cost_flow.SimpleMinCostFlow()
        arcs = flow.add_arcs_with_capacity_and_unit_cost(paper, n + reviewer, ones, costs)
        flow.add_arcs_with_capacity_and_unit_cost(
            n + np.arange(m), np.full(m, n + m), high - low, np.zeros(m, np.int64)
        )
        supplies = np.r_[np.full(n, reviews), -low, low.sum() - n * reviews]
        flow.set_nodes_supplies(np.arange(n + m + 1), supplies)
        if flow.solve() != flow.OPTIMAL:
            raise SystemExit("no feasible assignment")
    return float(flow.flows(arcs) @ gain)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--reviews", type=int, default=3)
    args = parser.parse_args()
    start = time.perf_counter()
    reviewers = table(args.folder / "reviewers.csv")
    column = {reviewer["id"]: index for index, reviewer in enumerate(reviewers)}
    scored = any(args.folder.glob("scores.*"))
    papers, scores = (given_scores if scored else text_scores)(args.folder, column)
    row = {paper: index for index, paper in enumerate(papers)}
    allowed = np.ones(scores.shape, bool)
    for pair in table(args.folder / "conflicts.csv"):
        allowed[row[pair["paper"]], column[pair["reviewer"]]] = False
    low, high = (np.array([int(r[key]) for r in reviewers]) for key in ("min_load", "max_load"))
    total = optimum(scores, allowed, args.reviews, low, high)
    seconds["all"] = round(time.perf_counter() - start, 4)
    print(json.dumps({"total": total, "seconds": seconds}))


if __name__ == "__main__":
    main()
