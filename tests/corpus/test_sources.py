import gzip
import io
import json
import zipfile

import pytest

import ontoenrich
from ontoenrich.corpus import limits
from ontoenrich.corpus.sources import document_text, read_corpora
from ontoenrich.model.errors import OntoenrichError

ENGLISH = "Floods are caused by rain that falls on the hills, and they can ruin a harvest."
FRENCH = "Les crues sont causées par la pluie qui tombe sur les collines, et elles ruinent une récolte."
GERMAN = "Hochwasser wird von Regen verursacht, der auf die Hügel fällt, und ist eine Gefahr."
SPANISH = "Las inundaciones son causadas por la lluvia que cae sobre las colinas y arruinan la cosecha."


def texts(corpora):
    return {document.id: document.text for corpus in corpora.by_language for document in corpus.documents}


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def fill(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def test_texts_pairs_and_paths(tmp_path):
    fill(tmp_path, {"a.txt": ENGLISH})
    assert texts(read_corpora(iter(["Rain falls.", ("x", "Snow melts.")]))) == {
        "1": "Rain falls.",
        "x": "Snow melts.",
    }
    assert texts(read_corpora({"x": ENGLISH})) == {"x": ENGLISH}
    assert texts(read_corpora(ENGLISH)) == {"1": ENGLISH}
    for source in (tmp_path, str(tmp_path / "a.txt"), [tmp_path / "a.txt"], [str(tmp_path / "a.txt")]):
        assert texts(read_corpora(source)) == {"a.txt": ENGLISH}


def test_json_lines_keep_their_ids_and_exact_texts(tmp_path):
    records = [
        {"id": 7, "text": " Rain\r\nfalls \u2028 😀 "},
        {"text": "Snow \ud83d."},
        {"id": 7, "text": "Hail."},
    ]
    fill(tmp_path, {"c.jsonl.gz": gzip.compress("\n\n".join(map(json.dumps, records)).encode())})
    found = texts(read_corpora(tmp_path / "c.jsonl.gz", "en"))
    assert found == {"7": records[0]["text"], "c.jsonl.gz#3": "Snow \ufffd.", "c.jsonl.gz#7": "Hail."}
    assert document_text(tmp_path / "c.jsonl.gz", "c.jsonl.gz#7") == "Hail."


def test_a_folder_names_what_it_skips_and_counts_copies_once(tmp_path):
    files = {"a.txt": ENGLISH, "sub/copy.txt": ENGLISH.upper().replace(" ", "\n"), ".hidden.txt": "Hidden."}
    files |= {
        "b.png": b"\x89PNG",
        "c.txt": b"",
        "d.txt": " - ",
        "e.pdf": "%PDF-1.4",
        "f.docx": "no",
        "g.zip": "no",
    }
    corpora = read_corpora(fill(tmp_path, files))
    assert (texts(corpora), corpora.duplicates) == ({"a.txt": ENGLISH}, 1)
    assert {one.document: one.reason.split(":")[0] for one in corpora.skipped} == {
        "b.png": ".png is not a supported format",
        "c.txt": "is empty",
        "d.txt": "has no text or abstract",
        "e.pdf": "is damaged, or is not a PDF",
        "f.docx": "is damaged, or is not what its suffix says",
        "g.zip": "is damaged",
    }


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("gone.txt", None, "cannot be read: "),
        ("empty.txt", "", "is empty"),
        ("blank.txt", "\n \n", "has no text"),
        ("cut.jsonl", '{"text": "Rain."}\n{"text": "Sn', "line 2: not valid JSON"),
        ("deep.json", "[" * 100_000, "line 1: the JSON is nested too deeply"),
        ("other.jsonl", '{"id": "a", "words": "Rain."}', "no document can be used: a: has no text"),
        ("cut.jsonl.gz", gzip.compress(b"{}" * 99)[:-9], "is damaged"),
        ("table.csv", "a,b\n1,2\n", 'has no column named "text"'),
        ("binary.txt", bytes(range(32)) * 9, "is not text"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_input_gets_one_line(tmp_path, name, data, cause):
    fill(tmp_path, {} if data is None else {name: data})
    with pytest.raises(OntoenrichError, match=f"^[^\n]*{name}: {cause}[^\n]*$"):
        read_corpora(tmp_path / name)


def test_archives_read_as_folders(tmp_path):
    members = {
        "d/a.txt": ENGLISH,
        "__MACOSX/d/._a.txt": "x",
        "in.zip": zipped({"b.md": "# Snow\n\nIt melts."}),
    }
    path = fill(tmp_path, {"docs.zip": zipped(members)}) / "docs.zip"
    assert texts(read_corpora(path)) == {"d/a.txt": ENGLISH, "in.zip/b.md": "Snow\n\nIt melts."}
    assert list(texts(read_corpora(tmp_path))) == ["docs.zip/d/a.txt", "docs.zip/in.zip/b.md"]
    assert document_text(path, "docs.zip/d/a.txt") == ENGLISH


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("big.txt", b"rain " * 3_000_000, "larger than the limit"),
        ("dense.zip", zipped({"a.txt": " " * 9_000_000}), "expands past the limit"),
        ("dense.txt.gz", gzip.compress(b" " * 9_000_000), "expands past the limit"),
        ("dense.docx", zipped({"word/document.xml": " " * 9_000_000}), "expands past the limit"),
        (
            "deep.zip",
            zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({"a.txt": "Rain"})})})}),
            "inside",
        ),
    ],
    ids=lambda value: str(value)[:12],
)
def test_limits(tmp_path, monkeypatch, name, data, cause):
    monkeypatch.setattr(limits, "LARGEST_FILE", 10 * limits.MB)
    monkeypatch.setattr(limits, "FREE_EXPANSION", limits.MB)
    with pytest.raises(OntoenrichError, match=cause):
        read_corpora(fill(tmp_path, {name: data}) / name)


