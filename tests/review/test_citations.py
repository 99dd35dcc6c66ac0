import pytest

from ontoenrich.model.citations import public_address, public_citation


@pytest.mark.parametrize(
    ("address", "citation"),
    [
        ("https://doi.org/10.1000/a%3Cb", "DOI:10.1000/a<b"),
        ("https://doi.org/10.1000/flood?token=SECRET", "DOI:10.1000/flood"),
        ("10.1000/flood", "DOI:10.1000/flood"),
        ("https://pubmed.ncbi.nlm.nih.gov/123/", "PMID:123"),
        ("https://en.wikipedia.org/w/index.php?title=Weir&oldid=12",) * 2,
        ("https://arxiv.org/abs/2101.00001v2",) * 2,
        ("https://www.usgs.gov/water/glossary#access_token=SECRET", "https://www.usgs.gov/water/glossary"),
    ],
)
def test_public_identifiers_are_cited(address, citation):
    assert public_citation(address) == public_citation(citation) == citation
    assert public_citation(public_address(address)) == citation


@pytest.mark.parametrize(
    "address",
    [
        "clients/private/draft contract.txt",
        "10.2024/minutes.pdf",
        "document:notes.txt",
        "file:///home/me/notes.txt",
        "C:\\Users\\me\\notes.txt",
        "https://user:password@example.org/p",
        "https://example.org/p?token=SECRET",
        "https://example.org/p?SECRET",
        "https://example.org/p;jsessionid=AB12",
        "https://example.org/d/1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74/edit",
        "https://example.org:8443/p",
        "http://10.0.0.7/p",
        "http://[::1/p",
        "http://fileserver/p",
        "https://intranet.example.org/p",
        "https://docs.acme.internal/p",
        "https://acme.sharepoint.com/sites/merger",
        "javascript:alert(1)",
    ],
)
def test_what_may_be_private_is_not(address):
    assert public_citation(address) == public_address(address) == ""
