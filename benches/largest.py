#!/usr/bin/env python3
"""Time `erie assign` with its default model on a very large conference of abstracts.

The conference is made from a smaller one: each text joins the halves of two of its abstracts.
"""

import argparse
import json
import random
import resource
import subprocess
import tempfile
import time
from pathlib import Path


def read_abstracts(folder: Path) -> list[list[str]]:
    files = [folder / "submissions.jsonl", *sorted(folder.glob("archives/*.jsonl"))]
    rows = (json.loads(line) for file in files for line in file.read_bytes().splitlines())
    return [text.split() for text in sorted({row.get("abstract") or "" for row in rows} - {""})]


def write_texts(path: Path, count: int, abstracts: list[list[str]], dice: random.Random) -> None:
    with open(path, "w", encoding="utf-8") as file:
        for number in range(count):
            first, second = dice.sample(abstracts, 2)
            words = first[: len(first) // 2] + second[len(second) // 2 :]
            print(json.dumps({"id": f"{path.stem}-{number}", "abstract": " ".join(words)}), file=file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a conference of abstracts as JSON Lines")
    parser.add_argument("--size", type=int, default=30_000, help="papers, and reviewers with 10 texts each")
    parser.add_argument("--erie", type=Path, default=Path("target/release/erie"))
    args = parser.parse_args()
    abstracts, dice = read_abstracts(args.folder), random.Random(1)
    with tempfile.TemporaryDirectory() as scratch:
        made, out = Path(scratch, "conference"), Path(scratch, "out")
        (made / "archives").mkdir(parents=True)
        write_texts(made / "submissions.jsonl", args.size, abstracts, dice)
        for reviewer in range(args.size):
            write_texts(made / "archives" / f"r{reviewer}.jsonl", 10, abstracts, dice)
        start = time.perf_counter()
        subprocess.check_output([args.erie, "assign", made, "--out", out])
        seconds = time.perf_counter() - start
        summary = json.loads((out / "summary.json").read_text())
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2**20
    print(
        f"{seconds:.0f} s, {peak:.1f} GiB, proved optimal: {summary['optimal']}; stages {summary['seconds']}"
    )


if __name__ == "__main__":
    main()
