import pytest

from ontoenrich.corpus.tables import read_table
from ontoenrich.corpus.term_lists import read_terms
from ontoenrich.model.errors import OntoenrichError

TERMS = [("El Niño", "a warm current, off Peru"), ("rain, acid", "")]
CLEAN = "term\tdefinition\nEl Niño\ta warm current, off Peru\nrain, acid\t\n"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="terms.tsv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac-roman"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(saved, encoding, newline):
    assert read_terms(saved(CLEAN.replace("\n", newline), encoding=encoding)) == TERMS


@pytest.mark.parametrize(
    "text",
    [
        'term,definition\nEl Niño,"a warm current, off Peru"\n"rain, acid"',
        "sep=;\nTERM;Definition;\nEl Niño;a warm current, off Peru;\n;;\nrain, acid;;\n",
        "New terms, May\t\n\nNotes\t Definition \tTerm\n"
        "x\ta warm current, off Peru\tEl\u00a0Niño\n\t\train, acid",
        'label,definition\n"El Niño", "a warm current,\noff Peru"\n"rain, acid",\nlabel,definition\nEl Niño,',
        "El Niño\ta warm current, off Peru\n\nrain, acid\n",
    ],
)
def test_layouts(saved, text):
    assert read_terms(saved(text, "terms.csv")) == TERMS


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("rain, acid\nsnow, wet\n", ["rain, acid", "snow, wet"]),
        ("Term\nrain, acid\n", ["rain, acid"]),
        ("```text\n\x1b[32mrain\x1b[0m\nsnow\u200b\n```\n", ["rain", "snow"]),
        ("name\nterm\nphrase\n", ["name", "term", "phrase"]),
        ('"dry" spell\n5" gauge\n"open\nsnow', ['"dry" spell', '5" gauge', '"open', "snow"]),
    ],
)
def test_bare_lists(saved, text, terms):
    assert [term for term, _ in read_terms(saved(text, "terms.txt"))] == terms


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no terms"),
        ("term\n\n", "holds no terms"),
        ("word,count\nrain,3\n", 'no header row that names one "term"'),
        ("word\tdefinition\nrain\twater\n", 'no header row that names one "term"'),
        ("term,term\nrain,snow\n", 'line 1: two columns are named "term"'),
        ("term,definition\nrain,water, falling\n", "line 2: more cells"),
        ('term,definition\nrain,"water\nsnow,ice\n', "line 2: a cell opens with a double quote"),
        ("PK\x03\x04\x00\x00\x00\x01\x02\x00", "is not text"),
    ],
)
def test_what_is_ambiguous_is_named(saved, text, cause):
    with pytest.raises(OntoenrichError, match=f"terms.csv: .*{cause}"):
        read_terms(saved(text, "terms.csv"))


def test_rows_know_their_lines(saved):
    rows = read_table(saved('Review\nID;Verdict\n\na;"yes\nreally"\nb\n'), ["id", "verdict"])
    assert [(row.line, row["id"], row["verdict"], row["note"]) for row in rows] == [
        (4, "a", "yes\nreally", ""),
        (6, "b", "", ""),
    ]
    with pytest.raises(OntoenrichError, match='no header row that names "id", "verdict"'):
        read_table(saved("id\na\n"), ["id", "verdict"])
