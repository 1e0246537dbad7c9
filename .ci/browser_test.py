"""Drives the report and the local page in headless Chromium, on the sample conference.

Usage: browser_test.py PATH_OF_ERIE. Needs `chromium` on PATH and the package `playwright`.
"""

import csv
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

SAMPLE = Path(__file__).resolve().parents[1] / "examples" / "sample-conference"
PAPER = "1"


@contextmanager
def served(erie: str, assignment: Path) -> Iterator[str]:
    """Yields the page's address, and then kills the program, as a crash would."""
    command = [erie, "serve", str(SAMPLE), str(assignment)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            yield server.stdout.readline().split()[-1]
        finally:
            server.kill()


def saved_panel(assignment: Path) -> set[str]:
    with assignment.open(newline="") as file:
        return {row["reviewer"] for row in csv.DictReader(file) if row["paper"] == PAPER}


def shown_panel(page: Page) -> set[str]:
    expect(page.locator("#panel")).to_be_visible()
    fields = page.locator("#panel input[name=reviewer]").all()
    return {field.input_value() for field in fields}


def press(page: Page, label: str) -> None:
    page.get_by_role("button", name=label).first.click()


def swap(page: Page) -> set[str]:
    """Swaps the best candidate in, and returns the panel that should result."""
    candidate = page.locator("#candidates tbody tr").first
    joining = candidate.locator("input[name=reviewer]").input_value()
    leaving = candidate.locator("select").input_value()
    panel = shown_panel(page) - {leaving} | {joining}
    press(page, "Swap for")
    expect(page.get_by_role("heading", level=1)).to_contain_text(f"on {PAPER}?")
    press(page, "Accept")
    expect(page.get_by_role("status")).to_contain_text("Done")
    return panel


def check_report(page: Page, report: Path) -> None:
    page.goto(report.as_uri())
    rows = page.locator("#papers tbody tr")
    expect(rows).to_have_count(11)
    page.locator("#papers .finder").fill("SATELLITE gently")
    expect(rows).to_have_count(1)
    reviewer = rows.locator(".seat a").first
    reviewer.click()
    expect(page.locator("#reviewers tbody tr td:first-child a")).to_have_text([reviewer.inner_text()])

    press(page, "Clear the search")
    page.locator("#papers th.number").click()
    means = [float(mean) for mean in rows.locator(".number").all_inner_texts()]
    assert len(means) == 11 and means == sorted(means), means


def check_page(page: Page, erie: str, assignment: Path) -> None:
    original = saved_panel(assignment)
    with served(erie, assignment) as address:
        page.goto(address)
        page.get_by_role("link", name="Papers").click()
        page.get_by_role("link", name=PAPER, exact=True).click()
        assert shown_panel(page) == original
        swapped = swap(page)
        assert shown_panel(page) == swapped != original

        press(page, "Undo")
        expect(page.get_by_role("status")).to_contain_text("Undone")
        assert shown_panel(page) == original

        swap(page)
        page.reload()
        assert shown_panel(page) == swapped and saved_panel(assignment) == original

    with served(erie, assignment) as address:
        page.goto(f"{address}paper?id={PAPER}")
        assert shown_panel(page) == swapped
        press(page, "Save")
        expect(page.get_by_role("status")).to_contain_text("Saved as")
        assert saved_panel(assignment) == swapped
        page.reload()
        expect(page.get_by_role("button", name="Saved")).to_be_disabled()
        expect(page.locator("#edits tbody a")).to_have_count(1)


def main() -> None:
    chromium = shutil.which("chromium")
    if len(sys.argv) != 2 or chromium is None:
        sys.exit(__doc__)
    erie = sys.argv[1]
    with tempfile.TemporaryDirectory() as out, sync_playwright() as playwright:
        subprocess.run([erie, "assign", SAMPLE, "--out", out], check=True, stdout=subprocess.PIPE)
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu", "--disable-quic"]
        )
        page = browser.new_page()
        faults: list[str] = []
        page.on("pageerror", lambda error: faults.append(error.message))
        check_report(page, Path(out, "report.html"))
        check_page(page, erie, Path(out, "assignment.csv"))
        assert not faults, faults
    print("The report and the page work in Chromium.")


if __name__ == "__main__":
    main()
