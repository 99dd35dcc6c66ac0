import shutil
from pathlib import Path

import pytest
from fpdf import FPDF

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("ONTOENRICH_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def ontology(tmp_path):
    return Path(shutil.copy(EXAMPLES / "water.owl", tmp_path))


@pytest.fixture
def docs(tmp_path):
    """The example's documents, most of them as PDFs, and two that cannot be read."""
    folder = Path(shutil.copytree(EXAMPLES / "docs", tmp_path / "docs"))
    for text in sorted(folder.iterdir())[2:]:
        pdf = FPDF()
        pdf.add_page()
        pdf.set_font("Helvetica", size=10)
        pdf.multi_cell(0, text=text.read_text(encoding="utf-8").encode("ascii", "ignore").decode())
        pdf.output(text.with_suffix(".pdf"))
        text.unlink()
    (folder / "damaged.pdf").write_bytes(b"%PDF-1.4 and no more")
    (folder / "empty.txt").touch()
    return folder
