#!/usr/bin/env python3
"""Measure the fair solver, the lottery and panel rules through `erie assign`, and print a Markdown table.

known   folders with an expected.json: the best minimum and the expected totals under caps
tails   any folders: the lowest, the 1% and the 5% paper, fair against optimal
panels  folders with a scores.npy: one senior and no two from one affiliation, against HiGHS
times   folders with a scores.npy: seconds from a built problem to a checked solution

Totals are summed here from the files that Erie writes. `panels` and `times` invent seniority and
affiliations. Colleagues have like tastes, so that the rule stands in the way of the best matches.
"""

import argparse
import csv
import json
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from peers.highs_panels import best_total

REVIEWS, SENIORS, COLLEAGUES = 3, 0.4, 8
RULES = """
[[rules]]
at_least = 1
tag = "senior"

[[rules]]
at_most = 1
per = "affiliation"
"""

Table = Iterator[list[str]]


def read(path: Path) -> list[dict[str, str]]:
    with open(path, newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


@dataclass
class Result:
    summary: Any
    papers: list[float]
    """Each paper's sum of scores, ascending."""
    probabilities: list[dict[str, str]]


def assign(erie: Path, folder: Path, *flags: str) -> Result:
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch)
        subprocess.check_output([erie, "assign", folder, "--no-cache", "--out", out, *flags])
        sums: dict[str, float] = defaultdict(float)
        for row in read(out / "assignment.csv"):
            sums[row["paper"]] += float(row["score"])
        drawn = out / "probabilities.csv"
        summary = json.loads((out / "summary.json").read_text())
        return Result(summary, sorted(sums.values()), read(drawn) if drawn.exists() else [])


def with_settings(folder: Path, scratch: str, settings: str) -> Path:
    """A copy of the folder with these settings, and with invented seniors and affiliations."""
    copy = Path(tempfile.mkdtemp(dir=scratch))
    for name in ("scores.npy", "submissions.csv", "conflicts.csv"):
        (copy / name).symlink_to((folder / name).resolve())
    (copy / "erie.toml").write_text(settings)
    tastes = np.array(np.load(folder / "scores.npy", mmap_mode="r")[:300]).T
    tastes -= tastes.mean(axis=1, keepdims=True)
    tastes /= np.linalg.norm(tastes, axis=1, keepdims=True) + 1e-9
    rng, reviewers = np.random.default_rng(0), read(folder / "reviewers.csv")
    founders = rng.choice(len(reviewers), len(reviewers) // COLLEAGUES, replace=False)
    for reviewer, place in zip(reviewers, (tastes @ tastes[founders].T).argmax(axis=1), strict=True):
        reviewer.update(tags="senior" if rng.random() < SENIORS else "", affiliation=f"place {place}")
    with open(copy / "reviewers.csv", "w", newline="") as file:
        writer = csv.DictWriter(file, list(reviewers[0]))
        writer.writeheader()
        writer.writerows(reviewers)
    return copy


def known(erie: Path, folders: list[Path]) -> Table:
    yield ["Matrix", "Best minimum", "`fair`", "Share of the best total there", "Caps", "Worst error"]
    for folder in folders:
        expected = json.loads((folder / "expected.json").read_text())
        fair = assign(erie, folder, "--solver", "fair")
        scores = {(row["paper"], row["reviewer"]): float(row["score"]) for row in read(folder / "scores.csv")}
        totals = {0.5: expected["expected_total_at_cap_0.5"]}
        for entry in expected.get("published_caps", []):
            totals[entry["cap"]] = entry["fraction_of_optimum"] * expected["total"]
        errors = []
        for cap, total in totals.items():
            rows = assign(erie, folder, "--solver", "random", "--max-probability", str(cap)).probabilities
            found = sum(float(r["probability"]) * scores.get((r["paper"], r["reviewer"]), 0) for r in rows)
            errors.append(abs(found / total - 1))
        minima = (f"{value:.6f}" for value in (expected["best_min_paper_score"], fair.papers[0]))
        share = sum(fair.papers) / expected["total_at_best_min"]
        yield [folder.name, *minima, f"{share:.2%}", str(len(errors)), f"{max(errors):.0e}"]


def tails(erie: Path, folders: list[Path]) -> Table:
    yield ["Conference", "Solver", "Lowest", "1%", "5%", "Total"]
    for folder in folders:
        for solver in ("optimal", "fair"):
            papers = assign(erie, folder, "--solver", solver).papers
            figures = [papers[0], papers[len(papers) // 100], papers[len(papers) // 20], sum(papers)]
            yield [folder.name, f"`{solver}`", *(f"{figure:.3f}" for figure in figures)]


def highs(folder: Path) -> float:
    scores, reviewers = np.load(folder / "scores.npy").astype(float), read(folder / "reviewers.csv")
    rows = {paper["id"]: row for row, paper in enumerate(read(folder / "submissions.csv"))}
    columns = {reviewer["id"]: column for column, reviewer in enumerate(reviewers)}
    allowed = np.ones(scores.shape, bool)
    for pair in read(folder / "conflicts.csv"):
        allowed[rows[pair["paper"]], columns[pair["reviewer"]]] = False
    least, most, tags, places = (
        np.array([reviewer[key] for reviewer in reviewers])
        for key in ("min_load", "max_load", "tags", "affiliation")
    )
    quotas = [(tags == "senior", 1, REVIEWS), *((places == place, 0, 1) for place in np.unique(places))]
    return best_total(scores, allowed, REVIEWS, (least.astype(float), most.astype(float)), quotas)


def panels(erie: Path, folders: list[Path]) -> Table:
    yield ["Conference", "No rules", "HiGHS", "Erie", "Share of HiGHS"]
    for folder in folders:
        with tempfile.TemporaryDirectory() as scratch:
            ruled = with_settings(folder, scratch, RULES)
            totals = [sum(assign(erie, folder).papers), highs(ruled), sum(assign(erie, ruled).papers)]
        yield [folder.name, *(f"{total:.2f}" for total in totals), f"{totals[2] / totals[1]:.2%}"]


def times(erie: Path, folders: list[Path]) -> Table:
    cases = {
        "`optimal`": "",
        "`fair`": 'solver = "fair"',
        "`random`": 'solver = "random"',
        "Smoothed": 'solver = "random"\nsmoothing = 0.5',
        "Panel rules": RULES,
    }
    yield ["Conference", *cases]
    for folder in folders:
        with tempfile.TemporaryDirectory() as scratch:
            runs = [assign(erie, with_settings(folder, scratch, settings)) for settings in cases.values()]
        yield [folder.name, *(f"{run.summary['seconds']['solve']:.2f} s" for run in runs)]


def main() -> None:
    tables: dict[str, Callable[[Path, list[Path]], Table]] = {
        table.__name__: table for table in (known, tails, panels, times)
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", choices=tables)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--erie", type=Path, default=Path("target/release/erie"))
    args = parser.parse_args()
    for line, cells in enumerate(tables[args.table](args.erie, args.folders)):
        print("|", " | ".join(cells), "|", flush=True)
        if line == 0:
            print("|" + "---|" * len(cells))


if __name__ == "__main__":
    main()
