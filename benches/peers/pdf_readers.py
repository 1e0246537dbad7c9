"""The PDF readers that Erie is measured against: pdfium for speed, pdftotext as the reference text."""

import subprocess
from pathlib import Path

import pypdfium2


def read_with_pdfium(path: Path) -> str:
    """The text of every page, or nothing if pdfium cannot open the file."""
    try:
        pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]
    except pypdfium2.PdfiumError:
        return ""
    # pdfium leaves this mark where it joins a hyphenated word.
    return "\n".join(pages).replace("\ufffe", "")


def read_with_pdftotext(path: Path) -> str:
    """Poppler's text, or nothing if it cannot open the file."""
    done = subprocess.run(["pdftotext", str(path), "-"], capture_output=True, check=False)
    return done.stdout.decode("utf-8", "replace")
