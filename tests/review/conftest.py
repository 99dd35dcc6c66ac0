import pytest

from curation import IDIOMS, Project


@pytest.fixture(autouse=True)
def own_ledger(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("ONTOENRICH_STATE", str(tmp_path_factory.mktemp("state")))
    monkeypatch.setenv("ONTOENRICH_CURATOR", "editor-1")
    monkeypatch.delenv("ONTOENRICH_ORCID", raising=False)


@pytest.fixture(params=IDIOMS)
def project(request, tmp_path):
    return Project(tmp_path, request.param)


@pytest.fixture
def owl(tmp_path):
    return Project(tmp_path, "owl")


@pytest.fixture
def skos(tmp_path):
    return Project(tmp_path, "skos")


@pytest.fixture
def obo(tmp_path):
    return Project(tmp_path, "obo")
