import docx
import openpyxl
import pytest
from fpdf import FPDF

import ontoenrich
from ontoenrich.corpus.sources import read_corpora

ENTRIES = [
    ("Aquitard", "A bed of clay that slows the water between two aquifers, though it does not stop it."),
    ("Base flow (BF)", "The part of a river's flow that comes from the ground."),
    ("Kettle lake", "A lake in a hole that a block of ice left."),
]
EXPECTED = [("Aquitard", []), ("Base flow", ["BF"]), ("Kettle lake", [])]
BEFORE, AFTER = (
    "Rivers of the north rise in spring, and this report says why.",
    "We thank the wardens for their charts.",
)


def read(path, text=None):
    if text:
        path.write_text(text, encoding="utf-8")
    (document,) = read_corpora(path, "en").by_language[0].documents
    for entry in document.entries:
        assert entry.start < entry.head_end < entry.end <= len(document.text)
    return document


def check(document):
    assert [(entry.term, entry.names) for entry in document.entries] == EXPECTED
    for entry, (head, definition) in zip(document.entries, ENTRIES, strict=True):
        assert entry.definition == definition
        assert document.text[entry.start : entry.head_end] == head
        assert " ".join(document.text[entry.start : entry.end].split()).endswith(definition)


def each(form):
    return "".join(form.format(*entry, number) for number, entry in enumerate(ENTRIES, 1))


@pytest.mark.parametrize(
    "body",
    [
        each("**{}**: {}\n\n"),
        each("**{}**\n{} See also Rain.\n"),
        each("- **{} –** {}\n"),
        each("- {}: {}\n"),
        each("**{}**: {}\n\n• **Example**: The one at the mill.\n\n"),
        each("*{}* — {}\n\n"),
        each("### {}\n\n**Definition:** {}\n\n**Source:** Doe\n\n"),
        each("{}\n: {}\n\n"),
        each("{}\n\n{}\n\n"),
        each("({2}) “{0}” means {1}\n\n"),
        each("2.{2}\n\n**{0}**\n\n{1}\n\nNote 1 to entry: It may freeze.\n\n"),
        "| No. | Word | Meaning |\n|-|-|-|\n" + each("| {2} | {0} | {1} |\n") + "\n",
    ],
)
def test_layouts_in_markdown(tmp_path, body):
    text = f"# Rivers\n\n**Aim**: {BEFORE}\n\n## Glossary\n\n{body}\n## Thanks\n\n**Wardens**: {AFTER}\n"
    check(read(tmp_path / "a.md", text))


@pytest.mark.parametrize(
    "body",
    [
        f"<dl>{each('<dt><a>{}</a></dt><dd>{}</dd>')}</dl>",
        f"<p>{each('<b>{}</b><br>{}<br>')}</p>",
        f"<table>{each('<tr><td>{}</td><td><p>{}</p></td></tr>')}</table>",
    ],
)
def test_layouts_in_html(tmp_path, body):
    main = f"<h1>Rivers</h1><p>{BEFORE}</p><h2>Key terms</h2>{body}"
    page = f"<html><body><nav>Home</nav><main>{main}</main></body></html>"
    check(document := read(tmp_path / "a.html", page))
    assert BEFORE in document.text
    assert "Home" not in document.text


@pytest.mark.parametrize("form", ["{}: {}\n", "{}\n    {}\n\n", "{} - {}\n\n"])
def test_plain_text(tmp_path, form):
    body = each(form).replace("though it", "though\n    it")
    check(read(tmp_path / "a.txt", f"{BEFORE}\n\nGLOSSARY\n========\n\n{body}\nAcknowledgements\n\n{AFTER}"))


@pytest.mark.parametrize("as_table", [False, True])
def test_word(tmp_path, as_table):
    document = docx.Document()
    if as_table:
        table = document.add_table(0, 2)
        for row in [("Term", "Definition"), *ENTRIES]:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
    else:
        document.add_heading("Annex B: Glossary of terms")
        for term, definition in ENTRIES:
            paragraph = document.add_paragraph()
            paragraph.add_run(term).bold = True
            paragraph.add_run("\t" + definition)
    document.save(tmp_path / "a.docx")
    check(read(tmp_path / "a.docx"))


