"""Finding WordNet, downloading it, and going on without it."""

import hashlib
import threading
import zipfile

import nltk
import pytest
from nltk.downloader import Downloader

import ontoenrich
from ontoenrich.suggest import wordnet

FILES = {
    "data.noun": "  1 A licence\n00000012 17 n 01 lake 0 000 | water\n"
    "00000050 17 n 01 tarn 0 001 @ 00000012 n 0000 | a small lake\n",
    "index.noun": "lake n 1 0 1 0 00000012\ntarn n 1 1 @ 1 0 00000050\n",
    "data.adj": "00000001 01 a 01 lacustrine 0 001 \\ 00000012 n 0101 | of lakes\n",
}


def forget():
    wordnet._copy.cache_clear()
    wordnet._wordnet.cache_clear()


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A machine without WordNet. NLTK refuses a server on this machine, so its index is a file: address."""
    (data := tmp_path / "data").mkdir(mode=0o700)
    (served := tmp_path / "served").mkdir(mode=0o700)
    monkeypatch.setenv("ONTOENRICH_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("WNSEARCHDIR", raising=False)
    monkeypatch.setattr(wordnet, "SYSTEM_FOLDERS", [])
    monkeypatch.setattr(nltk.data, "path", [str(data), str(served)])
    monkeypatch.setattr(Downloader, "DEFAULT_URL", (served / "index.xml").as_uri())
    forget()
    yield served
    forget()


def test_the_system_s_copy_has_kinds_senses_and_adjectives():
    found = wordnet.wordnet_for("en")
    assert found.senses["lake"][0] in found.hypernyms[found.senses["tarn"][0]]
    assert wordnet.CATEGORIES[found.categories[found.senses["diameter"][0]]] == "attribute"
    assert found.senses["kidney"][0] in found.meanings("renal")
    assert found.senses["danube"][0] in found.instances
    assert not wordnet.wordnet_for("fr")
    assert wordnet.wordnet_notes("en") == wordnet.wordnet_notes("fr") == []


def test_it_is_downloaded_once(mirror):
    with zipfile.ZipFile(archive := mirror / "package.zip", "w") as files:
        for name, text in FILES.items():
            files.writestr(f"wordnet/{name}", text)
    data = archive.read_bytes()
    (mirror / "index.xml").write_text(
        f'<nltk_data><packages><package id="wordnet" subdir="corpora" url="{archive.as_uri()}" unzip="0" '
        f'size="{len(data)}" unzipped_size="{sum(map(len, FILES.values()))}" '
        f'checksum="{hashlib.md5(data).hexdigest()}" sha256_checksum="{hashlib.sha256(data).hexdigest()}"/>'
        "</packages><collections/></nltk_data>"
    )
    assert wordnet.wordnet_for("en").hypernyms == [(), (0,)]
    archive.unlink()
    forget()
    assert wordnet.wordnet_for("en").meanings("lacustrine") == (0,)


def test_without_it_a_run_goes_on_and_says_so(mirror, examples):
    run = ontoenrich.enrich(examples / "water.owl", examples / "docs")
    assert wordnet.MISSING in run.summary()
    assert "flash flood is a kind of flood" in [new.statement() for new in run.concepts[:20]]


def test_a_server_that_never_answers_is_not_waited_for(mirror, monkeypatch):
    done = threading.Event()
    monkeypatch.setattr(wordnet, "SECONDS_TO_ANSWER", 0.05)
    monkeypatch.setattr(Downloader, "info", lambda *_: done.wait())
    try:
        assert wordnet.wordnet_notes("en") == [wordnet.MISSING]
    finally:
        done.set()
