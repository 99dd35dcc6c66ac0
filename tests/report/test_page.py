import pytest
from click.testing import CliRunner

import ontoenrich
from ontoenrich.api.reporting import reviewed
from ontoenrich.cli import ontoenrich as cli
from ontoenrich.model.run import DocumentInfo
from ontoenrich.review.report.content import content


def second_source(run):
    return content(reviewed(ontoenrich.Review(run)))["documents"][1]


def test_the_command_writes_the_same_page_as_the_api(tmp_path, run):
    run.save(tmp_path / "run.json")
    result = CliRunner().invoke(cli, ["report", str(tmp_path / "run.json"), "-o", str(tmp_path / "a.html")])
    assert result.exit_code == 0, result.output
    assert (tmp_path / "a.html").read_bytes() == ontoenrich.report(run, tmp_path / "b.html").read_bytes()


@pytest.mark.parametrize("namespace", ["https://example.org/water#", "#"], ids=["web", "relative"])
def test_no_local_path_is_in_the_page(tmp_path, run):
    page = ontoenrich.report(run, tmp_path / "report.html").read_text("utf-8")
    assert "storms.pdf" in page
    assert "water.ttl" in page
    assert "private-folder" not in page


@pytest.mark.parametrize(
    "title", ["C:\\Users\\me\\a.doc", "\\\\server\\me\\a.doc", "file:///me/a.doc", "../me/a.doc", "me/a.doc"]
)
def test_a_title_that_is_a_path_loses_its_folders(run, title):
    run.documents["b"] = DocumentInfo(title=title)
    assert second_source(run)["name"] == "a.doc"


@pytest.mark.parametrize(
    ("citation", "address"),
    [
        ("PMID:12", "https://pubmed.ncbi.nlm.nih.gov/12/"),
        ("https://example.org/a", "https://example.org/a"),
        ("javascript:void(0)", ""),
        ("file:///me/a.pdf", ""),
        ("https://me:password@example.org/a?token=x", ""),
    ],
)
def test_only_web_addresses_become_links(run, citation, address):
    run.documents["b"] = DocumentInfo(citation=citation)
    assert second_source(run)["address"] == address


@pytest.mark.parametrize(
    ("document", "name"),
    [
        ("clients/private/a contract.txt", "a contract.txt"),
        ("papers.zip/private/notes", "notes"),
        ("https://me:password@intranet/p?token=x", "Document 2"),
        ("10.1000/a/b", "https://doi.org/10.1000/a/b"),
    ],
)
def test_a_document_without_a_title_is_named_without_what_is_private(run, document, name):
    run.concepts[2].evidence[0].document = document
    assert second_source(run)["name"] == name


def test_only_a_report_is_replaced(tmp_path, run, ontology):
    run.save(tmp_path / "run.json")
    for path in (tmp_path / "run.json", ontology):
        before = path.read_bytes()
        with pytest.raises(ontoenrich.OntoenrichError, match="is one of the inputs"):
            ontoenrich.report(tmp_path / "run.json", path)
        assert path.read_bytes() == before
    first = ontoenrich.report(run, tmp_path / "report.html").read_bytes()
    del run.concepts[-1]
    assert ontoenrich.report(run, tmp_path / "report.html").read_bytes() != first
    (tmp_path / "report.html").write_bytes(first.replace(b"<main", b"<p>Dear colleague</p><main"))
    with pytest.raises(ontoenrich.OntoenrichError, match="may hold your work"):
        ontoenrich.report(run, tmp_path / "report.html")


def test_a_file_that_is_no_run_gets_one_line(tmp_path, ontology):
    result = CliRunner().invoke(cli, ["report", str(ontology), "-o", str(tmp_path / "report.html")])
    assert result.exit_code == 1
    assert result.output.count("\n") == 1
    assert "water.ttl: not a run file" in result.output