def test_citations_come_from_a_table_beside_the_documents(tmp_path):
    table = "File;Title;DOI;PMID;URL\na.txt;Rain;doi:10.1234/a<b;1;\n./b.txt;;;42;\nc.txt;;;;https://example.org/c\n"
    files = {f"{name}.txt": f"Rain falls on {name}." for name in "abcd"} | {
        "sources.csv": table + "d.txt;;;;file:x"
    }
    corpora = read_corpora(fill(tmp_path, files), "en")
    assert not corpora.skipped
    assert [(one.title, one.citation) for one in corpora.by_language[0].documents] == [
        ("Rain", "https://doi.org/10.1234/a%3Cb"),
        ("", "https://pubmed.ncbi.nlm.nih.gov/42/"),
        ("", "https://example.org/c"),
        ("", None),
    ]
    assert read_corpora(tmp_path / "a.txt").by_language[0].documents[0].title == "Rain"


def test_a_folder_may_mix_languages():
    chinese = "大雨导致城市洪水泛滥，许多居民被迫撤离家园。"
    corpora = read_corpora([FRENCH, ENGLISH, GERMAN, SPANISH, ENGLISH + " Again.", "Runoff", chinese])
    members = {corpus.language: [one.id for one in corpus.documents] for corpus in corpora.by_language}
    assert members == {"en": ["2", "5", "6"], "fr": ["1"], "de": ["3"], "es": ["4"]}
    assert corpora.by_language[0].language == "en"
    assert [(one.document, '"zh"' in one.reason) for one in corpora.skipped] == [("7", True)]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Rain causes floods.", "en"),
        ("La pollution cause des maladies.", "fr"),
        ("Regen verursacht Schäden.", "de"),
    ],
)
def test_one_short_sentence_is_enough(text, language):
    assert read_corpora([text]).by_language[0].language == language


