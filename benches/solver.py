#!/usr/bin/env python3
"""Time Erie's optimal solver against OR-Tools on generated scores, and print Markdown tables.

main    the five kinds at 1,600 by 500 and 5,000 by 3,000, with their geometric mean
shapes  odd shapes, 1 and 10 reviews a paper, equal scores and infeasible problems
repair  a drop-out and a fourth review for every paper at 6,278 by 3,940
huge    30,000 by 30,000: the whole command against numpy's load and sum, and its peak memory
known   the totals in the expected.json of each folder given

Erie's time is `seconds.solve`, which includes the checker; the peer's is building and solving its flow.
An infeasible problem leaves no summary, so there Erie's time is the whole command, and the peer's
includes reading the files. Totals must agree, and Erie's must be proved optimal.
"""

import argparse
import contextlib
import io
import json
import math
import os
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

sys.path.insert(0, str(Path(__file__).parent / "peers"))
import make_scores
import peer_pipeline


class Case(NamedTuple):
    kind: str
    papers: int
    reviewers: int
    reviews: int = 3


class Outcome(NamedTuple):
    summary: dict[str, Any] | None  # None if the problem is infeasible
    wall: float
    peak_gib: float


KINDS = ["topics", "rounded", "bids", "stars", "tight"]
MAIN = [Case(kind, *size) for size in [(1600, 500), (5000, 3000)] for kind in KINDS]
SHAPES = [
    *(Case(kind, *size) for size in [(200, 60), (20000, 300), (300, 20000)] for kind in ["topics", "bids"]),
    *(Case(kind, 1600, 500, reviews) for reviews in [1, 10] for kind in ["topics", "bids"]),
    *(Case(kind, 1600, 500) for kind in ["equal", "short", "cornered"]),
]


def run_erie(erie: Path, out: Path, *arguments: str | Path) -> Outcome:
    start = time.perf_counter()
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen([erie, *arguments, "--no-cache", "--out", out], stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        wall, process.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1):
            log.seek(0)
            sys.exit(log.read().decode())
    summary = None if process.returncode else json.loads((out / "summary.json").read_text())
    return Outcome(summary, wall, usage.ru_maxrss / 2**20)


def solved(outcome: Outcome) -> dict[str, Any]:
    return outcome.summary or sys.exit("Erie found no assignment")


def run_peer(folder: Path, reviews: int) -> tuple[float | None, float]:
    """The optimum, or None if there is none, and the seconds. It runs here, to leave out the imports."""
    sys.argv = ["peer_pipeline.py", str(folder), "--reviews", str(reviews)]
    start = time.perf_counter()
    try:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            peer_pipeline.main()
    except SystemExit:
        return None, time.perf_counter() - start
    result = json.loads(printed.getvalue())
    return result["total"], result["seconds"]["solve"]


def expect_total(summary: dict[str, Any], total: float) -> None:
    if not (summary["optimal"] and math.isclose(summary["total"], total, rel_tol=1e-7)):
        sys.exit(f"expected a proved total of {total}, but Erie wrote {summary}")


def generate(folder: Path, case: Case, seed: int) -> None:
    # In a process of its own, for a child's peak memory counts that of its parent.
    sizes, options = [case.papers, case.reviewers], ["--kind", case.kind, "--reviews", case.reviews]
    command = [sys.executable, make_scores.__file__, folder, *sizes, *options, "--seed", seed]
    subprocess.run(list(map(str, command)), check=True)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*names: str) -> None:
    row(*names)
    row(*["---"] * len(names))


def compare(cases: list[Case], erie: Path, folder: Path, out: Path, seed: int) -> None:
    header("Kind", "Size", "Reviews", "OR-Tools", "Erie", "Times as fast")
    ratios = []
    for case in cases:
        generate(folder, case, seed)
        total, peer = run_peer(folder, case.reviews)
        runs = [run_erie(erie, out, "assign", folder) for _ in range(3)]
        if total is not None:
            expect_total(solved(runs[0]), total)
        elif runs[0].summary:
            sys.exit(f"OR-Tools finds {case} infeasible, but Erie does not")
        ours = min(run.summary["seconds"]["solve"] if run.summary else run.wall for run in runs)
        ratios.append(peer / ours)
        size = f"{case.papers:,} by {case.reviewers:,}"
        row(case.kind, size, case.reviews, f"{peer:.3f} s", f"{ours:.4f} s", f"{ratios[-1]:.1f}")
    print(f"\nGeometric mean {statistics.geometric_mean(ratios):.1f}, lowest {min(ratios):.1f}, seed {seed}.")


def repair(erie: Path, folder: Path, out: Path, seed: int) -> None:
    case = Case("topics", 6278, 3940)
    generate(folder, case, seed)
    run_erie(erie, out, "assign", folder)
    earlier = (out / "assignment.csv").rename(out.with_name("earlier.csv"))
    header("Change", "Changes made", "Repair")

    def mend(change: str) -> None:
        seconds = solved(run_erie(erie, out, "repair", folder, earlier))["seconds"]["solve"]
        row(change, len(peer_pipeline.table(out / "changes.csv")), f"{seconds:.3f} s")

    columns, *loads = (folder / "reviewers.csv").read_text().splitlines()
    gone = [f"r{reviewer},0,0" for reviewer in range(10)]
    (folder / "reviewers.csv").write_text("\n".join([columns, *gone, *loads[len(gone) :]]))
    mend("10 reviewers drop out")
    generate(folder, case._replace(reviews=4), seed)
    mend("every paper needs a fourth review")


def huge(erie: Path, folder: Path, out: Path, seed: int) -> None:
    generate(folder, Case("topics", 30000, 30000), seed)
    run = run_erie(erie, out, "assign", folder)
    start = time.perf_counter()
    np.load(folder / "scores.npy").sum()
    peer, summary = time.perf_counter() - start, solved(run)
    header("numpy", "Whole command", "Over numpy", "Solve", "Peak memory", "Proved")
    times = f"{peer:.1f} s", f"{run.wall:.1f} s", f"{run.wall / peer:.1f}"
    row(*times, f"{summary['seconds']['solve']:.1f} s", f"{run.peak_gib:.2f} GiB", summary["optimal"])


def known(erie: Path, folders: list[Path], out: Path) -> None:
    header("Scores", "Expected", "Erie")
    for folder in folders:
        total = json.loads((folder / "expected.json").read_text())["total"]
        summary = solved(run_erie(erie, out, "assign", folder))
        expect_total(summary, total)
        row(folder.name, total, f"{summary['total']:.6f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("suite", choices=["main", "shapes", "repair", "huge", "known"])
    parser.add_argument("folders", type=Path, nargs="*", help="for the suite 'known'")
    parser.add_argument("--erie", type=Path, default=Path("target/release/erie"))
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="fresh by default")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, out = Path(scratch, "conference"), Path(scratch, "out")
        if args.suite == "known":
            known(args.erie, args.folders, out)
        elif args.suite in ("main", "shapes"):
            compare(MAIN if args.suite == "main" else SHAPES, args.erie, folder, out, args.seed)
        else:
            (repair if args.suite == "repair" else huge)(args.erie, folder, out, args.seed)


if __name__ == "__main__":
    main()
