"""Line numbers, running heads and reference lists stay out of every format."""

import pytest
from fpdf import FPDF

from ontoenrich.corpus.sources import read_corpora

LINES = [
    "Heavy rain fell on the hills in 1999 (Doe et al., 1999)",
    "and the runoff filled every reservoir, so that an ice",
    "jam flood reached the plain, where the gauges rose by",
    "12 metres within hours, and the wardens of the river",
    "warned the towns below it, which had been flooded in",
    "two of the five years before, as their records show.",
]
PROSE = " ".join(LINES)
STYLES = {
    "apa": "Doe, A., & Roe, B. (200{0}). Rivers of the south and how they flood. Water, 1{0}(2), 3–9.",
    "vancouver": "{0}. Doe A, Roe BC. Rivers of the south and how they flood. Water. 200{0} Mar;12:3-9.",
    "ieee": "[{0}] A. Doe and B. Roe, “Rivers of the south,” Water, vol. 12, pp. 3–9, Mar. 200{0}.",
    "mdpi": "{0}. Doe, A.; Roe, B. Rivers of the south and how they flood. Water 200{0}, 12, 3–9. [CrossRef]",
    "iop": "Doe A and Roe B 200{0} Rivers of the south and how they flood Water 12 3",
    "chicago": "Doe, Ann, and Bo Roe. 200{0}. Rivers of the south. Lima: Andes Press.",
    "undated": "Water Board. (n.d.). River levels, part {0}. Retrieved from https://example.org/levels",
}
SHOW = "BT/F 10 Tf 60 {} Td({})Tj ET ".format


def words(path, content=None):
    if content:
        path.write_text(content, encoding="utf-8")
    return " ".join(read_corpora(path, "en").by_language[0].documents[0].text.split())


def pages(*texts):
    pdf = FPDF(unit="pt")
    pdf.set_font("courier", size=8)
    for lines in texts:
        pdf.add_page()
        for at, line in enumerate(lines):
            pdf.text(60, 130 + 11 * at, line.replace("–", "-").replace("“", '"').replace("”", '"'))
    return pdf


def stream(entries, content):
    return f"<<{entries}/Length {len(content)}>>stream\n{content}\nendstream"


