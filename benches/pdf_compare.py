"""Erie beside pdfium on a folder of PDFs: speed, and agreement with pdftotext's words."""

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
import unicodedata
from collections import Counter
from pathlib import Path

from peers.pdf_readers import read_with_pdfium, read_with_pdftotext

WORD = re.compile(r"[^\W\d_]{3,}")
MIN_REFERENCE_WORDS = 50  # A file with fewer is a scan or locked, and is not scored.
ROUNDS = 3


def words(text: str) -> Counter[str]:
    return Counter(WORD.findall(unicodedata.normalize("NFKC", text).lower()))


def f1(reference: Counter[str], found: Counter[str]) -> float:
    return 2 * (reference & found).total() / (reference.total() + found.total())


def build_erie() -> str:
    command = ["cargo", "bench", "--bench", "pdf_extract", "--no-run", "--message-format=json"]
    lines = subprocess.check_output(command, cwd=Path(__file__).parent, text=True).splitlines()
    artifacts = [message for message in map(json.loads, lines) if message.get("executable")]
    return str(next(built["executable"] for built in artifacts if built["target"]["name"] == "pdf_extract"))


def run_erie(program: str, threads: int, *folders: Path) -> tuple[float, float]:
    """Seconds, and peak memory in MB. GNU time measures it, since a child of Python inherits Python's peak."""
    command = ["/usr/bin/time", "-f", "%M", program, *map(str, folders)]
    environment = {**os.environ, "RAYON_NUM_THREADS": str(threads)}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    return float(done.stdout), int(done.stderr.split()[-1]) / 1000


def run_pdfium(paths: list[Path]) -> tuple[float, list[str]]:
    start = time.perf_counter()
    texts = [read_with_pdfium(path) for path in paths]
    return time.perf_counter() - start, texts


def compare(program: str, folder: Path, paths: list[Path]) -> None:
    references = [words(read_with_pdftotext(path)) for path in paths]
    with tempfile.TemporaryDirectory() as scratch:
        run_erie(program, 2, folder, Path(scratch))
        erie_texts = [Path(scratch, f"{path.stem}.txt").read_text("utf-8") for path in paths]
    pdfium_seconds, pdfium_texts = min(run_pdfium(paths) for _ in range(ROUNDS))
    rows = [("pdfium", 1, pdfium_seconds, pdfium_texts)]
    for threads in (1, 2):
        seconds, _ = min(run_erie(program, threads, folder) for _ in range(ROUNDS))
        rows.append(("Erie", threads, seconds, erie_texts))

    print("| Reader | Threads | ms a file | Times pdfium's speed | Mean F1 | Least F1 |")
    print("|---|---|---|---|---|---|")
    for name, threads, seconds, texts in rows:
        pairs = zip(references, texts, strict=True)
        scores = [f1(wanted, words(text)) for wanted, text in pairs if wanted.total() >= MIN_REFERENCE_WORDS]
        speed = f"{1000 * seconds / len(paths):.1f} | {pdfium_seconds / seconds:.1f}"
        print(f"| {name} | {threads} | {speed} | {statistics.fmean(scores):.4f} | {min(scores):.3f} |")


def scale(program: str, paths: list[Path], count: int) -> None:
    """Reads `count` files. Each is a copy with its own last line, so that none is skipped as a duplicate."""
    with tempfile.TemporaryDirectory() as scratch:
        for index in range(count):
            copy = paths[index % len(paths)].read_bytes() + b"\n%% %d\n" % index
            Path(scratch, f"{index}.pdf").write_bytes(copy)
        seconds, megabytes = run_erie(program, 2, Path(scratch))
    print("\n| Files | Seconds on 2 threads | Peak MB |\n|---|---|---|")
    print(f"| {count} | {seconds:.1f} | {megabytes:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder of PDFs")
    parser.add_argument("--copies", type=int, default=0, help="also read this many copies, made on disk")
    parser.add_argument("--program", help="the pdf_extract benchmark, if already built")
    arguments = parser.parse_args()
    paths = sorted(arguments.folder.glob("*.pdf"))
    program = arguments.program or build_erie()
    compare(program, arguments.folder, paths)
    if arguments.copies:
        scale(program, paths, arguments.copies)


if __name__ == "__main__":
    main()