def test_tables(tmp_path):
    check(read(tmp_path / "a.csv", "Water words\nID;TERM;Definition\n" + each("{2};{0};{1}\n")))
    book = openpyxl.Workbook()
    for row in [("Name", "Description", "Synonyms"), (*ENTRIES[2], "kettle; pothole lake")]:
        book.active.append(row)
    book.save(tmp_path / "glossary.xlsx")
    assert read(tmp_path / "glossary.xlsx").entries[0].names == ["kettle", "pothole lake"]


def headed_pdf(heading):
    pdf = FPDF(unit="pt")
    pdf.add_page()
    pdf.set_font("helvetica", "B", 14)
    pdf.cell(text=heading, h=30, new_x="LEFT", new_y="NEXT")
    pdf.set_font("helvetica", "", 10)
    return pdf


@pytest.mark.parametrize("layout", ["**{}**  {}", "**{}**\n{}", "{}: {}", "TOP", "MIDDLE"])
def test_layouts_in_pdf(tmp_path, layout):
    pdf = headed_pdf("Glossary")
    if layout.isupper():
        with pdf.table(
            width=330, col_widths=(1, 3), v_align=layout, line_height=12, padding=4, text_align="L"
        ) as table:
            for row in [("Term", "Definition"), *ENTRIES]:
                table.row(row)
    else:
        pdf.multi_cell(300, 12, each(layout + "\n"), markdown=True)
    pdf.output(tmp_path / "a.pdf")
    check(read(tmp_path / "a.pdf"))


DEF_LIST = f"<def-list>{each('<def-item><term>{}</term><def><p>{}</p></def></def-item>')}</def-list>"
ABBREVIATIONS = "<def-item><term>NaCl</term><def><p>common salt</p></def></def-item>" * 3


@pytest.mark.parametrize(
    ("body", "back"),
    [
        ("", f"<glossary><title>Glossary</title>{DEF_LIST}</glossary>"),
        ("", f"<glossary>{DEF_LIST}</glossary>"),
        (f"<sec><title>Definitions</title>{DEF_LIST}</sec>", ""),
        (
            "<boxed-text><caption><title>Glossary</title></caption>"
            f"{each('<p><bold>{}</bold>: {}</p>')}</boxed-text>",
            "",
        ),
    ],
)
def test_layouts_in_jats(tmp_path, body, back):
    body += f"<sec><title>Thanks</title><p><bold>Wardens</bold>: {AFTER}</p></sec>"
    back += f"<glossary><title>Abbreviations</title><def-list>{ABBREVIATIONS}</def-list></glossary>"
    text = f"<article><body><p>{BEFORE}</p>{body}</body><back>{back}</back></article>"
    check(read(tmp_path / "a.nxml", text))


def test_the_terms_and_definitions_of_a_standard(tmp_path):
    pdf = headed_pdf("3 Terms and definitions")
    clause = """For the purposes of this document, the following terms and definitions apply throughout.
**3.1**\n**weir**\nlow dam\nDEPRECATED: barrage\nbarrier that raises a river\n[SOURCE: ISO 1:2001, 3.1]
**3.2**\n**WL**\nwater level\nheight of the water above a __weir__ (3.1)\nNote 1 to entry: It varies.
**4 Requirements**\n**4.1**\n**Gauges**\nThey shall be read daily."""
    pdf.multi_cell(430, 12, clause, markdown=True)
    pdf.output(tmp_path / "a.pdf")
    assert [(one.term, one.names, one.definition) for one in read(tmp_path / "a.pdf").entries] == [
        ("weir", ["low dam"], "barrier that raises a river"),
        ("water level", ["WL"], "height of the water above a weir"),
    ]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("**Bank (of a river)** Its side.", ("Bank (of a river)", [], "Its side.")),
        ("**Tarn (or corrie loch)** A small lake.", ("Tarn", ["corrie loch"], "A small lake.")),
        ("**Tarn** A small lake. Synonyms: lochan, pool.", ("Tarn", ["lochan", "pool"], "A small lake.")),
        ("**Tarn** Also called a lochan. A small lake (see Lake).", ("Tarn", ["lochan"], "A small lake.")),
        ("**Tarn** n. 1. A small lake. 2. A French river.", ("Tarn", [], "A small lake.")),
        ("**Tarn** is a small lake.", ("Tarn", [], "Tarn is a small lake.")),
        ("**MSL**: Mean sea level. Its usual height.", ("Mean sea level", ["MSL"], "Its usual height.")),
        (
            "**Sea level** Its height.\n\n**SL** See Sea level.\n\n**Tide** See Sea level.",
            ("Sea level", ["SL"], "Its height."),
        ),
    ],
)
def test_what_an_entry_says(tmp_path, line, expected):
    entries = read(tmp_path / "glossary.md", each("**{}** {}\n\n") + line).entries
    assert [(one.term, one.names, one.definition) for one in entries[3:]] == [expected]