def raw_pdf(resources, content, fifth_object):
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<<{resources}>>>>",
        stream("", content),
        fifth_object,
    ]
    body = "".join(f"{at} 0 obj\n{one}\nendobj\n" for at, one in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>"


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("heading", ["References", "7. LITERATURE CITED", ""])
@pytest.mark.parametrize("suffix", ["txt", "html", "pdf"])
def test_reference_lists(tmp_path, style, heading, suffix):
    if not heading and style in ("iop", "chicago", "undated"):
        heading = "R E F E R E N C E S"
    references, path = [STYLES[style].format(at) for at in range(1, 7)], tmp_path / f"a.{suffix}"
    if suffix == "pdf":
        pages([*LINES, "", heading, *references]).output(path)
    elif suffix == "html":
        blocks = "".join(f"<p>{one}</p>" for one in (PROSE, heading, *references))
        path.write_text(f"<html><body><article>{blocks}</article></body></html>", encoding="utf-8")
    else:
        path.write_text("\n".join([*LINES, "", heading, *references]), encoding="utf-8")
    assert words(path) == PROSE


def test_prose_under_such_a_heading_or_full_of_citations_stays(tmp_path):
    cited = "J. Doe, who saw the flood of 1999, wrote that rivers rise faster than their wardens can warn."
    text = "\n\n".join(["Sources", "A river may start at a spring or a glacier.", *[cited] * 8])
    assert words(tmp_path / "a.txt", text) == " ".join(text.split())


@pytest.mark.parametrize(("left", "every"), [(25, 1), (43, 1), (340, 1), (25, 5)])
@pytest.mark.parametrize("drawn_last", [False, True])
def test_line_numbers_in_a_pdf(tmp_path, left, every, drawn_last):
    pdf = pages([])
    numbers = [(left, at, str(at + 95)) for at in range(0, 18, every)]
    lines = [(60, at, line) for at, line in enumerate(LINES * 3)]
    for x, at, text in lines + numbers if drawn_last else sorted(lines + numbers, key=lambda one: one[1::-1]):
        pdf.text(x, 130 + 11 * at, text)
    pdf.output(tmp_path / "a.pdf")
    assert words(tmp_path / "a.pdf") == " ".join([PROSE] * 3)


@pytest.mark.parametrize("has_stamp", [False, True])
@pytest.mark.parametrize("spacing", [12, 24])
def test_tiny_line_numbers_after_hyphens_and_gaps(tmp_path, spacing, has_stamp):
    lines = [LINES[0], "and the runoff filled every reservoir, so that an ice jam flood reach-"]
    lines += ["ed the plain, where the gauges rose by", *LINES[3:]]
    pdf = pages([])
    for at, line in enumerate(lines):
        top = 130 + spacing * at + 200 * (at == 5)
        pdf.set_font_size(4)
        pdf.text(45, top, str(at + 11))
        pdf.set_font_size(10)
        pdf.text(60, top, line)
    if has_stamp:
        pdf.text(30, 700, "Preprint")
    pdf.output(tmp_path / "a.pdf")
    assert words(tmp_path / "a.pdf").removesuffix(" Preprint") == PROSE


@pytest.mark.parametrize("hyphen", ["2010", "2011"])
def test_any_hyphen_breaks_a_word(tmp_path, hyphen):
    lines = ["The runoff fills each reser~", "voir above the low~lying town."]
    to_unicode = f"1 begincodespacerange<00><FF>endcodespacerange 1 beginbfchar<7E><{hyphen}>endbfchar"
    pdf = raw_pdf(
        "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier/ToUnicode 5 0 R>>>>",
        "".join(SHOW(700 - 12 * at, line) for at, line in enumerate(lines)),
        stream("", to_unicode),
    )
    assert words(tmp_path / "a.pdf", pdf) == "The runoff fills each reservoir above the low-lying town."


@pytest.mark.parametrize("form", ["{0:>3}  {1}", "{1} {0}"])
def test_text_loses_its_line_numbers_and_heads_and_keeps_its_offsets(tmp_path, form):
    lines = [form.format(at, line) for at, line in enumerate(LINES * 12, 1)]
    for page in (3, 2, 1):
        lines.insert(20 * page, f"\n\fWater, page {page + 1} of 4\n")
    (tmp_path / "a.txt").write_text(text := "\n".join(lines))
    corpus = read_corpora(tmp_path / "a.txt").by_language[0]
    assert " ".join(corpus.documents[0].text.split()) == " ".join([PROSE] * 12)
    assert corpus.documents[0].text.rindex("records") == text.rindex("records")
    assert len(corpus.sentence_document) == 12


def test_numbered_captions_are_no_running_heads(tmp_path):
    text = "\n".join(line for number in range(1, 5) for line in (f"Figure S{number}", *LINES * 3))
    assert words(tmp_path / "a.txt", text) == " ".join(text.split())


def test_a_page_marks_its_line_numbers(tmp_path):
    lines = "".join(f'<span class="line-number">{at}</span>{line} ' for at, line in enumerate(LINES))
    assert words(tmp_path / "a.html", f"<html><body><article><p>{lines}</p></article></body></html>") == PROSE


def test_a_proofs_head_goes_even_from_one_page(tmp_path):
    pages([*LINES[:2], "Water 2020, 12, x FOR PEER REVIEW 4 of 9", *LINES[2:]]).output(tmp_path / "a.pdf")
    assert words(tmp_path / "a.pdf") == PROSE


def test_what_a_figure_crops_away_is_not_read(tmp_path):
    fonts = "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>"
    figure = stream(
        f"/Subtype/Form/BBox[0 300 600 400]/Resources<<{fonts}>>", SHOW(600, "A draft") + SHOW(350, "Gauge")
    )
    pdf = raw_pdf(f"{fonts}/XObject<</X 5 0 R>>", SHOW(700, "Rivers rise.") + "/X Do", figure)
    assert words(tmp_path / "a.pdf", pdf) == "Rivers rise. Gauge"
