import pytest
from fpdf import FPDF
from PIL import Image

from ontoenrich.corpus.sources import read_corpora
from ontoenrich.model.errors import OntoenrichError

# Rows of two columns, drawn straight across the page.
PAGES = [
    [
        ("Heavy rain falls on the hills and", "below the town, where a sea-"),
        ("the runoff soon fills every reser-", "level gauge records the crest"),
        ("voir before it reaches the plain", "of each flood and sends it to"),
    ],
    [
        ("the office of the river warden.", "References"),
        ("Wardens read sea-level charts.", "Doe, A. (2001). Rivers of Peru."),
        ("They warn the towns.", "Roe, B. (2003). Lakes of Chile."),
    ],
]
TEXT = (
    "A study of floods in the valleys of the northern hills\n\n"
    "Heavy rain falls on the hills and the runoff soon fills every reservoir before it reaches the plain "
    "below the town, where a sea-level gauge records the crest of each flood and sends it to the office of "
    "the river warden. Wardens read sea-level charts. They warn the towns."
)


def blank_page():
    pdf = FPDF(unit="pt")
    pdf.add_page()
    pdf.set_font("courier", size=10)
    return pdf


def text_of(pdf, folder):
    pdf.output(folder / "a.pdf")
    return read_corpora(folder / "a.pdf").by_language[0].documents[0].text


def article():
    pdf = FPDF(unit="pt")
    pdf.set_title("Floods")
    for number, rows in enumerate(PAGES, 1):
        pdf.add_page()
        pdf.set_font("courier", size=10)
        pdf.text(60, 40, f"Journal of Water {number}, doi:10.1234/flood")
        pdf.text(290, 800, str(number))
        for at, row in enumerate(rows):
            for left, line in zip((60, 290), row, strict=True):
                pdf.text(left, 130 + 12 * at, line)
        with pdf.rotation(90, 20, 400):
            pdf.text(20, 400, "Draft copy")
        if number == 1:
            pdf.set_font_size(14)
            pdf.text(60, 90, TEXT.split("\n")[0])
    return pdf


def test_columns_hyphens_heads_references_and_pages(tmp_path):
    article().output(tmp_path / "a.pdf")
    corpus = read_corpora(tmp_path / "a.pdf").by_language[0]
    (document,) = corpus.documents
    assert (document.text, document.title, document.citation) == (
        TEXT,
        "Floods",
        "https://doi.org/10.1234/flood",
    )
    assert [corpus.evidence(sentence).page for sentence in range(4)] == [1, 1, 2, 2]


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_a_turned_page(tmp_path, degrees):
    pdf = blank_page()
    with pdf.rotation(degrees, 300, 400):
        pdf.text(200, 400, "Heavy rain falls on the hills")
        pdf.text(200, 412, "and causes floods")
    assert text_of(pdf, tmp_path) == "Heavy rain falls on the hills and causes floods"


def test_a_footnote_mark_is_no_part_of_its_word(tmp_path):
    pdf = blank_page()
    pdf.text(200, 400, "BRCA1 and 3.5% floods")
    pdf.set_font_size(6)
    pdf.text(326, 396, "12")
    assert text_of(pdf, tmp_path) == "BRCA1 and 3.5% floods"


def test_ragged_lines_keep_their_sentence(tmp_path):
    lines = [
        "Heavy rain falls on the hills, and the runoff soon fills every reservoir of it",
        "before it reaches the plain, as the wardens have shown",
        "(Featherstonehaugh, 2001). It floods all the towns of",
        "Northamptonshire, where a gauge records the crest and sends it to the office.",
    ]
    pdf = blank_page()
    for at, line in enumerate(lines):
        pdf.text(60, 130 + 24 * at, line)
    assert text_of(pdf, tmp_path) == " ".join(lines)


def test_encrypted_and_scanned_files_are_named(tmp_path):
    locked = article()
    locked.set_encryption(owner_password="owner", user_password="reader")
    locked.output(tmp_path / "locked.pdf")
    scan = blank_page()
    scan.image(Image.new("L", (20, 28)), 0, 0, scan.w)
    scan.text(10, 10, "Scanned at the library")
    scan.output(tmp_path / "scan.pdf")
    for name, cause in (("locked.pdf", "is encrypted"), ("scan.pdf", "if it is a scan")):
        with pytest.raises(OntoenrichError, match=cause):
            read_corpora(tmp_path / name)