def test_the_given_language_overrides_detection():
    assert [corpus.language for corpus in read_corpora([ENGLISH, GERMAN], "fr-CA").by_language] == ["fr"]
    with pytest.raises(OntoenrichError, match='"xx" is not covered'):
        read_corpora([ENGLISH], "xx")


@pytest.mark.parametrize("name", ["papers.csv", "metadata.csv", "sources.csv"])
def test_a_table_of_abstracts_is_read_whatever_its_name(tmp_path, name):
    fill(tmp_path, {"a.txt": ENGLISH, name: "id,title,abstract,doi\np1,Snow,It melts.,10.1234/a\n"})
    assert texts(read_corpora(tmp_path, "en")) == {"a.txt": ENGLISH, "p1": "Snow\n\nIt melts."}
    assert texts(read_corpora(tmp_path / name, "en")) == {"p1": "Snow\n\nIt melts."}


def test_a_row_finds_its_file_as_people_name_it_or_is_named(tmp_path):
    table = "file,title\nA.TXT,One\ndocs/b.txt,Two\nc,Three\ngone.txt,Four\n"
    files = {f"{name}.txt": f"Rain falls on {name}." for name in "abc"}
    corpora = read_corpora(fill(tmp_path, files | {"sources.csv": table}), "en")
    assert [one.title for one in corpora.by_language[0].documents] == ["One", "Two", "Three"]
    assert [one.reason for one in corpora.skipped] == [
        'line 5 names "gone.txt", which is not among the documents'
    ]


def test_our_own_outputs_are_no_documents(tmp_path):
    run = ontoenrich.enrich("examples/water.owl", "examples/docs", model="none")
    run.save(tmp_path / "run.json")
    ontoenrich.report(run, tmp_path / "page.html")
    for name in ("table.tsv", "table.xlsx"):
        ontoenrich.export(run, "tsv", tmp_path / name)
    fill(
        tmp_path,
        {
            "a.decisions.jsonl": '{"ontoenrich": "decisions", "format": 1}\n',
            "decisions.json": '{\n "ontoenrich": "download"}',
            "robot.tsv": "Identifier\tType\tlabel\tdefinition\nID\tTYPE\tLABEL\tA skos:definition\n",
            "kgcl.txt": "create node water:Tarn 'tarn'@en\n",
        },
    )
    corpora = read_corpora(fill(tmp_path, {"a.txt": ENGLISH}))
    assert texts(corpora) == {"a.txt": ENGLISH}
    assert [one.reason.endswith("that ontoenrich wrote") for one in corpora.skipped] == [True] * 8


def test_the_expected_languages_choose_the_code_pages(tmp_path):
    polish = "Powódź to wezbranie wody w rzece, które zalewa łąki i niszczy źródła."
    fill(tmp_path, {"a.txt": polish.encode("cp1250")})
    assert (
        texts(read_corpora(tmp_path, "pl"))
        == texts(read_corpora(tmp_path, None, ["pl"]))
        == {"a.txt": polish}
    )


def test_nltk_corpus_readers(tmp_path, monkeypatch):
    import nltk
    from nltk.corpus import reader, util

    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    fill(tmp_path, {"a.txt": ENGLISH, "b.pos": "Rain/NN does/VBZ n't/RB stop/VB ./.\nIt/PRP pours/VBZ ./.\n"})
    assert texts(read_corpora(reader.PlaintextCorpusReader(str(tmp_path), r".*\.txt"))) == {"a.txt": ENGLISH}
    tagged = reader.TaggedCorpusReader(str(tmp_path), r".*\.pos")
    assert texts(read_corpora(tagged, "en")) == {"b.pos": "Rain doesn't stop.\n\nIt pours."}
    with pytest.raises(OntoenrichError, match="NLTK lacks the data"):
        read_corpora(util.LazyCorpusLoader("absent", reader.PlaintextCorpusReader, ".*"))
