import re
import zipfile
from pathlib import Path

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from ontoenrich.corpus.sources import read_corpora
from ontoenrich.model.errors import OntoenrichError

PROSE = "Heavy rain causes flash floods in narrow valleys, and the water rises within minutes of the storm."
TEXT = f"Flash floods\n\n{PROSE}"
DOI = "https://doi.org/10.1234/flood_1"
FILES = {
    "a.md": """---\ntitle: "Flash floods"\ndoi: 10.1234/flood_1\n---\n# Flash *floods*\n\n```\ncode()\n```\n
Heavy [rain](https://example.org) causes **flash floods** in narrow valleys,<!-- check -->
and the water rises within minutes of the storm.\n\n## References\n\n- Doe, A. (2001). Rivers.\n""",
    "a.nxml": f"""<!DOCTYPE article PUBLIC "-//NLM//DTD JATS" "JATS.dtd"><article><front><article-meta>
<article-id pub-id-type="doi">10.1234/flood_1</article-id><title-group><article-title>Flash
<italic>floods</italic></article-title></title-group></article-meta></front><body><sec><label>1</label>
<p>{PROSE[:-1].replace(" ", "&nbsp;", 1)} [<xref ref-type="bibr">1</xref>, <xref ref-type="bibr">2</xref>].
<table-wrap><table><tr><td>12</td></tr></table></table-wrap></p></sec></body>
<back><ref-list><ref><article-title>Rivers</article-title></ref></ref-list></back></article>""",
    "a.xml": f"""<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>42</PMID><Article>
<ArticleTitle>Flash <i>floods</i></ArticleTitle><Abstract><AbstractText Label="AIM">{PROSE}</AbstractText>
</Abstract></Article></MedlineCitation><PubmedData><ArticleIdList><ArticleId IdType="doi">10.1234/flood_1
</ArticleId></ArticleIdList></PubmedData></PubmedArticle></PubmedArticleSet>""",
    "a.bib": f"""@article{{doe, Title = {{{{F}}lash floods}},
    abstract = {{{PROSE}}}, doi = {{10.1234/flood\\_1}}}}""",
    "a.ris": f"TY  - JOUR\nTI  - Flash floods\nAB  - {PROSE}\nDO  - 10.1234/flood_1\nER  - ",
    "a.csv": f'Export of May\nTitle,Abstract,DOI\nFlash floods,"{PROSE}",{DOI}\n',
    "a.tsv": f'title\tText\tdoi\nFlash floods\t"{TEXT}"\t10.1234/flood_1\n',
}


def read(path, content=None):
    if content:
        path.write_text(content, encoding="utf-8")
    return read_corpora(path, "en").by_language[0].documents


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_the_prose_its_title_and_its_citation(tmp_path, name):
    for _ in ("cold", "cached"):
        documents = read(tmp_path / name, FILES[name])
        assert [(one.text, one.title, one.citation) for one in documents] == [(TEXT, "Flash floods", DOI)]


def test_a_web_page_gives_its_main_text(tmp_path):
    paragraphs = [f"{PROSE} It did so in {year}." for year in range(1990, 1994)]
    body = "".join(f"<p>{one}<sup><a href='#note'>[1]</a></sup></p>" for one in paragraphs)
    page = f"""<html><head><title>Floods</title><link rel="canonical" href="https://example.org/f"></head><body>
        <nav><a href="/">Home</a></nav><script>track()</script><article><h1>Flash floods</h1>
        {body.replace("rain", "<b>rain</b>")}</article><footer>All rights reserved</footer></body></html>"""
    (document,) = read(tmp_path / "a.html", page)
    assert document.text.split("\n\n") == ["Flash floods", *paragraphs]
    assert (document.title, document.citation) == ("Floods", "https://example.org/f")


def test_word_with_a_table_and_tracked_changes(tmp_path):
    document = docx.Document()
    document.add_heading("Flash floods")
    changes = "<w:del {0}><w:r><w:delText>slowly</w:delText></w:r></w:del>|"
    changes += "<w:ins {0}><w:r><w:t>fast</w:t></w:r></w:ins>"
    document.add_paragraph("Water rises ")._p.extend(map(parse_xml, changes.format(nsdecls("w")).split("|")))
    document.add_table(1, 1).cell(0, 0).text = "Storm surge"
    document.save(tmp_path / "a.docx")
    assert read(tmp_path / "a.docx")[0].text == "Flash floods\n\nWater rises fast\n\nStorm surge"


def test_bibtex_decodes_latex_and_names_what_it_cannot_use(tmp_path):
    entries = r"""@book{a, abstract = {El Ni\~{n}o cuts 5% of the catch.}}
        @book{b, title = {No abstract}}
        @book{a, abstract = {Snow melts.}}
        @book{c, abstract = {Never closed"""
    (tmp_path / "a.bib").write_text(entries)
    corpora = read_corpora(tmp_path / "a.bib", "en")
    assert [one.text for one in corpora.by_language[0].documents] == [
        "El Niño cuts 5% of the catch.",
        "Snow melts.",
    ]
    assert [one.document for one in corpora.skipped] == ["b", "a.bib#line 4"]


