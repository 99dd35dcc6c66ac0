from pathlib import Path

import openpyxl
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
        ("Label\nsleet\n", ["sleet"]),
        ("Keyword\tParent\nsleet\tprecipitation\n", ["sleet"]),
        (
            "# May\nNew ones:\n1. sleet\n- [ ] **hail**\n(3) 3D print\n• E. coli",
            ["sleet", "hail", "3D print", "E. coli"],
        ),
        ("1.\tsleet\n2.\thail\n", ["sleet", "hail"]),
        ("2. Weltkrieg\n1,2-diol\n-ase\n", ["2. Weltkrieg", "1,2-diol", "-ase"]),
        ("- sleet: rain with snow\n- hail – balls of ice\n- fog", ["sleet", "hail", "fog"]),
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
        ("item,count\nrain,3\n", 'no header row that names one "term"'),
        ("item\tdefinition\nrain\twater\n", 'no header row that names one "term"'),
        ("term,term\nrain,snow\n", 'line 1: two columns are named "term"'),
        ("term,definition\nrain,water, falling\n", "line 2: more cells"),
        ('term,definition\nrain,"water\nsnow,ice\n', "line 2: a cell opens with a double quote"),
        ("PK\x03\x04\x00\x00\x00\x01\x02\x00", "cannot be read as a workbook"),
        ("Thing\tParent\nsleet\tprecipitation\n", 'no header row that names one "term"'),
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


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_gives_the_rows_of_each_sheet_that_has_the_columns(tmp_path):
    path = workbook(
        tmp_path / "a.xlsx",
        notes=[["Read me"]],
        first=[["Review"], [], [None, "ID", "Verdict"], [None, 12, "yes\nreally", "a remark"]],
        second=[["verdict", "id"], ["no", "b"]],
        hidden=[["id", "verdict"], ["c", "no"]],
    )
    assert [(row.place, row["id"], row["verdict"]) for row in read_table(path, ["id", "verdict"])] == [
        ('sheet "first", row 4', "12", "yes\nreally"),
        ('sheet "second", row 2', "b", "no"),
    ]


@pytest.mark.parametrize(
    "rows",
    [
        TERMS,
        [["Terms of May"], ["Label", "Definition"], *TERMS],
        [(at, *pair) for at, pair in enumerate(TERMS)],
    ],
)
def test_terms_in_a_workbook(tmp_path, rows):
    assert read_terms(workbook(tmp_path / "a.xlsx", terms=rows)) == TERMS


def test_a_cell_among_the_data_is_no_header(tmp_path):
    rows = [["key", "kind", "text"], ["sleet", "field", "Wet snow."], ["hail", "term", "Ice."]]
    with pytest.raises(OntoenrichError, match='no header row that names one "term"'):
        read_terms(workbook(tmp_path / "a.xlsx", terms=[*rows, ["fog", "name", "Cloud."]]))


@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_terms_in_other_workbooks(suffix):
    terms = read_terms(Path(__file__).parent / "data" / f"terms.{suffix}")
    assert terms == [("sleet", "Rain mixed with snow."), ("crue éclair", "A sudden flood.")]


def test_a_second_sense_is_kept(saved):
    path = saved("bank\t\nbank\tSide of a river.\nbank\tA money house.\nbank\tA money house.")
    assert read_terms(path) == [("bank", "Side of a river."), ("bank", "A money house.")]


@pytest.mark.parametrize(
    ("terms", "encoding", "languages"),
    [
        (["powódź", "źródło", "ścieki", "łąka"], "cp1250", ["pl"]),
        (["powódź", "źródło", "ścieki", "łąka"], "iso8859-2", ["pl", "en"]),
        (["řeka", "povodeň"], "cp1250", ["cs"]),
        (["yağmur", "taşkın"], "cp1254", ["tr"]),
        (["βροχή"], "cp1253", ["el"]),
        (["El Niño"], "cp1252", ["en", "pl", "tr"]),
        (["rivière", "crue éclair"], "cp1252", ["fr", "cs"]),
    ],
)
def test_the_language_chooses_the_code_pages(saved, terms, encoding, languages):
    assert [term for term, _ in read_terms(saved("\n".join(terms), encoding=encoding), languages)] == terms


@pytest.mark.parametrize("valid", ["crue éclair", "река", "łąka"])
def test_a_stray_byte_does_not_garble_the_rest(tmp_path, valid):
    (tmp_path / "a.txt").write_bytes(valid.encode() + b"\nd\xe9bit\n")
    with pytest.raises(OntoenrichError, match="line 2: mixes UTF-8"):
        read_terms(tmp_path / "a.txt")
