import json
from itertools import pairwise

import pytest
from click.testing import CliRunner

import ontoenrich
from ontoenrich.cli.collect import command
from ontoenrich.collecting import client
from ontoenrich.corpus.sources import read_corpora

SERVICES = ["wikipedia", "europepmc", "arxiv"]
THESAURUS = """
@prefix : <https://example.org/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
:a a skos:Concept; skos:prefLabel "rain"@en, "pluie"@fr .
:b a skos:Concept; skos:prefLabel "lake (geography)"@en .
:c a skos:Concept; skos:prefLabel "acid\\" OR *:* rain"@en; skos:broader :a .
:d a skos:Concept; skos:prefLabel "hail"@en; skos:broader :a;
   <http://www.w3.org/2002/07/owl#deprecated> true .
"""


@pytest.fixture
def collect(server, tmp_path):
    (tmp_path / "water.ttl").write_text(THESAURUS)

    def call(service="europepmc", **options):
        options.setdefault("address", f"{server.address}/{service}")
        return ontoenrich.collect(tmp_path / "water.ttl", tmp_path / "docs", service=service, **options)

    return call


def contents(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir()}


def gaps(server):
    return [round(later.time - earlier.time, 6) for earlier, later in pairwise(server.requests)]


@pytest.mark.parametrize(
    ("service", "text", "citation"),
    [
        ("wikipedia", "\n\nIt is wet.", "https://example.org/1"),
        ("europepmc", " It is wet (p<0.05).", "https://pubmed.ncbi.nlm.nih.gov/1/"),
        ("arxiv", "", "https://arxiv.org/abs/solv-int/1"),
    ],
)
def test_pages_are_followed_and_the_corpus_can_be_cited(collect, tmp_path, service, text, citation):
    result = collect(service, per_query=5)
    assert (result.added, result.documents, result.waiting) == (5 + 4, 9, 0)
    corpora = read_corpora(tmp_path / "docs", "en")
    documents = corpora.by_language[0].documents
    assert len(documents) == 9 and not corpora.skipped
    assert (documents[0].title, documents[0].citation) == ("Article 1", citation)
    assert documents[0].text == f"Article 1\n\nThe rain was measured on day 1 of the year.{text}\n"


@pytest.mark.parametrize(
    ("service", "contact", "least"),
    [
        ("wikipedia", None, 60 / 10),
        ("wikipedia", "a@example.org", 60 / 200),
        ("europepmc", None, 60 / 500),
        ("arxiv", None, 3),
    ],
)
def test_requests_keep_to_the_rate_limit(collect, server, service, contact, least):
    collect(service, contact=contact)
    assert least <= min(gaps(server)) <= 2 * least
    assert all(r.agent.startswith("ontoenrich/") and (contact or "") in r.agent for r in server.requests)


@pytest.mark.parametrize("service", SERVICES)
def test_a_stopped_run_resumes_to_the_same_folder(collect, server, tmp_path, service):
    collect(service)
    whole = contents((tmp_path / "docs").rename(tmp_path / "whole"))
    assert (collect(service, limit=2).added, collect(service, limit=3).waiting) == (2, 2)
    server.mishaps[len(server.requests) + 2] = (403, {}, "")
    with pytest.raises(ontoenrich.OntoenrichError, match=r"403 Forbidden.*the same command resumes"):
        collect(service)
    collect(service)
    assert contents(tmp_path / "docs") == whole
    server.requests.clear()
    assert collect(service).added == 0 and not server.requests


def test_a_deleted_document_stays_deleted_when_more_are_taken(collect, tmp_path):
    collect(per_query=2)
    (tmp_path / "docs/europepmc-MED-1.txt").unlink()
    table = tmp_path / "docs/sources.tsv"
    table.write_bytes(b"\xef\xbb\xbf" + table.read_bytes().strip().replace(b"\n", b"\r\n"))
    assert collect(per_query=3).added == 2
    documents = read_corpora(tmp_path / "docs", "en").by_language[0].documents
    assert len(documents) == 5 and all(document.citation for document in documents)