def test_without_a_heading_only_an_alphabetical_list_is_one(tmp_path):
    words = "bog creek delta estuary fen gully harbor inlet lagoon marsh oxbow pond".split()  # noqa: SIM905
    lines = [f"**{word}**: a kind of wet place\n\n" for word in words]
    assert len(read(tmp_path / "a.md", "".join(lines)).entries) == 12
    assert not read(tmp_path / "a.md", "".join(lines[::-1])).entries


def test_a_french_glossary(tmp_path):
    text = "# Glossaire\n\n**Crue** : montée des eaux. Voir aussi Étiage.\n\n"
    text += "**Étiage** : bas niveau. Synonyme : maigre.\n"
    assert [(one.term, one.names, one.definition) for one in read(tmp_path / "a.md", text).entries] == [
        ("Crue", [], "montée des eaux."),
        ("Étiage", ["maigre"], "bas niveau."),
    ]


def test_entries_become_concepts_definitions_and_synonyms(tmp_path):
    text = "# Glossary\n\n" + each("**{}**: {}\n\n") + "**Drought (or dry spell)**: A long lack of rain.\n"
    document = read(tmp_path / "a.md", text)
    run = ontoenrich.enrich("examples/water.owl", tmp_path / "a.md", model="none")
    defined = {term.label: term for term in run.concepts if term.definition}
    assert defined.keys() == {"aquitard", "base flow", "kettle lake"}
    assert defined["base flow"].abbreviations == ["BF"]
    lake = defined["kettle lake"]
    assert (lake.parents[0].label, lake.definition.text) == ("lake", ENTRIES[2][1])
    source = lake.evidence[0]
    assert source.text == document.text[source.start : source.end] == "{}: {}".format(*ENTRIES[2])
    assert [(one.label, one.definition.text) for one in run.definitions] == [
        ("drought", "A long lack of rain.")
    ]
    assert (run.synonyms[0].label, run.synonyms[0].concept) == ("dry spell", "drought")


def test_a_limit_cuts_off_no_entry(tmp_path):
    read(tmp_path / "a.md", "# Glossary\n\n" + each("**{}**: {}\n\n"))
    run = ontoenrich.enrich("examples/water.owl", ["examples/docs", tmp_path / "a.md"], model="none", limit=1)
    assert {"aquitard", "base flow", "kettle lake"} <= {term.label for term in run.concepts}


@pytest.mark.parametrize(
    ("own", "expected"),
    [
        ("A thing, number {}.", ["The water in a lake.", "A bed of clay.", "pH at noon."]),
        ("a thing, number {}", ["the water in a lake", "a bed of clay", "pH at noon"]),
    ],
)
def test_entries_take_the_ontologys_style(tmp_path, own, expected):
    terms = (f'[Term]\nid: X:{at}\nname: lake type {at}\ndef: "{own.format(at)}" []\n' for at in range(4))
    (tmp_path / "o.obo").write_text("format-version: 1.2\n\n" + "\n".join(terms))
    rows = [
        "term,definition",
        "lake_volume,the water in a lake",
        "aquitard,A bed of clay.",
        "acidity,pH at noon",
    ]
    read(tmp_path / "a.csv", "\n".join(rows))
    (tmp_path / "b.txt").write_text("The lake volume grows in spring. We measured the lake volume.")
    run = ontoenrich.enrich(tmp_path / "o.obo", [tmp_path / "a.csv", tmp_path / "b.txt"], model="none")
    defined = {term.label: term.definition.text for term in run.concepts if term.definition}
    assert defined == dict(zip(["lake volume", "aquitard", "acidity"], expected, strict=True))
    assert [term.label for term in run.concepts if "volume" in term.label and "lake" in term.label] == [
        "lake volume"
    ]


def test_an_entry_of_another_field_is_worth_less(tmp_path):
    other = "**Junk bond**: A loan to a firm that may not repay it.\n\n"
    read(tmp_path / "a.md", "# Glossary\n\n" + other + each("**{}**: {}\n\n"))
    run = ontoenrich.enrich("examples/water.owl", ["examples/docs", tmp_path / "a.md"], model="none")
    termhood = {term.label: term.measures["termhood"] for term in run.concepts}
    assert termhood["junk bond"] < termhood["kettle lake"]