def test_a_books_chapters_survive_their_reference_lists(tmp_path):
    book = f"{PROSE}\n\n## References\n\nDoe (1999). Rivers.\n\nRoe (2001). Lakes.\n\n# Snow\n\nIt melts."
    assert read(tmp_path / "a.md", book)[0].text == f"{PROSE}\n\nSnow\n\nIt melts."


def test_xml_past_the_limits_is_refused_and_reads_no_other_file(tmp_path):
    (tmp_path / "private.txt").write_text("Private words")
    growing = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for declarations, body in (
        (f'<!ENTITY e0 "rain ">{growing}', "&e9;"),
        (f'<!ENTITY file SYSTEM "{(tmp_path / "private.txt").as_uri()}">', "&file;"),
        ("", "<b>" * 300 + "rain" + "</b>" * 300),
    ):
        with pytest.raises(OntoenrichError, match="is not valid XML, or is past a limit"):
            read(
                tmp_path / "a.xml",
                f"<!DOCTYPE article [{declarations}]><article><body><p>{body}</p></body></article>",
            )


def test_jats_characters_and_breaks(tmp_path):
    body = "<p>&agr;-, &b.beta;- and &OHgr;-waves<break/>cross &unheard; lakes</p>"
    (document,) = read(
        tmp_path / "a.xml", f'<!DOCTYPE article SYSTEM "a.dtd"><article><body>{body}</body></article>'
    )
    assert document.text == "α-, β- and Ω-waves cross \ufffd lakes"


def package(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path


def test_strict_open_xml(tmp_path):
    document = docx.Document()
    document.core_properties.title = "Flash floods"
    document.add_paragraph(PROSE)
    document.save(tmp_path / "usual.docx")
    with zipfile.ZipFile(tmp_path / "usual.docx") as usual:
        members = {
            name: re.sub(
                rb"schemas.openxmlformats.org/(wordprocessingml|officeDocument)/2006",
                rb"purl.oclc.org/ooxml/\1",
                usual.read(name),
            )
            for name in usual.namelist()
        }
    (strict,) = read(package(tmp_path / "strict.docx", members))
    assert (strict.text, strict.title) == (PROSE, "Flash floods")


def test_opendocument_epub_and_rtf(tmp_path):
    spaces = " ".join(
        f'xmlns:{one}="urn:oasis:names:tc:opendocument:xmlns:{one}:1.0"' for one in ("office", "text")
    )
    odt = {
        "mimetype": "application/vnd.oasis.opendocument.text",
        "content.xml": f"<office:document-content {spaces}><office:body><office:text>"
        f"<text:h>Flash floods</text:h>"
        f"<text:p>{PROSE}</text:p></office:text></office:body></office:document-content>",
    }
    epub = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": "<container>"
        '<rootfiles><rootfile full-path="a.opf"/></rootfiles></container>',
        "a.opf": "<package><manifest>"
        '<item id="a" href="a.xhtml" media-type="application/xhtml+xml"/></manifest>'
        '<spine><itemref idref="a"/></spine></package>',
        "a.xhtml": f"<html><body><h1>Flash floods</h1><p>{PROSE}</p></body></html>",
    }
    assert read(package(tmp_path / "a.odt", odt))[0].text == TEXT
    assert read(package(tmp_path / "a.epub", epub))[0].text == TEXT
    assert read(tmp_path / "a.rtf", rf"{{\rtf1 Flash floods\par {PROSE}\par}}")[0].text == TEXT


@pytest.mark.parametrize("name", ["floods.doc.gz", "floods.ppt.gz", "floods.odp", "floods.pptx"])
def test_files_that_libreoffice_saved(name):
    (document,) = read(Path(__file__).parent / "data" / name)
    assert document.text.startswith("Floods\n\nHeavy rain causes flash floods near the café.")


@pytest.mark.parametrize("tail", ["REFERENCES Doe , A. , Roe , B. ( 2019 ).", "References: 1. Doe AB."])
def test_an_abstract_loses_the_references_after_it(tmp_path, tail):
    prose = f"{PROSE} References To It are few."
    assert read(tmp_path / "a.ris", f"TY  - JOUR\nAB  - {prose} {tail}\nER  - ")[0].text == prose


def test_a_library_without_abstracts_is_named_once(tmp_path):
    (tmp_path / "a.bib").write_text("".join(f"@book{{b{at}, title = {{Rivers}}}}\n" for at in range(40)))
    (tmp_path / "b.txt").write_text(PROSE)
    (skipped,) = read_corpora(tmp_path).skipped
    assert (skipped.document, skipped.reason) == ("a.bib", "40 of its records have no text or abstract")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r"CO$_2$ and Ca$^{2+}$ rise~\citep[p. 2]{doe}.", "CO2 and Ca2+ rise."),
        (r"Run \verb|gauge| daily.", "Run gauge daily."),
        (
            "<jats:p>CO<jats:sub>2</jats:sub> in <i>E. coli</i></jats:p><p>R&amp;D</p>",
            "CO2 in E. coli\n\nR&D",
        ),
        ("If a<b and c>d, or p <0.05, R&D &notes stay.", "If a<b and c>d, or p <0.05, R&D &notes stay."),
    ],
)
def test_an_abstract_loses_its_markup(tmp_path, written, meant):
    assert read(tmp_path / "a.bib", f"@article{{a, abstract = {{{written}}}}}")[0].text == meant
