#!/usr/bin/env python3
"""Time `erie assign` against the Python peer on conference folders, and print a Markdown table.

Erie's time is the whole process, with the report and without its cache. The peer's time
leaves out Python's start-up and imports. Each figure is the best of --repeats runs, taken in turns.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PEER = Path(__file__).parent / "peers" / "peer_pipeline.py"
SLOW_BLAS = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


def peer_seconds(folder: Path) -> float:
    environment = {name: value for name, value in os.environ.items() if name not in SLOW_BLAS}
    printed = subprocess.check_output([sys.executable, PEER, folder], env=environment)
    return float(json.loads(printed)["seconds"]["all"])


def erie_seconds(erie: Path, folder: Path, model: str) -> float:
    with tempfile.TemporaryDirectory() as out:
        command = [str(erie), "assign", str(folder), "--model", model, "--no-cache", "--out", out]
        start = time.perf_counter()
        subprocess.check_output(command)
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--erie", type=Path, default=Path("target/release/erie"))
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    print("| Conference | Peer | `lsi` | Times as fast | `blend` | `blend` over `lsi` |")
    print("|---|---|---|---|---|---|")
    for folder in args.folders:
        runs = [
            (peer_seconds(folder), *(erie_seconds(args.erie, folder, model) for model in ("lsi", "blend")))
            for _ in range(args.repeats)
        ]
        peer, lsi, blend = map(min, zip(*runs, strict=True))
        cells = [folder.name, f"{peer:.2f} s", f"{lsi:.2f} s", f"{peer / lsi:.1f}", f"{blend:.2f} s"]
        print("|", " | ".join([*cells, f"{blend / lsi:.2f}"]), "|", flush=True)


if __name__ == "__main__":
    main()
