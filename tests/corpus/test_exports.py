import openpyxl
import pytest

from ontoenrich.corpus.sources import read_corpora

RECORDS = [("101", "Flash floods.", "Rain falls on the hills. Rivers rise."), ("102", "Snow.", "It melts.")]
# What stands before the records, and one record.
EXPORTS = {
    "medline": ("", "PMID- {0}\nOWN - NLM\nTI  - {1}\nAB  - {3}\n      {4}\nFAU - Doe, Ann\nAD  - Lima.\n\n"),
    "ris without an end": ("", "TY  - JOUR\nTI  - {1}\nAN  - {0}\nDB  - PubMed\nAB  - {3}\n{4}\n"),
    "ris of scopus": ("", "\ufeffTY  - JOUR\nT1  - {1}\nN2  - {2} © 2020 A press.\nC2  - {0}\nER  -\n\n"),
    "ris with a note": (
        "Provider: A library\n\n",
        "TY  - JOUR\nTI  - {1}\nAB  - {2}\nN1  - PMID: {0}\nER  - \n",
    ),
    "web of science": (
        "FN Clarivate Analytics Web of Science\nVR 1.0\n",
        "PT J\nAU Doe, A\n   Roe, B\nTI {1}\nID RAIN; SNOW\nAB {3}\n   {4}\nUT WOS:{0}\nPM {0}\nER\n\n",
    ),
    "web of science table": ("PT\tAU\tTI\tID\tAB\tPM\n", "J\tDoe, A\t{1}\tRAIN\t{2}\t{0}\t\n"),
    "endnote": ("", "%0 Journal Article\n%A Doe, A\n%T {1}\n%M {0}\n%X {2}\n\n"),
    "endnote, all fields": (
        "",
        "Reference Type:  Journal Article\nRecord Number: 7\nTitle: {1}\n"
        "Accession Number: {0}\nAbstract: {2}\n\n",
    ),
    "endnote xml": (
        "<?xml version='1.0'?><xml><records>",
        "<record><titles><title><style>{1}</style></title></titles><accession-num>{0}</accession-num>"
        "<abstract>{2}</abstract></record>",
    ),
    "ovid": ("Database: Ovid MEDLINE\n\n", "<{5}>\nUI  - {0}\nTI  - {1}\nAB  - {2}\n\n"),
    "scopus": (
        "Scopus\nEXPORT DATE: 1 May 2024\n\n",
        "Doe A.\n{1}\n(2020) Water, 3, pp. 1 - 9.\nhttps://example.org/{0}\n\nABSTRACT: {2}\nPUBMED ID: {0}\n"
        "SOURCE: Scopus\n\n",
    ),
    "pubmed abstracts": (
        "",
        "{5}. Water. 2020 May;3:1-9.\n\n{1}\n\nDoe A(1).\n\nAuthor information:\n(1)Lima.\n\n{3}\n{4}\n\n"
        "© 2020 A press.\n\nPMID: {0} [Indexed for MEDLINE]\n\nConflict of interest statement: None.\n\n\n",
    ),
    "csv": ("PMID,Title,Abstract\n", "{0},{1},{2}\n"),
}
EXPECTED = [
    (pmid, f"{title}\n\n{text}", f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/") for pmid, title, text in RECORDS
]


def read(path, text=None):
    if text:
        path.write_text(text, encoding="utf-8")
    return [(one.id, one.text, one.citation) for one in read_corpora(path, "en").by_language[0].documents]


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_named_txt_gives_records_with_their_identifiers(tmp_path, name):
    text, record = EXPORTS[name]
    for number, fields in enumerate(RECORDS, 1):
        text += record.format(*fields, *fields[2].split(" ", 1), number)
    assert read(tmp_path / "export.txt", text + "</records></xml>" * ("xml" in name)) == EXPECTED


def test_records_in_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [
        ("Export",),
        ("Pubmed Id", "Article Title", "Abstract"),
        *((int(a), *b) for a, *b in RECORDS),
    ]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx") == EXPECTED


def test_ris_keeps_a_second_abstract_and_takes_no_other_number_for_a_pmid(tmp_path):
    record = "TY  - JOUR\nDB  - CINAHL\nAN  - 1234567\nAB  - Rain falls.\nAB  - Rivers rise.\nER  - \n"
    assert read(tmp_path / "a.ris", record) == [("a.ris#1", "Rain falls.\n\nRivers rise.", None)]


def test_prose_that_quotes_a_record_stays_prose(tmp_path):
    text = (
        "Libraries exchange their records in a tagged format. " * 9 + "\n\nTY  - JOUR\nTI  - Snow\nER  - \n"
    )
    assert read(tmp_path / "a.txt", text) == [("a.txt", text, None)]


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"It costs $5 million to $9 million, {or} US$ 3.", "It costs $5 million to $9 million, or US$ 3."),
        (r"The $\alpha$ wave costs \$5 and $6.", "The α wave costs $5 and $6."),
        (
            r"See \href{https://example.org/a_%20}{the map} of \texttt{rain} \mbox{gauges}",
            "See the map of rain gauges",
        ),
        (r"\textsf{Snow} is \unknown{cold} at p \textless{} 1", "Snow is cold at p < 1"),
        (r"Snow melts \href", "Snow melts"),
    ],
)
@pytest.mark.parametrize("name", ["a.bib", "a.txt"])
def test_latex_keeps_its_words(tmp_path, name, latex, text):
    assert read(tmp_path / name, f"@article{{a,\n abstract = {{{latex}}}}}")[0][1] == text
