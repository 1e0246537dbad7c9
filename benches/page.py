"""Times the local page: page.py PATH_OF_ERIE DIR. Each figure is the median of five requests."""

import csv
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from urllib.parse import urlencode

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def milliseconds(address: str, form: dict[str, str] | None) -> float:
    start = time.perf_counter()
    with DIRECT.open(address, urlencode(form).encode() if form else None) as answer:
        answer.read()
        assert answer.url == address, "the edit was refused"
    return 1000 * (time.perf_counter() - start)


def requests(assignment: Path) -> dict[str, tuple[str, dict[str, str] | None]]:
    with assignment.open(newline="") as file:
        row = next(csv.DictReader(file))
    paper, reviewer = row["paper"], row["reviewer"]
    return {
        "Overview": ("", None),
        "Papers": ("papers", None),
        "Papers, searched": ("papers?search=learning", None),
        "Reviewers": ("reviewers", None),
        "One paper": ("paper?" + urlencode({"id": paper}), None),
        "One reviewer": ("reviewer?" + urlencode({"id": reviewer}), None),
        "Preview of a pin": ("preview", {"edit": "pin", "paper": paper, "reviewer": reviewer}),
        "Preview of a drop-out": ("preview", {"edit": "drop", "reviewer": reviewer}),
        "Preview of a new solve": ("preview", {"edit": "resolve"}),
    }


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    erie, folder = sys.argv[1:]
    with tempfile.TemporaryDirectory() as out:
        subprocess.run([erie, "assign", folder, "--out", out], check=True, stdout=subprocess.PIPE)
        assignment = Path(out, "assignment.csv")
        command = [erie, "serve", folder, str(assignment)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout is not None
                address = server.stdout.readline().split()[-1]
                print("| Request | Time |\n|---|--:|")
                for name, (page, form) in requests(assignment).items():
                    times = [milliseconds(address + page, form) for _ in range(5)]
                    print(f"| {name} | {statistics.median(times):.0f} ms |")
            finally:
                server.kill()


if __name__ == "__main__":
    main()