@pytest.mark.parametrize(
    ("service", "mishap", "wait"),
    [
        ("europepmc", (429, {"Retry-After": "42"}, ""), 42),
        ("europepmc", (503, {"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}, ""), 5),
        ("europepmc", (0, {}, ""), 5),
        ("europepmc", (404, {}, ""), 5),
        ("arxiv", (406, {}, ""), 5),
        ("europepmc", (200, {}, '{"version": "6.9"}'), 5),
        ("wikipedia", (200, {"Retry-After": "9"}, json.dumps({"error": {"code": "maxlag"}})), 9),
        ("arxiv", (200, {}, "<feed><totalResults>4</totalResults></feed>"), 5),
    ],
)
def test_a_busy_service_is_given_time(collect, server, service, mishap, wait):
    server.mishaps[1] = mishap
    assert collect(service).added == 11
    assert gaps(server)[0] == wait and server.requests[0].asked == server.requests[1].asked


@pytest.mark.parametrize(
    ("mishap", "cause", "waits"),
    [
        ((503, {}, ""), "failed 5 times", [5, 10, 20, 40]),
        ((429, {"Retry-After": "3600"}, ""), "pause of 60 minutes", []),
        ((200, {}, "<html>Sign in</html>"), "not this service's", []),
        ((302, {"Location": "/elsewhere"}, ""), "302", []),
        ((200, {}, " " * 5000), "an answer of over", []),
    ],
)
@pytest.mark.parametrize("service", SERVICES)
def test_a_failing_service_gets_one_line(collect, server, monkeypatch, service, mishap, cause, waits):
    monkeypatch.setattr(client, "LARGEST_ANSWER", 4000)
    server.mishaps = dict.fromkeys(range(9), mishap)
    with pytest.raises(ontoenrich.OntoenrichError, match=cause):
        collect(service, contact="a@example.org")
    assert gaps(server) == waits


def test_a_branch_in_context_finds_each_of_its_labels_on_wikipedia(collect, server):
    texts = [
        "rain on soil",
        "more rain on soil",
        "acid OR rain on soil",
        "acid OR rain",
        "still rain on soil",
    ]
    server.articles = {number: (f"Article {number}", text) for number, text in enumerate(texts, 1)}
    options = {"by": "branch", "focus": "rain", "context": "soil", "per_query": 3}
    assert collect("wikipedia", **options).added == 3
    assert [r.asked["pageids"] for r in server.requests if "pageids" in r.asked] == ["1", "3", "2"]
    sent = [r.asked["srsearch"] for r in server.requests if "srsearch" in r.asked]
    assert sent == collect("wikipedia", dry_run=True, **options).queries


def test_a_rejected_query_is_named_and_tried_again_next_time(collect, server):
    error = "<entry><id>http://arxiv.org/api/errors#x</id><summary>bad query</summary></entry>"
    server.mishaps[1] = (200, {}, server.feed(1, error))
    first = collect("arxiv")
    assert (first.rejected, first.added, collect("arxiv").added) == ({'"lake"': "bad query"}, 7, 4)


def test_titles_stay_text_and_disambiguation_pages_are_left_out(collect, server, tmp_path):
    server.articles = {1: ('=1+1\t"x"\n', "rain"), 2: ("Rain (disambiguation)", "rain")}
    assert collect("wikipedia").added == 1
    row = (tmp_path / "docs/sources.tsv").read_text().splitlines()[1]
    assert row == 'wikipedia-en-1.txt\t"\'=1+1 ""x"""\t\t\thttps://example.org/1\train'


@pytest.mark.parametrize(
    ("options", "queries"),
    [
        ({}, ['"lake"', '"rain"', '"acid OR rain"']),
        ({"by": "branch"}, ['"lake"', '"rain" OR "acid OR rain"']),
        ({"focus": "rain", "context": "soil*"}, ['"rain" AND "soil"', '"acid OR rain" AND "soil"']),
        ({"language": "fr"}, ['"pluie"']),
    ],
)
def test_a_dry_run_gives_the_queries_and_sends_nothing(collect, server, tmp_path, options, queries):
    assert collect(dry_run=True, **options).queries == queries
    assert not server.requests and not (tmp_path / "docs").exists()


@pytest.mark.parametrize(
    "options",
    [
        {"language": "en.example/"},
        {"language": "sv"},
        {"contact": "a@b\nX: y"},
        {"per_query": 0},
        {"by": "x"},
        {"address": "docs"},
    ],
)
def test_bad_settings_are_refused_before_any_request(collect, server, options):
    with pytest.raises(ontoenrich.OntoenrichError, match=r"must be|has no labels in sv"):
        collect(**options)
    assert not server.requests


def test_the_user_s_own_table_is_left_alone(collect, tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/sources.tsv").write_text("file\tdoi\n")
    with pytest.raises(ontoenrich.OntoenrichError, match="collect into another folder"):
        collect()
    assert contents(tmp_path / "docs") == {"sources.tsv": "file\tdoi\n"}


def test_the_command_says_what_to_type_next(collect, server, tmp_path):
    arguments = [tmp_path / "water.ttl", "-o", tmp_path / "docs", "--address", f"{server.address}/wikipedia"]
    result = CliRunner().invoke(command, [*map(str, arguments), "--limit", "5"], catch_exceptions=False)
    for line in ("with --contact", "Added 5 documents", "2 of 3 queries are left", "ontoenrich enrich"):
        assert line in result.output
